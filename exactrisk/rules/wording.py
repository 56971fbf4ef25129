"""The rules of a battle in words, as results show them."""

from __future__ import annotations

from collections.abc import Sequence

from exactrisk.rules.forms import in_words
from exactrisk.rules.parts import ROLES, CombatSystem, RoundPhase, Unit
from exactrisk.rules.tables.battle import PICKED_BY, TIES


def counted_once(options: Sequence[str]) -> str:
    """What a user is told who gives an option twice, perhaps hoping for twice its effect."""
    return " ".join(f"The option {name} was given twice, and counts once." for name in options)


def _who(phase: RoundPhase, units: Sequence[Unit]) -> str:
    def named(names: Sequence[str]) -> str:
        return (
            "all units" if len(names) == len(units) else ", ".join(u.plural for u in units if u.name in names)
        )

    if len(set(phase.units)) == 1:
        return named(phase.units[0])
    sides = zip(ROLES, phase.units, strict=True)
    return " and ".join(f"{named(names)} of the {role}" for role, names in sides if names)


def _phase(phase: RoundPhase, combat: CombatSystem, units: Sequence[Unit], tie: str) -> str:
    who = _who(phase, units)
    loss = in_words(combat, "loser_loses") or f"{combat.loser_loses} of its units"
    words = {
        "paired": f"{who} may roll, and the dice are paired",
        "target": f"{who} roll together against their target numbers",
        "sums": f"{who} roll, the side with the lower sum loses {loss}, and {TIES[tie]}",
        "rate": f"{who} fire together at their kill rates, with luck {float(combat.luck):g}, "
        + in_words(combat, "rounding"),
    }[phase.mechanic]
    if phase.dice_each:
        words += f", with {phase.dice_each} for each unit"
    if len(units) > 1:
        words += f"; {PICKED_BY[phase.casualties]}"
    return f"in the first round only, {words}" if phase.first_round_only else words


def phases(combat: CombatSystem, units: Sequence[Unit], tie: str) -> dict[str, str]:
    """Each phase in a sentence."""
    if len(combat.phases) == 1:
        return {"Round": _phase(combat.phases[0], combat, units, tie)}
    words = {}
    for number, phase in enumerate(combat.phases, 1):
        name = "" if phase.name.startswith("phase ") else f" ({phase.name})"
        words[f"Phase {number}{name}"] = _phase(phase, combat, units, tie)
    return words


def endings(combat: CombatSystem) -> dict[str, str]:
    """The rules that cut a battle short or spare a unit."""
    rules = {
        f"the battle ends after {combat.rounds} {'round' if combat.rounds == 1 else 'rounds'}": combat.rounds,
        f"an attack needs at least {combat.min_attackers} units": combat.min_attackers > 1,
        "the attack ends once it has fewer dice than the defence": combat.match_dice,
        f"the attacker always keeps {combat.attacker_keeps} of its units": combat.attacker_keeps,
        "if both sides would die, one defender survives": combat.if_both_die == "defender-survives",
    }
    return {"End": "; ".join(text for text, on in rules.items() if on)} if any(rules.values()) else {}


def supply(units: Sequence[Unit]) -> dict[str, str]:
    """The limits on where each kind of unit may be, and on how many."""
    told = []
    for unit in units:
        limits = {
            f"number at most {unit.limit} a seat": unit.limit,
            f"are raised only in {', '.join(unit.raised_in)}": unit.raised_in,
            f"cannot enter {', '.join(unit.cannot_enter)}": unit.cannot_enter,
        }
        if any(limits.values()):
            told.append(f"{unit.plural} {' and '.join(text for text, on in limits.items() if on)}")
    return {"Supply": "; ".join(told)} if told else {}
