"""The goals, missions and points of a match. Each kind of `victory` is a short form of some of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.names import listed
from exactrisk.play import seats
from exactrisk.play.match import Goal, Holding, Match, Mission
from exactrisk.play.moves import FREE, NOWHERE
from exactrisk.play.sets import Sets


def _of_areas(areas: Iterable[Iterable[int]]) -> tuple[Goal, ...]:
    """A goal for each seat that has some areas, which is to hold them all."""
    each = (tuple(sorted(own)) for own in areas)
    return tuple(Goal(Holding(own, len(own)), frozenset([seat])) for seat, own in enumerate(each) if own)


def _starting(match: Match, members: Iterable[int], units: int, team: int) -> int:
    """How many of these territories a side holds after any deal."""
    start, wanted = match.opening, {t for t in members if match.opening.units[t] >= units}
    free = [t for t, owner in enumerate(start.owners) if owner == FREE]
    dealt = sum(match.team[n % len(match.seats)] == team for n in range(len(free) - start.neutrals))
    fixed = sum(start.owners[t] >= 0 and match.team[start.owners[t]] == team for t in wanted)
    return fixed + max(0, dealt - len(set(free) - wanted))


def _is_met_at_the_start(match: Match, holding: Holding, seat: int) -> bool:
    def held(members: Iterable[int]) -> int:
        return _starting(match, members, holding.units, match.team[seat])

    whole = sum(held(part) == len(part) for part in holding.parts)
    return held(holding.members) >= holding.needed and whole >= holding.continents


def _victory(match: Match, sets: Sets) -> tuple[Goal, ...]:
    victory, size, every = match.turn.victory, len(match.names), frozenset(range(len(match.seats)))
    goals, error = tuple[Goal, ...](), None
    if victory == "capitals":
        goals = (Goal(Holding((), len(every), capitals=True), every),)
    elif isinstance(victory, Fraction):
        goals = (Goal(Holding(tuple(range(size)), needed := math.ceil(victory * size)), every),)
        if (most := max(_starting(match, range(size), 0, team) for team in match.team)) >= needed:
            cause = f"victory asks for {needed} of the {size} territories, and one side starts with {most}."
            error = ExactRiskError(cause, "Ask for a larger share.")
    elif victory == "areas":
        marked = (seats.marked_areas(match.board, name) for name in match.seats)
        goals = _of_areas([match.numbers[name] for name in areas] for areas in marked)
        if match.opening.setup != "position":
            seats.check_areas(match.board, match.turn, match.seats)
        for holding, (seat,) in goals:
            if _is_met_at_the_start(match, holding, seat):
                error = error or ExactRiskError(
                    f"victory asks for the areas that are marked for {match.seats[seat]}, and its side starts "
                    "with them all.",
                    "Mark an area that it does not hold.",
                )
    if error:
        raise sets.fault(error, ("turn", "victory"), lambda *_: True)
    return goals


def _goals(match: Match, sets: Sets) -> Iterator[Goal]:
    for goal in match.rules.strategy.goals:
        holding = sets.holding(goal.holds, ("goals",), match.numbers)
        for seat in sorted(whose := sets.seats(goal.seat, match.seats, ("goals",))):
            if _is_met_at_the_start(match, holding, seat):
                cause = f"{match.seats[seat]} meets the goal to {goal.holds} at the start, and so would win at once."
                raise sets.untenable(ExactRiskError(cause, "Ask for more."), ("goals",), goal.holds)
        yield Goal(holding, whose)


def _missions(match: Match, sets: Sets) -> tuple[Mission, ...]:
    count, written = len(match.seats), match.rules.strategy.missions
    try:
        deck = tuple(
            Mission(
                str(each),
                sets.holding(each.holds, ("missions",), match.numbers) if each.holds else None,
                each.puts_out - 1 if each.puts_out else NOWHERE,
                each.pays or 0,
            )
            for each in match.rules.strategy.deck(count)
        )
    except ExactRiskError as error:
        if not match.rules.strategy._boxed:
            raise
        cause = f'victory="missions" deals the boxed missions, which are for the classic board. {error.cause}'
        raise ExactRiskError(cause, "Write your own, each headed [[missions]].") from None
    if written and len(deck) < count:
        few = ExactRiskError(
            f"The rules have {len(deck)} mission{'s' * (len(deck) != 1)} for {count} seats.",
            "Write one for each seat.",
        )
        raise sets.fault(few, ("missions",), lambda *_: True)
    return deck


def _points(match: Match, sets: Sets) -> tuple[int, ...]:
    aims, worth = match.rules.strategy, [0] * len(match.names)
    for name, points in aims.points.for_ if aims.points else ():
        for territory in sets.numbered([name], ("points", "for"), match.numbers):
            worth[territory] += points
    return tuple(worth) if aims.has_points else ()


def aimed(match: Match, sets: Sets) -> Match:
    """The match with all that its seats aim for. A position does not say who has which mission, so it has none."""
    return replace(
        match,
        goals=(*_victory(match, sets), *_goals(match, sets)),
        missions=() if match.opening.setup == "position" else _missions(match, sets),
        points=_points(match, sets),
    )


def with_areas(match: Match, areas: Iterable[Iterable[int]]) -> Match:
    """The match in which the seats win by holding these areas, in place of any that the board marks."""
    marked = len(match.goals) - len(match.rules.strategy.goals) if match.turn.victory == "areas" else 0
    return replace(match, goals=(*_of_areas(areas), *match.goals[marked:]))


def left_out(match: Match) -> Iterator[str]:
    """A sentence for each aim that cannot work as its designer may expect."""
    aims, seated = match.rules.strategy, range(len(match.seats))
    if aims.missions and not match.missions:
        yield "The missions are left out, since a position does not say who has which."
    if match.points and not (match.points_to_win or match.turn.round_limit):
        yield "Points decide nothing, since there is neither a to_win nor a round_limit."
    if match.points_to_win and not match.points:
        yield "to_win is left out, since nothing scores points."
    if any(not goal.seats for goal in match.goals):
        yield "A goal is left out, since its seat is not in this game."
    if hopeless := [each.name for each in match.missions if not each.holding]:
        yield f"A seat that cannot make the kill has no other way to meet these missions: {listed(hopeless)}."
    if easy := [
        each.name
        for each in match.missions
        if each.holding and any(_is_met_at_the_start(match, each.holding, seat) for seat in seated)
    ]:
        yield f"Some seats would start with these missions met: {listed(easy)}."
