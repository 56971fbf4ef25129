"""What a file holds, so that no save turns it into something else."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from pathlib import Path

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import PathLike, check_writable, decode

_HEAD_BYTES = 4 * 2**20
MARK = "Exported by exactrisk"  # for the formats whose content would not tell


class FileKind(Enum):
    """What a file can hold, in the words of a refusal."""

    RULES = "rules"
    MAP = "a map"
    RESULT = "a result"
    PAPER = "a paper"
    OTHER = "something that exactrisk did not write or cannot recognise"


_EXTENSIONS = {
    FileKind.RULES: ".toml",
    FileKind.MAP: ".toml .map",
    FileKind.RESULT: ".csv .xlsx .json .parquet .md .markdown .tex .html .htm .pdf .svg .png",
    FileKind.PAPER: ".tex .pdf",
}
# These are searched whole, as bytes.
_BINARY = (".pdf", ".png", ".parquet")
_UNDATED_PDF = r"\A%PDF(?!.*/CreationDate)"  # other programs date theirs
# What is known by its extension and a sign. The first match wins, and a file with a slip in it is still told
# apart, which a parser could not do.
_SIGNS = (
    (FileKind.PAPER, ".tex", r"\A% Written by exactrisk\."),
    (
        FileKind.PAPER,
        ".pdf",
        rf"(?s){_UNDATED_PDF}(?=.*/Creator ?\(Typst).*/Author ?[(<]|% Written by exactrisk\.",
    ),
    (FileKind.RESULT, ".pdf", rf"(?s){_UNDATED_PDF}.*/Creator ?\((Typst|Matplotlib)"),
    (FileKind.RESULT, ".tex", r"\A% Needs \\usepackage\{booktabs,longtable\}"),
    (
        FileKind.RESULT,
        ".json",
        r'(?s)\A\s*\{(?=.*("table":\s*\{\s*"title"|"about":\s*\{[^}]*"(exact|rules|board)":)).*"rows":\s*(\[\s*[{\]]|null)',
    ),
    (FileKind.RESULT, ".parquet", "exactrisk_mixed"),
    (FileKind.RESULT, ".html .htm", r"\.list th\.chance \{"),
    (FileKind.RESULT, ".svg", r"(?s)\A(?!.*<dc:date>).*<dc:title>Matplotlib"),
    (FileKind.RESULT, ".png", f"tEXtComment\0{MARK}"),
    (FileKind.RESULT, ".md .markdown", rf"\A# .*\n\n<!-- {MARK} -->"),
    (
        FileKind.RESULT,
        ".md .markdown",
        r"(?s)\A# (?!.*\n# ).*\n## Assumptions\n\n(?=.*- (Numbers|Board): )(- [^\n]*\n)+\Z",
    ),
    (
        FileKind.MAP,
        "",
        r"""(?im)^[ \t]*+(\[[ \t"']*+(territories|countries)[ \t"']*+[.\]]"""
        r"""|["']?(borders["' \t]*+=[ \t]*+\[|territories["' \t]*+(\.|=[ \t]*+\{)))""",
    ),
    # Under a table's heading, these keys would be another program's.
    (
        FileKind.RULES,
        "",
        r"""(?i)\A((?![ \t]*+\[).*+\n)*?[ \t]*+["']?(format["' \t]*+=[ \t"']*+\d|extends["' \t]*+=)""",
    ),
)


def opening(path: PathLike) -> str:
    """How a file's text starts. It is empty if the file cannot be read."""
    data = b""
    with suppress(OSError, ExactRiskError), open(os.path.expanduser(path), "rb") as file:
        return decode(data := file.read(_HEAD_BYTES), str(path))
    return data.decode("latin-1")


def _held(target: Path, extension: str) -> FileKind:
    text = ""
    with suppress(OSError):
        text = target.read_bytes().decode("latin-1") if extension in _BINARY else opening(target)
    for kind, extensions, sign in _SIGNS:
        if (not extensions or extension in extensions.split()) and re.search(sign, text):
            return kind
    return FileKind.OTHER


def check_kind(path: PathLike, kind: FileKind, is_kind: Callable[[Path], bool] | None = None) -> None:
    """Refuse to write `kind` under another kind's extension, or over a file that is not known to hold it.

    `is_kind` knows the files of a format that has no sign in its text.
    """
    target, extension = check_writable(path), Path(path).suffix.lower()
    named = [each for each, extensions in _EXTENSIONS.items() if extension in extensions.split()]
    is_free = not (target.exists() and target.stat().st_size) or (is_kind and is_kind(target))
    if not is_free and (held := _held(target, extension)) is not kind:
        raise ExactRiskError(
            f"Cannot write {kind.value} to {path}: it holds {held.value}, which would be lost.",
            "Give another name, or delete that file first.",
        )
    if named and kind not in named:
        raise ExactRiskError(
            f"Cannot write {kind.value} to {path}: a {extension} file is for {named[0].value}.",
            f"Give a name that ends in {_EXTENSIONS[kind].split()[0]}.",
        )
