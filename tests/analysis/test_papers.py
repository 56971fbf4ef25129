import ast
import json
import re

import pytest
from pypdf import PdfReader

from analysis.papers.catalogue import FOLDER, PAPERS, write
from analysis.studies import common
from analysis.studies.samples import SAMPLES
from exactrisk.base.estimate import Estimate

pytestmark = pytest.mark.slow


def source(folder, game):
    return (folder / f"source/{game}/paper.typ").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("game", PAPERS)
def test_every_claim_is_true_of_the_kept_results_and_the_kept_paper_is_up_to_date(game, tmp_path):
    paper = write(game, tmp_path)  # which stops at a false claim
    assert len(paper.claims) > 5
    assert {verdict.level for verdict in paper.verdicts} >= {"battle", "whole game"}
    assert source(tmp_path, game) == source(FOLDER, game), "run `python -m analysis.papers`"
    assert (
        5
        <= len(PdfReader(tmp_path / f"{game}.pdf").pages)
        == len(PdfReader(FOLDER / f"{game}.pdf").pages)
        <= 16
    )


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: f"{sample[0].__module__}.{sample[0].__name__}")
def test_the_games_still_go_as_they_did_for_the_kept_results(sample):
    experiment, *arguments = sample
    fresh, kept = (
        json.dumps(common.encoded(way(*arguments))) for way in (experiment.__wrapped__, experiment)
    )
    assert numbers(fresh) == pytest.approx(numbers(kept)), "run `python -m analysis.papers --replay`"


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d[\d.]*(?:e-?\d+)?", text)]


@pytest.fixture(autouse=True)
def _kept_results_stay_as_they_are():
    before = {path: path.read_bytes() for path in common.RESULTS.iterdir()}
    yield
    assert before == {path: path.read_bytes() for path in before}, "commit the results that were added"


@pytest.mark.parametrize("game", PAPERS)
def test_no_result_is_typed_into_the_prose(game):
    sources = [path.read_text(encoding="utf-8") for path in FOLDER.glob(f"{game.replace('-', '_')}*.py")]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    prose = [" ".join(text.split()) for text in texts if isinstance(text, str) and " " in text]
    assert len(prose) > 100
    assert [text for text in prose if re.search(r"(?<![v\d])\d+\.\d|\d ?%(?! interval)", text)] == []


def test_an_experiment_is_played_once_for_each_question(tmp_path, monkeypatch):
    monkeypatch.setattr(common, "RESULTS", tmp_path)
    asked = []

    @common.kept
    def experiment(games):
        asked.append(games)
        return Estimate.share(3, games)

    first, again, other = experiment(10), experiment(10), experiment(20)
    assert (again, again.low, other) == (0.3, first.low, 0.15)
    assert asked == [10, 20]
    common._results.cache_clear()
    assert (experiment(10).high, asked) == (first.high, [10, 20])
