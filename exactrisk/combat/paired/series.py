"""Battles of paired dice in a row, in which one side's survivors carry over.

Values go backward: each battle's payoff is the value of the next one. Chances then go forward.
All battles share one base, so nothing is reduced on the way.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from exactrisk.base.chance import Number
from exactrisk.base.distribution import Weights
from exactrisk.base.progress import track
from exactrisk.combat.interface import Outcomes
from exactrisk.combat.numbers import float_chance, narrowed
from exactrisk.combat.paired.fight import PairedFight
from exactrisk.combat.paired.force import Force
from exactrisk.combat.paired.model import BattleModel, Pair
from exactrisk.combat.paired.numerators import Numbers, Payoff
from exactrisk.combat.paired.settling import Link, settle
from exactrisk.combat.paired.solver import Solver
from exactrisk.combat.paired.state_values import Valuer
from exactrisk.combat.stages import Series, SeriesEndings, Stage
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army
from exactrisk.rules.model import ROLES, Role


class _ReshapedSolver(Solver):
    """Reshaping applies to a whole battle, so each pair of armies is solved for itself."""

    worst_battle = 0.0  # the largest error bound among them

    def _ends(self, a: int, d: int) -> Iterator[tuple[Pair, float]]:
        attacker, defender = self.game.forces
        outcomes, bound = _reshaped_outcomes(self.game.terms, *self.game.armies(a, d))
        self.worst_battle = max(self.worst_battle, bound)
        for (ours, theirs), chance in outcomes.items():
            counts, level = defender.start(theirs)
            # A defender that artillery had to spare is filed one level down.
            column = defender.index.get((counts, level), defender.index.get((counts, level - 1), 0))
            yield (attacker.index[attacker.start(ours)], column), float(chance)

    def root_values(self) -> list[list[Any]]:
        rows, columns = self.places
        return [
            [
                sum(p * self.stand(rows[a], columns[d]) for (a, d), p in self._ends(row, column))
                for column in self.game.defender.roots
            ]
            for row in track(self.game.attacker.roots, "Solving")
        ]

    def endings(self, start: Mapping[Pair, Any], least: Any = None) -> dict[Pair, Any]:
        return Weights.of(
            (end, chance * p) for state, chance in start.items() for end, p in self._ends(*state)
        )


@lru_cache(maxsize=20_000)
def _reshaped_outcomes(terms: Terms, attackers: Army, defenders: Army) -> tuple[Outcomes, float]:
    battle = PairedFight(terms, [attackers], defenders, exact=False)
    return battle.outcomes, battle.reshaped_error_bound


def solver_for(game: BattleModel, numbers: Numbers, payoff: Payoff | None) -> Solver:
    """The solver of one battle in a series."""
    return (_ReshapedSolver if game.terms.rules.reshape else Solver)(game, numbers, payoff)


class PairedSeries(Series):
    """A series for the fast engine."""

    def __init__(self, carried: Role, armies: Sequence[Army], stages: Sequence[Stage], exact: bool) -> None:
        super().__init__(carried, armies, stages, exact)
        self.games: list[BattleModel] = []
        # For each battle and each state of the carried side, the places of the next battle's armies that it can be.
        self._links: list[list[list[int]]] = []
        entering = cache(lambda enter, kinds, counts: enter(self._force(-1).army(counts)))
        for stage, following in zip(stages, [*stages[1:], None], strict=True):
            self.games.append(game := BattleModel(stage.terms, *self._sides(armies, [stage.fresh])))
            game.battles = len(stages)
            Solver(game, Numbers(exact, game)).afford(len(stages) * game.least_states, listed=False)
            if following:
                force, places = self._force(-1), dict[Army, int]()
                kinds = tuple(unit.name for unit in force.kinds)
                options = (entering(following.entering, kinds, counts) for counts, _ in force.states)
                self._links.append([[places.setdefault(a, len(places)) for a in each] for each in options])
                armies = list(places) or [Army({})]
        self.numbers = Numbers(exact, *self.games)

    def _force(self, step: int) -> Force:
        """The carried side in one battle."""
        return self.games[step].forces[ROLES.index(self._carried)]

    def _start(self, step: int, place: int) -> Pair:
        """The first state of a battle, for one of the carried side's armies."""
        (attacker, defender), (row, column) = self.games[step].forces, self._sides(place, 0)
        return attacker.roots[row], defender.roots[column]

    @cached_property
    def _levels(self) -> list[int]:
        """The powers that each battle adds. The spare one covers a defender that artillery had to leave alive."""
        return [stage.fresh.total + 1 for stage in self._stages]

    def _payoff(self, step: int, following: Valuer, later: int, less: int = 0) -> Payoff:
        """What each ending of a battle is worth: the value of the next battle, lowered by `less`."""
        game, power = self.games[step], following.numbers.power
        sizes = [army.total for army in self._force(step + 1).armies]
        values = (following.shortfall if less else following).values
        ends = 0 if self._carried == "attacker" else 1  # the value where nobody goes on
        worth = [
            max(values[i] * power(level + 1 - sizes[i]) for i in links)
            if links
            else (ends - less) * power(level + later)
            for links, level in zip(self._links[step], self._force(step).levels, strict=True)
        ]
        shortfall = None if less else partial(self._payoff, step, following, later, 1)
        no_attackers, no_defenders = [0] * len(game.attacker.states), [0] * len(game.defender.states)
        if ends:
            return Payoff(no_attackers, no_attackers, worth, shortfall=shortfall)
        return Payoff(worth, [-less] * len(no_attackers), no_defenders, shortfall=shortfall)

    @cached_property
    def _solvers(self) -> list[Solver]:
        solvers: list[Solver] = []
        sharpen = not self.numbers.exact and self._has_choice
        for step in track(range(len(self.games) - 1, -1, -1), "Solving the series"):
            payoff = self._payoff(step, solvers[-1], sum(self._levels[step + 1 :])) if solvers else None
            solvers.append(solver_for(self.games[step], self.numbers, payoff))
            # Solved now, from the last battle back, since waiting to be asked would recurse through them all.
            _ = solvers[-1].values, sharpen and solvers[-1].shortfall.values
        return solvers[::-1]

    @cached_property
    def _has_choice(self) -> bool:
        picks = any(len(places) > 1 for links in self._links for places in links)
        return picks or len(self._armies) > 1 or any(game.has_choice for game in self.games)

    @property
    def error_bound(self) -> float:
        if self.numbers.exact:
            return 0.0
        reshaped = sum(each.worst_battle for each in self._solvers if isinstance(each, _ReshapedSolver))
        return sum(each.error_bound for each in self._solvers) + reshaped

    def about(self, on_territory: bool) -> dict[str, Any]:
        about = super().about(on_territory)
        if any(game.terms.rules.reshape and game.has_choice for game in self.games[:-1]):
            about["reshaped_battles"] = "each is played for its own chance to win, and then reshaped"
        return about

    def _chance(self, value: Any, scale: int) -> Number:
        """A numerator as a chance."""
        if self.numbers.exact:
            return self.numbers.plain(value, scale)
        sure = all(
            game.attacker_is_safe or game.terms.rules.reshape or not any(game.defender.most)
            for game in self.games
        )
        return float_chance(narrowed(value), sure and value >= 1 - self.error_bound)

    def wins(self) -> list[Number]:
        sizes = (army.total - 1 + sum(self._levels) for army in self._armies)
        return list(map(self._chance, self._solvers[0].values, sizes))

    @cached_property
    def _merges(self) -> bool:
        """Whether carried units that roll the same die in one battle do so in all."""
        names = {name for army in self._armies for name in army}
        dice = ([stage.terms.rules.unit(name).die(self._carried) for name in names] for stage in self._stages)
        return len({tuple(map(each.index, each)) for each in dice}) == 1

    @cached_property
    def _thrifty(self) -> list[bool]:
        """For each side, whether keeping its stronger units is sure to be among the best ways to play the series."""
        if self._is_reshaped:
            return [False, False]
        return [all(each.gives_up_weakest(side) for each in self._solvers) for side in (0, 1)]

    def _entered(self, step: int, widths: Sequence[int]) -> list[Pair]:
        """The first states of the next battle to which so much of each row of this one can lead."""
        waves = self._carried == "defender"
        states = range(max(widths)) if waves else (a for a, width in enumerate(widths) if width)
        return [self._start(step + 1, place) for state in states for place in self._links[step][state]]

    def _follow(self) -> tuple[Army, SeriesEndings]:
        if not self.exact and self._has_choice:
            for solver, game in zip(self._solvers[:-1], self.games, strict=False):
                solver.alike, solver.thrifty = game.merged if self._merges else game, self._thrifty
        found = self._follow_once()
        if not found[1].doubt or self._is_reshaped:
            return found
        links = [
            Link(partial(self._entered, step), partial(self._payoff, step, later=0), levels)
            for step, levels in enumerate(self._levels[1:])
        ]
        while settle(self._solvers, links):
            found = self._follow_once()
        return found

    def _pick(self, step: int, places: Sequence[int], chance: Any) -> int:
        return self._solvers[step].pick(places, chance)[0] if len(places) > 1 else places[0]

    def _follow_once(self) -> tuple[Army, SeriesEndings]:
        forced = self.numbers.exact and not any(game.has_choice for game in self.games)
        power, waves = self.numbers.power, self._carried == "defender"
        first, doubt = self._pick(0, range(len(self._armies)), 1), 0.0
        army = self._armies[first]
        start, scale = {first: power(0)}, army.total - 1
        reached, won, denominators = [], [], []
        final: dict[tuple[int, Army, Army], Any] = defaultdict(int)
        for step, game in enumerate(track(self.games, "Following the series")):
            solver = Solver(game, self.numbers) if forced else self._solvers[step]
            ended = solver.endings({self._start(step, place): mass for place, mass in start.items()})
            start, by_result = defaultdict(int), [0, 0]
            for (a, d), mass in ended.items():
                level, beaten = game.level(a, d), not game.defender.menus[d]
                by_result[beaten] += (chance := mass * power(level))
                goes_on = step < len(self._links) and (beaten or waves)
                if goes_on and (links := self._links[step][d if waves else a]):
                    place = self._pick(step + 1, links, mass)
                    start[place] += mass * power(level + 1 - self._force(step + 1).starts[place][1])
                else:
                    final[step, *game.armies(a, d)] += chance
            doubt += solver.doubt
            scale += self._levels[step]
            reached.append(self._chance(sum(by_result), scale) if step else self.numbers.plain(power(0), 0))
            won.append(self._chance(by_result[True], scale))
            denominators.append(power(scale))
        if not (self.numbers.exact or waves):
            won[-1] = self.wins()[first]  # values keep chances that are too small to follow forward
        return army, SeriesEndings(tuple(reached), tuple(won), dict(final), denominators, doubt)
