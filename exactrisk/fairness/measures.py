"""Measures: one number from a set of rules, named in a few words or given as a function."""

from __future__ import annotations

import numbers
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from exactrisk.base.chance import Exact, Number
from exactrisk.base.display import Table, cell_text
from exactrisk.base.errors import ExactRiskError, TooLarge, nearest, shown
from exactrisk.base.estimate import Estimate
from exactrisk.base.result import Result, result
from exactrisk.battles import showdown
from exactrisk.battles.battle import Battle, battle
from exactrisk.combat.showdown import recruiting
from exactrisk.combat.showdown.cards import showdown_of, sure_lead
from exactrisk.fairness.metrics.attrition import BreakEven, break_even, full_dice_attrition
from exactrisk.fairness.metrics.exchange_rate import ExchangeRate, exchange_rate
from exactrisk.fairness.metrics.purchase_game import purchase_game
from exactrisk.fairness.metrics.ranges import listed
from exactrisk.fairness.metrics.upsets import band, doubt, upsets
from exactrisk.fairness.metrics.value_of_skill import skill_up_to
from exactrisk.fairness.purchase import best_buy
from exactrisk.fairness.sampling import Sampler, interval
from exactrisk.fairness.variants import Solving, assumptions, has_dice
from exactrisk.rules.battle_uses import only_units_of
from exactrisk.rules.model import Rules
from exactrisk.rules.questions import Call

if TYPE_CHECKING:
    from exactrisk.fairness.whole_games.games import Games

MeasureLike: TypeAlias = str | Callable[[Rules], Any]

SCREEN = 9
_COUNT = r"(\d{1,9})"
_BATTLE = r"(.+?) (?:v|vs|vs\.|versus|against) (.+)"
_UNIT = rf"(.+?)(?: behind {_COUNT})?"


def _fight(rules: Rules, solving: Solving, attackers: Any, defenders: Any) -> Battle | None:
    """The battle, where an army of "full" is its territory's cap; None if there is no such cap."""
    if attackers.casefold() == "full":
        staying = 0 if solving["on_territory"] else rules.stay_behind
        attackers = rules.attacker.cap and rules.attacker.cap - staying
    if defenders.casefold() == "full":
        defenders = rules.defender.cap
    return None if None in (attackers, defenders) else battle(attackers, defenders, rules, **solving)


def _of_battle(read: Callable[[Battle], Any]) -> Callable[..., Any]:
    return lambda *given: read(fight) if (fight := _fight(*given)) else None


def _rates(rules: Rules, solving: Solving, unit: str, screen: str | None) -> ExchangeRate:
    return exchange_rate(unit, rules, screen=SCREEN if screen is None else int(screen), **solving)


def _upset(rules: Rules, solving: Solving, size: str) -> Number:
    return upsets(rules, size=int(size), ratios="3/2", **solving).upset


def _skill(rules: Rules, solving: Solving, size: str) -> Number:
    gains = skill_up_to(int(size), rules, solving)
    return max(gains.attacker_gain, gains.defender_gain)


def _best(rules: Rules, solving: Solving, role: str, size: str) -> Number:
    return best_buy(rules.cost(int(size)), int(size), rules, role=role, **solving).chance


def _purchase(rules: Rules, solving: Solving, budget: str) -> Number:
    return purchase_game(int(budget), rules, **solving).win


def _worth(rules: Rules, solving: Solving, unit: str, screen: str | None) -> Number | None:
    rates = _rates(rules, solving, unit, screen)
    return rates.rate / rates.price if rates.price and rates.rate is not None else None


def _break_even(rules: Rules, solving: Solving, size: str) -> BreakEven:
    return break_even(rules, up_to=int(size), **solving)


def _rolls(rules: Rules, given: str | None, **limits: int) -> int:
    return recruiting.checked_rolls(None if given is None else int(given), showdown_of(rules), **limits)


def _showdown_upset(rules: Rules, size: str) -> Number:
    small, large = int(size), -(-3 * int(size) // 2)
    attack, defence = showdown.battle(small, large, rules), showdown.battle(large, small, rules)
    return Exact(attack.win + 1 - defence.win) / 2


def _cards_decide(rules: Rules, given: str | None) -> Number:
    rolls = _rolls(rules, given, most=recruiting.MAX_STUDY_ROLLS)
    return recruiting.first_battle(rolls, rolls, showdown_of(rules)).cards_decide


def _recruits(rules: Rules, given: str | None) -> Number:
    return recruiting.recruited(_rolls(rules, given), showdown_of(rules)).mean


def _wins_again(rules: Rules) -> Number:
    return recruiting.feud(2, _rolls(rules, None), showdown_of(rules))[0][0]


def _seat_wins(games: Games, seat: str) -> Estimate | None:
    team = games.run.match.team
    if not 1 <= int(seat) <= len(team):
        raise ExactRiskError(f"There is no seat {seat} in a game of {len(team)} players.")
    return games.wins[team[int(seat) - 1]] if games.wins else None


class _Kind(NamedTuple):
    """A measure that has words. Each way of reading it also gets the groups of its `pattern`."""

    example: str
    pattern: str = ""  # if the example is not the only way to write it
    is_chance: bool = False
    dice: Callable[..., Any] | None = None  # from rules with dice battles, and how those are solved
    cards: Callable[..., Any] | None = None  # from rules that settle a battle by strength and cards
    games: Callable[..., Any] | None = None  # from whole games


_WIN = _Kind(
    "10 v 10",
    rf"(?:win )?{_BATTLE}",
    is_chance=True,
    dice=_of_battle(lambda fight: fight.win),
    cards=lambda rules, attackers, defenders: showdown.battle(attackers, defenders, rules).win,
)
_KINDS = (
    _Kind("attrition", dice=lambda r, s: full_dice_attrition(r, r.units[0], r.units[0], s["play"])),
    _Kind(
        "break-even 10",
        rf"break[-_ ]?even {_COUNT}",
        dice=lambda *given: _break_even(*given).attackers,
        cards=lambda rules, size: showdown.needed(size, "1/2", rules)[0],
    ),
    _Kind("equal lead 30", rf"equal[-_ ]lead {_COUNT}", dice=lambda *of: _break_even(*of).equal_leads_from),
    _Kind("upset 10", rf"upset {_COUNT}", is_chance=True, dice=_upset, cards=_showdown_upset),
    _Kind("doubt 10", rf"doubt {_COUNT}", dice=lambda r, s, n: doubt(r, r.units[0], r.army(int(n)), s)),
    _Kind("band 10 v 10", rf"band {_BATTLE}", dice=_of_battle(band)),
    _Kind("rounds 10 v 10", rf"rounds {_BATTLE}", dice=_of_battle(lambda fight: fight.rounds.mean)),
    _Kind("skill 10", rf"skill {_COUNT}", is_chance=True, dice=_skill),
    _Kind("best attack 10", rf"best (attack|defence|defense) {_COUNT}", is_chance=True, dice=_best),
    _Kind("purchase 20", rf"purchase {_COUNT}", is_chance=True, dice=_purchase),
    _Kind("rate tank", rf"rate {_UNIT}", dice=lambda *given: _rates(*given).rate),
    _Kind("worth tank", rf"worth {_UNIT}", dice=_worth),
    _Kind("sure lead", cards=lambda rules: sure_lead(showdown_of(rules))),
    _Kind("cards decide", rf"cards decide(?: {_COUNT})?", is_chance=True, cards=_cards_decide),
    _Kind("recruits", rf"recruits(?: {_COUNT})?", cards=_recruits),
    _Kind("jackpot share", is_chance=True, cards=lambda rules: recruiting.jackpot_share(showdown_of(rules))),
    _Kind("winner wins again", is_chance=True, cards=_wins_again),
    _WIN,  # after the others that hold a battle, since it would take their words for an army
    _Kind("seat edge", is_chance=True, games=lambda games: games.largest_edge),
    _Kind("seat 1 wins", r"seat (\d{1,3}) wins", is_chance=True, games=_seat_wins),
    _Kind("median rounds", "median (?:rounds|length)", games=lambda games: games.rounds_within(0.5)),
    _Kind("mean rounds", "mean (?:rounds|length)", games=lambda games: games.mean_rounds),
    _Kind("long games", games=lambda games: games.rounds_within(0.95)),
    _Kind("unfinished", "unfinished(?: games)?|stalemates", is_chance=True, games=lambda g: g.unfinished),
)


def _parsed(text: str) -> tuple[_Kind, tuple[Any, ...]] | None:
    """The kind of measure that these words name, and the counts and armies in them."""
    for kind in _KINDS:
        if found := re.fullmatch(kind.pattern or kind.example, text, re.IGNORECASE):
            return kind, found.groups()
    return None


_AGAINST = (
    f"beside {SCREEN} plain units unless stated, against as many plain units, as the mean of both roles"
)
_MEANINGS = {
    "attrition": "the attackers lost for each defender killed, between large armies",
    "break-even": "the fewest attackers that beat that many defenders at least half the time",
    "equal lead": "the size from which an equal attacker is favoured, among armies up to that size",
    "upset": "the chance that an army of that size beats one half as large again, as the mean of both roles",
    "doubt": "the extra attackers that lift the chance against that defence from 10% to 90%, divided by those "
    "needed for 50%. It is larger where luck matters more",
    "band": "the distance between the 10% and 90% points of attackers left minus defenders left",
    "rounds": "the mean number of rounds in that battle",
    "skill": "the most that best play gains over always rolling the strongest units, in battles up to that size",
    "best": "the chance of the best army that costs as much as that many plain units, against those plain units",
    "purchase": "the attacker's chance when both sides buy their best army with that budget",
    "rate": f"the plain units that one such unit replaces, {_AGAINST}",
    "worth": f"the plain units that one such unit replaces, divided by its price, {_AGAINST}",
    "seat edge": "how far the most favoured or least favoured seat or team is from an equal share of the wins",
    "median rounds": "the round by which half of the games are over. A round is one turn for each seat",
    "mean rounds": "the mean length of a game. A round is one turn for each seat",
    "long games": "the round by which 95% of the games are over",
    "unfinished": "the share of the games that were stopped because they did not end",
    "sure lead": "the lead in soldiers with which the attacker wins whatever the cards",
    "cards decide": "the chance that the cards decide a battle between players who have recruited equally often",
    "recruits": "the mean number of soldiers that a player recruits between two moves, or in that many rolls",
    "jackpot share": "the share of all recruits that comes from the die's best face",
    "winner wins again": "the chance that the winner of one battle also wins the next, after both have recruited",
}


def meanings(measures: Iterable[Measure]) -> list[str]:
    """What each named measure is, as notes."""
    names = [measure.name for measure in measures]
    return [
        f"{word.capitalize()}: {text}."
        for word, text in _MEANINGS.items()
        if any(f"{name} ".startswith(f"{word} ") for name in names)
    ]


@dataclass(frozen=True)
class Measure:
    """A named reading of a set of rules. It gives a number, yes or no, or None where it has no value."""

    name: str
    read: Callable[[Rules], Any]
    is_chance: bool = False
    of_games: Callable[[Games], Any] | None = None  # set where the measure is sampled from whole games

    def __call__(self, rules: Rules) -> Any:
        value = self.read(rules)
        value = value.item() if hasattr(value, "item") and getattr(value, "ndim", 1) == 0 else value
        if value is None or isinstance(value, numbers.Integral | Fraction | float):
            return None if isinstance(value, float) and value != value else value
        raise BadMeasure(
            f"The measure {self.name} gave a {type(value).__name__}.",
            "Return one number, such as a battle's .win.",
        )


def units_measured(call: Call, names: Iterable[str]) -> str:
    """Withdraw the kinds of unit that these measures never field, where their names are their own words."""
    if any(isinstance(call.arguments.get(each), Mapping) for each in ("measures", "targets")):
        return ""
    armies: list[Any] = []
    for name in names:
        kind, parts = _parsed(name) or (_Kind(""), ())
        if kind.example.endswith("10 v 10"):
            armies += parts
        elif kind.example.startswith(("attrition", "break-even", "equal lead", "upset", "doubt")):
            armies.append(1)
        else:  # it may buy, or range over, every unit
            return ""
    return only_units_of(call, armies)


class BadMeasure(ExactRiskError):
    """A measure that is at fault under any rules."""


def as_measure(
    given: Any, solving: Solving, name: str | None = None, sampler: Sampler | None = None
) -> Measure:
    """A measure from its words, or from a function of the rules."""
    if callable(given):
        own = getattr(given, "__name__", "<")
        return Measure(name or ("measure" if own.startswith("<") else own.replace("_", " ")), given)
    text = " ".join(given.split()) if isinstance(given, str) and len(given) < 1000 else ""
    if not (parsed := _parsed(text)):
        examples = [kind.example for kind in _KINDS]
        close = nearest(text, examples)
        hint = f"Did you mean {close!r}? " if close else ""
        raise ExactRiskError(
            f"Cannot read the measure {shown(given)}.", f"{hint}Write one like these: {', '.join(examples)}."
        )
    (kind, parts), name = parsed, name or text
    if not (read := kind.games):
        return Measure(name, partial(_of_rules, text, kind, parts, solving), kind.is_chance)
    if sampler is None:
        raise ExactRiskError(f"{name!r} is measured by playing whole games.", "Use compare or tune for it.")
    return Measure(
        name, lambda rules: read(sampler.played(rules), *parts), kind.is_chance, lambda g: read(g, *parts)
    )


def _of_rules(text: str, kind: _Kind, parts: tuple[Any, ...], solving: Solving, rules: Rules) -> Any:
    if has_dice(rules):
        if kind.dice:
            return kind.dice(rules, solving, *parts)
        raise ExactRiskError(
            f"{text!r} measures battles that are settled by strength and cards, and {rules.label} has none."
        )
    if kind.cards:
        return kind.cards(rules, *parts)
    examples = dict.fromkeys(each.example for each in (_WIN, *_KINDS) if each.cards)
    raise ExactRiskError(
        f"{text!r} measures dice battles, and {rules.label} has none.",
        f"Use one like these: {', '.join(examples)}.",
    )


def measured(
    measure: Measure, variants: Mapping[str, Rules], required: bool = True
) -> tuple[list[Any], list[str]]:
    """A measure under each variant, and a note for each that has no value.

    A `required` measure is refused if no variant has a value.
    """
    values, refusals = [], {}
    for label, rules in variants.items():
        try:
            values.append(measure(rules))
        except (BadMeasure, TooLarge):
            raise
        except ExactRiskError as error:
            values.append(None)
            refusals[label] = error
    if required and len(refusals) == len(variants):
        raise next(iter(refusals.values()))
    return values, [f"No {measure.name} for {label}: {error}" for label, error in refusals.items()]


def about_measures(
    measures: Sequence[Measure],
    variants: Collection[Rules],
    values: Iterable[Any],
    solving: Solving,
    sampler: Sampler,
) -> dict[str, Any]:
    """The assumptions of the battles that were solved for these measures, and of the games that were played."""
    about = assumptions(variants, solving, values)
    if all(measure.of_games for measure in measures):
        about = {"rules": about["rules"]}
    return about | sampler.about() if any(measure.of_games for measure in measures) else about


@result
class Measurements(Result):
    """The base of a result that holds the same measures for several sets of rules."""

    chances: Sequence[str]  # the measures that print as percentages
    sampled: Sequence[str]  # the measures that come with an interval
    about: Mapping[str, Any]
    notes: Sequence[str]

    def _with_intervals(
        self,
        title: str,
        columns: list[str],
        rows: Sequence[Sequence[Any]],
        values: Sequence[Mapping[str, Any]],
    ) -> Table:
        """A table that ends with both ends of each sampled measure. `values` has the measures of each row."""
        ends = {f"{name} {end}": name for name in self.sampled for end in ("low", "high")}
        rows = [
            (*row, *(end for name in self.sampled for end in interval(each[name])))
            for row, each in zip(rows, values, strict=True)
        ]
        chances = [*self.chances, *(end for end, name in ends.items() if name in self.chances)]
        return Table(title, named_apart([*columns, *ends]), rows, chances)

    def _text(self, measure: str, value: Any) -> str:
        """A value as a reader sees it, with its interval if it was sampled."""
        if not isinstance(value, Estimate):
            return cell_text(value, measure in self.chances)
        if measure in self.chances:
            return value.text(".2%")
        return Estimate(round(value, 1), round(value.low, 1), round(value.high, 1)).text("g")


def named_apart(names: list[str]) -> list[str]:
    """The names, with a number after each that repeats an earlier one."""
    apart: list[str] = []
    for name in names:
        unique, number = name, 1
        while unique in apart:
            number += 1
            unique = f"{name} ({number})"
        apart.append(unique)
    return apart


def entries(given: Any, what: str) -> list[tuple[str | None, Any]]:
    """(name, item) pairs from a mapping, a list or a single item."""
    if isinstance(given, Mapping):
        return [(str(name), given[name]) for name in listed(list(given), what)]
    return [(None, item) for item in listed(given, what)]
