"""Styles of play, each of which is the planner with some of its weights changed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from exactrisk.play.compiled.bots.planner.weights import TUNED, Weights
from exactrisk.play.moves import NEUTRAL

if TYPE_CHECKING:
    from exactrisk.play.match import Match

_WIDE = 100  # territories


def stages(match: Match) -> tuple[str, str]:
    """The names of the tuned weights that suit a match while it has two sides, and while it has more."""
    if match.turn.movement != "conquest":
        return ("marching", "marching") if match.turn.movement == "step" else ("racing", "racing")
    if match.points and (match.points_to_win or match.turn.round_limit):
        return "scoring duel", "scoring crowd"
    pace = "" if match.turn.cards == "rising" and match.turn.card_cap is None else "slow "
    by_mission = any(not mission.pays for mission in match.missions)
    crowd = "mission crowd" if by_mission else f"{pace}{'fog ' * bool(match.sight)}crowd"
    size, neutral = len(match.names), match.opening.owners.count(NEUTRAL) + match.opening.neutrals
    if max(match.team) == 1 and 2 * neutral > size:  # a race for neutral land
        return "wide duel" if size > _WIDE else "open duel", crowd
    return "capital duel" if match.by_capitals else f"{pace}duel", crowd


@dataclass(frozen=True)
class Style:
    """A bot that plays as the planner does, with other priorities. `bots=` accepts one, in any game."""

    name: str
    factors: Mapping[str, float] = field(default_factory=dict, hash=False)  # on its weights, by their names
    tastes: Mapping[str, float] = field(default_factory=dict, hash=False)  # a unit's extra worth for its cost
    prizes: Mapping[str, float] = field(
        default_factory=dict, hash=False
    )  # a territory's or power's, in units
    last: Style | None = None  # how it plays on the last side, if that is not the same
    others: tuple[tuple[float, Style], ...] = ()  # with these chances, it plays a whole game in another style

    _built_in = True  # so it reads only the rules that the engine does

    def on_side(self, match: Match, seat: int) -> Style:
        """The part of it that plays in a seat."""
        return self.last if self.last and match.team[seat] == max(match.team) else self

    def with_taste(self, kind: str, taste: float) -> Style:
        """The same in all its parts, but for its taste for one kind of unit."""
        others = tuple((chance, other.with_taste(kind, taste)) for chance, other in self.others)
        last = self.last and self.last.with_taste(kind, taste)
        return replace(self, tastes={**self.tastes, kind: taste}, last=last, others=others)

    def drawn(self, luck: float) -> Style:
        """The style for one game, by a random number from 0 to 1."""
        for chance, other in self.others:
            if (luck := luck - chance) < 0:
                return other
        return replace(self, last=None, others=())

    def weights(self, match: Match) -> tuple[Weights, Weights]:
        """Its weights for two sides and for more. The duel that ends a larger game is played as usual."""
        duel, crowd = stages(match)
        usual = TUNED[first := crowd if max(match.team) > 1 else duel]
        own = usual._replace(**{name: getattr(usual, name) * by for name, by in self.factors.items()})
        return own if first == duel else TUNED[duel], own


def _leaning(name: str, caution: float) -> Style:
    """The planner with its fears multiplied by `caution`, and its appetite for battle changed to match."""
    return Style(name, {"fear": caution, "trade": caution, "hate": caution**-0.4})


STYLES = {
    style.name: style
    for style in (
        Style("planner"),
        _leaning("planner-bold", 0.4),
        _leaning("planner-cautious", 2.0),
        Style("planner-patient", {"patience": 1e6}),
    )
}
