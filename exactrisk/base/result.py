"""What all results share. Text, HTML, JSON, exports and plots all follow from what a result declares here."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Iterator, KeysView, Mapping, Sequence
from dataclasses import MISSING, dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar, dataclass_transform

from exactrisk.base.display import Fact, Summary, Table, json_fields, to_html, to_text

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


class _Figure(NamedTuple):
    label: str
    means: str
    chance: bool
    printed: bool
    optional: bool


def figure(
    label: str = "", means: str = "", *, chance: bool = False, printed: bool = True, default: Any = MISSING
) -> Any:
    """Declare a field as one of its result's headline figures.

    It is printed under `label`, or else under its own name, and a `chance` as a percentage. `means` is for the
    docstring, where the label would not be enough. With `default=None`, it is left out wherever it is None.
    """
    return field(default=default, metadata={_Figure: _Figure(label, means, chance, printed, default is None)})


def _declared(kind: Any) -> dict[str, _Figure]:
    fields = getattr(kind, "__dataclass_fields__", {})
    return {name: each.metadata[_Figure] for name, each in fields.items() if _Figure in each.metadata}


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(figure, field))
def result(kind: type[T]) -> type[T]:
    """Make a subclass of `Result` a frozen dataclass, whose docstring lists its figures."""
    dataclass(frozen=True, repr=False, kw_only=True)(kind)
    told = {name: each.means or each.label for name, each in _declared(kind).items()}
    entries = [f"{name}\n{textwrap.indent(text, '    ')}".strip() for name, text in told.items()]
    if entries and kind.__doc__:
        kind.__doc__ = "\n".join([inspect.cleandoc(kind.__doc__), "\nFigures\n-------", *entries])
    return kind


class Result:
    """The base of every result.

    A subclass declares its figures with `figure`, and gives `about` and `table`. It may add `notes`, and extend
    `facts` or `summary` to show a reader more.
    """

    _not_used = ""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if isinstance(own := vars(cls).get("about"), property):
            cls.about = property(lambda self: self._noting(own.__get__(self)), doc=own.__doc__)  # type: ignore

    def _noting(self, about: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"not_used": self._not_used, **about} if self._not_used else about

    def _without(self, unused: str) -> Self:
        """A copy whose `about` says what it did not use of the user's rules and board."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), _not_used=unused)
        if "about" in vars(self):
            vars(copy)["about"] = copy._noting(self.about)
        return copy

    if TYPE_CHECKING:  # so that a subclass may make it a field

        @property
        def about(self) -> Mapping[str, Any]:
            """The assumptions, as plain values: rules, play, count, exact and method, where they apply."""

    @property
    def table(self) -> Table:
        """The whole result as one tidy table, which `to_frame`, exports and plots hold."""
        raise NotImplementedError

    def _present(self) -> Iterator[tuple[str, Any, _Figure]]:
        for name, declared in _declared(type(self)).items():
            if (value := getattr(self, name)) is not None or not declared.optional:
                yield name, value, declared

    @property
    def figures(self) -> dict[str, Any]:
        """The headline figures by name, as JSON and exports hold them."""
        return {name: value for name, value, _ in self._present()}

    @property
    def facts(self) -> list[Fact]:
        """The headline figures as a reader sees them."""
        return [
            Fact(each.label or name.replace("_", " ").capitalize(), value, each.chance)
            for name, value, each in self._present()
            if each.printed
        ]

    @property
    def summary(self) -> Summary:
        """All that a reader sees, in a terminal, a notebook or a document."""
        table = self.table
        return Summary(table.title, self.facts, [table], getattr(self, "notes", ()))

    def to_frame(self) -> pd.DataFrame:
        """The result as a DataFrame, with its assumptions in `.attrs`."""
        from exactrisk.base.frames import Frame

        table = self.table
        frame = Frame(list(table.rows), columns=list(table.columns))
        frame.attrs.update(self.about, title=table.title, chances=list(table.chances))
        if table.chart:
            frame.attrs["view"] = table.chart
        return frame

    def to_dict(self) -> dict[str, Any]:
        """The result as plain JSON values. A fraction is a number, and `p/q` under `<key>_exact`."""
        rows = list(map(json_fields, self.table.records()))
        return {**self._figures_json(), "about": json_fields(self.about), "rows": rows}

    def _figures_json(self) -> dict[str, Any]:
        # A chance has the same keys whether it is a fraction or a float.
        chances = [name for name, _, each in self._present() if each.chance]
        return json_fields(self.figures, chances)

    def __repr__(self) -> str:
        return to_text(self.summary, self.about)

    def _repr_html_(self) -> str:
        return to_html(self.summary, self.about)

    def _beside_its_map(self, summary: Summary) -> str:
        page = import_module("exactrisk.output.maps.page")  # it draws results, so only a notebook may load it
        return f"{page.framed(self)}{to_html(summary, self.about)}"


@dataclass(frozen=True, repr=False)
class Findings(Result):
    """A result whose table is worked out at once. A figure can also be read by name, as `findings["name"]`."""

    _table: Table
    about: Mapping[str, Any]
    notes: Sequence[str] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "_table", self._table.named())

    @property
    def table(self) -> Table:
        """The rows, with their title and the names of their columns."""
        return self._table

    @property
    def rows(self) -> Sequence[Any]:
        """The table's rows. Each is a tuple whose fields are also named after the columns."""
        return self._table.rows

    def keys(self) -> KeysView[str]:
        """The names of the figures, so that `dict(findings)` works."""
        return self.figures.keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self.figures)

    def __getitem__(self, name: str) -> Any:
        if name not in self.figures:
            raise KeyError(
                f"This result has no figure {name!r}. It has: {', '.join(self.figures) or 'none'}."
            )
        return self.figures[name]
