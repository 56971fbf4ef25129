"""Allies in one system, who defend as one army."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from operator import add

from exactrisk.base.chance import Number, complement
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.battle import battle
from exactrisk.battles.campaign import campaign
from exactrisk.combat.terms import PlayLike
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import BATTLE, question


@result
class JointDefence(Findings):
    """The chance that two allies hold a system."""

    together: Number = figure("They hold together", chance=True)
    in_turn: Number = figure("They hold one after the other", chance=True)
    gain: Number = figure("Chance gained by joining")


@question(BATTLE)
def defend_together(
    attackers: ArmyLike,
    allies: Mapping[str, ArmyLike],
    rules: RulesLike = "clone-wars",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> JointDefence:
    """Find what two allies gain by defending a system as one army.

    Together they choose their dice and their losses from all their pieces, so one ally's guys shield the
    other's tanks.

    Parameters
    ----------
    attackers
        The attacking army: a count of guys, or text such as `"7 guys + 1 tank"`.
    allies
        A mapping from each of the two allies' names to its army.

    Returns
    -------
    JointDefence
        The chance of holding the system together, one after the other, and (in the rows) each alone.

    Examples
    --------
    >>> import exactrisk as er
    >>> held = er.games.clone_wars.defend_together(10, {"red": 5, "yellow": "2 tanks"})
    >>> held.together > held.in_turn
    True
    """
    game = load_rules(rules)
    if not isinstance(allies, Mapping) or len(allies) != 2:
        raise ExactRiskError(
            f'Give two allies\' armies, as {{"red": 5, "yellow": "2 tanks"}}, not {shown(allies)}.'
        )
    armies = {str(name): game.army(army) for name, army in allies.items()}
    for name, army in armies.items():
        if not army:
            raise ExactRiskError(f"{name} has no pieces there.", "For one faction's defence, use battle.")
    joint = battle(attackers, reduce(add, armies.values()), game, play=play, exact=exact)
    wins = {"together": joint.win}
    for first, second in (list(armies), list(armies)[::-1]):
        chain = [armies[first], armies[second]]
        wins[f"{first}, then {second}"] = campaign(
            attackers, chain, game, leave=0, play=play, exact=exact
        ).win
    for name, army in armies.items():
        wins[f"{name} alone"] = battle(attackers, army, game, play=play, exact=exact).win
    rows = [(name, complement(win)) for name, win in wins.items()]
    together, one_way, other_way, *_ = (holds for _, holds in rows)
    in_turn = max(one_way, other_way)
    table = Table(
        f"Holding with {joint.defenders} against {joint.attackers}", ("defence", "holds"), rows, ["holds"]
    )
    note = "In turn is the better order for the allies, if the attacker had to beat each of them separately."
    return JointDefence(
        table, joint.about, [note, *joint.notes], together=together, in_turn=in_turn, gain=together - in_turn
    )
