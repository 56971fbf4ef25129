"""What the questions can ask of one battle, whichever way it is solved."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from exactrisk.base.chance import Exact, Number, to_float
from exactrisk.base.distribution import total
from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.combat.close_calls import is_open, settled, unsettled
from exactrisk.combat.numbers import float_chance
from exactrisk.combat.reshaping import reshaped, reshaped_bound, reshaped_win
from exactrisk.combat.terms import Terms
from exactrisk.dice.rolls import Symbols
from exactrisk.rules.army import Army
from exactrisk.rules.model import ROLES, Role

Outcomes = dict[tuple[Army, Army], Number]
# For each state, the chance of each next one. The first state comes first, and no step leads to an earlier
# one. A state in which the battle is over has no steps.
Chain = dict[Any, dict[Any, Any]]


class Answer(NamedTuple):
    """The army that attacks, its win chance, a bound on that chance's error, and how it was found."""

    attackers: Army
    win: Number
    error_bound: float
    method: str


class Left(NamedTuple):
    """The armies after an attack. Where the defender is beaten, `rolled` counts the units that rolled last."""

    attackers: Army
    defenders: Army
    rolled: int = 0


class Option(NamedTuple):
    """One choice: the attacker's win chance after it, and how much worse that is for the chooser than its best."""

    side: Role
    decision: str
    units: Army
    win: Number
    cost: Number
    best: bool


class Commitments(NamedTuple):
    """What each side rolls in a state, and the win chance there. `defence` is None if it depends on the roll."""

    attack: Army
    defence: Army | None
    win: Number


class Stance(NamedTuple):
    """One state: whether to fight on, and what each course is worth."""

    attackers: Army
    defenders: Army
    fight_on: bool
    fighting: Number
    retreating: Number


class Retreating(NamedTuple):
    """An attack that may be broken off. `situations` says what else tells each of `stances` apart."""

    attackers: Army
    value: Number
    if_attacking: Number
    without_retreat: Number
    stances: Sequence[Stance]
    situations: Sequence[str]
    outcomes: Mapping[tuple[Army, Army], Number]
    relative_error: float
    method: str
    doubt: float

    def in_floats(self, relative_error: float) -> Retreating:
        """The same, rounded."""
        return self._replace(
            value=to_float(self.value),
            if_attacking=to_float(self.if_attacking),
            without_retreat=to_float(self.without_retreat),
            stances=[
                Stance(*each[:3], to_float(each.fighting), to_float(each.retreating)) for each in self.stances
            ],
            outcomes={left: to_float(chance) for left, chance in self.outcomes.items()},
            relative_error=relative_error,
        )


class _Solver(Protocol):
    @property
    def error_bound(self) -> float: ...

    @property
    def doubt(self) -> float: ...


S = TypeVar("S", bound=_Solver)


class Followed(NamedTuple, Generic[S]):
    """The solver whose play is followed, the place of the candidate that it picks, and what comes of that."""

    solver: S
    candidate: int
    outcomes: Outcomes


class Fight(ABC, Generic[S]):
    """The best of `candidates` against `defenders`. The attack also ends once its chance is below `least`.

    Each part is computed when it is first asked for.
    """

    def __init__(
        self,
        terms: Terms,
        candidates: Sequence[Army],
        defenders: Army,
        exact: bool,
        least: Fraction | None = None,
    ) -> None:
        self.terms, self.candidates, self.defenders = terms, candidates, defenders
        self.exact, self.least = exact, least

    @property
    def is_over(self) -> bool:
        """Whether the battle ends before any dice are rolled."""
        terms = self.terms
        is_decided = self.candidates[0].total <= terms.stop_at or self.defenders.total <= terms.goal
        return is_decided or terms.max_rounds == 0

    @property
    @abstractmethod
    def has_choice(self) -> bool:
        """Whether either side may have a decision to make."""

    @property
    def doubt(self) -> float:
        """The chance that the play which is followed is not the exact one, since floats could not tell."""
        return self._played.solver.doubt if "_played" in vars(self) else 0.0

    @property
    def has_steady_rounds(self) -> bool:
        """Whether a state is nearly always reached after the same number of rounds."""
        return False

    @abstractmethod
    def _new_solver(self, exact: bool) -> S:
        """A solver of these armies, and of every part of them."""

    @cached_property
    def solver(self) -> S:
        """The solver in this battle's own numbers."""
        return self._new_solver(self.exact)

    @abstractmethod
    def _play(self, solver: S) -> Followed[S]:
        """Follow a solver's play to every ending."""

    def _settled(self, found: Followed[S]) -> Followed[S]:
        """The play again in fractions, if floats met close calls and there is time."""
        doubt, bound = self.solver.doubt, self.solver.error_bound
        return settled(doubt, bound, lambda: self._play(self._new_solver(True))) or found

    @cached_property
    def _played(self) -> Followed[S]:
        return self._settled(self._play(self.solver))

    def _candidate(self, best: int, is_close: bool) -> int:
        """The solver's pick among the candidates, or where that is a close call the one that is played."""
        if is_close:
            with suppress(TooLarge):
                return self._played.candidate
        return best

    @abstractmethod
    def _solve(self) -> Answer:
        """The answer of a battle that is not over, before any reshaping and as if it never lost heart."""

    def _endings(self) -> Outcomes:
        """The outcomes of a battle that is not over, before any reshaping."""
        return self._played.outcomes

    @abstractmethod
    def chain(self, weigh: Symbols = None, *, kept: bool = False) -> Chain:
        """The steps of one round, in the symbols of `weigh` if given. `kept` asks for room for a matrix too."""

    @abstractmethod
    def armies(self, state: Any) -> tuple[Army, Army]:
        """The attackers and the defenders in a state."""

    def situation(self, state: Any) -> str:
        """What tells a state apart from others with the same armies, such as wounds."""
        return ""

    detail_name = "situation"

    def detail(self, state: Any) -> Any:
        """What a table of every state says of this one beside its armies, in a column called `detail_name`."""
        return self.situation(state)

    @abstractmethod
    def first_move(self) -> Commitments | None:
        """The play in the first round, or None where every unit always takes part."""

    @abstractmethod
    def options(self, attackers: Army, defenders: Army) -> tuple[Commitments, list[Option]] | None:
        """The play with these armies and every alternative, or None if that state is not at hand."""

    @abstractmethod
    def moves(self) -> Iterator[tuple[Hashable, Commitments]]:
        """The play in every state in which dice are rolled."""

    def refuse_if_over(self) -> None:
        """Refuse a question about choices where no dice are rolled."""
        if self.is_over:
            raise ExactRiskError(
                f"{self.answer.attackers} against {self.defenders} is over before any dice are rolled, "
                "so there is nothing to choose."
            )

    def refuse_if_unsettled(self) -> None:
        """Refuse what follows from the play, if the play that was found may not be the exact one."""
        if is_open(self.doubt, self._true_answer.error_bound):
            raise unsettled()

    @cached_property
    def _true_answer(self) -> Answer:
        if not self.is_over:
            return self._solve()
        won = Exact(self.defenders.total <= self.terms.goal)
        return Answer(self.candidates[0], won if self.exact else float(won), 0.0, "no dice are rolled")

    @cached_property
    def answer(self) -> Answer:
        """The win chance."""
        answer, shape = self._true_answer, self.terms.rules.reshape
        if self.least and not self.is_over:
            win = total(p for left, p in self._true_outcomes.items() if self.terms.is_win(*left))
            self.refuse_if_unsettled()
            win = win if self.exact else float_chance(float(win), answer.win == 1)
            answer = answer._replace(win=win, error_bound=2 * answer.error_bound + self.doubt)
        if shape:
            win = reshaped_win(float(answer.win), shape, answer.error_bound)
            bound = reshaped_bound(answer.error_bound, shape)
            answer = answer._replace(win=win, error_bound=bound)
        return answer

    @cached_property
    def _true_outcomes(self) -> Outcomes:
        """From best to worst for the attacker."""
        if self.is_over:
            return {(self._true_answer.attackers, self.defenders): Exact(1) if self.exact else 1.0}
        outcomes, is_win = self._endings(), self.terms.is_win
        if not self.exact:
            certain = len(outcomes) == 1
            outcomes = {left: float_chance(to_float(p), certain) for left, p in outcomes.items()}

        def rank(left: tuple[Army, Army]) -> tuple[Any, ...]:
            attackers = left[0].total
            return not is_win(*left), left[1].total - attackers, attackers, left

        return {left: outcomes[left] for left in sorted(outcomes, key=rank)}

    @cached_property
    def outcomes(self) -> Outcomes:
        """The chance of each (attackers left, defenders left). Open close calls are played as floats see them."""
        return self._reshaped[0] if self.terms.rules.reshape else self._true_outcomes

    @property
    def reshaped_error_bound(self) -> float:
        """A bound on the error of a reshaped win chance, and of the chance of any set of its `outcomes`."""
        with suppress(TooLarge):  # then there are no outcomes to bound
            return max(self.answer.error_bound, self._reshaped[1])
        return self.answer.error_bound

    @cached_property
    def _reshaped(self) -> tuple[Outcomes, float]:
        rules, is_win, outcomes = self.terms.rules, self.terms.is_win, self._true_outcomes
        self.refuse_if_unsettled()  # reshaping would magnify the error
        assert rules.reshape
        ours, theirs = ([unit.name for unit in reversed(rules.ranked(role))] for role in ROLES)

        def rank(left: tuple[Army, Army]) -> tuple[Any, ...]:
            """Trimming depends on the order, so the units' names must not settle it."""
            a, d = left
            return d.total - a.total, a.total, [-a[name] for name in ours], [d[name] for name in theirs]

        ranked = sorted(outcomes, key=rank)
        wins, losses = ({left: outcomes[left] for left in ranked if is_win(*left) == won} for won in (1, 0))
        bound = self._true_answer.error_bound * (2 if self.least else 1) + self.doubt
        found, bound = reshaped(wins, losses, rules.reshape, bound)
        return dict(found), bound
