"""Whether one choice is at least as good as another in every battle of a range."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from exactrisk.base.chance import Number
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.progress import track
from exactrisk.base.questions import question
from exactrisk.base.result import OldFindings
from exactrisk.combat.terms import PLAYS, PlayLike, Terms
from exactrisk.fairness.metrics.ranges import cap_notes, dice_rules, every_army, largest_size, recorded
from exactrisk.fairness.purchase import role_named, slack, successes
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.model import ROLES, Role, Rules, RulesLike

_USUAL_SIZE = 8


class _Choice(NamedTuple):
    kind: str
    label: str
    rules: Rules
    added: Army
    play: str | None = None


def _choice(given: Any, rules: Rules) -> _Choice:
    nothing = rules.army(0)
    if isinstance(given, Rules):
        return _Choice("rules", given.label, given, nothing)
    if isinstance(given, str) and given.casefold() in PLAYS:
        return _Choice("a play", f"{given.casefold()} play", rules, nothing, given.casefold())
    named = isinstance(given, str) and not any(map(str.isdigit, given))
    army = rules.army({given: 1} if named else given)
    return _Choice("units", str(army), rules, army)


def _chances(
    choice: _Choice, role: Role, own: Sequence[Army], enemies: Sequence[Army], play: PlayLike, **solving: Any
) -> tuple[Any, dict[str, Any]]:
    plays = dict(zip(ROLES, Terms.of(choice.rules, play).play, strict=True))
    plays[role] = choice.play or plays[role]
    armies = [army + choice.added for army in own]
    return successes(armies, enemies, choice.rules, role, play=tuple(plays.values()), **solving)


class Dominance(OldFindings):
    """Whether the first choice is never worse than the second.

    Attributes
    ----------
    dominates
        Whether the first is at least as good in every battle tried.
    battles
        The number of battles tried.
    better
        The number in which the first does better.
    equal
        The number in which the two do equally well.
    worse
        The number in which the first does worse.
    worst_shortfall
        The most chance that the first gives up in any battle.
    """

    dominates: bool
    battles: int
    better: int
    equal: int
    worse: int
    worst_shortfall: Number | None
    _labels: ClassVar = {
        "dominates": "The first is never worse",
        "battles": "Battles tried",
        "better": "The first is better in",
        "equal": "They are equal in",
        "worse": "The first is worse in",
        "worst_shortfall": "It is worse by at most",
    }


@question
def dominance(
    first: ArmyLike | Rules,
    second: ArmyLike | Rules,
    rules: RulesLike = "classic",
    *,
    role: str = "both",
    up_to: int = _USUAL_SIZE,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> Dominance:
    """Find whether one choice is always at least as good as another, such as cavalry and infantry.

    The two choices are tried in every battle with up to `up_to` units a side. That is evidence and not a
    proof, since a larger battle may disagree.

    Parameters
    ----------
    first
        A unit or an army, which joins each army tried; or a way of playing, such as `"strongest"`; or a
        `Rules`.
    second
        The choice to compare it with, which must be of the same sort.
    role
        Whose choice it is: `"attacker"`, `"defender"` or `"both"`.
    up_to
        The most units on each side, before the choice joins them.
        The default is lowered for rules with several kinds of unit and more than plain paired dice.

    Returns
    -------
    Dominance
        Whether `first` `dominates`. The rows are the battles in which it does worse, worst first.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.fairness.dominance("cavalry", "infantry", "elite", up_to=4).dominates
    True
    """
    game, role, up_to = dice_rules(rules, "dominance"), role_named(role, both=True), whole(up_to, "up_to", 1)
    up_to = largest_size(game, up_to) if up_to == _USUAL_SIZE else up_to
    one, other = _choice(first, game), _choice(second, game)
    if one.kind != other.kind:
        raise ExactRiskError(f"Cannot set {one.kind} against {other.kind}.", "Give two of the same sort.")
    if {unit.name for unit in one.rules.units} != {unit.name for unit in other.rules.units}:
        raise ExactRiskError(f"{one.label} and {other.label} have different units.", "Use compare for them.")
    rows, better, battles = [], 0, 0
    for side in track(ROLES if role == "both" else [role], "Comparing"):
        own, enemies = (
            list(dict.fromkeys(army for each in (one, other) for army in every_army(each.rules, seat, up_to)))
            for seat in (side, ROLES[side == "attacker"])
        )
        own = [game.army(0), *own] if one.added and other.added else own
        (firsts, about), (seconds, other_about) = (
            _chances(each, side, own, enemies, play, exact=exact, on_territory=on_territory)
            for each in (one, other)
        )
        near = max(slack(about), slack(other_about))
        for army, ours, theirs in zip(own, firsts, seconds, strict=True):
            for enemy, p, q in zip(enemies, ours, theirs, strict=True):
                battles, better = battles + 1, better + (p - q > near)
                if q - p > near:
                    rows.append((side, str(army), str(enemy), p, q, q - p))
    rows.sort(key=lambda row: row[-1], reverse=True)
    figures = {
        "dominates": not rows,
        "battles": battles,
        "better": better,
        "equal": battles - better - len(rows),
        "worse": len(rows),
        "worst_shortfall": rows[0][-1] if rows else None,
    }
    notes = [
        f"The range is every army of up to {up_to} units a "
        f"side{', before the two choices join it' if one.kind == 'units' else ''}. Kinds that fight alike "
        "in a role count as one.",
        "A range is not a proof: larger battles may hold counter-examples.",
    ]
    about = recorded(about, exact=about["exact"] and other_about["exact"])
    if one.kind == "rules":
        about["rules"] = f"{one.label}; {other.label}"
    elif one.play:
        about["play"] = (
            f"as compared; the opponent's is {Terms.of(game, play).about(False, True, '')['play']}"
        )
    chances = ("first", "second", "shortfall")
    title = f"Is {one.label} always at least as good as {other.label}? Any battles in which it is not"
    table = Table(title, ("role", "army", "opponent", *chances), rows, chances)
    return Dominance(table, figures, about, notes + cap_notes(game), ["worst_shortfall"])
