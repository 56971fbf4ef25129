"""The paper that `report` writes. Its words follow from its numbers, and a part that it cannot write says why."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from exactrisk.base.chance import Exact
from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.limits import MAX_SECONDS, within
from exactrisk.base.progress import track
from exactrisk.base.version import VERSION
from exactrisk.battles.battle import battle
from exactrisk.battles.win_table import win_table
from exactrisk.boards.board import Board
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.combat.solvers import combat_for
from exactrisk.fairness.measures import MeasureLike
from exactrisk.fairness.metrics.ranges import largest_size
from exactrisk.fairness.metrics.value_of_skill import value_of_skill
from exactrisk.fairness.tuning.knobs import dice_near
from exactrisk.fairness.tuning.targets import Target
from exactrisk.fairness.tuning.tune import tune
from exactrisk.fairness.whole_games import balance, board_tuning
from exactrisk.games import overwhelm
from exactrisk.output.papers import boards, closing, exhibits, modelled, theorems, whole_games
from exactrisk.output.papers.exhibits import EVEN, LARGE, NEAR, SIZE, basis, exactness, lean, value_of
from exactrisk.output.papers.literature import battle_checks, chain_checks, check_table
from exactrisk.output.papers.mathematics import mathematics
from exactrisk.output.papers.modelled import STRONGEST
from exactrisk.output.papers.paper import FalseClaim, Paper
from exactrisk.output.papers.saving import check_paper_path, source_folder
from exactrisk.output.papers.subject import SECTIONS, Request, Subject
from exactrisk.output.papers.units import Purchases, worth
from exactrisk.output.papers.wording import fraction, listing, name, num, pct, points
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import ROLES, Rules
from exactrisk.rules.respelling import setting_name

_MOST_ARMIES = 70  # a side, in the search for what skill is worth
_MAP_SIZE = 20


def _theorems(paper: Paper, rules: Rules, classic: bool) -> str:
    """The limit law, or why these rules have none; and for classic Risk the other two theorems."""
    has_rounds = combat_for(rules).has_rounds
    if has_rounds and not battle(LARGE, 2, rules, exact=exactness(rules)).win:
        paper.say(
            f"Even {LARGE} attackers cannot beat 2 defenders, so there is no law for the attackers needed."
        )
        return ""
    try:
        finding = theorems.limit_law_theorem(paper, rules)
    except (FalseClaim, TooLarge):
        raise
    except ExactRiskError as error:
        reason = error.cause if has_rounds else "A battle here has no rounds."
        paper.say(
            f"""In many variants, the attacker's losses in a very large battle follow a normal distribution. That
            result is called the _limit law_, and it has no meaning for these rules. {name(reason)}"""
        )
        return ""
    if classic:
        theorems.closed_form_theorem(paper)
        paper.say("Classic dice are not even, but some that are close to them are.")
        theorems.even_round_theorem(paper)
    return finding


def _one_round(paper: Paper, rules: Rules) -> None:
    paper.section("What does one round do?", 2)
    most = rules.attacker.dice, rules.defender.dice
    counts = sorted({(a, d) for a in (1, min(2, most[0]), most[0]) for d in (1, most[1])}, reverse=True)
    chances = {dice: theorems.defenders_lost(*dice, rules) for dice in counts}
    losses = range(max(max(each) for each in chances.values()) + 1)
    rate = value_of(exhibits.ATTRITION, rules)
    if rate is None or rate == math.inf:
        finding = f"When both sides roll all their dice, no roll kills {'a defender' if rate else 'anyone'}."
    else:
        finding = f"""When both sides roll all their dice, the attacker loses {num(rate, 3)} units for each that it
        kills. Below 1, this _attrition_ favours the attacker in large battles, and above 1 it favours the defender."""
    paper.say(f"@round gives a round between plain units. {finding}")
    show = fraction if len(losses) <= 4 else pct
    paper.table(
        "round",
        "The chance that the defender loses each number of units in one round.",
        ("Units rolling", *(f"Loses {lost}" for lost in losses)),
        [(f"{a} v {d}", *(show(each[lost]) for lost in losses)) for (a, d), each in chances.items()],
    )
    dice = [rules.units[0].die(role) for role in ROLES]
    if not (rules.attacker.steps or rules.defender.steps) and all(die.is_fair for die in dice):
        theorems.closed_forms(paper, rules)
        paper.say(f"The plain units have $a = {len(dice[0].faces)}$ and $d = {len(dice[1].faces)}$.")


def _who_is_favoured(paper: Paper, rules: Rules, classic: bool) -> str:
    """Equal and unequal armies, beside classic Risk where that differs."""
    paper.section("Who is favoured?", 2)
    variants = {"These rules": rules, "Classic Risk": load_rules("classic")}
    equal = {label: exhibits.equal_armies(each) for label, each in variants.items()}
    if equal["These rules"] == equal["Classic Risk"]:
        del variants["Classic Risk"], equal["Classic Risk"]
    own, even = equal["These rules"], value_of(exhibits.BREAK_EVEN, rules)
    finding = (
        f"Between armies of {SIZE} the attacker wins {pct(own[SIZE])} of battles, which {lean(own[SIZE])}."
    )
    larger = f"With {LARGE} a side it wins {pct(own[LARGE])}, which {lean(own[LARGE])}."
    if "Classic Risk" in equal:
        usual = equal["Classic Risk"]
        beside = f"In classic Risk those chances are {pct(usual[SIZE])} and {pct(usual[LARGE])}."
    else:
        beside = "" if classic else "Equal plain armies have just the same chances as in classic Risk."
    needed = f"takes {even} attackers" if even else "is out of reach for any attack that we tried"
    dead = ""
    if both := battle(SIZE, SIZE, rules, exact=exactness(rules)).both_die:
        dead = (
            f"Both sides die in {pct(both)} of battles of {SIZE} v {SIZE}, which is no win for the attacker."
        )
    paper.say(
        f"""We call a battle between equal armies fair if the attacker's chance is within {points(NEAR)} points of a
        half. {finding} {larger} {beside} {dead} An even chance against {SIZE} defenders {needed}. @metrics has the
        main measures, @equal follows equal armies as they grow, and @odds maps the unequal ones."""
    )
    paper.verdict(
        "Who is favoured between equal armies?",
        f"A battle of {SIZE} v {SIZE} {lean(own[SIZE])}, and one of {LARGE} v {LARGE} {lean(own[LARGE])}.",
        f"the attacker wins {pct(own[SIZE])} and {pct(own[LARGE])}",
        basis=basis(rules),
    )
    exhibits.side_by_side(paper, "metrics", "Battles between plain armies.", variants, exhibits.USUAL)
    best = [rules.ranked(role)[-1] for role in ROLES]
    if best != [rules.units[0]] * 2 and combat_for(rules).plain_dice:
        kinds = [unit.name for unit in best]
        equal = {("Plain armies" if label == "These rules" else label): line for label, line in equal.items()}
        equal[" v ".join(kinds)] = exhibits.equal_armies(rules, *kinds)
    caption = "The attacker's chance between equal armies, each of one kind of unit."
    paper.figure("equal", caption, exhibits.curves("Units a side", "The attacker wins", equal))
    odds = exhibits.drawn(
        win_table(_MAP_SIZE, _MAP_SIZE, rules, exact=exactness(rules)), height=3.3, width=4.8
    )
    paper.figure("odds", "The attacker's chance in each battle between plain armies.", odds)
    return finding


def _skill_size(rules: Rules) -> int:
    kinds = len(rules.units)
    if combat_for(rules).plain_dice:  # units with the same die are then alike
        kinds = max(len({unit.die(role) for unit in rules.units}) for role in ROLES)
    fits = max((n for n in range(1, SIZE + 1) if math.comb(n + kinds, n) <= _MOST_ARMIES), default=1)
    return largest_size(rules, fits)


def _luck_and_skill(paper: Paper, rules: Rules) -> str:
    paper.section("How much is luck, and how much is skill?", 2)
    upset, larger = value_of(exhibits.UPSET, rules), SIZE * 3 // 2
    answer = f"An army of {SIZE} beats one of {larger} in {pct(upset)} of battles."
    classic = value_of(exhibits.UPSET, load_rules("classic"))
    beside = f" In classic Risk it is {pct(classic)}." if upset != classic else ""
    paper.say(
        f"""*Luck.* The more a battle turns on luck, the more often the smaller army wins it. {answer} That is the mean
        of its chances in attack and in defence.{beside}"""
    )
    paper.verdict("How often does the smaller army win?", answer + beside, pct(upset), basis=basis(rules))
    finding = _length(paper, rules)
    size = _skill_size(rules)
    skill = value_of_skill(rules, up_to=size, exact=exactness(rules))
    role, gain, gain_at = "attacker", skill.attacker_gain, skill.attacker_gain_at
    if skill.defender_gain > gain:
        role, gain, gain_at = "defender", skill.defender_gain, skill.defender_gain_at
    scope = f"the {skill.battles:,} battles with up to {size} units a side"
    answer = "Best play gains nothing over a simple rule of thumb."
    told = f"In {scope}, best play gains nothing over it for either side."
    if gain:
        answer = f"Best play gains at most {points(gain)} points over a simple rule of thumb."
        told = f"""It and best play give different chances in {pct(skill.differ)} of {scope}. Against an opponent who
        plays best, the most that a side gains by playing best too is {points(gain)} points, for the {role} in
        {name(gain_at)}."""
    paper.say(f"*Skill.* {STRONGEST} {told}")
    paper.verdict(
        "Does skill matter within a battle?",
        answer,
        f"{points(gain)} points, up to {size} a side",
        basis=basis(rules),
    )
    return f"{finding} In battles of up to {size} a side, {answer[0].lower()}{answer[1:]}"


def _length(paper: Paper, rules: Rules) -> str:
    if rules.reshape:
        paper.say("*Length.* These rules pick a battle's ending at once, so it has no rounds to count.")
        return ""
    rounds = battle(SIZE, SIZE, rules, exact=exactness(rules)).rounds
    if rounds.endless:
        finding = f"A battle of {SIZE} v {SIZE} has no end {pct(rounds.endless)} of the time."
        paper.say(f"*Length.* {finding} We count such a battle as held by the defender.")
        return finding
    if rounds.mean != 1:
        paper.say(
            f"""*Length.* A battle of {SIZE} v {SIZE} takes {num(rounds.mean, 1)} rounds on average, and nine in ten
            are over within {rounds.quantile(Exact(9, 10))}."""
        )
    return ""


def _leads(least: int | None, most: int | None) -> str:
    if least is None:
        return "any" if most is None else f"{num(most)} or less"
    if most is None:
        return f"{num(least)} or more"
    return num(least) if least == most else f"{num(least)} to {num(most)}"


def _cards(paper: Paper, rules: Rules) -> str:
    paper.section("Who is favoured, and do the cards matter?", 2)
    start, rolls = showdown_of(rules).start, showdown_of(rules).max_rolls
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


def _recruits(paper: Paper, rules: Rules) -> str:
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


_MOST_OPTIONS = 12
_MOST_TRIES, _TRIES_WITH_PHASES = 250, 30
_ROLLS_TO_LIST = 1_000_000  # over a whole search, so that large dice get fewer tries
_BATTLES = {f"{SIZE} v {SIZE}": exhibits.EQUAL, f"{LARGE} v {LARGE}": exhibits.EQUAL_LARGE}
_SHARES = {"Cards decide": "cards decide", "Recruits from the best face": "jackpot share"}


def _headline(label: str, measure: MeasureLike, rules: Rules) -> exhibits.Headline:
    """The conclusion that a chance is fair, or favours the side that it does."""
    now = value_of(exhibits.Metric(label, measure), rules)
    if abs(now - EVEN) <= NEAR:
        target = Target(measure, EVEN, within=NEAR)
    else:
        target = Target(measure, above=EVEN + NEAR) if now > EVEN else Target(measure, below=EVEN - NEAR)
    return exhibits.Headline(label, target)


def _headlines(rules: Rules, purchase: Purchases | None) -> list[exhibits.Headline]:
    combat = combat_for(rules)
    if not combat.has_rounds:
        headlines = [_headline("Equal armies", f"{combat.starting_army} v {combat.starting_army}", rules)]
        for label, measure in _SHARES.items():
            high = value_of(exhibits.Metric(label, measure), rules) > EVEN
            target = Target(measure, above=EVEN) if high else Target(measure, at_most=EVEN)
            headlines.append(exhibits.Headline(label, target))
        return headlines
    measures = {label: metric.measure for label, metric in _BATTLES.items()}
    if purchase is not None:
        budget = purchase.budgets[len(purchase.budgets) // 2]
        measures[f"Both buy with {num(budget)}"] = lambda each: purchase.win(budget, each)
    return [_headline(label, measure, rules) for label, measure in measures.items()]


def _sensitivity(paper: Paper, rules: Rules, purchase: Purchases | None) -> None:
    """The main results under each option of the rules. `purchase` adds one of its budgets to them."""
    readings = {}
    for option, effect in rules.available_options.items():
        with suppress(ValueError):  # it contradicts an option in force
            if option not in rules.options:
                readings[f"{option}: {effect}" if effect else option] = rules.adjusted(option)
    readings = dict(list(readings.items())[-_MOST_OPTIONS:])  # a file's own options come last
    if readings:
        caption, others = "The attacker's chance under each option.", ""
        if not combat_for(rules).has_rounds:
            caption = "The attacker's chance, and two other shares, under each option."
            others = ", or if another share crosses a half"
        flips = exhibits.flip_table(paper, caption, rules, _headlines(rules, purchase), readings)
        under = len({reading for _, reading in flips})
        paper.say(
            f"""The rules come with _options_, which are other readings of them or small changes to them. @readings
            repeats the main results under {len(readings)} options, one at a time. A conclusion _flips_ if a battle that
            was fair, or favoured one side, no longer does{others}. That happens under {under or "none"} of them. Two
            options together may flip what neither does alone."""
        )
    else:
        paper.say(
            "These rules offer no options, so there is no other reading under which to repeat the results."
        )
    if 0 < rules.stay_behind < SIZE:
        counted = battle(SIZE, SIZE, rules, on_territory=True).win
        paper.say(
            f"""The way of counting matters too. If {SIZE} attackers include the {rules.stay_behind} that must stay
            behind, they beat {SIZE} defenders {pct(counted)} of the time, which {lean(counted)}."""
        )


def _tries(rules: Rules) -> int:
    """How many rule sets to try, from the sorted rolls of a round with one more die a side."""
    rolls = math.prod(
        math.comb(len(rules.units[0].die(role).faces) + rules.side(role).dice, rules.side(role).dice + 1)
        for role in ROLES
    )
    return max(12, min(_MOST_TRIES, 2 * _ROLLS_TO_LIST // rolls))


def _search_terms(rules: Rules) -> dict[str, Any]:
    if not combat_for(rules).plain_dice:
        return {"max_tries": _TRIES_WITH_PHASES}
    plain = setting_name(rules.units[0].name)
    vary: dict[str, object] = {"ties": None}
    for role, use in zip(ROLES, ("attack", "defence"), strict=True):
        dice, die = rules.side(role).dice, rules.units[0].die(role)
        vary[f"{role}_dice"] = [count for count in (dice - 1, dice + 1) if count]
        # A loaded die has no next size, so plain dice are tried in its place.
        sides = len(die.faces) if die.is_fair else 6
        setting = f"{role}_sides" if die == rules.side(role).plain else f"{plain}_{use}"
        vary[setting] = dice_near(sides)
    return {"vary": vary, "max_tries": _tries(rules)}


def _even_dice(paper: Paper, rules: Rules) -> str:
    """The smallest change that makes equal plain armies even, and its measured effect."""
    if not combat_for(rules).has_rounds:
        paper.say(
            """*The battle.* These rules have no prices or battle dice to adjust. A change to the cards or to
            recruiting alters how armies grow, and should be judged by whole games. So we advise none from battles."""
        )
        return ""
    aim = f"within {points(NEAR)} points of even at both {SIZE} and {LARGE} a side"
    before = [value_of(metric, rules) for metric in _BATTLES.values()]
    if all(abs(win - EVEN) <= NEAR for win in before):
        paper.say(f"*The battle.* Equal plain armies are already {aim}, so we advise no change.")
        return "Battles between equal armies are already fair, so we advise no change to them."
    targets = [Target(metric.measure, EVEN, within=NEAR) for metric in _BATTLES.values()]
    found = tune(rules, targets, top=3, max_changes=2, exact=exactness(rules), **_search_terms(rules))
    cut = "" if found.complete else " The search was cut short, and tried the smallest changes first."
    search = f"*The battle.* We changed up to two settings at a time, to bring equal plain armies {aim}.{cut}"
    if not found.met:
        paper.say(
            f"{search} None of the {found.tried:,} sets of rules that we tried does so, and we advise none."
        )
        return "No small change that we tried makes battles between equal armies fair."
    best = found.candidates[0]
    effect = f"from {pct(before[0])} to {pct(value_of(exhibits.EQUAL, best.rules))}"
    finding = f"""For even battles, set `{name(best.changes)}`, which moves the attacker's chance between armies of
    {SIZE} {effect}."""
    paper.say(
        f"""{search} @search has the best results. {exhibits.SETTINGS} {finding} @effect shows what else that changes.
        Take this advice only if even battles are the aim: a game may want to reward attack, or a stronghold to
        resist it."""
    )
    rows = [
        (each.changes, *map(pct, each.values.values()))
        for each in [found.start, *(each for each in found.candidates if each.size)]
    ]
    caption = f"""The rules as they are and, of the {found.tried:,} rule sets tried, the nearest that meet the
    targets, smallest change first."""
    paper.table("search", caption, ("Change", *_BATTLES), rows)
    caption = f"The measured effect of `{name(best.changes)}`."
    exhibits.side_by_side(
        paper, "effect", caption, {"As given": rules, "Changed": best.rules}, exhibits.USUAL
    )
    answer = f"Set `{name(best.changes)}`."
    paper.verdict(
        "What would make equal armies even?", answer, f"{SIZE} v {SIZE} goes {effect}", basis=basis(rules)
    )
    return finding


_SECONDS_FOR_ONE_SOLVE = 10


class _Study:
    """Writes the sections that were chosen. The later ones depend on what the earlier ones found."""

    def __init__(self, subject: Subject, paper: Paper) -> None:
        self.subject, self.paper, self.rules = subject, paper, subject.rules
        self.on_dice = bool({"battles", "theorems"} & set(subject.sections)) or not subject.of_a_map
        self.played: balance.Balance | None = None
        self.findings: dict[str, list[str]] = {}  # by section, for the abstract and the conclusion
        self.failed: list[str] = []

    @cached_property
    def purchase(self) -> Purchases:
        return Purchases(self.rules)

    def _games(self, paper: Paper, board: Board) -> str:
        with within(MAX_SECONDS):
            self.played = balance.balance(board, self.rules, bots=self.subject.bots, **self.subject.playing)
        if self.played.interrupted:
            raise KeyboardInterrupt
        return whole_games.whole_games(paper, self.played)

    def _map_changes(self, paper: Paper) -> str:
        assert self.played is not None
        with within(MAX_SECONDS):
            return whole_games.map_changes(paper, board_tuning.tuned(self.played._study))

    def _part(self, section: str, about: str, write: Callable[..., str | None], *subjects: Any) -> None:
        """Add a piece of a section and keep any finding that it returns, or else say why it is missing."""
        try:
            with within(_SECONDS_FOR_ONE_SOLVE), self.paper.all_or_nothing():
                if finding := write(self.paper, *subjects):
                    self.findings.setdefault(section, []).append(finding)
        except FalseClaim:
            raise
        except ExactRiskError as error:
            self.failed.append(about)
            self.paper.say(f"_The part on {about} could not be completed._ {name(error)}")

    def write(self, section: str) -> None:
        """Add a section."""
        paper, rules, board, part = self.paper, self.rules, self.subject.board, partial(self._part, section)
        paper.section(self.subject.heading(section))
        if section == "mathematics":
            part("the model of a battle", mathematics, rules)
        elif section == "theorems":
            part("the limit law", _theorems, rules, self.subject.is_classic)
        elif section == "battles" and not combat_for(rules).has_rounds:
            part("the cards", _cards, rules)
            part("recruiting", _recruits, rules)
        elif section == "battles":
            if combat_for(rules).plain_dice:
                part("one round", _one_round, rules)
            part("who is favoured", _who_is_favoured, rules, self.subject.is_classic)
            part("luck and skill", _luck_and_skill, rules)
        elif section == "units" and len(rules.units) == 1:
            paper.say("These rules have one kind of unit, so there is none to price.")
        elif section == "units":
            part("the exchange rates", worth, rules)
            part("the purchase of armies", lambda paper: self.purchase.results(paper))
        elif section == "board":
            part("the map's shape", boards.shape, board)
            part("the costs of continents", boards.continent_prices, board, rules)
        elif section == "games":
            part("whole games", self._games, board)
        elif section == "published":
            part("the published values", _published)
        elif section == "sensitivity":
            if paper.has("continents"):
                part("other costs of continents", boards.pricing_sensitivity, board, rules)
            if self.on_dice or not paper.has("continents"):
                part("other options", _sensitivity, rules, self.purchase if paper.has("purchases") else None)
        else:
            self._advice()

    def _advice(self) -> None:
        paper, part = self.paper, partial(self._part, "advice")
        paper.say(
            """Advice is a claim like any other, so we applied each change and measured again before printing it. Each
            was tested alone, against the game as it is now. What is already fair gets no advice."""
        )
        if self.played is not None:
            part("changes to the seats", whole_games.seat_changes, self.played)
            if self.subject.of_a_map and self.played.wins:
                part("changes to the map", self._map_changes)
        elif self.subject.of_a_map:
            paper.say("Advice on a map needs whole games, and this paper has none.")
        if paper.has("purchases"):
            part("changes to the units", self.purchase.changes)
        elif self.on_dice:
            part("changes to the dice", _even_dice, self.rules)


def _published(paper: Paper) -> None:
    paper.say(
        """@published checks the solver against chances that others have published for classic Risk. We computed them
        again while building this paper. That tests the program, and cannot show that a rules file says what its author
        meant."""
    )
    check_table(paper, "Published chances and ours, to the same digits.", battle_checks() + chain_checks())


def _introduce(paper: Paper, subject: Subject, about: str) -> None:
    rules, chosen = subject.rules, subject.sections
    told = ""
    if rules.description:
        told = f" The rules' own file describes them so: “{name(rules.description)}”"
        if rules.source:
            told += f" It gives their source as “{name(rules.source)}”."
    paper.introduction(
        f"""In Risk and games like it, players take turns to gain units, place them on a map of territories, and attack
        their neighbours. A small change to the rules or the map can tilt such a game in ways that are hard to see in a
        few evenings of play. This paper asks whether {about}.{told}"""
    )
    meanings = {
        "a battle is fair if equal armies have about equal chances": "battles" in chosen,
        "prices are fair if two players with the same budget have about equal chances": paper.has(
            "purchases"
        ),
        "a map's bonuses are fair if each is in proportion to what it costs to earn": paper.has("continents"),
        "a whole game is fair if each player wins equally often, whoever moves first": paper.has("seats"),
    }
    if used := [meaning for meaning, applies in meanings.items() if applies]:
        paper.introduction(f"Fairness can mean several things. Here {'; '.join(used)}.")
    modelled.earlier_work(paper)


def _limits(paper: Paper, subject: Subject, failed: list[str]) -> None:
    paper.section("Limits")
    battles = bool({"battles", "units", "theorems"} & set(subject.sections))
    closing.limits(paper, subject.rules, battles, paper.has("seats"), subject.board)
    absent = [
        each.about
        for section, each in SECTIONS.items()
        if section not in subject.sections and (section != "units" or len(subject.rules.units) > 1)
    ]
    if absent:
        paper.item(
            f"This paper leaves out {listing(absent)}. The option `--sections all` adds what is left out."
        )
    if failed:
        paper.item(f"We could not study {listing(failed)}, for the reasons given above.")


def study(subject: Subject) -> Paper:
    """The paper on a subject."""
    rules, board, asked = subject.rules, subject.board, subject.asked
    called = "classic Risk" if rules.label == "classic" else rules.label
    title, about = f"The fairness of {called}", f"the game _{name(called)}_ is fair"
    if subject.of_a_map and board is not None:
        title = f"The fairness of the map {board.label}"
        about = f"the map _{name(board.label)}_ is fair under the rules of _{name(called)}_"
    subtitle = f"A study under the rules of {called}" if subject.of_a_map and not asked.title else ""
    paper = Paper(asked.title or title, subtitle, asked.author or f"Generated by exactrisk {VERSION}")
    paper.section("The rules as modelled")
    modelled.rules_as_modelled(paper, rules, "games" in subject.sections)
    work = _Study(subject, paper)
    for section in track(subject.in_order, "Writing the paper"):
        work.write(section)
    _limits(paper, subject, work.failed)
    _introduce(paper, subject, about)
    advised = work.findings.pop("advice", [])
    found = [sentence for sentences in work.findings.values() for sentence in sentences]
    played = work.played is not None
    scope = "" if played else "These findings are not about whole games, since we played none."
    if found or advised:
        paper.section("Conclusion")
        closing.conclusion(paper, [f"We asked whether {about}.", *found, scope], advised)
    how = "exactly" if basis(rules) == "exact" else "with rounded numbers, but no sampling"
    method = f"We solve battles {how}, with best play on both sides."
    seeds = ""
    if played:
        method += " We also sample whole games between computer players."
        seeds = f"the seed {asked.seed}, and the seeds after it to test advice and to replay deals"
    headlines = [each[-1 if section == "units" else 0] for section, each in work.findings.items()]
    unused = (
        f"Not used: this paper takes no account of {name(subject.not_used)}. " if subject.not_used else ""
    )
    paper.abstract(f"{unused}We ask whether {about}. {method} {' '.join([*headlines, *advised, scope])}")
    closing.reproduce(paper, subject.command, rules, seeds)
    if "saved-" in subject.command:
        paper.say(
            "A file whose name starts with _saved_ stands for an object that was given in Python, once saved."
        )
    return paper


def write(asked: Request) -> None:
    """Check a request, and write its paper."""
    folder = None if asked.keep_source is None else source_folder(asked.keep_source)
    check_paper_path(asked.path, folder)
    study(Subject(asked)).save(asked.path, folder)
