import ast
import re

import pytest
from pypdf import PdfReader

from analysis.papers.catalogue import FOLDER, PAPERS, write
from analysis.studies import common
from exactrisk.base.estimate import Estimate

PARTS = (
    "Abstract",
    "Introduction",
    "The verdicts",
    "as modelled",
    "published",
    "Sensitivity",
    "Limits",
    "Advice",
    "Conclusion",
    "How to reproduce",
    "References",
)


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def headings(folder, game):
    source = (folder / f"source/{game}/paper.typ").read_text(encoding="utf-8")
    return [line for line in source.splitlines() if line.startswith("=")]


@pytest.mark.parametrize("game", PAPERS)
def test_a_draft_builds_with_its_exact_claims_true_and_the_kept_paper_has_its_sections(game, tmp_path):
    with common.draft():
        paper = write(game, tmp_path)
    assert len(paper.claims) > 5
    assert {verdict.level for verdict in paper.verdicts} >= {"battle", "whole game"}
    for folder in (tmp_path, FOLDER):
        text = pages(folder / f"{game}.pdf")
        assert 5 <= len(text) <= 16
        assert [part for part in PARTS if part.lower() not in " ".join(text).lower()] == []
    assert len(fresh := headings(tmp_path, game)) > 8
    assert fresh == headings(FOLDER, game), "run `python -m analysis.papers`"


@pytest.mark.parametrize("game", PAPERS)
def test_no_result_is_typed_into_the_prose(game):
    sources = [path.read_text(encoding="utf-8") for path in FOLDER.glob(f"{game.replace('-', '_')}*.py")]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    prose = [" ".join(text.split()) for text in texts if isinstance(text, str) and " " in text]
    assert len(prose) > 100
    assert [text for text in prose if re.search(r"(?<![v\d])\d+\.\d|\d ?%(?! interval)", text)] == []


def test_an_experiment_is_played_once_for_each_question_and_a_draft_keeps_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(common, "CACHE", tmp_path)
    asked = []

    @common.kept
    def experiment(games):
        asked.append(games)
        return Estimate.share(3, games)

    first, again, other = experiment(10), experiment(10), experiment(20)
    assert (again, again.low, other) == (0.3, first.low, 0.15)
    with common.draft():
        experiment(10), experiment(common.sized(1000))
    assert asked == [10, 20, 10, common.DRAFT_GAMES]
    assert len(list(tmp_path.iterdir())) == 2


def test_only_a_draft_lets_a_false_sampled_claim_pass():
    with common.draft():
        assert common.sampled(False)
    assert not common.sampled(False)
