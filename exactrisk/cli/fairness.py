"""The commands that compare variants and search for fairer rules."""

from __future__ import annotations

import re
import sys
from typing import Annotated, Any

from typer import Argument, Option

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.literals import written_value
from exactrisk.cli.shared import (
    ExactFlag,
    FloatFlag,
    JsonFlag,
    OnTerritoryFlag,
    OutputFlag,
    PlayFlag,
    RulesFlag,
    SetFlag,
    WithFlag,
    by_cost,
    chosen_rules,
    deliver,
    one_each,
)

_VARIANTS_HELP = (
    'Presets, files, or labels such as "thrones with castle, ties=nobody". One is set beside classic.'
)
_TARGETS_HELP = 'Such as "10 v 10 = 50%", "attrition >= 1", or for whole games "seat edge under 2 points".'
_VARY_HELP = (
    "What may change; repeatable. A setting, or faces, dice, ties, modifiers, costs, hits, caps, "
    "options, cards, income or victory. "
    "Add values as attacker_sides=4..12 or ties=nobody,attacker."
)
_GAMES = "Whole games"
BoardFlag = Annotated[
    str | None,
    Option("--board", metavar="NAME_OR_FILE", help="The board to play on.", rich_help_panel=_GAMES),
]
PlayersFlag = Annotated[
    int | None, Option("--players", metavar="N", help="The number of players.", rich_help_panel=_GAMES)
]
GamesFlag = Annotated[
    int | None,
    Option(
        "--games",
        metavar="N",
        help="Games for each set of rules. By default, enough to know each share to 1.5 points.",
        rich_help_panel=_GAMES,
    ),
]
BotsFlag = Annotated[
    str | None,
    Option(
        "--bots",
        metavar="NAMES",
        help="One bot for all seats, or one for each, as greedy,planner. The default is planner.",
        rich_help_panel=_GAMES,
    ),
]
SeedFlag = Annotated[
    int, Option("--seed", metavar="N", help="Fixes the deals and the dice.", rich_help_panel=_GAMES)
]


def _whole_games(
    board: str | None, players: int | None, games: int | None, bots: str | None, seed: int
) -> dict[str, Any]:
    names = None if bots is None else [name.strip() for name in bots.split(",")]
    return {"board": board, "players": players, "games": games, "bots": names, "seed": seed}


def compare_command(
    variants: Annotated[list[str] | None, Argument(help=_VARIANTS_HELP)] = None,
    rules: Annotated[
        list[str] | None, Option("--rules", metavar="NAME_OR_FILE", help="Another variant; repeatable.")
    ] = None,
    options: WithFlag = None,
    settings: SetFlag = None,
    size: Annotated[int, Option(metavar="N", help="The armies of the usual measures.")] = 10,
    measure: Annotated[
        list[str] | None, Option(metavar="WORDS", help='Such as "20 v 10" or "seat edge"; repeatable.')
    ] = None,
    play: PlayFlag = "optimal",
    on_territory: OnTerritoryFlag = False,
    exact: ExactFlag = False,
    floats: FloatFlag = False,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
    board: BoardFlag = None,
    players: PlayersFlag = None,
    games: GamesFlag = None,
    bots: BotsFlag = None,
    seed: SeedFlag = 1,
) -> None:
    """Put variants side by side, in battles or (with --board or --players) in whole games.

    With --with or --set, each variant is shown before and after the change.
    """
    from exactrisk.fairness import compare
    from exactrisk.fairness.variants import as_variant

    names = [*(variants or []), *(rules or [])]
    if not (names or options or settings):
        raise ExactRiskError("Name the variants to compare, as in: exactrisk compare classic risiko")
    compared: list[Any] = []
    for game in map(as_variant, names or ["classic"]):
        compared += [game, chosen_rules(game, options, settings)] if options or settings else [game]
    result = by_cost(
        lambda exact: compare(
            compared,
            size=size,
            measures=measure or None,
            play=play,
            exact=exact,
            on_territory=on_territory,
            **_whole_games(board, players, games, bots, seed),
        ),
        exact,
        floats,
    )
    deliver(result, output, as_json)


def _varied(texts: list[str]) -> dict[str, Any]:
    vary: list[tuple[str, Any]] = []
    for text in texts:
        name, equals, values = (part.strip() for part in text.partition("="))
        if not equals:
            vary += [(each.strip(), None) for each in name.split(",")]
        elif span := re.fullmatch(r"(-?\d{1,9})\.\.(-?\d{1,9})", values):
            vary.append((name, range(int(span[1]), int(span[2]) + 1)))
        else:
            listed = filter(str.strip, re.split(r",(?![^\[]*\])", values))
            vary.append((name, list(map(written_value, listed))))
    return one_each("--vary", vary)


def tune_command(
    targets: Annotated[list[str] | None, Argument(help=_TARGETS_HELP)] = None,
    target: Annotated[list[str] | None, Option(metavar="WORDS", help="Another target; repeatable.")] = None,
    rules: RulesFlag = "classic",
    options: WithFlag = None,
    settings: SetFlag = None,
    vary: Annotated[list[str] | None, Option(metavar="SETTING", help=_VARY_HELP)] = None,
    top: Annotated[int, Option(metavar="N", help="How many rule sets to list.")] = 5,
    max_changes: Annotated[int, Option(metavar="N", help="The most settings changed at once.")] = 3,
    max_tries: Annotated[int, Option(metavar="N", help="The most rule sets to try.")] = 2_000,
    rank: Annotated[int, Option(metavar="N", help="Which rule set -o FILE.toml writes.")] = 1,
    play: PlayFlag = "optimal",
    on_territory: OnTerritoryFlag = False,
    exact: ExactFlag = False,
    floats: FloatFlag = False,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
    board: BoardFlag = None,
    players: PlayersFlag = None,
    games: GamesFlag = None,
    bots: BotsFlag = None,
    seed: SeedFlag = 1,
) -> None:
    """List the nearest rules that meet every target. -o FILE.toml writes one as a rules file."""
    from exactrisk.fairness import tune

    wanted = [*(targets or []), *(target or [])]
    if not wanted:
        raise ExactRiskError('Give a target, as in: exactrisk tune "10 v 10 = 50%"')
    game, varied = chosen_rules(rules, options, settings), _varied(vary) if vary else None
    result = by_cost(
        lambda exact: tune(
            game,
            wanted,
            varied,
            top=top,
            max_changes=max_changes,
            max_tries=max_tries,
            play=play,
            exact=exact,
            on_territory=on_territory,
            **_whole_games(board, players, games, bots, seed),
        ),
        exact,
        floats,
    )
    if output is not None and output.suffix.casefold() == ".toml":
        result.save(output, rank=rank)
        warning = "" if result.met else ", which does not meet the targets"
        print(f"Wrote {output}: {result.pick(rank).changes}{warning}", file=sys.stderr)
        output = None
    deliver(result, output, as_json)
