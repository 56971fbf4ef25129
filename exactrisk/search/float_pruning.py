"""A first pass over a large turn, in floats and compiled, so that the exact search can skip the poor moves.

The positions with the same conquests form a block. It has a row for each way to share fighters among the stacks
that still border an enemy, and a column for each set of defenders that those enemies can have left. A position
is then one float in an array, and its place is found by counting.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from exactrisk.base.limits import Clock
from exactrisk.base.progress import working
from exactrisk.combat.formulas import Draw, worth
from exactrisk.search.assault import Assault
from exactrisk.search.backward_induction import OVER, Moves, keep_time

_MOST_BLOCKS, _MOST_NAMES, _MOST_COLUMNS, _CELLS_AT_ONCE = 2000, 22, 20_000, 2_000_000
_TOLERANCE = 1e-11  # far above the rounding error of the few thousand steps in a turn


class Blocks:
    """The blocks of a turn, from the first on. `size` bounds the number of its positions in which to attack."""

    def __init__(self, game: Assault) -> None:
        self.game, front = game, game.front
        self.full = np.array(list(front.units.values()))
        own, reach = game.offsets == 0, game.borders > 0
        fighters = np.where(own, np.maximum(self.full - game.stays, 0), 0)
        most = np.where(
            own, np.maximum(fighters, np.minimum(fighters + front.place, game.caps - game.stays)), 0
        )
        for _ in game.names:
            arriving = np.minimum(np.where(reach, most[:, None], 0).max(0), game.caps)
            most = np.where(own, most, arriving - game.stays).clip(0)
        self.held, self.numbers, self.next = [own], {own.tobytes(): 0}, []
        for held in self.held:  # the list grows as it is read
            if len(self.held) > _MOST_BLOCKS:
                self.size = math.inf
                return
            exposed = reach[held].any(0) & ~held
            self.next.append([self._after(held, at) if open_to else -1 for at, open_to in enumerate(exposed)])
        every = np.array(self.held)
        self.bounds = np.where(every & (~every @ reach.T), most, 0)
        self.radices = np.where(~every & (every @ reach), np.maximum(self.full, 1), 1)
        self.totals = np.maximum(fighters.sum() + front.place - (every & ~own) @ game.stays, 0)
        rows = [self.fewer(block, float)[0, [total, total + 1]] for block, total in enumerate(self.totals)]
        self.cells = np.diff(rows)[:, 0] * self.radices.prod(1, dtype=float)
        self.size = float(self.cells.sum())

    def _after(self, held: Any, target: int) -> int:
        """The number of the block after a conquest, or -1 if that wins."""
        (more := held.copy())[target] = True
        if more[self.game.wanted].sum() >= self.game.front.need:
            return -1
        if more.tobytes() not in self.numbers:
            self.numbers[more.tobytes()] = len(self.held)
            self.held.append(more)
        return self.numbers[more.tobytes()]

    def fewer(self, block: int, dtype: Any) -> Any:
        """[i, r]: the ways to give the stacks from i on at most n fighters, summed over each n below r."""
        table = np.zeros((len(self.full) + 1, self.totals[0] + 2), dtype)
        ways = np.ones(self.totals[0] + 1, dtype)
        for stack in range(len(self.full), -1, -1):
            table[stack, 1:] = ways.cumsum()
            if stack:
                lowest = np.maximum(np.arange(len(ways)) - self.bounds[block, stack - 1], 0)
                ways = table[stack, 1:] - table[stack, lowest]
        return table

    @cached_property
    def ways(self) -> Any:
        """By block and arc, as `Assault.ways` has them. Only conquests can change them, unless a power counts units."""
        game = self.game
        digits = np.where(self.held, game.offsets + 1, game.first)
        return game.ways(np.array(list(map(game.digits.code, digits)), game.dtype))

    @property
    def can_be_pruned(self) -> bool:
        """Whether units are alike and uncounted, nobody chooses dice, and each stack has the units that must stay."""
        game = self.game
        if game.front.is_mixed or (game.front.terms and game.front.terms.counted) or self.ways.max() < 0:
            return False
        staying = (self.full >= game.stays)[game.own].all() and game.stays.max() <= 1
        alike = len({outcomes.most[0] for outcomes in game.outcomes}) == 1 and len(game.names) <= _MOST_NAMES
        narrow = self.radices.prod(1, dtype=float).max() <= _MOST_COLUMNS
        return bool(staying and narrow) and alike and all(outcomes.is_forced for outcomes in game.outcomes)


class Pruned:
    """The same game as `blocks.game`, with only the moves that floats cannot prove to be worse than the best."""

    def __init__(self, blocks: Blocks, clock: Clock) -> None:
        from exactrisk.search.float_pruning_loops import BlockColumns, BlockLayout, fill

        self.game = game = blocks.game
        self.ends, self.dtype, self.maximises = game.ends, game.dtype, game.maximises
        widths = blocks.radices.cumprod(1)
        self._numbers = np.full(2 ** len(game.names), -1, np.int32)
        self._numbers[np.array(blocks.held) @ 2 ** np.arange(len(game.names))] = range(len(blocks.held))
        self._layout = layout = BlockLayout(
            np.cumsum([0, *blocks.cells.astype(np.int64)]),
            np.array([blocks.fewer(block, np.int64) for block in range(len(blocks.held))]),
            blocks.bounds.astype(np.int64),
            blocks.totals.astype(np.int64),
            np.array(blocks.next, np.int64),
            widths[:, -1].copy(),
            np.where(blocks.radices > 1, widths // blocks.radices, 0),
        )
        self._values = np.empty(layout.starts[-1])
        chances = _chances(game)
        with working("Scouting the turn", blocks.size) as task:
            for block in range(len(blocks.held) - 1, -1, -1):
                columns = BlockColumns(*_columns(blocks, layout, block, chances))
                width, fighters = int(layout.widths[block]), np.zeros(len(game.names), np.int64)
                rows, step = int(blocks.cells[block]) // width, _CELLS_AT_ONCE // max(8, width) + 1
                for first in range(0, rows, step):
                    keep_time(clock)
                    fill(self._values, layout, block, (first, min(first + step, rows)), fighters, columns)
                task.done += blocks.cells[block]

    def _worth(self, levels: Any, codes: Any) -> Any:
        """The chance from each position. One in which units are placed or moved is worth its best move."""
        game, found, levels = self.game, np.empty(len(codes)), np.broadcast_to(levels, len(codes))
        found[levels == OVER] = codes[levels == OVER]
        choosing = (levels != OVER) & ((levels % 2 == 1) | (levels > game.placed))
        if choosing.any():
            different, places = np.unique(codes[choosing], return_inverse=True)
            found[choosing] = self._valued(int(levels[choosing].max()), different)[2][places]
        attacking = (levels != OVER) & ~choosing
        digits = game.digits.split(codes[attacking])[0].T
        units = digits - game.offsets
        blocks = self._numbers[(units >= 0) @ 2 ** np.arange(len(game.names))]
        layout = self._layout
        fighters = np.clip(units - game.stays, 0, layout.bounds[blocks])
        left = (layout.totals[blocks] + 1)[:, None] - fighters.cumsum(1)
        counts = blocks[:, None], np.arange(len(game.names)) + 1
        rows = (layout.fewer[*counts, left + fighters] - layout.fewer[*counts, left]).sum(1)
        columns = (layout.strides[blocks] * (digits - 1)).sum(1)
        found[attacking] = self._values[layout.starts[blocks] + rows * layout.widths[blocks] + columns]
        return found

    def moves(self, level: int, codes: Any) -> Iterator[Moves]:
        """The moves that may be best. Every first attack is kept, so that a player can compare them."""
        every, values, best = self._valued(level, codes)
        for moves, value in zip(every, values, strict=True):
            kept = (value >= best[moves.rows] - _TOLERANCE) & (best[moves.rows] > 0)
            kept |= level == self.game.placed or (level > self.game.placed and not best.any())
            yield moves.only(kept)

    def _valued(self, level: int, codes: Any) -> tuple[list[Moves], list[Any], Any]:
        every, best = [each for each in self.game.moves(level, codes) if len(each.rows)], np.zeros(len(codes))
        values = [worth(each.formula, [self._worth(*later) for later in each.after], True) for each in every]
        for each, value in zip(every, values, strict=True):
            np.maximum.at(best, each.rows, value)
        return every, values, best


def _chances(game: Assault) -> Any:
    """By outcomes, attackers, defenders, attackers lost and defenders killed: the chance of that result of a round."""
    most = np.max([outcomes.most for outcomes in game.outcomes], 0) + 1
    chances = np.zeros((len(game.outcomes), *most, *most))
    for way, attackers, defenders in np.ndindex(chances.shape[:3]):
        for _, endings, draw in game.outcomes[way].throws(attackers, defenders) if attackers else ():
            for chance, place in zip(*(draw if isinstance(draw, Draw) else ((1,), (0,))), strict=True):
                chances[way, attackers, defenders, endings[place].lost, endings[place].killed] += chance
    return chances


def _columns(blocks: Blocks, layout: Any, block: int, chances: Any) -> tuple[Any, ...]:
    """The fields of a block's `BlockColumns`."""
    game, held, width = blocks.game, blocks.held[block], layout.widths[block]
    usable = np.flatnonzero(held[game.sources] & ~held[game.targets] & (blocks.ways[block] >= 0))
    strides, radices = layout.strides[block, :, None], blocks.radices[block, :, None]
    targets = game.targets[usable]
    left = np.where(strides, np.arange(width) // np.maximum(strides, 1) % radices + 1, blocks.full[:, None])
    # By arc, dice, attackers lost, defenders killed and column.
    ways = blocks.ways[block, usable, None]
    results = np.moveaxis(chances[ways, :, np.minimum(left[targets], chances.shape[2] - 1)], 1, -1)
    spared = left[targets, None, None, None] - np.arange(chances.shape[4])[:, None]
    onward, which = np.zeros((2, len(usable), width), np.int64)
    for arc, target in enumerate(targets):
        different, which[arc] = np.unique(
            layout.strides[layout.next[block, target]] @ (left - 1), return_inverse=True
        )
        onward[arc, : len(different)] = different
    arcs = np.stack(
        [game.sources[usable], targets, *(each[targets] for each in (game.caps, game.stays, blocks.full))], 1
    )
    holds, takes = np.where(spared > 0, results, 0), np.where(spared == 0, results, 0).sum((2, 3))
    return arcs.astype(np.int64), np.ascontiguousarray(holds), np.ascontiguousarray(takes), onward, which
