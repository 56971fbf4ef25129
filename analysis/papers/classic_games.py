"""The classic paper's sections on what decides a whole game, and on the continents."""

from __future__ import annotations

import numpy as np

import exactrisk as er
from analysis.papers.classic_seats import SEED
from analysis.papers.common import CLASSIC
from analysis.papers.sources import DOMINATION
from analysis.studies import classic as study
from exactrisk.base.estimate import gap, is_real
from exactrisk.fairness.whole_games.luck import REPLAYS, snowballing
from exactrisk.output.papers import boards
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import amount, gain, listing, num, pct, points, share

BOARD = er.load_board("classic")
CROWD, GAMES, EARLY = 4, 1000, 3
DEALS = {2: 1000, CROWD: 150}  # by the number of players
DOMINATION_SKILL, DOMINATION_ROUNDS = (0.93, 0.99), (10, 15)


def what_decides(paper: Paper) -> str:
    """How much of a game is skill, the deal, or an early lead?"""
    paper.section("Is a whole game dice, or skill?", 2, "skill")
    games, tables = GAMES, (2, CROWD)
    plain = [study.played("classic", players, "planner", games, SEED) for players in tables]
    skill = [study.skill("classic", players, "greedy", games, SEED) for players in tables]
    deal = [study.deal_share("classic", players, DEALS[players], SEED) for players in tables]
    snow = list(map(snowballing, plain))
    early = [each.leader_wins[EARLY] for each in snow]
    paper.say(
        f"""Between very unequal players, <<skill decides nearly all games>> (@decides). One planner beats a greedy
        bot in {pct(skill[0])} of duels, taking each seat in turn, and beats three of them in {pct(skill[1])} of
        games. Domination's bot {paper.cite(DOMINATION)} scores {listing(pct(x, 0) for x in DOMINATION_SKILL)} against
        a bot like greedy, and its own games last about {listing(DOMINATION_ROUNDS)} rounds.""",
        all(won.low > 0.85 for won in skill),
    )
    paper.say(
        f"""Between equal players, chance has to pick the winner. To see which chance, we played each deal {REPLAYS}
        times with new dice, using {num(DEALS[2])} deals for duels and {DEALS[CROWD]} for larger games. If the deal
        settled a game, those plays would have the same winner. In fact it explains <<less than a fifth>> of the
        variance in who wins, and the dice and cards explain the rest. We also followed the _leader_, which is the
        seat with the most territories, and then the most units. An early lead <<means far more in a duel>>: the
        leader after round {EARLY} wins {pct(early[0], 0)} of duels, but only {pct(early[1], 0)} of games for
        {CROWD}.""",
        all(part is not None and part.high < 1 / 5 for part in deal),
        gap(*early).low > 0.2,
    )
    rows = {
        "One planner beats greedy bots": map(share, skill),
        "Variance that the deal explains": map(share, deal),
        f"The leader after round {EARLY} wins": map(share, early),
        "Changes of leader in a game": (amount(each.lead_changes, 1) for each in snow),
        "Half of the games are over by round": (amount(each.length(0.5)) for each in plain),
        "Nineteen in twenty are over by round": (amount(each.length(0.95)) for each in plain),
        "Games that do not end": (share(each.unfinished) for each in plain),
    }
    caption = f"""What decides a game. All rows but the second are from {num(games)} games, and all but the first are
        between planners."""
    paper.table(
        "decides", caption, ("", *(f"{n} players" for n in tables)), [(k, *v) for k, v in rows.items()]
    )
    paper.verdict(
        "Does skill matter in a whole game?",
        "Yes. A strong bot nearly sweeps a simple one.",
        f"it wins {share(skill[0])} of duels",
        basis="sampled",
        level="whole game",
    )
    return f"""In whole games skill matters greatly: a strong computer player beats a simple one {pct(skill[0])}
    of the time."""


def continents(paper: Paper) -> str:
    """What does each continent cost, and what is it worth in play?"""
    paper.section("The continents", label="lands")
    paper.say(
        """A _continent_ pays a _bonus_ of extra units each turn to a player who holds all of it (@board). We judge the
        bonuses twice: by what each continent costs, which is exact but rests on assumptions, and by what it does in
        games."""
    )
    boards.board_figure(paper, BOARD, "The classic board. A line joins territories that share a border.")
    paper.section("What does each cost?", 2)
    boards.continent_prices(paper, BOARD, CLASSIC)

    paper.section("What is each worth in play?", 2)
    games = GAMES
    (strong, ranking, _), (simple, *_) = (
        study.continent_worth(CROWD, bot, games, SEED) for bot in ("planner", "greedy")
    )
    sizes = {bonus.name: len(bonus.territories) for bonus in BOARD.continents}
    real = [land for land, gained in strong.items() if gained > 0 and is_real(gained, len(strong))]
    head_start = (
        f"Among planners, {f'the gain is clear for {listing(real)}' if real else 'no gain is clear'}."
    )
    answer = "For its size, none is clearly better than another."
    if ranking.best:
        answer = f"For its size, {ranking.best} is the best."
    elif ranking.clear:
        answer = "For its size, {} is better than {}, but none beats all the others.".format(
            *ranking.clear[0]
        )
    paper.say(
        f"""Winners hold continents because they are winning, so watching games cannot tell us what one is worth. We
        therefore changed the deal. One of {CROWD} seats was dealt a whole continent in exchange for other
        territories, and we compared its wins with those from the unchanged deals (@worth).
        Our tests allow for the number of continents compared.
        {head_start} {answer} <<A continent is worth more on the whole among planners>> than among greedy bots, which
        do not guard what they hold. The sizes depend so much on the bot that we advise no change to the bonuses.""",
        sum(strong.values()) > 1.5 * sum(simple.values()),
    )
    paper.table(
        "worth",
        f"The points that being dealt a continent adds to a seat's share of the wins, from {num(games)} games each.",
        ("Continent", "Size", "Bonus", "Among planners", "For each territory", "Among greedy bots"),
        [
            (
                n,
                sizes[n],
                BOARD.bonus(n).value,
                gain(strong[n]),
                points(strong[n] / sizes[n]),
                gain(simple[n]),
            )
            for n in ranking.order
        ],
    )
    paper.verdict(
        "Which continent is the best to be dealt?",
        answer,
        f"the gains run from {points(min(strong.values()))} to {points(max(strong.values()))} points",
        basis="sampled",
        level="whole game",
    )
    return f"""Being dealt a continent changes a strong player's share in a game for {CROWD} by
    {points(float(np.mean(list(strong.values()))), 0)} points on average."""
