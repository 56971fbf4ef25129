"""Units, sides and bonuses, built from a file whose options and settings have been applied."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from exactrisk.base.chance import parse_number
from exactrisk.base.errors import unknown
from exactrisk.rules import forms
from exactrisk.rules.die import Die, Step
from exactrisk.rules.faults import refuse, report, reporting
from exactrisk.rules.limits import MAX_DICE, MAX_STEPS, check_total
from exactrisk.rules.overlaying import Document, listed
from exactrisk.rules.parts import ROLES, DiceBonus, HitTarget, Role, Side, Unit
from exactrisk.rules.respelling import known_as
from exactrisk.rules.tables.battle import BONUS, DIE_KEY, MODIFIERS, SIDE, SUPPLY, UNIT, USUAL_DICE

_USUAL_SIDE = {role: forms.defaults(SIDE) | {"dice": dice} for role, dice in USUAL_DICE.items()}


def side_table(document: Document, role: Role) -> Document:
    """A side's table, with the default of each key that it leaves out."""
    return {**_USUAL_SIDE[role], **document.get(role, {})}


def reading(document: Document) -> str:
    """What a modifier does under these rules."""
    return str(document.get("modifiers", MODIFIERS.default))


def explosions(document: Document, role: Role, unit: Document | None = None) -> Any:
    """How often a die explodes. A unit's word overrides its side's, and that overrides the file's."""
    tables = unit or {}, document.get(role, {}), document
    return next((table["explode"] for table in tables if "explode" in table), 0)


def modifier(document: Document, role: Role, *readings: str) -> int:
    """A side's modifier, or 0 if `modifiers` reads it in none of these ways."""
    return int(side_table(document, role)["modifier"]) if reading(document) in readings else 0


def written_die(document: Document, role: Role, name: str) -> Any:
    """A unit's die as the file gives it, before any modifier."""
    return document["units"][name].get(DIE_KEY[role], side_table(document, role)["sides"])


def _die(form: Any, document: Document, role: Role, unit: Document | None = None) -> Die:
    die = Die.written(form)
    more = modifier(document, role, "sides")
    if more and not die.is_fair:
        refuse(f"A modifier cannot add sides to the loaded {die}.", 'Set modifiers = "roll" or "highest".')
    elif more:
        with reporting():
            die = Die.fair(len(die.faces) + more)
    with reporting():
        return die.exploding(explosions(document, role, unit))
    return die


def _steps(written: list[Document], document: Document, role: Role) -> tuple[Step, ...]:
    more, times = modifier(document, role, "sides"), explosions(document, role)
    return tuple(
        replace(step, sides=max(step.sides + more, 0), explode=times) if step.do == "upgrade" else step
        for step in map(Step.written, written)
    )


def units_named(names: Any, document: Document, where: str) -> tuple[str, ...]:
    """The units that a bonus or a phase names, as the file first spelt them."""
    units = document["units"]
    spellings = {table.get("plural", name): name for name, table in units.items()} | {n: n for n in units}
    found = [spellings.get(known_as(name, spellings), "") for name in listed(names)]
    for name, known in zip(listed(names), found, strict=True):
        if not known:
            report(unknown("unit", name, units, where))
    return tuple(dict.fromkeys(found)) if all(found) else ()


def _bonuses(document: Document, role: Role) -> Iterator[DiceBonus]:
    given = [("", table) for table in listed(document.get(role, {}).get("bonus"))]
    given += [
        (name, table) for name, unit in document["units"].items() for table in listed(unit.get("bonus"))
    ]
    tables = document.get(role, {}), *(table for _, table in given)
    unsorts = any(step.get("ranks") for table in tables for step in table.get("steps", []))
    for giver, table in given:
        if table.get("side", role) != role:
            if not giver:
                refuse(f"A bonus of the {role} cannot have side = {table['side']!r}.", "Move it.")
            continue
        where = f"The bonus of {giver or f'the {role}'}"
        written = list(table.get("steps", []))
        if unsorts and table.get("highest"):
            written.append({"do": "sort"})
        for key, ranks in (("highest", [1]), ("every", [])):
            if table.get(key):
                written.append({"do": "add", "amount": table[key], "ranks": ranks})
        units = units_named(table.get("units", giver or None), document, where)
        yield DiceBonus(
            giver,
            against=units_named(table.get("against"), document, where),
            steps=_steps(written, document, role),
            units=units,
            die=_die(table["die"], document, role, document["units"].get(giver)) if "die" in table else None,
            **forms.parsed({key: BONUS[key] for key in ("when", "more_dice", "to_hit", "kill_rate")}, table),
        )


def side(document: Document, role: Role, has_hand: bool) -> Side:
    """How one side rolls. It `has_hand` if any phase pairs or sums its dice."""
    table = side_table(document, role)
    written, last = list(listed(table["steps"])), listed(table["final_steps"])
    if has_hand and (amount := modifier(document, role, "roll", "highest")):
        if written:
            written.append({"do": "sort"})
        written.append(
            {"do": "add", "amount": amount, "ranks": [1] if reading(document) == "highest" else []}
        )
    steps, bonuses = _steps(written + last, document, role), tuple(_bonuses(document, role))
    dice = table["dice"] + table["more_dice"]
    if dice + sum(min(bonus.more_dice, 0) for bonus in bonuses) < 1:
        refuse(f"These options leave the {role} with no dice.", f"Raise {role}_dice.")
    every = [*steps, *(step for bonus in bonuses for step in bonus.steps)]
    totals = [
        ("dice", dice + sum(max(bonus.more_dice, 0) for bonus in bonuses), MAX_DICE),
        ("extra dice", sum(step.count or 1 for step in every if step.do == "extra"), MAX_DICE),
        ("bonuses", len(bonuses), MAX_STEPS),
        *((key, len(listed(table[key])), MAX_STEPS) for key in ("steps", "final_steps")),
    ]
    for what, count, most in totals:
        with reporting():
            check_total(count, most, f"{what} for the {role}")
    plain = _die(table["sides"], document, role)
    return Side(dice, plain, steps, table["cap"], bonuses, len(last) if bonuses else 0)


def _in_role(table: Document, key: str, role: Role) -> Any:
    return table.get(f"{DIE_KEY[role]}_{key}", table.get(key))


def _target(document: Document, name: str, role: Role) -> HitTarget | None:
    """The sides that a modifier adds to a die are hits, whether the unit hits on high faces or on low ones."""
    high, low = (_in_role(document["units"][name], key, role) for key in ("hits_on", "hits_up_to"))
    if high is not None and low is not None:
        refuse(
            f"The unit {name} has both hits_on (that number or more) and hits_up_to (that number or less).",
            "Keep one.",
        )
    if high is not None:
        return HitTarget(high, True).eased(modifier(document, role, "roll"))
    return None if low is None else HitTarget(low, False).eased(modifier(document, role, "roll", "sides"))


def unit(document: Document, name: str) -> Unit:
    """One kind of piece."""
    table = document["units"][name]
    attack, defence = (_die(written_die(document, role, name), document, role, table) for role in ROLES)
    values = forms.defaults(UNIT) | table
    rates = (_in_role(table, "kill_rate", role) for role in ROLES)
    if (supply := forms.parsed(SUPPLY, table)) and name == next(iter(document["units"])):
        refuse(
            f"{name} is the first kind of unit, in which income and cards are paid, so it takes no "
            f"`{next(iter(supply))}`.",
            "Put a plain unit first.",
        )
    return Unit(
        name,
        values["plural"] or name,
        UNIT["cost"].form.parse(values["cost"]),
        attack,
        defence,
        values["hit_points"],
        values["dice"],
        tuple(_target(document, name, role) for role in ROLES),
        tuple(None if rate is None else parse_number(rate, "A kill rate") for rate in rates),
        **supply,
    )
