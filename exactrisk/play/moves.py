"""The moves of a whole game, and the phases of a turn in which they are made."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple, TypeAlias

Counts: TypeAlias = tuple[int, ...]  # a count for each kind of unit
NEUTRAL = -1  # the owner of a territory that no seat holds
FREE = -2  # the owner of a territory that is yet to be dealt or drafted
NOWHERE = -1


class Phase(IntEnum):
    """What the seat to move has to decide. The first three come before the first round."""

    DRAFT = 0
    SPREAD = 1
    CAPITAL = 2
    CASH = 3
    PLACE = 4
    ATTACK = 5
    OCCUPY = 6
    MARCH = 7
    BATTLE = 8
    REFUGE = 9
    FORTIFY = 10
    DRAW = 11
    OVER = 12


class Action(IntEnum):
    """The kinds of move."""

    END = 0  # do no more in this phase
    PICK = 1  # name a territory: in a draft, as a capital, or as the refuge of a beaten army
    CASH = 2
    PLACE = 3
    ROLL = 4  # one round of dice
    FIGHT = 5  # a battle to its end
    OCCUPY = 6
    MARCH = 7
    RETREAT = 8
    RECRUIT = 9
    FORTIFY = 10
    DRAW = 11
    BUY = 12  # a power


class Move(NamedTuple):
    """One decision. Territories, cards and kinds of unit are given by number, counting from 0."""

    action: Action
    source: int = NOWHERE
    target: int = NOWHERE
    units: Counts = ()
    cards: tuple[int, ...] = ()
    kind: int = 0  # the kind of unit in which a set of cards is paid, or the power that is bought
    stop_at: int = 0  # a fight is broken off once this many attackers, or fewer, are left


class Ending(NamedTuple):
    """What a round or a battle leaves of those who fought, and whether the attacker has won."""

    attackers: Counts
    defenders: Counts
    won: bool
    rolled: int = 0  # the winners that rolled last, or 0 for as many as usual
    cards: tuple[int, ...] = ()  # those that the two sides of a showdown played, where they are used up


# What chance decides: the end of a fight, the soldiers recruited, the card drawn, or nothing.
Outcome: TypeAlias = Ending | int | None
Log: TypeAlias = list[tuple[Move, Outcome]]
END = Move(Action.END)


def plus(some: Counts, more: Counts) -> Counts:
    """Two groups of units together."""
    return tuple(a + b for a, b in zip(some, more, strict=True))


def minus(some: Counts, gone: Counts) -> Counts:
    """A group without part of it."""
    return tuple(a - b for a, b in zip(some, gone, strict=True))


def common(some: Counts, other: Counts) -> Counts:
    """The largest group that is part of both."""
    return tuple(map(min, some, other))


def taken(some: Counts, count: int, order: tuple[int, ...]) -> Counts:
    """Up to `count` units of a group, taking its kinds in `order`."""
    part = [0] * len(some)
    for kind in order:
        part[kind] = min(some[kind], max(count, 0))
        count -= part[kind]
    return tuple(part)
