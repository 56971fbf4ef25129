"""A notebook panel that steps through one game on the map."""

from __future__ import annotations

from html import escape
from typing import Any

import ipywidgets as widgets

from exactrisk.output.explorer.answer import picture
from exactrisk.play.sampling.replay import Moment, Replay


class GameSlider(widgets.VBox):
    """A slider over a game's moves, and one over its rounds. `moment` is the position on show."""

    def __init__(self, game: Replay) -> None:
        self._game = game
        self._ends = {0: 0} | {row[0]: row[1] for row in game.summary.tables[0].rows}
        wide = {"continuous_update": False, "layout": widgets.Layout(width="60%")}
        self.move = widgets.IntSlider(0, 0, len(game.moves), description="Move", **wide)
        self.round = widgets.IntSlider(0, 0, max(self._ends), description="After round", **wide)
        back, on = (widgets.Button(description=text) for text in ("Previous move", "Next move"))
        self._story, self._map = widgets.HTML(), widgets.Image(layout=widgets.Layout(max_width="100%"))
        super().__init__([self.round, widgets.HBox([self.move, back, on]), self._story, self._map])
        back.on_click(lambda _: self.move.set_trait("value", self.move.value - 1))
        on.on_click(lambda _: self.move.set_trait("value", self.move.value + 1))
        self.round.observe(lambda change: self.move.set_trait("value", self._ends[change["new"]]), "value")
        self.move.observe(self._draw, "value")
        self._draw()

    def __repr__(self) -> str:
        return "The game's sliders: run this cell in JupyterLab to use them."

    @property
    def moment(self) -> Moment:
        """The board after the move that the slider is on."""
        return self._game.at(self.move.value)

    def _draw(self, change: Any = None) -> None:
        moment = self.moment
        self._story.value = f'<p class="tex2jax_ignore mathjax_ignore">{escape(moment.story)}.</p>'
        self._map.value = picture(moment, title=f"Round {moment.round}")
