"""The powers of a match, and the terms on which a seat plays with some of them in some round.

What a level does by being held is laid on the board instead. It is a power here only if it does more.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.limits import check_count
from exactrisk.boards.names import listed
from exactrisk.boards.parts import BORDER_TYPES, Way
from exactrisk.boards.terrain import best_way, merit
from exactrisk.play.match import Arc, Holding, Match, Opening, Power, Terms
from exactrisk.play.sets import Sets
from exactrisk.rules.model import Rules
from exactrisk.rules.tables import strategy
from exactrisk.rules.tables.turn import Turn

MAX_TERMS, MAX_CROSSINGS = 1024, 256
_FEWER = "Use fewer powers that change battles or the turn, or let them need each other."


def in_play(match: Match) -> list[strategy.Power]:
    """The powers of the rules that are judged during this match, each after those that it needs."""
    aims = match.rules.strategy
    needed = {name for power in aims.powers for name in power.needs}
    levels = [
        replace(level, income=0, factories=(), captures=(), borders=both_ends)
        for level in aims.levels
        for both_ends in [tuple(each for each in level.borders if each.from_ and each.to)]
        if level.with_ or level.defends_with or level.turn or both_ends or level.name in needed
    ]
    return [*levels, *aims.powers]


def _openings(
    match: Match, sets: Sets, power: strategy.Power, arc_to: Callable[[str, Way], Arc]
) -> Iterator[Opening]:
    within, board, index = ("powers", power.name), match.board, match.numbers
    for border in power.borders:
        own = power.holds.of if power.holds else ()
        way, uses = Way(border.type, attack=border.attack), BORDER_TYPES[border.type]
        for source, target in product(*(sets.named(end or own, within) for end in (border.from_, border.to))):
            rank = merit(match.rules, way)
            usual = board.graph.has_edge(source, target) and best_way(board, match.rules, source, target)
            attacks = "attack" in uses and not (usual and merit(match.rules, usual) >= rank)
            if source != target:
                arc = arc_to(target, way) if attacks else None
                yield Opening(index[source], index[target], arc, rank, "fortify" in uses, "view" in uses)


def powers(match: Match, sets: Sets, arc_to: Callable[[str, Way], Arc]) -> tuple[Power, ...]:
    """Those of `in_play`, by number."""
    written, index, found = in_play(match), match.numbers, []
    bits = {power.name: 1 << number for number, power in enumerate(written)}
    for power in written:
        within, holding = ("powers", power.name), None
        seats = sets.seats(power.seat, match.seats, within)
        if power.behind and power.name not in index:  # its track is not laid
            seats, power = frozenset(), replace(power, borders=())
        elif power.behind:
            holding = Holding((index[power.name],), 1)
        elif power.holds:
            holding = sets.holding(power.holds, within, index)
        factories = [
            (t, each.units) for each in power.factories for t in sets.numbered(each.onto, within, index)
        ]
        found.append(
            Power(
                name=power.name,
                holding=holding,
                seats=seats,
                cost=power.cost or 0,
                needs=sum(bits[name] for name in set(power.needs)),
                income=power.income,
                factories=tuple(factories),
                captures=sets.numbered(power.captures, within, index),
                openings=tuple(_openings(match, sets, power, arc_to)),
            )
        )
    return tuple(found)


def _combinations(written: Sequence[strategy.Power]) -> list[list[int]]:
    """Each set that one seat could have of the powers that change battles or the turn."""
    before: dict[str, set[int]] = {}
    found: list[list[int]] = [[]]
    for number, power in enumerate(written):
        needs = {each for name in power.needs for each in before[name]}
        matters = bool(power.with_ or power.defends_with or power.turn)
        before[power.name] = needs | {number} if matters else needs
        found += [[*others, number] for others in found if matters and needs <= set(others)]
        check_count(len(found), MAX_TERMS, "combinations of powers", "A game", _FEWER)
    return found


def _options(powers: Iterable[strategy.Power], key: str) -> tuple[str, ...]:
    return tuple(sorted({name for power in powers for name in getattr(power, key)}))


def brought(written: Sequence[strategy.Power], attacker: int, defender: int) -> tuple[str, ...]:
    """The options that are on in a battle between sides that have these powers."""
    ours, theirs = ([p for n, p in enumerate(written) if had >> n & 1] for had in (attacker, defender))
    return tuple(dict.fromkeys((*_options(ours, "with_"), *_options(theirs, "defends_with"))))


def terms_of(match: Match, turn: Turn) -> Terms:
    """Those that a turn gives, where no power changes a battle."""
    scoring = (
        match.board.under(replace(match.rules, turn=turn)).scoring
        if turn != match.turn
        else match.board.scoring
    )
    income = tuple(0 if match.recruits else scoring.base(held) for held in range(len(match.names) + 1))
    return Terms(turn, income, tuple(kind in (turn.fortify_units or match.kinds) for kind in match.kinds))


def _with_options(sets: Sets, ground: Rules, options: Sequence[str]) -> Rules:
    try:
        return ground.adjusted(*dict.fromkeys(options)) if options else ground
    except ExactRiskError as error:
        cause = f"Powers could bring {listed(options)} to one battle under {ground.label}. {error.cause}"
        raise sets.misnamed(type(error)(cause, error.way_out), ("powers",), options[-1]) from None


def with_terms(match: Match, sets: Sets) -> Match:
    """The match with the terms for every round and set of powers, and the battles that those bring."""
    written, schedule, grounds = in_play(match), match.rules.strategy.schedule, match.crossings
    starts = {start for when in schedule for start in (when.from_round, (when.until_round or 0) + 1)}
    rounds, held = sorted({1, *starts}), {sum(1 << n for n in each): each for each in _combinations(written)}
    check_count(len(rounds) * len(held), MAX_TERMS, "combinations of rounds and powers", "A game", _FEWER)
    attacks, defences = (
        list(dict.fromkeys(_options((written[n] for n in each), key) for each in held.values()))
        for key in ("with_", "defends_with")
    )
    if len(attacks) * len(defences) > 1:
        check_count(
            len(attacks) * len(defences) * len(grounds), MAX_CROSSINGS, "kinds of battle", "A game", _FEWER
        )
    terms = {}
    for (mask, numbers), round_ in product(held.items(), rounds):
        own = [written[n] for n in numbers]
        tables = [*(when.turn for when in schedule if when.holds_in(round_)), *(power.turn for power in own)]
        turn = replace(match.turn, **{key: value for table in tables for key, value in table})
        terms[mask, round_] = terms_of(match, turn)._replace(
            attack_shift=attacks.index(_options(own, "with_")) * len(defences) * len(grounds),
            defence_shift=defences.index(_options(own, "defends_with")) * len(grounds),
        )
    crossings = (
        _with_options(sets, ground, (*a, *d)) for a, d, ground in product(attacks, defences, grounds)
    )
    return replace(match, terms=terms, crossings=tuple(crossings))


def left_out(match: Match) -> Iterator[str]:
    """A sentence for each part of a power that has no effect in this match."""
    if idle := [power.name for power in match.powers if not power.seats]:
        yield f"No seat in this game can have {listed(idle)}."
    for power in in_play(match):
        if again := [name for name in (*power.with_, *power.defends_with) if name in match.rules.options]:
            yield f"{power.name} adds nothing with {listed(again)}, which is on in every battle."
