// A scene in an element of any page. It has a shadow root, so that no style and no TeX reader reaches into it.

function layered(map, { layers, units }) {
  const about = html("div"), key = html("div", { class: "key" });
  const show = (n) => {
    const layer = layers[n];
    layer.fills.forEach((fill, t) => map.paint(t, fill, units?.[t]));
    map.describe = (t) => layer.name != "continent" && layer.values[t] && `${layer.name}: ${layer.values[t]}`;
    about.textContent = layer.about + (units?.some((each) => each != null) ? " Its number is the units that start there." : "");
    key.replaceChildren(...layer.key.map(([name, fill]) => swatch(fill, name)));
  };
  show(0);
  const picker = layers.length > 1 ? [choice("Colour by", layers.map((layer) => layer.name), show)] : [];
  return [html("div", { class: "row" }, ...picker, map.finder()), about, key];
}

function showScene(host, scene) {
  const map = new MapView(scene), player = scene.game && new Player(map, scene.game);
  const signs = html("div", { class: "key" }, ...map.signs());
  const parts = player ? [player.key, map.node, ...player.parts, made(signs, { class: "key wide" }, [])] : [...layered(map, scene), map.node, signs];
  const keys = { "+": () => map.zoom(1.6), "=": () => map.zoom(1.6), "-": () => map.zoom(1 / 1.6), 0: () => map.fit(), ...player?.keys };
  const onkeydown = (event) => {
    const isTaken = event.target.matches("select, [type=search], [type=checkbox]") || event.ctrlKey || event.metaKey || event.altKey;
    if (isTaken || !keys[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key](event);
  };
  // Firefox would take a space as a press of the button that has the focus, too.
  const onkeyup = (event) => event.key == " " && player && event.target.matches("button") && event.preventDefault();
  const view = html("div", { class: "view", tabindex: 0, onkeydown, onkeyup }, ...parts);
  host.setAttribute("data-lm-suppress-shortcuts", "true"); // JupyterLab has its own uses for these keys
  host.attachShadow({ mode: "open" }).append(html("style", {}, STYLE), view);
  if (player?.last && window == top && host.parentNode == document.body) view.focus({ preventScroll: true });
  return player;
}
