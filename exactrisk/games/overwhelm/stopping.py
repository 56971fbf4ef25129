"""When to stop recruiting and attack: optimal stopping on the lead.

Each turn the attacker either attacks or rolls. After each of its rolls the defender rolls too, while it
has rolls left. The value of a lead is the better of attacking now and the mean value a turn later.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import groupby
from typing import ClassVar

from exactrisk.base.chance import Exact, Number
from exactrisk.base.display import Table
from exactrisk.base.distribution import Weights, total
from exactrisk.base.errors import whole
from exactrisk.base.limits import Budget
from exactrisk.base.result import OldFindings
from exactrisk.combat.showdown.cards import PLAY, win_chance
from exactrisk.games.overwhelm.recruiting import Ways, add, against, one_roll
from exactrisk.games.overwhelm.rules import DEFAULT, Rules, RulesLike, about, as_rules
from exactrisk.rules.tables.showdown import soldiers

MAX_STEPS = 500_000


def _mean(ways: Ways, values: dict[int, Number], shift: int = 0) -> Number:
    return Weights(ways).mean(lambda lead: values[shift + lead])


def _best(layers: list[Ways], turns: list[Ways], rules: Rules) -> tuple[Number, list[dict[int, str]]]:
    """The value at the start, and the choice at each lead after each number of rolls."""
    values: dict[int, Number] = {}
    choices: list[dict[int, str]] = []
    for made in reversed(range(len(layers))):
        later, values, chosen = values, {}, {}
        for lead in sorted(layers[made]):
            now = win_chance(lead, rules)
            waiting = _mean(turns[made], later, lead) if made < len(turns) else Exact(0)
            values[lead] = max(now, waiting)
            chosen[lead] = "recruit" if waiting > now else "attack" if now else "cannot win"
        choices.insert(0, chosen)
    return next(iter(values.values())), choices


def _expected_rolls(turns: list[Ways], choices: list[dict[int, str]]) -> Number:
    reached: dict[int, Number] = dict.fromkeys(choices[0], Exact(1))
    rolled = []
    for turn, chosen in zip(turns, choices, strict=False):
        going = [(lead, chance) for lead, chance in reached.items() if chosen[lead] == "recruit"]
        rolled += [chance for _, chance in going]
        reached, rolls = defaultdict(Exact), sum(turn.values())
        for lead, chance in going:
            for change, count in turn.items():
                reached[lead + change] += chance * count / rolls
    return total(rolled)


class WhenToMove(OldFindings):
    """The best moment to attack.

    Attributes
    ----------
    choice
        What to do now: "attack", "recruit", or "cannot win".
    win
        The chance of winning with the best timing.
    win_moving_now
        The chance of winning by attacking at once.
    win_using_all_rolls
        The chance of winning by recruiting for as long as the rules allow.
    expected_rolls
        The mean number of rolls made, with the best timing.
    """

    choice: str
    win: Exact
    win_moving_now: Exact
    win_using_all_rolls: Exact
    expected_rolls: Exact
    _labels: ClassVar = {
        "choice": "Best choice now",
        "win": "Attacking at the best moment wins",
        "win_moving_now": "Attacking now wins",
        "win_using_all_rolls": "Attacking after every roll is used wins",
        "expected_rolls": "Mean rolls before attacking",
    }


def when_to_move(
    attackers: int | None = None,
    defenders: int | None = None,
    rules: RulesLike = DEFAULT,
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
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.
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
    rules = as_rules(rules)
    attackers = soldiers(rules.start if attackers is None else attackers, "The number of attackers", 1)
    defenders = soldiers(rules.start if defenders is None else defenders, "The number of defenders")
    mine, theirs = (
        whole(rules.max_rolls if left is None else left, f"{name} (the rules' max_rolls)", 0, rules.max_rolls)
        for name, left in (("rolls_left", rolls_left), ("defender_rolls_left", defender_rolls_left))
    )
    budget, roll = Budget(MAX_STEPS, "Give fewer rolls_left."), one_roll(rules)
    both = add(roll, against(roll), budget)
    turns = [both if made < theirs else roll for made in range(mine)]
    layers: list[Ways] = [{attackers - defenders: 1}]
    for turn in turns:
        layers.append(add(layers[-1], turn, budget))
    win, choices = _best(layers, turns, rules)
    rows = []
    for made, chosen in enumerate(choices):
        for choice, run in groupby(chosen, chosen.__getitem__):
            alike = list(run)
            rows.append((made, alike[0], alike[-1], choice))
    chances = {
        "win": win,
        "win_moving_now": win_chance(attackers - defenders, rules),
        "win_using_all_rolls": _mean(layers[-1], {lead: win_chance(lead, rules) for lead in layers[-1]}),
    }
    title = f"When to move, with {attackers:,} against {defenders:,}"
    return WhenToMove(
        Table(title, ("rolls", "least_lead", "most_lead", "choice"), rows),
        {
            "choice": choices[0][attackers - defenders],
            **chances,
            "expected_rolls": _expected_rolls(turns, choices),
        },
        about(rules, play=PLAY, rolls_left=mine, defender_rolls_left=theirs),
        [
            "The aim is to win this one battle; between equal chances the attacker moves at once.",
            "The defender stays, recruits while it may, and does not strike first.",
        ],
        list(chances),
    )
