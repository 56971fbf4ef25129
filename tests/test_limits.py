"""docs/limits.md gives the code's own figures, and the main limits refuse."""

import json
import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import exactrisk as er
from exactrisk.base import files, limits
from exactrisk.battles import transition_matrix
from exactrisk.boards import limits as board
from exactrisk.combat import close_calls, series
from exactrisk.combat.paired import force
from exactrisk.combat.paired import model as game
from exactrisk.dice import comparing, formula, rolls
from exactrisk.fairness import purchase
from exactrisk.fairness.metrics import purchase_game
from exactrisk.fairness.tuning import candidates
from exactrisk.fairness.whole_games import games as study
from exactrisk.games import cards
from exactrisk.output.formats import csv, pages, pdf, reading, xlsx
from exactrisk.output.formats import json as json_format
from exactrisk.output.plots import frames
from exactrisk.play import seats
from exactrisk.play.sampling import run, simulation
from exactrisk.rules import army, die, documents
from exactrisk.rules import limits as rules
from exactrisk.rules.tables import strategy
from exactrisk.sweeps import grid as sweep_grid
from exactrisk.sweeps import sweeping

MB = 2**20
FIGURES = {
    "Time": [limits.MAX_SECONDS],
    "Memory": [100 * limits._MEMORY_SHARE],
    "Settling close calls": [close_calls.PATIENT_SECONDS],
    "Fractions by default": [limits.QUICK_SECONDS],
    "Units of one kind": [army.MAX_ARMY],
    "An army's text": [army._MAX_TEXT],
    "Kinds of unit": [rules.MAX_UNITS],
    "Dice": [rules.MAX_DICE],
    "Faces": [die.MAX_FACES],
    "Dice steps": [rules.MAX_STEPS],
    "Explosions of a die": [rules.MAX_EXPLOSIONS],
    "Options": [rules.MAX_OPTIONS],
    "Listing rolls": [rolls.MAX_WORK],
    "Listing all rounds": [game.MAX_ROUNDS_WORK],
    "Choices of dice": [game.MAX_COMMITMENT_PAIRS],
    "States": [force.MAX_FORCE_STATES],
    "Symbolic rounds": [rolls.MAX_SYMBOLIC_THROWS, comparing.MAX_SYMBOLIC_WORK],
    "`round_formula`": [formula.MAX_FORMULA_DICE],
    "Dense matrix": [transition_matrix.MAX_DENSE_CELLS],
    "Campaign or waves": [series.MAX_BATTLES],
    "Purchases": [purchase.MAX_MIXES],
    "A purchase by both sides": [purchase_game.MAX_PAIRS],
    "Cards": [cards.MAX_CARDS, cards.MAX_SETS],
    "Sweep": [sweep_grid.MAX_CELLS, sweeping.MAX_WORKERS],
    "Tuning": [candidates.MAX_LISTED_CANDIDATES],
    "Rules file": [documents.MAX_RULES_BYTES / MB],
    "`extends`": [documents.MAX_EXTENDS],
    "Nesting in TOML and settings": [files.MAX_TOML_NESTING],
    "Board file": [board.FILE_BYTES / MB],
    "Board in TOML": [board.TOML_BYTES / MB, board.TOML_VALUES],
    "Board in XML": [board.XML_ELEMENTS, board.NESTING],
    "Board in JSON": [board.JSON_VALUES],
    "Board in YAML": [board.YAML_VALUES],
    "Board in Python, with tuples or sets": [board.PYTHON_MARKS],
    "Files that make one map": [board.FILES],
    "Board in lines or rows": [board.ROWS],
    "Board in XLSX": [board.UNPACKED_BYTES / MB, board.COLUMNS],
    "`read_table`": [reading.MAX_TABLE_BYTES / MB, reading.MAX_VALUES_READ, reading.MAX_COLUMNS_READ],
    "Seats": [seats.MAX_SEATS],
    "Goals, missions, `[[when]]` tables": [strategy.MAX_LISTED],
    "Powers": [strategy.MAX_POWERS],
    "Games in a simulation": [simulation.MAX_GAMES],
    "Games in one experiment of a study": [study.MAX_GAMES],
    "`max_rounds`": [run.LONGEST],
    "A bot's moves in one turn": [run.MAX_MOVES_IN_A_TURN],
    "Territories": [board.TERRITORIES],
    "Borders": [board.BORDERS],
    "Bonuses": [board.BONUSES, board.MEMBERSHIPS],
    "A name": [board.NAME_LENGTH],
    "A bonus, cap or position": [board.NUMBER],
    "CSV": [csv.MAX_ROWS],
    "JSON": [json_format.MAX_ROWS],
    "Parquet": [],
    "XLSX": [xlsx.MAX_CELLS, xlsx.MAX_ROWS, xlsx.MAX_COLUMNS],
    "Markdown, HTML, LaTeX": [pages.MAX_CELLS],
    "PDF": [pdf.MAX_CELLS, pdf.MAX_COLUMNS],
    "PDF odds card": [pdf.MAX_CARD_SIDE],
    "SVG, PNG": [frames.MAX_ROWS],
}


@pytest.fixture(autouse=True)
def _small_machine(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "_memory", lambda: 2.4e9)
    monkeypatch.chdir(tmp_path)


def test_the_page_gives_the_codes_figures():
    page = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (?!What )(.*?) \| (.*?) \|", page)
    figures = {what: [int(n) for n in re.findall(r"\d+", limit.replace(",", ""))] for what, limit in rows}
    assert figures == FIGURES


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("battle 10000001 5", "at most 10,000,000"),
        ("battle 10000000 10000000 --exact", "limit is 5 minutes.*--float"),
        ("battle 10000000 10000000 --float", "GB can be used here"),
        ("battle 600000 1 --with fewer-dice", "500,000 states"),
        ("battle 5000 5000 --rounds --float", "Listing the steps"),
        ("battle 5000 5000 --policy --float", "Listing the play"),
        ("battle 20 20 --set attacker_dice=13", "12, not 13"),
        ("battle 20 20 --set attacker_sides=1001", "1000, not 1001"),
        ("battle 20 20 --set attacker_sides=1000 --set defender_sides=1000", "too many different rolls"),
        ("round 6 2 --set attacker_dice=6 --symbolic", "in symbols .over 20,000"),
        ("round 1 1 --set attacker_sides=200 --set defender_sides=200 --symbolic", "in symbols .over 30,000"),
        ("matrix 1700 1700", "Listing the steps.* GB"),
        ("table --attackers 100000 --defenders 100000", "A table of"),
        ("table --attackers 2500 --defenders 2500 --float --json", "Printing.*parquet"),
        ("needed 10000000 --chance 0.9", "at most 10,000,000"),
        ("cards 201inf", "at most 200"),
        ("rules classic --set attacker_sides={" + "a." * 2000 + "a=1}", "nested too deeply"),
    ],
    ids=lambda text: text[:50],
)
def test_a_command_past_a_limit_gives_one_message(cli, command, cause):
    status, out, err = cli(*command.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert re.search(cause, err)


def units(letters):
    return "".join(f"units.{letter}.attack = {sides}\n" for sides, letter in enumerate(letters, 2))


def chain_of(*texts):
    """The rules of files that each extend the next."""
    for i, text in enumerate(texts):
        extends = f'extends = "{i + 1}.toml"\n' if i + 1 < len(texts) else ""
        Path(f"{i}.toml").write_text(f"format = 1\n{extends}{text}")
    return er.load_rules("0.toml")


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([units("abcdefghijklmnopqrstu")], "at most 20 entries, not 21"),
        ([units("abcdefghijk"), units("lmnopqrstu")], "20 kinds of unit.* 21"),
        (["attacker.dice = 12", "attacker.more_dice = 1"], "12 dice.* 13"),
        (['attacker.steps = [{ do = "extra", count = 7 }]'] * 2, "12 extra dice.* 14"),
        (['defender.steps = [{ do = "sort" }]'] * 21, "20 steps.* 21"),
        (["".join(f"[options.{side}{n}]\n" for n in range(100)) for side in "ab"], "200 options.* 205"),
        (["#" * (MB // 2)] * 2, "files that it extends are over"),
        ([""] * 33, "at most 32 files"),
        (["a." * 100_000 + "a = 1"], "nested too deeply"),
        (['"\\"".' * 100_000 + "a = 1"], "nested too deeply"),
        (["a = " + "[" * 30 + "]" * 30], "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_rules_past_a_limit_however_they_are_put_together(texts, cause):
    with pytest.raises(er.TooLarge, match=cause):
        chain_of(*texts)


def test_the_longest_chain_loads():
    assert chain_of(*[""] * 31, "pairs = 1").pairs == 1


def test_too_many_choices_of_dice():
    many = chain_of(units("abcdefghijklmnopqrst"))
    everyone = dict.fromkeys("abcdefghijklmnopqrst", 1)
    with pytest.raises(er.TooLarge, match="ways to commit"):
        er.battle(everyone, {"a": 9}, many.adjusted(attacker_dice=6))


def test_the_limit_on_all_rounds_does_not_depend_on_the_cache(monkeypatch):
    mixed = "2 infantry + 2 cavalry"
    er.battle(mixed, mixed, "elite")
    monkeypatch.setattr(game, "MAX_ROUNDS_WORK", 1000)
    with pytest.raises(er.TooLarge, match="every choice of dice"):
        er.battle(mixed, mixed, "elite")


def test_a_sweep_past_its_limit():
    with pytest.raises(er.TooLarge, match="1,000,000 cells"):
        er.sweep(er.battle, {"attackers": range(1, 1002), "defenders": range(1, 1001)})


@pytest.mark.parametrize(
    ("extension", "side"),
    [("csv", 1415), ("json", 1415), ("xlsx", 1415), ("md", 501), ("html", 501), ("tex", 501), ("pdf", 51)],
)
def test_an_export_past_its_limit_writes_nothing(tmp_path, extension, side):
    table = pd.DataFrame(np.zeros((side, side))).rename_axis(index="attackers", columns="defenders")
    with pytest.raises(er.TooLarge, match="holds at most"):
        er.export(table, f"t.{extension}")
    assert list(tmp_path.iterdir()) == []


def workbook(path, rows):
    openpyxl.Workbook().save("empty.xlsx")
    with zipfile.ZipFile("empty.xlsx") as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            sheet = re.sub(r"<sheetData */>|<sheetData></sheetData>", "{rows}", old.read(name).decode())
            new.writestr(name, sheet.replace("{rows}", f"<sheetData>{rows}</sheetData>"))


def repeated_text(path):
    column = pa.DictionaryArray.from_arrays([0] * 10_000, ["x" * 100_000])
    pq.write_table(pa.table({"name": column}), path, store_schema=False)


def sparse_rows(path):
    path.write_text(json.dumps({"rows": [{f"k{n}": 1} for n in range(6000)]}))


@pytest.mark.parametrize(
    ("extension", "make", "cause"),
    [
        ("xlsx", lambda path: workbook(path, "<row/>" * 2**21), "rows"),
        ("xlsx", lambda path: workbook(path, '<row r="999999999"/>'), "rows"),
        ("xlsx", lambda path: workbook(path, '<row><c r="XFD1"/></row>' * 1000), "cells"),
        ("parquet", repeated_text, "unpacked bytes"),
        ("parquet", lambda path: pq.write_table(pa.table({"a": pa.nulls(30_000_001)}), path), "values"),
        ("json", sparse_rows, "values"),
        ("csv", lambda path: path.write_text(",".join(f"k{n}" for n in range(20_000))), "columns"),
        ("csv", lambda path: path.write_text("a,b\n" + "1,2\n" * 6_000_000), "GB can be used here"),
    ],
)
def test_a_small_file_that_holds_a_huge_table(tmp_path, extension, make, cause):
    make(path := tmp_path / f"t.{extension}")
    with pytest.raises(er.TooLarge, match=cause):
        er.read_table(path)
