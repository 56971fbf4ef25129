"""Which side each reading of the text favours."""

from __future__ import annotations

from exactrisk.base.chance import Exact
from exactrisk.base.display import Table
from exactrisk.base.errors import whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.win_table import win_chances
from exactrisk.combat.terms import PlayLike
from exactrisk.games.clone_wars.buying import tank_worth
from exactrisk.games.clone_wars.pieces import force, glossary, two_pieces
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import PURCHASE

_READINGS = ("highest-pair-only", "winner-picks-casualties", "fewer-dice", "defender-commits-first")


@result
class Favourites(Findings):
    """The attacker's chance under each reading of the rules."""

    favourite_with_guys: str = figure(means="The side that is favoured when both have only guys.")
    flips_guys: tuple[str, ...] = figure("Readings that change it, with guys")
    favourite_with_tanks: str = figure(means="The side that is favoured when both have the mixed army.")
    flips_tanks: tuple[str, ...] = figure("Readings that change it, with tanks")


@glossary.question(PURCHASE, "commits_first")
def readings(
    guys: int = 10,
    tanks: int = 3,
    rules: RulesLike = "clone-wars",
    *,
    up_to: int = 15,
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> Favourites:
    """Find which side each reading of the Clone Wars house rules favours.

    The text leaves some points open, and each named option is one way to read it.

    Parameters
    ----------
    guys
        The number of pieces on each side.
    tanks
        How many of those pieces are tanks, in the mixed army.
    up_to
        The largest budget at which to ask whether a tank pays, as in `tank_worth`.

    Returns
    -------
    Favourites
        The favourite under the rules as given, the readings that change it, and a row for each reading.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.clone_wars.readings(up_to=3).flips_guys
    ('highest-pair-only',)
    """
    game = two_pieces(rules)
    tanks = whole(tanks, "The number of tanks")
    guys = whole(guys, f"The number of guys, {tanks} of whom give way to tanks,", max(tanks, 1))
    armies = [force(game, guys, 0), force(game, guys - tanks, tanks)]
    variants = {"default": game} | {
        name: game.adjusted(name)
        for name in _READINGS
        if name in game.available_options.keys() - game.options
    }
    rows = []
    for name, variant in track(variants.items(), "Trying each reading"):
        solved = win_chances(armies, armies, variant, play=play, exact=exact)
        (plain, against_tanks), (with_tanks, both) = solved.cells
        pays = tank_worth(up_to, variant, play=play, exact=exact).pays_from
        rows.append((name, _favourite(plain), plain, both, with_tanks, against_tanks, pays))
    with_guys = {name: favourite for name, favourite, *_ in rows}
    with_mixed = {name: _favourite(mixed) for name, _, _, mixed, *_ in rows}
    chances = ("guys_v_guys", "mixed_v_mixed", "mixed_v_guys", "guys_v_mixed")
    title = f"The attacker's chance under each reading, with {armies[0]} or a mixed {armies[1]}"
    table = Table(title, ("reading", "favourite", *chances, "tank_pays_from"), rows, chances)
    note = f"A dash means that a tank does not pay its way in attack at a budget of {up_to}."
    return Favourites(
        table,
        solved.about | {"rules": game.label},
        [note],
        favourite_with_guys=with_guys["default"],
        flips_guys=tuple(name for name, side in with_guys.items() if side != with_guys["default"]),
        favourite_with_tanks=with_mixed["default"],
        flips_tanks=tuple(name for name, side in with_mixed.items() if side != with_mixed["default"]),
    )


def _favourite(win: Exact | float) -> str:
    return "attacker" if 2 * win > 1 else "defender" if 2 * win < 1 else "neither"
