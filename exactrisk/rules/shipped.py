"""The files that come with exactrisk. They are not checked when they are read, which keeps start-up short."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

from exactrisk.base.files import parse_toml
from exactrisk.rules.respelling import spelling

_HERE = Path(__file__).parent


@cache
def shipped(name: str) -> dict[str, Any]:
    """A file's tables, which all callers share and none may change."""
    return parse_toml((_HERE / name).read_text(encoding="utf-8"), Path(name).name)


@cache
def preset_names() -> tuple[str, ...]:
    """Every preset, in alphabetical order."""
    return tuple(sorted(path.stem for path in (_HERE / "presets").glob("*.toml")))


def is_preset(name: str) -> bool:
    """Whether this is a preset's name, in any spelling."""
    return spelling(name) in preset_names()


def preset_tables(name: str) -> dict[str, Any]:
    """The tables of the preset that has this name, or none."""
    return shipped(f"presets/{spelling(name)}.toml") if is_preset(name) else {}
