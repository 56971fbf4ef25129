"""Exports as people re-save, edit and damage them."""

import csv
import io
import random
import re

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactrisk as er
from tests.output.export_samples import findings, grid


def exported(table, path):
    er.export(table, path)
    return path.read_text(encoding="utf-8")


def resaved(text, cell=str, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(map(cell, row) for row in csv.reader(io.StringIO(text)))
    return out.getvalue()


def german(cell):
    return {"True": "WAHR", "False": "FALSCH"}.get(cell, re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell))


SAVES = {
    "mark and CRLF": lambda t: t.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 with tabs": lambda t: resaved(t, delimiter="\t").encode("utf-16"),
    "Windows-1252": lambda t: t.encode("cp1252"),
    "semicolons and decimal commas": lambda t: resaved(t, german, delimiter=";").encode(),
    "decimal commas in one column": lambda t: resaved(t, german).encode(),
    "a sep line": lambda t: ("sep=;\n" + resaved(t, delimiter=";")).encode(),
    "all quoted and padded": lambda t: resaved(t, " {} ".format, quoting=csv.QUOTE_ALL).encode(),
    "capital headings": lambda t: (t.split("\n")[0].upper() + t[t.index("\n") :]).encode(),
    "a title and a note": lambda t: f"My odds, 2024,,,\n\n{t}\nSaved on Monday\n".encode(),
    "blank rows": lambda t: t.replace("\n", "\n,,,\n\n").encode(),
    "empty columns": lambda t: t.replace("\n", ",,\n").encode(),
    "a ruled row": lambda t: t.replace("\n", "\n-,-,-\n", 1).encode(),
    "one assumption retyped": lambda t: t.replace("optimal", "Optimal.", 1).encode(),
    "a row of totals": lambda t: (t + "Total,24,5.5,,,,,,,,\n").encode(),
    "whole numbers with a point": lambda t: re.sub(r"(?m)^(\d)", r"\1.0", t).encode(),
}


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("exact", [True, False])
def test_a_resaved_csv_reads_the_same(tmp_path, save, exact):
    table = grid() if exact else grid().astype(float)
    table.attrs.update(rules="règles", exact=exact, error_bound=1.5e-15)
    path = tmp_path / "t.csv"
    path.write_bytes(SAVES[save](exported(table, path)))
    back = er.read_table(path)
    pd.testing.assert_frame_equal(back, table, check_exact=True)
    assert back.attrs == table.attrs
    er.export(table, path)  # it is still known as an export


def test_headings_retyped_as_words_keep_their_fractions(tmp_path):
    path = tmp_path / "t.csv"
    header, rows = exported(findings(), path).split("\n", 1)
    path.write_text(header.replace("_", " ").title() + "\n" + rows)
    back = er.read_table(path)
    assert (back["gain"].tolist(), back.attrs["win"]) == ([0, er.Exact(-7, 3)], er.Exact(5, 12))


def test_rounded_percentages_do_not_spoil_the_fractions(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text(re.sub(r"0\.\d+", lambda m: f"{float(m[0]):.0%}", exported(grid(), path)))
    pd.testing.assert_frame_equal(er.read_table(path), grid())


@pytest.mark.parametrize(
    ("exact", "old", "new", "message"),
    [
        (True, ",5/12,", ",12-May,", "line 2: '12-May' is not a fraction.*into a date"),
        (True, ",5/12,", ",45789,", "line 2: win is 0.41.*'45789'"),
        (True, "defenders", "attackers", "line 1: two columns"),
        (True, ",5/117,", ",5/117\n", "line 3: 4 values under 10 headings"),
        (False, "0.4166666666666667", "about 0.4", "line 2: win must be a chance"),
        (False, "0.4166666666666667", "41.7", "line 2: win must be a chance"),
    ],
)
def test_damage_is_named_with_its_line(tmp_path, exact, old, new, message):
    path = tmp_path / "t.csv"
    path.write_text(exported(grid() if exact else grid().astype(float), path).replace(old, new, 1))
    with pytest.raises(er.ExactRiskError, match=message):
        er.read_table(path)


def test_a_row_too_long_or_too_short_is_refused_and_can_be_exported_again(tmp_path):
    path = tmp_path / "t.csv"
    header, first, rest = exported(grid(), path).split("\n", 2)
    for damaged, values in ((f"{first},,7", 12), ("1,1,0.4", 3)):
        path.write_text(f"{header}\n{damaged}\n{rest}")
        with pytest.raises(er.ExactRiskError, match=f"line 2: {values} values under 10 headings"):
            er.read_table(path)
        er.export(grid(), path)


def test_a_comma_within_quotes_is_not_counted_as_a_value_too_many(tmp_path):
    path = tmp_path / "t.csv"
    header, first, rest = exported(grid(), path).split("\n", 2)
    path.write_text(f'{header}\n{first},"a, b, c"\n{rest}')
    with pytest.raises(er.ExactRiskError, match="line 2: 11 values under 10 headings"):
        er.read_table(path)


def test_a_quote_that_is_not_closed_is_refused(tmp_path):
    (tmp_path / "t.csv").write_text('name,gain\nSiam,1\nPeru,"2\nUral,3\n')
    with pytest.raises(er.ExactRiskError, match="a quote is not closed"):
        er.read_table(tmp_path / "t.csv")


def test_a_name_may_have_several_lines(tmp_path):
    er.export(findings(["Siam", "Peru,\nSouth\n", "Ural"]), tmp_path / "t.csv")
    assert er.read_table(tmp_path / "t.csv")["name"].tolist() == ["Siam", "Peru,\nSouth", "Ural"]


def test_a_number_that_reads_two_ways_is_not_guessed(tmp_path):
    (tmp_path / "t.csv").write_text("name;gain\nPeru;1.125\n")
    with pytest.raises(er.ExactRiskError, match=r"line 2: '1\.125' may be a decimal or thousands"):
        er.read_table(tmp_path / "t.csv")
    (tmp_path / "t.csv").write_text("name;gain;share\nPeru;1.125;0,5\n")
    assert er.read_table(tmp_path / "t.csv").loc[0].tolist() == ["Peru", 1125, 0.5]


def test_exports_of_two_rules_pasted_together_keep_their_rules(tmp_path):
    path = tmp_path / "t.csv"
    text = exported(grid(1, 1), path)
    path.write_text(text + text.replace("house", "other"))
    assert er.read_table(path)["rules"].tolist() == ["house, with castle", "other, with castle"]


def test_a_sorted_sheet_keeps_each_fraction_with_its_armies(tmp_path):
    er.export(grid(), tmp_path / "t.xlsx")
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    book["Odds"].move_range("A2:D2", rows=4)
    book.save(tmp_path / "t.xlsx")
    pd.testing.assert_frame_equal(er.read_table(tmp_path / "t.xlsx"), grid().loc[[2, 3, 4, 1]])


def restyle(book, change):
    for cell in book.worksheets[0][1]:
        cell.value = change(cell.value) if isinstance(cell.value, str) else cell.value


def add_units(book):
    book["Table"].insert_rows(2)
    for cell in book["Table"][2][1:3]:
        cell.value = "-"


def rename_sheets(book):
    for sheet, name in zip(book, book.sheetnames, strict=True):
        sheet.title = "renaming"  # openpyxl takes another case for a clash
        sheet.title = name.upper()


@pytest.mark.parametrize(
    ("table", "edit"),
    [
        (findings, lambda book: restyle(book, str.upper)),
        (findings, lambda book: restyle(book, lambda name: name.replace("_", " ").title() + " ")),
        (findings, lambda book: book["Table"].append(["Total", 1, 0.83])),
        (findings, add_units),
        (grid, lambda book: restyle(book, str.upper)),
        (grid, lambda book: book["Odds"].cell(1, 2, "１")),
        (grid, rename_sheets),
    ],
)
def test_an_edited_workbook_reads_the_same(tmp_path, table, edit):
    path = tmp_path / "t.xlsx"
    er.export(table(), path)
    clean, book = er.read_table(path), openpyxl.load_workbook(path)
    edit(book)
    book.save(path)
    pd.testing.assert_frame_equal(er.read_table(path), clean)
    assert er.read_table(path).attrs == clean.attrs


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_row_of_the_table_that_is_called_total_stays(tmp_path, extension):
    er.export(findings(["Siam", "Total"]), tmp_path / f"t.{extension}")
    assert er.read_table(tmp_path / f"t.{extension}")["name"].tolist() == ["Siam", "Total"]


def test_a_column_that_has_lost_its_army_is_not_dropped(tmp_path):
    er.export(grid(), tmp_path / "t.xlsx")
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    book["Odds"]["B1"] = None
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(er.ExactRiskError, match="column 2 has numbers but no army"):
        er.read_table(tmp_path / "t.xlsx")


def test_numbers_stored_as_text_are_read_and_a_row_of_totals_is_named(tmp_path):
    path = tmp_path / "t.xlsx"
    er.export(grid(), path)
    book = openpyxl.load_workbook(path)
    for row in book["Odds"]:
        for cell in row:
            cell.value = str(cell.value)
    book.save(path)
    pd.testing.assert_frame_equal(er.read_table(path), grid())
    book["Odds"].append(["Total", 3.3, 2.2, 1.1])
    book.save(path)
    with pytest.raises(er.ExactRiskError, match="no cell for 'Total' v 1"):
        er.read_table(path)


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json", "parquet"])
def test_a_missing_empty_or_cut_file_is_refused(tmp_path, extension):
    path = tmp_path / f"t.{extension}"
    er.export(grid(1, 1), path)
    for data in (path.read_bytes()[:-40], b"", None):
        path.unlink() if data is None else path.write_bytes(data)
        with pytest.raises(er.ExactRiskError, match=f"t.{extension}"):
            er.read_table(path)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('{"name": "\\ud800"}', "broken Unicode"),
        (f'{{"a": {10**400}, "a_exact": "1/2"}}', "too large for a float"),
    ],
    ids=["text", "number"],
)
def test_a_value_that_pandas_cannot_hold_is_refused(tmp_path, row, cause):
    if "Unicode" in cause and pd.Series(["text"]).dtype == object:
        pytest.skip("before pandas 3, a column of text can hold anything")
    (tmp_path / "t.json").write_text(f'{{"rows": [{row}]}}')
    with pytest.raises(er.ExactRiskError, match=cause):
        er.read_table(tmp_path / "t.json")


def test_a_damaged_parquet_file_is_read_or_refused(tmp_path):
    path, draw, refused = tmp_path / "t.parquet", random.Random(0), 0
    er.export(grid(2, 2), path)
    whole = path.read_bytes()
    for place in draw.sample(range(len(whole)), 200):
        path.write_bytes(whole[:place] + draw.randbytes(1) + whole[place + 1 :])
        try:
            er.read_table(path)
        except er.ExactRiskError:
            refused += 1
    assert 0 < refused < 200


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    paths = [folder / name for name in ("a.csv", "a.json", "b.csv", "b.json")]
    return {path: exported(grid(2, 2) if path.stem == "a" else findings(), path) for path in paths}


@given(st.data())
def test_an_edited_file_is_read_or_refused_clearly(originals, data):
    path = data.draw(st.sampled_from(list(originals)))
    pieces = re.split(r"([,:\n])", originals[path])
    for _ in range(data.draw(st.integers(1, 3))):
        slip = st.sampled_from(["", '"', "[]", "{}", "null", "1e999", "1/0", "win", "-1", ";", "9" * 500])
        pieces[data.draw(st.integers(0, len(pieces) - 1))] = data.draw(slip)
    path.write_text("".join(pieces), encoding="utf-8")
    try:
        assert isinstance(er.read_table(path), pd.DataFrame)
    except er.ExactRiskError as error:
        assert path.name in str(error)
