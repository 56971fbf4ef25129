"""The Warlight AI Challenge's `setup_map` lines (github.com/theaigames/warlight2-engine)."""

from __future__ import annotations

import re

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import integer, merged
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.refusals import cut_off
from exactrisk.boards.formats.sheets import numbered_lines
from exactrisk.boards.parts import Territory
from exactrisk.boards.scoring import Scoring

_NEEDED = ("super_regions", "regions", "neighbors")


def read(text: str, source: str) -> Board:
    """The board in a log or a bot's input."""
    numbered = numbered_lines(text, source)
    limits.check_count(text.count(" ") + text.count(","), limits.JSON_VALUES, "values", source)
    draft, lines = Draft(source), dict[str, tuple[int, list[str]]]()
    for number, line in numbered:
        if found := re.search(r"setup_map[ \t]++(\w+)([^\"'\\]*)", line):
            words = re.sub(r", ", ",", found[2]).split()
            if lines.setdefault(found[1], (number, words))[1] != words and found[1] in _NEEDED:
                draft.fault(f"Line {number}: a second, different `setup_map {found[1]}` is not used.")

    def pairs(key: str) -> list[tuple[str, str]]:
        if len(words := lines[key][1]) % 2:
            raise ExactRiskError(
                f"`setup_map {key}` must hold pairs, and one is a half. Is the file cut off?"
            )
        return list(zip(words[::2], words[1::2], strict=True))

    for key in _NEEDED:
        if key not in lines:
            raise cut_off(source, text, f"it has no `setup_map {key}` line")
    with draft.at(lines["super_regions"][0]):
        values = merged(
            (f"Continent {integer(key, 'An id')}", integer(n, "A bonus")) for key, n in pairs("super_regions")
        )
    with draft.at(lines["regions"][0]):
        for key, group in pairs("regions"):
            if (region := f"Continent {integer(group, 'An id')}") not in values:
                draft.fault(f"{key} is in {region}, which is not defined.")
            draft.add(key, Territory(key, region=region if region in values else None))
        draft.continents(values)
    with draft.at(lines["neighbors"][0]):
        listed = ((a, b) for a, others in pairs("neighbors") for b in others.split(",") if b)
        for a, b in dict.fromkeys(tuple(sorted(pair)) for pair in listed):
            draft.link(a, b, one_way=False)
    draft.unused |= dict.fromkeys(key for key in lines if key not in _NEEDED)
    # The first `starting_armies` is the income of a player with no continent.
    base = re.search(r"settings starting_armies (\d{1,6})\b", text)
    return draft.board(scoring=Scoring("classic", 0, int(base[1])) if base else Scoring())
