"""Armies of several kinds as single numbers, so that a search can handle whole arrays of them."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

from exactrisk.base.errors import TooLarge
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules
from exactrisk.search.backward_induction import spans

_MOST_STACKS, _PARTS_AT_ONCE = 100_000, 2_000_000


class Stacks:
    """A number for each army that has no more of any kind than one of `armies` has.

    The number of two armies together is the sum of theirs, and where there is only one kind it is the count.
    An array that is named for a part or a property has an entry for each number.
    """

    def __init__(self, armies: Sequence[Army], rules: Rules) -> None:
        most = {unit.name: max(army[unit.name] for army in armies) for unit in rules.ranked("attacker")[::-1]}
        self.rules, self.kinds = rules, [kind for kind in most if most[kind]] or [rules.units[0].name]
        shape = [most[kind] + 1 for kind in self.kinds]
        if math.prod(shape) > _MOST_STACKS:
            raise TooLarge("")
        self._counts = np.indices(shape, np.int32).reshape(len(shape), -1)  # the best attackers first
        self._weights = np.array([math.prod(shape[at + 1 :]) for at in range(len(shape))], np.int32)
        self.size = self._counts.sum(0, np.int32)

    def number(self, army: Army) -> int:
        """An army's number."""
        return sum(army[kind] * int(weight) for kind, weight in zip(self.kinds, self._weights, strict=True))

    def army(self, number: int) -> Army:
        """The opposite of `number`."""
        return self.rules.army(dict(zip(self.kinds, self._counts[:, number].tolist(), strict=True)))

    def strongest(self, count: Any, without: Collection[str] = ()) -> Any:
        """The part with up to `count` of the best attackers."""
        part = np.zeros_like(self.size)
        for kind, counts, weight in zip(self.kinds, self._counts, self._weights, strict=True):
            taken = np.clip(count, 0, counts) * (kind not in without)
            part, count = part + taken * weight, count - taken
        return part.astype(np.int32)

    def clipped(self, most: int) -> Any:
        """The part with up to `most` of each kind."""
        return self._weights @ np.minimum(self._counts, most)

    def parts(self, numbers: Any) -> Iterator[tuple[Any, Any]]:
        """Every part of each of these armies, after its army's place, from the whole down. They come in batches."""
        radices = self._counts[:, numbers] + 1
        ways = radices.prod(0)
        for batch in np.array_split(np.arange(len(ways)), ways.sum() // _PARTS_AT_ONCE + 1):
            rows, left_out = spans(ways[batch])
            parts = numbers[rows := batch[rows]]
            for radix, weight in zip(radices[:0:-1], self._weights[:0:-1], strict=True):
                left_out, count = np.divmod(left_out, radix[rows])
                parts = parts - count * weight
            yield rows, parts - left_out * self._weights[0]
