"""Arguments that several of a game's questions share: their descriptions, and a check."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.rules.docstrings import documented
from exactrisk.rules.questions import F, Uses, question


class Glossary:
    """What some parameters mean in one game. Its decorators describe those that a docstring leaves out."""

    def __init__(self, **meanings: str) -> None:
        self._meanings = meanings

    def documented(self, function: F) -> F:
        """Complete a docstring from this glossary, and then from the usual meanings."""
        return documented(function, **self._meanings)

    def question(self, *uses: Uses) -> Callable[[F], F]:
        """As `rules.questions.question`, with this glossary."""
        return question(*uses, **self._meanings)


def mapping(given: Any, form: str) -> Mapping[Any, Any]:
    """An optional mapping, checked. `form` starts the refusal, and says what is wanted."""
    if given is not None and not isinstance(given, Mapping):
        raise ExactRiskError(f"{form}, not {shown(given)}.")
    return given or {}
