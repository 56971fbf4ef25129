"""A sweep's grid, as the arguments of each cell."""

from __future__ import annotations

import inspect
import math
import os
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cache
from itertools import islice, product
from typing import Any

from exactrisk.base.errors import ExactRiskError, TooLarge, shown, unknown
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.sweeps.answers import plain

MAX_CELLS = 1_000_000


@dataclass(frozen=True)
class Cell:
    """One combination: as the table shows it, and as the question takes it, unless its rules are refused."""

    labels: dict[str, Any]
    arguments: dict[str, Any]
    about: dict[str, Any]
    refusal: str | None = None

    def __str__(self) -> str:
        return ", ".join(f"{name}={shown(value)}" for name, value in self.labels.items())


def _axis(name: str, given: Any) -> list[Any]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        return [given]
    values = list(islice(given, MAX_CELLS + 1))
    if not values:
        raise ExactRiskError(f"The sweep has no values for {name}.", "Give at least one.")
    # numpy's integers would overflow in exact arithmetic, and a set has no order of its own.
    values = [value.tolist() if type(value).__module__ == "numpy" else value for value in values]
    if isinstance(given, set | frozenset):
        values.sort(key=lambda v: (0, v, "") if isinstance(v, int | float) else (1, 0, str(v)))
    return values


def _settings(question: Callable[..., Any], names: list[str]) -> tuple[list[str], Any]:
    """The names that change the rules instead of going to the question, and the question's default rules."""
    try:
        signature = inspect.signature(question)
    except ValueError:  # a built-in function, whose arguments are checked when it is called
        return [], None
    own = {n: p for n, p in signature.parameters.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    # A question with **keywords takes every name itself.
    takes_any = any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values())
    others = [] if takes_any else [name for name in names if name not in own]
    if others and "rules" not in own:
        error = unknown("argument", others[0], own, "In the sweep's grid")
        raise ExactRiskError(f"{error} To sweep rules or settings, give the question a `rules` argument.")
    needed = [n for n, p in own.items() if p.default is p.empty and n not in names and n != "rules"]
    if needed:
        raise ExactRiskError(f"The question needs {' and '.join(needed)}.", "Add that to the sweep's grid.")
    default = own["rules"].default if "rules" in own else None
    return others, "classic" if default is inspect.Parameter.empty or (others and not default) else default


def cells_of(question: Callable[..., Any], grid: Mapping[str, Any]) -> list[Cell]:
    """Every combination, with the last key changing fastest."""
    if not isinstance(grid, Mapping) or not grid or not all(isinstance(name, str) for name in grid):
        raise ExactRiskError(
            f'A sweep\'s grid maps names to values, as in {{"attackers": [5, 10]}}, not {shown(grid)}.'
        )
    axes = {name: _axis(name, given) for name, given in grid.items()}
    if math.prod(map(len, axes.values())) > MAX_CELLS:
        raise TooLarge(
            f"A sweep has at most {MAX_CELLS:,} cells.", "Split it, or use win_table for many armies."
        )
    settings, default = _settings(question, list(axes))
    # Rules files are read once, here, so that workers need no copy and the cache sees their content.
    bases = [_loaded(rules) for rules in axes.get("rules", [default])]
    deciding = [name for name in axes if name == "rules" or name in settings]

    @cache
    def rules_at(*places: int) -> Any:
        place = dict(zip(deciding, places, strict=True))
        base = bases[place.pop("rules", 0)]
        try:
            return _adjusted(base, {name: axes[name][i] for name, i in place.items()})
        except ExactRiskError as error:
            return error

    labels = {name: list(map(plain, values)) for name, values in axes.items()}
    cells = []
    for places in product(*(range(len(values)) for values in axes.values())):
        place = dict(zip(axes, places, strict=True))
        arguments = {name: axes[name][i] for name, i in place.items() if name not in settings}
        rules = rules_at(*(place[name] for name in deciding))
        if "rules" in axes or rules is not None:
            arguments["rules"] = rules
        about = {"rules": rules.label} if isinstance(rules, Rules) else {}
        refusal = str(rules) if isinstance(rules, ExactRiskError) else None
        cells.append(Cell({name: labels[name][i] for name, i in place.items()}, arguments, about, refusal))
    if all(cell.refusal for cell in cells):
        raise ExactRiskError(f"No cell of the sweep has valid rules. {cells[0]}: {cells[0].refusal}")
    return cells


def _loaded(rules: Any) -> Any:
    """Rules, or a campaign's list of them. Anything else is for the question to judge."""
    if isinstance(rules, list | tuple):
        return list(map(_loaded, rules))
    return load_rules(rules) if isinstance(rules, str | os.PathLike) else rules


def _adjusted(rules: Any, settings: dict[str, Any]) -> Any:
    if not settings:
        return rules
    if isinstance(rules, list):
        return [_adjusted(each, settings) for each in rules]
    rest = dict(settings)
    options = rest.pop("options", None) or ()
    return load_rules(rules).adjusted(
        *(options if isinstance(options, list | tuple | Set) else [options]), **rest
    )
