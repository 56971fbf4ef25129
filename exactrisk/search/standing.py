"""Who holds what on a board that a user has written down, and the front that one of them faces."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.boards.board import Board
from exactrisk.boards.earnings.income import income
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import Names, listed
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import Terms
from exactrisk.play import seats
from exactrisk.play.setting_up import board_and_rules
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.search.attack_outcomes import ALL, staying
from exactrisk.search.conquest import useful
from exactrisk.search.front import MOST_UNITS, Attack, Front


@dataclass(frozen=True)
class Standing:
    """A position by name. A neutral territory has no entry in `owners`."""

    board: Board
    rules: Rules
    seats: Mapping[str, int]  # each owner's team
    owners: Mapping[str, str]
    units: Mapping[str, int]

    @staticmethod
    def read(board: BoardLike, rules: RulesLike | None) -> Standing:
        """The position that a board gives. Where it states no units, the turn's settings do."""
        board, rules = board_and_rules(board, rules)
        turn, order = rules.turn, seats.in_order(board, rules.turn)
        if rules.showdown or turn.movement != "conquest" or not rules.occupy:
            raise ExactRiskError(
                f"best_turn plans a chain of conquests with dice, and a turn under {rules.label} is not one. "
                + ('To plan as if it were, set movement="conquest". ' * (not rules.showdown and rules.occupy))
                + (
                    "solve_game and simulate play these rules as they are."
                    if rules.occupy
                    else "Set occupy=true."
                )
            )
        if not order:
            raise ExactRiskError(
                f"{board.label} gives no territory an owner, so it is not a position.",
                "Give each territory an owner and units in the board file.",
            )
        owners = {name: owner for owner, held in seats.starts(board).items() for name in held}

        def usual(name: str) -> int | None:
            if name in owners:
                return turn.units_each if isinstance(turn.units_each, int) else None
            return turn._neutrals(board.kind(name).defence) or 0

        units = {name: usual(name) if t.units is None else t.units for name, t in board.territories.items()}
        if lacking := [name for name, count in units.items() if count is None]:
            raise ExactRiskError(
                f"{board.label} does not say how many units are on {listed(lacking)}.", "Add them."
            )
        teams = seats.teams(turn, len(order)) if turn.teams else range(len(order))
        return Standing(board, rules, dict(zip(order, teams, strict=True)), owners, units)  # type: ignore[arg-type]

    @property
    def abandons(self) -> bool:
        """Whether a stack can leave its territory to nobody, and so let others pass through it."""
        return not (self.rules.turn.keep_empty or staying(self.rules))

    def sees_all(self, seat: str, front: Front) -> bool:
        """Whether a search of this front misses no plan that goes back into an abandoned territory."""
        return not self.abandons or len(self.held(seat)) + len(useful(front).enemies) <= 2

    def seat(self, name: str | None) -> str:
        """An owner's name as the board spells it, or the first owner's."""
        return (
            next(iter(self.seats))
            if name is None
            else Names("owner", self.seats).find(name, self.board.label)
        )

    def held(self, seat: str) -> list[str]:
        """An owner's territories."""
        return [name for name in self.units if self.owners.get(name) == seat]

    def are_allies(self, seat: str, other: str | None) -> bool:
        """Whether `other` is `seat` or is in its team."""
        return other is not None and self.seats[seat] == self.seats[other]

    def targets(
        self, seat: str, take: str | Iterable[str], eliminate: str | Iterable[str]
    ) -> tuple[str, ...]:
        """All that a seat asks to hold, in the board's order."""
        wanted = set(self.board.holding(() if take is None else take))
        many = isinstance(eliminate, Iterable) and not isinstance(eliminate, str)
        rivals: Any = eliminate if many else [eliminate] * (eliminate is not None)
        for rival in map(self.seat, rivals):
            if self.are_allies(seat, rival):
                raise ExactRiskError(
                    f"{seat} cannot eliminate {rival}, which is on its own side.", "Name a rival."
                )
            wanted.update(self.held(rival))
        if not wanted:
            raise ExactRiskError("Say what the turn is for: territories to take, or a rival to eliminate.")
        if self.abandons and len(wanted) > 1:
            raise ExactRiskError(
                f"Under {self.rules.label} an attack can empty a territory and lose it, so best_turn can plan for "
                "only one target.",
                "Take one territory, or set keep_empty=true or stay_behind=1, or use solve_game.",
            )
        for name in sorted(wanted):
            if (owner := self.owners.get(name)) != seat and self.are_allies(seat, owner):
                raise ExactRiskError(
                    f"{name} is held by {owner}, whom its ally {seat} may not attack.", "Leave it out."
                )
        return tuple(name for name in self.units if name in wanted)

    def front(self, seat: str, targets: Collection[str], place: int) -> Front:
        """All that a seat's attacks could touch."""
        own = self.held(seat)
        for name in (*own, *targets):
            if self.units[name] > MOST_UNITS and (name not in own or set(self.board.graph[name]) - set(own)):
                raise TooLarge(
                    f"{name} has {self.units[name]:,} units, and a turn can be planned with at most {MOST_UNITS} on "
                    "a territory.",
                    "For one battle of that size, use battle or campaign.",
                )
        units = {
            n: count
            for n, count in self.units.items()
            if n in own or not self.are_allies(seat, self.owners.get(n))
        }
        return Front.on(self.board, Terms.of(self.rules, "optimal"), units, own, targets, place)

    def _room(self, name: str) -> int:
        return min(self.board.cap(name) or ALL, self.rules.turn.max_units or ALL) - self.units[name]

    def placing(
        self, seat: str, targets: Collection[str], planned: Mapping[str, int], place: int
    ) -> dict[str, int]:
        """The planned placing, with any units that it had no use for on the largest stacks that have room."""
        placing = Counter(planned)
        for name in sorted(self.held(seat), key=lambda name: (name not in targets, -self.units[name])):
            placing[name] += max(0, min(place - placing.total(), self._room(name) - placing[name]))
        return dict(+placing)

    def after(self, seat: str, placing: Counter[str], attacks: Sequence[Attack]) -> Standing:
        """The position after a turn."""
        units, owners = Counter(self.units), dict(self.owners)
        units.update(placing)
        for attack in attacks:
            units[attack.source] -= attack.attackers_lost + (attack.move_in or 0)
            units[attack.target] += (attack.move_in or 0) - attack.defenders_lost
            owners |= {attack.target: seat} if attack.move_in else {}
        return replace(self, owners=owners, units=dict(units))

    def paid(self, seat: str) -> tuple[Standing, int]:
        """The position once a seat's factories have paid, and the units that it then has to place."""
        held, turn, units = set(self.held(seat)), self.rules.turn, dict(self.units)
        earned = income(self.board, held)
        paid = Counter({name: count for name, count in earned.onto.items() if name in held})
        silenced = {name for bonus in self.board.bonuses if bonus.met(held) for name in bonus.overrides}
        for b in self.board.bonuses:
            abroad = b.factory == "universal" and b.onto not in {*held, *b.territories}
            if b.onto and abroad and b.name not in silenced and b.met(held | {b.onto}):
                paid[b.onto] += b.units
        for name, count in paid.items():
            fewest = min(units[name], int(not turn.keep_empty))
            units[name] = max(fewest, units[name] + min(count, max(0, self._room(name))))
        spent = min(
            earned.in_hand, {"none": 0, "territories": earned.base}.get(turn.purchases, earned.in_hand)
        )
        return replace(self, units=units), earned.in_hand - spent + spent // self.rules.units[0].cost

    def notes(self, targets: Collection[str]) -> Iterator[str]:
        """A sentence for each part of the rules that a plan reads in a way of its own."""
        rules = self.rules
        if len(rules.units) > 1:
            yield f"Every unit counts as one {rules.units[0].name}, since a board does not say which kinds it has."
        if not combat_for(rules).by_rounds:
            yield "Under these rules a battle is not played a round at a time, so each one is fought to its end."
        if self.board.sides and not combat_for(rules).rolls_dice:
            yield "The board's own dice are left out, since these rules roll none."
        if rules.turn.powers or any(bonus.captures for bonus in self.board.bonuses):
            yield "Power tracks that the rules add, and captures without dice, are not used."
        yield from self.board._notes()
