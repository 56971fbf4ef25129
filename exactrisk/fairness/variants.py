"""What the questions about several sets of rules share: how battles are solved, and what a result records."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from typing import Any, TypedDict

from exactrisk.combat.budget import wants_exact
from exactrisk.combat.showdown import cards
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.model import Rules


class Solving(TypedDict, total=False):
    """How each battle is solved. The keys are the keywords of `battle`."""

    play: PlayLike
    exact: bool | None
    on_territory: bool


def solving_terms(play: PlayLike, exact: bool | None, on_territory: bool) -> Solving:
    """A user's arguments, checked before any battle is solved."""
    Terms.of("classic", play)
    wants_exact(exact)
    return Solving(play=play, exact=exact, on_territory=on_territory)


def has_dice(rules: Rules) -> bool:
    """Whether battles are fought in rounds of dice."""
    return combat_for(rules).has_rounds


def play_text(play: PlayLike) -> str:
    """Both sides' play, as a result records it."""
    return str(Terms.of("classic", play).about(False, True, "")["play"])


def assumptions(variants: Collection[Rules], solving: Solving, values: Iterable[Any]) -> dict[str, Any]:
    """What a result over several variants records."""
    about: dict[str, Any] = {"rules": "; ".join(dict.fromkeys(each.label for each in variants))}
    variants = [each for each in variants if isinstance(each, Rules)]  # `tune` also takes a user's own object
    if not all(map(has_dice, variants)):
        about["cards"] = cards.PLAY
    if any(map(has_dice, variants)):
        counted = "counted on the territory" if solving["on_territory"] else "the units that can fight"
        about |= {"play": play_text(solving["play"]), "count": f"attackers are {counted}"}
    floats = any(isinstance(value, float) and not math.isinf(value) for value in values)
    return about | {"exact": solving["exact"] is not False and not floats}
