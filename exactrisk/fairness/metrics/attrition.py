"""Which side the dice favour: attrition, and the attack that breaks even."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

from exactrisk.base.chance import Number, parse_chance, percent, ratio
from exactrisk.base.display import Table
from exactrisk.base.errors import whole
from exactrisk.base.progress import track
from exactrisk.base.questions import question
from exactrisk.base.result import OldFindings
from exactrisk.battles.battle import battle
from exactrisk.battles.ladder import climb, first_reaching
from exactrisk.battles.win_table import win_chances
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.metrics.ranges import cap_notes, dice_rules, listed, pure, recorded, unit_or_plain
from exactrisk.fairness.metrics.rounds import (
    full_dice_attrition,
    per_kill,
    replies_to_roll,
    without_attrition,
)
from exactrisk.rules.model import RulesLike

MAX_DEFENDERS = 10_000
ATTACKERS_PER_DEFENDER = 100  # where the search for a break-even gives up


class Attrition(OldFindings):
    """The attacker's losses for each defender killed. The rows are whole battles between equal armies.

    Attributes
    ----------
    attrition
        The figure for one round between large armies, or None if nobody can die.
    """

    attrition: Number | None
    _labels: ClassVar = {"attrition": "Attackers lost for each defender killed"}


@question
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
        rows.append((size, lost, killed, per_kill(lost, killed)))
    notes = [
        "The headline is for one round between armies that are large enough to roll all their dice. The table "
        "is for whole battles between equal armies, in which the last rounds have fewer dice."
    ]
    if replies_to_roll(game, play):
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
    return Attrition(
        Table(title, ("size", "attackers_lost", "defenders_killed", "attrition"), rows),
        {"attrition": None if reason else full_dice_attrition(game, attack, defence, play)},
        recorded(fight.about),
        notes + cap_notes(game),
    )


class BreakEven(OldFindings):
    """The attackers needed against each size of defence.

    Attributes
    ----------
    equal_leads_from
        The size from which an equal attacker wins more than half the time, as far as was tried.
    attackers
        The attackers needed against the largest defence, or None if no army is enough.
    attackers_per_defender
        That number divided by the size of the defence.
    """

    equal_leads_from: int | None
    attackers: int | None
    attackers_per_defender: Number | None
    _labels: ClassVar = {
        "equal_leads_from": "An equal attacker is favoured from a size of",
        "attackers": "Attackers needed against the largest defence",
    }


@question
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

    Chances are compared before they are rounded, so 79.98% does not count as 80%.

    Parameters
    ----------
    up_to
        The largest defence to try.
    chance
        The chance that the attacker needs, such as `0.9` or `"90%"`.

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
    figures = {
        "equal_leads_from": behind + 1 if behind < up_to else None,
        "attackers": needed[-1],
        "attackers_per_defender": needed[-1] and ratio(needed[-1], up_to),
    }
    title = (
        f"The fewest {attack.plural} that beat up to {up_to} {defence.plural} with chance {percent(wanted)}"
    )
    chances = ("win", "with_one_fewer", "equal_armies")
    return BreakEven(
        Table(title, ("defenders", "attackers", *chances), rows, chances),
        figures,
        recorded(about),
        notes + cap_notes(game),
    )
