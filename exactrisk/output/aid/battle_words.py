"""What an aid says about the units, about a battle, and about each kind of ground."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from exactrisk.base.display import TextTable, in_words
from exactrisk.boards.parts import Way
from exactrisk.boards.terrain import crossing
from exactrisk.combat.solvers import combat_for
from exactrisk.output.aid.grounds import OPEN, Ground
from exactrisk.output.papers.wording import num
from exactrisk.rules import wording
from exactrisk.rules.model import Rules
from exactrisk.rules.parts import ROLES, Unit
from exactrisk.rules.tables.terrain import Kind

MAX_UNITS = 12
_IN_ROLE = {"attacker": "in attack", "defender": "in defence"}


def some(names: Sequence[str], most: int = 8, joined_by: str = "and") -> str:
    """A list for a sentence, cut off after `most`."""
    return in_words([*names[:most], f"{len(names) - most} more"] if names[most + 1 :] else names, joined_by)


def for_players(reading: object) -> str:
    """A reading without the notation of a rules file.

    >>> for_players("+1 to rank 1 in kind:fort")
    '+1 to the highest die in fort'
    """
    words = re.sub(r"\b(kind|tag):(?=\S)", "", str(reading))
    return re.sub(r"(?<=\d to )rank 1\b(?! and \d)", "the highest die", words)


def _abilities(rules: Rules, unit: Unit) -> Iterator[str]:
    if unit.hit_points > 1:
        yield f"takes {unit.hit_points} hits to kill"
    if (phases := rules.combat.phases)[1:]:
        own = [n for n, phase in enumerate(phases, 1) if any(unit.name in side for side in phase.units)]
        yield f"rolls in phase {in_words(own)}" if own else "rolls in no phase"
    given = [[str(each) for each in rules.side(role).bonuses if each.giver == unit.name] for role in ROLES]
    for role, bonuses in zip(ROLES, given, strict=True):
        if given[0] != given[1]:
            yield from (f"{_IN_ROLE[role]}, its side has {bonus}" for bonus in bonuses)
    if given[0] == given[1]:
        yield from (f"its side has {bonus}" for bonus in given[0])
    yield from wording.supply([unit]).values()


def unit_table(rules: Rules) -> TextTable:
    """The first kinds of unit, without the columns that none of them needs."""
    units, rolls = rules.units[:MAX_UNITS], combat_for(rules).has_rounds
    columns = {
        "Unit": [unit.name for unit in units],
        "Cost": [num(unit.cost) for unit in units],
        "Attack": [unit.roll_text("attacker") for unit in units if rolls],
        "Defence": [unit.roll_text("defender") for unit in units if rolls],
        "Abilities": [for_players("; ".join(_abilities(rules, unit))) for unit in units],
    }
    kept = {heading: cells for heading, cells in columns.items() if any(cells)}
    rows = [list(row) for row in zip(*kept.values(), strict=True)]
    return TextTable("", list(kept), rows, [heading == "Cost" for heading in kept])


def battle(rules: Rules) -> dict[str, str]:
    """How a battle is fought. The bonuses that units give are in their table."""
    if not combat_for(rules).has_rounds:
        words = {"First": "each side picks a card in secret", **rules._readings()}
        del words["Recruits"], words["Start"]  # these go with the turn and the game
        words["Cards"] += " (who wins against each defence card in turn)"
    else:
        listed = {unit.name for unit in rules.units[:MAX_UNITS]}
        attacker, defender = (
            replace(side, bonuses=tuple(each for each in side.bonuses if each.giver not in listed))
            for side in (rules.attacker, rules.defender)
        )
        words = replace(rules, attacker=attacker, defender=defender)._readings()
        if "paired" in rules.combat.mechanics:
            how = "each side sorts its dice, and they are paired from the top; the lower die of a pair takes a hit"
            words = {"Dice": how} | words
    if rules.stay_behind:
        words["Staying behind"] = f"the attacker leaves {rules.stay_behind} of its units at home"
    return {topic: for_players(text) for topic, text in words.items()}


def _kind_name(kind: Kind) -> str:
    return "open ground" if kind.name == OPEN else kind.name


def _way_name(way: Way) -> str:
    parts = {
        "across a river": way.river,
        "by bombardment": not way.occupies,
        f"at {way.attack:+} to attack": way.attack,
        f"at {way.defence:+} to defend": way.defence,
    }
    return " ".join(text for text, on in parts.items() if on)


def ground_name(grounds: Sequence[Ground], most: int = 6) -> str:
    """Some kinds of ground, as in "castle; across a river: open ground or city"."""
    kinds: dict[str, list[str]] = {}
    for kind, way in sorted(grounds, key=lambda each: (each.way != Way(), each.kind.name != OPEN)):
        kinds.setdefault(_way_name(way), []).append(_kind_name(kind))
    names = [f"{way}{': ' * bool(way)}{some(each, most, 'or')}" for way, each in kinds.items()]
    return "; ".join([*names[:3], f"{len(names) - 3} other ways in"] if names[4:] else names)


def changes(rules: Rules, there: Rules) -> Iterator[str]:
    """How a battle differs on some ground or with some option, apart from the defender's cap."""
    for role in ROLES:
        rolls = [unit.roll_text(role) for unit in there.units]
        if rolls != [unit.roll_text(role) for unit in rules.units]:
            each = [f"{roll} for {unit.plural}" for roll, unit in zip(rolls, there.units, strict=True)]
            yield f"the {role} rolls {in_words(each) if len(set(rolls)) > 1 else rolls[0]}"
    for unit, other in zip(rules.units, there.units, strict=True):
        if (abilities := [*_abilities(there, other)]) != [*_abilities(rules, unit)]:
            yield for_players(f"{unit.name}: {', and '.join(abilities) or 'no ability'}")
    before = battle(rules)
    after = battle(replace(there, defender=replace(there.defender, cap=rules.defender.cap)))
    for topic in after | before:
        old, new = (words.get(topic, "no special rule").split("; ") for words in (before, after))
        if old != new:
            told = [part for part in new if part not in old] if set(old) < set(new) else new
            lead = f"{topic.lower()}:"
            if topic.lower() in ROLES:
                lead = f"the {topic.lower()}" if told[0].startswith("rolls") else f"for the {topic.lower()},"
            yield f"{lead} {', and '.join(told)}"


def ground(rules: Rules, grounds: Sequence[Ground]) -> dict[str, str]:
    """What each kind of territory and each way in does. Those that do the same share a line."""
    effects: dict[str, list[str]] = {}
    for kind in dict.fromkeys(each.kind for each in grounds):
        # An option may stand in for a kind's defence, so only the changes say what that comes to.
        traits = str(replace(kind, defence=0)).removeprefix(f"{kind.name} ").replace("is plain", "")
        told = filter(None, [traits, *changes(rules, crossing(rules, kind, Way()))])
        effects.setdefault("; ".join(told), []).append(_kind_name(kind))
    ways = [Way(river=True)] * any(way.river for _, way in grounds)
    ways += [Way("bombard")] * any(not way.occupies for _, way in grounds)
    for way in ways:
        effect = "; ".join(changes(rules, crossing(rules, Kind(OPEN), way)))
        effects.setdefault(effect, []).append(_way_name(way))
    return {", ".join(names): effect for effect, names in effects.items() if effect}
