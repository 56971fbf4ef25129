"""A battle as a game: two forces, and the outcomes of every pair of commitments."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from exactrisk.base.distribution import Weights
from exactrisk.base.errors import TooLarge
from exactrisk.combat.paired.force import Force
from exactrisk.combat.terms import Terms
from exactrisk.dice.comparing import Listing, hand, round_outcomes
from exactrisk.dice.rolls import Symbols, refuse_past
from exactrisk.rules.army import Army

MAX_COMMITMENT_PAIRS = 10_000
MAX_ROUNDS_WORK = 100_000_000
Pair = tuple[int, int]  # the attacker's state and the defender's


class RoundOutcome(NamedTuple):
    """One result of a round: its chance, and the moves open for each side's losses."""

    chance: Any
    attacker_moves: tuple[int, ...]
    defender_moves: tuple[int, ...]


# The outcomes of a round for each attack roll that the defender sees; under None where it sees none.
SeenOutcomes = dict[Any, list[RoundOutcome]]


class BattleModel:
    """Every battle between one of `attackers` and one of `defenders`, and all that they can come to."""

    battles = 1  # in the series that this one belongs to, which together decide whether compiling pays

    def __init__(
        self, terms: Terms, attackers: Sequence[Army], defenders: Sequence[Army], merged: bool = False
    ) -> None:
        self.terms, rules = terms, terms.rules
        for role, armies in (("attacker", attackers), ("defender", defenders)):
            kinds = len({name for army in armies for name in army})
            dice = min(getattr(rules, role).dice, max(army.total for army in armies))
            if math.comb(kinds + dice, dice) > 10 * MAX_COMMITMENT_PAIRS:
                raise _too_many_commitments()
        self.attacker = Force(terms, "attacker", attackers, merged)
        self.defender = Force(terms, "defender", defenders, merged)
        self.forces = self.attacker, self.defender
        if len(self.attacker.commits) * len(self.defender.commits) > MAX_COMMITMENT_PAIRS:
            raise _too_many_commitments()
        sees = rules.defender_sees_roll and terms.play[1] == "optimal"
        self.seen = (rules.pairs or rules.defender.dice) if sees else 0
        self.rounds = dict(self._all_rounds())
        # Each outcome of every round, with the commitments that it follows.
        self.outcomes = [
            (commits, outcome) for commits, seen in self.rounds.items() for outcome in chain(*seen.values())
        ]
        for (attack, defence), outcome in self.outcomes:
            self.attacker.moves_of_commit[attack].update(outcome.attacker_moves)
            self.defender.moves_of_commit[defence].update(outcome.defender_moves)

    def _all_rounds(self) -> Iterator[tuple[tuple[int, int], SeenOutcomes]]:
        """Each pair of commitments. Pairs with as many dice cost alike, so the first few foretell the rest."""
        sizes = [list(map(sum, force.commits)) for force in self.forces]
        attacks, defences = map(Counter, sizes)
        spent, done, foretold = Counter[tuple[int, int]](), Counter[tuple[int, int]](), 0
        for attack, a in enumerate(sizes[0]):
            for defence, d in enumerate(sizes[1]):
                listing = self._listing(attack, defence)
                foretold -= spent[a, d] // (done[a, d] or 1)
                done[a, d] += 1
                spent[a, d] += (
                    attacks[a] * listing.attack_work
                    + defences[d] * listing.defence_work
                    + attacks[a] * defences[d] * listing.comparing_work
                )
                foretold += spent[a, d] // done[a, d]
                refuse_past(foretold, MAX_ROUNDS_WORK, "list for every choice of dice")
                yield (attack, defence), self._with_moves(listing)

    def _listing(self, attack: int, defence: int, weigh: Symbols = None) -> Listing:
        rules, commits = self.terms.rules, zip(self.forces, (attack, defence), strict=True)
        hands = (hand(rules, f.role, f.kinds, f.commits[commit], weigh is not None) for f, commit in commits)
        return round_outcomes(*hands, rules.ties, rules.pairs, self.seen, weigh)

    def _with_moves(self, listing: Listing) -> SeenOutcomes:
        ours, theirs = self.attacker.moves_for, self.defender.moves_for
        return {
            roll: [RoundOutcome(p, ours(a), theirs(d)) for (a, d), p in outcomes.items()]
            for roll, outcomes in listing.outcomes.items()
        }

    def round(self, attack: int, defence: int, weigh: Symbols = None) -> SeenOutcomes:
        """The outcomes of a pair of commitments, in fractions or in the symbols of `weigh`."""
        return self._with_moves(self._listing(attack, defence, weigh))

    def losses(self, outcome: RoundOutcome) -> tuple[int, int]:
        """How far an outcome lowers each side's level."""
        return self.attacker.drop(outcome.attacker_moves[0]), self.defender.drop(outcome.defender_moves[0])

    def level(self, a: int, d: int) -> int:
        """The level of a state, which is the sum of its two sides'."""
        return self.attacker.levels[a] + self.defender.levels[d]

    def is_live(self, a: int, d: int) -> bool:
        """Whether both sides can fight on in a state."""
        return bool(self.attacker.menus[a] and self.defender.menus[d])

    def armies(self, a: int, d: int) -> tuple[Army, Army]:
        """The attackers and the defenders in a state."""
        return self.attacker.army_in(a), self.defender.army_in(d)

    @property
    def size(self) -> int:
        """The number of states."""
        return len(self.attacker.states) * len(self.defender.states)

    @property
    def least_states(self) -> int:
        """A rough lower bound on the number of states, found without listing them."""
        return self.attacker.least_states * self.defender.least_states

    @cached_property
    def merged(self) -> BattleModel:
        """The same game with the same win chances, in which units that roll the same die are one kind."""
        if all(len({unit.die(f.role) for unit in f.kinds}) == len(f.kinds) for f in self.forces):
            return self
        return BattleModel(self.terms, self.attacker.armies, self.defender.armies, merged=True)

    def places_in(self, merged: BattleModel) -> tuple[list[int], list[int]]:
        """For each side, where its states are among those of `merged`."""
        return self.attacker.seen_by(merged.attacker), self.defender.seen_by(merged.defender)

    @cached_property
    def has_choice(self) -> bool:
        """Whether either side ever has a decision to make."""
        if any(len(force.menu(force.most)) > 1 for force in self.forces if any(force.most)):
            return True
        return any(len(each.attacker_moves) * len(each.defender_moves) > 1 for _, each in self.outcomes)

    @cached_property
    def stays(self) -> dict[tuple[int, int], Fraction]:
        """For each pair of commitments, the chance of a round that changes nothing."""
        idle = Weights.of((pair, each.chance) for pair, each in self.outcomes if not any(self.losses(each)))
        return {pair: Fraction(idle[pair]) for pair in self.rounds}

    @cached_property
    def can_stall(self) -> bool:
        """Whether some dice can never decide anything."""
        return 1 in self.stays.values()

    @cached_property
    def loops_by_roll(self) -> bool:
        """Whether the chance of an idle round depends on the defender's replies, and cannot be divided out first."""
        return bool(self.seen) and any(self.stays.values())

    @cached_property
    def attacker_is_safe(self) -> bool:
        """Whether every battle is a certain win."""
        return not self.can_stall and not any(self.losses(outcome)[0] for _, outcome in self.outcomes)


def _too_many_commitments() -> TooLarge:
    return TooLarge(
        f"The two sides have over {MAX_COMMITMENT_PAIRS:,} ways to commit units to one round.",
        "Use fewer kinds of unit, or fewer dice.",
    )
