"""No save turns a file into another kind, and no two outputs share a file."""

import os
import shlex
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import typst
from matplotlib.figure import Figure
from PIL import Image

import exactrisk as er
from exactrisk.games import overwhelm
from exactrisk.output.papers.paper import Paper

CONQUEST = "[Continents]\nWest=2\n[Territories]\nMoor,1,1,West,Fen\nFen,2,2,West,Moor\n"
NATIVE = 'format = 1\nborders = [["Moor", "Fen"]]\n[territories]\nMoor = {}\nFen = {}\n'
FILES = {
    "mine.map": CONQUEST,
    "mine.txt": CONQUEST,
    "board.toml": NATIVE,
    "slip.toml": NATIVE.replace('"]]', '"]'),
    "inline.toml": "format = 1\nterritories = { Moor = {} }\n",
    "rules.toml": '# Our house rules\nformat = 1\nextends = "classic"\n',
    "rules.txt": 'format = 1\nextends = "classic"\n',
    "pyproject.toml": '[project]\nname = "mine"\n',
    "notes.txt": "Ask about the ferry.\n",
    "pairs.csv": "Moor,Fen\nFen,Tor\nTor,Moor\n",
    "titled.csv": "title,neighbours\nMoor,Fen\nFen,Moor\n",
    "bonuses.csv": "continent,bonus\nWest,2\n",
    "graph.json": '{"Moor": ["Fen"], "Fen": ["Moor"]}',
    "list.md": "# My map\n\n| territory | neighbours |\n|---|---|\n| Moor | Fen |\n| Fen | Moor |\n",
    "diary.md": "# Notes\n\n| day | plan |\n|:---|---:|\n| 1 | 2 |\n\n## Assumptions\n\n- Rules: ours\n",
    "index.html": "<!DOCTYPE html>\n<title>Mine</title>\n",
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "part.tex": "\\section{Mine}\n",
    "books.csv": "title,year\nDice,1959\n",
    "facts.csv": "key,value\ntitle,Mine\n",
    "site.json": '{"about": {"name": "Mine"}, "rows": [1, 2]}',
    "script.map": '{"version": 3}',
    "tools.toml": "[[tool]]\nformat = 1\n",
    "thesis.tex": "% Mine\n\\documentclass{book}\n",
}
SAVES = {
    "rules": lambda path: er.load_rules("elite").save(path),
    "overwhelm": lambda path: overwhelm.Rules().save(path),
    "map": lambda path: er.load_board("mine.map").save(path),
    "result": lambda path: er.export(er.battle(2, 1), path),
    "paper": lambda path: Paper("Dice", "").save(path),
}
SAME_KIND = {
    "rules": {"rules.toml", "rules.txt"},
    "overwhelm": {"rules.toml", "rules.txt"},
    "map": {"mine.map", "mine.txt", "board.toml", "slip.toml", "inline.toml", "wide.toml"},
    "result": {"table.tex", "table.csv"},
    "paper": {"paper.tex"},
}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    Path("wide.toml").write_text(NATIVE, encoding="utf-16")


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize("kind", SAVES)
def test_a_save_replaces_only_a_file_of_its_own_kind(kind):
    SAVES["result"]("table.tex")
    SAVES["result"]("table.csv")
    SAVES["paper"]("paper.tex")
    book = openpyxl.Workbook()
    for row in (("from", "to"), ("Moor", "Fen")):
        book.active.append(row)
    book.save("sheet.xlsx")
    pd.DataFrame({"title": ["Mine"]}).to_parquet("data.parquet")
    Image.new("RGB", (2, 2)).save("photo.png", dpi=(150, 150))
    for name in ("chart.png", "chart.svg", "chart.pdf"):
        Figure((1, 1)).savefig(name)
    for name, facts in (("letter.pdf", "title"), ("article.pdf", "author")):
        typst.compile(f'#set document({facts}: "Mine")'.encode(), output=name)
    Path("link.toml").symlink_to("notes.md")
    Path("notes.md").write_text("\\documentclass{article}\n")
    before = contents()
    for name in before.keys() - SAME_KIND[kind]:
        with pytest.raises(er.ExactRiskError, match=name):
            SAVES[kind](name)
    assert contents() == before
    SAVES[kind](fresh := Path(f"fresh{Path(min(SAME_KIND[kind])).suffix}"))
    for name in sorted(SAME_KIND[kind]):
        SAVES[kind](name)
    assert Path(min(SAME_KIND[kind])).read_text() == fresh.read_text().replace("fresh", "paper")


def test_a_study_is_not_saved_over_its_map():
    study = er.balance("mine.map", players=2, games=4, bots="random", max_rounds=5)
    for save in (study.save, study.fair_start.save, lambda path: er.export(study, path)):
        with pytest.raises(er.ExactRiskError, match=r"rules to mine\.map: it holds a map"):
            save("mine.map")
        with pytest.raises(er.ExactRiskError, match=r"\.map file is for a map"):
            save("new.map")
        save("rules.toml")
    assert Path("mine.map").read_text() == CONQUEST


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json", "md"])
def test_an_export_that_looks_like_a_map_is_still_replaced(extension):
    path = Path(f"out.{extension}")
    borders = pd.DataFrame({"from": ["Moor", "Fen"], "to": ["Fen", "Tor"], "note": "a\nformat = 1\n"})
    board = er.load_board("mine.map")
    seen = set()
    for result in (borders, board, er.boards.centrality(board), er.load_rules(), er.battle(2, 1)):
        er.export(result, path)
        seen.add(path.read_bytes())
    assert len(seen) == 5


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json", "parquet", "md", "html", "tex", "pdf"])
def test_the_barest_export_can_be_run_twice(extension):
    untitled = pd.DataFrame({"title": ["a\0b", "7" * 200_000 * (extension == "csv")]})
    untitled.attrs["title"] = ""
    for result in (pd.DataFrame(), untitled, {"title": 1}, er.win_table(1, 1), er.battle(1, 1)):
        er.export(result, f"out.{extension}")
        first = Path(f"out.{extension}").read_bytes()
        er.export(result, f"out.{extension}")
        assert Path(f"out.{extension}").read_bytes() == first


@pytest.mark.parametrize("extension", ["png", "svg", "pdf"])
def test_a_figure_of_any_resolution_is_replaced(extension):
    seen = set()
    for inches in (1, 2):
        er.export(Figure((inches, 1), dpi=37), f"out.{extension}")
        seen.add(Path(f"out.{extension}").read_bytes())
    assert len(seen) == 2


def test_a_page_is_known_by_its_assumptions_too():
    er.export(result := er.battle(2, 1), page := Path("out.md"))
    marked = page.read_text(encoding="utf-8")
    page.write_text(marked.replace("<!-- Exported by exactrisk -->", ""), encoding="utf-8")
    assert page.read_text(encoding="utf-8") != marked
    er.export(result, page)
    assert page.read_text(encoding="utf-8") == marked


@pytest.mark.parametrize("extension", ["png", "svg", "pdf"])
def test_a_chart_of_ones_own_is_kept(extension):
    Figure((1, 1)).savefig(name := f"chart.{extension}", dpi=150)
    with pytest.raises(er.ExactRiskError, match="did not write"):
        er.export(Figure((1, 1)), name)


def test_an_export_is_still_replaced_once_resaved_or_printed(cli):
    er.export(er.boards.centrality("mine.map"), "out.csv")
    pd.read_csv("out.csv").to_csv("out.csv", sep=";", index=False, encoding="utf-16")
    Path("out.json").write_text(cli("ask", "centrality", "mine.map", "--json")[1])
    for name in ("out.csv", "out.json"):
        assert "territory" in er.read_table(name)
        er.export(er.win_table(1, 1), name)
        assert er.read_table(name).loc[1, 1] == er.Exact(5, 12)


def test_every_preset_and_board_can_be_saved_over_the_last():
    Path("empty.txt").touch()
    for name in er.presets(dice_only=False):
        er.load_rules(name).save("empty.txt")
        assert er.load_rules("empty.txt").name == name
    for name in ("classic", "clone-wars", "overwhelm", "thrones", "classic"):
        er.load_board(name).save("board.toml")
        assert Path("board.toml").read_text() == er.load_board(name).to_toml()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("balance mine.map --fix-map n.toml -o n.toml", "same file"),
        ("balance mine.map --fix-map n.toml -o folder/../N.TOML", "same file"),
        ("balance mine.map --fix-map n.toml -o ~/n.toml", "same file"),
        ("balance mine.map --fix-map n.toml -o soft.toml", "same file"),
        ("balance mine.map --fix-map board.toml -o hard.toml", "same file"),
        ("balance mine.map --fix-map rules.toml", "holds rules"),
        ("balance mine.map --fix-map n.toml -o board.toml", "holds a map"),
        ("balance classic --fix-map n.toml -o n.map", "ends in .toml"),
        ("balance classic -o board.toml", "holds a map"),
        ("balance classic -o n.map", "is for a map"),
        ("balance classic -o pairs.csv", "did not write"),
        ("simulate classic -o pairs.csv", "did not write"),
        ("simulate classic -o n.toml", "Only rules and boards"),
        ("compare classic elite -o graph.json", "did not write"),
        ("tune '10 v 10 = 50%' -o board.toml", "holds a map"),
        ("report classic -o thesis.tex", "did not write"),
        ("report classic -o n.pdf --keep-source ./n.pdf", "same file"),
        ("report classic -o n.tex --keep-source n.bib", "same file"),
        ("rules elite -o board.toml", "holds a map"),
        ("board classic -o rules.toml", "holds rules"),
        ("battle 3 2 -o pairs.csv", "did not write"),
        ("battle 3 2 -o n.toml", "Only rules and boards"),
        ("board classic -o index.html", "did not write"),
        ("board classic -o n.map", "ends in .toml"),
        ("solve mine.map -o diary.md", "did not write"),
        # The work itself would refuse these arguments, with another message.
        ("ask balance classic --games 0 -o diary.md", "did not write"),
        ("ask balance classic --games 0 -o board.toml", "holds a map"),
        ("ask tune-board classic --games 0 -o rules.toml", "holds rules"),
        ("ask simulate classic --games 0 -o n.toml", "Only rules and boards"),
    ],
)
def test_a_command_refuses_before_its_long_work(cli, tmp_path, monkeypatch, command, cause):
    for work in (
        "fairness.whole_games.balance.balance",
        "fairness.whole_games.board_tuning.tune_board",
        "play.sampling.simulation.simulate",
        "search.solve_game.solve_game",
        "fairness.compare",
        "fairness.tune",
        "output.papers.study.study",
        "boards.review",
        "battle",
    ):
        monkeypatch.setattr(f"exactrisk.{work}", lambda *_, **__: pytest.fail("the work was started"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    Path("folder").mkdir()
    Path("soft.toml").symlink_to("n.toml")
    os.link("board.toml", "hard.toml")
    before = contents()
    status, _, err = cli(*shlex.split(command))
    assert (status, contents()) == (2, before)
    assert cause in err


def test_a_table_and_a_paper_do_not_replace_each_other_as_pdfs(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paper, table = ("report", "classic", "--sections", "mathematics"), ("battle", 2, 2)
    for first, second, name in ((paper, table, "paper.pdf"), (table, paper, "table.pdf")):
        assert cli(*first, "-o", name)[0] == 0
        before = (tmp_path / name).read_bytes()
        status, _, error = cli(*second, "-o", name)
        assert (status, "would be lost" in error, (tmp_path / name).read_bytes()) == (2, True, before)
        assert cli(*first, "-o", name)[0] == 0


def test_files_that_only_look_a_little_like_an_export_are_kept():
    er.export(result := er.battle(2, 1), "page.md")
    for name, text in {
        "diary.md": f"# Diary\n\n{Path('page.md').read_text(encoding='utf-8')}",
        "notes.json": '{"about": {"author": "me"}, "rows": [{"a": 1}]}',
        "games.csv": "title,rules,play\nmy game,classic,Friday\n",
    }.items():
        Path(name).write_text(text, encoding="utf-8")
        with pytest.raises(er.ExactRiskError, match="did not write"):
            er.export(result, name)
