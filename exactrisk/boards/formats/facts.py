"""A territory or a border from its cells or attributes, which are already sorted by meaning."""

from __future__ import annotations

import re
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards.formats.draft import THOUSANDS, Draft, integer, point
from exactrisk.boards.formats.entries import NO, NOTHING, YES, mentions
from exactrisk.boards.formats.markup import agree
from exactrisk.boards.formats.pieces import plain
from exactrisk.boards.formats.words import meaning
from exactrisk.boards.kinds import known_kind
from exactrisk.boards.names import Names, fold
from exactrisk.boards.parts import BORDER_TYPES, Territory

_YES = {*YES, "one way", "oneway"}
_NO = {*NO, "two way", "twoway", "both"}
_TYPES = Names("type of border", BORDER_TYPES)


def yes_or_no(value: object, what: str) -> bool:
    """A cell or an attribute that is ticked or not."""
    word = fold(str(value))
    if word not in _YES | _NO:
        raise ExactRiskError(f"{what} must be yes or no, not {shown(value)}.")
    return word in _YES


def territory(
    draft: Draft, name: str, region: str | None, facts: dict[str, Any], *, decimal_commas: bool = False
) -> Territory:
    """The territory with these facts."""
    cap, units = (integer(facts[key], key) if key in facts else None for key in ("cap", "units"))
    kind, owner = plain(facts.get("kind")) or "countryside", plain(facts.get("owner"))
    try:
        kind = known_kind(kind, name)
    except ExactRiskError:
        if draft.strict:
            raise
        draft.unused[f" the terrain `{kind[:40]}`"], kind = None, "countryside"
    return Territory(
        name,
        kind=kind,
        region=region,
        cap=cap or None,
        position=_position(draft, name, facts, decimal_commas),
        tags=tuple(
            tag for text in mentions(facts.get("tags")) for tag in re.split("[;,]", text) if tag.strip()
        ),
        owner=None if owner.lower() in (*NOTHING, "-1") else owner,
        units=units if units or draft.strict else None,  # programs write 0 for a game that has not begun
    )


def _position(
    draft: Draft, name: str, facts: dict[str, Any], decimal_commas: bool
) -> tuple[float, float] | None:
    both = facts.get("position")
    if "x" not in facts and "y" not in facts:
        if isinstance(both, dict):
            both = [{meaning(key): value for key, value in both.items()}.get(axis) for axis in "xy"]
        pair = re.findall(r"-?[\d.]+", both[:100]) if isinstance(both, str) else both
        return point(*pair) if isinstance(pair, list) and len(pair) == 2 else None
    cells = [plain(facts.get(axis)) for axis in "xy"]
    if decimal_commas:
        cells = [cell.replace(",", ".") for cell in cells]
    found = point(*cells)
    if found is None:
        draft.fault(f"The position of {name}, {shown(tuple(cells))}, is not two numbers; dropped.")
    elif doubtful := next((cell for cell in cells if THOUSANDS.fullmatch(cell)), None):
        draft.fault(f"In the position of {name}, {doubtful} is read as {doubtful.replace(',', '')}.")
    return found


def crossing(draft: Draft, facts: dict[str, Any]) -> dict[str, Any]:
    """How a border with these facts is crossed, as `Draft.link` takes it."""
    way: dict[str, Any] = {key: integer(facts[key], key) for key in ("attack", "defence") if key in facts}
    said = [(key, yes_or_no(facts[key], key)) for key in ("one_way", "river") if key in facts]
    if "direction" in facts:
        said.append(("one_way", yes_or_no(facts["direction"], "direction")))
    if "two_way" in facts:
        said.append(("one_way", not yes_or_no(facts["two_way"], "two-way")))
    kind = plain(facts.get("type"))
    if fold(kind) == "river":
        said.append(("river", True))
    elif fold(kind) in ("one way", "oneway", "directed", "two way", "twoway", "undirected"):
        said.append(("one_way", fold(kind) in ("one way", "oneway", "directed")))
    elif fold(kind) not in ("", "land", "sea", "border", "default"):
        if draft.strict or _TYPES.get(kind):
            way["type"] = kind
        else:
            draft.unused[f" the type of border `{kind[:40]}`"] = None
    for key, value in said:
        agree(way, key, value, f"`{key}`")
    return way
