"""The map view as a widget. The browser draws it, so it goes on working while the kernel is busy."""

from __future__ import annotations

import anywidget
import traitlets

from exactrisk.output.maps import page
from exactrisk.output.maps.scene import scene_of
from exactrisk.play.sampling.replay import Moment, Replay

_BINDING = """
function render({ model, el }) {
  const host = el.appendChild(html("div", { style: `height:${model.get("height")}` }));
  const player = showScene(host, model.get("scene"));
  const wasAskedFor = document.activeElement?.closest(".exactrisk-by-the-map");
  if (wasAskedFor) setTimeout(() => host.scrollIntoView({ block: "nearest" }), 100);
  if (!player) return;
  const follow = () => player.at != model.get("move") && player.stop(model.get("move"));
  follow();
  model.on("change:move", follow);
  player.onmove = (move) => { model.set("move", move); model.save_changes(); };
}
export default { render };
"""


class MapView(anywidget.AnyWidget):
    """One scene."""

    _esm = page.script() + _BINDING
    scene = traitlets.Dict().tag(sync=True)
    height = traitlets.Unicode(page.NOTEBOOK_HEIGHT).tag(sync=True)


class GameSlider(MapView):
    """A game on the map. `moment` is the position on show, and setting `move` shows another."""

    move = traitlets.Int(0).tag(sync=True)

    def __init__(self, game: Replay) -> None:
        self._game = game
        super().__init__(scene=scene_of(game))

    def __repr__(self) -> str:
        return "The game's replay: run this cell in JupyterLab to watch it."

    @property
    def moment(self) -> Moment:
        """The board after the move that is on show."""
        return self._game.at(self.move)
