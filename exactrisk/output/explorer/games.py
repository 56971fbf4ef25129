"""The explorer's tab for a board and whole games, which are played only when a button is pressed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from exactrisk.base.display import Summary, to_html
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.result import Result
from exactrisk.boards.analysis.measures import MEASURES
from exactrisk.boards.board import Board
from exactrisk.boards.loading import SHIPPED, load_board
from exactrisk.fairness.whole_games.balance import balance
from exactrisk.fairness.whole_games.games import MAX_GAMES
from exactrisk.output.explorer.answer import AnswerBox, Shown, Work, headline, picture, small_print, status
from exactrisk.output.explorer.controls import RulesPicker, columns, heading, look, typed
from exactrisk.output.explorer.replay import GameSlider
from exactrisk.play.sampling.replay import replayed
from exactrisk.play.sampling.run import LONGEST, MAX_ROUNDS, MAX_SEED
from exactrisk.play.sampling.simulation import Simulation, simulate
from exactrisk.play.setting_up import board_and_rules
from exactrisk.rules.model import Rules

_FILE, _USUAL = "a map file", "the usual number"
_INVITATION = Shown(
    status(
        "No games have been played with these settings. <b>Play games</b> shows who wins and how long it takes. "
        "<b>Study balance</b> takes longer, and also looks for a fix. <b>Watch a game</b> replays one on the map."
    )
)


_BOTS = ("planner", "planner-bold", "planner-cautious", "greedy", "random")


def _described(find: Callable[[], Result]) -> Shown:
    result = find()
    summary = result.summary
    cut_short = ", until you stopped them" if getattr(result, "interrupted", False) else ""
    opening = summary.opening
    if isinstance(result, Simulation) and result.unfinished == result.games:
        opening = ["No game ended. Raise Most rounds, or type a round_limit under Changes."]
    details = replace(summary, title="The figures", opening=())
    return Shown(
        status(headline(Summary(summary.title + cut_short, opening=opening), result)),
        picture=picture(result, title="", caption=False),
        details=small_print(details, result),
        result=result,
    )


def _replayed(number: int, setting: dict[str, Any]) -> Shown:
    game = replayed(number, **setting)
    summary = replace(game.summary, tables=(), notes=())
    return Shown(status(headline(summary, game)), result=game, widget=GameSlider(game))


def _drawn(board: Board, measure: str) -> Shown:
    faults = to_html(Summary("Faults in this map", notes=board.faults), {}) if board.faults else ""
    return Shown(picture=picture(board, value=measure), details=faults, result=board)


class GamesTab(widgets.HBox):
    """A board, its rules and its players on one side, and the map and any games on the other."""

    def __init__(self, board: Board | None, rules: Rules | None) -> None:
        self._own: dict[str, Board] = {}
        if board is None:
            chosen = rules.turn.origin if rules and rules.turn.origin in SHIPPED else "classic"
        elif not (chosen := next((name for name in SHIPPED if board == load_board(name)), "")):
            self._own[chosen := f"{board.label} (yours)"] = board
        self._board = widgets.Dropdown(
            options=[*self._own, *SHIPPED, _FILE], value=chosen, description="Board", **look()
        )
        self._file = widgets.Text(
            description="Map file", placeholder="such as my-map.map", continuous_update=False, **look()
        )
        self._colour = widgets.Dropdown(options=list(MEASURES), description="Colour by", **look())
        self._rules = RulesPicker(rules, self._change_game, self._change_game, "the board's own")
        self._players = widgets.Dropdown(options=[_USUAL, *range(2, 13)], description="Players", **look())
        self._bots = widgets.Dropdown(options=_BOTS, description="Bots", **look())
        numbers = {"Games": 500, "Seed": 1, "Most rounds": MAX_ROUNDS, "Game number": 0}
        boxes = [widgets.IntText(value, description=name, **look()) for name, value in numbers.items()]
        self._games, self._seed, self._rounds, self._number = boxes
        buttons = [
            self._button("Play games", "Playing games", partial(self._sampling, simulate)),
            self._button("Study balance", "Studying the game", partial(self._sampling, balance)),
            self._button("Watch a game", "Playing the game", self._watching),
        ]
        self.answer = AnswerBox("Press a button to start again.")
        self._map = AnswerBox("Change Colour by to draw the map again.")
        controls = [
            *(self._board, self._file, self._colour, self._rules),
            *(heading("Whole games"), self._players, self._bots, *boxes, widgets.HBox(buttons)),
        ]
        super().__init__(columns(controls, self.answer, self._map), layout={"flex_flow": "row wrap"})
        for control in (self._board, self._file):
            control.observe(self._change_game, "value")
        for control in (self._players, self._bots, *boxes):
            control.observe(self._forget, "value")
        self._colour.observe(self._draw, "value")
        self._change_game()

    def _button(self, name: str, label: str, question: Callable[[], Work]) -> widgets.Button:
        def press(_: Any) -> None:
            self._forget()
            if self._board.value == _FILE:  # it may have been edited
                self._draw()
            self.answer.ask(label, question)

        button = widgets.Button(description=name, button_style="primary", layout={"margin": "10px 2px"})
        button.on_click(press)
        return button

    def _forget(self, _: Any = None) -> None:
        self.answer.show(_INVITATION)

    def _change_game(self, _: Any = None) -> None:
        self._file.layout.display = None if self._board.value == _FILE else "none"
        self._forget()
        self._draw()

    def _draw(self, _: Any = None) -> None:
        def question() -> Work:
            return partial(_drawn, self._game()[0], self._colour.value)

        self._map.ask("Drawing the map", question)

    def _game(self) -> tuple[Board, Rules | None]:
        """The board, and the rules unless they are its own."""
        name, base = self._board.value, self._rules.base
        if name == _FILE and not (name := self._file.value.strip()):
            raise ExactRiskError("Type the path of your map under Map file, and press Enter.")
        source = self._own.get(name, name)
        if base is None and self._rules.has_changes:
            base = board_and_rules(source, None)[1]
        rules = None if base is None else self._rules.applied_to(base)
        return load_board(source, rules=rules), rules

    def _setting(self) -> dict[str, Any]:
        board, rules = self._game()
        return {
            "board": board,
            "rules": rules,
            "players": None if self._players.value == _USUAL else self._players.value,
            "bots": self._bots.value,
            "seed": typed(self._seed, 0, MAX_SEED),
            "max_rounds": typed(self._rounds, 1, LONGEST),
        }

    def _sampling(self, find: Callable[..., Result]) -> Work:
        return partial(_described, partial(find, games=typed(self._games, 1, MAX_GAMES), **self._setting()))

    def _watching(self) -> Work:
        return partial(_replayed, typed(self._number, 0, MAX_GAMES), self._setting())
