"""What every answer that is kept on disk shares: where it goes, and a key that changes with exactrisk itself."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import Any

import platformdirs
import psutil

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.version import VERSION

_PACKAGE = Path(__file__).parents[1]


class NoKey(ExactRiskError):
    """Something could change without the key showing it."""


def usual_folder() -> Path:
    """The user's cache folder for exactrisk."""
    return platformdirs.user_cache_path("exactrisk", appauthor=False)


def digest(content: Any) -> str:
    """A fingerprint of some plain values."""
    return hashlib.sha256(ascii(content).encode()).hexdigest()


def library_digest() -> str:
    """exactrisk's own code, presets and boards may change while its version does not."""
    files = sorted(path for path in _PACKAGE.rglob("*") if path.suffix in (".py", ".toml"))
    started = psutil.Process().create_time() + 1  # the system rounds it down to a second
    if any(path.stat().st_mtime > started for path in files):
        raise NoKey("exactrisk has changed since this process started.", "Restart it.")
    return digest([VERSION, *(path.read_bytes() for path in files)])
