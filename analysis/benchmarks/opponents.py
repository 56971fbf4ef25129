"""Simple strategies, written apart from the planner. Each does one thing, and leaves the rest to `greedy`."""

from __future__ import annotations

from exactrisk.play.bots.view import View
from exactrisk.play.moves import Move


def _is_far_ahead(view: View) -> bool:
    """Whether the seat has more units than all its rivals together, which is when each of these sweeps the board."""
    own = sum(map(view.units, view.mine))
    return 2 * own > sum(map(view.units, view.board.territories))


def _post(view: View) -> str:
    return max(filter(view.targets, view.mine), key=view.units)


def _waiting(view: View, post: str) -> Move:
    if view.phase in ("spread", "place"):
        return view.place(post, 1 if view.phase == "spread" else view.to_place)
    return view.end() if view.phase == "attack" else view.advice("greedy")


def sit_tight(view: View) -> Move:
    """It piles its units on one border, and makes no attack."""
    return view.advice("greedy") if _is_far_ahead(view) else _waiting(view, _post(view))


def one_card(view: View) -> Move:
    """The same, but for its safest conquest in each turn."""
    if view.phase == "attack" and not view.conquered:
        pairs = [(s, t) for s in view.mine for t in view.targets(s) if view.units(s) > 2 * view.units(t) + 1]
        if pairs:
            return view.attack(*min(pairs, key=lambda pair: (view.units(pair[1]), -view.units(pair[0]))))
    return sit_tight(view)


def guard_capital(view: View) -> Move:
    """It piles its units in its capital."""
    capital = view.capital(view.me)
    if capital not in view.mine or _is_far_ahead(view):
        return sit_tight(view)
    return _waiting(view, capital)
