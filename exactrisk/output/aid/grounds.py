"""The kinds of ground that a variant's battles are fought on, and the odds on each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.battles.win_table import WinChances, win_chances
from exactrisk.boards.board import Board
from exactrisk.boards.parts import Way
from exactrisk.boards.terrain import crossing
from exactrisk.combat.budget import exact_if_quick
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike
from exactrisk.rules.battle_uses import site_kinds
from exactrisk.rules.model import Rules
from exactrisk.rules.respelling import spelling
from exactrisk.rules.tables.terrain import Kind

MAX_SIZE, MAX_GRIDS = 30, 12
_MOST_SOLVED = 100
OPEN = "countryside"


class Armies(NamedTuple):
    """Who fights in the grids, and how, as `players_aid` was told."""

    size: int | None
    attacking: str | None
    defending: str | None
    play: PlayLike
    on_territory: bool

    def units(self, rules: Rules) -> list[str]:
        """The kind of unit that attacks, and the kind that defends."""
        given = (self.attacking, self.defending)
        return [(rules.units[0] if name is None else rules.unit(name)).name for name in given]


class Ground(NamedTuple):
    """A kind of territory, and a way into it."""

    kind: Kind
    way: Way


class Odds(NamedTuple):
    """A grid, and all the kinds of ground that have it."""

    grounds: list[Ground]
    chances: WinChances


def kinds_in(rules: Rules) -> list[Kind]:
    """Open ground, and each kind of territory that the rules define or have an option for."""
    terrain = rules.terrain
    named = set(map(spelling, (OPEN, *dict(terrain.kinds), *dict(terrain.sites).values())))
    options = set(map(spelling, rules.available_options))
    return [
        kind
        for kind in terrain.over().values()
        # As on a board, an option stands for a usual kind only by giving its defence.
        if spelling(kind.name) in named or (kind.defence and options & {spelling(kind.name), kind.option})
    ]


def ground_options(rules: Rules) -> set[str]:
    """The options that put a battle on some kind of ground."""
    names = {spelling(name) for kind in kinds_in(rules) for name in (kind.name, kind.option) if name}
    own = {name for name in rules.available_options if spelling(name) in {*names, "river"}}
    return own | dict(rules.terrain.sites).keys()


def grounds_of(rules: Rules, board: Board | None) -> list[Ground]:
    """Each kind of ground that a board has, from the commonest down; or else each that the rules allow."""
    if fixed := sorted(ground_options(rules).intersection(rules.options)) or site_kinds(rules):
        raise ExactRiskError(
            f"An aid has a grid for each kind of ground, and {rules.label} puts every battle on one.",
            f"Leave out {fixed[0]}. For that ground alone, export a win table as a PDF.",
        )
    if board is None:
        ways = [Way(), Way(river=True)] if "river" in rules.available_options else [Way()]
        return [Ground(kind, way) for way in ways for kind in kinds_in(rules)]
    # A border's type changes a battle only where the attack cannot occupy.
    found = Counter(
        Ground(board.kind(target), Way("normal" if w.occupies else w.type, w.river, w.attack, w.defence))
        for _, target, across in board.graph.edges(data="ways")
        for w in across
    )
    if not found:
        raise ExactRiskError(f"No territory of {board.label} can attack another.", "Give it some borders.")
    return [ground for ground, _ in found.most_common()]


def _axes(rules: Rules, armies: Armies, size: int) -> list[list[int]]:
    """The counts down the side and across the top. A battle with no dice counts in tokens."""
    if not combat_for(rules).has_rounds:
        return [[showdown_of(rules).token * n for n in range(1, size + 1)]] * 2
    staying = rules.stay_behind if armies.on_territory else 0
    return [list(range(first, first + size)) for first in (staying + 1, 1)]


def _solved(rules: Rules, grounds: Sequence[Ground], armies: Armies, size: int) -> list[Odds]:
    counts = _axes(rules, armies, size)
    rows, columns = (
        [{unit: count} for count in axis] if unit != rules.units[0].name else axis
        for unit, axis in zip(armies.units(rules), counts, strict=True)
    )

    def solve(exact: bool | None) -> list[Odds]:
        grids: dict[Any, Odds] = {}
        for ground in grounds:
            found = win_chances(
                rows,
                columns,
                crossing(rules, *ground),
                play=armies.play,
                exact=exact,
                on_territory=armies.on_territory,
            )
            chances = WinChances(
                attackers=counts[0], defenders=counts[1], cells=found.cells, about=found.about
            )
            grids.setdefault(tuple(map(tuple, found.cells)), Odds([], chances)).grounds.append(ground)
        return list(grids.values())

    return exact_if_quick(solve)[0]


def odds_on(rules: Rules, grounds: Sequence[Ground], armies: Armies) -> list[Odds]:
    """The different grids of the first grounds, as many as a page holds, from the attacker's best down."""
    grounds = grounds[:_MOST_SOLVED]
    if armies.size is None:
        count = len(_solved(rules, grounds, armies, 4))
        size = 20 if count == 1 else 12 if count <= 4 else 10 if count <= 6 else 8
        size = min(size, rules.turn.max_units or size)
    else:
        size = whole(armies.size, "size", 1, MAX_SIZE)
    grids = _solved(rules, grounds, armies, size)[:MAX_GRIDS]
    return sorted(
        grids,
        key=lambda odds: (
            all(way != Way() for _, way in odds.grounds),
            -sum(float(chance) for row in odds.chances.cells for chance in row),
        ),
    )
