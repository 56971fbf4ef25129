"""The Elite Risk paper's sections on whole games. Each returns its finding, for the abstract."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from analysis.papers import classic_games, common
from analysis.papers.common import BOTS, ON_CLASSIC, quoted, span
from analysis.papers.elite_battles import scatter
from analysis.studies import elite as games
from analysis.studies.classic import BOXED, DEALT
from analysis.studies.elite import ARTILLERY, CAVALRY, COUNTED, INFANTRY, Fielded, Habit, Tastes, setup
from analysis.studies.fields import EARLY, deal_share, study
from exactrisk.output.papers.literature import JAFFE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import gain, num, pct, points
from exactrisk.play.training.strategies import NEVER

TABLES = {2: "Duel", 4: "Four"}
GAMES, FOLLOWED, MIXED = {2: 2000, 4: 1200}, {2: 100, 4: 40}, 500
HABITS = {"Only infantry": INFANTRY, "Only artillery": ARTILLERY, "Only cavalry": CAVALRY}
GUARDS = (-1.5, NEVER)  # a taste for cavalry so weak that it is bought only to attack with


def habit(players: int, own: Tastes, price: str = "1") -> dict[str, Habit]:
    """How a habit does in each field."""
    return games.habit(setup(players, price), own, None, GAMES[players])


def followed(players: int, price: str = "1") -> dict[str, Fielded]:
    """What each field buys and fields."""
    return games.fielded(setup(players, price), FOLLOWED[players])


def part(bought: Sequence[int], kind: int) -> float:
    """One kind's share of the units that were bought."""
    return bought[kind] / sum(bought)


def losses(habits: Iterable[Habit]) -> str:
    """The least and the most that a habit loses in any field, in points."""
    least, *_, most = sorted([-each.gain for each in habits] * 2)
    return common.DASH.join(dict.fromkeys(f"{100 * each:.0f}" for each in (least, most)))


def method(paper: Paper) -> None:
    """Add the bots, and how far they could be beaten."""
    paper.section("The bots", 2)
    found = {label: study(setup(players)) for players, label in TABLES.items()}
    paper.say(
        f"""Our bots are versions of one program, which plans its attacks from the odds of each battle
        {paper.cite(BOTS)}. To buy, it works out how much each kind would add to an army's force, for attack or for
        defence according to what that army is for. It adds a _taste_ for each elite, and takes the best. We trained its
        weights and tastes by self-play, separately for duels and for four players."""
    )
    paper.say(
        f"""We then looked for ways to beat it, among fixed strategies and by breeding a _challenger_. <<None in this
        search clearly gained>> (@fields), though its intervals allow gains of about five points. A _field_ is a game
        in which all the players are the same bot. We used the trained bot as one, and as others the rivals that came
        near it while playing least like it. A finding counts only if each field bears it out. Among four, <<one such
        rival takes artillery for all its income>>, and gains
        {gain(found["Four"].rivals["always buy artillery"].gain)} points. The {quoted("planner")} is the program
        before training, and gains {gain(found["Duel"].rivals["planner"].gain)} in a duel. Brackets hold 95%
        intervals.""",
        all(each.gain.low < 0 for each in found.values()),
        "always buy artillery" in found["Four"].fields,
    )
    caption = """The fields, and the most that any lone rival added to an equal share against the trained one. The games
    are those that the fields played among themselves."""
    common.fields_table(paper, caption, found)


def _mean_scatter(seen: Fielded) -> float:
    """Over the battles' first rounds, as a multiple of the classic one."""
    each = {pairing: scatter(*map(int, pairing.split(" v ")))[1] for pairing in seen.battles}
    return (
        sum(each[name] * count for name, count in seen.battles.items())
        / sum(seen.battles.values())
        / scatter(0, 0)[1]
    )


def _met(seen: Fielded, cavalry: bool, artillery: bool) -> float:
    """The share of the battles in which each side rolls some d8 at first, or none."""
    kinds = {name: (name[0] != "0", name[-1] != "0") for name in seen.battles}
    return sum(n for name, n in seen.battles.items() if kinds[name] == (cavalry, artillery)) / sum(
        seen.battles.values()
    )


def fielded(paper: Paper) -> str:
    """Add which armies really meet, and their luck."""
    paper.section("Which armies are really fielded?", 2, "fielded")
    seen = {(players, name): each for players in TABLES for name, each in followed(players).items()}
    duels = list(followed(2).values())
    per_game = [sum(each.sets) / each.games for each in seen.values()]
    sets = f"{num(min(per_game), 1)} to {num(max(per_game), 1)}"
    paper.say(
        f"""We followed each player's first {COUNTED} turns in {FOLLOWED[2]} duels and {FOLLOWED[4]} games of four,
        for each field. @armies counts the units bought with income, and the battles that began with all five dice.
        <<No field buys any infantry>>. In duels, <<nearly all purchases are cavalry>>, and cavalry meets a defence
        with no artillery in {span(_met(each, True, False) for each in duels)} of those battles. Elite meets elite in
        <<under a fifth of them in each field>>. A game has {sets} sets of cards in those turns, and
        {span(1 - each.sets[0] / sum(each.sets) for each in seen.values())} of them are taken as elites. The bots do
        use their starting infantry to fortify, in {span(each.fortified / each.turns for each in seen.values())} of
        their turns.""",
        not any(each.bought[0] for each in seen.values()),
        all(part(each.bought, 1) > 0.9 for each in duels),
        all(_met(each, True, True) < 1 / 5 for each in seen.values()),
    )
    more = [_mean_scatter(each) - 1 for each in seen.values()]
    paper.say(
        f"""The last column takes the exact scatter of @scatter for the dice with which each battle began, and
        averages it. It is <<above the classic figure in each field>>, by {span(more)}. That only weights the exact
        figures by how often each pairing occurs, and the theorem says little of a small battle.""",
        min(more) > 0,
    )
    rows = [
        (
            f"{TABLES[players]}: {name}",
            *(pct(part(each.bought, kind), 0) for kind in (1, 2)),
            num(sum(each.battles.values())),
            *(pct(_met(each, *d8s), 0) for d8s in ((True, False), (False, True), (True, True))),
            num(_mean_scatter(each)),
        )
        for (players, name), each in seen.items()
    ]
    headings = (
        "Field",
        "Buys cavalry",
        "Buys artillery",
        "Battles",
        "d8 in attack",
        "d8 in defence",
        "d8 in both",
        "Scatter",
    )
    caption = """What each field buys, and the share of its battles in which only the attack, only the defence or both
    roll a d8 in the first round. The scatter is a multiple of the classic one."""
    paper.table("armies", caption, headings, rows)
    beaten = max(study(setup(players)).gain for players in TABLES)
    figure = f"the scatter of large battles, weighted by the dice that they field, is {span(more)} higher"
    common.sampled(
        paper,
        "Do the armies that our bots field have less luck?",
        "Not relative to their mean losses.",
        figure,
        beaten,
    )
    return f"""In games for two, {span(_met(each, True, False) for each in duels)} of its battles with five dice open
    with some d8 in attack, and none in defence."""


def buying(paper: Paper) -> str:
    """Add what a seat loses by following a fixed rule for what to buy."""
    paper.section("Is there more strategy in a whole game?", 2, "buying")
    found = {(label, players): habit(players, own) for label, own in HABITS.items() for players in TABLES}
    paper.say(
        f"""The variant's new decision is what to buy, and it adds strategy only if no simple habit does as well as a
        free choice. So we tied one player to a habit, for its cards as well as its income. We gave it each place in
        the order of play, and left its rivals free. Jaffe and others {paper.cite(JAFFE)} call this _restricted play_.
        A player who keeps to infantry <<loses in each field>>, by {losses(found["Only infantry", 2].values())} points
        in a duel (@habits). One who keeps to cavalry <<loses nothing in a duel>>, and <<at most a few points among
        four>>. Keeping to artillery is <<a blunder in a duel>>, but among four it costs
        {losses(found["Only artillery", 4].values())} points, depending on the field.""",
        all(each.gain.high < 0 for n in TABLES for each in found["Only infantry", n].values()),
        all(each.gain.low > -0.01 for each in found["Only cavalry", 2].values()),
        all(each.gain > -0.04 for each in found["Only cavalry", 4].values()),
        all(each.gain.high < -0.15 for each in found["Only artillery", 2].values()),
    )
    rows = [
        (f"{label}: {name}", *(gain(found[habit, players][name].gain) for habit in HABITS))
        for players, label in TABLES.items()
        for name in study(setup(players)).fields
    ]
    caption = f"""The points that one player gains by a habit. Each figure is from {num(GAMES[2])} duels or
    {num(GAMES[4])} games of four. The trained bot buys only cavalry in a duel anyway. The field that buys artillery
    still cashes cards for cavalry, which that habit may not."""
    paper.table("habits", caption, ("Field", *HABITS), rows)
    duel = setup(2)
    mixes = {
        "Infantry to defend, cavalry to attack": games.habit(duel, GUARDS, CAVALRY, GAMES[2]),
        "Each unit is infantry one time in four": games.mixing(duel, MIXED, chance=0.25),
        "Infantry once a territory has three cavalry": games.mixing(duel, MIXED, enough=3),
    }
    guards, *heavy = mixes.values()
    control, reply = games.mixing(duel, MIXED, chance=0), games.reply_to_cavalry(duel, 16000)
    paper.say(
        f"""That cavalry does as well as a free choice proves little, since the free bots take no infantry. So we also
        set buyers who do take it against one who buys only cavalry (@mixes). Buying infantry just for the few units
        that are placed to defend <<gains about half a point>>. <<Neither heavier mix gains>>. Those two buyers plan
        each move anew, unlike our other bots, but a control shows that this <<by itself makes no clear difference>>.
        Last, we bred a challenger against the cavalry buyer, with any tastes allowed. It gained {gain(reply.gain)}
        points, and {pct(part(reply.bought, 1), 0)} of its own purchases were cavalry.""",
        all(0 < each.gain < 0.01 for each in guards.values()),
        all(each.gain.low < 0 and each.gain < 0.01 for mix in heavy for each in mix.values()),
        all(each.gain.low < 0 < each.gain.high for each in control.values()),
    )
    rows = [
        (
            label,
            span(part(each.bought, 0) for each in mix.values()),
            *(gain(each.gain) for each in mix.values()),
        )
        for label, mix in mixes.items()
    ]
    caption = f"""The points that a mix gains in duels against a buyer of cavalry, in each field. The first row is from
    {num(GAMES[2])} games for each figure, and the others from {MIXED}."""
    paper.table("mixes", caption, ("Mix", "Infantry bought", *map(str.capitalize, guards)), rows)
    beaten = max(study(duel).gain, reply.gain)
    figure = f"keeping to infantry costs {losses(found['Only infantry', 2].values())} points with two players"
    common.sampled(
        paper,
        "Is infantry worth buying?",
        "A few to defend with, at most, for bots that do not plan ahead to fortify.",
        figure,
        beaten,
    )
    answer = "Little with two players, where buying only cavalry is nearly best."
    figure = f"the best of three fixed mixes gains at most {gain(max(each.gain for each in guards.values()))} points"
    common.sampled(paper, "Does buying add strategy?", answer, figure, beaten)
    return f"""In a game for two, keeping to infantry costs a player {losses(found["Only infantry", 2].values())}
    points. Buying only cavalry is nearly best: the best of three fixed mixes gained at most
    {gain(max(each.gain for each in guards.values()))} points over it, and a bred challenger {gain(reply.gain)}."""


def luck(paper: Paper) -> None:
    """Add whether the dice decide fewer games than in classic Risk, and what elites do to the seats."""
    paper.section("Is there less luck in a whole game?", 2)
    setups = {(2, "Classic"): BOXED, (2, "Elite"): setup(2), (4, "Classic"): DEALT[4], (4, "Elite"): setup(4)}
    early: dict[Any, Any] = {
        key: [f.early_leader for f in study(s).fields.values()] for key, s in setups.items()
    }
    deal: dict[Any, Any] = {
        key: deal_share(s, classic_games.DEALS[key[0]]).values() for key, s in setups.items()
    }
    paper.say(
        f"""If the dice mattered less, an early lead would be safer, and the deal would count for more. @signs
        compares both with classic Risk, whose fields are those of {paper.cite(ON_CLASSIC)}. The leader is the player
        with the most territories. We measure the deal by playing each one several times, and finding how much of the
        variance in who wins it explains. <<On each sign, the ranges of the two games overlap>>, so we find no
        consistent change. That is weak evidence, and the deal may well count for more in a duel. The first player's
        edge in a duel <<remains in each field>>. It <<is far larger than in classic Risk with the trained bot, and
        about the same with the untrained one>>, so elites may make the first strike matter more.""",
        all(
            min(sign[n, "Elite"]) < max(sign[n, "Classic"])
            and min(sign[n, "Classic"]) < max(sign[n, "Elite"])
            for sign in (early, deal)
            for n in TABLES
        ),
        all(won.low > 0.6 for won in study(setup(2)).wins(0)),
        [round((won - study(BOXED).pooled.wins[0]) * 5) for won in study(setup(2)).wins(0)] == [1, 0],
    )
    rows = [
        (f"The leader after {EARLY} turns each wins", *map(span, early.values())),
        ("Variance that the deal explains", *map(span, deal.values())),
        ("The first player wins", *(span(study(each).wins(0)) for each in setups.values())),
    ]
    headings = ("", *(f"{rules} {TABLES[n].lower()}" for n, rules in setups))
    paper.table(
        "signs",
        f"""Two signs of less luck, and the first move. Each range runs over the fields, and each figure in it is good
        to {points(max(x.high - x for each in (*early.values(), *deal.values()) for x in each), 0)} points.""",
        headings,
        rows,
    )


def sensitivity(paper: Paper) -> None:
    """Add the loss from keeping to infantry under other rules."""
    cases: dict[str, dict[str, Any]] = {
        "if infantry may fortify without limit": {"fortify": "unlimited"},
        "if the owner may give up any unit": {"casualties": "owner"},
    }
    found = {
        case: games.habit(setup(2), INFANTRY, None, 1000, **settings).values()
        for case, settings in cases.items()
    }
    told = ", and ".join(f"{losses(each)} points {case}" for case, each in found.items())
    paper.say(
        f"""In duels between the same bots, keeping to infantry costs {told}. So <<neither a far stronger right to
        fortify nor the other casualty rule redeems buying only infantry>>. We did not try mixes under them.""",
        all(each.gain.high < -0.1 for habits in found.values() for each in habits),
    )
