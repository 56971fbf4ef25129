"""The smallest army that reaches a chance.

One pass in floats gives the chance of every size up to a limit, which doubles until it is enough.
Only sizes whose float is within its error bound of the target are solved again, exactly.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from exactrisk.base.chance import Exact, Number, complement, parse_chance, percent, to_float
from exactrisk.base.display import Fact, Table, cell_text
from exactrisk.base.errors import ExactRiskError, Unreachable, unknown, whole
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.campaign import campaign_stages
from exactrisk.battles.ladder import heights
from exactrisk.battles.win_table import win_chances
from exactrisk.combat import budget
from exactrisk.combat.series import series
from exactrisk.combat.showdown.cards import refuse_dice_terms
from exactrisk.combat.solvers import combat_for, fight
from exactrisk.combat.stages import Stage
from exactrisk.combat.terms import PlayLike
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE, NO_LOSSES
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import ROLES, Role, Rules, RulesLike
from exactrisk.rules.questions import Call, question
from exactrisk.rules.respelling import spelling

_NEGLIGIBLE = 1e-200  # below this, floats cannot show whether a chance is still rising
_MOST_FOR_EACH_OPPONENT = 40  # where the rules give no quicker sign that no army is enough


@dataclass(frozen=True)
class _Sizing:
    """The chance of `role` with a number of `unit` beside `alongside`, against the stages' armies."""

    role: Role
    stages: Sequence[Stage]
    unit: str
    alongside: Army
    on_territory: bool

    @property
    def rules(self) -> Rules:
        return self.stages[0].terms.rules

    @property
    def staying(self) -> int:
        return self.rules.stay_behind if self.on_territory else 0

    @property
    def only_rises(self) -> bool:
        """Whether one more unit can never hurt, as in one exchange at a kill rate with nothing else to it."""
        rules, combat = self.rules, self.rules.combat
        bare = not (self.stages[1:] or self.alongside or rules.attacker.bonuses or rules.defender.bonuses)
        return bare and combat.rounds == 1 and [phase.mechanic for phase in combat.phases] == ["rate"]

    def army(self, count: int) -> Army:
        return self.alongside + self.rules.army({self.unit: count})

    def chances(self, counts: Sequence[int], exact: bool) -> tuple[list[Number], float]:
        """Each count's chance, and a bound on their error."""
        terms, opponent = self.stages[0].terms, self.stages[0].fresh
        if len(self.stages) > 1:
            options = [terms.remainders(self.army(count), self.staying) for count in counts]
            solved = series("attacker", list(chain(*options)), self.stages, exact)
            wins = iter(solved.wins())
            return [max(islice(wins, len(each))) for each in options], solved.error_bound
        plain = not self.alongside and self.unit == self.rules.units[0].name
        own: Any = counts if plain else list(map(self.army, counts))
        rows, columns = (own, [opponent]) if self.role == "attacker" else ([opponent], own)
        if exact and len(counts) == 1:
            attackers = terms.remainders(self.rules.army(rows[0]), self.staying)
            cells, bound = [[fight(terms, attackers, self.rules.army(columns[0]), exact).answer.win]], 0.0
        else:
            table = win_chances(
                rows,
                columns,
                self.rules,
                play=terms.play,
                exact=exact,
                on_territory=self.on_territory,
                stop_at=terms.stop_at,
            )
            cells, bound = table.cells, table.about.get("error_bound", 0.0)
        if self.role == "attacker":
            return [row[0] if exact else float(row[0]) for row in cells], bound
        return list(map(complement, cells[0])), bound

    def best_case(self, stage: Stage) -> Number:
        """The attacker's chance with plenty of units against a few of this stage's, before any reshaping."""
        terms = replace(stage.terms, rules=replace(stage.terms.rules, reshape=None), stop_at=0)
        few = {name: min(count, 2 * terms.rules.defender.dice + 1) for name, count in stage.fresh.items()}
        plenty = terms.rules.attacker.dice * (sum(few.values()) + 1)
        beside = Army({name: min(count, plenty) for name, count in self.alongside.items()})
        attackers = self.rules.army(beside) + self.rules.army({self.unit: plenty})
        return fight(terms, [attackers], self.rules.army(few), exact=False).answer.win


def _first_enough(
    sizing: _Sizing, counts: range, target: Exact, exact: bool
) -> tuple[int | None, list[Number]]:
    chances, bound = sizing.chances(counts, exact=False)
    low, high = float(target) - 2 * bound, float(target) + 2 * bound
    close = []
    for count, chance in zip(counts, chances, strict=True):
        if not exact or target in (0, 1):  # a float is 0 or 1 only when the chance is
            if chance >= low and chance >= target:
                return count, chances
        elif chance >= low:
            close.append(count)
            if chance > high:
                break
    sure = close.pop() if close and chances[counts.index(close[-1])] > high else None
    settled = zip(close, sizing.chances(close, exact=True)[0], strict=True) if close else ()
    return next((count for count, chance in settled if chance >= target), sure), chances


def _around(sizing: _Sizing, counts: range, target: Exact) -> range:
    """The few counts near the target, found by halving, where the chance only rises."""
    margin = 0 if target in (0, 1) else 1e-9
    low, high = (
        bisect_left(counts, level, key=lambda count: float(sizing.chances([count], exact=False)[0][0]))
        for level in (float(target) - margin, float(target) + margin)
    )
    return counts[max(0, low - 2) : high + 3]


def _refuse_hopeless_dice(sizing: _Sizing, target: Exact, wanted: str) -> None:
    """With paired dice, a large army against a few shows whether any army can win, or be sure to."""
    best = min(map(sizing.best_case, sizing.stages))
    if best == 0:
        raise Unreachable(
            f"{wanted}: these dice can never take the territory.", "Change the rules or the options."
        )
    if target == 1 > best and not any(stage.terms.rules.reshape for stage in sizing.stages):
        raise Unreachable(f"{wanted}: the dice can always go wrong.", "Ask for less, such as 99%.")


def _refuse_certainty(sizing: _Sizing, wanted: str) -> None:
    """Under any rules, an army that cannot be sure against one unit is not worth trying against more."""
    stage = max(sizing.stages, key=lambda stage: bool(stage.fresh))
    if stage.fresh and not (stage.terms.goal or stage.terms.stop_at):
        lone = stage._replace(fresh=sizing.rules.army({next(iter(stage.fresh)): 1}))
        small = replace(sizing, stages=[lone], alongside=Army({}), on_territory=False)
        if not sizing.alongside and max(small.chances(range(1, _MOST_FOR_EACH_OPPONENT + 1), False)[0]) < 1:
            raise Unreachable(
                f"{wanted}: even with {_MOST_FOR_EACH_OPPONENT} units against one, the dice can go wrong.",
                "Ask for less, such as 99%.",
            )


def _smallest(sizing: _Sizing, target: Exact, most: int | None, exact: bool) -> tuple[int, dict[int, Number]]:
    """The lowest count up to `most` that reaches `target`, and the chances of the counts around it."""
    attacking, stages = sizing.role == "attacker", sizing.stages
    wanted = f"No army {'wins' if attacking else 'holds'} with a chance of {percent(target)}"
    plain = all(combat_for(stage.terms.rules).plain_dice for stage in stages)
    by_dice = plain and not (any(stage.terms.rules.reshape for stage in stages))
    if attacking and target and plain:
        _refuse_hopeless_dice(sizing, target, wanted)
    if not plain and target == 1:
        _refuse_certainty(sizing, wanted)
    least = max(0, 1 + (sizing.staying if attacking else 0) - sizing.alongside.total)
    opponents = sum(stage.fresh.total + 1 for stage in stages)
    if most is not None and most < least:
        raise Unreachable(f"{wanted}: the cap leaves no room for an army.")
    first = least + 8 + opponents * 3 // 2 + stages[0].terms.stop_at
    best: Number = 0
    for height in heights(first, most):
        counts = range(least, height + 1)
        counts = _around(sizing, counts, target) if sizing.only_rises else counts
        found, chances = _first_enough(sizing, counts, target, exact)
        if found is not None:
            nearby = zip(counts, chances, strict=True)
            return found, {count: chance for count, chance in nearby if abs(count - found) <= 2}
        before, best = best, max(chances)
        if height == most:
            break
        flat = _NEGLIGIBLE < best <= before * (1 + 1e-12) and best < float(target) - 1e-9
        if flat or (by_dice and not attacking and (target == 1 or best == 0)):
            raise Unreachable(
                f"{wanted}: with these dice, the chance stops at {percent(best)}.", "Ask for less."
            )
        if not plain and height > _MOST_FOR_EACH_OPPONENT * opponents and (best == 0 or target == 1):
            raise Unreachable(
                f"{wanted}: up to {sizing.army(height)}, the best is {percent(best)}.", "Ask for less."
            )
    raise Unreachable(f"{wanted}: at the cap, {sizing.army(height)} has {percent(best)}.", "Ask for less.")


@result
class Needed(Findings):
    """The smallest army whose `chance` reaches the one that was `wanted`. The rows have the armies on either side."""

    needed: int = figure(means="Its units of the kind that was asked for.")
    army: str = figure(means="All of the army.")
    chance: Number = figure(chance=True)
    wanted: Exact  # an input, which a sweep has a column for already

    @property
    def win(self) -> Number:
        """The attacker's chance, whichever role was asked about."""
        return self.chance if self.about["role"] == "attacker" else complement(self.chance)

    @property
    def facts(self) -> list[Fact]:
        return [*super().facts, Fact("Chance wanted", self.wanted, True)]


def _found(
    role: Role,
    against: str,
    target: Exact,
    count: int,
    nearby: Mapping[int, Number],
    name: Callable[[int], object],
    about: dict[str, Any],
    notes: Sequence[str] = (),
    caveat: str = "",
) -> Needed:
    rows = [(str(name(n)), p, n >= count and p >= nearby[count]) for n, p in nearby.items()]
    verb = "beats" if role == "attacker" else "holds against"
    title = f"The smallest army that {verb} {against} with a chance of {percent(target)}{caveat}"
    table = Table(title, ("army", "chance", "enough"), rows, ["chance"])
    army, about = str(name(count)), about | {"role": role}
    return Needed(table, about, notes, needed=count, army=army, chance=nearby[count], wanted=target)


def _by_strength(opponent: Any, target: Exact, game: Rules, role: Role, cap: Any, exact: bool) -> Needed:
    """The answer under rules that use strength and cards."""
    from exactrisk.battles import showdown

    count, nearby, about = showdown.needed(opponent, target, game, role)
    if cap is not None and count > _cap(game, cap):
        raise Unreachable(f"No army within the cap is enough, since {count:,} are needed.", "Ask for less.")
    chances = {size: chance if exact else to_float(chance) for size, chance in nearby.items()}
    plural = game.units[0].plural
    against = (
        f"{opponent} {plural}" if str(opponent).replace(",", "").isdecimal() else str(game.army(opponent))
    )
    return _found(role, against, target, count, chances, lambda n: f"{n} {plural}", about | {"exact": exact})


def _cap(rules: Rules, cap: int | str) -> int:
    if not isinstance(cap, str) or cap.strip().isdecimal():
        return whole(int(cap[:20]) if isinstance(cap, str) else cap, "cap", 1)
    if not (caps := {spelling(kind): most for kind, most in rules.caps}):
        raise ExactRiskError(
            f"{rules.label} names no caps, so {cap!r} means nothing.", "Give the cap as a number."
        )
    if spelling(cap) not in caps:
        raise unknown("kind of territory", cap, caps)
    return caps[spelling(cap)]


def _by_kind(call: Call) -> str:
    return "terrain.*_cap caps.*" if isinstance(call.arguments.get("cap"), str) else ""


_NEEDED = BATTLE, AS_GIVEN, NO_LOSSES, _by_kind


@question(_NEEDED)
def needed(
    opponent: ArmyLike | Iterable[ArmyLike],
    chance: Number | str,
    rules: RulesLike | Sequence[RulesLike] = "classic",
    *,
    role: Role = "attacker",
    unit: str | None = None,
    alongside: ArmyLike = 0,
    cap: int | str | None = None,
    leave: int | Sequence[int] = 1,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
) -> Needed:
    """Find the smallest army that takes a territory, or holds one, with a given chance.

    If no army is enough, this raises `Unreachable`, with the reason.

    Parameters
    ----------
    opponent : army, or a list of armies
        The enemy army: a count, or text such as ``"4 infantry + 2 artillery"``. For an attacker, a list is
        a chain of territories to take.
    rules : str, path, Rules, or a list of them
        The rules. A list has an entry for each battle.
    role : str
        Whether your army is the "attacker" or the "defender".
    unit : str, optional
        The kind of unit to count. The default is the rules' first.
    alongside : int, str or mapping
        Units that you have in any case.
    cap : int or str, optional
        The most that your own territory holds: a number, or a kind of territory that the rules name.
    leave : int, or a list of them
        In a chain, the units that stay in each conquest but the last.

    Returns
    -------
    Needed
        `needed` is the number of units, and `chance` their chance. The rows show the chances of slightly
        smaller and larger armies.

    Examples
    --------
    >>> import exactrisk as er
    >>> found = er.needed(7, "80%")
    >>> found.needed, f"{found.chance:.1%}"
    (11, '85.2%')
    """
    if role not in ROLES:
        raise unknown("role", role, ROLES)
    target = parse_chance(chance)
    single: Any = isinstance(opponent, str | Mapping) or not isinstance(opponent, Iterable)
    if role == "defender" and not single:
        raise ExactRiskError("A defender holds against one army.", "For several attacks, use waves.")
    first: Any = rules[0] if isinstance(rules, list | tuple) and rules else rules
    if not combat_for(game := load_rules(first)).has_rounds and single:
        refuse_dice_terms(game, play=play != "optimal", stop_at=stop_at, alongside=alongside not in (0, "0"))
        if unit:
            game.unit(unit)  # refuses any but the one kind that there is
        return _by_strength(opponent, target, game, role, cap, budget.wants_exact(exact, game))
    stages = campaign_stages([opponent] if single else opponent, rules, play, stop_at, leave, None)  # type: ignore[arg-type,list-item]
    terms = stages[0].terms
    exact = budget.wants_exact(exact, *(stage.terms.rules for stage in stages))
    if role == "defender":
        terms.fighting(stages[0].fresh, on_territory)  # refuses an attacker that cannot attack
    kind = game.unit(unit) if unit else game.units[0]
    sizing = _Sizing(role, stages, kind.name, game.army(alongside), bool(on_territory))
    uncounted = game.stay_behind if role == "attacker" and not on_territory else 0
    most = None if cap is None else _cap(game, cap) - uncounted - sizing.alongside.total
    count, nearby = _smallest(sizing, target, most, exact)
    army, against = sizing.army(count), ", ".join(str(stage.fresh) for stage in stages)
    sizes = (army.total - sizing.staying, stages[0].fresh.total)
    sizes = sizes if role == "attacker" else (sizes[1] - sizing.staying, army.total)
    settling = ", with close calls settled exactly; the chances shown are floats" if exact else ""
    about = terms.about(on_territory, exact, f"one pass in floats{settling}")
    about["rules"] = "; ".join(dict.fromkeys(stage.terms.rules.label for stage in stages))
    about |= {"left_in_each_conquest": cell_text(leave)} if stages[1:] else {}
    holds = terms.rules.side(role).cap
    too_many = holds and army.total + uncounted > holds
    caveat = f" does not fit: its territory holds only {holds}" if too_many else ""
    return _found(role, against, target, count, nearby, sizing.army, about, terms.above_caps(*sizes), caveat)


@question(_NEEDED)
def armies_needed(
    defenders: ArmyLike | Iterable[ArmyLike],
    chance: Number | str,
    rules: RulesLike | Sequence[RulesLike] = "classic",
    *,
    unit: str | None = None,
    alongside: ArmyLike = 0,
    cap: int | str | None = None,
    leave: int | Sequence[int] = 1,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
) -> int:
    """Find the fewest attackers that win with at least a given chance.

    Parameters
    ----------
    defenders : army, or a list of armies
        The defending army. A list is a chain of territories, all of which must be taken.
    rules : str, path, Rules, or a list of them
        The rules. A list has an entry for each battle.
    on_territory : bool
        Whether the answer includes the unit that must stay behind.
    unit, alongside, cap, leave
        As in `needed`.

    Returns
    -------
    int
        The number of attackers. `needed` gives the same answer with the chances around it.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.armies_needed(7, "80%")
    11
    """
    return needed(
        defenders,
        chance,
        rules,
        unit=unit,
        alongside=alongside,
        cap=cap,
        leave=leave,
        play=play,
        exact=exact,
        on_territory=on_territory,
        stop_at=stop_at,
    ).needed


@question(_NEEDED)
def defenders_needed(
    attackers: ArmyLike,
    chance: Number | str,
    rules: RulesLike = "classic",
    *,
    unit: str | None = None,
    alongside: ArmyLike = 0,
    cap: int | str | None = None,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
) -> int:
    """Find the fewest defenders that hold a territory with at least a given chance.

    Parameters
    ----------
    unit, alongside, cap
        As in `needed`.

    Returns
    -------
    int
        The number of defenders. `needed` gives the same answer with the chances around it.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.defenders_needed(10, 0.5)
    11
    """
    return needed(
        attackers,
        chance,
        rules,
        role="defender",
        unit=unit,
        alongside=alongside,
        cap=cap,
        play=play,
        exact=exact,
        on_territory=on_territory,
        stop_at=stop_at,
    ).needed
