"""The keys at fault for errors that show only once files are merged and made into rules.

Keys are added in the order of their files, and the one with which an error appears is blamed. So no check has to say
which key it is about. An error is left out if it goes away under some guess at what a refused key was meant to be.
"""

from __future__ import annotations

import time
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from exactrisk.base.errors import ExactRiskError, nearest
from exactrisk.rules import forms
from exactrisk.rules.army import MAX_ARMY
from exactrisk.rules.documents import Layer, merged, read
from exactrisk.rules.faults import MAX_FAULTS, Fault, Key, every_error, located
from exactrisk.rules.limits import MAX_DICE
from exactrisk.rules.overlaying import Document
from exactrisk.rules.respelling import spelling
from exactrisk.rules.settings import FILE
from exactrisk.rules.shipped import preset_names

MAX_SEARCH_SECONDS = 1
Entries = list[tuple[Key, Any]]  # each key starts with the number of its layer
Build = Callable[[Document], object]
_WHOLE = {key for key, row in forms.every_row(FILE) if row.form.is_whole}
_PLAUSIBLE: tuple[Any, ...] = (1, 0, MAX_DICE, MAX_ARMY, True, False, {})


class _Unsure(Exception):
    """So much of a file is lost that any error may follow, or the time is up."""


def _entries(key: Key, value: Any) -> Entries:
    """Each table as an empty one, followed by what it holds."""
    if isinstance(value, list) and value and isinstance(value[0], dict) and key[-1] not in _WHOLE:
        value = dict(enumerate(value))
    if not isinstance(value, dict) or key[-1] in _WHOLE:
        return [(key, value)]
    return [(key, {}), *(entry for name, inner in value.items() for entry in _entries((*key, name), inner))]


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if value and all(isinstance(key, int) for key in value):
        return [_with_lists(value[number]) for number in sorted(value)]
    return {key: _with_lists(inner) for key, inner in value.items()}


def _document(entries: Entries) -> Document:
    layers: dict[Any, Any] = {}
    for (*path, key), value in entries:
        table = layers
        for name in path:
            table = table.setdefault(name, {})
        table[key] = table.get(key, {}) if value == {} else value
    return {"name": ""} | merged(_with_lists(layers))


def _guesses(number: int, fault: Fault) -> Iterator[Entries]:
    """What a refused key of this layer may have been meant to say, with the most likely first."""
    if not fault.slip:
        return
    *above, written = fault.path
    meant, form, value = fault.slip
    if meant != written and written in FILE:  # below a heading, a key is in that heading's table
        above, meant, form = [], written, FILE[written].form
    if meant == "extends":
        if not (preset := nearest(str(value), preset_names())):
            raise _Unsure
        yield [((-1,), read(preset)[0].tables)]
    elif form:
        likely = forms.fitting(form, [value, [value], nearest(str(value), form.words)])[:1]
        if form.tables and not above and not likely:
            raise _Unsure
        for guess in likely or forms.fitting(form, [*form.words, *_PLAUSIBLE]):
            yield _entries((number, *above, meant), guess)


def _gist(error: ExactRiskError) -> object:
    """What tells errors apart. A way out cannot, since it may list names that come later in the file."""
    return error.cause, error.settled_by


class _Search:
    def __init__(self, layers: Sequence[Layer], build: Build, deadline: float) -> None:
        self._layers, self._build, self._deadline = layers, build, deadline
        self._entries: Entries = []
        for number, layer in enumerate(layers):
            self._entries += (
                _entries((number,), layer.tables) if layer.source else [((number,), layer.tables)]
            )

    def _errors(self, entries: Entries) -> dict[object, ExactRiskError]:
        if time.process_time() > self._deadline:
            raise _Unsure
        return {_gist(error): error for error in every_error(lambda: self._build(_document(entries)))}

    def sure_errors(self) -> list[ExactRiskError]:
        """The errors that do not follow from a refused key."""
        faults = [(number, fault) for number, layer in enumerate(self._layers) for fault in layer.faults]
        doubts = [guesses for each in faults if (guesses := list(_guesses(*each)))]
        likely = [entry for guesses in doubts for entry in guesses[0]]
        errors = self._errors(self._entries)
        for guess in (guess for guesses in doubts for guess in guesses if errors):
            still = self._errors(self._entries + likely + guess)
            errors = {gist: error for gist, error in errors.items() if gist in still}
        return list(errors.values())

    def culprits(self, error: ExactRiskError) -> Iterator[Key]:
        """Each key that brings this error."""
        entries = self._entries

        def shows_by(last: int) -> bool:
            return _gist(error) in self._errors(entries[: last + 1])

        while entries and shows_by(len(entries)):
            yield (key := entries[bisect_left(range(len(entries)), True, key=shows_by)][0])
            entries = [entry for entry in entries if entry[0][: len(key)] != key]


def add_later_faults(layers: Sequence[Layer], builds: Iterable[Build]) -> None:
    """Add to each file's faults the keys that one of `builds` refuses, as far as they are sure and quickly found."""
    if sum(len(layer.faults) for layer in layers) > MAX_FAULTS or any(layer.is_cut for layer in layers):
        return
    deadline, seen = time.process_time() + MAX_SEARCH_SECONDS, set()
    with suppress(_Unsure):
        for search in (_Search(layers, build, deadline) for build in builds):
            for error in search.sure_errors():
                for number, *path in search.culprits(error):
                    if path and (*path, _gist(error)) not in seen:  # a preset has no fault of its own
                        seen.add((*path, _gist(error)))
                        layers[int(number)].faults.append(Fault(tuple(path), error))


def _paths(value: Any, path: Key = ()) -> Iterator[tuple[Key, Any]]:
    yield path, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _paths(inner, (*path, key))


def placed(
    error: ExactRiskError, layers: Sequence[Layer], within: Key, is_at_fault: Callable[[Any, Any], bool]
) -> ExactRiskError:
    """An error that shows only on a board, with the file and line of the key and value at fault, if a file has them.

    They are somewhere in the table whose path, in the file or in one of its options, starts with `within`.
    """
    wanted = [spelling(str(key)) for key in within]
    for layer in reversed(layers):
        for path, value in _paths(layer.tables):
            own = [spelling(str(key)) for key in (path[2:] if path[:1] == ("options",) else path)]
            if own[: len(wanted)] == wanted and is_at_fault(path[-1], value):
                return located([Fault(path, error)], layer.source, layer.text)[0]
    return error
