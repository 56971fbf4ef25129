"""The Elite Risk paper's sections on whole games. Each returns its finding, for the conclusion."""

from __future__ import annotations

from typing import Any

from analysis.papers import classic_seats
from analysis.papers.classic_games import CROWD, DEALS, EARLY, GAMES
from analysis.papers.classic_seats import FEWER, SEED, TEST_SEED
from analysis.papers.elite_battles import ELITES
from analysis.studies import classic as study
from analysis.studies.elite import Barred, lone_buyer
from exactrisk.base.chance import Exact
from exactrisk.base.estimate import Estimate, gap, is_real
from exactrisk.fairness.whole_games.luck import REPLAYS, snowballing
from exactrisk.games import elite
from exactrisk.output.papers.literature import JAFFE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import amount, gain, num, pct, share

BOTH, TABLES, DUELS = ("classic", "elite"), (2, CROWD), 2000
NO_INFANTRY = ("infantry",)
PRICES = tuple(map(Exact, ("1", "9/8", "5/4", "3/2", "2")))


def _lone(barred: Barred, players: int, rivals: Barred = (), **how: Any) -> Estimate:
    bot, seed = how.pop("bot", "planner"), how.pop("seed", SEED)
    games = how.pop("games", DUELS if players == 2 else GAMES)
    return lone_buyer(barred, rivals, players, bot, games, seed, **how)


def _price(rules: str, players: int) -> study.Price:
    games = classic_seats.GAMES if rules == "classic" else FEWER
    return study.seat_price(rules, players, "planner", games, SEED)


def luck(paper: Paper) -> str:
    """Do the dice decide fewer games than in classic Risk?"""
    paper.section("Is there less luck in a whole game?", 2)
    games, duels = GAMES, (2 * DUELS)
    signs: dict[str, list[Any]] = {}
    for n in TABLES:
        plain = [study.played(rules, n, "planner", games, SEED) for rules in BOTH]
        signs[f"The leader after round {EARLY} wins, {n} players"] = [
            snowballing(each).leader_wins[EARLY] for each in plain
        ]
    for n in TABLES:
        parts = [study.deal_share(rules, n, DEALS[n], SEED) for rules in BOTH]
        signs[f"Variance that the deal explains, {n} players"] = parts
    _, _, deal, _ = signs.values()
    changes = [gap(after, before) for before, after in signs.values()]
    paper.say(
        f"""If the dice mattered less, other things would matter more. An early lead would be safer, a good deal would
        count for more, and the better player would win more often. @signs looks for all three signs. The _leader_ is
        the seat with the most territories, and then the most units. To measure the deal, we played each deal
        {REPLAYS} times with new dice, and found how much of the variance in who wins it explains. We used
        {num(DEALS[2])} deals for duels, and {DEALS[CROWD]} for larger games."""
    )
    paper.say(
        f"""With {CROWD} players an early lead is <<no safer than in classic Risk>>, as far as we can tell.
        In a duel it is <<a little safer>>, and <<the deal counts for more>>:
        it explains {pct(deal[1], 0)} of the variance instead of {pct(deal[0], 0)}. So the dice do
        decide a little less there. But the deal is luck too, and between equal players the dice and cards <<still
        explain over four fifths>> of who wins.""",
        not is_real(changes[1]),
        0 < changes[0].low < changes[0].high < 0.1,
        changes[2].low > 0,
        deal[1].high < 1 / 5,
    )
    alike = [study.skill(rules, 2, "planner-cautious", duels, SEED) for rules in BOTH]
    simple = [study.skill(rules, 2, "greedy", games, SEED) for rules in BOTH]
    paper.say(
        """Our bots cannot settle the third sign. The planner does <<beat the greedy bot more often>> than in classic
        Risk. But that bot buys no elites, so this shows the cost of ignoring the new rule, and not a deeper game. The
        cautious planner buys properly, but it is <<too close to the planner in strength>> to tell us much.""",
        gap(simple[1], simple[0]).low > 0,
        all(abs(won - 0.5) < 0.04 for won in alike),
    )
    signs["The planner beats the greedy bot, 2 players"] = simple
    signs["The planner beats the cautious one, 2 players"] = alike
    paper.table(
        "signs",
        f"""Signs of less luck, each of which would be a rise. The rows on the leader and the greedy bot are from
        {num(games)} games under each set of rules, and the last is from {num(duels)}.""",
        ("", "Classic Risk", "Elite Risk", "Change, in points"),
        [(sign, *map(share, pair), gain(gap(pair[1], pair[0]))) for sign, pair in signs.items()],
    )
    paper.verdict(
        "Is there less luck in a whole game?",
        "Hardly. Only in a duel is a lead safer, and there some luck moves from the dice to the deal.",
        f"the deal's part moves by {gain(changes[2])} points",
        basis="sampled",
        level="whole game",
    )
    return """In whole games between computer players an early lead is safer than before only with two players, where
    some luck moves from the dice to the deal."""


def buying(paper: Paper) -> str:
    """What does a seat lose by following a fixed rule for what to buy?"""
    paper.section("Is there more strategy in a whole game?", 2, "buying")
    habits = {
        "Only infantry": ELITES,
        "Only artillery": ("infantry", "cavalry"),
        "Only cavalry": ("infantry", "artillery"),
        "Either elite, but no infantry": NO_INFANTRY,
    }
    wins = {habit: [_lone(barred, n) for n in TABLES] for habit, barred in habits.items()}
    infantry, artillery, cavalry, _ = wins.values()
    paper.say(
        f"""The variant's new decision is what to buy. A decision adds strategy only if no simple habit does as well as
        thinking about it. So we tied one planner to a habit, and let its rivals buy freely. Jaffe and others
        {paper.cite(JAFFE)} call this _restricted play_. The tied planner took each seat in turn, and still got infantry
        for continents and for ordinary sets of cards. @habits shows how it did."""
    )
    paper.say(
        f"""The decision matters. A player who keeps to infantry <<wins far less than an equal share>>:
        {pct(infantry[0], 0)} of duels, and {pct(infantry[1], 0)} of games for {CROWD}. The right to fortify does not
        make up for the weaker dice. Keeping to artillery <<is a mistake too>>. But the decision
        has an easy answer, because a player who takes only cavalry <<stays within a few points of an equal share>>.
        It wins {share(cavalry[0])} of duels and {share(cavalry[1])} of games for {CROWD}. A likely reason is that the
        owner of cavalry chooses when to use its d8, while the owner of artillery must wait to be attacked.""",
        all(won.high < 0.85 / n for won, n in zip(infantry, TABLES, strict=True)),
        all(won.high < 1 / n for won, n in zip(artillery, TABLES, strict=True)),
        all(abs(won - 1 / n) < 0.04 for won, n in zip(cavalry, TABLES, strict=True)),
    )
    paper.table(
        "habits",
        f"""The share of the wins for one planner with a habit, among planners that buy freely. There were
        {num(DUELS)} games for each figure with two players, and {num(GAMES)} with {CROWD}.""",
        ("It buys", *(f"{n} players (equal share {pct(1 / n, 0)})" for n in TABLES)),
        [(habit, *map(share, pair)) for habit, pair in wins.items()],
    )
    rows = {
        "Is there more strategy in a whole game?": (
            "Little. Buying only cavalry does about as well as our bot's free choice.",
            f"it wins {share(cavalry[0])} of duels",
        ),
        "Does fortifying justify infantry?": (
            "No. A player who buys only infantry is far behind.",
            f"it wins {share(infantry[0])} of duels",
        ),
    }
    for question, (answer, figure) in rows.items():
        paper.verdict(question, answer, figure, basis="sampled", level="whole game")
    return f"""What to buy matters, but has an easy answer: against a rival that buys freely, a player who takes only
    infantry wins {pct(infantry[0], 0)} of two-player games, and one who takes only cavalry wins
    {pct(cavalry[0], 0)}."""


def seats(paper: Paper) -> str:
    """What do elites do to the first seat's edge, and to the length of a game?"""
    paper.section("What else changes?", 2)
    found = {n: [_price(rules, n) for rules in BOTH] for n in TABLES}
    plain = {n: [study.played(rules, n, "planner", GAMES, SEED) for rules in BOTH] for n in TABLES}
    before, after = found[2]
    change = gap(after.before[0], before.before[0])
    moved = "no real change" if not is_real(change) else "a real rise" if change > 0 else "a real fall"
    paper.say(
        f"""Moving first is a large advantage in a classic duel, and it <<remains one>> (@seats). The first seat's
        share changes by {gain(change)} points, which is {moved}. We searched for the extra units in the second seat's
        first turn that even this out, and found {after.bonus[1]}. In new games, the first seat then wins
        {share(after.after[0])}. With {CROWD} planners the seats are <<nearly even>> under both sets of rules. Games
        last <<about as long>> as before.""",
        after.before[0].low > 2 / 3,
        all(abs(win - 1 / CROWD) < 0.035 for price in found[CROWD] for win in price.before),
        all(abs(a.rows.rounds.mean() / b.rows.rounds.mean() - 1) < 0.15 for a, b in plain.values()),
    )
    rows: list[tuple[str, ...]] = []
    for n in TABLES:
        rows += [
            (f"The first seat wins, {n} players", *(share(price.before[0]) for price in found[n])),
            (
                f"Extra units that even the seats, {n} players",
                *(", ".join(map(str, p.bonus)) for p in found[n]),
            ),
            (f"Half of the games are over by round, {n} players", *(amount(g.length(0.5)) for g in plain[n])),
            (f"Games that do not end, {n} players", *(share(g.unfinished) for g in plain[n])),
        ]
    caption = f"""The seats and the length of a game, between planners. The seats' figures are from
        {num(classic_seats.GAMES)} games of classic Risk and {num(FEWER)} of Elite Risk, and the others
        from {num(GAMES)}."""
    paper.table("seats", caption, ("", "Classic Risk", "Elite Risk"), rows)
    finding = f"With two players, give the second {after.bonus[1]} extra units in its first turn."
    figure = f"the first of two wins {share(after.before[0])}"
    paper.verdict(
        "Are the seats fair?", f"Not in a duel. {finding}", figure, basis="sampled", level="whole game"
    )
    return finding


def sensitivity(paper: Paper) -> None:
    """The findings on buying, under other bots and other rules for a turn."""
    cases: dict[str, dict[str, Any]] = {
        "Our rules, and the planner": {"games": DUELS},
        "The bold planner": {"bot": "planner-bold"},
        "The cautious planner": {"bot": "planner-cautious"},
        "Infantry may fortify without limit": {"fortify": "unlimited"},
        "Cards pay no elites": {"unit_cards": False},
        "The owner picks any casualty": {"casualties": "owner"},
    }
    habits = ELITES, ("infantry", "artillery")
    wins = {
        case: [_lone(barred, 2, **{"games": GAMES} | how) for barred in habits] for case, how in cases.items()
    }
    infantry, cavalry = zip(*wins.values(), strict=True)
    paper.say(
        f"""@other-duels repeats two of the duels of @habits with other bots and other rules. Keeping to infantry
        <<loses in each case>>, even when infantry may make any number of fortifying moves, over any distance. Keeping
        to cavalry wins from {pct(min(cavalry), 0)} to {pct(max(cavalry), 0)}, and <<beats keeping to infantry in each
        case>>.""",
        all(won.high < 0.5 for won in infantry),
        all(gap(*pair[::-1]).low > 0 for pair in wins.values()),
    )
    caption = f"""The share of duels that a habit wins against a rival that buys freely. Each figure below the first row
        is from {num(GAMES)} games."""
    rows = [(case, *map(share, pair)) for case, pair in wins.items()]
    paper.table("other-duels", caption, ("Case", "Only infantry", "Only cavalry"), rows)


def _elites_win(price: Exact, players: int, seed: int) -> Estimate:
    return _lone(NO_INFANTRY, players, ELITES, seed=seed, **{f"{kind}_cost": str(price) for kind in ELITES})


def advice(paper: Paper) -> str:
    """The price at which elites and infantry do equally well."""
    search = {price: _elites_win(price, 2, SEED) for price in PRICES}
    best = min(PRICES[1:], key=lambda price: abs(search[price] - 0.5))
    bar, incomes = elite.fortifying_value((3, 5, 10)), (3, 5, 7, 10)
    paper.say(
        f"""For buying to be a real decision, infantry must be worth considering. We therefore raised the price of
        both elites, and played a planner that buys only elites against one that buys only infantry (@prices). Income
        cannot be saved, so a fraction that is left over is lost. The two come closest to even when an elite costs
        {best} units of income. Single battles would have misled us here. They value an elite at
        {num(1 + bar.least_premium)} to {num(1 + bar.most_premium)} infantry, but at such prices <<elites lose
        clearly>>. In a game, an elite often has to fight in the wrong role, or only sits on a territory.""",
        all(won.high < 0.45 for price, won in search.items() if price >= Exact(3, 2)),
    )
    paper.table(
        "prices",
        f"The share of {num(DUELS)} duels that a buyer of elites wins against a buyer of infantry.",
        ("Price of an elite", f"Elites for an income of {', '.join(map(str, incomes))}", "Elites win"),
        [(str(p), ", ".join(str(n // p) for n in incomes), share(won)) for p, won in search.items()],
        words=2,
    )
    (was, now), (crowd_was, crowd_now) = (
        [_elites_win(p, n, TEST_SEED) for p in (PRICES[0], best)] for n in TABLES
    )
    rule = f"{best.numerator} units of income for {best.denominator} elites"
    paper.say(
        f"""*Charge {rule}, and round down.* We tested that on new deals and dice. In a duel, the buyer of elites
        <<falls to near an equal share>>, from {share(was)} to {share(now)}. Against three buyers of
        infantry, where an equal share is {pct(1 / CROWD, 0)}, it goes from {share(crowd_was)} to {share(crowd_now)}.
        Elites still lead, but by less. We have not shown that a clever mix would beat both, and this price does
        nothing for artillery or for luck.""",
        0.4 < now.low < now.high < 0.6 and gap(was, now).low > 0,
    )
    paper.verdict(
        "What would make infantry worth buying?",
        f"Charge {rule}.",
        f"elites then beat infantry in {share(now)} of duels",
        basis="sampled",
        level="whole game",
    )
    return f"""Charging {rule} makes infantry a real rival: in new two-player games, a buyer of elites then beats a
    buyer of infantry {pct(now, 0)} of the time instead of {pct(was, 0)}."""
