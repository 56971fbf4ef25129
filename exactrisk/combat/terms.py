"""The terms on which a battle is fought: the rules, each side's play, and when it stops."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from exactrisk.base import limits
from exactrisk.base.errors import ExactRiskError, shown, unknown, whole
from exactrisk.dice.casualties import cheapest_first, selections
from exactrisk.rules.army import MAX_ARMY, Army, ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import ROLES, Role, Rules, RulesLike

PLAYS = ("optimal", "strongest", "weakest")
USUAL_COUNT = "attackers are the units that can fight"
PlayLike: TypeAlias = str | Sequence[str]


@dataclass(frozen=True)
class Terms:
    """The attack ends at `stop_at` attackers or after `max_rounds`, and wins at `goal` defenders."""

    rules: Rules
    play: tuple[str, str] = ("optimal", "optimal")
    stop_at: int = 0
    goal: int = 0
    max_rounds: int | None = None

    @staticmethod
    def of(
        rules: RulesLike, play: PlayLike, stop_at: int = 0, goal: int = 0, max_rounds: int | None = None
    ) -> Terms:
        """Terms from a user's arguments."""
        game = load_rules(rules)
        if game._refusal:
            raise ExactRiskError(f"{game.label}: {game._refusal}")
        if game.showdown:
            raise ExactRiskError(
                f"{game.label} settles a battle at once, by strength and cards, so this question about rounds "
                "of dice has no meaning there.",
                "Ask for a battle, a table or the army needed instead.",
            )
        return Terms(
            game,
            _pair_of_plays(play),
            whole(stop_at, "stop_at", most=MAX_ARMY),
            max(whole(goal, "goal", most=MAX_ARMY), 0 if game.occupy else 1),
            None if max_rounds is None else whole(max_rounds, "max_rounds", most=MAX_ARMY),
        )

    def play_of(self, role: Role) -> str:
        """How one side plays."""
        return self.play[ROLES.index(role)]

    def is_win(self, attackers: Army, defenders: Army) -> bool:
        """Whether a battle that ends with these armies is the attacker's. It is not if both sides have died."""
        return defenders.total <= self.goal and bool(attackers)

    def remainders(self, army: Army, fewer: int) -> list[Army]:
        """What the attacker may go on with after leaving `fewer` units, from its first choice down."""
        names = [unit.name for unit in self.rules.ranked("attacker") if unit.name in army]
        left = cheapest_first(selections([army[name] for name in names], min(fewer, army.total)))
        left = {"optimal": left, "strongest": left[:1], "weakest": left[-1:]}[self.play[0]]
        return [army - Army(dict(zip(names, counts, strict=True))) for counts in left]

    def fighting(self, given: ArmyLike, on_territory: bool) -> list[Army]:
        """The armies that `given` may attack with. There are several where it picks who stays behind."""
        army = self.rules.army(given)
        staying = self.rules.stay_behind if on_territory else 0
        if army.total <= staying:
            cause = f"{army} on the territory cannot attack, since {staying} must stay behind"
            raise ExactRiskError(
                f"{cause if staying else 'There is no attacker'}.", f"Attack with at least {staying + 1}."
            )
        return self.remainders(army, staying)

    def refuse_reshaped(self, what: str) -> None:
        """Refuse a question about single rounds, where the rules pick a whole battle's ending at once."""
        if self.rules.reshape:
            raise ExactRiskError(
                f"{self.rules.label} picks a battle's ending at once, so it has no {what}.",
                "Ask without that option.",
                settled_by=("option",),
            )

    def about(
        self, on_territory: bool, exact: bool, method: str, sizes: tuple[int, int] = (0, 0)
    ) -> dict[str, Any]:
        """The assumptions that every result on these terms records. `sizes` are checked against the caps."""
        attacker, defender = self.play
        count = USUAL_COUNT
        if on_territory:
            count = f"attackers are counted on the territory, where {self.rules.stay_behind} must stay"
        about = {
            "rules": self.rules.label,
            "play": attacker if attacker == defender else f"{attacker} attacker, {defender} defender",
            "count": count,
            "exact": exact,
            "method": method,
        }
        stops = [f"at {self.stop_at} or fewer attackers"] if self.stop_at else []
        stops += [f"with a win at {self.goal} or fewer defenders"] if self.goal else []
        stops += [] if self.max_rounds is None else [f"after {self.max_rounds} rounds"]
        extras = {"stops": ", or ".join(stops), "caps": " ".join(self.above_caps(*sizes))}
        return about | {key: text for key, text in extras.items() if text}

    def above_caps(self, attackers: int, defenders: int) -> list[str]:
        """A note for each army that is larger than its territory can hold."""
        sizes = attackers + self.rules.stay_behind, defenders
        return [
            f"The {role}'s {size} on the territory are above its cap of {cap}, and are taken as given."
            for role, size in zip(ROLES, sizes, strict=True)
            if (cap := self.rules.side(role).cap) and size > cap
        ]


def armies_within(rules: Rules, army: Army) -> list[Army]:
    """Every part of `army`, from the empty one up."""
    parts = math.prod(count + 1 for count in army.values())
    limits.afford(f"Listing {parts:,} armies", parts * 1e-3, parts * 1e3, exact=False)
    counts = itertools.product(*(range(count + 1) for count in army.values()))
    return sorted(rules.army(Army(dict(zip(army, each, strict=True)))) for each in counts)


def largest_of(axis: Sequence[Any]) -> int:
    """The size of the largest army in a list of armies or of counts."""
    return axis[-1] if isinstance(axis, range) else max(getattr(army, "total", army) for army in axis)


def _pair_of_plays(play: PlayLike) -> tuple[str, str]:
    parts = play.split(",") if isinstance(play, str) else play
    if not isinstance(parts, Sequence) or len(parts) not in (1, 2):
        raise ExactRiskError(f"play is one of {', '.join(PLAYS)}, or a pair of them, not {shown(play)}.")
    names = [str(part).strip().casefold() for part in parts]
    for name in names:
        if name not in PLAYS:
            raise unknown("play", name, PLAYS)
    return names[0], names[-1]
