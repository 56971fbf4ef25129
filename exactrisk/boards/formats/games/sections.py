"""Files of lines under [headings], as Domination and Conquest have: finding the lines, and changing them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import encoding_of
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.refusals import cut_off
from exactrisk.boards.formats.sheets import numbered_lines
from exactrisk.boards.model import BoardModel
from exactrisk.boards.names import Names
from exactrisk.boards.parts import Way

Lines = list[tuple[int, str]]
_BONUS = {
    "Domination": re.compile(r"\s*\S+(?:\s+\S+)*?\s+([-+]?[0-9]+(?:\.[0-9]*)?)(?!\S)"),
    "Conquest": re.compile(r".*=[ \t]*([^\s,]*)"),
}


def sections(text: str, source: str, needed: list[str]) -> dict[str, Lines]:
    """Each section's numbered lines, without blanks and comments. Those before any heading are under ""."""
    found: dict[str, Lines] = {"": []}
    lines = found[""]
    for number, line in numbered_lines(text, source):
        if heading := re.fullmatch(r"\[ *(\w+) *\][\s,]*(;.*)?", line):
            lines = found.setdefault(heading[1].lower(), [])
        elif line.strip(", \t") and not line.startswith((";", "//")):
            lines.append((number, line))
    for name in needed:
        if name not in found:
            raise cut_off(source, text, f"it has no [{name}] section")
    return found


def leave_sections(draft: Draft, parts: dict[str, Lines], read: list[str]) -> None:
    """Note the sections that are not `read`."""
    draft.leave({f"[{name}]": lines for name, lines in parts.items() if name}, [f"[{name}]" for name in read])


@dataclass(frozen=True, repr=False)
class Origin:
    """A map file, the board that it gave, and the lines that hold each bonus and each territory's neighbours."""

    format: str
    board: BoardModel
    bonuses: dict[str, int]
    neighbours: dict[str, list[int]]
    keys: dict[str, str]  # what the file calls each territory
    data: bytes = b""

    def rewritten(self, board: BoardModel) -> bytes:
        """The file with this board's bonuses and borders, and every other byte as it was."""
        self._check(board)
        encoding = encoding_of(self.data)
        # Even places hold the lines, and odd ones their ends, counted as the readers count them.
        parts = re.split(r"(\r*\n|\r+)", self.data.decode(encoding, "surrogateescape"))
        old = {bonus.name: bonus.value for bonus in self.board.declared}
        for bonus in board.declared:
            if bonus.value != old[bonus.name]:
                line = parts[place := 2 * self.bonuses[bonus.name] - 2]
                start, end = found.span(1) if (found := _BONUS[self.format].match(line)) else (len(line),) * 2
                parts[place] = f"{line[:start]}{bonus.value}{line[end:]}"
        before, after = _arcs(self.board), _arcs(board)
        for a, b in sorted(before - after):
            for number in self.neighbours[a]:
                parts[2 * number - 2] = self._without(parts[2 * number - 2], b)
        for a, b in sorted(after - before):
            if a not in self.neighbours:
                raise self._cannot(f"a border from {a}, which has no line under [borders]")
            place = 2 * self.neighbours[a][0] - 2
            parts[place] = self._with(parts[place], b)
        return "".join(parts).encode(encoding, "surrogateescape")

    def _with(self, line: str, other: str) -> str:
        if self.format == "Conquest":
            kept = line.rstrip(", \t")
            return f"{kept},{self.keys[other]}{line[len(kept) :]}"
        kept = re.split(r"\s;", line, maxsplit=1)[0].rstrip()
        return f"{kept} {self.keys[other]}{line[len(kept) :]}"

    def _without(self, line: str, other: str) -> str:
        if self.format == "Conquest":
            fields, names = line.split(","), Names("territory", self.keys.values())
            first = next((n for n in range(3, len(fields)) if fields[n].strip()), 3) + 1
            rest = (cell for cell in fields[first:] if names.get(cell.strip()) != self.keys[other])
            return ",".join([*fields[:first], *rest])
        kept = re.split(r"\s;", line, maxsplit=1)[0]
        return re.sub(rf"(?<=\d)[\s,]+0*{self.keys[other]}(?![\d.])", "", kept) + line[len(kept) :]

    def _check(self, board: BoardModel) -> None:
        old = self.board
        if board.territories.keys() != old.territories.keys():
            raise self._cannot("added or removed territories")
        for name, place in board.territories.items():
            for key, value in vars(place).items():
                if value != getattr(old.territories[name], key):
                    raise self._cannot(f"a change to the {key} of {name}")
        shapes = [
            {b.name: replace(b, value=0, territories=tuple(sorted(b.territories))) for b in each.declared}
            for each in (old, board)
        ]
        for name in shapes[0] | shapes[1]:
            if shapes[0].get(name) != shapes[1].get(name):
                raise self._cannot(f"the change to {name}: of a continent, only the bonus can change")
        for border in board.borders:
            if border.way != Way():
                raise self._cannot(
                    f"the type or modifier of the border from {border.source} to {border.target}"
                )
        for key in ("roads", "scoring", "rules", "sides", "default_cap", "stand_in", "kinds", "stay_behind"):
            if getattr(board, key) != getattr(old, key):
                raise self._cannot(f"a change to the board's {key}")

    def _cannot(self, change: str) -> ExactRiskError:
        return ExactRiskError(
            f"Cannot write {change} into the {self.format} file. Only bonuses and plain borders are written back.",
            "Save the board under a name that ends in .toml, which holds everything.",
        )


def _arcs(board: BoardModel) -> set[tuple[str, str]]:
    return {arc for border in board.borders for arc in border.arcs}
