"""The keys of a rules file that describe a battle: its dice, its two sides, its units, bonuses and phases."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from exactrisk.base.chance import Exact, parse_number
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.rules import forms
from exactrisk.rules.army import MAX_ARMY
from exactrisk.rules.die import DIE, FACE, STEPS
from exactrisk.rules.forms import (
    COUNT,
    FROM_ONE,
    LIFTED,
    NAME,
    SWITCH,
    Setting,
    around,
    either,
    one_of,
    setting,
)
from exactrisk.rules.limits import MAX_DICE, MAX_EXPLOSIONS, MAX_STEPS, MAX_UNITS
from exactrisk.rules.overlaying import BY_ROLE
from exactrisk.rules.parts import CONDITIONS, ROLES, CombatSystem

USUAL_DICE = {"attacker": 3, "defender": 2}
DIE_KEY = {"attacker": "attack", "defender": "defence"}
TIES = {
    "defender": "ties go to the defender",
    "attacker": "ties go to the attacker",
    "nobody": "ties go to nobody",
    "both": "a tie costs both sides",
}
CASUALTIES = {
    "die": "the unit whose die lost dies",
    "owner": "the loser of a pair gives up any of its units",
    "winner": "the winner of a pair removes any of the loser's units",
}
PICKED_BY = {
    "die": "the unit whose die lost takes the hit",
    "owner": "each owner picks its casualties",
    "winner": "each side picks the enemy's casualties",
}
_MECHANICS = {
    "paired": "the dice are sorted and paired from the top, and the lower die of a pair costs its side a hit",
    "target": "every die that reaches its unit's `hits_on` or `hits_up_to` scores a hit",
    "sums": "each side adds up its dice, and the side with the lower sum takes the hits",
    "rate": "each unit hits with a fixed chance, its `kill_rate`",
}
_MODIFIERS = {
    "sides": "it changes the number of sides; a die with none left shows 0, and new sides hit a target number",
    "roll": "it is added to every die, or makes that many more faces hit",
    "highest": "it is added to the highest of the dice that are paired or summed",
}
_ROLE = one_of(dict.fromkeys(ROLES, ""))
_MORE_DICE = forms.whole_number(-MAX_DICE, MAX_DICE)
_EXPLODE = either(
    forms.whole_number(0, MAX_EXPLOSIONS),
    one_of({"always": ""}),
    wanted=f'how many times a die may be rolled again, from 0 to {MAX_EXPLOSIONS}, or "always"',
)
_UNITS = either(NAME, forms.list_of(NAME, "", MAX_UNITS), wanted="a unit's name, or a list of them")


@dataclass(frozen=True, repr=False, kw_only=True)
class BattleSettings:
    """The settings that `Rules` holds just as they are written."""

    ties: str = setting(
        one_of(TIES),
        "defender",
        'This settles equal dice or sums, after any bonus. With `"both"`, a tie costs both sides.',
        tries=("defender", "nobody", "attacker"),
        group="battle",
    )
    pairs: int | None = setting(
        either(COUNT, LIFTED),
        None,
        "This many of the highest pairs are compared.",
        usual="all",
        tries=(1, 2, 3),
    )
    casualties: str = setting(
        one_of(CASUALTIES),
        "owner",
        'With `"die"`, an owner may put its equal dice in any order.',
    )
    fewer_dice: bool = setting(SWITCH, False, "A side may roll fewer dice than it can.")
    commits_first: str = setting(_ROLE, "attacker", "This side says first which of its units roll.")
    defender_sees_roll: bool = setting(
        SWITCH, False, "The defender picks its dice, and how many, after the attack roll."
    )
    stay_behind: int = setting(
        forms.whole_number(0, 100),
        1,
        "This many units must stay at home, and `on_territory` takes them off the attacker's count.",
        tries=(0, 1, 2),
        group="battle",
    )
    occupy: bool = setting(
        SWITCH,
        True,
        "If false, the last defender cannot die, and the attack wins when it alone is left.",
        group="battle",
    )


BATTLE = forms.rows_of(BattleSettings)
MODIFIERS = Setting(
    one_of(_MODIFIERS),
    "sides",
    "A modifier comes from a side, terrain, a river or a border. It never changes kill rates or a showdown.",
)


def _change_of_rate(value: Any) -> Any:
    if abs(change := parse_number(value, "it")) > 1:
        raise ExactRiskError(f"it must be from -1 to 1, not {shown(value)}.")
    return change


_ON_THE_HAND = {
    "highest": Setting(FACE, 0, "This is added to the side's highest paired or summed die."),
    "every": Setting(FACE, 0, "This is added to each such die."),
    "steps": Setting(STEPS, None, "These change the side's roll."),
    "more_dice": Setting(_MORE_DICE, 0, "This many more units may roll where dice are paired."),
}
_EFFECTS = _ON_THE_HAND | {
    "die": Setting(DIE, None, "This replaces a unit's die."),
    "to_hit": Setting(FACE, 0, "This many more faces hit a target number, or fewer if it is negative."),
    "kill_rate": Setting(
        forms.parsed_by("a number from -1 to 1", _change_of_rate),
        0,
        "This is added to a kill rate, which stays between 0 and 1.",
    ),
}
BONUS = _EFFECTS | {
    "units": Setting(
        _UNITS,
        None,
        "These units get `die`, `to_hit` or `kill_rate`.",
        usual="its own unit, or all for a side",
    ),
    "side": Setting(_ROLE, None, "A unit's bonus holds only in this role.", usual="both"),
    "when": Setting(
        one_of(CONDITIONS),
        "",
        "It holds only in the first round, or while its side has more units, or fewer.",
        usual="always",
    ),
    "against": Setting(_UNITS, None, "It holds only while the enemy has such a unit."),
}


def _check_bonus(bonus: dict[str, Any]) -> None:
    if not bonus.keys() & _EFFECTS:
        raise ExactRiskError(f"a bonus needs at least one effect: {', '.join(_EFFECTS)}.")
    if "units" in bonus and (on_the_hand := bonus.keys() & _ON_THE_HAND):
        raise ExactRiskError(
            f"{min(on_the_hand)!r} changes the side's whole roll, so it cannot be limited to some `units`."
        )


_BONUS = forms.such_that(forms.table(BONUS, "bonus = { highest = 1 }"), _check_bonus)
_BONUSES = either(_BONUS, forms.tables(_BONUS, MAX_STEPS, "a list of them"))

PHASE = {
    "name": Setting(NAME, None, "Results call the phase this.", usual='`"phase 1"`, `"phase 2"`, ...'),
    "mechanic": Setting(
        one_of(dict.fromkeys(_MECHANICS, "")), None, "This turns its dice into hits.", "the file's"
    ),
    "units": Setting(
        _UNITS,
        None,
        "These units roll, but any can be hit. Paired or summed dice do nothing if one side has no unit to roll.",
        usual="all that can",
    ),
    "side": Setting(_ROLE, None, "Only this side fires.", usual="both"),
    "when": Setting(one_of({"first-round": ""}), None, "Later rounds leave it out.", "every round"),
    "casualties": Setting(
        one_of(PICKED_BY),
        None,
        'Only paired dice allow `"die"`.',
        usual="the file's",
    ),
    "dice_each": Setting(COUNT, None, "Each unit rolls this many dice.", "each unit's `dice`"),
}
ROUND = {
    "mechanic": Setting(
        one_of(_MECHANICS),
        "paired",
        "Both sides roll before either removes anything, and hits beyond what a side can take are wasted.",
        example="sums",
    ),
    "phases": Setting(
        forms.tables(forms.table(PHASE), MAX_DICE, "a list of tables, each headed [[phases]]", least=1),
        None,
        "A round is these phases, in order. They replace those of a file that you extend.",
        usual="one, in which all roll",
        example=[{"mechanic": "sums"}],
    ),
    "explode": Setting(
        _EXPLODE,
        0,
        "Up to this many times, a die that shows its highest face is rolled again and added, before any sorting.",
    ),
}
COMBAT = {**ROUND, **forms.rows_of(CombatSystem)}
SIDE = {
    "dice": Setting(
        COUNT,
        None,
        "At most this many units roll where dice are paired. Otherwise all do.",
        usual="3 in attack, 2 in defence",
        tries=around(2, 1),
        family="dice",
    ),
    "more_dice": Setting(_MORE_DICE, 0, "This is added to `dice`.", file_only=True),
    "sides": Setting(DIE, 6, "Units with no die of their own roll this one.", family="faces"),
    "modifier": Setting(
        FACE,
        0,
        "This helps or hinders the side, as `modifiers` says. A setting adds to those of options.",
        tries=around(3),
        family="modifiers",
    ),
    "cap": Setting(
        either(FROM_ONE, LIFTED),
        None,
        "Its territory holds this many units. A battle notes a larger army, but takes it as given.",
        tries=forms.caps_near,
        family="caps",
        group="battle",
    ),
    "steps": Setting(
        STEPS,
        None,
        "These change the side's roll, before the steps of options, the modifier and bonuses.",
        example=[{"do": "add", "amount": 1}],
    ),
    "final_steps": Setting(STEPS, None, "These run after all other steps.", file_only=True),
    "explode": Setting(_EXPLODE, None, "The side's dice explode this often.", usual="the file's"),
    "bonus": Setting(_BONUSES, None, "The side has this bonus.", example={"highest": 1}),
}


def _cost(value: Any) -> Any:
    if not 0 < (cost := parse_number(value, "a cost")) <= MAX_ARMY:
        raise ExactRiskError(f"a cost must be above 0 and at most {MAX_ARMY:,}, not {shown(value)}.")
    return int(cost) if cost.denominator == 1 else cost


def _rates_near(now: Any) -> list[float]:
    rates = [] if now is None else [parse_number(now, "A kill rate") + Exact(n, 20) for n in range(-4, 5)]
    return [float(rate) for rate in rates if 0 < rate <= 1]


_HITS: dict[str, Any] = {"tries": around(2, 1), "family": "hits"}
# What a power or a kind of territory may change, since it can differ between the battles of one game.
OF_ONE_BATTLE = (*ROLES, "ties", "pairs", "defender_sees_roll", "explode", "rounds", "luck")
_UNIT = {
    "plural": Setting(NAME, None, "Several such units are called this.", usual="its name", file_only=True),
    "cost": Setting(
        forms.parsed_by("a number above 0", _cost, around(6, 1)),
        1,
        "This prices the unit, and ranks units that have equal dice.",
        family="costs",
        group="cost",
    ),
    "attack": Setting(DIE, None, "The unit attacks with this die.", "the side's", family="faces"),
    "defence": Setting(DIE, None, "The unit defends with this die.", "the side's", family="faces"),
    "hit_points": Setting(
        COUNT,
        1,
        "This many hits kill the unit. A damaged unit fights as before, and is whole again in its next battle.",
        **_HITS,
    ),
    "dice": Setting(
        COUNT,
        1,
        "The unit rolls this many dice. A side's limit counts units, not their dice.",
        tries=around(2, 1),
    ),
    "first_strike": Setting(
        SWITCH,
        False,
        "The unit fires in its own phase as each round starts, by its target number, or by its kill rate in rules "
        "with those. It sits out later phases of those two mechanics, unless they name it.",
    ),
    "explode": Setting(_EXPLODE, None, "The unit's die explodes this often.", usual="the side's"),
    "bonus": Setting(
        _BONUSES,
        None,
        "The side has this, once only, while any such unit lives.",
        example={"highest": 1},
    ),
}
_IN_EACH_ROLE = {
    "hits_on": Setting(FACE, None, "The unit hits on this number or more.", **_HITS),
    "hits_up_to": Setting(
        FACE, None, "The unit hits on this number or less, so with 0 it never hits.", **_HITS
    ),
    "kill_rate": Setting(
        forms.SHARE, None, "The unit hits with this chance.", tries=_rates_near, example=0.5, family="hits"
    ),
}
SUPPLY = {
    "limit": Setting(FROM_ONE, None, "A seat can have this many on the board.", "no limit", group="turn"),
    "raised_in": Setting(forms.SET, None, "New ones go only here.", "anywhere", group="turn", file_only=True),
    "cannot_enter": Setting(
        forms.SET,
        None,
        "It can neither attack these territories nor move into them.",
        group="turn",
        file_only=True,
    ),
}
UNIT = (
    _UNIT | SUPPLY | {use + key: _IN_EACH_ROLE[key] for key in BY_ROLE for use in ("", "attack_", "defence_")}
)
