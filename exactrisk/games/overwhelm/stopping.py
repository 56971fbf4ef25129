"""When to stop recruiting and attack: optimal stopping on the lead.

Each turn the attacker either attacks or rolls. After each of its rolls the defender rolls too, while it
has rolls left. The value of a lead is the better of attacking now and the mean value a turn later.
"""

from __future__ import annotations

from itertools import groupby

from exactrisk.base.chance import Exact, Number
from exactrisk.base.display import Table
from exactrisk.base.distribution import Weights
from exactrisk.base.errors import whole
from exactrisk.base.limits import Budget
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat.showdown.cards import PLAY, win_chance
from exactrisk.combat.showdown.recruiting import Ways, add, against, one_roll
from exactrisk.games.overwhelm.rules import CARDS, RECRUITS, about, glossary, overwhelm_rules
from exactrisk.rules.model import RulesLike
from exactrisk.rules.tables.showdown import Showdown, soldiers

MAX_STEPS = 500_000


def _mean(ways: Ways, values: dict[int, Number], shift: int) -> Number:
    return Weights(ways).mean(lambda lead: values[shift + lead])


def _best(
    layers: list[Ways], turns: list[Ways], rules: Showdown
) -> tuple[Number, Number, list[dict[int, str]]]:
    """The value and the mean rolls at the start, and the choice at each lead after each number of rolls."""
    values: dict[int, Number] = {}
    rolls: dict[int, Number] = {}
    choices: list[dict[int, str]] = []
    for made in reversed(range(len(layers))):
        later, later_rolls = values, rolls
        values, rolls, chosen = {}, {}, {}
        for lead in sorted(layers[made]):
            now = win_chance(lead, rules)
            waiting = _mean(turns[made], later, lead) if made < len(turns) else Exact(0)
            values[lead] = max(now, waiting)
            rolls[lead] = 1 + _mean(turns[made], later_rolls, lead) if waiting > now else Exact(0)
            chosen[lead] = "recruit" if waiting > now else "attack" if now else "cannot win"
        choices.insert(0, chosen)
    (start,) = layers[0]
    return values[start], rolls[start], choices


@result
class WhenToMove(Findings):
    """The best moment to attack."""

    choice: str = figure("Best choice now", 'What to do now: "attack", "recruit", or "cannot win".')
    win: Number = figure("Attacking at the best moment wins", chance=True)
    win_moving_now: Exact = figure("Attacking now wins", chance=True)
    win_using_all_rolls: Number = figure("Attacking after every roll is used wins", chance=True)
    expected_rolls: Number = figure("Mean rolls before attacking")


@glossary.question(CARDS, RECRUITS, "start max_rolls")
def when_to_move(
    attackers: int | None = None,
    defenders: int | None = None,
    rules: RulesLike = "overwhelm",
    *,
    rolls_left: int | None = None,
    defender_rolls_left: int | None = None,
) -> WhenToMove:
    """Find when a player should stop recruiting and attack the next area.

    Each turn spent recruiting also lets the defender recruit, while it has rolls left.

    Parameters
    ----------
    attackers
        The player's soldiers. The default is the starting army.
    defenders
        The defender's soldiers. The default is the starting army.
    rolls_left
        The turns of recruiting that the player has left. The default is all that the rules allow.
    defender_rolls_left
        The same for the defender. Give 0 for a garrison that does not recruit.

    Returns
    -------
    WhenToMove
        The best `choice` now, and a row for each range of leads that can arise later.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.when_to_move(2000, 1000).choice, er.games.overwhelm.when_to_move(1000, 1000).choice
    ('attack', 'recruit')
    """
    game, showdown = overwhelm_rules(rules)
    start, most = showdown.start, showdown.max_rolls
    attackers = soldiers(start if attackers is None else attackers, "The number of attackers", 1)
    defenders = soldiers(start if defenders is None else defenders, "The number of defenders")
    mine, theirs = (
        whole(most if left is None else left, f"{name} (the rules' max_rolls)", 0, most)
        for name, left in (("rolls_left", rolls_left), ("defender_rolls_left", defender_rolls_left))
    )
    budget, roll = Budget(MAX_STEPS, "Give fewer rolls_left."), one_roll(showdown)
    both = add(roll, against(roll), budget)
    turns = [both if made < theirs else roll for made in range(mine)]
    layers: list[Ways] = [{attackers - defenders: 1}]
    for turn in turns:
        layers.append(add(layers[-1], turn, budget))
    win, rolls, choices = _best(layers, turns, showdown)
    rows = []
    for made, chosen in enumerate(choices):
        for choice, run in groupby(chosen, chosen.__getitem__):
            alike = list(run)
            rows.append((made, alike[0], alike[-1], choice))
    title = f"When to move, with {attackers:,} against {defenders:,}"
    return WhenToMove(
        Table(title, ("rolls", "least_lead", "most_lead", "choice"), rows),
        about(game, play=PLAY, rolls_left=mine, defender_rolls_left=theirs),
        [
            "The aim is to win this one battle; between equal chances the attacker moves at once.",
            "The defender stays, recruits while it may, and does not strike first.",
        ],
        choice=choices[0][attackers - defenders],
        win=win,
        win_moving_now=win_chance(attackers - defenders, showdown),
        win_using_all_rolls=Weights(layers[-1]).mean(lambda lead: win_chance(lead, showdown)),
        expected_rolls=rolls,
    )
