"""The commands that compare variants and search for fairer rules."""

from __future__ import annotations

import re
import sys
from typing import Annotated, Any

from typer import Argument, Option

import exactrisk as er
from exactrisk.base.literals import written_value
from exactrisk.cli.flags import Changes, Output, Playing, RulesFlags, SolvingFlags, one_each, written_span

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
    board: Annotated[str | None, Option(metavar="NAME_OR_FILE", help="The board to play whole games on.")] = (
        None
    )


def compare_command(
    changes: Changes,
    solving: SolvingFlags,
    out: Output,
    playing: _WholeGames,
    variants: Annotated[list[str] | None, Argument(help=_VARIANTS_HELP)] = None,
    rules: Annotated[
        list[str] | None, Option("--rules", metavar="NAME_OR_FILE", help="Another variant; repeatable.")
    ] = None,
    size: Annotated[int, Option(metavar="N", help="The armies of the usual measures.")] = 10,
    measure: Annotated[
        list[str] | None, Option(metavar="WORDS", help='Such as "20 v 10" or "seat edge"; repeatable.')
    ] = None,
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
            vary.append((name, list(map(written_value, listed))))
    return one_each("--vary", vary)


def tune_command(
    game: RulesFlags,
    solving: SolvingFlags,
    out: Output,
    playing: _WholeGames,
    targets: Annotated[list[str] | None, Argument(help=_TARGETS_HELP)] = None,
    target: Annotated[list[str] | None, Option(metavar="WORDS", help="Another target; repeatable.")] = None,
    vary: Annotated[list[str] | None, Option(metavar="SETTING", help=_VARY_HELP)] = None,
    top: Annotated[int, Option(metavar="N", help="How many rule sets to list.")] = 5,
    max_changes: Annotated[int, Option(metavar="N", help="The most settings changed at once.")] = 3,
    max_tries: Annotated[int, Option(metavar="N", help="The most rule sets to try.")] = 2_000,
    rank: Annotated[int, Option(metavar="N", help="Which rule set -o FILE.toml writes.")] = 1,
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
