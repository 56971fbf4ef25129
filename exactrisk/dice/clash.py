"""Two sides in the phases of a round: what each may roll, the hits that follow, and who may take them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from exactrisk.base import limits
from exactrisk.dice import sums
from exactrisk.dice.comparing import round_outcomes
from exactrisk.dice.rolls import Hand, Symbols
from exactrisk.dice.throws import Circumstances, Menu, Thrower
from exactrisk.dice.troops import Hits, Taking, Troops
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules
from exactrisk.rules.parts import HAND_MECHANICS, RoundPhase

EVERY_UNIT = 2**30  # more hits than any army can take
_LOSES_A_TIE = {"defender": (1, 0), "attacker": (0, 1), "nobody": (0, 0), "both": (1, 1)}


class Exchange(NamedTuple):
    """The weight of each (hits on the attacker, hits on the defender), and the sum of all the weights.

    They are split by the attack roll where the defender sees it before it commits, and else filed under None.
    """

    rolls: dict[Any, dict[tuple[Hits, Hits], Any]]
    total: Any


def _capped(hits: Hits, room: int) -> Hits:
    if isinstance(hits, int):
        return min(hits, room)
    return hits if room else 0


def _count(hits: Hits) -> int:
    return hits if isinstance(hits, int) else len(min(hits))


class PhaseClash:
    """One phase, between two sides. A side's state is a number that its `Troops` gave out."""

    def __init__(self, phase: RoundPhase, sides: tuple[Troops, Troops], play: Sequence[str]) -> None:
        self.phase, self.sides, self._rules = phase, sides, sides[0].rules
        self.throwers = [Thrower(troops, phase, each) for troops, each in zip(sides, play, strict=True)]
        self.is_volley = phase.mechanic not in HAND_MECHANICS
        self.is_tied = any(thrower.is_tied for thrower in self.throwers)
        self.winner_picks = phase.casualties == "winner"
        self.defender_sees = phase.mechanic == "paired" and self._rules.defender_sees_roll
        ways: list[Taking] = ["harshly", "gently"] if self.winner_picks else ["gently", "harshly"]
        fixed = dict(zip(("strongest", "weakest"), ways, strict=True))
        self.takings = [fixed.get(each, "any") for each in (play[::-1] if self.winner_picks else play)]
        self.spares_defender = self._rules.combat.if_both_die == "defender-survives"
        # Whether that can come about, which it cannot where a side always keeps a unit.
        self.spares = self.spares_defender and not any(troops.keeps for troops in sides)
        self.compared, self._within = cache(self._compared), lru_cache(maxsize=256)(self._exchange_within)

    @property
    def can_happen(self) -> bool:
        """Whether these armies have anyone to roll in this phase."""
        return (any if self.is_volley else all)(any(thrower.rolls) for thrower in self.throwers)

    def _of_hands(self, attack: Hand, defence: Hand, seen: int, weigh: Symbols) -> Exchange:
        rules, loses = self._rules, self._rules.combat.loser_loses
        if not (attack.dice and defence.dice):
            return Exchange({None: {(0, 0): 1}}, 1)
        rolls: dict[Any, dict[tuple[Hits, Hits], Any]] = defaultdict(lambda: defaultdict(int))
        if self.phase.mechanic == "sums":
            for lead, weight in sums.margins(attack, defence, loses == "difference", weigh).items():
                hits = loses if isinstance(loses, int) else EVERY_UNIT if loses == "all" else abs(lead) or 1
                ours, theirs = (lead < 0, lead > 0) if lead else _LOSES_A_TIE[rules.ties]
                rolls[None][hits if ours else 0, hits if theirs else 0] += weight
            return Exchange(dict(rolls), 1 if weigh else sum(rolls[None].values()))
        listed = round_outcomes(attack, defence, rules.ties, rules.pairs, seen, weigh).outcomes
        total = 1 if weigh else math.lcm(*(p.denominator for each in listed.values() for p in each.values()))
        for roll, outcomes in listed.items():
            for lost, chance in outcomes.items():
                a, d = (
                    ways if thrower.is_tied and _count(ways) else _count(ways)
                    for ways, thrower in zip(lost, self.throwers, strict=True)
                )
                rolls[roll][a, d] += chance if weigh else int(chance * total)
        return Exchange(dict(rolls), total)

    def _compared(self, attack: int, defence: int, seen: int) -> Exchange:
        return self._of_hands(self.throwers[0].throws[attack], self.throwers[1].throws[defence], seen, None)

    def _of_volleys(self, fire: Sequence[Any], rooms: tuple[int, int], to_the_end: bool) -> Exchange:
        taken = []
        for (weights, _), room in zip(fire[::-1], rooms, strict=True):
            capped: dict[int, Any] = defaultdict(int)
            for hits, weight in weights.items():
                capped[room if hits >= room else 0 if to_the_end else hits] += weight
            taken.append(capped)
        if (ways := len(taken[0]) * len(taken[1])) > 10_000:
            size = int(fire[0][1] * fire[1][1]).bit_length() / 8
            what, way_out = f"Listing {ways:,} results of one exchange", "Use smaller armies."
            limits.afford(what, ways * (3e-5 + size * 1e-7), ways * (900 + 3 * size), False, way_out)
        joint: dict[tuple[Hits, Hits], Any] = {
            (a, d): p * q for a, p in taken[0].items() for d, q in taken[1].items()
        }
        return Exchange({None: joint}, fire[0][1] * fire[1][1])

    def fitted(self, exchange: Exchange, rooms: tuple[int, int]) -> Exchange:
        """Hits beyond what a side can take are wasted."""
        rolls: dict[Any, dict[tuple[Hits, Hits], Any]] = {}
        for roll, outcomes in exchange.rolls.items():
            fitted = rolls[roll] = defaultdict(int)
            for (a, d), weight in outcomes.items():
                if self.spares and _count(a) >= rooms[0] and _count(d) >= rooms[1]:
                    d = rooms[1] - 1
                fitted[_capped(a, rooms[0]), _capped(d, rooms[1])] += weight
        return Exchange(rolls, exchange.total)

    def _exchange_within(
        self, throws: tuple[int, int], seen: int, rooms: tuple[int, int], to_the_end: bool
    ) -> Exchange:
        if not self.is_volley:
            return self.fitted(self.compared(*throws, seen), rooms)
        fire = [thrower.volley(throw) for thrower, throw in zip(self.throwers, throws, strict=True)]
        exchange = self._of_volleys(fire, rooms, to_the_end)
        return self.fitted(exchange, rooms) if self.spares_defender else exchange

    def exchange(
        self,
        states: tuple[int, int],
        menus: tuple[Menu, Menu],
        picks: tuple[int, int],
        weigh: Symbols = None,
        to_the_end: bool = False,
    ) -> Exchange:
        """The hits when each side rolls its pick from its menu.

        With `to_the_end`, all that matters is whether a side is wiped out, so fewer hits may count as none.
        """
        rooms, seen = (self.sides[0].room[states[0]], self.sides[1].room[states[1]]), 0
        if self.defender_sees and len(menus[1].throws) > 1:
            seen = max(self.throwers[1].throws[throw].size for throw in menus[1].throws)
        if not weigh:
            if self.phase.mechanic == "paired":  # so that large armies share one entry in the cache
                rooms = min(rooms[0], 200), min(rooms[1], 200)
            throws = menus[0].throws[picks[0]], menus[1].throws[picks[1]]
            return self._within(throws, seen, rooms, to_the_end)
        sides = list(zip(self.throwers, menus, picks, weigh, strict=True))
        if self.is_volley:
            fire = [thrower.volley_in_symbols(menu, symbols) for thrower, menu, _, symbols in sides]
            return self.fitted(self._of_volleys(fire, rooms, False), rooms)
        attack, defence = (
            thrower.hand(m.commits[pick], m.bonuses, named=True) for thrower, m, pick, _ in sides
        )
        return self.fitted(self._of_hands(attack, defence, seen, weigh), rooms)

    def survivors(self, states: tuple[int, int], hits: tuple[Hits, Hits]) -> tuple[tuple[int, ...], ...]:
        """The states that each side may be left in, starting with the one that its chooser likes best."""
        ours = self.sides[0].after(states[0], hits[0], self.takings[0])
        theirs = self.sides[1].after(states[1], hits[1], self.takings[1])
        return (ours[::-1], theirs[::-1]) if self.winner_picks else (ours, theirs)


class Clash:
    """The phases in which any of `attackers` can meet any of `defenders`, when each side plays as `play` says."""

    def __init__(
        self, rules: Rules, attackers: Sequence[Army], defenders: Sequence[Army], play: Sequence[str]
    ) -> None:
        self.rules = rules
        self.sides = Troops(rules, "attacker", attackers), Troops(rules, "defender", defenders)
        stages = [PhaseClash(phase, self.sides, play) for phase in rules.combat.phases]
        self.stages = [stage for stage in stages if stage.can_happen] or stages[:1]
        self._bonuses = rules.attacker.bonuses, rules.defender.bonuses
        self.counts_heads = any(bonus.when.startswith("outnumber") for bonus in chain(*self._bonuses))
        self.facing = cache(self._facing)

    def _facing(self, side: int, enemy: int) -> tuple[bool, ...]:
        if not self._bonuses[side]:
            return ()
        army = self.sides[1 - side].army(enemy)
        return tuple(not b.against or any(name in army for name in b.against) for b in self._bonuses[side])

    def menus(self, stage: PhaseClash, a: int, d: int, first_round: bool) -> tuple[Menu, Menu]:
        """What each side may roll."""
        lead = self.sides[0].size[a] - self.sides[1].size[d] if self.counts_heads else 0
        ahead = (lead > 0) - (lead < 0)
        return (
            stage.throwers[0].menu(a, Circumstances(self.facing(0, d), ahead, first_round)),
            stage.throwers[1].menu(d, Circumstances(self.facing(1, a), -ahead, first_round)),
        )
