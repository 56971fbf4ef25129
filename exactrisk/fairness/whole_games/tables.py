"""A study's figures: one tidy list for a data frame, and tables for a reader."""

from __future__ import annotations

from collections.abc import Iterator

from exactrisk.base.display import Table
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games import habits, worth
from exactrisk.fairness.whole_games.fields import Fields
from exactrisk.fairness.whole_games.games import count_text, points_text, side_names
from exactrisk.fairness.whole_games.study import Study
from exactrisk.fairness.whole_games.trial import comparison

_ALL = "all fields"


def estimates(study: Study, after: Fields) -> Iterator[tuple[str, str, str, Estimate | None]]:
    """(measure, of what, field, figure) for everything that was measured."""
    names, played = side_names(study.match), study.fields.played
    first, every = next(iter(played)), _ALL if len(played) > 1 else next(iter(played))
    for bot, games in played.items():
        for name, win in zip(names, games.wins, strict=False):
            yield "share of wins", name, bot, win
        yield "median rounds", "", bot, games.length(0.5)
        yield "95th percentile of rounds", "", bot, games.length(0.95)
        yield "share unfinished", "", bot, games.unfinished
    if patient := study.stalling.patient:
        yield "share unfinished", "", "patient", patient.unfinished
    for style, gain, _ in study.strength.rivals if study.strength else ():
        yield "gain", f"against {first}", style.name, gain
    for bot, games in after.played.items() if after is not study.fields else ():
        for name, win in zip(names, games.wins, strict=False):
            yield "share of wins with the seat bonus", name, bot, win
    if snow := study.snowballing:
        yield from (("leader wins", f"round {n}", first, share) for n, share in snow.leader_wins.items())
        yield "round by which 90% are decided", "", first, snow.decided
        yield "changes of lead", "", first, snow.lead_changes
    yield "stronger bot wins", f"against {study.rivals[1]}", study.rivals[0], study.skill
    yield "share explained by the deal", "", first, study.deal
    tools = {tool: loss.overall for tool, loss in study.tools.items()}
    for measure, found in (
        ("continent", study.continents.gains),
        ("start", study.starts.gains),
        ("tool", tools),
    ):
        yield from ((f"worth of a {measure}", name, every, gain) for name, gain in found.items())
    for rule, use in study.course.uses.items() if study.course else ():
        yield f"share of games in which it is {use.done}", rule, every, use.share


def _fields(study: Study) -> Table:
    rivals = {rival.style.name: rival for rival in study.strength.rivals} if study.strength else {}
    first, *others = study.fields.played
    rows = [
        (
            n,
            points_text(rivals[n].gain, "+"),
            habits.told(rivals[n].habits) if rivals[n].habits else "none clear",
        )
        for n in others
        if n in rivals
    ]
    return Table(
        f'How do the other fields differ from "{first}"?',
        ("field", "points gained against it", "habits"),
        rows,
    )


def _deciding(study: Study) -> Table:
    rows: list[tuple[str, str]] = []
    if snow := study.snowballing:
        shown = [n for n in snow.leader_wins if n in (1, 2, 3, 5, 10, 20, 50, 100)]
        rows += [(f"The leader after round {n} wins", snow.leader_wins[n].text(".1%")) for n in shown]
        rows.append(("90% of games are decided by round", count_text(snow.decided)))
        rows.append(("Changes of lead in a game", count_text(snow.lead_changes, 1)))
    if study.skill is not None:
        rows.append(("One {} among {} bots wins".format(*study.rivals), study.skill.text(".1%")))
    if study.deal is not None:
        rows.append(("The deal explains", study.deal.text(".1%")))
    return Table(f'What decides a game of "{next(iter(study.fields.played))}"?', ("measure", "result"), rows)


def _worths(study: Study) -> Iterator[Table]:
    starts = [(name, points_text(edge, "+")) for name, edge in study.starts.gains.items()]
    yield Table(
        "What is each start worth, apart from the order of play?", ("start", "points over fair"), starts
    )
    losses = [(name, points_text(loss.overall, "+")) for name, loss in study.tools.items()]
    yield Table("What does a seat lose if it alone must do without?", ("without", "points lost"), losses)
    rows = []
    for bonus in map(study.match.board.bonus, study.continents.ranking.order):
        gain, size = study.continents.gains[bonus.name], worth.size(bonus)
        rows.append((bonus.name, size, bonus.value, points_text(gain, "+"), f"{100 * gain / size:+.1f}"))
    columns = ["continent", "territories", "bonus", "points gained", "for each territory"]
    yield Table("What is it worth to be dealt a whole continent?", columns, rows)


def tables(study: Study, after: Fields) -> Iterator[Table]:
    """Each table, under the question that it answers."""
    names, played = side_names(study.match), dict(study.fields.played)
    cells = [[win.text(".1%") for win in games.wins] or ["-"] * len(names) for games in played.values()]
    yield Table("How often does each seat win?", ("seat", *played), list(zip(names, *cells, strict=True)))
    yield _fields(study)
    if after is not study.fields:
        yield comparison(study.fields, after, "What do the changes do, in new games?")
    yield from study.course.tables() if study.course else ()
    played |= {"patient": study.stalling.patient} if study.stalling.patient else {}
    rows = [
        (name, g.count, count_text(g.length(0.5)), count_text(g.length(0.95)), g.unfinished.text(".1%"))
        for name, g in played.items()
    ]
    yield Table(
        "How many rounds does a game last?", ["field", "games", "median", "95% end by", "stalemates"], rows
    )
    yield _deciding(study)
    yield from _worths(study)
