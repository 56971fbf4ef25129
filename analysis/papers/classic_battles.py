"""The classic paper's sections on single battles. Each returns its finding, for the conclusion."""

from __future__ import annotations

from math import isqrt

import exactrisk as er
from analysis.papers.common import CLASSIC, HALF, THEOREMS, rises, round_table, worked_matrix
from analysis.papers.sources import GLASS, KOOLE, NORVIG
from exactrisk import fairness
from exactrisk.fairness import Target
from exactrisk.output.papers import exhibits
from exactrisk.output.papers.exhibits import LARGE, SIZE, Headline
from exactrisk.output.papers.literature import HENDEL, Check, battle_checks, check_table
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.theorems import defenders_lost
from exactrisk.output.papers.wording import num, pct, points

HUGE = 100
GARRISON, CHAIN = 15, 5
HENDEL_SLOPE, HENDEL_SPARE = er.Exact(86, 100), 2
NORVIG_ATTACK, NORVIG_CHAIN = 72, (22, 8, 2, 2, 2, 7, 1, 1, 3, 1, 2, 3, 5, 1)


def chain(paper: Paper) -> None:
    """The Markov chain of a battle."""
    paper.section("The mathematics of a battle")
    law = er.limit_law(CLASSIC, defenders=SIZE)
    caption = "The chance that one throw, or round of dice, kills each number of defenders."
    round_table(paper, caption, CLASSIC, [(f"{a}", f"{d}") for a in (3, 2, 1) for d in (2, 1)])
    paper.say(
        rf"""Write $W(a, d)$ for the chance that $a$ attackers beat $d$ defenders, so that $W(a, 0) = 1$ and
        $W(0, d) = 0$. A throw compares $m = \min(a, d, 2)$ pairs of dice, and kills $k$ defenders and $m - k$ attackers
        with a chance $P_k$ that depends only on the numbers of dice (@round). The battle is therefore a Markov chain
        on the pairs $(a, d)$, and
        $ W(a, d) = \sum_{{k=0}}^{{m}} P_k \, W(a - m + k, d - k). $
        We solve this in fractions, from the smallest armies upwards. @matrix is the chain's _transition matrix_ for
        3 v 2, from which the recurrence gives {worked_matrix(paper, 3, 2, CLASSIC)}."""
    )
    paper.say(
        f"""A throw's _attrition_ is the mean number of attackers lost, divided by the mean number of defenders killed.
        A long battle is nearly all at three dice against two, where the attrition is {law.slope}, or
        {num(law.slope, 3)}. That is below 1, so large battles favour the attacker. A separate note
        {paper.cite(THEOREMS)} proves this, with a law for the spread of the losses and a closed form for $W$."""
    )


def equal_armies(paper: Paper) -> str:
    """From what size is an equal attacker favoured?"""
    paper.section("From what size is an equal attacker favoured?", 2)
    lines = {
        "counting the units that can fight": exhibits.equal_armies(CLASSIC),
        "counting the one that stays behind too": exhibits.equal_armies(CLASSIC, on_territory=True),
    }
    fighting, counted = (
        fairness.break_even(up_to=HUGE, on_territory=flag).equal_leads_from for flag in (False, True)
    )
    own = next(iter(lines.values()))
    paper.say(
        f"""The attacker has more dice, and the defender wins ties. A small attack soon runs short of dice, so the
        defender is favoured at first. @equal shows that the attacker is favoured from {fighting} units a side. Players
        at a table usually count the unit that must stay behind as well, and then the answer is {counted}, as Norvig
        also found {paper.cite(NORVIG)}. The lead <<grows with each further unit>> up to {LARGE} a side. The attacker
        wins {pct(own[SIZE])} of battles at {SIZE} a side, {pct(own[LARGE])} at {LARGE}, and
        {pct(er.battle(HUGE, HUGE).win)} at {HUGE}.""",
        rises(own[size] for size in range(fighting, LARGE + 1)),
    )
    figure = exhibits.curves("Units a side", "The attacker wins", lines)
    paper.figure("equal", "The attacker's chance between equal armies, under each way of counting.", figure)
    finding = f"""An equal attacker is favoured from {fighting} units a side, or {counted} if the unit that must stay
    at home is counted."""
    paper.verdict("Who wins between equal armies?", finding, f"{pct(own[SIZE])} at {SIZE} a side")
    return finding


def dice_or_skill(paper: Paper) -> str:
    """Does any choice within a battle matter?"""
    paper.section("Is a battle all dice, and no skill?", 2)
    most = 25
    free = fairness.value_of_skill(CLASSIC.adjusted("fewer-dice"), up_to=most)
    even, dutch = (er.battle(SIZE, SIZE, rules).win for rules in (CLASSIC, "classic with defender-sees-roll"))
    paper.say(
        f"""In a battle that is fought to the end, the only choice is how many dice to roll. We let both sides roll
        fewer than they may, and solved all {free.battles:,} battles with up to {most} units a side. Rolling fewer
        <<never helps either side>>, so such a battle is indeed all dice. That changes under the Dutch rules, which
        Koole solved {paper.cite(KOOLE)}. There the defender sees the attack roll before it chooses one die or two, and
        choosing well cuts the attacker's chance in {SIZE} v {SIZE} from {pct(even)} to {pct(dutch)}.""",
        free.attacker_gain == free.defender_gain == 0,
    )
    paper.say(
        f"""The skill lies in choosing which battle to fight, and with how many units. One more attacker in {SIZE} v
        {SIZE} adds {points(er.battle(SIZE + 1, SIZE).win - even)} points. Numbers do not remove luck, though:
        {2 * SIZE} attackers still fail against {SIZE} defenders {pct(1 - er.battle(2 * SIZE, SIZE).win)} of the time.
        @decides measures what such choices add up to in a whole game."""
    )
    paper.verdict(
        "Does skill matter within a battle?",
        "No. Rolling all your dice is best.",
        f"no gain in {free.battles:,} battles",
    )
    return f"In a fight to the end with up to {isqrt(free.battles)} a side, rolling fewer dice gains nothing."


def garrison(paper: Paper) -> str:
    """How should defenders be spread along a chain of territories?"""
    paper.section("How should a garrison be spread?", 2)
    shown = (6, 10, 15, 20, LARGE)
    sizes = sorted({*shown, *range(CHAIN, LARGE)})
    plans = {attackers: er.spread_garrison(attackers, GARRISON, CHAIN) for attackers in sizes}
    spreads = {attackers: [army.total for army in plan.spread] for attackers, plan in plans.items()}
    paired = min(size for size in sizes if spreads[size][:-1] == [2] * (CHAIN - 1))
    gain = max(plans[size].hold - plans[size].alternatives[0][2] for size in shown)
    paper.say(
        f"""Glass and Neller ask how to spread a defence along a chain of territories so that the last one survives
        {paper.cite(GLASS)}. We solve that problem for {GARRISON} defenders on {CHAIN} territories, where the attacker
        must leave one unit in each conquest (@garrison). Against <<each attack of {paired} to {LARGE} units>>, the
        best plan puts two on each forward territory and the rest on the last. Two is the fewest that roll both defence
        dice. Against a smaller attack, <<one on each is better>>. This plan guards only the last territory. It would
        not suit a continent, whose bonus is lost with the first.""",
        all(spreads[size][:-1] == [2] * (CHAIN - 1) for size in sizes if size >= paired),
        all(spreads[size][:-1] == [1] * (CHAIN - 1) for size in range(CHAIN, paired)),
    )
    paper.table(
        "garrison",
        """The chance that the last territory holds, under four plans. The last two plans put one unit on each
        territory, and all the rest on the first or on the last.""",
        ("Attackers", "The best plan", "Best", "Spread evenly", "Rest in front", "Rest at the back"),
        [
            (
                n,
                ", ".join(map(str, spreads[n])),
                pct(plans[n].hold),
                *(pct(a[2]) for a in plans[n].alternatives),
            )
            for n in shown
        ],
        words=2,
    )
    paper.verdict(
        f"How should {GARRISON} units guard the last of {CHAIN} territories in a chain?",
        "Put two on each forward territory and the rest on the last, unless the attack is small.",
        f"up to {points(gain)} points over an even spread",
    )
    return f"""To keep the last of {CHAIN} territories in a chain, {GARRISON} defenders do best with two on each
    forward one, unless the attack is small."""


def published(paper: Paper) -> None:
    """Others' figures for rounds, battles and campaigns, beside ours."""
    full = defenders_lost(3, 2, CLASSIC)
    checks = [
        Check("Three dice kill both of two", NORVIG, "2890/7776", full[2]),
        Check("Three dice kill one of two", NORVIG, "2611/7776", full[1]),
        *battle_checks(),
        Check("11 v 10", NORVIG, "0.653826054770", er.battle(11, 10).win),
        Check("31 v 30", NORVIG, "0.719433937074", er.battle(31, 30).win),
        Check(
            f"{NORVIG_ATTACK - 1} attackers take a chain of {len(NORVIG_CHAIN)} territories",
            NORVIG,
            "81%",
            whole_chain := er.campaign(NORVIG_ATTACK - 1, NORVIG_CHAIN).taken[-1],
        ),
    ]
    paper.say(
        f"""Each figure in @published agrees with ours to the digits shown. Norvig counts the unit that stays behind, so
        we have taken one from each of his attacks, and we have rounded his longest figures. He estimated the last row
        by simulation, for a game that he and his friends had left unfinished. Its exact value is
        {pct(whole_chain, 3)}."""
    )
    check_table(paper, "Published figures, and ours.", checks)
    most = HUGE
    needed = {row.defenders: row.attackers for row in fairness.break_even(up_to=most).rows}
    paper.say(
        f"""Hendel and others {paper.cite(HENDEL)} say that {HENDEL_SPARE} units more than {pct(HENDEL_SLOPE, 0)} of the
        defence give a better than even chance. We confirm that so many fighting units <<are enough against each
        defence up to {most}>>.""",
        all(attackers <= HENDEL_SLOPE * size + HENDEL_SPARE for size, attackers in needed.items()),
    )


def sensitivity(paper: Paper) -> None:
    """The findings on battles, under other editions' dice."""
    headlines = [
        Headline(f"Attacker wins {SIZE} v {SIZE} (over half?)", Target(exhibits.EQUAL.measure, above=HALF)),
        Headline(f"{LARGE} v {LARGE} (over half?)", Target(exhibits.EQUAL_LARGE.measure, above=HALF)),
        Headline("Points for skill (none?)", Target(f"skill {SIZE}", at_most=0), points),
    ]
    readings = {
        "A side may roll fewer dice": "fewer-dice",
        "The defender sees the attack roll": "defender-sees-roll",
        "The defender rolls three, and keeps two": "defender-bonus-die",
    }
    caption = f"""The findings on battles, under each reading. The points for skill are the most that best play gains
        over rolling all dice, with up to {SIZE} units a side."""
    flips = exhibits.flip_table(paper, caption, CLASSIC, headlines, readings)
    paper.say(
        """Editions of Risk differ, and @readings tries three other readings of a battle. The attacker's lead is
        fragile: <<it disappears under either rule that helps the defender>>. The finding that a battle needs no skill
        <<fails only where the defender sees the attack roll>>.""",
        all((h.label, reading) in flips for h in headlines[:2] for reading in list(readings)[1:]),
        [reading for label, reading in flips if label == headlines[2].label] == list(readings)[1:2],
    )
