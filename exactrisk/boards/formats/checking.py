"""The check on what any reader made of a file: no continent is empty, and nothing unread names the map.

Every `--key` that a refusal offers comes from here, where the file has been read again with it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from typing import Any

import networkx as nx

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
from exactrisk.boards.formats.entries import Index
from exactrisk.boards.formats.refusals import Ambiguity, Keys
from exactrisk.boards.formats.words import Words, is_aside, is_players, is_silent, meaning, paid_title
from exactrisk.boards.names import fold, listed

Read = Callable[[Words], Board]

_TRIED = 3  # of the unread keys, and of the kinds of them
_TRIALS = 80  # in all, since each reads the files again


def checked(read: Read, words: Words, source: str) -> Board:
    """The board that `read` gives, or a refusal that offers only those keys which were tried and settle it."""
    trials = _Trials(read, source)
    try:
        found = _Reading(read(words), words, source)
    except Ambiguity as question:
        ways = _soundest(list(trials.answered(question, words)))
        advice = f"Say so with {_flags(ways)}." if ways else f"No answer settles it. {trials.error}"
        raise _refusal(str(question), advice) from None
    # A key that is called after an empty continent holds its members.
    if own := [*filter(Index.of(found.empty).get, found.left)]:
        found = next(iter(trials.given(found, "continents", own)), found)
    if not found.doubts:
        found.doubts = found.suspects = trials.by_number(found)
    if not found.doubts:
        return _without_headings(found.board, source)
    without = [*trials.ignoring(found)]
    offers: list[_Reading] = []
    for way in _soundest([way for step in trials.steps(found) for way in trials.finished(step)] + without):
        if all(way.facts != other.facts for other in offers):
            offers.append(way)
    ways = [way for way in offers if way not in without]
    # Where just one reading fills every empty continent, and guesses nothing else, it can only be their members.
    if found.empty and found.suspects and len(ways) == 1 and trials.count <= _TRIALS:
        guessed = {k for k, names in ways[0].words.given.items() if names != found.words.given.get(k)}
        if guessed <= {"continents", "members"}:
            return ways[0].board
    causes = [f"no territories were found in {listed(found.empty)}"] if found.empty else []
    if unread := listed(f"`{key[:60]}`" for key in found.suspects):
        causes.append(f"what looks like part of the map was left unread, in {unread}")
    mend = " ".join([*found.board.file_faults[:1], "Mend the file."])
    advice = f"To read it, use {_flags(ways)}." if ways else mend
    if offers != ways:
        advice += f" To do without, use {_flags(without)}."
    raise _refusal(f"{source}: {', and '.join(causes)}.", advice)


def _without_headings(board: Board, source: str) -> Board:
    """Refuse a list of territories in which some rows are really the headings of continents."""
    linked = {end for border in board.borders for arc in border.arcs for end in arc}
    for name in board.territories if board.reading else ():
        if name not in linked and paid_title(name)[1]:
            raise ExactRiskError(
                f"{source}: {name!r} has no borders, and looks like a continent with its bonus.",
                "Give each territory's continent in a column called Continent, and the bonus in one called Bonus.",
            )
    return board


def _refusal(cause: str, advice: str) -> ExactRiskError:
    if "--key" in advice:
        advice += " These are flags of `exactrisk board`, which saves the map with -o map.toml."
        advice += " In Python, write keys={MEANING: NAME}."
    return ExactRiskError(cause, advice.rstrip())


def _flags(ways: list[_Reading]) -> str:
    """Each reading's flags, ready to paste into a shell."""

    def flag(what: str, names: list[str]) -> str:
        given = re.sub(r'["$`\\!]', " ", f"{what}={','.join(names)}")
        return f"--key {given}" if re.fullmatch(r"[\w=,.-]+", given) else f'--key "{given}"'

    flags = " or ".join(" ".join(flag(*item) for item in way.words.given.items()) for way in ways)
    return f"{flags} (the map is then still in pieces)" if all(way.in_pieces for way in ways) else flags


class _Reading:
    """A board, its empty continents, and the unread keys that seem to hold some of it."""

    def __init__(self, board: Board, words: Words, source: str) -> None:
        self.words = words
        if gone := {b.name for b in board.declared if not b.territories and words.ignores(b.name)}:
            board = replace(board, declared=tuple(b for b in board.declared if b.name not in gone))
        self.board, self.left = board, [key for key in words.unread if not words.ignores(key)]
        words.check_seen(source)
        # A game's own format leaves nothing to guess, so there a continent is in doubt only if it pays
        # and some territory could be its lost member.
        self.empty = [
            bonus.name
            for bonus in board.declared
            if not bonus.territories and (board.reading or (bonus.value and not bonus.onto))
        ]
        if self.empty and not board.reading:
            placed = {name for bonus in board.continents for name in bonus.territories}
            if len(placed) == len(board.territories):
                self.empty = []
        for what in ("owner", "units"):
            if what in words.given and not self.facts[what]:
                raise ExactRiskError(
                    f"{source}: no territory gets its {what} from `{words.given[what][0][:60]}`.",
                    "Name the key or the column that gives one for each territory, or the players themselves.",
                )
        self.suspects = self._suspects() if self.left else []
        self.doubts = self.suspects + self.empty

    @cached_property
    def places(self) -> Index:
        return Index.of(self.board.territories)

    @cached_property
    def naming(self) -> dict[str, int]:
        """How many territories each unread key names."""
        return {key: self.places.named(self.words.unread[key]) for key in self.left if not is_aside(key)}

    def _suspects(self) -> list[str]:
        continents = self.board.continents
        unpaid = [] if any(bonus.value for bonus in continents) else [bonus.name for bonus in continents]
        groups = Index.of(unpaid)
        return [
            key
            for key, count in self.naming.items()
            if count > 1
            or groups.named(self.words.unread[key]) == len(unpaid) > 1
            or (unpaid and "bonus" in str(self.words.unread[key]).casefold())
            or (key in self.words.files and meaning(key) in ("neighbours", "region", "bonus"))
        ]

    def alike(self) -> list[list[str]]:
        """The unread keys worth trying. Those of one shape stand together, as they may be parts of one table."""
        parts: dict[tuple[type, ...], list[str]] = {}
        for key, count in self.naming.items():
            if count or key in self.suspects:
                parts.setdefault(_shape(self.words.unread[key]), []).append(key)
        found = [keys for keys in parts.values() if self.empty or {*keys} & {*self.suspects}]
        # Members that are given by number name no territory, so any key could hold them.
        return (found or [[key] for key in self.suspects or sorted(self.left, key=is_silent)])[:_TRIED]

    @cached_property
    def facts(self) -> dict[str, set[tuple[Any, ...]]]:
        """What each meaning of a key would add to."""
        board, places = self.board, self.board.territories.values()
        members = {(fold(bonus.name), fold(name)) for bonus in board.continents for name in bonus.territories}
        return {
            "continents": members,
            "members": members,
            "neighbours": {(fold(a), fold(b)) for border in board.borders for a, b in border.arcs},
            "bonus": {(fold(bonus.name), bonus.value) for bonus in board.continents if bonus.value},
            "owner": {(fold(place.name), place.owner) for place in places if place.owner},
            "units": {(fold(place.name), place.units) for place in places if place.units},
        }

    @cached_property
    def in_pieces(self) -> bool:
        graph = nx.DiGraph(self.facts["neighbours"])
        graph.add_nodes_from(map(fold, self.board.territories))
        return not nx.is_strongly_connected(graph)

    @cached_property
    def placed(self) -> set[str]:
        return {name for _, name in self.facts["members"]}

    def falls_short(self, other: _Reading) -> bool:
        """Whether another reading has all of this one, and mends its pieces, half borders or half continents."""
        arcs, more = self.facts["neighbours"], other.facts["neighbours"]
        return (
            self.board.territories.keys() == other.board.territories.keys()
            and arcs <= more
            and self.placed <= other.placed
            and (
                (self.in_pieces and not other.in_pieces)
                or any((b, a) in arcs for a, b in more - arcs)
                or 0 < len(self.placed) < len(other.placed)
            )
        )

    def improves(self, old: _Reading, what: str) -> bool:
        """Whether this adds what a key with that meaning should, and loses nothing."""
        added = self.facts["members"] - old.facts["members"]
        overlaps = bool(old.placed) and len(added) > len(self.placed - old.placed)
        fresh = {name for name, _ in self.facts["bonus"]} - {name for name, _ in old.facts["members"]}
        return (
            len(self.board.territories) == len(old.board.territories)
            and self.facts[what] > old.facts[what]
            and 4 * len(self.words.missing - old.words.missing) <= len(self.facts[what] - old.facts[what])
            and all(self.facts[fact] >= old.facts[fact] for fact in old.facts)
            # Only a further continent that pays may overlap the others.
            and (not overlaps or all(name in fresh for name, _ in added))
            # A continent or a player that is called after something else is a sign of a wrong guess.
            and old.places.share(_titles(self.board) - _titles(old.board)) < 0.5
            and _titles(old.board).isdisjoint(owner for _, owner in self.facts["owner"] - old.facts["owner"])
        )


class _Trials:
    """The search for keys that leave no doubt."""

    def __init__(self, read: Read, source: str) -> None:
        self.read, self.source, self.count, self.error = read, source, 0, ""

    def tried(self, words: Words, more: Keys, *answered: str) -> Iterator[_Reading]:
        """The reading with these keys too, or one for each answer to the question that they lead to."""
        self.count += 1
        fresh = words.also(more)
        if self.count <= _TRIALS and fresh.given != words.given:
            try:
                yield _Reading(self.read(fresh), fresh, self.source)
            except Ambiguity as question:
                for answer in question.answers:
                    # A question that keeps coming back would use up the trials.
                    if answer.keys().isdisjoint(answered):
                        yield from self.tried(fresh, answer, *answered, *answer)
            except ExactRiskError as error:
                self.error = self.error or str(error)

    def answered(self, question: Ambiguity, words: Words) -> Iterator[_Reading]:
        boards: list[Board] = []
        for answer in question.answers:
            for way in (way for found in self.tried(words, answer) for way in self.finished(found)):
                overlaps = "continent" in answer and len(way.facts["members"]) > len(way.placed)
                if way.board not in boards and not overlaps:
                    boards.append(way.board)
                    yield way

    def given(self, found: _Reading, what: str, keys: list[str]) -> list[_Reading]:
        """The readings in which these keys have this meaning too, if that improves the map."""
        more = {what: [*found.words.used.get(what, ()), *keys]}
        return [new for new in self.tried(found.words, more) if new.improves(found, what)]

    def by_number(self, found: _Reading) -> list[str]:
        """The unread keys that hold owners or missing members by their ids, which only a trial can show."""
        partly = found.left and 0 < len(found.placed) < len(found.board.territories)
        keys = [key for key in found.left if is_players(key) or (partly and not is_silent(key))][:_TRIED]
        return [key for key in keys if self.given(found, "owner" if is_players(key) else "members", [key])]

    def steps(self, found: _Reading) -> Iterator[_Reading]:
        """Each meaning for unread keys that improves the map: for all that are alike, or else for one."""
        for keys in found.alike():
            ticks = set in _shape(found.words.unread[keys[0]])  # which only say what a territory belongs to
            meanings, together = ["continents", "owner"] if ticks else [*found.facts], False
            if all(map(is_players, keys)):
                meanings = ["owner"]
            for what in meanings:
                for whole in self.given(found, what, keys):
                    # Keys that do not improve on the first are its rivals, and not more parts of it.
                    first = self.given(found, what, keys[:1]) if keys[1:] and not ticks else []
                    if all(whole.improves(part, what) for part in first):
                        yield whole
                        together = True
            for key, what in product(keys[:_TRIED] if keys[1:] and not together else (), meanings):
                yield from self.given(found, what, [key])

    def finished(self, found: _Reading) -> Iterator[_Reading]:
        """This reading with its doubts settled. What some key can read is not ignored."""
        if not found.doubts:
            yield found
        elif ways := [*islice((way for step in self.steps(found) for way in self.finished(step)), 1)]:
            yield from ways
        elif not found.empty:
            yield from self.ignoring(found)

    def ignoring(self, found: _Reading) -> Iterator[_Reading]:
        """The reading that does without all that is in doubt."""
        return (new for new in self.tried(found.words, {"ignore": found.doubts}) if not new.doubts)


def _soundest(ways: list[_Reading]) -> list[_Reading]:
    return [way for way in ways if not any(map(way.falls_short, ways))]


def _shape(value: Any) -> tuple[type, ...]:
    inner = [*value.values()] if isinstance(value, Mapping) else value if isinstance(value, list) else []
    return (type(value), *(_shape(inner[0]) if inner else ()))


def _titles(board: Board) -> set[str]:
    owners = (place.owner for place in board.territories.values() if place.owner)
    return {*owners, *(bonus.name for bonus in board.continents)}
