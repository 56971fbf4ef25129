"""A report's sections on battles that are settled by strength and cards, as Overwhelm's are."""

from __future__ import annotations

from exactrisk.battles.battle import battle
from exactrisk.games import overwhelm
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.study_battles import lean
from exactrisk.output.papers.wording import num, pct
from exactrisk.rules.model import Rules


def _leads(least: int | None, most: int | None) -> str:
    if least is None or most is None:
        return (
            f"{num(most)} or less"
            if most is not None
            else "any"
            if least is None
            else f"{num(least)} or more"
        )
    return num(least) if least == most else f"{num(least)} to {num(most)}"


def cards(paper: Paper, rules: Rules) -> str:
    """Who is favoured at each lead, and how often the cards can change the winner."""
    assert rules.showdown
    paper.section("Who is favoured, and do the cards matter?", 2)
    start, rolls = rules.showdown.start, rules.showdown.max_rolls
    even, matter = battle(start, start, rules).win, overwhelm.cards_matter(None, rules)
    finding = f"Between equal armies the attacker wins {pct(even)} of battles, which {lean(even)}."
    paper.say(
        f"""Only the attacker's _lead_ matters, which is its soldiers less the defender's. @lead gives its chance at
        each lead. {finding} Classic Risk has nothing like these armies and cards, so we do not compare the two."""
    )
    rows = [
        (_leads(row.least_lead, row.most_lead), row.attacker_cards, row.defender_cards, pct(row.win))
        for row in overwhelm.card_game(rules).rows
    ]
    headings = ("Lead, in soldiers", "The attacker's cards", "The defender's cards", "Attacker wins")
    paper.table("lead", "How often each side should play each card, and the result.", headings, rows, words=3)
    paper.verdict(
        "Who is favoured between equal armies?",
        f"Such a battle {lean(even)}.",
        f"the attacker wins {pct(even)}",
    )
    answer = f"After both sides have recruited {rolls} times, the cards decide {pct(matter.cards_decide)} of battles."
    paper.say(
        f"""The cards _decide_ a battle if the armies are so close that either side could win. Let two players start
        level, roll the recruiting die equally often, and then fight with everything (@decide). {answer}"""
    )
    paper.table(
        "decide",
        "The first battle between two players who have recruited equally often.",
        ("Rolls each", "The cards decide", "The armies are equal", "The smaller army wins", "Attacker wins"),
        [(row.rolls, *map(pct, (row.cards_decide, row.level, row.upset, row.win))) for row in matter.rows],
        words=0,
    )
    paper.verdict("Do the cards matter?", answer, pct(matter.cards_decide))
    return f"{finding} {answer}"


def recruits(paper: Paper, rules: Rules) -> str:
    """How much turns on the recruiting die's best face, and whether a winner keeps winning."""
    paper.section("How much is luck?", 2)
    jackpot, again = overwhelm.lottery(None, rules).jackpot_share, overwhelm.runaway(2, rules).wins_next
    finding = f"The best face of the recruiting die gives {pct(jackpot)} of all recruits."
    paper.say(
        f"""Armies grow by the recruiting die, which gives {num(overwhelm.recruits(None, rules).mean, 0)} soldiers on
        average to a player who rolls as often as the rules allow between two moves. {finding}"""
    )
    paper.verdict("Does one face of the die dominate?", finding, pct(jackpot))
    answer = f"The winner of a first battle also wins the second {pct(again)} of the time."
    paper.say(
        f"Let both sides recruit again after a battle, and let either be as likely to attack next. {answer}"
    )
    paper.verdict("Does a winner keep winning?", answer, pct(again), level="two battles")
    return f"{finding} {answer}"
