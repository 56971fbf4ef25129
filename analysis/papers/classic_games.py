"""The classic paper's sections on the missions, on what decides a whole game, and on the continents."""

from __future__ import annotations

from statistics import fmean
from typing import Any

import exactrisk as er
from analysis.papers import common
from analysis.papers.common import CLASSIC, span
from analysis.studies import classic
from analysis.studies.classic import BOXED, CROWDS, DEALT, MISSIONS
from analysis.studies.fields import EARLY, board, deal_share, skill, study
from exactrisk.base.estimate import gap, is_real
from exactrisk.fairness.whole_games.luck import REPLAYS
from exactrisk.output.papers import boards
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import gain, listing, num, pct, points

GAMES, CROWD = 2000, 4
DEALS = {2: 400, CROWD: 100}  # by the number of players


def continent_costs(paper: Paper) -> None:
    """What a model of their costs says of the continents."""
    boards.continent_prices(paper, board("classic", 0), CLASSIC)
    values, whole = (
        er.boards.continent_values("classic"),
        er.income("classic", board("classic", 0).territories),
    )
    paper.say(
        f"""*Against the income.* The whole board pays {whole.base} units for its territories, and
        {whole.total - whole.base} for its continents. So continents are <<the larger prize>>. Whether that is too
        much is a matter of taste.""",
        whole.total > 2 * whole.base,
    )
    paper.check("only Africa pays too little", list(values.too_little) == ["Africa"])
    answer = "In a model of their costs, Africa pays too little. Whole games do not confirm it."
    paper.verdicts[-1] = paper.verdicts[-1]._replace(
        answer=answer, figure="see @continents", basis="exact model"
    )


def missions(paper: Paper) -> str:
    """How often each mission wins."""
    paper.section("Are the missions equal?", 2)
    found = {n: classic.missions(MISSIONS[n], GAMES) for n in CROWDS}
    means = {
        n: {name: fmean(field[name] for field in each.values()) for name in each["trained"]}
        for n, each in found.items()
    }
    order = sorted(
        means[CROWDS[-1]], key=lambda name: -fmean(m[name] * n for n, m in means.items() if name in m)
    )
    best, worst = order[0], order[-1]
    fields = [field for each in found.values() for field in each.values()]
    times = [each[best] / each[worst] for each in means.values()]
    margin = max(won.high - won for field in fields for won in field.values())
    paper.say(
        f"""They are not (@missions). “{best}” <<wins more often than “{worst}” in each field>>, with any number of
        players, by more than chance would explain among so many missions. It wins {num(min(times), 1)} to
        {num(max(times), 1)} times as often, depending on the number of players. The bots do not guess and block each
        other's missions, which might narrow the gap. With four players that gap is <<larger than the one between the
        first seat and the last>>, so the card that a player draws matters more than where it sits.""",
        all(field[best] > field[worst] for field in fields)
        and all(is_real(gap(field[best], field[worst]), len(order) ** 2 // 2) for field in fields),
        means[CROWD][best] - means[CROWD][worst]
        > max(study(MISSIONS[CROWD]).wins(0)) - min(study(MISSIONS[CROWD]).wins(-1)),
    )
    caption = f"""The share of the games that a player wins when it is dealt each mission, from the lowest field to the
    highest. Each field played {num(GAMES)} games, and each figure is good to {points(margin, 0)} points. A mission to
    destroy a seat becomes one for 24 territories if its holder is that seat, or if another player does it."""
    rows = [
        (
            name,
            *(span(f[name] for f in each.values()) if name in means[n] else "" for n, each in found.items()),
        )
        for name in sorted(order, key=lambda name: name if name.startswith("Destroy") else "")
    ]
    paper.check("it wins over twice as often", min(times) > 2)
    paper.table("missions", caption, ("Mission", *(f"{n} players" for n in CROWDS)), rows)
    figure = f"with four, {pct(means[CROWD][best], 0)} against {pct(means[CROWD][worst], 0)}"
    answer = f"No. “{best}” wins far more often than “{worst}”."
    common.sampled(paper, "Are the missions equal?", answer, figure, study(MISSIONS[CROWD]).gain)
    return (
        f"""Our {len(order)} missions are unequal too, and “{best}” wins over twice as often as “{worst}”."""
    )


def what_decides(paper: Paper) -> str:
    """How much of a game is skill, the deal, or an early lead?"""
    paper.section("Is a whole game dice, or skill?", 2)
    setups = {2: BOXED, CROWD: DEALT[CROWD]}
    strong: list[Any] = [
        skill(setup, "greedy", 600 if n == 2 else 400).values() for n, setup in setups.items()
    ]
    deal: list[Any] = [deal_share(setup, DEALS[n]).values() for n, setup in setups.items()]
    early: list[Any] = [[field.early_leader for field in study(s).fields.values()] for s in setups.values()]
    paper.say(
        f"""Between very unequal players, <<skill decides nearly all games>> (@decides). In the boxed game for two, a
        bot from any field beats greedy at least {pct(min(strong[0]).value, 0)} of the time, with the seats taken in
        turn.""",
        all(won.low > 0.85 for each in strong for won in each),
    )
    paper.say(
        f"""Between equals, chance has to pick the winner. To see which chance, we played each deal {REPLAYS} times with
        new dice. If the deal settled a game, those plays would have the same winner. In fact it explains <<less than a
        quarter>> of the variance in who wins, and the dice and cards explain the rest. An early lead in territories
        <<is nearly decisive with two players, but not with four>>.""",
        all(part is not None and part.high < 1 / 4 for each in deal for part in each),
        min(early[0]) > 0.85 and max(early[1]) < 0.5,
    )
    rows = {
        "One strong bot wins among greedy ones": strong,
        "Variance in who wins that the deal explains": deal,
        f"The leader after round {EARLY} wins": early,
    }
    caption = f"""What decides a game, from the lowest field to the highest, with the widest margin in points. The
    second row is from {DEALS[2]} deals in each field for two players, and {DEALS[CROWD]} for four."""
    headings = ("", "Boxed game for two", "Plain deal for four")
    paper.table(
        "decides",
        caption,
        headings,
        [
            (
                label,
                *(
                    f"{span(column, 1)}, ±{points(max(max(x.high - x, x - x.low) for x in column))}"
                    for column in row
                ),
            )
            for label, row in rows.items()
        ],
    )
    answer, figure = (
        "Yes. A strong bot nearly sweeps one that only attacks.",
        f"it wins {span(strong[0])} of games for two",
    )
    common.sampled(paper, "Does skill matter in a whole game?", answer, figure, study(BOXED).gain)
    return f"In whole games for two, a strong bot beats a simple one {span(strong[0])} of the time."


def continents(paper: Paper) -> None:
    """What is each continent worth in play?"""
    paper.section("What is a continent worth in play?", 2)
    gains, ranking, disputed = study(DEALT[CROWD]).continents
    lands = {bonus.name: bonus for bonus in board("classic", 0).continents}
    real = [land for land, gained in gains.items() if gained > 0 and is_real(gained, len(gains))]
    beaten = {worse: [a for a, b in ranking.clear if b == worse] for _, worse in ranking.clear}
    pairs = listing(f"{worse} is worse than {listing(better)}" for worse, better in beaten.items())
    paper.say(
        f"""Winners hold continents because they are winning, so we changed the deal instead of watching. One of four
        seats got a whole continent in exchange for other territories, and we compared its wins with those from the
        unchanged deals (@worth). The gain is clear for
        {"each of the six" if len(real) == len(gains) else listing(real)}. For its size, {pairs or "none"} in each
        field, once we allow for the number of pairs compared. Australia leads the pooled figures, but <<in some field
        it trails another continent>>. So <<no continent is clearly the best or the worst>>, these games do not
        confirm the ranking of @continents, and we advise no change to the bonuses.""",
        any(better == "Australia" for better, _ in disputed) and ranking.order[0] == "Australia",
        not ranking.best and not ranking.worst,
    )
    rows = [
        (name, size, lands[name].value, gain(gains[name]), points(gains[name] / size))
        for name in ranking.order
        for size in [len(lands[name].territories)]
    ]
    caption = (
        "The points that being dealt a continent adds to a seat's share of the wins, over all the fields."
    )
    paper.table("worth", caption, ("Continent", "Size", "Bonus", "Gain", "For each territory"), rows)
