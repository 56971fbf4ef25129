"""The Thrones paper's sections on battles and sieges, which need no board."""

from __future__ import annotations

import exactrisk as er
from analysis.papers.common import CLASSIC, THEOREMS, agrees, rises, worked_matrix
from exactrisk.games import thrones
from exactrisk.output.papers import exhibits
from exactrisk.output.papers.exhibits import SIZE, value_of
from exactrisk.output.papers.literature import SIPOLAC, battle_checks, chain_checks
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.theorems import at, closed_forms
from exactrisk.output.papers.wording import num, pct

RULES = er.load_rules("thrones")
CAPS = dict(RULES.caps)
SURE = er.Exact(9, 10)
SITES = {
    "open": (),
    "terrain": ("terrain",),
    "castle": ("castle",),
    "river": ("river",),
    "river and castle": ("river", "castle"),
}


def unequal_dice(paper: Paper) -> None:
    """Add the round for dice of any two sizes, a castle's chain, and the theorem on rivers."""
    paper.section("Battles with unequal dice", label="dice")
    castle = RULES.adjusted("castle")
    paper.say(
        """Each kind of ground only sets the faces of the attack dice, $a$, and of the defence dice, $d$. So one set
        of formulas covers them all. A castle has $d = 8$, a river has $a = 3$, and open ground has $a = d = 6$."""
    )
    forms = closed_forms(paper, RULES)
    law = er.limit_law(castle, defenders=SIZE)
    paper.say(
        rf"""With the like formulas for fewer dice, these are the entries of a Markov chain on the numbers $(m, n)$ of
        attackers and defenders. While all five dice are thrown, the chance $W$ of taking the territory obeys $ W(m,
        n) = P_0 \, W(m - 2, n) + P_1 \, W(m - 1, n - 1) + P_2 \, W(m, n - 2). $ @matrix is the whole chain for a
        small attack on a castle, which succeeds with the chance {worked_matrix(paper, 3, 2, castle)}. A long siege
        costs $s = (P_1 + 2 P_0) / (P_1 + 2 P_2)$ attackers for each defender, by the limit law
        {paper.cite(THEOREMS)}. For a castle <<that is {law.slope}>>, or {num(law.slope)}, and the variance for each
        defender is {num(law.variance)}.""",
        law.slope
        == (at(forms[1], 6, 8) + 2 * at(forms[0], 6, 8)) / (at(forms[1], 6, 8) + 2 * at(forms[2], 6, 8)),
    )
    paper.theorem(
        "river",
        "A floor on attrition, however many dice attack",
        r"""Let the attack dice have $a$ faces and the two defence dice $d \ge a$, and put $q = (a - 1) / d$. However
        many dice the attacker may throw, a long battle costs it at least $(1 - q) / q$ units for each defender.""",
        r"""A defence die loses only if it shows less than $a$, which has the chance $q$. So a round kills at most $2q$
        defenders on average, and the other of its two deaths, at least $2 (1 - q)$, are attackers.""",
    )
    bound = er.Exact(6, 3 - 1) - 1
    many = [value_of(exhibits.ATTRITION, RULES.adjusted("river", attacker_dice=dice)) for dice in (3, 6)]
    paper.say(
        f"""Across a river the bound is {bound}, which is <<more than a castle costs>>. The true figure is
        {num(many[0])} with three dice, and <<would still be {num(many[1])} with six>>.""",
        bound > law.slope,
        many[0] > many[1] > bound,
    )


def sites(paper: Paper) -> str:
    """Add what each kind of ground is worth to its defender."""
    paper.section("What is each kind of ground worth?", 2)
    worth = thrones.site_values(SIZE, SURE)
    found = {row.site: row for row in worth.rows}
    paper.say(
        f"""We measure each kind of ground by the attackers that are needed
        to beat {SIZE} defenders nine times in ten (@sites). For now we ignore the caps. A battle in the open is <<that
        of classic Risk>>, and needs {worth.open} attackers. Terrain raises this to {worth.terrain}, and a castle to
        {worth.castle}. A river raises it to {worth.river}, so it is <<a far better defence than a castle>>.""",
        exhibits.equal_armies(RULES) == exhibits.equal_armies(CLASSIC),
        worth.river > 2 * worth.castle,
    )
    attrition = {site: value_of(exhibits.ATTRITION, RULES.adjusted(*on)) for site, on in SITES.items()}
    paper.say(
        """The table also gives the $s$ of @dice, which we call the _attrition_. It is <<above 1 everywhere but in the
        open>>. So a large battle between equal armies favours the defender there, while in classic Risk it favours
        the attacker.""",
        all((attrition[site] > 1) == bool(on) for site, on in SITES.items()),
    )
    rows = [
        (
            site.capitalize(),
            f"{there.attacker.plain} v {there.defender.plain}",
            num(attrition[site]),
            pct(found[site].equal_armies_win, 2),
            found[site].needed,
        )
        for site, on in SITES.items()
        for there in [RULES.adjusted(*on)]
    ]
    headings = (
        "Ground",
        "Dice",
        "Attrition",
        f"Attacker wins {SIZE} v {SIZE}",
        f"Attackers for {pct(SURE, 0)}",
    )
    paper.table("sites", f"Attacks on {SIZE} defenders, ignoring caps.", headings, rows, words=2)
    paper.verdict(
        "Which ground defends best?",
        "A river, under each reading of its −3.",
        f"""ignoring caps, {worth.river} attackers with d3s beat {SIZE} nine times in ten, and {worth.castle} do at a
        castle""",
    )
    return f"""To beat {SIZE} defenders nine times in ten takes {worth.open} attackers in the open and {worth.castle}
    at a castle, but {worth.river} across a river, if we ignore the caps on armies, and read a castle as defending
    with eight-sided dice and a river as giving the attacker three-sided ones."""


def sieges(paper: Paper) -> str:
    """Add how a full castle can be taken."""
    paper.section("Do the caps make castles impregnable?", 2)
    siege, fed = thrones.siege(), thrones.siege(reinforcements=8)
    paper.say(
        f"""A castle holds {CAPS["castle"]} units and a city only {CAPS["city"]}, so one attack from a full city takes a
        full castle just {pct(siege.one_wave)} of the time. No capped neighbour does better than
        {pct(thrones.siege_table().best_against_a_castle)}. But there are three ways round the caps, and each of the
        following takes the castle nine times in ten."""
    )
    paper.item(f"Open countryside has no cap, and an army of {siege.attackers_needed} can attack from there.")
    paper.item(
        f"""The defender's losses carry over, so {siege.waves_needed} _waves_ are enough, each an attack from a full
        city. If the defender adds eight units after each wave, it takes {fed.waves_needed}."""
    )
    paper.item(
        f"""One wave is enough after {siege.strikes_needed} strikes by Red Rhllor's artillery, each of which starts with
        {CAPS["shadowspawn"]} fresh units."""
    )
    paper.verdict(
        "Is a full castle impregnable?",
        "Nearly, to one attack from a city. Several take it, if it rolls d8s and is not reinforced.",
        f"{pct(siege.one_wave)} for one attack, and over {pct(SURE, 0)} for {siege.waves_needed}",
    )
    return f"""A full castle is nearly safe from one attack by a full city, but not from {siege.waves_needed} such
    attacks, on that reading, unless it is reinforced."""


def published(paper: Paper) -> None:
    """Add the check against published odds."""
    paper.section("A check against published values")
    checks = battle_checks(RULES) + chain_checks(RULES, RULES.adjusted("castle"))
    paper.say(
        f"""WarGear's page for the board gives no odds. One public calculator {paper.cite(SIPOLAC)} does let a
        territory defend with eight-sided dice, which is a castle. It gives {checks[5].printed} as the chance that 4
        attackers take three territories in a row, with 3, 2 and 1 defenders and a castle in the middle. We get the
        same, and agree on all {agrees(paper, checks)} figures that we compared."""
    )


def readings(paper: Paper) -> None:
    """Add the sites and the siege under each reading of a modifier."""
    found = thrones.readings(SIZE, SURE)
    needed = {(row.reading, row.site): row.needed for row in found.rows}
    options = {
        "sides": "More sides (ours)",
        "add-to-roll": "Added to each roll",
        "add-to-highest": "Added to the highest die only",
    }
    found_sieges = [thrones.siege(rules=rules) for rules in (RULES, *map(RULES.adjusted, list(options)[1:]))]
    paper.say(
        f"""Players at a table might add a modifier to the roll, and not change the die (@readings). The <<order of
        the kinds of ground stays the same>> under each reading. But if the modifier is added to each roll, a siege
        takes {found_sieges[1].waves_needed} waves in place of {found_sieges[0].waves_needed}, and <<a castle across a
        river can never be taken>> by any army.""",
        found.same_order_of_sites,
        found.impregnable == ("river and castle under add-to-roll",),
    )
    rows = [(site.capitalize(), *(num(needed[key, site]) for key in options)) for site in SITES]
    rows.append(("Waves to take a full castle", *(siege.waves_needed for siege in found_sieges)))
    caption = f"""The attackers that are needed for {pct(SURE, 0)} against {SIZE}, and the waves of a siege, under each
    reading of a modifier. A dash means that no army is enough."""
    paper.table("readings", caption, ("Ground", *options.values()), rows)


def river_advice(paper: Paper) -> str:
    """Add the easier river, and its effect on a battle."""
    city, river = CAPS["city"] - RULES.stay_behind, RULES.adjusted("river")
    eased = {size: river.adjusted(attacker_modifier=3 - size) for size in (3, 2, 1)}
    needed = {size: er.armies_needed(SIZE, SURE, rules) for size, rules in eased.items()}
    terrain, castle = (er.armies_needed(SIZE, SURE, RULES.adjusted(site)) for site in ("terrain", "castle"))
    paper.say(
        f"""*If a river is meant to be crossed, make it −1.* At −3, a full city's {city} attackers beat {SIZE}
        defenders across a river only {pct(er.battle(city, SIZE, river).win)} of the time, so a river with such a
        garrison is nearly a wall. At −2 they win {pct(er.battle(city, SIZE, eased[2]).win)}, and at −1 they win
        {pct(er.battle(city, SIZE, eased[1]).win)}. A river at −1 needs {needed[1]} attackers for nine wins in ten,
        which ranks it <<between terrain and a castle>>. This advice is about single battles, where it is exact. We
        have not tried it in whole games.""",
        rises((terrain, needed[1], castle)),
    )
    return (
        "A river of −1 would rank between terrain and a castle, though we have not tried that in whole games."
    )
