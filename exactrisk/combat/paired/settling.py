"""Finding referees for the close calls of a large battle, or of a series, in the time that is allowed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from exactrisk.base import limits
from exactrisk.combat.close_calls import ATTEMPTS, SLIGHT, in_time, is_open
from exactrisk.combat.paired.force import NONE
from exactrisk.combat.paired.model import Pair
from exactrisk.combat.paired.numerators import Numbers, Payoff
from exactrisk.combat.paired.solver import Solver
from exactrisk.combat.paired.state_values import Valuer


class Link(NamedTuple):
    """How one battle of a series depends on the next."""

    entered: Callable[[Sequence[int]], Iterable[Pair]]  # the first states to which so much of each row leads
    payoff: Callable[[Valuer], Payoff]
    levels: int  # that the next battle adds


def _widths(floats: Solver, slight: float, entered: Iterable[Pair]) -> list[int]:
    """How many values of each row are needed for these states, and for all but `slight` of the doubt."""
    attacker, (rows, columns) = floats.valued.attacker, floats.places
    close = sorted(floats.close_calls, key=floats.close_calls.__getitem__)
    widths = [0] * len(attacker.states)
    for a, d in (*entered, *close[bisect_left([*accumulate(sorted(floats.close_calls.values()))], slight) :]):
        widths[rows[a]] = max(widths[rows[a]], columns[d] + 1)
    for a in range(len(widths) - 1, -1, -1):
        for after in set(attacker.after[a]) - {NONE}:
            widths[after] = max(widths[after], widths[a])
    return widths


def _seconds(floats: Valuer, states: int, length: int) -> float:
    slots, terms = floats.value_program.size
    in_full = terms if floats.game.seen or floats.game.can_stall else 20
    return states * (5e-7 + terms * 4e-9 + length * (slots + in_full) * 1.2e-9)


def _referees(
    solvers: Sequence[Solver], links: Sequence[Link], least: Fraction | None, slight: float, share: float
) -> list[Valuer]:
    """One for each battle, in numbers that have this `share` of the length of a proof."""
    from exactrisk.combat.paired.referee import Referee, limbs_for

    regions, level = list[list[int]](), 0
    for step, each in enumerate(solvers):
        entered = links[step - 1].entered(regions[-1]) if step else ()
        regions.append(_widths(each, slight * each.error_bound, entered))
        later = sum(link.levels for link in links[step:])
        level = max([level, *(each.valued.level(a, n - 1) + later for a, n in enumerate(regions[-1]) if n)])
    bits = level * Numbers(True, *(each.game for each in solvers)).bits_per_level
    bits += (least or 1).denominator.bit_length()
    length, states = limbs_for(min(bits, 80 + int(bits * share))), list(map(sum, regions))
    seconds = sum(map(partial(_seconds, length=length), solvers, states))
    limits.afford("Settling close calls", seconds, sum(states) * 4 * length, exact=False)
    found: list[Valuer] = []
    for step in range(len(solvers) - 1, -1, -1):
        payoff = links[step].payoff(found[-1]) if found else None
        found.append(Referee(solvers[step], payoff, regions[step], length, length >= limbs_for(bits)))
    return found[::-1]


def settle(solvers: Sequence[Solver], links: Sequence[Link] = (), least: Fraction | None = None) -> bool:
    """Give battles in a row one more referee each, and say whether that was done.

    They give proofs if that is quick. Otherwise they try a sixteenth of that length, which is enough for most
    close calls, and then a quarter.
    """
    doubt, left = sum(each.doubt for each in solvers), ATTEMPTS - len(solvers[0].referees)
    matters = is_open(doubt, sum(each.error_bound for each in solvers))
    if not (doubt and left and (matters or left == ATTEMPTS) and any(each.takes_referee for each in solvers)):
        return False
    referees = partial(_referees, solvers, links, least)
    found = in_time(partial(referees, SLIGHT if left < ATTEMPTS else 0, 1), patient=False)
    if matters and not found:
        found = in_time(partial(referees, SLIGHT, 4.0 ** (1 - left)), patient=True)
    for solver, referee in zip(solvers, found or (), strict=False):
        solver.referees = (*solver.referees, referee)
        solver.close_calls.clear()
    return bool(found)
