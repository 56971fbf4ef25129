"""The tables and notes in which a balance study is printed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from exactrisk.base.display import Table, in_words
from exactrisk.base.estimate import Estimate
from exactrisk.boards.names import listed
from exactrisk.fairness.whole_games.fair_start import readable
from exactrisk.fairness.whole_games.figures import Study
from exactrisk.fairness.whole_games.games import (
    PRECISION,
    Games,
    points,
    share_text,
    side_names,
)
from exactrisk.fairness.whole_games.luck import REPLAYS


def _points_text(gain: Estimate) -> str:
    return f"{points(gain, '+')} ({points(gain.low, '+')} to {points(gain.high, '+')})"


def _count_text(count: Estimate | None, places: int = 0) -> str:
    return (
        "-"
        if count is None
        else f"{count:.{places}f} ({max(count.low, 0):.{places}f} to {count.high:.{places}f})"
    )


def tables(study: Study) -> Iterator[Table]:
    """Each table, under the question that it answers."""
    names, bots = side_names(study._match), list(study._played)

    def shares(title: str, played: Mapping[str, Games]) -> Table:
        cells = [list(map(share_text, games.wins)) or ["-"] * len(names) for games in played.values()]
        return Table(title, ("seat", *played), list(zip(names, *cells, strict=True)) if played else [])

    yield shares("How often does each seat win?", study._played)
    if study.fair_start._test.helps:
        yield readable(study.fair_start.table)
        yield shares(
            "How often does each seat win with those extra units, under the other bots?", study._fixed
        )
    rows = [
        (bot, g.count, _count_text(g.length(0.5)), _count_text(g.length(0.95)), share_text(g.unfinished))
        for bot, g in study._played.items()
    ]
    yield Table(
        "How many rounds does a game last?", ("bot", "games", "median", "95% end by", "stalemates"), rows
    )
    deciding: list[tuple[str, str]] = []
    if snow := study.snowballing:
        shown = [n for n in snow.leader_wins if n in (1, 2, 3, 5, 10, 20, 50, 100)]
        deciding += [(f"The leader after round {n} wins", share_text(snow.leader_wins[n])) for n in shown]
        deciding.append(("90% of games are decided by round", _count_text(snow.decided)))
        deciding.append(("Changes of lead in a game", _count_text(snow.lead_changes, 1)))
    if study.skill is not None:
        deciding.append(
            (f"One {study._rivals[0]} among {study._rivals[1]} bots wins", share_text(study.skill))
        )
    if study.deal is not None:
        deciding.append(("The deal explains", share_text(study.deal)))
    yield Table(f"What decides a game played by {bots[0]}?", ("measure", "result"), deciding)
    ranked = [(name, study.continents[name]) for name in study._continents.ranking.order]
    worths = [
        (
            name,
            study._size(name),
            study._match.board.bonus(name).value,
            _points_text(gain),
            100 * gain / study._size(name),
        )
        for name, gain in ranked
    ]
    columns = ("continent", "territories", "bonus", "points gained", "for each territory")
    yield Table(
        "What is it worth to be dealt a whole continent?",
        columns,
        [(*w[:4], f"{w[4]:+.1f}") for w in worths],
    )
    for title, columns2, found in (
        (
            "What is each start worth, apart from the order of play?",
            ("start", "points over fair"),
            study.starts,
        ),
        ("What does a seat lose if it alone must do without?", ("without", "points lost"), study.tools),
    ):
        yield Table(title, columns2, [(name, _points_text(gain)) for name, gain in found.items()])


def notes(study: Study) -> Iterator[str]:
    """How to read the tables, and what they leave out."""
    yield "Brackets are 95% intervals. A point is one game in a hundred. Shares of wins leave out stalemates."
    yield "The verdicts allow for the number of things compared, so they ask for more than one interval does."
    yield "These figures describe bots, and people may play differently."
    if vague := [bot for bot, games in study._played.items() if games.margin > PRECISION]:
        yield f"Too few games were played or finished to know the shares to 1.5 points with {in_words(vague)}."
    if study.fair_start._test.helps:
        yield (
            f"The extra units were tested on new games, with seed {study.fair_start._test.after.run.seed}, so the "
            "shares before them differ a little from those in the first table."
        )
    if study.snowballing:
        yield "The leader is the seat with the most territories, and then the most units."
    if study.deal is not None:
        yield f"To find what the deal explains, each deal was played {REPLAYS} times with new dice."
    if study.continents:
        dealt = study._match.opening.setup == "deal"
        yield f"A seat got each continent {'in exchange for other territories' if dealt else 'as a gift'}."
    if study._match.turn.powers and study.tools and not study._match.turn.round_limit:
        yield "In the games that price a power, the leader wins once 95% of ordinary games would be over."
    if study._match.kinds[1:] and "greedy" in study._played:
        yield "The greedy bot buys only plain units, so its games say nothing of the others."
    if study._left_out:
        yield f"The worth of {listed(study._left_out)} was not measured: each is too minor, or too large to give."
    yield from study._match.notes
