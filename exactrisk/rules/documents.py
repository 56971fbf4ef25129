"""The tables of presets and rules files, with the chain of files that they extend."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from exactrisk.base.errors import ExactRiskError, TooLarge, shown, unknown
from exactrisk.base.files import parse_toml, read_text
from exactrisk.rules.faults import Fault
from exactrisk.rules.forms import sifted
from exactrisk.rules.overlaying import Document, overlay
from exactrisk.rules.parts import FORMAT
from exactrisk.rules.respelling import known_as, spelling
from exactrisk.rules.settings import FILE
from exactrisk.rules.shipped import is_preset, preset_names, preset_tables

MAX_EXTENDS = 32
MAX_RULES_BYTES = 2**20


class Layer(NamedTuple):
    """The sound tables of one file, and the faults of the rest. A preset has no `source`."""

    tables: Document
    faults: list[Fault]
    source: str = ""
    text: str = ""


def preset_in_name(name: str) -> str:
    """The preset that a name such as "thrones with castle" or "elite (ours)" starts with, or nothing."""
    first = re.split(r" with | \(", name)[0]
    return spelling(first) if is_preset(first) else ""


def migrate_turn_of_format_1(document: Document) -> Document:
    """Format 1 is older than `[turn]`, so a file that names no `origin` takes the turn of the preset in its name."""
    own = document.get("turn", {})
    usual = {} if "origin" in own else preset_tables(preset_in_name(document["name"])).get("turn", {})
    return document | {"turn": usual | own}


def merged(tables: Sequence[Document]) -> Document:
    """The tables of each layer laid over those before. `extends` is left as the preset below."""
    document = tables[0] if "extends" in tables[0] else overlay({}, tables[0])
    for changes in tables[1:]:
        document = overlay({key: value for key, value in document.items() if key != "description"}, changes)
    return document


def read(name: str | os.PathLike[str], folder: Path = Path(), chain: tuple[Path, ...] = ()) -> list[Layer]:
    """A preset or a file, after all that it extends."""
    if isinstance(name, str) and is_preset(name):
        return [Layer({"name": spelling(name), "extends": spelling(name), **preset_tables(name)}, [])]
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
    layer = _users_file(path)
    if "extends" not in layer.tables:
        return [layer]
    try:
        return [*read(layer.tables.pop("extends"), path.parent, (*chain, path)), layer]
    except ExactRiskError as error:
        if not layer.faults:
            raise
        cause = error.cause.removeprefix(f"{path}: ")
        layer.faults.append(Fault(("extends",), type(error)(cause, error.way_out)))
        return [layer]


def _users_file(path: Path) -> Layer:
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
    tables, faults = sifted(FILE, document)
    return Layer({"name": path.stem, **tables}, faults, str(path), text)
