"""A paper's opening sections: what earlier work found, and the rules as they are modelled."""

from __future__ import annotations

from exactrisk.combat.solvers import combat_for
from exactrisk.output.papers.exhibits import SIZE
from exactrisk.output.papers.literature import HENDEL, ISAKSEN, OSBORNE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import name, num
from exactrisk.rules.model import ROLES, Rules

_MOST_UNITS = 20
_LONGEST_DIE = 80
STRONGEST = """_Strongest_ play is the rule of thumb: roll all the dice you can, best units first, and give up
    the least valuable."""


def earlier_work(paper: Paper) -> None:
    """Add a paragraph on earlier work to the introduction."""
    paper.introduction(
        f"""The battles of classic Risk are well understood. Tan treated a battle as a Markov chain, Osborne
        {paper.cite(OSBORNE)} corrected the chances in that chain, and Blatt extended the work. We know Tan and Blatt
        only through Osborne and through Hendel and others {paper.cite(HENDEL)}, who found that an attacker has a
        better than even chance with two units more than 86% of the defence. Isaksen and others
        {paper.cite(ISAKSEN)} treated the rules of dice battles as a space of designs that can be measured, as we do
        here."""
    )


def _shortened(die: str) -> str:
    return die if len(die) <= _LONGEST_DIE else f"{die[: _LONGEST_DIE - 4].rpartition(',')[0]}, …]"


def unit_table(paper: Paper, rules: Rules) -> None:
    """Add the table `@units`."""
    units, headings = rules.units[:_MOST_UNITS], ["Unit", "In attack", "In defence", "Cost"]
    rows = [
        [unit.name, *(_shortened(unit.roll_text(role)) for role in ROLES), num(unit.cost)] for unit in units
    ]
    if any(unit.hit_points > 1 for unit in rules.units):
        headings.append("Hits to kill it")
        rows = [[*row, str(unit.hit_points)] for row, unit in zip(rows, units, strict=True)]
    caption = "The units." if len(rules.units) <= _MOST_UNITS else f"The first {_MOST_UNITS} kinds of unit."
    dice = " ".join(f"{row[1]} {row[2]}" for row in rows)
    if any(f"d{digit}" in dice for digit in "123456789"):
        caption += " A d6 is a die with six faces, a d8 has eight, and so on."
    if "[" in dice:
        caption += " A die in brackets lists its faces, with any weight after a cross."
    paper.table("units", caption, headings, rows, words=3)


def _how_a_battle_goes(rules: Rules) -> str:
    if not combat_for(rules).has_rounds:
        return """A battle uses no dice, and is settled at once. Each side picks a card in secret, the better card
        adds to its side's strength, and the stronger side wins."""
    if not combat_for(rules).plain_dice:
        return """A battle is a series of _rounds_. In each round the units roll or fire as @units shows, and each
        side takes the hits that the other has scored."""
    return """A battle is a series of _rounds_. In each round both sides roll one die for each unit that they commit
    (@units). Each side's dice are sorted and paired from the top, and the loser of a pair loses a unit."""


def rules_as_modelled(paper: Paper, rules: Rules, whole_game: bool = False) -> None:
    """Add the rules of a battle and, with `whole_game`, those of a turn. Then define the usual terms."""
    paper.say(
        f"""In a _battle_, the army of one territory attacks that of a neighbour. {_how_a_battle_goes(rules)} Written
        rules often leave details open, so here is how we read _{name(rules.label)}_."""
    )
    readings = dict(rules._readings())
    if rules.stay_behind:
        readings["Staying behind"] = f"the attacker leaves {rules.stay_behind} of its units at home"
    for topic, reading in readings.items():
        paper.item(f"*{name(topic)}:* {name(reading)}.")
    if combat_for(rules).has_rounds:
        unit_table(paper, rules)
    if whole_game:
        paper.say("In a whole game the players take turns, under these further rules.")
        for topic, reading in (rules._game_readings() | rules.terrain.readings()).items():
            own = reading.removeprefix(f"based on that of {rules.name}; ")
            paper.item(f"*{name(topic)}:* {name(own)}.")
    terms = "A _point_ is one percentage point of chance."
    if combat_for(rules).has_rounds:
        uncounted = ", not counting any that stay behind" if rules.stay_behind else ""
        terms += f""" We write “{SIZE} v {SIZE}” for {SIZE} attackers against {SIZE} defenders{uncounted}. We call the
        first kind of unit, {name(rules.units[0].name)}, _plain_, and armies are plain unless we name other units."""
    paper.say(terms)
