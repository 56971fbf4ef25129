"""How far a game's chance may be out where its battles are reshaped, and so are known only as floats."""

from __future__ import annotations

from exactrisk.combat.numbers import rounding_bound
from exactrisk.combat.reshaping import reshaped_bound
from exactrisk.play import cards
from exactrisk.play.match import Match
from exactrisk.play.position import Position

_ROUNDINGS = 16  # in one round of paired dice


def _most_units(match: Match, start: Position, turns: int) -> float:
    """No more units than this are ever put on the board."""
    stacks = (*start.units, *start.guests.values(), *(units for *_, units in start.marches), start.in_hand)
    begun = sum(map(sum, stacks)) + sum(start.spare) + start.points / match.point + sum(match.seat_bonus)
    income = max(match.base_income) + sum(max(pay.value, 0) + pay.captures for pay in match.bonuses)
    sets = (turns + sum(map(len, start.hands))) // 3 if any(match.may_cash) else 0
    values = [cards.in_sequence(match.turn, cashed) for cashed in range(start.cashed + sets)]
    cashing = sets * (max([cards.FIXED_MIXED, *values]) + match.turn.territory_bonus)
    return (begun + turns * income + cashing) * max(1, match.point / min(match.costs)) + len(match.names)


def reshaping_error(match: Match, start: Position, turns: int) -> float:
    """A bound on what the battles of these turns add to the error, away from the points where a chance snaps.

    Each battle that counts kills a unit. Trimming takes differences of sums over its endings, and an error in
    those grows at most by the power to which they are then raised, times their number.
    """
    if not (shape := match.rules.reshape):
        return 0.0
    units, kinds = _most_units(match, start, turns), len(match.kinds)
    army = min(units, max(match.caps))
    endings = 2 * (army / kinds + 1) ** kinds
    trimmed = reshaped_bound(rounding_bound(2 * int(army), _ROUNDINGS) + endings * 2.0**-52, shape)
    return float(units * 4 * shape.outcome_power * endings * trimmed)
