"""The closed forms of a round and the three theorems, each with a check against the solver."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from itertools import product
from typing import Any

import sympy

from exactrisk.base.chance import Exact, Number, ratio
from exactrisk.battles.battle import battle
from exactrisk.dice.formula import round_formula
from exactrisk.dice.single import single_round
from exactrisk.fairness.metrics.closed_form import classic_win
from exactrisk.fairness.metrics.limit_law import limit_law
from exactrisk.output.papers.literature import HENDEL
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import num, pct
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules

_MOST_DICE = 3  # with more, a formula no longer fits a line
A, D = sympy.symbols("a d")


def maths(expression: Any) -> str:
    r"""A ratio of polynomials, factored, as a paper's mathematics.

    >>> print(maths((A - 1) / (2 * D**2)))
    \frac{a - 1}{2 d^{2}}
    """
    return str(sympy.latex(sympy.factor(expression)))


def at(expression: Any, attack_faces: int, defence_faces: int) -> Exact:
    """A closed form's value for two dice."""
    value = expression.subs({A: attack_faces, D: defence_faces})
    return ratio(int(value.p), int(value.q))


def defenders_lost(attackers: ArmyLike, defenders: ArmyLike, rules: Rules) -> dict[int, Exact]:
    """The chance of each number of defenders lost in one round, from its listed rolls."""
    chances: dict[int, Exact] = defaultdict(Exact)
    for (_, lost), chance in single_round(attackers, defenders, rules).outcomes.items():
        chances[lost.total] += chance
    return chances


def closed_forms(paper: Paper, rules: Rules) -> dict[int, Any]:
    """Add the formulas for a round of `rules`, and return them by defenders lost."""
    dice = min(rules.attacker.dice, _MOST_DICE), min(rules.defender.dice, _MOST_DICE)
    forms = round_formula(*dice, ties=rules.ties, pairs=rules.pairs)
    lines = [
        rf"$ P_{lost} = \begin{{cases}} {wide} & \text{{if }} a \ge d \\ {narrow} & \text{{if }} a < d \end{{cases}} $"
        for lost, form in forms.items()
        for wide, narrow in [[maths(piece).replace(r"\frac", r"\dfrac") for piece, _ in form.args]]
    ]
    paper.say(
        f"""Let the attacker roll {dice[0]} fair {"die" if dice[0] == 1 else "dice"} with $a$ faces, and the
        defender {dice[1]} with $d$ faces. Summing over the orders in which the dice can fall gives the chance
        $P_k$ that the defender loses $k$ units in that round, for all positive whole $a$ and $d$:
        {" ".join(lines)}"""
    )
    pairs = [(a, d) for a in rules.units for d in rules.units if a.attack.is_fair and d.defence.is_fair]
    faces = {(len(a.attack.faces), len(d.defence.faces)): (a, d) for a, d in pairs}
    if faces and not (rules.attacker.steps or rules.defender.steps):
        for sides, (attack, defence) in list(faces.items())[:4]:
            listed = defenders_lost({attack.name: dice[0]}, {defence.name: dice[1]}, rules)
            same = all(at(form, *sides) == listed[lost] for lost, form in forms.items())
            paper.check(f"the closed forms match the listed rolls of d{sides[0]} v d{sides[1]}", same)
    return forms


_DEFENCES, _CHANCES = (10, 30, 100), ("50%", "90%")
_CHECKED_SIZE, _CHECKED_DICE, _CHECKED_FACES = 8, 4, 6
_LONGEST_TERM = 10**14


def _exactly(value: Number) -> str:
    """A number as mathematics: a fraction if that is short enough to read."""
    top, bottom = Fraction(value).as_integer_ratio()
    if bottom == 1 or max(top, bottom) > _LONGEST_TERM:
        return str(top) if bottom == 1 else f"{float(value):.6f}"
    return rf"\frac{{{top}}}{{{bottom}}}"


def limit_law_theorem(
    paper: Paper, rules: Rules, attacking: str | None = None, defending: str | None = None
) -> str:
    """Add the limit law as `@limit-law`, and the table `@thumb` of its rule of thumb against the solver."""
    law = limit_law(rules, attacking=attacking, defending=defending, defenders=_DEFENCES, chances=_CHANCES)
    paper.say(
        """While both armies are large, each side rolls all the dice that it may, and every round is the same gamble.
        Say that such a round costs the attacker $X$ units and the defender $Y$."""
    )
    paper.theorem(
        "limit-law",
        "The limit law",
        r"""Let an attacker with no shortage of units lose $L$ of them in killing $D$ defenders. Suppose that $E[Y]$ is
        positive, and put
        $ s = \frac{E[X]}{E[Y]} \quad \text{and} \quad v = \frac{\operatorname{Var}(X - sY)}{E[Y]}. $
        As $D$ grows, $(L - sD) / \sqrt{D}$ tends to a normal distribution with mean 0 and variance $v$.""",
        """Let $N$ be the number of rounds with full dice. The defender's losses over those rounds fall short of $D$ by
        a bounded amount, and the cost of killing the rest does not grow with $D$. So $L - sD$ is the sum of $X - sY$
        over the $N$ rounds, plus a remainder that is bounded in probability. The terms of that sum are independent, and
        have mean 0. By the law of large numbers, $N/D$ tends to $1/E[Y]$. The central limit theorem for a random number
        of terms (Anscombe's theorem) therefore applies, and gives the variance $vD$. Wald's identities show that the
        mean and the variance of $L$ themselves are $sD$ and $vD$, to first order.""",
    )
    seen = ""
    if rules.defender_sees_roll:
        seen = " The defender is taken to answer each roll so as to make $s$ largest."
    paper.say(
        rf"""Hendel and others {paper.cite(HENDEL)} use a normal approximation for classic dice. Under our rules,
        $ s = {_exactly(law.slope)} \quad \text{{and}} \quad v = {_exactly(law.variance)}, $
        or about {num(law.slope, 3)} and {num(law.variance, 3)}.{seen} The attacker wins if its losses are fewer than
        its army. It therefore needs about $sD + z \sqrt{{vD}} + c$ units, where $z$ is the normal quantile of the
        chance that it wants: 0 for 50%, and 1.28 for 90%."""
    )
    if law.rows:
        paper.say(
            f"""The constant $c$ stands for the last few rounds, which have fewer dice, and for the skew of the
            losses. We fitted it to the solver's answers in @thumb, and found {num(law.constant, 1)}. On those same
            rows, the rule's largest error is {law.largest_error} attacker{"" if law.largest_error == 1 else "s"}. For
            chances outside that range it is less accurate."""
        )
        paper.table(
            "thumb",
            "The attackers that are needed, by the rule of thumb and by the solver, which works in floats here.",
            ("Defenders", "Chance wanted", "Rule of thumb", "Solver"),
            [(row.defenders, pct(row.chance, 0), row.rule_of_thumb, row.solver) for row in law.rows],
            words=0,
        )
    side = "the attacker" if law.slope < 1 else "the defender" if law.slope > 1 else "neither side"
    paper.verdict(
        "Who is favoured in a very large battle?",
        f"Between equal armies, {side} is.",
        f"{num(law.slope, 3)} attackers die for each defender",
        basis="proved",
    )
    return f"In a very large battle the attacker loses {num(law.slope, 3)} units for each defender."


def closed_form_theorem(paper: Paper) -> None:
    """Add the classic win chance as a finite sum, as `@closed-form`."""
    classic = load_rules("classic")
    full, pairs = defenders_lost(3, 2, classic), defenders_lost(2, 2, classic)
    one, two, three = (defenders_lost(dice, 1, classic)[0] for dice in (1, 2, 3))
    lone, both, split = map(_exactly, (defenders_lost(1, 2, classic)[1], pairs[2], pairs[1]))
    paper.say(
        rf"""Classic Risk also has a formula with no recursion. Write $W(a, d)$ for the chance that $a$ attackers beat
        $d$ defenders, so that $W(a, 0) = 1$ and $W(0, d) = 0$. When a side is short of dice, the battle is a run of
        identical rounds. For $a \ge 2$, and with $h = \lfloor d/2 \rfloor$ and $q = {both}$, that gives
        $ W(1, d) = {_exactly(1 - one)} \left({lone}\right)^{{d-1}}, \qquad
        W(a, 1) = 1 - {_exactly(one)} \cdot {_exactly(two)} \left({_exactly(three)}\right)^{{a-2}}, $
        $ W(2, d) = q^h \, W(2, d - 2h) + {split} \sum_{{j=0}}^{{h-1}} q^j \, W(1, d - 2j - 1). $
        With three dice against two, a round costs the attacker $x$ units and the defender $2 - x$ with chance $p_x$,
        where $p_0 = {_exactly(full[2])}$, $p_1 = {_exactly(full[1])}$ and $p_2 = {_exactly(full[0])}$."""
    )
    paper.theorem(
        "closed-form",
        "A closed form for classic Risk",
        r"""For $A \ge 3$ attackers and $D \ge 2$ defenders,
        $ W(A, D) = \sum_{a, d, x} R(a, d) \, p_x \, W(a - x, d - 2 + x), $
        over all $3 \le a \le A$, $2 \le d \le D$ and $0 \le x \le 2$ for which $a - x < 3$ or $d - 2 + x < 2$. With
        $i = A - a$ and $k = (A - a + D - d)/2$, the term $R(a, d)$ is 0 unless $k$ is whole, and is then
        $ R(a, d) = \sum_m \frac{k!}{m! \, (i - 2m)! \, (k - i + m)!} \, p_2^m \, p_1^{i - 2m} \, p_0^{k - i + m}, $
        over all $m$ for which no factorial is of a negative number.""",
        """Armies only shrink, so each path from $(A, D)$ to $(a, d)$ has full dice all the way. It has $k$ rounds,
        in which the attacker loses $i$ units. If $m$ of those rounds cost the attacker two units, then $i - 2m$ cost it
        one, and the rest none. So $R(a, d)$ is the chance of passing through $(a, d)$. Each battle has exactly one last
        round with full dice, and the sum runs over where that round starts and what it costs. After it a side is short
        of dice, so each $W$ on the right is one of those above.""",
    )
    sizes = range(1, _CHECKED_SIZE + 1)
    paper.say(
        f"These formulas <<give the same fractions as the solver>> in each battle of up to {_CHECKED_SIZE} a side.",
        all(classic_win(a, d) == battle(a, d).win for a, d in product(sizes, sizes)),
    )


def _is_even(dice: int, faces: int) -> bool:
    rules = load_rules(
        "classic", attacker_dice=dice, defender_dice=dice, attacker_sides=faces + 1, defender_sides=faces
    )
    lost = defenders_lost(dice, dice, rules)
    return all(lost[count] == lost[dice - count] for count in range(dice + 1))


def even_round_theorem(paper: Paper) -> None:
    """Add the dice that make a round exactly even, as `@even-round`."""
    paper.theorem(
        "even-round",
        "An even round",
        """Let $k$ dice of $n + 1$ faces attack $k$ dice of $n$ faces, with all pairs compared and ties going to the
        defender. Then the attacker's losses and the defender's have the same distribution.""",
        """Add a half to each defence die. That changes no result, since the defender wins ties, and now no pair ties.
        The faces of both kinds of die are now symmetric about $n/2 + 1$. Reflect each die in that middle. The reflected
        roll is just as likely. Reflection reverses the order of each side's dice, and the sides have equally many, so
        the same dice are paired, and each pair has the opposite winner.""",
    )
    cases = product(range(1, _CHECKED_DICE + 1), range(2, _CHECKED_FACES + 1))
    paper.say(
        f"Listing the rolls <<confirms this>> for $k$ up to {_CHECKED_DICE} and $n$ from 2 to {_CHECKED_FACES}.",
        all(_is_even(*case) for case in cases),
    )
