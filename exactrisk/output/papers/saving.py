"""Writing a paper's files: all of them or none, and none over work of the user's own."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.file_kinds import FileKind, check_kind, opening
from exactrisk.base.files import PathLike, check_apart, check_writable, safe_write
from exactrisk.output.papers.blocks import Document
from exactrisk.output.papers.to_latex import STAMP, latex_files
from exactrisk.output.papers.to_typst import SOURCE, typst_files
from exactrisk.output.typesetting import compile_pdf

_SEAL = re.compile(re.escape(STAMP.encode()) + rb" Seal \w+\n")


def _is_latex(path: PathLike) -> bool:
    return Path(path).suffix.casefold() == ".tex"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _stem(path: PathLike) -> str:
    """How the names of a LaTeX paper's other files start. BibTeX cannot read one with spaces or marks."""
    stem = Path(path).stem
    plain = re.sub(r"[^A-Za-z0-9_-]+", "-", stem).strip("-") or "paper"
    return plain if plain == stem else f"{plain}-{_digest(os.fsencode(stem))[:6]}"


def _beside(path: PathLike, name: str) -> Path:
    return Path(os.path.expanduser(path)).with_name(name)


def _sealed(data: bytes, paper: PathLike) -> bytes:
    """A figure or a .bib file, with a comment that fits only this content and this paper's name."""
    seal = f"{STAMP} Seal {_digest(os.fsencode(Path(paper).name) + data)}\n".encode()
    at = data.rindex(b"startxref") if data.startswith(b"%PDF") else 0  # where no offset in a PDF moves
    return data[:at] + seal + data[at:]


def _is_free(file: Path, paper: PathLike) -> bool:
    """Whether nothing would be lost: there is no such file, or it is just as this paper wrote it."""
    if not file.is_file():
        return not file.is_symlink()
    with suppress(OSError, ValueError):
        old = file.read_bytes()
        return old == _sealed(_SEAL.sub(b"", old), paper)
    return False


def _free_name(paper: PathLike, ending: str) -> str:
    """The name for one of a paper's other files, which is numbered if the usual one is taken."""
    usual = Path(_stem(paper) + ending)
    names = (usual.name if n == 1 else f"{usual.stem}-{n}{usual.suffix}" for n in count(1))
    return next(name for name in names if _is_free(_beside(paper, name), paper))


def check_paper_path(path: PathLike, folder: PathLike | None = None) -> None:
    """Refuse a path that no paper can be written to, with its source in `folder`."""
    if Path(path).suffix.casefold() not in (".pdf", ".tex"):
        raise ExactRiskError(
            f"A report is a PDF or LaTeX, and {path} does not end in .pdf or .tex.", "Try paper.pdf."
        )
    check_kind(path, FileKind.PAPER)
    outputs = [target := check_writable(path)]
    if _is_latex(path):
        outputs.append(references := _beside(path, f"{_stem(path)}.bib"))
        if check_writable(references).exists() and not opening(references).startswith(STAMP):
            raise ExactRiskError(
                f"The references of {path} would replace {references}, which exactrisk did not write.",
                "Give the paper another name, or move that file.",
            )
    else:
        with suppress(OSError):
            if _SEAL.search(target.read_bytes()):
                raise ExactRiskError(f"{path} is a figure of another paper.", "Give this one another name.")
    if folder is not None:
        for output in outputs:
            check_apart(output, folder)


def source_folder(given: PathLike) -> Path:
    """Refuse a folder in which the source would replace something, such as an edited earlier one."""
    if not isinstance(given, str | os.PathLike):
        raise ExactRiskError('keep_source is the folder to keep the source in, such as "paper-source".')
    folder = Path(os.path.expanduser(given))
    if not os.path.isdir(folder.parent):
        raise ExactRiskError(f"Cannot write {given}: there is no folder {folder.parent}.", "Create it first.")
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise ExactRiskError(f"Cannot keep the source in {given}: it is a file.", "Give a folder.")
    if clash := next((file for end in ("*.typ", "*.svg") for file in sorted(folder.glob(end))), None):
        raise ExactRiskError(
            f"{given} already holds {clash.name}, and a new {SOURCE} and its figures could replace your edits.",
            "Give a new folder, or empty this one.",
        )
    return folder


def save(paper: Document, path: PathLike, folder: PathLike | None = None) -> None:
    """Write a PDF, or LaTeX with its figures and references beside it, and the Typst source into `folder`."""
    check_paper_path(path, folder)
    source = typst_files(paper) if folder is not None or not _is_latex(path) else {}
    if _is_latex(path):
        latex, beside = latex_files(paper, partial(_free_name, path))
        wanted = {_beside(path, name): _sealed(data, path) for name, data in beside.items()}
        wanted[Path(path)] = latex
    else:
        wanted = {Path(path): compile_pdf(source[SOURCE].decode(), source)}
    if folder is not None:
        try:
            Path(folder).mkdir(exist_ok=True)
        except OSError as error:
            raise ExactRiskError(f"Cannot create {folder}: {error.strerror}.", "Choose another.") from error
        wanted |= {Path(folder, file): data for file, data in source.items()}
    # No old file is replaced until every new one is whole.
    with ExitStack() as writes:
        for target, data in wanted.items():
            writes.enter_context(safe_write(target)).write_bytes(data)
