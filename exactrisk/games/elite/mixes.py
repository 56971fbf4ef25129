"""How the three kinds of unit fare against each other, and how to mix them."""

from __future__ import annotations

from typing import Any

from exactrisk.base.chance import Number
from exactrisk.base.display import Table, View
from exactrisk.base.errors import whole
from exactrisk.base.questions import question
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.win_table import win_chances
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.purchase import best_buy, slack
from exactrisk.games.elite.supply import elite_rules
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.model import RulesLike


@result
class EliteDuel(Findings):
    """Cavalry against artillery, beside infantry against infantry. The chances are for the largest armies."""

    cancels: bool = figure("Artillery cancels cavalry")
    elites: Number = figure("Cavalry beats artillery", chance=True)
    infantry: Number = figure("Infantry beats infantry", chance=True)


@question
def artillery_against_cavalry(
    size: int = 10,
    rules: RulesLike = "elite",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> EliteDuel:
    """Find whether artillery cancels out cavalry in Elite Risk.

    It does if cavalry against artillery is no better for the attacker than infantry against infantry.

    Parameters
    ----------
    size
        The largest armies to try.
    rules
        Elite Risk, or a rules file with the same three units.

    Returns
    -------
    EliteDuel
        Whether it `cancels`, with a row for each size of equal armies.

    Examples
    --------
    >>> import exactrisk as er
    >>> found = er.games.elite.artillery_against_cavalry(10)
    >>> found.cancels, f"{found.elites:.1%}", f"{found.infantry:.1%}"
    (False, '65.0%', '56.8%')
    """
    game, sizes = elite_rules(rules), range(1, whole(size, "size", 1) + 1)
    diagonals = []
    for kinds in (
        ("infantry", "infantry"),
        ("cavalry", "artillery"),
        ("cavalry", "infantry"),
        ("infantry", "artillery"),
    ):
        attacks, defences = ([game.army({kind: n}) for n in sizes] for kind in kinds)
        table = win_chances(attacks, defences, game, play=play, exact=exact, on_territory=on_territory)
        diagonals.append([table.cells[n - 1][n - 1] for n in sizes])
    rows = [(n, *cells, cells[1] - cells[0]) for n, *cells in zip(sizes, *diagonals, strict=True)]
    chances = ("infantry", "elites", "cavalry_v_infantry", "infantry_v_artillery", "attacker_gains")
    notes = [
        "Artillery cancels cavalry if the attacker gains nothing, at any size, when both sides go elite."
    ]
    title = f"The attacker's chance between equal armies, up to {size}"
    return EliteDuel(
        Table(title, ("size", *chances), rows, chances),
        table.about,
        notes,
        cancels=all(gain <= slack(table.about) for *_, gain in rows),
        elites=diagonals[1][-1],
        infantry=diagonals[0][-1],
    )


@result
class BestMix(Findings):
    """The best army of a given size for taking a territory, for holding one, and for having to do either."""

    attack: Army = figure("Best for attack")
    defence: Army = figure("Best for defence")
    both: Army = figure("Best for both")


@question
def best_mix(
    units: int = 10,
    rules: RulesLike = "elite",
    *,
    opponent: ArmyLike | None = None,
    joining: ArmyLike = 0,
    attack_share: Number | str = "50%",
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> BestMix:
    """Find the best mix of infantry, cavalry and artillery for attacking, for defending, and for both.

    Parameters
    ----------
    units
        The number of units to choose.
    rules
        Elite Risk, or a rules file with the same three units.
    opponent
        The other army. The default is as many infantry as the player has units.
    joining
        The player's units that are already there.
    attack_share
        For the mix that serves both uses, the chance that it attacks rather than defends.

    Returns
    -------
    BestMix
        The best army for each use, with its chances in the rows.

    Examples
    --------
    >>> import exactrisk as er
    >>> str(er.games.elite.best_mix(10).both)
    '4 cavalry + 6 artillery'
    """
    game, units = elite_rules(rules), whole(units, "units", 1)
    enemy = game.army(units + game.army(joining).total if opponent is None else opponent)
    terms: dict[str, Any] = {"joining": joining, "play": play, "exact": exact, "on_territory": on_territory}
    bought = {
        use: best_buy(game.cost(units), enemy, game, role=role, attack_share=attack_share, **terms)
        for use, role in (("attack", "attacker"), ("defence", "defender"), ("both", "both"))
    }
    rows = []
    for use, purchase in bought.items():
        mixes = {mix.army: mix for mix in bought["both"].mixes}
        both = mixes.get(purchase.army, purchase.mixes[0])
        plain = next(mix.chance for mix in purchase.mixes if mix.army == game.army(units))
        rows.append((use, str(purchase.army), purchase.chance, both.take, both.hold, plain))
    chances = ("chance", "take", "hold", "all_infantry")
    title = f"The best {units} units against {enemy}"
    table = Table(title, ("use", "army", *chances), rows, chances, View("use army", "take hold"))
    about = dict(bought["both"].about)
    about["both"] = about.pop("role")
    return BestMix(
        table, about, attack=bought["attack"].army, defence=bought["defence"].army, both=bought["both"].army
    )
