"""What papers cite, and the published figures that any report reproduces.

A reference says how much of the work was consulted, where that is less than all of it.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from exactrisk.base.chance import Number, fraction_text
from exactrisk.battles.battle import battle
from exactrisk.battles.campaign import campaign
from exactrisk.output.papers.blocks import Reference
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import Markup
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import RulesLike

OSBORNE = Reference(
    "osborne2003",
    ["J. A. Osborne"],
    2003,
    "Markov chains for the RISK board game revisited",
    "Mathematics Magazine 76(2)",
    "Its introduction was consulted; its tables are known second-hand, through transcriptions",
)
ISAKSEN = Reference(
    "isaksen2016",
    ["A. Isaksen", "C. Holmgård", "J. Togelius", "A. Nealen"],
    2016,
    "Characterising score distributions in dice games",
    "Game & Puzzle Design 2(1), 24–37",
    "Its abstract and introduction were consulted",
)
HENDEL = Reference(
    "hendel2015",
    ["S. Hendel", "C. Hoffman", "C. Manack", "A. Wagaman"],
    2015,
    "Taking the risk out of RISK: conquer odds in the board game RISK",
    "arXiv:1512.04333",
    "Its abstract and introduction were consulted",
)
JAFFE = Reference(
    "jaffe2012",
    ["A. Jaffe", "A. Miller", "E. Andersen", "Y.-E. Liu", "A. Karlin", "Z. Popović"],
    2012,
    "Evaluating competitive game balance with restricted play",
    "Eighth AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment",
    "Its abstract and the start of its introduction were consulted",
)
SIPOLAC = Reference(
    "sipolac",
    [],
    None,
    "A calculator for battles and chains of battles",
    "The README of github.com/sipolac/risk",
)


class Check(NamedTuple):
    """A figure as its source prints it, and as it is computed here."""

    what: str
    source: Reference
    printed: str
    computed: Number

    @property
    def as_printed(self) -> str:
        """The computed figure in the source's form: over its denominator, or to its digits."""
        if "/" in self.printed:
            total = int(self.printed.partition("/")[2])
            count = Fraction(self.computed) * total
            return f"{count}/{total}" if count.denominator == 1 else fraction_text(count / total)
        digits = self.printed.removesuffix("%")
        scale, sign = (1, "") if digits == self.printed else (100, "%")
        return f"{float(self.computed * scale):.{len(digits.partition('.')[2])}f}{sign}"

    @property
    def agrees(self) -> bool:
        """Whether the two are the same, to the digits printed."""
        return self.as_printed == self.printed


def chain_checks(
    plain: RulesLike = "classic", strong: RulesLike | None = None, middle: ArmyLike = 2
) -> list[Check]:
    """A published chain whose `middle` army defends with d8, under the `strong` rules.

    The source's last digits are float noise, and are left off.
    """
    rules = [plain, strong or load_rules("classic", defender_sides=8), plain]
    printed = {
        "3": "0.641622896456",
        "3, then 2 with d8": "0.158341864798",
        "3, 2 with d8, then 1": "0.065073490139",
    }
    taken: Any = campaign(4, [3, middle, 1], rules).taken
    return [
        Check(f"4 attackers take {what}", SIPOLAC, shown, chance)
        for (what, shown), chance in zip(printed.items(), taken, strict=True)
    ]


def battle_checks(rules: RulesLike = "classic") -> list[Check]:
    """Published classic battles, which hold under any rules whose plain units are classic."""
    osborne = {(1, 1): "0.417", (5, 5): "0.506", (10, 10): "0.568"}
    return [Check(f"{a} v {d}", OSBORNE, shown, battle(a, d, rules).win) for (a, d), shown in osborne.items()]


def check_table(paper: Paper, caption: str, checks: Sequence[Check]) -> None:
    """Add the table `@published`. A figure that is not reproduced stops the paper."""
    rows = []
    for check in checks:
        paper.check(f"{check.what} is {check.printed}, as published", check.agrees)
        rows.append((check.what, Markup(paper.cite(check.source)), check.printed, check.as_printed))
    caption += f" The figures from {paper.cite(OSBORNE)} are second-hand, from transcriptions."
    if any(check.source == SIPOLAC for check in checks):
        caption += f""" Those from {paper.cite(SIPOLAC)} follow one attack along a chain of three territories, the
        second of which defends with eight-sided dice (d8)."""
    paper.table("published", caption, ("Quantity", "Source", "Published", "Computed"), rows, words=2)
