"""Finding strong fields that differ in kind: the trained planner, and the rivals to it that play most unlike it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from exactrisk.base.estimate import Estimate, is_real
from exactrisk.fairness.whole_games import habits
from exactrisk.fairness.whole_games.budget import Budget
from exactrisk.fairness.whole_games.games import with_bots
from exactrisk.play.bots.roster import TRAINED
from exactrisk.play.compiled.bots.planner.styles import STYLES, Style
from exactrisk.play.sampling.run import Run
from exactrisk.play.training.evolution import LONG_SEARCH, Arena, Score, best_reply, searching, seated
from exactrisk.play.training.fitting import trained
from exactrisk.play.training.strategies import strategies

CHALLENGER = "challenger"
_MATTERS = 0.05  # a smaller gain does not show that a field plays badly
_FEWEST_TO_TRAIN = 1_500  # games
_SEARCH, _TEST, _CHOICE = (
    2.0,
    0.2,
    0.5,
)  # experiments: for a challenger, to test a style, and to pick a fixed one
_SHORTLIST, _OTHER_FIELDS, _RESERVES = 4, 2, 20
_STRONG = 0.8  # of an equal share, which a style must win against the trained planner to make a field
_WATCHED = (8, 60)  # games, for each style's habits


class Rival(NamedTuple):
    """A style, what it gains alone against the first field, and how it plays otherwise than that does."""

    style: Style
    gain: Estimate
    habits: Sequence[habits.Difference]


class Strength(NamedTuple):
    """The styles of the fields, the first of which the `rivals` met."""

    styles: Mapping[str, Style]
    rivals: Sequence[Rival]
    staller: Style | None = None  # a rival that would have made a field, had its games ended
    dominant: str = ""  # in words
    reserves: Sequence[Style] = ()  # others that did well in the challenge

    @property
    def best(self) -> Rival:
        """The rival that gains most."""
        return max(self.rivals, key=lambda each: each.gain)

    @property
    def is_beaten(self) -> bool:
        """Whether that rival clearly shows the first field to play badly."""
        return self.best.gain.low > _MATTERS

    def with_field(self, rival: Rival) -> Strength:
        """With one more rival, which makes a field."""
        return self._replace(
            styles={**self.styles, rival.style.name: rival.style}, rivals=[*self.rivals, rival]
        )


def _gains(arena: Arena, pairs: Sequence[tuple[Style, Style]], games: int) -> list[Estimate]:
    """What each style wins alone against its field, beyond what the field's own style wins there."""
    games, fields = (
        max(games // arena.sides, 2) * arena.sides,
        list(dict.fromkeys(field for _, field in pairs)),
    )
    won = (
        arena.contests([*pairs, *((field, field) for field in fields)], games).sum(axis=1).clip(0, 1).tolist()
    )
    usual = dict(zip(fields, won[len(pairs) :], strict=True))
    shares = (
        (Estimate.share(own * games, games), usual[field])
        for own, (_, field) in zip(won, pairs, strict=False)
    )
    return [Estimate(own - base, own.low - base, own.high - base) for own, base in shares]


def rivals_of(arena: Arena, styles: Sequence[Style], size: int) -> list[Rival]:
    """How styles do against the arena's field, where an experiment has `size` games."""
    gains = _gains(arena, [(each, arena.run.bots[0]) for each in styles], int(_TEST * size))
    watched, rivals = min(max(size // 20, _WATCHED[0]), _WATCHED[1]), []
    for style, gain in zip(styles, gains, strict=True):
        runs = [seated(arena.run, [style, *[None] * (arena.sides - 1)], side) for side in range(arena.sides)]
        rivals.append(Rival(style, gain, habits.differences(runs, watched)))
    return rivals


def least_gain(arena: Arena) -> float:
    """What a style must gain against the first field to count as strong."""
    return (_STRONG - 1) / arena.sides


def _beats(gain: Estimate, among: int = 1) -> bool:
    return gain > _MATTERS and is_real(gain, among)


def _is_unanswered(arena: Arena, found: Strength, style: Style, games: int) -> bool:
    """Whether a style beats the other fields too, and no rival beats a field of it."""
    first, *others = found.styles.values()
    attacks = [(style, other) for other in others if other != style]
    replies = [(each, style) for each in (first, *(rival.style for rival in found.rivals)) if each != style]
    gains = _gains(arena, [*attacks, *replies], games)
    return all(map(_beats, gains[: len(attacks)])) and not any(map(_beats, gains[len(attacks) :]))


def _dominant(arena: Arena, found: Strength, games: int) -> str:
    """A way to play that nothing beats, and that beats every field or that a seat cannot do without.

    The challenger was bred to beat one field, so its gain tells of the training and not of the game.
    """
    first, among = next(iter(found.styles.values())), len(found.rivals)
    if _beats(found.best.gain, among):
        style, gain, how = max(found.rivals[1:], key=lambda each: each.gain)
        if how and _beats(gain, among) and _is_unanswered(arena, found, style, games):
            return f'A player who {habits.told(how)} ("{style.name}") beats every other field, and no rival beats it.'
        return ""
    for style, gain, how in found.rivals:
        if style == STYLES["planner"] != first and gain.high < -0.5 / arena.sides and how:
            return (
                f"A player who {habits.told([each.reversed for each in how])} does so well that the untrained planner "
                "wins less than half of its share."
            )
    return ""


def _other_fields(rivals: Sequence[Rival], least: float, finishes: Callable[[Style], bool]) -> list[Style]:
    """Any that clearly beat the first field, and then the most unlike it of those that gain at `least` so much.

    One that may gain so much will do if there are no others. A field that stalls says nothing of who wins, so it
    takes no place. If none is left, the challenger or the untrained planner keeps a verdict from resting on one bot.
    """
    able = [each for each in rivals if _beats(each.gain) or (each.habits and each.gain.high >= least)]
    able.sort(key=lambda r: (-r.gain * _beats(r.gain), r.gain < least, -sum(one.size for one in r.habits)))
    spare = (each.style for each in rivals if each not in able and each.style.name in (CHALLENGER, "planner"))
    found = list(islice(filter(finishes, (each.style for each in able)), _OTHER_FIELDS))
    return found or [next(filter(finishes, spare), rivals[0].style)]


def _ranked(scores: Sequence[Score]) -> list[Style]:
    return [score.style for score in sorted(scores, key=lambda score: (-score.games, -score.share))]


def strong_fields(run: Run, budget: Budget) -> Strength:
    """Train the planner, challenge it, and pick the fields."""
    first, where, planner = STYLES["planner"], budget.where, STYLES["planner"]
    with budget.stage("training"):
        if budget.training >= _FEWEST_TO_TRAIN:
            first = trained(with_bots(run, TRAINED), **where, most=budget.training).bots[0]
    run, size = with_bots(run, first), budget.size
    with budget.stage("challenge"), searching("Challenging", run, int(3 * size), **where) as arena:
        reply, scores, far = best_reply(arena, first, [], int(_SEARCH * size), LONG_SEARCH)
        styles = [
            replace(reply, name=CHALLENGER),
            *_ranked(scores[1:])[:_SHORTLIST],
            *[planner] * (first != planner),
        ]
        rivals = rivals_of(arena, styles, size)
        stallers = list[Style]()

        def finishes(style: Style) -> bool:
            if not (ends := budget.probed(with_bots(run, style)).finishes):
                stallers.append(style)
            return ends

        chosen = [first, *_other_fields(rivals, least_gain(arena), finishes)]
        found = Strength({style.name: style for style in chosen}, rivals, next(iter(stallers), None))
        reserves = dict.fromkeys([*styles, *_ranked([*scores, *far])[:_RESERVES]])
        return found._replace(
            dominant=_dominant(arena, found, int(_TEST * size)),
            reserves=[each for each in reserves if each not in chosen],
        )


def adapted(run: Run, budget: Budget) -> Style | None:
    """A fixed strategy that clearly beats a run's field, to which its players would therefore turn."""
    field = run.bots[0]
    with searching("Adapting", run, budget.size, **budget.where) as arena:
        best, _ = arena.best(strategies(run.match, field), field, int(_CHOICE * budget.size))
        gains = best != field and _beats(_gains(arena, [(best, field)], int(_TEST * budget.size))[0])
    return best if gains else None
