"""Which kinds of unit each source gives, and which may fortify."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.questions import question
from exactrisk.base.result import OldFindings
from exactrisk.games import classic
from exactrisk.games.cards import CardsLike, cash_in_value, count_sets
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Role, Rules, RulesLike

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike

INFANTRY = "infantry"
ELITES: dict[str, Role] = {"cavalry": "attacker", "artillery": "defender"}  # with the role that each is for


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


def card_options(hand: CardsLike, cashed: int = 0) -> tuple[Army, ...]:
    """List the armies that one set of cards may be cashed for in Elite Risk.

    Three cavalry or three artillery cards may pay the previous set's value in that kind, instead of the full
    value in infantry.

    Parameters
    ----------
    hand
        The cards in hand, such as `"2 cavalry + 1 wild"`.
    cashed
        The number of sets that all players have cashed so far.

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


class EliteIncome(OldFindings):
    """A turn's new units, by source and kind.

    Attributes
    ----------
    any_kind
        The units for territories, which may be of any kind.
    infantry_only
        The units for continents.
    most_infantry
        The most infantry that the player can take.
    most_cavalry
        The most cavalry that it can take.
    most_artillery
        The most artillery that it can take.
    """

    any_kind: int
    infantry_only: int
    most_infantry: int
    most_cavalry: int
    most_artillery: int
    _labels: ClassVar = {"any_kind": "Units of any kind", "infantry_only": "Units that must be infantry"}


@question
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
    cashed
        The number of sets that all players have cashed so far.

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
    if options:
        infantry, cavalry, artillery = (max(army[kind] for army in options) for kind in (INFANTRY, *ELITES))
        rows.append(("cards", " or ".join(map(str, options)), infantry, cavalry, artillery))
    columns = ("source", "choice", INFANTRY, *ELITES)
    figures = {"any_kind": free, "infantry_only": bonus}
    figures |= {f"most_{kind}": sum(row[i] for row in rows) for i, kind in enumerate(columns) if i > 1}  # type: ignore[misc]
    notes = ["Each column is the most of that kind. A source pays once, so the columns do not add together."]
    return EliteIncome(Table("Income by source and kind", columns, rows), figures, plain.about, notes)


def _mobile(rules: Rules) -> tuple[str, ...]:
    """The kinds that may fortify."""
    return () if rules.turn.fortify == "none" else rules.turn.fortify_units or (INFANTRY,)


def can_fortify(army: ArmyLike, rules: RulesLike = "elite") -> Army:
    """Find how much of an army may make a fortifying move. In Elite Risk only infantry may, and one unit
    stays.

    Parameters
    ----------
    army
        The units on the territory.
    rules
        Elite Risk, or a rules file with the same three units.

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
    present = game.army(army)
    room, moving = max(0, present.total - game.stay_behind), {}
    for kind in _mobile(game):
        moving[kind] = min(present[kind], room)
        room -= moving[kind]
    return game.army(moving)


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
    rules
        Elite Risk, or a rules file with the same three units.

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
    leaving, most = game.army(source), can_fortify(source, game)
    moved = most if moving is None else game.army(moving)
    if stuck := [kind for kind in moved if kind not in _mobile(game)]:
        allowed = f"Only {' and '.join(_mobile(game))}" if _mobile(game) else "Nothing"
        raise ExactRiskError(f"{allowed} may fortify, not {stuck[0]}, which moves by conquest alone.")
    if moved.total > most.total or any(count > leaving[kind] for kind, count in moved.items()):
        raise ExactRiskError(f"At most {most.total} can fortify out of {leaving}, not {moved.total}.")
    return leaving - moved, game.army(target) + moved


def counts(given: int | Iterable[int], what: str, least: int = 1) -> list[int]:
    """One whole number or several."""
    numbers = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not numbers:
        raise ExactRiskError(f"{what} must have at least one number, not {shown(given)}.")
    return [whole(number, f"Each of {what}", least) for number in numbers]
