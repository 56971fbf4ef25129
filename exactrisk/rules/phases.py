"""The phases of a round as a file gives them, and the refusal of combinations that make no sense."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from exactrisk.base.errors import ExactRiskError
from exactrisk.rules import building, forms
from exactrisk.rules.die import Die
from exactrisk.rules.faults import refuse, report
from exactrisk.rules.overlaying import Document
from exactrisk.rules.parts import HAND_MECHANICS, ROLES, CombatSystem, Role, RoundPhase, Side, Unit
from exactrisk.rules.tables.battle import ROUND

FIRST_STRIKE = "first strike"  # the name of the phase that such units have
_DIE_KEYS = ("attack", "defence", "sides")
_NEEDS = {"target": "hits_on or hits_up_to", "rate": "kill_rate"}
_MODIFIED = {
    "sides": (*HAND_MECHANICS, "target"),
    "roll": (*HAND_MECHANICS, "target"),
    "highest": HAND_MECHANICS,
}


def mechanics(document: Document) -> list[str]:
    """The mechanic of each phase that a file lists. One that lists none has a single phase."""
    usual = document.get("mechanic", ROUND["mechanic"].default)
    return [table.get("mechanic", usual) for table in document.get("phases") or [{}]]


def has_hands(document: Document) -> bool:
    """Whether any phase pairs or sums the dice, so that there is a highest one."""
    return bool(set(mechanics(document)) & set(HAND_MECHANICS))


def _can_roll(unit: Unit, mechanic: str, role: Role) -> bool:
    needed = {"target": unit.target(role), "rate": unit.kill_rate(role)}
    return needed.get(mechanic, True) is not None


def _phase(document: Document, units: Sequence[Unit], table: Document, fired: Sequence[str]) -> RoundPhase:
    """A phase that names no units is open to all that can roll in it, except those that have `fired`."""
    mechanic, name = table["mechanic"], table["name"]
    named = building.units_named(table.get("units"), document, f"The phase {name!r}")
    roles = [role for role in ROLES if table.get("side", role) == role]
    casualties: str = table.get("casualties") or document["casualties"]
    if mechanic in HAND_MECHANICS:
        if len(roles) < 2:
            refuse(
                f"The phase {name!r} compares the dice of both sides, so it cannot be for one side only.",
                'Remove `side`, or give the phase mechanic = "target".',
            )
        fired = ()
    if casualties == "die" and mechanic != "paired":
        if "casualties" in table or "paired" not in mechanics(document):
            refuse(
                f'casualties = "die" kills the unit whose die lost a pair, but the phase {name!r} pairs no '
                "dice.",
                'Use "owner" or "winner".',
            )
        casualties = "owner"
    rolling = [unit for unit in units if (unit.name in named if named else unit.name not in fired)]
    names = tuple(
        tuple(unit.name for unit in rolling if role in roles and _can_roll(unit, mechanic, role))
        for role in ROLES
    )
    unable = [each for each in named if not any(each in side for side in names)]
    for each in unable:
        refuse(f"The unit {each} rolls in the phase {name!r}, so it needs {_NEEDS[mechanic]}.")
    if unable or not (any(names) or fired):
        if not unable:
            refuse(f"No unit can roll in the phase {name!r}.", f"Give a unit {_NEEDS[mechanic]}.")
        names = (tuple(unit.name for unit in rolling),) * 2  # so that no other error follows from this one
    return RoundPhase(
        name, mechanic, names, casualties, table.get("when") == "first-round", table.get("dice_each")
    )


def _phases(document: Document, units: Sequence[Unit]) -> Iterator[RoundPhase]:
    first = [name for name, table in document["units"].items() if table.get("first_strike")]
    kinds, tables = mechanics(document), document.get("phases") or [{"name": "main"}]
    if first:
        strike = {"name": FIRST_STRIKE, "mechanic": "rate" if "rate" in kinds else "target", "units": first}
        yield _phase(document, units, strike, ())
    for number, (table, mechanic) in enumerate(zip(tables, kinds, strict=True), 1):
        phase = _phase(document, units, {"name": f"phase {number}", **table, "mechanic": mechanic}, first)
        if any(phase.units):
            yield phase


def _unused(
    document: Document, combat: CombatSystem, units: Sequence[Unit], sides: Sequence[Side]
) -> Iterator[str]:
    """Each rule that would have no effect, as the start of a sentence."""
    used, bonuses = combat.mechanics, [bonus for side in sides for bonus in side.bonuses]
    steps = any(side.steps for side in sides) or any(bonus.steps for bonus in bonuses)
    tables = [document, *(document.get(role, {}) for role in ROLES), *document["units"].values()]
    needs: dict[tuple[str, ...], dict[str, object]] = {
        ("paired",): {
            "`pairs`": document["pairs"],
            "`defender_sees_roll`": document["defender_sees_roll"],
            "`match_dice`": combat.match_dice,
            "A bonus with `more_dice`": any(bonus.more_dice for bonus in bonuses),
        },
        HAND_MECHANICS: {
            f'`ties = "{document["ties"]}"`': document["ties"] != "defender",
            "A dice step, or a bonus with `highest` or `every`,": steps,
        },
        ("paired", "target", "sums"): {
            "A bonus with `die`": any(bonus.die for bonus in bonuses),
            "`explode`": any(table.get("explode") for table in tables),
            "A change of die": any(table.get(key) for table in tables for key in _DIE_KEYS),
        },
        ("sums",): {"`loser_loses`": combat.loser_loses != CombatSystem.loser_loses},
        ("rate",): {
            "`luck`": combat.luck,
            "`rounding`": combat.rounding != CombatSystem.rounding,
            "A bonus with `kill_rate`": any(bonus.kill_rate for bonus in bonuses),
        },
        ("target",): {"A bonus with `to_hit`": any(bonus.to_hit for bonus in bonuses)},
    }
    for wanted, rules in needs.items():
        if not used & set(wanted):
            kinds = " or ".join(f'"{mechanic}"' for mechanic in wanted)
            yield from (
                f"{rule} has no effect, since no phase has the mechanic {kinds}"
                for rule, on in rules.items()
                if on
            )
    for unit in units:
        rolls = {p.mechanic for p in combat.phases if any(unit.name in names for names in p.units)}
        for mechanic, given in (("target", unit.targets), ("rate", unit.kill_rates)):
            if given != (None, None) and mechanic not in rolls:
                nor = " and has no first_strike" if mechanic == "target" else ""
                yield (
                    f"The {_NEEDS[mechanic]} of the unit {unit.name} has no effect, since it rolls in no phase "
                    f'with the mechanic "{mechanic}"{nor}'
                )
        if (
            not rolls
            and len(used) == 1
            and used <= set(_NEEDS)
            and all(b.giver != unit.name for b in bonuses)
        ):
            needed = _NEEDS[min(used)]
            yield f"The unit {unit.name} never rolls, since it has no {needed} or is in no phase"


def unsound_modifiers(document: Document, combat: CombatSystem, units: Sequence[Unit]) -> Iterator[str]:
    """A refusal for each modifier that would do nothing, or might do the opposite of what its sign says."""
    reading = building.reading(document)
    for side, role in enumerate(ROLES):
        if not (amount := building.modifier(document, role, *_MODIFIED)):
            continue
        called = f"The {role}'s modifier of {amount:+}"
        phases = [p for p in combat.phases if p.mechanic in _MODIFIED[reading] and p.units[side]]
        if not phases and reading == "highest" and "target" in combat.mechanics:
            yield f'{called} has no effect: modifiers = "highest" needs paired or summed dice. Use "sides" or "roll".'
        elif not phases:
            yield f"{called} has no effect, since that side rolls no dice. Remove it."
        aiming = {name for p in phases if p.mechanic == "target" for name in p.units[side]}
        for unit in units if reading == "sides" else ():
            if building.explosions(document, role, document["units"][unit.name]):
                sides = len(Die.written(building.written_die(document, role, unit.name)).faces)
                if unit.name in aiming or min(sides, sides + amount) in (1, 2):
                    yield (
                        f"{called} could work the wrong way on the die of the unit {unit.name}, since a die with "
                        'fewer sides explodes more often. Set modifiers = "roll".'
                    )


def combat(document: Document, units: Sequence[Unit], sides: Sequence[Side]) -> CombatSystem:
    """The phases and the rules that end a battle, checked against each other."""
    found = CombatSystem(
        tuple(_phases(document, units)), **forms.parsed(forms.rows_of(CombatSystem), document)
    )
    if unused := [f"{sentence}." for sentence in _unused(document, found, units, sides)]:
        together = ExactRiskError(
            " ".join(unused), f"Change {'each' if unused[1:] else 'that'}, or remove it."
        )
        report(together, *(ExactRiskError(cause, "Change that, or remove it.") for cause in unused))
    if found.rounds != 1 and all(phase.first_round_only for phase in found.phases):
        refuse("Every phase is for the first round only.", "Add one for later rounds, or rounds = 1.")
    for phase in found.phases:
        for unit in units:
            if (
                phase.casualties == "die"
                and (phase.dice_each or unit.dice) > 1
                and unit.name in phase.units[0]
            ):
                refuse(
                    f'casualties = "die" ties each die to one unit, but the unit {unit.name} rolls several '
                    "dice.",
                    'Use casualties = "owner", or give it one die.',
                )
    return found
