"""What to roll and what to give up, in one state or in all, and what each other choice costs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Any

from exactrisk.base.chance import Number
from exactrisk.base.display import Chart, Summary, Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.result import Findings, Result, figure, result
from exactrisk.combat import budget
from exactrisk.combat.interface import Commitments, Fight, Option
from exactrisk.combat.paired.choices import Reply
from exactrisk.combat.paired.fight import PairedFight
from exactrisk.combat.solvers import combat_for, fight
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question

BY_THE_ROLL = "according to the attack roll"


@result
class Decision(Result):
    """The play in one state: the units that each side rolls, and in `options` every choice with its cost.

    `defence` is None where it depends on the attacker's roll. A cost is the chance that the chooser gives away.
    """

    attackers: Army
    defenders: Army
    win: Number = figure("Attacker wins", chance=True)
    attack: Army = figure("Attacker rolls")
    defence: Army | None = figure(means="The units that the defender rolls.", printed=False)
    options: tuple[Option, ...]
    about: dict[str, Any] = field(compare=False)

    @property
    def table(self) -> Table:
        rows = [(side, decision, str(units), *rest) for side, decision, units, *rest in self.options]
        chart = Chart("side decision units", "cost")
        return Table("Every choice", Option._fields, rows, ("win", "cost"), chart)

    @property
    def summary(self) -> Summary:
        facts = [*self.facts, ("Defender rolls", self.defence or BY_THE_ROLL)]
        return Summary(f"Best play: {self.attackers} against {self.defenders}", facts, [self.table])


def _decision(armies: Sequence[Army], move: Commitments, options: Iterable[Option], about: Any) -> Decision:
    attackers, defenders = armies
    return Decision(
        attackers=attackers, defenders=defenders, **move._asdict(), options=tuple(options), about=about
    )


def _first_choices(solved: Fight) -> tuple[Commitments, list[Option]]:
    """The play in the first round of a battle, and every alternative."""
    solved.refuse_if_over()
    found = solved.options(solved.answer.attackers, solved.defenders)
    assert found, "the first state is always at hand"
    return found


@result
class Policy(Result):
    """A battle's play in every state. A side that does not play optimally has one option in each."""

    _fight: Fight
    about: dict[str, Any] = field(compare=False)

    def at(self, attackers: ArmyLike, defenders: ArmyLike, *, rounds_left: int | None = None) -> Decision:
        """Find what to roll and what to give up with these armies, and what each other choice costs.

        Count only the units that can roll. `rounds_left` sets a limit on the rounds still to come. Where the
        rules have wounds or a special first round, the armies are taken as they are at the start of a battle.
        """
        terms = self._fight.terms
        armies = terms.rules.army(attackers), terms.rules.army(defenders)
        if rounds_left is not None:
            terms = replace(terms, max_rounds=whole(rounds_left, "rounds_left"))
        known = self._fight.options(*armies) if rounds_left is None else None
        move, options = known or _first_choices(fight(terms, armies[:1], armies[1], self._fight.exact))
        return _decision(armies, move, options, self.about)

    @cached_property
    def table(self) -> Table:
        solved, rows, extras = self._fight, [], []
        for state, (attack, defence, win) in solved.moves():
            armies = *solved.armies(state), attack, "by the roll" if defence is None else defence
            rows.append((*map(str, armies), win))
            extras.append(solved.detail(state))
        columns = ["attackers", "defenders", "attacker_rolls", "defender_rolls", "win"]
        if any(extras):
            columns.append(solved.detail_name)
            rows = [(*row, more) for row, more in zip(rows, extras, strict=True)]
        title = f"The play in every state of {solved.answer.attackers} against {solved.defenders}"
        return Table(title, columns, rows, ["win"])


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
    move, options = _first_choices(solved)
    rolls = (option for option in options if option.decision.startswith("roll"))
    return _decision((solved.answer.attackers, solved.defenders), move, rolls, about)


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
    chart = Chart("attack_roll defender_rolls", "win | cost_of_next_best")
    table = Table(title, Reply._fields, here.replies(), ("chance", "win", "cost_of_next_best"), chart)
    return Replies(table, about, win=here.move.win, attacker_rolls=str(here.move.attack))
