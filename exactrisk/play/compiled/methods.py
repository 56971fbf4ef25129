"""Choosing how the compiled engine settles the battles of a match, and copying in the rules that this needs."""

from __future__ import annotations

from exactrisk.combat.showdown.cards import showdown_of, turning_leads, win_chance
from exactrisk.combat.solvers import combat_for
from exactrisk.play.compiled import layout, support
from exactrisk.play.compiled.layout import ENDINGS, ROUNDS, SHOWDOWN, VOLLEYS, MatchRecord
from exactrisk.play.compiled.records import Array
from exactrisk.play.match import NO_CAP, Match
from exactrisk.rules.die import Die
from exactrisk.rules.model import Rules
from exactrisk.rules.parts import ROLES, RoundPhase
from exactrisk.rules.tables.showdown import Showdown

_MOST_ROUNDS = 10_000  # after which dice that never hit are given up


def _phases(match: Match, rules: Rules) -> list[RoundPhase]:
    """The phases in which a unit that can enter play rolls."""
    return [phase for phase in rules.combat.phases if set(match.kinds) & {*phase.units[0], *phase.units[1]}]


def _is_volley(match: Match, rules: Rules) -> bool:
    """Whether a round is one exchange of fire, with nothing in it that `dice.py` does not know."""
    phases, units = _phases(match, rules), [rules.unit(name) for name in match.kinds]
    if len(phases) != 1 or phases[0].mechanic == "paired" or phases[0].first_round_only:
        return False
    dice = [unit.die(role) for unit in units for role in ROLES]
    fair = rules.ties == "defender" and all(die == Die.fair(len(die.faces)) for die in dice)
    extras = [each for side in (rules.attacker, rules.defender) for each in (*side.bonuses, *side.steps)]
    # A modifier can level two kinds, and the engine gives units up in the order of the match's own rules.
    orders = [
        [[u.name for u in each.ranked(role) if u.name in match.kinds] for role in ROLES]
        for each in (rules, match.rules)
    ]
    return (
        (fair or phases[0].mechanic != "sums")
        and (phases[0].casualties == "owner" or len(units) == 1)
        and rules.combat.rounding in ("nearest", "weighted")
        and all(unit.hit_points == 1 for unit in units)
        and orders[0] == orders[1]
        and not extras
    )


def method(match: Match, rules: Rules) -> int:
    """How a battle of a match is settled under one of its crossings' rules."""
    if not combat_for(rules).has_rounds:
        return SHOWDOWN
    if _is_volley(match, rules):
        return VOLLEYS
    paired = all(phase.mechanic == "paired" for phase in _phases(match, rules))
    return (
        ROUNDS if rules.resumable and paired and not combat_for(rules).chooses_dice(match.play) else ENDINGS
    )


def _load_showdown(to: MatchRecord, rules: Showdown) -> None:
    to.has_showdown, table = True, to.showdown_rules
    table.token, table.rounding = rules.token, support.ROUNDINGS.index(rules.rounding)
    table.leads = leads = sorted((turning_leads(rules) * 3)[:3])
    table.chances = [float(win_chance(lead, rules)) for lead in (leads[0] - 1, *leads)]
    table.losses = [share.as_integer_ratio() for share in (rules.winner_loss, rules.loser_loss)]


def _load_volleys(crossing: Array, match: Match, rules: Rules) -> None:
    (phase,), combat = _phases(match, rules), rules.combat
    for side, role in enumerate(ROLES):
        for kind, unit in enumerate(map(rules.unit, match.kinds)):
            target = unit.target(role) if phase.mechanic == "target" else None
            crossing["hit"][side, kind] = (
                target.chance(unit.die(role)) if target else unit.kill_rate(role) or 0
            )
            if unit.name in phase.units[side]:
                crossing["rolls"][side, kind] = phase.dice_each or unit.dice
            crossing["sides"][side, kind] = len(unit.die(role).faces)
    losing: dict[int | str, int] = {"all": NO_CAP, "difference": layout.BY_MARGIN}
    crossing["loser_loses"] = losing.get(combat.loser_loses, combat.loser_loses)
    crossing["luck"] = combat.luck if phase.mechanic == "rate" else 1
    crossing["sums"], crossing["weighted"] = phase.mechanic == "sums", combat.rounding == "weighted"
    crossing["rounds"], crossing["least"] = combat.rounds or _MOST_ROUNDS, combat.min_attackers
    crossing["keeps"] = combat.attacker_keeps
    crossing["spares_defender"] = combat.if_both_die == "defender-survives"


def _load_rounds(crossing: Array, match: Match, rules: Rules) -> None:
    """Only a few units of each kind matter to a round, so large armies share the rounds of small ones."""
    sides, combat, plain_dice = (rules.attacker, rules.defender), rules.combat, combat_for(rules).plain_dice
    bonuses = [bonus for side in sides for bonus in side.bonuses]
    crossing["reach"] = rules.attacker.dice, rules.defender.dice + (0 if rules.occupy else 1)
    if not plain_dice:
        dice = max(side.dice for side in sides) + sum(abs(bonus.more_dice) for bonus in bonuses)
        each = sum(
            phase.dice_each or max(unit.dice for unit in rules.units) for phase in _phases(match, rules)
        )
        crossing["reach"] = dice * each + combat.min_attackers + combat.attacker_keeps
    if any(bonus.when for bonus in bonuses):  # the lead can change hands between two phases
        crossing["leads"] = max(crossing["reach"]) if len(_phases(match, rules)) > 1 else 1
    crossing["only_rollers"] = rules.casualties == "die" and plain_dice
    few = max(crossing["reach"]) <= layout.FEW
    crossing["is_plain"] = few and len(match.kinds) == 1 and not crossing["leads"]


def load_battles(to: MatchRecord, match: Match) -> None:
    """Say how each crossing's battles are settled."""
    rules = match.rules
    if not combat_for(rules).has_rounds:
        _load_showdown(to, showdown_of(rules))
    to.dice = rules.attacker.dice, rules.defender.dice
    for row, role in zip(to.ranked, ROLES, strict=True):
        row[: len(match.kinds)] = [
            match.kinds.index(u.name) for u in rules.ranked(role) if u.name in match.kinds
        ]
    for crossing, its in zip(to.crossings, match.crossings, strict=False):
        way = crossing["method"] = method(match, its)
        crossing["dice"], crossing["floor"], crossing["reach"] = its.attacker.dice, not its.occupy, NO_CAP
        # The bots can break off no other kind of battle, and cannot tell that the rules have called one off.
        to.by_rounds &= way == ROUNDS and not its.combat.match_dice and its.combat.min_attackers == 1
        if way == ROUNDS:
            _load_rounds(crossing, match, its)
        elif way == VOLLEYS:
            _load_volleys(crossing, match, its)
