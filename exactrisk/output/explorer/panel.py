"""The explorer's two tabs. Importing this needs the `lab` extra."""

from __future__ import annotations

import os
from typing import Any, cast

import ipywidgets as widgets

from exactrisk.base.result import Result
from exactrisk.battles.battle import Battle, battle
from exactrisk.boards.board import Board
from exactrisk.boards.loading import SHIPPED, BoardLike, load_board
from exactrisk.combat import budget
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.output.explorer.battles import BattleTab
from exactrisk.output.explorer.games import GamesTab
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules, RulesLike

_CSS = """<style>
.exactrisk-explorer .widget-html-content { line-height: 1.45; overflow-x: auto; }
.exactrisk-explorer .widget-html-content p { margin: 6px 0 2px; }
.exactrisk-explorer .jupyter-widget-tab > .lm-TabBar .lm-TabBar-tab { flex-basis: 200px; }
.exactrisk-explorer th { font-weight: normal; white-space: nowrap; vertical-align: top; }
.exactrisk-explorer thead th { font-weight: bold; text-align: left; white-space: normal; }
.exactrisk-explorer th, .exactrisk-explorer td { padding-right: 14px; }
.exactrisk-explorer ul { margin: 6px 0 0; padding-left: 18px; }
.exactrisk-waiting, .exactrisk-old > * { display: none !important; }
.exactrisk-old > .exactrisk-waiting { display: block !important; }
.exactrisk-explorer [role=alert] { border-left: 4px solid #D55E00; padding: 6px 10px; }
</style>"""


def _plain(board: BoardLike, rules: Rules | None) -> Board:
    """The board. Only a file is read under the rules, since it may use their kinds of territory."""
    return load_board(board, rules=None if isinstance(board, str) and board in SHIPPED else rules)


class Explorer(widgets.VBox):
    """The panel. It has a tab for one battle, and a tab for a board and whole games."""

    def __init__(
        self,
        rules: RulesLike,
        attackers: ArmyLike,
        defenders: ArmyLike,
        play: PlayLike,
        exact: bool | None,
        on_territory: bool,
        board: BoardLike | None,
    ) -> None:
        start = load_rules(rules)
        budget.wants_exact(exact)
        self._rules = None if start == load_rules("classic") else start
        self._board = None if board is None else _plain(board, self._rules)
        self._path = board if isinstance(board, str | os.PathLike) else None
        if not combat_for(start).has_rounds:
            first: Any = battle(attackers, defenders, start, play=play)
            armies: list[Any] = [{start.units[0].name: size} for size in (first.attackers, first.defenders)]
            plays = ("optimal", "optimal")
        else:
            armies, plays = [start.army(attackers), start.army(defenders)], Terms.of(start, play).play
        self._battles = BattleTab(start, armies, plays, exact, bool(on_territory))
        self._games: GamesTab | None = None
        self._tabs = widgets.Tab([self._battles, widgets.VBox()], titles=["Battle", "Board and whole games"])
        super().__init__([widgets.HTML(_CSS, layout={"display": "none"}), self._tabs])
        self.add_class("exactrisk-explorer")
        self._tabs.observe(self._open_games, "selected_index")
        self._tabs.selected_index = 0 if board is None else 1

    def __repr__(self) -> str:
        return "The explorer: run this cell in JupyterLab to use it."

    @property
    def battle(self) -> Battle | None:
        """The battle on show, or None if it was refused or stopped. It waits for one that is being solved."""
        return cast(Battle | None, self._battles.answer.result)

    @property
    def games(self) -> Result | None:
        """The simulation, study or replay on show, or None. It waits for games that are being played."""
        return cast(Result | None, self._games and self._games.result)

    def _open_games(self, _: Any) -> None:
        """The second tab is made when it is first opened, since drawing a map takes a moment."""
        if self._games is None:
            self._games = GamesTab(self._board, self._path, self._rules)
            self._tabs.children[1].children = [self._games]
