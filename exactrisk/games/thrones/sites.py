"""What each kind of site is worth to its defender, under each reading of a modifier."""

from __future__ import annotations

from typing import Any, NamedTuple

from exactrisk.base.chance import Number, parse_chance, percent, ratio
from exactrisk.base.display import Chart, Table
from exactrisk.base.errors import Unreachable, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.battle import battle
from exactrisk.battles.needed import armies_needed
from exactrisk.boards.parts import KINDS, Way
from exactrisk.boards.terrain import crossing
from exactrisk.combat.terms import USUAL_COUNT
from exactrisk.games._arguments import Glossary
from exactrisk.rules.battle_uses import ARMIES
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules, RulesLike

_SITES = {
    "open": ("countryside", Way()),
    "terrain": ("mountain", Way()),
    "ruins": ("ruins", Way()),
    "archipelago": ("archipelago", Way()),
    "castle": ("castle", Way()),
    "river": ("countryside", Way(river=True)),
    "river_and_terrain": ("mountain", Way(river=True)),
    "river_and_castle": ("castle", Way(river=True)),
    "castle_by_dragons": ("castle", Way(attack=1)),
}
_READINGS = {"sides": "sides", "add-to-roll": "roll", "add-to-highest": "highest"}
_MOST_DEFENDERS = 1_000
_VIEW = Chart("site", "needed | equal_armies_win")

glossary = Glossary(
    defenders="The number of defenders.",
    limit="The most attacks to try. A count is None if that many are not enough.",
)


def enough(defenders: int, chance: Number, rules: Rules) -> int | None:
    """The fewest attackers for `chance`, whatever the caps; None if no army is enough."""
    try:
        return armies_needed(defenders, chance, rules)
    except Unreachable:
        return None


class _Site(NamedTuple):
    site: str
    equal_armies_win: Number
    needed: int | None
    times_open: Number | None


def _site_rows(defenders: int, chance: Number, rules: Rules, exact: bool | None) -> list[_Site]:
    own = {name: (name, Way()) for name in rules.terrain.over() if name not in (*KINDS, *_SITES)}
    rows: list[_Site] = []
    for name, (kind, way) in track((_SITES | own).items(), "Attacking each site"):
        there = crossing(rules, kind, way)
        needed = enough(defenders, chance, there)
        in_the_open = rows[0].needed if rows else needed
        times = ratio(needed, in_the_open) if needed and in_the_open else None
        win = battle(defenders, defenders, there, exact=exact).win
        rows.append(_Site(name.replace("_", " "), win, needed, times))
    return rows


def _about(rules: Rules, win: Number) -> dict[str, Any]:
    return {
        "rules": rules.label,
        "count": USUAL_COUNT,
        "caps": "ignored",
        "exact": not isinstance(win, float),
    }


@result
class SiteValues(Findings):
    """The attackers needed at each kind of site."""

    open: int | None = figure(means="In open countryside.")
    terrain: int | None = figure(means="In a mountain, forest or swamp.")
    ruins: int | None = figure()
    archipelago: int | None = figure()
    castle: int | None = figure()
    river: int | None = figure(means="Across a river.")
    river_and_terrain: int | None = figure()
    river_and_castle: int | None = figure()
    castle_by_dragons: int | None = figure(means="In a castle, when dragons attack.")


@glossary.question(ARMIES, "terrain")
def site_values(
    defenders: int = 10,
    chance: Number | str = "90%",
    rules: RulesLike = "thrones",
    *,
    exact: bool | None = None,
) -> SiteValues:
    """Find what each kind of site is worth to its defender, by the attackers that it takes to capture it.

    Caps are ignored here. `siege` takes them into account.

    Returns
    -------
    SiteValues
        The attackers needed at each site, or None where no army is enough. Kinds that the rules add are in
        the rows.

    Examples
    --------
    >>> import exactrisk as er
    >>> worth = er.games.thrones.site_values()
    >>> worth.open, worth.terrain, worth.castle, worth.river
    (16, 22, 27, 65)
    """
    game, wanted = load_rules(rules), parse_chance(chance)
    defenders = whole(defenders, "The number of defenders", 1, _MOST_DEFENDERS)
    rows = _site_rows(defenders, wanted, game, exact)
    title = f"Attackers needed for {percent(wanted, 1)} against {defenders}"
    table = Table(title, _Site._fields, rows, ["equal_armies_win"], _VIEW)
    needed = {name: row.needed for name, row in zip(_SITES, rows, strict=False)}
    notes = ["A dash means that no army is enough."] if None in needed.values() else []
    return SiteValues(table, _about(game, rows[0].equal_armies_win), notes, **needed)


@result
class SiteReadings(Findings):
    """The worth of each site under each reading of a modifier."""

    impregnable: tuple[str, ...] = figure(
        "Can never be taken", "Each site and reading that can never be taken."
    )
    same_order_of_sites: bool = figure("Every reading ranks the sites alike")


@glossary.question(ARMIES, "terrain -modifiers")
def readings(
    defenders: int = 10,
    chance: Number | str = "90%",
    rules: RulesLike = "thrones",
    *,
    exact: bool | None = None,
) -> SiteReadings:
    """Find how the worth of each site depends on what a modifier such as +1 means.

    It may add a side to the die, as it does on WarGear, or add to every roll, or add to the highest roll.

    Returns
    -------
    SiteReadings
        The rows of `site_values` under each of the three readings.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.readings().impregnable
    ('river and castle under add-to-roll',)
    """
    game, wanted = load_rules(rules), parse_chance(chance)
    defenders = whole(defenders, "The number of defenders", 1, _MOST_DEFENDERS)
    found = {
        reading: _site_rows(defenders, wanted, game.adjusted(modifiers=modifiers), exact)
        for reading, modifiers in _READINGS.items()
    }
    rows: list[Any] = [(reading, *row) for reading, each in found.items() for row in each]
    title = f"Attackers needed for {percent(wanted, 1)} against {defenders}, by reading"
    return SiteReadings(
        Table(title, ("reading", *_Site._fields), rows, ["equal_armies_win"], _VIEW),
        _about(game, found["sides"][0].equal_armies_win),
        ["A dash means that no army is enough."],
        impregnable=tuple(f"{site} under {reading}" for reading, site, win, *_ in rows if win == 0),
        same_order_of_sites=len({_order(each) for each in found.values()}) == 1,
    )


def _order(rows: list[_Site]) -> tuple[str, ...]:
    return tuple(row.site for row in sorted(rows, key=lambda row: row.equal_armies_win))
