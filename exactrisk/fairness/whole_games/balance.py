"""`balance`: the whole study of a game, from one call."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from exactrisk.base.display import Summary
from exactrisk.base.files import PathLike
from exactrisk.base.progress import working
from exactrisk.base.questions import question
from exactrisk.boards.loading import BoardLike
from exactrisk.fairness.whole_games import luck, worth
from exactrisk.fairness.whole_games.fair_start import priced
from exactrisk.fairness.whole_games.figures import Study
from exactrisk.fairness.whole_games.games import Games, with_bots
from exactrisk.fairness.whole_games.tables import notes, tables
from exactrisk.fairness.whole_games.verdicts import verdicts
from exactrisk.play.bots import roster
from exactrisk.play.bots.roster import Bot
from exactrisk.play.sampling.run import MAX_ROUNDS, Run
from exactrisk.play.seats import Players
from exactrisk.play.setting_up import board_and_rules
from exactrisk.rules.model import RulesLike

USUAL_BOTS = ("planner", "planner-bold", "planner-cautious", "greedy")
MAX_CONTINENTS = 40
_WORTH_GAMES = 1_200  # for each thing whose worth is measured
_CONTINENT_GAMES = 9_600  # for all the continents together
_DEALS = 400


class Balance(Study):
    """A study of a whole game: its figures, which `Study` describes, and its `verdicts` in plain words."""

    def save(self, path: PathLike) -> None:
        """Write the rules, with the advised `seat_bonus`, as a rules file."""
        self.fair_start.save(path)

    @cached_property
    def verdicts(self) -> list[str]:
        """What was found, in plain words. The first is about the seats."""
        return verdicts(self)

    @property
    def summary(self) -> Summary:
        title = f"The balance of {self._match.board.label}, with {len(self._match.seats)} players"
        shown = [table for table in tables(self) if table.rows]
        return Summary(title, (), shown, list(notes(self)), opening=self.verdicts)

    @property
    def about(self) -> dict[str, Any]:
        sampled = {
            "bots": ", ".join(self._played),
            "games": self._main.count,
            "sampled": True,
            "exact": False,
        }
        return self._main.run.about() | sampled

    @property
    def figures(self) -> dict[str, Any]:
        return {
            "verdicts": self.verdicts,
            "wins": self.wins,
            "intervals": [[win.low, win.high] for win in self.wins],
            "seat_edge": self._main.largest_edge,
            "seat_bonus": self.seat_bonus,
            "median_rounds": self.median_rounds,
            "unfinished_share": self.unfinished,
            "seed": self._main.run.seed,
            "notes": list(notes(self)),
        }


@question
def balance(
    board: BoardLike = "classic",
    rules: RulesLike | None = None,
    *,
    players: Players = None,
    games: int | None = None,
    bots: Bot | Sequence[Bot] = USUAL_BOTS,
    seed: int = 1,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    cluster: Any = None,
) -> Balance:
    """Find what is unfair about a whole game, and a fix that has been tested.

    Bots play tens of thousands of games. The study measures each seat's edge, the length of a game,
    stalemates, snowballing, luck against skill, and what each continent and start is worth. Every figure is
    sampled, and comes with a 95% interval.

    Parameters
    ----------
    rules
        A preset's name, a rules file or a `Rules`. By default the board's own rules are used.
    games
        How many games to play in each experiment. By default, enough to know each seat's share to 1.5 points,
        and fewer for the worth of continents and starts.
    bots
        The bots to ask. Each plays its own games, in every seat. The verdicts and the fix come from the first,
        and the others show whether those hold for other styles of play.
    seed
        The number that fixes the deals and the dice. The fix is tested with the next number.
    max_rounds
        A game that is still going after this many rounds is stopped, and counts as a stalemate.

    Returns
    -------
    Balance
        `verdicts` says what was found, in plain words, and `seat_bonus` is the fix. The figures behind them
        are attributes too, such as `wins` and `continents`. It prints, plots and exports.

    Examples
    --------
    >>> import exactrisk as er
    >>> rules = er.load_rules("classic", cards="none", units_each=3)
    >>> study = er.balance("classic", rules, players=2, bots="greedy", games=1000)
    >>> print(study.verdicts[0])
    Seat 1 wins 6...% of games, where 50% would be fair. Giving the seats 0 and ... extra units ...
    """
    asked = {roster.name_of(bot): bot for bot in roster.listed(bots)}
    name, bot = next(iter(asked.items()))
    plain = board_and_rules(board, rules)[0]
    run = Run.of(plain, rules, players, bot, seed, max_rounds)
    others = {key: roster.lineup(each, len(run.bots)) for key, each in list(asked.items())[1:]}
    match, where = run.match, dict[str, Any](workers=workers, cluster=cluster)
    by_value = sorted(plain.continents, key=lambda bonus: (-abs(bonus.value), bonus.name))[:MAX_CONTINENTS]
    continents = [b for b in plain.continents if b in by_value and worth.can_be_given(run, b)]
    bans, each = worth.bans(run), games or _WORTH_GAMES
    with working("Studying the game", len(asked) + 8 + (len(continents) + len(bans)) / 3) as task:

        def step(found: Any, size: float = 1) -> Any:
            task.done += size
            return found

        main = step(Games.enough(run, games, leaders=True, **where))
        played = {name: main} | {
            key: step(Games.enough(with_bots(main.run, one), games, **where)) for key, one in others.items()
        }
        start = step(priced(main, games, **where), 5)
        if not main.wins:
            return Balance(played, start)
        fixed = {}
        if start._test.helps:
            tested = start._test.after.run
            fixed = {key: Games.of(with_bots(tested, one), each, **where) for key, one in others.items()}
        weak = "random" if name in ("greedy", "random") else "greedy"
        strong = "greedy" if name == "random" else bot
        per_continent = games or min(_WORTH_GAMES, _CONTINENT_GAMES // max(len(continents), 1))
        return Balance(
            played,
            start,
            step(fixed),
            snowballing=luck.snowballing(main),
            skill=step(luck.skill(main, strong, weak, each, **where)),
            _rivals=(roster.name_of(strong), weak),
            deal=step(luck.deal_share(main, games // luck.REPLAYS if games else _DEALS, **where))
            if match.opening.setup == "deal"
            else None,
            _continents=step(worth.continents(main, continents, per_continent, **where), len(continents) / 3),
            _starts=worth.starts(main, plain, games or 2 * each, **where)
            if match.opening.setup == "board"
            else worth.Worths(),
            tools={key: step(worth.ban(main, each, banned=ban, **where), 1 / 3) for key, ban in bans.items()},
            _left_out=[b.name for b in plain.continents if match.bonuses and b not in continents],
        )
