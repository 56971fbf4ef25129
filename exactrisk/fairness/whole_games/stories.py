"""What happens in games that are followed move by move: who puts whom out, who earns what, and which rules act."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

from exactrisk.boards.board import Board
from exactrisk.boards.parts import BORDER_TYPES, Border
from exactrisk.fairness.whole_games.fields import Fields
from exactrisk.play.match import Match
from exactrisk.play.moves import NOWHERE, Action, Move, Phase
from exactrisk.play.plain import engine, holdings, income
from exactrisk.play.position import Position
from exactrisk.play.sampling.run import Run
from exactrisk.play.training.variation import tracks_of

_SHARE, _WATCHED = 0.125, (6, 450)  # of an experiment, and the fewest and the most games
_SHORTEST = 20  # rounds, before a game is given up
_ATTACKS = (Action.ROLL, Action.FIGHT)


class Out(NamedTuple):
    """A seat that was put out of a game."""

    victim: int
    killer: int
    territory: str
    round: int


class Turn(NamedTuple):
    """A seat as one of its turns starts."""

    income: int
    land: int
    continents: frozenset[str]


@dataclass
class Story:
    """One game."""

    run: Run
    number: int
    shares: tuple[float, ...] = ()  # by seat, and empty if it did not end
    rounds: int = 0
    dealt: tuple[int, ...] = ()  # each seat's territories as its first move is due, if one ever is
    turns: dict[tuple[int, int], Turn] = field(default_factory=dict)  # by round and seat
    outs: list[Out] = field(default_factory=list)
    battles: Counter[str] = field(default_factory=Counter)
    held: Counter[tuple[str, int]] = field(
        default_factory=Counter
    )  # the turns that started with a seat there
    used: Counter[str] = field(default_factory=Counter)  # by the names of `rules_in`
    absent: set[str] = field(default_factory=set)  # the missions that were not dealt


def _special(board: Board) -> dict[str, Border]:
    """The borders that can be crossed, but are not ordinary, by name."""
    found = {}
    for border in board.borders:
        marks = [border.type] * (border.type != "normal") + ["river"] * border.river
        marks = ["one-way"] * border.one_way + (marks or ["modified"] * bool(border.attack or border.defence))
        if marks and border.type != "view":
            ends = (border.source, border.target)
            between = (
                "from {} to {}".format(*ends) if border.one_way else "between {} and {}".format(*sorted(ends))
            )
            found[f"the {' '.join(marks)} border {between}"] = border
    return dict(sorted(found.items()))


def _goals(match: Match) -> list[str]:
    """A name for each of the match's goals. Those that `victory` stands for come first."""
    written = [f"the goal to {goal.holds}" for goal in match.rules.strategy.goals]
    return [f"victory by {match.turn.victory}"] * (len(match.goals) - len(written)) + written


def rules_in(match: Match, board: Board) -> dict[str, str]:
    """The rules that a game may or may not bring into play, each with what is done with it."""
    found = {"cards": "cashed"} if any(turn.cards != "none" for turn in match.turns) else {}
    if any(turn.purchases != "none" or (turn.unit_cards and turn.cards != "none") for turn in match.turns):
        found |= {match.rules.unit(kind).plural: "bought" for kind in match.kinds[1:]}
    for track, levels in tracks_of(match).items():
        found |= dict.fromkeys([f"the {track} power", *(f"the level {name}" for name in levels)], "taken")
    found |= {f"the power {p.name}": "taken" for p in match.powers if p.seats and p.name not in match.numbers}
    found |= dict.fromkeys([*_goals(match), *(f"the mission {each.name}" for each in match.missions)], "met")
    return found | dict.fromkeys(_special(board), "crossed")


class _Watcher:
    def __init__(self, run: Run, number: int, board: Board) -> None:
        self.story, self.match = Story(run, number), run.match
        self._borders: dict[tuple[str, str], list[tuple[str, Border]]] = {}
        for name, border in _special(board).items():
            for arc in border.arcs:
                self._borders.setdefault(arc, []).append((name, border))
        self._levels = {level: track for track, levels in tracks_of(run.match).items() for level in levels}
        self._fought, self._powers = set[tuple[int, int]](), [0] * len(run.bots)

    def _turn(self, now: Position) -> None:
        match, story, held = self.match, self.story, {self.match.names[t] for t in now.held(now.seat)}
        if not story.turns:
            story.dealt = tuple(len(now.held(seat)) for seat in range(len(match.seats)))
        story.held.update(zip(match.names, now.owners, strict=True))
        whole = frozenset(land.name for land in match.board.continents if held.issuperset(land.territories))
        story.turns[now.round, now.seat] = Turn(income.earned(match, now), len(held), whole)
        story.rounds = now.round
        self._fought.clear()

    def _crossed(self, now: Position, move: Move) -> Iterator[str]:
        match, ways, path = self.match, holdings.ways(self.match, now), [move.source, move.target]
        if move.action == Action.FORTIFY and move.target not in ways.fortify_to[move.source]:
            roads = {
                t: [end for end in ways.fortify_to[t] if now.holds(now.seat, end)] for t in now.held(now.seat)
            }
            path = nx.shortest_path(nx.DiGraph(roads), *path)
        for source, target in pairwise(path):
            for name, border in self._borders.get((match.names[source], match.names[target]), ()):
                uses = BORDER_TYPES[border.type]
                if move.action == Action.FORTIFY:
                    yield from [name] * ("fortify" in uses)
                elif "attack" in uses and ("occupy" in uses) == ways.arcs[source][target].occupies:
                    yield name

    def before(self, now: Position, move: Move) -> None:
        """Note a move that is about to be made."""
        match, story = self.match, self.story
        if (now.round, now.seat) not in story.turns:
            self._turn(now)
        is_new = (move.source, move.target) not in self._fought
        if move.action in _ATTACKS and is_new:
            story.battles[match.names[move.target]] += 1
            self._fought.add((move.source, move.target))
        crosses = move.action in (Action.MARCH, Action.FORTIFY) or (move.action in _ATTACKS and is_new)
        if self._borders and crosses and move.source != NOWHERE:
            story.used.update(self._crossed(now, move))
        elif move.action == Action.CASH:
            story.used["cards"] += 1
        elif move.action == Action.PLACE:
            for kind, count in zip(match.kinds, move.units, strict=True):
                story.used[match.rules.unit(kind).plural] += count

    def after(self, now: Position, move: Move, seat: int, owner: int) -> None:
        """Note what a seat's move has done to a territory that `owner` had."""
        match, story, name = self.match, self.story, self.match.names[move.target]
        if move.target != NOWHERE and now.owners[move.target] != owner:
            if owner >= 0 and owner != seat and not now.is_alive(owner):
                story.outs.append(Out(owner, seat, name, story.rounds))
            if name in self._levels:
                story.used.update([f"the level {name}", f"the {self._levels[name]} power"])
        for was, has in zip(self._powers, now.powers, strict=True) if now.powers != self._powers else ():
            story.used.update(
                f"the power {p.name}" for n, p in enumerate(match.powers) if (has & ~was) >> n & 1
            )
        self._powers = list(now.powers)

    def ended(self, now: Position, missions: list[int]) -> Story:
        """The story, with the goals that were met."""
        match, story = self.match, self.story
        story.shares, side = (
            tuple(map(float, now.shares or ())),
            holdings.members(match, match.team[now.seat]),
        )
        if has_won := bool(now.shares and now.shares[now.seat]):
            goals = zip(_goals(match), match.goals, strict=True)
            story.used.update(
                {n for n, g in goals if g.seats & {*side} and holdings.meets(now, g.holding, side)}
            )
        story.absent = {
            f"the mission {each.name}" for n, each in enumerate(match.missions) if n not in missions
        }
        for seat, number in enumerate(missions):
            if number != NOWHERE:
                mission = match.missions[number]
                is_met = has_won and seat == now.seat and holdings.is_met(match, now, mission, side)
                story.used[f"the mission {mission.name}"] += now.missions[seat] == NOWHERE or is_met
        return story


def _followed(run: Run, number: int, board: Board) -> Story:
    watcher, now = _Watcher(run, number, board), run.first_position(number)
    missions = list(now.missions)
    for move, result in run.log(number):
        seat, owner, is_played = now.seat, now.owners[move.target], now.round and now.phase != Phase.REFUGE
        if is_played:
            watcher.before(now, move)
        engine.apply(run.match, now, move, result)
        if is_played:
            watcher.after(now, move, seat, owner)
    return watcher.ended(now, missions)


def stories(fields: Fields) -> Mapping[str, list[Story]]:
    """The first games of each field. One that stalls is followed only for twice as long as most games last."""
    ended = fields.pooled.rows.rounds[fields.pooled.finished]
    longest, found = max(2 * int(sorted(ended)[len(ended) * 9 // 10]) if len(ended) else 0, _SHORTEST), {}
    for name, games in fields.played.items():
        few, many = (count // len(fields.played) for count in _WATCHED)
        run = replace(games.run, max_rounds=min(games.run.max_rounds, longest))
        count = min(fields.count(name, _SHARE, few), int(many * max(fields.budget.scale, 1)), games.count)
        found[name], block, own = list[Story](), None, run
        for number, its in enumerate(games.blocks[:count]):
            own, block = own if its == block else run.in_order_of(number), its
            found[name].append(_followed(own, number, fields.design.board))
            fields.budget.task.counted += 1 / _SHARE
    return found
