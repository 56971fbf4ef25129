"""The shipped notebooks: copying them to a working folder, and opening JupyterLab there."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from exactrisk.base.errors import ExactRiskError, import_extra
from exactrisk.base.files import PathLike, safe_write

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package; an editable install reads the checkout's.
_HOMES = (_PACKAGE / "notebooks", _PACKAGE.parent / "analysis" / "notebooks")


class Copies(NamedTuple):
    """The notebooks that were written, and those left alone since they differ from the shipped ones."""

    written: list[Path]
    kept: list[Path]


def shipped_notebooks() -> list[Path]:
    """The notebooks, in reading order."""
    for home in _HOMES:
        if found := sorted(home.glob("*.ipynb")):
            return found
    raise ExactRiskError("This install of exactrisk has lost its notebooks.", "Install it again.")


def copy_notebooks(folder: PathLike) -> Copies:
    """Copy each notebook that `folder` lacks. No file there is ever replaced."""
    target, copies = Path(os.path.expanduser(folder)), Copies([], [])
    try:
        target.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        cause = (
            "a file has that name"
            if isinstance(error, FileExistsError)
            else getattr(error, "strerror", error)
        )
        raise ExactRiskError(f"Cannot make the folder {folder}: {cause}.", "Name another.") from error
    for notebook in shipped_notebooks():
        copy = target / notebook.name
        if not os.path.lexists(copy):
            with safe_write(copy) as scratch:
                scratch.write_bytes(notebook.read_bytes())
            copies.written.append(copy)
        elif not (copy.is_file() and os.access(copy, os.R_OK) and copy.read_bytes() == notebook.read_bytes()):
            copies.kept.append(copy)
    return copies


def require_lab() -> None:
    """Refuse, with the way out, unless the `lab` extra is installed."""
    for module in ("jupyterlab", "ipywidgets"):
        import_extra(module, "lab")


def open_lab(
    folder: PathLike, *, browser: bool = True, port: int | None = None, allow_root: bool = False
) -> None:
    """Serve JupyterLab in `folder` until it is stopped, opening at the first notebook."""
    require_lab()
    arguments = [
        f"--ServerApp.root_dir={os.path.abspath(os.path.expanduser(folder))}",
        f"--LabApp.default_url=/lab/tree/{shipped_notebooks()[0].name}",
        *([] if browser else ["--no-browser"]),
        *([] if port is None else [f"--port={port}"]),
        *(["--allow-root"] if allow_root else []),
    ]
    import_extra("jupyterlab.labapp", "lab").main(arguments)
