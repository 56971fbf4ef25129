"""The commands on battles: their odds, a player's questions about them, and the rules."""

from __future__ import annotations

import sys
from typing import Annotated, Any

from typer import Argument, Option

import exactrisk as er
from exactrisk.base.display import Table
from exactrisk.base.result import Findings, Result
from exactrisk.cli.flags import Changes, Output, RulesFlags, SolvingFlags, one_each, option, switch
from exactrisk.combat.solvers import combat_for
from exactrisk.rules.loading import latent_errors

Attackers = Annotated[str, Argument(help='A count, or text such as "7 infantry + 3 cavalry".')]
Defenders = Annotated[str, Argument(help="The defending army.")]
GoalFlag = Annotated[int, Option("--goal", metavar="N", help="Win once N or fewer defenders are left.")]
LeaveFlag = Annotated[int, Option(metavar="N", help="Units that stay in each conquest but the last.")]
SymbolicFlag = Annotated[bool, Option("--symbolic", help="In the chances of each die's faces.")]
_STEP_HELP = 'Each may end in its own options, as "4@castle@river".'
_AXIS_HELP = (
    "The rows: a count, for every army from 1 up to it (10 by default); a mixed army, for every army within it; "
    'or armies joined by ";".'
)


class _AttackFlags(SolvingFlags):
    stop_at: int = option("N", "End the attack at N or fewer attackers.", default=0)


class BattleFlags(RulesFlags, _AttackFlags, Output):
    def answer(self, question: Any, /, *values: Any, **named: Any) -> None:
        """Ask a question as the flags say, and deliver its result."""
        self.deliver(self.solve(question, *values, stop_at=self.stop_at, **named))

    def steps(self, texts: list[str]) -> tuple[list[str], list[er.Rules]]:
        """The army and the rules of each step in a series of battles."""
        rules, parts = self.chosen, [text.split("@") for text in texts]
        return [army for army, *_ in parts], [rules.adjusted(*options) for _, *options in parts]


def battle_command(
    flags: BattleFlags,
    attackers: Attackers,
    defenders: Defenders,
    reserve: str = option("ARMY", "Attackers that never roll.", default="0"),
    goal: GoalFlag = 0,
    max_rounds: int | None = option("N", "End the attack after N rounds."),
    min_chance: str | None = option("P", "End it once its chance is below P."),
    rounds: bool = switch("--rounds", "Give the number of rounds instead."),
    policy: bool = switch("--policy", "Give the play in every state instead."),
    choices: bool = switch(
        "--choices", "Give each choice of dice and casualties in the first round instead."
    ),
) -> None:
    """Solve a battle: the win chance, the survivors and the best first moves."""
    rules = flags.chosen
    if [rounds, policy, choices].count(True) > 1:
        raise er.ExactRiskError("--rounds, --policy and --choices each replace the report.", "Keep one.")
    if (rounds or policy or choices) and not combat_for(rules).has_rounds:
        raise er.ExactRiskError(
            f"{rules.label} settles a battle at once, so it has no rounds, and the only choice is the card that "
            "the usual report shows.",
            "Leave out --rounds, --policy and --choices.",
        )

    def part(**terms: Any) -> Result:
        solved = er.battle(attackers, defenders, rules, **terms)
        if choices:
            return solved.policy.at(solved.attackers - solved.reserve, solved.defenders)
        return solved.rounds if rounds else solved.policy if policy else solved

    flags.answer(part, reserve=reserve, goal=goal, max_rounds=max_rounds, min_chance=min_chance)


def round_command(
    game: RulesFlags, out: Output, attackers: Attackers, defenders: Defenders, symbolic: SymbolicFlag = False
) -> None:
    """List the outcomes of one round between the units that roll."""
    out.deliver(er.single_round(attackers, defenders, game.chosen, symbolic=symbolic))


def matrix_command(
    flags: BattleFlags, attackers: Attackers, defenders: Defenders, symbolic: SymbolicFlag = False
) -> None:
    """List the entries of a battle's transition matrix."""
    if symbolic and not flags.floats:
        flags.exact = True  # symbols have no floats to fall back on
    flags.answer(er.transition_matrix, attackers, defenders, flags.chosen, symbolic=symbolic)


def table_command(
    flags: BattleFlags,
    attackers: str | None = option("ARMIES", _AXIS_HELP),
    defenders: str | None = option("ARMIES", "The same, for the columns."),
    goal: GoalFlag = 0,
) -> None:
    """Make a table of win chances."""
    from exactrisk.battles.win_table import win_chances

    rules = flags.chosen
    start = combat_for(rules).starting_army

    def axis(text: str | None) -> str | list[str]:
        if text is None:
            return str(10 if start is None else 2 * start)
        return [army for army in text.split(";") if army.strip()] if ";" in text else text

    chances = flags.solve(
        win_chances, axis(attackers), axis(defenders), rules, stop_at=flags.stop_at, goal=goal
    )
    flags.deliver(chances, chances.to_frame)


def rules_command(
    changes: Changes,
    out: Output,
    name: str | None = Argument(None, help="A preset or a rules file. Leave it out to list the presets."),
    rules: str | None = Option(None, "--rules", hidden=True),
) -> None:
    """List the presets, or show one set of rules. -o FILE.toml saves it to edit."""
    named = one_each("--rules", (("", each) for each in (name, rules) if each))
    if named or changes.changes_rules:
        out.deliver(changes.changed(source := named.get("", "classic")))
        for error in latent_errors(source):
            print(f"Warning: {error}", file=sys.stderr)
    else:
        rows = [(preset, er.load_rules(preset).description) for preset in er.presets(dice_only=False)]
        out.deliver(Findings(Table("Presets", ("preset", "description"), rows), {}))


def needed_command(
    flags: BattleFlags,
    opponent: list[str] = Argument(help=f"The defenders; several for a campaign. {_STEP_HELP}"),
    chance: str = option("P", "The chance wanted, as 0.9 or 90%.", default="0.5"),
    defend: bool = switch("--defend", "Find the defenders that hold against this attacker."),
    unit: str | None = Option(None, help="The unit to count; by default, the rules' first."),
    alongside: str = option("ARMY", "Units that you have anyway.", default="0"),
    cap: str | None = Option(
        None, "--cap", "--from", help="What your territory holds: a number, or a kind such as city."
    ),
    leave: LeaveFlag = 1,
) -> None:
    """Find the smallest army that wins, or holds, with a given chance."""
    armies, rules = flags.steps(opponent)
    against, role = armies if armies[1:] else armies[0], "defender" if defend else "attacker"
    flags.answer(
        er.needed, against, chance, rules, role=role, unit=unit, alongside=alongside, cap=cap, leave=leave
    )


def campaign_command(
    flags: BattleFlags,
    attackers: Attackers,
    defenders: list[str] = Argument(help=f"Each territory's defenders, in order. {_STEP_HELP}"),
    leave: LeaveFlag = 1,
    caps: int | None = option("N", "The most units that may move into a conquest."),
) -> None:
    """Attack through a chain of territories."""
    armies, rules = flags.steps(defenders)
    flags.answer(er.campaign, attackers, armies, rules, leave=leave, caps=caps)


def waves_command(
    flags: BattleFlags,
    attackers: list[str] = Argument(help=f"Each wave, in order. {_STEP_HELP}"),
    against: str = option("ARMY", "The defending army.", default=...),
) -> None:
    """Attack one territory with several armies in turn."""
    armies, rules = flags.steps(attackers)
    flags.answer(er.waves, armies, against, rules)


def garrison_command(
    flags: BattleFlags,
    attackers: Attackers,
    defenders: str = Argument(help="The whole garrison."),
    territories: int = option("N", "The length of the chain.", default=...),
    least: int = option("N", "The fewest defenders in a territory.", default=1),
    leave: LeaveFlag = 1,
) -> None:
    """Spread a garrison over a chain, so that its last territory is likeliest to hold."""
    flags.answer(
        er.spread_garrison, attackers, defenders, territories, flags.chosen, least=least, leave=leave
    )


def retreat_command(
    game: RulesFlags,
    solving: SolvingFlags,
    out: Output,
    attackers: Attackers,
    defenders: Defenders,
    territory: str = option("VALUE", "What taking the territory is worth.", default=...),
    survivor: str = option("VALUE", "What each point of a survivor's cost is worth.", default="1"),
) -> None:
    """Find when to break off an attack, and what that right is worth."""
    worth = {"territory": territory, "survivor": survivor}
    out.deliver(solving.solve(er.best_retreat, attackers, defenders, game.chosen, **worth))


def dice_command(flags: BattleFlags, attackers: Attackers, defenders: Defenders) -> None:
    """Say which dice to roll. With --with defender-sees-roll, give the reply to each roll."""
    rules = flags.chosen
    flags.answer(er.best_replies if rules.defender_sees_roll else er.best_dice, attackers, defenders, rules)


def luck_command(
    flags: BattleFlags,
    results: list[str] = Argument(
        help="Four for each battle: attackers, defenders, attackers left, defenders left."
    ),
    defend: bool = switch("--defend", "You were the defender."),
) -> None:
    """Rank an actual result among all that the dice might have given."""
    battles = [results[i : i + 4] for i in range(0, len(results), 4)]
    flags.answer(er.luck, battles, flags.chosen, role="defender" if defend else "attacker")
