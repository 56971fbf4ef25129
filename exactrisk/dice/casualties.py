"""The units that a side may lose, in the order that whoever chooses prefers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from exactrisk.dice.comparing import Losers
from exactrisk.rules.model import Rules

# How many units of each kind, from the least valuable kind to the most.
Counts = tuple[int, ...]


def selections(counts: Sequence[int], size: int) -> Iterator[Counts]:
    """Every way to pick `size` units out of `counts`."""
    if not counts:
        yield from [()] if size == 0 else []
        return
    for last in range(max(0, size - sum(counts[:-1])), min(size, counts[-1]) + 1):
        for rest in selections(counts[:-1], size - last):
            yield (*rest, last)


def cheapest_first(options: Iterable[Counts]) -> list[Counts]:
    """Those with the fewest of the most valuable kind first."""
    return sorted(options, key=lambda counts: counts[::-1])


def casualty_options(rules: Rules, losses: Losers, army: Sequence[int]) -> list[Counts]:
    """Each way to take `losses` from `army`, starting with the one that strongest play chooses."""
    if rules.casualties == "die":
        return cheapest_first(tuple(map(dead.count, range(len(army)))) for dead in losses)
    options = cheapest_first(selections(army, len(next(iter(losses)))))
    return options[::-1] if rules.casualties == "winner" else options
