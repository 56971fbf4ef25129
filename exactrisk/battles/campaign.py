"""Battles in a row: one army through a chain of territories, or several waves against one defender."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from functools import cache, cached_property, partial
from typing import Any

from exactrisk.base.chance import Number
from exactrisk.base.display import Chart, Summary, Table, cell_text
from exactrisk.base.distribution import Distribution, total
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.result import Result, figure, result
from exactrisk.battles.endings import spread_text
from exactrisk.combat import budget
from exactrisk.combat.close_calls import unsettled
from exactrisk.combat.numbers import float_chance
from exactrisk.combat.series import one_each, series, terms_of_steps
from exactrisk.combat.stages import SeriesEndings, Stage
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE, NO_CAPS
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question


@result
class InARow(Result):
    """Battles in a row. Where their close calls are too many to settle, a chance other than `win` is None."""

    taken: tuple[Number | None, ...]
    error_bound: float
    about: dict[str, Any] = field(compare=False)
    _endings: SeriesEndings | None = field(compare=False)

    @cached_property
    def outcomes(self) -> Mapping[tuple[int, Army, Army], Number]:
        """The chance of each (last battle that is fought, from 0; attackers left there; defenders left there)."""
        if not self._endings:
            raise unsettled()
        return self._endings.outcomes()

    def _summary(
        self, title: str, label: str, left: Callable[[], Distribution], notes: Sequence[str]
    ) -> Summary:
        if not self._endings:
            return Summary(title, self.facts, [], [*notes, str(unsettled())])
        return Summary(title, [*self.facts, (label, spread_text(left()))], [self.table], notes)


@result
class Campaign(InARow):
    """An attack through a chain. `win` is the chance of taking all of it.

    `reach[i]` is the chance of attacking the territory at place i, from 0, and `taken[i]` that of taking it.
    """

    attackers: Army
    defenders: tuple[Army, ...]
    win: Number = figure("Attacker takes all", chance=True)
    reach: tuple[Number | None, ...]
    exact: bool = figure(printed=False)
    notes: tuple[str, ...]

    @cached_property
    def survivors(self) -> Distribution:
        """The attackers at the front when the campaign ends, whether won or not. Garrisons do not count."""
        last = len(self.defenders) - 1
        # Those who took a territory and could not go on are all its garrison.
        left = ((a.total if step == last or d else 0, p) for (step, a, d), p in self.outcomes.items())
        return Distribution.of("survivors", left, self.about)

    @property
    def table(self) -> Table:
        rows = [(i + 1, str(army), self.reach[i], self.taken[i]) for i, army in enumerate(self.defenders)]
        columns = ("step", "defenders", "reached", "taken")
        return Table("Each territory", columns, rows, columns[2:], Chart("step defenders", "taken"))

    @property
    def summary(self) -> Summary:
        title = f"{self.attackers} through {len(self.defenders)} territories"
        return self._summary(title, "Attackers left", lambda: self.survivors, self.notes)

    @property
    def figures(self) -> dict[str, Any]:
        mean = self._endings and self.survivors.mean
        return super().figures | {"mean_survivors": mean, "notes": self.notes}


def _moving_on(terms: Terms, leave: int, cap: int | None, army: Army) -> list[Army]:
    """The armies that may attack from a conquest that holds at most `cap`, and keeps `leave`."""
    going = min(army.total, cap or army.total) - leave
    return terms.remainders(army, army.total - going) if going > 0 else []


def _as_list(armies: Any, what: str) -> list[Any]:
    """A user's list of armies, which may not be empty."""
    if isinstance(armies, str | Mapping) or not isinstance(armies, Iterable):
        raise ExactRiskError(f"{what} is a list of armies, such as [3, 2, 1], not {shown(armies)}.")
    if not (listed := list(armies)):
        raise ExactRiskError(f"{what} is empty.", "List at least one army.")
    return listed


def _for_each_conquest(value: Any, steps: int, what: str) -> list[Any]:
    """Nothing is left in the last conquest, so it has no entry here, and a user's list may leave it out."""
    if isinstance(value, list | tuple) and len(value) == steps - 1:
        return list(value)
    return one_each(value, steps, what)[:-1]


def campaign_stages(
    defenders: Iterable[ArmyLike], rules: Any, play: PlayLike, stop_at: int, leave: Any, caps: Any
) -> list[Stage]:
    """The battles of a campaign, from a user's arguments."""
    chain = _as_list(defenders, "The chain of territories")
    terms = terms_of_steps(rules, len(chain), play, stop_at)
    if any(not each.rules.occupy for each in terms[:-1]):
        raise ExactRiskError("An attack that cannot occupy ends a campaign, so it can only be the last step.")
    leaves, limits = (
        _for_each_conquest(leave, len(chain), "leave"),
        _for_each_conquest(caps, len(chain), "caps"),
    )
    entering: Callable[..., Callable[[Army], list[Army]]] = cache(partial(partial, _moving_on))
    return [
        Stage(
            each,
            each.rules.army(army),
            entering(each, whole(left, "leave"), None if cap is None else whole(cap, "A cap", 1)),
        )
        for each, army, left, cap in zip(terms, chain, [0, *leaves], [None, *limits], strict=True)
    ]


def _unheeded(stages: Sequence[Stage], attackers: int, leave: Any, caps: Any) -> list[str]:
    """A note for each rule on holding a conquest that `leave` or `caps` sets aside."""
    notes, passed = [], [stage.terms.rules for stage in stages[:-1]]
    leaves = leave if isinstance(leave, list | tuple) else [leave] * len(passed)
    if short := [game for game, left in zip(passed, leaves, strict=False) if left < game.stay_behind]:
        notes.append(
            f"The rules keep {short[0].stay_behind} behind in a territory, but this campaign leaves fewer. "
            "Set `leave` (--leave) to follow them."
        )
    tight = [game.defender.cap for game in passed if game.defender.cap and game.defender.cap < attackers]
    if tight and caps is None:
        notes.append(
            f"A territory on the way holds only {min(tight)}, but all the survivors move through it. "
            "Give `caps` (--caps) to limit them."
        )
    return notes


@question(BATTLE, AS_GIVEN, NO_CAPS, "-defender_cap")  # `leave` and `caps` say who moves on
def campaign(
    attackers: ArmyLike,
    defenders: Iterable[ArmyLike],
    rules: RulesLike | Sequence[RulesLike] = "classic",
    *,
    leave: int | Sequence[int] = 1,
    caps: int | Sequence[int | None] | None = None,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
) -> Campaign:
    """Find the chance that one army takes a chain of territories, attacking each with the survivors of the last.

    Optimal play is what is best for the whole campaign, and includes which units stay in each conquest.

    Parameters
    ----------
    defenders : list of armies
        The defenders of each territory, in the order of the attack.
    rules : str, path, Rules, or a list of them
        The rules. A list has an entry for each battle.
    leave : int, or a list of them
        The units that stay in each conquest but the last.
    caps : int or a list, optional
        The most units that may move into each conquest.

    Returns
    -------
    Campaign
        `win` is the chance of taking every territory, and `taken` has the chance of taking each.
        `survivors` is the number of attackers at the front when the campaign ends.

    Examples
    --------
    >>> import exactrisk as er
    >>> f"{er.campaign(20, [3, 2, 1]).win:.2%}"
    '99.79%'
    """
    stages = campaign_stages(defenders, rules, play, stop_at, leave, caps)
    exact = budget.wants_exact(exact, *(stage.terms.rules for stage in stages))
    solved = series("attacker", stages[0].terms.fighting(attackers, on_territory), stages, exact)
    army, endings = solved.followed
    notes = [
        f"Step {step + 1}: {note}"
        for step, stage in enumerate(stages)
        for note in stage.terms.above_caps(0 if step else army.total, stage.fresh.total)
    ]
    notes += _unheeded(stages, army.total, leave, caps)
    about = solved.about(on_territory) | {"left_in_each_conquest": cell_text(leave)}
    about |= {} if caps is None else {"caps": cell_text(caps)}
    known, unknown = solved.is_settled, (None,) * (len(stages) - 1)
    return Campaign(
        attackers=army,
        defenders=tuple(stage.fresh for stage in stages),
        win=endings.won[-1],
        reach=endings.reached if known else (1.0, *unknown),
        taken=endings.won if known else (*unknown, endings.won[-1]),
        exact=exact,
        error_bound=solved.error_bound,
        notes=tuple(notes),
        about=about,
        _endings=endings if known else None,
    )


@result
class Waves(InARow):
    """Attacks in turn. `win` is the chance that one succeeds, and `taken[i]` that one has by the end of wave i."""

    attackers: tuple[Army, ...]
    defenders: Army
    win: Number = figure("Attacker wins", chance=True)
    exact: bool

    @cached_property
    def defenders_left(self) -> Distribution:
        """The number of defenders after the last wave."""
        left = ((d.total, p) for (_, _, d), p in self.outcomes.items())
        return Distribution.of("defenders_left", left, self.about)

    @property
    def table(self) -> Table:
        rows = [(i + 1, str(army), self.taken[i]) for i, army in enumerate(self.attackers)]
        columns = ("wave", "attackers", "won_by_then")
        return Table("Each wave", columns, rows, ["won_by_then"], Chart("wave attackers", "won_by_then"))

    @property
    def summary(self) -> Summary:
        title = f"{len(self.attackers)} waves against {self.defenders}"
        return self._summary(title, "Defenders left", lambda: self.defenders_left, ())


def _still_standing(defenders: Army) -> list[Army]:
    return [defenders] if defenders else []


@question(BATTLE, AS_GIVEN)
def waves(
    attackers: Iterable[ArmyLike],
    defenders: ArmyLike,
    rules: RulesLike | Sequence[RulesLike] = "classic",
    *,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    stop_at: int = 0,
) -> Waves:
    """Find the chance that several armies, attacking one after another, take one territory.

    The defender gets no reinforcements between the waves, and optimal play is what is best over all of
    them. If a wave dies together with the last defender, the next one walks in.

    Parameters
    ----------
    attackers : list of armies
        The attacking armies, in order. Each is a count, or text such as ``"7 infantry + 3 cavalry"``.
    rules : str, path, Rules, or a list of them
        The rules. A list has an entry for each battle.
    on_territory : bool
        Whether each wave as given includes the unit that must stay behind. That is its least valuable unit,
        or under weakest play its best.
    stop_at : int
        Each wave ends once this many of its attackers, or fewer, are left.

    Returns
    -------
    Waves
        `win` is the chance that the territory falls, and `taken` has the chance that it has fallen after
        each wave.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.waves([1, 1], 1).win
    Exact(95, 144)
    """
    listed = _as_list(attackers, "The list of waves")
    terms = terms_of_steps(rules, len(listed), play, stop_at)
    exact = budget.wants_exact(exact, *(each.rules for each in terms))
    stages = [
        Stage(each, each.fighting(army, on_territory)[0], _still_standing)
        for each, army in zip(terms, listed, strict=True)
    ]
    solved = series("defender", [terms[0].rules.army(defenders)], stages, exact)
    holding, endings = solved.followed
    # Artillery that wins an earlier wave has not taken the territory.
    falls = [won if each.rules.occupy else 0 * won for won, each in zip(endings.won, terms, strict=True)]
    falls[-1] = endings.won[-1]
    taken = [total(falls[: i + 1]) for i in range(len(falls))]
    if not exact:
        win = solved.wins()[0]
        taken = [*(float_chance(float(chance), chance >= 1 == win) for chance in taken[:-1]), win]
    armies = tuple(stage.fresh for stage in stages)
    caps = [note for each in stages for note in each.terms.above_caps(each.fresh.total, holding.total)]
    about = solved.about(on_territory) | ({"caps": " ".join(dict.fromkeys(caps))} if caps else {})
    return Waves(
        attackers=armies,
        defenders=holding,
        win=taken[-1],
        taken=tuple(taken) if solved.is_settled else (*[None for _ in taken[1:]], taken[-1]),
        exact=exact,
        error_bound=solved.error_bound,
        about=about,
        _endings=endings if solved.is_settled else None,
    )
