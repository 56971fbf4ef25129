"""How lucky an actual result was."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from exactrisk.base import limits
from exactrisk.base.chance import ALMOST_ONE, Number
from exactrisk.base.display import Summary, Table, cell_text
from exactrisk.base.distribution import Distribution, Weights
from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.base.progress import track
from exactrisk.base.questions import question
from exactrisk.base.result import Result
from exactrisk.battles.battle import battle
from exactrisk.combat import budget
from exactrisk.combat.numbers import FLOOR
from exactrisk.combat.series import one_each
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import ROLES, Role, RulesLike


@dataclass(frozen=True, repr=False)
class Luck(Result):
    """How a result ranks among all that the dice might have given.

    `margin` is the enemy's losses less your own, over all the battles, and `margins` has the chance of each
    margin that was possible.
    """

    margin: int
    margins: Distribution
    battles: Table
    about: dict[str, Any] = field(compare=False)

    @property
    def exact(self) -> bool:
        """Whether the chances are fractions."""
        return self.margins.exact

    @property
    def worse(self) -> Number:
        """The chance of doing worse."""
        return self.margins.at_most(self.margin - 1)

    @property
    def better(self) -> Number:
        """The chance of doing better."""
        return self.margins.at_least(self.margin + 1)

    @property
    def percentile(self) -> Number:
        """The chance of doing worse, plus half that of doing the same. Average luck is 1/2."""
        return _percentile(self.margins, self.margin)

    @property
    def summary(self) -> Summary:
        chances = [
            ("Percentile", self.percentile),
            ("Chance of doing worse", self.worse),
            ("Chance of doing better", self.better),
        ]
        facts = [*chances, ("Enemy's losses less your own", self.margin), ("Expected", self.margins.mean)]
        return Summary("How lucky was it?", facts, [self.battles], chances=[label for label, _ in chances])

    @property
    def figures(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("percentile", "worse", "better", "margin")}


def _percentile(margins: Distribution, margin: int) -> Number:
    middle = (margins.at_most(margin - 1) + margins.at_most(margin)) / 2
    return middle if margins.exact else min(max(float(middle), FLOOR), ALMOST_ONE)


def _sum_of(parts: Sequence[Distribution], exact: bool, about: dict[str, Any]) -> Distribution:
    weights = [Weights.whole(part) for part in parts]
    width, bits = sum(map(len, parts)), sum(int(sum(part.values())).bit_length() for part in weights)
    limits.afford(
        "Adding up these battles", width**2 * (2e-7 + bits**2 / len(parts) * 1e-12), width * bits / 4, exact
    )
    summed = reduce(Weights.plus, track(weights, "Adding up the battles"))
    return Distribution.of("margin", summed.shares().items(), about)


@question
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
        Terms.of(game, play)  # refuses rules without dice
        solved = battle(
            attackers, defenders, game, play=play, exact=exact, on_territory=on_territory, stop_at=stop
        )
        caps += solved.notes
        a, d = (game.army(army).total for army in left)
        # Floats leave out endings that are too unlikely, so an ending is judged by the armies alone.
        unfinished = a > stop and d > solved._terms.goal and not game.combat.rounds
        possible = any((x.total, y.total) == (a, d) for x, y in solved.outcomes)
        if not possible and (
            exact
            or game.phased
            or unfinished
            or a > solved.attackers.total
            or d > solved.defenders.total
            or not a + d
        ):
            hint = f" If the attacker broke off, give stop_at={a} (--stop-at)." * unfinished
            raise ExactRiskError(
                f"{solved.attackers} against {solved.defenders} cannot end with {a} and {d} left.{hint}"
            )
        sign, lead = 1 if own == "attacker" else -1, solved.attackers.total - solved.defenders.total
        parts.append(
            Distribution.of(
                "margin", ((sign * (x.total - y.total - lead), p) for (x, y), p in solved.outcomes.items())
            )
        )
        margin = sign * (a - d - lead)
        rows.append(
            (
                str(solved.attackers),
                str(solved.defenders),
                a,
                d,
                own,
                margin,
                parts[-1].mean,
                _percentile(parts[-1], margin),
            )
        )
    about = {key: solved.about[key] for key in ("play", "count", "exact")}
    about = {"rules": "; ".join(dict.fromkeys(game.label for game in games)), **about}
    about |= {"stop_at": cell_text(stop_at)} if any(stops) else {}
    about |= {"caps": " ".join(dict.fromkeys(caps))} if caps else {}
    columns = (
        "attackers",
        "defenders",
        "attackers_left",
        "defenders_left",
        "side",
        "margin",
        "expected",
        "percentile",
    )
    table = Table("Each battle", columns, rows, ["percentile"])
    return Luck(sum(row[5] for row in rows), _sum_of(parts, exact, about), table, about)
