"""What each territory is worth: its Shapley value in the game of bonuses."""

from __future__ import annotations

import math
from collections.abc import Iterable

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Table
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.board import Board
from exactrisk.boards.deals.counting import Overrides
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.parts import Bonus
from exactrisk.boards.terrain import board_question, scored_board
from exactrisk.boards.uses import INCOME
from exactrisk.rules.model import RulesLike


@result
class Shapley(Findings):
    """The territory that is worth most, and the base income that every territory adds."""

    best: str = figure("Most valuable territory")
    base_share: Exact = figure("Base income for each territory")


def shares(board: Board, bonuses: Iterable[Bonus]) -> dict[str, Exact]:
    """Each territory's share of these bonuses. An ordinary set's value is split evenly among its members."""
    share, overrides = dict.fromkeys(board.territories, Exact(0)), Overrides(board.bonuses)
    for bonus in track([bonus for bonus in bonuses if bonus.units], "Shapley values"):
        if overrides.plain(bonus):
            parts = dict.fromkeys(bonus.needs, ratio(1, len(bonus.needs)))
        else:
            parts = _decisive(overrides, bonus)
        for name, part in parts.items():
            share[name] += bonus.units * part
    return share


def _decisive(overrides: Overrides, bonus: Bonus) -> dict[str, Exact]:
    """In a random order of conquest, each territory's chance to switch the bonus on, less that to switch it off."""
    cards, sets = overrides.reach(bonus), [bonus, *overrides.beaten_by(bonus)]
    alike: dict[tuple[tuple[bool, bool], ...], list[str]] = {}
    for name in cards:
        alike.setdefault(tuple((name in b.territories, name == b.onto) for b in sets), []).append(name)
    every, size, parts = overrides.holdings([bonus], cards), len(cards), dict[str, Exact]()
    for names in alike.values():
        without = [*overrides.holdings([bonus], cards - {names[0]}), 0]
        gains = (
            ratio(every[n + 1] - without[n + 1] - without[n], math.comb(size - 1, n)) for n in range(size)
        )
        parts |= dict.fromkeys(names, sum(gains, Exact(0)) / size)
    return parts


@board_question(INCOME)
def shapley(board: BoardLike, rules: RulesLike | None = None) -> Shapley:
    """Find how much bonus income each territory is worth.

    A territory's Shapley value is the income that taking it adds, averaged over every order in which one player
    could take the whole board.

    Returns
    -------
    Shapley
        A row for each territory, the most valuable first, with its value from regions and from trade.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.shapley("classic").rows[0].shapley
    Exact(5, 7)
    """
    board, about = scored_board(board, rules)
    regions = shares(board, (bonus for bonus in board.bonuses if bonus.source == "region"))
    trade = shares(board, (bonus for bonus in board.bonuses if bonus.source != "region"))
    names = sorted(board.territories, key=lambda name: -regions[name] - trade[name])
    rows = [(name, regions[name] + trade[name], regions[name], trade[name]) for name in names]
    table = Table(f"Shapley values on {board.label}", ("territory", "shapley", "regions", "trade"), rows)
    note = (
        "A Shapley value is the bonus income that taking a territory adds, averaged over all orders of "
        "conquest. Borders, dice and the units on the board play no part in it."
    )
    base_share = ratio(board.scoring.base(len(rows)), len(rows))
    return Shapley(table, {**about, "exact": True}, [note], best=names[0], base_share=base_share)
