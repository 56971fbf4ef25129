"""How far a game's chance may be out where its battles are reshaped, and so are known only as floats."""

from __future__ import annotations

from exactrisk.combat.reshaping import LAST_ROUNDING
from exactrisk.play import cards
from exactrisk.play.match import Match
from exactrisk.play.position import Position


def _most_units(match: Match, start: Position, turns: int) -> float:
    """No more units than this are ever put on the board."""
    stacks = (*start.units, *start.guests.values(), *(units for *_, units in start.marches), start.in_hand)
    begun = sum(map(sum, stacks)) + sum(start.spare) + start.points / match.point + sum(match.seat_bonus)
    sets = (turns + sum(map(len, start.hands))) // 3 if any(match.may_cash) else 0
    values = [
        cards.in_sequence(turn, cashed) for turn in match.turns for cashed in range(start.cashed + sets)
    ]
    cashing = sets * (max([cards.FIXED_MIXED, *values]) + max(turn.territory_bonus for turn in match.turns))
    most = begun + turns * match.most_income + cashing
    return most * max(1, match.point / min(match.costs)) + len(match.names)


def reshaping_error(match: Match, start: Position, turns: int) -> float:
    """A bound on what the battles of these turns add to the error.

    Each is solved in fractions and rounded once, after it is reshaped. Each that counts kills a unit.
    """
    return _most_units(match, start, turns) * LAST_ROUNDING if match.rules.reshape else 0.0
