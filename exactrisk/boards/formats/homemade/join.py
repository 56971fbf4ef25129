"""Joining the pieces of a home-made map by their names and ids, and noting what looks like a slip."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

from exactrisk.base.errors import ExactRiskError, nearest, shown, unknown
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import NOTHING, YES, integer, mentions, plain
from exactrisk.boards.formats.draft import Draft, crossing, territory
from exactrisk.boards.formats.entries import Entry, Index, mutual_share
from exactrisk.boards.formats.homemade import players
from exactrisk.boards.formats.homemade.records import Pieces
from exactrisk.boards.formats.refusals import Ambiguity, Where, located, refusal
from exactrisk.boards.formats.words import paid_title
from exactrisk.boards.names import checked_name, fold, listed
from exactrisk.boards.parts import Bonus

_MOST_RESPELT = 20  # each takes a search of all the names


class Joiner:
    """Makes the `board` of some pieces."""

    def __init__(self, pieces: Pieces) -> None:
        self.pieces, self.draft = pieces, Draft(pieces.source, strict=pieces.strict)
        self.draft.faults += pieces.faults[:100]
        self.draft.unused, self.draft.taken, self.draft.assumed = pieces.unused, pieces.taken, pieces.assumed
        self.places, self.groups = pieces.territories, pieces.continents
        self.members: dict[Entry, dict[Entry, None]] = {}
        self.homes: dict[Entry, Entry] = {}
        self.keys: dict[Entry, str] = {}

    def at(self, where: Where) -> AbstractContextManager[None]:
        return self.draft.at(where[1], where[0])

    def board(self) -> Board:
        if self.pieces.doubt and not self.pieces.keys_for("continents"):
            raise self.pieces.doubt
        if not self.places:
            self._territories_from_mentions()
        if not self.places:
            what = "a list of continents with no territories" if self.groups else "a list with no rows"
            raise refusal(self.pieces.source, f"it looks like {what}", "sheet")
        limits.check_count(len(self.places), limits.TERRITORIES, "territories", self.pieces.source)
        self.index = Index(self.places, self._mentioned())
        self._territories_listed_by_others()
        self._drop_fillers()
        players.ask_about_lists(self.pieces, self.index)
        self._continents()
        self._bonuses_in_titles()
        if players.are_holdings(self.pieces, self.members):
            players.hand_out(self.pieces, self.homes)
            self.members, self.homes = {}, {}
        players.name_owners(self.pieces)
        players.ask_about_colours(self.pieces)
        self._drop_cards()
        self._territories()
        self._bonuses()
        self._borders()
        if not self.pieces.links:
            self.draft.fault("There are no borders: load the list of borders together with this one.")
        if len(self.draft.missing) > 1:
            self.draft.note_missing()
        self.pieces.words.unread |= self.pieces.unread
        self.pieces.words.used, self.pieces.words.missing = self.pieces.used, {*self.draft.missing}
        return self.draft.board(self.pieces.name)

    def _mentioned(self) -> Iterator[str]:
        for link in self.pieces.links:
            yield from [link.a, *link.others] if isinstance(link.a, str) else link.others
        for group in self.groups:
            yield from group.members

    def _territories_from_mentions(self) -> None:
        """With no list to check against, every name that is mentioned is a territory."""
        linked = Index(self.pieces.known())
        ends = []
        for group in self.groups:
            for name in linked.split(group.members):
                if (place := linked.get(name)) is None:
                    _check_is_one(group.where, name, linked)
                ends.append((group.where, place.name if place and name not in group.members else name))
        ends += [(link.where, str(name)) for link in self.pieces.links for name in (link.a, *link.others)]
        uses = Counter(fold(name) for _, name in ends)
        for where, name in ends:
            if uses[fold(name)] == 1 and " " in name and all(map(linked.get, name.split())):
                _check_is_one(where, name, linked)
        limits.check_count(len(uses), limits.TERRITORIES, "territories", self.pieces.source)
        if 2 * len(cut := [end for end in ends if end[1].count("(") != end[1].count(")")]) > len(ends):
            where, name = cut[0]
            raise located(where, f"{shown(name)} looks like code.", "Write only the names, as in Moor,Fen.")
        spelt = {fold(name): (where, name) for where, name in reversed(ends)}
        self.places += [Entry(spelt[key][0], {"name": spelt[key][1]}) for key in uses]

    def _territories_listed_by_others(self) -> None:
        """Where each border is listed from one end only, the last territories need no entry of their own."""
        lists = [link for link in self.pieces.links if link.way is None]
        ends = [(link, name) for link in lists for name in self.index.split(link.others)]
        if self.pieces.strict or mutual_share((link.a, self.index.get(name)) for link, name in ends) > 0.05:
            return
        members = {name for group in self.groups for name in group.members}
        bare = not any(place.facts for place in self.places)
        new = {
            fold(n): Entry(link.where, {"name": n})
            for link, n in ends
            if (bare or n in members) and not self.index.get(n)
        }
        if 0 < len(new) <= len(self.places):
            self.places += new.values()
            self.index = Index(self.places, self._mentioned())
            for entry in new.values():
                _check_is_one(entry.where, entry.name, self.index)
            names = listed((entry.name for entry in new.values()), 5)
            self.pieces.assumed[f"with no entry of their own: {names}"] = None

    def _drop_fillers(self) -> None:
        """A word that is no territory, and that several lists repeat, only marks an empty cell."""
        links = self.pieces.links
        unknown = [Counter(fold(name) for name in link.others if not self.index.get(name)) for link in links]
        users = Counter(name for names in unknown for name in names)
        fillers = {name for names in unknown for name in names if names[name] > 1 and users[name] > 1}
        for link in links if fillers else ():
            link.others[:] = [name for name in link.others if fold(name) not in fillers]
        for name in sorted(fillers):
            self.pieces.assumed[f"{shown(name)} in any case marks an empty cell"] = None

    def _drop_cards(self) -> None:
        """An entry with no key for neighbours, where the others have one, is no place if nothing refers to it."""
        cards = {
            p for p in self.places if "unlisted" in p.facts and "owner" not in p.facts
        } - self.homes.keys()
        if not cards or self.pieces.strict:
            return
        cards -= {link.a for link in self.pieces.links}
        cards -= set(map(self.index.get, self.index.split(self._mentioned())))
        groups, names = Index([*self.members]), []
        for card in (place for place in self.places if place in cards):
            if "bonus" in card.facts and (group := groups.get(card.name)):  # a continent in the same list
                group.bonuses.append((card.where, card.facts["bonus"]))
            else:
                names.append(card.name)
                self.pieces.unread[card.name] = card.facts.get("other", {})
        if names:
            reason = "as a card would be, for having no borders and no continent"
            self.draft.fault(f"Left out, {reason}: {listed(names)}.")
        self.places[:] = [place for place in self.places if place not in cards]

    def _continents(self) -> None:
        """Find each continent's members, from its own list and from the territories that name it."""
        self._find_continent_key()
        said = [
            (p, name) for p in self.places for key in ("homes", "region") for name in p.facts.get(key, ())
        ]
        index = Index(self.groups, [name for _, name in said if isinstance(name, str)])
        unlisted: dict[str, Entry] = {}
        names = [group.name for group in self.groups]
        self.members = {group: {} for group in self.groups}
        for place, name in said:
            group = name if isinstance(name, Entry) else index.get(name) or unlisted.get(fold(name))
            if group is None and (name.lower() in NOTHING or (name.isdigit() and place in self.homes)):
                continue
            with self.at(place.where):
                if group is None and names:
                    slip = self.draft.unknown_continent(name, names)
                    if self.pieces.strict:
                        raise ExactRiskError(f"{slip} The list of continents lacks it.")
                    self.draft.fault(f"{place.name} is left in no continent: {slip}")
                    continue
                if group is None:
                    group = unlisted[fold(name)] = Entry(place.where, {"name": name})
                self._put(place, group)
        for group in self.groups:
            for name in self.index.split(group.members):
                if not (self.index.get(name) or index.get(name)):
                    _check_is_one(group.where, name, self.index)
                with self.at(group.where):
                    self._list_member(group, name, index)

    def _bonuses_in_titles(self) -> None:
        """Where every continent is written as "Asia (+7)" is, that is its name and its bonus."""
        titles = {group: paid_title(group.name) for group in self.members}
        if all(bonus for _, bonus in titles.values()) and len(dict(titles.values())) == len(titles):
            for group, (name, bonus) in titles.items():
                group.keys["name"] = name
                group.bonuses.append((group.where, bonus))
                self.pieces.took("bonuses", [" each continent's name"])

    def _find_continent_key(self) -> None:
        if any("region" in p.facts for p in self.places) or any("members" in g.facts for g in self.groups):
            return
        index = Index(self.groups)
        for key in list(self.places[0].facts.get("other", {}))[:30]:
            names = [plain(place.facts.get("other", {}).get(key)) for place in self.places]
            if any(map(str.isdigit, names)):
                continue
            # A key whose few values each go with one bonus may name the continents, but it may be terrain.
            paid = {(name, plain(p.facts.get("bonus"))) for name, p in zip(names, self.places, strict=True)}
            pays = len(names) > len(paid) == len({*names}) and len({bonus for _, bonus in paid}) > 1
            ticks = any(name.lower() in YES for name in names)
            if pays and not (ticks or self.groups) and (bonus := self.pieces.sure_of_bonuses):
                raise Ambiguity(
                    f"{self.pieces.source}: there are bonuses, but no continents. Does `{key[:60]}` name them?",
                    [{"continent": [key]}, {"ignore": [bonus]}],
                )
            if index.share(names) >= 0.8:
                for place, name in zip(self.places, names, strict=True):
                    place.facts["region"] = [name]
                self.pieces.took("continents", [key])
                self.pieces.unused.pop(key, None)
                self.pieces.unread.pop(key, None)
                return

    def _put(self, place: Entry, group: Entry) -> None:
        members, home = self.members.setdefault(group, {}), self.homes.setdefault(place, group)
        if home is not group and place not in members:
            self.draft.fault(f"{place.name} is in both {_title(home)} and {_title(group)}.")
        members[place] = None

    def _list_member(self, group: Entry, name: str, groups: Index) -> None:
        if place := self.index.get(name):
            self._put(place, group)
        elif inner := groups.get(name):
            self.members[group] |= self.members[inner]
        elif self.pieces.strict:
            raise unknown("territory", name, (place.name for place in self.places))
        else:
            self.draft.missing[name] = None
            self.draft.fault(f"{_title(group)} lists {shown(name)}, which is not a territory; dropped.")

    def _territories(self) -> None:
        linked = {link.a for link in self.pieces.links}
        commas = any(
            re.fullmatch(r"-?\d+,(\d\d?|\d{4,})", str(p.facts.get(k))) for p in self.places for k in "xy"
        )
        for place in self.places:
            if "repeated" in place.facts and place not in linked:
                with self.at(place.facts["repeated"]):
                    if self.pieces.strict:
                        raise ExactRiskError(
                            f"territory {shown(place.name)} is defined twice.", "Remove one."
                        )
                    self.draft.fault(f"{place.name} is listed twice.")
            with self.at(place.where):
                region = _title(self.homes[place]) if place in self.homes else None
                made = territory(self.draft, place.name, region, place.facts, decimal_commas=commas)
                taken = made.name in self.draft.territories
                self.keys[place] = [*place.keys.values()][-1] if taken else place.name
                self.draft.add(self.keys[place], made)
        if self.homes and (stray := [place.name for place in self.places if place not in self.homes]):
            self.draft.fault(f"In no continent: {listed(stray)}.")

    def _bonuses(self) -> None:
        values: dict[Entry, int] = {}
        for group in self.members:
            for where, value in group.bonuses:
                with self.at(where):
                    _agree(values, group, value)
        beside = dict(values)
        try:
            for place in self.places:
                if "bonus" in place.facts and place in self.homes:
                    with self.at(place.where):
                        _agree(beside, self.homes[place], place.facts["bonus"])
                elif plain(place.facts.get("bonus")) not in (*NOTHING, "0"):
                    self.draft.fault(f"{place.name} has a bonus but no continent, so the bonus is not used.")
            values = beside
        except ExactRiskError as error:
            if (key := self.pieces.sure_of_bonuses) and (self.pieces.strict or not values):
                doubt = f"{error} Or is `{key[:60]}` no continent's bonus?"
                raise Ambiguity(doubt, [{"ignore": [key]}]) from None
            self.draft.fault(f"The bonuses beside the territories are not used. {error}")
        order = {place: row for row, place in enumerate(self.places)}
        for group, members in self.members.items():
            if group in values or not members or any(self.homes[place] is not group for place in members):
                with self.at(group.where):
                    keys = (self.keys[place] for place in sorted(members, key=order.__getitem__))
                    self.draft.bonus(Bonus(_title(group), self.draft.members(keys, ""), values.get(group, 0)))
        if values:
            self.draft.note_unpaid([_title(group) for group in self.members if group not in values])
        elif self.members and (first := self.pieces.may_pay[:1]):
            doubt = f"{self.pieces.source}: no continent has a bonus. Is `{first[0][:60]}` each one's?"
            raise Ambiguity(doubt, [{"bonus": first}, {"ignore": first}])

    def _borders(self) -> None:
        tables: dict[tuple[str, str], list[tuple[Where, str, str, dict[str, Any] | None]]] = {}
        count = 0
        for link in self.pieces.links:
            a = self._key(link.a)
            ends = [(link.where, a, self._key(b), link.way) for b in self.index.split(mentions(link.others))]
            tables.setdefault((link.where[0], link.table), []).extend(ends)
            limits.check_count(count := count + len(ends), 2 * limits.BORDERS, "links", self.pieces.source)
        known, earlier = set(self.keys.values()), set[tuple[str, str]]()
        lost = [(where, b) for rows in tables.values() for where, _, b, _ in rows if b not in known]
        short = [place.name for place in self.places if " " not in place.name]
        for number, (where, name) in enumerate(lost):
            _check_is_one(where, name, self.index, short if number < _MOST_RESPELT else ())
        if not self.pieces.strict and 2 * len(lost) > count:
            raise located(
                lost[0][0],
                f"most neighbours, such as {shown(lost[0][1])}, are not territories that the file lists.",
                "Give each an entry of its own. Is the file cut off?",
                answers=[{"id": [key]} for key in self.places[0].facts.get("other", {})][:3],
            )
        arrows = self.pieces.arrows
        for rows in tables.values():
            pairs = [(a, b) for where, a, b, _ in rows if b in known and where not in arrows]
            # Neighbours are directed unless hardly any is listed back; pairs, only if most are.
            directed = mutual_share(pairs) > (0.25 if rows and rows[0][3] is None else 0.5)
            if pairs and not directed and not any(way for *_, way in rows):
                self.pieces.assumed["borders that are listed once are two-way"] = None
            for where, a, b, way in rows:
                with self.at(where):
                    way = {"one_way": arrows[where]} if where in arrows else crossing(self.draft, way or {})
                    if way.get("one_way") and sum(map(bool, way.values())) == 1 and (b, a) in earlier:
                        cause = f"the border from {a} to {b} is one-way here, but {b} lists {a} elsewhere."
                        raise ExactRiskError(cause, "Keep one.")
                    if way or (a, b) not in earlier:
                        # A later list says more about the borders of an earlier one.
                        usual = None if {(a, b), (b, a)} & earlier and way and not directed else directed
                        self.draft.link(a, b, **{"one_way": usual, **way})
            earlier.update(pairs, [] if directed else [(b, a) for a, b in pairs])

    def _key(self, end: Entry | str) -> str:
        found = self.index.get(end) if isinstance(end, str) else end
        return self.keys[found] if found else str(end)


def _check_is_one(where: Where, name: str, places: Index, spellings: Sequence[str] = ()) -> None:
    """Refuse an unknown name that is really a list, since to keep it or to drop it would change the map.

    Beside a territory's name, a word that is a slip for one of `spellings` counts as a name too.
    """
    words = re.findall(r"\w+", name[:300])
    if any(map(places.get, words)):
        words = [word if places.get(word) else nearest(word, spellings) or word for word in words]
    held = dict.fromkeys(map(places.get, words))
    names = [place.name for place in held if place and place is not places.get(name)]
    if names[1:]:
        raise located(
            where,
            f"{shown(name)} is not a known territory, but seems to be a list with {listed(names, 3)} in it.",
            "Write its names apart and check their spelling. If it is one name, put it in a list of territories.",
        )


def _title(group: Entry) -> str:
    """A continent that has only a number is not to be taken for the territory with that number."""
    return checked_name(f"Continent {group.name}" if group.name.isdigit() else group.name, "A continent")


def _agree(values: dict[Entry, int], group: Entry, written: Any) -> None:
    value = integer(written, f"The bonus of {group.name}")
    if values.setdefault(group, value) != value:
        raise ExactRiskError(f"{group.name} pays {value} here and {values[group]} above.", "Keep one.")
