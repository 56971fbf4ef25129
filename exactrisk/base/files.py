"""Reading files as people save them, and writing without ever losing the old file."""

from __future__ import annotations

import os
import re
import shutil
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeAlias

from exactrisk.base.errors import ExactRiskError, TooLarge, shown

PathLike: TypeAlias = str | os.PathLike[str]

MAX_FILE_BYTES = 32 * 2**20
MAX_TOML_NESTING = 20
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# A byte that its encoding leaves out stands for itself, as on Windows, so that no two names become one.
_AS_THEMSELVES = {0xDC00 + byte: byte for byte in range(128, 256)}
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""


# The files that the running command reads and writes, by their identity on the disk.
_command_files: ContextVar[dict[tuple[int, int], str] | None] = ContextVar("command's files", default=None)


@contextmanager
def one_command() -> Iterator[None]:
    """Within this block, refuse to both read and write the same file, under any of its names."""
    token = _command_files.set({})
    try:
        yield
    finally:
        _command_files.reset(token)


def claim(path: PathLike, use: str) -> None:
    """Note that the running command will "read" or "write" a file, and refuse it the other use."""
    uses = _command_files.get()
    if uses is None or not os.path.isfile(os.path.expanduser(path)):
        return
    found = os.stat(os.path.expanduser(path))
    if uses.setdefault((found.st_dev, found.st_ino), use) != use:
        raise ExactRiskError(
            f"{path} is an input of this command, and writing over it would lose it.",
            "Give the output another name.",
        )


def read_bytes(path: PathLike, most: int = MAX_FILE_BYTES) -> bytes:
    """A file's bytes, refusing more than `most`."""
    claim(path, "read")
    try:
        with open(os.path.expanduser(path), "rb") as file:
            # Asking for the most at once would set that much memory aside, however small the file.
            data = file.read(size := min(os.fstat(file.fileno()).st_size, most) + 1)
            if len(data) == size:  # a pipe has no size
                data += file.read(most + 1 - size)
    except (OSError, ValueError) as error:
        raise ExactRiskError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    if len(data) > most:
        raise TooLarge(f"{path} is over the limit of {most / 2**20:g} MB for such a file.")
    return data


def encoding_of(data: bytes) -> str:
    """The encoding in which text was saved."""
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"] or "utf-8"


def decode(data: bytes, source: str) -> str:
    """Text with plain newlines, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        text = data.decode(encoding_of(data), "surrogateescape").translate(_AS_THEMSELVES)
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise ExactRiskError(f"{source} is not a text file, or is cut off.", "Save it as UTF-8.")
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n")
    return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text


def read_text(path: PathLike, most: int = MAX_FILE_BYTES) -> str:
    """A file's text, in whichever encoding it was saved."""
    return decode(read_bytes(path, most), str(path))


def unpasted(text: str) -> str:
    """Text without the hard spaces and code fences that a web page or a chat adds. Lines keep their numbers."""
    return re.sub(r"(?m)^```\w{0,10}$", "", text.replace("\xa0", " "))


def _too_deep(source: str) -> TooLarge:
    return TooLarge(
        f"{source}: keys or brackets are nested too deeply. The limit is {MAX_TOML_NESTING} levels."
    )


def check_nesting(value: Any, source: str) -> None:
    """Refuse tables and lists so deep that walking or printing them could exhaust the stack."""
    level = [value]
    for _ in range(MAX_TOML_NESTING + 1):
        holders = {id(each): each for each in level if isinstance(each, Mapping | list | tuple)}.values()
        if not holders:
            return
        level = [item for each in holders for item in (each.values() if isinstance(each, Mapping) else each)]
    raise _too_deep(source)


def _missing_quotes(text: str, error: str) -> str:
    """A hint, if TOML refused a bare word as a value, or one with an accent as a key."""
    if place := re.search(r"(?:key|statement|declaration|pair)[^(]*\(at line (\d+), column (\d+)\)", error):
        line, at = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
        start = max(at - 60, 0)
        for name in re.compile(r"[\w\u0300-\u036f-]+").finditer(line, start, at + 60):
            if name.start() <= at < name.end() and not line[at].isascii():
                return f'A name with letters other than A to Z needs quotes round it, as in "{name[0]}".'
    place = re.search(r"Invalid value \(at line (\d+), column (\d+)\)", error)
    rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :] if place else ""
    if not (found := re.match(r"[^\W\d][\w ./+-]{0,60}", rest)):
        return ""
    word = found[0].strip()
    if word.lower() in ("true", "false"):
        return f"Write {word.lower()} in small letters."
    return f'Text needs quotes round it, as in "{word}".'


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """TOML, or an error with the line."""
    text = unpasted(text)
    # tomllib takes quadratic time over a long dotted key.
    if re.search(f"(?:{_KEY_PART}){{{MAX_TOML_NESTING}}}", text):
        raise _too_deep(source)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        if "[" * (MAX_TOML_NESTING + 1) in text:  # another library may have raised the limit on recursion
            raise _too_deep(source) from None
        last = f"at line {len(text.splitlines())}, the end of the file"
        hint = 'Use straight quotes ("), not curly ones.' if re.search("[“”‘’]", text) else ""
        hint = hint or _missing_quotes(text, str(error))
        cause = str(error).replace("at end of document", last)
        raise ExactRiskError(f"{source} is not valid TOML: {cause}.", hint) from error
    check_nesting(document, source)
    return document


def check_writable(path: PathLike) -> Path:
    """Refuse a path that cannot or must not be written, and return the file that it leads to."""
    if "\0" in str(path):
        raise ExactRiskError(f"Cannot write {shown(path)}: that is not a file name.")
    target = Path(os.path.realpath(os.path.expanduser(path)))
    if not os.path.isdir(target.parent):
        cause, way_out = f"there is no folder {Path(path).parent}", "Create it first."
    elif os.path.exists(target) and not os.path.isfile(target):
        cause, way_out = (
            "it is a folder" if os.path.isdir(target) else "it is not a plain file",
            "Give a file name.",
        )
    elif not os.access(target.parent, os.W_OK):
        cause, way_out = "its folder is read-only", "Choose another."
    # The mode is read too, since `access` lets an administrator write anything.
    elif os.path.exists(target) and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        cause, way_out = "the file is read-only", "Choose another name, or make the file writable."
    else:
        claim(path, "write")
        return target
    raise ExactRiskError(f"Cannot write {path}: {cause}.", way_out)


def check_apart(first: PathLike, second: PathLike) -> None:
    """Refuse two outputs that lead to one file. Many disks ignore a name's case and how its accents are stored."""
    paths = [os.path.realpath(os.path.expanduser(path)) for path in (first, second)]
    spellings = {unicodedata.normalize("NFC", path).casefold() for path in paths}
    if len(spellings) == 1 or (all(map(os.path.exists, paths)) and os.path.samefile(*paths)):
        raise ExactRiskError(
            f"The outputs {first} and {second} are the same file, so one would replace the other.",
            "Give each its own name.",
        )


@contextmanager
def safe_write(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path with the same extension; it replaces `path` only if the block succeeds."""
    target = check_writable(path)
    scratch = target.parent / f".exactrisk-{os.urandom(6).hex()}{Path(path).suffix}"
    try:
        scratch.touch()
        try:
            yield scratch
            if target.exists():
                shutil.copymode(target, scratch)
            os.replace(scratch, target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise ExactRiskError(f"Cannot write {path}: {error.strerror or error}.") from error


def write_text(path: PathLike, text: str) -> None:
    """Write UTF-8 through `safe_write`."""
    with safe_write(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


# While a user's question is answered: what each name, path or graph has led to, so that none is read twice.
LOADED: ContextVar[dict[tuple[str, str], Any] | None] = ContextVar("loaded", default=None)


def note_loaded(kind: str, source: Any, loaded: Any) -> None:
    """Keep the "rules" or the "board" that `source` stands for, if a question is being answered."""
    if (known := LOADED.get()) is not None and source is not loaded:
        known.setdefault((kind, str(source)), loaded)
