import io
import json
import random
import re
import tomllib
import zipfile

import openpyxl
import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.boards import limits
from exactrisk.boards.loading import parse
from tests.boards.samples import HARBOUR, MAPS, sample


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["from", "to"], ["A", "B"], ["B", 3]):
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def repacked(change):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook())) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        (
            ".toml",
            '["Dünen", "Elm"]',
            '["Dünen", "Elk"]',
            r"line 5: unknown territory 'Elk'. Did you mean 'Elm'",
        ),
        (
            ".toml",
            "Cedar = { region",
            "Cedar = { regoin",
            r"line 12: unknown key 'regoin'. Did you mean 'region'",
        ),
        (".toml", 'Elm = { region = "Süd"', 'Elm = { region = "Sud"', r"line 14: unknown region 'Sud'. Did"),
        (".toml", "Elm = { ", 'Elm = { kind = "casle", ', r"line 14: .*Did you mean 'castle'"),
        (".toml", "Elm = { ", "Elm = { cap = 0, ", r"line 14: The cap of Elm must be at least 1"),
        (".toml", '["Cedar", "Dünen"]', '["Dünen"]', r"line 5: borders: a border is two names"),
        (".toml", "borders", 'roads = [["Cedar", "Elm"]]\nborders', r"line 3: a road runs from Cedar to Elm"),
        (".toml", "format = 1", "format = 2", "For format 2, upgrade"),
        (
            ".csv",
            "Süd,2,40,50,Dünen",
            "Süd,2,40,50,Dunen",
            r"line 6: unknown territory 'Dunen'. Did you mean",
        ),
        (".csv", "Süd,2,40", "Süd,4,40", r"line 6: Süd pays 4 here and 2 above"),
        (".csv", "Süd,2,40", "Süd,1.000,40", r"line 6: .* plain digits"),
        (".graphml", 'target="Dünen"', 'target="Dunen"', r"line 15: unknown territory 'Dunen'. Did you mean"),
        (".xml", "Artillery", "Artilery", r"line 18: unknown type of border"),
        ("domination.map", "5 Elm", "4 Elm", r"line 13: territory '4' is defined twice"),
    ],
)
def test_a_mistake_gets_its_line_and_the_nearest_name(suffix, old, new, message):
    with pytest.raises(er.ExactRiskError, match=message):
        parse(sample(suffix).read_text("utf-8").replace(old, new).encode(), "map")


@pytest.mark.parametrize("share", [0.35, 0.6, 0.8])
@pytest.mark.parametrize("path", [path for path in MAPS if path.suffix != ".csv"], ids=lambda path: path.name)
def test_a_cut_off_file_is_refused_with_its_line(path, share):
    text = path.read_text("utf-8")
    with pytest.raises(er.ExactRiskError, match=r"line \d+"):
        parse(text[: int(len(text) * share)].encode(), "map")


def test_other_peoples_maps_cut_in_half_say_so(shared):
    for path in (shared / "maps").glob("*/*"):
        data = path.read_bytes()
        try:
            message = parse(data[: len(data) // 2], path.name).faults[0]
        except er.ExactRiskError as error:
            message = str(error)
        assert "cut off" in message, path.name


@pytest.mark.parametrize("text", ["Dear Ann,\nhow are you?\n", "<svg></svg>", '{"a": 1}', "[1, 2]", "x"])
def test_an_unknown_format(text):
    with pytest.raises(er.ExactRiskError, match=r"line 1: unknown board format.*Domination"):
        parse(text.encode(), "map")


def test_unknown_names_and_missing_files(tmp_path):
    for board, message in [
        ("clasic", "Did you mean 'classic'"),
        (tmp_path / "no.map", "Cannot read"),
        (3, "a path"),
    ]:
        with pytest.raises(er.ExactRiskError, match=message):
            er.load_board(board)


@pytest.mark.parametrize("root", ["luxboard", "WarGearXML", "graphml"])
def test_xml_entities_are_off(root, tmp_path):
    (tmp_path / "note.txt").write_text("private")
    for entity in ('"text"', f'SYSTEM "{(tmp_path / "note.txt").as_uri()}"'):
        with pytest.raises(er.ExactRiskError, match="entities are not read"):
            parse(f"<!DOCTYPE d [<!ENTITY e {entity}>]>\n<{root}>&e;</{root}>".encode(), "map")


def test_declared_attributes_are_off():
    with pytest.raises(er.ExactRiskError, match="nor declared attributes"):
        parse(b'<!DOCTYPE d [<!ATTLIST a x CDATA "y">]><luxboard><a/></luxboard>', "map")


@pytest.mark.parametrize("rule", [",,[units]", "---,---,---"])
def test_a_row_under_the_header_is_passed_over(rule):
    text = sample(".csv").read_text("utf-8")
    ruled = parse(text.replace("\n", f"\n{rule}\n", 1).encode(), "map")
    assert ruled.to_toml() == parse(text.encode(), "map").to_toml()


def test_a_conquest_continent_with_a_blank_bonus_counts():
    board = parse(b"[Continents]\nN=\n[Territories]\nA,1,1,N,B\nB,2,2,N,A\n", "map")
    assert (board.counts["continents"], board.counts["bonus_total"]) == (1, 0)
    assert "N has no bonus" in board.faults[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: b"a,b\n" + b"".join(b"%d,%d\n" % (n, n + 1) for n in range(limits.TERRITORIES)),
        lambda: b"[Continents]\n" + b"\n" * (limits.ROWS + 1),
        lambda: b"<luxboard>" + b"<a>" * 1000,
        lambda: b'{"connectedTo":' + b"[" * 100_000,
        lambda: b'{"connectedTo":[' + b"1," * limits.JSON_VALUES + b"1]}",
        lambda: b"format = 1\nborders = " + b"[" * 100_000,
        lambda: b"format = 1\n" + b"a." * 100_000 + b"a = 1",
        lambda: b"format = 1\nroads = [" + b"1," * limits.TOML_VALUES + b"]",
        lambda: b"format = 1\n#" + b" " * limits.TOML_BYTES,
        lambda: repacked(lambda sheet: sheet + b" " * limits.UNPACKED_BYTES),
        lambda: repacked(lambda sheet: sheet.replace(b'<row r="3"', b'<row r="999999999"')),
    ],
)
def test_limits(make):
    with pytest.raises(er.TooLarge):
        parse(make(), "map")


def survives(data):
    """Only a refusal may come out, and a board that loads can be shown and saved."""
    try:
        board = parse(data, "map")
    except er.ExactRiskError:
        return False
    assert board.name in repr(board)
    assert parse(board.to_toml().encode(), "saved").counts == board.counts
    return True


ODD = [
    "",
    "0",
    "-1",
    "1e999",
    "nan",
    "9" * 5000,
    "²",
    '"',
    "'",
    ",",
    "\n",
    "[",
    "]",
    "{}",
    "[]",
    "=",
    "<",
    "&",
]
ODD += ["null", "true", "\\ud800", "\x1b", "\x85", "Elm", " ", "_", ";", "x" * 300, "1.5", "&#0;", "$", "."]


@pytest.mark.slow
@pytest.mark.parametrize("path", [*MAPS, HARBOUR], ids=lambda path: path.name)
def test_damaged_text(path, rounds=150):
    draw, pieces = random.Random(0), re.findall(r"\w+|\W", path.read_text("utf-8"))
    loaded = []
    for _ in range(rounds):
        damaged = list(pieces)
        for _ in range(draw.randint(1, 3)):
            place = draw.randrange(len(damaged))
            damaged[place : place + draw.choice([0, 1, 1, 1, 9])] = [draw.choice(draw.choice([ODD, pieces]))]
        loaded.append(survives("".join(damaged).encode()))
    assert 0 < sum(loaded) < rounds


VALUES = st.recursive(
    st.integers()
    | st.floats()
    | st.booleans()
    | st.text(max_size=4)
    | st.sampled_from(["Keep", "1", "view"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "to", ""]), inner),
    max_leaves=4,
)
WARGEAR = {
    "board": {"boardname": "B"},
    "territories": [
        {"tid": "1", "name": "A", "xpos": "1", "max_units": "0", "scenario_seat": "1"},
        {"tid": "2"},
    ],
    "borders": [{"fromid": "1", "toid": "2", "type": "Default", "direction": "One-way", "ftattackmod": "1"}],
    "continents": [{"name": "C", "bonus": "1", "members": "1,2", "factory": "1", "factory_type": "Standard"}],
    "rules": {"attacker_dice_sides": "6", "min_bonus_units": "3", "max_territory_units": "Unlimited"},
}


def places(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("kind", ["toml", "warzone", "wargear"])
@given(value=VALUES, place=st.integers(0, 1000))
def test_a_value_of_the_wrong_type_anywhere(kind, value, place):
    texts = {"warzone": sample(".json").read_text("utf-8"), "wargear": json.dumps(WARGEAR)}
    tree = json.loads(texts[kind]) if kind in texts else tomllib.loads(HARBOUR.read_text("utf-8"))
    every = list(places(tree))
    holder, key = every[place % len(every)]
    holder[key] = value
    survives((json.dumps if kind in texts else tomli_w.dumps)(tree).encode())


def test_damaged_workbooks(rounds=25):
    draw, whole = random.Random(0), workbook()
    assert survives(whole)
    for _ in range(rounds):
        place = draw.randrange(len(whole))
        assert not survives(whole[: min(place, len(whole) - 30)])
        survives(whole[:place] + draw.randbytes(2) + whole[place + 2 :])
        survives(repacked(lambda sheet: sheet.replace(draw.choice(re.findall(rb"\w+", sheet)), b"7", 1)))
