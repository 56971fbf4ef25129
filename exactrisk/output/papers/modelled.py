"""A paper's opening sections: what earlier work found, and the rules as they are modelled."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
from exactrisk.boards.parts import Way
from exactrisk.combat.solvers import combat_for
from exactrisk.output.aid import turn_words
from exactrisk.output.aid.battle_words import for_players, ground
from exactrisk.output.aid.grounds import Ground, ground_options, kinds_in
from exactrisk.output.aid.small_print import options_off
from exactrisk.output.papers.exhibits import SIZE
from exactrisk.output.papers.literature import HENDEL, ISAKSEN, OSBORNE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import listing, name, names, num
from exactrisk.rules.battle_uses import site_kinds
from exactrisk.rules.catalog import given, settings_of
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import ROLES, Rules
from exactrisk.rules.tables.terrain import INCOME
from exactrisk.rules.tables.turn import TURN
from exactrisk.rules.wording import supply

_MOST_UNITS = 20
_LONGEST_DIE = 80
_KEY = re.compile(r"\b([a-z]+(?:[_.][a-z]+)*) ?= ?")
_MEANINGS = {  # where a setting's own refers to another
    "terrain_neutrals": "A neutral territory starts with this many units where its terrain helps the defence",
    "starting_units": "Each seat starts with this many units in all",
}
STRONGEST = """_Strongest_ play is the rule of thumb: roll all the dice you can, best units first, and give up
    the least valuable."""


def earlier_work(paper: Paper) -> None:
    """Add a paragraph on earlier work to the introduction."""
    paper.introduction(
        f"""The battles of classic Risk are well understood. Osborne {paper.cite(OSBORNE)} solved them as a Markov
        chain, and showed that it is a mistake to treat the two comparisons of a round as independent. Hendel and others
        {paper.cite(HENDEL)} found that an attacker has a better than even chance with two units more than 86% of the
        defence. Isaksen and others {paper.cite(ISAKSEN)} treated the rules of dice battles as a space of designs, and
        measured how the dice change the bias and the closeness of a battle."""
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


def called(rules: Rules) -> str:
    """What prose calls these rules. Their label would show any settings as they are typed."""
    first = rules.label.partition(" with ")[0] if "=" in rules.label else rules.label
    known = "classic Risk" if first == "classic" else first
    return known if first == rules.label else f"a variant of {known}"


def _items(paper: Paper, readings: Mapping[str, str]) -> None:
    for topic, reading in readings.items():
        # A few readings quote a key of the rules file.
        words = _KEY.sub(lambda key: f"{re.sub('[_.]', ' ', key[1])} is ", for_players(reading))
        paper.item(f"*{name(topic[0].upper() + topic[1:])}:* {name(words.rstrip('.'))}.")


def _in_a_battle(rules: Rules) -> dict[str, str]:
    readings = dict(rules._readings())
    if rules.stay_behind:
        readings["Staying behind"] = f"the attacker leaves {rules.stay_behind} of its units at home"
    if rules.reshape:
        amounts = (f"{key.replace('_', ' ')} {value:g}" for key, value in asdict(rules.reshape).items())
        readings["Outcomes"] += f", with {listing(amounts)}"
    if not combat_for(rules).has_rounds:
        readings["Costs"] = listing(f"one {unit.name} costs {num(unit.cost)}" for unit in rules.units)
    return readings | {
        f"The option {each} is on": rules.available_options[each] or "as above" for each in rules.options
    }


def _terrain(rules: Rules, board: Board | None) -> dict[str, str]:
    """What each kind of territory does, whether the rules or the board speak of it."""
    grounds = [Ground(kind, Way()) for kind in kinds_in(rules)]
    if "river" in rules.available_options:
        grounds.append(Ground(grounds[0].kind, Way(river=True)))
    if board is not None:
        crossings = board.graph.edges(data="ways")
        grounds += [Ground(board.kind(target), way) for _, target, ways in crossings for way in ways]
    # Where the board and the rules both have a kind, the board's is what is played.
    kinds = {kind.name: kind for kind, _ in grounds}
    told = {"Terrain": words} if (words := rules.terrain.readings().get("Terrain")) else {}
    if not (
        ground_options(rules) & {*rules.options} or site_kinds(rules)
    ):  # else every battle is on one kind
        with suppress(ExactRiskError):
            told = ground(rules, [Ground(kinds[kind.name], way) for kind, way in grounds])
    caps = [f"{kind} holds {cap}" for kind, cap in rules.terrain.other_caps if kind not in kinds]
    return told | ({"Other caps": "; ".join(caps)} if caps else {})


def aside_from_terrain(rules: Rules) -> str:
    """The condition on a plain battle's odds, if the rules have ground on which it would go otherwise."""
    return ", terrain aside," if _terrain(rules, None) else ""


def _setting(rules: Rules, key: str) -> str:
    """A setting that has no words of its own, by its value and its meaning."""
    row = TURN.get(key) or INCOME[key]
    value = getattr(rules.turn, key) if key in TURN else dict(rules.terrain.income)[key]
    if isinstance(value, str) and (words := row.form.words.get(value)):
        return words
    shown = (
        listing(value) if isinstance(value, tuple) else {"True": "yes", "False": "no"}.get(str(value), value)
    )
    if key == "units_each" and isinstance(value, tuple):
        shown += f", for {listing(range(2, len(value) + 2))} players"
    return f"{shown}. {_MEANINGS.get(key) or row.meaning.partition('. ')[0].replace('`', '')}"


def _in_a_game(rules: Rules, board: Board | None) -> dict[str, str]:
    """The steps of a turn as a player's aid gives them, and all that an aid leaves out."""
    told = turn_words.steps(rules, board) | turn_words.aims(rules, None) | turn_words.powers(rules)
    told.pop("Start", None)  # it is among the rules of a battle
    for level in turn_words.levels(rules):
        more = {f"; it holds {level.cap}": level.cap, f"; its garrison is {level.garrison}": level.garrison}
        told[level.name] += "".join(words for words, value in more.items() if value is not None)
    rest = {key.replace("_", " "): _setting(rules, key) for key in turn_words.untold(rules)}
    return told | supply(rules.units) | rest


def _whole_game(paper: Paper, rules: Rules, played: bool, board: Board | None) -> None:
    told = _in_a_game(rules, board)
    if played:
        paper.say(
            "In a whole game the players take turns, under these further rules, which address the player."
        )
        _items(paper, told)
        return
    usual = _in_a_game(load_rules("classic"), board)
    for topic in ("Draw", "Attack"):  # what stands in their place says so
        told.setdefault(topic, usual[topic])
    if own := {
        topic: told.get(topic, "none") for topic in told | usual if told.get(topic) != usual.get(topic)
    }:
        paper.say(
            """A whole game differs from classic Risk in these further rules, which address the player. They have no
            part in a single battle."""
        )
        _items(paper, own)
    else:
        paper.say("The rest of the game is that of classic Risk.")


def _left_out(rules: Rules, board: Board | None) -> list[str]:
    """The settings that the user gave, and without which the words above would be just the same."""

    def told(each: Rules) -> tuple[object, ...]:
        return _in_a_battle(each), each.units, _terrain(each, board), _in_a_game(each, board)

    found, words, every = [], told(rules), settings_of(rules)
    for key, (row, _, path, value, _) in ((key, every[key]) for key in given(rules) if key in every):
        other = not value if isinstance(value, bool) else row.default
        if other not in (None, value) and not path[2:]:
            with suppress(ExactRiskError):
                found += [key.replace("_", " ")] * (told(rules.adjusted(**{key: other})) == words)
    return found


def rules_as_modelled(
    paper: Paper, rules: Rules, whole_game: bool = False, board: Board | None = None
) -> None:
    """Add every rule, and define the usual terms. Without `whole_game`, a turn is told where it is not classic."""
    paper.say(
        f"""In a _battle_, the army of one territory attacks that of a neighbour. {_how_a_battle_goes(rules)} Written
        rules often leave details open, so here is how we read {name(called(rules))}."""
    )
    _items(paper, _in_a_battle(rules))
    if combat_for(rules).has_rounds:
        unit_table(paper, rules)
    if terrain := _terrain(rules, board):
        has_caps = any("hold" in words.lower() for words in terrain.values())
        cap = "A territory that _holds_ a number can have no more units than that." if has_caps else ""
        paper.say(
            f"""The ground matters too. {cap} Unless we name an
            option, a single battle in this paper is fought as above, without these effects."""
        )
        _items(paper, terrain)
    _whole_game(paper, rules, whole_game, board)
    if idle := _left_out(rules, board):
        paper.say(f"We leave out these settings, which change none of the above: {names(idle, len(idle))}.")
    if rules.label != "classic" and (off := options_off(rules)):
        paper.say(f"These options of the rules are off, and we do not describe them here: {names(off, 12)}.")
    terms = "A _point_ is one percentage point of chance."
    if combat_for(rules).has_rounds:
        uncounted = ", not counting any that stay behind" if rules.stay_behind else ""
        terms += f""" We write “{SIZE} v {SIZE}” for {SIZE} attackers against {SIZE} defenders{uncounted}. We call the
        first kind of unit, {name(rules.units[0].name)}, _plain_, and armies are plain unless we name other units."""
    paper.say(terms)
