"""The tables of presets and rules files, with the chain of files that they extend."""

from __future__ import annotations

import os
import re
from pathlib import Path

from exactrisk.base.errors import ExactRiskError, TooLarge, shown, unknown
from exactrisk.base.files import parse_toml, read_text
from exactrisk.rules.forms import checked
from exactrisk.rules.overlaying import Document, overlay
from exactrisk.rules.parts import FORMAT
from exactrisk.rules.respelling import known_as, spelling
from exactrisk.rules.settings import FILE
from exactrisk.rules.shipped import is_preset, preset_names, preset_tables

MAX_EXTENDS = 32
MAX_RULES_BYTES = 2**20


def preset_in_name(name: str) -> str:
    """The preset that a name such as "thrones with castle" or "elite (ours)" starts with, or nothing."""
    first = re.split(r" with | \(", name)[0]
    return spelling(first) if is_preset(first) else ""


def migrate_turn_of_format_1(document: Document) -> Document:
    """Format 1 is older than `[turn]`, so a file that names no `origin` takes the turn of the preset in its name."""
    own = document.get("turn", {})
    usual = {} if "origin" in own else preset_tables(preset_in_name(document["name"])).get("turn", {})
    return document | {"turn": usual | own}


def read(name: str | os.PathLike[str], folder: Path = Path(), chain: tuple[Path, ...] = ()) -> Document:
    """The tables of a preset or a file, laid over all that it extends. `extends` is left as the preset below."""
    if isinstance(name, str) and is_preset(name):
        return {"name": spelling(name), "extends": spelling(name), **preset_tables(name)}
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


def _users_file(path: Path) -> Document:
    text = read_text(path, MAX_RULES_BYTES)
    document = parse_toml(text, str(path))
    version = document.get(known_as("format", document))
    if version is None:
        raise ExactRiskError(
            f"{path}: the key `format` is missing.", f"Start the file with: format = {FORMAT}"
        )
    if type(version) is int and version != FORMAT:
        raise ExactRiskError(
            f"{path} has format = {shown(version)}, and this exactrisk reads format {FORMAT}.",
            "Upgrade exactrisk, or correct the line.",
        )
    return checked(FILE, document, str(path), text)
