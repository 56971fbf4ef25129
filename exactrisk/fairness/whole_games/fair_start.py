"""`fair_start`: what each seat's place in the order of play is worth, in units.

A side's share of the wins grows about geometrically with its extra units. So one probe measures the rate, and
Newton's method on the logarithms of the shares does the rest. All tries use the same deals and dice.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import field, replace
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.chance import percent
from exactrisk.base.display import Summary, Table, in_words
from exactrisk.base.estimate import Estimate, gap
from exactrisk.base.files import PathLike
from exactrisk.base.progress import working
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.uses import GAME
from exactrisk.combat.solvers import combat_for
from exactrisk.fairness.whole_games.games import (
    NOTICEABLE,
    Games,
    Where,
    fresh,
    points,
    side_names,
    side_seats,
)
from exactrisk.play.bots.roster import Bot
from exactrisk.play.match import Match
from exactrisk.play.sampling.run import MAX_ROUNDS, Run
from exactrisk.play.seats import Players
from exactrisk.play.training.fitting import trained
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import question

Extras = tuple[int, ...]  # for each side

_MAX_PROBES = 6
_MAX_STEPS = 5
_CLEAR_EFFECT = 0.35  # in the logarithm of the odds: enough to stand out from the noise
_MOST_STEPS_OF_UNITS = 500
_TITLE = "Extra units in the first turn, and their effect"


class ExtrasTrial(NamedTuple):
    """The extras that are advised, and games without and with them, on a seed that the search never saw."""

    extras: Extras
    before: Games
    after: Games

    @property
    def helps(self) -> bool:
        """Whether there are any. There are only if the sides were uneven, and they leave them clearly more even."""
        return any(self.extras)


def _logs(games: Games) -> NDArray[np.float64]:
    """Half a win is added, so that a side that never wins still has a logarithm."""
    logs = np.log(games.rows.shares.sum(axis=0).round(6) + 0.5)
    return np.asarray(logs - logs.mean())


def _unevenness(games: Games) -> float:
    return float(np.square(games.edges).sum()) if games.wins else np.inf


def _search(play: Callable[[Extras], Games], sides: int, probe: int) -> Extras:
    tried = {(nothing := (0,) * sides): (start := play(nothing))}
    weakest, rate = int(_logs(start).argmin()), 0.0
    for _ in range(_MAX_PROBES):
        extras = tuple(probe if side == weakest else 0 for side in range(sides))
        tried[extras] = play(extras)
        gain = float(_logs(tried[extras])[weakest] - _logs(start)[weakest]) * sides / (sides - 1)
        rate, probe = gain / probe, 2 * probe
        if gain > _CLEAR_EFFECT:
            break
    extras = min(tried, key=lambda each: _unevenness(tried[each]))
    for _ in range(_MAX_STEPS if rate > 0 else 0):
        wanted = np.array(extras) - _logs(tried[extras]) / rate
        step = tuple(map(int, np.rint(wanted - wanted.min()).clip(0, _MOST_STEPS_OF_UNITS)))
        if step in tried:
            break
        tried[step] = play(step)
        # The newest two tries say how steep the curve is here, if they are far enough apart.
        moved, changed = np.array(step) - extras, _logs(tried[step]) - _logs(tried[extras])
        moved = moved - moved.mean()
        if (along := float(moved @ changed)) > _CLEAR_EFFECT * np.linalg.norm(moved):
            rate = along / float(moved @ moved)
        extras = step
    # Among tries that the noise cannot tell from the best, the smallest wins.
    near = min(map(_unevenness, tried.values())) + (1 - 1 / sides) / start.count
    return min((each for each in tried if _unevenness(tried[each]) <= near), key=sum)


def evened(
    now: Games, with_extras: Callable[[Extras], Run], probe: int, games: int | None, **where: Unpack[Where]
) -> ExtrasTrial:
    """Search for the extras that even out `now`, and test them. `with_extras` makes the run for each try."""
    sides = now.rows.shares.shape[1]
    if not now.is_uneven:
        return ExtrasTrial((0,) * sides, now, now)

    def play(extras: Extras) -> Games:
        run = with_extras(extras)
        return now if run is now.run else Games.of(run, now.count, **where)

    extras = _search(play, sides, probe)
    before = Games.enough(fresh(now.run), games, **where)
    if any(extras):
        after = Games.enough(fresh(with_extras(extras)), games, **where)
        was, left = before.largest_edge, after.largest_edge
        if was is not None and left is not None and gap(was, left).low > 0:
            return ExtrasTrial(extras, before, after)
    return ExtrasTrial((0,) * sides, before, before)


def seat_verdict(games: Games) -> str:
    """Whether the seats are even, in a sentence."""
    if (largest := games.largest_edge) is None:
        return f"No game ended within {games.run.max_rounds:,} rounds, so nothing can be said of who wins."
    fair, names = percent(games.fair, 0 if 100 % len(games.wins) == 0 else 1), side_names(games.run.match)
    if not games.is_uneven:
        even = "The seats are even" if largest.high < 0.05 else "These few games show no edge for any seat"
        return f"{even}: no share is more than {points(largest.high)} points from the fair {fair}."
    first, *others = sorted(games.uneven_sides, key=lambda side: games.wins[side] < games.fair)
    said = {
        side: f"{names[side]} wins {'only ' if win < games.fair else ''}{percent(win.value, 1)}"
        for side, win in enumerate(games.wins)
    }
    shares = in_words([f"{said[first]} of games", *(said[side] for side in others if names[2:])])
    return f"{shares[0].upper()}{shares[1:]}, where {fair} would be fair."


def outcome(test: ExtrasTrial) -> str:
    """What a fix did when it was tested, as the end of a sentence that names the fix."""
    shares = in_words([percent(win.value, 1) for win in test.after.wins])
    is_even = not test.after.is_uneven and max(map(abs, test.after.edges)) <= 2 * NOTICEABLE
    effect = "evens it out" if is_even else "narrows the gap"
    return f"{effect}: in {test.after.count:,} new games the shares were {shares}."


def trial_table(test: ExtrasTrial, title: str, extras: Sequence[int]) -> Table:
    """Each side's extra units, and its share without and with them, for a reader."""
    sides = zip(side_names(test.before.run.match), extras, test.before.wins, test.after.wins, strict=False)
    rows = [(name, extra, was.text(".1%"), now.text(".1%")) for name, extra, was, now in sides]
    return Table(title, ("seat", "extra units", "wins before", "wins after"), rows)


@result
class FairStart(Result):
    """Extra units for each seat's first turn, with the games that tested them. The shares are sampled."""

    seat_bonus: list[int] = figure(means="The extra units of each seat.")
    before: list[Estimate] = figure(means="Each seat's share of the wins without them, or each team's.")
    after: list[Estimate] = figure(means="The same with them.")
    verdict: str = figure(means="The answer in words.")
    _test: ExtrasTrial = field(compare=False)
    _seed: int

    @property
    def rules(self) -> Rules:
        """The rules with this `seat_bonus`."""
        rules = self._test.before.run.match.rules
        return rules.adjusted(seat_bonus=self.seat_bonus) if self._test.helps else rules

    def save(self, path: PathLike) -> None:
        """Write the rules with this `seat_bonus` as a rules file."""
        self.rules.save(path)

    @property
    def _extras(self) -> list[int]:
        sides = side_seats(self._test.before.run.match)
        return [sum(self.seat_bonus[seat] for seat in seats) for seats in sides]

    @property
    def table(self) -> Table:
        sides = zip(
            side_names(self._test.before.run.match), self._extras, self.before, self.after, strict=False
        )
        rows = [
            (*side, was.value, was.low, was.high, now.value, now.low, now.high) for *side, was, now in sides
        ]
        shares = ("before", "before_low", "before_high", "after", "after_low", "after_high")
        return Table(_TITLE, ("seat", "extra_units", *shares), rows, shares)

    @property
    def summary(self) -> Summary:
        run = self._test.before.run
        notes = ["Shares are of the games that ended, and the brackets are 95% intervals."]
        if run.seed != self._seed:
            notes.append(f"The search used seed {self._seed}, and the shares shown are from seed {run.seed}.")
        title, facts = f"A fair start on {run.match.board.label}", [("Seat bonus", str(self.seat_bonus))]
        table = trial_table(self._test, _TITLE, self._extras)
        return Summary(title, facts, [table], [*notes, *run.match.notes], opening=[self.verdict])

    @property
    def about(self) -> dict[str, Any]:
        games = self._test.before
        return games.run.about() | {"seed": self._seed, "games": games.count, "sampled": True, "exact": False}


def _seat_bonus(match: Match, extras: Extras) -> list[int]:
    """Allies share their team's units, in whole tokens."""
    token = combat_for(match.rules).token
    shared = {
        seat: token * len(range(place, extra, len(seats)))
        for seats, extra in zip(side_seats(match), extras, strict=True)
        for place, seat in enumerate(seats)
    }
    return [shared[seat] for seat in range(len(match.seats))]


def priced(now: Games, games: int | None, **where: Unpack[Where]) -> tuple[FairStart, ExtrasTrial]:
    """The seat bonus for games that have been played already, and the trial behind it."""
    match = now.run.match

    def with_extras(extras: Extras) -> Run:
        if (given := tuple(_seat_bonus(match, extras))) == match.seat_bonus:
            return now.run
        return replace(now.run, match=replace(match, seat_bonus=given))

    probe = max(match.base_income[len(match.names) // len(match.seats)], 3)
    test = evened(now, with_extras, probe, games, **where)
    chosen = _seat_bonus(match, test.extras) if test.helps else list(match.seat_bonus)
    verdict = seat_verdict(now)
    if test.helps:
        verdict += f" Giving the seats {in_words(chosen)} extra units in their first turn {outcome(test)}"
    elif now.is_uneven:
        verdict += (
            " No list of extra units that was tried made new games clearly more even, so none is advised."
        )
    was, left, seed = test.before.wins, test.after.wins, now.run.seed
    return FairStart(seat_bonus=chosen, before=was, after=left, verdict=verdict, _test=test, _seed=seed), test


@question(GAME)
def fair_start(
    board: BoardLike = "classic",
    rules: RulesLike | None = None,
    *,
    players: Players = None,
    games: int | None = None,
    bots: Bot | Sequence[Bot] = "planner",
    seed: int = 1,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    cluster: Any = None,
) -> FairStart:
    """Find how many extra units each seat needs in its first turn for all seats to win equally often.

    Bots play the same deals and dice with different lists of units. The smallest list that comes closest to
    even is then tested on new games, and is advised only if it helps. Seats that are already within 2 points
    of an equal share get no extra units.

    Parameters
    ----------
    rules
        A preset's name, a rules file or a `Rules`. By default the board's own rules are used.
    games
        How many games to play for each try. By default, enough to know each share to 1.5 points.
    bots
        One bot for all the seats, or a list with one for each, as for `simulate`.
    seed
        The number that fixes the deals and the dice of the search. The test uses the next number.
    max_rounds
        A game that is still going after this many rounds is stopped, and is nobody's win.

    Returns
    -------
    FairStart
        `seat_bonus` is the list of units, and `rules` has it applied. `before` and `after` are the seats'
        shares of the wins in the test, and `verdict` says it all in words.

    Examples
    --------
    >>> import exactrisk as er
    >>> rules = er.load_rules("classic", cards="none", units_each=3)
    >>> er.fair_start("classic", rules, players=2, bots="greedy").seat_bonus
    [0, 5]
    """
    run = trained(Run.of(board, rules, players, bots, seed, max_rounds), workers, cluster)
    where = Where(workers=workers, cluster=cluster)
    with working("Pricing the seats"):
        start, _ = priced(Games.enough(run, games, **where), games, **where)
    return start
