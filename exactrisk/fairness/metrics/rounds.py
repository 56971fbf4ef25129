"""One round between armies that are large enough to roll all their dice."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

from exactrisk.base.chance import Exact, Number
from exactrisk.base.distribution import Weights, total
from exactrisk.base.errors import ExactRiskError
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.dice.comparing import hand, round_outcomes
from exactrisk.dice.single import single_round
from exactrisk.fairness.metrics.ranges import pure
from exactrisk.rules.model import ROLES, Rules, Unit

Losses: TypeAlias = Mapping[tuple[int, int], Number]  # the chance of each (attackers lost, defenders lost)


def per_kill(lost: Number, killed: Number) -> Number | None:
    return lost / killed if killed else math.inf if lost else None


def _means(losses: Losses) -> tuple[Number, Number]:
    return total(lost * p for (lost, _), p in losses.items()), total(
        killed * p for (_, killed), p in losses.items()
    )


def _round_with_best_replies(rules: Rules, attacking: Unit, defending: Unit) -> Losses:
    """The round in which the defender, having seen the attack roll, picks the dice that give the highest attrition.

    At a trial attrition, it answers each roll so as to make the most of attackers lost minus that attrition
    times defenders killed. Those answers give a higher attrition to try, until none is (Dinkelbach's method).
    """
    attack = hand(rules, "attacker", [attacking], [rules.attacker.dice])
    replies: dict[Any, list[tuple[Losses, Number, Number]]] = {}
    for dice in range(rules.defender.dice, 0, -1):
        defence = hand(rules, "defender", [defending], [dice])
        seen = round_outcomes(attack, defence, rules.ties, rules.pairs, rules.pairs or rules.defender.dice)
        for roll, outcomes in seen.outcomes.items():
            losses = Weights.of(((len(min(a)), len(min(d))), Exact(p)) for (a, d), p in outcomes.items())
            replies.setdefault(roll, []).append((losses, *_means(losses)))
    rate: Number = 0
    while True:
        chosen = (max(options, key=lambda reply: reply[1] - rate * reply[2]) for options in replies.values())
        losses = Weights.of(pair for reply, *_ in chosen for pair in reply.items())
        better = per_kill(*_means(losses))
        if better is None or better in (rate, math.inf):
            return losses
        rate = better


def replies_to_roll(rules: Rules, play: PlayLike) -> bool:
    return rules.defender_sees_roll and Terms.of(rules, play).play[1] == "optimal"


def without_attrition(rules: Rules) -> str | None:
    """Why no one figure describes a round between large armies, if none does."""
    if rules.combat.whole_armies:
        return "the whole army fights, so the losses depend on its size"
    varying = not rules.resumable or any(bonus.when for role in ROLES for bonus in rules.side(role).bonuses)
    if rules.phased and (varying or rules.defender_sees_roll or rules.combat.phases[1:]):
        return "what one round costs depends on the state of the battle"
    return None


def full_dice_round(rules: Rules, attacking: Unit, defending: Unit, play: PlayLike = "optimal") -> Losses:
    """The chance of each (attackers lost, defenders lost) in a round between large armies."""
    if reason := without_attrition(rules):
        raise ExactRiskError(
            f"Attrition is not one figure under {rules.label}, because {reason}. fairness.attrition gives it for "
            "whole battles of each size."
        )
    if replies_to_roll(rules, play):
        return _round_with_best_replies(rules, attacking, defending)
    armies = pure(rules, attacking, rules.attacker.dice), pure(rules, defending, rules.defender.dice)
    return Weights.of(((a.total, d.total), p) for (a, d), p in single_round(*armies, rules).outcomes.items())


def full_dice_attrition(
    rules: Rules, attacking: Unit, defending: Unit, play: PlayLike = "optimal"
) -> Number | None:
    """Attackers lost per defender killed in that round; None if nobody can die."""
    return per_kill(*_means(full_dice_round(rules, attacking, defending, play)))
