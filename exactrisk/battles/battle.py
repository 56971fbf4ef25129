"""A battle fought to its end."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import field, replace
from functools import cached_property
from typing import Any, Generic, Literal, TypedDict, TypeVar, Unpack, cast, overload

from exactrisk.base import limits
from exactrisk.base.chance import Exact, Number, parse_chance, percent
from exactrisk.base.display import Fact, Summary, json_fields
from exactrisk.base.distribution import total
from exactrisk.base.errors import ExactRiskError, TooLarge, whole
from exactrisk.base.result import figure, result
from exactrisk.battles.endings import Endings, Survivors
from exactrisk.battles.policy import BY_THE_ROLL, Policy
from exactrisk.battles.rounds import Rounds, rounds
from exactrisk.combat import budget
from exactrisk.combat.interface import Fight
from exactrisk.combat.showdown.cards import refuse_dice_terms
from exactrisk.combat.solvers import combat_for, fight
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import question

N = TypeVar("N", bound=Number, covariant=True)  # `Exact`, or `float` where floats were asked for

_DISPLAY_SECONDS = 30.0
_QUICK_DISPLAY_SECONDS = 1.0  # for exact survivors that floats would show just as well
_LOOSEST_BOUND = 1e-7  # a larger error could show in the printed digits


@result
class Battle(Survivors, Generic[N]):
    """A solved battle. `attackers` are those that can fight, and any `reserve` among them.

    `win`, the attacker's chance, is known at once. Where it is a float, it is wrong by at most `error_bound`.
    `outcomes`, `rounds`, `policy` and all that follows from them are computed when first asked for.
    """

    win: N = figure("Attacker wins", chance=True)
    exact: bool = figure(printed=False)
    method: str
    on_territory: bool
    reserve: Army
    min_chance: Exact | None
    _terms: Terms
    _win_bound: float
    _solved: list[Fight] = field(default_factory=list, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        # The solver's tables are large, and can be made again.
        kept = (*self.__dataclass_fields__, "_not_used")
        return {name: getattr(self, name) for name in kept} | {"_solved": []}

    @property
    def _fight(self) -> Fight:
        if not self._solved:
            rolling = self.attackers - self.reserve
            self._solved.append(fight(self._terms, [rolling], self.defenders, self.exact, self.min_chance))
        return self._solved[0]

    @cached_property
    def error_bound(self) -> float:
        """The most by which any float chance here can be wrong."""
        return self._fight.reshaped_error_bound if self.rules.reshape else self._win_bound

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._terms.rules

    @property
    def play(self) -> tuple[str, str]:
        """The attacker's play and the defender's."""
        return self._terms.play

    @cached_property
    def outcomes(self) -> Mapping[tuple[Army, Army], Number]:
        """The chance of each (attackers left, defenders left), from best to worst for the attacker."""
        found = self._fight.outcomes
        self._fight.refuse_if_unsettled()
        return {(a + self.reserve, d): p for (a, d), p in found.items()} if self.reserve else found

    def given_win(self) -> Endings:
        """The endings, losses and survivors if the attacker wins."""
        return self._given(True)

    def given_loss(self) -> Endings:
        """The endings, losses and survivors if it does not."""
        return self._given(False)

    def _given(self, won: bool) -> Endings:
        condition = "a win" if won else "no win"
        kept = {left: p for left, p in self.outcomes.items() if self._terms.is_win(*left) == won}
        whole_chance, about = total(kept.values()), self._about_parts()
        if kept and not self.exact:  # the condition magnifies what close calls may have changed
            about["error_bound"] += 2 * self._fight.doubt / whole_chance
        if not kept or about.get("error_bound", 0) > _LOOSEST_BOUND:
            never = self.win == (0 if won else 1)
            cause = "has no chance" if never else "is too unlikely for floats; use exact=True"
            raise ExactRiskError(f"Nothing follows given {condition}, which {cause}.")
        given = {left: chance / whole_chance for left, chance in kept.items()}
        return Endings(
            attackers=self.attackers,
            defenders=self.defenders,
            condition=condition,
            outcomes=given,
            about=about | {"given": condition},
        )

    @cached_property
    def rounds(self) -> Rounds:
        """The number of rounds."""
        return rounds(self._fight, self._about_parts)

    @cached_property
    def policy(self) -> Policy:
        """The play in every state: `policy.at(attackers, defenders)` gives one, with what each other choice costs."""
        self._terms.refuse_reshaped("policy")
        return Policy(_fight=self._fight, about=self._about_parts())

    @property
    def notes(self) -> list[str]:
        """Anything to know about the armies as given."""
        return self._terms.above_caps(self.attackers.total, self.defenders.total)

    @property
    def about(self) -> dict[str, Any]:
        terms = self._terms
        if terms.stop_at:
            terms = replace(terms, stop_at=terms.stop_at + self.reserve.total)
        about = terms.about(self.on_territory, self.exact, self.method)
        if self.reserve:
            about["reserve"] = f"{self.reserve} never roll, and count among the survivors"
        if self.min_chance:
            least = percent(self.min_chance)
            about["gives_up"] = f"once the chance of winning by fighting on is below {least}"
        return about if self.exact else about | {"error_bound": self.error_bound}

    def _about_parts(self) -> dict[str, Any]:
        """The assumptions for a part of this result, which has no notes of its own."""
        return self.about | ({"caps": " ".join(self.notes)} if self.notes else {})

    @cached_property
    def _shown(self) -> Battle | None:
        """The battle whose survivors are displayed: this one, or its float twin where that is much quicker."""
        for exact in dict.fromkeys((self.exact, False)):
            quick = exact and not self._fight.has_choice
            with suppress(TooLarge), limits.within(_QUICK_DISPLAY_SECONDS if quick else _DISPLAY_SECONDS):
                twin = self if exact == self.exact else replace(self, exact=False, _solved=[])
                return twin if twin.outcomes else None
        return None

    def _first_moves(self) -> tuple[Army, Army | str] | None:
        # A choice in floats is known to be the best only once its close calls are settled.
        is_sure = self.exact or not self._fight.has_choice or self._shown
        if is_sure and not (self._fight.is_over or (self.min_chance and self.win == 0)):
            with suppress(TooLarge), limits.within(_DISPLAY_SECONDS):
                if move := self._fight.first_move():
                    return move.attack, BY_THE_ROLL if move.defence is None else move.defence
        return None

    @property
    def summary(self) -> Summary:
        label = f"Defender down to {self._terms.goal}" if self._terms.goal else "Attacker wins"
        facts: list[Any] = [Fact(label, self.win, True)]
        notes = [f"{key}: {text}" for key, text in self.rules._readings().items()] + self.notes
        if shown := self._shown:
            # Plain dice end in a win for one side. With a goal, a win also leaves both alive.
            if not (combat_for(self.rules).plain_dice or self._terms.goal):
                facts += shown._other_endings()
            facts += shown._survivor_facts()
            if shown is not self:
                notes.append("The survivors shown are floats; the win chance is exact.")
        else:
            notes.append("The survivors are not shown, since the battle is too large.")
        for side, play, move in zip(
            ("Attacker", "Defender"), self.play, self._first_moves() or (), strict=False
        ):
            facts.append((f"{side}'s {'best ' if play == 'optimal' else ''}first move", f"roll {move}"))
        tables = [shown._likeliest()] if shown else []
        return Summary(f"{self.attackers} against {self.defenders}", facts, tables, notes)

    @property
    def figures(self) -> dict[str, Any]:
        moves, shown = self._first_moves(), not combat_for(self.rules).plain_dice and self._shown
        return super().figures | {
            "error_bound": self.error_bound,
            "attackers": dict(self.attackers),
            "defenders": dict(self.defenders),
            "first_move": moves and dict(zip(("attacker", "defender"), map(str, moves), strict=True)),
            "notes": self.notes,
            **({"both_die": shown.both_die, "both_survive": shown.both_survive} if shown else {}),
        }

    def to_dict(self) -> dict[str, Any]:
        """The result as plain JSON values. `rows_exact` is false where exact endings would be slow."""
        rows = Survivors.to_dict(self._shown)["rows"] if self._shown else None
        about = {"about": json_fields(self.about), "rows_exact": self._shown is self and self.exact}
        return {**self._figures_json(), **about, "rows": rows}


class _Keywords(TypedDict, total=False):
    play: PlayLike
    on_territory: bool
    stop_at: int
    reserve: ArmyLike
    goal: int
    max_rounds: int | None
    min_chance: Number | str | None


@overload
def battle(
    attackers: ArmyLike,
    defenders: ArmyLike,
    rules: RulesLike = ...,
    *,
    exact: Literal[True] | None = ...,
    **more: Unpack[_Keywords],
) -> Battle[Exact]: ...
@overload
def battle(
    attackers: ArmyLike,
    defenders: ArmyLike,
    rules: RulesLike = ...,
    *,
    exact: bool | None,
    **more: Unpack[_Keywords],
) -> Battle[Number]: ...
@question(BATTLE, AS_GIVEN)
def battle(
    attackers: ArmyLike,
    defenders: ArmyLike,
    rules: RulesLike = "classic",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
    reserve: ArmyLike = 0,
    goal: int = 0,
    max_rounds: int | None = None,
    min_chance: Number | str | None = None,
) -> Battle:
    """Find the chance that an attack takes a territory, and what is left of both armies.

    The battle is fought until one side is gone, unless the rules or one of the keywords below end it
    sooner. A battle in which both sides die is not a win.

    Parameters
    ----------
    stop_at : int
        The attack ends once this many attackers, or fewer, are left. A reserve counts among them.
    reserve : int, str or mapping
        Attackers that are held back. They never roll, and they count among the survivors.
    goal : int
        The attacker wins once this many defenders, or fewer, are left.
    max_rounds : int, optional
        The attack ends after this many rounds.
    min_chance : number or str, optional
        The attack ends once its chance of winning by fighting on is below this, such as "30%".

    Returns
    -------
    Battle
        `win` is the attacker's chance. `outcomes` lists every ending, `rounds` says how long it takes, and
        `policy` has the best choices. Under rules that use strength and cards, such as "overwhelm", the
        result is always exact, and has the best mix of cards in place of rounds and a policy.

    Examples
    --------
    >>> import exactrisk as er
    >>> f"{er.battle(10, 10).win:.4%}", f"{er.battle(10, 10, on_territory=True).win:.4%}"
    ('56.7593%', '47.9935%')
    """
    game = load_rules(rules)
    if not combat_for(game).has_rounds:
        from exactrisk.battles import showdown

        exact = budget.wants_exact(exact, game)
        stops = {
            "stop_at": stop_at,
            "goal": goal,
            "max_rounds": max_rounds is not None,
            "min_chance": min_chance,
        }
        refuse_dice_terms(game, play=play != "optimal", reserve=reserve not in (0, "0"), **stops)
        return cast(Battle, showdown.battle(attackers, defenders, game, exact))
    terms = Terms.of(game, play, stop_at, goal, max_rounds)
    exact = budget.wants_exact(exact, game)
    least = None if min_chance is None else parse_chance(min_chance, "min_chance")
    holding = game.army(defenders)
    reserves = _reserves(terms, terms.fighting(attackers, on_territory), reserve)
    # The reserve is among the attackers that are left, but not among those that the solver counts.
    terms = replace(terms, stop_at=max(0, terms.stop_at - next(iter(reserves.values())).total))
    solved = fight(terms, list(reserves), holding, exact, least)
    rolling, win, bound, method = solved.answer
    held = reserves[rolling]
    return Battle(
        attackers=rolling + held,
        defenders=holding,
        win=win,
        exact=exact,
        method=method,
        on_territory=bool(on_territory),
        reserve=held,
        min_chance=least,
        _terms=terms,
        _win_bound=bound,
        _solved=[solved],
    )


def _reserves(terms: Terms, armies: list[Army], reserve: ArmyLike) -> dict[Army, Army]:
    """Each army that may roll, with its reserve. Given as a count, the reserve is the attacker's to pick."""
    reserves: dict[Army, Army] = {}
    named = isinstance(reserve, Mapping) or (isinstance(reserve, str) and any(map(str.isalpha, reserve)))
    held = terms.rules.army(reserve if isinstance(reserve, Mapping | str) else whole(reserve, "reserve"))
    for army in armies:
        if held.total < army.total and (not named or all(army[name] >= n for name, n in held.items())):
            for rolling in [army - held] if named else terms.remainders(army, held.total):
                reserves.setdefault(rolling, army - rolling)
    if not reserves:
        raise ExactRiskError(
            f"A reserve of {held if named else held.total} leaves no attack from {armies[0]}.",
            "Hold back fewer.",
        )
    return reserves
