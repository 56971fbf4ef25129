"""Every choice that a round can bring, and what each is worth."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from exactrisk.combat.interface import Option
from exactrisk.combat.phased.choosing import NO_HITS, Chooser, MenuPlaces, PhaseChoices
from exactrisk.combat.phased.model import State
from exactrisk.combat.phased.state_values import PhaseValuer
from exactrisk.dice.troops import Hits, Troops
from exactrisk.rules.army import Army
from exactrisk.rules.parts import ROLES, Role


def _choice(
    values: PhaseValuer, role: Role, decision: str, units: Army, value: Any, best: Any, chosen: bool
) -> Option:
    plain = values.numbers.plain
    near_one = plain(best) > 0.5  # then the chances to lose give the difference more accurately
    cost = plain(value, near_one) - plain(best, near_one)
    return Option(role, decision, units, plain(value), max(cost, -cost), chosen)


def _commitments(
    values: PhaseValuer, chooser: Chooser, best: Any, move: MenuPlaces, where: str
) -> Iterator[Option]:
    """Each commitment, against the best answer or the commitment that the other side has made."""
    turn, replies = chooser.turns[0], sorted(set(move.replies.values()))
    defender_first = values.model.rules.commits_first == "defender"
    for attack in turn.attacks:
        value = chooser.best([attack], replies if defender_first else turn.defences)[0]
        units = turn.committed(0, attack)
        yield _choice(values, "attacker", f"roll{where}", units, value, best, attack == move.attack)
    for defence in turn.defences:
        value = chooser.best(turn.attacks if defender_first else [move.attack], [defence])[0]
        units = turn.committed(1, defence)
        yield _choice(values, "defender", f"roll{where}", units, value, best, replies == [defence])


def _loss(troops: Troops, before: int, after: int) -> str:
    lost, damage = troops.army(before) - troops.army(after), troops.damage(after)
    return f"{lost or 'nothing'} and has {damage}" if damage else str(lost or "nothing")


def _hits(count: int) -> str:
    return f"{count} hits" if count > 1 else f"{count} hit"


def _casualties(
    values: PhaseValuer, chooser: Chooser, turn: PhaseChoices, hits: tuple[Hits, Hits], where: str
) -> Iterator[Option]:
    grid, sides = turn.grid(hits), values.model.sides
    values.solve(*(state for row in grid for state in row))
    best, picked = chooser.pick(grid)
    # The side whose casualties the attacker picks, before the defender picks those of the other.
    first = int(turn.stage.winner_picks)
    own_row = next(row for row in grid if picked in row)
    for role, side, rows in zip(ROLES, (first, 1 - first), (grid, [[s] for s in own_row]), strict=True):
        if len(rows) < 2:
            continue
        troops, other = sides[side], 1 - side
        answers = [_loss(sides[other], turn.sides[other], state[other]) for state in rows[0]]
        count = sides[other].life[turn.sides[other]] - sides[other].life[rows[0][0][other]]
        told = f"loses {' or '.join(answers)}" if len(answers) < 3 else f"takes {_hits(count)}"
        for row in rows:
            value, state = chooser.pick([row])
            damage = troops.damage(state[side])
            lost = troops.army(turn.sides[side]) - troops.army(state[side])
            taken = troops.life[turn.sides[side]] - troops.life[state[side]]
            decision = f"{'remove' if first else 'give up'} for {_hits(taken)}{where}"
            decision += f", when the {ROLES[other]} {told}"
            if damage:
                decision += f"; that leaves {damage}"
            yield _choice(values, role, decision, lost, value, best, state == picked)


def options(values: PhaseValuer, state: State) -> Iterator[Option]:
    """The choices of each phase, as it is met if nobody was hit before it."""
    a, d, clock, _ = state
    stages = values.model.stages
    for phase, stage in enumerate(stages):
        where = f" in the phase '{stage.phase.name}'" if len(stages) > 1 else ""
        chooser = values.choices((a, d, clock, phase), every_choice=True)
        turn, (best, (move, *_)) = chooser.turns[0], chooser.best()
        if stage.phase.mechanic == "paired" and all(any(menu.commits[0]) for menu in turn.menus):
            yield from _commitments(values, chooser, best, move, where)
        every = (turn.exchanges[move.attack, reply].rolls[roll] for roll, reply in move.replies.items())
        for hits in {hits: None for outcomes in every for hits in outcomes if hits != NO_HITS}:
            yield from _casualties(values, chooser, turn, hits, where)
