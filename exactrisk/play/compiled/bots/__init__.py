"""The compiled bots. A new one needs a module here, and its name in `MODULES`.

The module has a record `Scratch`, and a kernel `decide(g: View[Scratch])` that calls `propose` at least once.
It may also have `take_seat(g, scratch, match, seat, bot)`, which gets ready and returns a kernel for each phase.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

from exactrisk.play.compiled.bots.planner.styles import STYLES

MODULES = {"random": "random", "greedy": "greedy"} | dict.fromkeys(STYLES, "planner.deciding")


def load(module: str) -> Any:
    """A bot's module. Importing one loads numba, which merely checking a name should not."""
    return import_module(f"{__name__}.{module}")


def scratch_name(module: str) -> str:
    """The field of a game's memory that holds a bot's scratch."""
    return f"scratch of {module}"
