"""Several attacks, one after another, on one defender."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from exactrisk.base.chance import Number
from exactrisk.base.display import Summary, Table, View
from exactrisk.base.distribution import Distribution, total
from exactrisk.base.result import figure, result
from exactrisk.battles.campaign import InARow, as_list
from exactrisk.combat import budget
from exactrisk.combat.numbers import float_chance
from exactrisk.combat.series import series, terms_of_steps
from exactrisk.combat.stages import Stage
from exactrisk.combat.terms import PlayLike
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import AS_GIVEN, BATTLE, question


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
        return Distribution.of(
            "defenders_left", ((d.total, p) for (_, _, d), p in self.outcomes.items()), self.about
        )

    @property
    def table(self) -> Table:
        rows = [(i + 1, str(army), self.taken[i]) for i, army in enumerate(self.attackers)]
        columns = ("wave", "attackers", "won_by_then")
        return Table("Each wave", columns, rows, ["won_by_then"], View("wave attackers", "won_by_then"))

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
    listed = as_list(attackers, "The list of waves")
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
