"""Advice on units. Each suggestion is applied, and the purchase is solved again with both sides adapting."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, Number, parse_chance, percent
from exactrisk.base.display import Summary, Table, cell_text
from exactrisk.base.errors import TooLarge, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.metrics.purchase_game import Bought, Market, on_sale, plan_text
from exactrisk.fairness.metrics.ranges import QUICK_PHASED_ARMIES, cap_notes, listed, recorded
from exactrisk.fairness.purchase import affordable, buying_rules, checked_budget, slack
from exactrisk.fairness.tuning.candidates import Changes, ChangeSearch, changes_text, promising
from exactrisk.fairness.tuning.knobs import Change, knobs, unit_settings
from exactrisk.fairness.variants import Solving, solving_terms
from exactrisk.rules.battle_uses import ANY_BATTLE
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import question

_USUAL_ARMIES = 600  # the most that a budget may allow, when the user names none
_NOTICEABLE = Exact(1, 200)  # a change must move the chances by this much to be worth making
_COMBINATIONS_TESTED = 12
_COMBINATIONS_GUESSED = 100_000


def usual_budgets(rules: Rules, kinds: Sequence[str]) -> list[Exact]:
    """Budgets that buy 10 to 20 plain units and 3 to 6 of the dearest, or as near as can be solved quickly."""
    costs = [Exact(rules.unit(name).cost) for name in kinds]
    most = _USUAL_ARMIES if combat_for(rules).plain_dice else QUICK_PHASED_ARMIES * (1 if kinds[2:] else 2)
    wanted, largest = 2 * max(10, math.ceil(3 * max(costs) / costs[0])), 1
    with suppress(TooLarge):
        while largest < wanted and len(affordable(Exact((largest + 1) * costs[0]), rules, kinds)) <= most:
            largest += 1
    return sorted({Exact(math.ceil(largest * quarters / 4) * costs[0]) for quarters in (2, 3, 4)})


class Conditions(NamedTuple):
    """What every trial of one search shares. A chance that is `within` 50% counts as even."""

    budgets: Sequence[Exact]
    kinds: Sequence[str]  # those on sale; the first is the plain unit
    solving: Solving
    within: Exact = Exact(0)
    every_unit: bool = False  # whether each kind must also be bought


class Trial:
    """The purchase under `rules` at each of the budgets that are tested."""

    def __init__(self, rules: Rules, test: Conditions, changes: Changes = ()) -> None:
        self.rules, self.test, self.changes = rules, test, changes
        self.text = changes_text(changes) or "as given"
        market = Market(rules, [test.budgets[-1]] * 2, test.kinds, test.solving)
        self.about = market.about
        self.purchases = [market.solve((budget, budget)) or _NOTHING for budget in test.budgets]
        self.wins = tuple(bought.win for bought in self.purchases)
        self.gains = [_gain_over_plain(market, budget, test.kinds[1:]) for budget in test.budgets]
        self._market = None if changes else market  # tables are large, and only the first is read again

    @cached_property
    def unused(self) -> tuple[str, ...]:
        """The kinds that nobody buys at any budget."""
        armies = [army for bought in self.purchases for army in (*bought.attack, *bought.defence)]
        return tuple(name for name in self.test.kinds if not any(army[name] for army in armies))

    def excess(self, win: Number) -> Number:
        """How far a chance lies outside the range that counts as even."""
        return max(abs(win - Exact(1, 2)) - self.test.within - slack(self.about), 0)

    @property
    def _unevenness(self) -> Number:
        return sum(map(self.excess, self.wins)) / len(self.wins)

    @property
    def fair(self) -> bool:
        """Whether the rules meet the target."""
        return not (self._unevenness or (self.test.every_unit and self.unused))

    def improves_on(self, other: Trial) -> bool:
        """Whether this is noticeably better than `other` in one way, and worse in none."""
        harms = (
            any(self.excess(new) > other.excess(old) for new, old in zip(self.wins, other.wins, strict=True))
            or not set(self.unused) <= set(other.unused)
            or any(
                (new or 0) - (old or 0) > self.test.within
                for new, old in zip(self.gains, other.gains, strict=True)
            )
        )
        evener = other._unevenness - self._unevenness >= _NOTICEABLE
        wider = self.test.every_unit and len(self.unused) < len(other.unused)
        return not harms and ((self.fair and not other.fair) or evener or wider)

    def rank(self) -> tuple[Any, ...]:
        """Fair rules first, then those with fewer changes, then those nearest to 50%, then whole numbers."""
        distance = sum(abs(win - Exact(1, 2)) for win in self.wins)
        halves = sum(
            isinstance(change.value, float) and not change.value.is_integer() for change in self.changes
        )
        # Rounded, so that the last digits of floats do not decide between changes that do equally well.
        unevenness, nearness = round(float(self._unevenness), 9), round(float(distance), 9)
        return not self.fair, unevenness, len(self.changes), nearness, halves

    def worth(self) -> list[tuple[Any, ...]]:
        """Each kind, its cost, and how far the attacker's and the defender's chances drop without it."""
        units = map(self.rules.unit, self.test.kinds)
        return [(u.name, u.cost, self._loss([u.name], []), self._loss([], [u.name])) for u in units]

    def _loss(self, *barred: Sequence[str]) -> Number | None:
        assert self._market, "only the rules as given keep their table"
        if not (without := self._market.solve([self.test.budgets[-1]] * 2, barred)):
            return None
        gap: Any = abs(without.win - self.wins[-1])
        return gap if gap > slack(self.about) else 0 * gap


_NOTHING = Bought(Exact(0), {}, {})  # no attack can be bought, so none wins


def _gain_over_plain(market: Market, budget: Exact, special: Sequence[str]) -> Number | None:
    """The most that either side gains by buying freely, when the other buys only the first kind."""
    plain, attack, defence = (
        market.solve((budget, budget), barred)
        for barred in ((special, special), ([], special), (special, []))
    )
    return max(attack.win - plain.win, plain.win - defence.win) if plain and attack and defence else None


def price_check(before: Rules, after: Rules, solving: Solving) -> str:
    """A note on what rules that were priced against plain units do once both sides may buy."""
    warning = (
        "This target prices a unit against an opponent who does not adapt, so it may not make a fair game."
    )
    kinds = on_sale(before, None)
    budget = usual_budgets(before, kinds)[0]
    test = Conditions([budget], kinds, solving | {"exact": False})
    try:
        old, new = Trial(before, test), Trial(after, test)
    except TooLarge:
        return f"{warning} Test the result with unit_advice."
    unused = " or ".join(after.unit(name).plural for name in new.unused)
    return (
        f"{warning} When both sides buy their best army for {budget}, the attacker wins "
        f"{percent(old.wins[0], 1)} as given and {percent(new.wins[0], 1)} with the first candidate"
        f"{f', and then nobody buys {unused}' if unused else ''}. unit_advice searches with both sides adapting."
    )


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
