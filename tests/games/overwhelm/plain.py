"""Overwhelm worked out the slow way, for rules that keep the cycle of three cards."""

from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from exactrisk.games.overwhelm import Rules

small_rules = st.builds(
    Rules,
    recruit_table=st.lists(st.sampled_from([0, 100, 300, 1000, None]), min_size=1, max_size=3).filter(any),
    bonus=st.sampled_from([0, 100, 250, 500]),
    ties=st.sampled_from(["defender", "attacker"]),
    winner_loss=st.sampled_from(["0", "1/10", "1/3"]),
    loser_loss=st.sampled_from(["1/2", "3/4", "1"]),
    rounding=st.sampled_from(["nearest", "down", "up"]),
    max_rolls=st.integers(1, 2),
    start=st.sampled_from([300, 1000]),
)


def faces(rules):
    return [face for face in rules.showdown.recruit_table if face is not None]


def throws(rolls, rules):
    return list(product(faces(rules), repeat=rolls))


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def win(attackers, defenders, rules):
    """In a cycle each side plays each card a third of the time."""
    powers = [
        (attackers + rules.showdown.bonus, defenders),
        (attackers, defenders),
        (attackers, defenders + rules.showdown.bonus),
    ]
    return mean(a > d or (a == d and rules.showdown.ties == "attacker") for a, d in powers)


def left(stack, won, rules):
    share = stack * (rules.showdown.winner_loss if won else rules.showdown.loser_loss)
    amounts = range(0, stack + 2 * rules.showdown.token, rules.showdown.token)
    lost = {
        "down": max(amount for amount in amounts if amount <= share),
        "up": min(amount for amount in amounts if amount >= share),
        "nearest": min(amounts, key=lambda amount: (abs(amount - share), amount)),
    }[rules.showdown.rounding]
    return max(0, stack - lost)
