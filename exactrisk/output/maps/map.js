// The map: it fits its box, zooms and pans. Every name goes in as a text node, so none is ever read as markup.

const SHAPES = { // by matplotlib's marker, at a radius of 10
  o: "M10 0A10 10 0 1 1-10 0 10 10 0 1 1 10 0", s: "M-9-9H9V9H-9Z", D: "M0-13 13 0 0 13-13 0Z", d: "M0-14 10 0 0 14-10 0Z",
  h: "M0-11.5 10-5.7V5.7L0 11.5-10 5.7V-5.7Z", "^": "M0-15 13 8H-13Z", v: "M0 15 13-8H-13Z",
  "<": "M-15 0 8-13V13Z", ">": "M15 0-8-13V13Z", p: "M0-12 11.4-3.7 7 9.7H-7L-11.4-3.7Z",
  "*": "M0-15 5-7 14-4.6 8 2.6 9 12 0 8.5-9 12-8 2.6-14-4.6-5-7Z",
  X: "M-6-12 0-8 6-12 12-6 8 0 12 6 6 12 0 8-6 12-12 6-8 0-12-6Z", P: "M-6-12H6V-6H12V6H6V12H-6V6H-12V-6H-6Z",
};
const DASHES = { "--": "6 3", "-.": "6 2 1 2", ":": "2 3" };
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [.8, .8], [-.8, .8], [.8, -.8], [-.8, -.8]];
const FOUND = "#ff2bd6";
const READABLE = 1.25, LEAST_FOR_NUMBERS = 0.48, MOST_ZOOM = 4; // pixels to a point

function made(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}
const html = (tag, attributes = {}, ...children) => made(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const stroked = (link) => ({ stroke: link.color, "stroke-width": link.linewidth, "stroke-dasharray": DASHES[link.linestyle] });
const button = (text, label, onclick) => html("button", { type: "button", "aria-label": label, title: label, onclick }, text);
const sign = (drawing, text) => html("span", {}, svg("svg", { viewBox: "-18 -14 36 28" }, svg("path", drawing)), text);
const swatch = (fill, text, shape = "o") => sign({ d: SHAPES[shape], fill, stroke: "#333" }, text);

function ink(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "#000" : "#fff";
}

function choice(label, names, chosen) {
  const options = names.map((name) => html("option", {}, name));
  const onchange = (event) => chosen(event.target.selectedIndex);
  return html("label", {}, `${label} `, html("select", { "aria-label": label, onchange }, ...options));
}

// Boxes that must not overlap, filed by the squares of a grid.
class Crowd {
  squares = new Map();
  *near([x, y, across, down]) {
    for (let i = (x - across) >> 6; i <= (x + across) >> 6; i++)
      for (let j = (y - down) >> 6; j <= (y + down) >> 6; j++) {
        const key = i * 65536 + j;
        yield this.squares.get(key) ?? this.squares.set(key, []).get(key);
      }
  }
  add(box) { for (const square of this.near(box)) square.push(box); }
  isClear(box) {
    const overlaps = (other) => [0, 1].every((n) => Math.abs(box[n] - other[n]) < box[n + 2] + other[n + 2]);
    return ![...this.near(box)].some((square) => square.some(overlaps));
  }
}

class MapView {
  scale = 0; left = 0; top = 0; width = 0; height = 0;
  marked = { places: [], notes: new Map() };
  describe = () => "";

  constructor(scene) {
    this.scene = scene;
    this.pen = html("canvas").getContext("2d");
    this.pen.font = "11px system-ui, sans-serif";
    this.ground = svg("g", {},
      svg("g", { "stroke-width": 32, "stroke-linecap": "round", "stroke-linejoin": "round", opacity: 0.7 },
        ...scene.lands.map((land) => svg("path", { d: land.path, fill: land.colour, stroke: land.colour }))),
      ...scene.links.map((link) => svg("path", { class: "link", d: link.path, ...stroked(link) })));
    this.places = scene.places.map((place, t) => {
      const [shape, number] = [svg("path", { d: SHAPES[place.shape] }), svg("text")];
      const events = { onpointerenter: () => this.tell(t), onpointerleave: (event) => event.pointerType == "mouse" && this.tell() };
      const node = svg("g", { class: "place", "data-name": place.name, ...events }, shape, number);
      return { ...place, node, shape, number, ...this.written(place.label.split("\n")) };
    });
    this.lands = scene.lands.map((land) => ({ ...land, ...this.written([land.name], 1.2) }));
    for (const land of this.lands) land.text.classList.add("land");
    this.marks = svg("g", { class: "marks" });
    this.world = svg("g", {}, this.ground, ...this.places.map((place) => place.node),
      svg("g", { class: "names" }, ...[...this.places, ...this.lands].map((each) => each.text)), this.marks);
    this.svg = svg("svg", { class: "map", role: "img", "aria-label": `The map of ${scene.title}` }, this.world);
    this.told = html("div", { class: "told" });
    this.node = html("div", { class: "stage" }, this.svg, this.told, html("div", { class: "zoom" },
      button("+", "Zoom in", () => this.zoom(1.6)), button("−", "Zoom out", () => this.zoom(1 / 1.6)),
      button("Fit", "Fit the whole map", () => this.fit())));
    this.listen();
    new ResizeObserver(() => this.resized()).observe(this.node);
  }

  // Lines of text, and half of their width and height.
  written(lines, larger = 1) {
    const half = [larger * Math.max(...lines.map((line) => this.pen.measureText(line).width)) / 2, larger * 5.5 * lines.length];
    const spans = lines.map((line, n) => svg("tspan", { x: 0, y: larger * 11 * (n + 0.5) - half[1] }, line));
    return { text: svg("text", {}, ...spans), half };
  }

  listen() {
    const pointers = new Map();
    const at = (event) => {
      const box = this.node.getBoundingClientRect();
      return [event.clientX - box.left, event.clientY - box.top];
    };
    made(this.svg, {
      onpointerdown: (event) => { pointers.set(event.pointerId, at(event)); this.svg.setPointerCapture(event.pointerId); },
      onlostpointercapture: (event) => pointers.delete(event.pointerId),
      ondblclick: (event) => this.zoom(2, at(event)),
      onpointermove: (event) => {
        const was = pointers.get(event.pointerId), now = at(event);
        if (!was) return;
        const other = [...pointers.values()].find((each) => each != was);
        const apart = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
        pointers.set(event.pointerId, now);
        if (other) this.zoom(apart(now) / apart(was), other);
        else this.look(this.scale, this.left + now[0] - was[0], this.top + now[1] - was[1]);
      },
      onwheel: (event) => { // until the view is clicked, the wheel still scrolls the page
        if (!event.ctrlKey && !this.node.parentNode.matches(":focus-within")) return;
        event.preventDefault();
        this.zoom(Math.exp(-clamp(event.deltaY, -50, 50) / 150), at(event));
      },
    }, []);
  }

  get fitting() { return Math.min(this.width / this.scene.size[0], this.height / this.scene.size[1], 2); }
  get radius() { return clamp(14 * this.scale, 2.5, 13); }
  point(t) { return [this.places[t].x * this.scale, this.places[t].y * this.scale]; }

  resized() {
    const fitted = this.scale <= this.fitting;
    if (!this.node.clientWidth) return;
    [this.width, this.height] = [this.node.clientWidth, this.node.clientHeight];
    this.svg.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    this.look(fitted ? 0 : this.scale, this.left, this.top);
  }

  fit() { this.look(0, 0, 0); }

  zoom(by, [x, y] = [this.width / 2, this.height / 2]) {
    by = clamp(this.scale * by, this.fitting, MOST_ZOOM) / this.scale;
    this.look(this.scale * by, x - (x - this.left) * by, y - (y - this.top) * by);
  }

  look(scale, left, top) {
    if (!this.width) return;
    scale = clamp(scale, this.fitting, MOST_ZOOM);
    const kept = (shift, room, size) => size <= room ? (room - size) / 2 : clamp(shift, room - size - 40, 40);
    this.left = kept(left, this.width, this.scene.size[0] * scale);
    this.top = kept(top, this.height, this.scene.size[1] * scale);
    this.world.setAttribute("transform", `translate(${this.left} ${this.top})`);
    if (scale != this.scale) { this.scale = scale; this.arrange(); }
    this.drawMarks();
  }

  // Markers and names keep a size that can be read, and a name is shown wherever there is room for it.
  arrange() {
    const crowd = new Crowd(), radius = this.radius, far = this.scale < LEAST_FOR_NUMBERS;
    this.svg.classList.toggle("far", far);
    this.svg.classList.toggle("zoomed", this.scale > this.fitting);
    this.ground.setAttribute("transform", `scale(${this.scale})`);
    const put = ({ text }, boxes) => {
      const box = boxes.find((each) => this.isOnMap(each) && crowd.isClear(each));
      text.style.display = box ? "" : "none";
      if (box) { crowd.add(box); text.setAttribute("transform", `translate(${box.slice(0, 2)})`); }
    };
    for (const land of this.lands) put(land, far ? this.beside(land.middle, land.half, -land.half[1]) : []);
    this.places.forEach((_, t) => crowd.add([...this.point(t), radius - 1, radius - 1]));
    this.places.forEach((place, t) => {
      place.node.setAttribute("transform", `translate(${this.point(t)}) scale(${radius / 10})`);
      put(place, far ? [] : this.beside(t, place.half, radius + 1));
    });
    this.tell();
  }

  isOnMap(box) {
    const reach = (n) => Math.max(this.scene.size[n] * this.scale, [this.width, this.height][n]) / 2;
    return [0, 1].every((n) => Math.abs(box[n] - this.scene.size[n] * this.scale / 2) + box[n + 2] <= reach(n));
  }

  beside(t, half, gap) {
    return SIDES.map((side) => [...this.point(t).map((at, n) => at + side[n] * (half[n] + gap)), ...half]);
  }

  // Bring some territories into view, at a size at which their units can be read.
  reveal(places, always = false) {
    if (!places.length || !this.width) return;
    const ends = ["x", "y"].map((axis) => places.map((t) => this.places[t][axis]));
    const [across, down] = ends.map((each) => Math.max(...each) - Math.min(...each) + 1);
    const [x, y] = ends.map((each) => (Math.max(...each) + Math.min(...each)) / 2);
    const wanted = always || this.scale < LEAST_FOR_NUMBERS ? Math.max(this.scale, READABLE) : this.scale;
    const scale = Math.min(wanted, Math.max(this.width - 80, 1) / across, Math.max(this.height - 80, 1) / down);
    const isInside = (t) => this.point(t).every((at, n) => this.spare(at, n) > 30);
    if (always || scale != this.scale || !places.every(isInside))
      this.look(scale, this.width / 2 - x * scale, this.height / 2 - y * scale);
  }

  // The pixels between a coordinate and the nearer edge of the view.
  spare(at, axis) {
    const [shift, room] = axis ? [this.top, this.height] : [this.left, this.width];
    return Math.min(at + shift, room - at - shift);
  }

  paint(t, fill, number) {
    const place = this.places[t], text = String(number ?? "");
    place.shape.setAttribute("fill", fill ??= "#ffffff");
    made(place.number, { fill: ink(fill), "font-size": Math.min(12, 30 / Math.max(text.length, 1)) }, []).textContent = text;
  }

  tell(t) {
    const place = this.places[t], kind = this.scene.shapes.length > 1 && place?.kind;
    const hint = this.scale < LEAST_FOR_NUMBERS ? "Zoom in to read the territories." : "";
    this.told.textContent = place ? [place.name, kind, place.land, this.describe(t)].filter(Boolean).join(" · ") : hint;
  }

  // Ring the territories that have `notes`. Two `places` get an arrow.
  mark(places, notes, colour = "#111") {
    this.marked = { places, notes, colour };
    this.places.forEach((place, t) => { place.text.style.visibility = notes.get(t) == null ? "" : "hidden"; });
    this.drawMarks();
  }

  drawMarks() {
    const { places, notes, colour } = this.marked, radius = this.radius + 4, crowd = new Crowd(), drawn = [];
    const outlined = (tag, shape, own = colour) => [["#fff", 7], ["#111", 5], [own, 3]].map(
      ([stroke, width]) => svg(tag, { ...shape, stroke, "stroke-width": width }));
    for (const t of notes.keys()) {
      const [cx, cy] = this.point(t);
      drawn.push(...outlined("circle", { cx, cy, r: radius, "data-name": this.places[t].name }, notes.get(t) === "" ? FOUND : colour));
      crowd.add([cx, cy, radius, radius]);
    }
    if (places.length == 2) {
      const [[x, y], [toX, toY]] = places.map((t) => this.point(t));
      const tip = Math.hypot(toX - x, toY - y) - radius - 2, turn = Math.atan2(toY - y, toX - x) * 180 / Math.PI;
      const d = `M${Math.min(radius, tip)} 0H${tip}m-8-6 8 6-8 6`;
      drawn.push(...outlined("path", { d, transform: `translate(${x} ${y}) rotate(${turn})` }));
      crowd.add([(x + toX) / 2, (y + toY) / 2, 8, 8]);
    }
    for (const [t, note] of notes) {
      if (note == null) continue;
      const { text, half } = this.written([this.places[t].label.replaceAll("\n", " "), note].filter(Boolean), 1.22);
      const spots = this.beside(t, [half[0] + 4, half[1] + 2], radius + 5).filter((box) => crowd.isClear(box));
      const box = spots.find((each) => [0, 1].every((n) => this.spare(each[n], n) > each[n + 2])) ?? spots[0];
      if (!box) continue;
      crowd.add(box);
      drawn.push(svg("g", { transform: `translate(${box.slice(0, 2)})` },
        svg("rect", { x: -box[2], y: -box[3], width: 2 * box[2], height: 2 * box[3], rx: 4 }), text));
    }
    this.marks.replaceChildren(...drawn);
  }

  finder() {
    const find = (event) => {
      const typed = event.target.value.trim().toLowerCase();
      const names = this.places.map((place) => place.name.toLowerCase());
      const t = names.includes(typed) ? names.indexOf(typed) : names.findIndex((name) => name.includes(typed));
      if (!typed) return;
      if (t < 0) { this.told.textContent = "No territory has that name."; return; }
      const { places, notes, colour } = this.marked;
      this.mark(places, new Map([[t, ""], ...[...notes].filter(([, note]) => note !== "")]), colour);
      this.node.parentNode.focus({ preventScroll: true });
      this.reveal([t], true);
      this.tell(t);
    };
    return html("span", {},
      html("input", { type: "search", list: "places", placeholder: "Find a territory", "aria-label": "Find a territory", onchange: find }),
      html("datalist", { id: "places" }, ...this.places.map((place) => html("option", { value: place.name }))));
  }

  // The key to its shapes, its lines and its continents.
  signs() {
    const { shapes, links, lands } = this.scene;
    return [
      ...(shapes.length > 1 ? shapes.map(([shape, name]) => swatch("#fff", name, shape)) : []),
      ...links.filter((link) => link.name != "border").map((link) => sign({
        ...stroked(link), fill: "none", "stroke-width": 3, d: link.name == "one-way" ? "M-6-8 8 0-6 8" : "M-18 0H18" }, link.name)),
      ...lands.map((land) => sign({ d: "M-14-11H14V11H-14Z", fill: land.colour }, land.name)),
    ];
  }
}
