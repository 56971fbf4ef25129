r"""LaTeX: a fragment to `\input`, which needs the packages booktabs and longtable."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from exactrisk.base.display import TextTable
from exactrisk.output.formats.contents import Contents
from exactrisk.output.formats.pages import page_of

_LINE_CHARACTERS = 78  # of \footnotesize text, in the article class
_WRAP_CHARACTERS = 36
_PAGE_ROWS = 40
_NAMED = {"\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum", "|": "textbar"}
_NAMED |= {"<": "textless", ">": "textgreater", "`": "textasciigrave"}
_SIGNS = {"−": "-", "≤": r"\le", "≥": r"\ge", "≈": r"\approx", "→": r"\to", "∞": r"\infty"}
_SIGNS |= {"√": r"\surd", "≠": r"\ne", "←": r"\gets", "↔": r"\leftrightarrow", "±": r"\pm", "×": r"\times"}
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {mark: f"{{{mark}}}" for mark in "[]*"}  # after \\ these would be its arguments
    | {mark: f"\\{name}{{}}" for mark, name in _NAMED.items()}
    | {mark: f"${sign}$" for mark, sign in _SIGNS.items()}
    | {"\u200b": r"\allowbreak{}"}
)
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_UNUSUAL = re.compile("[^\x00-\xff–—‘’“”…†]")  # every LaTeX knows the rest
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"  # those that mathematics has a command for
# LaTeX knows these letters, but stops at them in its default font encoding.
_NOT_IN_OT1 = re.compile("[«»‹›‚„˛ÐðÞþĄąĐđĘęĮįŊŋŲųǪǫ]")
_LEAVE_OT1 = r"""\def\narrowencoding{OT1}\expandafter\ifx\csname f@encoding\endcsname\narrowencoding
  \def\encodingdefault{T1}\fontencoding{T1}\selectfont\fi"""
_STAND_IN = r"""% pdfLaTeX shows a stand-in for a letter that it lacks. XeLaTeX can set the letter, given a font.
\def\standin#1#2{\ifcsname u8:\detokenize{#1}\endcsname\else
  \expandafter\def\csname u8:\detokenize{#1}\endcsname{#2}\fi}"""


def escape(text: str) -> str:
    r"""Text that TeX sets as it is.

    >>> print(escape(r"\input{a} & 5%"))
    \textbackslash{}input\{a\} \& 5\%
    """
    text = unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text))
    # TeX would join -- into a dash, and '' or ,, into a quotation mark.
    apart = re.sub(r"([-',])(?=\1)", r"\1{}", text.translate(_ESCAPES))
    return re.sub(r"\d{20}(?=\d)", r"\g<0>\\allowbreak{}", apart)


def _stand_in(letter: str) -> str:
    if letter in _GREEK:
        name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
        return f"$\\{name.lower() if letter.islower() else name.title()}$"
    plain = escape(unicodedata.normalize("NFKC", letter))
    if not plain.isascii():
        return f"{{[U+{ord(letter):04X}]}}"
    form = re.match("<(super|sub)>", unicodedata.decomposition(letter))
    return rf"\text{form[1]}script{{{plain}}}" if form else plain


def stand_ins(source: str) -> list[str]:
    """Lines that give each unusual letter a stand-in, since one that pdfLaTeX lacks would stop it."""
    lines = [rf"\standin{{{each}}}{{{_stand_in(each)}}}%" for each in sorted(set(_UNUSUAL.findall(source)))]
    return [_STAND_IN, *lines] if lines else []


def _widths(table: TextTable) -> list[int]:
    return [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]


def _parts(table: TextTable) -> Iterator[list[int]]:
    """Groups of columns that fit a page. Each repeats the first column."""
    widths = [min(width, _WRAP_CHARACTERS) + 3 for width in _widths(table)]
    part = [0]
    for column in range(1, len(widths)):
        if len(part) > 1 and sum(widths[i] for i in [*part, column]) > _LINE_CHARACTERS:
            yield part
            part = [0]
        part.append(column)
    yield part


def _table(table: TextTable, columns: list[int]) -> str:
    def line(row: Sequence[str]) -> str:
        return " & ".join(escape(row[i]) for i in columns) + r" \\"

    long = len(table.rows) > _PAGE_ROWS
    name = "longtable" if long else "tabular"
    wrapped = [width > _WRAP_CHARACTERS for width in _widths(table)]
    aligned = "".join(
        r"p{0.42\linewidth}" if wrapped[i] else "r" if table.numeric[i] else "l" for i in columns
    )
    lines = [rf"{{\footnotesize\noindent\begin{{{name}}}{{{aligned}}}", r"\toprule", line(table.header)]
    lines += [r"\midrule\endhead" if long else r"\midrule", *map(line, table.rows)]
    return "\n".join([*lines, r"\bottomrule", rf"\end{{{name}}}\par}}\medskip"])


def write(contents: Contents, path: Path) -> None:
    """Write the page."""
    page = page_of(contents, "a LaTeX export")
    parts = [rf"\subsection*{{{escape(page.title)}}}"]
    lines = [*page.opening, *(f"{label}: {text}" for label, text in page.facts)]
    parts += [rf"{{\raggedright\noindent {escape(line)}\par}}\smallskip" for line in lines]
    for table in page.tables:
        if table.title:
            parts.append(rf"\subsubsection*{{{escape(table.title)}}}")
        parts += [_table(table, columns) for columns in _parts(table)]
    parts += [rf"{{\footnotesize\noindent {escape(note)}\par}}" for note in page.notes]
    body = "\n\n".join(parts)
    setup = stand_ins(body)
    if _NOT_IN_OT1.search(body):
        setup.insert(0, _LEAVE_OT1)
    if setup:  # in a group, since the rest of the document is not ours
        body = "\n".join([r"\begingroup", *setup, "", body, r"\endgroup"])
    path.write_text(f"% Needs \\usepackage{{booktabs,longtable}}\n\n{body}\n", encoding="utf-8", newline="")
