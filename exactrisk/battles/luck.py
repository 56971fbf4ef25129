"""How lucky an actual result was."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field
from functools import reduce
from typing import Any, NamedTuple

from exactrisk.base import limits
from exactrisk.base.chance import ALMOST_ONE, Number
from exactrisk.base.display import Chart, Summary, Table, cell_text
from exactrisk.base.distribution import Distribution, Weights
from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.base.progress import track
from exactrisk.base.result import Result, figure, result
from exactrisk.battles.battle import Battle, battle
from exactrisk.combat import budget
from exactrisk.combat.numbers import FLOOR
from exactrisk.combat.series import one_each
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import ROLES, Role, RulesLike
from exactrisk.rules.questions import question


@result
class Luck(Result):
    """How a result ranks among all that the dice might have given.

    `margins` has the chance of each margin that was possible.
    """

    percentile: Number = figure(
        means="The chance of doing worse, plus half that of doing the same.", chance=True
    )
    worse: Number = figure("Chance of doing worse", chance=True)
    better: Number = figure("Chance of doing better", chance=True)
    margin: int = figure("Enemy's losses less your own")
    margins: Distribution
    battles: Table
    exact: bool
    about: dict[str, Any] = field(compare=False)

    @property
    def table(self) -> Table:
        return self.battles

    @property
    def summary(self) -> Summary:
        return Summary("How lucky was it?", [*self.facts, ("Expected", self.margins.mean)], [self.battles])


class _Row(NamedTuple):
    attackers: str
    defenders: str
    attackers_left: int
    defenders_left: int
    side: str
    margin: int
    expected: Number
    percentile: Number


def _percentile(margins: Distribution, margin: int) -> Number:
    middle = (margins.at_most(margin - 1) + margins.at_most(margin)) / 2
    return middle if margins.exact else min(max(float(middle), FLOOR), ALMOST_ONE)


def _check_ending(solved: Battle, terms: Terms, a: int, d: int) -> None:
    """Refuse `a` attackers and `d` defenders left, if the battle cannot end so."""
    if any((x.total, y.total) == (a, d) for x, y in solved.outcomes):
        return
    unfinished = a > terms.stop_at and d > terms.goal and not terms.rules.combat.rounds
    # Floats leave out endings that are too unlikely, so an ending is judged by the armies alone.
    fits = a <= solved.attackers.total and d <= solved.defenders.total and a + d > 0
    if solved.exact or not combat_for(terms.rules).plain_dice or unfinished or not fits:
        raise ExactRiskError(
            f"{solved.attackers} against {solved.defenders} cannot end with {a} and {d} left.",
            f"If the attacker broke off, give stop_at={a} (--stop-at)." if unfinished else "",
        )


def _sum_of(parts: Sequence[Distribution], exact: bool, about: dict[str, Any]) -> Distribution:
    weights = [Weights.whole(part) for part in parts]
    width, bits = sum(map(len, parts)), sum(int(sum(part.values())).bit_length() for part in weights)
    limits.afford(
        "Adding up these battles", width**2 * (2e-7 + bits**2 / len(parts) * 1e-12), width * bits / 4, exact
    )
    summed = reduce(Weights.plus, track(weights, "Adding up the battles"))
    return Distribution.of("margin", summed.shares().items(), about)


@question(BATTLE, AS_GIVEN)
def luck(
    battles: Sequence[Any],
    rules: RulesLike | Sequence[RulesLike] = "classic",
    *,
    role: Role | Sequence[Role] = "attacker",
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int | Sequence[int] = 0,
) -> Luck:
    """Find how lucky you were, by ranking what happened among all that the dice might have given.

    A result is judged by the enemy's losses less your own, added up over all the battles.

    Parameters
    ----------
    battles : tuple, or a list of them
        What happened in each battle: (attackers, defenders, attackers left, defenders left).
    rules : str, path, Rules, or a list of them
        The rules. A list has an entry for each battle.
    role : str or a list, optional
        Whether you were the "attacker", which is the default, or the "defender". A list has an entry for
        each battle.
    stop_at : int, or a list of them
        The number of attackers at which the attack was to be broken off.

    Returns
    -------
    Luck
        `percentile` is the chance of doing worse, plus half the chance of doing the same, so average luck
        is 1/2. `worse` and `better` are the chances of a worse and of a better result.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.luck((1, 1, 1, 0)).percentile
    Exact(19, 24)
    """
    listed = isinstance(battles, list | tuple) and all(isinstance(each, list | tuple) for each in battles)
    results = list(battles) if listed else [battles]
    if not results or not all(isinstance(each, list | tuple) and len(each) == 4 for each in results):
        raise ExactRiskError(
            "A result is (attackers, defenders, attackers left, defenders left).",
            f"Give one or a list, not {shown(battles)}.",
        )
    games = [load_rules(each) for each in one_each(rules, len(results), "rules")]
    exact, rows, parts, caps = budget.wants_exact(exact, *games), [], [], []
    roles = one_each(role, len(results), "role")
    stops = one_each(stop_at, len(results), "stop_at")
    battles_fought = zip(results, games, roles, stops, strict=True)
    for (attackers, defenders, *left), game, own, stop in track(battles_fought, "Solving", len(results)):
        if own not in ROLES:
            raise unknown("role", own, ROLES)
        terms = Terms.of(game, play, stop)  # refuses rules without dice
        solved = battle(
            attackers, defenders, game, play=play, exact=exact, on_territory=on_territory, stop_at=stop
        )
        caps += solved.notes
        a, d = (game.army(army).total for army in left)
        _check_ending(solved, terms, a, d)
        sign, lead = 1 if own == "attacker" else -1, solved.attackers.total - solved.defenders.total
        possible_margins = ((sign * (x.total - y.total - lead), p) for (x, y), p in solved.outcomes.items())
        parts.append(part := Distribution.of("margin", possible_margins))
        margin, armies = sign * (a - d - lead), (str(solved.attackers), str(solved.defenders))
        rows.append(_Row(*armies, a, d, own, margin, part.mean, _percentile(part, margin)))
    about = {key: solved.about[key] for key in ("play", "count", "exact")}
    about = {"rules": "; ".join(dict.fromkeys(game.label for game in games)), **about}
    about |= {"stop_at": cell_text(stop_at)} if any(stops) else {}
    about |= {"caps": " ".join(dict.fromkeys(caps))} if caps else {}
    margin, margins = sum(row.margin for row in rows), _sum_of(parts, exact, about)
    chart = Chart("attackers defenders", "percentile | margin expected")
    return Luck(
        percentile=_percentile(margins, margin),
        worse=margins.at_most(margin - 1),
        better=margins.at_least(margin + 1),
        margin=margin,
        margins=margins,
        battles=Table("Each battle", _Row._fields, rows, ["percentile"], chart),
        exact=exact,
        about=about,
    )
