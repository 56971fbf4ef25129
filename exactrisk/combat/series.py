"""Battles in a row, in which one side's survivors carry over, with play that is best for the whole series."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.combat.paired.series import PairedSeries
from exactrisk.combat.stages import Series, Stage
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army
from exactrisk.rules.model import Role, RulesLike

MAX_BATTLES = 1000


def one_each(value: Any, steps: int, what: str) -> list[Any]:
    """A list with one entry for each step, from such a list or from one value for all."""
    if not isinstance(value, list | tuple):
        return [value] * steps
    if len(value) != steps:
        raise ExactRiskError(
            f"{what} has {len(value)} entries for {steps} steps.", "Give one for each, or one for all."
        )
    return list(value)


def terms_of_steps(
    rules: RulesLike | Sequence[RulesLike], steps: int, play: PlayLike, stop_at: int
) -> list[Terms]:
    """The terms of each battle in a series."""
    if steps > MAX_BATTLES:
        raise TooLarge(f"A series can have at most {MAX_BATTLES:,} battles, not {steps:,}.")
    terms = [Terms.of(each, play, stop_at) for each in one_each(rules, steps, "rules")]
    if len({frozenset(unit.name for unit in each.rules.units) for each in terms}) > 1:
        raise ExactRiskError("Survivors carry over, so the rules of every step must have the same units.")
    return terms


def _picks_who_is_spared(stage: Stage) -> bool:
    rules = stage.terms.rules
    chooser: Role = "attacker" if rules.casualties == "winner" else "defender"
    return not rules.occupy and stage.terms.play_of(chooser) == "optimal"


def has_phases(terms: Sequence[Terms]) -> bool:
    """Whether a series needs the general solver, which can reshape none of its battles."""
    if not any(each.rules.phased for each in terms):
        return False
    if reshaped := next((each.rules for each in terms if each.rules.reshape), None):
        raise ExactRiskError(
            f"{reshaped.label} can be in a series only with other battles of plain paired dice.",
            "Ask without that option.",
            settled_by=("option",),
        )
    return True


def series(carried: Role, armies: Sequence[Army], stages: Sequence[Stage], exact: bool) -> Series:
    """`stages`, fought by one of `armies` on the side that is `carried`, by the method that their rules need."""
    terms = [stage.terms for stage in stages]
    # Only the general solver can choose which of several kinds a bombardment spares.
    spares = carried == "defender" and len(armies[0]) > 1 and any(map(_picks_who_is_spared, stages[:-1]))
    if spares and (reshaped := next((each.rules for each in terms if each.rules.reshape), None)):
        raise ExactRiskError(
            f"Under {reshaped.label}, exactrisk cannot find which kind of defender a bombardment had best spare "
            "for the later waves.",
            "Ask for strongest play, or without reshaping.",
        )
    if not (spares or has_phases(terms)):
        return PairedSeries(carried, armies, stages, exact)
    from exactrisk.combat.phased.series import PhasedSeries

    return PhasedSeries(carried, armies, stages, exact)
