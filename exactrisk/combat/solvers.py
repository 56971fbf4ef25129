"""How a battle is settled under some rules. Nothing outside this package asks which solver that takes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from exactrisk.base.chance import Exact, Number
from exactrisk.combat.interface import Fight, Retreating
from exactrisk.combat.paired.fight import PairedFight
from exactrisk.combat.showdown import cards
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules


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
    # A round is one pairing of sorted dice, so kinds of unit differ only in their die, and large armies are cheap.
    plain_dice: ClassVar[bool] = False
    beaten_survive: ClassVar[bool] = (
        False  # a defender that loses still has units, and an empty one still fights
    )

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
    def token(self) -> int:
        """The units that the smallest piece stands for."""
        return 1

    @property
    def starting_army(self) -> int | None:
        """The units that each player starts with, where the combat system itself says."""
        return None

    def outcomes(
        self, attackers: Army, defenders: Army, *, exact: bool, play: PlayLike = "optimal", stop_at: int = 0
    ) -> list[Outcome]:
        """Every way in which a battle can end, from best to worst for the attackers, who all fight."""
        terms = Terms.of(self.rules, play, stop_at)
        found = fight(terms, [attackers], defenders, exact).outcomes
        return [Outcome(*left, terms.is_win(*left), chance) for left, chance in found.items()]

    def win(self, attackers: Army, defenders: Army, *, exact: bool, play: PlayLike = "optimal") -> Number:
        """The attackers' chance in a battle to the end."""
        return fight(Terms.of(self.rules, play), [attackers], defenders, exact).answer.win

    @property
    def fight(self) -> type[Fight]:
        """The solver of one battle."""
        raise NotImplementedError

    @property
    def retreating(self) -> Callable[..., Retreating]:
        """The solver of an attack that may be broken off."""
        raise NotImplementedError

    @property
    def cells(self) -> Callable[[Terms, Any, Any, int, bool], tuple[Any, float, str]]:
        """The solver of a table of win chances."""
        raise NotImplementedError


class _Paired(Combat):
    plain_dice = True

    @property
    def fight(self) -> type[Fight]:
        return PairedFight

    @property
    def retreating(self) -> Callable[..., Retreating]:
        from exactrisk.combat.paired.retreat import retreating

        return retreating

    @property
    def cells(self) -> Callable[[Terms, Any, Any, int, bool], tuple[Any, float, str]]:
        from exactrisk.combat.paired.cells import cells

        return cells


class _Phased(Combat):
    @property
    def fight(self) -> type[Fight]:
        from exactrisk.combat.phased.fight import PhasedFight

        return PhasedFight

    @property
    def retreating(self) -> Callable[..., Retreating]:
        from exactrisk.combat.phased.retreat import retreating

        return retreating

    @property
    def cells(self) -> Callable[[Terms, Any, Any, int, bool], tuple[Any, float, str]]:
        from exactrisk.combat.phased.cells import cells

        return cells


class _Showdown(Combat):
    has_rounds, beaten_survive, whole_army = False, True, True

    @property
    def token(self) -> int:
        return cards.showdown_of(self.rules).token

    @property
    def starting_army(self) -> int:
        return cards.showdown_of(self.rules).start

    def outcomes(
        self, attackers: Army, defenders: Army, *, exact: bool, play: PlayLike = "optimal", stop_at: int = 0
    ) -> list[Outcome]:
        cards.refuse_dice_terms(self.rules, stop_at=stop_at)
        table, win = cards.showdown_of(self.rules), self.win(attackers, defenders, exact=True, play=play)

        def left(army: Army, won: bool) -> Army:
            return self.rules.army(cards.left_after(army.total, won, table))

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
    if rules.showdown:
        return _Showdown(rules)
    return _Phased(rules) if rules.phased else _Paired(rules)


def fight(
    terms: Terms, candidates: Sequence[Army], defenders: Army, exact: bool, least: Fraction | None = None
) -> Fight:
    """The best of `candidates` against `defenders`. The attack also ends once its chance is below `least`."""
    return combat_for(terms.rules).fight(terms, candidates, defenders, exact, least)
