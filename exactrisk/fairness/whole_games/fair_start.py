"""`fair_start`: what each seat's place in the order of play is worth, in units."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field
from functools import partial
from typing import Any

from exactrisk.base.display import Summary, Table
from exactrisk.base.estimate import Estimate
from exactrisk.base.files import PathLike
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.uses import GAME
from exactrisk.fairness.whole_games.extra_units import in_the_first_turn
from exactrisk.fairness.whole_games.fields import Design, Fields
from exactrisk.fairness.whole_games.fixing import Fix, evened
from exactrisk.fairness.whole_games.games import Where, side_names, side_seats
from exactrisk.fairness.whole_games.study import Asked, Study, studying
from exactrisk.fairness.whole_games.trial import comparison
from exactrisk.fairness.whole_games.verdicts import caveat, on_seats
from exactrisk.play.bots import roster
from exactrisk.play.bots.roster import Bot
from exactrisk.play.sampling.run import MAX_ROUNDS
from exactrisk.play.seats import Players
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import question

_TITLE = "Extra units in the first turn, and their effect"


@result
class FairStart(Result):
    """Extra units for each seat's first turn, with the games that tested them. The shares are sampled."""

    seat_bonus: list[int] = figure(means="The extra units of each seat.")
    before: list[Estimate] = figure(means="Each seat's share of the wins without them, or each team's.")
    after: list[Estimate] = figure(means="The same with them.")
    verdict: str = figure(means="The answer in words.")
    _study: Study = field(compare=False)
    _fix: Fix = field(compare=False)
    _tested: Fields = field(compare=False)

    @staticmethod
    def of(study: Study, fix: Fix, table: int = 0) -> FairStart:
        """What a fix does for the seats of one of its tables."""
        tested = fix.after[table]
        return FairStart(
            seat_bonus=list((tested if fix.changes else study).match.seat_bonus),
            before=study.fields.pooled.wins,
            after=tested.pooled.wins,
            verdict=on_seats(study, fix),
            _study=study,
            _fix=fix,
            _tested=tested,
        )

    @property
    def rules(self) -> Rules:
        """The rules with this `seat_bonus`."""
        return self._fix.design.rules

    def save(self, path: PathLike) -> None:
        """Write the rules with this `seat_bonus` as a rules file."""
        self.rules.save(path)

    @property
    def table(self) -> Table:
        match = self._study.match
        extras = [sum(self.seat_bonus[seat] for seat in seats) for seats in side_seats(match)]
        sides = zip(side_names(match), extras, self.before, self.after, strict=False)
        rows = [
            (*side, was.value, was.low, was.high, now.value, now.low, now.high) for *side, was, now in sides
        ]
        shares = ("before", "before_low", "before_high", "after", "after_low", "after_high")
        return Table(_TITLE, ("seat", "extra_units", *shares), rows, shares)

    @property
    def summary(self) -> Summary:
        match = self._study.match
        notes = ["Shares are of the games that ended, and the brackets are 95% intervals.", *match.notes]
        title, facts = f"A fair start on {match.board.label}", [("Seat bonus", str(self.seat_bonus))]
        table = comparison(self._study.fields, self._tested, _TITLE)
        return Summary(title, facts, [table], notes, opening=[self.verdict, caveat(self._study)])

    @property
    def about(self) -> dict[str, Any]:
        return self._study.fields.about


@question(GAME)
def fair_start(
    board: BoardLike = "classic",
    rules: RulesLike | None = None,
    *,
    players: Players = None,
    games: int | None = None,
    budget: float = 1,
    bots: Bot | Sequence[Bot] | None = None,
    seed: int = 1,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    cluster: Any = None,
) -> FairStart:
    """Find how many extra units each seat needs in its first turn for all seats to win equally often.

    Bots play the same deals and dice with different lists of units, none above one and a half turns' income. The
    smallest list that comes closest to even is then put to the test of `balance`, and is advised only if it
    passes. Seats that are already within 2 points of an equal share get no extra units.

    Parameters
    ----------
    rules
        A preset's name, a rules file or a `Rules`. By default the board's own rules are used.
    games, budget
        As for `balance`.
    bots
        One bot for all the seats, or a list with one for each, as for `simulate`. By default the study finds
        several strong fields, as `balance` does.
    seed
        The number that fixes the deals and the dice. The test uses the next number.
    max_rounds
        A game that is still going after this many rounds is stopped, and is nobody's win.

    Returns
    -------
    FairStart
        `seat_bonus` is the list of units, and `rules` has it applied. `before` and `after` are the seats'
        shares of the wins over all the fields, and `verdict` says it all in words.

    Examples
    --------
    >>> import exactrisk as er
    >>> rules = er.load_rules("classic", cards="none", units_each=3)
    >>> er.fair_start("classic", rules, players=2, bots="greedy").seat_bonus
    [0, 5]
    """
    design, where = Design.of(board, rules), Where(workers=workers, cluster=cluster)
    asked = Asked(None if bots is None else [roster.listed(bots)], games, budget, seed, max_rounds, where)
    with studying("Pricing the seats", design, [players], asked, lambda _: ["seats"]) as [(study, run)]:
        study.measure(run, asked.bots)
        return FairStart.of(study, evened(Fix.of([study]), partial(in_the_first_turn, alone=True)))
