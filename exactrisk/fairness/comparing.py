"""Variants side by side."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from exactrisk.base.display import Summary, Table
from exactrisk.base.errors import unknown, whole
from exactrisk.base.estimate import gap, is_real
from exactrisk.base.progress import track
from exactrisk.base.result import result
from exactrisk.boards.uses import if_played
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.measures import (
    MeasureLike,
    Measurements,
    about_measures,
    as_measure,
    entries,
    meanings,
    measured,
    named_apart,
    units_measured,
)
from exactrisk.fairness.metrics.ranges import largest_size
from exactrisk.fairness.sampling import Sampler
from exactrisk.fairness.variants import has_dice, solving_terms
from exactrisk.rules.battle_uses import ANY_BATTLE, at_its_site, if_modified, own_code
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.rules.questions import Call, question

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike
    from exactrisk.play.bots.roster import Bot

_SKILL_SIZE = 10
_WHOLE_GAMES = ("seat edge", "seat 1 wins", "median rounds", "long games", "unfinished")
_TITLE = "Variants side by side"


@result
class Comparison(Measurements):
    """Variants side by side. Read one value as `comparison[measure][label]`.

    `to_frame()` has a row for each variant and a column for each measure.
    """

    variants: Mapping[str, Rules]
    values: Mapping[str, Mapping[str, Any]]

    def __getitem__(self, measure: str) -> Mapping[str, Any]:
        if measure not in self.values:
            raise unknown("measure", measure, self.values)
        return self.values[measure]

    @property
    def table(self) -> Table:
        values = [{name: row[label] for name, row in self.values.items()} for label in self.variants]
        rows = [(label, *each.values()) for label, each in zip(self.variants, values, strict=True)]
        return self._with_intervals(_TITLE, ["variant", *self.values], rows, values)

    @property
    def summary(self) -> Summary:
        rows = [(name, *(self._text(name, x) for x in row.values())) for name, row in self.values.items()]
        return Summary(_TITLE, (), [Table(_TITLE, ["measure", *self.variants], rows)], self.notes)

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


def _usual(variants: Collection[Rules], size: int) -> list[str]:
    dice = list(filter(has_dice, variants))
    names = _usual_with_dice(dice, size) if dice else []
    if showdown := next((showdown_of(rules) for rules in variants if not has_dice(rules)), None):
        size = size if size >= showdown.token else showdown.start  # nobody fights with less than a token
        if not dice:
            battles = [f"{size} v {size}", f"{size + showdown.token} v {size}"]
            names += [*battles, f"break-even {size}", f"upset {size}"]
        names += ["sure lead", "cards decide", "recruits", "jackpot share", "winner wins again"]
    return names


def _fielded(call: Call) -> str:
    return units_measured(call, call.answer.values)


@question(ANY_BATTLE, "-terrain", at_its_site, _fielded, if_modified, if_played, own_code)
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
    workers: int | None = None,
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
    loaded = [(name, load_rules(each)) for name, each in given]
    if len(loaded) == 1:
        alone = loaded[0][1]
        if alone != (baseline := load_rules("classic" if has_dice(alone) else "overwhelm")):
            loaded.insert(0, (None, baseline))
    labels = named_apart([name or rules.label for name, rules in loaded])
    by_label = {label: rules for label, (_, rules) in zip(labels, loaded, strict=True)}
    sampler = Sampler(board, players, games, bots, seed, workers)
    usual = _WHOLE_GAMES if sampler.asked_for else _usual(by_label.values(), size)
    wanted = entries(usual if measures is None else measures, "measures")
    chosen = [as_measure(each, solving, name, sampler) for name, each in wanted]
    by_name = dict(zip(named_apart([measure.name for measure in chosen]), chosen, strict=True))
    values, notes = {}, meanings(chosen)
    for name, measure in track(by_name.items(), "Comparing"):
        row, blanks = measured(measure, by_label, required=measures is not None or sampler.asked_for)
        values[name] = dict(zip(by_label, row, strict=True))
        notes += blanks
    if sampled := [name for name, measure in by_name.items() if measure.of_games]:
        notes += [*_real_differences(values, sampled), *sampler.notes()]
    else:
        unused = (
            " None of these measures uses the board, players, games or bots." if sampler.asked_for else ""
        )
        notes.append(f"These are single battles, and say nothing of a whole game.{unused}")
    found = (value for row in values.values() for value in row.values())
    return Comparison(
        variants=by_label,
        values=values,
        chances=[name for name, measure in by_name.items() if measure.is_chance],
        sampled=sampled,
        about=about_measures(chosen, by_label.values(), found, solving, sampler),
        notes=notes,
    )


def _real_differences(values: Mapping[str, Mapping[str, Any]], sampled: Sequence[str]) -> list[str]:
    """For each variant but the first, the sampled measures in which it really differs from the first."""
    first, *others = values[sampled[0]]
    notes = []
    for label in others:
        pairs = {name: (values[name][first], values[name][label]) for name in sampled}
        real = [
            name
            for name, (old, new) in pairs.items()
            if None not in (old, new) and is_real(gap(new, old), len(sampled) * len(others))
        ]
        found = f"is not clearly unlike {first}"
        if real:
            found = f"clearly differs from {first} in: {', '.join(real)}"
        notes.append(f"In whole games, {label} {found}. That allows for the number of comparisons.")
    return notes
