"""Infantry or elites: how they fare against each other, how to mix them, and what the elites cost."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, Number, ratio
from exactrisk.base.display import Chart, Table
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.win_table import win_chances
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.purchase import best_buy, plain_match, slack, successes
from exactrisk.games.cards import cash_in_value, draws_until_set
from exactrisk.games.elite.supply import ELITES, elite_rules, glossary
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import BATTLE, PURCHASE
from exactrisk.rules.model import RulesLike

_MAX_STEPS = 25
_DUELS = {
    "infantry": ("infantry", "infantry"),
    "elites": ("cavalry", "artillery"),
    "cavalry_v_infantry": ("cavalry", "infantry"),
    "infantry_v_artillery": ("infantry", "artillery"),
}


class _CashIn(NamedTuple):
    step: int
    kind: str
    infantry: int
    elites: int
    with_infantry: Number
    with_elites: Number
    better: str
    beats_from: int | None
    beats_to: int | None
    in_other_role: Number


@result
class CardChoice(Findings):
    """Infantry or elites for each set of cards. The cards drawn are means."""

    elites_always_better: bool = figure(means="Whether the elites do better at every cash-in tried.")
    infantry_better_at: tuple[tuple[int, str], ...] | None = figure(
        means="Each cash-in and kind for which infantry does at least as well."
    )
    draws_to_any_set: Number = figure("Cards drawn for any set")
    draws_to_elite_set: Number = figure("Cards drawn for a set that pays elites")


@glossary.question(BATTLE)
def card_choice(
    steps: int = 8,
    rules: RulesLike = "elite",
    *,
    joining: ArmyLike = 0,
    opponent: str = "infantry",
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> CardChoice:
    """Find whether a set of cards is better cashed for infantry, or for a smaller number of elites.

    Each choice meets as many units as the infantry would make. In the rows, `beats_from` and `beats_to` are
    the smallest and largest opponents, up to twice that size, against which the elites do better.

    Parameters
    ----------
    steps
        The last cash-in to look at. The first offers no choice.
    opponent
        The kind of unit that the opponent has.

    Returns
    -------
    CardChoice
        A row for each cash-in and each kind of elite.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.elite.card_choice(4).elites_always_better
    True
    """
    game, steps = elite_rules(rules), whole(steps, "steps", 2, _MAX_STEPS)
    present, enemy = game.army(joining), game.unit(opponent).name
    solving = {"play": play, "exact": exact, "on_territory": on_territory}
    rows = []
    for step in track(range(2, steps + 1), "Cashing sets"):
        full, fewer = cash_in_value(step - 1), cash_in_value(step - 2)
        level = full + present.total
        enemies = [game.army({enemy: n}) for n in range(1, 2 * level + 1)]
        for kind, role in ELITES.items():
            armies = present + game.army(full), present + game.army({kind: fewer})
            # Apart, each solve has one kind of unit fewer, which is far quicker than both in one.
            ((plain,), about), ((elite,), _) = (
                successes([a], enemies, game, role, **solving) for a in armies
            )
            other = "defender" if role == "attacker" else "attacker"
            wrong = [
                successes([army], [enemies[level - 1]], game, other, **solving)[0][0][0] for army in armies
            ]
            ahead = [n for n, (p, q) in enumerate(zip(plain, elite, strict=True), 1) if q - p > slack(about)]
            span = min(ahead, default=None), max(ahead, default=None)
            better = kind if level in ahead else "infantry"
            chances = plain[level - 1], elite[level - 1]
            rows.append(_CashIn(step, kind, full, fewer, *chances, better, *span, wrong[1] - wrong[0]))
    losses = tuple((row.step, row.kind) for row in rows if row.better == "infantry")
    table = Table(
        "Infantry or elites for a set of cards",
        _CashIn._fields,
        rows,
        ("with_infantry", "with_elites", "in_other_role"),
        Chart("step", "with_infantry with_elites", "kind"),
    )
    notes = [
        f"Cavalry is judged by taking a territory and artillery by holding one, against {enemy}. In the other "
        "role is the points of chance that the elites gain or lose there.",
        "The first cash-in has no choice. Draws are means, from an empty hand and a full deck.",
        "This leaves out that elites cannot fortify: see fortifying_value.",
    ]
    return CardChoice(
        table,
        about | ({"joining": str(present)} if present else {}),
        notes,
        elites_always_better=not losses,
        infantry_better_at=losses or None,
        draws_to_any_set=draws_until_set().mean,
        draws_to_elite_set=draws_until_set(only=list(ELITES)).mean,
    )


@result
class FortifyingValue(Findings):
    """How much better elites fight than the infantry that they replace, over all the rows."""

    least_premium: Number | None = figure("Extra infantry to match each elite, at least")
    most_premium: Number | None = figure("Extra infantry to match each elite, at most")
    least_stranded: Exact = figure("Elites that must miss the battle, at least", chance=True)
    most_stranded: Exact = figure("Elites that must miss the battle, at most", chance=True)


@glossary.question(BATTLE)
def fortifying_value(
    sizes: int | Iterable[int] = (3, 5, 10, 20),
    rules: RulesLike = "elite",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> FortifyingValue:
    """Find what the right to fortify must be worth, for infantry to be a better choice than elites.

    Elites cost the same as infantry and fight better, but only infantry can fortify. The premium is the extra
    infantry, for each unit, that would fight as well as the elites. The stranded share is the part of the
    elites that must miss the battle before infantry that all arrive does as well.

    Parameters
    ----------
    sizes
        The sizes of the elite armies to try. Each meets as many infantry.

    Returns
    -------
    FortifyingValue
        The range of the premium and of the stranded share, with a row for each kind and size.

    Examples
    --------
    >>> import exactrisk as er
    >>> f"{er.games.elite.fortifying_value(10).least_premium:.2f}"
    '0.72'
    """
    game, rows = elite_rules(rules), []
    given = list(sizes) if isinstance(sizes, Iterable) and not isinstance(sizes, str) else [sizes]
    if not given:
        raise ExactRiskError(f"sizes must have at least one number, not {shown(sizes)}.")
    checked = [whole(size, "Each of sizes", 1) for size in given]
    solving = {"play": play, "exact": exact, "on_territory": on_territory}
    for kind, role in ELITES.items():
        for size in track(checked, "Matching armies"):
            plain, elites = game.army(size), [game.army({kind: n}) for n in range(1, size + 1)]
            match, about = plain_match(elites[-1], plain, game, role, **solving)
            infantry = successes([plain], [plain], game, role, **solving)[0][0][0]
            ladder = [row[0] for row in successes(elites, [plain], game, role, **solving)[0]]
            arriving = max((n for n, p in enumerate(ladder, 1) if p - infantry <= slack(about)), default=0)
            premium = None if match.between is None else match.between / size - 1
            stranded = ratio(size - arriving, size)
            rows.append((kind, size, infantry, match.chance, match.low, match.high, premium, stranded))
    premiums = [premium for *_, premium, _ in rows if premium is not None]
    chances = ("with_infantry", "with_elites", "stranded")
    columns = ("kind", "size", *chances[:2], "matched_by_low", "matched_by_high", "premium", chances[2])
    notes = [
        "Cavalry is judged by taking a territory and artillery by holding one. The premium is interpolated "
        "between the two numbers of infantry that bracket the elites' chance.",
        "This is the bar that fortifying must clear in one battle. How often it does depends on the whole game.",
    ]
    return FortifyingValue(
        Table("What fortifying must be worth", columns, rows, chances, Chart("size", "premium", "kind")),
        about,
        notes,
        least_premium=min(premiums, default=None),
        most_premium=max(premiums, default=None),
        least_stranded=min(stranded for *_, stranded in rows),
        most_stranded=max(stranded for *_, stranded in rows),
    )


@result
class EliteDuel(Findings):
    """Cavalry against artillery, beside infantry against infantry. The chances are for the largest armies."""

    cancels: bool = figure("Artillery cancels cavalry")
    elites: Number = figure("Cavalry beats artillery", chance=True)
    infantry: Number = figure("Infantry beats infantry", chance=True)


@glossary.question(BATTLE)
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
    for kinds in _DUELS.values():
        attacks, defences = ([game.army({kind: n}) for n in sizes] for kind in kinds)
        table = win_chances(attacks, defences, game, play=play, exact=exact, on_territory=on_territory)
        diagonals.append([table.cells[n - 1][n - 1] for n in sizes])
    rows = [(n, *cells, cells[1] - cells[0]) for n, *cells in zip(sizes, *diagonals, strict=True)]
    chances = (*_DUELS, "attacker_gains")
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


@glossary.question(PURCHASE)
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
    opponent
        The other army. The default is as many infantry as the player has units.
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
    rows, mixes = [], {mix.army: mix for mix in bought["both"].mixes}
    for use, purchase in bought.items():
        both = mixes.get(purchase.army, purchase.mixes[0])
        plain = next(mix.chance for mix in purchase.mixes if mix.army == game.army(units))
        rows.append((use, str(purchase.army), purchase.chance, both.take, both.hold, plain))
    chances = ("chance", "take", "hold", "all_infantry")
    title = f"The best {units} units against {enemy}"
    table = Table(title, ("use", "army", *chances), rows, chances, Chart("use army", "take hold"))
    about = dict(bought["both"].about)
    about["both"] = about.pop("role")
    return BestMix(
        table, about, attack=bought["attack"].army, defence=bought["defence"].army, both=bought["both"].army
    )
