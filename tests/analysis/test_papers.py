import ast
import json
import re
from functools import cache
from itertools import permutations

import pytest
from pypdf import PdfReader

from analysis.papers import sources
from analysis.papers.catalogue import FOLDER, GAMES, PAPERS, write
from analysis.studies import common, fields
from analysis.studies.samples import SAMPLES
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games.games import Games
from exactrisk.output.papers import literature
from exactrisk.output.papers.blocks import Reference

pytestmark = pytest.mark.slow


def source(folder, game):
    return (folder / f"source/{game}/paper.typ").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", PAPERS)
def test_every_claim_is_true_of_the_kept_results_and_the_kept_paper_is_up_to_date(game, tmp_path):
    paper = write(game, tmp_path)  # which stops at a false claim
    assert source(tmp_path, game).splitlines() == source(FOLDER, game).splitlines(), (
        "run `python -m analysis.papers`"
    )
    pages = len(PdfReader(tmp_path / f"{game}.pdf").pages)
    assert pages == len(PdfReader(FOLDER / f"{game}.pdf").pages) <= (4 if game == "theorems" else 16)
    assert re.findall(r"\{[\w()]+\}", source(FOLDER, game)) == [], (
        "an expression was printed in place of its value"
    )
    assert len(paper.claims) > (5 if game in GAMES else 2)
    if game in GAMES:
        sampled = [verdict for verdict in paper.verdicts if verdict.basis.startswith("sampled")]
        assert pages >= 5
        assert {verdict.level for verdict in paper.verdicts} >= {"battle", "whole game"}
        assert paper.verdicts[-len(sampled) :] == sampled, "the exact verdicts come first"
        assert [verdict for verdict in sampled if "; rival " not in verdict.basis] == []


@cache
def passages(game):
    """Each run of eight words before the references, in order."""
    prose = re.sub(
        r"(?m)^(?:#figure|  ruled|#import|#show).*|#\w+|<[\w-]+>",
        " ",
        source(FOLDER, game).split("#references(")[0],
    )
    words = re.findall(r"[a-z]+", prose.lower())
    return list(zip(*(words[start:] for start in range(8)), strict=False))


def test_no_paper_is_much_like_another_word_for_word():
    shared = {}
    for game in GAMES:
        others = {passage for other in GAMES if other != game for passage in passages(other)}
        words = {at + n for at, passage in enumerate(passages(game)) if passage in others for n in range(8)}
        shared[game] = len(words) / len(passages(game))
    assert 0 < max(shared.values()) < 0.07, shared


def test_each_paper_prints_a_matrix_of_its_own():
    matrices = [
        re.search(r"(?s)\(\[#?\w*\[?From.*?caption|mat\(.*?\)", source(FOLDER, game))[0] for game in GAMES
    ]
    assert not any(one == other for one, other in permutations(matrices, 2))


def test_references_are_complete_and_say_nothing_of_what_was_read():
    works = [
        work
        for module in (sources, literature)
        for work in vars(module).values()
        if isinstance(work, Reference)
    ]
    assert {work.key for work in works if not work.address} == {"kelly2009"}  # we found none for it
    in_volumes = [
        work.where for work in works if re.search("Magazine|Journal|Proceedings|Advances", work.where)
    ]
    assert len(in_volumes) > 5
    assert [where for where in in_volumes if not re.search(r"\d+–\d+|article \d", where)] == []
    assert [game for game in PAPERS if re.search("consulted|second-hand", source(FOLDER, game))] == []


# Thrones makes no study, and the samples below cover its bots.
@pytest.mark.parametrize("game", [game for game in GAMES if game != "thrones"])
def test_each_kept_study_starts_with_the_games_that_its_bots_still_play(game):
    calls = [call for call in common.results(common.RESULTS / f"{game}.json") if call.startswith("study(")]
    assert calls
    for call in calls:
        setup, *seed = eval(f"[{call.removeprefix('study(')[:-1]}]", {"Setup": fields.Setup})
        for field in fields.study(setup, *seed).fields.values():
            run = setup.run(field.style, field.shares.seed - setup.board)
            rounds = Games.of(run, len(field.shares.rounds), workers=0).rows.rounds
            assert tuple(rounds) == field.shares.rounds, f"run `python -m analysis.papers {game} --replay`"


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
    assert len(prose) > (15 if game == "theorems" else 100)
    assert [text for text in prose if re.search(r"(?<![v\d])\d+\.\d|\d ?%(?! interval)", text)] == []


def test_an_experiment_is_played_once_for_each_question(tmp_path, monkeypatch):
    monkeypatch.setattr(common, "RESULTS", tmp_path)
    asked = []

    @common.kept
    def experiment(setup, games):
        asked.append(games)
        return Estimate.share(3, games)

    setup = fields.Setup("classic", 2)
    first, again, other = (experiment(setup, games) for games in (10, 10, 20))
    assert (again, again.low, other) == (0.3, first.low, 0.15)
    assert asked == [10, 20]
    common.results.cache_clear()
    assert (experiment(setup, 10).high, asked) == (first.high, [10, 20])
    monkeypatch.setattr(common, "_asked", set())
    experiment(setup, 20)
    common.forget_the_rest()
    assert (experiment(setup, 20), experiment(setup, 10), asked) == (0.15, 0.3, [10, 20, 10])
