"""The tables of presets and rules files, with the chain of files that they extend."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path
from typing import Any

from exactrisk.base.errors import ExactRiskError, TooLarge, shown, unknown
from exactrisk.base.files import parse_toml, read_text
from exactrisk.rules.overlaying import overlay
from exactrisk.rules.parts import FORMAT
from exactrisk.rules.respelling import known_as, respelt, spelling

MAX_EXTENDS = 32
MAX_RULES_BYTES = 2**20
_HERE = Path(__file__).parent


@cache
def preset_names() -> tuple[str, ...]:
    """Every preset, in alphabetical order."""
    return tuple(sorted(path.stem for path in (_HERE / "presets").glob("*.toml")))


def is_preset(name: str) -> bool:
    """Whether this is a preset's name, in any spelling."""
    return spelling(name) in preset_names()


def file_name(path: Path) -> Any:
    """The name of the rules in a file, which is not checked; None if it holds no rules."""
    document = parse_toml(read_text(path, MAX_RULES_BYTES), str(path))
    return (
        document.get(known_as("name", document), path.stem)
        if known_as("format", document) in document
        else None
    )


def shipped(name: str) -> dict[str, Any]:
    """A file that comes with exactrisk. It is not checked, which keeps start-up short."""
    return parse_toml(read_text(_HERE / name), Path(name).name)


def read(name: str | os.PathLike[str], folder: Path = Path(), chain: tuple[Path, ...] = ()) -> dict[str, Any]:
    """The tables of a preset or a file, laid over those of all that it extends."""
    if isinstance(name, str) and is_preset(name):
        return {"name": spelling(name), **shipped(f"presets/{spelling(name)}.toml")}
    path = folder / os.path.expanduser(name) if "\0" not in str(name) else folder / shown(name)
    if not os.path.exists(path) and not path.suffix and os.sep not in str(name):
        raise unknown("preset", str(name), preset_names(), f"{chain[-1]}: extends" if chain else "")
    if os.path.realpath(path) in map(os.path.realpath, chain):
        raise ExactRiskError(
            f"Rules files extend each other in a circle: {' -> '.join(map(str, (*chain, path)))}."
        )
    if len(chain) >= MAX_EXTENDS:
        raise TooLarge(f"{chain[0]}: a chain of `extends` can have at most {MAX_EXTENDS} files.")
    if (
        chain
        and sum(os.path.getsize(each) for each in (*chain, path) if os.path.isfile(each)) > MAX_RULES_BYTES
    ):
        raise TooLarge(
            f"{chain[0]} and the files that it extends are over the limit of {MAX_RULES_BYTES / 2**20:g} MB."
        )
    document = _users_file(path)
    parent = read(document.pop("extends"), path.parent, (*chain, path)) if "extends" in document else {}
    parent.pop("description", None)
    return overlay(parent, {"name": path.stem, **document})


def _users_file(path: Path) -> dict[str, Any]:
    from exactrisk.rules.schema import check_file

    text = read_text(path, MAX_RULES_BYTES)
    document = parse_toml(text, str(path))
    try:
        document = respelt(document)
    except ExactRiskError as error:
        raise ExactRiskError(f"{path}: {error}") from None
    if "format" not in document:
        raise ExactRiskError(
            f"{path}: the key `format` is missing.", f"Start the file with: format = {FORMAT}"
        )
    version = document["format"]
    if type(version) is int and version != FORMAT:
        raise ExactRiskError(
            f"{path} has format = {shown(version)}, and this exactrisk reads format {FORMAT}.",
            "Upgrade exactrisk, or correct the line.",
        )
    check_file(document, str(path), text)
    return document
