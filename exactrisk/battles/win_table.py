"""Win chances for many battles at once, from one pass over their states."""

from __future__ import annotations

import itertools
import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from exactrisk.base import limits
from exactrisk.base.chance import to_float
from exactrisk.base.display import Summary, Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.result import Result, result
from exactrisk.combat import budget
from exactrisk.combat.showdown.cards import refuse_dice_terms
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike, Terms, armies_within, largest_of
from exactrisk.rules.army import MAX_ARMY, Army, ArmyLike
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE, NO_LOSSES
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question, using

if TYPE_CHECKING:
    import pandas as pd

Axis: TypeAlias = ArmyLike | Iterable[ArmyLike]
_SHOWN_COLUMNS = 30
_TITLE = "The attacker's chance to win"


@result
class WinChances(Result):
    """`cells[i][k]` is the chance of `attackers[i]` against `defenders[k]`. Labels are counts or armies' texts."""

    attackers: Sequence[int | str]
    defenders: Sequence[int | str]
    cells: Any
    about: dict[str, Any]

    def to_frame(self) -> pd.DataFrame:
        """The grid, with its assumptions in `.attrs`."""
        from exactrisk.base.frames import grid

        return grid(
            self.cells, {"attackers": self.attackers, "defenders": self.defenders}, self.about, _TITLE
        )

    def _afford_rows(self, rows: int, row_bytes: float) -> None:
        memory = rows * row_bytes + 8 * len(self.attackers) * len(self.defenders)
        way_out = "Write the table to a .parquet file, or use smaller armies."
        limits.afford(f"Printing {rows:,} rows", rows * 1e-5, memory, exact=False, way_out=way_out)

    @property
    def table(self) -> Table:
        bits = self.cells[-1][-1].denominator.bit_length() if self.about["exact"] else 0
        self._afford_rows(len(self.attackers) * len(self.defenders), 600 + bits)
        rows = [
            (a, d, chance)
            for a, row in zip(self.attackers, self.cells, strict=True)
            for d, chance in zip(self.defenders, row, strict=True)
        ]
        return Table(_TITLE, ("attackers", "defenders", "win"), rows, ["win"])

    @property
    def summary(self) -> Summary:
        columns = [str(d) for d in self.defenders[:_SHOWN_COLUMNS]]
        self._afford_rows(len(self.attackers), 250 + 40 * len(columns))
        rows = [(a, *row[:_SHOWN_COLUMNS]) for a, row in zip(self.attackers, self.cells, strict=True)]
        hidden = len(self.defenders) - len(columns)
        note = f"{hidden:,} more columns are not shown: export the table to see them all."
        table = Table(_TITLE, ["attackers \\ defenders", *columns], rows, columns)
        return Summary(_TITLE, tables=[table], notes=[note] if hidden else [])


def _axis(terms: Terms, axis: Axis, name: str) -> Sequence[int] | Sequence[Army]:
    """A count gives the armies from 1 up to it, and a mixed army every army within it."""
    if isinstance(axis, Mapping | str):
        army = terms.rules.army(axis)
        if set(army) <= {terms.rules.units[0].name}:
            return _axis(terms, army.total, name)
        return armies_within(terms.rules, army)[1:]
    if not isinstance(axis, Iterable):
        return range(1, whole(axis, name, 1, MAX_ARMY) + 1)
    if isinstance(axis, range) and axis and axis.start >= 0 and axis.step > 0:
        whole(axis[-1], f"A count of {name}", most=MAX_ARMY)  # without listing millions to refuse them
        return axis
    items = list(itertools.islice(axis, MAX_ARMY))
    if not items:
        raise ExactRiskError(f"The list of {name} is empty.", "Give at least one army.")
    if all(isinstance(item, numbers.Integral) for item in items):
        return [whole(item, f"A count of {name}", most=MAX_ARMY) for item in items]
    return [terms.rules.army(item) for item in items]


def _is_mixed(terms: Terms, axis: Axis) -> bool:
    """Whether this stands for armies of several kinds, which have no order of their own."""
    return isinstance(axis, Mapping | str) and len(terms.rules.army(axis)) > 1


def _weakest_first(lines: Iterable[Iterable[Any]], sign: int) -> list[int]:
    """The order of some rows of chances or, with a `sign` of -1, of some columns.

    The count of battles in which an army is favoured comes first, since that makes the break-even line a
    staircase if any order does. The mean chance is rounded, so that the noise of floats breaks no tie.
    """
    strengths = []
    for line in lines:
        chances = list(map(float, line))
        favoured, mean = sum(chance >= 0.5 for chance in chances), round(sum(chances) / len(chances), 9)
        strengths.append((sign * favoured, sign * mean))
    return sorted(range(len(strengths)), key=strengths.__getitem__)


@using(BATTLE, AS_GIVEN, NO_LOSSES, "start")  # which sizes the command's usual table
def win_chances(
    attackers: Axis,
    defenders: Axis,
    rules: RulesLike = "classic",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
    goal: int = 0,
) -> WinChances:
    """`win_table` without pandas."""
    if not combat_for(given := load_rules(rules)).has_rounds:
        from exactrisk.battles import showdown

        refuse_dice_terms(given, play=play != "optimal", stop_at=stop_at, goal=goal)
        *axes, cells, about = showdown.chances(attackers, defenders, given)
        if not budget.wants_exact(exact, given):
            cells, about = [list(map(to_float, row)) for row in cells], about | {"exact": False}  # type: ignore[arg-type]
        return WinChances(attackers=axes[0], defenders=axes[1], cells=cells, about=about)
    terms = Terms.of(given, play, stop_at, goal)
    exact, staying = budget.wants_exact(exact, given), given.stay_behind if on_territory else 0
    rows, columns = _axis(terms, attackers, "attackers"), _axis(terms, defenders, "defenders")
    chances, bound, method = combat_for(given).cells(terms, rows, columns, staying, exact)
    about = terms.about(on_territory, exact, method, (largest_of(rows) - staying, largest_of(columns)))
    about |= {} if exact else {"error_bound": bound}
    labels: Any = [list(map(str, axis)) if isinstance(axis[0], Army) else axis for axis in (rows, columns)]
    if _is_mixed(terms, attackers):
        order = _weakest_first(chances, 1)
        labels[0], chances = [labels[0][i] for i in order], [chances[i] for i in order]
    if _is_mixed(terms, defenders):
        order = _weakest_first(zip(*chances, strict=True), -1)
        labels[1], chances = [labels[1][i] for i in order], [[row[i] for i in order] for row in chances]
    return WinChances(attackers=labels[0], defenders=labels[1], cells=chances, about=about)


@question(BATTLE, AS_GIVEN, NO_LOSSES)
def win_table(
    attackers: Axis,
    defenders: Axis,
    rules: RulesLike = "classic",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
    goal: int = 0,
) -> pd.DataFrame:
    """Make a table of the attacker's chance to win, for many pairs of armies at once.

    Parameters
    ----------
    attackers : army, or a list of armies
        The rows. A count stands for every army from 1 up to it, and a mixed army for every army within it,
        from the weakest in this table to the strongest. A list is taken as it is.
    defenders : army, or a list of armies
        The columns, written in the same way.
    goal : int
        The attacker wins once this many defenders, or fewer, are left.

    Returns
    -------
    pandas.DataFrame
        Read a chance as ``.loc[attackers, defenders]``. The assumptions are in ``.attrs``.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.win_table(3, 2).loc[1, 1]
    Exact(5, 12)
    """
    return win_chances(
        attackers,
        defenders,
        rules,
        exact=exact,
        on_territory=on_territory,
        play=play,
        stop_at=stop_at,
        goal=goal,
    ).to_frame()
