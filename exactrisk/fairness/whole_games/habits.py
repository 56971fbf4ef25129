"""What a bot does differently from its rivals, counted in games that are followed move by move."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from exactrisk.base.display import in_words
from exactrisk.base.estimate import is_real
from exactrisk.fairness.whole_games.games import mean
from exactrisk.play.match import Match
from exactrisk.play.moves import NOWHERE, Action, Log, Move, Phase
from exactrisk.play.plain import engine, territories
from exactrisk.play.position import Position
from exactrisk.play.sampling.run import Run
from exactrisk.play.training.variation import tracks_of

_NOTABLE = 0.15  # the least difference that is worth telling, as a share of the larger figure
_MOVES, _LEAST_WATCHED = 50_000, 24  # it follows about so many moves, in at least so many games
_WATCHED_ROUNDS, _TOLD = 40, 3
_FEWEST = 8  # games in which both bots had the chance to show a habit


class Habit(NamedTuple):
    """Something to count, and the words for a bot that does more of it and for one that does less."""

    counted: str
    more: str
    less: str
    scale: float = 0  # a difference is judged against at least this, so that a rare deed makes no habit


class Difference(NamedTuple):
    """A habit in which two bots really differ, with the mean of each."""

    habit: Habit
    own: float
    field: float

    @property
    def size(self) -> float:
        """The difference, as a share of the larger figure."""
        return abs(self.own - self.field) / max(abs(self.own), abs(self.field), self.habit.scale)

    @property
    def reversed(self) -> Difference:
        """The same from the other bot's side."""
        return Difference(self.habit, self.field, self.own)

    @property
    def words(self) -> str:
        """What the first bot does."""
        return self.habit.more if self.own > self.field else self.habit.less


_ATTACKS = Habit("battles in a turn", "attacks more often", "attacks less often")
_KILLS = Habit("rivals put out in a turn", "puts weak rivals out", "leaves weak rivals alone")
_CARDS = Habit("cards in hand when it cashes", "saves its cards", "cashes its cards early")
_LEADER = Habit(
    "share of its battles against the strongest rival", "goes for the leader", "avoids the leader"
)
_STACK = Habit("share of its units in its largest army", "keeps its units together", "spreads its units out")
_BONUS = Habit("income from bonuses", "holds more bonuses", "holds fewer bonuses")
_GUARD = Habit(
    "share of its units on capitals and marked areas", "guards the goal", "leaves the goal less guarded"
)
_POINTS = Habit("points that its territories score", "holds more of what scores", "holds less of what scores")
_FORTIFY = Habit("fortifying moves in a turn", "fortifies more often", "fortifies less often")
_RECRUIT = Habit(
    "recruiting rolls in a turn", "recruits more before it moves", "recruits less and moves sooner"
)
_IN_A_TURN = (_ATTACKS, _KILLS, _FORTIFY, _RECRUIT)


def _of_move(
    match: Match, now: Position, move: Move, fought: set[int]
) -> Iterator[tuple[Habit, float, float]]:
    """What a move adds to each habit's count, and to the occasions that it is divided by."""
    if move.action in (Action.FIGHT, Action.ROLL) and move.target not in fought:
        fought.add(move.target)
        yield _ATTACKS, 1, 0
        rivals = [seat for seat in set(now.owners) if seat >= 0 and not match.are_allies(now.seat, seat)]
        if len({match.team[seat] for seat in rivals}) > 1 and now.owners[move.target] in rivals:
            strongest = max(rivals, key=lambda seat: territories.standing(now, [seat])[1])
            yield _LEADER, now.owners[move.target] == strongest, 1
    elif move.action == Action.CASH and not now.mid_turn:
        yield _CARDS, len(now.hands[now.seat]), 1
    elif move.action in (Action.FORTIFY, Action.RECRUIT):
        yield _FORTIFY if move.action == Action.FORTIFY else _RECRUIT, 1, 0
    elif move.action == Action.PLACE:
        for kind, count in zip(match.kinds[1:], move.units[1:], strict=True):
            name = match.rules.unit(kind).plural
            habit = Habit(f"share of {name} in its new units", f"buys more {name}", f"buys fewer {name}")
            yield habit, count, sum(move.units)


def _of_turn(match: Match, now: Position, seat: int) -> Iterator[tuple[Habit, float, float]]:
    """The same for the position that a seat's turn leaves."""
    stacks = {t: sum(now.stack(seat, t)) for t in now.held(seat)}
    yield from ((habit, 0, 1) for habit in _IN_A_TURN)
    yield _STACK, max(stacks.values(), default=0), sum(stacks.values())
    yield _BONUS, sum(pay.value for pay in match.bonuses if len(stacks.keys() & pay.members) >= pay.needed), 1
    if goals := {*now.capitals, *(t for areas in match.areas for t in areas)} - {NOWHERE}:
        yield _GUARD, sum(stacks.get(t, 0) for t in goals), sum(stacks.values())
    for track, levels in tracks_of(match).items():
        name = f"the {track} track"
        habit = Habit(f"levels of {name}", f"climbs {name}", f"skips {name}", 0.5)
        yield habit, sum(match.numbers[name] in stacks for name in levels), 1
    for number, name in enumerate(power.name for power in match.powers):
        habit = Habit(f"share of its turns with {name}", f"goes for {name}", f"does without {name}", 0.3)
        yield habit, now.powers[seat] >> number & 1, 1
    if match.points:
        yield _POINTS, sum(match.points[t] for t in stacks), 1


def _watched(run: Run, game: int, log: Log, side: int) -> dict[Habit, tuple[float, float]]:
    """Each habit's mean for one side in one game, and for the other sides."""
    match, now, fought = run.match, run.first_position(game), set[int]()
    sums: dict[Habit, np.ndarray] = defaultdict(lambda: np.zeros((2, 2)))
    for move, result in log:
        seat, round_, owner = now.seat, now.round, now.owners[move.target]
        found = list(_of_move(match, now, move, fought)) if round_ else []
        engine.apply(match, now, move, result)
        if move.action in (Action.FIGHT, Action.ROLL) and owner >= 0 and not now.is_alive(owner):
            # The last kill only says who won.
            found += [(_KILLS, 1, 0)] if now.phase != Phase.OVER else []
        if round_ and ((now.seat, now.round) != (seat, round_) or now.phase == Phase.OVER):
            found, fought = [*found, *_of_turn(match, now, seat)], set()
        for habit, *counts in found:
            sums[habit][int(match.team[seat] != side)] += counts
    return {
        habit: (own[0] / own[1], field[0] / field[1])
        for habit, (own, field) in sums.items()
        if own[1] and field[1]
    }


def differences(runs: Sequence[Run], games: int) -> list[Difference]:
    """The habits that set side 0 apart in the first run, side 1 in the second, and so on. The clearest is first."""
    seen: dict[Habit, list[tuple[float, float]]] = defaultdict(list)
    moves, runs = 0, [replace(run, max_rounds=min(run.max_rounds, _WATCHED_ROUNDS)) for run in runs]
    for game in range(games):
        side = game % len(runs)
        if not side and moves > _MOVES and game >= _LEAST_WATCHED:
            break
        moves += len(log := runs[side].log(game))
        for habit, pair in _watched(runs[side], game, log, side).items():
            seen[habit].append(pair)
    found = []
    for habit, pairs in seen.items():
        own, field = np.array(pairs).T
        one = Difference(habit, float(own.mean()), float(field.mean()))
        if len(pairs) >= _FEWEST and is_real(mean(own - field), len(seen)) and one.size > _NOTABLE:
            found.append(one)
    return sorted(found, key=lambda each: (each.size, each), reverse=True)


def told(found: Sequence[Difference]) -> str:
    """What a bot with these habits does, as the rest of a sentence."""
    return (
        in_words([one.words for one in found[:_TOLD]])
        or "plays much as the field does, with slightly different values"
    )
