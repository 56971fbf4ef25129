"""Telling what each player holds from the continents, which home-made maps write in the same ways."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from exactrisk.base.errors import shown
from exactrisk.boards.formats.coercion import plain
from exactrisk.boards.formats.entries import Entry, Index, mutual_share
from exactrisk.boards.formats.homemade.records import Pieces, continent_or_player, label_of
from exactrisk.boards.formats.refusals import Ambiguity, located
from exactrisk.boards.formats.words import is_player_name, is_players, meaning
from exactrisk.boards.names import fold


def are_holdings(pieces: Pieces, members: Mapping[Entry, Collection[Entry]]) -> bool:
    """Whether these groups are players. Those with players' names are asked about, if the file does not say."""
    groups, words = [group for group in members if not is_players(group.name)], pieces.words
    held = [place for group in groups for place in members[group]]
    if len({*held}) < len(held):  # no territory has two owners
        return False
    names = [group.name for group in groups]
    labels = [key for key in pieces.keys_for("continents") if not key.isdigit()]
    chosen = {words.meaning(name) for name in (*names, *labels) if words.chose(name)}
    if "owner" in chosen or "region" in (*chosen, *map(words.meaning, labels)):
        return "owner" in chosen
    rosters = [group.members for group in members if is_players(group.name)]
    rosters += [tables for key, tables in pieces.unread.items() if is_players(key)]
    if any(map(is_players, labels)) or Index(groups).named(rosters) == len(groups) > 1:
        return True
    if not 2 * sum(map(is_player_name, names)) > len(names) > 1:
        return False
    file, has_owners = label_of(groups[0].where[0]), any("owner" in p.facts for p in pieces.territories)
    if words.meaning(file) == "region" or pieces.keys_for("bonuses") or has_owners:
        return False
    # Where the names are themselves keys, only the key or the file above them can be called continents.
    if_continents = (labels or [file]) if "key" in groups[0].keys else names[:1]
    why = "Nothing says which, and players often have such names."
    raise continent_or_player(groups[0].where, names, if_continents, why)


def hand_out(pieces: Pieces, homes: Mapping[Entry, Entry]) -> None:
    """Make each territory's group its owner, and that group's number its units."""
    for place, group in homes.items():
        place.facts.setdefault("owner", group.name)
    units = {fold(group.name): number for group in pieces.continents for _, number in group.bonuses}
    for place in pieces.territories:
        if (owner := fold(plain(place.facts.get("owner")))) in units:
            place.facts.setdefault("units", units[owner])
            pieces.assumed["a player's number is the units on each of its territories"] = None
    pieces.taken.setdefault("owners", pieces.taken.pop("continents", {}))
    pieces.taken.pop("bonuses", None)


def name_owners(pieces: Pieces) -> None:
    """An owner that is an id in the list of players has that player's name."""
    tables = (table for key, held in pieces.unread.items() if is_players(key) for table in held)
    names = {}
    for player in (row for table in tables if isinstance(table, list) for row in table):
        if isinstance(player, dict):
            own = {meaning(re.sub(r"(?i)^player", "", key)): plain(value) for key, value in player.items()}
            names[own.get("id")] = own.get("name")
    for place in pieces.territories:
        if name := names.get(plain(place.facts.get("owner"))):
            place.facts["owner"] = name


def ask_about_colours(pieces: Pieces) -> None:
    """Where units have no owners, a key that was passed over as mere looks may hold them."""
    facts = [place.facts for place in pieces.territories]
    if any("owner" in own for own in facts) or not any("units" in own for own in facts):
        return
    for key in dict.fromkeys(key for own in facts for key in own.get("other", ())):
        values = {plain(own.get("other", {}).get(key)) for own in facts} - {""}
        if len(values) > 1 and all(map(is_player_name, values)):
            doubt = f"{pieces.source}: there are units, but no owners. Does `{key[:60]}` name them?"
            raise Ambiguity(doubt, [{"owner": [key]}, {"ignore": [key]}])


def ask_about_lists(pieces: Pieces, index: Index) -> None:
    """Among keys that list each other back, those that nothing lists and that share out the rest are groups."""
    first = [link for link in pieces.links if link.table == pieces.links[0].table]
    links = [link for link in first if isinstance(link.a, Entry) and "key" in link.a.keys]
    ends = {link.a: [*map(index.get, index.split(link.others))] for link in links}
    reached = {end for own in ends.values() for end in own}
    lists = [place for place in pieces.territories if place not in reached and len(ends.get(place, ())) > 1]
    members = [end for place in lists for end in ends.pop(place)]
    shared_out = len({*members}) == len(members) >= 0.8 * len(reached)
    if lists[1:] and shared_out and mutual_share((a, b) for a in ends for b in ends[a]) > 0.8:
        names = [place.name for place in lists]
        doubt = f"is {shown(names[0])} a continent or a player? No territory borders it."
        raise located(lists[0].where, doubt, answers=[{"owner": names}, {"continent": names}])
