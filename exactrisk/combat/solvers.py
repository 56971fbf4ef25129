"""How a battle is settled under some rules. Nothing outside this package asks which solver that takes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from exactrisk.base.chance import Exact, Number
from exactrisk.combat.cells import cells
from exactrisk.combat.interface import Fight, Left, Retreating
from exactrisk.combat.paired.fight import PairedFight
from exactrisk.combat.showdown import cards
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules

if TYPE_CHECKING:
    from random import Random

    from exactrisk.combat.phased.attacks import Attack

# In a game, a side that picks its dice plays a larger battle as it would with this many a side.
CHOOSES_AS_WITH = 30


class Outcome(NamedTuple):
    """One way in which a battle can end. `won` says whether the attacker has taken the territory."""

    attackers: Army
    defenders: Army
    won: bool
    chance: Number


@dataclass(frozen=True)
class Combat:
    """What can be asked of a battle under `rules`. Get one from `combat_for`.

    The methods that take `Terms` are about rounds, and rules that have none are refused by `Terms.of`.
    """

    rules: Rules

    has_rounds: ClassVar[bool] = True  # otherwise strength and cards settle a battle at once
    # A defender that loses still has units, and an empty one still fights.
    beaten_survive: ClassVar[bool] = False

    @property
    def plain_dice(self) -> bool:
        """Whether a round is one pairing of sorted dice. Kinds then differ only in their die, and size is cheap."""
        return self.has_rounds and not self.rules.phased

    @property
    def rolls_dice(self) -> bool:
        """Whether the number of sides on a die matters."""
        return self.has_rounds and self.rules.combat.mechanics != {"rate"}

    @property
    def whole_army(self) -> bool:
        """Whether every unit that fights must also move in."""
        return self.rules.combat.whole_armies

    @property
    def by_rounds(self) -> bool:
        """Whether the attacker in a game may stop after any round. Otherwise a battle is fought to its end."""
        return self.rules.resumable and not self.whole_army

    @property
    def staying(self) -> int:
        """The units that cannot leave a territory when it attacks."""
        return max(self.rules.stay_behind, self.rules.combat.attacker_keeps)

    @property
    def token(self) -> int:
        """The units that the smallest piece stands for."""
        return 1

    @property
    def starting_army(self) -> int | None:
        """The units that each player starts with, where the combat system itself says."""
        return None

    def choosers(self, attackers: Army, defenders: Army, play: PlayLike) -> tuple[bool, bool]:
        """Whether the attacker, and the defender, may have a choice of dice or casualties."""
        rules = self.rules
        mixed = [sum(rules.unit(name).hit_points for name in army) > 1 for army in (attackers, defenders)]
        either = any(mixed) and any(phase.casualties == "winner" for phase in rules.combat.phases)
        paired = "paired" in rules.combat.mechanics
        fewer_dice = rules.fewer_dice, rules.fewer_dice or rules.defender_sees_roll
        ours, theirs = (
            its == "optimal" and not rules.reshape and (own or either or (paired and fewer))
            for its, own, fewer in zip(Terms.of(rules, play).play, mixed, fewer_dice, strict=True)
        )
        return ours, theirs

    def chooses_dice(self, play: str) -> bool:
        """Whether a side picks how many dice to roll."""
        return play == "optimal" and (self.rules.fewer_dice or self.rules.defender_sees_roll)

    def counts_dice(self, kinds: Collection[str], play: str, stop_at: int = 0) -> bool:
        """Whether armies of these kinds can win with other than the usual number of units rolling."""
        rules = self.rules
        if self.whole_army or rules.reshape:
            return False
        if not (rules.fewer_dice and play == "optimal"):
            some_sit_out = any(not {*kinds} <= {*phase.units[0]} for phase in rules.combat.phases)
            return some_sit_out or any(bonus.more_dice for bonus in rules.attacker.bonuses)
        from exactrisk.combat.phased.in_games import holds_dice_back

        # Plain dice are far quicker to solve without counting, and best play with them seldom holds any back.
        return not self.plain_dice or holds_dice_back(Terms.of(rules, play, stop_at), CHOOSES_AS_WITH)

    def outcomes(
        self, attackers: Army, defenders: Army, *, exact: bool, play: PlayLike = "optimal", **stops: int
    ) -> list[Outcome]:
        """Every way in which a battle can end, from best to worst for the attackers, who all fight.

        It may be cut short by `stop_at` or `max_rounds`.
        """
        terms = Terms.of(self.rules, play, **stops)
        found = fight(terms, [attackers], defenders, exact).outcomes
        return [Outcome(*left, terms.is_win(*left), chance) for left, chance in found.items()]

    def win(self, attackers: Army, defenders: Army, *, exact: bool, play: PlayLike = "optimal") -> Number:
        """The attackers' chance in a battle to the end."""
        return fight(Terms.of(self.rules, play), [attackers], defenders, exact).answer.win

    def counted_outcomes(
        self, attackers: Army, defenders: Army, *, exact: bool, play: PlayLike, **stops: int
    ) -> Iterable[tuple[Left, Number]]:
        """As `outcomes`, in no set order, and with the number of winners that rolled last. It is far slower."""
        from exactrisk.combat.phased.in_games import Counting

        terms = Terms.of(self.rules, play, **stops)
        return Counting(terms, [attackers], [defenders], exact).lefts(attackers, defenders)

    def round(
        self, attackers: Army, defenders: Army, rolling: Army | None, play: str
    ) -> list[tuple[Left, Number]]:
        """One round in fractions, with `rolling` or as usual. Best play, for one kind, is for a fight to the end."""
        from exactrisk.combat.phased.attacks import chosen_round

        spare = [max(0, a.total - CHOOSES_AS_WITH) if self.plain_dice else 0 for a in (attackers, defenders)]

        def value(left: Left) -> float:
            if play != "optimal":
                return 0.0
            return _to_the_end(self, left.attackers.total - spare[0], left.defenders.total - spare[1])

        return chosen_round(Terms.of(self.rules, ("optimal", play)), attackers, defenders, rolling, value)

    def best_round(self, attackers: int, defenders: int) -> list[tuple[Left, Number]]:
        """One round in floats, as both sides would best play it. Neither may have more than `CHOOSES_AS_WITH`."""
        from exactrisk.combat.phased.in_games import best_round

        armies = map(self.rules.army, (attackers, defenders, CHOOSES_AS_WITH))
        return best_round(Terms.of(self.rules, "optimal"), *armies)

    def can_sample(self, play: str) -> bool:
        """Whether a battle can be rolled out round by round. Otherwise its ending is drawn from all its outcomes."""
        return self.has_rounds and not self.rules.reshape and (self.plain_dice or not self.chooses_dice(play))

    def sample(self, attackers: Army, defenders: Army, stop_at: int, random: Random) -> Left:
        """One battle with random dice, in which both sides use their strongest units."""
        from exactrisk.combat.phased.in_games import rolled_out

        return rolled_out(Terms.of(self.rules, "strongest", stop_at), attackers, defenders, random)

    def attacks(
        self,
        attackers: Army,
        defenders: Army,
        play: PlayLike,
        *,
        by_round: bool,
        again: bool = True,
        named: bool = True,
    ) -> Iterable[Attack]:
        """The ways to make one attack, a round or a whole battle, for sides that choose for what follows it.

        With `again`, one that changes nothing is made again. Each number of dice is a way, if they are `named`.
        """
        from exactrisk.combat.phased.attacks import one_round, whole_battle

        rules, terms, outcomes = self.rules, Terms.of(self.rules, play), None
        if by_round:
            return one_round(terms, attackers, defenders, again, named)
        more_dice = any(bonus.more_dice for bonus in rules.attacker.bonuses)
        if not more_dice and not any(self.choosers(attackers, defenders, play)):
            outcomes = fight(terms, [attackers], defenders, exact=True).outcomes
        return whole_battle(terms, attackers, defenders, again, outcomes)

    def values(
        self,
        armies: Sequence[Army],
        defenders: Army,
        payoff: Callable[[Army, Army], Number | int],
        *,
        exact: bool,
        play: PlayLike,
    ) -> list[Number]:
        """What a battle to the end is worth to each army, if both sides play for the `payoff` of what is left."""
        from exactrisk.combat.phased.solver import PhaseSolver

        solver = PhaseSolver(Terms.of(self.rules, play), armies, [defenders], exact, payoff)
        return [solver.value(solver.model.start(army, defenders)) for army in armies]

    @property
    def retreating(self) -> Callable[..., Retreating]:
        """The solver of an attack that may be broken off."""
        from exactrisk.combat import retreats

        return retreats.paired if self.plain_dice else retreats.phased

    cells = staticmethod(cells)


@lru_cache(maxsize=65536)
def _to_the_end(combat: Combat, attackers: int, defenders: int) -> float:
    if not (attackers and defenders):
        return float(attackers > 0)
    army = combat.rules.army
    return float(combat.win(army(attackers), army(defenders), exact=False)) if combat.rules.occupy else 0.0


class _Showdown(Combat):
    has_rounds, beaten_survive, whole_army = False, True, True

    @property
    def token(self) -> int:
        return cards.showdown_of(self.rules).token

    @property
    def starting_army(self) -> int:
        return cards.showdown_of(self.rules).start

    def outcomes(
        self, attackers: Army, defenders: Army, *, exact: bool, play: PlayLike = "optimal", **stops: int
    ) -> list[Outcome]:
        cards.refuse_dice_terms(self.rules, **stops)
        table, win = cards.showdown_of(self.rules), self.win(attackers, defenders, exact=True, play=play)

        def left(army: Army, won: bool) -> Army:
            """In a game, it may be larger than any army that a user can give."""
            unit = self.rules.units[0]
            return Army({unit.name: cards.left_after(army.total, won, table)}, {unit.name: unit.plural})

        return [
            Outcome(left(attackers, won), left(defenders, not won), won, chance if exact else float(chance))
            for won, chance in ((True, win), (False, Exact(1 - win)))
            if chance
        ]

    def win(self, attackers: Army, defenders: Army, *, exact: bool, play: PlayLike = "optimal") -> Number:
        cards.refuse_dice_terms(self.rules, play=play != "optimal")
        chance = cards.win_chance(attackers.total - defenders.total, cards.showdown_of(self.rules))
        return chance if exact else float(chance)


def combat_for(rules: Rules) -> Combat:
    """The way in which these rules settle a battle."""
    return _Showdown(rules) if rules.showdown else Combat(rules)


def fight(
    terms: Terms, candidates: Sequence[Army], defenders: Army, exact: bool, least: Fraction | None = None
) -> Fight:
    """The best of `candidates` against `defenders`. The attack also ends once its chance is below `least`."""
    if not terms.rules.phased:
        return PairedFight(terms, candidates, defenders, exact, least)
    from exactrisk.combat.phased.fight import PhasedFight  # which most battles need not wait for

    return PhasedFight(terms, candidates, defenders, exact, least)
