"""Variants: loaded rules, or any object that has a `label` and can be `adjusted`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from exactrisk.combat.budget import wants_exact
from exactrisk.combat.showdown.cards import PLAY
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.rules.tables.showdown import Showdown

Solving: TypeAlias = Mapping[str, Any]  # play, exact and on_territory


def showdown_of(variant: Any) -> Showdown | None:
    """How a variant settles its battles, if it does so without dice."""
    return variant if isinstance(variant, Showdown) else getattr(variant, "showdown", None)


def has_dice(variant: Any) -> bool:
    """Whether a variant's battles are fought with dice."""
    return isinstance(variant, Rules) and not variant.showdown


def as_variant(given: Any) -> Any:
    """Rules from themselves, a preset or a file; or from a label, such as "thrones with castle, river"."""
    if hasattr(given, "adjusted") and hasattr(given, "label"):
        return given
    return load_rules(given)


def solving_terms(play: PlayLike, exact: bool | None, on_territory: bool) -> Solving:
    """The arguments that every battle is solved with, checked before any is."""
    Terms.of("classic", play)
    wants_exact(exact)
    return {"play": play, "exact": exact, "on_territory": on_territory}


def assumptions(variants: Iterable[Any], solving: Solving, values: Iterable[Any]) -> dict[str, Any]:
    """What a result over several variants records."""
    variants = list(variants)
    about: dict[str, Any] = {"rules": "; ".join(dict.fromkeys(each.label for each in variants))}
    if any(map(showdown_of, variants)):
        about["cards"] = PLAY
    if any(map(has_dice, variants)):
        about["play"] = Terms.of("classic", solving["play"]).about(False, True, "")["play"]
        counted = "counted on the territory" if solving["on_territory"] else "the units that can fight"
        about["count"] = f"attackers are {counted}"
    floats = any(isinstance(value, float) and abs(value) != float("inf") for value in values)
    return about | {"exact": solving["exact"] is not False and not floats}
