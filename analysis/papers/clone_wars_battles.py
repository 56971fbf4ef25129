"""The Clone Wars paper's sections on single battles and the first turn."""

from __future__ import annotations

import exactrisk as er
from analysis.papers.common import CLASSIC, HALF, THEOREMS, agrees, rises, round_table, worked_matrix
from exactrisk import fairness
from exactrisk.fairness import Target
from exactrisk.games import clone_wars
from exactrisk.output.papers import exhibits
from exactrisk.output.papers.exhibits import SIZE, Headline, value_of
from exactrisk.output.papers.literature import SIPOLAC, battle_checks, chain_checks
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import num, pct, points

RULES = er.load_rules("clone-wars")
PRICE = RULES.unit("tank").cost
BUDGET = 20
SCREENS = (0, 2, 4, 9, 19)


def screen(paper: Paper) -> None:
    """Add the chain of a battle, and the theorem that a screened tank has no fair price."""
    paper.section("The mathematics of a screen")
    paper.say(
        rf"""A battle's state is the pair of armies, each with $g$ guys and $t$ tanks. The attacker picks the pieces
        $r$ that roll, and the defender answers with $r'$. The dice decide that the attacker loses $x$ pieces and the
        defender $y$, and each then picks which go. With $a$ and $d$ for the armies, and $a'$ and $d'$ for what each
        keeps, the chance of winning a fight to the end is $ W(a, d) = \max_r \, \min_{{r'}} \, \sum_{{x, y}} \Pr(x, y
        \mid r, r') \, \max_{{a'}} \, \min_{{d'}} W(a', d'), $ where $W$ is 1 if $d$ is empty, and 0 if $a$ is. Who
        rolls and who dies are separate choices, and this is what sets these rules apart. In @matrix, the attacker's
        tank rolls in each round and dies last, and its side wins
        {worked_matrix(paper, "1 guy + 1 tank", "2 guys", RULES)}. We say that guys _screen_ a tank."""
    )
    rounds = [
        ("3 guys", "2 guys"),
        ("2 guys + 1 tank", "2 guys"),
        ("3 tanks", "2 guys"),
        ("3 guys", "2 tanks"),
    ]
    caption = """The defenders that one round kills, by who rolls. The attrition is the ratio of the attacker's mean
    losses to the defender's."""
    round_table(paper, caption, RULES, rounds)
    guys, tanks = (er.limit_law(RULES, attacking=kind, defenders=SIZE).slope for kind in ("guy", "tank"))
    paper.theorem(
        "screen",
        "Three attacking tanks outgrow any price",
        rf"""Fix a chance strictly between 0 and 1, and any price for a tank. To beat $D$ guys with that chance, guys
        alone need $s_g D + O(\sqrt{{D}})$ credits, and guys with three tanks need at most $s_t D + O(\sqrt{{D}})$.
        Here $s_g$ and $s_t$ are the attritions of three guys and of three tanks in @round, {num(guys, 3)} and
        {num(tanks, 3)}. So what the tanks save grows without bound.""",
        rf"""Let the attacker roll its three tanks and give up guys. Until the guys run out, each round at full dice is
        the third row of @round. By the limit law for such rounds {paper.cite(THEOREMS)}, it loses
        $s_t D + O(\sqrt{{D}})$ guys with the chance wanted, and the tanks add only a constant to the bill. The same law
        with the first row gives the cost of guys alone.""",
    )
    paper.verdict(
        "Does any one price suit a tank in all battles?",
        "No. What three screened tanks save grows with the battle.",
        f"{num(guys - tanks)} credits for each defending guy, in the limit",
        basis="proved",
    )


def worth(paper: Paper) -> str:
    """Add what a tank is worth against guys."""
    paper.section(f"Is a tank worth {PRICE} guys?", 2)
    attack, defence = (clone_wars.tank_worth(BUDGET, role=role) for role in ("attacker", "defender"))
    twelve = clone_wars.best_purchase(12)
    paper.say(
        """Battles between guys are <<those of classic Risk>>, so an army of guys
        is our classic baseline. We gave both sides the same budget. One bought only guys, and for the other we tried
        each army that it could afford (@budgets).""",
        exhibits.equal_armies(RULES) == exhibits.equal_armies(CLASSIC),
    )
    paper.say(
        f"""Up to {BUDGET} credits, an army of tanks alone <<never does as well as one of guys>>, because a tank still
        dies to one hit. A mix is another matter. Its owner gives up guys first, so the tanks go on rolling their
        larger dice behind their screen. A mix first beats guys alone at a budget of {attack.pays_from} credits,
        <<both in attack and in defence>>, and its lead then grows. With 12 credits, {twelve.army} take a system
        {pct(twelve.chance)} of the time, where 12 guys manage {pct(attack.rows[11].guys_only)}. A player can keep to
        a simple rule, since no best army of these sizes has <<more tanks than it can roll at once>>: three in attack,
        and two in defence.""",
        all(row.tanks_only < row.guys_only for side in (attack, defence) for row in side.rows[PRICE - 1 :]),
        attack.pays_from == attack.first_pays_at == defence.pays_from == defence.first_pays_at,
        all(row.tanks <= dice for side, dice in ((attack, 3), (defence, 2)) for row in side.rows),
    )
    labels = {"the best mix": "best", "guys only (classic)": "guys_only", "tanks only": "tanks_only"}
    lines = {
        label: {row.budget: getattr(row, key) for row in attack.rows if getattr(row, key) is not None}
        for label, key in labels.items()
    }
    figure = exhibits.curves("Budget, in credits", "The attacker wins", lines)
    paper.figure("budgets", "The attacker's chance against the same budget spent on guys.", figure)
    _rates(paper)
    paper.verdict(
        f"Is a tank worth {PRICE} guys?",
        "Only behind a screen of guys.",
        f"it pays from a budget of {attack.pays_from}",
    )
    return f"""Against an equal budget of guys, a tank is worth its price only behind a screen, in an army of
    {attack.pays_from} credits or more."""


def _rates(paper: Paper) -> None:
    found = {
        (row.role, row.screen): row for row in fairness.exchange_rate("tank", RULES, screen=SCREENS).rows
    }
    roles = ("attacker", "defender")
    paper.say(
        """So what would a fair price be? A tank's _exchange rate_ is the number of guys that would give the same
        chance in its place, against as many guys as its army has pieces. @rates shows that the rate <<rises with the
        screen>>. A screened tank rolls in each round and dies last, so the longer the battle, the more it adds. As
        @screen foretells, a price that suits a skirmish is too low for a large battle.""",
        all(rises(found[role, screen].rate for screen in SCREENS) for role in roles),
    )
    paper.table(
        "rates",
        "One tank's exchange rate, in guys. Each rate is interpolated between two exact chances.",
        ("Guys in the screen", *SCREENS),
        [(f"As {role}", *(num(found[role, screen].rate, 1) for screen in SCREENS)) for role in roles],
    )


def retreat(paper: Paper) -> None:
    """Add what the right to retreat is worth."""
    paper.section("What is the right to retreat worth?", 2)
    raids = {value: clone_wars.retreat(SIZE, SIZE, territory=value) for value in (5, 10, 20, 40)}
    paper.say(
        f"""An attacker who walks in may retreat, and one who jumps through hyperspace may not. The difference depends
        on how much the system is worth beside the survivors. We let {SIZE} guys attack {SIZE}, count each survivor as
        one credit, and have them retreat whenever that raises their expected worth (@retreat). The right to retreat
        is <<worth less as the system is worth more>>, and it is worth most <<where staying at home would keep more>>.
        A system pays one credit a turn in a game of a few rounds, so the first rows are the likelier ones. In those
        it is better not to attack at all.""",
        rises(raid.right_to_retreat for raid in reversed(raids.values())),
        all(raids[value].value < raids[value].staying_home for value in (5, 10)),
    )
    rows = [
        (value, num(raid.staying_home), *(num(row.value) for row in raid.rows), num(raid.right_to_retreat))
        for value, raid in raids.items()
    ]
    headings = ("The system's worth", "Stay at home", "Walk in", "Jump in", "The right to retreat")
    caption = """The expected worth of the system and the attacker's survivors, in credits. The defender's losses are
    not counted."""
    paper.table("retreat", caption, headings, rows, words=0)
    most = max(raid.right_to_retreat for raid in raids.values() if raid.value > raid.staying_home)
    paper.verdict(
        "What is the right to retreat worth?",
        "Less, the more the system is worth.",
        f"at most {num(most)} credits in {SIZE} v {SIZE}, in the cases where attacking pays",
    )


def _first_move(rules: er.Rules) -> er.Exact:
    found = clone_wars.opening(rules=rules)
    return found.strike_first - found.strike_second


def first_strike(paper: Paper) -> None:
    """Add the first turn's battle across one border."""
    paper.section("What does striking first give?", 2)
    first, tanks, lead = clone_wars.opening(), clone_wars.starting_tanks(3), _first_move(RULES)
    paper.say(
        f"""Suppose that two enemy systems touch at the start, with five guys on each, and that both factions spend
        their four credits there. The one that moves first attacks before the other has bought anything, and wins
        {pct(first.strike_first)} of the time. The one that moves second meets an enemy that has already bought, and
        its attack wins only {pct(first.strike_second)}. In each case both buy the best that they can. So the first
        attack is better than the second by {points(lead, 0)} points. Three starting tanks <<hardly change that>> if
        they are spread one to a system. If both sides mass them at this border, the gap falls to
        {points(tanks.first_move_worth_together, 0)} points. Whether such a battle decides the game is a question for
        @games.""",
        abs(tanks.first_move_worth_spread - lead) < er.Exact(1, 100),
    )
    paper.verdict(
        "Does striking first help?",
        "Yes, between touching starts with five guys each.",
        f"""an attack wins {pct(first.strike_first, 0)} before the enemy has bought, and {pct(first.strike_second, 0)}
        after""",
    )


def published(paper: Paper) -> None:
    """Add the check against published odds."""
    paper.section("A check against published values")
    checks = battle_checks(RULES) + chain_checks(RULES, RULES, "2 tanks")
    paper.say(
        f"""The house rules have no published odds. A calculator for classic Risk {paper.cite(SIPOLAC)} covers the
        battles between guys, and also a defence by two tanks. We match {agrees(paper, checks)} of its figures to
        their last digit, such as {checks[1].printed} for 4 guys beating 3 without a loss. It cannot check a screen.
        Our tests do that, against a second solver that was written from the rule text."""
    )


def _pays_from(rules: er.Rules) -> int | None:
    return clone_wars.tank_worth(BUDGET, rules).pays_from


def readings(paper: Paper) -> None:
    """Add the battles' findings under each reading of the text."""
    headlines = [
        Headline(f"Attacker wins {SIZE} v {SIZE} guys", Target(exhibits.EQUAL.measure, above=HALF)),
        Headline("Tank's mean rate behind nine guys", Target("rate tank", above=PRICE), num),
        Headline("Budget from which tanks pay", Target(_pays_from), num),
        Headline("The first attack's edge, in points", Target(_first_move, above=0), points),
    ]
    top, winner = "Only the highest pair counts", "The winner picks the casualty"
    options = {
        top: "highest-pair-only",
        winner: "winner-picks-casualties",
        "A side may roll fewer dice": "fewer-dice",
        "The defender picks its rollers first": "defender-commits-first",
    }
    caption = f"""Guys, tanks and the first strike under four other readings. A dash means that tanks pay at no budget
    up to {BUDGET}."""
    flips = exhibits.flip_table(paper, caption, RULES, headlines, options)
    highest = RULES.adjusted(options[top])
    paper.say(
        f"""Both of our departures from the text matter (@readings). First, the text describes
        comparing only the highest dice, where we compare two pairs, as in Risk. Its letter <<makes the defender the
        favourite>>: the attacker wins only {pct(value_of(exhibits.EQUAL, highest))} of battles of {SIZE} v {SIZE}.
        Second, it has the winner of a pair remove a piece, which we take as a slip for the loser. If the winner does
        pick the casualty, guys shield nothing, and a tank is <<no longer worth its price>>.""",
        (headlines[0].label, top) in flips,
        (headlines[1].label, winner) in flips and _pays_from(RULES.adjusted(options[winner])) is None,
    )
