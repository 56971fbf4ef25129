"""`tune`: the nearest rules that meet a designer's targets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, cast

from exactrisk.base.display import Summary, Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.files import PathLike
from exactrisk.base.result import figure, result
from exactrisk.boards.uses import if_played
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.measures import Measurements, about_measures, meanings, units_measured
from exactrisk.fairness.sampling import Sampler
from exactrisk.fairness.tuning.candidates import Candidate, ExactSearch, TargetSearch
from exactrisk.fairness.tuning.knobs import OPTIONS, Change, knobs
from exactrisk.fairness.tuning.targets import as_goals
from exactrisk.fairness.tuning.unit_advice import price_check
from exactrisk.fairness.variants import has_dice, solving_terms
from exactrisk.rules.battle_uses import ANY_BATTLE, at_its_site, own_code
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import Call, Uses, is_written_out, question
from exactrisk.rules.tables.turn import TURN

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike
    from exactrisk.play.bots.roster import Bot


@result
class Tuning(Measurements):
    """The rules that a search found.

    If `met` is true, `candidates` meet every target, and the smallest change comes first. Otherwise they are
    the nearest misses. `start` holds the rules as they were given.
    """

    candidates: tuple[Candidate, ...]
    start: Candidate
    met: bool = figure(means="Whether any rules that were tried meet every target.")
    targets: tuple[str, ...] = figure(means="Each target, in words.")
    tried: int = figure(means="The number of sets of rules that were tried.")
    complete: bool = figure(means="Whether no limit on tries cut the search short.")

    @property
    def rules(self) -> Rules:
        """The first candidate's rules."""
        return self.candidates[0].rules

    def pick(self, rank: int) -> Candidate:
        """The candidate of this rank, from 1."""
        if whole(rank, "The rank", 1) > len(self.candidates):
            raise ExactRiskError(f"There is no rank {rank}: the list has {len(self.candidates)}.")
        return self.candidates[int(rank) - 1]

    def save(self, path: PathLike, *, rank: int = 1) -> None:
        """Write one candidate as a rules file."""
        self.pick(rank).rules.save(path)

    @property
    def table(self) -> Table:
        title = "The nearest rules that meet the targets" if self.met else "The nearest misses"
        columns = ["rank", "changes", "changed", "size", *self.start.values, "met"]
        rows: list[tuple[Any, ...]] = [
            (rank, c.changes, len(c.options) + len(c.settings), c.size, *c.values.values(), c.met)
            for rank, c in enumerate(self.candidates, 1)
        ]
        if self.sampled:
            columns.append("sure")
            rows = [(*row, c.sure) for row, c in zip(rows, self.candidates, strict=True)]
        return self._with_intervals(title, columns, rows, [c.values for c in self.candidates])

    @property
    def summary(self) -> Summary:
        table = self.table
        if self.sampled:  # a reader sees each interval beside its figure
            rows = [
                (rank, c.changes, *(self._text(*each) for each in c.values.items()), c.met, c.sure)
                for rank, c in enumerate(self.candidates, 1)
            ]
            table = Table(table.title, ["rank", "changes", *self.start.values, "met", "sure"], rows)
        facts = [
            ("Target", f"{target}; now {self._text(name, value)}")
            for target, (name, value) in zip(self.targets, self.start.values.items(), strict=True)
        ]
        if self.met:
            facts.append(("Smallest change", self.candidates[0].changes))
        else:
            more = "" if self.complete else "; more are left to try"
            facts.append(("Not met", f"none of the {self.tried:,} rule sets tried meets every target{more}"))
            facts.append(("Nearest miss", self.candidates[0].changes))
        return Summary(f"Tuning {self.start.rules.label}", facts, [table], self.notes)

    @property
    def figures(self) -> dict[str, Any]:
        best = self.candidates[0]
        found = {"rules": best.rules.label, "options": best.options, "settings": dict(best.settings)}
        return super().figures | {"best": found}


def _searched(call: Call) -> Uses:
    """What the battles that were tried lack. In a search that ran out of tries, all that was varied took some."""
    vary, found = call.arguments["vary"], call.answer
    changes_site = isinstance(vary, Iterator) or any(
        word in str(vary).casefold() for word in (OPTIONS, "site")
    )
    kinds = "" if changes_site or (vary and not found.complete) else ("-terrain", at_its_site)
    return kinds, units_measured(call, found.start.values) if found.complete else ""


@question(ANY_BATTLE, _searched, if_played, own_code)
def tune(
    rules: RulesLike,
    targets: Any,
    vary: str | Iterable[str] | Mapping[str, Any] | None = None,
    *,
    top: int = 5,
    max_changes: int = 3,
    max_tries: int = 2_000,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    board: BoardLike | None = None,
    players: int | Sequence[str] | None = None,
    games: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    seed: int = 1,
    workers: int | None = None,
) -> Tuning:
    """Search for the smallest change to the rules that meets your targets.

    Every candidate is solved, so each comes with its measured values. To set the prices of units, use
    `fairness.unit_advice` or a target such as `"purchase 20 = 50%"`, which let both sides adapt.

    A target about whole games, such as `"a seat edge under 2 points and a median of at most 20 rounds"`, is
    sampled by letting bots play. The search then also varies `"cards"`, `"income"`, `"victory"` and
    `"seat_bonus"`, and confirms its answer on fresh seeds. Unless you name the `bots`, that must also hold in
    the strong fields of `balance`.

    Parameters
    ----------
    rules
        A preset's name, a rules file, a label or a `Rules`. Where each measure is a function, it may be any
        object that has a `label`, a mapping of `settings`, and a method `adjusted(**settings)`.
    targets
        One target or a list. A target is words, such as `"10 v 10 = 50%"` or `"a seat edge under 2 points"`;
        a pair of a measure and its value; or a `Target`.
    vary
        What may change: names of settings, or the groups `"faces"`, `"dice"`, `"ties"`, `"modifiers"`,
        `"costs"`, `"hits"`, `"caps"` and `"options"`. A mapping also gives the values to try, as in
        `{"tank_cost": [2, 3, 4]}`. The default is the faces, dice, ties, hits and costs that the rules use.
    top
        The most candidates to list.
    max_changes
        The most settings that one candidate may change.
    max_tries
        The most sets of rules to try.
    board, players, games, bots, seed
        For targets about whole games, how those are played, as in `compare`.

    Returns
    -------
    Tuning
        The `candidates`, smallest change first, or the nearest misses if the targets were not `met`. `save`
        writes one as a rules file.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.tune("classic", "10 v 10 >= 80%", "ties").candidates[0].changes
    'ties=nobody'
    """
    base = cast(Rules, rules) if hasattr(rules, "adjusted") else load_rules(rules)
    solving = solving_terms(play, exact, on_territory)
    top, max_tries = whole(top, "top", 1), whole(max_tries, "max_tries", 1)
    sampler = Sampler(board, players, games, bots, seed, workers)
    goals = as_goals(targets, solving, "targets", sampler)
    measures = [goal.measure for goal in goals]
    sampled = [measure.name for measure in measures if measure.of_games]
    if sampler.asked_for and not sampled:
        raise ExactRiskError(
            "board, players, games and bots are for targets about whole games, and none of these is.",
            'Add one, such as "seat edge < 2%", or leave them out.',
        )
    choices = knobs(base, vary, sampler.run(base).match if sampled else None)
    if is_written_out(targets) and not sampled and all(changes[0].name in TURN for changes in choices):
        raise ExactRiskError(
            f"{choices[0][0].name} is a rule of whole games, so it cannot change what these targets measure.",
            'Vary a rule of battles, or add a target about whole games, such as "seat edge < 2%".',
        )
    max_changes = min(whole(max_changes, "max_changes", 1), len(choices))
    if sampled:
        from exactrisk.fairness.tuning.rule_search import SampledSearch

        search: TargetSearch = SampledSearch(base, choices, goals, top, max_tries, sampler)
    else:
        search = ExactSearch(base, choices, goals, top, max_tries)
    search.run(max_changes)
    listed, notes = search.best(), meanings(measures)
    notes.append(
        "The smallest change alters the fewest settings. Among those, it has the least size, which adds up each "
        "change divided by the old value. Switching something on or off has a size of 1."
    )
    if any(measure.name.startswith(("worth ", "rate ")) for measure in measures) and has_dice(base):
        notes.append(price_check(base, listed[0].rules, solving))
    varied = ", ".join(_span(changes) for changes in choices)
    notes.append(f"Tried {search.tried:,} rule sets, with up to {max_changes} changes among: {varied}.")
    if search.refusals:
        notes.append(f"{len(search.refusals):,} more were refused. The first was {search.refusals[0]}")
    notes += search.notes()
    values = (value for each in (search.start, *listed) for value in each.values.values())
    return Tuning(
        candidates=listed,
        start=search.start,
        met=listed[0].met,
        targets=tuple(goal.text for goal in goals),
        tried=search.tried,
        complete=search.complete,
        chances=[measure.name for measure in measures if measure.is_chance],
        sampled=sampled,
        about=about_measures(measures, [base], values, solving, sampler),
        notes=notes,
    )


def _span(changes: Sequence[Change]) -> str:
    """A setting, with the ends of its values where they are numbers."""
    values = [change.value for change in changes]
    if len(values) < 2 or not all(isinstance(value, int | float | Fraction) for value in values):
        return changes[0].name
    return f"{changes[0].name} ({min(values)} to {max(values)})"
