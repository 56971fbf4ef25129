"""The best way to spread a garrison over a chain of territories."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import field
from functools import cache
from itertools import islice
from operator import le
from typing import Any

from exactrisk.base.chance import Number, complement
from exactrisk.base.display import Chart, Summary, Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.result import Result, figure, result
from exactrisk.battles.campaign import campaign, campaign_stages
from exactrisk.combat import budget
from exactrisk.combat.series import MAX_BATTLES
from exactrisk.combat.spreads import SpreadSearch, steps_for
from exactrisk.combat.stages import Stage
from exactrisk.combat.terms import PlayLike, armies_within
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import ARMIES, AS_GIVEN
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import question


@result
class Garrison(Result):
    """The best `spread`, in the order of the attack. `hold` is the chance that the last territory stands."""

    attackers: Army
    spread: tuple[Army, ...]
    hold: Number = figure("The last territory holds", chance=True)
    alternatives: tuple[tuple[str, tuple[Army, ...], Number], ...]
    exact: bool
    about: dict[str, Any] = field(compare=False)

    @property
    def win(self) -> Number:
        """The attacker's chance to take the whole chain."""
        return complement(self.hold)

    @property
    def chance(self) -> Number:
        """The same as `hold`."""
        return self.hold

    @property
    def table(self) -> Table:
        plans = (("best", self.spread, self.hold), *self.alternatives)
        rows = [(name, _text(spread), hold, self.hold - hold) for name, spread, hold in plans]
        columns = ("plan", "spread", "hold", "cost")
        return Table("Against simple plans", columns, rows, columns[2:], Chart("plan spread", "hold"))

    @property
    def summary(self) -> Summary:
        title = f"A garrison of {len(self.spread)} territories against {self.attackers}"
        return Summary(title, [("Best spread", _text(self.spread)), *self.facts], [self.table])

    @property
    def figures(self) -> dict[str, Any]:
        return super().figures | {"spread": [dict(army) for army in self.spread]}


def _text(spread: Sequence[Army]) -> str:
    plain = len({name for army in spread for name in army}) == 1
    return ", ".join(str(army.total if plain else army) for army in spread)


def _best_spread(
    stages: Sequence[Stage],
    attackers: Army,
    firsts: Sequence[Army],
    garrison: Army,
    least: int,
    leave: int,
    exact: bool,
) -> tuple[Army, ...]:
    terms = [stage.terms for stage in stages]
    armies, parts = (armies_within(terms[0].rules, army) for army in (attackers, garrison))
    fits = [
        [part for part in parts if least <= part.total <= (each.rules.defender.cap or part.total)]
        for each in terms
    ]
    steps, place = steps_for(terms, armies, parts, exact), {army: i for i, army in enumerate(armies)}
    links = cache(lambda entering: [[place[each] for each in entering(army)] for army in armies])
    search = SpreadSearch(steps, fits, [links(stage.entering) for stage in stages[1:]], leave)
    if not (spread := all(fits) and search.best(garrison, [place[army] for army in firsts])):
        raise ExactRiskError(
            f"{garrison} cannot be spread with at least {least} in each territory, within the caps.",
            "Change the garrison or `least`.",
        )
    return spread


def _simple_spreads(garrison: Army, rules: Sequence[Rules], least: int) -> Iterator[tuple[str, list[Army]]]:
    """The simple plans that fit within the caps, by name. In each of them the best units go last."""
    rest, (share, extra) = [least] * (len(rules) - 1), divmod(garrison.total, len(rules))
    plans = {
        "even": [share] * (len(rules) - extra) + [share + 1] * extra,
        "all at the front": [garrison.total - sum(rest), *rest],
        "all at the back": [*rest, garrison.total - sum(rest)],
    }
    caps = [each.defender.cap or garrison.total for each in rules]
    for name, sizes in plans.items():
        if all(map(le, sizes, caps)):
            units = (unit.name for unit in rules[0].ranked("defender") for _ in range(garrison[unit.name]))
            yield name, [Army(Counter(islice(units, size))) for size in sizes]


@question(ARMIES, AS_GIVEN)
def spread_garrison(
    attackers: ArmyLike,
    defenders: ArmyLike,
    territories: int,
    rules: RulesLike | Sequence[RulesLike] = "classic",
    *,
    least: int = 1,
    leave: int = 1,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
) -> Garrison:
    """Find how to spread defenders over a chain of territories, so that an attacker is least likely to take it all.

    No territory gets more than its cap, where the rules give one.

    Parameters
    ----------
    defenders : int, str or mapping
        The whole garrison, written in the same way.
    territories : int
        The number of territories in the chain.
    rules : str, path, Rules, or a list of them
        The rules. A list has an entry for each battle.
    least : int
        The fewest defenders that a territory may have.
    leave : int
        The attackers that stay in each conquest but the last.

    Returns
    -------
    Garrison
        `spread` has the army for each territory, and `hold` the chance that the last one stands.
        `alternatives` has the same for three simple plans.

    Examples
    --------
    >>> import exactrisk as er
    >>> [army.total for army in er.spread_garrison(10, 8, 3).spread]
    [2, 2, 4]
    """
    steps = whole(territories, "territories", 1, MAX_BATTLES)
    least, leave = whole(least, "least"), whole(leave, "leave")
    stages = campaign_stages([0] * steps, rules, play, stop_at, leave, None)
    game_rules = [stage.terms.rules for stage in stages]
    exact, garrison = budget.wants_exact(exact, *game_rules), game_rules[0].army(defenders)
    firsts = stages[0].terms.fighting(attackers, on_territory)
    best = _best_spread(stages, game_rules[0].army(attackers), firsts, garrison, least, leave, exact)

    how: dict[str, Any] = {"play": play, "exact": exact, "on_territory": on_territory, "stop_at": stop_at}
    simple = {
        name: campaign(attackers, spread, game_rules, leave=leave, **how)
        for name, spread in _simple_spreads(garrison, game_rules, least)
    }
    chosen = campaign(attackers, best, game_rules, leave=leave, **how)
    about = chosen.about | {"method": "a search of every spread, skipping those proved no better"}
    about |= {"set_aside": " ".join(chosen.notes)} if chosen.notes else {}
    return Garrison(
        attackers=chosen.attackers,
        spread=chosen.defenders,
        hold=complement(chosen.win),
        alternatives=tuple((name, each.defenders, complement(each.win)) for name, each in simple.items()),
        exact=exact,
        about=about,
    )
