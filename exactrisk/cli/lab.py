"""The `lab` command."""

from __future__ import annotations

from pathlib import Path

from typer import Argument, Option

from exactrisk.cli.flags import switch
from exactrisk.output.notebooks import copy_notebooks, open_lab, require_lab


def lab_command(
    folder: Path = Argument(Path("exactrisk-notebooks"), help="The working folder."),
    copy_only: bool = switch("--copy-only", "Copy the notebooks, and stop."),
    no_browser: bool = switch("--no-browser", "Print the address instead of opening it."),
    port: int | None = Option(None, metavar="N", min=0, max=65535, help="The server's port."),
    allow_root: bool = switch("--allow-root", "Let JupyterLab run as root, as in a container."),
) -> None:
    """Copy the notebooks to a working folder, never over your edits, and open JupyterLab."""
    if not copy_only:
        require_lab()
    copies = copy_notebooks(folder)
    print(f"The notebooks are in {folder} ({len(copies.written)} newly copied).", flush=True)
    for path in copies.kept:
        print(f"Kept your {path.name}. For a fresh copy, rename it and run this again.", flush=True)
    if not copy_only:
        open_lab(folder, browser=not no_browser, port=port, allow_root=allow_root)
