"""The one board that every file becomes and every analysis reads."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from exactrisk.base.display import Summary, Table
from exactrisk.base.files import PathLike
from exactrisk.base.result import Result
from exactrisk.boards.editing import Changes, edit
from exactrisk.boards.features import features
from exactrisk.boards.formats import writing
from exactrisk.boards.model import BoardModel, shape_faults
from exactrisk.boards.names import Names
from exactrisk.boards.parts import own_kinds
from exactrisk.boards.scoring import BASE_SETTINGS, Scoring, as_scoring
from exactrisk.rules.army import MAX_ARMY
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import RulesLike

_MOST_WARNINGS = 5


@dataclass(frozen=True, repr=False, eq=False)
class Board(BoardModel, Result):
    """A map and its scoring. Get one from `load_board`, and a changed one from `edited` or `under`."""

    @cached_property
    def faults(self) -> tuple[str, ...]:
        """What looks wrong with the map, by name: in its file, then in its shape."""
        return (*self.file_faults, *shape_faults(self))

    @cached_property
    def _features(self) -> dict[str, bool]:
        """Each feature, and whether it is the user's own, and not just as exactrisk ships it."""
        return {name: stated != self._as_shipped.get(name) for name, stated in features(self).items()}

    def edited(self, *, add: Changes = (), remove: Changes = (), name: str | None = None) -> Board:
        """A board with territories, borders, roads and bonuses removed, then added.

        A territory or a bonus replaces the one of its name, and a border replaces the one of its type.
        To remove a bonus, its name is enough.
        """
        return edit(self if name is None else replace(self, name=name), add, remove)

    def scored(self, scoring: str | Scoring | None = None, **settings: Any) -> Board:
        """The same map under another game's scoring, or with settings such as `minimum_income` changed."""
        known = Names("scoring setting", {part.name for part in fields(Scoring)} - {"name", "pairs"})
        changes = {known.find(key): value for key, value in settings.items()}
        return replace(self, scoring=replace(as_scoring(scoring or self.scoring), **changes))

    def under(self, rules: RulesLike) -> Board:
        """This board under these rules: what they state about terrain and income replaces its own."""
        rules = load_rules(rules)
        base = {key: value for key in BASE_SETTINGS if (value := getattr(rules.turn, key)) is not None}
        if base.get("maximum_income") == MAX_ARMY:  # the rules lift the board's own
            base["maximum_income"] = None
        kinds = own_kinds(rules.terrain.over(self.kinds))
        scoring = self.scoring.changed(dict(rules.terrain.income) | base)
        same = (kinds, scoring) == (self.kinds, self.scoring)
        return self if same else replace(self, kinds=kinds, scoring=scoring)

    def to_toml(self) -> str:
        """The board in exactrisk's own format."""
        return writing.to_toml(self)

    def save(self, path: PathLike) -> None:
        """Write the board to a file, in exactrisk's own format if its name ends in .toml.

        With .map or .txt, a board that came from a Domination or Conquest file is written back in that format.
        """
        writing.save(self, path)

    @property
    def summary(self) -> Summary:
        facts: list[tuple[str, Any]] = [
            *([("Read as", self.reading)] if self.reading else []),
            *(("Warning", warning) for warning in self._warnings()),
            ("Territories", self.counts["territories"]),
            ("Borders", f"{self.counts['borders']} ({self.counts['one_way_borders']} one-way)"),
            ("Continents", f"{self.counts['continents']}, paying {self.counts['bonus_total']} in all"),
        ]
        if trade := [bonus.value for bonus in self.bonuses if bonus.source != "region"]:
            facts.append(("Trade routes", f"{len(trade)}, paying {sum(trade)} in all"))
        rows = [
            (bonus.name, len(bonus.territories), len(self.entrances(bonus.needs)), bonus.value)
            for bonus in self.continents
        ]
        faults = [(fault,) for fault in self.faults if fault not in self.file_faults[:_MOST_WARNINGS]]
        tables = [
            Table("Continents", ("continent", "territories", "entrances", "bonus"), rows),
            Table("Faults", ("what looks wrong",), faults),
        ]
        return Summary(self.label, facts, tables, self._notes())

    def _warnings(self) -> list[str]:
        """What suggests that the file was not read as its maker meant it."""
        found = [] if self.borders else ["This map has no borders."]
        pays = any(bonus.value or bonus.captures for bonus in self.continents)
        if self.continents and self.scoring.pays_bonuses and not pays:
            found.append("Every continent on this map pays nothing.")
        found += self.file_faults[:_MOST_WARNINGS]
        more = len(self.file_faults) - _MOST_WARNINGS
        return found + ([f"The table of faults below has {more:,} more."] if more > 0 else [])

    def _notes(self) -> list[str]:
        note = "This board is a stand-in, true to the rules' text. Its figures say nothing of the real one."
        return [note] if self.stand_in else []

    def _repr_html_(self) -> str:
        return self._beside_its_map(self.summary)

    @property
    def table(self) -> Table:
        rows = [
            (name, territory.kind, territory.region, self.cap(name), "; ".join(self.graph[name]))
            for name, territory in self.territories.items()
        ]
        return Table(self.label, ("territory", "kind", "region", "cap", "neighbours"), rows)

    @property
    def about(self) -> dict[str, Any]:
        return {"board": self.label, "scoring": self.scoring.name}

    @property
    def figures(self) -> dict[str, Any]:
        told = {"faults": self.faults, "warnings": self._warnings(), "reading": self.reading}
        return {"name": self.label, "stand_in": self.stand_in, **self.counts, **told}
