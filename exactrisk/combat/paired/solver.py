"""The solver for any mix of units: it follows the best play forward, to every ending."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactrisk.base.distribution import Weights
from exactrisk.base.progress import track
from exactrisk.combat.interface import Outcomes
from exactrisk.combat.numbers import NEARLY_TINY
from exactrisk.combat.paired.force import NONE
from exactrisk.combat.paired.model import BattleModel, Pair
from exactrisk.combat.paired.program import STAND, Above, BestCommitment
from exactrisk.combat.paired.state_values import Valuer

METHOD = "backward induction over unit counts"


class Solver(Valuer):
    """The values of a game, its best play, and where that play leads."""

    @cached_property
    def alike(self) -> BattleModel:
        """The game in which units are one kind if a choice between them is sure to be a true tie."""
        return self.valued

    def gives_up_weakest(self, side: int) -> bool:
        """Whether an owner that picks its casualties is never better off with a weaker unit than with a stronger.

        With units of the weaker kind to spare, the better army can copy all that the other does. So by induction,
        only the armies that are down to a hand of that kind need be compared.
        """
        force, others = self.game.forces[side], range(len(self.game.forces[1 - side].states))
        if self.game.terms.rules.casualties != "owner" or force.play != "optimal":
            return False
        for worse, better in force.upgrades():
            for other in others:
                high, low = ((other, better), (other, worse)) if side else ((worse, other), (better, other))
                if self.above((sharp := self.sharpest(*high)).value(*high), sharp.value(*low)):
                    return False
        return True

    @cached_property
    def thrifty(self) -> list[bool]:
        """For each side, whether its first choice of casualties is sure to be among the best."""
        return [not self._payoff and self.gives_up_weakest(side) for side in (0, 1)]

    @cached_property
    def close_calls(self) -> dict[Pair, float]:
        """The chance of each state in which `endings` met a close call. One may stand for others of its row."""
        return {}

    @property
    def doubt(self) -> float:
        """The most that close calls can have changed the chances which `endings` has given."""
        return sum(self.close_calls.values())

    def decide(
        self, a: int, d: int, least: Fraction | None = None
    ) -> tuple[BestCommitment, list[Any], Above] | None:
        """The play at a state, its slots and their order; None where the battle ends, as it does below `least`."""
        attacks, defences = self.game.attacker.menus[a], self.game.defender.menus[d]
        if not (attacks and defences):
            return None
        if not self._needs_values(least):
            replies = defences * len(self.program.sums[attacks[0]])
            return BestCommitment(None, attacks[0], replies), [], self.above
        sharp = self.sharpest(a, d)
        plain = sharp if sharp.numbers.exact else self
        if least and plain.above(plain.numbers.scaled(least, self.game.level(a, d)), plain.value(a, d)):
            return None
        slots = sharp.slots(a, d)
        choice = sharp.program.choose(slots, attacks, defences, sharp.above)
        if self.payoff.may_retreat and not sharp.above(choice.value, slots[STAND]):
            return None
        return choice, slots, sharp.above

    @cached_property
    def _classes(self) -> tuple[list[list[int]], list[list[int]]]:
        """Numbers for each side's commitments, and for its states. Between equal numbers, floats choose rightly."""
        forces = list(zip(self.game.forces, self.alike.forces, strict=True))
        states = [
            [*own.levels, NONE] if thrifty else own.seen_by(one)
            for (own, one), thrifty in zip(forces, self.thrifty, strict=True)
        ]
        return [own.commits_in(one) for own, one in forces], states

    def _compared(self, a: int, d: int, least: Fraction | None, goes_on: bool) -> Iterator[tuple[Any, Any]]:
        """The pairs of values whose order decides the play at a state."""
        (attacker, defender), program = self.game.forces, self.program
        (commits, states), menus = self._classes, (attacker.menus[a], defender.menus[d])
        if least:
            yield self.value(a, d), float(least)
        choice = program.choose(slots := self.sharpest(a, d).slots(a, d), *menus, self.above)
        if self.payoff.may_retreat:
            yield choice.value, slots[STAND]
        if not goes_on:
            return
        for side, commit, value, chosen, best in program.rivals(slots, *menus, choice):
            if commits[side][commit] != commits[side][chosen]:
                yield value, best

        def reached(slot: int) -> Pair:
            ours, theirs = program.resolve(slot, slots, self.above)
            return states[0][attacker.after[a][ours]], states[1][defender.after[d][theirs]]

        for slot in {slot for term in program.sums_of(choice) for slot in term.slots}:
            others = program.passed_over(slot, slots, self.above)
            yield from ((slots[other], slots[slot]) for other in others if reached(other) != reached(slot))

    def _is_close(self, a: int, d: int, least: Fraction | None, goes_on: bool) -> bool:
        if not self.game.is_live(a, d) or self.sharpest(a, d).numbers.exact:
            return False
        return any(self.is_near(*pair) for pair in self._compared(a, d, least, goes_on))

    def pick(self, places: Sequence[int], chance: Any = 1) -> tuple[int, bool]:
        """The best of some of the attacker's armies, and whether that is a close call, which has this `chance`."""
        if len(places) == 1:
            return places[0], False
        roots, column = self.valued.attacker.roots, self.valued.defender.roots[0]
        able = [each for each in self.referees if all(column < each.widths[roots[i]] for i in places)]
        for judge in (self, *able):
            (best, near), starts = judge.best_root(places), self.alike.attacker.starts
            if all(starts[place] == starts[best] for place in near) or (
                best == places[0] and self.thrifty[0]
            ):
                return best, False
        self._note(((self.game.attacker.roots[i], self.game.defender.roots[0]), chance) for i in places)
        return self.best_root(places)[0], True

    @property
    def takes_referee(self) -> bool:
        """Whether the play is followed in the compiled loops, which alone can use long numbers."""
        return self._compiled(self.game.size, self.program)

    def _needs_values(self, least: Fraction | None) -> bool:
        return bool(self.game.has_choice or least or (self._payoff and self._payoff.may_retreat))

    def _steps(
        self, choice: BestCommitment, slots: Sequence[Any], above: Above
    ) -> list[tuple[Any, int, int]]:
        """Each weight and pair of moves that can follow a choice, with idle rounds divided out."""
        sums = self.program.sums_of(choice)
        steps = [
            (weight, *self.program.resolve(slot, slots, above))
            for term in sums
            for weight, slot in zip(term.weights, term.slots, strict=True)
            if slot != STAND
        ]
        stay = sum(term.stay for term in sums)
        return [(weight / (1 - stay), a, d) for weight, a, d in steps] if stay else steps

    def endings(self, start: Mapping[Pair, Any], least: Fraction | None = None) -> dict[Pair, Any]:
        """Where the chances in `start` end up. Each is a numerator that gains one power for each level lost."""
        self.afford_unlisted(passes=2)
        by_value = self._needs_values(least)
        tables = 1 + (not self.numbers.exact and (self.game.has_choice or self.payoff.may_retreat))
        if by_value:
            self.afford(self.game.size, kept=self.valued.size * tables, passes=1 + tables)
        else:
            self.afford(self.game.size, passes=0.5)
        if not (self.referees or self.takes_referee):
            return self._python_endings(start, least)
        from exactrisk.combat.paired.compiled_model import CompiledModel

        solved = [(each.payoff, each.table) for each in ((self, self.shortfall) if tables > 1 else [self])]
        model = CompiledModel(self.game, self.program, self.valued, self.payoff.may_retreat)
        appeals = [referee.appeal(least) for referee in self.referees]
        ended, close = model.endings(
            start, solved, float(least or 0), self.error_bound, self._classes, appeals
        )
        self._note(close.items())
        tiny = [s for s in ended if self.game.is_live(*s) and abs(self.sharpest(*s).value(*s)) < NEARLY_TINY]
        for state, chance in self._python_endings({s: ended.pop(s) for s in tiny}, least).items():
            ended[state] = ended.get(state, 0) + chance
        return ended

    def outcomes(self, start: Pair, least: Fraction | None = None) -> Outcomes:
        """The chance of each (attackers left, defenders left), from one state."""
        game, numbers = self.game, self.numbers
        ended = self.endings({start: numbers.power(0)}, least).items()
        by_army = Weights.of(
            (game.armies(*end), mass * numbers.power(game.level(*end))) for end, mass in ended
        )
        return {left: numbers.plain(mass, game.level(*start)) for left, mass in by_army.items()}

    def _note(self, close: Iterable[tuple[Pair, float]]) -> None:
        for state, chance in close:
            self.close_calls[state] = self.close_calls.get(state, 0) + float(chance)

    def _python_endings(self, start: Mapping[Pair, Any], least: Fraction | None) -> dict[Pair, Any]:
        (attacker, defender), by_value = self.game.forces, self._needs_values(least)
        mass: dict[int, list[Any]] = defaultdict(lambda: [0] * len(defender.states))
        entering: dict[int, dict[int, Any]] = defaultdict(dict)
        for (a, d), chance in start.items():
            entering[a][d] = chance
        # Without choices, the steps depend only on the attacker's menu and the defender's state.
        forced: dict[Any, list[Any]] = defaultdict(lambda: [None] * len(defender.states))
        ended = {}
        for a in track(range(len(attacker.states) - 1, -1, -1), "Following the best play"):
            for d, chance in entering.pop(a, {}).items():
                mass[a][d] += chance
            if a not in mass:
                continue
            row, rows = mass[a], [mass[after] if after != NONE else [] for after in attacker.after[a]]
            known = forced[attacker.menus[a]]
            for d in range(len(row) - 1, -1, -1):
                if not (chance := row[d]):
                    continue
                if by_value or (steps := known[d]) is None:
                    decided = self.decide(a, d, least)
                    steps = known[d] = self._steps(*decided) if decided else []
                    if by_value and self._is_close(a, d, least, decided is not None):
                        self._note([((a, d), chance)])
                if not steps:
                    ended[a, d] = chance
                columns = defender.after[d]
                for weight, attacker_move, defender_move in steps:
                    rows[attacker_move][columns[defender_move]] += chance * weight
            del mass[a]
        return ended
