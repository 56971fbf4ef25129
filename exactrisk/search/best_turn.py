"""`best_turn`: where to place, what to attack and how many to move in, to take some territories this turn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from exactrisk.base.chance import Number, percent
from exactrisk.base.display import Summary, Table
from exactrisk.base.errors import TooLarge, whole
from exactrisk.base.limits import Clock
from exactrisk.base.progress import working
from exactrisk.base.questions import question
from exactrisk.base.result import Result
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import listed
from exactrisk.combat.budget import wants_exact
from exactrisk.rules.model import RulesLike
from exactrisk.search.conquest import best_plan, useful
from exactrisk.search.front import MOST_UNITS, Plan
from exactrisk.search.standing import Standing
from exactrisk.search.upper_bound import ceiling

_ATTACKS = ("source", "target", "attackers", "defenders", "lost", "killed", "move_in", "chance_after")
_RIVALS = ("rival", "places", "breaks", "retakes", "proved_best")
_RIVAL_LINKS, _RIVAL_SECONDS = 4_000_000, 5


@dataclass(frozen=True, repr=False)
class BestTurn(Result):
    """A plan for one turn, and its chance to `win`, which is to hold all the `targets` when the attacks end.

    `placing` says where the new units go. The plan is `proved_best` if no better one attacks only the territories
    that were `searched`. No legal plan at all has a chance above `high`.
    """

    player: str
    targets: tuple[str, ...]
    win: Number
    high: Number
    proved_best: bool
    placing: Mapping[str, int]
    searched: tuple[str, ...]
    about: Mapping[str, Any]
    notes: tuple[str, ...]
    _plan: Plan = field(compare=False)
    _after: Standing = field(compare=False)
    _seconds: float = field(compare=False)

    @property
    def exact(self) -> bool:
        """Whether `win` is a fraction."""
        return not isinstance(self.win, float)

    @property
    def attacks(self) -> Sequence[Any]:
        """The plan's attacks in a successful turn of middling luck, with the number to `move_in` after each."""
        return self.table.named().rows

    @property
    def openings(self) -> Sequence[Any]:
        """Each way to roll the first round, from best to worst, with the chance to `win` if the rest is best."""
        return self._openings().named().rows

    @cached_property
    def rivals(self) -> Sequence[Any]:
        """Each rival's chance to take back some of the targets (`breaks`) or all (`retakes`) in its next turn.

        It is worked out for the position in which `attacks` end, before any fortifying. Unless a row is
        `proved_best`, the rival may have better plans, and a chance is None where none was worked out in time.
        """
        after, clock = self._after, Clock(self._seconds)
        rivals = [
            name for name in after.seats if after.held(name) and not after.are_allies(name, self.player)
        ]
        rows = []
        for done, rival in enumerate(rivals if self.win else ()):
            paid, places = after.paid(rival)
            row: tuple[Any, ...] = (None, None, False)
            with suppress(TooLarge):
                front = paid.front(rival, self.targets, min(places, MOST_UNITS))
                some, every = (
                    best_plan(
                        each,
                        self.exact,
                        Clock(clock.left / (2 * (len(rivals) - done) - n)),
                        links=_RIVAL_LINKS,
                    )
                    for n, each in enumerate((replace(front, need=1), front))
                )
                proved = some.proved_best and every.proved_best and paid.sees_all(rival, front)
                row = max(some.win, every.win), every.win, proved
            rows.append((rival, places, *row))
        return Table("", _RIVALS, rows).named().rows

    @property
    def table(self) -> Table:
        rows = [attack[:-1] for attack in self._plan.attacks]
        return Table("A successful turn of middling luck", _ATTACKS, rows, ["chance_after"])

    def _openings(self) -> Table:
        return Table("The first round", ("source", "target", "dice", "win"), self._plan.openings, ["win"])

    @property
    def summary(self) -> Summary:
        facts: list[tuple[str, Any]] = [("Chance", self.win)]
        if self.placing:
            facts.append(("Place", ", ".join(f"{count} on {name}" for name, count in self.placing.items())))
        if self.high == self.win:
            facts.append(("Search", "proved best among all legal plans"))
        else:
            among = f"proved best among the plans that attack only {listed(self.searched)}"
            found = among if self.proved_best else f"the best found among {self._plan.family}"
            facts += [
                ("Search", found),
                ("Bound", f"no legal plan has more than {percent(self.high, 4)} (float)"),
            ]
        tables, notes = [self.table, self._openings()], list(self.notes)
        if self.attacks:
            notes.append(
                "The plan follows the dice. If yours differ from the table's, enter them and ask again."
            )
        if self.rivals:
            tables.append(Table("Each rival's reply to that turn", _RIVALS, self.rivals, _RIVALS[2:4]))
            notes.append(
                f"A rival breaks the holding by taking any of it, and retakes it by taking all. It places its "
                f"income and cashes no cards, {self.player} has not fortified, and no other rival has moved."
            )
        title = f"The best turn for {self.player}, to hold {listed(self.targets)}"
        return Summary(title, facts, [table for table in tables if table.rows], notes, ["Chance"])

    @property
    def figures(self) -> dict[str, Any]:
        keys = ("player", "targets", "win", "high", "proved_best", "placing", "searched", "notes")
        tables = {"openings": self._openings().records(), "rivals": [row._asdict() for row in self.rivals]}
        return {"win_exact": None, **{key: getattr(self, key) for key in keys}, **tables}


@question
def best_turn(
    board: BoardLike,
    rules: RulesLike | None = None,
    *,
    player: str | None = None,
    take: str | Iterable[str] = (),
    eliminate: str | Iterable[str] = (),
    place: int = 0,
    exact: bool | None = None,
    time_limit: float = 30,
) -> BestTurn:
    """Find the best way to take some territories, or to knock out a rival, in one turn of a real position.

    The plan says where to place, what to attack and how many to move in. It follows the dice, may switch attacks
    after any round, and uses every stack that can help.

    Parameters
    ----------
    board : str, path or Board
        A map that gives its territories owners and units.
    rules : str, path or Rules, optional
        The rules of the battles. By default, they are the board's own.
    player : str, optional
        The owner whose turn it is. By default, it is the first.
    take : str or list of str
        The territories and continents to hold when the attacks end.
    eliminate : str or list of str
        The rivals whose territories must all be taken too.
    place : int
        The units that the player has yet to place.
    time_limit : float
        The seconds after which the search gives the best plan that it has found.

    Returns
    -------
    BestTurn
        The chance to `win`, the `placing`, the `attacks` of a typical turn, and what the `rivals` can do next.

    Examples
    --------
    >>> import exactrisk as er
    >>> turn = er.best_turn("clone-wars", "classic", player="red", take="Felucia", place=3)
    >>> turn.placing, f"{turn.win:.1%}"
    ({'Coruscant': 3}, '63.8%')
    """
    clock, now = Clock(time_limit), Standing.read(board, rules)
    player, exact = now.seat(player), wants_exact(exact, now.rules)
    targets = now.targets(player, take, eliminate)
    front = useful(now.front(player, targets, whole(place, "place", 0, MOST_UNITS)))
    with working("Planning the turn"):
        plan = best_plan(front, exact, Clock(0.9 * clock.left))
    if not (sees_all := now.sees_all(player, front)):
        plan = replace(plan, proved_best=False, family="plans that never go back into an emptied territory")
    complete = plan.proved_best and {*plan.searched} >= {*front.enemies}
    high = plan.win if complete or (most := ceiling(front) if sees_all else 1.0) <= plan.win else most
    placing = now.placing(player, targets, plan.placing, front.place)
    method = "every plan, a layer at a time" if plan.proved_best else "search over plans"
    about = {"board": now.board.label, "rules": now.rules.label, "exact": exact, "method": method}
    notes = (*_assumed(plan), *now.notes(targets))
    after = now.after(player, Counter(placing), plan.attacks)
    seconds = min(_RIVAL_SECONDS, clock.left)
    proved = plan.proved_best or high == plan.win
    return BestTurn(
        player, targets, plan.win, high, proved, placing, plan.searched, about, notes, plan, after, seconds
    )


def _assumed(plan: Plan) -> Iterator[str]:
    yield "Attackers are the units that can fight. No cards are cashed during the turn."
    if not plan.win:
        yield "No plan was found that can reach and take all these territories with the units that there are."
