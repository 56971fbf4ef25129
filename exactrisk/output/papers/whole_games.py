"""A paper's sections on whole games: what a `Balance` found, and the changes to the seats and the map that helped."""

from __future__ import annotations

from functools import partial
from math import comb

from exactrisk.fairness.whole_games import verdicts
from exactrisk.fairness.whole_games.balance import Balance
from exactrisk.fairness.whole_games.board_tuning import BoardTuning
from exactrisk.fairness.whole_games.dissent import DISSENTERS
from exactrisk.fairness.whole_games.games import NOTICEABLE, roughly, side_names
from exactrisk.fairness.whole_games.luck import REPLAYS
from exactrisk.fairness.whole_games.worth import size
from exactrisk.output.papers.exhibits import curves
from exactrisk.output.papers.literature import JAFFE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import NONE, amount, gain, listing, name, names, num, pct, points, share

_MOST_WORTHS = 16
_BOTS = {
    "planner": "plans its attacks from the odds of each battle",
    "planner-bold": "is a planner that takes more risks",
    "planner-cautious": "is a planner that takes fewer",
    "planner-patient": "is a planner that waits out any stand-off",
    "trained": "is a planner that was fitted to this game by playing against itself",
    "challenger": "is the best reply to that which a search found",
    **dict.fromkeys(
        DISSENTERS, "is a strong style of the planner that we picked to test the verdict on the seats"
    ),
    "greedy": "piles its units on one border and attacks while it is ahead",
    "random": "picks its moves at random",
}
sampled = partial(Paper.verdict, basis="sampled", level="whole game")

SHUFFLED = "Bots break ties by the order of the territories, so we drew new orders as the games went on."


def _bots(study: Balance) -> str:
    used = dict.fromkeys([*study.by_bot, *filter(None, study._study.rivals)])
    styles = study._study.strength.styles if study._study.strength else ()
    does = dict.fromkeys(styles, "is the first with one fixed strategy on top") | _BOTS
    return " ".join(f"The bot _{name(bot)}_ {does[bot]}." for bot in used if bot in does)


def _how_played(paper: Paper, study: Balance) -> None:
    """Add who played the games, how they were set up, and how to read a sampled figure."""
    about, first, match = study.about, next(iter(study.by_bot)), study._study.match
    others = (
        ", and we state a verdict only if it holds for the other bots too" if len(study.by_bot) > 1 else ""
    )
    ties = SHUFFLED if "ties between territories" in about else ""
    paper.say(
        f"""A whole game has far too many positions to solve, so we had computer players, or _bots_, play it many
        times. {_bots(study)} In each set of games one bot took all {len(match.seats)} seats, so that only the seats
        differ. A _seat_ is a place in the order of play, and a _round_ of a game is one turn for each seat. Our figures
        are from {study._study.fields.first.count:,} games by _{name(first)}_ on {name(match.board.label)},
        with the random seed {about["seed"]}{others}. {name(verdicts.on_strength(study._study))}"""
    )
    paper.say(
        f"""*Setting up:* {name(about["setup"])}. *Income:* {name(about["income"])}. {name(" ".join(match.notes))}"""
    )
    paper.say(
        f"""These figures are sampled, so each has its 95% interval in brackets. We call a difference real only if its
        interval leaves out zero, once it is widened for the number of things compared (Bonferroni's rule).
        {ties}
        A game with no winner after {study._study.fields.first.run.max_rounds:,} rounds is stopped as a
        _stalemate_, and is left out of the shares of wins."""
    )


def seats(paper: Paper, study: Balance) -> str:
    """Add each seat's share of the wins under each bot, as `@seats`."""
    finding, sides = name(study._study.fields.verdict), side_names(study._study.match)
    paper.say(
        f"""The seats are fair if each wins an equal share of the games. We call them uneven if a share is really
        different from that, and by more than {points(NOTICEABLE, 0)} points. @seats has the shares. {finding}
        {name(study._course.cause)}"""
    )
    columns = [list(map(share, wins)) or [NONE] * len(sides) for wins in study.by_bot.values()]
    caption = f"Each seat's share of the wins, under each bot. An equal share is {pct(study._study.fields.first.fair)}."
    paper.table("seats", caption, ("Seat", *study.by_bot), zip(sides, *columns, strict=True))
    if study.wins:
        question = f"Are the seats fair, with {len(study._study.match.seats)} players?"
        sampled(
            paper,
            question,
            finding,
            f"the largest edge is {gain(study._study.fields.pooled.largest_edge)} points",
        )
    return finding


def length(paper: Paper, study: Balance) -> str:
    """Add how long games last and how often they stall, as `@lengths`."""
    findings = list(map(name, [*verdicts.on_length(study._study), study._study.stalling.finding]))
    paper.say(f"@lengths shows how long the games lasted. {' '.join(findings)}")
    paper.table(
        "lengths",
        "The rounds by which half and 95% of the games were over, and the share that stalled. "
        f"A stalemate counts as {num(study._study.fields.first.run.max_rounds)} rounds.",
        ("Bot", "Games", "Half are over by", "95% are over by", "Stalemates"),
        [
            (bot, num(g.count), amount(g.length(0.5)), amount(g.length(0.95)), share(g.unfinished))
            for bot, g in study._study.fields.played.items()
        ],
    )
    if study.median_rounds is None or study.unfinished > 0.5:
        return ""
    finding = f"Half of the games are over by round {study.median_rounds:.0f}."
    answer = f"{finding} Stalemates are {pct(study.unfinished.value)} of them."
    sampled(paper, "How long is a game?", answer, f"median of {amount(study.median_rounds)} rounds")
    return finding


def luck(paper: Paper, study: Balance) -> str:
    """Add what decides a game: an early lead (`@leads`), skill, or the deal."""
    finding = ""
    if (snow := study.snowballing) and (leads := snow.leader_wins):
        by_points = "points, then the most " * bool(study._study.match.points)
        early, finding = verdicts.early_lead(study._study, leads)
        paper.say(
            f"""*An early lead.* The _leader_ is the seat with the most {by_points}territories,
            and then the most units. {finding}
            @leads follows that share round by round. In nine games out of ten, the winner has taken the lead for
            good by round {amount(snow.decided)}. The lead changes hands {amount(snow.lead_changes, 1)} times in an
            average game."""
        )
        shown = {
            n: won for n, won in leads.items() if n <= max(study._study.fields.first.length(0.95) or 0, early)
        }
        figure = curves(
            "Round", "The leader goes on to win", {"": {n: won.value for n, won in shown.items()}}
        )
        for even in figure.axes[0].lines[1:]:  # a half is an equal share only between two sides
            even.set_ydata([study._study.fields.first.fair] * 2)
        band = [won.low for won in shown.values()], [won.high for won in shown.values()]
        figure.axes[0].fill_between(list(shown), *band, alpha=0.2, linewidth=0)
        caption = """How often the leader after each round goes on to win, among the games that are still going. The
        band is the 95% interval."""
        paper.figure("leads", caption, figure)
        sampled(paper, "Does an early lead decide the game?", finding, share(leads[early]))
    if study.skill is not None:
        strong, weak = map(name, study._study.rivals)
        answer = f"""One _{strong}_ among _{weak}_ bots wins {roughly(study.skill)} of the finished games, where an
        equal player would win {pct(study._study.fields.first.fair, 0)}."""
        paper.say(
            f"""*Skill.* We gave each seat in turn a different bot from the rest. {answer} The interval is
            {pct(study.skill.low)} to {pct(study.skill.high)}."""
        )
        sampled(paper, "Does skill matter?", answer, share(study.skill))
    if study.deal is not None:
        paper.say(
            f"""*The deal.* We played each deal of the territories {REPLAYS} times, with new dice. If the deal settled
            the game, those plays would all have the same winner. Between equal players, it explains
            {share(study.deal)} of the variance in who wins. The rest comes from the dice and any
            cards."""
        )
    return finding


def worth(paper: Paper, study: Balance) -> str:
    """Add what each continent, start, unit, card or power is worth, as `@worth`."""
    ranking = study._study.continents.ranking
    ranked = ranking.order
    shown = (
        ranked if len(ranked) <= _MOST_WORTHS else ranked[: _MOST_WORTHS // 2] + ranked[-_MOST_WORTHS // 2 :]
    )
    rows: list[tuple[object, ...]] = [
        (
            f"Being dealt {land}",
            size(study._study.match.board.bonus(land)),
            study._study.match.board.bonus(land).value,
            gain(study.continents[land]),
        )
        for land in shown
    ]
    rows += [(f"The start of {seat}", NONE, NONE, gain(edge)) for seat, edge in study.starts.items()]
    rows += [(f"The use of {tool}", NONE, NONE, gain(loss)) for tool, loss in study.tools.items()]
    if not rows:
        paper.say(
            "This game has no continents, fixed starts, cards or special units whose worth we could measure."
        )
        return ""
    methods: dict[str, object] = {
        "For a continent, we gave one seat all of it at the start, and played the same deals again.": ranked,
        "For a start that the board fixes, we tried it in each place in the order of play.": study.starts,
        f"""For {listing(map(name, study.tools), "or")}, we barred one seat alone from using them, and measured its
        loss. Jaffe and others {paper.cite(JAFFE)} call this _restricted play_.""": study.tools,
    }
    told = verdicts.on_continents(found := study._study)[0], verdicts.on_starts(found)[0]
    tools = (words for _, words, _ in verdicts.on_tools(found))
    findings = list(map(name, filter(None, (*told, *tools, verdicts.on_idle_rules(found)))))
    paper.say(
        f"""Winners hold good things because they are winning, so watching games cannot tell us what a thing is worth.
        We therefore changed one thing at a time. {" ".join(text for text, used in methods.items() if used)}"""
    )
    unmeasured = (
        f" We did not measure {names(study._study.unmeasured, 4)}." if study._study.unmeasured else ""
    )
    paper.say(f"@worth has the results. {' '.join(findings)}{unmeasured}")
    caption = "What each thing adds to a seat's share of the wins, in points."
    if ranking.clear:
        caption += " The continents that we measured are in order of their sampled worth for each territory."
    if shown != ranked:
        caption += f" These are the two ends of a list of {len(ranked)} continents."
    kept = (0, 1, 2, 3) if ranked else (0, 3)
    headings, *cells = (
        [row[n] for n in kept] for row in [("", "Territories", "Bonus", "Points gained"), *rows]
    )
    paper.table("worth", caption, headings, cells)
    if len(ranked) < 2:
        return ""
    figure = f"{len(ranking.clear)} of {comb(len(ranked), 2)} pairs clearly differ"
    sampled(paper, "Is one continent better to start with than another?", findings[0], figure)
    return findings[0]


def whole_games(paper: Paper, study: Balance) -> str:
    """Add the study's findings, as subsections."""
    paper.section("How the games were played", 2)
    _how_played(paper, study)
    parts = {"Are the seats fair?": seats, "How long is a game?": length}
    if study.wins:
        parts |= {"What decides a game?": luck, "What is each holding worth?": worth}
    findings = []
    for title, part in parts.items():
        paper.section(title, 2)
        findings.append(part(paper, study))
    return " ".join(findings)


def seat_changes(paper: Paper, study: Balance) -> str:
    """Add the fix that was tested, as `@seat-bonus`."""
    start, fix, fields = study.fair_start, study._fix, study._study.fields
    said = name(" ".join([*fix.said.values(), *fix.seats.values()]))
    if not fix.changes:
        finding = said or "No seat had a clear edge, so we advise no extra units for any."
        paper.say(f"*The seats.* {finding}")
        return finding
    paper.say(
        f"""*The seats.* We searched for a small change that brings the shares of wins closest to equal. A search can be
        lucky, so we then tested its answer on new deals and dice, and kept it only if it made the game no less fair for
        any of the bots (@seat-bonus). {said} The setting is `seat_bonus={start.seat_bonus}`."""
    )
    sides, extras = side_names(fields.match), [row[1] for row in start.table.rows]
    rows = zip(sides, extras, map(share, start.before), map(share, start.after), strict=False)
    caption = (
        "Each seat's share of the wins over all the bots, without the change and, in new games, with it."
    )
    paper.table("seat-bonus", caption, ("Seat", "Extra units", "Without", "With"), rows)
    before, after = (points(each.pooled.largest_edge or 0) for each in (fields, fix.after[0]))
    figure = f"the largest edge goes from {before} to {after} points"
    sampled(paper, "What would make the game fairer?", f"We advise {name(listing(fix.changes))}.", figure)
    return said


def map_changes(paper: Paper, tuning: BoardTuning) -> str:
    """Add the bonuses and starting units that helped, as `@map-changes`, with the evidence for them."""
    changed = bool(tuning.changes)
    paper.say(
        f"""*The map.* We looked for bonuses that make each continent about as good to start with, for its size, as any
        other. A continent's _pull_ is what being dealt it adds to the logarithm of a seat's odds of winning, for each
        of its territories, and the _gap_ between continents is the standard deviation of their pulls. We kept a change
        only if it also helped in new games, with another seed. {name(" ".join(tuning.verdicts))}"""
    )
    if not changed:
        return "No change to the map that we tried clearly helped."
    labels = [f"map-effect-{n}" for n in range(1, len(tuning._evidence) + 1)]
    paper.say(f"@map-changes lists the changes, and their effects are in {listing(f'@{x}' for x in labels)}.")
    rows = [(of, change, old, new) for change, of, old, new in tuning.table.rows]
    paper.table(
        "map-changes", "The advised changes to the map.", ("Place", "What", "Now", "Advised"), rows, words=2
    )
    for label, table in zip(labels, tuning._evidence, strict=True):
        of_continents = table.columns[0] == "continent"
        unit = " The figures are points of a seat's share of the wins." if of_continents else ""
        caption = f"{name(table.title)}{unit} These are new games, before and after the change."
        paper.table(label, caption, (column.capitalize() for column in table.columns), table.rows)
    changes = [f"the bonus of {name(land)} to {value}" for land, value in tuning.bonuses.items()]
    changes = changes if len(changes) <= 4 else [f"{len(changes)} bonuses"]
    if tuning.units:
        changes.append(f"the starting units of {len(tuning.units)} territories")
    changes = changes or ["the starts or the borders"]
    finding = f"Change {listing(changes)}, as in @map-changes."
    sampled(paper, "What would make the map fairer?", finding, f"see @{labels[0]}")
    return f"Changing {listing(changes)} made the map more even in new games."
