"""What an aid says about a turn, step by step, and about the aims of the game."""

from __future__ import annotations

from collections.abc import Mapping

from exactrisk.base.display import in_words
from exactrisk.boards.board import Board
from exactrisk.boards.parts import Territory
from exactrisk.boards.terrain import usually_scored
from exactrisk.combat.solvers import combat_for
from exactrisk.output.aid.battle_words import changes, for_players
from exactrisk.rules import forms
from exactrisk.rules.army import MAX_ARMY
from exactrisk.rules.model import Rules
from exactrisk.rules.respelling import known_as, spelling
from exactrisk.rules.tables.strategy import Power
from exactrisk.rules.tables.turn import TURN

# The settings of the turn that these words cover. A sheet names any other that is in force as left out.
_INCOME = """minimum_income maximum_income territories_per_unit usual_scoring bonuses last_place_income
    seat_bonus purchases saving"""
_TOLD = """origin cards cards_repeat hand_limit card_cap territory_bonus unit_cards movement attacks advance
    retreats empty_areas showdown_cards fog keep_empty max_units fortify fortify_moves fortify_units powers
    power_penalty victory round_limit teams"""


def untold(rules: Rules) -> list[str]:
    """The settings of the turn and of income that are in force, and that have no words here."""
    changed = [key for key, row in TURN.items() if getattr(rules.turn, key) != row.default]
    if combat_for(rules).has_rounds:
        return [key for key in changed if key not in f"{_TOLD} {_INCOME}".split()]
    return [key for key in (*changed, *dict(rules.terrain.income)) if key not in _TOLD.split()]


def _joined(parts: Mapping[str, object]) -> str:
    return "; ".join(text for text, on in parts.items() if on)


def _income(rules: Rules, board: Board | None) -> str:
    turn = rules.turn
    scored = board or usually_scored(Board("Any", {"Any": Territory("Any")}).under(rules), rules)
    scoring = scored.scoring
    each, least, most = scoring.territories_per_unit, scoring.minimum_income, scoring.maximum_income
    base = f"take 1 for {'each territory' if each == 1 else f'every {each} territories'} that you hold"
    base += f", but at least {least}" * bool(least) + f", and at most {most}" * (most is not None)
    pays = turn.bonuses and scoring.pays_bonuses
    regions = any(bonus.value for bonus in scored.continents) if board else True
    by_size = ", which is its size unless the board gives one" * scoring.regions_by_size
    uncounted = " (settlements do not count)" * (scoring.regions_by_size and not scoring.count_settlements)
    return _joined(
        {
            base: each,
            f"take {least}": least and not each,
            f"add the bonus of each region that you hold{by_size}{uncounted}": pays and regions,
            f"add {scoring.land_trade} for each pair of your cities that a road joins": pays
            and scoring.land_trade,
            f"add {scoring.sea_trade} for each city on a sea that you hold with all its cities": pays
            and scoring.sea_trade,
            **{f"add {pairs}": pays for pairs in scoring.pairs},
            "add what your kinds of ground pay": pays
            and any(kind.pays for kind in rules.terrain.over(scored.kinds).values()),
            f"add {turn.last_place_income} if you have the fewest territories, and someone has more": (
                turn.last_place_income
            ),
            f"in the first round, the players in order add {in_words(turn.seat_bonus or ())}": turn.seat_bonus,
        }
    )


def _cashing(rules: Rules) -> str:
    turn, special = rules.turn, [unit.plural for unit in rules.units[1:3]]
    symbols = in_words(["cavalry", "artillery"][: len(special)], "or")
    return _joined(
        {
            "a set is three alike, one of each, or any two with a wild card": True,
            turn.readings()["Cards"]: True,
            "the last is for one of each, and the others are for three alike": turn.cards == "fixed",
            f"three {symbols} cards may instead pay the previous set's value in {in_words(special, 'or')}": (
                turn.unit_cards and special and turn.cards != "fixed"
            ),
            f"once a turn, put {turn.territory_bonus} more on a territory of yours that the set shows": (
                turn.territory_bonus
            ),
            f"with {turn.hand_limit} cards you must trade": turn.hand_limit < MAX_ARMY,
        }
    )


def _placing(rules: Rules) -> str:
    turn = rules.turn
    return _joined(
        {
            "put your new units on your territories": True,
            forms.in_words(turn, "purchases"): rules.units[1:] or turn.purchases != "none",
            "you may save some for a later turn": turn.saving,
        }
    )


def _moving(rules: Rules) -> str:
    turn, has_rounds = rules.turn, combat_for(rules).has_rounds
    free = turn.retreats == "together" and turn.movement == "conquest"
    return _joined(
        {
            forms.in_words(turn, "movement"): True,
            f"you may attack {forms.in_words(turn, 'attacks')}": turn.attacks != "all",
            "a territory that was taken in this turn may not attack": not turn.advance,
            "an attack may be broken off" if free else forms.in_words(turn, "retreats"): has_rounds
            and combat_for(rules).by_rounds,
            f"to recruit, {rules._readings().get('Recruits')}": not has_rounds,
            f"a rival's empty area {'falls' if turn.empty_areas == 'fall' else 'defends'} "
            + forms.in_words(turn, "empty_areas"): not has_rounds,
            "a played card comes back only once the rest of its pile has been played": not has_rounds
            and turn.showdown_cards == "used-up",
            "a territory with no units becomes neutral": not turn.keep_empty,
            f"no territory holds more than {turn.max_units} units": turn.max_units,
        }
    )


def steps(rules: Rules, board: Board | None) -> dict[str, str]:
    """The steps of a turn, in order."""
    turn = rules.turn
    income = _income(rules, board) if combat_for(rules).has_rounds else ""  # otherwise a die recruits
    has_cards, counted = turn.cards != "none", turn.fortify in ("adjacent", "connected")
    fortifying = turn.readings()["Fortifying"]
    if counted and turn.fortify_moves > 1:
        fortifying += f", up to {turn.fortify_moves} times"
    every = {
        "Income": income,
        "Trade cards": _cashing(rules) if has_cards else "",
        "Place": _placing(rules) if income or has_cards else "",
        "Attack" if turn.movement == "conquest" else "Move": _moving(rules),
        "Fortify": "" if turn.fortify == "none" else fortifying,
        "Draw": "take a card if you took a territory in this turn" if has_cards else "",
    }
    return {step: words for step, words in every.items() if words}


def levels(rules: Rules) -> list[Power]:
    """The levels of the tracks that are in play."""
    laid = set(map(spelling, rules.turn.powers or ()))
    return [
        level for track in rules.strategy.tracks if spelling(track.name) in laid for level in track.levels
    ]


def aims(rules: Rules, board: Board | None) -> dict[str, str]:
    """How the game is won, and the rules that belong to no one step."""
    turn, words = rules.turn, rules._game_readings()
    teams = turn.teams
    sides = "; ".join(f"seats {in_words(team)}" for team in teams) if isinstance(teams, tuple) else ""
    paying = board.continents if board and turn.bonuses and combat_for(rules).has_rounds else ()
    every = {
        **{topic: for_players(words.get(topic, "")) for topic in ("To win", "Goals", "Points", "Missions")},
        "Start": rules._readings().get("Start", ""),
        "Teams": sides or forms.in_words(turn, "teams"),
        "Regions": ", ".join(f"{bonus.name} {bonus.value}" for bonus in paying if bonus.value),
        **{topic: words.get(topic, "") for topic in ("Fog", "When")},
        "Power sites": f"each costs its holder {turn.power_penalty} a turn" if turn.power_penalty else "",
    }
    return {topic: text for topic, text in every.items() if text}


def brought(rules: Rules) -> list[str]:
    """The options that powers bring to a battle."""
    every = (*rules.strategy.powers, *levels(rules))
    names = (name for power in every for name in (*power.with_, *power.defends_with))
    return list(dict.fromkeys(known_as(name, rules.available_options) for name in names))


def powers(rules: Rules) -> dict[str, str]:
    """How each power is had and what it gives, and then what each of their options does."""
    words = {
        power.name: for_players(str(power).removeprefix(f"{power.name} ").replace("): ", ") ", 1))
        for power in (*rules.strategy.powers, *levels(rules))
    }
    for option in brought(rules):
        there = rules if option in rules.options else rules.adjusted(option)
        words[f"with {option}"] = "; ".join(changes(rules, there)) or "nothing changes"
    return words
