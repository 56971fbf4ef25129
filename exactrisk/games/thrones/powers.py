"""What the power tracks give, and a board with them laid on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from exactrisk.base.display import Table
from exactrisk.base.errors import whole
from exactrisk.base.questions import question
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.play.powers import lay


@question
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
    sites
        The territory at which each track starts, as `{"dragons": "Moor"}`. The default is the territory with
        the usual name, or with a tag such as `site-of-dragons`.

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


@question
def powers(board: BoardLike = "thrones", *, sites: Mapping[str, str] | None = None) -> Powers:
    """List what each level of each power track gives: its income, and the territories that come within reach.

    Parameters
    ----------
    sites
        The territory at which each track starts, as `{"dragons": "Moor"}`. The default is the territory with
        the usual name, or with a tag such as `site-of-dragons`.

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
