"""What a map maker would try for uneven starts, and a search among those edits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

from exactrisk.base.display import in_words
from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
from exactrisk.boards.editing import revalued
from exactrisk.boards.parts import Border, is_neutral
from exactrisk.fairness.whole_games.extra_units import armies, on_the_map, unevenness
from exactrisk.fairness.whole_games.fields import Design, Fields
from exactrisk.fairness.whole_games.games import NOTICEABLE, side_names
from exactrisk.fairness.whole_games.trial import SEARCHING
from exactrisk.play.moves import NEUTRAL
from exactrisk.play.setting_up import set_up

_MOST_EDITS, _OF_A_KIND = 3, 3
_KEPT = (6, 2, 1)  # edits, after each stage of the games
_BETTER = 0.8  # an edit must leave less than this much of the unevenness


class Edit(NamedTuple):
    """A changed map, and the change in words."""

    board: Board
    words: str
    kind: int = 0


class _Editor:
    """Edits that may help the weakest side of some fields, or hold back the strongest. Ties go by name."""

    def __init__(self, design: Design, fields: Fields) -> None:
        self.design, self.board, self.match = design, design.board, fields.match
        wins, match = fields.pooled.wins, fields.match
        self.weak, self.strong = wins.index(min(wins)), wins.index(max(wins))
        self.owners = {
            name: match.opening.owners[match.numbers[name]] for name in sorted(self.board.territories)
        }
        self.graph = nx.empty_graph(self.owners)
        self.graph.add_edges_from(sorted(self.board.graph.edges))

    def _of(self, side: int) -> list[str]:
        return [name for name, owner in self.owners.items() if owner >= 0 and self.match.team[owner] == side]

    def _rivals_of(self, side: int) -> list[str]:
        return [name for name, owner in self.owners.items() if owner >= 0 and self.match.team[owner] != side]

    def _steps(self, names: Sequence[str]) -> Counter[str]:
        return Counter(nx.multi_source_dijkstra_path_length(self.graph, set(names)))

    def _units(self) -> Iterator[Edit]:
        sizes = armies(self.match)
        if lever := on_the_map(self.design, self.match):
            for more in sorted({lack := max(sizes) - sizes[self.weak], lack // 2} - {0}):
                extras = tuple(more * (side == self.weak) for side in range(len(sizes)))
                yield Edit(lever.applied(extras).board, lever.words(extras))

    def _swapped(self, one: str, other: str) -> Board:
        pair = self.board.territories[one], self.board.territories[other]
        return self.board.edited(
            add=[
                replace(
                    place,
                    owner=its.owner,
                    units=its.units,
                    army=its.army,
                    tags=(*(tag for tag in place.tags if tag != "start"), *["start"] * ("start" in its.tags)),
                )
                for place, its in (pair, pair[::-1])
            ]
        )

    def _starts(self) -> Iterator[Edit]:
        """The weak side moves away from its rivals, the strong one towards them, or a territory changes hands."""
        places, names = self.board.territories, side_names(self.match)
        free = [name for name, owner in self.owners.items() if owner == NEUTRAL and is_neutral(places[name])]
        for side, away in ((self.weak, 1), (self.strong, -1)):
            steps = self._steps(self._rivals_of(side))
            old = min(self._of(side), key=lambda name: (away * steps[name], -(places[name].units or 0)))
            for new in sorted(free, key=lambda name: (-away * steps[name], self.graph.degree(name)))[
                :_OF_A_KIND
            ]:
                yield Edit(self._swapped(old, new), f"moving the start of {names[side]} from {old} to {new}")
        steps, heir = self._steps(self._of(self.weak)), places[self._of(self.weak)[0]].owner
        spare = [name for name in self._of(self.strong) if "start" not in places[name].tags]
        for name in sorted(spare, key=steps.__getitem__)[: min(_OF_A_KIND, len(spare) - 1)]:
            yield Edit(self.board.edited(add=replace(places[name], owner=heir)), f"giving {name} to {heir}")

    def _garrisons(self) -> Iterator[Edit]:
        """The neutrals beside a start are its first gains, and also its shield."""
        for side, factors in ((self.weak, (0.5, 2)), (self.strong, (2, 3))):
            steps = self._steps(self._of(side))
            units = {name: self.match.opening.units[self.match.numbers[name]] for name in self.owners}
            near = [n for n, owner in self.owners.items() if owner == NEUTRAL and steps[n] == 1]
            near = [name for name in near if is_neutral(self.board.territories[name])][: 2 * _OF_A_KIND]
            for factor in factors:
                new = {name: int(factor * max(units[name], factor > 1)) for name in near}
                if new := {name: count for name, count in new.items() if count != units[name]}:
                    board = self.board.edited(
                        add=[replace(self.board.territories[n], units=new[n]) for n in new]
                    )
                    each = (f"{name} from {units[name]} to {count}" for name, count in new.items())
                    yield Edit(board, f"changing the neutral garrison of {in_words(each)}")

    def _bonuses(self) -> Iterator[Edit]:
        for side, sign in ((self.weak, 1), (self.strong, -1)):
            steps = self._steps(self._of(side))
            lands = sorted(
                self.board.continents, key=lambda b: (sum(steps[t] for t in b.territories), b.name)
            )
            for land in lands[: bool(self.match.bonuses)]:
                for value in (n for n in (land.value + sign, land.value + 2 * sign) if n > 0):
                    words = f"changing the bonus of {land.name} from {land.value} to {value}"
                    yield Edit(revalued(self.board, {land.name: value}), words)

    def _borders(self) -> Iterator[Edit]:
        """The weak side gets cover or room to grow, and the strong one a new neighbour."""
        paths = nx.multi_source_dijkstra_path(self.graph, set(weak := self._of(self.weak)))
        steps, rivals = self._steps(weak), self._rivals_of(self.weak)
        exposed = sorted((steps[a] + steps[b], a, b) for a in weak for b in self.graph[a] if b in rivals)
        ways = (
            pairwise(paths[name]) for name in sorted(set(rivals) & paths.keys(), key=lambda n: (steps[n], n))
        )
        pairs = dict.fromkeys([*((a, b) for _, a, b in exposed), *(pair for way in ways for pair in way)])
        for a, b in list(pairs)[: _OF_A_KIND + 1]:
            with suppress(ExactRiskError):  # it is of another type
                yield Edit(self.board.edited(remove=Border(a, b)), f"removing the border between {a} and {b}")
        for side, away in ((self.weak, 1), (self.strong, -1)):
            near, far = self._steps(own := self._of(side)), self._steps(self._rivals_of(side))
            for b in sorted((n for n in self.owners if near[n] == 2), key=lambda n: -away * far[n])[:2]:
                a = min(own, key=self._steps([b]).__getitem__)
                yield Edit(self.board.edited(add=Border(a, b)), f"adding a border between {a} and {b}")

    def edits(self) -> Iterator[Edit]:
        """All of them. Some may leave a map that cannot be played."""
        kinds = self._units, self._starts, self._garrisons, self._bonuses, self._borders
        return (edit._replace(kind=number) for number, kind in enumerate(kinds) for edit in kind())


def _keeps_the_seats(design: Design, tables: Sequence[Fields]) -> bool:
    with suppress(ExactRiskError):
        return all(set_up(*design, each.players).seats == each.match.seats for each in tables)
    return False


def _fault(tables: Sequence[Fields]) -> float:
    stalled = (max(games.unfinished for games in each.played.values()) for each in tables)
    return sum(unevenness(each.pooled) for each in tables) + sum(share**2 for share in stalled)


def _best(
    design: Design, tables: Sequence[Fields], edits: Sequence[Edit], number: int
) -> tuple[Edit, Sequence[Fields]]:
    """One of the edits, with its games. They play a few games each, and only the best go on to play more."""
    for stage, kept in enumerate(_KEPT):
        step, share = SEARCHING + number * len(_KEPT) + stage, 1 / len(edits)
        tries = [
            (edit, [each.under(design._replace(board=edit.board), step, share) for each in tables])
            for edit in edits
        ]
        tries.sort(key=lambda each: _fault(each[1]))
        edits = [edit for edit, _ in tries[:kept]]
    return tries[0]


def _searched(
    design: Design, tables: Sequence[Fields], numbers: Iterator[int], barred: set[int]
) -> tuple[Design, Sequence[Fields], list[Edit]]:
    """Add the best edit for as long as one helps. Each search for one uses up one of the `numbers`."""
    made = list[Edit]()
    while True:
        worst = max((each for each in tables if each.pooled.wins), key=lambda each: unevenness(each.pooled))
        if (worst.pooled.largest_edge or 0) <= 2 * NOTICEABLE or (number := next(numbers, None)) is None:
            break
        edits = [edit for edit in _Editor(design, worst).edits() if edit.kind not in barred]
        if not (edits := [e for e in edits if _keeps_the_seats(design._replace(board=e.board), tables)]):
            break
        edit, after = _best(design, tables, edits, number)
        if _fault(after) >= _BETTER * _fault(tables):
            break
        design, tables = design._replace(board=edit.board), after
        made.append(edit)
    return design, tables, made


def edited(design: Design, tables: Sequence[Fields]) -> Iterator[tuple[Design, Sequence[Fields], list[str]]]:
    """The design after the few edits that most even out the seats, the games that chose them, and their words.

    While its budget lasts, the search then starts again without the kinds of edit that it has already offered.
    """
    numbers, offered = iter(range(_MOST_EDITS)), set[int]()
    while True:
        changed, after, made = _searched(design, tables, numbers, offered)
        if not made:
            return
        yield changed, after, [edit.words for edit in made]
        offered |= {edit.kind for edit in made}
