"""One game again, move by move."""

from __future__ import annotations

from dataclasses import field, replace
from functools import cached_property
from typing import Any

from exactrisk.base.display import Summary, Table, in_words, to_text
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.result import Result, result
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.uses import GAME
from exactrisk.play.match import Match
from exactrisk.play.moves import NOWHERE, Log, Phase
from exactrisk.play.plain import engine, holdings, territories
from exactrisk.play.position import Position
from exactrisk.play.sampling.run import Run
from exactrisk.play.seats import Players
from exactrisk.play.training.fitting import trained
from exactrisk.play.wording import fates, move_text, news, pay_text, result_text
from exactrisk.rules.army import Army
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import using

_KEPT_EVERY = 200  # moves between the positions that are kept, so that any other is quick to reach


@result
class Moment(Result):
    """The board after some move of a game. `story` says what that move was."""

    move: int
    round: int
    story: str
    about: dict[str, Any] = field(hash=False)
    _match: Match = field(compare=False)
    _now: Position = field(hash=False)

    @property
    def owners(self) -> dict[str, str | None]:
        """The seat that owns each territory, or None where it is neutral."""
        seats = self._match.seats
        return {
            t: seats[s] if s >= 0 else None for t, s in zip(self._match.names, self._now.owners, strict=True)
        }

    @property
    def armies(self) -> dict[str, Army]:
        """The units on each territory, with those of any ally that shares it."""
        return {name: self._match.army(self._now.garrison(t)) for t, name in enumerate(self._match.names)}

    @property
    def attackers(self) -> dict[str, Army]:
        """The pieces that have marched into each defended territory, and have yet to finish their battle."""
        return {self._match.names[t]: self._match.army(units) for t, units in self._now.attackers().items()}

    @property
    def points(self) -> dict[str, int]:
        """Each seat's score."""
        return dict(zip(self._match.seats, self._now.scores, strict=True))

    @property
    def _scores(self) -> list[tuple[str, str]]:
        scores = ", ".join(f"{name}: {score}" for name, score in self.points.items())
        return [("Points", scores)] if self._match.points else []

    @property
    def powers(self) -> dict[str, tuple[str, ...]]:
        """Each seat's powers, with the levels that it holds."""
        return {
            name: holdings.named(self._match, self._now, seat) for seat, name in enumerate(self._match.seats)
        }

    @property
    def table(self) -> Table:
        owners = self.owners
        rows = [
            (name, owners[name] or "neutral", army.total, str(army)) for name, army in self.armies.items()
        ]
        return Table("Territories", ("territory", "owner", "units", "army"), rows)

    @property
    def summary(self) -> Summary:
        match, now = self._match, self._now
        rows = [
            (name, *territories.standing(now, [s]), len(now.hands[s])) for s, name in enumerate(match.seats)
        ]
        facts = [("Last move", self.story)]
        for label, places in (("Markers", now.markers), ("Capitals", now.capitals)):
            if spots := [f"{match.seats[s]}: {match.names[t]}" for s, t in enumerate(places) if t != NOWHERE]:
                facts.append((label, ", ".join(spots)))
        facts += self._scores
        facts += [(f"Powers of {name}", in_words(own)) for name, own in self.powers.items() if own]
        facts += [(f"Attacking {name}", str(army)) for name, army in self.attackers.items()]
        seats = Table("Seats", ("seat", "territories", "units", "cards"), rows)
        return Summary(f"After move {self.move:,}, in round {self.round}", facts, [seats, self.table])

    def _repr_html_(self) -> str:
        return self._beside_its_map(self.summary)


@result
class Replay(Result):
    """One sampled game. `moves` lists all that happened, and `at(n)` gives the board after any move."""

    number: int
    _log: Log = field(hash=False)
    _run: Run = field(compare=False)

    @staticmethod
    def of(run: Run, number: int) -> Replay:
        """The game with this number."""
        return Replay(number=number, _log=run.log(number), _run=run)

    @cached_property
    def _walked(self) -> tuple[Table, Table, list[Position]]:
        match, now = self._run.match, self._run.first_position(self.number)
        moves, rounds, kept = [], [], [now.copy()]
        for number, (move, outcome) in enumerate(self._log, 1):
            was, seat, text = now.round, match.seats[now.to_move], move_text(match, now.phase, move)
            before = [holdings.named(match, now, s) for s in range(len(match.seats))], list(now.missions)
            paid, living = pay_text(match, now, move), territories.living(match, now)
            engine.apply(match, now, move, outcome)
            told = [
                paid,
                result_text(match, move, outcome),
                *news(match, now, *before),
                *fates(match, now, living),
            ]
            moves.append((number, was, seat, text, "; ".join(filter(None, told))))
            if not number % _KEPT_EVERY:
                kept.append(now.copy())
            if now.round > was or now.phase == Phase.OVER:
                rounds.append((was, number, *(len(now.held(s)) for s in range(len(match.seats)))))
        return (
            Table("Moves", ("move", "round", "seat", "what", "result"), moves).named(),
            Table("Territories held after each round", ("round", "last_move", *match.seats), rounds),
            kept,
        )

    @property
    def moves(self) -> list[Any]:
        """A row for each move, with the fields `move` (its number), `round`, `seat`, `what` and `result`."""
        return list(self._walked[0].rows)

    @property
    def rounds(self) -> int:
        """The round in which the game ended or was stopped."""
        return min(self.at(-1)._now.round, self._run.max_rounds)

    @property
    def winners(self) -> tuple[str, ...]:
        """The seats that won or shared the win. There are none if the game did not end."""
        shares = self.at(-1)._now.shares or ()
        return tuple(self._run.match.seats[seat] for seat, share in enumerate(shares) if share)

    @property
    def missions(self) -> dict[str, str]:
        """The mission that each seat was dealt."""
        match, dealt = self._run.match, self._walked[2][0].missions
        return {
            name: match.missions[n].name for name, n in zip(match.seats, dealt, strict=True) if n != NOWHERE
        }

    def at(self, move: int) -> Moment:
        """The board after a move. Move 0 is the deal, and -1 is the last move."""
        count = len(self._log)
        if (move := whole(move, "A move's number", -count - 1)) > count:
            raise ExactRiskError(f"There is no move {move:,}: this game has {count:,}.")
        move %= count + 1
        now = self._walked[2][move // _KEPT_EVERY].copy()
        for made, outcome in self._log[move - move % _KEPT_EVERY : move]:
            engine.apply(self._run.match, now, made, outcome)
        was, story = now.round, "The board is set up"
        if move:
            row: Any = self._walked[0].rows[move - 1]
            was, story = row.round, f"{row.seat} {row.what}" + (row.result and f": {row.result}")
        return Moment(move=move, round=was, story=story, about=self.about, _match=self._run.match, _now=now)

    @property
    def table(self) -> Table:
        return self._walked[0]

    @property
    def summary(self) -> Summary:
        facts = [
            ("Won by", " and ".join(self.winners) or "nobody, since it was stopped before it ended"),
            ("Rounds", self.rounds),
            ("Moves", len(self._log)),
            *((f"Mission of {name}", mission) for name, mission in self.missions.items()),
            *(self.at(-1)._scores if self._run.match.points else ()),
        ]
        title = f"Game {self.number} on {self._run.match.board.label}"
        return Summary(title, facts, [self._walked[1], self.table], self._run.match.notes)

    @property
    def about(self) -> dict[str, Any]:
        return self._run.about() | {"game": self.number, "sampled": True}

    @property
    def figures(self) -> dict[str, Any]:
        return {"game": self.number, "seed": self._run.seed, "winners": self.winners, "rounds": self.rounds}

    def __repr__(self) -> str:
        return to_text(self.summary, self.about, most=None)

    def _repr_html_(self) -> str:
        return self._beside_its_map(replace(self.summary, tables=()))


@using(GAME)
def replayed(
    number: int,
    board: BoardLike,
    rules: RulesLike | None,
    players: Players,
    bots: Any,
    seed: int,
    max_rounds: int,
) -> Replay:
    """One game of a simulation, without playing the others."""
    return Replay.of(trained(Run.of(board, rules, players, bots, seed, max_rounds)), number)
