"""The Clone Wars paper's advice, with the tests of it."""

from __future__ import annotations

from typing import Any

import numpy as np

from analysis.papers import clone_wars_games as games
from analysis.papers.clone_wars_battles import RULES
from analysis.studies import clone_wars as study
from analysis.studies.families import FRESH, Outcomes, numbers
from exactrisk import fairness
from exactrisk.fairness.whole_games.games import mean
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.whole_games import sampled as verdict
from exactrisk.output.papers.wording import gain, listing, num, pct, points, share

TRIAL = 4  # the extra credits with which we measure what one is worth


def _tilts(found: Outcomes) -> Any:
    return np.abs(found.wins(0) - 0.5)


def first_move(paper: Paper) -> str:
    """Add the extra credits that make up for moving second."""
    paper.section("Make up for moving second", level=2)
    (slope, level), count, written = games.line(), games.GAMES, games.both_orders()[0]
    helped = study.played(games.boards(), games.GAMES // 2, seat_bonus=[0, TRIAL // 2] * 2)
    credit = max(float(np.mean(written.wins(0) - helped.wins(0))) / TRIAL, 0.01)
    flat, rate, start = (
        round((written.share(0) - 0.5) / credit),
        round(slope / credit, 1),
        round((level - 0.5) / credit),
    )
    paper.say(
        f"""Starting tanks will not even the game, because both teams get them. Extra credits for one team can. On the
        family, each extra credit in the droids' first turns cost the clones about {points(credit)} points. So we advise
        giving the droids *up to {flat} extra credits* in their first turns: {(flat + 1) // 2} for blue and
        {flat // 2} for grey."""
    )
    fresh, cautious = numbers(30, FRESH), "planner-cautious"
    sets = {
        "As written": study.played(fresh, count, "planner"),
        f"{flat} extra credits": study.evened(fresh, count, "planner", 0, flat),
        "Credits set by counting": study.evened(fresh, count, "planner", rate, start),
        "As written, cautious bots": study.played(fresh, count // 2, cautious),
        f"{flat} extra credits, cautious bots": study.evened(fresh, count // 2, cautious, 0, flat),
    }
    before, after, counted, *others = sets.values()
    paper.say(
        f"""We tested this on {len(fresh)} new boards, which played no part in finding it (@evened). It <<lowers the
        clones' share with both styles of planner>>, and with the usual one it takes them from
        {share(before.share(0))} to {share(after.share(0))}. That is <<nearer to even, but it overshoots>>, so
        treat it as the most to give. Single boards still lean one way or the other.
        A board's _tilt_ is the distance of the clones' share from a half. With
        {count} games on each, even perfectly fair boards would show a mean tilt of about
        {points(np.sqrt(0.5 / np.pi / count), 0)} points.""",
        all(mean(new.wins(0) - old.wins(0)).high < 0 for old, new in ((before, after), others)),
        0 < 0.5 - after.share(0) < before.share(0) - 0.5,
    )
    better = mean(_tilts(counted) - _tilts(after))
    paper.say(
        f"""We also tried to fit the credits to each board, by the line in @room. If $n$ more systems are nearer the
        clones than the droids, that gives the droids ${start} {rate:+} n$ credits. It is <<not clearly better>> than
        the fixed number, since it changes the mean tilt by {gain(better)} points. So start with at most {flat}
        credits, and adjust them after a few games on the real board.""",
        better.high > 0,
    )
    paper.table(
        "evened",
        "Whole games on new boards, without and with extra credits for the droids.",
        ("Rules", "Games", "The clones win", "Mean tilt, in points"),
        [(label, num(x.count), share(x.share(0)), points(_tilts(x).mean())) for label, x in sets.items()],
    )
    change = f"from {pct(before.share(0).value)} to {share(after.share(0))}"
    answer = f"Give the droids up to {flat} extra credits in their first turns."
    verdict(paper, "What would make the game fairer?", answer, f"the clones go {change}")
    return f"""On new boards, giving the second team {flat} extra credits (the price of {flat} guys) in its first turns
    brought the clones {change}."""


def price(paper: Paper) -> str:
    """Add the purchase as a game between two buyers, and what a change of price does to it."""
    paper.section("The tank's price", level=2)
    vary = {"tank_cost": [4, 2, 5], "tank_sides": [9, 10]}
    found = fairness.unit_advice(RULES, vary=vary)
    best, searched = found.suggestions[0], [row.budget for row in found.rows[:3]]
    variants = {
        "As written": RULES,
        "Costs 4, rolls a d9": best.rules,
        "Costs 2, and the piece whose die lost dies": RULES.adjusted(tank_cost=2, casualties="die"),
    }
    budgets = sorted([*searched, 12, 25, 30])
    wins = {
        label: {budget: fairness.purchase_game(budget, rules, exact=False).win for budget in budgets}
        for label, rules in variants.items()
    }
    now, dearer, cheaper = wins.values()
    worst = [max(abs(win - 0.5) for win in each.values()) for each in (now, dearer)]
    paper.say(
        """The exchange rates of @rates are against guys, but a real opponent buys tanks too. So we gave both sides
        the same budget, let each buy in secret, and solved that as a game between the two buyers (@purchases). As
        written, <<the attacker is favoured>>, and clearly so at large budgets. It is tempting to end the screen, by
        removing the piece whose die lost, and to lower the price to match. That <<favours the attacker more at each
        budget>>, so we advise against it.""",
        all(0.5 < win < 0.7 for win in now.values()),
        all(cheaper[budget] > now[budget] for budget in budgets),
    )
    paper.say(
        f"""We searched prices from 2 to 5 and dice of 8 to 10 faces, at budgets of {listing(map(num, searched))}. The
        change that helps most is <<a tank that costs 4 and rolls a nine-sided die>>, which is a ten-sided die with its
        10 rolled again. It is near even at those three budgets. But we then tried three others, and it is <<no
        general cure>>: the largest distance from an even chance falls only from {points(worst[0])} points to
        {points(worst[1])}, since a large battle between equal armies favours the attacker (@limit-law).""",
        best.changes == "tank_cost=4, tank_sides=9",
        worst[0] > worst[1] > 0.1,
    )
    paper.table(
        "purchases",
        "The attacker's chance when both sides buy as well as they can with the same budget, in floats.",
        ("The tank, and the budget", *map(num, budgets)),
        [(label, *map(pct, each.values())) for label, each in wins.items()],
    )
    changed = study.played(games.boards(), games.GAMES // 2, tank_cost=4, tank_sides=9)
    shift = mean(changed.wins(0) - games.both_orders()[0].wins(0))
    paper.say(
        f"""In whole games this new tank changes the clones' share by {gain(shift)} points, to
        {share(changed.share(0))}. It is a refinement of single battles, and no cure for the first move. For a game
        with a child, we would leave the tank as it is."""
    )
    paper.verdict(
        "Should the tank's price change?",
        "It need not. A dearer, stronger tank helps only a little.",
        f"the attacker wins {pct(min(now.values()), 0)} to {pct(max(now.values()), 0)} as written",
        basis="floats",
    )
    return "The tank's price can stay as it is."
