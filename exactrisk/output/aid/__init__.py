"""A player's aid: one printable sheet with a variant's units, its turn and its odds on each kind of ground."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactrisk.base.files import PathLike
from exactrisk.rules.docstrings import documented
from exactrisk.rules.model import RulesLike

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike
    from exactrisk.combat.terms import PlayLike

__all__ = ["players_aid"]


@documented
def players_aid(
    rules: RulesLike | None,
    path: PathLike,
    *,
    board: BoardLike | None = None,
    size: int | None = None,
    attacking: str | None = None,
    defending: str | None = None,
    play: PlayLike = "optimal",
    on_territory: bool = False,
) -> None:
    """Write one A4 page for the table, with a variant's units, its turn and the odds on each kind of ground.

    The foot of the page gives its assumptions, and names the rules that it leaves out.

    Parameters
    ----------
    rules
        A preset's name, a rules file or a `Rules`. With a board, `None` means the board's own rules.
    path
        The `.pdf` file to write. Only an empty file or an earlier result is replaced.
    board
        The map, whose kinds of territory and borders then make up the kinds of ground.
    size
        The number of rows and of columns in each grid, up to 30. By default, the fewer grids, the larger.
    on_territory
        Whether the attackers in the grids include the unit that must stay behind.

    Returns
    -------
    None
        The sheet is in the file. If writing fails, an older file is left whole.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.players_aid("elite", "aid.pdf", attacking="cavalry", size=6)
    """
    from exactrisk.output.aid.grounds import Armies
    from exactrisk.output.aid.sheet import write

    write(rules, path, board, Armies(size, attacking, defending, play, on_territory))
