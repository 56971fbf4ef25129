"""Conquest maps: [Continents] as Name=bonus, and [Territories] with their neighbours, by name."""

from __future__ import annotations

from dataclasses import replace

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import agree, integer, point
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.games.sections import Origin, leave_sections, sections
from exactrisk.boards.formats.refusals import cut_off
from exactrisk.boards.names import Names, checked_name, listed
from exactrisk.boards.parts import Territory

_SECTIONS = ["continents", "territories"]


def read(text: str, source: str) -> Board:
    parts = sections(text, source, _SECTIONS)
    draft = Draft(source)
    values: dict[str, int] = {}
    paid_on: dict[str, int] = {}
    listed_on: dict[str, list[int]] = {}
    for number, line in parts["continents"]:
        with draft.at(number):
            name, equals, value = line.rstrip(",").rpartition("=")
            if not equals:
                raise ExactRiskError(f"expected `Name=bonus`, not {shown(line)}.")
            name = checked_name(name, "A continent")
            if not value.strip():
                draft.fault(f"The continent {name} has no bonus; it pays 0.")
            if name in values:
                draft.fault(f"The continent {name} is listed twice.")
            agree(values, name, integer(value, f"The bonus of {name}", 0), f"The bonus of {name}")
            paid_on[name] = number
    continents = Names("continent", values)
    links = []
    for number, line in parts["territories"]:
        with draft.at(number):
            name, *rest = [field.strip() for field in line.split(",")]
            name = checked_name(name, "A territory")
            if len(rest) < 3:
                raise ExactRiskError(
                    f"expected `Name,x,y,Continent,Neighbour,...`, not {shown(line)}. Is the file cut off?"
                )
            position = point(*rest[:2])
            region, *neighbours = [field for field in rest[2:] if field] or [""]
            if position is None and any(field[:1].isalpha() for field in rest[:2]):
                raise ExactRiskError(f"expected x and y after {shown(name)}, not {shown(rest[:2])}.")
            if (continent := continents.get(region)) is None:
                slip = draft.unknown_continent(region, values)
                if number > text.count("\n"):
                    raise ExactRiskError(f"{slip} Is the file cut off?")
                draft.fault(f"{name} is left in no continent: {slip}")
            if name in draft.territories:
                agree({name: draft.territories[name].region}, name, continent, f"The continent of {name}")
                draft.fault(f"{name} is listed twice; its neighbours are joined.")
            else:
                draft.add(name, Territory(name, region=continent, position=position))
            links.append((number, name, neighbours))
            listed_on.setdefault(name, []).append(number)
    for number, name, neighbours in links:
        with draft.at(number):
            for neighbour in neighbours:
                draft.link(name, neighbour)
    with draft.at():
        draft.continents(values)
    if draft.missing and _seems_cut_off(draft, text, links):
        raise cut_off(source, text, f"it never defines {listed(map(shown, draft.missing), 3)}")
    if len(draft.missing) > 1 or (draft.missing and not text.endswith("\n")):
        draft.note_missing()
    leave_sections(draft, parts, ["map", *_SECTIONS])
    board, keys = draft.board(), {name: name for name in listed_on}
    return replace(board, origin=Origin("Conquest", board, paid_on, listed_on, keys))


def _seems_cut_off(draft: Draft, text: str, links: list[tuple[int, str, list[str]]]) -> bool:
    """The format has no end mark. A slip loses a few names; a cut loses many, or stops mid-line."""
    lost, (_, last, neighbours) = len(draft.missing), links[-1]
    word = neighbours[-1] if neighbours else ""
    mid_word = word in draft.missing and any(
        name.startswith(word) and name != word for name in (*draft.territories, *draft.missing)
    )
    one_sided = any(last in theirs and name not in neighbours for _, name, theirs in links)
    unfinished = word in draft.missing or one_sided
    mid_line = not text.endswith("\n") and (mid_word or (lost >= 3 and unfinished))
    empty_continent = any(not bonus.territories for bonus in list(draft.bonuses.values())[-1:])
    return mid_line or (lost >= 2 and empty_continent) or lost >= max(8, len(draft.territories) / 4)
