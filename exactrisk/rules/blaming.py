"""Which keys are at fault in files that cannot be made into rules.

Keys are set aside until what is left is valid, and are then put back. Each that cannot go back is a fault, with
the error that it brings. So no check has to say which key it is about, or to go on after an error.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from exactrisk.base.errors import ExactRiskError, nearest
from exactrisk.rules.documents import Layer, merged
from exactrisk.rules.faults import MAX_FAULTS, SINGLE_VALUES, Fault
from exactrisk.rules.forms import Rows
from exactrisk.rules.overlaying import BY_ROLE, Document
from exactrisk.rules.settings import FILE

MAX_SEARCH_SECONDS = 1
Key = tuple[str | int, ...]  # a layer's number, and then the path in it
# Other keys make sense only with these, so what goes wrong without one may be no fault.
_RELIED_ON = {"extends", "with", "phases", "mechanic", "first_strike", "casualties", "plural", "showdown"}
_RELIED_ON |= {"modifiers"} | {prefix + key for prefix in ("", "attack_", "defence_") for key in BY_ROLE}
_NAMED = ("units", "kinds", "options")
# Without one of these, the value that it replaced may contradict another.
_PAIRED = {"minimum_income", "maximum_income", "cards", "card_cap", "setup", "neutral_share", "movement"}
_PAIRED |= {"keep_empty", "units_each", "max_units", "commits_first", "defender_sees_roll"}
_PAIRED |= {"dice", "more_dice", "modifier", "sides", "recruit_table"}


def _inside(value: Any, key: Key) -> dict[Any, Any] | None:
    """The entries of a table or of a list of tables, and None for a single value."""
    if isinstance(value, list) and key[-1] in ("bonus", "phases"):
        return dict(enumerate(value))
    return value if isinstance(value, dict) and key[-1] not in SINGLE_VALUES else None


def _keys(value: Any, key: Key) -> Iterator[Key]:
    """The key of each single value, and of each unit."""
    entries = _inside(value, key)
    for name, inner in (entries or {}).items():
        yield from _keys(inner, (*key, name))
    if entries is None or key[1:-1] == ("units",):
        yield key


def _without(value: Any, key: Key, aside: set[Key]) -> Any:
    if (entries := _inside(value, key)) is None:
        return value
    kept = {k: _without(inner, (*key, k), aside) for k, inner in entries.items() if (*key, k) not in aside}
    return kept if isinstance(value, dict) else list(kept.values())


def _later_faults(layers: Sequence[Layer], build: Callable[[Document], object]) -> dict[Key, ExactRiskError]:
    deadline = time.process_time() + MAX_SEARCH_SECONDS

    def error_without(aside: set[Key]) -> ExactRiskError | None:
        if time.process_time() > deadline:
            raise TimeoutError
        try:
            build(merged([_without(layer.tables, (n,), aside) for n, layer in enumerate(layers)]))
        except ExactRiskError as error:
            return error
        return None

    def put_back(some: list[Key]) -> Iterator[tuple[Key, ExactRiskError]]:
        if not (error := error_without(aside.difference(some))):
            aside.difference_update(some)
        elif len(some) == 1:
            yield some[0], error
        else:
            yield from put_back(some[: len(some) // 2])
            yield from put_back(some[len(some) // 2 :])

    keys = [key for n, layer in enumerate(layers) if layer.source for key in _keys(layer.tables, (n,))]
    keys = [key for key in keys if key[1:] != ("name",)]
    relied_on = [key for key in keys if key[-1] in _RELIED_ON or key[1:-1] == ("units",)]
    relied_on.sort(key=lambda key: key[-1] not in _RELIED_ON)  # a whole unit is blamed last
    free = set(keys).difference(relied_on)

    def starts() -> Iterator[set[Key]]:
        yield from (set(), free)
        yield from (free | {key for key in relied_on if key[-1] == each[-1]} for each in relied_on)
        yield from ({key} for key in keys)

    aside = next((start for start in starts() if not error_without(start)), set())
    found: dict[Key, ExactRiskError] = {}
    while aside:
        tried = [key for key in keys if key in aside]
        found = dict(put_back(tried))
        if len(found) == len(tried):  # otherwise one may have needed a key that went back after it
            break
    # While a key that others rely on is aside, their errors count only if they also show with it.
    needed = aside.intersection(relied_on)
    return {
        key: error
        for key, error in found.items()
        if key in needed or not needed or str(error_without(aside - needed - {key})) == str(error)
    }


def _names(rows: Rows) -> set[str]:
    return set(rows).union(*(_names(inner) for row in rows.values() for inner in row.form.tables))


def _meant(fault: Fault) -> str | None:
    """The key of the format that was refused, or that a refused key may be a slip for."""
    for above, key in pairwise(("", *fault.path)):
        if key in SINGLE_VALUES and above not in _NAMED:
            return str(key)
    whole_entry = isinstance(key, int) or above in _NAMED
    return str(above) if whole_entry else nearest(str(key), _names(FILE))


def add_later_faults(layers: Sequence[Layer], build: Callable[[Document], object]) -> None:
    """Add to each layer's faults the keys that `build` refuses, as far as they are sure and quickly found."""
    refused = [_meant(fault) for layer in layers for fault in layer.faults[: MAX_FAULTS + 1]]
    if len(refused) > MAX_FAULTS or {*_RELIED_ON, *_NAMED, "bonus"}.intersection(refused):
        return
    unsure = _PAIRED if _PAIRED.intersection(refused) else ()
    try:
        found = _later_faults(layers, build)
    except TimeoutError:
        return
    for (number, *path), error in found.items():
        if path[-1] not in unsure:
            layers[int(number)].faults.append(Fault(tuple(path), error))
