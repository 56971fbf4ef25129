"""Domination (jRisk) maps: [continents], [countries] and directed [borders], by number."""

from __future__ import annotations

import re
from dataclasses import replace

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import integer, point
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.games.sections import Lines, Origin, leave_sections, sections
from exactrisk.boards.formats.refusals import cut_off
from exactrisk.boards.names import checked_name, listed
from exactrisk.boards.parts import Territory

_SECTIONS = ["continents", "countries", "borders"]
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?")


def read(text: str, source: str) -> Board:
    parts = sections(text, source, _SECTIONS)
    draft = Draft(source)
    # A file that writes spaces as underscores means its hyphens.
    space = "_" if any("_" in line for _, line in parts["countries"]) else "[-_]"
    values: dict[str, int] = {}
    paid_on = []
    for number, line in parts["continents"]:
        with draft.at(number):
            name, rest = _name_then_numbers(_words(line), space, "Name bonus")
            values[f"{name} ({len(values) + 1})" if name in values else name] = integer(rest[0], "A bonus")
            paid_on.append(number)
    continents = dict(enumerate(values, 1))
    keys = []
    for number, line in parts["countries"]:
        with draft.at(number):
            words = _words(line)
            keys.append(str(integer(words[0], "A country's number")))
            name, rest = _name_then_numbers(words[1:], space, "number Name continent x y")
            region = continents.get(integer(rest[0], "A continent's number"))
            if region is None:
                draft.fault(f"{name} is in continent {rest[0]}, which is not defined.")
            position = point(*rest[1:3]) if len(rest) > 2 else None
            draft.add(keys[-1], Territory(name, region=region, position=position))
    listed_on = _borders(draft, parts["borders"], keys, text)
    with draft.at():
        draft.continents(values)
    leave_sections(draft, parts, _SECTIONS)
    board = draft.board(next((line[5:] for _, line in parts[""] if line.lower().startswith("name ")), None))
    ids = dict(zip(board.territories, keys, strict=True))
    neighbours = {name: listed_on[key] for name, key in ids.items() if key in listed_on}
    bonuses = dict(zip(values, paid_on, strict=False))
    return replace(board, origin=Origin("Domination", board, bonuses, neighbours, ids))


def _words(line: str) -> list[str]:
    return re.split(r"\s;", line, maxsplit=1)[0].split()


def _name_then_numbers(words: list[str], space: str, shape: str) -> tuple[str, list[str]]:
    """A name, which hand-made files may write with spaces, and the words after it."""
    first = next((i for i in range(1, len(words)) if _NUMBER.fullmatch(words[i])), None)
    if first is None:
        raise ExactRiskError(f"expected `{shape}`, not {shown(' '.join(words))}.")
    name = " ".join(words[:first])
    return checked_name(re.sub(space, " ", name).strip() or name, "It"), words[first:]


def _borders(draft: Draft, lines: Lines, keys: list[str], text: str) -> dict[str, list[int]]:
    """Add the borders, and give the lines that list each country's."""
    listed_from: dict[str, list[int]] = {}
    linked_to = set()
    for number, line in lines:
        with draft.at(number):
            words = _words(line.replace(",", " ").strip())
            limits.check_count(len(words), 2 * limits.BORDERS, "links", "the board")
            own, *others = (str(integer(word, "A country's number")) for word in words)
            listed_from.setdefault(own, []).append(number)
            linked_to.update(others)
            for other in others:
                draft.link(own, other)
    names = dict(zip(keys, draft.territories, strict=True))
    last = max((place for place, key in enumerate(keys) if key in listed_from), default=-1)
    unlisted = [names[key] for key in keys[last + 1 :] if key in linked_to or not lines]
    if len(unlisted) > 1:
        raise cut_off(draft.source, text, f"[borders] has no line for {listed(unlisted, 3)}")
    if unlisted:
        draft.fault(f"[borders] has no line for {unlisted[0]}. Is the file cut off?")
    return listed_from
