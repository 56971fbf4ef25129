"""A report's closing sections on battles: which conclusions flip, and the nearest even dice."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from exactrisk.battles.battle import battle
from exactrisk.fairness.measures import MeasureLike
from exactrisk.fairness.metrics.purchase_game import purchase_game
from exactrisk.fairness.tuning.targets import Target
from exactrisk.fairness.tuning.tune import tune
from exactrisk.output.papers import exhibits
from exactrisk.output.papers.advice import SETTINGS
from exactrisk.output.papers.exhibits import (
    LARGE,
    SIZE,
    Headline,
    Metric,
    basis,
    candidate_table,
    exactness,
    flip_table,
    value_of,
)
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.study_battles import EVEN, NEAR, lean
from exactrisk.output.papers.study_purchase import Purchase
from exactrisk.output.papers.wording import name, num, pct, points
from exactrisk.rules.model import ROLES, Rules
from exactrisk.rules.respelling import setting_name

_MOST_OPTIONS = 12
_MOST_TRIES, _TRIES_WITH_PHASES = 250, 30
_ROLLS_TO_LIST = 1_000_000  # over a whole search, so that large dice get fewer tries
_BATTLES = {f"{SIZE} v {SIZE}": exhibits.EQUAL, f"{LARGE} v {LARGE}": exhibits.EQUAL_LARGE}


def _headline(label: str, measure: MeasureLike, rules: Rules) -> Headline:
    """The conclusion that a chance is fair, or favours the side that it does."""
    now = value_of(Metric(label, measure), rules)
    if abs(now - EVEN) <= NEAR:
        return Headline(label, Target(measure, EVEN, within=NEAR))
    return Headline(
        label, Target(measure, above=EVEN + NEAR) if now > EVEN else Target(measure, below=EVEN - NEAR)
    )


def _headlines(rules: Rules, purchase: Purchase | None) -> list[Headline]:
    if rules.showdown:
        equal = f"{rules.showdown.start} v {rules.showdown.start}"
        return [
            _headline("Equal armies", equal, rules),
            *(
                Headline(label, Target(measure, **{"above" if now > EVEN else "at_most": EVEN}))  # type: ignore[arg-type]
                for label, measure in (
                    ("Cards decide", "cards decide"),
                    ("Recruits from the best face", "jackpot share"),
                )
                for now in [value_of(Metric(label, measure), rules)]
            ),
        ]
    headlines = [_headline(label, metric.measure, rules) for label, metric in _BATTLES.items()]
    if purchase is not None:
        budget, kinds = purchase.budgets[len(purchase.budgets) // 2], purchase.kinds
        label = f"Both buy with {num(budget)}"
        headlines.append(
            _headline(label, lambda each: purchase_game(budget, each, units=kinds, exact=False).win, rules)
        )
    return headlines


def sensitivity(paper: Paper, rules: Rules, purchase: Purchase | None) -> None:
    """The main results under each option of the rules. `purchase` adds one of its budgets to them."""
    readings = {}
    for option, effect in rules.available_options.items():
        with suppress(ValueError):  # it contradicts an option in force
            if option not in rules.options:
                readings[f"{option}: {effect}" if effect else option] = rules.adjusted(option)
    readings = dict(list(readings.items())[-_MOST_OPTIONS:])  # a file's own options come last
    if readings:
        caption = (
            f"The attacker's chance{', and two other shares,' * bool(rules.showdown)} under each option."
        )
        flips = flip_table(paper, caption, rules, _headlines(rules, purchase), readings)
        under = len({reading for _, reading in flips})
        others = ", or if another share crosses a half" * bool(rules.showdown)
        paper.say(
            f"""The rules come with _options_, which are other readings of them or small changes to them. @readings
            repeats the main results under {len(readings)} options, one at a time. A conclusion _flips_ if a battle that
            was fair, or favoured one side, no longer does{others}. That happens under {under or "none"} of them. Two
            options together may flip what neither does alone."""
        )
    else:
        paper.say(
            "These rules offer no options, so there is no other reading under which to repeat the results."
        )
    if 0 < rules.stay_behind < SIZE:
        counted = battle(SIZE, SIZE, rules, on_territory=True).win
        paper.say(
            f"""The way of counting matters too. If {SIZE} attackers include the {rules.stay_behind} that must stay
            behind, they beat {SIZE} defenders {pct(counted)} of the time, which {lean(counted)}."""
        )


def how_it_was_tested(paper: Paper) -> None:
    """The opening of the advice."""
    paper.say(
        """Advice is a claim like any other, so we applied each change and measured again before printing it. Each was
        tested alone, against the game as it is now. What is already fair gets no advice."""
    )


def _tries(rules: Rules) -> int:
    """How many rule sets to try, from the sorted rolls of a round with one more die a side."""
    rolls = math.prod(
        math.comb(len(rules.units[0].die(role).faces) + rules.side(role).dice, rules.side(role).dice + 1)
        for role in ROLES
    )
    return max(12, min(_MOST_TRIES, 2 * _ROLLS_TO_LIST // rolls))


def _search_terms(rules: Rules) -> dict[str, Any]:
    if rules.phased:
        return {"max_tries": _TRIES_WITH_PHASES}
    plain = setting_name(rules.units[0].name)
    vary: dict[str, object] = {"ties": None}
    for role, use in zip(ROLES, ("attack", "defence"), strict=True):
        dice, die = rules.side(role).dice, rules.units[0].die(role)
        vary[f"{role}_dice"] = [count for count in (dice - 1, dice + 1) if count]
        # A loaded die has no next size, so plain dice are tried in its place.
        sides = len(die.faces) if die.is_fair else 6
        setting = f"{role}_sides" if die == rules.side(role).plain else f"{plain}_{use}"
        vary[setting] = range(max(2, sides - 2), max(sides + 3, 7))
    return {"vary": vary, "max_tries": _tries(rules)}


def even_dice(paper: Paper, rules: Rules) -> str:
    """The smallest change that makes equal plain armies even, and its measured effect."""
    if rules.showdown:
        paper.say(
            """*The battle.* These rules have no prices or battle dice to adjust. A change to the cards or to
            recruiting alters how armies grow, and should be judged by whole games. So we advise none from battles."""
        )
        return ""
    aim = f"within {points(NEAR)} points of even at both {SIZE} and {LARGE} a side"
    before = [value_of(metric, rules) for metric in _BATTLES.values()]
    if all(abs(win - EVEN) <= NEAR for win in before):
        paper.say(f"*The battle.* Equal plain armies are already {aim}, so we advise no change.")
        return "Battles between equal armies are already fair, so we advise no change to them."
    targets = [Target(metric.measure, EVEN, within=NEAR) for metric in _BATTLES.values()]
    found = tune(rules, targets, top=3, max_changes=2, exact=exactness(rules), **_search_terms(rules))
    cut = "" if found.complete else " The search was cut short, and tried the smallest changes first."
    search = f"*The battle.* We changed up to two settings at a time, to bring equal plain armies {aim}.{cut}"
    if not found.met:
        paper.say(
            f"{search} None of the {found.tried:,} sets of rules that we tried does so, and we advise none."
        )
        return "No small change that we tried makes battles between equal armies fair."
    best = found.candidates[0]
    effect = f"from {pct(before[0])} to {pct(value_of(exhibits.EQUAL, best.rules))}"
    finding = f"""For even battles, set `{name(best.changes)}`, which moves the attacker's chance between armies of
    {SIZE} {effect}."""
    paper.say(
        f"""{search} @search has the best results. {SETTINGS} {finding} @effect shows what else that changes. Take this
        advice only if even battles are the aim: a game may want to reward attack, or a stronghold to resist it."""
    )
    shown: dict[str, Callable[..., str]] = dict.fromkeys(_BATTLES, pct)
    candidate_table(paper, "search", found, shown)
    caption = f"The measured effect of `{name(best.changes)}`."
    exhibits.side_by_side(
        paper, "effect", caption, {"As given": rules, "Changed": best.rules}, exhibits.USUAL
    )
    answer = f"Set `{name(best.changes)}`."
    paper.verdict(
        "What would make equal armies even?", answer, f"{SIZE} v {SIZE} goes {effect}", basis=basis(rules)
    )
    return finding
