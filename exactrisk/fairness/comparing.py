"""Variants side by side."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from exactrisk.base.display import Summary, Table
from exactrisk.base.errors import ExactRiskError, TooLarge, unknown, whole
from exactrisk.base.progress import track
from exactrisk.base.questions import question
from exactrisk.base.result import Result
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.measures import (
    BadMeasure,
    Measure,
    MeasureLike,
    as_measure,
    entries,
    meanings,
    named_apart,
)
from exactrisk.fairness.metrics.ranges import largest_size
from exactrisk.fairness.sampling import Sampler, figure_text, interval
from exactrisk.fairness.variants import as_variant, assumptions, has_dice, showdown_of, solving_terms
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike
    from exactrisk.play.bots.roster import Bot

_SKILL_SIZE = 10
_WHOLE_GAMES = ("seat edge", "seat 1 wins", "median rounds", "long games", "unfinished")


def measured(
    measure: Measure, variants: Mapping[str, Any], required: bool = True
) -> tuple[list[Any], list[str]]:
    """A measure under each variant, and a note for each that has no value.

    A `required` measure is refused if no variant has a value.
    """
    values, refusals = [], {}
    for label, rules in variants.items():
        try:
            values.append(measure(rules))
        except (BadMeasure, TooLarge):
            raise
        except ExactRiskError as error:
            values.append(None)
            refusals[label] = error
    if required and len(refusals) == len(variants):
        raise next(iter(refusals.values()))
    return values, [f"No {measure.name} for {label}: {error}" for label, error in refusals.items()]


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """Variants side by side. Read one value as `comparison[measure][label]`.

    `to_frame()` has a row for each variant and a column for each measure.
    """

    variants: Mapping[str, Any]
    values: Mapping[str, Mapping[str, Any]]
    chances: Sequence[str]
    about: Mapping[str, Any]
    notes: Sequence[str]
    sampled: Sequence[str] = ()  # the measures that come with an interval

    def __getitem__(self, measure: str) -> Mapping[str, Any]:
        if measure not in self.values:
            raise unknown("measure", measure, self.values)
        return self.values[measure]

    @property
    def table(self) -> Table:
        columns, chances = dict(self.values), list(self.chances)
        for name in self.sampled:
            for place, end in enumerate((f"{name} low", f"{name} high")):
                columns[end] = {label: interval(value)[place] for label, value in self.values[name].items()}
                chances += [end] * (name in self.chances)
        rows = [(label, *(column[label] for column in columns.values())) for label in self.variants]
        return Table("Variants side by side", named_apart(["variant", *columns]), rows, chances)

    @property
    def summary(self) -> Summary:
        cells = {
            name: [figure_text(value, name in self.chances) for value in row.values()]
            for name, row in self.values.items()
        }
        title, rows = self.table.title, [(name, *row) for name, row in cells.items()]
        return Summary(title, (), [Table(title, ["measure", *self.variants], rows)], self.notes)

    @property
    def figures(self) -> dict[str, Any]:
        return {"variants": list(self.variants)}


def _usual_with_dice(variants: Sequence[Rules], size: int) -> list[str]:
    equal = f"{size} v {size}"
    # Where every unit rolls, a round has so many outcomes that armies three times as large take minutes.
    lead = size if any(rules.combat.whole_armies for rules in variants) else 3 * size
    names = [equal, "attrition", f"break-even {size}", f"equal lead {lead}"]
    names += [f"upset {size}", f"doubt {size}", f"band {equal}"]
    if not all(rules.reshape for rules in variants):
        names.append(f"rounds {equal}")
    names.append(f"skill {min([size, *(largest_size(rules, _SKILL_SIZE) for rules in variants)])}")
    if buyers := [rules for rules in variants if len(rules.units) > 1]:
        plain = min(largest_size(rules, size, bought=True) for rules in buyers)
        budget = min(min(plain, _SKILL_SIZE) * rules.units[0].cost for rules in buyers)
        names += [f"best attack {plain}", f"best defence {plain}", f"purchase {math.ceil(budget)}"]
    return names


def _usual(variants: Collection[Any], size: int) -> list[str]:
    dice, showdown = list(filter(has_dice, variants)), next(filter(None, map(showdown_of, variants)), None)
    names = _usual_with_dice(dice, size) if dice or not showdown else []
    if showdown:
        size = size if size >= showdown.token else showdown.start  # nobody fights with less than a token
        if not dice:
            names += [
                f"{size} v {size}",
                f"{size + showdown.token} v {size}",
                f"break-even {size}",
                f"upset {size}",
            ]
        names += ["sure lead", "cards decide", "recruits", "jackpot share", "winner wins again"]
    return names


@question
def compare(
    *variants: Any,
    size: int = 10,
    measures: MeasureLike | Iterable[MeasureLike] | Mapping[str, MeasureLike] | None = None,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    board: BoardLike | None = None,
    players: int | Sequence[str] | None = None,
    games: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    seed: int = 1,
) -> Comparison:
    """Put variants side by side, to see what a change to the rules does.

    The usual measures are about single battles. Give a `board`, `players`, `games` or `bots`, and they are about
    whole games instead, which bots play on the same deals and seeds under each variant.

    Parameters
    ----------
    variants
        Presets, rules files, labels such as `"thrones with castle"`, or `Rules`. Give several, a list, or a
        mapping from your own names. A single variant is set beside classic Risk, or beside Overwhelm if it
        has no dice battles.
    size
        The size of the armies in the usual measures.
    measures
        What to measure instead of the usual measures: words such as `"20 v 10"` or `"attrition"`, or
        functions from rules to one number. docs/fairness.md lists the words.
    board
        For measures of whole games, the board to play on: a name, a board file or a `Board`. The default is
        the board of the game that the rules came from.
    players
        The number of players in those games, or their names. The default is the board's own players, or else
        four.
    games
        The number of games for each set of rules. By default, they are played until each seat's share of the
        wins is known to 1.5 points.
    bots
        The bot that plays every seat, or a list with one for each, as in `simulate`. The default is
        `"planner"`.
    seed
        The number that fixes the deals and the dice. Every set of rules gets the same.

    Returns
    -------
    Comparison
        The value of each measure under each variant. A measure that a variant lacks is None, and a note says
        why.

    Examples
    --------
    >>> import exactrisk as er
    >>> found = er.compare("classic", "risiko", measures="10 v 10")
    >>> f"{found['10 v 10']['risiko']:.1%}"
    '19.0%'
    """
    solving, size = solving_terms(play, exact, on_territory), whole(size, "size", 1)
    given = entries(variants[0] if len(variants) == 1 else variants, "variants")
    loaded = [(name, as_variant(each)) for name, each in given]
    if len(loaded) == 1 and isinstance(alone := loaded[0][1], Rules):
        baseline = load_rules("overwhelm" if alone.showdown else "classic")
        loaded = loaded if alone == baseline else [(None, baseline), *loaded]
    labels = named_apart([name or rules.label for name, rules in loaded])
    by_label = {label: rules for label, (_, rules) in zip(labels, loaded, strict=True)}
    sampler = Sampler(board, players, games, bots, seed)
    usual = _WHOLE_GAMES if sampler.asked_for else _usual(by_label.values(), size)
    wanted = entries(usual if measures is None else measures, "measures")
    chosen = [as_measure(each, solving, name, sampler) for name, each in wanted]
    names, values, notes = named_apart([measure.name for measure in chosen]), {}, meanings(chosen)
    for name, measure in track(list(zip(names, chosen, strict=True)), "Comparing"):
        row, blanks = measured(measure, by_label, required=measures is not None or sampler.asked_for)
        values[name] = dict(zip(by_label, row, strict=True))
        notes += blanks
    about = assumptions(
        by_label.values(), solving, (value for row in values.values() for value in row.values())
    )
    if all(measure.of_games for measure in chosen):
        about = {"rules": about["rules"]}
    chances = [name for name, measure in zip(names, chosen, strict=True) if measure.is_chance]
    sampled = [name for name, measure in zip(names, chosen, strict=True) if measure.of_games]
    if sampled:
        about, notes = (
            about | sampler.about(),
            [*notes, *_real_differences(values, sampled), *sampler.notes()],
        )
    else:
        unused = " None of these measures uses the board, players, games or bots." * sampler.asked_for
        notes.append(f"These are single battles, and say nothing of a whole game.{unused}")
    return Comparison(by_label, values, chances, about, notes, sampled)


def _real_differences(values: Mapping[str, Mapping[str, Any]], sampled: Sequence[str]) -> list[str]:
    """For each variant but the first, the sampled measures in which it really differs from the first."""
    from exactrisk.base.estimate import gap, is_real

    first, *others = values[sampled[0]]
    notes = []
    for label in others:
        pairs = {name: (values[name][first], values[name][label]) for name in sampled}
        real = [
            name
            for name, (old, new) in pairs.items()
            if None not in (old, new) and is_real(gap(new, old), len(sampled) * len(others))
        ]
        found = (
            f"clearly differs from {first} in: {', '.join(real)}"
            if real
            else f"is not clearly unlike {first}"
        )
        notes.append(f"In whole games, {label} {found}. That allows for the number of comparisons.")
    return notes
