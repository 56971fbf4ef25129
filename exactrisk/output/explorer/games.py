"""The explorer's tab for a board and whole games, which are played only when a button is pressed."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

import ipywidgets as widgets

from exactrisk.base.display import Summary, to_html
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.result import Result
from exactrisk.boards.analysis.measures import MEASURES
from exactrisk.boards.board import Board
from exactrisk.boards.loading import SHIPPED, BoardLike, load_board
from exactrisk.fairness.whole_games.balance import balance
from exactrisk.fairness.whole_games.games import MAX_GAMES
from exactrisk.output.explorer.answer import AnswerBox, Shown, Work, headline, picture, small_print, status
from exactrisk.output.explorer.controls import OnChange, RulesPicker, columns, heading, inputs_in, look, typed
from exactrisk.output.explorer.views import GameSlider, MapView
from exactrisk.output.maps.scene import coloured
from exactrisk.play.sampling.replay import replayed
from exactrisk.play.sampling.run import LONGEST, MAX_ROUNDS, MAX_SEED
from exactrisk.play.sampling.simulation import Simulation, simulate
from exactrisk.play.setting_up import board_and_rules
from exactrisk.rules.model import Rules

_FILE, _USUAL = "a map file", "the usual number"
_INVITATION = Shown(
    status(
        "No games have been played with these settings. <b>Play games</b> shows who wins and how long it takes. "
        "<b>Study balance</b> takes longer, and also looks for a fix."
    )
)


_BOTS = ("planner", "planner-bold", "planner-cautious", "greedy", "random")
_ENGINE = threading.Lock()  # a replay and a study have a thread each, and would share its tables


def _described(find: Callable[[], Result]) -> Shown:
    with _ENGINE:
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
    with _ENGINE:
        game = replayed(number, **setting)
    summary = replace(game.summary, tables=(), notes=())
    return Shown(details=status(headline(summary, game)), result=game, widget=GameSlider(game))


def _drawn(board: Board, measure: str) -> Shown:
    faults = to_html(Summary("Faults in this map", notes=board.faults), {}) if board.faults else ""
    return Shown(details=faults, result=board, widget=MapView(scene=coloured(board, [measure])))


def _button(name: str, press: OnChange) -> widgets.Button:
    button = widgets.Button(
        description=name, button_style="primary", layout={"margin": "6px 2px", "width": "auto"}
    )
    button.on_click(press)
    return button


class GamesTab(widgets.HBox):
    """A board, its rules and its players on one side, and the map and any games on the other."""

    def __init__(self, board: Board | None, path: BoardLike | None, rules: Rules | None) -> None:
        """`path` is the file of `board`, if it has one, which is read afresh for each answer."""
        self._own: dict[str, BoardLike] = {}
        if board is None:
            chosen = rules.turn.origin if rules and rules.turn.origin in SHIPPED else "classic"
        elif path not in (None, *SHIPPED):
            self._own[chosen := f"{board.label} (yours)"] = path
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
        boxes = [
            widgets.IntText(value, description=name, continuous_update=True, **look())
            for name, value in numbers.items()
        ]
        self._games, self._seed, self._rounds, self._number = boxes
        self._read: tuple[BoardLike | None, Board | None] = None, None
        self._is_watching = False  # whether a replay takes the place of the map
        buttons = [
            _button("Play games", partial(self._sample, "Playing games", simulate)),
            _button("Study balance", partial(self._sample, "Studying the game", balance)),
        ]
        of_board = [self._board, self._file, self._rules]
        of_games = [*of_board, self._players, self._bots, self._seed, self._rounds]
        self.answer = AnswerBox(
            "Press a button to start again.", partial(inputs_in, [*of_games, self._games])
        )
        self._map = AnswerBox(
            "Press a button to draw the map again.",
            lambda: inputs_in(
                [self._colour, *([*of_games, self._number] if self._is_watching else of_board)]
            ),
        )
        controls = [
            *of_board,
            heading("Whole games"),
            self._players,
            self._bots,
            *boxes[:3],
            widgets.HBox(buttons),
        ]
        # What changes only the map is beside the map, since an answer above may push that off the screen.
        of_map = [
            self._colour,
            _button("Draw the map", self._draw),
            self._number,
            _button("Watch a game", self._watch),
        ]
        self._number.layout.width = "190px"
        row = widgets.HBox(of_map, layout={"flex_flow": "row wrap", "align_items": "center"})
        row.add_class("exactrisk-by-the-map")
        super().__init__(columns(controls, self.answer, row, self._map), layout={"flex_flow": "row wrap"})
        for control in (self._board, self._file):
            control.observe(self._change_game, "value")
        for control in (self._players, self._bots, self._seed, self._rounds):
            control.observe(self._change_play, "value")
        self._games.observe(self._forget, "value")
        self._number.observe(lambda _: self._watch() if self._is_watching else None, "value")
        self._colour.observe(self._draw, "value")
        self._change_game()

    @property
    def result(self) -> Result | None:
        """The replay on show, or else the simulation or the study."""
        return cast(Result | None, (self._map if self._is_watching else self.answer).result)

    def _forget(self, _: Any = None) -> None:
        self.answer.show(_INVITATION)

    def _change_play(self, _: Any) -> None:
        self._forget()
        if self._is_watching:
            self._draw()

    def _change_game(self, _: Any = None) -> None:
        self._file.layout.display = None if self._board.value == _FILE else "none"
        self._forget()
        self._draw()

    def _draw(self, _: Any = None) -> None:
        self._is_watching = False
        self._map.ask("Drawing the map", lambda: partial(_drawn, self._game()[0], self._colour.value))

    def _watch(self, _: Any = None) -> None:
        self._is_watching = True
        self._map.ask(
            "Playing the game", lambda: partial(_replayed, typed(self._number, 0, MAX_GAMES), self._setting())
        )

    def _sample(self, label: str, find: Callable[..., Result], _: Any) -> None:
        def question() -> Work:
            return partial(
                _described, partial(find, games=typed(self._games, 1, MAX_GAMES), **self._setting())
            )

        self._forget()
        if self._is_watching or self._board.value not in SHIPPED:  # its file may have been edited
            self._draw()
        self.answer.ask(label, question)

    def _game(self) -> tuple[Board, Rules | None]:
        """The board, and the rules unless they are its own."""
        name, base = self._board.value, self._rules.base
        if name == _FILE and not (name := self._file.value.strip()):
            raise ExactRiskError("Type the path of your map under Map file, and press Enter.")
        source = self._own.get(name, name)
        (was_from, was), board = self._read, None
        try:
            if base is None and self._rules.has_changes:
                base = board_and_rules(source, None)[1]
            rules = None if base is None else self._rules.applied_to(base)
            return (board := load_board(source, rules=rules)), rules
        finally:
            self._read = source, board
            # Games on the old draft must not stand beside the new one.
            if was_from == source and was != board:
                self._forget()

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
