"""The float odds of every state of a large battle, filled by the compiled loop."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from exactrisk.base.progress import track
from exactrisk.combat.phased import kernel
from exactrisk.combat.phased.arrays import Throws, side_arrays
from exactrisk.combat.phased.choosing import Grid, PhaseChoices
from exactrisk.combat.phased.model import PhaseModel, State
from exactrisk.combat.phased.numbers import SURE, Odds

_CHUNKS = 50
_FEW = 50  # so few cells are read faster one by one
_TRUSTED = 1e-250  # odds nearer than this to their floor or their ceiling may be further out than the bound


class OddsTable:
    """`worth` gives the odds where a battle ends with two sides' states. Without it, only a win counts."""

    def __init__(
        self, model: PhaseModel, worth: Callable[[int, int], float] | None, may_retreat: bool, error: float
    ) -> None:
        self._model, self._margin, rules = model, 1 + 4 * error, model.rules
        sides = side_arrays(model, 0), side_arrays(model, 1)
        sizes = np.array(model.sides[0].size)[None, :], np.array(model.sides[1].size)[:, None]
        decided = model.is_decided(*sizes)
        called_off = model.is_called_off(*sizes) | decided
        rounds = [Throws(model, first, sizes) for first in (True, False)[: 1 + rules.first_round_differs]]
        stand = np.where((sizes[0] > 0) & (sizes[1] <= model.terms.goal), SURE, 0.0)
        if worth:
            can_end = called_off | rounds[-1].harmless | (may_retreat or model.limit is not None)
            for d, a in track(np.argwhere(can_end).tolist(), "Valuing the endings"):
                stand[d, a] = worth(a, d)
        clocks, ends = model.clocks, (stand, decided, called_off)
        self._odds = np.empty((clocks, len(model.stages), *stand.shape))
        self._stand = stand
        spares = model.stages[0].spares_defender and not any(troops.keeps for troops in model.sides)
        throws, most = (
            [each.arrays() for each in rounds],
            np.max([each.reach for each in rounds], axis=(0, 1, 2)),
        )
        after = np.empty((len(model.stages), stand.shape[1], *(most + 1)))
        chunks = np.array_split(sides[1][0], max(1, _CHUNKS // clocks))
        for clock, defenders in track(
            [(n, each) for n in range(clocks - 1, -1, -1) for each in chunks], "Solving"
        ):
            flags = clock == model.steady, may_retreat, spares, rules.commits_first == "defender"
            later = self._layer(clock + (clock != model.steady), 0)
            kernel.fill(
                defenders,
                self._odds[clock],
                later,
                after,
                sides,
                ends,
                throws[min(clock, len(throws) - 1)],
                flags,
            )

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
        layer, numbers = self._layer(*turn.onward), Odds(0)
        odds = {
            hits: max(min(layer.item(s[1], s[0]) for s in row) for row in grid)
            for hits, grid in turn.grids.items()
        }

        def line(attack: int, defence: int) -> float:
            rolls, total = turn.exchanges[attack, defence]
            return numbers.mean([(numbers.share(w, total), odds[hits]) for hits, w in rolls[None].items()])

        grid = [[line(i, k) for k in turn.defences] for i in turn.attacks]
        if self._model.rules.commits_first == "attacker":
            near = self._near_best(grid)
            turn.keep(list(near), sorted({k for row in near.values() for k in row}))
        else:  # the defender's odds are the inverse of the attacker's
            inverse = {0.0: SURE, SURE: 0.0}
            near = self._near_best(
                [[inverse[x] if x in inverse else 1 / x for x in each] for each in zip(*grid, strict=True)]
            )
            turn.keep(sorted({i for row in near.values() for i in row}), list(near))
