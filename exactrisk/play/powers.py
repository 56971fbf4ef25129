"""The power tracks laid on a board, where they change its income and its attack, fortify and view graphs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards.board import Board
from exactrisk.boards.deals.pile import LEVEL_TAG
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.boards.names import Names
from exactrisk.boards.parts import Bonus, Border, Territory
from exactrisk.play.tracks import TRACKS, Level, Scope, Track
from exactrisk.rules.tables.turn import Turn

_TRACKS = {track.name: track for track in TRACKS}


@dataclass(frozen=True)
class Laid:
    """A board without its powers and with them, and the site at which each of its tracks starts."""

    plain: Board
    powered: Board
    sites: Mapping[Track, str]
    notes: tuple[str, ...]


def _site(board: Board, track: Track) -> str | None:
    tagged = next(iter(board.tagged(f"site-of-{track.name}")), None)
    return tagged or Names("territory", board.territories).get(track.site)


def _sites(board: Board, given: Mapping[str, str] | None) -> dict[Track, str]:
    if given is not None and not isinstance(given, Mapping):
        raise ExactRiskError(
            f'sites names each track\'s territory, as {{"dragons": "Moor"}}, not {shown(given)}.'
        )
    named = {Names("power track", _TRACKS).find(key): board.find(site) for key, site in (given or {}).items()}
    sites = {track: site for track in TRACKS if (site := named.get(track.name) or _site(board, track))}
    if not sites:
        raise ExactRiskError(
            f"{board.label} has none of the power sites ({', '.join(track.site for track in TRACKS)}).",
            'Name one, as sites={"dragons": "your territory"}, or tag it site-of-dragons.',
        )
    return sites


def _level_parts(
    board: Board, chain: list[str], number: int, level: Level, sites: list[str]
) -> Iterator[Border | Bonus]:
    yield Border(chain[number - 1], level.name)
    for link in level.links:
        for name in link.to.on(board, sites):
            ends = (name, level.name) if link.back else (level.name, name)
            yield Border(*ends, type=link.type, one_way=True, attack=link.attack)
    for factory in level.factories:
        for name in (
            factory.onto.on(board, sites) if isinstance(factory.onto, Scope) else [chain[factory.onto]]
        ):
            yield Bonus(f"{level.name} onto {name[:150]}", (level.name,), factory.units, onto=name)
    for name in level.captures.on(board, sites) if level.captures else ():
        yield Bonus(f"{level.name} takes {name[:150]}", (level.name,), 0, onto=name, factory="autocapture")


def _missing(board: Board, sites: Mapping[Track, str], tracks: Iterable[Track] = TRACKS) -> Iterator[str]:
    for track in tracks:
        if track not in sites:
            yield f"The {track.name} track is left out: there is no {track.site}."
            continue
        for level in track.levels:
            for scope in (*(link.to for link in level.links), level.captures):
                if scope and scope.tag and not board.tagged(scope.tag):
                    yield f"Part of {level.name} does nothing: no territory has the tag {scope.tag}."


def _without_powers(board: Board) -> Board:
    """A board that has had the tracks laid on it gets them afresh, not twice."""
    if not (levels := board.tagged(LEVEL_TAG)):
        return board
    penalties = {_penalty_name(track) for track in TRACKS}
    laid = [
        bonus for bonus in board.declared if bonus.name in penalties or set(bonus.territories) & set(levels)
    ]
    kept = tuple(bonus for bonus in board.declared if bonus not in laid)
    return replace(board, declared=kept).edited(remove=[Territory(name) for name in levels])


def _penalty_name(track: Track) -> str:
    return f"Penalty of the {track.name} track"


def lay(
    board: BoardLike, sites: Mapping[str, str] | None, penalty: int = 0, garrison: int | None = None
) -> Laid:
    """Lay every track whose site the board has."""
    plain = _without_powers(load_board(board))
    starts = _sites(plain, sites)
    return Laid(plain, _powered(plain, starts, penalty, garrison), starts, tuple(_missing(plain, starts)))


def _named(tracks: Iterable[str]) -> list[Track]:
    return [_TRACKS[Names("power track", _TRACKS).find(name)] for name in tracks]


def levels(tracks: Iterable[str]) -> list[str]:
    """The names of the territories that are these tracks' levels."""
    return [level.name for track in _named(tracks) for level in track.levels]


def for_match(board: Board, turn: Turn) -> tuple[Board, tuple[str, ...]]:
    """The board with the tracks that a turn names, and a note on each part that finds nothing to act on."""
    wanted = _named(turn.powers or ())
    if not wanted or board.tagged(LEVEL_TAG):
        return board, ()
    starts = {track: site for track in TRACKS if track in wanted and (site := _site(board, track))}
    if "powers" in turn._chosen and not starts:
        raise ExactRiskError(
            f"powers has nowhere to start: {board.label} has no {' or '.join(track.site for track in wanted)}.",
            f'Tag a territory site-of-{wanted[0].name}, or set powers="none".',
        )
    if not starts:
        return board, ("The powers are left out, since the board has none of their sites.",)
    powered = _powered(board, starts, turn.power_penalty, turn.power_garrison)
    return powered, tuple(_missing(board, starts, wanted))


def _powered(plain: Board, starts: Mapping[Track, str], penalty: int, garrison: int | None) -> Board:
    parts: list[Territory | Border | Bonus] = []
    for track, site in starts.items():
        chain, at = [site, *(level.name for level in track.levels)], plain.territories[site].position
        if penalty:
            parts.append(Bonus(_penalty_name(track), (site,), -penalty))
        for number, level in enumerate(track.levels, 1):
            if level.name in plain.territories:
                raise ExactRiskError(
                    f"{plain.label} already has a territory named {level.name}.",
                    f"Rename it, or tag it {LEVEL_TAG} to have it replaced.",
                )
            units = None if garrison is None else min(garrison, level.cap or garrison)
            spot = at and _beside(plain, TRACKS.index(track), number)
            parts.append(Territory(level.name, cap=level.cap, position=spot, tags=(LEVEL_TAG,), units=units))
            parts += _level_parts(plain, chain, number, level, list(starts.values()))
    return plain.edited(add=parts)


def _beside(board: Board, row: int, number: int) -> tuple[float, float]:
    """A place in a row of levels under the map, so that the board can still be drawn."""
    xs, ys = zip(*(t.position for t in board.territories.values() if t.position), strict=True)
    step = (max(xs) - min(xs) or 1) / 16
    return min(xs) + step * (4 * row + number), max(ys) + step
