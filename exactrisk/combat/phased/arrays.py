"""A battle of phases laid out as the flat arrays that the compiled loop reads."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np

from exactrisk.base.progress import track
from exactrisk.combat.phased.model import PhaseModel
from exactrisk.combat.phased.numbers import Odds
from exactrisk.dice.clash import PhaseClash
from exactrisk.dice.throws import Circumstances
from exactrisk.dice.troops import Hits

_share = Odds(0).share


def _starts(lists: Sequence[Sequence[Any]]) -> Any:
    return np.array([0, *accumulate(map(len, lists))], np.int64)


def side_arrays(model: PhaseModel, side: int) -> tuple[Any, ...]:
    """A side's states from the weakest up, the hits that each has room for, and where one hit leads."""
    troops, taking = model.sides[side], model.taking(side)
    for army in troops.armies:
        troops.start(army)
    onward: list[tuple[int, ...]] = []
    while (state := len(onward)) < len(troops.counts):
        onward.append(troops.after(state, 1, taking) if troops.room[state] else ())
    flat = np.array([state for each in onward for state in each], np.int64)
    return np.argsort(troops.life, kind="stable"), np.array(troops.room, np.int64), _starts(onward), flat


class Throws:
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
        table, own = (
            np.array(found, np.int32).reshape(-1, len(facings), len(leads)),
            np.arange(self._states[side]),
        )
        if side:
            return list(menus), table[own[:, None], np.array(facing)[None, :], -self._ahead]
        return list(menus), table[own[None, :], np.array(facing)[:, None], self._ahead]

    def _of_volleys(self, phase: int, stage: PhaseClash) -> None:
        for side in (0, 1):
            menus, which = self._menus_of(stage, side)
            self.codes[phase, side] = which + len(self._volleys)
            fire = [stage.throwers[side].volley(throw) for (throw,) in menus]
            self._volleys += [[_share(w.get(n, 0), total) for n in range(max(w) + 1)] for w, total in fire]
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
                (self._number(0, a), self._number(1, d), _share(w, total))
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
        volleys = np.array([chance for each in self._volleys for chance in each], float)
        is_volley = np.array([stage.is_volley for stage in self._model.stages])
        menus = np.array(self._menus, np.int64).reshape(-1, 3)
        ways = (
            self._listing,
            _starts(self._ways),
            np.array([s for each in self._ways for s in each], np.int64),
        )
        return is_volley, self.codes, self.reach, _starts(self._volleys), volleys, menus, hands, ways
