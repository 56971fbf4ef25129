"""Maps in other forms: what each sample gives, what is warned of, and what damage does."""

import csv
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.boards import Bonus, Border, MapWarning, limits
from exactrisk.boards.formats.words import Words
from exactrisk.boards.loading import parse
from tests.boards.samples import sample
from tests.boards.test_bad_files import ODD, VALUES, places, survives

pytestmark = pytest.mark.filterwarnings("ignore::exactrisk.boards.MapWarning")

FORMS = Path(__file__).parent / "forms"
EXPECTED = list(csv.reader((FORMS / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"))[1:]
TEXTS = [name for name, expect, *_ in EXPECTED if expect == "loads" and not name.endswith(".xlsx")]
GROUPS = {"Uplands": {"Crag", "Heath", "Spring"}, "Lowlands": {"Lock", "Wharf", "Osiers"}}


def form(name):
    return (FORMS / name).read_text("utf-8")


def read(text, name="map", **keys):
    return parse(text.encode(), name, Words(keys))


def groups(board):
    return {bonus.name: set(bonus.territories) for bonus in board.continents}


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row[0])
def test_each_sample(row):
    name, expect, *counts, word, _ = row
    if expect == "refused":
        with pytest.raises(er.ExactRiskError, match=f"(?i){word}"):
            er.load_board(FORMS / name)
    else:
        board = parse((FORMS / name).read_bytes(), "no suffix")
        assert list(board.counts.values()) == list(map(int, counts))
        assert word in " ".join(board.faults)
        assert read(board.to_toml()) == board


@pytest.mark.parametrize("name", TEXTS)
def test_each_sample_as_windows_saves_it(name):
    assert parse(form(name).rstrip().replace("\n", "\r\n").encode("utf-16"), "map") == read(form(name))


def test_a_continent_written_once_covers_its_group():
    once = form("sheet-once-per-group.csv")
    first = (
        once.replace(",3,", ",,")
        .replace(",2,", ",,")
        .replace("Uplands,", "Uplands,3")
        .replace("Lowlands,", "Lowlands,2")
    )
    for board in (er.load_board(FORMS / "sheet-merged.xlsx"), read(once), read(first)):
        assert (groups(board), board.counts["bonus_total"]) == (GROUPS, 5)
    with pytest.raises(er.ExactRiskError, match="unclear where a group starts"):
        read("territory,continent\nA,\nB,West\nC,\nD,\nE,East\nF,\n")


def test_files_joined_by_ids():
    board = er.load_board(sorted((FORMS / "extra").glob("joined-*")))
    assert list(board.counts.values()) == [5, 5, 0, 2, 5]
    assert groups(board) == {"Uplands": GROUPS["Uplands"], "Lowlands": {"Lock", "Wharf"}}


def test_a_comma_in_a_position():
    with pytest.warns(MapWarning, match="1,200 is read as 1200"):
        places = er.load_board(FORMS / "extra/thousands.csv").territories
    assert (places["Heath"].position, places["Lock"].position) == ((1200, 250), (900, 1050))
    assert read("territory;x;y\nA;1,200;2,5\n").territories["A"].position == (1.2, 2.5)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("territory,gold,colour,neighbours\nA,1,red,B\nB,2,red,A\n", r"Not used: `gold`\.$"),
        ("from,to,cost\nA,B,1\n", "Not used: `cost`"),
        ("territory,bonus,neighbours\nA,1,B\nB,2,A\n", "A has a bonus but no continent"),
        ("territory,x,y,neighbours\nA,left,1,B\nB,1,1,A\n", "position of A"),
        (
            "territory,continent\nA,Uplands\nB,Uplands\nC,Uplnads\n",
            "Uplnads is read as a continent.*'Uplands'",
        ),
        ("Ash,West\nOak,West\nElm,East\nFir,East\n", "could be territories and their continents"),
        ("Ash,Oak\nElm,Fir\nFir,Yew\n", "'Ash,Oak' is taken for a header"),
        (
            '{"fog": true, "territories": {"A": {"borders": ["B"], "gold": 2}, "B": {"borders": ["A"]}}}',
            "`fog`, `gold`",
        ),
        ("A: B, C\nB: A, C\nC: A, B, Dd\n", "C links to 'Dd', which is not a territory"),
        ("A: B, C\nB: A, C\nthe end is near, we think\nC: A, B\n", "not used: line 3"),
        ("graph { A [gold=2, color=red]; A -- B }", r"Not used: `gold`\.$"),
        (
            form("warzone-settings.json").replace('"BonusArmyPer"', '"ArmyCap": 2, "BonusArmyPer"'),
            "`armycap`",
        ),
        (
            form("extra/wargear-autocapture.xml").replace("<rules ", '<rules elimination_bonus="5" '),
            "elimination_bonus",
        ),
        (sample("conquest.map").read_text("utf-8") + "[Forts]\nElm\n", r"`\[forts\]`"),
    ],
)
def test_nothing_is_lost_in_silence(text, warning):
    assert any(re.search(warning, fault) for fault in read(text).file_faults)


def test_armies_beside_a_continent_raise_a_question():
    text = form("sheet-bonus-value.csv").replace("Bonus value", "Armies")
    with pytest.raises(er.ExactRiskError, match="--key bonus=Armies or --key units=Armies"):
        read(text)
    assert read(text, bonus="Armies").counts["bonus_total"] == 5
    assert read(text, units="Armies").territories["Lock"].units == 2


@pytest.mark.parametrize(
    "text", ["Dear Ann,\nhow are you?\n", '{"a": 1}', "a:\n  - b\n", "<svg/>", form("sheet-summary.csv")]
)
def test_a_refusal_shows_three_lines_that_are_readable(text):
    with pytest.raises(er.ExactRiskError, match="it looks like") as refusal:
        read(text)
    shown = str(refusal.value).split("\n\n")[1]
    assert shown.count("\n") == 2
    assert read(shown).graph.has_edge("Fen", "Moor")


def test_the_formats_own_documents():
    paid = er.income(FORMS / "extra/wargear-autocapture.xml", ["Gate", "Court"])
    assert (paid.in_hand, paid.onto, paid.total) == (3, {"Tower": 3}, 6)
    assert er.load_board(FORMS / "wargear-empty-allowed.xml").stay_behind == 0
    assert er.income(FORMS / "warzone-settings.json", ["South Well", "West Well"]).total == 11
    owners = [place.owner for place in er.load_board(FORMS / "extra/lux-owners.luxb").territories.values()]
    assert owners == ["seat 1", "seat 1", "seat 2", "seat 2"]
    assert er.income(FORMS / "warlight-setup.txt", ["1", "2", "3"]).total == 5 + 3


def test_conquer_clubs_partial_bonuses_overrides_and_bombardments():
    members = "".join(f"<territory>{name}</territory>" for name in ("Keel", "Hold", "Galley"))
    more = (
        f"<continent><name>Two</name><bonus>1</bonus><components>{members}</components><required>2</required></continent>"
        "<continent><name>Ship</name><bonus>9</bonus><components><continent>Below</continent><continent>Aloft</continent>"
        "</components><overrides><override>Two</override></overrides></continent><objective><name>Win</name></objective>"
    )
    text = form("conquer-club.xml").replace("</map>", f"{more}</map>")
    gun = "<bombardments><bombardment>Keel</bombardment></bombardments><neutral>4</neutral><bonus>1</bonus>"
    board = read(text.replace("<name>Mast</name>", f"<name>Mast</name>{gun}"))
    held = (["Keel"], ["Keel", "Galley"], ["Below"], ["Ship"])
    assert [er.income(board, names).regions for names in held] == [0, 1, 1 + 2, 2 + 2 + 9]
    assert board.graph.has_edge("Mast", "Keel") and not board.conquests.has_edge("Mast", "Keel")
    assert (board.territories["Mast"].owner, board.territories["Mast"].units) == ("neutral", 4)
    assert board.file_faults == ("Not used: `objective` in a map, `bonus` in a territory.",)
    assert read(board.to_toml()) == board


def test_dot_as_people_write_it():
    board = read(
        """/* A map */ strict digraph "Two Hills" {
        subgraph cluster_west { node [style=filled;color=red]; edge [arrowhead=none]
          N[label="North\\nHill"]; {rank=min; N; Gap;};
          N->Gap
          Gap:e -> Ford
          label = "West (+3)" }
        subgraph cluster_east { Ford; Mill; bonus=2 }
        Ford -> Mill [dir=both]; Mill -> N; Gap -> Mill [dir=back]; N -> Ford [style=invis] }"""
    )
    assert groups(board) == {"West": {"North Hill", "Gap"}, "east": {"Ford", "Mill"}}
    assert (board.name, list(board.counts.values()), board.file_faults) == ("Two Hills", [4, 5, 2, 2, 5], ())
    assert set(board.graph["Mill"]) == {"Ford", "North Hill", "Gap"}


def test_graphml_inside_home_made_xml():
    inner = re.sub(r'<\?.*\?>|<key id="b".*|<data key="b">1</data>', "", form("graphml-defaults.graphml"))
    listed = "".join(
        f"<continent><name>{c}</name><armies>{n}</armies></continent>"
        for c, n in (("Mainland", 5), ("Offshore", 2))
    )
    board = read(f"<world><continents>{listed}</continents><layout>{inner}</layout></world>")
    assert [(bonus.name, bonus.value) for bonus in board.continents] == [("Mainland", 5), ("Offshore", 2)]


def test_yaml_values_stay_text_and_tags_build_nothing():
    assert list(read("NO: [ON]\nON: [NO]\n").territories) == ["NO", "ON"]
    with pytest.raises(er.ExactRiskError, match="line 2: YAML tags"):
        read("---\nA: !!python/tuple [B]\nB: [A]\n")


def test_our_own_tables_and_settings_come_back():
    text = """format = 1\nstay_behind = 0\nmaximum_income = 9\nborders = [["A", "B"]]
        [kinds.oasis]\ndefence = 1\n[income]\nland_trade = 2\n[territories]\nA = { kind = "oasis" }\nB = {}\n"""
    board = read(text)
    assert (board.stay_behind, board.kind("A").defence, board.scoring.land_trade, board.scoring.base(99)) == (
        0,
        1,
        2,
        9,
    )
    assert read(board.to_toml()) == board


ALIASES = "a: &a [x, x]\n" + "".join(
    f"{n}: &{n} [{f'*{m}, ' * 9}]\n" for m, n in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: "---\n" + ALIASES,
        lambda: "---\na: " + "[" * 50,
        lambda: '{"a":' * 50 + "1" + "}" * 50,
        lambda: "<map>" + "<a>" * 1000,
        lambda: "graph {" + "{" * 1000,
        lambda: "graph { {%s} -- {%s} }" % ((" ".join(map(str, range(1000))),) * 2),
        lambda: "graph [ " + "a [ " * 5000,
        lambda: json.dumps({n: [n + 1, n - 1] for n in range(limits.TERRITORIES + 1)}),
        lambda: "A: B\n" * (limits.ROWS + 1),
    ],
)
def test_limits(make):
    with pytest.raises(er.TooLarge):
        read(make())


@pytest.mark.parametrize("name", TEXTS)
def test_a_cut_off_file_is_never_a_smaller_map_with_nothing_said(name):
    text, whole = form(name), read(form(name))
    for share in (0.35, 0.6, 0.8):
        try:
            board = read(text[: int(len(text) * share)])
        except er.ExactRiskError:
            continue
        # A list of pairs has no end mark, and nothing that refers to its missing rows.
        assert name == "sheet-no-header.csv" or board.counts == whole.counts or board.faults != whole.faults


@pytest.mark.slow
@pytest.mark.parametrize("name", TEXTS)
def test_damaged_text(name, rounds=40):
    draw, pieces = random.Random(0), re.findall(r"\w+|\W", form(name))
    noticed, faults = [], read(form(name)).faults
    for _ in range(rounds):
        damaged = list(pieces)
        for _ in range(draw.randint(1, 3)):
            place = draw.randrange(len(damaged))
            damaged[place : place + draw.choice([0, 1, 1, 1, 9])] = [draw.choice(draw.choice([ODD, pieces]))]
        text = "".join(damaged)
        noticed.append(not survives(text.encode()) or read(text).faults != faults)
    assert any(noticed)


@pytest.mark.slow
@given(
    name=st.sampled_from([name for name in TEXTS if name.endswith(".json")]),
    value=VALUES,
    place=st.integers(0, 1000),
)
def test_a_value_of_the_wrong_type_anywhere(name, value, place):
    every = list(places(tree := json.loads(form(name))))
    holder, key = every[place % len(every)]
    holder[key] = value
    survives(json.dumps(tree).encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("suffix", "edits"),
    [
        (
            "conquest.map",
            {
                "Süd=2": "Süd=11",
                "Cedar,Elm\r\nCedar": "Cedar\r\nCedar",
                "Süd,Dünen": "Süd,Dünen,Cedar",
                "Birch,Dünen": "Birch,Dünen,Elm",
            },
        ),
        (
            "domination.map",
            {"Süd 2 red": "Süd 11 red", "2 1 3 5": "2 1 3", "3 1 2 4": "3 1 2 4 5", "\n5 4": "\n5 4 3"},
        ),
    ],
)
def test_a_changed_board_is_written_back_byte_for_byte(suffix, edits, encoding, tmp_path):
    text = sample(suffix).read_text("utf-8").replace("\n", "\r\n").rstrip()
    board, path = parse(text.encode(encoding), "isles"), tmp_path / "new.map"
    board.save(path)
    assert path.read_bytes() == text.encode(encoding)
    changes = [replace(board.bonus("Süd"), value=11), Border("Cedar", "Elm")]
    board.edited(add=changes, remove=Border("Birch", "Elm")).save(path)
    for old, new in edits.items():
        text = text.replace(old, new)
    assert path.read_bytes() == text.encode(encoding)


def test_other_peoples_maps_are_written_back(shared, tmp_path):
    for path in [*shared.glob("maps/conquest/*"), *shared.glob("maps/domination/*")]:
        board = er.load_board(path)
        changed = board.edited(
            add=[replace(b, value=b.value + 100) for b in board.declared], remove=board.borders[0]
        )
        changed.save(tmp_path / "new.map")
        again = er.load_board(tmp_path / "new.map")
        assert (again.declared, set(again.graph.edges)) == (changed.declared, set(changed.graph.edges)), (
            path.name
        )


def test_a_change_that_the_format_cannot_hold(tmp_path):
    board, path = er.load_board(sample("conquest.map")), tmp_path / "old.map"
    board.save(path)
    kept = path.read_bytes()
    for change, cause in [
        (replace(board.territories["Elm"], owner="Ann"), "the owner of Elm"),
        (Bonus("Pair", ("Elm", "Birch"), 1), "the change to Pair"),
        (Border("Elm", "Cedar", river=True), "modifier of the border from Elm"),
    ]:
        with pytest.raises(er.ExactRiskError, match=f"{cause}.*Conquest.*toml"):
            board.edited(add=change).save(path)
    with pytest.raises(er.ExactRiskError, match=r"ends in \.toml"):
        er.load_board("classic").save(path)
    assert path.read_bytes() == kept
