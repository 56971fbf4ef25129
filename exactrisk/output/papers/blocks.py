"""The parts of a paper, before a back end sets them. Every string in them is markup, but for a listing's."""

from __future__ import annotations

import io
import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

import matplotlib as mpl
from matplotlib.figure import Figure

from exactrisk.output.papers.wording import plain

PAGE_INCHES = 6.4  # the width of the text
_TALLEST_INCHES = 7.5
_UNBROKEN_LINES = 9  # a longer table may run on to the next page, so that it leaves no large gap
_LINE_CHARACTERS = 112  # in a table


class Heading(NamedTuple):
    """The title of a section, or of a subsection at level 2."""

    title: str
    level: int = 1
    label: str = ""


class Paragraph(NamedTuple):
    """A paragraph, or an item of a list."""

    text: str
    item: bool = False


class Theorem(NamedTuple):
    """A numbered statement and its proof."""

    label: str
    title: str
    statement: str
    proof: str


class Verbatim(NamedTuple):
    """Lines to type, such as a command or a rules file."""

    text: str


class Tabular(NamedTuple):
    """A numbered table, whose first `words` columns are text and whose others are numbers."""

    label: str
    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int

    @property
    def long(self) -> bool:
        """Whether it is too long to be sure of room where it stands."""
        lines = sum(1 + sum(len(plain(cell)) for cell in row) // _LINE_CHARACTERS for row in self.rows)
        return lines > _UNBROKEN_LINES

    @property
    def shares(self) -> list[float] | None:
        """Each column's share of the page's width, or None if all fit without wrapping."""
        columns = [list(map(plain, column)) for column in zip(self.headings, *self.rows, strict=True)]
        gap = 3
        full = [gap + max([1.15 * len(head), *map(len, cells)]) for head, *cells in columns]
        if sum(full) <= _LINE_CHARACTERS:
            return None
        least = [
            gap + max(1.2 * len(word) for word in " ".join(column).split() or ["-"]) for column in columns
        ]
        # Headings wrap first, then text, and numbers only if nothing else will do.
        body = [
            max(low, gap + max(map(len, column[1:]), default=0))
            for low, column in zip(least, columns, strict=True)
        ]
        body = [max(width, 0.45 * top) for width, top in zip(body, full, strict=True)]
        numbers = [*least[: self.words], *body[self.words :]]
        tiers = [(body, full), (numbers, body), (least, body)]
        low, high = next((tier for tier in tiers if sum(tier[0]) <= 0.9 * _LINE_CHARACTERS), tiers[-1])
        wants = [max(top - bottom, 0) ** 0.8 for bottom, top in zip(low, high, strict=True)]
        spare = max(_LINE_CHARACTERS - sum(low), 0) / (sum(wants) or 1)
        widths = [bottom + spare * want for bottom, want in zip(low, wants, strict=True)]
        return [width / sum(widths) for width in widths]


class Picture(NamedTuple):
    """A numbered figure."""

    label: str
    caption: str
    figure: Figure

    @property
    def share(self) -> float:
        """Its share of the page's width."""
        width, height = self.figure.get_size_inches()
        return float(min(1, width / PAGE_INCHES, _TALLEST_INCHES / height * width / PAGE_INCHES))

    def drawn(self, form: str) -> bytes:
        """The picture as an `svg` or a `pdf`, with no date in it."""
        picture = io.BytesIO()
        undated = {"Date" if form == "svg" else "CreationDate": None, "Creator": None}
        # In an SVG, Typst sets the letters. In a PDF, journals want TrueType fonts.
        with (
            mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": self.label, "pdf.fonttype": 42}),
            warnings.catch_warnings(),
        ):
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            self.figure.savefig(picture, format=form, metadata=undated)
        return picture.getvalue()


class Reference(NamedTuple):
    """A work that can be cited.

    `where` is its journal, conference or site, with the volume and pages. `address` is its URL or arXiv number; a DOI
    is written as a URL.
    """

    key: str
    authors: Sequence[str]
    year: int | None
    title: str
    where: str
    address: str = ""


Block: TypeAlias = Heading | Paragraph | Theorem | Verbatim | Tabular | Picture


class Document(NamedTuple):
    """A finished paper. `kinds` says what each label names, such as "Table"."""

    title: str
    subtitle: str
    author: str
    abstract: str
    blocks: Sequence[Block]
    references: Sequence[Reference]
    kinds: Mapping[str, str]
