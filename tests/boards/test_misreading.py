"""A map is read whole or refused, and each `--key` that a refusal offers settles it."""

import csv
import json
import re
import shlex

import pytest

import exactrisk as er
from exactrisk.boards.parts import Way
from exactrisk.play import dealing
from exactrisk.play.moves import FREE, NEUTRAL
from exactrisk.play.plain import engine, income
from exactrisk.play.setting_up import as_written, set_up
from exactrisk.search.best_turn import paid
from tests.boards.test_forms import FORMS, form, groups, read

pytestmark = pytest.mark.filterwarnings("ignore::exactrisk.boards.MapWarning")

MISREAD = list(csv.reader(form("misread/expected.tsv").splitlines(), delimiter="\t"))[1:]
REFUSED = {
    "position-lines.txt": "is 'p1' a continent or a player",
    "deck-not-map.cards": "unknown board format",
    "numbered-neighbours": "neighbours given by number. Write their names",
    "chains-in-string.py": "no list or object holds the borders. They seem to be in a string",
}
NEXT = {
    "Tor": ["Crag", "Fell"],
    "Crag": ["Tor", "Fell"],
    "Fell": ["Tor", "Crag", "Mere"],
    "Mere": ["Fell", "Wick"],
    "Wick": ["Mere"],
}
HOLDS = {"Upland": ["Tor", "Crag", "Fell"], "Lowland": ["Mere", "Wick"]}
PAYS = {"Upland": 2, "Lowland": 1}
HOME = {name: group for group in HOLDS for name in HOLDS[group]}
PLACES = [{"id": n, "name": name, "adjacent": NEXT[name]} for n, name in enumerate(NEXT)]
PAIRS = [[a, b] for a in NEXT for b in NEXT[a] if a < b]
BORDERS = "".join(f"{a},{b}\n" for a, b in PAIRS)
WHOLE = {group: {"bonus": PAYS[group], "lands": HOLDS[group]} for group in HOLDS}
FERRY = {"Tor": "Wick", "Wick": "Tor"}


def saved(folder, content):
    """The path of a text, of a tree as JSON, or of a folder with a tuple of named texts."""
    if isinstance(content, tuple):
        for name, text in content:
            (folder / name).write_text(text)
        return folder
    (folder / "map").write_text(content if isinstance(content, str) else json.dumps(content))
    return folder / "map"


def offers(path):
    with pytest.raises(er.ExactRiskError) as refusal:
        er.load_board(path)
    runs = re.findall(r'(?:--key (?:"[^"]+"|\S*\w) ?)+', str(refusal.value))
    return [dict(flag.split("=") for flag in shlex.split(run)[1::2]) for run in runs]


def start(name):
    return {t.name: (t.owner, t.units) for t in er.load_board(FORMS / name).territories.values()}


@pytest.mark.parametrize("row", MISREAD, ids=lambda row: row[0])
def test_each_sample(row):
    name, expect, *counts = row
    if name in REFUSED:
        assert "refused" in expect
        with pytest.raises(er.ExactRiskError, match=REFUSED[name]):
            er.load_board(FORMS / "misread" / name)
        return
    board = er.load_board(FORMS / "misread" / name)
    assert list(board.counts.values()) == list(map(int, counts))
    assert {name.title() for name in board.territories} <= NEXT.keys()
    for bonus in board.continents:
        assert {name.title() for name in bonus.territories} == {*HOLDS[bonus.name.title()]} & {
            name.title() for name in board.territories
        }


def test_positions():
    assert start("misread/column-per-player.csv") == {
        "Tor": ("red", 3),
        "Crag": ("blue", 2),
        "Fell": ("red", 1),
    }
    assert read("Round four\n\nblue,Territory,red\n0,Tor,3.0\n2,Crag,\n").territories["Tor"].units == 3
    path = FORMS / "misread/position-lines.txt"
    owned, grouped = (er.load_board(path, keys=keys) for keys in offers(path))
    assert [t.owner for t in owned.territories.values()] == ["p1", "p1", "p2", "p2", "p3", "p3"]
    assert [t.units for t in owned.territories.values()] == [3, 1, 4, 2, 7, 1]
    assert (owned.counts["continents"], grouped.counts["continents"]) == (0, 3)


@pytest.mark.parametrize(
    "content",
    [
        {"edges": [*PAIRS, ["tor", "FELL"]], "continents": PAYS, "where": HOME},
        {"territories": PLACES, "continents": PAYS, "assign": [*HOME.items()]},
        {
            "territories": PLACES,
            "continents": PAYS,
            "join": [{"territory": t, "continent": HOME[t]} for t in NEXT],
        },
        {"territories": {t: {"area": HOME[t], "adjacent": NEXT[t]} for t in NEXT}, "bonuses": PAYS},
        {
            "territories": NEXT,
            "continents": PAYS,
            "sets": HOLDS,
            "cards": [*NEXT],
            "missions": [["Tor", "Mere"]],
        },
        "Name,Area,Bonus,Neighbours\n"
        + "".join(f"{t},{HOME[t]},{PAYS[HOME[t]]},{';'.join(NEXT[t])}\n" for t in NEXT),
        (("a.txt", BORDERS), ("b.txt", "Upland 2: Tor, Crag, Fell\nLowland 1: Mere, Wick\n")),
        (
            ("a.txt", BORDERS),
            ("bonus.txt", "Upland 2\nLowland 1\n"),
            ("continents.txt", "".join(f"{t},{HOME[t]}\n" for t in NEXT)),
        ),
    ],
)
def test_continents_are_found_wherever_they_stand(content, tmp_path):
    board = er.load_board(saved(tmp_path, content))
    assert list(board.counts.values()) == [5, 5, 0, 2, 3]
    assert groups(board) == {group: set(names) for group, names in HOLDS.items()}


@pytest.mark.parametrize(
    ("content", "keys", "counts"),
    [
        ({"edges": PAIRS, "belongs": HOLDS}, {"continents": "belongs"}, [5, 5, 0, 2, 0]),
        (
            {"territories": PLACES, "continents": PAYS, "parts": {"Upland": [0, 1, 2], "Lowland": [3, 4]}},
            {"continents": "parts"},
            [5, 5, 0, 2, 3],
        ),
        (
            {
                "territories": PLACES,
                "continents": PAYS,
                "new": HOLDS,
                "old": {"Upland": ["Tor"], "Lowland": ["Wick"]},
            },
            {"continents": "new", "ignore": "old"},
            [5, 5, 0, 2, 3],
        ),
        ({"territories": NEXT, "continents": HOLDS, "gain": PAYS}, {"bonus": "gain"}, [5, 5, 0, 2, 3]),
        ({"territories": NEXT, "sea lanes": [["Tor", "Wick"]]}, {"neighbours": "sea lanes"}, [5, 6, 0, 0, 0]),
        ({"territories": NEXT, "continents": HOLDS | {"Lost": []}}, {"ignore": "Lost"}, [5, 5, 0, 2, 0]),
        (
            "Name,Borders,Ferry\n" + "".join(f"{t},{';'.join(NEXT[t])},{FERRY.get(t, '')}\n" for t in NEXT),
            {"neighbours": "Borders,Ferry"},
            [5, 6, 0, 0, 0],
        ),
        (
            (("map.json", json.dumps(NEXT)), ("ferries.txt", "Tor: Wick\nWick: Tor\n")),
            {"neighbours": "ferries"},
            [5, 6, 0, 0, 0],
        ),
        (
            (("a.txt", BORDERS), ("parts.txt", "Upland: Tor, Crag, Fell\nLowland: Mere, Wick\n")),
            {"continents": "parts"},
            [5, 5, 0, 2, 0],
        ),
        (f"const map = {json.dumps(NEXT)};\nlink('Tor', 'Wick');", {"ignore": "the code"}, [5, 5, 0, 0, 0]),
        ('graph { subgraph cluster_w { label="West (+2)" } A -- B }', {"ignore": "West"}, [2, 1, 0, 0, 0]),
        (
            "[Continents]\nWest=2\nEast=3\n[Territories]\nMoor,1,1,West,Fen\nFen,2,2,Est,Moor\n",
            {"ignore": "East"},
            [2, 1, 0, 1, 2],
        ),
    ],
)
def test_every_key_that_a_refusal_offers_settles_it(content, keys, counts, tmp_path):
    found = offers(path := saved(tmp_path, content))
    boards = [er.load_board(path, keys=each) for each in found]
    assert (found[0], list(boards[0].counts.values())) == (keys, counts)
    assert all(bonus.territories for board in boards for bonus in board.continents)


def test_our_own_format_may_hold_an_empty_bonus_but_no_empty_region():
    text = 'format = 1\nborders = [["A", "B"]]\n[territories]\nA = {}\nB = {}\n'
    assert read(text + '[[bonuses]]\nname = "West"\nterritories = []\nvalue = 2\n').bonus("West").value == 2
    with pytest.raises(er.ExactRiskError, match="line 7: no territory has the region 'West'"):
        read(text + "[regions]\nWest = 2\n")


def test_conquer_clubs_neutral_starts_and_positions():
    neutral = set_up(FORMS / "lost/cc-neutral.xml", None, 2).opening
    assert (neutral.owners, neutral.units[::3]) == ((NEUTRAL, FREE, FREE, NEUTRAL), (9, 9))
    deals = dealing.deal(set_up(FORMS / "lost/cc-positions.xml"), [0], 1)
    assert (deals.owners.tolist(), deals.units.tolist()) == ([[0, 0, 1]], [[6, 1, 6]])


def test_wargears_starting_units():
    match = set_up(FORMS / "lost/wargear-initial-units.xml", None, 2)
    deals = dealing.deal(match, [0], 1)
    assert (deals.units.tolist(), deals.spare.tolist()) == ([[3] * 4], [[0, 0]])
    assert not (match.turn.powers or match.turn.dealt_kinds)


@pytest.mark.parametrize(("kind", "left"), [("Universal", 4), ("Standard", 9)])
def test_a_universal_factory_acts_on_an_enemy(kind, left):
    match = set_up(read(form("lost/wargear-universal.xml").replace("Universal", kind)))
    now = engine.empty(match)
    now.owners, now.units = [0, NEUTRAL, 1], [(1,), (50,), (9,)]
    income.collect(match, now)
    assert (now.units[2], now.in_hand) == ((left,), (3,))
    assert paid(*as_written(match.board, match.rules), 0)[0].units[match.numbers["Fort"]] == (left,)


def test_triplea_names_what_it_leaves_out():
    (fault,) = er.load_board(FORMS / "lost/triplea-old-spelling.xml").file_faults
    assert all(word in fault for word in ("`isImpassible`", "alliance `Axis`", "units of Green"))
    found = start("lost/triplea-old-spelling.xml")
    assert (found["West"], found["Bay"]) == (("Blue", 2), ("Red", 4))


@pytest.mark.parametrize(
    ("name", "borders", "continents"),
    [
        (
            "dot-nested.dot",
            3,
            {"Europe": ({"Gaul", "Spain", "Portugal"}, 5), "Iberia": ({"Spain", "Portugal"}, 2)},
        ),
        ("dot-cluster-true.dot", 2, {"West": ({"Moor", "Fen"}, 2)}),
        ("dot-reopened.dot", 3, {"West": ({"Moor", "Fen", "Keep"}, 2)}),
        ("dot-subgraph-ref.dot", 5, {}),
        ("yed-no-arrows.graphml", 3, {}),
    ],
)
def test_graphs_as_their_own_programs_read_them(name, borders, continents):
    board = er.load_board(FORMS / "lost" / name)
    assert (board.counts["borders"], board.counts["one_way_borders"], board.faults) == (borders, 0, ())
    assert {b.name: (board.holding(b.name), b.value) for b in board.continents} == continents
    assert groups(read(board.to_toml())) == {name: held for name, (held, _) in continents.items()}


def test_an_arrow_that_yed_draws_backwards():
    board = read(form("lost/yed-no-arrows.graphml").replace('target="standard"', 'target="none"'))
    assert board.graph["Keep"]["Fen"]["ways"] == (Way(),) and not board.graph.has_edge("Fen", "Keep")


def test_a_continent_that_leaves_territories_out_is_still_offered(tmp_path):
    path = saved(tmp_path, {"map": NEXT, "meta": {"author": "me", "scoring": {"Upland": WHOLE["Upland"]}}})
    assert [groups(er.load_board(path, keys=keys)) for keys in offers(path)] == [
        {"Upland": {*HOLDS["Upland"]}},
        {},
    ]
    assert len(er.load_board(path, keys={"ignore": "meta"}).territories) == 5
