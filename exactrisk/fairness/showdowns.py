"""The measures of rules whose battles are settled by strength and cards, as Overwhelm's are."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from exactrisk.base.chance import Exact
from exactrisk.battles import showdown
from exactrisk.games import overwhelm
from exactrisk.games.overwhelm.rules import as_rules
from exactrisk.rules.model import Rules


def _rolls(given: str | None) -> int | None:
    return None if given is None else int(given)


def _upset(rules: Rules, size: str) -> Exact:
    small, large = int(size), -(-3 * int(size) // 2)
    return Exact(
        (showdown.battle(small, large, rules).win + 1 - showdown.battle(large, small, rules).win) / 2
    )


# How each measure is read here, under the example that names it in `measures`.
READERS: dict[str, Callable[..., Any]] = {
    "10 v 10": lambda rules, attackers, defenders: showdown.battle(attackers, defenders, rules).win,
    "break-even 10": lambda rules, size: showdown.needed(size, "1/2", rules)[0],
    "upset 10": _upset,
    "sure lead": lambda rules: overwhelm.card_game(rules)["sure_lead"],
    "cards decide": lambda rules, rolls: overwhelm.cards_matter(_rolls(rolls), rules)["cards_decide"],
    "recruits": lambda rules, rolls: overwhelm.recruits(_rolls(rolls), rules).mean,
    "jackpot share": lambda rules: overwhelm.lottery(1, rules)["jackpot_share"],
    "winner wins again": lambda rules: overwhelm.runaway(2, rules)["wins_next"],
}


def read(example: str, rules: Any, parts: tuple[Any, ...]) -> Any:
    """One measure of `rules`, which may also be Overwhelm's own `Rules`."""
    return READERS[example](as_rules(rules)._as_preset(), *parts)
