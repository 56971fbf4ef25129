"""The smallest army that reaches a chance."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from exactrisk.base.chance import Exact, Number, complement, parse_chance, percent, to_float
from exactrisk.base.display import Table, cell_text
from exactrisk.base.errors import ExactRiskError, Unreachable, unknown, whole
from exactrisk.base.questions import question
from exactrisk.base.result import OldFindings
from exactrisk.battles.campaign import campaign_stages
from exactrisk.battles.sizing import Question, smallest
from exactrisk.combat import budget
from exactrisk.combat.showdown.cards import refuse_dice_terms
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import ROLES, Role, Rules, RulesLike
from exactrisk.rules.respelling import spelling


class Needed(OldFindings):
    """The smallest army whose `chance` reaches the one that was `wanted`.

    `needed` counts its units of the kind asked for, and `army` is all of it. The rows have the armies on
    either side of it.
    """

    needed: int
    army: str
    chance: Number
    wanted: Exact
    _labels: ClassVar[Mapping[str, str]] = {"wanted": "Chance wanted"}

    @property
    def win(self) -> Number:
        """The attacker's chance, whichever role was asked about."""
        return self.chance if self.about["role"] == "attacker" else complement(self.chance)

    @property
    def figures(self) -> dict[str, Any]:
        # The chance wanted is an input, and a sweep has a column for it already.
        return {name: value for name, value in self.figures.items() if name != "wanted"}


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
    figures = {"needed": count, "army": str(name(count)), "chance": nearby[count], "wanted": target}
    table = Table(title, ("army", "chance", "enough"), rows, ["chance"])
    return Needed(table, figures, about | {"role": role}, notes, ["chance", "wanted"])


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
    caps = {spelling(kind): most for kind, most in rules.caps}
    if not isinstance(cap, str) or cap.strip().isdecimal():
        return whole(int(cap[:20]) if isinstance(cap, str) else cap, "cap", 1)
    if spelling(cap) not in caps:
        raise (
            unknown("kind of territory", cap, caps)
            if caps
            else ExactRiskError(
                f"{rules.label} names no caps, so {cap!r} means nothing.", "Give the cap as a number."
            )
        )
    return caps[spelling(cap)]


@question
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
    question = Question(
        role,
        stages,
        game.unit(unit).name if unit else game.units[0].name,
        game.army(alongside),
        bool(on_territory),
    )
    uncounted = game.stay_behind if role == "attacker" and not on_territory else 0
    most = None if cap is None else _cap(game, cap) - uncounted - question.alongside.total
    count, nearby = smallest(question, target, most, exact)
    army, against = question.army(count), ", ".join(str(stage.fresh) for stage in stages)
    sizes = (army.total - question.staying, stages[0].fresh.total)
    sizes = sizes if role == "attacker" else (sizes[1] - question.staying, army.total)
    method = "one pass in floats" + (
        ", with close calls settled exactly; the chances shown are floats" if exact else ""
    )
    about = terms.about(on_territory, exact, method) | {
        "rules": "; ".join(dict.fromkeys(s.terms.rules.label for s in stages))
    }
    about |= {"left_in_each_conquest": cell_text(leave)} if stages[1:] else {}
    holds = terms.rules.side(role).cap
    caveat = (
        f" does not fit: its territory holds only {holds}" if holds and army.total + uncounted > holds else ""
    )
    return _found(
        role, against, target, count, nearby, question.army, about, terms.above_caps(*sizes), caveat
    )


@question
def armies_needed(
    defenders: ArmyLike | Iterable[ArmyLike],
    chance: Number | str,
    rules: RulesLike | Sequence[RulesLike] = "classic",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    **more: Any,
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
    **more : keywords
        Any other keyword of `needed`, such as `unit`, `alongside`, `cap` or `stop_at`.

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
    found = needed(
        defenders, chance, rules, role="attacker", play=play, exact=exact, on_territory=on_territory, **more
    )
    return found.needed


@question
def defenders_needed(
    attackers: ArmyLike,
    chance: Number | str,
    rules: RulesLike = "classic",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    **more: Any,
) -> int:
    """Find the fewest defenders that hold a territory with at least a given chance.

    Parameters
    ----------
    **more : keywords
        Any other keyword of `needed`, such as `unit`, `alongside`, `cap` or `stop_at`.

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
    found = needed(
        attackers, chance, rules, role="defender", play=play, exact=exact, on_territory=on_territory, **more
    )
    return found.needed
