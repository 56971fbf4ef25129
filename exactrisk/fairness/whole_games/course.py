"""What the stories of a study's games add up to: why a seat wins or loses, and which rules come into play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median, mode
from typing import NamedTuple

import numpy as np

from exactrisk.base.chance import percent
from exactrisk.base.display import Table
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games.extra_units import armies
from exactrisk.fairness.whole_games.fields import Fields
from exactrisk.fairness.whole_games.games import holds, mean, side_names, side_seats
from exactrisk.fairness.whole_games.stories import Out, Story, rules_in

_RARE = 0.05  # of the games
_ENOUGH = 30  # games, in which a rule that never acts is not worth pricing
_EARLY = 3  # rounds; what happens later is more effect than cause
_APART = 0.15  # of the larger of two figures
_CAUSES, _TOLD = 12, 2  # that are looked for, and that are told
_ROUNDS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)  # that a table shows


class Use(NamedTuple):
    """How often a rule came into play: in what share of the `games`, overall and in each field, and how many times."""

    done: str
    games: int
    share: Estimate
    each: Mapping[str, float]
    times: float

    @property
    def is_rare(self) -> bool:
        """Whether it clearly hardly ever does, in any field."""
        return self.share.high < 2 * _RARE and self.share < _RARE / 2 and max(self.each.values()) < _RARE

    @property
    def is_idle(self) -> bool:
        """Whether it acts too seldom to have a worth."""
        return self.is_rare or (not self.share and self.games >= _ENOUGH)


@dataclass(frozen=True, eq=False)
class Course:
    """The games of each field that were followed."""

    fields: Fields
    stories: Mapping[str, Sequence[Story]]

    @cached_property
    def every(self) -> list[Story]:
        """Those of all the fields."""
        return [story for each in self.stories.values() for story in each]

    @cached_property
    def uses(self) -> dict[str, Use]:
        """Each rule that may or may not act. `greedy` buys only plain units, so it says nothing of the others."""
        found = {}
        for rule, done in rules_in(self.fields.match, self.fields.design.board).items():
            able = (
                n for n in self.stories if done != "bought" or "greedy" not in self.fields.played[n].run.names
            )
            counts = {n: [s.used[rule] for s in self.stories[n] if rule not in s.absent] for n in able}
            if every := [count for each in counts.values() for count in each]:
                share = Estimate.share(sum(map(bool, every)), len(every))
                each = {name: sum(map(bool, own)) / len(own) for name, own in counts.items() if own}
                found[rule] = Use(done, len(every), share, each, sum(every) / len(every))
        return found

    @cached_property
    def incomes(self) -> dict[str, list[float]]:
        """Each seat's mean income in each round that a fifth of the games reach. A seat that is out earns nothing."""
        last = sorted(story.rounds for story in self.every)[len(self.every) * 4 // 5]
        return {
            name: [float(np.mean(self._incomes(self.every, [seat], n))) for n in range(1, last + 1)]
            for seat, name in enumerate(self.fields.match.seats)
        }

    @staticmethod
    def _incomes(stories: Sequence[Story], seats: Sequence[int], round_: int) -> list[float]:
        """The seats' mean income in each game, unless it ended before they had their turn."""

        def counts(story: Story, seat: int) -> bool:
            is_out = any(out.victim == seat for out in story.outs)
            return (round_, seat) in story.turns or (is_out and story.rounds >= round_)

        return [
            sum(story.turns[round_, s].income for s in seats if (round_, s) in story.turns) / len(seats)
            for story in stories
            if all(counts(story, seat) for seat in seats)
        ] or [0.0]

    @cached_property
    def fighting(self) -> dict[str, float]:
        """The battles for each territory in a game."""
        battles = sum((story.battles for story in self.every), Counter[str]())
        return {name: battles[name] / len(self.every) for name in self.fields.match.names}

    @cached_property
    def holders(self) -> dict[str, tuple[str | None, float]]:
        """Who holds each territory most often as a turn starts, and in what share of the turns."""
        held, match = sum((story.held for story in self.every), Counter[tuple[str, int]]()), self.fields.match
        found: dict[str, tuple[str | None, float]] = {}
        for name in match.names:
            counts = [held[name, seat] for seat in range(-1, len(match.seats))]
            found[name] = (None, *match.seats)[counts.index(max(counts))], max(counts) / max(sum(counts), 1)
        return found

    def _outs(self, victims: Sequence[int], first: bool = False) -> list[Out]:
        return [
            out for story in self.every for out in story.outs[: 1 if first else None] if out.victim in victims
        ]

    def _usually(self, outs: Sequence[Out]) -> tuple[int, str | None, int]:
        """The commonest killer, where it strikes if one place stands out, and in what round."""
        killer = mode(sorted(out.killer for out in outs))
        own = [out for out in outs if out.killer == killer]
        place = mode(places := sorted(out.territory for out in own))
        return (
            killer,
            place if 5 * places.count(place) >= len(own) else None,
            round(median(out.round for out in own)),
        )

    def tables(self) -> Iterator[Table]:
        """Each under the question that it answers."""
        seats, count, rows = self.fields.match.seats, len(self.every), []
        for seat, name in enumerate(seats):
            if outs := self._outs([seat]):
                killer, *usual = self._usually(outs)
                by_it = sum(out.killer == killer for out in outs) / len(outs)
                shares = (percent(n / count, 0) for n in (len(outs), len(self._outs([seat], first=True))))
                rows.append((name, *shares, f"{seats[killer]} ({percent(by_it, 0)})", *usual))
        columns: Sequence[str] = (
            "seat",
            "is put out",
            "first of all",
            "most often by",
            "most often at",
            "median round",
        )
        yield Table(f"Who puts whom out, in {count:,} games that were followed?", columns, rows)
        shown = [n for n in _ROUNDS if n <= len(self.incomes[seats[0]])]
        earned = [(name, *(f"{each[n - 1]:.1f}" for n in shown)) for name, each in self.incomes.items()]
        yield Table(
            "What does each seat earn in each round, apart from cards?", ("seat", *map(str, shown)), earned
        )
        places = [
            (name, f"{self.fighting[name]:.1f}", holder or "nobody", percent(share, 0))
            for name in sorted(self.fighting, key=lambda name: (-self.fighting[name], name))[:5]
            for holder, share in [self.holders[name]]
        ]
        columns = ("territory", "battles in a game", "most often held by", "in this share of turns")
        yield Table("Where is most of the fighting?", columns, places)
        uses = [
            (rule, use.done, use.share.text(".0%"), f"{use.times:.1f}") for rule, use in self.uses.items()
        ]
        yield Table(
            "Which rules come into play?", ("rule", "is", "in this share of games", "times in a game"), uses
        )

    def _shows(self, measure: Callable[[Story], float | None], sign: int, least: float) -> bool:
        """Whether a measure of each game is clearly this far from 0 on one side, in each field that finishes."""
        each = [[x for s in self.stories[n] if (x := measure(s)) is not None] for n in self.fields.finishing]
        if not all(each):
            return False
        overall = mean(np.concatenate(each))
        return sign * overall > 0 and holds(overall, map(np.mean, each), _CAUSES, least)

    def _first_out(self, side: int) -> Iterator[str]:
        match, sides = self.fields.match, side_seats(self.fields.match)
        seats, usual = sides[side], len(sides[side]) / len(match.seats)
        if sides[2:] and self._shows(
            lambda s: (s.outs[0].victim in seats) - usual if s.outs else None, 1, usual / 3
        ):
            killer, place, round_ = self._usually(outs := self._outs(seats, first=True))
            yield (
                f"is the first to be put out in {percent(len(outs) / len(self.every), 0)} of games, most often by "
                f"{match.seats[killer]}, {f'at {place} and ' if place else ''}about round {round_}"
            )

    def _first_blow(self, side: int) -> Iterator[str]:
        seats = side_seats(self.fields.match)[side]

        def lost(story: Story) -> float | None:
            if not all((1, s) in story.turns or any(out.victim == s for out in story.outs) for s in seats):
                return None  # the game was over before its turn
            return sum(
                story.dealt[s] - (story.turns[1, s].land if (1, s) in story.turns else 0) for s in seats
            )

        losses = [
            (n, sum(story.dealt[s] for s in seats)) for story in self.every if (n := lost(story)) is not None
        ]
        loss, dealt = np.mean(losses or [(0, 0)], axis=0)
        if self._shows(lost, 1, dealt * _APART):
            yield f"loses {loss:.1f} of its {dealt:.0f} territories before its first turn"

    def _income(self, side: int, sign: int) -> Iterator[str]:
        seats = side_seats(self.fields.match)[side]
        others = [seat for seat in range(len(self.fields.match.seats)) if seat not in seats]
        for round_ in range(1, min(_EARLY, len(next(iter(self.incomes.values())))) + 1):
            own, rest = (float(np.mean(self._incomes(self.every, each, round_))) for each in (seats, others))

            def lead(story: Story, round_: int = round_) -> float | None:
                if story.rounds <= round_ and story.shares:
                    return None
                return self._incomes([story], seats, round_)[0] - self._incomes([story], others, round_)[0]

            if self._shows(lead, sign, _APART * max(own, rest)):
                turns = [story.turns.get((round_, seat)) for story in self.every for seat in seats]
                lands = Counter(
                    name for turn in turns if turn for name in sorted(turn.continents)
                ).most_common(1)
                held = [
                    f", when it holds {name} in {percent(n / len(turns), 0)} of games" for name, n in lands
                ]
                why = held[0] if sign > 0 and lands and 3 * lands[0][1] > len(turns) else ""
                rivals = "its rivals average" if others[1:] else "a rival earns"
                yield f"earns {own:.1f} in round {round_} where {rivals} {rest:.1f}{why}"
                return

    def _goal(self, side: int) -> Iterator[str]:
        seat, goals = (
            side_seats(self.fields.match)[side][0],
            [n for n, use in self.uses.items() if use.done == "met"],
        )
        won = [story for story in self.every if story.shares and story.shares[seat]]
        for goal in goals:
            if (
                2 * len(rounds := [story.rounds for story in won if story.used[goal]])
                > len(won)
                >= _ENOUGH / 3
            ):
                share = percent(len(rounds) / len(won), 0)
                yield f"gets {share} of its wins from {goal}, about round {median(rounds):.0f}"

    def _causes(self, side: int, sign: int) -> Iterator[str]:
        match = self.fields.match
        sizes = armies(match) if match.opening.setup == "board" else []
        rivals = sorted(sizes[:side] + sizes[side + 1 :])
        if rivals and sign * (sizes[side] - median(rivals)) > _APART * median(rivals):
            have = "a rival has" if rivals[0] == rivals[-1] else f"its rivals have from {rivals[0]} to"
            yield f"starts with {sizes[side]} units where {have} {rivals[-1]}"
        if sign < 0:
            yield from self._first_out(side)
            yield from self._first_blow(side)
        yield from self._income(side, sign)
        yield from self._goal(side) if sign > 0 else ()
        timed = np.mean([story.rounds == match.turn.round_limit for story in self.every])
        if sign > 0 and side == match.team[-1] and timed > 0.5:
            yield f"has the last turn in the {percent(float(timed), 0)} of games that reach the round limit"

    @cached_property
    def _ends(self) -> list[tuple[int, int]]:
        """The weakest side and the strongest, with the sign of each one's edge, as far as those hold in each field."""
        edges = {side: self.fields.pooled.edges[side] for side in self.fields.uneven_sides}
        ends = [(pick(edges, key=edges.__getitem__), sign) for pick, sign in ((min, -1), (max, 1)) if edges]
        return [(side, sign) for side, sign in ends if sign * edges[side] > 0]

    @property
    def cause(self) -> str:
        """Why the seats are uneven, as far as the games show it."""
        names, found = side_names(self.fields.match), list[str]()
        for side, sign in self._ends:
            if (told := list(self._causes(side, sign))[:_TOLD]) and (names[2:] or not found):
                found.append(f"{names[side][0].upper()}{names[side][1:]} {', and '.join(told)}.")
        return " ".join(found)

    @property
    def typical(self) -> Story:
        """A game of the first field that goes as the seats' verdict says, and is of about the usual length."""
        match, length = self.fields.match, self.fields.first.rounds_within(0.5)

        def oddness(story: Story) -> tuple[bool, int, float]:
            first = match.team[story.outs[0].victim] if story.outs else None
            won = {match.team[seat] for seat, share in enumerate(story.shares) if share}
            unlike = sum(side not in won if sign > 0 else side != first for side, sign in self._ends)
            return not story.shares, unlike, abs(story.rounds - length)

        return min(next(iter(self.stories.values())), key=oddness)
