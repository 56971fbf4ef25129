"""A match with its territories in a random order.

Bots break ties by the territories' numbers, so in any one order they can favour one of two places that are alike.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from exactrisk.play.match import Arc, Holding, Match, Power
from exactrisk.play.moves import NOWHERE

T = TypeVar("T")


def renumbered(match: Match, seed: int, block: int) -> Match:
    """The same match with its territories and bonuses in a random order, whatever their order was."""
    draw, start = Random(f"{seed} {block}"), match.opening
    order = [match.numbers[name] for name in draw.sample(sorted(match.names), len(match.names))]
    new = {old: number for number, old in enumerate(order)} | {NOWHERE: NOWHERE}

    def moved(values: Sequence[T]) -> tuple[T, ...]:
        return tuple(values[old] for old in order) if values else ()

    def places(olds: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(new[old] for old in olds))

    pays = [pay._replace(members=places(pay.members), onto=new[pay.onto]) for pay in match.bonuses]
    ranked = draw.sample(sorted(range(len(pays)), key=pays.__getitem__), len(pays))
    # Captures act one after another, so their order is a rule.
    ranked = [n for n in ranked if not pays[n].captures] + [n for n, pay in enumerate(pays) if pay.captures]
    arcs = [{end: each[order[end]] for end in places(each)} for each in moved(match.arcs)]
    # The planner values units by the first of the commonest kinds of battle, so those are shuffled too.
    crossings = [n for n, _ in Counter(arc.crossing for each in arcs for arc in each.values()).most_common()]
    crossings += sorted(
        {each.arc.crossing for p in match.powers for each in p.openings if each.arc} - {*crossings}
    )

    def arc_of(arc: Arc) -> Arc:
        return arc._replace(crossing=crossings.index(arc.crossing))

    def test(holding: Holding) -> Holding:
        return holding._replace(members=places(holding.members), parts=tuple(map(places, holding.parts)))

    def power(old: Power) -> Power:
        return old._replace(
            holding=old.holding and test(old.holding),
            factories=tuple((new[t], units) for t, units in old.factories),
            captures=tuple(new[t] for t in old.captures),
            openings=tuple(
                each._replace(
                    source=new[each.source], target=new[each.target], arc=each.arc and arc_of(each.arc)
                )
                for each in old.openings
            ),
        )

    return replace(
        match,
        names=moved(match.names),
        opening=start._replace(
            owners=moved(start.owners),
            units=moved(start.units),
            neutral_units=moved(start.neutral_units),
            specials=moved(start.specials),
        ),
        homes=tuple(new[home] for home in match.homes),
        caps=moved(match.caps),
        arcs=tuple({end: arc_of(arc) for end, arc in each.items()} for each in arcs),
        # Powers repeat the battles of the board, each time in the same order.
        crossings=tuple(
            match.crossings[shift + n]
            for shift in range(0, len(match.crossings), len(crossings))
            for n in crossings
        ),
        sight=tuple(map(places, moved(match.sight))),
        enters=moved(match.enters),
        raises=moved(match.raises),
        powers=tuple(map(power, match.powers)),
        fortify_to=tuple(map(places, moved(match.fortify_to))),
        bonuses=tuple(
            pays[n]._replace(overrides=tuple(map(ranked.index, pays[n].overrides))) for n in ranked
        ),
        goals=tuple(goal._replace(holding=test(goal.holding)) for goal in match.goals),
        missions=tuple(each._replace(holding=each.holding and test(each.holding)) for each in match.missions),
        points=moved(match.points),
        barred=tuple(frozenset(places(each)) for each in match.barred),
    )
