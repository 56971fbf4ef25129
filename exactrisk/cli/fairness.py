"""The commands that compare variants and search for fairer rules."""

from __future__ import annotations

import re
import sys
from typing import Any

from typer import Argument

import exactrisk as er
from exactrisk.base.literals import written_span
from exactrisk.cli.flags import Changes, Output, Playing, RulesFlags, SolvingFlags, one_each, option
from exactrisk.rules.loading import setting_value

_VARIANTS_HELP = (
    'Presets, files, or labels such as "thrones with castle, ties=nobody". One is set beside classic.'
)
_TARGETS_HELP = 'Such as "10 v 10 = 50%", "attrition >= 1", or for whole games "seat edge under 2 points".'
_VARY_HELP = (
    "What may change; repeatable. A setting, or faces, dice, ties, modifiers, costs, hits, caps, "
    "options, cards, income or victory. "
    "Add values as attacker_sides=4..12 or ties=nobody,attacker."
)


class _WholeGames(Playing):
    board: str | None = option("NAME_OR_FILE", "The board to play whole games on.")


def compare_command(
    changes: Changes,
    solving: SolvingFlags,
    out: Output,
    playing: _WholeGames,
    variants: list[str] | None = Argument(None, help=_VARIANTS_HELP),
    rules: list[str] | None = option("NAME_OR_FILE", "Another variant; repeatable."),
    size: int = option("N", "The armies of the usual measures.", default=10),
    measure: list[str] | None = option("WORDS", 'Such as "20 v 10" or "seat edge"; repeatable.'),
) -> None:
    """Put variants side by side, in battles or (with --board or --players) in whole games.

    With --with or --set, each variant is shown before and after the change.
    """
    names = [*(variants or []), *(rules or [])]
    if not (names or changes.changes_rules):
        raise er.ExactRiskError("Name the variants to compare, as in: exactrisk compare classic risiko")
    compared = []
    for variant in map(er.load_rules, names or ["classic"]):
        compared += [variant, changes.changed(variant)] if changes.changes_rules else [variant]
    out.deliver(
        solving.solve(er.fairness.compare, compared, size=size, measures=measure or None, **playing.given)
    )


def _varied(texts: list[str]) -> dict[str, Any]:
    vary: list[tuple[str, Any]] = []
    for text in texts:
        name, equals, values = (part.strip() for part in text.partition("="))
        if not equals:
            vary += [(each.strip(), None) for each in name.split(",")]
        elif (span := written_span(values)) is not None:
            vary.append((name, span))
        else:
            listed = filter(str.strip, re.split(r",(?![^\[]*\])", values))
            vary.append((name, [setting_value(name, each) for each in listed]))
    return one_each("--vary", vary)


def tune_command(
    game: RulesFlags,
    solving: SolvingFlags,
    out: Output,
    playing: _WholeGames,
    targets: list[str] | None = Argument(None, help=_TARGETS_HELP),
    target: list[str] | None = option("WORDS", "Another target; repeatable."),
    vary: list[str] | None = option("SETTING", _VARY_HELP),
    top: int = option("N", "How many rule sets to list.", default=5),
    max_changes: int = option("N", "The most settings changed at once.", default=3),
    max_tries: int = option("N", "The most rule sets to try.", default=2_000),
    rank: int = option("N", "Which rule set -o FILE.toml writes.", default=1),
) -> None:
    """List the nearest rules that meet every target. -o FILE.toml writes one as a rules file."""
    wanted = [*(targets or []), *(target or [])]
    if not wanted:
        raise er.ExactRiskError('Give a target, as in: exactrisk tune "10 v 10 = 50%"')
    search = {"top": top, "max_changes": max_changes, "max_tries": max_tries, **playing.given}
    found = solving.solve(er.fairness.tune, game.chosen, wanted, _varied(vary) if vary else None, **search)
    if out.output and out.suffix == ".toml":
        found.save(out.output, rank=rank)
        warning = "" if found.met else ", which does not meet the targets"
        print(f"Wrote {out.output}: {found.pick(rank).changes}{warning}", file=sys.stderr)
        out.show(found)
    else:
        out.deliver(found)
