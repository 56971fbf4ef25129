"""The transition matrix of a battle under a stated play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from functools import cache
from typing import TYPE_CHECKING, Any

from exactrisk.base import limits
from exactrisk.base.chance import Exact, to_float
from exactrisk.base.display import Summary, Table
from exactrisk.base.distribution import Weights
from exactrisk.base.errors import ExactRiskError, TooLarge, unknown
from exactrisk.base.result import Result, result
from exactrisk.combat import budget
from exactrisk.combat.interface import Chain, Fight
from exactrisk.combat.solvers import fight
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.dice.rolls import FACE_SYMBOLS
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import question

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

State = tuple[Army, Army]
MAX_DENSE_CELLS = 25_000_000


class Situation(tuple[Army, Army]):
    """A pair of armies with a `note`, such as their wounds, that tells it apart from others of the same armies."""

    note: str

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and getattr(other, "note", "") == self.note

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


def _noted(armies: State, note: str) -> State:
    if note:
        armies = Situation(armies)
        armies.note = note
    return armies


def _label(state: State) -> str:
    return f"{state[0]} v {state[1]}" + (f" ({state.note})" if isinstance(state, Situation) else "")


def _named(solved: Fight, steps: Chain, live: Chain) -> dict[Any, State]:
    """Each state as the user sees it. Once a battle is over, only its armies count."""
    named = {state: _noted(solved.armies(state), solved.situation(state)) for state in live}
    going_on = set(named.values())
    for state in steps.keys() - live.keys():
        named[state] = _noted(armies := solved.armies(state), "over" if armies in going_on else "")
    return named


@result
class TransitionMatrix(Result):
    """The chance that one round leads from each state, a pair (attackers, defenders), to each other one.

    A state is transient if the battle goes on from it, and absorbing if it is over there. Where wounds or the
    number of the round matter too, the state has them as its `note`.

    The transient states come first, starting with the battle's first, and no step leads back to an
    earlier one. Each `to_` method takes a block: "P" for the whole matrix, "Q" for the steps between
    transient states, or "R" for those from a transient state to an absorbing one.
    """

    transient: tuple[State, ...]
    absorbing: tuple[State, ...]
    entries: Mapping[tuple[int, int], Any]  # (row, column) in `states`
    rules: Rules
    exact: bool
    symbolic: bool
    about: dict[str, Any] = field(compare=False)

    @property
    def states(self) -> list[State]:
        """Every state, in the order of the rows and columns."""
        return [*self.transient, *self.absorbing]

    def _block(self, block: str) -> tuple[list[State], list[State], dict[tuple[int, int], Any]]:
        live, size = len(self.transient), len(self.states)
        spans = {"P": (size, 0, size), "Q": (live, 0, live), "R": (live, live, size)}
        if block not in spans:
            raise unknown("block", block, spans)
        rows, first, last = spans[block]
        entries = {(i, k - first): p for (i, k), p in self.entries.items() if i < rows and first <= k < last}
        return self.states[:rows], self.states[first:last], entries

    def to_sympy(self, block: str = "P") -> Any:
        """A sympy matrix."""
        import sympy

        rows, columns, entries = self._block(block)
        cells = {
            at: sympy.Rational(p.numerator, p.denominator) if isinstance(p, Exact) else p
            for at, p in entries.items()
        }
        return sympy.Matrix(sympy.SparseMatrix(len(rows), len(columns), cells))

    def to_scipy(self, block: str = "P") -> Any:
        """A sparse array of floats."""
        from scipy.sparse import csr_array

        if self.symbolic:
            raise ExactRiskError("A symbolic matrix holds no numbers.", "Use to_sympy(), or symbolic=False.")
        rows, columns, entries = self._block(block)
        where = [i for i, _ in entries], [k for _, k in entries]
        return csr_array(
            ([float(p) for p in entries.values()], where), shape=(len(rows), len(columns)), dtype=float
        )

    def to_frame(self, block: str = "P") -> pd.DataFrame:
        """A DataFrame with a row and a column for each state."""
        from exactrisk.base.frames import grid

        rows, columns, entries = self._block(block)
        if len(rows) * len(columns) > MAX_DENSE_CELLS:
            cause = f"A dense {len(rows):,} × {len(columns):,} matrix is too large."
            raise TooLarge(cause, "Use to_scipy() or to_networkx().")
        cells = [[Exact(0) if self.exact else 0.0] * len(columns) for _ in rows]
        for (i, k), chance in entries.items():
            cells[i][k] = chance
        axes = {"from": list(map(_label, rows)), "to": list(map(_label, columns))}
        return grid(cells, axes, self.about, self._title())

    def to_networkx(self) -> nx.DiGraph:
        """A graph of the states, with a `chance` on each arc."""
        import networkx as nx

        graph, states = nx.DiGraph(**self.about), self.states
        graph.add_nodes_from(
            (state, {"absorbing": i >= len(self.transient)}) for i, state in enumerate(states)
        )
        graph.add_edges_from((states[i], states[k], {"chance": p}) for (i, k), p in self.entries.items())
        return graph

    def _title(self) -> str:
        return f"Transition matrix of {self.states[0][0]} against {self.states[0][1]}"

    @property
    def summary(self) -> Summary:
        table = self.table
        facts = [("Transient states", len(self.transient)), ("Absorbing states", len(self.absorbing))]
        if self.exact and not self.symbolic:
            rows = [(*row, str(row[-1])) for row in table.rows]
            table = Table(table.title, (*table.columns, "fraction"), rows, table.chances)
        return Summary(table.title, facts, [table])

    @property
    def table(self) -> Table:
        labels = list(map(_label, self.states))
        chances: Any = self.entries.values()
        if self.symbolic:
            chances = list(map(cache(str), chances))
            size = sum(map(len, chances))
            limits.afford(f"Writing out {len(chances):,} formulas", 0, 4 * size, exact=False)
        rows = [(labels[i], labels[k], p) for (i, k), p in zip(self.entries, chances, strict=True)]
        return Table(self._title(), ("from", "to", "chance"), rows, ["chance"])

    @property
    def figures(self) -> dict[str, Any]:
        return {"states": list(map(_label, self.states)), "transient": len(self.transient)}


@question(BATTLE, AS_GIVEN)
def transition_matrix(
    attackers: ArmyLike,
    defenders: ArmyLike,
    rules: RulesLike = "classic",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
    symbolic: bool = False,
) -> TransitionMatrix:
    """List the states that a battle can reach, and the chance that one round leads from each to each.

    Parameters
    ----------
    symbolic : bool
        Whether to write each entry as a formula in the chances of each die's faces. Both sides then keep
        the choices that they make with the rules' own dice.

    Returns
    -------
    TransitionMatrix
        `states` lists the rows and columns. `to_frame`, `to_sympy`, `to_scipy` and `to_networkx` give the
        matrix itself, in which every row adds up to 1.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.transition_matrix(1, 1).to_sympy("R")
    Matrix([[5/12, 7/12]])
    """
    terms = Terms.of(rules, play, stop_at)
    terms.refuse_reshaped("matrix of rounds")
    exact, weigh = budget.wants_exact(exact, terms.rules), FACE_SYMBOLS if symbolic else None
    if symbolic and not exact:
        raise ExactRiskError("A symbolic matrix is exact.", "Leave out exact=False (--float).")
    solved = fight(terms, terms.fighting(attackers, on_territory), terms.rules.army(defenders), exact)
    steps = solved.chain(weigh, kept=True)
    # A state that the dice can never leave absorbs, just as one in which the battle is over.
    live = {state: onward for state, onward in steps.items() if set(onward) - {state}}
    named = _named(solved, steps, live)
    transient = tuple(named[state] for state in live)
    absorbing = tuple(
        sorted({named[s] for s in steps if s not in live}, key=lambda s: (s[1].total - s[0].total, s))
    )
    place = {state: i for i, state in enumerate(transient + absorbing)}
    entries: dict[Any, Any] = Weights.of(
        ((place[named[s]], place[named[to]]), p) for s, onward in live.items() for to, p in onward.items()
    )
    if not symbolic:
        entries = {at: Exact(p) if exact else to_float(p) for at, p in entries.items()}
    entries |= {(place[state], place[state]): Exact(1) if exact else 1.0 for state in absorbing}
    sizes = solved.answer.attackers.total, solved.defenders.total
    about = terms.about(on_territory, exact, "every state that the play can reach", sizes)
    return TransitionMatrix(
        transient=transient,
        absorbing=absorbing,
        entries=dict(sorted(entries.items())),
        rules=terms.rules,
        exact=exact,
        symbolic=symbolic,
        about=about,
    )
