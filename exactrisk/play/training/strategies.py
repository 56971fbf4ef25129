"""The fixed strategies: simple ideas that a player might try first, each as a style of the planner."""

from __future__ import annotations

from collections.abc import Iterator

from exactrisk.play.compiled.bots.planner.styles import STYLES, Style
from exactrisk.play.match import Match
from exactrisk.play.tracks import TRACKS

_ALWAYS = 10.0  # a taste that outweighs any difference in force
_COVETED = 30.0  # units
_NO_BONUSES = {"horizon": 0.05, "land": 0.1}
_PATIENT = {"patience": 100, "hate": 0.1, "thrift": 1.5}
_WITH_DICE = (
    Style("sit tight", _PATIENT | {"fear": 3, "trade": 2, "card": 0.2}),
    Style("outwait the rivals", {"patience": 100}),
    Style("attack at every chance", {"thrift": 0.4, "hate": 2, "fear": 0.3}),
    Style("go for bonuses", {"horizon": 3, "closeness": 2, "fear": 1.5}),
    Style("grab land", {"land": 6}),
    Style("gang up on the leader", {"focus": 3, "hate": 2.5, "breaking": 2}),
    Style("keep one stack", {"mass": 8, "rally": 8, "fear": 0.3, "trade": 0.3}),
)
_WITH_CARDS = (
    Style("take one card a turn", _PATIENT | _NO_BONUSES | {"card": 3, "daring": 0.3}),
    Style("hunt for cards", _PATIENT | _NO_BONUSES | {"card": 3, "hoard": 20, "mass": 6, "daring": 1.2}),
    Style("cash at once", {"hoard": 0.001}),
)
_WITH_GOALS = (
    Style("guard the goal", {"doom": 10, "dread": 1.5, "setback": 0.3}),
    Style("rush the goal", {"goal": 4, "muster": 3, "doom": 0.1, "setback": 1.5}),
)
_WITH_MARKERS = (
    Style("recruit first", {"hurry": 0.1, "soldiers": 2.5}),
    Style("race for the goal", {"hurry": 4, "spoiling": 0.2, "nearness": 2}),
    Style("get in the way", {"spoiling": 4, "blocking": 2}),
    Style("avoid battles", {"shyness": 3, "spoiling": 0.2}),
    Style("look at more games", {"rollouts": 4, "trust": 0.5}),
)


def tracks_of(match: Match) -> dict[str, list[str]]:
    """The levels of each power track that is on a match's board."""
    levels = {track.name: [level.name for level in track.levels] for track in TRACKS}
    return {track: names for track, names in levels.items() if set(names) <= match.numbers.keys()}


def bought_kinds(match: Match) -> tuple[str, ...]:
    """The kinds of unit that a seat may choose in place of the first."""
    return match.kinds[1:]


def _strategies(match: Match) -> Iterator[Style]:
    yield from (Style(name, style.factors) for name, style in STYLES.items())
    if match.turn.movement == "marker":
        yield from _WITH_MARKERS
        return
    yield from _WITH_DICE
    yield from _WITH_CARDS if match.turn.cards != "none" else ()
    yield from _WITH_GOALS if match.turn.victory in ("capitals", "areas") else ()
    for kind in bought_kinds(match):
        yield Style(f"always buy {kind}", tastes={kind: _ALWAYS})
        yield Style(f"never buy {kind}", tastes={kind: -_ALWAYS})
    if match.kinds[2:]:
        yield Style(f"buy only {match.kinds[0]}", tastes=dict.fromkeys(bought_kinds(match), -_ALWAYS))
    for track, levels in tracks_of(match).items():
        yield Style(f"rush the {track} track", {"muster": 2}, prizes=dict.fromkeys(levels, _COVETED))
        yield Style(f"shun the {track} track", prizes=dict.fromkeys(levels, -_COVETED))


def strategies(match: Match) -> list[Style]:
    """Those that make sense in a match. The planner itself is the first."""
    return list(_strategies(match))
