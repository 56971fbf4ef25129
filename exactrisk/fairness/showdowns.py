"""The measures of rules whose battles are settled by strength and cards, as Overwhelm's are."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from exactrisk.base.chance import Exact, Number
from exactrisk.battles import showdown
from exactrisk.combat.showdown import recruiting
from exactrisk.combat.showdown.cards import showdown_of, sure_lead
from exactrisk.rules.model import Rules


def _rolls(rules: Rules, given: str | None, **limits: int) -> int:
    return recruiting.checked_rolls(None if given is None else int(given), showdown_of(rules), **limits)


def _upset(rules: Rules, size: str) -> Exact:
    small, large = int(size), -(-3 * int(size) // 2)
    return Exact(
        (showdown.battle(small, large, rules).win + 1 - showdown.battle(large, small, rules).win) / 2
    )


def _cards_decide(rules: Rules, given: str | None) -> Number:
    rolls = _rolls(rules, given, most=recruiting.MAX_STUDY_ROLLS)
    return recruiting.first_battle(rolls, rolls, showdown_of(rules)).cards_decide


# How each measure is read here, under the example that names it in `measures`.
READERS: dict[str, Callable[..., Any]] = {
    "10 v 10": lambda rules, attackers, defenders: showdown.battle(attackers, defenders, rules).win,
    "break-even 10": lambda rules, size: showdown.needed(size, "1/2", rules)[0],
    "upset 10": _upset,
    "sure lead": lambda rules: sure_lead(showdown_of(rules)),
    "cards decide": _cards_decide,
    "recruits": lambda rules, rolls: recruiting.recruited(_rolls(rules, rolls), showdown_of(rules)).mean,
    "jackpot share": lambda rules: recruiting.jackpot_share(showdown_of(rules)),
    "winner wins again": lambda rules: recruiting.feud(2, _rolls(rules, None), showdown_of(rules))[0][0],
}


def read(example: str, rules: Rules, parts: tuple[Any, ...]) -> Any:
    """One measure of `rules`."""
    return READERS[example](rules, *parts)
