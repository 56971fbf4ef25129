"""What the figures of a balance study mean, in plain words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from math import comb

from exactrisk.base.chance import percent
from exactrisk.base.display import in_words
from exactrisk.base.estimate import Estimate, gap, is_real
from exactrisk.fairness.whole_games.figures import Study
from exactrisk.fairness.whole_games.games import NOTICEABLE, points, side_names

_OFTEN = 0.01  # of games that do not end
_RARE = 0.05  # stalemates are called rare only if they are clearly below this


def _differ(one: Estimate, other: Estimate, by: float, among: int) -> bool:
    """Whether two figures from separate games are really apart, and by enough to matter."""
    return is_real(gap(one, other), among) and abs(one - other) > by


def verdicts(study: Study) -> list[str]:
    """A few sentences on each topic. The seats come first."""
    parts = (_on_bots(study), _on_length(study), _on_luck(study), _on_worth(study))
    return [study.fair_start.verdict, *(verdict for part in parts for verdict in part)]


def _on_bots(study: Study) -> Iterator[str]:
    names, ended = side_names(study._match), {bot: g for bot, g in study._played.items() if g.wins}
    among = comb(len(ended), 2) * (len(names) if names[2:] else 1)
    apart = [
        (abs(one.wins[side] - other.wins[side]), side, (a, b))
        for (a, one), (b, other) in combinations(ended.items(), 2)
        for side in range(len(names))
        if _differ(one.wins[side], other.wins[side], 2 * NOTICEABLE, among)
    ]
    if apart:
        _, side, pair = max(apart)
        shares = " but ".join(f"{percent(ended[bot].wins[side].value, 1)} with {bot}" for bot in pair)
        yield f"The bots disagree, so the edge depends on the style of play: {names[side]} wins {shares}."
    elif len(ended) > 1:
        yield f"The {len(ended)} bots agree on the seats' shares, to within 4 points or the sampling error."
    edges = {
        bot: (study._played[bot].largest_edge, games.largest_edge) for bot, games in study._fixed.items()
    }
    worse = [
        bot
        for bot, (was, now) in edges.items()
        if was and now and now > was and _differ(was, now, 0, len(edges))
    ]
    if worse:
        yield f"Take care with the extra units: they made the seats less even for {in_words(worse)}."


def _on_length(study: Study) -> Iterator[str]:
    half, most = study._main.length(0.5), study._main.length(0.95)
    if half is not None and most is not None:
        medians = {bot: length for bot, g in study._played.items() if (length := g.length(0.5))}
        others = [
            f"{n:.0f} with {bot}"
            for bot, n in medians.items()
            if _differ(n, half, half / 4, len(medians) - 1)
        ]
        but = f" The bots disagree on this: the median is {in_words(others)}." if others else ""
        yield f"Half of the games are over by round {half:.0f}, and 95% by round {most:.0f}.{but}"
    stalled = {bot: games.unfinished for bot, games in study._played.items() if games.unfinished > _OFTEN}
    limit = f"{study._main.run.max_rounds:,} rounds"
    if stalled:
        shares = in_words(
            [f"{percent(share.value, 1)} of games with {bot}" for bot, share in stalled.items()]
        )
        by_all = len(stalled) == len(study._played)
        finding = "The game can stall" if by_all else "The bots disagree on whether the game stalls"
        yield f"{finding}. After {limit} there was no winner in {shares}."
    else:
        played = sum(games.count for games in study._played.values())
        stopped = played - sum(int(games.finished.sum()) for games in study._played.values())
        rare = Estimate.share(stopped, played).high < _RARE
        finding = "Stalemates are rare" if rare else "These few games cannot show that stalemates are rare"
        yield f"{finding}: {stopped:,} of {played:,} games had not ended after {limit}."


def _on_luck(study: Study) -> Iterator[str]:
    if study.snowballing and (leads := study.snowballing.leader_wins):
        early = min(max(round((study.median_rounds or 0) / 4), 1), max(leads))
        yield (
            f"The leader after round {early} goes on to win {percent(leads[early].value, 0)} of games. In 9 "
            f"games out of 10, the winner has taken the lead for good by round {study.snowballing.decided:.0f}."
        )
    if study.skill is not None:
        strong, weak = study._rivals
        yield (
            f"Skill: {strong} wins {percent(study.skill.value, 0)} of its finished games against {weak} rivals, where "
            f"an equal player would win {percent(study._main.fair, 0)}."
        )
    if study.deal is not None:
        share = percent(study.deal.value, 0) if study.deal.low else f"at most {percent(study.deal.high, 0)}"
        yield (
            f"Luck: between equal players, the deal explains {share} of who wins. The "
            "rest comes from the dice and any cards."
        )


def _on_worth(study: Study) -> Iterator[str]:
    yield from filter(None, (_on_continents(study), _on_starts(study)))
    real = {name: loss for name, loss in study.tools.items() if is_real(loss, len(study.tools))}
    for name, loss in real.items():
        if loss > 0:
            yield f"A seat that had to do without {name} won less often, by {points(loss)} points."
        else:
            yield (
                f"A seat that had to do without {name} won more often, by {points(-loss)} points. So either that "
                f"part of the game is a trap, or {study._main.run.names[0]} uses it badly."
            )
    if idle := [name for name in study.tools if name not in real]:
        yield f"Having to do without {' or without '.join(idle)} made no clear difference to a seat's wins."


def _on_continents(study: Study) -> str:
    gains, ranking = study._continents
    if len(gains) < 2:
        return ""
    opening, best, worst = "For its size", ranking.best, ranking.worst
    if study._left_out:
        measured = f"Only {len(gains)} of the {len(gains) + len(study._left_out)} continents were measured."
        opening, best, worst = f"{measured} Among those, and for its size", None, None
    if not ranking.clear:
        return f"{opening}, no continent is clearly better to start with than another."
    top, bottom = ranking.clear[0]
    if best:
        named, finding = [top], f"{top} is the best continent to start with"
        if worst:
            named, finding = [top, bottom], f"{finding}, and {bottom} is the worst"
    elif worst:
        named, finding = [bottom], f"{bottom} is the worst continent to start with"
    else:
        named, finding = [top, bottom], f"{top} is a better continent to start with than {bottom}"
    changes = in_words(points(gains[name], "+") for name in named)
    them = "them" if named[1:] else "it"
    return f"{opening}, {finding}. Being dealt {them} changes a seat's share by {changes} points."


def _on_starts(study: Study) -> str:
    edges, ranking = study._starts
    if not edges:
        return ""
    if not ranking.clear:
        return "Apart from the order of play, no start on the board is clearly better than another."
    top, bottom = ranking.clear[0]
    if max(edges[top], -edges[bottom]) <= NOTICEABLE:
        return f"Apart from the order of play, each start is within {points(NOTICEABLE)} points of fair."
    findings = [f"the start of {top} is the best, by {points(edges[top])} points over fair"] * bool(
        ranking.best
    )
    if ranking.worst and len(edges) > 2:
        findings.append(f"the start of {bottom} is the worst, by {points(-edges[bottom])} points under fair")
    pair = (
        f"the start of {top} is better than that of {bottom}, by {points(edges[top] - edges[bottom])} points"
    )
    return f"Whoever moves first, {', and '.join(findings) or pair}."
