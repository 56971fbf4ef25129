"""What to commit and what to give up in one state of a battle of paired dice, and what each other choice costs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, Number, to_float
from exactrisk.combat.interface import Commitments, Option
from exactrisk.combat.paired.force import NONE, Force
from exactrisk.combat.paired.model import RoundOutcome
from exactrisk.combat.paired.solver import Solver
from exactrisk.rules.army import Army


class Reply(NamedTuple):
    """The defender's best dice against one attack roll, the win chance after them, and what the next best costs."""

    attack_roll: str
    chance: Number
    defender_rolls: str
    win: Number
    cost_of_next_best: Number | None


class LiveState:
    """One live state of a solver, with its values as chances. With `floats`, even exact ones are given so."""

    def __init__(self, solver: Solver, a: int, d: int, floats: bool) -> None:
        self.solver = solver = solver.sharpest(a, d)
        self.state, self._floats = (a, d), floats
        self.attacker, self.defender = solver.game.forces
        self.slots = solver.slots(a, d)
        self.menus = self.attacker.menus[a], self.defender.menus[d]
        self.choice = solver.program.choose(self.slots, *self.menus, solver.above)

    def _chance(self, value: Any, a: int, d: int) -> Number:
        """A numerator at a state as a win chance."""
        chance = self.solver.chance(value, self.solver.places[0][a], self.solver.places[1][d])
        return to_float(chance) if self._floats else chance

    def _gap(self, value: Any, other: Any, a: int, d: int) -> Number:
        """The difference of two numerators at a state, which is sharper than that of their chances."""
        gap = self.solver.numbers.plain(abs(value - other), self.solver.game.level(a, d))
        return to_float(gap) if self._floats else gap

    @property
    def move(self) -> Commitments:
        """What each side rolls, and the win chance under the best play."""
        replies = set(self.choice.replies)
        defence = self.defender.committed(replies.pop()) if len(replies) == 1 else None
        attack = self.attacker.committed(self.choice.attack)
        return Commitments(attack, defence, self._chance(self.choice.value, *self.state))

    def commitments(self) -> Iterator[Option]:
        """Each commitment, against the best answer or the commitment that the other side has made."""
        program, choice = self.solver.program, self.choice
        attacks, defences = self.menus
        ours, theirs = (attacks, choice.replies) if program.defender_first else ([choice.attack], defences)
        for attack in attacks:
            value = program.choose(self.slots, [attack], theirs).value
            yield self._commitment(self.attacker, attack, value, attack == choice.attack)
        for defence in defences:
            value = program.choose(self.slots, ours, [defence]).value
            yield self._commitment(self.defender, defence, value, set(choice.replies) == {defence})

    def _commitment(self, force: Force, commit: int, value: Any, best: bool) -> Option:
        value = self.choice.value if best else value
        chance, cost = self._chance(value, *self.state), self._gap(value, self.choice.value, *self.state)
        return Option(force.role, "roll", force.committed(commit), chance, cost, best)

    def _lost(self, force: Force, state: int, move: int) -> Army:
        return force.army_in(state) - force.army_in(force.after[state][move])

    def _after(self, moves: Sequence[int]) -> tuple[Any, int, int]:
        """The value after a pair of moves, and the state that they lead to."""
        a, d = self.attacker.after[self.state[0]][moves[0]], self.defender.after[self.state[1]][moves[1]]
        return self.solver.value(a, d), a, d

    def _casualties(self, outcome: RoundOutcome) -> Iterator[Option]:
        program, forces = self.solver.program, self.solver.game.forces
        picked = program.resolve(program.slot_of[outcome[1:]], self.slots, self.solver.above)
        moves = [
            [move for move in options if force.after[state][move] != NONE]
            for force, state, options in zip(forces, self.state, outcome[1:], strict=True)
        ]
        for side, force in enumerate(forces):
            if len(moves[side]) < 2:
                continue
            other = forces[1 - side]
            # The attacker picks first, so its choices are met by the defender's best answer.
            answers = moves[1 - side] if force.chooser == "attacker" else [picked[1 - side]]
            other_loss = " or ".join(str(self._lost(other, self.state[1 - side], move)) for move in answers)
            verb = "give up" if force.chooser == force.role else "remove"
            for move in moves[side]:
                after = min(self._after((answer, move) if side else (move, answer)) for answer in answers)
                yield Option(
                    force.chooser,
                    f"{verb}, when the {other.role} loses {other_loss}",
                    self._lost(force, self.state[side], move),
                    self._chance(*after),
                    self._gap(self._after(picked)[0], *after),
                    move == picked[side],
                )

    def casualties(self) -> Iterator[Option]:
        """Each choice of casualties that can follow the best commitments."""
        game = self.solver.game
        for reply in sorted(set(self.choice.replies)):
            for outcomes in game.rounds[self.choice.attack, reply].values():
                for outcome in sorted(outcomes, key=game.losses):
                    if any(game.losses(outcome)):
                        yield from self._casualties(outcome)

    def _roll_text(self, roll: Any) -> str:
        values, orders = roll
        if len(self.attacker.kinds) == 1 or self.attacker.rules.casualties != "die":
            return "-".join(map(str, values))
        names = (
            " or ".join(sorted({self.attacker.kinds[kind].name for kind in kinds}))
            for kinds in zip(*orders, strict=True)
        )
        return ", ".join(f"{value} ({name})" for value, name in zip(values, names, strict=True))

    def replies(self) -> list[Reply]:
        """The defender's best reply to each attack roll that it sees, from the highest roll down."""
        solver, choice, found = self.solver, self.choice, []
        rolls = solver.game.rounds[choice.attack, 0]
        for roll, sums, reply in zip(rolls, solver.program.sums[choice.attack], choice.replies, strict=True):
            chance = Exact(sum(outcome.chance for outcome in solver.game.rounds[choice.attack, reply][roll]))
            given_roll = solver.numbers.scaled(1 / chance, 0)
            values = {each: given_roll * sums[each].value(self.slots, choice.value) for each in self.menus[1]}
            best = values.pop(reply)
            cost = self._gap(max(best, min(values.values())), best, *self.state) if values else None
            dice, win = str(self.defender.committed(reply)), self._chance(best, *self.state)
            found.append((roll[0], Reply(self._roll_text(roll), chance, dice, win, cost)))
        found.sort(key=lambda row: (row[0], row[1].attack_roll), reverse=True)
        return [reply for _, reply in found]
