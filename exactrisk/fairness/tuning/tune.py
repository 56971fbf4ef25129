"""`tune`: the nearest rules that meet a designer's targets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exactrisk.base.display import Summary, Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.files import PathLike
from exactrisk.base.questions import question
from exactrisk.base.result import Result
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.measures import meanings, named_apart
from exactrisk.fairness.sampling import Sampler, figure_text, interval
from exactrisk.fairness.tuning.candidates import Candidate, search
from exactrisk.fairness.tuning.knobs import Change, knobs
from exactrisk.fairness.tuning.targets import as_goals
from exactrisk.fairness.tuning.trials import price_check
from exactrisk.fairness.variants import as_variant, assumptions, has_dice, solving_terms

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike
    from exactrisk.play.bots.roster import Bot


@dataclass(frozen=True, repr=False)
class Tuning(Result):
    """The rules that a search found.

    If `met` is true, `candidates` meet every target, and the smallest change comes first. Otherwise they are
    the nearest misses. `start` holds the rules as they were given.
    """

    candidates: tuple[Candidate, ...]
    start: Candidate
    targets: tuple[str, ...]
    tried: int
    complete: bool  # whether no limit on tries cut the search short
    chances: Sequence[str]
    about: Mapping[str, Any]
    notes: Sequence[str]
    sampled: Sequence[str] = ()  # the measures that come with an interval

    @property
    def met(self) -> bool:
        """Whether any rules that were tried meet every target."""
        return self.candidates[0].met

    @property
    def rules(self) -> Any:
        """The first candidate's rules."""
        return self.candidates[0].rules

    def pick(self, rank: int) -> Candidate:
        """The candidate of this rank, from 1."""
        if whole(rank, "The rank", 1) > len(self.candidates):
            raise ExactRiskError(f"There is no rank {rank}: the list has {len(self.candidates)}.")
        return self.candidates[int(rank) - 1]

    def save(self, path: PathLike, *, rank: int = 1) -> None:
        """Write one candidate as a rules file."""
        chosen = self.pick(rank)
        if not hasattr(chosen.rules, "save"):
            raise ExactRiskError(
                f"{self.start.rules.label} has no rules file.", "Use the candidate's .rules."
            )
        chosen.rules.save(path)

    @property
    def table(self) -> Table:
        rows: list[tuple[Any, ...]] = [
            (rank, c.changes, len(c.options) + len(c.settings), c.size, *c.values.values(), c.met)
            for rank, c in enumerate(self.candidates, 1)
        ]
        title = "The nearest rules that meet the targets" if self.met else "The nearest misses"
        columns = named_apart(["rank", "changes", "changed", "size", *self.start.values, "met"])
        if not self.sampled:
            return Table(title, columns, rows, self.chances)
        ends = {f"{name} {end}": name for name in self.sampled for end in ("low", "high")}
        rows = [
            (*row, c.sure, *(end for name in self.sampled for end in interval(c.values[name])))
            for row, c in zip(rows, self.candidates, strict=True)
        ]
        chances = [*self.chances, *(end for end, name in ends.items() if name in self.chances)]
        return Table(title, [*columns, "sure", *ends], rows, chances)

    def _shown(self) -> Table:
        """The table for a reader, with each interval beside its figure."""
        table = self.table
        if not self.sampled:
            return table
        rows = [
            (
                rank,
                c.changes,
                *(figure_text(v, k in self.chances) for k, v in c.values.items()),
                c.met,
                c.sure,
            )
            for rank, c in enumerate(self.candidates, 1)
        ]
        return Table(table.title, ["rank", "changes", *self.start.values, "met", "sure"], rows)

    @property
    def summary(self) -> Summary:
        facts = [
            ("Target", f"{target}; now {figure_text(value, name in self.chances)}")
            for target, (name, value) in zip(self.targets, self.start.values.items(), strict=True)
        ]
        if self.met:
            facts.append(("Smallest change", self.candidates[0].changes))
        else:
            more = "" if self.complete else "; more are left to try"
            facts.append(("Not met", f"none of the {self.tried:,} rule sets tried meets every target{more}"))
            facts.append(("Nearest miss", self.candidates[0].changes))
        return Summary(f"Tuning {self.start.rules.label}", facts, [self._shown()], self.notes)

    @property
    def figures(self) -> dict[str, Any]:
        best = self.candidates[0]
        found = {"rules": best.rules.label, "options": best.options, "settings": dict(best.settings)}
        return {
            "met": self.met,
            "targets": self.targets,
            "tried": self.tried,
            "complete": self.complete,
            "best": found,
        }


@question
def tune(
    rules: Any,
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
) -> Tuning:
    """Search for the smallest change to the rules that meets your targets.

    Every candidate is solved, so each comes with its measured values. To set the prices of units, use
    `fairness.unit_advice` or a target such as `"purchase 20 = 50%"`, which let both sides adapt.

    A target about whole games, such as `"a seat edge under 2 points and a median of at most 20 rounds"`, is
    sampled by letting bots play. The search then also varies `"cards"`, `"income"`, `"victory"` and
    `"seat_bonus"`, and confirms its answer on fresh seeds.

    Parameters
    ----------
    targets
        One target or a list. A target is words, such as `"10 v 10 = 50%"` or `"a seat edge under 2 points"`;
        a pair of a
        measure and its value; or a `Target`.
    vary
        What may change: names of settings, or the groups `"faces"`, `"dice"`, `"ties"`, `"modifiers"`,
        `"costs"`, `"caps"` and `"options"`. A mapping also gives the values to try, as in `{"tank_cost": [2,
        3, 4]}`.
    top
        The most candidates to list.
    max_changes
        The most settings that one candidate may change.
    max_tries
        The most sets of rules to try.
    board
        For measures of whole games, the board to play on: a name, a board file or a `Board`. The default is
        the board of the game that the rules came from.
    players
        The number of players in those games, or their names. The default is the board's own players, or else
        four.
    games
        The number of games for each set of rules. By default, they are played until each seat's share of the
        wins is known to 1.5 points.
    bots
        The bot that plays every seat, or a list with one for each, as in `simulate`. The default is
        `"planner"`.
    seed
        The number that fixes the deals and the dice. Every set of rules gets the same.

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
    base, solving = as_variant(rules), solving_terms(play, exact, on_territory)
    top, max_tries = whole(top, "top", 1), whole(max_tries, "max_tries", 1)
    sampler = Sampler(board, players, games, bots, seed)
    goals = as_goals(targets, solving, "targets", sampler)
    sampled = [goal.measure.name for goal in goals if goal.measure.of_games]
    if sampler.asked_for and not sampled:
        raise ExactRiskError(
            "board, players, games and bots are for targets about whole games, and none of these is.",
            'Add one, such as "seat edge < 2%", or leave them out.',
        )
    choices = knobs(base, vary, sampler.run(base).match if sampled else None)
    max_changes = min(whole(max_changes, "max_changes", 1), len(choices))
    if sampled:
        from exactrisk.fairness.tuning import rule_search

        found = rule_search.search(base, goals, choices, sampler, top, max_changes, max_tries)
    else:
        found = search(base, goals, choices, top, max_changes, max_tries)
    start, listed, refusals = found.start, found.best(top), found.refusals
    notes = meanings(goal.measure for goal in goals)
    notes.append(
        "The smallest change alters the fewest settings. Among those, it has the least size, which adds up each "
        "change divided by the old value. Switching something on or off has a size of 1."
    )
    if any(goal.measure.name.startswith(("worth ", "rate ")) for goal in goals) and has_dice(base):
        notes.append(price_check(base, listed[0].rules, solving))
    varied = ", ".join(_span(changes) for changes in choices)
    notes.append(f"Tried {found.tried:,} rule sets, with up to {max_changes} changes among: {varied}.")
    if refusals:
        notes.append(f"{len(refusals):,} more were refused. The first was {refusals[0]}")
    notes += found.notes
    about = assumptions(
        [base], solving, (value for each in (start, *listed) for value in each.values.values())
    )
    if len(sampled) == len(goals):
        about = {"rules": about["rules"]}
    if sampled:
        about, notes = about | sampler.about(), notes + sampler.notes()
    chances = [goal.measure.name for goal in goals if goal.measure.is_chance]
    return Tuning(
        listed,
        start,
        tuple(goal.text for goal in goals),
        found.tried,
        found.complete,
        chances,
        about,
        notes,
        sampled,
    )


def _span(changes: Sequence[Change]) -> str:
    """A setting, with the ends of its values where they are numbers."""
    values = [change.value for change in changes]
    if (
        changes[0].is_option
        or len(values) < 2
        or not all(isinstance(v, int | float | Fraction) for v in values)
    ):
        return changes[0].name
    return f"{changes[0].name} ({min(values)} to {max(values)})"
