"""One map in many shapes. Each is read whole, or refused with advice that is followed here."""

import pytest

import exactrisk as er
from tests.boards.test_forms import FORMS, groups, read
from tests.boards.test_misreading import BORDERS, HOLDS, HOME, NEXT, PAIRS, PAYS, WHOLE, offers, saved

pytestmark = pytest.mark.filterwarnings("ignore::exactrisk.boards.MapWarning")

PLACED = [{"name": t, "continent": HOME[t]} for t in NEXT]
SPLIT = {g: {"bonus": PAYS[g], "core": HOLDS[g][:1], "rim": HOLDS[g][1:]} for g in HOLDS}
TEAMS = {"red": ["Tor", "Mere"], "blue": ["Crag", "Fell", "Wick"]}


NUMBERED = [{"id": n, "name": t, "neighbours": NEXT[t]} for n, t in enumerate(NEXT, 1)]


def ids(names):
    return [[*NEXT].index(name) + 1 for name in names]


def sheet(heading, cells):
    """A row for each territory: its name, its neighbours, and then these cells."""
    rows = ([t, ";".join(NEXT[t]), *map(str, cells(t))] for t in NEXT)
    return f"Territory,Neighbours,{heading}\n" + "".join(",".join(row) + "\n" for row in rows)


def ticks(name, yes="x", no=""):
    return [yes if HOME[name] == group else no for group in HOLDS]


def beside_borders(name, text):
    return ("borders.csv", BORDERS), (name, text)


# Each shape, and whether it gives the bonuses.
READ = {
    "lists on top": (True, {"territories": NEXT, **HOLDS, "bonuses": PAYS}),
    "lists beside pairs": (True, {"edges": PAIRS, **HOLDS, "bonuses": PAYS}),
    "constants": (
        True,
        f"ADJ = {NEXT}\nUPLAND = {HOLDS['Upland']}\nLOWLAND = {HOLDS['Lowland']}\nBONUS = {PAYS}",
    ),
    "under meta": (True, {"map": NEXT, "meta": {"author": "me", "scoring": WHOLE}}),
    "under layout": (True, {"territories": NEXT, "layout": {"zoom": [1], "continents": WHOLE}}),
    "named under meta": (True, {"map": NEXT, "meta": {"continents": WHOLE}}),
    "listed under meta": (
        True,
        {"territories": NEXT, "meta": {"continents": [{"name": g, **WHOLE[g]} for g in WHOLE]}},
    ),
    "two tables under settings": (
        True,
        {"territories": NEXT, "settings": {"continents": HOLDS, "bonuses": PAYS}},
    ),
    "another map's continents": (
        True,
        {"territories": NEXT, "continents": WHOLE, "old": {"bonuses": {"Upland": 9}}},
    ),
    "settings about other things": (
        False,
        {
            "territories": PLACED,
            "edges": PAIRS,
            "game": {"reinforcements": {"least": 3}, "borders": {"thick": [1]}, "continents": ["Upland"]},
        },
    ),
    "nested beside links": (
        False,
        {"continents": {g: {t: NEXT[t] for t in HOLDS[g]} for g in HOLDS}, "links": PAIRS[-1:]},
    ),
    "graph and rules": (True, {"graph": {"nodes": [*NEXT], "edges": PAIRS}, "rules": {"continents": WHOLE}}),
    "bare beside continents": (True, {**NEXT, "continents": WHOLE}),
    "two lists in a sheet": (
        True,
        beside_borders("c.csv", "continent,bonus,core,rim\nUpland,2,Tor,Crag;Fell\nLowland,1,Mere,Wick\n"),
    ),
    "ticks above bonuses": (True, sheet("Upland,Lowland", ticks) + "Bonus,,2,1\n"),
    "flags": (
        True,
        {"territories": [{"name": t, "adjacent": NEXT[t], HOME[t]: True} for t in NEXT], "bonuses": PAYS},
    ),
    "columns of members": (
        False,
        beside_borders("continents.csv", "Upland,Lowland\nTor,Mere\nCrag,Wick\nFell,\n"),
    ),
    "columns with bonuses": (
        True,
        beside_borders("b.csv", "Lowland,Upland\n1,2\nMere,Tor\nWick,Crag\n,Fell\n"),
    ),
    "continents beside ends": (
        False,
        "from,to,from_continent,to_continent\n" + "".join(f"{a},{b},{HOME[a]},{HOME[b]}\n" for a, b in PAIRS),
    ),
    "Cytoscape": (
        False,
        {
            "elements": {
                "nodes": [{"data": place} for place in PLACED],
                "edges": [{"data": {"source": a, "target": b}} for a, b in PAIRS],
            }
        },
    ),
    "GeoJSON": (
        False,
        {"features": [{"type": "Feature", "properties": p | {"neighbors": NEXT[p["name"]]}} for p in PLACED]},
    ),
    "parallel lists": (
        True,
        {
            "names": [*NEXT],
            "adjacency": [[[*NEXT].index(n) for n in NEXT[t]] for t in NEXT],
            "continent": [HOME[t] for t in NEXT],
            "bonuses": PAYS,
        },
    ),
    "whole continent in each": (
        True,
        [
            {"name": t, "continent": {"name": HOME[t], "bonus": PAYS[HOME[t]]}, "borders": NEXT[t]}
            for t in NEXT
        ],
    ),
    "one list of both": (
        True,
        [{"name": g, "bonus": PAYS[g]} for g in PAYS] + [p | {"borders": NEXT[p["name"]]} for p in PLACED],
    ),
    "exits": (
        False,
        {t: {"continent": HOME[t], "exits": dict(zip("NES", NEXT[t], strict=False))} for t in NEXT},
    ),
    "pairs by type": (False, {"territories": PLACED, "borders": {"land": PAIRS[:3], "sea": PAIRS[3:]}}),
    "neighbours by type": (
        False,
        [p | {"borders": {"land": NEXT[p["name"]][:1], "sea": NEXT[p["name"]][1:]}} for p in PLACED],
    ),
}
# Each shape, whether it gives the bonuses, and the meanings in each offer. The first offer is the right one.
EITHER = ["continents", "owner", "ignore"]
ASKED = {
    "unpaid lists on top": (False, {"territories": NEXT, **HOLDS}, EITHER),
    "texts on top": (False, {"territories": NEXT, **{g: ", ".join(HOLDS[g]) for g in HOLDS}}, EITHER),
    "another list on top": (
        True,
        {"territories": NEXT, **HOLDS, "bonuses": PAYS, "start": ["Tor", "Wick"]},
        ["continents owner", "continents ignore"],
    ),
    "objects on top": (True, {"territories": NEXT, **WHOLE}, ["continents", "ignore"]),
    "two lists of members": (True, {"territories": NEXT, "continents": SPLIT}, ["members"]),
    "two lists in a list": (
        True,
        {"territories": NEXT, "continents": [{"name": g, **SPLIT[g]} for g in SPLIT]},
        ["members"],
    ),
    "ticks": (False, sheet("Upland,Lowland", ticks), EITHER),
    "ones and zeros": (False, sheet("Upland,Lowland", lambda t: ticks(t, 1, 0)), EITHER),
    "paid ticks and ports": (
        True,
        sheet("Port,Upland (+2),Lowland (+1)", lambda t: ["x" * (t in "Tor Wick"), *ticks(t)]),
        EITHER,
    ),
    "an unknown word": (
        True,
        sheet("Realm,Bonus", lambda t: [HOME[t], PAYS[HOME[t]]]),
        ["continent", "ignore"],
    ),
    "a heading with a space": (
        True,
        sheet("Continent,Num Armies", lambda t: [HOME[t], PAYS[HOME[t]]]),
        ["bonus", "units"],
    ),
    "compass points": (
        False,
        "Name,Continent,North,East,South\n" + "".join(f"{t},{HOME[t]},{','.join(NEXT[t])}\n" for t in NEXT),
        ["neighbours"],
    ),
    "two lists of pairs": (
        False,
        {"territories": PLACED, "land": PAIRS[:3], "sea": PAIRS[3:]},
        ["neighbours"],
    ),
    "two things unread": (
        True,
        {"territories": [*NEXT], "borders": PAIRS[:3], "ferries": PAIRS[3:], **HOLDS, "bonuses": PAYS},
        ["continents neighbours"],
    ),
    "a question and then more": (
        True,
        {
            "territories": {t: {"land": NEXT[t][:2], "sea": NEXT[t][::-1][:2]} for t in NEXT},
            "continents": HOLDS,
            "gain": PAYS,
        },
        ["neighbours bonus"],
    ),
    "players on top": (True, {"territories": NEXT, "continents": WHOLE, **TEAMS}, ["owner", "ignore"]),
    "a table of players": (
        True,
        {"territories": NEXT, "continents": WHOLE, "players": TEAMS},
        ["owner", "ignore"],
    ),
    "a list of players": (
        True,
        {
            "territories": NEXT,
            "continents": WHOLE,
            "players": [{"name": p, "countries": TEAMS[p]} for p in TEAMS],
        },
        ["owner", "ignore"],
    ),
    "players under a heading": (
        True,
        {"territories": NEXT, "continents": WHOLE, "game": {"players": TEAMS}},
        ["owner", "ignore"],
    ),
    "factions": (
        True,
        {
            "territories": NEXT,
            "continents": WHOLE,
            "factions": [{"name": p, "holds": TEAMS[p]} for p in TEAMS],
        },
        ["owner", "ignore"],
    ),
    "players by id": (
        True,
        {"territories": NUMBERED, "continents": WHOLE, "players": {p: ids(TEAMS[p]) for p in TEAMS}},
        ["owner", "ignore"],
    ),
    "two lists of ids": (
        True,
        {
            "territories": NUMBERED,
            "continents": {
                g: {"bonus": PAYS[g], "core": ids(HOLDS[g][1:]), "rim": ids(HOLDS[g][:1])} for g in HOLDS
            },
        },
        ["members"],
    ),
    "players together": (
        True,
        {"territories": NEXT, "continents": WHOLE, "setup": TEAMS},
        ["owner", "ignore"],
    ),
}


def assert_whole(board, paid):
    assert set(board.graph.edges) == {(t, other) for t in NEXT for other in NEXT[t]}
    assert {*board.territories} == {*NEXT}
    assert {b.name.title(): ({*b.territories}, b.value) for b in board.continents} == {
        group: ({*HOLDS[group]}, PAYS[group] * paid) for group in HOLDS
    }


@pytest.mark.parametrize("shape", READ)
def test_a_shape_that_is_read(shape, tmp_path):
    paid, content = READ[shape]
    assert_whole(er.load_board(saved(tmp_path, content)), paid)


@pytest.mark.parametrize("shape", ASKED)
def test_a_shape_that_is_refused_with_advice(shape, tmp_path):
    paid, content, meanings = ASKED[shape]
    found = offers(path := saved(tmp_path, content))
    assert [" ".join(keys) for keys in found] == meanings
    boards = [er.load_board(path, keys=keys) for keys in found]
    assert_whole(boards[0], paid)
    for keys, board in zip(found, boards, strict=True):
        assert set(board.graph.edges) == set(boards[0].graph.edges)
        assert groups(board) in ({}, groups(boards[0]))
        if keys.keys() == {"owner"}:
            held = {(place.owner, name) for name, place in board.territories.items()}
            assert held in [{(key, name) for key in lists for name in lists[key]} for lists in (HOLDS, TEAMS)]


def test_rival_lists_of_members_are_not_merged(tmp_path):
    old = {"Upland": ["Tor", "Crag"], "Lowland": ["Fell", "Mere", "Wick"]}
    path = saved(tmp_path, {"territories": NEXT, "continents": PAYS, "new": HOLDS, "old": old})
    assert [groups(er.load_board(path, keys=keys)) for keys in offers(path)] == [
        {group: {*names} for group, names in lists.items()} for lists in (HOLDS, old, {})
    ]


def test_the_advice_on_every_sample_gives_a_sound_map():
    followed = 0
    for path in sorted(FORMS.rglob("*.*")):
        try:
            er.load_board(path)
        except er.ExactRiskError:
            for keys in (keys for keys in offers(path) if "NAME" not in keys.values()):
                board, followed = er.load_board(path, keys=keys), followed + 1
                assert board.borders and board.faults == board.file_faults, (path, keys)
    assert followed


def test_no_key_is_offered_where_none_would_settle_it():
    with pytest.raises(
        er.ExactRiskError, match=r"which holds the owner.*No answer settles it.*'Nowhere'"
    ) as refusal:
        read("territory,neighbours,owner,owners\nA,B;Nowhere,red,blue\nB,A,red,blue\n")
    assert "--key" not in str(refusal.value)


def test_advice_keeps_the_keys_that_were_given():
    with pytest.raises(er.ExactRiskError, match="use --key units=Men --key continents=Upland,Lowland or"):
        read(sheet("Men,Upland,Lowland", lambda t: [3, *ticks(t)]), units="Men")


def test_ticks_and_digits_that_are_no_continents():
    board = read(sheet("Port,Gold", lambda t: ["x" * (t in "Tor Wick"), "x" * (t in "Tor Mere")]))
    assert (board.continents, board.faults) == ((), ("Not used: `Port`, `Gold`.",))
    board = read(sheet("Half", lambda t: ticks(t, 1, 0)[:1]), continent="Half")
    assert groups(board) == {"Continent 1": {*HOLDS["Upland"]}, "Continent 0": {*HOLDS["Lowland"]}}


def test_a_column_of_players_holds_the_owners():
    board = read(sheet("Player", lambda t: [p for p in TEAMS if t in TEAMS[p]]))
    assert {t: place.owner for t, place in board.territories.items()} == {
        t: p for p in TEAMS for t in TEAMS[p]
    }


def test_a_key_cannot_have_two_meanings():
    with pytest.raises(er.ExactRiskError, match="'Men' is given two meanings"):
        read(sheet("Men", lambda t: [3]), units="Men", ignore="Men")


def test_a_heading_is_not_taken_for_a_territory():
    with pytest.raises(
        er.ExactRiskError, match=r"'Upland \(\+2\)' has no borders, and looks like a continent"
    ):
        read("Territory,Neighbours\nUpland (+2),\nTor,Crag\nCrag,Tor\n")


def test_code_is_not_taken_for_pairs():
    with pytest.raises(er.ExactRiskError, match=r"line 1: 'border\(Crag' looks like code"):
        read("".join(f"border({a}, {b})\n" for a, b in PAIRS))
