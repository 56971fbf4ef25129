"""The two pieces, in any rules that have them, and the parameters that this game's questions share."""

from __future__ import annotations

from exactrisk.base.errors import ExactRiskError
from exactrisk.games._arguments import Glossary
from exactrisk.rules.army import Army
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules, RulesLike

glossary = Glossary(
    role='Whether the buyer is the `"attacker"` or the `"defender"`.',
    start='Where each faction starts, as `{"red": ["Duro", "Byss"]}` or `{"red": {"Duro": "5 guys"}}`. The '
    "default is what the board says.",
    tanks="The tanks that each faction starts with.",
    rules="Rules with two units: the cheap one first, and then the dear one.",
)


def two_pieces(rules: RulesLike) -> Rules:
    """Rules whose first unit stands for the guy, and whose second for the tank."""
    game = load_rules(rules)
    if len(game.units) != 2:
        raise ExactRiskError(
            f"This needs rules with two units, a guy and a tank, and {game.label} has {len(game.units)}.",
            'Use "clone-wars", or a file that extends it.',
        )
    return game


def force(rules: Rules, guys: int, tanks: int) -> Army:
    """An army of guys and tanks."""
    return rules.army({rules.units[0].name: guys, rules.units[1].name: tanks})
