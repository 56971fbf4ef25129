"""The Elite Risk paper's sections on single battles. Each returns its finding, for the conclusion."""

from __future__ import annotations

import exactrisk as er
from analysis.papers.common import CLASSIC, HALF, THEOREMS, agrees, rises, round_table, worked_matrix
from exactrisk import fairness
from exactrisk.fairness import Target
from exactrisk.games import elite
from exactrisk.output.papers import exhibits
from exactrisk.output.papers.exhibits import LARGE, SIZE, Headline
from exactrisk.output.papers.literature import SIPOLAC, battle_checks, chain_checks
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.theorems import defenders_lost
from exactrisk.output.papers.wording import num, pct, points

ELITE = er.load_rules("elite")
ELITES = "cavalry", "artillery"
PAIRS = [(attack, defence) for attack in ("infantry", "cavalry") for defence in ("infantry", "artillery")]


def game(paper: Paper) -> None:
    """A battle as a game between its two players."""
    paper.section("A battle as a game")
    armies = "1 infantry + 1 cavalry", "1 infantry + 1 artillery"
    paper.say(
        r"""A _state_ $u$ of a battle is six counts: the infantry, cavalry and artillery that each side has left. In a
        round, the attacker first commits a group $G$ of up to three units, and the defender answers with a group $H$
        of up to two. Each roll $r$ of those dice then leaves a set $T(u, G, H, r)$ of possible states. There is more
        than one only if a side has rolled equal numbers with unlike units, and may choose which of them is at risk.
        The attacker's chance under _best play_ is $ W(u) = \max_G \min_H \sum_r \Pr(r \mid G, H) \, \max \min W(t), $
        where the last maximum is over the attacker's part in choosing $t$ from $T$, and the last minimum is over the
        defender's. $W$ is 1 when no defender is left, and 0 when no attacker is. Each round kills a unit, so $W$ can
        be filled in from the smallest states upwards."""
    )
    paper.say(
        f"""Once the best choices are fixed, what remains is a Markov chain. @matrix has its transitions for the
        smallest battle with both elites, in which the attacker's chance is {worked_matrix(paper, *armies, ELITE)}.
        Two infantry against two would give {pct(er.battle(2, 2).win)}."""
    )


def cancelling(paper: Paper) -> str:
    """Is cavalry against artillery the same battle as infantry against infantry?"""
    paper.section("Does artillery cancel cavalry?", 2)
    rounds = [(f"3 {attack}", f"2 {defence}") for attack, defence in PAIRS]
    caption = """How many defenders a round kills, with five dice thrown. The attrition is the attackers lost for each
    defender killed."""
    round_table(paper, caption, ELITE, rounds)
    lines = {f"{a} v {d}": exhibits.equal_armies(ELITE, a, d) for a, d in PAIRS}
    plain, held, charge, both = lines.values()
    paper.say(
        f"""One might expect a d8 on each side to give the classic battle back, but it does not. Larger dice tie less
        often, and ties are the defender's one advantage. So the attrition is lower (@round), and the attacker does
        <<better than in classic Risk at each size up to {LARGE}>> (@equal). At {SIZE} a side it wins
        {pct(both[SIZE])} of battles instead of {pct(plain[SIZE])}. Where only one side has its elites, the effect is
        far greater: {SIZE} cavalry beat {SIZE} infantry {pct(charge[SIZE])} of the time, and {SIZE} infantry beat
        {SIZE} artillery only {pct(held[SIZE])} of the time.""",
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
    return f"""Artillery does not cancel cavalry: {SIZE} cavalry beat {SIZE} artillery {pct(both[SIZE], 0)} of the time,
    where {SIZE} infantry beat their like {pct(plain[SIZE], 0)}."""


def scatter(cavalry: int, artillery: int) -> tuple[float, float]:
    """The standard deviation of a round's losses, and the scatter, with so many d8s among the five dice."""
    armies = (
        {"cavalry": cavalry, "infantry": 3 - cavalry},
        {"artillery": artillery, "infantry": 2 - artillery},
    )
    killed = defenders_lost(*armies, ELITE)
    mean = sum(count * chance for count, chance in killed.items())
    sigma = float(sum((count - mean) ** 2 * chance for count, chance in killed.items())) ** 0.5
    return sigma, 8**0.5 * sigma / float(mean * (2 - mean))


def luck(paper: Paper) -> str:
    """Is a battle with elites any less a matter of luck?"""
    paper.section("Is there less luck in a battle?", 2, "battle-luck")
    paper.say(
        """A player who plans an attack wants to know how far its losses may stray from those that it expects. In a
        large battle nearly all rounds have five dice and kill two units, and that gives a simple answer."""
    )
    paper.theorem(
        "scatter",
        "The scatter",
        r"""Let the rounds be independent, and let each cost the attacker $X$ units and the defender $Y = 2 - X$,
        where $X$ has the standard deviation $\sigma$. Let one side have ample units, and destroy the other in a
        battle that is expected to kill $n$ units in all. The standard deviation of its losses, divided by their mean
        and multiplied by $\sqrt{n}$, tends to $ L = \frac{\sqrt{8} \, \sigma}{E[X] \, E[Y]}. $""",
        rf"""By the limit law {paper.cite(THEOREMS)}, killing $D$ defenders costs $sD$ attackers with the variance $vD$,
        where $s = E[X] / E[Y]$ and $v = \operatorname{{Var}}(X - sY) / E[Y]$. Here $1 + s = 2 / E[Y]$ and
        $X - sY = (1 + s) X - 2s$, so $v = 4 \sigma^2 / E[Y]^3$. Put $n = (1 + s) D$ into $\sqrt{{vD}} / (sD)$. The
        result is the same with $X$ and $Y$ exchanged, so it holds whichever side wins.""",
    )
    found = [scatter(3 * (a == "cavalry"), 2 * (d == "artillery")) for a, d in PAIRS]
    laws = [er.limit_law(ELITE, attacking=a, defending=d, defenders=SIZE) for a, d in PAIRS]
    doubts = [fairness.upsets(ELITE, size=SIZE, ratios=2, attacking=a, defending=d).doubt for a, d in PAIRS]
    plain, _, charge, both = (each for _, each in found)
    fewer = 1 - float(laws[2].variance / laws[0].variance) ** 0.5
    paper.say(
        f"""We call $L$ the _scatter_, and @luck gives it for each pairing. It <<agrees with the solver's limit law>>.
        Between elites it is <<within a fiftieth of the classic one>>. But in our bots' games, cavalry seldom meets
        artillery (@fielded). It meets infantry, and there the scatter is {pct(charge / plain - 1, 0)} _greater_ than
        in classic Risk. For small battles we use the _doubt_. It is the number of extra attackers that lift the
        chance against {SIZE} defenders from one in ten to nine in ten, divided by the number that give an even
        chance. It <<rises slightly for cavalry, and falls for infantry that attacks artillery>>.""",
        all(
            abs(float(law.variance * (1 + law.slope)) ** 0.5 / law.slope - each) < 1e-9
            for law, (_, each) in zip(laws, found, strict=True)
        ),
        abs(both / plain - 1) < 1 / 50,
        doubts[1] < doubts[0] < doubts[2] < 1.05 * doubts[0],
    )
    paper.say(
        f"""Both measures are relative, and a count in units tells another story. Against the same large defence, the
        standard deviation of cavalry's losses is <<smaller>> than infantry's, by {pct(fewer, 0)}. But its mean loss
        is <<smaller by still more>>, by {pct(1 - laws[2].slope / laws[0].slope, 0)}. Relative to the mean, the
        deviation is thus {pct((1 - fewer) * laws[0].slope / laws[2].slope - 1, 0)} greater, which is more than the
        scatter shows because that compares battles with equal deaths. So a given army is surer of its result if it is
        cavalry. An army that is only as large as its task requires is not.""",
        fewer > 0,
        1 - laws[2].slope / laws[0].slope > fewer,
    )
    paper.table(
        "luck",
        """Luck in each pairing, where a larger figure means more. The doubt is read from straight lines between exact
        chances.""",
        ("Attack", "Defence", "Deviation, σ", "Scatter, L", "Doubt"),
        [
            (*pair, *map(num, each), num(doubt))
            for pair, each, doubt in zip(PAIRS, found, doubts, strict=True)
        ],
        words=2,
    )
    paper.verdict(
        "Is there less luck in a battle?",
        "For cavalry, only when counted in units. Relative to their mean, cavalry's losses against infantry vary more.",
        f"{pct(charge / plain - 1, 0)} more, in large battles that kill equally many",
        basis="proved",
    )
    return f"""When cavalry attacks infantry, its losses vary less in units than in classic Risk. Relative to their
    mean, in large battles that kill equally many, they vary {pct(charge / plain - 1, 0)} more."""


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
        dice that you can, best units first. Best play beats that rule in {pct(found.play_matters, 0)} of the pairings
        of armies with up to {SIZE} units a side, but against a perfect opponent it gains <<under one point in each of
        them>>. The gain <<grows with the armies>>. With {2 * largest} infantry a side, and {largest} cavalry against
        {largest} artillery, it is {points(gains[largest][0])} points for the attacker and {points(gains[largest][1])}
        for the defender.""",
        found.rows[0].play_gain == 0,
        found.play_gain < er.Exact(1, 100),
        all(rises(side) for side in zip(*gains.values(), strict=True)),
    )
    mix = elite.best_mix(SIZE)
    take, hold, either = (row.chance for row in mix.rows)
    one_kind = fairness.best_buy(SIZE, SIZE, ELITE, role="both").best_pure.chance
    paper.say(
        f"""The choice of army matters far more. Against {SIZE} infantry, the best {SIZE} units for attack are
        {mix.attack}, which win {pct(take)} of the time. The best for defence are {mix.defence}, which hold {pct(hold)}
        of the time. An army that is as likely to attack as to defend does best with {mix.both}, which beats the best
        army of one kind by {points(either - one_kind)} points. <<None of these armies has any infantry.>>""",
        not any(army["infantry"] for army in (mix.attack, mix.defence, mix.both)),
    )
    paper.verdict(
        "Is there more strategy in a battle?",
        "A little. Choosing which units roll now matters, and more so in a large battle.",
        f"""at most {points(found.play_gain, 2)} points up to {SIZE} a side, and {points(gains[largest][0])} in one of
        {3 * largest}""",
    )
    return f"""Choosing which units roll gains under one percentage point in battles of up to {SIZE} a side, and
    {points(gains[largest][0])} in one of {3 * largest} a side."""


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
        f"""against {cavalry[2].infantry} infantry, {cavalry[2].elites} cavalry win {pct(cavalry[2].with_elites, 0)},
        and {cavalry[2].infantry} infantry {pct(cavalry[2].with_infantry, 0)}""",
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
    checks = battle_checks(ELITE) + chain_checks(ELITE, ELITE, "2 artillery")
    paper.say(
        f"""Nobody seems to have published odds for Elite Risk. But infantry alone is classic Risk, and artillery is a
        defence with d8s, and one calculator prints odds for both {paper.cite(SIPOLAC)}. Under the Elite rules we
        reproduce the {agrees(paper, checks)} that we took from it. For example, 4 infantry take a territory of 3
        infantry and then one of 2 artillery with the chance {checks[4].printed}. For cavalry and for mixed armies,
        the program's tests compare its solver with a separate one that lists each throw."""
    )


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
        paper,
        "Three findings on battles, under the two other readings of the text.",
        ELITE,
        headlines,
        readings,
    )
    paper.say(
        """The text does not say who commits units first. It does not state that the unit whose die lost is the one that
        dies either, though its examples imply it. @readings tries the other readings. The casualty rule matters: if the
        owner may give up any unit, infantry shields the elites, and a few of them are enough. <<Only one conclusion
        flips: under that rule, best play can gain more than one point>>.""",
        flips == [(headlines[1].label, list(readings)[1])],
    )
