"""Reading back the label that a result prints, such as "thrones with castle, ties=nobody"."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import only_looking
from exactrisk.base.literals import written_value
from exactrisk.rules.documents import file_name

_MAX_FILES_SEARCHED = 200
# A piece of a label ends at a comma that is outside all brackets and quotes.
_TOKEN = re.compile(r"""(?<=[\[{,: ])'(?:[^'\\]|\\.)*'|(?<=[\[{,: ])"(?:[^"\\]|\\.)*"|.""", re.DOTALL)
_last_loaded: dict[str, Path] = {}


def remember(name: str, path: Path) -> None:
    """Note that results will call the rules in this file `name`."""
    _last_loaded[name] = path.absolute()


def _is_called(path: Path, name: str) -> bool:
    with suppress(ExactRiskError), only_looking():
        return name in (path.name, file_name(path))
    return False


def file_called(name: str) -> Path | None:
    """The file that was last loaded under this name, or else the one in the working folder that has it."""
    if name in _last_loaded and _is_called(_last_loaded[name], name):
        return _last_loaded[name]
    paths = (
        []
        if name.casefold().endswith(".toml")
        else sorted(islice(Path().glob("*.toml"), _MAX_FILES_SEARCHED))
    )
    found = [path for path in paths if path.is_file() and _is_called(path, name)]
    found = [path for path in found if path.stem == name] or found
    if found[1:]:
        raise ExactRiskError(f"Both {found[0]} and {found[1]} are called {name!r}.", "Give the path of one.")
    return found[0] if found else None


def _pieces(text: str) -> Iterator[str]:
    depth, piece = 0, ""
    for token in _TOKEN.findall(text):
        depth += (token in "[{") - (token in "]}")
        if token == "," and depth <= 0:
            yield piece.strip()
            piece = ""
        else:
            piece += token
    yield piece.strip()


def _value(text: str) -> Any:
    """A label writes lists and tables as Python does. People also type them as TOML."""
    if text.strip().startswith(("[", "{")):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(text.strip())
    return written_value(text)


def changes(text: str, known: list[str]) -> tuple[list[str], dict[str, Any]]:
    """The options and the settings in "castle, ties=nobody". The `known` options may have any names."""
    options, settings = [], {}
    while odd := [name for name in known if f"{text},".startswith(f"{name},")]:
        options.append(max(odd, key=len))
        if not (text := text[len(options[-1]) + 1 :].strip()):
            return options, {}
    for piece in _pieces(text):
        key, equals, value = piece.partition("=")
        if equals:
            settings[key.strip().replace("-", "_")] = _value(value)
        else:
            options.append(piece)
    return options, settings
