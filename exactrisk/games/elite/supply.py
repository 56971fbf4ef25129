"""Which kinds of unit each source gives, and which may fortify."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.uses import CAPS, INCOME
from exactrisk.games import classic
from exactrisk.games._arguments import Glossary
from exactrisk.games.cards import CardsLike, cash_in_value, count_sets
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Role, Rules, RulesLike

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike

INFANTRY = "infantry"
ELITES: dict[str, Role] = {"cavalry": "attacker", "artillery": "defender"}  # with the role that each is for

glossary = Glossary(
    rules="Elite Risk, or a rules file with the same three units.",
    joining="The player's units that are already there.",
    cashed="The number of sets that all players have cashed so far.",
)


def elite_rules(rules: RulesLike) -> Rules:
    """Elite Risk, or a variant with the same units."""
    game = load_rules(rules)
    names = [unit.name for unit in game.units]
    if names[0] != INFANTRY or not set(ELITES) <= set(names):
        raise ExactRiskError(
            f"{game.label} has {', '.join(names)}, and this needs infantry first, cavalry and artillery.",
            'Use "elite", or rules that extend it.',
        )
    return game


def starting_army(players: int) -> Army:
    """Find the army that each player starts with in Elite Risk, which is all infantry.

    Parameters
    ----------
    players
        The number of players, from 3 to 6.

    Returns
    -------
    Army
        One player's starting units.

    Examples
    --------
    >>> import exactrisk as er
    >>> str(er.games.elite.starting_army(4))
    '30 infantry'
    """
    return load_rules("elite").army(classic.starting_armies(players))


@glossary.documented
def card_options(hand: CardsLike, cashed: int = 0) -> tuple[Army, ...]:
    """List the armies that one set of cards may be cashed for in Elite Risk.

    Three cavalry or three artillery cards may pay the previous set's value in that kind, instead of the full
    value in infantry.

    Parameters
    ----------
    hand
        The cards in hand, such as `"2 cavalry + 1 wild"`.

    Returns
    -------
    tuple of Army
        Each army that the player may choose. It is empty if the hand holds no set.

    Examples
    --------
    >>> import exactrisk as er
    >>> [str(army) for army in er.games.elite.card_options("2 cavalry + 1 wild", cashed=3)]
    ['10 infantry', '8 cavalry']
    """
    game, full = load_rules("elite"), cash_in_value(cashed)
    if not count_sets(hand):
        return ()
    kinds = [kind for kind in ELITES if cashed and count_sets(hand, only=kind)]
    return game.army(full), *(game.army({kind: cash_in_value(cashed - 1)}) for kind in kinds)


@result
class EliteIncome(Findings):
    """A turn's new units, by source and kind, and the most of each kind that the player can take."""

    any_kind: int = figure("Units of any kind", "The units for territories, which may be of any kind.")
    infantry_only: int = figure("Units that must be infantry", "The units for continents.")
    most_infantry: int = figure()
    most_cavalry: int = figure()
    most_artillery: int = figure()


_FORTIFYING = (
    "fortify fortify_units purchases unit_cards max_units stay_behind attacker_keeps units cost",
    CAPS,
)


@glossary.question(INCOME)
def income(
    holding: str | Iterable[str], *, board: BoardLike = "classic", hand: CardsLike = None, cashed: int = 0
) -> EliteIncome:
    """Count the units of each kind that a player may take at the start of a turn in Elite Risk.

    Parameters
    ----------
    holding
        The territories held. A continent's name stands for all of its territories.
    hand
        The cards in hand, such as `"2 cavalry + 1 wild"`. One set is cashed, if there is one.

    Returns
    -------
    EliteIncome
        The most of each kind that the turn can give, with a row for each source.

    Examples
    --------
    >>> import exactrisk as er
    >>> earned = er.games.elite.income("Australia", hand="3 artillery", cashed=2)
    >>> earned.any_kind, earned.infantry_only, earned.most_artillery
    (3, 2, 9)
    """
    plain, options = classic.reinforcements(holding, board), card_options(hand, cashed)
    free, bonus = plain.territories, plain.continents
    rows = [("territories", "any mix", free, free, free), ("continents", "infantry only", bonus, 0, 0)]
    infantry, cavalry, artillery = (
        max((army[kind] for army in options), default=0) for kind in (INFANTRY, *ELITES)
    )
    if options:
        rows.append(("cards", " or ".join(map(str, options)), infantry, cavalry, artillery))
    return EliteIncome(
        Table("Income by source and kind", ("source", "choice", INFANTRY, *ELITES), rows),
        plain.about,
        ["Each column is the most of that kind. A source pays once, so the columns do not add together."],
        any_kind=free,
        infantry_only=bonus,
        most_infantry=free + bonus + infantry,
        most_cavalry=free + cavalry,
        most_artillery=free + artillery,
    )


def _fortifying(rules: Rules, source: Army, target: Army) -> tuple[list[str], Army]:
    """The kinds that may fortify, and the largest group that the engine lets go from `source` to `target`."""
    import networkx as nx

    from exactrisk.play.moves import Action, Phase, taken
    from exactrisk.play.plain import legal
    from exactrisk.play.plain.resuming import alone

    if rules.turn.fortify == "none":
        return [], rules.army(0)
    match, now = alone(nx.path_graph(["source", "target"]), rules, {"source": source, "target": target})
    kinds = [kind for kind, may in zip(match.kinds, match.terms[0, 1].fortifiers, strict=True) if may]
    now.phase = Phase.FORTIFY
    for move, _, most in legal.choices(match, now, match.numbers["source"]):
        if move.action == Action.FORTIFY:
            return kinds, match.army(taken(move.units, most, tuple(range(len(match.kinds)))))
    return kinds, rules.army(0)


@glossary.question(_FORTIFYING)
def can_fortify(army: ArmyLike, rules: RulesLike = "elite") -> Army:
    """Find how much of an army may fortify. In Elite Risk only infantry may, and one unit stays.

    Parameters
    ----------
    army
        The units on the territory.

    Returns
    -------
    Army
        The most that can move.

    Examples
    --------
    >>> import exactrisk as er
    >>> str(er.games.elite.can_fortify("4 infantry + 2 cavalry"))
    '4 infantry'
    """
    game = elite_rules(rules)
    return _fortifying(game, game.army(army), game.army(0))[1]


@glossary.question(_FORTIFYING)
def fortify(
    source: ArmyLike, target: ArmyLike, moving: ArmyLike | None = None, rules: RulesLike = "elite"
) -> tuple[Army, Army]:
    """Make a fortifying move between two territories in Elite Risk.

    Parameters
    ----------
    source
        The units on the territory that the move leaves.
    target
        The units on the territory that it reaches.
    moving
        The units that move. The default is all that may.

    Returns
    -------
    tuple of Army
        The armies on the source and on the target after the move.

    Examples
    --------
    >>> import exactrisk as er
    >>> [str(army) for army in er.games.elite.fortify("3 infantry + 1 cavalry", 2)]
    ['1 cavalry', '5 infantry']
    """
    game = elite_rules(rules)
    leaving = game.army(source)
    mobile, most = _fortifying(game, leaving, game.army(target))
    moved = most if moving is None else game.army(moving)
    if stuck := [kind for kind in moved if kind not in mobile]:
        allowed = f"Only {' and '.join(mobile)}" if mobile else "Nothing"
        raise ExactRiskError(f"{allowed} may fortify, not {stuck[0]}, which moves by conquest alone.")
    if moved.total > most.total or any(count > leaving[kind] for kind, count in moved.items()):
        raise ExactRiskError(f"At most {most.total} can fortify out of {leaving}, not {moved.total}.")
    return leaving - moved, game.army(target) + moved
