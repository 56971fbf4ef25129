"""No character stops LaTeX, whether exactrisk or a user wrote it."""

import ast
import re
import subprocess
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

import exactrisk as er
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import name
from tests.output.test_paper import needs_tex, text_of

# What pdfLaTeX sets with no package, and what it also sets in the font encoding T1. A test with TeX proves both.
NEEDS_T1 = set("«»ÐÞðþ")
KNOWN = {*map(chr, [10, *range(32, 127), *range(0xA0, 0x100)]), *"–—‘’“”…†"} - NEEDS_T1
NAMES = ["карта", "東京 🐉", "Łódź ą Þór «x»", "α Λ σ² 10⁻³ x₁", "Vie\u0302\u0323t\u200f\x7f", "√2 ≠ ％＄"]


@cache
def own_characters():
    """Each character outside ASCII in the package's text, apart from docstrings and the patterns that it reads."""
    found = set()
    for path in Path(er.__file__).parent.rglob("*.py"):
        if "boards/formats/" in path.as_posix() or path.name in ("names.py", "latex.py"):
            continue
        code = path.read_text(encoding="utf-8")
        nodes = [] if code.isascii() and not re.search(r"\\[uUxN]", code) else list(ast.walk(ast.parse(code)))
        unseen = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        for call in (node for node in nodes if isinstance(node, ast.Call) and node.args):
            if ast.unparse(call.func).startswith("re."):
                unseen |= set(map(id, ast.walk(call.args[0])))
        texts = (node.value for node in nodes if isinstance(node, ast.Constant) and id(node) not in unseen)
        found.update(*(text for text in texts if isinstance(text, str)))
    return sorted(each for each in found if not each.isascii() and each != "\ufeff")


def written(form, names, folder):
    path = folder / f"{form}.tex"
    if form == "export":
        er.export(pd.DataFrame({names[0]: names}), path)
    else:
        paper = Paper(names[0], "", names[-1])
        paper.section(name(names[0]))
        paper.table("names", "Names.", ["Name"], [[each] for each in names])
        paper.listing(f"{names[0]}\x1b\udcff")
        paper.save(path)
    return path


def stoppers(source):
    """The characters at which pdfLaTeX would stop."""
    stand_ins = dict(re.findall(r"(?m)^\\standin\{(.)\}\{([ -~]*)\}%$", source))
    return set(source) - KNOWN - stand_ins.keys() - (NEEDS_T1 if "T1" in source else set())


@pytest.mark.parametrize("form", ["export", "paper"])
def test_no_character_is_left_that_would_stop_pdflatex(form, tmp_path):
    own = own_characters()
    assert "√" in own
    source = written(form, own, tmp_path).read_text(encoding="utf-8")
    assert stoppers(source) == set()
    assert set(re.findall(r"\\standin\{(.)\}\{\{\[U", source)) <= {"ć"}  # a cited name, which LaTeX has
    source = written(form, NAMES, tmp_path).read_text(encoding="utf-8")
    assert stoppers(source) == set()
    assert "東京" in source


def test_the_limit_law_has_a_root_that_latex_knows(tmp_path):
    er.export(er.limit_law("classic"), tmp_path / "law.tex")
    source = (tmp_path / "law.tex").read_text(encoding="utf-8")
    assert (stoppers(source), r"$\surd$" in source) == (set(), True)


@needs_tex
def test_pdflatex_sets_any_character_in_an_export(tmp_path):
    every = [chr(code) for code in (*range(0x530), *range(0x1E00, 0x2300), *range(0xFF00, 0xFF60))]
    written("export", [*NAMES, *("".join(every[at : at + 8]) for at in range(0, len(every), 8))], tmp_path)
    er.export(er.limit_law("classic"), tmp_path / "law.tex")
    known = " ".join(each for each in sorted(KNOWN) if not each.isascii())
    (tmp_path / "main.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,longtable}"
        rf"\begin{{document}}\input{{export}}\input{{law}} {known}\end{{document}}",
        encoding="utf-8",
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert all(words in text_of(tmp_path / "main.pdf") for words in ("[U+6771][U+4EAC]", "√"))
