import re
from pathlib import Path

import nbformat
import pytest

import exactrisk as er
from analysis.notebooks.running import FOLDER, execute

pytestmark = pytest.mark.slow

NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
OWN = FOLDER / "7-your-own-variant.ipynb"
OTHER_RULES = {
    "one kind of unit": ('extends = "classic"\nties = "attacker"', []),
    "hit rolls": (
        'mechanic = "target"\n[units]\nspear = { hits_up_to = 2 }\nogre = { cost = 3, hits_up_to = 4 }',
        ["ogre"],
    ),
}


def printed(notebook):
    """Each output as plain text, in which a picture is only its size."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return [output.text if "text" in output else output.data["text/plain"] for output in outputs]


def sources(path, kind):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_gives_its_stored_outputs(path, tmp_path):
    stored, fresh = (nbformat.read(path, as_version=4) for _ in range(2))
    assert any("image/png" in output.get("data", {}) for c in stored.cells for output in c.get("outputs", ()))
    execute(fresh, tmp_path)
    assert printed(fresh) == printed(stored), "stale: run `python -m analysis.notebooks`"
    assert not [out for cell in fresh.cells for out in cell.get("outputs", ()) if out.get("name") == "stderr"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_opens_with_a_question_plays_whole_games_and_links_to_real_files(path):
    prose, code = sources(path, "markdown"), "\n".join(sources(path, "code"))
    assert "?" in prose[0].splitlines()[0]
    assert "games=" in code
    assert all((FOLDER / name).is_file() for name in re.findall(r"\]\(([^):]+)\)", " ".join(prose)))


@pytest.mark.parametrize(("attackers", "defenders"), [(5, 3), (2, 9), (1, 1)])
def test_the_tour_follows_the_armies_that_the_reader_gives(attackers, defenders, capsys):
    first, second = sources(FOLDER / "1-tour.ipynb", "code")[:2]
    exec(first.replace("=10, defenders=10", f"={attackers}, defenders={defenders}") + "\n" + second, {})
    said = capsys.readouterr().out
    chances = [f"{er.battle(n, defenders).win:.1%}" for n in (attackers, attackers - 1) if attackers > 1]
    assert (re.findall(r"[<>]?[\d.]+%", said), "cannot attack" in said) == (chances, attackers == 1)


def test_the_clone_wars_notebook_keeps_its_rules_on_the_readers_map(tmp_path, monkeypatch):
    from exactrisk.games import clone_wars

    monkeypatch.chdir(tmp_path)
    ring = ["red", "blue", "yellow", "grey"]
    rows = [f"S{n},S{(n + 1) % 4};S{(n - 1) % 4},{owner},3" for n, owner in enumerate(ring)]
    Path("mine.csv").write_text("\n".join(["territory,neighbours,owner,units", *rows]))
    drawn = []
    monkeypatch.setattr(er, "plot", drawn.append)
    code = "\n".join(sources(FOLDER / "4-clone-wars.ipynb", "code")[-2:])
    exec(code.replace('board = "clone-wars"', 'board = "mine.csv"'), {"er": er, "clone_wars": clone_wars})
    about = [result.to_dict()["about"] for result in drawn]
    assert [(each["rules"], each["board"][:4]) for each in about] == [("clone-wars", "mine")] * 2


@pytest.mark.parametrize("kind", OTHER_RULES)
def test_the_notebook_for_ones_own_variant_follows_the_file(kind, tmp_path, monkeypatch, capsys):
    text, special_units = OTHER_RULES[kind]
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(f'format = 1\nname = "mine"\n{text}\n')
    drawn, names = [], {}
    monkeypatch.setattr(er, "plot", lambda result, **_: drawn.append(result))
    example, *cells = sources(OWN, "code")
    exec(example, names)
    for cell in cells:
        assert "knight" not in cell
        exec(
            re.sub(r"(?m)^games = \d+", "games = 20", cell.replace("example-rules.toml", "mine.toml")), names
        )
    rates = [result for result in drawn if type(result).__name__ == "ExchangeRate"]
    assert len(rates) == len(special_units)
    assert all(unit in repr(rate) for unit, rate in zip(special_units, rates, strict=True))
    assert ("no prices to compare" in capsys.readouterr().out) == (not special_units)
    assert names["study"].wins
    assert all("mine" in repr(result) for result in (names["found"], names["study"], *rates))
    assert Path("example-paper.pdf").read_bytes().startswith(b"%PDF")
