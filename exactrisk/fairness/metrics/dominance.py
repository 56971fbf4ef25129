"""Whether one choice is at least as good as another in every battle of a range."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from exactrisk.base.chance import Number
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat.terms import PLAYS, PlayLike, Terms
from exactrisk.fairness.metrics.ranges import cap_notes, dice_rules, every_army, largest_size, recorded
from exactrisk.fairness.purchase import role_named, slack, successes
from exactrisk.fairness.variants import Solving, play_text, solving_terms
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import PURCHASE
from exactrisk.rules.model import ROLES, Role, Rules, RulesLike
from exactrisk.rules.questions import question

_USUAL_SIZE = 8


class _Alternative(NamedTuple):
    kind: str
    label: str
    rules: Rules
    added: Army
    play: str | None = None


def _choice(given: Any, rules: Rules) -> _Alternative:
    nothing = rules.army(0)
    if isinstance(given, Rules):
        return _Alternative("rules", given.label, given, nothing)
    if isinstance(given, str) and given.casefold() in PLAYS:
        return _Alternative("a play", f"{given.casefold()} play", rules, nothing, given.casefold())
    named = isinstance(given, str) and not any(map(str.isdigit, given))
    army = rules.army({given: 1} if named else given)
    return _Alternative("units", str(army), rules, army)


def _chances(
    choice: _Alternative, role: Role, own: Sequence[Army], enemies: Sequence[Army], solving: Solving
) -> tuple[list[list[Number]], dict[str, Any]]:
    plays = dict(zip(ROLES, Terms.of(choice.rules, solving["play"]).play, strict=True))
    plays[role] = choice.play or plays[role]
    solving = solving | {"play": tuple(plays.values())}
    return successes([army + choice.added for army in own], enemies, choice.rules, role, **solving)


@result
class Dominance(Findings):
    """Whether the first choice is never worse than the second, with the number of battles that go each way."""

    dominates: bool = figure("The first is never worse")
    battles: int = figure("Battles tried")
    better: int = figure("The first is better in")
    equal: int = figure("They are equal in")
    worse: int = figure("The first is worse in")
    worst_shortfall: Number | None = figure("It is worse by at most", chance=True)


@question(PURCHASE)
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
    rows, better, battles, solving = [], 0, 0, solving_terms(play, exact, on_territory)
    for side in track(ROLES if role == "both" else [role], "Comparing"):
        own, enemies = (
            list(dict.fromkeys(army for each in (one, other) for army in every_army(each.rules, seat, up_to)))
            for seat in (ROLES if side == "attacker" else reversed(ROLES))
        )
        own = [game.army(0), *own] if one.added and other.added else own
        firsts, about = _chances(one, side, own, enemies, solving)
        seconds, other_about = _chances(other, side, own, enemies, solving)
        near = max(slack(about), slack(other_about))
        for army, ours, theirs in zip(own, firsts, seconds, strict=True):
            for enemy, p, q in zip(enemies, ours, theirs, strict=True):
                battles += 1
                if p - q > near:
                    better += 1
                elif q - p > near:
                    rows.append((side, str(army), str(enemy), p, q, q - p))
    rows.sort(key=lambda row: row[-1], reverse=True)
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
        about["play"] = f"as compared; the opponent's is {play_text(play)}"
    chances = ("first", "second", "shortfall")
    title = f"Is {one.label} always at least as good as {other.label}? Any battles in which it is not"
    return Dominance(
        Table(title, ("role", "army", "opponent", *chances), rows, chances),
        about,
        notes + cap_notes(game),
        dominates=not rows,
        battles=battles,
        better=better,
        equal=battles - better - len(rows),
        worse=len(rows),
        worst_shortfall=rows[0][-1] if rows else None,
    )
