"""Advice on units. Each suggestion is applied, and the purchase is solved again with both sides adapting."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from exactrisk.base.chance import Number, parse_chance, percent
from exactrisk.base.display import Summary, Table, cell_text
from exactrisk.base.errors import whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.metrics.purchase_game import on_sale, plan_text
from exactrisk.fairness.metrics.ranges import cap_notes, listed, recorded
from exactrisk.fairness.purchase import buying_rules, checked_budget
from exactrisk.fairness.tuning.candidates import Changes, ChangeSearch, promising
from exactrisk.fairness.tuning.knobs import Change, knobs
from exactrisk.fairness.tuning.settings import unit_settings
from exactrisk.fairness.tuning.trials import Conditions, Trial, usual_budgets
from exactrisk.fairness.variants import solving_terms
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import ANY_BATTLE, question

_COMBINATIONS_TESTED = 12
_COMBINATIONS_GUESSED = 100_000


@dataclass(frozen=True)
class Suggestion:
    """Tested `changes`, the `rules` with them, and the attacker's chance at each budget `before` and `after`."""

    changes: str
    rules: Rules = field(repr=False)
    before: tuple[Number, ...]
    after: tuple[Number, ...]
    fair: bool


@result
class UnitAdvice(Findings):
    """Whether the units make a fair purchase, and the changes that were found to help.

    The rows show each budget, first under the rules as given and then under each of the `suggestions`, best
    first. `units` is a table of how far a side's chance drops when it alone may not buy a kind of unit.
    """

    verdict: str = figure(means="The answer in words.")
    fair: bool = figure(means="Whether the attacker's chance is close to 50% at every budget.")
    never_bought: tuple[str, ...] = figure(means="The kinds of unit that neither side buys at any budget.")
    advice: str | None = figure(means="The best suggestion, or None if the rules are fair or nothing helps.")
    suggestions: tuple[Suggestion, ...]
    units: Table

    @property
    def summary(self) -> Summary:
        facts = [("Verdict", self.verdict), *(("Suggestion", _effect(each)) for each in self.suggestions)]
        table = replace(self.table, title="When both sides buy their best army")
        return Summary(self.table.title, facts, [table, self.units], self.notes)


def _span(wins: Sequence[Number]) -> str:
    return " to ".join(dict.fromkeys(percent(win, 1) for win in (min(wins), max(wins))))


def _effect(suggestion: Suggestion) -> str:
    return (
        f"With {suggestion.changes}, the attacker wins {_span(suggestion.after)} instead of "
        f"{_span(suggestion.before)}. That is {'fair' if suggestion.fair else 'better, but not yet fair'}."
    )


def _verdict(now: Trial, helped: bool) -> str:
    chance = f"When both sides buy their best army, the attacker wins {_span(now.wins)} of the time"
    favoured = {"attacker" if 2 * win > 1 else "defender" for win in now.wins if now.excess(win)}
    if not favoured:
        sentences = [f"{chance}, which is fair."]
    elif len(favoured) == 1:
        sentences = [f"{chance}, which favours the {favoured.pop()}."]
    else:
        sentences = [f"{chance}, so the budget decides which side is favoured."]
    if now.unused:
        plurals = (now.rules.unit(name).plural for name in now.unused)
        sentences.append(f"Nobody buys {' or '.join(plurals)}.")
    if not (now.fair or helped):
        sentences.append("No change to the units that was tried helps.")
    return " ".join(sentences)


class _UnitSearch(ChangeSearch):
    """Keeps the changes that improve on the rules as given, and on each part of themselves that helps."""

    def __init__(self, now: Trial, choices: list[list[Change]]) -> None:
        super().__init__(now.rules, choices)
        self.now, self.tried = now, 0
        self.helpful: list[Trial] = []
        self._alone: dict[Change, Trial] = {}  # the changes that are worth combining

    def order(self, count: int) -> Iterable[Changes]:
        if self.now.fair or any(trial.fair for trial in self.helpful):
            return ()
        wanted: list[Changes] = [(change,) for each in self.choices for change in each]
        if count > 1:
            wanted = promising(self._alone, count, self._guess, _COMBINATIONS_GUESSED)[:_COMBINATIONS_TESTED]
        return track(wanted, "Testing changes")

    def judge(self, rules: Rules, changes: Changes) -> None:
        trial, now = Trial(rules, self.now.test, changes), self.now
        self.tried += 1
        if len(changes) == 1 and trial.wins != now.wins and set(trial.unused) <= set(now.unused):
            self._alone[changes[0]] = trial
        parts = [each for each in self.helpful if all(change in changes for change in each.changes)]
        if all(map(trial.improves_on, (now, *parts))):
            self.helpful.append(trial)

    def _guess(self, changes: Changes) -> float:
        """How far from even these changes would be if their effects added up."""
        by_budget = zip(self.now.wins, *(self._alone[change].wins for change in changes), strict=True)
        return sum(abs(sum(map(float, new)) - (len(new) - 1) * float(old) - 0.5) for old, *new in by_budget)


def _rows(trial: Trial) -> Iterable[tuple[Any, ...]]:
    for budget, bought, gain in zip(trial.test.budgets, trial.purchases, trial.gains, strict=True):
        yield trial.text, budget, bought.win, gain, plan_text(bought.attack), plan_text(bought.defence)


@question(ANY_BATTLE)
def unit_advice(
    rules: RulesLike,
    *,
    budgets: Number | Iterable[Number] | None = None,
    units: str | Iterable[str] | None = None,
    within: Number | str = "5%",
    every_unit: bool = False,
    vary: str | Iterable[str] | Mapping[str, Any] | None = None,
    top: int = 3,
    max_changes: int = 2,
    play: PlayLike = "optimal",
    exact: bool | None = False,
    on_territory: bool = False,
) -> UnitAdvice:
    """Find whether the units and their prices are fair, and which changes would make them fairer.

    Both sides get the same budget and buy their best army, as in `purchase_game`. The rules are fair if the
    attacker then wins about half the time. If they are not, each change is applied and tested, with both sides
    adapting to it, and only those that help are listed.

    Parameters
    ----------
    budgets
        The budgets to test. The default is three, which buy from 10 to 20 of the first unit and several of
        the dearest, or fewer where there are very many mixes.
    units
        The kinds of unit that are on sale. The default is all of them. Fewer kinds allow larger budgets.
    within
        How far from 50% the attacker's chance may be and still count as fair.
    every_unit
        Whether the rules count as fair only if every kind of unit is worth buying too.
    vary
        The settings that may change, as in `tune`. The default is each special unit's cost and dice.
    top
        The most suggestions to list.
    max_changes
        The most settings that one suggestion may change.
    exact
        The default gives floats, since many sets of rules are solved. `True` gives exact fractions.

    Returns
    -------
    UnitAdvice
        A `verdict` in words, whether the rules are `fair`, and the `suggestions`, each with its figures
        before and after.

    Examples
    --------
    >>> import exactrisk as er
    >>> found = er.fairness.unit_advice("clone-wars", budgets=20, vary={"tank_cost": [2, 4]})
    >>> best = found.suggestions[0]
    >>> f"{best.changes}: from {best.before[0]:.1%} to {best.after[0]:.1%}"
    'tank_cost=4: from 57.9% to 51.7%'
    """
    game, near = buying_rules(rules), parse_chance(within, "within")
    top, max_changes = whole(top, "top", 1), whole(max_changes, "max_changes", 1)
    named = on_sale(game, units)
    given = usual_budgets(game, named) if budgets is None else listed(budgets, "budgets")
    money = sorted({checked_budget(each, game, named) for each in given})
    kinds = [name for name in named if game.unit(name).cost <= money[-1]]
    wanted = unit_settings(game, kinds) if vary is None else vary
    choices = knobs(game, wanted) if wanted or vary is not None else []
    now = Trial(
        game, Conditions(money, kinds, solving_terms(play, exact, on_territory), near, bool(every_unit))
    )
    search = _UnitSearch(now, choices)
    search.run(max_changes)
    chosen = sorted(search.helpful, key=Trial.rank)[:top]
    notes = [
        f"Fair means that the attacker's chance is within {cell_text(100 * near)} points of 50% at every "
        f"budget{', and that every kind of unit is bought' if every_unit else ''}.",
        "Gain over plain is the most that a side gains by buying its best army, when the other buys only "
        f"{game.unit(kinds[0]).plural}. A large gain punishes a player who does not know what to buy.",
    ]
    if not now.fair and not choices:
        notes.append("Only one kind of unit is on sale, so only the dice can change. Use tune for that.")
    elif not now.fair:
        notes.append(
            f"Of {search.tried:,} changes tried, {len(search.helpful):,} helped. A change is dropped if it makes "
            "an uneven budget worse, puts a unit out of use, or raises a gain over plain by more than "
            f"{cell_text(100 * near)} points. Changes are combined only if none is enough alone, and then "
            "only in the most promising ways."
        )
    if refusals := search.refusals:
        notes.append(f"{len(refusals):,} more could not be tested. The first was {refusals[0]}")
    if now.fair and now.unused:
        notes.append("To look for changes that get every kind of unit bought, set every_unit.")
    if dear := [game.unit(name).plural for name in named[1:] if money[-1] < 3 * game.unit(name).cost]:
        notes.append(
            f"No budget here buys three {' or '.join(dear)}, so this says little about their price. To test "
            "larger budgets, name a few kinds in units."
        )
    notes.append("This prices fighting in one battle. A unit may have other uses in a whole game.")
    columns = ("rules", "budget", "win", "gain_over_plain", "attacker_buys", "defender_buys")
    rows = [row for trial in (now, *chosen) for row in _rows(trial)]
    lost = ("attacker_loses", "defender_loses")
    title = (
        f"How far a side's chance drops if it alone may not buy a unit, at a budget of {cell_text(money[-1])}"
    )
    return UnitAdvice(
        Table(f"Advice on the units of {game.label}", columns, rows, columns[2:4]),
        recorded(now.about, method="each purchase is solved as a zero-sum game", on_sale=kinds),
        notes + cap_notes(game),
        verdict=_verdict(now, bool(chosen)),
        fair=now.fair,
        never_bought=now.unused,
        advice=chosen[0].text if chosen else None,
        suggestions=tuple(Suggestion(t.text, t.rules, now.wins, t.wins, t.fair) for t in chosen),
        units=Table(title, ("unit", "cost", *lost), now.worth(), lost).named(),
    )
