"""The float odds of every state of a large battle, and the flat arrays from which the compiled loop fills them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, product
from typing import Any

import numpy as np

from exactrisk.base.progress import track
from exactrisk.combat.phased import kernel
from exactrisk.combat.phased.choosing import Grid, PhaseChoices
from exactrisk.combat.phased.model import PhaseModel, State
from exactrisk.combat.phased.numbers import SURE, Odds
from exactrisk.dice.clash import PhaseClash
from exactrisk.dice.throws import Circumstances
from exactrisk.dice.troops import Hits

_CHUNKS = 50
_FEW = 50  # so few cells are read faster one by one
_TRUSTED = 1e-250  # odds nearer than this to their floor or their ceiling may be further out than the bound
_ODDS = Odds(0)


def _starts(lists: Sequence[Sequence[Any]]) -> Any:
    return np.array([0, *accumulate(map(len, lists))], np.int64)


def _flat(lists: Sequence[Sequence[Any]], kind: type) -> Any:
    return np.array([item for each in lists for item in each], kind)


def _side_arrays(model: PhaseModel, side: int) -> tuple[Any, ...]:
    """A side's states from the weakest up, the hits that each has room for, and where one hit leads."""
    troops, taking = model.sides[side], model.taking(side)
    for army in troops.armies:
        troops.start(army)
    onward: list[tuple[int, ...]] = []
    while (state := len(onward)) < len(troops.counts):
        onward.append(troops.after(state, 1, taking) if troops.room[state] else ())
    order = np.argsort(troops.life, kind="stable")
    return order, np.array(troops.room, np.int64), _starts(onward), _flat(onward, np.int64)


class _Throws:
    """The dice of every phase and pair of states in one round, as the arrays that the loop reads."""

    def __init__(self, model: PhaseModel, first_round: bool, sizes: tuple[Any, Any]) -> None:
        self._model, self._first_round = model, first_round
        self._ahead = np.sign(sizes[0] - sizes[1]) if model.counts_heads else np.zeros((1, 1), np.int64)
        self._volleys: list[list[float]] = []
        self._menus: list[tuple[int, int, int]] = []
        self._cells: list[int] = []  # for each pair of commitments of each menu, its list of outcomes
        self._lists: list[list[tuple[Any, Any, float]]] = []
        self._states = sizes[0].size, sizes[1].size
        shape, self._rooms = self._states[::-1], [max(troops.room) for troops in model.sides]
        self._ways: list[tuple[int, ...]] = []
        # For each phase: are its casualties listed, does the winner pick them, are they tied to the dice,
        # and where each side's lists start.
        self._listing = np.zeros((len(model.stages), 5), np.int64)
        self.codes = np.zeros((len(model.stages), 2, *shape), np.int32)
        self.reach = np.zeros((shape[0], len(model.stages), 2), np.int64)
        self.harmless = np.ones(shape, bool)  # where the attacker may be unable to hit
        for phase, stage in enumerate(model.stages):
            self._tied: list[dict[Hits, int]] = [{0: 0}, {0: 0}] if stage.is_tied else []
            (self._of_volleys if stage.is_volley else self._of_hands)(phase, stage)
            if not model.takes_hits_singly(stage):
                self._list_casualties(phase, stage)

    def _number(self, side: int, hits: Any) -> int:
        """Hits as an index: their count, or a number of their own where they are tied to units."""
        if self._tied:
            return self._tied[side].setdefault(hits, len(self._tied[side]))
        return min(hits, self._rooms[side])

    def _list_casualties(self, phase: int, stage: PhaseClash) -> None:
        """List, for each state and each index of hits, every state that they can lead to."""
        self._listing[phase, :3] = True, stage.winner_picks, stage.is_tied
        self.reach[:, phase] = self.reach[:, phase].max(axis=0)
        for side, troops in enumerate(self._model.sides):
            self._listing[phase, 3 + side] = len(self._ways)
            every = list(self._tied[side] if self._tied else range(self.reach[0, phase, side] + 1))
            for state in track(range(self._states[side]), "Listing the casualties"):
                self._ways += [troops.if_possible(state, hits, stage.takings[side]) for hits in every]

    def _menus_of(self, stage: PhaseClash, side: int) -> tuple[list[tuple[int, ...]], Any]:
        """A side's different menus of throws, and which of them it has in each [d, a]."""
        model, facings, menus = self._model, dict[Any, int](), dict[tuple[int, ...], int]()
        facing = [
            facings.setdefault(model.facing(side, e), len(facings)) for e in range(self._states[1 - side])
        ]
        leads = (0, 1, -1) if model.counts_heads else (0,)
        settings = [Circumstances(each, lead, self._first_round) for each in facings for lead in leads]
        found = [
            menus.setdefault(stage.throwers[side].menu(state, setting).throws, len(menus))
            for state in range(self._states[side])
            for setting in settings
        ]
        table = np.array(found, np.int32).reshape(-1, len(facings), len(leads))
        own = np.arange(self._states[side])
        if side:
            return list(menus), table[own[:, None], np.array(facing)[None, :], -self._ahead]
        return list(menus), table[own[None, :], np.array(facing)[:, None], self._ahead]

    def _of_volleys(self, phase: int, stage: PhaseClash) -> None:
        for side in (0, 1):
            menus, which = self._menus_of(stage, side)
            self.codes[phase, side] = which + len(self._volleys)
            fire = [stage.throwers[side].volley(throw) for (throw,) in menus]
            self._volleys += [
                [_ODDS.share(w.get(n, 0), total) for n in range(max(w) + 1)] for w, total in fire
            ]
            most = np.array([max(weights) for weights, _ in fire])[which]
            self.reach[:, phase, 1 - side] = np.minimum(most.max(axis=1), self._rooms[1 - side])
            if not side:
                self.harmless &= most == 0

    def _of_hands(self, phase: int, stage: PhaseClash) -> None:
        (attacks, ours), (defences, theirs) = self._menus_of(stage, 0), self._menus_of(stage, 1)
        first, harmless = len(self._menus), []
        self.codes[phase, 0] = first + ours * len(defences) + theirs

        @cache
        def listed(attack: int, defence: int) -> tuple[int, bool]:
            """The place of the outcomes of two throws, and whether none of them hits the defender."""
            rolls, total = stage.compared(attack, defence, 0)
            outcomes = [
                (self._number(0, a), self._number(1, d), _ODDS.share(w, total))
                for (a, d), w in rolls[None].items()
            ]
            most = [max(outcome[side] for outcome in outcomes) for side in (0, 1)]
            self.reach[:, phase] = np.maximum(self.reach[:, phase], most)
            self._lists.append(outcomes)
            return len(self._lists) - 1, not most[1]

        for attack in track(attacks, "Listing the rolls"):
            for defence in defences:
                self._menus.append((len(self._cells), len(attack), len(defence)))
                places, harmless_cells = zip(*(listed(i, k) for i in attack for k in defence), strict=True)
                self._cells += places
                harmless.append(any(harmless_cells))
        self.harmless &= np.array(harmless)[self.codes[phase, 0] - first]

    def arrays(self) -> tuple[Any, ...]:
        """All of it, in the order in which the loop takes it."""
        outcomes = [outcome for each in self._lists for outcome in each]
        hits = np.array([outcome[:2] for outcome in outcomes], np.int64).reshape(-1, 2)
        chances = np.array([outcome[2] for outcome in outcomes], float)
        hands = np.array(self._cells, np.int64), _starts(self._lists), hits, chances
        volleys = _flat(self._volleys, float)
        is_volley = np.array([stage.is_volley for stage in self._model.stages])
        menus = np.array(self._menus, np.int64).reshape(-1, 3)
        ways = self._listing, _starts(self._ways), _flat(self._ways, np.int64)
        return is_volley, self.codes, self.reach, _starts(self._volleys), volleys, menus, hands, ways


class OddsTable:
    """`worth` gives the odds where a battle ends with two sides' states. Without it, only a win counts."""

    def __init__(
        self, model: PhaseModel, worth: Callable[[int, int], float] | None, may_retreat: bool, error: float
    ) -> None:
        self._model, self._margin, rules = model, 1 + 4 * error, model.rules
        sides = _side_arrays(model, 0), _side_arrays(model, 1)
        sizes = np.array(model.sides[0].size)[None, :], np.array(model.sides[1].size)[:, None]
        decided = model.is_decided(*sizes)
        called_off = model.is_called_off(*sizes) | decided
        rounds = [_Throws(model, first, sizes) for first in (True, False)[: 1 + rules.first_round_differs]]
        stand = np.where((sizes[0] > 0) & (sizes[1] <= model.terms.goal), SURE, 0.0)
        if worth:
            can_end = called_off | rounds[-1].harmless | (may_retreat or model.limit is not None)
            for d, a in track(np.argwhere(can_end).tolist(), "Valuing the endings"):
                stand[d, a] = worth(a, d)
        clocks, ends = model.clocks, (stand, decided, called_off)
        self._odds = np.empty((clocks, len(model.stages), *stand.shape))
        self._stand = stand
        throws = [each.arrays() for each in rounds]
        most = np.max([each.reach for each in rounds], axis=(0, 1, 2))
        after = np.empty((len(model.stages), stand.shape[1], *(most + 1)))
        chunks = np.array_split(sides[1][0], max(1, _CHUNKS // clocks))
        fixed_flags = may_retreat, model.stages[0].spares, rules.commits_first == "defender"
        for clock, defenders in track(list(product(range(clocks - 1, -1, -1), chunks)), "Solving"):
            flags = clock == model.steady, *fixed_flags
            later, dice = self._layer(clock + (clock != model.steady), 0), throws[min(clock, len(throws) - 1)]
            kernel.fill(defenders, self._odds[clock], later, after, sides, ends, dice, flags)

    def _layer(self, clock: int, phase: int) -> Any:
        return self._stand if clock == self._model.limit else self._odds[clock, phase]

    def odds(self, state: State) -> float:
        """The odds of a state that is not over."""
        a, d, clock, phase = state
        return float(self._odds[clock, phase, d, a])

    def has(self, state: State) -> bool:
        """Whether both sides' states were known when the table was filled."""
        return state[0] < self._stand.shape[1] and state[1] < self._stand.shape[0]

    def _near_best(self, grid: Sequence[Sequence[float]]) -> dict[int, list[int]]:
        """The rows whose lowest odds may be the highest, each with the places that may be its lowest."""
        lowest = list(map(min, grid))
        if (best := max(lowest)) in (0.0, SURE):  # such odds are exact, so the first of the equals is the one
            row = lowest.index(best)
            return {row: [grid[row].index(best)]}
        least, near = 5e-324 if best < _TRUSTED else min(best, 1 / _TRUSTED) / self._margin, {}
        for row, low in enumerate(lowest):
            if low >= least:
                most = 1e290 if low > 1 / _TRUSTED else max(low, _TRUSTED) * self._margin
                near[row] = [place for place, odds in enumerate(grid[row]) if odds <= most]
        return near

    def narrow(self, ours: Sequence[int], theirs: Sequence[int], turn: PhaseChoices) -> Grid:
        """The casualties that may be best. Those that lose by more than the error bound are left out."""
        (clock, phase), at = turn.onward, self._model.at
        layer = self._layer(clock, phase)
        if len(ours) * len(theirs) < _FEW:
            grid = [[layer.item(d, a) for a in ours] for d in theirs]
        else:
            grid = layer[np.array(theirs)[:, None], np.array(ours)].tolist()
        if turn.stage.winner_picks:
            near = self._near_best(grid)
            return [[at(ours[i], theirs[k], clock, phase) for i in row] for k, row in near.items()]
        near = self._near_best(list(zip(*grid, strict=True)))
        return [[at(ours[i], theirs[k], clock, phase) for k in row] for i, row in near.items()]

    def narrow_dice(self, turn: PhaseChoices) -> None:
        """Leave out the commitments that lose by more than the error bound."""
        if len(turn.exchanges) == 1 or turn.can_idle:
            return
        layer = self._layer(*turn.onward)
        odds = {
            hits: max(min(layer.item(s[1], s[0]) for s in row) for row in grid)
            for hits, grid in turn.grids.items()
        }

        def line(attack: int, defence: int) -> float:
            rolls, total = turn.exchanges[attack, defence]
            return _ODDS.mean([(_ODDS.share(w, total), odds[hits]) for hits, w in rolls[None].items()])

        grid = [[line(i, k) for k in turn.defences] for i in turn.attacks]
        if self._model.rules.commits_first == "attacker":
            near = self._near_best(grid)
            turn.keep(list(near), sorted({k for row in near.values() for k in row}))
        else:  # the defender's odds are the inverse of the attacker's
            inverse = {0.0: SURE, SURE: 0.0}
            turned = [
                [inverse[x] if x in inverse else 1 / x for x in each] for each in zip(*grid, strict=True)
            ]
            near = self._near_best(turned)
            turn.keep(sorted({i for row in near.values() for i in row}), list(near))
