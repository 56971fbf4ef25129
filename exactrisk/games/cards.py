"""Cards: the chance of a set, the draws until one, and what a cash-in pays.

A set is three alike, one of each, or any two with a wild. Cards are drawn without replacement, and a
hand never loses a set by growing, so one pass over the hands that still lack the sets gives the chance
for every number of draws.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from exactrisk.base.chance import Number, ratio
from exactrisk.base.display import Fact, Summary, Table
from exactrisk.base.distribution import Distribution
from exactrisk.base.errors import ExactRiskError, Unreachable, shown, unknown, whole
from exactrisk.base.result import Findings, figure, result
from exactrisk.play.cards import SEQUENCE, THEN_ADD, most_sets, nth_value

__all__ = ["cash_in_value", "count_sets", "draws_until_set", "odds"]

MAX_CARDS = 200
MAX_SETS = 5


class Cards(NamedTuple):
    """How many cards of each symbol a hand or a deck has."""

    infantry: int = 0
    cavalry: int = 0
    artillery: int = 0
    wild: int = 0

    def __str__(self) -> str:
        return (
            " + ".join(f"{n} {name}" for name, n in zip(self._fields, self, strict=True) if n) or "no cards"
        )


DECK = Cards(14, 14, 14, 2)

CardsLike: TypeAlias = Cards | str | Mapping[str, int] | Iterable[str] | None
Symbols: TypeAlias = str | Iterable[str] | None

_NAMES = {name: index for index, name in enumerate(Cards._fields)} | {"wildcard": 3, "joker": 3}
_TERM = re.compile(r"(?:([-\d.]{1,20})\s*(?:[x×*](?![a-z])\s*)?)?([^\W\d]+)\s*")


def _symbol(name: object, what: str) -> int:
    word = name.strip().casefold().removesuffix("s") if isinstance(name, str) else ""
    found = {index for known, index in _NAMES.items() if word and known.startswith(re.sub("ie$", "y", word))}
    if len(found) != 1:
        raise unknown("symbol", name, Cards._fields, what)
    return found.pop()


def _terms(text: str, what: str) -> list[tuple[str, Any]]:
    plain = re.sub(r"[+,;&]|\band\b|\bcards?\b", " ", text.casefold()).strip()
    terms: list[tuple[str, Any]] = []
    at = 0
    while at < len(plain) and plain not in ("no", "none", "0"):
        term = _TERM.match(plain, at)
        if not term:
            raise ExactRiskError(f"{what} should read like '2 infantry + 1 wild', not {shown(text)}.")
        count = term[1] or "1"
        terms.append((term[2], int(count) if re.fullmatch(r"-?\d+", count) else count))
        at = term.end()
    return terms


def _cards(given: CardsLike, what: str) -> Cards:
    terms: Iterable[tuple[Any, Any]]
    if given is None or isinstance(given, str):
        terms = _terms(given or "", what)
    elif isinstance(given, Cards):
        terms = given._asdict().items()
    elif isinstance(given, Mapping):
        terms = given.items()
    elif isinstance(given, Iterable):
        terms = [(name, 1) for name in given]
    else:
        raise ExactRiskError(
            f"{what} should name its cards, as in '2 infantry + 1 wild', not {shown(given)}."
        )
    counts = [0, 0, 0, 0]
    for name, count in terms:
        index = _symbol(name, what)
        label = f"{what}: the number of {Cards._fields[index]} cards"
        counts[index] = whole(counts[index] + whole(count, label), label, most=MAX_CARDS)
    return Cards(*counts)


def _alike(only: Symbols) -> frozenset[int] | None:
    if only is None:
        return None
    indices = frozenset(index for index, count in enumerate(_cards(only, "only")) if count)
    if not indices or 3 in indices:
        raise ExactRiskError(f"only takes one or more of infantry, cavalry and artillery, not {shown(only)}.")
    return indices


def _counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"


class _Drawing:
    """A hand, and the `pile` of cards that it may still draw."""

    def __init__(self, hand: CardsLike, deck: CardsLike, gone: CardsLike, only: Symbols) -> None:
        self.hand = _cards(hand, "The hand")
        self._deck = DECK if deck is None else _cards(deck, "The deck")
        self._gone, self._alike = _cards(gone, "The cards gone"), _alike(only)
        left = []
        for name, held, out, made in zip(Cards._fields, self.hand, self._gone, self._deck, strict=True):
            if held + out > made:
                where = f"{held} in the hand and {out} gone" if out else f"{held} in the hand"
                raise ExactRiskError(
                    f"The deck has {_counted(made, f'{name} card')}, so there cannot be {where}.",
                    "Check the cards, or give your edition's deck.",
                )
            left.append(made - held - out)
        self.pile = Cards(*left)

    @property
    def about(self) -> dict[str, Any]:
        kinds = "three alike, one of each, or any two with a wild"
        if self._alike is not None:
            kinds = " or ".join(f"three {Cards._fields[i]}" for i in sorted(self._alike)) + "; a wild counts"
        return {"deck": str(self._deck), "gone": str(self._gone), "sets": kinds}

    def wait(self, sets: int) -> Distribution:
        """The chance that each draw is the first to complete `sets` sets; empty if none can."""
        stock, alike = list(self.pile), self._alike
        useless = [index for index in range(3) if alike is not None and index not in alike]
        for index in useless[1:]:  # symbols that never count need not be told apart
            stock[useless[0]], stock[index] = stock[useless[0]] + stock[index], 0
        full = [held + left for held, left in zip(self.hand, stock, strict=True)]
        waiting: dict[tuple[int, ...], int] = {tuple(self.hand): 1}
        found: dict[int, Number] = {}
        while waiting:
            grown: Counter[tuple[int, ...]] = Counter()
            done, draws = 0, len(found)
            for held, ways in waiting.items():
                if most_sets(held, alike) >= sets:
                    done += ways
                    continue
                for at, count in enumerate(held):
                    if count < full[at]:
                        grown[(*held[:at], count + 1, *held[at + 1 :])] += ways * (full[at] - count)
            waiting, found[draws] = grown, ratio(done, math.perm(sum(stock), draws))
        return Distribution.of("draws", found.items(), {"hand": str(self.hand), **self.about})


def count_sets(hand: CardsLike, *, only: Symbols = None) -> int:
    """Count how many sets a hand of cards can cash.

    Parameters
    ----------
    hand
        The cards held: text such as "2 infantry + 1 wild", a list of symbols, or a count for each symbol.
    only
        Count only three alike of these symbols, as Elite Risk does for its elite units. A wild still counts.

    Returns
    -------
    int
        The largest number of sets that can be made at once.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.cards.count_sets("2 infantry + 1 wild")
    1
    """
    return most_sets(_cards(hand, "The hand"), _alike(only))


def cash_in_value(cashed: int = 0, *, sequence: Sequence[int] = SEQUENCE, then_add: int = THEN_ADD) -> int:
    """Find how many units the next set of cards pays.

    Parameters
    ----------
    cashed
        How many sets have been cashed so far, by all the players together.
    sequence
        What the first sets pay.
    then_add
        How much more each set pays than the one before, once the sequence has run out.

    Returns
    -------
    int
        The number of units.

    Examples
    --------
    >>> import exactrisk as er
    >>> [er.games.cards.cash_in_value(cashed) for cashed in range(8)]
    [4, 6, 8, 10, 12, 15, 20, 25]
    """
    cashed = whole(cashed, "The number of sets cashed", most=10**6)
    then_add = whole(then_add, "The step after the sequence", most=10**6)
    listed = isinstance(sequence, Iterable) and not isinstance(sequence, str)
    values = [whole(value, "A cash-in's value", most=10**6) for value in sequence] if listed else []
    if not values:
        raise ExactRiskError(f"The sequence must list values, as in [4, 6, 8], not {shown(sequence)}.")
    return nth_value(cashed, values, then_add)


def draws_until_set(
    hand: CardsLike = None,
    *,
    sets: int = 1,
    deck: CardsLike = DECK,
    gone: CardsLike = None,
    only: Symbols = None,
) -> Distribution:
    """Find how many more cards a hand must draw before it holds a set.

    Parameters
    ----------
    hand
        The cards held: text such as "2 infantry + 1 wild", a list of symbols, or a count for each symbol.
    sets
        The number of sets to wait for.
    deck
        The whole deck, the hand included. By default it has 14 of each symbol and 2 wilds.
    gone
        Cards that are known to be out of the deck, such as sets that have been cashed.
    only
        Count only three alike of these symbols, as Elite Risk does for its elite units. A wild still counts.

    Returns
    -------
    Distribution
        The exact chance of each number of draws.

    Examples
    --------
    >>> import exactrisk as er
    >>> dict(er.games.cards.draws_until_set("2 infantry + 2 cavalry"))
    {1: Exact(1, 1)}
    """
    drawing, sets = _Drawing(hand, deck, gone, only), whole(sets, "The number of sets", 1, MAX_SETS)
    if not (found := drawing.wait(sets)):
        raise Unreachable(
            f"The hand ({drawing.hand}) and all the cards left ({drawing.pile}) do not make {_counted(sets, 'set')}.",
            "Once the discards are shuffled back, leave them out of the cards gone.",
        )
    return found


@result
class CardOdds(Findings):
    """The chances of one set and of two after some more cards, and what the next set pays."""

    hand: Cards = figure(means="The cards held.")
    draws: int = figure(means="The cards still to be drawn.")
    one_set: Number = figure(means="The chance of a set after those draws.", chance=True)
    two_sets: Number = figure(means="The chance of two.", chance=True)
    expected_draws: Number | None = figure(means="The mean draws until a set, or None if none can be made.")
    next_cash_in: int = figure(means="What the next set pays.")

    @property
    def figures(self) -> dict[str, Any]:
        return super().figures | {"hand": str(self.hand)}

    @property
    def summary(self) -> Summary:
        when = f"after {_counted(self.draws, 'draw')}" if self.draws else "now"
        wait = "no set can be made" if self.expected_draws is None else self.expected_draws
        facts = [
            Fact(f"A set {when}", self.one_set, True),
            Fact(f"Two sets {when}", self.two_sets, True),
            Fact("Mean draws until a set", wait),
            Fact("The next set pays", self.next_cash_in),
        ]
        return Summary(f"Holding {self.hand}", facts, [self.table], self.notes)


def odds(
    hand: CardsLike = None,
    draws: int | None = None,
    *,
    deck: CardsLike = DECK,
    gone: CardsLike = None,
    only: Symbols = None,
    cashed: int = 0,
    sequence: Sequence[int] = SEQUENCE,
    then_add: int = THEN_ADD,
) -> CardOdds:
    """Find the chance of holding a set of cards, or two sets, after some more draws.

    Parameters
    ----------
    hand
        The cards held: text such as "2 infantry + 1 wild", a list of symbols, or a count for each symbol.
    draws
        The cards still to be drawn. By default that is one, or enough to make a hand of three.
    deck
        The whole deck, the hand included. By default it has 14 of each symbol and 2 wilds.
    gone
        Cards that are known to be out of the deck, such as sets that have been cashed.
    only
        Count only three alike of these symbols, as Elite Risk does for its elite units. A wild still counts.
    cashed
        How many sets have been cashed so far, by all the players together.
    sequence
        What the first sets pay.
    then_add
        How much more each set pays than the one before, once the sequence has run out.

    Returns
    -------
    CardOdds
        `one_set` and `two_sets` are the exact chances, and `next_cash_in` is what the next set pays.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.cards.odds("2 cavalry", 1).one_set
    Exact(1, 3)
    """
    drawing = _Drawing(hand, deck, gone, only)
    held, left = drawing.hand, sum(drawing.pile)
    draws = min(left, max(1, 3 - sum(held))) if draws is None else whole(draws, "The number of draws")
    if draws > left:
        raise ExactRiskError(f"Cannot draw {shown(draws)}: the deck has {left} left.", "Ask for fewer draws.")
    one, two = drawing.wait(1), drawing.wait(2)
    rows = [(n, one.at_most(n), two.at_most(n)) for n in range(max(draws, *one, *two, 0) + 1)]
    table = Table("After more draws", ("draws", "one_set", "two_sets"), rows, ("one_set", "two_sets"))
    pays = cash_in_value(cashed, sequence=sequence, then_add=then_add)
    return CardOdds(
        table,
        {**drawing.about, "sets_cashed": int(cashed), "exact": True},
        ["Every card that is neither in the hand nor gone is equally likely to be drawn."],
        hand=held,
        draws=draws,
        one_set=one.at_most(draws),
        two_sets=two.at_most(draws),
        expected_draws=one.mean if one else None,
        next_cash_in=pays,
    )
