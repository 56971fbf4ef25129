"""The territories that a rules file's sets and holding tests stand for on a board."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.boards.board import Board
from exactrisk.boards.names import Names, fold
from exactrisk.play.match import Holding
from exactrisk.rules.blaming import placed
from exactrisk.rules.faults import Key
from exactrisk.rules.model import Rules
from exactrisk.rules.tables.strategy import HOLDS, HoldingTest, Seats


@dataclass(frozen=True)
class Sets:
    """A board, and the rules whose names are looked up on it. `within` is always the path of a table of theirs."""

    board: Board  # without the levels of powers, which only their own names stand for
    rules: Rules
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # what more a name stands for

    def fault(self, error: ExactRiskError, within: Key, test: Callable[[Any, Any], bool]) -> ExactRiskError:
        """An error with the line of the first key and value there that pass `test`."""
        return placed(error, self.rules._files, within, test)

    def misnamed(self, error: ExactRiskError, within: Key, name: object) -> ExactRiskError:
        """An error with the line of a name."""
        return self.fault(error, within, lambda key, value: name in (key, value))

    def untenable(self, error: ExactRiskError, within: Key, test: HoldingTest) -> ExactRiskError:
        """An error with the line of a holding test."""
        return self.fault(error, within, lambda key, value: key == "holds" and HOLDS.parse(value) == test)

    def _matches(self, name: str) -> Collection[str]:
        board, (prefix, _, rest) = self.board, name.partition(":")
        if found := Names("territory", board.territories).get(name):
            return [found]
        if fold(prefix) == "kind" and rest:
            kind = board.kind_names.get(rest.strip())
            return board.of_kind(kind) if kind else ()
        if fold(prefix) == "tag" and rest:
            return [t.name for t in board.territories.values() if fold(rest) in map(fold, t.tags)]
        with suppress(ExactRiskError):
            return board.holding(name)
        return ()

    def matches(self, name: str) -> set[str]:
        """The territories that one name stands for, which may be none."""
        alias = Names("alias", self.aliases).get(name)
        more = self.aliases[alias] if alias else ()
        return {*more, *(self._matches(name) if ":" in name or not more else ())}

    def named(self, names: Iterable[str], within: Key, spared: Collection[str] = ()) -> list[str]:
        """A set's territories in the board's order. A name must match something, unless it is `spared`."""
        board, found = self.board, set[str]()
        for name in names:
            if not (matches := self.matches(name)) and name not in spared:
                known = [*board.territories, *(bonus.name for bonus in board.continents), *self.aliases]
                known += [f"kind:{board.kind(each).name}" for each in board.territories]
                known += [f"tag:{tag}" for each in board.territories.values() for tag in each.tags]
                hint = unknown("name", name, dict.fromkeys(known)).way_out
                error = ExactRiskError(f"{name!r} matches nothing on {board.label}.", hint)
                raise self.misnamed(error, within, name)
            found |= matches
        return [name for name in board.territories if name in found] + sorted(
            found - board.territories.keys()
        )

    def numbered(self, names: Iterable[str], within: Key, index: Mapping[str, int]) -> tuple[int, ...]:
        """The same by number."""
        return tuple(sorted(index[name] for name in self.named(names, within)))

    def holding(self, test: HoldingTest, within: Key, index: Mapping[str, int]) -> Holding:
        """A holding test by number. One that nobody could ever meet is refused."""
        is_whole = not test.of and (test.at_least or not test.continents)
        members = tuple(index.values()) if is_whole else self.numbered(test.of, within, index)
        own = set(map(fold, test.of))
        others = [each for each in self.board.continents if each.territories and fold(each.name) not in own]
        for what, needed, count in (
            ("territories", test.at_least or 0, len(members)),
            ("more continents" if test.of else "continents", test.continents, len(others)),
        ):
            if needed > count:
                cause = f"This asks for {needed} {what}, and {self.board.label} has only {count} that count."
                raise self.untenable(ExactRiskError(cause, "Ask for fewer."), within, test)
        parts = [
            tuple(sorted(index[name] for name in each.territories)) for each in others if test.continents
        ]
        return Holding(members, test.at_least or len(members), test.units, test.continents, tuple(parts))

    def seats(self, written: Seats, seated: Collection[str], within: Key) -> frozenset[int]:
        """The seats that a rule is for. A number or an owner that nobody plays stands for none."""
        owners = (place.owner for place in self.board.territories.values() if place.owner)
        known, found = Names("seat", [*seated, *owners]), set[object]()
        for seat in written:
            try:
                found.add(seat if isinstance(seat, int) else known.find(seat))
            except ExactRiskError as error:
                raise self.misnamed(error, within, seat) from None
        return frozenset(n for n, name in enumerate(seated) if not written or {n + 1, name} & found)
