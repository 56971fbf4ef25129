"""What the recruiting die gives, the lead that it opens between two players, and the battles that follow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import lcm
from typing import NamedTuple, TypeAlias

from exactrisk.base.chance import Exact, Number, ratio
from exactrisk.base.distribution import Distribution, Weights, total
from exactrisk.base.errors import whole
from exactrisk.base.limits import Budget, check_count
from exactrisk.base.progress import track
from exactrisk.combat.showdown.cards import cards_decide, left_after, turning_leads, win_chance
from exactrisk.rules.tables.showdown import MAX_ROLLS, Showdown

MAX_STEPS = 20_000_000
MAX_FEUD_STEPS = 10_000_000
MAX_TOTALS = 200_000
MAX_STUDY_ROLLS = 40  # where both sides roll

Ways: TypeAlias = Mapping[int, int]  # each total, and the number of equally likely rolls that give it
_Stacks: TypeAlias = Weights[tuple[int, int]]  # weights of (the first winner's stack, the other's)


def checked_rolls(rolls: int | None, rules: Showdown, least: int = 0, most: int = MAX_ROLLS) -> int:
    """A number of rolls; by default all that the rules allow between moves."""
    return whole(rules.max_rolls if rolls is None else rolls, "The number of rolls", least, most)


def roll_budget() -> Budget:
    """The limit for one question about sums of rolls."""
    return Budget(MAX_STEPS, "Ask for fewer rolls, or use a recruit table with fewer different amounts.")


def one_roll(rules: Showdown) -> Ways:
    """One turn's recruits. Rolling a face again is the same as leaving it off the die."""
    return Counter(face for face in rules.recruit_table if face is not None)


def against(ways: Ways) -> Ways:
    """An opponent's recruits, as a change in the lead."""
    return {-amount: count for amount, count in ways.items()}


def add(ways: Ways, roll: Ways, budget: Budget, times: int = 1) -> Weights[int]:
    """The totals after `times` more of `roll`."""
    totals = Weights(ways)
    for _ in track(range(times), "Rolling"):
        budget.spend(len(totals) * len(roll))
        grown: Weights[int] = Weights()
        for amount, faces in roll.items():
            for before, count in totals.items():
                grown[before + amount] += count * faces
            check_count(len(grown), MAX_TOTALS, "different totals", "This recruiting", budget.way_out)
        totals = grown
    return totals


def recruited(rolls: int, rules: Showdown, about: dict[str, object] | None = None) -> Distribution:
    """The chance of each number of soldiers that some rolls give."""
    ways = add({0: 1}, one_roll(rules), roll_budget(), rolls)
    return Distribution.of("soldiers", ways.shares().items(), about)


def jackpot_share(rules: Showdown) -> Exact:
    """The share of all recruits that comes from the die's best face."""
    soldiers = {amount: amount * faces for amount, faces in one_roll(rules).items()}
    return ratio(soldiers[max(soldiers)], sum(soldiers.values()))


def leads(rolls: int, defender_rolls: int, rules: Showdown) -> Distribution:
    """The attacker's lead, from level stacks, once each side has rolled."""
    budget, roll = roll_budget(), one_roll(rules)
    ways = add(add({0: 1}, roll, budget, rolls), against(roll), budget, defender_rolls)
    return Distribution.of("lead", ways.shares().items())


class FirstBattle(NamedTuple):
    """The chances in a battle between two players who started level."""

    cards_decide: Number
    level: Number
    beyond_ties: Number  # the armies differ, and the cards still decide
    upset: Number
    win: Number


def first_battle(rolls: int, defender_rolls: int, rules: Showdown) -> FirstBattle:
    """What becomes of a battle with everything, once each side has rolled."""
    lead = leads(rolls, defender_rolls, rules)
    close = [(n, chance) for n, chance in lead.items() if cards_decide(n, rules)]
    upsets = (p * (win_chance(n, rules) if n < 0 else 1 - win_chance(n, rules)) for n, p in close if n)
    return FirstBattle(
        cards_decide=total(chance for _, chance in close),
        level=lead.get(0, Exact(0)),
        beyond_ties=total(chance for n, chance in close if n),
        upset=total(upsets),
        win=total(chance * win_chance(n, rules) for n, chance in lead.items()),
    )


def feud(battles: int, rolls: int, rules: Showdown) -> list[tuple[Number, Number]]:
    """Two players recruit and fight with everything, again and again.

    For each battle after the first: the chance that the first's winner wins it, and its mean lead going in.
    """
    budget = Budget(MAX_FEUD_STEPS, "Ask for fewer battles or fewer rolls.")
    gain = add({0: 1}, one_roll(rules), budget, rolls)
    swing = add(gain, against(gain), budget)
    scale = 2 * lcm(*(win_chance(lead, rules).denominator for lead in turning_leads(rules)))

    @cache
    def wins(lead: int) -> int:
        """Out of `scale`, with either side as likely to be the attacker."""
        return int((win_chance(lead, rules) + 1 - win_chance(-lead, rules)) * scale / 2)

    @cache
    def left(stack: int, won: bool) -> int:
        return left_after(stack, won, rules)

    stacks: _Stacks = Weights({(rules.start, rules.start): 1})
    found = []
    for number in track(range(battles - 1), "Fighting battles"):
        for _ in range(2):  # one side recruits, and the two change places
            budget.spend(len(stacks) * len(gain))
            stacks = stacks.plus(gain, lambda pair, amount: (pair[1], pair[0] + amount))
        budget.spend(2 * len(stacks))
        after: _Stacks = Weights()
        for (one, other), weight in stacks.items():
            won, lost = (left(one, True), left(other, False)), (left(one, False), left(other, True))
            after[won] += weight * wins(one - other)
            after[lost if number else lost[::-1]] += weight * (scale - wins(one - other))
        stacks = Weights((pair, weight) for pair, weight in after.items() if weight)
        gaps = Weights.of((one - other, weight) for (one, other), weight in stacks.items())
        going_in = add(gaps, swing, budget)
        found.append((going_in.mean(wins) / scale, going_in.mean()))
    return found
