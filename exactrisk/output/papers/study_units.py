"""A report's section on what each special unit is worth."""

from __future__ import annotations

from typing import Any

from exactrisk.fairness.measures import SCREEN
from exactrisk.fairness.metrics.dominance import dominance
from exactrisk.fairness.metrics.exchange_rate import exchange_rate
from exactrisk.output.papers.exhibits import curves, exactness, rows_of
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import NONE, name, names, num
from exactrisk.rules.model import ROLES, Rules, Unit

MOST_UNITS = 6
_SCREENS = (0, 1, 2, 4, 6, SCREEN)
_DOMINANCE_SIZE = 4
_MOST_LINES = 6


def special(rules: Rules) -> tuple[Unit, ...]:
    """The units that a study prices."""
    return rules.units[1 : 1 + MOST_UNITS]


def _bracket(row: dict[str, Any]) -> str:
    if row["rate"] is None:
        return NONE if row["low"] is None else f"over {num(row['low'])}"
    return num(row["rate"]) + (f" ({num(row['low'])} to {num(row['high'])})" * (row["low"] != row["high"]))


def worth(paper: Paper, rules: Rules) -> str:
    """Exchange rates against prices, and dominance."""
    paper.section("What is one unit worth?", 2)
    plain, rows, lines, verdicts = rules.units[0], [], {}, []
    for unit in special(rules):
        rates = exchange_rate(unit.name, rules, screen=_SCREENS, exact=exactness(rules))
        found = {(row["role"], row["screen"]): row for row in rows_of(rates)}
        cells = [_bracket(found[role, screen]) for role in ROLES for screen in (0, SCREEN)]
        rows.append((unit.name, num(rates["price"]), *cells))
        for role in ROLES:
            if line := {n: found[role, n]["rate"] for n in _SCREENS if found[role, n]["rate"] is not None}:
                lines[f"{unit.name}, as {role}"] = line
        if None not in (worths := [found[role, SCREEN]["rate"] for role in ROLES]):
            verdicts.append(
                f"""Beside {SCREEN} plain units, one {name(unit.name)} is worth {num(worths[0], 1)} plain units
                in attack and {num(worths[1], 1)} in defence, and its price is that of {num(rates["price"], 1)}."""
            )
    finding = " ".join(verdicts[:2])
    more = len(rules.units) - 1 - MOST_UNITS
    paper.say(
        f"""A unit's _exchange rate_ is the number of plain units that would give the same chance in its place,
        against a plain army with as many pieces. It depends on the role, and on the _screen_ of plain units that
        fight beside it (@rates). {finding} These rates describe a unit, but cannot set its price, because the
        other side buys units too.{f" We rate only the first {MOST_UNITS} special units." if more > 0 else ""}"""
    )
    paper.table(
        "rates",
        f"""Exchange rates and prices, in plain units. The brackets are bounds, and the rate between them is
        interpolated. A screened unit fights beside {SCREEN} plain ones. A chance of 0 or 1 has no rate.""",
        (
            "Unit",
            "Price",
            *(f"{use}, {how}" for use in ("Attack", "Defence") for how in ("alone", "screened")),
        ),
        rows,
    )
    if len(lines) <= _MOST_LINES and any(len(line) > 1 for line in lines.values()):
        figure = curves("Plain units in the screen", "Worth in plain units", lines, chances=False)
        paper.figure("screens", "Exchange rates as the screen grows.", figure)
        paper.say("@screens follows each rate as the screen grows.")
    size = _DOMINANCE_SIZE if len(rules.units) <= 3 else 2 if len(rules.units) <= 5 else 1
    found_in = {
        unit.name: dominance(unit.name, plain.name, rules, up_to=size, exact=exactness(rules))
        for unit in special(rules)
    }
    said = [
        f"""One {name(unit)} does better in {each["better"]:,} of {each["battles"]:,} battles, and worse in
        {each["worse"]:,}."""
        for unit, each in found_in.items()
    ]
    free = [
        unit.name
        for unit in special(rules)
        if unit.cost <= plain.cost and found_in[unit.name]["dominates"] and found_in[unit.name]["better"]
    ]
    warning = f" No battle in this range gives a reason to prefer a plain unit to {names(free)}, which cost no more."
    paper.say(
        f"""Is one kind simply better than another? We added one unit to each army of up to {size}, in each role, and
        compared that with adding one {name(plain.name)}. {" ".join(said)}{warning if free else ""}"""
    )
    return finding
