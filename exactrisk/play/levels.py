"""The tracks of powers laid on a board. Each level is a territory, with borders and factories of its own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards.board import Board
from exactrisk.boards.deals.pile import LEVEL_TAG
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.boards.names import Names
from exactrisk.boards.parts import Bonus, Border, Territory
from exactrisk.play.sets import Sets
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.rules.respelling import spelling
from exactrisk.rules.tables.strategy import Power, Track, usual


@dataclass(frozen=True)
class Laid:
    """A board without its powers and with them, and the site at which each of its tracks starts."""

    plain: Board
    powered: Board
    sites: Mapping[Track, str]
    notes: tuple[str, ...]


def tracks(rules: Rules) -> dict[str, Track]:
    """Each track that these rules could name: the usual ones, as the rules have changed them, and their own."""
    return {track.name: track for track in (*usual().tracks, *rules.strategy.tracks)}


def named(rules: Rules, names: Iterable[str]) -> list[Track]:
    """The tracks of these names."""
    known = tracks(rules)
    return [known[Names("power track", known).find(name)] for name in names]


def cap_of(rules: Rules, name: str) -> int | None:
    """What a level holds. `[caps]` may say that too, by the level's name, unless the rules have changed its `cap`."""
    level = next(each for track in tracks(rules).values() for each in track.levels if each.name == name)
    caps = {spelling(key): cap for key, cap in rules.caps}
    is_usual = any((each.name, each.cap) == (name, level.cap) for each in usual().levels)
    return caps.get(spelling(name), level.cap) if is_usual or not level.cap else level.cap


def _site(board: Board, track: Track) -> str | None:
    tagged = next(iter(board.tagged(f"site-of-{track.name}")), None)
    return tagged or Names("territory", board.territories).get(track.site)


def _sites(board: Board, rules: Rules, given: Mapping[str, str] | None) -> dict[Track, str]:
    if given is not None and not isinstance(given, Mapping):
        raise ExactRiskError(
            f'sites names each track\'s territory, as {{"dragons": "Moor"}}, not {shown(given)}.'
        )
    own = dict(zip(named(rules, given or ()), map(board.find, (given or {}).values()), strict=True))
    every = tracks(rules).values()
    if not (sites := {track: site for track in every if (site := own.get(track) or _site(board, track))}):
        raise ExactRiskError(
            f"{board.label} has none of the power sites ({', '.join(track.site for track in every)}).",
            'Name one, as sites={"dragons": "your territory"}, or tag it site-of-dragons.',
        )
    return sites


def _sets(plain: Board, rules: Rules, starts: Mapping[Track, str]) -> Sets:
    """A level's name stands for it, and a site's for wherever its track starts."""
    aliases: dict[str, tuple[str, ...]] = {track.site: (site,) for track, site in starts.items()}
    aliases |= {level.name: (level.name,) for track in starts for level in track.levels}
    return Sets(plain, rules, aliases | ({"kind:power-site": tuple(starts.values())} if starts else {}))


def _names(level: Power) -> list[str]:
    ends = (name for border in level.borders for name in (*border.from_, *border.to))
    return [*ends, *(name for factory in level.factories for name in factory.onto), *level.captures]


def _as_shipped(level: Power) -> list[str]:
    """The names that this level has in its preset. They give way on a board that lacks them."""
    return [name for each in usual().levels if each.name == level.name for name in _names(each)]


def _level_parts(sets: Sets, level: Power) -> Iterator[Border | Bonus]:
    def places(names: Sequence[str]) -> list[str]:
        return sets.named(names, ("powers", level.name), _as_shipped(level))

    own = level.name
    yield Border(places([level.behind or ""])[0], own)
    for border in level.borders:
        for name in () if border.from_ and border.to else places(border.from_ or border.to):
            ends = (name, own) if border.from_ else (own, name)
            yield Border(*ends, type=border.type, one_way=True, attack=border.attack)
    if level.income:
        yield Bonus(f"Income of {own}", (own,), level.income)
    paid: dict[str, int] = {}
    for factory in level.factories:
        paid |= {name: paid.get(name, 0) + factory.units for name in places(factory.onto)}
    yield from (Bonus(f"{own} onto {name[:130]}", (own,), units, onto=name) for name, units in paid.items())
    for name in places(level.captures):
        yield Bonus(f"{own} takes {name[:130]}", (own,), 0, onto=name, factory="autocapture")


def _missing(sets: Sets, sites: Mapping[Track, str], wanted: Iterable[Track]) -> Iterator[str]:
    for track in wanted:
        if track not in sites:
            yield f"The {track.name} track is left out: there is no {track.site}."
            continue
        for level in track.levels:
            for name in _names(level):
                if name.startswith("tag:") and not sets.matches(name):
                    yield f"Part of {level.name} does nothing: no territory has the tag {name[4:]}."


def _without_powers(board: Board) -> Board:
    """A board that has had the tracks laid on it gets them afresh, not twice."""
    if not (levels := board.tagged(LEVEL_TAG)):
        return board
    kept = tuple(bonus for bonus in board.declared if not is_laid(board, bonus))
    return replace(board, declared=kept).edited(remove=[Territory(name) for name in levels])


def is_laid(board: Board, bonus: Bonus) -> bool:
    """Whether a bonus is part of a power."""
    is_penalty = bonus.name.startswith("Penalty of the ") and bonus.name.endswith(" track")
    return is_penalty or any(LEVEL_TAG in board.territories[name].tags for name in bonus.territories)


def lay(
    board: BoardLike,
    sites: Mapping[str, str] | None,
    penalty: int = 0,
    garrison: int | None = None,
    rules: Rules | None = None,
) -> Laid:
    """Lay every track whose site the board has."""
    plain, rules = _without_powers(load_board(board)), rules or load_rules()
    sets = _sets(plain, rules, starts := _sites(plain, rules, sites))
    notes = tuple(_missing(sets, starts, tracks(rules).values()))
    return Laid(plain, _powered(sets, starts, penalty, garrison), starts, notes)


def for_match(board: Board, rules: Rules) -> tuple[Board, Sets, list[str]]:
    """The board with the tracks that a turn names, its sets, and a note on each part that finds nothing to act on."""
    turn, every = rules.turn, tracks(rules).values()
    wanted = named(rules, turn.powers or ())
    own = [track for track in rules.strategy.tracks if track not in usual().tracks]
    notes = [
        f"The {track.name} track is left out, since powers does not name it."
        for track in own
        if track not in wanted
    ]
    if not wanted or board.tagged(LEVEL_TAG):
        if set(own) & set(wanted):
            notes.append(
                "The board has its levels already, so their borders and factories are not those of the rules."
            )
        return board, Sets(board, rules), notes
    starts = {track: site for track in every if track in wanted and (site := _site(board, track))}
    sets = _sets(board, rules, starts)
    for track in wanted:
        if track not in starts and track.site not in (each.site for each in usual().tracks):
            try:
                board.find(track.site)
            except ExactRiskError as error:
                raise sets.misnamed(error, ("powers", track.levels[0].name), track.site) from None
    if "powers" in turn._chosen and not starts:
        raise ExactRiskError(
            f"powers has nowhere to start: {board.label} has no {' or '.join(track.site for track in wanted)}.",
            f'Tag a territory site-of-{wanted[0].name}, or set powers="none".',
        )
    if not starts:
        return board, sets, [*notes, "The powers are left out, since the board has none of their sites."]
    if not board.scoring.pays_bonuses:
        notes.append("The levels of powers pay nothing, since pays_bonuses is off.")
    powered = _powered(sets, starts, turn.power_penalty, turn.power_garrison)
    return powered, sets, [*notes, *_missing(sets, starts, wanted)]


def _powered(sets: Sets, starts: Mapping[Track, str], penalty: int, garrison: int | None) -> Board:
    plain, parts = sets.board, list[Territory | Border | Bonus]()
    for track, site in starts.items():
        row, at = list(tracks(sets.rules)).index(track.name), plain.territories[site].position
        if penalty:
            parts.append(Bonus(f"Penalty of the {track.name} track", (site,), -penalty))
        for number, level in enumerate(track.levels, 1):
            if level.name in plain.territories:
                raise ExactRiskError(
                    f"{plain.label} already has a territory named {level.name}.",
                    f"Rename it, or tag it {LEVEL_TAG} to have it replaced.",
                )
            guards = garrison if level.garrison is None else level.garrison
            cap = cap_of(sets.rules, level.name)
            units = None if guards is None else min(guards, cap or guards)
            spot = at and _beside(plain, row, number)
            parts.append(Territory(level.name, cap=cap, position=spot, tags=(LEVEL_TAG,), units=units))
            parts += _level_parts(sets, level)
    return plain.edited(add=parts)


def _beside(board: Board, row: int, number: int) -> tuple[float, float]:
    """A place in a row of levels under the map, so that the board can still be drawn."""
    xs, ys = zip(*(t.position for t in board.territories.values() if t.position), strict=True)
    step = (max(xs) - min(xs) or 1) / 16
    return min(xs) + step * (4 * row + number), max(ys) + step
