"""The kinds of territory that a board may use: the usual ones, its own, and those of its rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.names import Names
from exactrisk.rules.tables.terrain import usual_kinds

_USUAL = tuple(usual_kinds())
_of_the_rules: ContextVar[tuple[str, ...]] = ContextVar("kinds that the rules define", default=())


@contextmanager
def allowing(kinds: Iterable[str]) -> Iterator[None]:
    """Boards that are read in this block may also use these kinds, which their rules define."""
    token = _of_the_rules.set((*_of_the_rules.get(), *kinds))
    try:
        yield
    finally:
        _of_the_rules.reset(token)


def known_kind(kind: str, territory: str, own: Iterable[str] = ()) -> str:
    """The spelling of a territory's kind, or an error if nothing defines it. `own` are the board's kinds."""
    known = (*_USUAL, *own, *_of_the_rules.get())
    try:
        return kind if kind in known else Names("kind of territory", known).find(kind, territory)
    except ExactRiskError as error:
        more = "To add a kind, write a [kinds.NAME] table in the board's file or in the rules given."
        raise ExactRiskError(error.cause, f"{error.way_out} {more}".strip()) from None
