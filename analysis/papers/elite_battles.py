"""The Elite Risk paper's sections on single battles. Each returns its finding, for the conclusion."""

from __future__ import annotations

import exactrisk as er
from analysis.papers.common import CLASSIC, HALF, rises, round_table
from exactrisk import fairness
from exactrisk.fairness import Target
from exactrisk.games import elite
from exactrisk.output.papers import exhibits
from exactrisk.output.papers.exhibits import LARGE, SIZE, Headline
from exactrisk.output.papers.literature import battle_checks, chain_checks, check_table
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.theorems import limit_law_theorem
from exactrisk.output.papers.wording import num, pct, points

ELITE = er.load_rules("elite")
ELITES = "cavalry", "artillery"
PAIRS = [(attack, defence) for attack in ("infantry", "cavalry") for defence in ("infantry", "artillery")]


def cancelling(paper: Paper) -> str:
    """Is cavalry against artillery the same battle as infantry against infantry?"""
    paper.section("Does artillery cancel cavalry?", 2)
    rounds = [(f"3 {attack}", f"2 {defence}") for attack, defence in PAIRS]
    round_table(paper, ELITE, [*rounds, ("2 cavalry + 1 infantry", "1 artillery + 1 infantry")])
    lines = {f"{a} v {d}": exhibits.equal_armies(ELITE, a, d) for a, d in PAIRS}
    plain, held, charge, both = lines.values()
    paper.say(
        f"""One might expect a d8 on each side to give the classic battle back, but it does not. Larger dice tie less
        often, and ties are the defender's one advantage. So the attacker does <<better than in classic Risk at each
        size up to {LARGE}>> (@equal). At {SIZE} a side it wins {pct(both[SIZE])} of battles instead of
        {pct(plain[SIZE])}. Where only one side has its elites, the effect is far greater: {SIZE} cavalry beat {SIZE}
        infantry {pct(charge[SIZE])} of the time, and {SIZE} infantry beat {SIZE} artillery only {pct(held[SIZE])} of
        the time.""",
        all(both[size] > plain[size] for size in plain),
    )
    figure = exhibits.curves("Units a side", "The attacker wins", lines)
    caption = """The attacker's chance between equal armies, each of one kind. The attacker is named first, and
        infantry against infantry is classic Risk."""
    paper.figure("equal", caption, figure)
    paper.verdict(
        "Does artillery cancel cavalry?",
        "No. Between elites, the attacker does better than in classic Risk.",
        f"{pct(both[SIZE])} against {pct(plain[SIZE])}, at {SIZE} a side",
    )
    return "Artillery does not cancel cavalry, so the variant favours attack."


def luck(paper: Paper) -> str:
    """Is a battle between elites any less a matter of luck?"""
    paper.section("Is there less luck in a battle?", 2)
    paper.say(
        "To measure luck we need to know how far a battle strays from its mean, and a theorem tells us that."
    )
    limit_law_theorem(paper, ELITE, *ELITES)
    paper.verdicts.pop()
    laws = [er.limit_law(ELITE, attacking=a, defending=d, defenders=SIZE) for a, d in PAIRS]
    doubts = [fairness.upsets(ELITE, size=SIZE, ratios=2, attacking=a, defending=d).doubt for a, d in PAIRS]
    scatter = [float(law.variance * (1 + law.slope)) ** 0.5 / law.slope for law in laws]
    paper.say(
        rf"""Those figures are for cavalry against artillery, and @luck has the other pairings. The law also measures
        luck. In a large battle that kills $n = (1 + s)D$ units in all, the standard deviation of the attacker's losses
        is the fraction $L / \sqrt{{n}}$ of their mean, where $L = \sqrt{{v(1 + s)}} / s$. We call $L$ the _scatter_.
        It comes out the same whichever side's losses are counted. For small battles we use the _doubt_, which is the
        number of extra attackers that lift the chance against {SIZE} defenders from one in ten to nine in ten,
        divided by the number of attackers that give an even chance."""
    )
    near = er.Exact(2, 100)
    paper.say(
        f"""By both measures, a battle between elites has <<no less luck than a classic one, and under {pct(near, 0)}
        more>>. The scatter is {num(scatter[-1])} against {num(scatter[0])}, and the doubt is {num(doubts[-1])} against
        {num(doubts[0])}. The new dice change who is likely to win, but each round still risks two units on one throw.
        Only in infantry's attacks on artillery is the doubt <<lower than before>>.""",
        all(1 <= measure[-1] / measure[0] < 1 + near for measure in (scatter, doubts)),
        [doubt < doubts[0] for doubt in doubts] == [False, True, False, False],
    )
    paper.table(
        "luck",
        """Luck in each pairing. A larger scatter or doubt means more luck. The doubt is read from straight lines
        between exact chances.""",
        ("Attack", "Defence", "Mean loss, s", "Variance, v", "Scatter", "Doubt"),
        [
            (*pair, num(law.slope, 3), num(law.variance, 3), num(spread), num(doubt))
            for pair, law, spread, doubt in zip(PAIRS, laws, scatter, doubts, strict=True)
        ],
        words=2,
    )
    paper.verdict(
        "Is there less luck in a battle?",
        "No. Between elites there is about as much as before.",
        f"the scatter of losses is {num(scatter[-1])}, against {num(scatter[0])}",
    )
    return "A battle between elites has about as much luck as a classic one."


def _gains(size: int) -> tuple[float, float]:
    armies = [{"infantry": 2 * size, kind: size} for kind in ELITES]
    best, poor_attack, poor_defence = (
        er.battle(*armies, ELITE, play=play, exact=False).win
        for play in ("optimal", ("strongest", "optimal"), ("optimal", "strongest"))
    )
    return best - poor_attack, poor_defence - best


def strategy(paper: Paper) -> str:
    """What do the choices within a battle, and before it, gain?"""
    paper.section("Is there more strategy in a battle?", 2)
    found = fairness.luck_and_skill(ELITE, size=SIZE)
    gains = {size: _gains(size) for size in (5, 10, 15, 20)}
    largest = max(gains)
    paper.say(
        f"""In classic Risk no choice within a battle <<gains anything, with up to {SIZE} units a side>>. Elite Risk
        has a real choice, which is whether to roll an elite or to keep it safe. The obvious rule is to roll all the
        dice that you can, best units first. Best play beats that rule in {pct(found.play_matters, 0)} of all battles
        with up to {SIZE} units a side, but against a perfect opponent it gains <<under one point in each of them>>.
        The gain <<grows with the armies>>. With {2 * largest} infantry and {largest} elites a side, it is
        {points(gains[largest][0])} points for the attacker and {points(gains[largest][1])} for the defender, in
        floats.""",
        found.rows[0].play_gain == 0,
        found.play_gain < er.Exact(1, 100),
        all(rises(side) for side in zip(*gains.values(), strict=True)),
    )
    mix = elite.best_mix(SIZE)
    take, hold, either = (row.chance for row in mix.rows)
    one_kind = fairness.best_buy(SIZE, SIZE, ELITE, role="both").best_pure.chance
    paper.say(
        f"""The choice of units matters far more. Against {SIZE} infantry, the best {SIZE} units for attack are
        {mix.attack}, which win {pct(take)} of the time. The best for defence are {mix.defence}, which hold {pct(hold)}
        of the time. An army that is as likely to attack as to defend does best with {mix.both}, which beats the best
        army of one kind by {points(either - one_kind)} points. <<None of these armies has any infantry.>>""",
        not any(army["infantry"] for army in (mix.attack, mix.defence, mix.both)),
    )
    paper.verdict(
        "Is there more strategy in a battle?",
        "A little. Choosing which units roll now matters, but not by much.",
        f"at most {points(found.play_gain, 2)} points, up to {SIZE} a side",
    )
    return f"Choosing which units roll gains under one point in battles of up to {SIZE} a side."


def prices(paper: Paper) -> str:
    """Do the card discount and the ban on fortifying make up for the better die?"""
    paper.section("Do elites have a real price?", 2)
    cards, bar = elite.card_choice(6), elite.fortifying_value((3, 5, 10))
    other = [-row.in_other_role for row in cards.rows]
    paper.say(
        f"""The rules charge for elites in two ways. The first is that a set of cards pays fewer elites than infantry.
        @cards sends each payout against as many infantry as the set could have paid. The fewer elites do <<better at
        each cash-in shown>>, provided that cavalry attacks and artillery defends. In the wrong role they are just a
        smaller army, and lose {points(min(other), 0)} to {points(max(other), 0)} points. So the discount is a price
        only for a player who cannot tell what the units will have to do.""",
        cards.elites_always_better,
    )
    cavalry, artillery = ([row for row in cards.rows if row.kind == kind] for kind in ELITES)
    paper.table(
        "cards",
        "The chance of taking a territory, or of holding one, with each payout for a set of cards.",
        (
            "Set cashed",
            "Infantry",
            "Or elites",
            "Infantry take",
            "Cavalry take",
            "Infantry hold",
            "Artillery hold",
        ),
        [
            (
                c.step,
                c.infantry,
                c.elites,
                *(pct(p) for r in (c, a) for p in (r.with_infantry, r.with_elites)),
            )
            for c, a in zip(cavalry, artillery, strict=True)
        ],
        words=0,
    )
    paper.verdict(
        "Is the discount on cards a real price?",
        "No. The fewer elites do better, in their own role.",
        f"{cavalry[2].elites} cavalry {pct(cavalry[2].with_elites)}, "
        f"{cavalry[2].infantry} infantry {pct(cavalry[2].with_infantry)}",
    )
    better = [fairness.dominance(kind, "infantry", ELITE, up_to=6) for kind in ELITES]
    paper.say(
        f"""The second price is that elites cannot fortify. It is the only reason to take infantry for territories,
        since in battle an elite was <<never worse>> than infantry in {sum(each.battles for each in better):,}
        comparisons between small armies. How much would fortifying have to be worth? To fight as well as three, five or
        ten elites in their own role, each infantry unit needs {num(bar.least_premium)} to {num(bar.most_premium)}
        further units beside it. Whether fortifying is worth so much can only be seen in whole games (@buying).""",
        all(each.dominates for each in better),
    )
    return "The smaller payout for cards does not make up for the better die."


def published(paper: Paper) -> None:
    """The cases in which Elite Risk is a game that has published odds."""
    paper.say(
        """We know of no published odds for Elite Risk. @published therefore checks these rules where they meet games
        that have some: infantry alone is classic Risk, and artillery is a defence with d8. That does not test mixed
        armies. For those, the program's tests compare the solver with a separate one that lists each throw."""
    )
    checks = battle_checks(ELITE) + chain_checks(ELITE, ELITE, "2 artillery")
    check_table(paper, "Published chances, and ours under the rules of Elite Risk.", checks)


def sensitivity(paper: Paper) -> None:
    """The findings on battles, under the other readings of the text."""
    mixed, classic = "7 infantry + 3 cavalry", er.battle(SIZE, SIZE, CLASSIC).win
    duel = f"{SIZE} cavalry v {SIZE} artillery"
    headlines = [
        Headline(f"{duel} (over classic?)", Target(duel, above=classic)),
        Headline(
            "Points for best play (under one?)",
            Target(f"skill {SIZE}", below="1/100"),
            lambda g: points(g, 2),
        ),
        Headline(f"{mixed} v {SIZE} infantry (over half?)", Target(f"{mixed} v {SIZE}", above=HALF)),
    ]
    readings = {
        "The defender commits first": "defender-commits-first",
        "The owner picks any casualty": "owner-picks-casualties",
    }
    flips = exhibits.flip_table(
        paper, "The findings on battles, under each reading.", ELITE, headlines, readings
    )
    paper.say(
        """The text does not say who commits units first. It does not state that the unit whose die lost is the one that
        dies either, though its examples imply it. @readings tries the other readings. The casualty rule matters: if the
        owner may give up any unit, infantry shields the elites, and a few of them are enough. <<Only one conclusion
        flips: under that rule, best play can gain more than one point>>.""",
        flips == [(headlines[1].label, list(readings)[1])],
    )
