"""Who wins a showdown, and what each side loses.

Losses depend only on who wins, so the cards are a zero-sum game on the chance of winning. Its matrix
depends only on the attacker's lead: on whether a winning card, a draw or a losing card leaves it ahead.
"""

from __future__ import annotations

from functools import lru_cache

from exactrisk.base.chance import Exact
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.matrix_game import Equilibrium, solve
from exactrisk.rules.model import Rules
from exactrisk.rules.tables.showdown import Showdown

PLAY = "both sides choose cards in equilibrium"


def showdown_of(rules: Rules) -> Showdown:
    """The `[showdown]` table, for a question that is about nothing else."""
    if not rules.showdown:
        raise ExactRiskError(
            f"{rules.label} settles its battles with dice, and this question is about strength and cards.",
            'Use "overwhelm", or a rules file that extends it.',
        )
    return rules.showdown


def refuse_dice_terms(rules: Rules, **used: object) -> None:
    """Refuse any of these arguments that is true, since each has a meaning only in a battle of dice."""
    for name, value in used.items():
        if value:
            raise ExactRiskError(
                f"{rules.label} settles a battle at once, by strength and cards, so `{name}` has no meaning "
                "there.",
                "Leave it out.",
            )


def level_lead(rules: Showdown) -> int:
    """The least lead with which the attacker wins when the cards draw."""
    return int(rules.ties == "defender")


def _winning_results(lead: int, rules: Showdown) -> tuple[int, ...]:
    least = level_lead(rules)
    return tuple(result for result in (-1, 0, 1) if lead + result * rules.bonus >= least)


@lru_cache(maxsize=256)
def _solved(table: tuple[tuple[int, ...], ...], wanted: tuple[int, ...]) -> tuple[Equilibrium, bool]:
    payoffs = [[int(cell in wanted) for cell in row] for row in table]
    return solve(payoffs), min(map(min, payoffs)) < max(map(max, payoffs))


def equilibrium(lead: int, rules: Showdown) -> Equilibrium:
    """The card game when the attacker has `lead` more soldiers than the defender."""
    return _solved(rules.card_table, _winning_results(lead, rules))[0]


def win_chance(lead: int, rules: Showdown) -> Exact:
    """The attacker's chance at that lead."""
    return equilibrium(lead, rules).value


def played(lead: int, rules: Showdown, spent: tuple[int, ...]) -> dict[tuple[int, int, bool], Exact]:
    """The chance of each attack card and defence card, and whether the attacker then wins.

    `spent` has a bit for each card that the attacker cannot play, and the same for the defender.
    """
    table, wanted = rules.card_table, _winning_results(lead, rules)
    rows, columns = (
        [card for card in range(count) if not gone >> card & 1]
        for count, gone in zip((len(table), len(table[0])), spent, strict=True)
    )
    mixes = _solved(tuple(tuple(table[row][column] for column in columns) for row in rows), wanted)[0]
    return {
        (row, column, table[row][column] in wanted): Exact(p * q)
        for row, p in zip(rows, mixes.rows, strict=True)
        for column, q in zip(columns, mixes.columns, strict=True)
        if p * q
    }


def throw_chance(lead: int, rules: Showdown) -> Exact:
    """The attacker's chance of winning when each side would rather lose."""
    losing = tuple({-1, 0, 1} - set(_winning_results(lead, rules)))
    return Exact(1 - _solved(rules.card_table, losing)[0].value)


def cards_decide(lead: int, rules: Showdown) -> bool:
    """Whether the winner depends on the cards played."""
    return _solved(rules.card_table, _winning_results(lead, rules))[1]


def left_after(stack: int, won: bool, rules: Showdown) -> int:
    """The soldiers that a side keeps."""
    share = rules.winner_loss if won else rules.loser_loss
    step = share.denominator * rules.token
    tokens, rest = divmod(stack * share.numerator, step)
    tokens += {"down": False, "nearest": 2 * rest > step, "up": rest > 0}[rules.rounding]
    return max(0, stack - tokens * rules.token)


def turning_leads(rules: Showdown) -> list[int]:
    """The leads at which the attacker's chance can change, from the least up."""
    level = level_lead(rules)
    return sorted({level - rules.bonus, level, level + rules.bonus})


def sure_lead(rules: Showdown) -> int:
    """The least lead with which the attacker wins whatever the defender plays."""
    return next(lead for lead in turning_leads(rules) if win_chance(lead, rules) == 1)
