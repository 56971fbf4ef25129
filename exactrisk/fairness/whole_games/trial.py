"""The one test that every change must pass: new games in each field, for each number of players."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from exactrisk.base.chance import percent
from exactrisk.base.display import Table, in_words
from exactrisk.base.estimate import gap
from exactrisk.fairness.whole_games.fields import Design, Fields
from exactrisk.fairness.whole_games.games import NOTICEABLE, Games, points, side_names, with_bots
from exactrisk.fairness.whole_games.strength import adapted

# Each test takes the next seeds, and a search takes seeds that no test will reach.
TESTING, SEARCHING = 1, 100
_STALLING = 0.03  # more of the games
_LEFT = 2 / 3  # of an edge, at most, for a change to be worth advising


def tested(fields: Fields, design: Design) -> Fields:
    """The fields in new games of a changed design. A strategy that has come to beat the first makes one more."""
    after = fields.under(design, TESTING)
    if (
        fields.adapts
        and (style := adapted(after.first.run, fields.budget))
        and style.name not in after.played
    ):
        return after.joined(style.name, with_bots(after.first.run, style))
    return after


def _edge(games: Games) -> float:
    return games.largest_edge or 0.0


def _is_worse(before: Games, after: Games) -> bool:
    """Whether a large edge has grown. Harm needs less proof than help, so growing by more than its margin will do."""
    was, now = before.largest_edge, after.largest_edge
    if was is None or now is None or now <= 2 * NOTICEABLE:
        return False
    return gap(now, was).low > 0 or now - was > max(NOTICEABLE, after.margin)


def stalls(before: Fields, after: Fields) -> dict[str, str]:
    """For each field in which clearly more games stall, that in words."""
    shares = {
        n: (before.played[n].unfinished, now.unfinished)
        for n, now in after.played.items()
        if n in before.played
    }
    return {
        name: f'stalemates rose from {percent(was.value, 0)} to {percent(now.value, 0)} with "{name}"'
        for name, (was, now) in shares.items()
        if gap(now, was).low > _STALLING
    }


def _harms(before: Fields, after: Fields, seats: bool) -> Iterator[str]:
    """Even seats make a stand-off likelier among those who like to wait, so only the first field's stalemates count."""
    yield from filter(None, [stalls(before, after).get(next(iter(after.played)))])
    for name, now in after.played.items() if seats else ():
        was = before.played.get(name) or max(before.played.values(), key=_edge)
        if now.is_uneven and _is_worse(was, now):
            yield f'the largest edge rose from {points(_edge(was))} to {points(_edge(now))} points with "{name}"'


def harm(before: Sequence[Fields], after: Sequence[Fields], seats: bool = True) -> str:
    """In words, how a change made more games stall, or the `seats` less even in any field; or else nothing."""
    return in_words(
        each + (f" and {len(now.match.seats)} players" if after[1:] else "")
        for was, now in zip(before, after, strict=True)
        for each in _harms(was, now, seats)
    )


def evens(before: Fields, after: Fields) -> bool:
    """Whether a change clearly took a third off the largest edge over all fields, and no field's grew to matter."""
    if not (before.pooled.wins and after.pooled.wins):
        return False
    was, now = max(zip(before.pooled.edges, after.pooled.edges, strict=True), key=lambda pair: abs(pair[0]))
    moved = gap(was, now) if was > 0 else gap(now, was)
    worst = max(map(_edge, before.finishing.values()))
    edges = (
        (_edge(before.played[n]) if n in before.played else worst, _edge(g))
        for n, g in after.finishing.items()
    )
    return (
        moved.low > 0
        and all(left <= max(old, 2 * NOTICEABLE) for old, left in edges)
        and _edge(after.pooled) < min(abs(was) - NOTICEABLE / 2, _LEFT * abs(was))
    )


def shares_in(after: Fields) -> str:
    """The sides' shares in a test, in words."""
    shares = in_words([percent(win.value, 1) for win in after.pooled.wins])
    return f"in {after.pooled.count:,} new games the shares were {shares}" if shares else "no new game ended"


def outcome(after: Fields) -> str:
    """What a fix for the seats did when it was tested, as the end of a sentence that names the fix."""
    games, each = after.pooled, after.finishing.values()
    is_even = not games.is_uneven and all(_edge(one) <= 2 * NOTICEABLE or not one.is_uneven for one in each)
    effect = "evens it out" if is_even and _edge(games) <= 2 * NOTICEABLE else "narrows the gap"
    most = max(map(_edge, each), default=0)
    left = "but one field had an edge of" if most > 2 * NOTICEABLE else "and no field had an edge over"
    worst = f", {left} {points(most)} points" if len(each) > 1 else ""
    return f"{effect}: {shares_in(after)}{worst}."


def comparison(before: Fields, after: Fields, title: str) -> Table:
    """Each side's share without and with a change, in each field."""

    def shares(games: Games | None) -> list[str]:
        return [win.text(".1%") for win in games.wins] if games and games.wins else ["-"] * len(names)

    names = side_names(before.match)
    rows = [
        (field, *cells)
        for field, now in after.played.items()
        for cells in zip(names, shares(before.played.get(field)), shares(now), strict=True)
    ]
    return Table(title, ("field", "seat", "wins before", "wins after"), rows)
