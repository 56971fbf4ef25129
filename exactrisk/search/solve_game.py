"""`solve_game`: who wins a whole game on a small board, exactly."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from exactrisk.base.chance import Number, parse_chance, percent, ratio, to_float
from exactrisk.base.display import Fact, Summary, Table
from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.limits import Clock
from exactrisk.base.progress import track
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.uses import GAME
from exactrisk.combat.budget import wants_exact
from exactrisk.combat.formulas import quick
from exactrisk.play import wording
from exactrisk.play.bots import roster
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.match import Match
from exactrisk.play.moves import END, Action, plus
from exactrisk.play.position import Position, Resumable
from exactrisk.play.sampling.run import Run
from exactrisk.play.seats import Players, starts
from exactrisk.play.setting_up import board_and_rules, set_up
from exactrisk.play.training.fitting import trained
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question
from exactrisk.search.best_play import BestPlay
from exactrisk.search.expectimax import Starts, every_deal, refuse_secrets, too_large, without_idle_cards
from exactrisk.search.fixed_bots import FixedBots
from exactrisk.search.float_battles import reshaping_error

_MOST_ROUNDS, _MOST_SHOWN = 500, 40
_MOVES = ("player", "move", "likeliest_result", "chance", "next_best", "its_chance")


@result
class Solution(Result):
    """The exact chances of a whole game.

    A game with no round limit has neither `win` nor `wins`. Instead, `low` and `high` are floats that are proved
    to enclose `win`, whoever is given a game that never ends.
    """

    win: Number | None = figure(means="The chance of the first seat's side.", chance=True, printed=False)
    low: Number = figure(chance=True, printed=False)
    high: Number = figure(chance=True, printed=False)
    rounds: int = figure(means="How many rounds were searched.", printed=False)
    seats: tuple[str, ...] = figure(printed=False)
    notes: tuple[str, ...] = figure(printed=False)
    wins: tuple[Number, ...] | None = figure(
        means="Each seat's chance. Allies split theirs evenly.", printed=False
    )
    about: Mapping[str, Any]
    _side: str
    _seats: Table
    _moves: Table

    @property
    def exact(self) -> bool:
        """Whether `win` is a fraction."""
        return not isinstance(self.low, float)

    @property
    def moves(self) -> Sequence[Any]:
        """The best moves of the first turn, if each roll has its likeliest result. There are none between bots."""
        return self._moves.named().rows

    @property
    def table(self) -> Table:
        return self._seats

    @property
    def summary(self) -> Summary:
        label = f"{self._side[0].upper()}{self._side[1:]} wins"
        bounds = f"between {percent(self.low, 4)} and {percent(self.high, 4)} (proved bounds, as floats)"
        fact = Fact(label, bounds) if self.win is None else Fact(label, self.win, True)
        title = f"{self.about['board']}, solved with {self.about['players']}"
        return Summary(title, [fact], [self._seats, self._moves] if self.moves else [self._seats], self.notes)

    @property
    def figures(self) -> dict[str, Any]:
        wins = self.wins and list(map(to_float, self.wins))
        return super().figures | {"wins": wins, "moves": self._moves.records()}


@question(GAME)
def solve_game(
    board: BoardLike | Resumable,
    rules: RulesLike | None = None,
    *,
    players: Players = None,
    bots: Any = None,
    gap: float | str = 0.01,
    exact: bool | None = None,
    time_limit: float = 30,
) -> Solution:
    """Find who wins a whole game on a small board, by trying every move and every result of the dice.

    Two seats or two teams play their best, or any number of seats are played by fixed `bots`. A game that is too
    large is refused, and `simulate` can sample it instead.

    Parameters
    ----------
    board : str, path or Board
        The map. If it gives owners and units, the game starts from that position. A game's own `position`
        may stand for both the board and the rules.
    rules : str, path or Rules, optional
        The rules, with the turn's settings. By default, they are the board's own.
    players : int or list of str, optional
        The number of seats, or their names in the order of play. By default, they are the board's owners, or two.
    bots : str, class or list, optional
        One bot for all seats, or one for each. By default, both sides play their best.
    gap : float
        With no `round_limit`, the search goes on until its bounds are this close.
    time_limit : float
        The seconds after which the search gives the bounds that it has, or else refuses the game.

    Returns
    -------
    Solution
        The first seat's chance to `win`, each seat's `wins`, the bounds `low` and `high`, and the best `moves`.

    Examples
    --------
    >>> import exactrisk as er
    >>> import networkx as nx
    >>> rules = er.load_rules("classic", units_each=3, round_limit=1)
    >>> er.solve_game(nx.path_graph(["East", "West"]), rules).win
    Exact(208367138941435, 270826551115776)
    """
    # The bounds are rounded outward at the end, which must not take them past the gap.
    clock, close = Clock(time_limit), float(parse_chance(gap, "gap")) * (1 - 1e-6)
    match, deals = _begun(board, rules, players, len(roster.listed(bots)))
    exact = wants_exact(exact, match.rules)
    if bots is None:
        return _best_play(match, deals, close, exact, clock)
    start = board.in_play()[1] if isinstance(board, Resumable) else None
    lineup = trained(Run(match, roster.lineup(bots, len(match.seats)), 1, start=start)).bots
    return _between_bots(match, deals, lineup, close, exact, clock)


def _begun(
    board: BoardLike | Resumable, rules: RulesLike | None, players: Players, bots: int
) -> tuple[Match, Starts]:
    if isinstance(board, Resumable):
        if rules is not None or players is not None:
            raise ExactRiskError(
                "A position brings its own rules and players.", "Leave out rules and players."
            )
        match, now = board.in_play()
        refuse_secrets(match)
        return match, [(now, quick(1))]
    board, rules = board_and_rules(board, rules)
    if players is None and bots > 1:
        players = bots
    elif players is None and len(starts(board)) < 2 and not rules.turn.teams:
        players = 2
    match = set_up(board, rules, players)
    return match, every_deal(match)


def _best_play(match: Match, deals: Starts, gap: float, exact: bool, clock: Clock) -> Solution:
    seats, limit = len(match.seats), match.turn.round_limit
    solved = BestPlay(match, deals, turns := limit * seats if limit else 1, Clock(max(clock.left, 1)))
    with suppress(TooLarge):
        while not limit and solved.high - solved.low > gap and turns < _MOST_ROUNDS * seats:
            solved = BestPlay(match, deals, deeper := turns + 1 + turns // 4, clock)
            turns = deeper
    low, high = (solved.fraction(),) * 2 if limit and exact else (solved.low, solved.high)
    lows, highs = [
        [(1 - other if team else own) / match.team.count(team) for team in match.team]
        for own, other in ((low, high), (high, low))
    ]
    method = "every position, a layer at a time" if solved.layered else "every position, move by move"
    about = {"players": "best play", "method": method, "positions": solved.positions}
    moves = _best_moves(solved, deals[0][0].copy()) if len(deals) == 1 else []
    rounds = -(-turns // seats)
    notes = [*_open_hands(solved.match), *_bounded(match, rounds, high - low > gap)]
    if moves:
        middle = "" if limit else ", and lie halfway between their bounds"
        notes.append(
            f"The chances beside the moves are floats for the player who moves{middle}. "
            "Beside a placing, the next best move is that for its last unit."
        )
    error = solved.error + reshaping_error(match, deals[0][0], turns)
    return _solution(match, lows, highs, error, rounds, exact, about, notes, moves)


def _between_bots(
    match: Match, deals: Starts, bots: Sequence[Any], gap: float, exact: bool, clock: Clock
) -> Solution:
    limit = match.turn.round_limit
    named = all(isinstance(bot, str) and bot in ("greedy", "random", "perfect") for bot in bots)
    game = FixedBots(without_idle_cards(match, limit) if limit and named else match, deals, bots, clock)
    for _ in track(range(limit or _MOST_ROUNDS), "Following every game"):
        try:
            game.play_round()
        except TooLarge as error:
            if "perfect" in bots and not game.rounds:
                raise
            if limit or not game.rounds:
                raise too_large(
                    match, "it has too many positions" if clock.left else "the time ran out"
                ) from error
            break
        if not game.going or (not limit and 1 - sum(game.wins) <= gap):
            break
    rest = 1 - sum(game.wins)
    highs = [won + rest / match.team.count(team) for won, team in zip(game.wins, match.team, strict=True)]
    names = list(map(roster.name_of, bots))
    players = f"the bots {', '.join(names)}" if len(set(names)) > 1 else f"the bot {names[0]} in every seat"
    about = {"players": players, "method": "every result of the dice", "positions": game.positions}
    notes = list(_bounded(match, game.rounds, rest > gap))
    if any(roster.is_compiled(bot) and bot not in ("greedy", "random") for bot in bots):
        notes.append("Any choice that the planner makes at random is made with one fixed seed.")
    if any(isinstance(bot, Style) and bot.on_side(match, seat).others for seat, bot in enumerate(bots)):
        notes.append("A bot that draws a style for each game is taken to play its likeliest one.")
    if any(map(roster.is_users, bots)):
        notes.append("A bot of your own is taken to decide from the position alone, with no memory.")
    bound = reshaping_error(match, deals[0][0], game.rounds * len(match.seats))
    return _solution(match, game.wins, highs, bound, game.rounds, exact, about, notes, [])


def _solution(
    match: Match,
    lows: Sequence[Any],
    highs: Sequence[Any],
    error: float,
    rounds: int,
    exact: bool,
    about: dict[str, Any],
    notes: list[str],
    moves: list[tuple[Any, ...]],
) -> Solution:
    allies, limited = match.team.count(0), bool(match.turn.round_limit)
    exact = exact and limited

    def number(value: Any, outward: int = 0) -> Number:
        if limited:
            return ratio(value.numerator, value.denominator) if exact else float(value)
        return min(1.0, max(0.0, math.nextafter(float(value) + outward * error, 2 * outward)))

    wins = tuple(map(number, lows)) if limited else None
    columns: dict[str, Any] = {"seat": range(1, len(lows) + 1), "player": match.seats}
    columns |= (
        {"wins": wins}
        if wins
        else {"low": [number(v, -1) for v in lows], "high": [number(v, 1) for v in highs]}
    )
    seats = Table(
        "Each seat's chance", tuple(columns), list(zip(*columns.values(), strict=True)), list(columns)[2:]
    )
    low, high = number(lows[0] * allies, -1), number(highs[0] * allies, 1)
    about = wording.assumptions(match) | about | {"exact": exact}
    about |= {"error_bound": error + 2**-52} if limited and not exact else {}
    return Solution(
        win=low if limited else None,
        low=low,
        high=high,
        rounds=rounds,
        seats=match.seats,
        notes=(*notes, *match.notes),
        wins=wins,
        about=about,
        _side=f"{match.seats[0]}'s team" if allies > 1 else match.seats[0],
        _seats=seats,
        _moves=Table("The best moves of the first turn", _MOVES, moves, _MOVES[3::2]),
    )


def _bounded(match: Match, rounds: int, wide: bool) -> Iterator[str]:
    if not match.turn.round_limit:
        yield (
            f"The game has no round limit, so it was followed into round {rounds}. The low bound counts a game "
            "that is still going as lost, and the high bound counts it as won."
        )
        if wide:
            yield (
                "The bounds are wider than was asked, since a deeper search was too large or too slow. "
                "simulate can sample the game instead."
            )


def _open_hands(match: Match) -> Iterator[str]:
    if any(match.may_cash):
        yield 'Cards cannot be hidden from the solver, so both sides see every hand. cards="none" leaves them out.'


def _best_moves(solved: BestPlay, now: Position) -> list[tuple[Any, ...]]:
    """Rows for the first turn's best moves. Units that are placed one by one on the same territory make one row."""
    match, seat, last = solved.match, now.seat, END
    rows: list[tuple[Any, ...]] = []
    for _ in range(_MOST_SHOWN):
        if now.shares or now.round > 1 or (now.round and now.seat != seat):
            break
        option = solved.best(now, ranked := solved.ranked(now))
        move, mover, place = option.move, match.seats[now.to_move], solved.likeliest(now, option)
        if match.team[now.to_move]:  # the chances are the first side's
            ranked = [(each, abs(1 - p)) for each, p in ranked]
        others = [(wording.move_text(match, now.phase, o.move), p) for o, p in ranked if o.move != move]
        if move.action == Action.PLACE and last[:3] == move[:3] and rows[-1][0] == mover:
            move = move._replace(units=plus(move.units, last.units))
            rows.pop()
        what = wording.move_text(match, now.phase, move)
        outcome = wording.result_text(match, move, option.results[place]) or None
        rows.append((mover, what, outcome, ranked[0][1], *(others[0] if others else (None, None))))
        last, now = move, option.later[place].now
    return rows
