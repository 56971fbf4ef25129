"""Which side the dice favour: attrition, and the attack that breaks even."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from exactrisk.base.chance import Exact, Number, parse_chance, percent, ratio
from exactrisk.base.display import Chart, Table
from exactrisk.base.distribution import Weights, total
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.battle import battle
from exactrisk.battles.ladder import climb, first_reaching
from exactrisk.battles.win_table import win_chances
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.dice.comparing import hand, round_outcomes
from exactrisk.dice.single import single_round
from exactrisk.fairness.metrics.ranges import cap_notes, dice_rules, listed, pure, recorded, unit_or_plain
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE
from exactrisk.rules.model import ROLES, Rules, RulesLike, Unit
from exactrisk.rules.questions import question

MAX_DEFENDERS = 10_000
ATTACKERS_PER_DEFENDER = 100  # where the search for a break-even gives up
Losses: TypeAlias = Mapping[tuple[int, int], Number]  # the chance of each (attackers lost, defenders lost)


def _per_kill(lost: Number, killed: Number) -> Number | None:
    return lost / killed if killed else math.inf if lost else None


def mean_losses(losses: Losses) -> tuple[Number, Number]:
    """The attackers and the defenders that a round costs, on average."""
    lost, killed = (total(each[side] * p for each, p in losses.items()) for side in (0, 1))
    return lost, killed


def _round_with_best_replies(rules: Rules, attacking: Unit, defending: Unit) -> Losses:
    """The round in which the defender, having seen the attack roll, picks the dice that give the highest attrition.

    At a trial attrition, it answers each roll so as to make the most of attackers lost minus that attrition
    times defenders killed. Those answers give a higher attrition to try, until none is (Dinkelbach's method).
    """
    attack = hand(rules, "attacker", [attacking], [rules.attacker.dice])
    replies: dict[Any, list[tuple[Losses, Number, Number]]] = {}
    for dice in range(rules.defender.dice, 0, -1):
        defence = hand(rules, "defender", [defending], [dice])
        seen = round_outcomes(attack, defence, rules.ties, rules.pairs, rules.pairs or rules.defender.dice)
        for roll, outcomes in seen.outcomes.items():
            losses = Weights.of(((len(min(a)), len(min(d))), Exact(p)) for (a, d), p in outcomes.items())
            replies.setdefault(roll, []).append((losses, *mean_losses(losses)))
    rate: Number = 0
    while True:
        chosen = (max(options, key=lambda reply: reply[1] - rate * reply[2]) for options in replies.values())
        losses = Weights.of(pair for reply, *_ in chosen for pair in reply.items())
        better = _per_kill(*mean_losses(losses))
        if better is None or better in (rate, math.inf):
            return losses
        rate = better


def _replies_to_roll(rules: Rules, play: PlayLike) -> bool:
    return rules.defender_sees_roll and Terms.of(rules, play).play[1] == "optimal"


def without_attrition(rules: Rules) -> str | None:
    """Why no one figure describes a round between large armies, if none does."""
    if rules.combat.whole_armies:
        return "the whole army fights, so the losses depend on its size"
    varying = not rules.resumable or any(bonus.when for role in ROLES for bonus in rules.side(role).bonuses)
    if not combat_for(rules).plain_dice and (varying or rules.defender_sees_roll or rules.combat.phases[1:]):
        return "what one round costs depends on the state of the battle"
    return None


def full_dice_round(rules: Rules, attacking: Unit, defending: Unit, play: PlayLike = "optimal") -> Losses:
    """The chance of each (attackers lost, defenders lost) in a round between large armies."""
    if reason := without_attrition(rules):
        raise ExactRiskError(
            f"Attrition is not one figure under {rules.label}, because {reason}.",
            "fairness.attrition gives it for whole battles of each size.",
        )
    if _replies_to_roll(rules, play):
        return _round_with_best_replies(rules, attacking, defending)
    armies = pure(rules, attacking, rules.attacker.dice), pure(rules, defending, rules.defender.dice)
    return Weights.of(((a.total, d.total), p) for (a, d), p in single_round(*armies, rules).outcomes.items())


def full_dice_attrition(
    rules: Rules, attacking: Unit, defending: Unit, play: PlayLike = "optimal"
) -> Number | None:
    """Attackers lost per defender killed in that round; None if nobody can die."""
    return _per_kill(*mean_losses(full_dice_round(rules, attacking, defending, play)))


@result
class Attrition(Findings):
    """The attacker's losses for each defender killed. The rows are whole battles between equal armies."""

    attrition: Number | None = figure(
        "Attackers lost for each defender killed",
        "For one round between large armies; None if nobody can die.",
    )


@question(BATTLE, AS_GIVEN)
def attrition(
    rules: RulesLike = "classic",
    *,
    attacking: str | None = None,
    defending: str | None = None,
    sizes: int | Iterable[int] = (2, 5, 10, 30),
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> Attrition:
    """Find how many units the attacker loses for each defender that it kills.

    Below 1, the dice favour the attacker in a long battle. Above 1, they favour the defender.

    Parameters
    ----------
    sizes
        The sizes of the equal armies whose whole battles the table shows.

    Returns
    -------
    Attrition
        The `attrition` between large armies, and a row for each of `sizes`.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.fairness.attrition("classic").attrition
    Exact(2387, 2797)
    """
    game = dice_rules(rules, "Attrition")
    attack, defence = unit_or_plain(game, attacking), unit_or_plain(game, defending)
    rows = []
    for size in track([whole(size, "A size", 1) for size in listed(sizes, "sizes")], "Fighting battles"):
        armies = pure(game, attack, size), pure(game, defence, size)
        fight = battle(*armies, game, play=play, exact=exact, on_territory=on_territory)
        lost, killed = fight.attacker_losses.mean, fight.defender_losses.mean
        rows.append((size, lost, killed, _per_kill(lost, killed)))
    notes = [
        "The headline is for one round between armies that are large enough to roll all their dice. The table "
        "is for whole battles between equal armies, in which the last rounds have fewer dice."
    ]
    if _replies_to_roll(game, play):
        notes.append("In the headline, the defender answers each attack roll with its best number of dice.")
    if game.fewer_dice:
        notes.append("The headline leaves out the right to roll fewer dice. The table includes it.")
    if game.reshape:
        notes.append("The headline leaves out the reshaping of outcomes. The table includes it.")
    if reason := without_attrition(game):
        notes = [
            f"There is no one figure, because {reason}. The table is for whole battles between equal armies."
        ]
    title = f"Attrition: {attack.plural} lost in attack per {defence.name} killed"
    columns = ("size", "attackers_lost", "defenders_killed", "attrition")
    return Attrition(
        Table(title, columns, rows, chart=Chart("size", "attrition")),
        recorded(fight.about),
        notes + cap_notes(game),
        attrition=None if reason else full_dice_attrition(game, attack, defence, play),
    )


@result
class BreakEven(Findings):
    """The attackers needed against each size of defence tried. They are None where no army is enough."""

    equal_leads_from: int | None = figure("An equal attacker is favoured from a size of")
    attackers: int | None = figure("Attackers needed against the largest defence")
    attackers_per_defender: Number | None = figure()


@question(BATTLE, AS_GIVEN)
def break_even(
    rules: RulesLike = "classic",
    *,
    up_to: int = 20,
    chance: Number | str = "50%",
    attacking: str | None = None,
    defending: str | None = None,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> BreakEven:
    """Find the fewest attackers that win at least half the time, against each size of defence.

    Parameters
    ----------
    up_to
        The largest defence to try.

    Returns
    -------
    BreakEven
        A row for each defence, and the size from which an attacker of equal size is favoured.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.fairness.break_even().equal_leads_from
    5
    """
    game, wanted = dice_rules(rules, "break_even"), parse_chance(chance)
    up_to = whole(up_to, "up_to", 1, MAX_DEFENDERS)
    attack, defence = unit_or_plain(game, attacking), unit_or_plain(game, defending)
    defences = [pure(game, defence, count) for count in range(1, up_to + 1)]

    def ladders(most: int) -> tuple[list[list[Number]], dict[str, Any]]:
        attacks = [pure(game, attack, count) for count in range(1, most + 1)]
        table = win_chances(attacks, defences, game, play=play, exact=exact, on_territory=on_territory)
        return [list(column) for column in zip(*table.cells, strict=True)], table.about

    def is_open(columns: list[list[Number]]) -> bool:
        # Dice that cannot win, or cannot be sure to, do not improve with numbers.
        return wanted < 1 and any(
            (column[-1] or game.combat.whole_armies) and max(column) < wanted for column in columns
        )

    first = 2 * up_to + game.attacker.dice + game.stay_behind
    columns, about = climb(
        ladders, lambda found: not is_open(found[0]), first, ATTACKERS_PER_DEFENDER * up_to
    )
    most, open_ended = len(columns[0]), is_open(columns)
    needed = [None if (n := first_reaching(column, wanted)) is None else n + 1 for column in columns]
    rows: list[tuple[Any, ...]] = [
        (size, n, n and column[n - 1], column[n - 2] if n and n > 1 else None, column[size - 1])
        for size, (n, column) in enumerate(zip(needed, columns, strict=True), 1)
    ]
    behind = max((size for size, *_, equal in rows if 2 * equal <= 1), default=0)
    notes = [f"Each figure is for defences of up to {up_to}, and says nothing of larger ones."]
    if None in needed:
        notes.append(f"A blank means that no attack{f' of up to {most:,}' if open_ended else ''} is enough.")
    title = (
        f"The fewest {attack.plural} that beat up to {up_to} {defence.plural} with chance {percent(wanted)}"
    )
    chances = ("win", "with_one_fewer", "equal_armies")
    chart = Chart("defenders", "attackers | equal_armies")
    return BreakEven(
        Table(title, ("defenders", "attackers", *chances), rows, chances, chart),
        recorded(about),
        notes + cap_notes(game),
        equal_leads_from=behind + 1 if behind < up_to else None,
        attackers=needed[-1],
        attackers_per_defender=needed[-1] and ratio(needed[-1], up_to),
    )
