"""When to break off an attack, given what the territory and the survivors are worth."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import partial
from itertools import groupby
from typing import Any

from exactrisk.base.chance import Exact, Number, parse_number
from exactrisk.base.display import Summary, Table, cell_text
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.result import figure, result
from exactrisk.battles.endings import Survivors, chance_that
from exactrisk.combat import budget
from exactrisk.combat.close_calls import is_open, settled, unsettled
from exactrisk.combat.interface import Stance
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import AS_GIVEN, PURCHASE
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import question

_MAX_WORTH = 10**12


@result
class Retreat(Survivors):
    """The attack under the best retreat policy. A value is the expected worth of the territory and the survivors.

    `outcomes` has the chance of each (attackers left, defenders left).
    """

    value: Number = figure("Value with the best retreats")
    if_attacking: Number = figure(means="The value where the first round must be fought.", printed=False)
    without_retreat: Number = figure("Value fighting to the end")
    worth: Number = figure("Worth of the right to retreat")
    win: Number = figure("Attacker wins", chance=True)
    policy: tuple[Stance, ...]
    exact: bool
    about: dict[str, Any] = field(compare=False)
    outcomes: Mapping[tuple[Army, Army], Number] = field(compare=False)
    _situations: Sequence[str] = ()  # what else tells the states of `policy` apart, such as wounds

    @property
    def table(self) -> Table:
        rows = [(str(a), str(d), *rest) for a, d, *rest in self.policy]
        if not self._situations:
            return Table("Every state", Stance._fields, rows)
        rows = [(*row, note) for row, note in zip(rows, self._situations, strict=True)]
        return Table("Every state", (*Stance._fields, "situation"), rows)

    def _thresholds(self) -> Table:
        rows, ordered = [], sorted(self.policy, key=lambda s: (s.defenders, s.attackers))
        for defenders, stances in groupby(ordered, lambda s: s.defenders):
            runs = (list(run) for on, run in groupby(stances, lambda s: s.fight_on) if on)
            rows.append((str(defenders), ", ".join(map(_span_text, runs)) or "never"))
        return Table("When to fight on", ("against", "fight_on_with"), rows)

    @property
    def summary(self) -> Summary:
        table = self._thresholds() if len(self.attackers) == 1 and not self._situations else self.table
        title = f"When to retreat: {self.attackers} against {self.defenders}"
        return Summary(title, [*self.facts, *self._survivor_facts()], [table])


def _span_text(run: Sequence[Stance]) -> str:
    fewest, most = run[0].attackers.total, run[-1].attackers.total
    return f"{fewest} to {most}" if run[1:] else str(fewest)


def _worth(value: object, what: str) -> Exact:
    number = parse_number(value, what)
    if not 0 <= number <= _MAX_WORTH:
        raise ExactRiskError(f"{what} must be from 0 to {_MAX_WORTH:,}, not {shown(value)}.")
    return number


def _unit_worths(rules: Rules, survivor: Any) -> dict[str, Number]:
    what = "A survivor's value"
    if not isinstance(survivor, Mapping):
        return {unit.name: _worth(survivor, what) * unit.cost for unit in rules.units}
    given = {rules.unit(name).name: _worth(value, what) for name, value in survivor.items()}
    return {unit.name: given.get(unit.name, Exact(unit.cost)) for unit in rules.units}


@question(PURCHASE, AS_GIVEN)
def best_retreat(
    attackers: ArmyLike,
    defenders: ArmyLike,
    rules: RulesLike = "classic",
    *,
    territory: Number | str,
    survivor: Number | str | Mapping[str, Number | str] = 1,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> Retreat:
    """Find when to break off an attack, given what the territory and the surviving attackers are worth.

    The attacker may stop before any round, and aims for the highest average worth. An optimal defender
    plays to keep that worth down. Where fighting on and stopping are worth the same, the attacker stops.

    Parameters
    ----------
    territory : number or str
        What taking the territory is worth.
    survivor : number, str or mapping
        What a surviving attacker is worth for each point of its cost. A mapping gives each kind of unit's
        whole worth instead.

    Returns
    -------
    Retreat
        `value` is the average worth with the best retreats, `without_retreat` that of fighting to the end,
        and `worth` the difference. `policy` says for every state whether to fight on.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.best_retreat(1, 1, territory=2).value
    Exact(5, 4)
    """
    terms = Terms.of(rules, play)
    terms.refuse_reshaped("retreat between rounds")
    exact, holding = budget.wants_exact(exact, terms.rules), terms.rules.army(defenders)
    prize, worths = _worth(territory, "The territory's value"), _unit_worths(terms.rules, survivor)
    retreating = combat_for(terms.rules).retreating

    def worth(army: Army) -> Number:
        return sum((count * worths[name] for name, count in army.items()), Exact(0))

    solve = partial(retreating, terms, terms.fighting(attackers, on_territory), holding, prize, worth)
    bound = (found := solve(exact)).relative_error
    found = settled(found.doubt, bound, lambda: solve(True).in_floats(bound)) or found
    if is_open(found.doubt, bound):
        raise unsettled()
    about = terms.about(on_territory, exact, found.method, (found.attackers.total, holding.total))
    units = ", ".join(f"{name} {cell_text(each)}" for name, each in worths.items())
    about["values"] = f"the territory {cell_text(prize)}; {units}"
    about |= {} if exact else {"relative_error_bound": bound}
    return Retreat(
        attackers=found.attackers,
        defenders=holding,
        value=found.value,
        if_attacking=found.if_attacking,
        without_retreat=found.without_retreat,
        worth=found.value - found.without_retreat,
        win=chance_that(found.outcomes, terms.is_win),
        policy=tuple(found.stances),
        exact=exact,
        about=about,
        outcomes=found.outcomes,
        _situations=found.situations if any(found.situations) else (),
    )
