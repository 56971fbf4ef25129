"""Arguments that several of a game's questions share: their descriptions, and a check."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.rules.questions import F, Uses, documented, using

_PARAMETERS = "Parameters\n----------\n"


class Glossary:
    """What some parameters mean in one game. Its decorators describe those that a docstring leaves out."""

    def __init__(self, **meanings: str) -> None:
        self._entries = {
            name: textwrap.indent(textwrap.fill(text, 102), "    ") for name, text in meanings.items()
        }

    def documented(self, function: F) -> F:
        """Complete a docstring from this glossary, and then from the usual meanings."""
        if function.__doc__:
            text = inspect.cleandoc(function.__doc__)
            if _PARAMETERS not in text:
                text = text.replace("Returns\n-", f"{_PARAMETERS}\nReturns\n-")
            names = [name for name in inspect.signature(function).parameters if f"\n{name}\n" not in text]
            added = "".join(f"{name}\n{self._entries[name]}\n" for name in names if name in self._entries)
            function.__doc__ = text.replace(_PARAMETERS, _PARAMETERS + added)
        return documented(function)

    def question(self, *uses: Uses) -> Callable[[F], F]:
        """As `rules.questions.question`, with this glossary."""
        return lambda function: using(*uses)(self.documented(function))


def mapping(given: Any, form: str) -> Mapping[Any, Any]:
    """An optional mapping, checked. `form` starts the refusal, and says what is wanted."""
    if given is not None and not isinstance(given, Mapping):
        raise ExactRiskError(f"{form}, not {shown(given)}.")
    return given or {}
