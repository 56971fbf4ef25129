"""Values that a file does not label or part, and maps that are written in Python."""

import json
from itertools import pairwise

import pytest

import exactrisk as er
from tests.boards.test_forms import groups, read
from tests.boards.test_misreading import offers, saved

pytestmark = pytest.mark.filterwarnings("ignore::exactrisk.boards.MapWarning")

NEXT = {"Tor": ["Crag"], "Crag": ["Tor", "Fell"], "Fell": ["Crag", "Mere"], "Mere": ["Fell"]}
PAIRS = [("Tor", "Crag"), ("Crag", "Fell"), ("Fell", "Mere")]
HOLDS = {"Upland": {"Tor", "Crag"}, "Lowland": {"Fell", "Mere"}}
BORDERS = f"BORDERS = {NEXT}\n"
ZONES = 'ZONES = {"Upland": (2, ["Tor", "Crag"]), "Lowland": (1, ["Fell", "Mere"])}\n'


def position(form, sides):
    rows = [(name, *sides[n // 2]) for n, name in enumerate(NEXT)]
    if form == "JSON":
        return [[name, units, side, NEXT[name]] for name, side, units in rows]
    if form == "ids":
        ids = {name: str(n) for n, name in enumerate(NEXT, 1)}
        return "\n".join(",".join([ids[t], t, side, str(n), *map(ids.get, NEXT[t])]) for t, side, n in rows)
    return "\n".join(form.join([name, str(units), side, *NEXT[name]]) for name, side, units in rows)


def with_members(members):
    continents = [
        {"name": "Upland", "reward": 2, "lands": members},
        {"name": "Lowland", "reward": 1, "lands": "Fell Mere"},
    ]
    return json.dumps({"edges": PAIRS, "continents": continents})


@pytest.mark.parametrize("form", [*";,|\t ", "JSON", "ids"])
@pytest.mark.parametrize("sides", [(("red", 3), ("blue", 3)), (("Ann", 3), ("Bob", 4))])
def test_equal_stacks_are_not_taken_for_bonuses(form, sides, tmp_path):
    path = saved(tmp_path, position(form, sides))
    owned, grouped = (er.load_board(path, keys=keys) for keys in offers(path))
    assert [(t.owner, t.units) for t in owned.territories.values()] == [sides[n // 2] for n in range(4)]
    assert (owned.counts["borders"], owned.counts["continents"]) == (3, 0)
    assert [(bonus.name, bonus.value) for bonus in grouped.continents] == list(sides)


def test_colours_with_no_number_may_be_players(tmp_path):
    text = position(";", (("red", 3), ("blue", 3))).replace("3;", "")
    assert offers(saved(tmp_path, text)) == [{"owner": "red"}, {"continent": "red"}]


LINES = [f"{name}: {', '.join(others)}" for name, others in NEXT.items()]
SIDES = {"red": ["Tor", "Crag"], "blue": ["Fell", "Mere"]}


@pytest.mark.parametrize(
    ("content", "units"),
    [
        ("\n".join(["red 3", *LINES[:2], "blue 4", *LINES[2:]]), (3, 4)),
        ("\n".join(["red", *LINES[:2], "blue", *LINES[2:]]), (None, None)),
        ("\n".join([*LINES, "red 3: Tor, Crag", "blue 4: Fell, Mere"]), (3, 4)),
        ("\n".join([*LINES, "red: Tor, Crag", "blue: Fell, Mere"]), (None, None)),
        ("red 3\nblue 4\n" + position(",", (("red", 9), ("blue", 9))).replace("9,", ""), (3, 4)),
        ({"borders": NEXT, "stuff": SIDES}, (None, None)),
        (NEXT | SIDES, (None, None)),
        ({side: {name: NEXT[name] for name in held} for side, held in SIDES.items()}, (None, None)),
    ],
)
def test_any_groups_with_the_names_of_players_may_be_players(content, units, tmp_path):
    path = saved(tmp_path, content)
    boards = [er.load_board(path, keys=keys) for keys in offers(path)]
    owned, grouped = sorted(boards, key=lambda board: board.counts["continents"])
    held = [(side, count) for side, count in zip(SIDES, units, strict=True) for _ in SIDES[side]]
    assert [(t.owner, t.units) for t in owned.territories.values()] == held
    assert not owned.continents
    assert groups(grouped) == {side: set(names) for side, names in SIDES.items()}
    assert [bonus.value for bonus in grouped.continents] == [count or 0 for count in units]


@pytest.mark.parametrize(
    "rest",
    [
        {"continents": SIDES},
        {"stuff": {side: {"bonus": 2, "lands": held} for side, held in SIDES.items()}},
        {"stuff": SIDES, "owners": dict.fromkeys(NEXT, "Ann")},
    ],
)
def test_colours_that_the_rest_of_the_file_shows_to_be_continents(rest):
    board = read(json.dumps({"borders": NEXT} | rest))
    assert groups(board) == {side: set(names) for side, names in SIDES.items()}


@pytest.mark.parametrize(
    "lines",
    [
        [*LINES, "Continent red bonus 3: Tor, Crag", "Continent blue bonus 4: Fell, Mere"],
        ["Continent red 3", *LINES[:2], "Continent blue 4", *LINES[2:]],
    ],
)
def test_colours_that_their_own_lines_call_continents(lines):
    board = read("\n".join(lines))
    assert [(bonus.name, bonus.value) for bonus in board.continents] == [("red", 3), ("blue", 4)]


NESTED = {
    player: {name: NEXT[name] for name in held}
    for player, held in zip(("Ann", "Bob"), SIDES.values(), strict=True)
}
ARMIES = {"red": {"Tor": 3, "Crag": 2}, "blue": {"Fell": 4, "Mere": 1}}
STACKS = [(side, units) for side, held in ARMIES.items() for units in held.values()]


@pytest.mark.parametrize(
    "content",
    [
        {"players": NESTED},
        {"players": [*NESTED]} | NESTED,
        "\n".join(["Players: Ann, Bob", "Ann 3", *LINES[:2], "Bob 4", *LINES[2:]]),
    ],
)
def test_groups_that_the_file_calls_players_are_players(content, tmp_path):
    board = er.load_board(saved(tmp_path, content))
    assert ([t.owner for t in board.territories.values()], board.continents) == (
        ["Ann", "Ann", "Bob", "Bob"],
        (),
    )


@pytest.mark.parametrize(
    "content",
    [
        {"territories": NEXT} | ARMIES,
        {"territories": NEXT, "players": ARMIES},
        NEXT | ARMIES,
        {"borders": NEXT, "players": [{"name": side, "territories": held} for side, held in ARMIES.items()]},
        {
            "borders": PAIRS,
            "regions": [{"name": "All", "worth": 2, "lands": ", ".join(NEXT)}],
            "setup": ARMIES,
        },
        {"borders": NEXT, "setup": dict(zip(NEXT, STACKS, strict=True))},
        "territory,neighbours,colour,armies\n"
        + "".join(f"{t},{';'.join(NEXT[t])},{side},{n}\n" for t, (side, n) in zip(NEXT, STACKS, strict=True)),
    ],
)
def test_the_first_key_on_offer_gives_both_owners_and_units(content, tmp_path):
    path = saved(tmp_path, content)
    board = er.load_board(path, keys=offers(path)[0])
    assert [(t.owner, t.units) for t in board.territories.values()] == STACKS


@pytest.mark.parametrize("what", ["owner", "units"])
def test_a_key_that_gives_nothing_is_refused(what, tmp_path):
    path = saved(tmp_path, {"territories": NEXT, "stuff": ["odds", "ends"]})
    with pytest.raises(er.ExactRiskError, match=f"no territory gets its {what} from `stuff`"):
        er.load_board(path, keys={what: "stuff"})


def test_colours_in_a_file_that_is_called_continents(tmp_path):
    files = ("borders.txt", "\n".join(LINES)), ("continents.txt", "red 3: Tor, Crag\nblue 4: Fell, Mere")
    board = er.load_board(saved(tmp_path, files))
    assert [(bonus.name, bonus.value) for bonus in board.continents] == [("red", 3), ("blue", 4)]


def test_colours_that_the_file_calls_continents():
    rows = position("JSON", (("red", 3), ("blue", 3)))
    board = read(json.dumps({"territories": rows, "continents": {"red": 3, "blue": 3}}))
    assert list(board.counts.values()) == [4, 3, 0, 2, 6]


@pytest.mark.parametrize(
    "text",
    [
        *(with_members(f"Tor{mark}Crag") for mark in (" ", "\t", "/", "+", ". ", " and ")),
        with_members("Tor Crag")[:-1] + ', "owners": {"Tor": "a", "Crag": "a", "Fell": "b", "Mere": "b"}}',
        f"edges: {json.dumps(PAIRS)}\ncontinents:\n  Upland: {{bonus: 2, lands: Tor Crag}}\n"
        "  Lowland: {bonus: 1, lands: Fell Mere}\n",
        json.dumps(
            {
                "borders": {name: " ".join(others) for name, others in NEXT.items()},
                "continents": {"Upland": "Tor Crag", "Lowland": "Fell Mere"},
                "bonuses": {"Upland": 2, "Lowland": 1},
            }
        ),
        "from,to\nTor,Crag\nCrag,Fell\nFell,Mere\n\n"
        "continent,bonus,territories\nUpland,2,Tor Crag\nLowland,1,Fell Mere\n",
        BORDERS + ZONES,
        ZONES + BORDERS,
        BORDERS + ZONES.replace("(", "[").replace(")", "]"),
        BORDERS.replace("[", "(").replace("]", ",)") + ZONES,
        BORDERS.replace("[", "{").replace("]", "}") + ZONES,
        f"EDGES = {PAIRS}\n{ZONES}",
        f"EDGES = {tuple(PAIRS)}  # by land\n{ZONES}\nprint(len(EDGES))\n",
        BORDERS.replace("['Tor', 'Fell']", "('Tor',), 'Crag': ('Fell',)") + ZONES,
    ],
)
def test_one_map_in_many_spellings(text):
    board = read(text)
    assert (list(board.counts.values()), groups(board), board.file_faults) == ([4, 3, 0, 2, 3], HOLDS, ())


def test_names_of_several_words_in_a_run():
    assert groups(read(with_members("Tor Crag").replace("Tor", "High Tor")))["Upland"] == {"High Tor", "Crag"}


def test_a_name_that_is_made_of_two_others():
    text = json.dumps({"edges": [*PAIRS, ("Tor Crag", "Mere")], "continents": {"Upland": ["Tor Crag"]}})
    assert groups(read(text)) == {"Upland": {"Tor Crag"}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_members("Tor Fel Crag"), "'Tor Fel Crag' .* a list with Tor, Crag"),
        (with_members("Tor - Crag"), "a list with Tor, Crag"),
        (json.dumps(NEXT | {"Crag": "Tor Wik Fell"}), "a list with Tor, Fell"),
        ("from,to\nTor,Crag Fell\nCrag,Fell\nFell,Mere\n", "line 2: 'Crag Fell' .* a list"),
        ('{"borders": {"Tor": "Crag Fell", "Crag": "Fell"}}', "a list with Crag, Fell"),
        ('LINKS = "Tor--Crag--Fell--Mere"\n' + ZONES, "no list or object holds the borders"),
        (BORDERS + ZONES[:-9], "line 2: `ZONES` is cut off"),
        (BORDERS + ZONES.replace("(2", "(bonus(2)"), r"line 2: `ZONES` has code in it, 'bonus\(2\)'"),
        (BORDERS + ZONES.replace("(1,", "(1 ? 2,"), r"`ZONES` is not plain data, at '\? 2"),
        (BORDERS + 'ZONES = [("a", ' + "-" * 50_000 + "1)]", "nested too deeply"),
        (
            f"EDGES = ({PAIRS[0]},); link('Fell', 'Tor', 'Crag')\nNAMES = {[*NEXT]}",
            "left unread, in `the code`",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_true_cause(text, cause):
    with pytest.raises(er.ExactRiskError, match=cause):
        read(text)


def test_a_slip_in_a_list_that_spaces_part_is_refused(tmp_path):
    (path := tmp_path / "map.txt").write_text("Moor: Fen Keep\nFen: Moor Kepe\nKeep: Moor Fen\n")
    with pytest.raises(er.ExactRiskError, match=r"line 2.*a list with Moor, Keep"):
        er.load_board(path)


PAID = [("Upland", 2), ("Lowland", 1)]
ROWS = [(name, home, bonus) for home, bonus in PAID for name in NEXT if name in HOLDS[home]]


def under(heading):
    return "\n".join([heading.format(*PAID[0]), *LINES[:2], "", heading.format(*PAID[1]), *LINES[2:]])


@pytest.mark.parametrize(
    "content",
    [
        f"graph = {NEXT}\n{ZONES}",
        f"const borders = {NEXT};\nconst {ZONES}module.exports = {{ borders, ZONES }};",
        under("Continent: {}\nBonus: {}"),
        under("{}\nbonus {}"),
        under("{} is worth {}"),
        f"territory_names = {dict(enumerate(NEXT))}\ncontinent_names = {dict(enumerate(HOLDS))}\n"
        "continent_territories = {0: [0, 1], 1: [2, 3]}\ncontinent_bonuses = {0: 2, 1: 1}\n"
        "territory_neighbors = {0: [1], 1: [0, 2], 2: [1, 3], 3: [2]}\n",
        under("{} (worth {} armies)"),
        "Territory,Continent (bonus),Borders\n"
        + "".join(f"{t},{c} (+{n}),{';'.join(NEXT[t])}\n" for t, c, n in ROWS),
        "Upland (2): Tor, Crag\nLowland (1): Fell, Mere\n" + "".join(f"{a} - {b}\n" for a, b in PAIRS),
        under("{} {}").replace(": ", " borders ").replace(", ", " and "),
        {f"{home} (+{bonus})": {name: NEXT[name] for name in sorted(HOLDS[home])} for home, bonus in PAID},
        "territory,continent,neighbours\n"
        + "".join(f"{t},{c} (+{n}),{';'.join(NEXT[t])}\n" for t, c, n in ROWS),
        "".join(f"Territory: {t}\nContinent: {c}\nNeighbours: {', '.join(NEXT[t])}\n\n" for t, c, _ in ROWS)
        + "Bonuses:\nUpland: 2\nLowland: 1\n",
        "| Territory | Continent | Borders |\n|---|---|---|\n"
        + "".join(f"| {t} | {c} | {', '.join(NEXT[t])} |\n" for t, c, _ in ROWS)
        + "\n| Continent | Bonus |\n|---|---|\n| Upland | 2 |\n| Lowland | 1 |\n",
        {
            "names": [*NEXT],
            "matrix": [[int(b in NEXT[a]) for b in NEXT] for a in NEXT],
            "continents": [
                {"name": c, "bonus": n, "members": [2 * at, 2 * at + 1]} for at, (c, n) in enumerate(PAID)
            ],
        },
    ],
    ids=range(15),
)
def test_more_spellings_of_that_map(content, tmp_path):
    board = er.load_board(saved(tmp_path, content))
    assert (list(board.counts.values()), groups(board), board.file_faults) == ([4, 3, 0, 2, 3], HOLDS, ())


def test_continents_that_pay_nothing_beside_what_may_be_their_bonuses(tmp_path):
    groups = {name: {"points": bonus, "countries": sorted(HOLDS[name])} for name, bonus in PAID}
    path = saved(tmp_path, {"borders": NEXT, "continents": groups})
    assert [er.load_board(path, keys=keys).counts["bonus_total"] for keys in offers(path)] == [3, 0]
    members = {name: sorted(held) for name, held in HOLDS.items()}
    with pytest.raises(er.ExactRiskError, match="left unread, in `the code`"):
        read(f"{BORDERS}CONTINENTS = {members}\nUPLAND_BONUS = 2\nLOWLAND_BONUS = 1\n")


def test_no_key_is_offered_that_puts_territories_in_two_continents(tmp_path):
    rows = [f"cnt,{name},{bonus}" for name, bonus in PAID] + [f"ter,{t},{c}" for t, c, _ in ROWS]
    assert offers(saved(tmp_path, "\n".join([*rows, *(f"brd,{a},{b}" for a, b in PAIRS)]))) == []


def test_lines_that_start_with_their_type_are_refused_for_that_with_a_way_out_that_works():
    kinds = {
        ("continent", "continent,bonus"): PAID,
        ("country", "territory,continent"): [row[:2] for row in ROWS],
        ("border", "from,to"): PAIRS,
    }
    with pytest.raises(er.ExactRiskError, match="line 1: the lines start with what they are"):
        read("".join(f"{word},{a},{b}\n" for (word, _), rows in kinds.items() for a, b in rows))
    board = read(
        "\n".join(f"{head}\n" + "".join(f"{a},{b}\n" for a, b in rows) for (_, head), rows in kinds.items())
    )
    assert (list(board.counts.values()), groups(board)) == ([4, 3, 0, 2, 3], HOLDS)


def test_a_wrong_key_that_raises_many_questions_does_not_hide_the_right_one(tmp_path):
    names = [f"Isle {letter}" for letter in "ABCDEFGH"]
    setup = {"Ann": dict.fromkeys(names[::2], 3), "Bob": dict.fromkeys(names[1::2], 2)}
    regions = [{"name": "Sea", "worth": 2, "lands": ", ".join(names)}]
    path = saved(tmp_path, {"regions": regions, "borders": [*pairwise(names)], "setup": setup})
    assert offers(path)[0] == {"owner": "setup"}


def test_owners_by_id_have_their_players_names():
    places = [{"name": name, "neighbours": NEXT[name], "ownerId": n // 2} for n, name in enumerate(NEXT)]
    board = read(
        json.dumps({"territories": places, "players": [{"id": 0, "name": "Ann"}, {"id": 1, "name": "Bob"}]})
    )
    assert [t.owner for t in board.territories.values()] == ["Ann", "Ann", "Bob", "Bob"]


def test_a_count_of_armies_is_units():
    places = [{"name": name, "neighbours": NEXT[name], "ArmyCount": n} for n, name in enumerate(NEXT, 1)]
    assert [t.units for t in read(json.dumps(places)).territories.values()] == [1, 2, 3, 4]


def test_the_numbers_of_rows_are_no_end_of_a_border(tmp_path):
    places = "territories.csv", "id,name\n" + "".join(f"{n},{name}\n" for n, name in enumerate(NEXT, 1))
    board = er.load_board(
        saved(tmp_path, (places, ("b.csv", "id,territory_id,neighbor_id\n1,1,2\n2,1,3\n3,1,4\n")))
    )
    assert [(border.source, border.target) for border in board.borders] == [
        ("Tor", name) for name in [*NEXT][1:]
    ]


def test_each_players_armies_in_xml():
    places = "".join(f'<territory name="{name}" neighbours="{",".join(NEXT[name])}"/>' for name in NEXT)
    red = "".join(f'<army territory="{name}" count="{n}"/>' for n, name in enumerate([*NEXT][:3], 1))
    players = (
        f'<player name="Ann">{red}</player><player name="Bob"><army territory="Mere" count="9"/></player>'
    )
    found = read(f"<risk>{places}{players}</risk>").territories.values()
    assert [(t.owner, t.units) for t in found] == [("Ann", 1), ("Ann", 2), ("Ann", 3), ("Bob", 9)]


@pytest.mark.parametrize(
    "rest",
    [
        "SETUP\n" + "".join(f"{name}: Ann 3\n" for name in NEXT),
        "Ann: Tor (3), Crag (1)\nBob: Fell (2), Mere (2)",
    ],
)
def test_lines_on_who_starts_where_are_not_taken_for_the_map(rest, tmp_path):
    path = saved(tmp_path, f"{under('{} {}')}\n\n{rest}")
    (without,) = offers(path)
    board = er.load_board(path, keys=without)
    assert (list(board.counts.values()), groups(board)) == ([4, 3, 0, 2, 3], HOLDS)
