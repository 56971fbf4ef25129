"""The exact solver's chances in the compiled engine's form: those that settle battles, and the planner's tables."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from random import Random
from typing import Any

import numpy as np

from exactrisk.combat.solvers import combat_for
from exactrisk.play import battles, rolling
from exactrisk.play.compiled.layout import ATTACKER, DEFENDER, LANES, NOBODY, ODDS, ROUNDS, Game, MatchRecord
from exactrisk.play.compiled.methods import method
from exactrisk.play.compiled.records import Array, lengthen
from exactrisk.play.match import Match
from exactrisk.play.moves import Counts, minus
from exactrisk.rules.model import Rules
from exactrisk.rules.tables.strategy import Strategy
from exactrisk.rules.tables.turn import Turn

LossList = list[tuple[Counts, Counts, int, float]]  # of each side, with `Ending.rolled` and their chance
_SOLVED_SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20)  # where each battle of a table is solved on its own
_MOST_KEPT = 5_000
_MOST_SLOTS, _MOST_OUTCOMES = 2**17, 2**19  # for remembered battles; the slots are always a power of 2


@dataclass
class _Book:
    """What is known about one kind of battle. Matches that differ only in their turn or board share it."""

    by_rounds: bool
    losses: dict[tuple[Counts, Counts], LossList] = field(default_factory=dict)
    table: Any = None


@lru_cache(maxsize=64)
def _shared_book(rules: Rules, kinds: tuple[str, ...], by_rounds: bool) -> _Book:
    return _Book(by_rounds)


@lru_cache(maxsize=1024)
def _book(match: Match, crossing: int) -> _Book:
    rules = match.crossings[crossing]
    bare = replace(rules, turn=Turn(), strategy=Strategy(), settings=(), _document="")
    return _shared_book(bare, match.kinds, method(match, rules) == ROUNDS)


def _losses(match: Match, crossing: int, attackers: Counts, defenders: Counts) -> LossList:
    """Those of one round where the engine fights by rounds, and otherwise those of the whole battle."""
    book = _book(match, crossing)
    if (known := book.losses.get((attackers, defenders))) is None:
        solve: Any = battles.one_round if book.by_rounds else battles.endings
        found = solve(match, crossing, attackers, defenders)
        known = [
            (minus(attackers, a), minus(defenders, d), n, float(p)) for (a, d, _, n, _), p in found.items()
        ]
        if len(book.losses) < _MOST_KEPT:
            book.losses[attackers, defenders] = known
    return known


def _settle_showdown(g: Game, match: Match) -> None:
    """Settle a battle whose cards are used up, since its chances depend on all those that were played before."""
    now, battle, kinds = g.now, g.battle, len(match.kinds)
    piles = ([now.seat, now.owner[g.plan[g.played]["target"]]], [ATTACKER, DEFENDER])
    ours, theirs = (tuple(army[:kinds].tolist()) for army in (battle.attackers, battle.defenders))
    chances = battles.with_cards(match, ours, theirs, spent := tuple(now.spent[piles].tolist()))
    ending = list(chances)[
        np.searchsorted(np.cumsum(list(map(float, chances.values())))[:-1], battle.draw, "right")
    ]
    now.spent[piles], now.spent[NOBODY] = battles.used_up(match, spent, ending.cards), 0
    battle.paused, battle.cards, battle.given, battle.won = ending[:2], ending.cards, True, ending.won


def supply(g: Game, match: Match) -> None:
    """Remember the chances that the engine has stopped to ask for."""
    if match.uses_up_cards:
        _settle_showdown(g, match)
        return
    known, crossings = g.cache, g.match.crossings
    crossing, kinds = int(known.asked_crossing), len(match.kinds)
    armies = (g.battle.attackers, g.battle.defenders) if crossings[crossing]["leads"] else known.asked
    attackers, defenders = (tuple(army[:kinds].tolist()) for army in armies)
    if known.asked_once:
        random = Random(int(known.asked_key))
        ours, theirs, _, last, _ = rolling.fought(match, crossing, attackers, defenders, 0, random)
        losses = [(minus(attackers, ours), minus(defenders, theirs), last, 1.0)]
    else:
        losses = _losses(match, crossing, attackers, defenders)
    first, count = int(known.outcomes_used), len(losses)
    if first + count > len(known.outcomes) and first < _MOST_OUTCOMES:
        lengthen(known, "outcomes", 2 * (first + count))
    if 2 * known.slots_used > len(known.slots) or first + count > len(known.outcomes):
        lengthen(known, "slots", min(8 * len(known.slots), _MOST_SLOTS))
        known.slots["count"], known.slots_used, known.outcomes_used = 0, 0, 0
        crossings["plain"]["count"] = 0  # start afresh; it will ask again
        return
    lost, killed, rolled, chances = zip(*losses, strict=True)
    rows = known.outcomes[first : first + count]
    rows["lost"][:, :kinds], rows["killed"][:, :kinds], rows["below"] = lost, killed, np.cumsum(chances)
    rows["rolled"], rows["below"][-1] = rolled, np.inf
    stalls = not (np.any(lost) or np.any(killed))
    known.slots[known.asked_slot] = known.asked_key, first, count, stalls
    known.slots_used, known.outcomes_used = known.slots_used + 1, first + count


def _no_battles(size: int) -> Any:
    """A table by attackers and defenders of: the win chance, attackers lost, defenders killed, winners left."""
    table = np.zeros((size + 1, size + 1, 4))
    table[1:, 0, 0], table[:, 0, 3] = 1, range(size + 1)
    return table


def _by_rounds(crossing: Array, match: Match, number: int) -> Any:
    table, floor = _no_battles(ODDS).tolist(), int(crossing["floor"])
    most, most_defending = crossing["reach"].tolist()

    @cache
    def steps(a: int, d: int) -> list[tuple[int, int, float]]:
        losses = _losses(match, number, match.plain(a), match.plain(d))
        moving = [(lost[0], killed[0], p) for lost, killed, _, p in losses if lost[0] or killed[0]]
        return [(x, y, p / sum(p for *_, p in moving)) for x, y, p in moving]

    for a in range(1, ODDS + 1):
        for d in range(1, ODDS + 1):
            ours, theirs, row = min(a, most), min(d + floor, most_defending), table[a][d]
            if leads := int(crossing["leads"]):
                lead, fewer = min(leads, max(-leads, a - d - floor)), min(ours, theirs)
                ours, theirs = max(ours, fewer + lead), max(theirs, fewer - lead)
            for lost, killed, p in steps(ours, theirs):
                later = table[a - lost][d - killed]
                for column, gained in enumerate((0, lost, killed, 0)):
                    row[column] += p * (later[column] + gained)
    return np.array(table)


def _by_endings(match: Match, number: int) -> Any:
    """Solved at some sizes, and filled in along straight lines between those and in proportion beyond."""
    from scipy.interpolate import RegularGridInterpolator

    sizes, floor = (0, *_SOLVED_SIZES), 0 if match.crossings[number].occupy else 1
    solved = _no_battles(sizes[-1])[np.ix_(sizes, sizes)]
    staying = match.stay_behind - match.rules.stay_behind
    for i, a in enumerate(_SOLVED_SIZES, 1):
        for j, d in enumerate(_SOLVED_SIZES, 1):
            armies = match.plain(a + staying), match.plain(d + floor)
            for lost, killed, _, p in _losses(match, number, *armies):
                won = killed[0] == d and lost[0] < a
                solved[i, j] += p * np.array([won, lost[0], killed[0], a - lost[0] if won else 0])
    wanted = np.indices((ODDS + 1, ODDS + 1)).transpose(1, 2, 0)
    scale = np.maximum(wanted.max(axis=2, keepdims=True) / sizes[-1], 1)
    table = RegularGridInterpolator((sizes, sizes), solved)(np.minimum(wanted / scale, sizes[-1]))
    table[..., 1:] *= scale
    return table


def _exchange(match: Match, crossing: int, attackers: Counts, defenders: Counts) -> float:
    """Defenders killed for each attacker lost."""
    losses = _losses(match, crossing, attackers, defenders)
    lost, killed = sum(sum(a) * p for a, *_, p in losses), sum(sum(d) * p for _, d, _, p in losses)
    return (killed + 0.01) / (lost + 0.01)


def _load_edges(to: MatchRecord, match: Match, usual: int) -> None:
    rules, whole_battles = match.rules, not _book(match, usual).by_rounds
    to.shielded = rules.casualties == "owner" and not match.whole_army and len(match.kinds) > 1
    ours, theirs = (4 if whole_battles else side.dice for side in (rules.attacker, rules.defender))
    root = 0.5 if match.whole_army else 1.0  # where every unit fires, numbers count twice over
    for kind in range(1, len(match.kinds)):
        plain = _exchange(match, usual, match.plain(ours), match.plain(theirs))
        attacking = _exchange(match, usual, match.plain(ours, kind), match.plain(theirs)) / plain
        defending = plain / _exchange(match, usual, match.plain(ours), match.plain(theirs, kind))
        to.edge[:, kind] = np.clip([attacking**root, defending**root], 0.05, 20)


def load_estimates(to: MatchRecord, match: Match) -> None:
    """Give the planner its tables for plain units, and the worth of every other kind in plain units."""
    to.edge = 1.0
    with_dice = len(match.crossings) if combat_for(match.rules).has_rounds else 0
    for number, crossing in enumerate(to.crossings[:with_dice]):
        if (book := _book(match, number)).table is None:
            table = _by_rounds(crossing, match, number) if book.by_rounds else _by_endings(match, number)
            table[..., 3] /= np.maximum(table[..., 0], 1e-12)
            book.table = table
        crossing["odds"].view(float)[:] = book.table.reshape(ODDS + 1, -1)
        crossing["ease"] = (book.table[12, 12, 2] + 0.01) / (book.table[12, 12, 1] + 0.01)
    entries = np.split(to.entries, to.first_entry[1 : len(match.names) + 1])[:-1]
    lanes = [np.resize(each, len(each) + -len(each) % LANES) for each in entries]
    to.first_way, arcs = np.cumsum([0, *map(len, lanes)]), to.board_arcs[np.concatenate(lanes)]
    ways_in = to.ways_in[: len(arcs)]
    ways_in["source"], ways_in["crossing"] = arcs["source"], arcs["crossing"]
    ways_in["ease"] = to.crossings["ease"][arcs["crossing"]]
    # Units are valued by the commonest kind of battle.
    usual = int(
        np.bincount(to.board_arcs["crossing"][: to.first_arc[len(match.names)]], minlength=1).argmax()
    )
    to.ease = max(0.01, to.crossings["ease"][usual])
    _load_edges(to, match, usual)
