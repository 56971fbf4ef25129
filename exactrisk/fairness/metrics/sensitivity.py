"""Each headline under each reading of the rules, and the conclusions that flip."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from exactrisk.base.display import Summary, Table, cell_text
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.measures import entries, meanings, measured, named_apart
from exactrisk.fairness.metrics.attrition import without_attrition
from exactrisk.fairness.tuning.targets import as_goals
from exactrisk.fairness.variants import assumptions, has_dice, solving_terms
from exactrisk.rules.battle_uses import ANY_BATTLE, own_code
from exactrisk.rules.loading import changed, load_rules
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import question

AS_GIVEN = "as given"


@result
class Sensitivity(Findings):
    """Each conclusion under each reading of the rules."""

    flips: tuple[tuple[str, str], ...] = figure(
        means="Each (headline, reading) whose conclusion is not that of the rules as given."
    )
    robust: bool = figure(means="Whether nothing flips.")
    percentages: frozenset[str]  # the headlines whose values are chances

    @property
    def summary(self) -> Summary:
        facts = [("Flips", f"{headline}, under {reading}") for headline, reading in self.flips]
        rows = [
            (name, reading, cell_text(value, name in self.percentages), holds, "FLIPS" if flips else "")
            for name, reading, value, holds, flips in self.rows
        ]
        table = Table(self.table.title, self.table.columns, rows)
        return Summary(table.title, facts or [("Flips", "no conclusion")], [table], self.notes)


def _readings(base: Rules, given: Any) -> dict[str, Rules]:
    found = [(AS_GIVEN, base)]
    if given is None:
        for option in base.available_options:
            with suppress(ExactRiskError):  # it contradicts an option in force
                if (other := base.adjusted(option)) != base:
                    found.append((option, other))
    for name, reading in () if given is None else entries(given, "readings"):
        if isinstance(reading, str):
            found.append((name or reading, changed(base, reading)))
        else:
            rules = base.adjusted(**reading) if isinstance(reading, Mapping) else load_rules(reading)
            found.append((name or rules.label, rules))
    return dict(zip(named_apart([name for name, _ in found]), (rules for _, rules in found), strict=True))


def _usual(base: Rules) -> list[str]:
    if not has_dice(base):
        size = showdown_of(base).start
        return [f"{size} v {size} > 50%", "cards decide < 25%", "jackpot share > 50%"]
    attrition = [] if without_attrition(base) else ["attrition < 1"]
    return ["10 v 10 > 50%", *attrition, *(f"worth {unit.name} >= 1" for unit in base.units[1:])]


@question(ANY_BATTLE, own_code)
def sensitivity(
    rules: RulesLike = "classic",
    headlines: Any = None,
    *,
    readings: Any = None,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> Sensitivity:
    """Find which of your conclusions would change if the rules were read another way.

    Rules are often unclear on some point. A reading is one way to settle it, and each is tried alone.

    Parameters
    ----------
    headlines
        The conclusions to test: targets such as `"10 v 10 > 50%"`, or functions from rules to yes or no. A
        bare measure, such as `"attrition"`, is shown without a conclusion. The default asks which side is
        favoured, and whether each special unit is worth its price.
    readings
        The readings to try: options and settings as text (`"castle, ties=nobody"`) or as a mapping, or whole
        rules. The default is each named option of the rules.

    Returns
    -------
    Sensitivity
        The conclusions that change, as `flips`, and a row for each headline under each reading.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.fairness.sensitivity("clone-wars", "10 v 10 > 50%", readings=["highest-pair-only"]).flips
    (('10 v 10 above 50%', 'highest-pair-only'),)
    """
    base, solving = load_rules(rules), solving_terms(play, exact, on_territory)
    games = _readings(base, readings)
    goals = as_goals(_usual(base) if headlines is None else headlines, solving, "headlines")
    rows, notes = [], meanings(goal.measure for goal in goals)
    for goal in track(goals, "Trying each reading"):
        values, blanks = measured(goal.measure, games)
        notes += blanks
        verdicts = [goal.holds(value) for value in values]
        for reading, value, holds in zip(games, values, verdicts, strict=True):
            flips = None not in (holds, verdicts[0]) and holds != verdicts[0]
            rows.append((goal.text, reading, int(value) if isinstance(value, bool) else value, holds, flips))
    flipped = tuple((headline, reading) for headline, reading, *_, flips in rows if flips)
    return Sensitivity(
        Table(f"Sensitivity of {base.label}", ("headline", "reading", "value", "holds", "flips"), rows),
        assumptions([base], solving, (row[2] for row in rows)),
        [*notes, "Each reading is tried alone: two together may flip what neither does."],
        flips=flipped,
        robust=not flipped,
        percentages=frozenset(goal.text for goal in goals if goal.measure.is_chance),
    )
