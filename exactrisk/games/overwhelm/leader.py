"""Does the leader run away? A feud: two players recruit and fight, again and again, with everything."""

from __future__ import annotations

from functools import cache
from math import lcm
from typing import ClassVar, TypeAlias

from exactrisk.base.chance import Exact, Number
from exactrisk.base.display import Table
from exactrisk.base.distribution import Weights
from exactrisk.base.errors import whole
from exactrisk.base.limits import Budget
from exactrisk.base.progress import track
from exactrisk.base.result import OldFindings
from exactrisk.combat.showdown.cards import PLAY, left_after, level_lead, win_chance
from exactrisk.games.overwhelm.recruiting import add, against, checked_rolls, one_roll
from exactrisk.games.overwhelm.rules import DEFAULT, Rules, RulesLike, about, as_rules

MAX_STEPS = 10_000_000
MAX_BATTLES = 100

Stacks: TypeAlias = Weights[tuple[int, int]]  # weights of (the first winner's stack, the other's)


def _feud(battles: int, rolls: int, rules: Rules) -> list[tuple[Number, Number]]:
    """For each battle, the chance that the first battle's winner wins it, and its mean lead going in."""
    budget = Budget(MAX_STEPS, "Ask for fewer battles or fewer rolls.")
    gain = add({0: 1}, one_roll(rules), budget, rolls)
    swing = add(gain, against(gain), budget)
    edges = (level_lead(rules) + result * rules.bonus for result in (-1, 0, 1))
    scale = 2 * lcm(*(win_chance(lead, rules).denominator for lead in edges))

    @cache
    def wins(lead: int) -> int:
        """Out of `scale`, with either side as likely to be the attacker."""
        return int((win_chance(lead, rules) + 1 - win_chance(-lead, rules)) * scale / 2)

    @cache
    def left(stack: int, won: bool) -> int:
        return left_after(stack, won, rules)

    stacks: Stacks = Weights({(rules.start, rules.start): 1})
    found = []
    for number in track(range(battles - 1), "Fighting battles"):
        for _ in range(2):  # one side recruits, and the two change places
            budget.spend(len(stacks) * len(gain))
            stacks = stacks.plus(gain, lambda pair, amount: (pair[1], pair[0] + amount))
        budget.spend(2 * len(stacks))
        after: Stacks = Weights()
        for (one, other), weight in stacks.items():
            won, lost = (left(one, True), left(other, False)), (left(one, False), left(other, True))
            after[won] += weight * wins(one - other)
            after[lost if number else lost[::-1]] += weight * (scale - wins(one - other))
        stacks = Weights((pair, weight) for pair, weight in after.items() if weight)
        gaps = Weights.of((one - other, weight) for (one, other), weight in stacks.items())
        going_in = add(gaps, swing, budget)
        found.append((going_in.mean(wins) / scale, going_in.mean()))
    return found


def _unharmed(won: bool, rules: Rules) -> int | None:
    """The largest stack of whole tokens whose loss rounds to nothing; None if no stack ever loses any."""
    share = rules.winner_loss if won else rules.loser_loss
    if not share:
        return None
    tokens = {"up": 0, "nearest": 1 // (2 * share), "down": -(-1 // share) - 1}[rules.rounding]
    return tokens * rules.token


def _raids_to_halve(stack: int, rules: Rules) -> int | None:
    """How many won battles cost a stack half of its soldiers, if at most 10,000 do."""
    left = stack
    for raids in range(1, 10_001):
        left = left_after(left, True, rules)
        if 2 * left <= stack:
            return raids
    return None


class Runaway(OldFindings):
    """How the winner of a first battle fares.

    Attributes
    ----------
    wins_next
        The chance that it wins the second battle.
    wins_last
        The chance that it wins the last.
    immortal_stack
        The largest army whose loss in a defeat rounds to nothing.
    free_winner
        The same for a victory.
    raids_to_halve_a_jackpot
        The victories after which the army from the die's best face has lost half its soldiers.
    """

    wins_next: Exact
    wins_last: Exact
    immortal_stack: int | None
    free_winner: int | None
    raids_to_halve_a_jackpot: int | None
    _labels: ClassVar = {
        "wins_next": "It wins the second battle",
        "wins_last": "It wins the last battle",
        "immortal_stack": "Largest army that loses nobody when beaten",
        "free_winner": "Largest army that loses nobody when it wins",
        "raids_to_halve_a_jackpot": "Won battles that halve the best roll's army",
    }


def runaway(battles: int = 3, rules: RulesLike = DEFAULT, *, rolls: int | None = None) -> Runaway:
    """Find whether the winner of one battle goes on winning.

    Two players recruit and then fight with everything, again and again. The rows set this beside the same
    feud with no losses, in which only early luck carries over.

    Parameters
    ----------
    battles
        The number of battles, counting the first.
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.
    rolls
        The turns that each player spends recruiting before each battle. The default is the most that the
        rules allow between moves.

    Returns
    -------
    Runaway
        The chance that the first battle's winner wins each later one.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.runaway(2).immortal_stack
    100
    """
    rules = as_rules(rules)
    battles, rolls = whole(battles, "The number of battles", 2, MAX_BATTLES), checked_rolls(rolls, rules)
    feud = _feud(battles, rolls, rules)
    bloodless = _feud(battles, rolls, rules.adjusted(winner_loss=0, loser_loss=0))
    rows = [(n + 2, *feud[n], *bloodless[n]) for n in range(battles - 1)]
    columns = ("battle", "win", "mean_lead", "win_without_losses", "mean_lead_without_losses")
    figures = {
        "wins_next": feud[0][0],
        "wins_last": feud[-1][0],
        "immortal_stack": _unharmed(False, rules),
        "free_winner": _unharmed(True, rules),
        "raids_to_halve_a_jackpot": _raids_to_halve(max(one_roll(rules)), rules),
    }
    return Runaway(
        Table("How the first battle's winner fares", columns, rows, ["win", "win_without_losses"]),
        figures,
        about(rules, rolls=rolls, play=PLAY),
        [
            "Before each battle both sides recruit. Both fight with everything, and either is as likely to "
            "attack. The loser always has an area to retreat to."
        ],
        ["wins_next", "wins_last"],
    )
