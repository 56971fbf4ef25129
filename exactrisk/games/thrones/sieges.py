"""Sieges under the caps: waves of as many attackers as a territory holds, after any artillery strikes.

A siege is a Markov chain on the number of defenders. Its steps are whole battles, and between steps the
defender may be reinforced up to its cap. Exact chances stay whole-number weights until they are read.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from gmpy2 import mpz

from exactrisk.base import limits
from exactrisk.base.chance import Exact, Number, parse_chance, percent, ratio
from exactrisk.base.display import Chart, Table
from exactrisk.base.distribution import Weights
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.battle import battle
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import Names
from exactrisk.boards.parts import Way
from exactrisk.boards.terrain import board_under, crossing
from exactrisk.boards.uses import CONQUEST, on_board
from exactrisk.combat import budget
from exactrisk.combat.numbers import FLOOR, float_chance
from exactrisk.combat.terms import USUAL_COUNT
from exactrisk.games.thrones.sites import enough, glossary
from exactrisk.play.levels import cap_of
from exactrisk.play.sets import Sets
from exactrisk.rules.battle_uses import ARMIES
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Role, Rules, RulesLike
from exactrisk.rules.tables.strategy import Power, PowerBorder, usual
from exactrisk.rules.tables.terrain import Kind

_MOST_UNITS = 300
_MOST_STEPS = 1_000
_NICKNAMES = {"open": "countryside", "terrain": "mountain"}
_GUNS = {
    level.name: (level, link) for level in usual().levels for link in level.borders if link.type == "bombard"
}
_BATTERY = 10


@lru_cache(maxsize=128)
def _step(rules: Rules, attackers: int, most: int, exact: bool) -> list[list[tuple[int, Any]]]:
    """For each number of defenders, the weight of each number left by one attack. Rows have equal sums."""
    spreads: list[Any] = [{0: Exact(1)}]
    spreads += [
        battle(attackers, d, rules, exact=exact).defenders_left
        for d in track(range(1, most + 1), "Solving each wave")
    ]
    if not exact:
        return [[(left, float(p)) for left, p in spread.items()] for spread in spreads]
    base = mpz(math.lcm(*(p.denominator for spread in spreads for p in spread.values())))
    return [[(left, p.numerator * base // p.denominator) for left, p in s.items()] for s in spreads]


@dataclass(frozen=True)
class SiegeChain:
    """Waves of `attackers` against `defenders`. A state is the weight of each number of defenders."""

    rules: Rules
    attackers: int
    defenders: int
    most: int  # the defenders can never be more than this
    reinforcements: int
    exact: bool

    def start(self) -> Weights[int]:
        return Weights({self.defenders: 1 if self.exact else 1.0})

    def attacked(self, weights: Weights[int], rules: Rules, attackers: int) -> Weights[int]:
        """The weights after one attack, and the reinforcement that follows it."""
        step = _step(rules, attackers, self.most, self.exact)
        return Weights.of(
            (min(left + self.reinforcements, self.most) if left else 0, weight * chance)
            for held, weight in weights.items()
            if weight
            for left, chance in step[held]
        )

    def wave(self, weights: Weights[int]) -> Weights[int]:
        return self.attacked(weights, self.rules, self.attackers)

    def taken(self, weights: Weights[int]) -> Number:
        if self.exact:
            return ratio(weights[0], sum(weights.values()))
        return float_chance(weights[0] and max(weights[0], FLOOR), not any(weights))

    def mean(self, weights: Weights[int]) -> Number:
        held = sum(count * weight for count, weight in weights.items())
        return ratio(held, sum(weights.values())) if self.exact else float(held)

    def _afford(self, steps: int) -> None:
        bits = 8 * (self.attackers + self.most) if self.exact else 0
        seconds = (
            steps * self.most**2 * (2e-7 + 1e-13 * steps * bits**2) + self.most**2 * self.attackers * 3e-6
        )
        limits.afford(f"A siege of up to {steps:,} waves or strikes", seconds, 0, self.exact)

    def waves(self, chance: Number, limit: int) -> list[Weights[int]]:
        """The weights after each wave, until the target falls with `chance`."""
        self._afford(limit)
        history = [self.wave(self.start())]
        for _ in track(range(1, limit), "Sending waves"):
            if self.taken(history[-1]) >= chance:
                break
            history.append(self.wave(history[-1]))
        return history


@dataclass(frozen=True)
class _Place:
    name: str
    kind: Kind
    cap: int | None
    board: Board | None = None


class _Attack(NamedTuple):
    strikes: int
    waves: int
    taken: Number
    defenders_left: Number


class _Pairing(NamedTuple):
    source: str
    target: str
    attackers: int
    defenders: int
    one_wave: Number
    waves_needed: int | None


def _kinds(rules: Rules, board: Board | None = None) -> dict[str, Kind]:
    kinds = rules.terrain.over(board.kinds if board else ())
    return {nickname: kinds[name] for nickname, name in _NICKNAMES.items()} | kinds


def _cap(cap: int | None, rules: Rules, role: Role) -> int | None:
    """The lowest of a territory's cap and those that the rules put on every territory or on this side's."""
    return min(filter(None, (cap, rules.side(role).cap, rules.turn.max_units)), default=None)


def _place(name: str, board: Board, rules: Rules, role: Role) -> _Place:
    kinds = _kinds(rules, board)
    if found := Names("kind", kinds).get(name):
        return _Place(found, kinds[found], _cap(kinds[found].cap or board.default_cap, rules, role))
    found = Names("territory or kind", [*board.territories, *kinds]).find(name, board.label)
    return _Place(found, board.kind(found), _cap(board.cap(found), rules, role), board)


def _gunners(battery: int, guns: Power, rules: Rules) -> int:
    """The units that fire. A battery of the usual size shrinks to fit a cap that the rules have lowered."""
    cap = cap_of(rules, guns.name) or _MOST_UNITS
    size = min(battery, cap) if battery == _BATTERY else battery
    return whole(size, "The battery", rules.stay_behind + 1, cap) - rules.stay_behind


def _ways(source: _Place, target: _Place, river: bool) -> list[Way]:
    if source.board and target.board:
        if river:
            raise ExactRiskError(
                "Between two territories, the board says where rivers are.", "Leave out river."
            )
        if not source.board.conquests.has_edge(source.name, target.name):
            where = source.board.label
            raise ExactRiskError(f"{source.name} cannot take {target.name} on {where}.", "Name a neighbour.")
        return list(source.board.conquests[source.name][target.name]["ways"])
    if target.kind.naval and not source.kind.port:
        raise ExactRiskError(
            "A naval territory is attacked only from a city, castle or ruins.", "Start from one."
        )
    return [Way(river=bool(river))]


def _size(given: int | None, place: _Place, what: str, staying: int = 0) -> int:
    if given is None and place.cap is None:
        raise ExactRiskError(f"There is no cap on {place.name}, so give the number of {what}, as {what}=20.")
    size = given if given is not None else (place.cap or 0) - staying
    size = whole(size, f"The number of {what}", 1, _MOST_UNITS)
    if place.cap and size + staying > place.cap:
        raise ExactRiskError(
            f"{place.name} holds {place.cap}, so there can be at most {place.cap - staying} {what}."
        )
    return size


def _in_range(link: PowerBorder, target: _Place, rules: Rules) -> bool:
    if target.board:
        return target.name in Sets(target.board, rules).named(link.to, (), link.to)
    return any(name.startswith("tag:") or name == f"kind:{target.kind.name}" for name in link.to)


@result
class Siege(Findings):
    """The ways to take a stronghold with the chance wanted. Each row is some strikes followed by some waves."""

    one_wave: Number = figure("One wave takes it", chance=True)
    waves_needed: int | None = figure()
    strikes_needed: int | None = figure(
        "Or strikes before one wave", "The artillery strikes before one wave."
    )
    attackers_needed: int | None = figure(
        "Or attackers in one uncapped army", "The size of a single army, from a territory with no cap."
    )


@glossary.question(CONQUEST, "max_units", on_board("bombardments cities"))
def siege(
    source: str = "city",
    target: str = "castle",
    rules: RulesLike = "thrones",
    *,
    board: BoardLike = "thrones",
    attackers: int | None = None,
    defenders: int | None = None,
    river: bool = False,
    chance: Number | str = "90%",
    artillery: str = "Shadowspawn",
    battery: int = _BATTERY,
    reinforcements: int = 0,
    limit: int = 30,
    exact: bool | None = None,
) -> Siege:
    """Find what it takes to capture a stronghold, when caps limit the size of each attack.

    A cap is the most units that a territory holds. A wave is one attack with a full territory's units, and
    the defender's losses carry over to the next. A strike is an artillery attack, which cannot capture.

    Parameters
    ----------
    source
        Where the attack starts: a kind of territory, such as `"city"`, or a territory of the board.
    target
        What is attacked, named in the same way.
    rules
        Risk of Thrones, or a rules file that extends it. Its caps are used.
    attackers
        The units in each wave. The default is a full territory, less the unit that stays behind.
    defenders
        The defenders at the start. The default is a full territory.
    river
        Whether the attack crosses a river. Between two named territories, the board decides.
    artillery
        The power that fires the strikes.
    battery
        The units on that power's territory for each strike.
    reinforcements
        The units that the defender gains after each attack, up to its cap.

    Returns
    -------
    Siege
        The chance of one wave, and the waves, strikes or uncapped attackers that reach `chance`.

    Examples
    --------
    >>> import exactrisk as er
    >>> castle = er.games.thrones.siege("city", "castle")
    >>> f"{castle.one_wave:.1%}", castle.waves_needed
    ('0.9%', 3)
    """
    (board, game), wanted = board_under(board, rules), parse_chance(chance)
    origin, goal = _place(source, board, game, "attacker"), _place(target, board, game, "defender")
    guns, link = _GUNS[Names("power with artillery", _GUNS).find(artillery)]
    gunners, in_range = _gunners(battery, guns, game), _in_range(link, goal, game)
    attackers = _size(attackers, origin, "attackers", game.stay_behind)
    defenders = _size(defenders, goal, "defenders")
    gain, limit = whole(reinforcements, "reinforcements"), whole(limit, "The limit", 1, _MOST_STEPS)
    most = whole(
        min(defenders + gain * (limit + 1), goal.cap or math.inf), "The reinforced garrison", 1, _MOST_UNITS
    )
    exact = budget.wants_exact(exact, game)
    ways = [crossing(game, goal.kind, way) for way in _ways(origin, goal, river)]
    assault = max(ways, key=lambda way: battle(attackers, defenders, way, exact=exact).win)
    if not assault.occupy:
        raise ExactRiskError(
            f"{game.label} cannot occupy, so no wave takes anything.", "Leave that option out."
        )
    plan = SiegeChain(assault, attackers, defenders, most, gain, exact)
    rows = [_Attack(0, n, plan.taken(w), plan.mean(w)) for n, w in enumerate(plan.waves(wanted, limit), 1)]
    shelled, shelling, strike = [rows[0]], plan.start(), Way("bombard", attack=link.attack)
    for _ in track(range(limit if in_range else 0), "Firing artillery"):
        if shelled[-1].taken >= wanted:
            break
        shelling = plan.attacked(shelling, crossing(game, goal.kind, strike), gunners)
        stormed = plan.wave(shelling)
        shelled.append(_Attack(len(shelled), 1, plan.taken(stormed), plan.mean(stormed)))
    waves = rows[-1].waves if rows[-1].taken >= wanted else None
    strikes = shelled[-1].strikes if shelled[-1].taken >= wanted else None
    army = enough(defenders, wanted, assault)
    notes = [
        f"Each count is for a chance of {percent(wanted, 1)}. Strikes come before a single wave. "
        "Attackers needed is for one army from a territory with no cap, such as open countryside."
    ]
    if not in_range:
        notes.append(f"{guns.name} cannot strike {goal.name}.")
    if None in (waves, strikes, army):
        notes.append(
            f"A dash means that no army, or no number of attacks up to the limit of {limit}, is enough."
        )
    used = origin.board or goal.board
    if any(place.board and place.board.territories[place.name].units for place in (origin, goal)):
        notes.append(
            "The board's starting units are not used. Give attackers and defenders to set the armies."
        )
    about = {
        **(used.about if used else {}),
        "rules": assault.label,
        "count": USUAL_COUNT,
        "artillery": f"{gunners} from {guns.name} in each strike",
        "reinforcements": gain,
        "exact": exact,
    }
    title = f"Siege of {goal.name} ({defenders}) from {origin.name}, in waves of {attackers}"
    chart = Chart("strikes waves", "taken | defenders_left")
    return Siege(
        Table(title, _Attack._fields, rows + shelled[1:], ["taken"], chart),
        about,
        notes,
        one_wave=rows[0].taken,
        waves_needed=waves,
        strikes_needed=strikes,
        attackers_needed=army,
    )


@result
class SiegeTable(Findings):
    """Every full territory against every other."""

    hardest: str = figure("The hardest attack", "The target and source with the lowest chance for one wave.")
    best_against_a_castle: Number | None = figure("One wave takes a full castle at best", chance=True)


@glossary.question(ARMIES, "terrain max_units")
def siege_table(
    rules: RulesLike = "thrones",
    *,
    river: bool = False,
    chance: Number | str = "90%",
    limit: int = 30,
    exact: bool | None = None,
) -> SiegeTable:
    """Find how each kind of territory, when full, fares in attacking each other kind when that is full too.

    Parameters
    ----------
    rules
        Risk of Thrones, or a rules file that extends it. Its kinds of territory and their caps are used.
    river
        Whether every attack crosses a river.

    Returns
    -------
    SiegeTable
        A row for each pair of kinds, with the chance of one wave and the waves needed.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.siege_table().hardest
    'castle from power-site'
    """
    game, wanted = load_rules(rules), parse_chance(chance)
    exact, limit = budget.wants_exact(exact, game), whole(limit, "The limit", 1, _MOST_STEPS)
    kinds = _kinds(game)
    rough = replace(kinds["terrain"], name="")
    alike = [name for name in ("mountain", "forest", "swamp") if replace(kinds[name], name="") == rough]
    capped = {name: kind for name, kind in kinds.items() if kind.cap and name not in alike}
    rows = []
    for target, held in track(capped.items(), "Laying sieges"):
        assault, full = crossing(game, held, Way(river=bool(river))), _cap(held.cap, game, "defender") or 0
        for source, base in capped.items():
            wave = (_cap(base.cap, game, "attacker") or 0) - game.stay_behind
            if wave > 0 and (base.port or not held.naval):
                plan = SiegeChain(assault, wave, full, full, 0, exact)
                taken = [plan.taken(weights) for weights in plan.waves(wanted, limit)]
                needed = len(taken) if taken[-1] >= wanted else None
                rows.append(_Pairing(source, target, wave, full, taken[0], needed))
    if not rows:
        raise ExactRiskError(
            f"No territory of {game.label} has a cap that leaves room to attack.", "Use siege."
        )
    hardest = min(rows, key=lambda row: row.one_wave)
    where = ", across a river" if river else ""
    title = f"Full against full{where}, with the waves for {percent(wanted, 1)}"
    notes = ["Open countryside has no cap, so it is never full. Only a port attacks the sea."]
    if any(row.waves_needed is None for row in rows):
        notes.append(f"A dash means that {limit} waves are not enough.")
    return SiegeTable(
        Table(title, _Pairing._fields, rows, ["one_wave"]),
        {"rules": game.label, "count": USUAL_COUNT, "exact": exact},
        notes,
        hardest=f"{hardest.target} from {hardest.source}",
        best_against_a_castle=max((row.one_wave for row in rows if row.target == "castle"), default=None),
    )
