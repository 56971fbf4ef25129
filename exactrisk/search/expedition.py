"""An army on a board, the garrisons in its way, and the route that it takes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import networkx as nx

from exactrisk.base.chance import Number, percent
from exactrisk.base.display import Summary, Table
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.limits import Clock
from exactrisk.base.result import Result
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import fold, listed
from exactrisk.boards.terrain import board_under, ways_in
from exactrisk.combat.budget import wants_exact
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.search.attack_outcomes import staying
from exactrisk.search.conquest import best_plan
from exactrisk.search.front import MOST_UNITS, Front
from exactrisk.search.marching import Fights, March, Step
from exactrisk.search.upper_bound import ceiling

USUAL_GARRISON = 3


@dataclass(frozen=True)
class Fork:
    """What stands for the campaign of an army that splits. Each tuple has an entry for each conquest."""

    win: Number
    sources: tuple[str, ...]
    move_in: tuple[int | None, ...]  # in a turn of middling luck

    @property
    def taken(self) -> tuple[Number | None, ...]:
        """The order follows the dice, so only the last entry is known: the chance of taking them all."""
        return (*(None,) * (len(self.sources) - 1), self.win)


@dataclass(frozen=True, repr=False)
class Route(Result):
    """A `path` from its start, and the chance to `win` all of it.

    `proved_best` says that no better plan exists among those that were searched, which the notes describe.
    If it is false, another plan may be better by up to `gap`, which is a float.
    """

    title: str
    path: tuple[str, ...]
    win: Number
    proved_best: bool
    gap: float
    campaign: Any
    steps: tuple[Step, ...]
    about: Mapping[str, Any]
    notes: tuple[str, ...]

    @property
    def exact(self) -> bool:
        """Whether `win` is a fraction."""
        return not isinstance(self.win, float)

    @property
    def summary(self) -> Summary:
        search = f"not proved: another may add up to {percent(self.gap, 4)}"
        columns = {
            "take": self.path[1:],
            "defenders": [step.defenders for step in self.steps],
            "fought_under": [step.rules.label for step in self.steps],
            "taken": self.campaign.taken,
        }
        way = ("Path", " > ".join(self.path))
        if isinstance(self.campaign, Fork):
            columns |= {"attack_from": self.campaign.sources, "move_in": self.campaign.move_in}
            way = ("Order", ", ".join(self.path[1:]))
        table = Table("Steps", tuple(columns), list(zip(*columns.values(), strict=True)), ["taken"])
        proved = f"proved best among {self.about['searched']}"
        facts = [("Chance", self.win), way, ("Search", proved if self.proved_best else search)]
        return Summary(self.title, facts, [table], self.notes, ["Chance"])

    @property
    def figures(self) -> dict[str, Any]:
        keys = ("win", "path", "proved_best", "gap", "notes")
        return {"win_exact": None, **{key: getattr(self, key) for key in keys}}


@dataclass(frozen=True)
class Expedition:
    """The checked inputs of a search for a route. `own` is the land of the start's owner."""

    board: Board
    start: str
    rules: Rules
    fights: Fights
    exact: bool
    garrisons: Mapping[str, int]
    own: frozenset[str]
    notes: tuple[str, ...]

    @staticmethod
    def of(
        board: BoardLike,
        start: str,
        attackers: ArmyLike,
        rules: RulesLike | None,
        garrison: int | None,
        garrisons: Mapping[str, int] | None,
        play: Any,
        exact: bool | None,
        on_territory: bool,
        time_limit: float,
    ) -> Expedition:
        """Check the names, the numbers and the caps."""
        clock, (board, game) = Clock(time_limit), board_under(board, rules)
        if game.showdown:
            raise ExactRiskError(
                f"A route is fought with dice, and {game.label} has none.", "Use other rules."
            )
        start, fights = (
            board.find(start),
            Fights(Terms.of(game, play), game.army(attackers), on_territory, clock),
        )
        whole(fights.army.total, "The attackers on a route", 1, MOST_UNITS)
        if (cap := _cap(board, game, start)) and fights.army.total + game.stay_behind > cap:
            raise ExactRiskError(
                f"{start} holds at most {cap} units, so send at most {cap - game.stay_behind} attackers."
            )
        if not isinstance(garrisons, Mapping | None):
            raise ExactRiskError(
                f"garrisons maps territories to their defenders, and cannot be {shown(garrisons)}."
            )
        named = {}
        for written, units in (garrisons or {}).items():
            most = min(_cap(board, game, name := board.find(written)) or MOST_UNITS, MOST_UNITS)
            named[name] = whole(units, f"The garrison of {name}", 0, most)
        usual = USUAL_GARRISON if garrison is None else whole(garrison, "The garrison", 0, MOST_UNITS)
        held = {name: min(usual, _cap(board, game, name) or usual) for name in board.territories}
        stated = {name: t.units for name, t in board.territories.items() if t.units is not None}
        mover = board.territories[start].owner
        own = {
            n for n, t in board.territories.items() if mover and t.owner == mover and fold(mover) != "neutral"
        }
        own -= {start, *named}
        notes = []
        if any(units > MOST_UNITS for name, units in stated.items() if name not in named):
            stated, own = {}, set()
            notes.append(
                f"The board's owners and units are not used, since a route can handle at most {MOST_UNITS} units "
                f"on a territory. Each has {usual} defenders, unless you gave it a garrison."
            )
        elif stated and garrison is not None:
            stated = {name: units for name, units in stated.items() if name in own}
            notes.append(
                f"The board's own units are not used, since you gave each territory {usual} defenders."
            )
        elif stated:
            rest = f" Where it gives none, there are {usual}." * (len(stated | named) < len(held))
            notes.append(f"The defenders are the board's own units, except where you gave a garrison.{rest}")
        if own and game.turn.teams:
            notes.append(f"Teams are not used: every owner but {mover} counts as an enemy.")
        held |= dict.fromkeys(own, 0) | stated | named
        return Expedition(
            board, start, game, fights, wants_exact(exact, game), held, frozenset(own), tuple(notes)
        )

    def leave(self, name: str) -> int:
        """The units that the army must leave on a territory when it goes further."""
        return 0 if name in self.own else staying(self.rules)

    def room(self, name: str) -> int | None:
        """The most units that can move into a territory, or None."""
        cap = _cap(self.board, self.rules, name)
        return cap and max(0, cap - self.garrisons[name] * (name in self.own))

    def is_open(self, name: str) -> bool:
        """Whether an army can enter a territory and go on from it."""
        return name == self.start or (room := self.room(name)) is None or room > self.leave(name)

    def steps(self, source: str, target: str) -> list[Step]:
        """Each way to take `target` from `source`, or to cross it if it is the mover's own."""
        room = None if source == self.start else self.room(source)
        most = (
            room - min(self.leave(source), self.rules.stay_behind)
            if room and room < self.fights.army.total
            else None
        )
        if target in self.own:
            return [Step(self.rules, 0, most, 0)]
        ways = ways_in(self.board, self.rules, source, target)
        return [Step(way, self.garrisons[target], most, self.leave(target)) for way in ways]

    def route(self, title: str, march: March, most: float | None, searched: str, *notes: str) -> Route:
        """The result of a search over marches, where those not tried win at `most`."""
        campaign = self.fights.campaign(march.steps, self.exact)
        gap = 0.0 if most is None else max(0.0, min(1.0, float(most)) - float(campaign.win))
        about, notes = self._about("branch and bound", searched), (*self._assumed(march), *notes)
        return Route(title, march.path, campaign.win, most is None, gap, campaign, march.steps, about, notes)

    def fork(self, title: str, wanted: frozenset[str]) -> Route:
        """The best plan for an army that may split."""
        army, terms = self.fights.army, self.fights.terms
        units = {name: 0 if name in self.own else self.garrisons[name] for name in wanted}
        units[self.start] = army.total + self.rules.stay_behind
        front = Front.on(self.board, terms, units, [self.start], wanted, unit=self.fights.unit)
        caps = {name: room for name in wanted if (room := self.room(name))}
        front = replace(front, caps={**front.caps, **caps}, stays={name: self.leave(name) for name in units})
        plan = best_plan(front, self.exact, self.fights.clock, None if self.fights.plain else army)
        taken = {
            attack.target: (attack.source, attack.rules, attack.move_in if self.fights.plain else None)
            for attack in plan.attacks
            if attack.move_in
        }
        for source, target in () if taken else nx.dfs_edges(self.board.conquests.subgraph(units), self.start):
            taken[target] = source, self.steps(source, target)[0].rules, None
        sources, fought, moves = zip(*taken.values(), strict=True)
        steps = (
            Step(way, units[name], None, self.leave(name)) for name, way in zip(taken, fought, strict=True)
        )
        march = March((self.start, *taken), tuple(steps))
        most = ceiling(front) if self.fights.plain and not plan.proved_best else 1.0
        gap = 0.0 if plan.proved_best else max(0.0, most - float(plan.win))
        about = self._about(
            "search over plans", plan.family or "all plans that attack only these territories"
        )
        note = (
            "No single march through them all was found, so the army splits. Its choices follow the dice, and "
            "the table shows them in a successful turn of middling luck."
        )
        notes = (*self._assumed(march), note)
        fork = Fork(plan.win, sources, moves)
        return Route(title, march.path, plan.win, plan.proved_best, gap, fork, march.steps, about, notes)

    def _about(self, method: str, searched: str) -> dict[str, Any]:
        terms = self.fights.terms.about(self.fights.on_territory, self.exact, method)
        return {"board": self.board.label, "attackers": str(self.fights.given), **terms, "searched": searched}

    def _assumed(self, march: March) -> Iterator[str]:
        stay = staying(self.rules)
        stays = {0: "No unit has to stay", 1: "One unit stays"}.get(stay, f"{stay} units stay")
        yield f"{stays} on each conquest but the last, and units over a cap go no further."
        yield from self.notes
        if crossed := [name for name in march.path if name in self.own]:
            yield (
                f"The army crosses its own {listed(crossed)} without a battle, and the units there do not join "
                "it. In most games, that takes a fortifying move between two turns."
            )
        yield "Only battles count: nobody gets income or cards, moves or strikes back while the army marches."
        yield from self.board._notes()


def _cap(board: Board, rules: Rules, name: str) -> int | None:
    return min(filter(None, (board.cap(name), rules.turn.max_units)), default=None)
