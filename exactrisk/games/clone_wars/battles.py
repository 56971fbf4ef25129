"""One battle: the right to retreat, allies who defend as one army, and which side each reading favours."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from operator import add

from exactrisk.base.chance import Exact, Number, complement, parse_number
from exactrisk.base.display import Table, cell_text
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.battle import battle
from exactrisk.battles.campaign import campaign
from exactrisk.battles.win_table import win_chances
from exactrisk.combat import budget
from exactrisk.combat.paired.solver import METHOD
from exactrisk.combat.retreats import partial_retreat
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.games.clone_wars.buying import tank_worth
from exactrisk.games.clone_wars.pieces import force, glossary, two_pieces
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.battle_uses import BATTLE, PURCHASE
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question

_READINGS = ("highest-pair-only", "winner-picks-casualties", "fewer-dice", "defender-commits-first")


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


@result
class Favourites(Findings):
    """The attacker's chance under each reading of the rules."""

    favourite_with_guys: str = figure(means="The side that is favoured when both have only guys.")
    flips_guys: tuple[str, ...] = figure("Readings that change it, with guys")
    favourite_with_tanks: str = figure(means="The side that is favoured when both have the mixed army.")
    flips_tanks: tuple[str, ...] = figure("Readings that change it, with tanks")


@glossary.question(PURCHASE, "commits_first")
def readings(
    guys: int = 10,
    tanks: int = 3,
    rules: RulesLike = "clone-wars",
    *,
    up_to: int = 15,
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> Favourites:
    """Find which side each reading of the Clone Wars house rules favours.

    The text leaves some points open, and each named option is one way to read it.

    Parameters
    ----------
    guys
        The number of pieces on each side.
    tanks
        How many of those pieces are tanks, in the mixed army.
    up_to
        The largest budget at which to ask whether a tank pays, as in `tank_worth`.

    Returns
    -------
    Favourites
        The favourite under the rules as given, the readings that change it, and a row for each reading.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.clone_wars.readings(up_to=3).flips_guys
    ('highest-pair-only',)
    """
    game = two_pieces(rules)
    tanks = whole(tanks, "The number of tanks")
    guys = whole(guys, f"The number of guys, {tanks} of whom give way to tanks,", max(tanks, 1))
    armies = [force(game, guys, 0), force(game, guys - tanks, tanks)]
    variants = {"default": game} | {
        name: game.adjusted(name)
        for name in _READINGS
        if name in game.available_options.keys() - game.options
    }
    rows = []
    for name, variant in track(variants.items(), "Trying each reading"):
        solved = win_chances(armies, armies, variant, play=play, exact=exact)
        (plain, against_tanks), (with_tanks, both) = solved.cells
        pays = tank_worth(up_to, variant, play=play, exact=exact).pays_from
        rows.append((name, _favourite(plain), plain, both, with_tanks, against_tanks, pays))
    with_guys = {name: favourite for name, favourite, *_ in rows}
    with_mixed = {name: _favourite(mixed) for name, _, _, mixed, *_ in rows}
    chances = ("guys_v_guys", "mixed_v_mixed", "mixed_v_guys", "guys_v_mixed")
    title = f"The attacker's chance under each reading, with {armies[0]} or a mixed {armies[1]}"
    table = Table(title, ("reading", "favourite", *chances, "tank_pays_from"), rows, chances)
    note = f"A dash means that a tank does not pay its way in attack at a budget of {up_to}."
    return Favourites(
        table,
        solved.about | {"rules": game.label},
        [note],
        favourite_with_guys=with_guys["default"],
        flips_guys=tuple(name for name, side in with_guys.items() if side != with_guys["default"]),
        favourite_with_tanks=with_mixed["default"],
        flips_tanks=tuple(name for name, side in with_mixed.items() if side != with_mixed["default"]),
    )


def _favourite(win: Exact | float) -> str:
    return "attacker" if 2 * win > 1 else "defender" if 2 * win < 1 else "neither"
