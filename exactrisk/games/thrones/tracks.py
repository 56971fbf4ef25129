"""The power tracks: what they give, and how soon each repays the units lost in climbing it.

The text gives neither a site's penalty nor a level's garrison, so the payback is a table over both.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Chart, Summary, Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.progress import track as tracked
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.analysis.costs import step_cost
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.terrain import board_under
from exactrisk.boards.uses import CAPS, CONQUEST, INCOME, SHAPE, left_out, on_board
from exactrisk.games._arguments import Glossary
from exactrisk.play.levels import Laid, lay
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import Call
from exactrisk.rules.respelling import setting_name, spelling
from exactrisk.rules.tables.strategy import Track, usual

_MOST_VALUES = 100
_glossary = Glossary(
    sites='The territory at which each track starts, as `{"dragons": "Moor"}`. The default is the territory with '
    "the usual name, or with a tag such as `site-of-dragons`."
)


@_glossary.documented
def with_powers(
    board: BoardLike = "thrones",
    *,
    penalty: int = 0,
    garrison: int | None = None,
    sites: Mapping[str, str] | None = None,
) -> Board:
    """Add the power tracks to a board, so that any question about boards can take them into account.

    Each track's three levels become territories, with their own borders and factories.

    Parameters
    ----------
    penalty
        The units that holding a power site costs each turn.
    garrison
        The neutral units that start on each level.

    Returns
    -------
    Board
        A new board with the levels on it.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.with_powers().graph.has_edge("Mother of Dragons", "Winterfell")
    True
    """
    garrison = None if garrison is None else whole(garrison, "The garrison")
    return lay(board, sites, whole(penalty, "The penalty"), garrison).powered


@result
class Powers(Findings):
    """What the power tracks give."""

    most_income: str = figure("The track that can pay most")
    widest_attack: str = figure("The track that can attack most widely")


def _of_levels(call: Call) -> str:
    """A name may hold spaces, which a word matches with a question mark."""
    names = [level.name for level in call.rules.strategy.levels]
    keys = [f"powers.{name}.{key}" for name in names for key in ("behind", "track", "factories", "captures")]
    keys += [f"{setting_name(spelling(name))}_{key}" for name in names for key in ("income", "cap")]
    return " ".join(f"strategy.{key}".replace(" ", "?") for key in keys)


_PAYBACK = (
    CONQUEST,
    INCOME,
    "-minimum_income -maximum_income -battle.*_cap",
    _of_levels,
    on_board("tags"),
    left_out("starting_owners conditions_on_bonuses"),
)


@_glossary.question(SHAPE, CAPS, on_board("tags cities"))
def powers(board: BoardLike = "thrones", *, sites: Mapping[str, str] | None = None) -> Powers:
    """List what each level of each power track gives: its income, and the territories that come within reach.

    Returns
    -------
    Powers
        A row for each level, which includes what the levels below it give.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.powers().most_income
    'rhllor'
    """
    laid = lay(board, sites)
    whole_board = laid.powered
    graphs = [whole_board.links(use) for use in ("occupy", "attack", "fortify", "view")]
    rows: list[tuple[Any, ...]] = []
    for track, site in laid.sites.items():
        for number, level in enumerate(track.levels, 1):
            held = {each.name for each in track.levels[:number]}
            mine = [bonus for bonus in whole_board.declared if held.intersection(bonus.territories)]
            outside = laid.plain.territories.keys() - {site}
            takes, hits, fortifies, views = (
                outside & {name for source in held for name in graph[source]} for graph in graphs
            )
            returns = outside & {name for target in held for name in graphs[2].pred[target]}
            captures = outside & {bonus.onto for bonus in mine if bonus.captures}
            counts = map(len, (captures, takes, hits - takes, fortifies, returns, views))
            rows.append((track.name, number, level.name, sum(bonus.units for bonus in mine), *counts))
    columns = ("track", "level", "power", "factories", "captures", "attacks", "bombards")
    table = Table(f"Power tracks on {laid.plain.label}", (*columns, "fortifies", "recalls", "views"), rows)
    note = (
        "Levels add up. Factories are the units a turn for a player who holds every territory that they pay "
        "onto. The other columns count territories: recalls are those that can fortify back."
    )
    return Powers(
        table,
        {**laid.plain.about, "exact": True},
        [note, *laid.notes],
        most_income=max(table.records(), key=lambda row: row["factories"])["track"],
        widest_attack=max(table.records(), key=lambda row: row["attacks"])["track"],
    )


class _Climb(NamedTuple):
    track: str
    level: int
    garrison: int
    penalty: int
    cost: Exact | None
    income: Exact
    net: Exact
    turns: Exact | None


def _values(given: int | Iterable[int], what: str) -> list[int]:
    values = list(islice(given, _MOST_VALUES + 1)) if isinstance(given, Iterable) else [given]
    if not 0 < len(values) <= _MOST_VALUES:
        raise ExactRiskError(f"Give from 1 to {_MOST_VALUES} values for the {what}.")
    return sorted({whole(value, f"A {what}", 0, 1000) for value in values})


def _bonuses(board: Board, holds: Mapping[str, Exact]) -> Exact:
    """The expected bonuses, where each territory is held independently with its own chance."""
    paid = (b.units * math.prod(holds.get(name, 0) for name in b.needs) for b in board.bonuses if b.units)
    return Exact(sum(paid))


def _gain(laid: Laid, track: Track, level: int, holds: Mapping[str, Exact]) -> Exact:
    """The units a turn that the levels add for one who already holds the site."""
    board = laid.powered
    before = {**holds, laid.sites[track]: Exact(1)}
    levels = {each.name for each in track.levels[:level]}
    taken = {
        bonus.onto
        for bonus in board.bonuses
        if bonus.onto and bonus.captures and bonus.needs and bonus.needs <= levels
    }
    after = before | dict.fromkeys(levels | taken, Exact(1))
    land, per_unit = sum(1 - before.get(name, Exact(0)) for name in taken), board.scoring.territories_per_unit
    return _bonuses(board, after) - _bonuses(board, before) + (Exact(land) / per_unit if per_unit else 0)


def _costs(laid: Laid, track: Track, rules: Rules, garrison: int, site_held: bool) -> list[Exact | None]:
    """The expected units spent in reaching each level; None where it cannot be taken."""
    site = laid.sites[track]
    ways_in = (step_cost(laid.plain, rules, near, site, garrison) for near in laid.plain.conquests.pred[site])
    spent = Exact(0) if site_held else min((cost for cost in ways_in if cost is not None), default=None)
    costs = []
    for level in track.levels:
        source = site if level.behind == track.site else level.behind or ""
        step = step_cost(laid.powered, rules, source, level.name, garrison)
        spent = None if spent is None or step is None else spent + step
        costs.append(spent)
    return costs


def _quickest(rows: Iterable[_Climb]) -> _Climb | None:
    return min((row for row in rows if row.turns is not None), key=lambda row: row.turns or 0, default=None)


def _stops_at(track: str) -> Any:
    return figure(f"The {track} track stops paying at a penalty of", default=None)


@result
class Payback(Findings):
    """How soon each power track repays its cost. The rows hold every track, level, garrison and penalty.

    `first` is a table of the quickest track for each garrison and penalty. A track that the board lacks has None
    for its figure.
    """

    first: Table
    quickest: str | None = figure(
        "Most often first to pay back", 'The track that is quickest most often. It is also `result["first"]`.'
    )
    first_in_every_case: bool = figure(means="Whether the same track is always the quickest.")
    others_stops_at: int | None = _stops_at("others")
    children_stops_at: int | None = _stops_at("children")
    dragons_stops_at: int | None = _stops_at("dragons")
    rhllor_stops_at: int | None = _stops_at("rhllor")

    @property
    def figures(self) -> dict[str, Any]:
        return {"first" if name == "quickest" else name: value for name, value in super().figures.items()}

    @property
    def summary(self) -> Summary:
        return replace(super().summary, tables=[self.first])


@_glossary.question(_PAYBACK)
def payback(
    board: BoardLike = "thrones",
    rules: RulesLike = "thrones",
    *,
    garrisons: int | Iterable[int] = (3, 5, 10),
    penalties: int | Iterable[int] = range(6),
    players: int = 4,
    holding: str | Iterable[str] | None = None,
    sites: Mapping[str, str] | None = None,
) -> Payback:
    """Find how many turns each power track takes to repay the units that are lost in climbing it.

    A track is a site on the map and three levels of power above it, each of which must be conquered.

    Parameters
    ----------
    rules
        Risk of Thrones, or a rules file that extends it.
    garrisons
        The numbers of neutral units to try on each site and level.
    penalties
        The numbers of units that holding a site may cost each turn.
    players
        The number of players. The player is taken to hold an equal share of each kind of territory.
    holding
        The territories that the player holds, in place of that equal share.

    Returns
    -------
    Payback
        The turns for every case, and the track that pays back first.

    Examples
    --------
    >>> import exactrisk as er
    >>> tracks = er.games.thrones.payback()
    >>> tracks["first"], tracks.dragons_stops_at
    ('rhllor', 3)
    """
    board, game = board_under(board, rules)
    laid = lay(board, sites, rules=game)
    garrisons, penalties = _values(garrisons, "garrison"), _values(penalties, "penalty")
    players = whole(players, "The number of players", 1, 100)
    held = None if holding is None else laid.plain.holding(holding)
    holds = (
        dict.fromkeys(laid.plain.territories, ratio(1, players))
        if held is None
        else dict.fromkeys(held, Exact(1))
    )
    rows = []
    for track, site in tracked(laid.sites.items(), "Climbing each track"):
        gains = [_gain(laid, track, level, holds) for level in range(1, len(track.levels) + 1)]
        for garrison in garrisons:
            costs = _costs(laid, track, game, garrison, site in (held or ()))
            for penalty in penalties:
                for level, (cost, gain) in enumerate(zip(costs, gains, strict=True), 1):
                    net = gain - penalty
                    turns = cost / net if cost is not None and net > 0 else None
                    rows.append(_Climb(track.name, level, garrison, penalty, cost, gain, net, turns))
    share = f"1/{players} of each kind" if held is None else f"{len(held)} territories"
    return _findings(laid, game, rows, share)


def _findings(laid: Laid, rules: Rules, rows: list[_Climb], holding: str) -> Payback:
    cases: dict[tuple[int, int], list[_Climb]] = {}
    for row in rows:
        cases.setdefault((row.garrison, row.penalty), []).append(row)
    winners = {case: best for case, each in cases.items() if (best := _quickest(each))}
    wins = Counter(row.track for row in winners.values())
    stops = {}
    for track in (each for each in laid.sites if each.name in (own.name for own in usual().tracks)):
        incomes = [math.ceil(row.income) for row in rows if row.track == track.name and row.cost is not None]
        stops[f"{track.name}_stops_at"] = max([0, *incomes])
    first = [
        (*case, *((won.track, won.level, won.turns) if (won := winners.get(case)) else (None,) * 3))
        for case in cases
    ]
    notes = [
        "Each site and level is guarded by the garrison shown, and a site costs its holder the penalty each "
        "turn. The text gives neither, so several are tried in place of any in the rules or on the board.",
        "The cost is the mean number of units lost in taking the site and each level, with one left on each. "
        "The income is from factories and from land taken without dice, and is moved on before a cap wastes "
        "any. Attacking or seeing farther is given no value. A dash means that the track never pays back.",
        *laid.notes,
    ]
    chart = Chart("track level garrison penalty", "turns")
    return Payback(
        Table(f"Payback of the power tracks on {laid.plain.label}", _Climb._fields, rows, chart=chart),
        {**laid.plain.about, "rules": rules.label, "holding": holding, "exact": True},
        notes,
        first=Table(
            "First to pay back", ("garrison", "penalty", "track", "level", "turns"), first, chart=chart
        ),
        quickest=wins.most_common(1)[0][0] if wins else None,
        first_in_every_case=len(wins) == 1,
        **stops,
    )
