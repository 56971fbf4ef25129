"""What questions about battles commonly use."""

from __future__ import annotations

import glob
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from exactrisk.base.errors import ExactRiskError
from exactrisk.rules import building, resolving
from exactrisk.rules.model import Rules
from exactrisk.rules.parts import ROLES, Unit
from exactrisk.rules.phases import FIRST_STRIKE
from exactrisk.rules.questions import Call, given_settings, is_written_out
from exactrisk.rules.respelling import setting_name, spelling
from exactrisk.rules.tables.battle import DIE_KEY
from exactrisk.rules.tables.terrain import at_site


def own_code(call: Call) -> str:
    """A bot or a measure of the user's own may read anything."""
    given = [call.arguments.get(name) for name in ("bots", "measures", "targets", "headlines")]
    return "" if is_written_out(given) else "*"


def owned_by(names: Iterable[str], *groups: str) -> str:
    """Words for these groups' settings of some units or kinds. A group may have a minus sign."""
    return " ".join(f"{group}:{glob.escape(spelling(name))}" for name in names for group in groups)


def site_kinds(rules: Rules) -> list[str]:
    """The kind of territory that battles are fought on, if any, and its other name under `[caps]`."""
    site = spelling(resolving.flattened(rules).get("site", ""))
    kinds = (kind for kind in rules.terrain.over().values() if spelling(kind.name) == site)
    return [name for kind in kinds for name in (kind.name, kind.option) if name]


def at_its_site(call: Call) -> str:
    """A site gives the defender its defence and its cap."""
    return (
        f"site {owned_by(site_kinds(call.rules), 'terrain')}" if "site" in given_settings(call.rules) else ""
    )


def if_modified(call: Call) -> str:
    """What a modifier does matters only where a side has one."""
    if "modifiers" not in given_settings(call.rules):
        return ""
    file = at_site(resolving.flattened(call.rules))
    return "" if any(building.side_table(file, role)["modifier"] for role in ROLES) else "-modifiers"


def _with_only(rules: Rules, present: set[str]) -> Rules:
    """The rules as they would be without the other kinds of unit."""
    attacker, defender = (
        replace(side, bonuses=tuple(bonus for bonus in side.bonuses if bonus.giver in ("", *present)))
        for side in (rules.attacker, rules.defender)
    )
    phases = [
        replace(phase, units=tuple(tuple(name for name in side if name in present) for side in phase.units))
        for phase in rules.combat.phases
    ]
    kept = [phase for phase in phases if any(phase.units) or phase.name != FIRST_STRIKE]
    units = tuple(unit for unit in rules.units if unit.name in present)
    combat = replace(rules.combat, phases=tuple(kept or phases))
    return replace(rules, units=units, attacker=attacker, defender=defender, combat=combat)


def _felt_when_absent(rules: Rules, rest: Rules, unit: Unit, heeded: Sequence[str]) -> Iterator[str]:
    """The keys by which an absent unit gives the rules a `heeded` trait that the `rest` of them lack."""
    bonuses = [b for side in (rules.attacker, rules.defender) for b in side.bonuses if b.giver == unit.name]
    strikes = any(p.name == FIRST_STRIKE and unit.name in chain(*p.units) for p in rules.combat.phases)
    solver = "solver" in heeded and not rest.phased
    rounds = "rounds" in heeded and not rest.combat.whole_armies
    if unit.dice > 1 and solver:
        yield "dice"
    if unit.hit_points > 1 and (solver or (rounds and rest.resumable)):
        yield "hit_points"
    if strikes and (solver or rounds):
        yield "first_strike"
    for bonus in bonuses:
        sets_apart = bonus.when == "first-round" and not rest.first_round_differs  # and results say so
        if solver or sets_apart or (rounds and (bonus.when or bonus.more_dice)):
            yield "bonus"


def _kinds_in(call: Call, armies: Any) -> set[str] | None:
    try:
        return {name for army in _armies(armies) for each in call.every for name in each.army(army)}
    except ExactRiskError:
        return None


def only_units_of(call: Call, armies: Any, heeded: Sequence[str] = ("solver", "rounds")) -> str:
    """Withdraw the kinds of unit that are in none of these armies, unless one of them cannot be read again.

    Even an absent unit can decide the "solver", on which sampled and estimated figures depend, and whether
    "rounds" are all alike and can be broken off. `heeded` has those of the two that matter to the question.
    """
    rules = call.rules
    if not rules.units[1:] or not given_settings(rules):
        return ""
    if (present := _kinds_in(call, armies)) is None:
        return ""
    absent, rest = [unit for unit in rules.units if unit.name not in present], _with_only(rules, present)
    felt = (
        glob.escape(f"{setting_name(unit.name)}_{key}")
        for unit in absent
        for key in _felt_when_absent(rules, rest, unit, heeded)
    )
    return " ".join([owned_by((unit.name for unit in absent), "-units", "-cost"), *felt])


def _armies(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple):
        for each in value:
            yield from _armies(each)
    else:
        yield 1 if isinstance(value, range) else value


def _fielded(call: Call) -> str:
    given = call.arguments
    sides = ("attackers", "defenders", "opponent", "alongside", "battles")
    armies = [given[name] for name in sides if name in given]
    kinds = [given[name] for name in ("unit", "attacking", "defending") if name in given]
    heeded = []  # every solver gives the same chances for a battle between given armies
    if not armies:  # a measure of large armies needs rounds that are all alike
        heeded = ["rounds", "solver"] if call.rules.defender_sees_roll else ["rounds"]
    return only_units_of(call, [*armies, *({kind: 1} if kind else 1 for kind in kinds)], heeded)


def _in_their_roles(call: Call) -> str:
    """Withdraw the dice that nobody rolls: a unit's in the role that it does not have, and a side's plain die."""
    given, rules, words = call.arguments, call.rules, []
    if not given_settings(rules) or rules.showdown or not {"attackers", "defenders"} <= given.keys():
        return ""
    tables = resolving.flattened(rules)["units"]
    for role, kind in zip(ROLES, ("attacking", "defending"), strict=True):
        present = _kinds_in(call, [given[f"{role}s"], {given[kind]: 1} if given.get(kind) else 0])
        if not present:
            return ""
        key, side = DIE_KEY[role], rules.side(role)
        for absent in (glob.escape(setting_name(name)) for name in tables if name not in present):
            words += [f"-{absent}_{key}{end}" for end in ("", "_hits_on", "_hits_up_to", "_kill_rate")]
        steps = chain(side.steps, *(bonus.steps for bonus in side.bonuses))
        if all(key in tables.get(name, ()) for name in present) and all(step.do != "extra" for step in steps):
            words.append(f"-{role}_sides")
    return " ".join(words)


def _in_a_battle(call: Call) -> str:
    rules, words = call.rules, []
    if any(len({unit.strength(role) for unit in rules.units}) < len(rules.units) for role in ROLES):
        words.append("cost")  # it ranks units of equal strength
    if not (rules.phased or rules.fewer_dice or rules.defender_sees_roll or rules.units[1:]):
        words.append("-commits_first")  # there is nothing to choose
    return " ".join(words)


def unless_paired(call: Call) -> str:
    """Where no dice are paired, every unit rolls."""
    if "paired" in (combat := call.rules.combat).mechanics:
        return ""
    return f"-fewer_dice -commits_first {'' if combat.match_dice else '-attacker_dice -defender_dice'}"


def _if_counted(call: Call) -> str:
    """The unit that stays behind matters only to a count on the territory, or beside a cap."""
    given = call.arguments
    return "" if given.get("on_territory") or given.get("cap") or call.rules.attacker.cap else "-stay_behind"


NO_RECRUITS = "-recruit_table -face_* -max_rolls -start"
NO_LOSSES = "-winner_loss -loser_loss -showdown.rounding"
# Battles, and the units that stay behind.
ARMIES = "battle dice units showdown", NO_RECRUITS, _in_a_battle, unless_paired, at_its_site
# For a question that fights only with the armies and the rules that it is given.
AS_GIVEN = _fielded, _in_their_roles, if_modified
BATTLE = ARMIES, _if_counted
PURCHASE = BATTLE, "cost"
NO_CAPS = "-terrain.*_cap -caps.*"
ROUND = (
    ARMIES,
    AS_GIVEN,
    NO_CAPS,
    "-stay_behind -occupy -battle.*_cap -rounds -min_attackers -match_dice",
    "-commits_first -fewer_dice -defender_sees_roll",  # the dice are already chosen
)
ANY_BATTLE = "battle dice units showdown cost terrain"  # for a question that tries other rules too
