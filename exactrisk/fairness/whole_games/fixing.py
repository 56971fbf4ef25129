"""One fix for every number of players that was studied: prices, then bonuses, then extra units or edits to the map.

Each change is kept only if it does what it is for in new games, and the whole only if it harms no field.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from statistics import fmean

from exactrisk.base.display import in_words
from exactrisk.base.estimate import gap
from exactrisk.boards.editing import revalued
from exactrisk.boards.parts import Bonus
from exactrisk.fairness.whole_games import map_edits, worth
from exactrisk.fairness.whole_games.extra_units import Lever, evening, unevenness
from exactrisk.fairness.whole_games.fields import Design, Fields
from exactrisk.fairness.whole_games.games import NOTICEABLE, points, points_text, with_bots
from exactrisk.fairness.whole_games.study import Study, at_the_usual_rate
from exactrisk.fairness.whole_games.trial import SEARCHING, TESTING, evens, harm, outcome, shares_in, tested
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.match import Match
from exactrisk.rules.respelling import setting_name

Levers = Callable[[Design, Match], Lever | None]
_RISES = (1, 2, 3, 5, 8)  # in the cost of a unit
_PRICING = 0.25  # experiments, for each


@dataclass(frozen=True)
class Fix:
    """A design, its `changes` from the one that was studied, and its games for each number of players."""

    design: Design
    after: Sequence[Fields]
    changes: tuple[str, ...] = ()
    said: Mapping[str, str] = field(default_factory=dict)  # what was tried for each finding, by its topic
    seats: Mapping[int, str] = field(default_factory=dict)  # the same for the seats, by the number of players
    may_edit: bool = False  # whether the map's starts may be to blame for uneven seats

    @staticmethod
    def of(studies: Sequence[Study]) -> Fix:
        """The design as it was studied."""
        may_edit = any("map" in each.budget.stages and not each.has_even_starts for each in studies)
        return Fix(studies[0].design, [study.fields for study in studies], may_edit=may_edit)

    def saying(self, topic: str, words: str) -> Fix:
        """With a sentence about a finding."""
        return replace(self, said={**self.said, topic: words[0].upper() + words[1:]})

    def on_seats(self, fields: Fields, words: str) -> Fix:
        """With one about the seats."""
        return replace(self, seats={**self.seats, len(fields.match.seats): words[0].upper() + words[1:]})

    def then(self, design: Design, after: Sequence[Fields], *changes: str) -> Fix:
        """With more changes."""
        return replace(self, design=design, after=after, changes=(*self.changes, *changes))


def _untaught(fields: Fields, kind: str) -> Fields:
    """The fields without any taste that they learnt for a unit at its old price."""
    played = {}
    for name, games in fields.played.items():
        bots = [bot.with_taste(kind, 0) if isinstance(bot, Style) else bot for bot in games.run.bots]
        played[name] = replace(games, run=with_bots(games.run, bots))
    return replace(fields, played=played)


def _number(cost: Fraction | int) -> int | float:
    return int(cost) if cost == int(cost) else float(cost)


def repriced(fix: Fix, study: Study, table: int, kind: str) -> Fix:
    """Raise the cost of a unit until a seat can do without it. A half is taken back if that puts it out of use."""
    unit, fields = fix.design.rules.unit(kind), _untaught(fix.after[table], kind)
    tool, little = unit.plural, fields.first.fair / 3

    def at(cost: Fraction | int) -> tuple[Design, float]:
        design = fix.design._replace(
            rules=fix.design.rules.adjusted(**{f"{setting_name(kind)}_cost": _number(cost)})
        )
        loss = worth.loss(fields.under(design, SEARCHING, _PRICING), tool, _PRICING)
        return design, loss.overall if loss else 1

    for cost in (unit.cost + rise for rise in _RISES):
        design, loss = at(cost)
        if loss <= little:
            break
    if loss <= 0 and (lower := at(cost - Fraction(1, 2)))[1] <= little:
        design, cost = lower[0], cost - Fraction(1, 2)
    words = f"raising the cost of {tool} from {_number(unit.cost)} to {_number(cost)}"
    after = [tested(_untaught(each, kind), design) for each in fix.after]
    was, left = study.tools[tool].overall, worth.loss(after[table], tool, study.budget.share("tools", 2))
    if not left or gap(was, left.overall).low <= 0 or max(left.each.values()) >= was:
        return fix.saying(tool, f"{words} did not clearly help in every field, so no price is advised.")
    if harmed := harm(fix.after, after, seats=False):
        return fix.saying(tool, f"{words} is not advised, since {harmed}.")
    effect = "mends that" if left.overall <= 1.5 * little else "lessens that"
    if not left.overall or left.overall.high < 0:
        effect = "ends that, but may go too far"
    return fix.then(design, after, words).saying(tool, f"{words} {effect}: {_without(tool, left)}.")


def _without(tool: str, loss: worth.Loss) -> str:
    if not loss.overall:
        return f"in new games a seat without {tool} won just as often"
    if loss.overall.high < 0:
        return f"in new games a seat without {tool} won {points(-loss.overall)} points more"
    return f"in new games a seat without {tool} lost {points_text(loss.overall)} points"


def _lead(gains: Mapping[str, float], continents: Sequence[Bonus], one: Bonus) -> float:
    return gains[one.name] - at_the_usual_rate(continents, one, lambda bonus: gains[bonus.name])


def rebonused(fix: Fix, study: Study, table: int) -> Fix:
    """Give each rich continent the bonus that the others have for their size."""
    measured = [study.match.board.bonus(name) for name in study.continents.gains]
    values = {bonus.name: max(round(at_the_usual_rate(measured, bonus)), 1) for bonus in study.rich}
    design = fix.design._replace(board=revalued(fix.design.board, values))
    cuts = (f"{bonus.name} from {bonus.value} to {values[bonus.name]}" for bonus in study.rich)
    words, after = f"cutting the bonus of {in_words(cuts)}", [tested(each, design) for each in fix.after]
    if harmed := harm(fix.after, after, seats=False):
        return fix.saying("continents", f"{words} is not advised, since {harmed}.")
    trials = worth.dealing_in(after[table], study.budget.share("continents", len(measured)))
    gains, ranking, _ = worth.continents(measured, trials)
    # All the gains are set against the same games, whose luck cancels only in a continent's lead over the others.
    if any(
        _lead(gains, measured, one) > _lead(study.continents.gains, measured, one) / 2 for one in study.rich
    ):
        return fix.saying("continents", f"{words} did not clearly help, so no bonus is advised.")
    effect = "lessens" if ranking.best in values else "mends"
    said = f"{words} {effect} that: in new games it was {in_words(points(gains[n], '+') for n in values)}."
    return fix.then(design, after, words).saying("continents", said)


def _with_units(fix: Fix, table: int, levers: Levers) -> Fix:
    fields = fix.after[table]
    if not (fields.pooled.is_uneven and (lever := levers(fix.design, fields.match))):
        return fix
    # Units that suit these fields can harm a third way to play well, which only more than two sides allow.
    if fields.depends_on_play and fields.pooled.wins[2:]:
        return fix.on_seats(
            fields, "no extra units are advised, since no seat has the same edge in every field."
        )
    # The games that only just show an edge tend to overstate it, which would flatter any fix.
    is_slight = (edge := fields.pooled.largest_edge) is not None and edge.low <= NOTICEABLE
    if is_slight and not (fields := fields.under(fix.design, TESTING)).pooled.is_uneven:
        return fix.on_seats(
            fields, "new games did not confirm an edge of that size, so no extra units are advised."
        )
    refusal = "no small number of extra units made new games clearly more even, so none is advised."
    extras = evening(fields, lever)
    # Where the fields need different amounts, a part of what suits most of them may still harm none.
    for tried in dict.fromkeys(tuple(int(part * each) for each in extras) for part in (1, 0.75, 0.5)):
        if lever.at_rest and not any(tried):
            break
        words, after = lever.words(tried), tested(fields, design := lever.applied(tried))
        if harmed := harm([fields], [after]):
            refusal = f"{words} is not advised, since {harmed}."
        elif evens(fields, after):
            fix = fix.then(design, [*fix.after[:table], after, *fix.after[table + 1 :]], words)
            return fix.on_seats(fields, f"{words} {outcome(after)}")
        else:
            refusal = (
                f"{words} did not help enough, so no extra units are advised: {shares_in(after)}."
                if tried == extras
                else refusal
            )
            break
    return fix.on_seats(fields, refusal)


def _left(tables: Sequence[Fields]) -> float:
    """The unevenness of an average field, which fields that lean opposite ways do not cancel."""
    return sum(fmean(map(unevenness, (each.finishing or each.played).values())) for each in tables)


def _needs_more(fix: Fix) -> bool:
    """Whether a large edge is left in any field."""
    played = (games for each in fix.after for games in each.finishing.values())
    return any(games.is_uneven and (games.largest_edge or 0) > 2 * NOTICEABLE for games in played)


def _with_edits(fix: Fix, rival: Fix, levers: Levers) -> Fix:
    """Edits to the map with any units that they still need, if that passes and does better than the `rival`."""
    for design, searched, edits in map_edits.edited(fix.design, fix.after):
        units = [list[str]() for _ in searched]
        for fields, words in zip(searched, units, strict=True):
            lever = levers(design, fields.match) if fields.pooled.is_uneven else None
            if lever and (any(extras := evening(fields, lever)) or not lever.at_rest):
                design = lever.applied(extras)
                words.append(lever.words(extras))
        after = [tested(each, design) for each in fix.after]
        is_better = _left(after) < _left(rival.after) and any(map(evens, fix.after, after))
        if is_better and not harm(fix.after, after):
            fix = fix.then(design, after, *edits, *(each for words in units for each in words))
            for fields, words in zip(after, units, strict=True):
                fix = fix.on_seats(fields, f"{in_words([*edits, *words])} {outcome(fields)}")
            return fix
    none = "No edit to the map did better" + " for every number of players" * bool(fix.after[1:])
    return replace(rival, seats={n: f"{said} {none}." for n, said in rival.seats.items()})


def evened(fix: Fix, levers: Levers) -> Fix:
    """Even out the seats with a few extra units or, where those cannot, with edits to a map that is to blame."""
    found = fix
    for table, fields in enumerate(fix.after):
        with fields.budget.stage("seats"):
            found = _with_units(found, table, levers)
    with fix.after[0].budget.stage("map"):
        return _with_edits(fix, found, levers) if fix.may_edit and _needs_more(found) else found


def whole(start: Fix, changed: Fix, levers: Levers) -> Fix:
    """The `changed` design with its seats evened, unless all that together harms a field of the `start`."""
    fix = evened(changed, levers)
    if not (changed.changes and (harmed := harm(start.after, fix.after))):
        return fix
    refused = f"{in_words(changed.changes)} is not advised, since {harmed}."
    for topic in changed.said:
        start = start.saying(topic, refused)
    return evened(start, levers)


def mended(studies: Sequence[Study], levers: Levers) -> Fix:
    """A fix for all that the studies found."""
    start = fix = Fix.of(studies)
    for table, study in enumerate(studies):
        with study.budget.stage("prices"):
            for kind in study.cheap if "prices" in study.budget.stages else ():
                if study.match.rules.unit(kind).plural not in fix.said:
                    fix = repriced(fix, study, table, kind)
        with study.budget.stage("bonuses"):
            if study.rich and "continents" not in fix.said:
                fix = rebonused(fix, study, table)
    return whole(start, fix, levers)


def checked(studies: Sequence[Study], design: Design) -> Fix:
    """A user's own change, put to the same test. It is the fix unless it harms a field."""
    fix, old = Fix.of(studies), studies[0].design.rules
    kinds = [unit for unit in design.rules.units[1:] if unit not in old.units]
    after = []
    for study in studies:
        fields = study.fields
        for unit in kinds:
            fields = _untaught(fields, unit.name)
        with study.budget.stage("trial"):
            after.append(now := tested(fields, design))
            losses = {unit.plural: worth.loss(now, unit.plural, 0.5) for unit in kinds}
            told = "".join(
                f" Also, {_without(tool, loss)}{', so they are too cheap' * loss.is_crippling(now, len(losses))}."
                for tool, loss in losses.items()
                if loss
            )
        more = " That is clearly more even." * evens(study.fields, now)
        fix = fix.on_seats(now, f"with your change: {now.verdict}{more}{told}")
    if harmed := harm(fix.after, after):
        return replace(fix, after=after).saying(
            "change", f"your change ({design.rules.label}) is not advised, since {harmed}."
        )
    return fix.then(design, after, "your change").saying(
        "change", f"your change ({design.rules.label}) harms no field."
    )
