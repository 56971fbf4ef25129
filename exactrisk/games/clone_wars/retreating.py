"""The right to retreat, which only pieces that came from an adjacent system have."""

from __future__ import annotations

from exactrisk.base.chance import Number, parse_number
from exactrisk.base.display import Table, cell_text
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat import budget
from exactrisk.combat.paired.solver import METHOD
from exactrisk.combat.retreats import partial_retreat
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import PURCHASE, question


@result
class RetreatValue(Findings):
    """What an attack is worth on average, with and without the right to retreat."""

    value: Number = figure("The attack is worth")
    win: Number = figure("It takes the system", chance=True)
    right_to_retreat: Number = figure(
        "The right to retreat is worth", "The value if all may retreat, minus the value if none may."
    )
    staying_home: Number = figure("Not attacking is worth")


@question(PURCHASE)
def retreat(
    attackers: ArmyLike = 10,
    defenders: ArmyLike = 10,
    rules: RulesLike = "clone-wars",
    *,
    jumped: ArmyLike = 0,
    territory: Number | str = 5,
    survivor: Number | str = 1,
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> RetreatValue:
    """Find what the right to retreat is worth to an attacker.

    Pieces that attack from an adjacent system may leave after any round, and those that jump through
    hyperspace may not. An attack's value is the system's worth, if it is taken, plus that of the surviving
    pieces.

    Parameters
    ----------
    attackers
        The attacking army: a count of guys, or text such as `"7 guys + 1 tank"`.
    jumped
        Those of the attackers that came through hyperspace.
    territory
        What taking the system is worth.
    survivor
        What each point's worth of surviving attackers is worth.

    Returns
    -------
    RetreatValue
        The attack's `value` and the worth of the `right_to_retreat`, with a row for each way to arrive.

    Examples
    --------
    >>> import exactrisk as er
    >>> f"{er.games.clone_wars.retreat(10, 10, territory=20).right_to_retreat:.2f}"
    '0.41'
    """
    terms = Terms.of(rules, play)
    game, exact = terms.rules, budget.wants_exact(exact, terms.rules)
    if not combat_for(game).plain_dice:
        raise ExactRiskError(
            f"This tells jumped pieces from the rest only in rounds of plain paired dice, and {game.label} has "
            "more than that.",
            "Use best_retreat, which works under any rules.",
        )
    terms.refuse_reshaped("retreat between rounds")
    army, holding, jumpers = terms.fighting(attackers, False)[0], game.army(defenders), game.army(jumped)
    prize, point = parse_number(territory, "territory"), parse_number(survivor, "survivor")
    if min(prize, point) < 0:
        raise ExactRiskError("A system and a survivor cannot be worth less than nothing.", "Give 0 or more.")
    if not holding:
        raise ExactRiskError("There is no defender, so no battle to retreat from.", "Give at least one.")
    if any(count > army[name] for name, count in jumpers.items()):
        raise ExactRiskError(f"{jumpers} cannot have jumped: they are counted among the {army} that attack.")
    arrivals = {"adjacent": game.army(0), "hyperspace": army}
    if jumpers not in arrivals.values():
        arrivals[f"{jumpers} by hyperspace"] = jumpers
    rows = [
        (name, *partial_retreat(terms, army - by_jump, by_jump, holding, prize, point, exact))
        for name, by_jump in arrivals.items()
    ]
    _, value, win, _ = rows[list(arrivals.values()).index(jumpers)]
    walking, jumping, *_ = (worth for _, worth, *_ in rows)
    title = f"{army} against {holding}, for a system worth {cell_text(prize)}"
    table = Table(title, ("arrival", "value", "win", "retreats"), rows, ["win", "retreats"])
    note = (
        "The right to retreat is the adjacent value less the hyperspace one. The first round must be fought, "
        "and the defender's losses count for nothing."
    )
    return RetreatValue(
        table,
        terms.about(False, exact, METHOD) | {"survivor": f"{cell_text(point)} for each point"},
        [note, *terms.above_caps(army.total, holding.total)],
        value=value,
        win=win,
        right_to_retreat=max(walking - jumping, 0 * walking),
        staying_home=point * game.cost(army),
    )
