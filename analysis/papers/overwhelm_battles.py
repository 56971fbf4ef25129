"""The Overwhelm paper's sections on recruiting and single battles, which need no board."""

from __future__ import annotations

import math

import exactrisk as er
from analysis.papers.common import HALF
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.fairness import Target
from exactrisk.games import overwhelm
from exactrisk.output.papers import exhibits
from exactrisk.output.papers.exhibits import SIZE, Headline, Metric
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import fraction, num, pct

RULES = overwhelm.Rules()
SHOWDOWN = showdown_of(RULES)
ROLLS = SHOWDOWN.max_rolls
SMALL, MIDDLE, JACKPOT = AMOUNTS = sorted(set(SHOWDOWN.recruit_table) - {None})
STEP = MIDDLE - SMALL

BEYOND = Metric("Cards decide between unequal stacks", lambda r: overwhelm.cards_matter(rules=r).beyond_ties)
SHARE = Metric("Recruits that come from the 6", lambda r: overwhelm.lottery(rules=r).jackpot_share)
LUCKIER = Metric("The side with more 6s wins", lambda r: overwhelm.lottery(rules=r).more_jackpots_win)
AGAIN = Metric("A winner wins the next battle", lambda r: overwhelm.runaway(2, r).wins_next)


def closed_forms(paper: Paper) -> None:
    """Add the chances of recruiting and of a battle, and the theorem that cards only break ties."""
    small, middle, jackpot = (overwhelm.recruits(1)[amount] for amount in AMOUNTS)
    chances = {
        i * SMALL + j * MIDDLE + (ROLLS - i - j) * JACKPOT: math.comb(ROLLS, i)
        * math.comb(ROLLS - i, j)
        * small**i
        * middle**j
        * jackpot ** (ROLLS - i - j)
        for i in range(ROLLS + 1)
        for j in range(ROLLS + 1 - i)
    }
    paper.say(
        r"""With our cards, each side does best to play each card a third of the time, and <<the solution is>> $ W(L)
        = \begin{cases} 1 & \text{if } L > b \\ 2/3 & \text{if } 0 < L \le b \\ 1/3 & \text{if } -b < L \le 0 \\ 0 &
        \text{otherwise.} \end{cases} $ We call a battle _close_ if the cards can swing it, which is when $-b < L \le
        b$.""",
        all(
            overwhelm.battle(MIDDLE + lead, MIDDLE).win
            == er.Exact(sum(lead > n * SHOWDOWN.bonus for n in (-1, 0, 1)), 3)
            for lead in range(-STEP, MIDDLE, SMALL)
        ),
    )
    paper.say(
        rf"""Recruiting is a chain whose state is the size of the stack, and which adds {SMALL}, {MIDDLE} or {JACKPOT}
        with the chances {fraction(small)}, {fraction(middle)} and {fraction(jackpot)}. In $n$ rolls, the chance of
        $i$ small, $j$ middling and $k$ large results is <<the multinomial>> $ \frac{{n!}}{{i! \, j! \, k!}}
        ({small})^i ({middle})^j ({jackpot})^k, $ and they bring ${SMALL} i + {MIDDLE} j + {JACKPOT} k$ soldiers.""",
        chances == dict(overwhelm.recruits(ROLLS)),
    )
    paper.theorem(
        "ties",
        "Cards only break ties",
        f"""Let two players start level, roll equally often, and fight with all their soldiers. If the bonus is less
        than {STEP}, the battle is close only when the two stacks are equal.""",
        f"""The three results of a roll are {SMALL}, {SMALL} + {STEP} and {SMALL} + {(JACKPOT - SMALL) // STEP} ×
        {STEP}. Each leaves the same remainder when divided by {STEP}. After equally many rolls, the lead $L$ is
        therefore a multiple of {STEP}, and the only such multiple within the bonus of zero is zero itself.""",
    )
    paper.check("each roll leaves the same remainder", all((each - SMALL) % STEP == 0 for each in AMOUNTS))


def cards(paper: Paper) -> str:
    """Add how often the cards decide a battle after recruiting."""
    paper.section("Do the cards matter after recruiting?", 2)
    found, needed = overwhelm.cards_matter(), overwhelm.bonus_needed(HALF)
    paper.say(
        f"""In this section and the next two, both players start level, roll {ROLLS} times and then fight with all that
        they have. The bonus is {SHOWDOWN.bonus}, so by @ties the cards only break ties, and <<the solver agrees>>. Only
        {pct(found.cards_decide)} of these battles are close. The bonus would have to be {num(needed.bonus_beyond_ties)}
        to do more than break ties. To make half of the battles close it would have to be {num(needed.bonus)}, which is
        nearly as much as a 6 brings (@bonus).""",
        not any(row.beyond_ties or row.upset for row in found.rows),
    )
    line = {row.bonus: row.cards_decide for row in needed.rows if row.bonus <= JACKPOT + 2 * MIDDLE}
    figure = exhibits.curves("The winning card's bonus, in soldiers", "Close battles", {"as written": line})
    figure.axes[0].lines[0].set_drawstyle("steps-post")
    paper.figure(
        "bonus",
        f"The share of battles that the cards can swing, after {ROLLS} rolls each. The dashed line is at a half.",
        figure,
    )
    paper.verdict(
        "Do the cards matter in a first battle, after equally many rolls?",
        "They only break ties, if a 7 or an 8 is rolled again.",
        f"{pct(found.cards_decide)} of such battles are tied after {ROLLS} rolls each",
        basis="proved",
    )
    return f"""In a first battle between players who have rolled equally often, with a 7 or an 8 rolled again, the
    cards can only break ties. Those are {pct(found.cards_decide)} of such battles after {ROLLS} rolls each."""


def lottery(paper: Paper) -> str:
    """Add the weight of the 6, and the comparison with classic Risk."""
    paper.section("Is it a lottery on the 6?", 2)
    found, sizes = overwhelm.lottery(), (5, 8, SIZE, 12, 15)
    paper.say(
        f"""It is. The 6 gives {pct(found.jackpot_share, 0)} of all recruits, yet {pct(found.no_jackpot, 0)} of players
        roll none in {ROLLS} tries. Two players have different numbers of 6s {pct(found.jackpots_differ, 0)} of the
        time. The one with more then <<always wins>>, whatever the other rolls and the cards may be.""",
        found.more_jackpots_win == 1,
    )
    stacks = {size: overwhelm.battle(size * MIDDLE, SIZE * MIDDLE).win for size in sizes}
    paper.say(
        f"""Classic Risk has a fixed income and random battles, and Overwhelm is the other way round. In @classic, a
        Risk army at half strength still wins {pct(er.battle(sizes[0], SIZE).win)} of its attacks, while each of the
        table's unequal battles in Overwhelm is <<settled before it starts>>. So nothing in a battle softens the luck
        of recruiting.""",
        all(chance in (0, 1) for size, chance in stacks.items() if size != SIZE),
    )
    paper.table(
        "classic",
        f"The attacker's chance against {SIZE} units in classic Risk, and against {SIZE} thousand in Overwhelm.",
        ("Attackers (in thousands for Overwhelm)", *sizes),
        [
            ("Classic Risk", *(pct(er.battle(size, SIZE).win) for size in sizes)),
            ("Overwhelm", *map(pct, stacks.values())),
        ],
    )
    paper.verdict(
        "Is recruiting a lottery on the 6?",
        f"Yes. After {ROLLS} rolls each, the side with more 6s is sure to win a first battle.",
        f"the 6 gives {pct(found.jackpot_share, 0)} of recruits",
    )
    return f"The 6 gives {pct(found.jackpot_share, 0)} of all recruits."


def dice(paper: Paper) -> None:
    """Add the d8 against a d6."""
    paper.section("Did the eight-sided die help?", 2)
    found = overwhelm.compare_dice()
    plain, again, nothing = found.rows
    paper.say(
        f"""The designer brought in an eight-sided die (a d8) to mend problems of probability and time, but the table
        of recruits may be older than that change. If a 7 or an 8 is rolled again, it is <<exactly a six-sided die>>
        that takes {num(again.throws_a_turn)} throws a turn. If those faces give nothing, armies grow more slowly, but
        the 6 keeps <<the same share>> of the recruits, and lopsided battles are <<no rarer>> (@dice). That reading
        has one merit. Stacks can then differ by {num(SMALL)}, so @ties no longer applies, and more battles are
        close.""",
        found.same_as_d6 == [again.die],
        nothing.jackpot_share == plain.jackpot_share,
        nothing.two_to_one >= plain.two_to_one,
    )
    labels = ("A d6", "A d8, rolling 7 and 8 again", "A d8, with nothing on 7 and 8")
    paper.table(
        "dice",
        f"The recruits from {ROLLS} turns, and the battle that follows.",
        ("Die", "Mean recruits", "One stack is at least twice the other", "Close battles"),
        [
            (label, num(row.mean), pct(row.two_to_one), pct(row.cards_decide))
            for label, row in zip(labels, found.rows, strict=True)
        ],
    )
    figure = f"the 6 still gives {pct(nothing.jackpot_share, 0)} of recruits"
    paper.verdict(
        "Did the eight-sided die reduce the luck?",
        "The text gives a 7 and an 8 no value. On our two readings of them, no.",
        figure,
    )


def timing(paper: Paper) -> None:
    """Add when to attack, and whether a winner goes on winning."""
    paper.section("When should a player attack, and does the winner run away?", 2)
    found, feud = overwhelm.when_to_move(), overwhelm.runaway(3)
    early = [row for row in found.rows if row.rolls < ROLLS]
    paper.say(
        rf"""Take two neighbours who start level, and suppose that the defender recruits while it may and does not
        strike first. With the lead $L$ and $k$ rolls left, the attacker's chance is $ V(L, k) = \max(W(L), E[V(L + X
        - Y, k - 1)]), $ where $X$ and $Y$ are the two rolls and $V(L, 0) = W(L)$. Solving that shows that the
        attacker should <<attack as soon as it leads at the start of its turn, and otherwise roll>> while it may. This
        wins {pct(found.win)} of the time, against {pct(found.win_using_all_rolls)} for using all {ROLLS} rolls and
        {pct(found.win_moving_now)} for attacking at once. A real neighbour would pick its moment too, so timing is
        worth less than this in play.""",
        all((row.choice == "attack") == (row.least_lead > 0) == (row.most_lead > 0) for row in early),
    )
    second, third = feud.rows
    paper.say(
        f"""Now let the two recruit and fight three times, with either as likely to attack. The winner of the first
        battle wins the second {pct(second.win)} of the time, and the third {pct(third.win)}. So a lead lasts, but <<it
        fades>>. Rounding also gives the loser an odd weapon. A beaten stack of {feud.immortal_stack} <<loses nothing>>,
        while the winner loses its tenth, so {feud.raids_to_halve_a_jackpot} raids by that one token halve a stack of
        {num(JACKPOT)} that stands still. Rounding losses up <<ends this>>.""",
        third.win < second.win,
        overwhelm.losses(feud.immortal_stack, won=False) == 0,
        overwhelm.runaway(2, RULES.adjusted(rounding="up")).immortal_stack == 0,
    )
    paper.verdict(
        "When should a player stop recruiting?",
        "As soon as it leads its neighbour.",
        f"it wins {pct(found.win)} against one who waits",
    )
    paper.verdict(
        "Does a battle's winner run away?",
        "Its lead lasts, but fades.",
        f"it wins {pct(second.win, 0)} of next battles",
    )


def published(paper: Paper) -> None:
    """Add the check against the rule text, which is all that has been published."""
    paper.section("A check against the rule text")
    halved, tenth = overwhelm.losses(3 * SMALL, won=False), overwhelm.losses(15 * SMALL, won=True)
    paper.say(
        f"""The game has no published odds, and its text has no worked battle. It does say that a loss that ends in 50
        is rounded down, and <<our model does so>>: a beaten stack of {3 * SMALL} loses {halved}, and a winning stack of
        {num(15 * SMALL)} loses {tenth}. The formulas of @mathematics are compared with the listed rolls and the solved
        card games each time that this paper is built.""",
        halved == tenth == SMALL,
    )


def readings(paper: Paper) -> None:
    """Add the battles' findings under each reading of the text."""
    headlines = [
        Headline(BEYOND.label, Target(BEYOND.measure, at_most=0)),
        Headline(SHARE.label, Target(SHARE.measure, above=HALF)),
        Headline(LUCKIER.label, Target(LUCKIER.measure, at_least=1)),
        Headline(AGAIN.label, Target(AGAIN.measure, above=HALF)),
    ]
    nothing = "Nothing on 7 and 8"
    options = {
        nothing: "nothing-on-7-and-8",
        "Ties go to the attacker": {"ties": "attacker"},
        "Losses are rounded down": {"rounding": "down"},
        "Cards with no draws": {"card_table": [[1, -1, -1], [-1, 1, -1], [-1, -1, 1]]},
    }
    flips = exhibits.flip_table(
        paper,
        "Four exact findings, as each gap in the text is filled another way.",
        RULES,
        headlines,
        options,
    )
    paper.say(
        """@readings repeats the findings on battles under other readings of the text. <<Only one of them changes>>: if
        a 7 or an 8 gives nothing, the cards do more than break ties. The table of which card beats which changes none,
        because no card can bridge a gap that is larger than the bonus.""",
        flips == [(headlines[0].label, nothing)],
    )
