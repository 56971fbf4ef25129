"""The commands for one round, one battle, its matrix, a table, and the rules."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from typer import Argument, Option

import exactrisk as er
from exactrisk.base.display import Table
from exactrisk.base.result import OldFindings, Result
from exactrisk.cli.shared import (
    AttackersArgument,
    DefendersArgument,
    ExactFlag,
    FloatFlag,
    GoalFlag,
    JsonFlag,
    OnTerritoryFlag,
    OutputFlag,
    PlayFlag,
    RulesFlag,
    SetFlag,
    StopAtFlag,
    WithFlag,
    by_cost,
    chosen_rules,
    deliver,
    one_each,
)

SymbolicFlag = Annotated[bool, Option("--symbolic", help="In the chances of each die's faces.")]
_AXIS_HELP = (
    "The rows: a count, for every army from 1 up to it (10 by default); a mixed army, for every army within it; "
    'or armies joined by ";".'
)


def battle_command(
    attackers: AttackersArgument,
    defenders: DefendersArgument,
    rules: RulesFlag = "classic",
    options: WithFlag = None,
    settings: SetFlag = None,
    play: PlayFlag = "optimal",
    on_territory: OnTerritoryFlag = False,
    stop_at: StopAtFlag = 0,
    reserve: Annotated[str, Option(metavar="ARMY", help="Attackers that never roll.")] = "0",
    goal: GoalFlag = 0,
    max_rounds: Annotated[int | None, Option(metavar="N", help="End the attack after N rounds.")] = None,
    min_chance: Annotated[str | None, Option(metavar="P", help="End it once its chance is below P.")] = None,
    rounds: Annotated[bool, Option("--rounds", help="Give the number of rounds instead.")] = False,
    policy: Annotated[bool, Option("--policy", help="Give the play in every state instead.")] = False,
    choices: Annotated[
        bool, Option("--choices", help="Give each choice of dice and casualties in the first round instead.")
    ] = False,
    exact: ExactFlag = False,
    floats: FloatFlag = False,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Solve a battle: the win chance, the survivors and the best first moves."""
    game = chosen_rules(rules, options, settings)
    if rounds + policy + choices > 1:
        raise er.ExactRiskError("--rounds, --policy and --choices each replace the report. Keep one.")
    if game.showdown and (rounds or policy or choices):
        raise er.ExactRiskError(
            f"{game.label} settles a battle at once, so it has no rounds, and the only choice is the card that "
            "the usual report shows. Leave out --rounds, --policy and --choices."
        )

    def solve(exact: bool | None) -> Result:
        solved = er.battle(
            attackers,
            defenders,
            game,
            play=play,
            exact=exact,
            on_territory=on_territory,
            stop_at=stop_at,
            reserve=reserve,
            goal=goal,
            max_rounds=max_rounds,
            min_chance=min_chance,
        )
        if choices:
            return solved.policy.at(solved.attackers - solved.reserve, solved.defenders)
        return solved.rounds if rounds else solved.policy if policy else solved

    deliver(by_cost(solve, exact, floats), output, as_json)


def round_command(
    attackers: AttackersArgument,
    defenders: DefendersArgument,
    rules: RulesFlag = "classic",
    options: WithFlag = None,
    settings: SetFlag = None,
    symbolic: SymbolicFlag = False,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """List the outcomes of one round between the units that roll."""
    game = chosen_rules(rules, options, settings)
    deliver(er.single_round(attackers, defenders, game, symbolic=symbolic), output, as_json)


def matrix_command(
    attackers: AttackersArgument,
    defenders: DefendersArgument,
    rules: RulesFlag = "classic",
    options: WithFlag = None,
    settings: SetFlag = None,
    play: PlayFlag = "optimal",
    on_territory: OnTerritoryFlag = False,
    stop_at: StopAtFlag = 0,
    symbolic: SymbolicFlag = False,
    exact: ExactFlag = False,
    floats: FloatFlag = False,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """List the entries of a battle's transition matrix."""
    game = chosen_rules(rules, options, settings)
    solve = partial(
        er.transition_matrix,
        attackers,
        defenders,
        game,
        play=play,
        on_territory=on_territory,
        stop_at=stop_at,
        symbolic=symbolic,
    )
    deliver(by_cost(solve, exact or (symbolic and not floats), floats), output, as_json)


def table_command(
    attackers: Annotated[str | None, Option(metavar="ARMIES", help=_AXIS_HELP)] = None,
    defenders: Annotated[str | None, Option(metavar="ARMIES", help="The same, for the columns.")] = None,
    rules: RulesFlag = "classic",
    options: WithFlag = None,
    settings: SetFlag = None,
    play: PlayFlag = "optimal",
    on_territory: OnTerritoryFlag = False,
    stop_at: StopAtFlag = 0,
    goal: GoalFlag = 0,
    exact: ExactFlag = False,
    floats: FloatFlag = False,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Make a table of win chances."""
    from exactrisk.battles.win_table import win_chances

    game = chosen_rules(rules, options, settings)
    usual = str(2 * game.showdown.start if game.showdown else 10)
    axes = [
        [army for army in text.split(";") if army.strip()] if ";" in text else text
        for text in (usual if given is None else given for given in (attackers, defenders))
    ]
    solve = partial(
        win_chances, axes[0], axes[1], game, play=play, on_territory=on_territory, stop_at=stop_at, goal=goal
    )
    chances = by_cost(solve, exact, floats)
    deliver(chances, output, as_json, chances.to_frame if output else None)


def rules_command(
    name: Annotated[
        str | None, Argument(help="A preset or a rules file. Leave it out to list the presets.")
    ] = None,
    rules: Annotated[str | None, Option("--rules", hidden=True)] = None,
    options: WithFlag = None,
    settings: SetFlag = None,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """List the presets, or show one set of rules. -o FILE.toml saves it to edit."""
    named = one_each("--rules", (("", each) for each in (name, rules) if each))
    if named or options or settings:
        deliver(chosen_rules(named.get("", "classic"), options, settings), output, as_json)
        return
    rows = [(preset, er.load_rules(preset).description) for preset in er.presets(dice_only=False)]
    deliver(OldFindings(Table("Presets", ("preset", "description"), rows)), output, as_json)
