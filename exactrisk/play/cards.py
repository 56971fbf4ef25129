"""The rules of cards: the deck, what makes a set, and what a set pays.

Card t shows territory t and the symbol t % 3, and the two cards after the last territory are wild.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations

from exactrisk.rules.tables.turn import Turn

SYMBOLS = ("infantry", "cavalry", "artillery")
WILDS = 2
SEQUENCE = (4, 6, 8, 10, 12, 15)
THEN_ADD = 5
FIXED_ALIKE, FIXED_MIXED = (4, 6, 8), 10


def nth_value(cashed: int, sequence: Sequence[int] = SEQUENCE, then_add: int = THEN_ADD) -> int:
    """What a set pays after `cashed` earlier ones."""
    return sequence[min(cashed, len(sequence) - 1)] + then_add * max(0, cashed - len(sequence) + 1)


def _capped(turn: Turn, value: int) -> int:
    return value if turn.card_cap is None else min(value, turn.card_cap)


def in_sequence(turn: Turn, cashed: int) -> int:
    """The same under a turn's settings. A list of values repeats its last one, or else starts again."""
    if isinstance(turn.cards, str):
        return _capped(turn, nth_value(cashed))
    return _capped(turn, nth_value(cashed % len(turn.cards) if turn.cards_repeat else cashed, turn.cards, 0))


def next_value(turn: Turn, cashed: int) -> int:
    """The most that the next set can pay in units of the first kind."""
    if turn.cards == "none":
        return 0
    return _capped(turn, FIXED_MIXED) if turn.cards == "fixed" else in_sequence(turn, cashed)


def _symbols(cards: Iterable[int], territories: int) -> list[int]:
    return [card % 3 for card in cards if card < territories]


def is_set(cards: Sequence[int], territories: int) -> bool:
    """Whether three cards are alike, are one of each, or include a wild."""
    symbols = _symbols(cards, territories)
    return len(set(cards)) == len(cards) == 3 and (len(symbols) < 3 or len(set(symbols)) != 2)


def sets(hand: Sequence[int], territories: int) -> list[tuple[int, ...]]:
    """Every set in a sorted hand. Those with the fewest wilds come first, then those with the lowest cards."""
    found: list[tuple[int, ...]] = [three for three in combinations(hand, 3) if is_set(three, territories)]
    return sorted(found, key=lambda three: -len(_symbols(three, territories)))


def payouts(turn: Turn, cards: Sequence[int], territories: int, cashed: int, kinds: int) -> dict[int, int]:
    """What a set may be cashed for: the number of units, by their kind."""
    symbols = _symbols(cards, territories)
    alike = [symbol for symbol in range(3) if set(symbols) <= {symbol}]
    if turn.cards == "fixed":
        mixed = len(set(symbols)) == len(symbols)
        return {0: _capped(turn, FIXED_MIXED if mixed else FIXED_ALIKE[alike[-1]])}
    special = [kind for kind in alike if 0 < kind < kinds and turn.unit_cards and cashed]
    return {0: in_sequence(turn, cashed)} | {kind: in_sequence(turn, cashed - 1) for kind in special}


def most_sets(hand: Sequence[int], alike: frozenset[int] | None) -> int:
    """The most sets in a hand that is counted by symbol, wilds last. `alike` allows only three of those."""
    *plain, wilds = hand
    if alike is None:
        # Three mixed sets are also three sets of a kind, so at most two need trying.
        natural = max(mixed + sum((n - mixed) // 3 for n in plain) for mixed in range(min(2, *plain) + 1))
        return min(natural + wilds, sum(hand) // 3)
    found = sum(plain[index] // 3 for index in alike)
    for missing in sorted(3 - plain[index] % 3 for index in alike):
        if missing <= wilds:
            found, wilds = found + 1, wilds - missing
    return found + wilds // 3
