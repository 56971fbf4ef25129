"""`balance`: the whole study of a game, from one call."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from itertools import combinations
from math import comb
from typing import Any, TypeVar

from exactrisk.base.chance import percent
from exactrisk.base.display import Summary, Table, in_words
from exactrisk.base.estimate import Estimate, gap, is_real
from exactrisk.base.files import PathLike
from exactrisk.base.progress import working
from exactrisk.base.result import Result, result
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import listed
from exactrisk.boards.uses import GAME
from exactrisk.fairness.whole_games import luck, worth
from exactrisk.fairness.whole_games.fair_start import FairStart, priced
from exactrisk.fairness.whole_games.games import (
    NOTICEABLE,
    PRECISION,
    Games,
    Where,
    count_text,
    points,
    points_text,
    roughly,
    side_names,
    with_bots,
)
from exactrisk.play.bots import roster
from exactrisk.play.bots.roster import Bot
from exactrisk.play.match import Match
from exactrisk.play.sampling.run import MAX_ROUNDS, Run
from exactrisk.play.seats import Players
from exactrisk.play.setting_up import board_and_rules
from exactrisk.play.training.fitting import trained
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question

T = TypeVar("T")

USUAL_BOTS = ("planner", "planner-bold", "planner-cautious", "greedy")
MAX_CONTINENTS = 40
_WORTH_GAMES = 1_200  # for each thing whose worth is measured
_CONTINENT_GAMES = 9_600  # for all the continents together
_DEALS = 400
_OFTEN = 0.01  # of games that do not end
_RARE = 0.05  # stalemates are called rare only if they are clearly below this


def _differ(one: Estimate, other: Estimate, by: float, among: int) -> bool:
    """Whether two figures from separate games are really apart, and by enough to matter."""
    return is_real(gap(one, other), among) and abs(one - other) > by


@result
class Balance(Result):
    """A study of a whole game, with its `verdicts` in plain words.

    Every figure is an `Estimate`, with a `value` and a 95% interval. `wins`, `median_rounds` and `unfinished` are
    those of the first bot, and `by_bot` has every bot's `wins`. Where there are teams, a share belongs to a team.
    A worth is a change in the share of games won.
    """

    fair_start: FairStart
    snowballing: luck.Snowballing | None = None
    skill: Estimate | None = None  # the share that the stronger bot wins against weaker ones
    deal: Estimate | None = None  # the share of the result that the deal explains
    tools: Mapping[str, Estimate] = field(default_factory=dict)  # cards, special units and powers
    _played: Mapping[str, Games]
    _fixed: Mapping[str, Games] = field(default_factory=dict)  # each bot's games with the fix, if any
    _continents: worth.Worths = field(default_factory=worth.Worths)
    _starts: worth.Worths = field(default_factory=worth.Worths)
    _rivals: tuple[str, str] = ("", "")
    _left_out: Sequence[str] = ()

    def save(self, path: PathLike) -> None:
        """Write the rules, with the advised `seat_bonus`, as a rules file."""
        self.fair_start.save(path)

    @property
    def _main(self) -> Games:
        return next(iter(self._played.values()))

    @property
    def _match(self) -> Match:
        return self._main.run.match

    @property
    def wins(self) -> list[Estimate]:
        """Each seat's share of the wins."""
        return self._main.wins

    @property
    def by_bot(self) -> dict[str, list[Estimate]]:
        """Each seat's share of the wins, under each bot."""
        return {bot: games.wins for bot, games in self._played.items()}

    @property
    def median_rounds(self) -> Estimate | None:
        """The round by which half of the games were over. A stalemate counts as `max_rounds` long."""
        return self._main.length(0.5)

    @property
    def unfinished(self) -> Estimate:
        """The share of games that were stalemates."""
        return self._main.unfinished

    @property
    def seat_bonus(self) -> list[int]:
        """The extra units for each seat's first turn that were found to even out the seats."""
        return self.fair_start.seat_bonus

    @property
    def continents(self) -> Mapping[str, Estimate]:
        """What a seat gains by being dealt each continent."""
        return dict(self._continents.gains)

    @property
    def starts(self) -> Mapping[str, Estimate]:
        """The edge of each start that the board fixes, apart from the order of play."""
        return dict(self._starts.gains)

    @property
    def _others_fixed(self) -> dict[str, Games]:
        """The games with the fix, of the bots that had no part in finding it."""
        return dict(list(self._fixed.items())[1:])

    @property
    def _leader(self) -> str:
        first = "points, then the most " if self._match.points else ""
        return f"the seat with the most {first}territories, and then the most units"

    def _size(self, continent: str) -> int:
        return worth.size(self._match.board.bonus(continent))

    def _estimates(self) -> Iterator[tuple[str, str, str, Estimate | None]]:
        """(measure, of what, bot, figure) for everything that was measured."""
        names, first = side_names(self._match), next(iter(self._played))
        for bot, games in self._played.items():
            for name, win in zip(names, games.wins, strict=False):
                yield "share of wins", name, bot, win
            yield "median rounds", "", bot, games.length(0.5)
            yield "95th percentile of rounds", "", bot, games.length(0.95)
            yield "share unfinished", "", bot, games.unfinished
        for bot, games in self._fixed.items():
            for name, win in zip(names, games.wins, strict=False):
                yield "share of wins with the seat bonus", name, bot, win
        if snow := self.snowballing:
            yield from (("leader wins", f"round {n}", first, share) for n, share in snow.leader_wins.items())
            yield "round by which 90% are decided", "", first, snow.decided
            yield "changes of lead", "", first, snow.lead_changes
        yield "stronger bot wins", f"against {self._rivals[1]}", self._rivals[0], self.skill
        yield "share explained by the deal", "", first, self.deal
        for measure, found in (("continent", self.continents), ("start", self.starts), ("tool", self.tools)):
            yield from ((f"worth of a {measure}", name, first, gain) for name, gain in found.items())

    @property
    def table(self) -> Table:
        rows = [(*what, x.value, x.low, x.high) for *what, x in self._estimates() if x is not None]
        columns = ("measure", "of", "bot", "value", "low", "high")
        return Table("Every figure, with its 95% interval", columns, rows)

    @property
    def about(self) -> dict[str, Any]:
        played = {"bots": ", ".join(self._played), "games": self._main.count}
        return self._main.run.about() | played | {"sampled": True, "exact": False}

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
            "notes": list(self._notes()),
        }

    @property
    def summary(self) -> Summary:
        title = f"The balance of {self._match.board.label}, with {len(self._match.seats)} players"
        shown = [table for table in self._tables() if table.rows]
        return Summary(title, (), shown, list(self._notes()), opening=self.verdicts)

    def _tables(self) -> Iterator[Table]:
        """Each table, under the question that it answers."""
        names, bots = side_names(self._match), list(self._played)

        def shares(title: str, played: Mapping[str, Games]) -> Table:
            cells = [[win.text(".1%") for win in g.wins] or ["-"] * len(names) for g in played.values()]
            return Table(title, ("seat", *played), list(zip(names, *cells, strict=True)) if played else [])

        yield shares("How often does each seat win?", self._played)
        if self._fixed:
            yield from self.fair_start.summary.tables
            title = "How often does each seat win with those extra units, under the other bots?"
            yield shares(title, self._others_fixed)
        rows = [
            (bot, g.count, count_text(g.length(0.5)), count_text(g.length(0.95)), g.unfinished.text(".1%"))
            for bot, g in self._played.items()
        ]
        columns = ["bot", "games", "median", "95% end by", "stalemates"]
        yield Table("How many rounds does a game last?", columns, rows)
        deciding: list[tuple[str, str]] = []
        if snow := self.snowballing:
            shown = [n for n in snow.leader_wins if n in (1, 2, 3, 5, 10, 20, 50, 100)]
            deciding += [(f"The leader after round {n} wins", snow.leader_wins[n].text(".1%")) for n in shown]
            deciding.append(("90% of games are decided by round", count_text(snow.decided)))
            deciding.append(("Changes of lead in a game", count_text(snow.lead_changes, 1)))
        if self.skill is not None:
            strong, weak = self._rivals
            deciding.append((f"One {strong} among {weak} bots wins", self.skill.text(".1%")))
        if self.deal is not None:
            deciding.append(("The deal explains", self.deal.text(".1%")))
        yield Table(f"What decides a game played by {bots[0]}?", ("measure", "result"), deciding)
        worths = []
        for name in self._continents.ranking.order:
            gain, size, bonus = self.continents[name], self._size(name), self._match.board.bonus(name).value
            worths.append((name, size, bonus, points_text(gain, "+"), f"{100 * gain / size:+.1f}"))
        columns = ["continent", "territories", "bonus", "points gained", "for each territory"]
        yield Table("What is it worth to be dealt a whole continent?", columns, worths)
        starts = [(name, points_text(edge, "+")) for name, edge in self.starts.items()]
        title = "What is each start worth, apart from the order of play?"
        yield Table(title, ("start", "points over fair"), starts)
        losses = [(name, points_text(loss, "+")) for name, loss in self.tools.items()]
        yield Table("What does a seat lose if it alone must do without?", ("without", "points lost"), losses)

    def _notes(self) -> Iterator[str]:
        """How to read the tables, and what they leave out."""
        yield "Brackets are 95% intervals. A point is one game in a hundred. Shares of wins leave out stalemates."
        yield "The verdicts allow for the number of things compared, so they ask for more than one interval does."
        yield "These figures describe bots, and people may play differently."
        if vague := [bot for bot, games in self._played.items() if games.margin > PRECISION]:
            yield f"Too few games were played or finished to know the shares to 1.5 points with {in_words(vague)}."
        if any(games.wins and games.unfinished for games in self._played.values()):
            yield f"In the lengths, a stalemate counts as {self._main.run.max_rounds:,} rounds."
        if tested := next(iter(self._fixed.values()), None):
            yield (
                f"The extra units were tested on new games, with seed {tested.run.seed}, so the shares before "
                "them differ a little from those in the first table."
            )
        if self.snowballing:
            yield f"The leader is {self._leader}."
        if self.deal is not None:
            yield f"To find what the deal explains, each deal was played {luck.REPLAYS} times with new dice."
        if self.continents:
            dealt = self._match.opening.setup == "deal"
            yield f"A seat got each continent {'in exchange for other territories' if dealt else 'as a gift'}."
        if self._match.turn.powers and self.tools and not self._match.turn.round_limit:
            yield "In the games that price a power, the leader wins once 95% of ordinary games would be over."
        if self._match.kinds[1:] and "greedy" in self._played:
            yield "The greedy bot buys only plain units, so its games say nothing of the others."
        if self._left_out:
            yield f"The worth of {listed(self._left_out)} was not measured: each is too minor, or too large to give."
        yield from self._match.notes

    @cached_property
    def verdicts(self) -> list[str]:
        """What was found, in plain words. The first is about the seats."""
        topics = (*self._on_bots(), *self._on_length(), *self._on_luck(), *self._on_worth())
        return [self.fair_start.verdict, *topics]

    def _on_bots(self) -> Iterator[str]:
        names, ended = side_names(self._match), {bot: g for bot, g in self._played.items() if g.wins}
        among = comb(len(ended), 2) * (len(names) if names[2:] else 1)
        apart = [
            (abs(one.wins[side] - other.wins[side]), side, (a, b))
            for (a, one), (b, other) in combinations(ended.items(), 2)
            for side in range(len(names))
            if _differ(one.wins[side], other.wins[side], 2 * NOTICEABLE, among)
        ]
        if apart:
            _, side, pair = max(apart)
            shares = " but ".join(f"{percent(ended[bot].wins[side].value, 1)} with {bot}" for bot in pair)
            yield f"The bots disagree, so the edge depends on the style of play: {names[side]} wins {shares}."
        elif len(ended) > 1:
            yield f"The {len(ended)} bots agree on the seats' shares, to within 4 points or the sampling error."
        edges = {
            bot: (self._played[bot].largest_edge, g.largest_edge) for bot, g in self._others_fixed.items()
        }
        worse = [
            bot
            for bot, (was, now) in edges.items()
            if was and now and now > was and _differ(was, now, 0, len(edges))
        ]
        if worse:
            yield f"Take care with the extra units: they made the seats less even for {in_words(worse)}."

    def _on_length(self) -> Iterator[str]:
        half, most = self._main.length(0.5), self._main.length(0.95)
        if half is not None and most is not None and self.unfinished <= 0.5:
            medians = {bot: length for bot, g in self._played.items() if (length := g.length(0.5))}
            others = [
                f"{n:.0f} with {bot}"
                for bot, n in medians.items()
                if _differ(n, half, half / 4, len(medians) - 1)
            ]
            but = f" The bots disagree on this: the median is {in_words(others)}." if others else ""
            nearly_all = f", and 95% by round {most:.0f}" if most.high < self._main.run.max_rounds else ""
            yield f"Half of the games are over by round {half:.0f}{nearly_all}.{but}"
        stalled = {bot: games.unfinished for bot, games in self._played.items() if games.unfinished > _OFTEN}
        limit = f"{self._main.run.max_rounds:,} rounds"
        if stalled:
            shares = in_words(
                [f"{percent(share.value, 1)} of games with {bot}" for bot, share in stalled.items()]
            )
            by_all = len(stalled) == len(self._played)
            finding = "The game can stall" if by_all else "The bots disagree on whether the game stalls"
            yield f"{finding}. After {limit} there was no winner in {shares}."
        else:
            played = sum(games.count for games in self._played.values())
            stopped = played - sum(int(games.finished.sum()) for games in self._played.values())
            rare = Estimate.share(stopped, played).high < _RARE
            finding = (
                "Stalemates are rare" if rare else "These few games cannot show that stalemates are rare"
            )
            yield f"{finding}: {stopped:,} of {played:,} games had not ended after {limit}."

    def _early_lead(self, leads: Mapping[int, Estimate]) -> tuple[int, str]:
        """The round that is a quarter of the way through a median game, and what a lead after it is worth."""
        early = min(max(round((self.median_rounds or 0) / 4), 1), max(leads))
        return early, f"The leader after round {early} goes on to win {roughly(leads[early])} of games."

    def _on_luck(self) -> Iterator[str]:
        if self.snowballing and (leads := self.snowballing.leader_wins):
            _, finding = self._early_lead(leads)
            if (decided := self.snowballing.decided).high < self._main.run.max_rounds:
                finding += (
                    f" In 9 games out of 10, the winner has taken the lead for good by round {decided:.0f}."
                )
            yield finding
        if self.skill is not None:
            strong, weak = self._rivals
            yield (
                f"Skill: {strong} wins {roughly(self.skill)} of its finished games against {weak} "
                f"rivals, where an equal player would win {percent(self._main.fair, 0)}."
            )
        if self.deal is not None:
            share = roughly(self.deal) if self.deal.low else f"at most {percent(self.deal.high, 0)}"
            yield (
                f"Luck: between equal players, the deal explains {share} of who wins. The "
                "rest comes from the dice and any cards."
            )

    def _on_worth(self) -> Iterator[str]:
        yield from filter(None, (self._on_continents(), self._on_starts()))
        real = {name: loss for name, loss in self.tools.items() if is_real(loss, len(self.tools))}
        for name, loss in real.items():
            if loss > 0:
                yield f"A seat that had to do without {name} won less often, by {points(loss)} points."
            else:
                yield (
                    f"A seat that had to do without {name} won more often, by {points(-loss)} points. So either that "
                    f"part of the game is a trap, or {self._main.run.names[0]} uses it badly."
                )
        if unused := [name for name, loss in self.tools.items() if not loss]:
            yield f"No winner changed without {in_words(unused, 'or')}, so the bot may never use it."
        if idle := [name for name, loss in self.tools.items() if loss and name not in real]:
            yield f"Having to do without {' or without '.join(idle)} made no clear difference to a seat's wins."

    def _on_continents(self) -> str:
        gains, ranking = self._continents
        if len(gains) < 2:
            return ""
        opening, best, worst = "For its size", ranking.best, ranking.worst
        if self._left_out:
            measured = (
                f"Only {len(gains)} of the {len(gains) + len(self._left_out)} continents were measured."
            )
            opening, best, worst = f"{measured} Among those, and for its size", None, None
        if not ranking.clear:
            return f"{opening}, no continent is clearly better to start with than another."
        top, bottom = ranking.clear[0]
        if best:
            named, finding = [top], f"{top} is the best continent to start with"
            if worst:
                named, finding = [top, bottom], f"{finding}, and {bottom} is the worst"
        elif worst:
            named, finding = [bottom], f"{bottom} is the worst continent to start with"
        else:
            named, finding = [top, bottom], f"{top} is a better continent to start with than {bottom}"
        changes = in_words(points(gains[name], "+") for name in named)
        them = "them" if named[1:] else "it"
        return f"{opening}, {finding}. Being dealt {them} changes a seat's share by {changes} points."

    def _on_starts(self) -> str:
        edges, ranking = self._starts
        if not edges:
            return ""
        if not ranking.clear:
            return "Apart from the order of play, no start on the board is clearly better than another."
        top, bottom = ranking.clear[0]
        if max(edges[top], -edges[bottom]) <= NOTICEABLE:
            return f"Apart from the order of play, each start is within {points(NOTICEABLE)} points of fair."
        findings = []
        if ranking.best:
            findings.append(f"the start of {top} is the best, by {points(edges[top])} points over fair")
        if ranking.worst and len(edges) > 2:
            findings.append(
                f"the start of {bottom} is the worst, by {points(-edges[bottom])} points under fair"
            )
        lead = points(edges[top] - edges[bottom])
        pair = f"the start of {top} is better than that of {bottom}, by {lead} points"
        return f"Whoever moves first, {', and '.join(findings) or pair}."


@question(GAME)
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
    run = trained(Run.of(plain, rules, players, bot, seed, max_rounds), workers, cluster)
    others = {
        key: trained(with_bots(run, each), workers, cluster).bots for key, each in list(asked.items())[1:]
    }
    match, where = run.match, Where(workers=workers, cluster=cluster)
    by_value = sorted(plain.continents, key=lambda bonus: (-abs(bonus.value), bonus.name))[:MAX_CONTINENTS]
    continents = [b for b in plain.continents if b in by_value and worth.can_be_given(run, b)]
    bans, each = worth.bans(run), games or _WORTH_GAMES
    with working("Studying the game", len(asked) + 8 + (len(continents) + len(bans)) / 3) as task:

        def step(found: T, size: float = 1) -> T:
            task.done += size
            return found

        main = step(Games.enough(run, games, leaders=True, **where))
        played = {name: main} | {
            key: step(Games.enough(with_bots(main.run, one), games, **where)) for key, one in others.items()
        }
        start, test = step(priced(main, games, **where), 5)
        if not main.wins:
            return Balance(fair_start=start, _played=played)
        fixed = {}
        if test.helps:
            fixed[name] = tested = test.after
            fixed |= {key: Games.of(with_bots(tested.run, one), each, **where) for key, one in others.items()}
        weak = "random" if name in ("greedy", "random") else "greedy"
        strong = "greedy" if name == "random" else run.bots[0]
        per_continent = games or min(_WORTH_GAMES, _CONTINENT_GAMES // max(len(continents), 1))
        return Balance(
            fair_start=start,
            _played=played,
            _fixed=step(fixed),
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
