"""The rules of one attack on a board: the target's terrain, and the river or modifiers on the way."""

from __future__ import annotations

import json
from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.boards.board import Board
from exactrisk.boards.formats.typos import misspelt_kinds
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.boards.names import Names
from exactrisk.boards.parts import KINDS, RIVER_MODIFIER, Way
from exactrisk.combat.solvers import combat_for
from exactrisk.rules.docstrings import documented
from exactrisk.rules.documents import is_preset
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import F, Uses, using
from exactrisk.rules.resolving import written
from exactrisk.rules.respelling import known_as
from exactrisk.rules.tables.terrain import Kind, usual_scorings


def board_question(*uses: Uses) -> Callable[[F], F]:
    """As `question`, for one whose `rules` also score its board."""
    return lambda function: using(*uses)(_documented(function))


def _documented(function: F) -> F:
    return documented(function, {"rules": "What they say about terrain and income replaces the board's own."})


def own_rules(board: Board) -> str:
    """The rules of a board's own game. It names rules with dice, so a game with none is known by its scoring."""
    game = board.scoring.name
    if board.rules == "classic" and is_preset(game) and not combat_for(load_rules(game)).has_rounds:
        return game
    return board.rules


def overrules(rules: Rules, board: Board, setting: str) -> bool:
    """Whether the rules state a value for a setting, other than by sharing it with the board's own rules."""
    if (value := written(rules, setting)) is None:
        return False
    try:
        own = load_rules(own_rules(board))
    except ExactRiskError:  # a board's rules need not be at hand where others are given
        return True
    return value != written(own, setting) or setting in dict(set(rules.settings) - set(own.settings))


def board_rules(board: Board, rules: RulesLike | None) -> Rules:
    """The rules asked for, or else the board's own, with its dice and `stay_behind` unless they state others."""
    game = load_rules(board.rules if rules is None else rules)
    values: dict[str, int] = {}
    if board.sides and combat_for(game).rolls_dice:
        values["attacker_sides"], values["defender_sides"] = board.sides
    if board.stay_behind is not None and board.stay_behind != game.stay_behind:
        values["stay_behind"] = board.stay_behind
    return load_rules(game, **{key: n for key, n in values.items() if not overrules(game, board, key)})


def is_bare(board: Board, rules: Rules) -> bool:
    """Whether a map, once under these rules, says nothing of its own about income."""
    unstated = board.rules == "classic" and board.scoring == board.scored("classic").under(rules).scoring
    return unstated and not any(bonus.value for bonus in board.declared)


def usually_scored(board: Board, rules: Rules) -> Board:
    """A bare map pays as the rules' `usual_scoring` does."""
    if not (usual := rules.turn.usual_scoring):
        return board
    Names("usual_scoring", usual_scorings()).find(usual)
    return board.scored(usual).under(rules) if is_bare(board, rules) else board


def _check_kinds(board: Board, rules: Rules) -> None:
    """Refuse a kind of territory that the rules name, and that is undefined or seems to be misspelt."""
    for kind in rules.turn.dealt_kinds or ():
        board.kind_names.find(kind, "dealt_kinds")
    stated = [name for name, _ in rules.terrain.kinds]
    for name, meant in misspelt_kinds(board) if stated else ():
        if known_as(name, stated) in stated and known_as(meant, stated) not in stated:
            raise ExactRiskError(
                f"The rules define the kind {name!r}, which no territory of {board.label} has.",
                f"Did you mean {meant!r}? If they are two kinds, add an empty table [kinds.{meant}] to the rules.",
            )
    kinds = [*KINDS, *(kind.name for kind in board.kinds)]
    for name, _ in rules.terrain.other_caps:
        # A cap may also be for something that is no kind, such as a power, so only a near miss is a slip.
        if (
            known_as(name, kinds) not in kinds
            and name not in rules.available_options
            and get_close_matches(name.casefold(), kinds, cutoff=0.8)
        ):
            raise unknown("kind of territory", name, kinds, "caps")


def board_under(board: BoardLike, rules: RulesLike | None = None) -> tuple[Board, Rules]:
    """A board and the rules in force on it, each with what the other says about terrain, income and dice."""
    given = None if rules is None else load_rules(rules)
    board = load_board(board, rules=given)
    game = board_rules(board, given)
    board = board.under(game)
    _check_kinds(board, game)
    return usually_scored(board, game) if "usual_scoring" in game.turn._chosen else board, game


def scored_board(board: BoardLike, rules: RulesLike | None) -> tuple[Board, dict[str, Any]]:
    """A board under some rules, for a question that rolls no dice; and the assumptions to record."""
    if rules is not None:
        board, game = board_under(board, rules)
        return board, board.about | {"rules": game.label}
    board = load_board(board)
    try:
        board = board.under(board.rules)
    except ExactRiskError:  # a board's rules need be at hand only for its battles
        return board, board.about | {"rules": f"none, as {board.rules} could not be read"}
    return board, board.about


def _site_option(rules: Rules, site: Kind) -> str | None:
    """The option of these rules that gives this kind's defence, if they have one."""
    options, sites = rules.available_options, dict(rules.terrain.sites)
    battles = dict(rules.terrain.battles)
    for option in (known_as(site.name, options), site.option):
        if option in sites:
            kinds = rules.terrain.over()
            is_plain = known_as(sites[option], battles) not in battles
            if is_plain and site.defence and kinds[known_as(sites[option], kinds)].defence == site.defence:
                return option
        elif option in options and site.name in KINDS:
            if site.defence and site.defence == KINDS[site.name].defence:
                return option
        elif option in options and site.name in dict(rules.terrain.kinds):
            return option
    return None


@lru_cache(maxsize=1024)
def crossing(rules: Rules, kind: Kind | str, way: Way) -> Rules:
    """`rules` for an attack this way into this kind of territory: `board.kind(target)`, or a kind's name.

    Rules that have an option for the site or the river say what it is worth; others get the usual figure.
    """
    site, options = rules.terrain.over()[kind] if isinstance(kind, str) else kind, []
    modifiers = {"attacker_modifier": way.attack, "defender_modifier": way.defence}
    if (name := known_as(site.name, battles := dict(rules.terrain.battles))) in battles:
        kinds = rules.terrain.over()
        options.append(known_as(name, rules.available_options))
        modifiers["defender_modifier"] += site.defence - kinds[known_as(name, kinds)].defence
    elif option := _site_option(rules, site):
        options.append(option)
    else:
        modifiers["defender_modifier"] += site.defence
    if way.river and "river" in rules.available_options:
        options.append("river")
    elif way.river:
        modifiers["attacker_modifier"] += RIVER_MODIFIER
    already = {key: json.loads(value) for key, value in rules.settings}
    settings = {key: already.get(key, 0) + extra for key, extra in modifiers.items() if extra}
    try:
        return rules.adjusted(*options, **settings, **({} if way.occupies else {"occupy": False}))
    except ExactRiskError as error:
        parts = {
            f"a territory of the kind {site.name}, which defends at {site.defence:+}": site.defence,
            "a river": way.river,
            "a border with a modifier of its own": way.attack or way.defence,
        }
        if not any(parts.values()):
            raise
        named = ", and ".join(part for part, on in parts.items() if on)
        cause = f"Under {rules.label} no battle can be fought with {named}. {error.cause}"
        raise type(error)(cause, error.way_out) from error


def _river_modifier(rules: Rules) -> int:
    """What a river is worth to the attacker. An option that changes no modifier is taken to be as bad as usual."""
    if "river" not in rules.available_options:
        return RIVER_MODIFIER
    option = json.loads(rules._document)["options"]["river"]
    attack, defence = (option.get(role, {}).get("modifier", 0) for role in ("attacker", "defender"))
    return attack - defence or RIVER_MODIFIER


def merit(rules: Rules, way: Way) -> tuple[bool, int, bool]:
    """What makes one way into a territory better than another. The first thing is to occupy it."""
    edge = way.attack - way.defence + (_river_modifier(rules) if way.river else 0)
    return way.occupies, edge, way.type != "hyperspace"


def best_way(board: Board, rules: Rules, source: str, target: str) -> Way:
    """Where there are several ways into a territory, the attacker takes the best."""
    ways: tuple[Way, ...] = board.graph[source][target]["ways"]
    return max(ways, key=lambda way: merit(rules, way)) if ways[1:] else ways[0]


def refuse_bombardment(rules: Rules) -> None:
    """Refuse rules under which nothing can be conquered."""
    if not rules.occupy:
        raise ExactRiskError(
            f"Under {rules.label} no attack takes a territory.",
            "Use rules that occupy.",
            settled_by=("option",),
        )


def ways_in(board: Board, rules: Rules, source: str, target: str) -> list[Rules]:
    """The rules of each way to take `target` from `source`."""
    refuse_bombardment(rules)
    kind = board.kind(target)
    return list(dict.fromkeys(crossing(rules, kind, way) for way in board.conquests[source][target]["ways"]))


@_documented
def attack_rules(board: BoardLike, source: str, target: str, rules: RulesLike | None = None) -> list[Rules]:
    """Find the dice with which one territory attacks another, given its terrain and any river between them.

    Parameters
    ----------
    source
        The territory that attacks.
    target
        The territory that defends.

    Returns
    -------
    list of Rules
        The rules for each way across the border, ready for `battle`. Most borders have one way.

    Examples
    --------
    >>> import exactrisk as er
    >>> [str(rules) for rules in er.boards.attack_rules("thrones", "The Twins", "Riverrun")]
    ['thrones with castle, river']
    """
    board, game = board_under(board, rules)
    source, target = board.find(source), board.find(target)
    if not board.graph.has_edge(source, target):
        raise ExactRiskError(f"{source} cannot attack {target} on {board.label}.", "Name a neighbour.")
    return [crossing(game, board.kind(target), way) for way in board.graph[source][target]["ways"]]
