"""The Elite Risk paper's advice, with the tests of it."""

from __future__ import annotations

from collections.abc import Iterable

from analysis.papers import common
from analysis.papers.common import span
from analysis.papers.elite_games import GAMES, TABLES, followed, habit, losses, part
from analysis.studies.elite import CAVALRY, INFANTRY, setup
from analysis.studies.fields import played, study
from exactrisk.base.chance import Exact
from exactrisk.base.estimate import Estimate
from exactrisk.games import elite
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import gain, listing, num, points

CHEAP, ADVISED = "5/4", "3/2"


def _range(gains: Iterable[float]) -> str:
    least, *_, most = sorted(round(100 * each) for each in gains)
    return " to ".join(dict.fromkeys(map(num, (least, most))))


def _unpriced(players: int) -> list[Estimate]:
    """The first player's share in each field of the advised price, if that price is taken away."""
    found = played(setup(players, ADVISED), GAMES[players], cavalry_cost=1, artillery_cost=1)
    return [each.wins[0] for each in found.values()]


def price(paper: Paper) -> str:
    """Add the price at which both infantry and elites are bought."""
    bar, cost = elite.fortifying_value((3, 5, 10)), Exact(ADVISED)
    was, cheap, now = ({n: habit(n, INFANTRY, at).values() for n in TABLES} for at in ("1", CHEAP, ADVISED))
    paper.say(
        f"""For buying to be a real decision, infantry must be worth considering. So we raised the price of both
        elites. A new price changes how to play, so at each one we trained and challenged the bots afresh (@prices).
        Single battles value an elite at {num(1 + bar.least_premium)} to {num(1 + bar.most_premium)} infantry, in its
        own role. At a price of {CHEAP}, keeping to infantry <<still clearly loses in a duel>>, by {losses(cheap[2])}
        points, so we went on to {ADVISED}.""",
        all(each.gain.high < 0 for each in cheap[2]),
    )
    rule = f"{cost.numerator} units of income for {cost.denominator} elites"
    tuned = [each.bought for n in TABLES for name, each in followed(n, ADVISED).items() if name != "planner"]
    untrained = [part(followed(n, ADVISED)["planner"].bought, 0) for n in TABLES]
    keen = [each for n in TABLES for each in habit(n, CAVALRY, ADVISED).values()]
    change, most = [part(each.bought, 0) for each in keen], points(max(-each.gain for each in now[2]), 0)
    paper.say(
        f"""*In a duel, charge {rule}.* Change is paid in infantry, and any fraction is lost, so incomes of 3 to 7 buy
        {listing(n // cost for n in range(3, 8))} elites. Cards pay as before. Keeping to infantry then costs about
        {most} points in the worst field, instead of {losses(was[2])}. Change makes up {span(change)} of the units of a
        player who buys all the cavalry it can. The untrained bot <<takes no more infantry than that>>, but the trained
        ones take {span(part(each, 0) for each in tuned)}, with two players or four.""",
        max(untrained) < max(change),
    )
    firsts = {n: study(setup(n, ADVISED)).wins(0) for n in TABLES}
    paper.say(
        f"""The price makes the choice close, and does not make it deep, since buying all the cavalry that one can
        <<loses under five points in each field>>. It also has a cost, since <<only the untrained bot then buys any
        artillery>>. We did not try pricing artillery by itself. Among four, {CHEAP} does about as much for infantry as
        {ADVISED}, and <<keeps artillery in use in each field>>.""",
        all(each.gain > -0.05 for each in keen),
        not any(each[2] for each in tuned),
        all(part(each.bought, 2) > 0.1 for each in followed(4, CHEAP).values()),
    )
    paper.say(
        f"""The price does no harm to the order of play. When the bots that were trained for it play without it, the
        first player <<wins more in each field>>: {span(_unpriced(2))} of duels instead of {span(firsts[2])}, and
        {span(_unpriced(4))} of games of four instead of {span(firsts[4])}.""",
        all(free > won for n in TABLES for free, won in zip(_unpriced(n), firsts[n], strict=True)),
    )
    rows = [
        (
            f"{TABLES[n]}, at {each}",
            span(part(seen.bought, 0) for seen in followed(n, each).values()),
            _range(found.gain for found in habit(n, INFANTRY, each).values()),
            _range(found.gain for found in habit(n, CAVALRY, each).values()),
            span(study(setup(n, each)).wins(0)),
            gain(study(setup(n, each)).gain),
        )
        for n in TABLES
        for each in ("1", CHEAP, ADVISED)
    ]
    headings = (
        "An elite's price",
        "Infantry bought",
        "Only infantry: gain",
        "All the cavalry it can: gain",
        "First player wins",
        "Best rival gains",
    )
    paper.table(
        "prices",
        """Each price has two or three fields of its own, found as in @fields, and a range runs over them. Gains are in
        points, and those of the two habits are each good to three.""",
        headings,
        rows,
    )
    figure = f"keeping to it then costs about {most} points at worst"
    common.sampled(
        paper,
        "What would make infantry worth buying?",
        f"In a duel, charge {rule}.",
        figure,
        study(setup(2, ADVISED)).gain,
    )
    return f"""Charging {rule} cuts the cost of keeping to infantry in such a game to about {most} points at worst,
    but our trained bots then buy no artillery."""
