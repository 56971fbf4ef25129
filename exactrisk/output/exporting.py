"""Writing any result to a file, and reading a table back. The extension picks the format."""

from __future__ import annotations

import os
import sys
import warnings
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from exactrisk.base.errors import ExactRiskError, nearest, shown
from exactrisk.base.file_kinds import MARK, FileKind, check_kind
from exactrisk.base.files import PathLike, check_writable, safe_write

if TYPE_CHECKING:
    import pandas as pd

# Each extension's module in formats/. It has `write`, and may have `read` and `is_export`.
_FORMATS = {
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".json": "json",
    ".parquet": "parquet",
    ".md": "markdown",
    ".markdown": "markdown",
    ".tex": "latex",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
}
_PICTURES = (".svg", ".png")
_SAVED = (".toml", ".map")  # rules and boards, which write themselves
_READABLE = (".csv", ".xlsx", ".json", ".parquet")


def _format(extension: str) -> ModuleType:
    return import_module(f"exactrisk.output.formats.{_FORMATS[extension]}")


def _extension(path: PathLike, verb: str, known: tuple[str, ...]) -> str:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise ExactRiskError(f"Cannot {verb} {shown(path)}: give a file name, such as odds.csv.")
    extension = Path(path).suffix.lower()
    if extension in known:
        return extension
    cause = f"cannot {verb} the extension {extension}" if extension else "needs an extension"
    close = nearest(extension[1:], [each[1:] for each in known])
    hint = f" Did you mean .{close}?" if close else ""
    raise ExactRiskError(f"{path}: exactrisk {cause}.{hint} Choose from: {', '.join(known)}.")


def check_destination(path: PathLike) -> None:
    """Refuse a path that `export` could not write, before any long work."""
    _extension(path, "write", (*_FORMATS, *_PICTURES, *_SAVED))
    check_writable(path)


def check_output(path: PathLike | None, saves: FileKind | None = None) -> None:
    """Refuse to export over another kind of file. `saves` is what the result writes as .toml, if it can."""
    if path is None:
        return
    check_destination(path)
    extension = Path(path).suffix.lower()
    if extension not in _SAVED:
        is_export = getattr(_format(extension), "is_export", None) if extension in _FORMATS else None
        check_kind(path, FileKind.RESULT, is_export)
    elif saves is None:
        raise _not_saved(path)
    else:
        check_kind(path, saves)


def _not_saved(path: PathLike) -> ExactRiskError:
    extension = Path(path).suffix.lower()
    savers = "rules and boards" if extension == ".toml" else "boards"
    return ExactRiskError(f"Only {savers} are saved as {extension}.", f"Write {path} as .csv or .json.")


def export(result: Any, path: PathLike) -> None:
    """Write a result or a table to a file, together with its assumptions.

    If the write fails, the old file is left whole. Only an empty file or an earlier export is replaced.

    Parameters
    ----------
    result
        Any result of exactrisk, a DataFrame, or a matplotlib figure.
    path
        The file to write. Its extension picks the format. `.csv`, `.xlsx`, `.json` and `.parquet` keep exact
        fractions for `read_table`. `.md`, `.tex`, `.html` and `.pdf` are for readers, and `.svg` and `.png`
        are pictures. Rules and boards are saved as `.toml`.

    Returns
    -------
    None

    Examples
    --------
    >>> import exactrisk as er
    >>> er.export(er.win_table(5, 5), "odds.csv")
    """
    check_destination(path)
    extension = Path(path).suffix.lower()
    if extension in _SAVED:
        if not hasattr(result, "save"):
            raise _not_saved(path)
        result.save(path)
        return
    check_output(path)
    if extension in _PICTURES or (extension == ".pdf" and _is_figure(result)):
        figure = result if _is_figure(result) else import_module("exactrisk.output.plots").plot(result)
        with safe_write(path) as scratch:
            save_figure(figure, scratch, extension[1:])
    else:
        from exactrisk.output.formats.contents import contents_of

        contents = contents_of(result)
        with safe_write(path) as scratch:
            _format(extension).write(contents, scratch)


def _is_figure(result: Any) -> bool:
    figures = sys.modules.get("matplotlib.figure")  # a table should not wait for it to load
    return figures is not None and isinstance(result, figures.Figure)


def save_figure(figure: Any, target: Any, form: str) -> None:
    """Write a figure to a path or a stream, as "svg", "pdf" or "png"."""
    import matplotlib

    # With a fixed salt and no date, the same picture gives the same bytes.
    style: Any = {"svg.fonttype": "none", "svg.hashsalt": "exactrisk"}
    with matplotlib.rc_context(style), warnings.catch_warnings():
        if form == "svg":  # names stay text, so the viewer's fonts supply any letters that ours lacks
            warnings.filterwarnings("ignore", "Glyph .* missing")
        metadata = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {"Comment": MARK}}
        figure.savefig(target, format=form, dpi=1.5 * figure.dpi, metadata=metadata[form])


def read_table(path: PathLike) -> pd.DataFrame:
    """Read back a table that `export` wrote.

    Parameters
    ----------
    path
        A `.csv`, `.xlsx`, `.json` or `.parquet` file. CSV has no types, so a name such as `12` comes back as a
        number.

    Returns
    -------
    DataFrame
        Its fractions are exact again, its assumptions are in `.attrs`, and a win table is a grid again.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.export(er.win_table(2, 2), "odds.csv")
    >>> er.read_table("odds.csv").loc[1, 1]
    Exact(5, 12)
    """
    extension = _extension(path, "read", _READABLE)
    from exactrisk.output.formats.reading import restore

    return restore(_format(extension).read(path), str(path))
