"""How many dice to roll, and what the wrong number costs."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from exactrisk.base.chance import Number
from exactrisk.base.display import Table, View
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.policy import Decision, first_choices
from exactrisk.combat import budget
from exactrisk.combat.interface import Fight
from exactrisk.combat.paired.choices import Reply
from exactrisk.combat.paired.fight import PairedFight
from exactrisk.combat.solvers import combat_for, fight
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import AS_GIVEN, BATTLE, question


@result
class Replies(Findings):
    """The defender's best reply to each attack roll."""

    win: Number = figure(means="The attacker's chance.", chance=True)
    attacker_rolls: str = figure()


def _allowing(terms: Terms, setting: str) -> Terms:
    """The same terms with a setting on, if there is a choice of dice at all."""
    rules = terms.rules
    terms.refuse_reshaped("choice of dice")
    if not any(phase.mechanic == "paired" for phase in rules.combat.phases):
        raise ExactRiskError(
            f"Under {rules.label} every unit always takes part, so there is no number of dice to choose.",
            "For the choice of casualties, use a battle's policy.at (battle --choices).",
        )
    return terms if getattr(rules, setting) else replace(terms, rules=rules.adjusted(**{setting: True}))


def _fight(
    attackers: ArmyLike, defenders: ArmyLike, terms: Terms, exact: bool | None, on_territory: bool
) -> tuple[Fight, dict[str, Any]]:
    exact = budget.wants_exact(exact, terms.rules)
    solved = fight(terms, terms.fighting(attackers, on_territory), terms.rules.army(defenders), exact)
    solved.refuse_if_over()
    sizes = solved.answer.attackers.total, solved.defenders.total
    return solved, terms.about(on_territory, exact, solved.answer.method, sizes)


@question(BATTLE, AS_GIVEN, "commits_first")
def best_dice(
    attackers: ArmyLike,
    defenders: ArmyLike,
    rules: RulesLike = "classic",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
) -> Decision:
    """Find which dice each side should roll now, and what every other choice costs.

    Both sides may roll fewer dice than they can, in this round and in every later one.

    Returns
    -------
    Decision
        `attack` and `defence` are the units to roll. `options` lists every choice, with the attacker's
        chance after it and what it costs the side that makes it.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.best_dice(5, 5).attack
    Army({'infantry': 3})
    """
    terms = _allowing(Terms.of(rules, play, stop_at), "fewer_dice")
    solved, about = _fight(attackers, defenders, terms, exact, on_territory)
    move, options = first_choices(solved)
    rolls = (option for option in options if option.decision.startswith("roll"))
    return Decision.of((solved.answer.attackers, solved.defenders), move, rolls, about)


@question(BATTLE, AS_GIVEN, "commits_first")
def best_replies(
    attackers: ArmyLike,
    defenders: ArmyLike,
    rules: RulesLike = "classic",
    *,
    play: str = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
) -> Replies:
    """Find how many dice the defender should roll against each attack roll, if it may see that roll first.

    Parameters
    ----------
    play : str
        How the attacker plays: "optimal", "strongest" or "weakest". The defender always plays its best.

    Returns
    -------
    Replies
        Each row has the highest dice of an attack roll, its chance, the best reply, the attacker's chance
        after that reply, and what the next best reply costs the defender.

    Examples
    --------
    >>> import exactrisk as er
    >>> best = er.best_replies(10, 10).rows[0]
    >>> best.attack_roll, best.defender_rolls
    ('6-6', '1 infantry')
    """
    terms = Terms.of(rules, play, stop_at)
    if not combat_for(terms.rules).plain_dice:
        raise ExactRiskError(
            f"Waiting to see the attack roll is a rule of plain paired dice, and {terms.rules.label} settles its "
            "rounds in another way.",
            "For the choices that it does offer, use a battle's policy.at (battle --choices).",
        )
    terms = replace(_allowing(terms, "defender_sees_roll"), play=(terms.play[0], "optimal"))
    solved, about = _fight(attackers, defenders, terms, exact, on_territory)
    assert isinstance(solved, PairedFight)
    here = solved.position()
    title = f"The defender's replies: {solved.answer.attackers} against {solved.defenders}"
    view = View("attack_roll defender_rolls", "win | cost_of_next_best")
    table = Table(title, Reply._fields, here.replies(), ("chance", "win", "cost_of_next_best"), view)
    return Replies(table, about, win=here.move.win, attacker_rolls=str(here.move.attack))
