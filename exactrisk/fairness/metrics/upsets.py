"""How widely battles vary: upsets, survivors and rounds."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from exactrisk.base.chance import Exact, Number, complement, parse_number
from exactrisk.base.display import Chart, Table
from exactrisk.base.distribution import Distribution
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.battle import Battle, battle
from exactrisk.battles.ladder import between, climb, first_reaching
from exactrisk.battles.rounds import Rounds
from exactrisk.battles.win_table import win_chances
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.metrics.attrition import ATTACKERS_PER_DEFENDER
from exactrisk.fairness.metrics.ranges import cap_notes, dice_rules, listed, pure, recorded, unit_or_plain
from exactrisk.fairness.variants import Solving, solving_terms
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE
from exactrisk.rules.model import Rules, RulesLike, Unit
from exactrisk.rules.questions import question

_LEVELS = (Exact(1, 10), Exact(1, 2), Exact(9, 10))
_COLUMNS = ("attackers", "defenders", "win", "upset", "left_10", "left_50", "left_90", "band")
_VIEW = Chart("attackers defenders", "win | left_10 left_50 left_90")


def band(fight: Battle) -> int:
    """The width, from 10% to 90%, of attackers left minus defenders left."""
    margins = ((a.total - d.total, chance) for (a, d), chance in fight.outcomes.items())
    margin = Distribution.of("margin", margins)
    return margin.quantile("90%") - margin.quantile("10%")


def doubt(rules: Rules, attacking: Unit, defenders: Army, solving: Solving) -> Number | None:
    """The attackers from a 10% to a 90% chance, over those for 50%, each interpolated between whole armies.

    Unlike the chance of an upset, it does not grow merely because the dice favour one side.
    """

    def solved(most: int) -> list[Number]:
        attacks = [pure(rules, attacking, count) for count in range(1, most + 1)]
        return [0, *(row[0] for row in win_chances(attacks, [defenders], rules, **solving).cells)]

    first, most = 3 * defenders.total + rules.attacker.dice, ATTACKERS_PER_DEFENDER * defenders.total
    # With a limit on dice, more units bring no new chance.
    hopeless = () if rules.combat.whole_armies else (0,)
    ladder = climb(solved, lambda rungs: rungs[-1] >= _LEVELS[-1] or rungs[-1] in hopeless, first, most)
    if max(ladder) < _LEVELS[-1]:
        return None
    low, middle, high = (between(ladder, first_reaching(ladder, level) or 0, level) for level in _LEVELS)
    return (high - low) / middle


@result
class Upsets(Findings):
    """How much luck decides a battle. `upsets` explains the band and the doubt."""

    upset: Number = figure("The smaller army wins", "Its chance, as the mean of both roles.", chance=True)
    band: int = figure("Spread of survivors (band)")
    doubt: Number | None = figure("Range in which luck decides (doubt)")


@question(BATTLE, AS_GIVEN)
def upsets(
    rules: RulesLike = "classic",
    *,
    size: int = 10,
    ratios: Number | str | Iterable[Number | str] = ("3/2", 2, 3),
    attacking: str | None = None,
    defending: str | None = None,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> Upsets:
    """Measure how much luck decides a battle, by how often a small army beats a larger one.

    `band` is the distance from the 10% to the 90% point of attackers left minus defenders left, when equal
    armies fight. `doubt` is the number of extra attackers that lifts the chance of winning from 10% to 90%,
    divided by the number needed for 50%. A larger `doubt` means that luck matters more.

    Parameters
    ----------
    size
        The size of the smaller army.
    ratios
        How many times larger the other army is. The headline is for the first ratio.

    Returns
    -------
    Upsets
        The chance of an `upset`, the `band` and the `doubt`, with a row for each battle.

    Examples
    --------
    >>> import exactrisk as er
    >>> f"{er.fairness.upsets('classic').upset:.1%}"
    '18.1%'
    """
    game, size = dice_rules(rules, "upsets"), whole(size, "size", 1)
    attack, defence = unit_or_plain(game, attacking), unit_or_plain(game, defending)
    sizes, solving = [(size, size)], solving_terms(play, exact, on_territory)
    for given in listed(ratios, "ratios"):
        if (times := parse_number(given, "A ratio")) <= 1:
            raise ExactRiskError(f"A ratio is the larger army over the smaller: above 1, not {shown(given)}.")
        larger = math.ceil(size * times)
        sizes += [(larger, size), (size, larger)]
    rows: list[tuple[Any, ...]] = []
    for a, d in track(sizes, "Fighting battles"):
        fight = battle(pure(game, attack, a), pure(game, defence, d), game, **solving)
        upset = None if a == d else complement(fight.win) if a > d else fight.win
        rows.append((a, d, fight.win, upset, *map(fight.attackers_left.quantile, _LEVELS), band(fight)))
    notes = [
        f"Doubt is the number of extra attackers that lifts the chance of beating {size} from 10% to 90%, "
        "divided by the number needed for 50%. A larger doubt means that luck matters more. Compare variants "
        "by doubt, because dice that merely favour one side also raise the upsets.",
        "An upset is a win for the smaller army. The larger army is rounded up to a whole number.",
        "Left 10, left 50 and left 90 are the attackers that survive in a bad, a middling and a good battle "
        "(the 10%, 50% and 90% points). The band is the distance between the 10% and 90% points of attackers "
        "left minus defenders left.",
    ]
    return Upsets(
        Table(f"Luck: {attack.plural} against {defence.plural}", _COLUMNS, rows, ("win", "upset"), _VIEW),
        recorded(fight.about),
        notes + cap_notes(game),
        upset=(rows[1][3] + rows[2][3]) / 2,
        band=rows[0][-1],
        doubt=doubt(game, attack, pure(game, defence, size), solving),
    )


@question(BATTLE, AS_GIVEN)
def length(
    rules: RulesLike = "classic",
    *,
    attackers: ArmyLike = 10,
    defenders: ArmyLike = 10,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> Rounds:
    """Find how many rounds of dice a battle takes.

    Returns
    -------
    Rounds
        The chance of each number of rounds, with its `mean` and `quantile`.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.fairness.length("classic", attackers=3, defenders=1).mean
    Exact(46147, 31104)
    """
    game = dice_rules(rules, "The number of rounds")
    return battle(attackers, defenders, game, play=play, exact=exact, on_territory=on_territory).rounds
