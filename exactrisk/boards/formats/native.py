"""Reading exactrisk's own TOML. Unknown keys and misspelt territories are errors, with their line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice, pairwise
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    ValidationError,
    model_validator,
)

from exactrisk.base.errors import ExactRiskError, TooLarge, nearest, shown, unknown
from exactrisk.base.files import parse_toml
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.typos import misspelt, misspelt_kinds
from exactrisk.boards.formats.writing import FORMAT, PAIR_LISTS, usual_rules
from exactrisk.boards.names import Names, checked_name
from exactrisk.boards.parts import DEALT_TAG, Bonus, Road, Territory, is_army, own_kinds
from exactrisk.boards.scoring import BASE_SETTINGS, as_scoring
from exactrisk.rules.forms import checked
from exactrisk.rules.tables.terrain import BOARD_TABLES, resolved


class _Keys(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("expected a table such as { key = value }")
        folded = {key.lower().replace("-", "_"): value for key, value in given.items()}
        if len(folded) < len(given):
            raise ValueError("a key is given twice, in different spellings")
        return folded


class _Border(_Keys):
    source: str = Field(alias="from")
    target: str = Field(alias="to")
    type: str | None = None
    one_way: bool | None = None
    river: bool | None = None
    attack: StrictInt | None = None
    defence: StrictInt | None = None


def _from_pair(given: Any) -> Any:
    if isinstance(given, dict):
        return given
    if not isinstance(given, list) or len(given) != 2:
        raise ValueError('a border is two names, as ["Moor", "Fen"]')
    return {"from": given[0], "to": given[1]}


def _count_or_army(given: Any) -> Any:
    if type(given) is not int and not (isinstance(given, str) and is_army(given)):
        raise ValueError('expected a whole number, or an army such as "5 guys + 1 tank"')
    return given


class _Territory(_Keys):
    kind: str = "countryside"
    region: str | None = None
    cap: StrictInt | None = None
    position: tuple[float, float] | None = None
    tags: tuple[str, ...] = ()
    owner: str | None = None
    units: Annotated[Any, BeforeValidator(_count_or_army)] = None


class _Bonus(_Keys):
    name: str
    territories: list[str]
    value: StrictInt
    onto: str | None = None
    factory: str = "standard"
    source: str = "region"
    required: StrictInt | None = None
    overrides: tuple[str, ...] = ()


_Borders = Annotated[list[Annotated[_Border, BeforeValidator(_from_pair)]], Field(fail_fast=True)]


class _File(_Keys):
    format: int
    name: str | None = None
    stand_in: bool = False
    scoring: str = "classic"
    territories_per_unit: StrictInt | None = None
    minimum_income: StrictInt | None = None
    maximum_income: StrictInt | None = None
    count_settlements: bool | None = None
    rules: str | None = None
    sides: tuple[StrictInt, StrictInt] | None = None
    default_cap: StrictInt | None = None
    stay_behind: StrictInt | None = None
    kinds: Any = None  # these two are checked as in a rules file
    income: Any = None
    borders: _Borders = []
    rivers: _Borders = []
    hyperspace: _Borders = []
    roads: list[list[str]] = Field([], fail_fast=True)
    dropped: tuple[str, ...] = ()
    territories: dict[str, _Territory]
    regions: dict[str, StrictInt] = {}
    bonuses: list[_Bonus] = Field([], fail_fast=True)


def _line(text: str, *words: object) -> int | None:
    """Where the last of `words` is, looking for each after the one before. tomllib keeps no lines."""
    start, found = 0, False
    for word in words:
        if isinstance(word, str) and word:
            pattern = rf"^(?:[^#\n]*?[\"'\[{{,. \t])?({re.escape(word[:200])})[ \t]*[\"'\]=.]"
            if match := re.compile(pattern, re.I | re.M).search(text, text.rfind("\n", 0, start) + 1):
                start, found = match.start(1), True
    return text.count("\n", 0, start) + 1 if found else None


def _checked(text: str, source: str) -> _File:
    if len(text) > limits.TOML_BYTES:
        raise TooLarge(f"{source} is over the limit of {limits.TOML_BYTES // 2**20} MB for a board in TOML.")
    limits.check_count(sum(map(text.count, ",=.")), limits.TOML_VALUES, "values", source)
    data = parse_toml(text, source)
    version = {key.lower(): value for key, value in data.items()}.get("format")
    if version not in (FORMAT, str(FORMAT)):
        found = "It has none." if version is None else f"For format {shown(version)}, upgrade exactrisk."
        raise ExactRiskError(f"{source}: a board file starts with `format = {FORMAT}`. {found}")
    try:
        return _File.model_validate(data)
    except ValidationError as errors:
        found_errors = errors.errors()
    error = next((e for e in found_errors if e["type"] == "extra_forbidden"), found_errors[0])
    path, given = error["loc"], error["input"]
    line = _line(text, *path, *(given[:2] if isinstance(given, list) else []))
    where = f"{source}, line {line}" if line else source
    if error["type"] == "extra_forbidden":
        inner: Any = {"territories": _Territory, "bonuses": _Bonus}.get(str(path[0]), _Border)
        keys = [field.alias or key for key, field in (inner if path[1:] else _File).model_fields.items()]
        raise unknown("key", path[-1], keys, where)
    key = ".".join(str(part) for part in path if isinstance(part, str))[:200]
    if error["type"] == "missing":
        raise ExactRiskError(f"{where}: `{key}` is missing or too short. Is the file cut off?")
    cause = error["msg"].removeprefix("Value error, ")
    raise ExactRiskError(f"{where}: {key or 'the file'}: {cause}, not {shown(given)}.")


def read(text: str, source: str) -> Board:
    file, draft = _checked(text, source), Draft(source, strict=True, parallel=True)

    @contextmanager
    def near(*words: object) -> Iterator[None]:
        try:
            yield
        except ExactRiskError:
            with draft.at(_line(text, *words)):
                raise

    def spelt(names: list[str], *words: object) -> tuple[str, ...]:
        found: list[str] = []
        for name in names:
            with near(*words, name):
                found += draft.members([name], "")
        return tuple(found)

    with near("regions"):
        values = {checked_name(name, "A region"): value for name, value in file.regions.items()}
    with near("scoring"):
        changes = file.model_dump(include={*BASE_SETTINGS, "count_settlements"})
        scoring = replace(as_scoring(file.scoring), **{k: v for k, v in changes.items() if v is not None})
    written = file.model_dump(include=set(BOARD_TABLES), exclude_none=True)
    tables = checked(BOARD_TABLES, written, source, text)
    with near("kinds" if file.kinds else "income"):
        terrain = resolved(tables)
        kinds, scoring = own_kinds(terrain.over()), scoring.changed(dict(terrain.income))
    draft.kinds = [kind.name for kind in kinds]
    regions = Names("region", values)
    for name, entry in file.territories.items():
        with near("territories", name):
            region = entry.region and (regions.get(entry.region) or entry.region)
            draft.add(name, Territory(name, **{**dict(entry), "region": region}))
    for key, way in PAIR_LISTS.items():
        for border in getattr(file, key):
            spelt([border.source, border.target], key)
            with near(key, border.source, border.target):
                stated = way | border.model_dump(exclude_none=True)
                # A river lies on the border that is there, whichever way that may be crossed.
                draft.link(**{"one_way": None if key == "rivers" else False, **stated})
    with near("regions"):
        draft.continents(values)
    for bonus in file.bonuses:
        members = spelt(bonus.territories, "bonuses", bonus.name)
        onto = None if bonus.onto is None else spelt([bonus.onto], "bonuses", bonus.name)[0]
        with near("bonuses", bonus.name):
            draft.bonus(Bonus(**{**dict(bonus), "territories": members, "onto": onto}))
    runs = [spelt(run, "roads") for run in file.roads]
    with near("roads"):
        roads = tuple(map(Road, runs))
    for region in values:
        if not draft.bonuses[region].territories:
            with near("regions", region):
                cause = f"no territory has the region {shown(region)}."
                raise ExactRiskError(cause, "Give it some, or remove it.")
    if values and not scoring.regions_by_size:
        for region in {t.region: None for t in draft.territories.values()}:
            if region and region not in draft.bonuses and region not in file.dropped:
                with near("territories", region):
                    raise unknown("region", region, values)
    board = draft.board(
        file.name,
        roads=roads,
        kinds=kinds,
        scoring=scoring,
        rules=file.rules or usual_rules(scoring.name),
        **file.model_dump(include={"dropped", "sides", "default_cap", "stand_in", "stay_behind"}),
    )
    named: list[str] | None = None
    if file.dropped or any(bonus.overrides for bonus in file.bonuses):
        with suppress(ExactRiskError):  # with kinds that only the rules define, the bonuses are not yet known
            named = [bonus.name for bonus in replace(board, dropped=()).bonuses]
    allowed = {*(named or ()), *file.dropped}
    for bonus in file.bonuses if named else ():
        for other in sorted(set(bonus.overrides) - allowed):
            with near("bonuses", bonus.name, other):
                raise unknown("bonus", other, named or ())
    for a, b in (step for run in runs for step in pairwise(run)):
        if not board.coasts.has_edge(a, b):
            with near("roads", a, b):
                raise ExactRiskError(f"a road runs from {a} to {b}, which do not border.", "Add that border.")
    idle = tuple(islice(_idle_names(board, named), 20))
    return replace(board, file_faults=board.file_faults + idle) if idle else board


def _idle_names(board: Board, bonuses: list[str] | None) -> Iterator[str]:
    """The names that do nothing. A saved board may hold them, so they are faults and not errors."""
    for name, meant in misspelt_kinds(board):
        yield f"No territory has the kind {name!r}. Did you mean {meant!r}?"
    tags = {tag: None for place in board.territories.values() for tag in place.tags}
    for tag, meant in misspelt(tags, (DEALT_TAG, "start")):
        yield f"The tag {tag!r} does nothing. Did you mean {meant!r}?"
    declared = {bonus.name for bonus in board.declared}
    known = {*(bonuses or ()), *(name for bonus in board.declared for name in bonus.overrides)}
    for name in board.dropped:
        if name in declared:
            yield f"{name} is in `dropped`, but the file also gives it a value, so it counts."
        elif bonuses is not None and name not in known:
            hint = f" Did you mean {close!r}?" if (close := nearest(name, bonuses)) else ""
            yield f"`dropped` names {shown(name)}, which is no bonus under the board's own scoring.{hint}"
