"""`explore`, which opens the notebook panel if its extra is installed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactrisk.base.errors import import_extra
from exactrisk.rules.docstrings import documented

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike
    from exactrisk.combat.terms import PlayLike
    from exactrisk.output.explorer.panel import Explorer
    from exactrisk.output.explorer.views import GameSlider
    from exactrisk.play.sampling.replay import Replay
    from exactrisk.rules.army import ArmyLike
    from exactrisk.rules.model import RulesLike


@documented
def explore(
    rules: RulesLike | Replay = "classic",
    *,
    attackers: ArmyLike = 10,
    defenders: ArmyLike = 10,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    board: BoardLike | None = None,
) -> Explorer | GameSlider:
    """Try out rules, armies and maps in a notebook, by moving controls instead of writing code.

    The panel has two tabs. The first shows the odds of one battle, and solves it again whenever you change a
    control. The second draws a board, and has buttons that let bots play whole games on it.

    Parameters
    ----------
    rules
        The rules that the panel starts with: a preset's name, a rules file or a `Rules`. Give a replay instead,
        as in `explore(simulation.game(17))`, to watch that game on the map.
    attackers, defenders
        The armies that the panel starts with, each a count or text such as "7 infantry + 3 cavalry".
    play
        How the sides choose their dice: "optimal", "strongest" or "weakest", or a pair with the attacker's first.
    exact
        True for fractions and False for floats. By default each answer is exact if that is quick, and the
        panel says when it is not.
    board
        A board's name, a map file or a `Board`. If it is given, the panel opens at the tab for whole games.

    Returns
    -------
    Explorer or GameSlider
        A widget, which appears when it is the last line of a cell. Its `battle` is the battle on show, and its
        `games` is the result on show in the second tab. A replay's widget has `moment` instead.

    Examples
    --------
    >>> import exactrisk as er
    >>> f"{er.explore(attackers=10, defenders=10).battle.win:.1%}"
    '56.8%'
    """
    import_extra("ipywidgets", "lab")
    import_extra("anywidget", "lab")
    from exactrisk.output.explorer.panel import Explorer
    from exactrisk.output.explorer.views import GameSlider
    from exactrisk.play.sampling.replay import Replay

    if isinstance(rules, Replay):
        return GameSlider(rules)
    return Explorer(rules, attackers, defenders, play, exact, on_territory, board)
