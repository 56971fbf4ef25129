"""Measures: one number from a set of rules, named in a few words or given as a function."""

from __future__ import annotations

import numbers
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from exactrisk.base.errors import ExactRiskError, nearest, shown
from exactrisk.battles.battle import Battle, battle
from exactrisk.fairness.metrics.attrition import break_even
from exactrisk.fairness.metrics.exchange_rate import exchange_rate, rate_over_price
from exactrisk.fairness.metrics.purchase_game import purchase_game
from exactrisk.fairness.metrics.ranges import listed
from exactrisk.fairness.metrics.rounds import full_dice_attrition
from exactrisk.fairness.metrics.upsets import band, doubt, upsets
from exactrisk.fairness.metrics.value_of_skill import value_of_skill
from exactrisk.fairness.purchase import best_buy
from exactrisk.fairness.sampling import SAMPLED, Sampler
from exactrisk.fairness.variants import Solving, has_dice, showdown_of
from exactrisk.rules.model import Rules

MeasureLike: TypeAlias = str | Callable[[Any], Any]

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


def _rates(rules: Rules, solving: Solving, unit: str, screen: str | None) -> Any:
    return exchange_rate(unit, rules, screen=SCREEN if screen is None else int(screen), **solving)


def _worth(*given: Any) -> Any:
    return rate_over_price(_rates(*given))


def _skill(rules: Rules, solving: Solving, size: str) -> Any:
    gains = value_of_skill(
        rules, up_to=int(size), exact=solving["exact"], on_territory=solving["on_territory"]
    )
    return max(gains["attacker_gain"], gains["defender_gain"])


def _best(rules: Rules, solving: Solving, role: str, size: str) -> Any:
    return best_buy(rules.cost(int(size)), int(size), rules, role=role, **solving).chance


def _break_even(figure: str) -> Callable[..., Any]:
    return lambda rules, solving, size: break_even(rules, up_to=int(size), **solving)[figure]


# An example of each, its pattern, whether it is a chance, and how it is read from rules with dice.
_NAMED: list[tuple[str, str, bool, Callable[..., Any] | None]] = [
    ("attrition", "attrition", False, lambda r, s: full_dice_attrition(r, r.units[0], r.units[0], s["play"])),
    ("break-even 10", rf"break[-_ ]?even {_COUNT}", False, _break_even("attackers")),
    ("equal lead 30", rf"equal[-_ ]lead {_COUNT}", False, _break_even("equal_leads_from")),
    (
        "upset 10",
        rf"upset {_COUNT}",
        True,
        lambda r, s, n: upsets(r, size=int(n), ratios="3/2", **s)["upset"],
    ),
    ("doubt 10", rf"doubt {_COUNT}", False, lambda r, s, n: doubt(r, r.units[0], r.army(int(n)), **s)),
    ("band 10 v 10", rf"band {_BATTLE}", False, _of_battle(band)),
    ("rounds 10 v 10", rf"rounds {_BATTLE}", False, _of_battle(lambda fight: fight.rounds.mean)),
    ("skill 10", rf"skill {_COUNT}", True, _skill),
    ("best attack 10", rf"best (attack|defence|defense) {_COUNT}", True, _best),
    ("purchase 20", rf"purchase {_COUNT}", True, lambda r, s, n: purchase_game(int(n), r, **s).win),
    ("rate tank", rf"rate {_UNIT}", False, lambda *given: _rates(*given)["rate"]),
    ("worth tank", rf"worth {_UNIT}", False, _worth),
    ("sure lead", "sure lead", False, None),
    ("cards decide", rf"cards decide(?: {_COUNT})?", True, None),
    ("recruits", rf"recruits(?: {_COUNT})?", False, None),
    ("jackpot share", "jackpot share", True, None),
    ("winner wins again", "winner wins again", True, None),
    ("10 v 10", rf"(?:win )?{_BATTLE}", True, _of_battle(lambda fight: fight.win)),
]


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
    read: Callable[[Any], Any]
    is_chance: bool = False
    of_games: Callable[[Any], Any] | None = None  # set where the measure is sampled from whole games

    def __call__(self, rules: Any) -> Any:
        value = self.read(rules)
        value = value.item() if hasattr(value, "item") and getattr(value, "ndim", 1) == 0 else value
        if value is None or isinstance(value, numbers.Integral | Fraction | float):
            return None if isinstance(value, float) and value != value else value
        raise BadMeasure(
            f"The measure {self.name} gave a {type(value).__name__}.",
            "Return one number, such as a battle's .win.",
        )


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
    for example, pattern, is_chance, read in _NAMED:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return Measure(name or text, _reader(example, text, read, solving, found.groups()), is_chance)
    for _, pattern, is_chance, of_games in SAMPLED:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return _sampled(name or text, of_games, found.groups(), is_chance, sampler)
    examples = [example for example, *_ in (*_NAMED, *SAMPLED)]
    close = nearest(text, examples)
    raise ExactRiskError(
        f"Cannot read the measure {shown(given)}.{f' Did you mean {close!r}?' if close else ''} "
        f"Write one like these: {', '.join(examples)}."
    )


def _sampled(
    name: str, read: Callable[..., Any], parts: tuple[Any, ...], is_chance: bool, sampler: Sampler | None
) -> Measure:
    if sampler is None:
        raise ExactRiskError(f"{name!r} is measured by playing whole games.", "Use compare or tune for it.")
    return Measure(
        name, lambda rules: read(sampler.played(rules), *parts), is_chance, lambda g: read(g, *parts)
    )


def _reader(
    example: str, text: str, read: Callable[..., Any] | None, solving: Solving, parts: tuple[Any, ...]
) -> Callable[[Any], Any]:
    def reading(rules: Any) -> Any:
        if read and has_dice(rules):
            return read(rules, solving, *parts)
        if not showdown_of(rules):
            needs = "dice battles" if read else "battles that are settled by strength and cards"
            raise ExactRiskError(f"{text!r} measures {needs}, and {rules.label} has none.")
        from exactrisk.fairness import showdowns

        if example not in showdowns.READERS:
            raise ExactRiskError(
                f"{text!r} measures dice battles, and {rules.label} has none.",
                f"Use one like these: {', '.join(showdowns.READERS)}.",
            )
        return showdowns.read(example, rules, parts)

    return reading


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
