"""Exported pages and the map view, in a real browser."""

import io
import re
from collections import Counter

import networkx as nx
import pytest
from matplotlib.colors import to_hex, to_rgb
from pypdf import PdfReader

import exactrisk as er
from exactrisk.base.chance import percent
from exactrisk.output.formats.contents import contents_of
from exactrisk.output.formats.pages import page_of
from exactrisk.output.maps import film
from exactrisk.output.maps.scene import scene_of
from tests.browsing import browser as browser

pytestmark = pytest.mark.slow

ODD = ["</script><b>x", "<img src=x onerror=alert(1)>", "$x^2$ & co", "`${name}`"]
QUICK = {"games": 1, "bots": "greedy", "workers": 0}
NUMBERS = "places => places.map(each => each.textContent)"


@pytest.fixture
def opened(browser, tmp_path):
    """What opens a result's page. The page may make no error, and ask for nothing but itself."""
    faults = []

    def open_(result, width=1280, height=720):
        er.export(result, path := tmp_path / "page.html")
        page = browser.new_page(viewport={"width": width, "height": height})
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield open_
    assert not faults


@pytest.fixture(scope="module")
def game():
    return er.simulate("classic", players=["Ann", "red", "blue"], **QUICK).game(0)


def test_a_replay_says_what_a_set_paid_who_was_put_out_and_who_won(game):
    paid = [row.result for row in game.moves if row.what.startswith("cashes")]
    assert [int(re.match(r"the set pays (\d+) infantry", each)[1]) for each in paid[:3]] == [4, 6, 8]
    out = re.findall(r"(\w+) is put out", printed := repr(game))
    assert sorted([*out, *game.winners]) == ["Ann", "blue", "red"]
    assert (
        game.moves[-1].result.endswith(f"{game.winners[0]} wins the game")
        and game.moves[-1].result in printed
    )


def test_a_game_that_is_too_long_to_show_is_refused(game, monkeypatch, tmp_path):
    assert "<iframe" in game._repr_html_()
    monkeypatch.setattr(film, "MAX_MOVES", 10)
    assert "at most 10. Lower max_rounds" in game._repr_html_()
    with pytest.raises(er.ExactRiskError, match="at most 10"):
        er.export(game, tmp_path / "game.html")


def test_a_seat_has_one_colour_and_red_is_red(game):
    colours = [seat["colour"].lower() for seat in scene_of(game)["game"]["seats"]]
    red, green, blue = to_rgb(colours[1])
    assert red > 0.75 and max(green, blue) < 0.25 and len(set(colours)) == 3
    assert [to_hex(line.get_color()) for line in er.plot(game).axes[0].lines] == colours
    bars = er.plot(er.simulate("classic", players=["Ann", "red", "blue"], **QUICK)).axes[0].patches
    assert [to_hex(bar.get_facecolor()) for bar in bars] == colours
    assert set(map(to_hex, er.plot(game.at(0)).axes[0].collections[-1].get_facecolor())) == set(colours)


@pytest.mark.parametrize("width", [1280, 360])
def test_a_replay_fits_the_window_and_follows_the_game(opened, game, width):
    page = opened(game, width)
    view, slider = page.locator(".view").bounding_box(), page.get_by_role("slider")
    assert (
        view["y"] + view["height"] <= 720 and page.evaluate("document.documentElement.scrollWidth") <= width
    )
    attack = next(row for row in game.moves[200:] if re.fullmatch(r"attacks [^,]+", row.what))
    for move in (len(game.moves), 3, attack.move):  # backwards too
        slider.fill(str(move))
        assert page.locator(".place").evaluate_all(NUMBERS) == [
            str(a.total) for a in game.at(move).armies.values()
        ]
    target, source = attack.what.removeprefix("attacks ").split(" from ")
    before, after = (game.at(attack.move - n).armies for n in (1, 0))
    chance = er.battle(before[source].total - 1, before[target].total).win
    assert f"chance to win was {percent(chance, 1)}" in page.locator(".story").inner_text()
    assert f"{source}{before[source].total} → {after[source].total}" in page.locator(".marks").text_content()
    assert page.locator(f'.marks circle[data-name="{target}"]').count()

    page.keyboard.press("Shift+ArrowRight")
    end = int(slider.input_value())
    assert {row.seat for row in game.moves[attack.move : end]} == {attack.seat} != {game.moves[end].seat}
    page.keyboard.press("ArrowLeft")
    assert f"Round {attack.round}, move {end - 1:,} of" in page.locator(".seats").inner_text()
    page.locator(".chart").click()
    assert abs(int(slider.input_value()) / len(game.moves) - 0.5) < 0.02
    page.keyboard.press("Home")
    page.get_by_label("Speed").select_option("fast")
    page.get_by_role("button", name="Play or pause").click()
    page.get_by_text(re.compile(r"move ([3-9]|\d\d+) of")).wait_for()
    page.keyboard.press("Space")
    paused = slider.input_value()
    page.wait_for_timeout(350)
    assert slider.input_value() == paused


def test_under_fog_a_seat_sees_only_its_own_land_and_the_next(opened):
    game = er.simulate("classic", "classic with fog=medium", players=4, max_rounds=4, **QUICK).game(0)
    page, board = opened(game), er.load_board("classic")
    page.get_by_label("Seen by").select_option("seat 2")
    for move in (len(game.moves) - 3, 5):
        page.get_by_role("slider").fill(str(move))
        own = {name for name, owner in game.at(move).owners.items() if owner == "seat 2"}
        hidden = board.territories.keys() - own.union(*(board.graph[name] for name in own))
        shown = zip(board.territories, page.locator(".place").evaluate_all(NUMBERS), strict=True)
        assert hidden and {name for name, number in shown if number == "?"} == hidden
    kept = next(row for row in game.moves if row.what == "ends its attacks" and row.seat == "seat 1")
    page.get_by_role("slider").fill(str(kept.move))
    assert page.locator(".story b").inner_text() == "seat 1 moves out of sight."
    draw = next(row for row in game.moves if row.what == "draws a card" and row.seat == "seat 1")
    page.get_by_role("slider").fill(str(draw.move))
    assert page.locator(".story").inner_text().strip() == "seat 1 draws a card."


def test_a_large_map_fits_zooms_and_pans_and_its_names_stay_text(opened):
    graph = nx.relabel_nodes(nx.convert_node_labels_to_integers(nx.grid_2d_graph(16, 26)), "Land {}".format)
    page = opened(er.load_board(nx.relabel_nodes(graph, dict(zip(list(graph)[200:], ODD, strict=False)))))
    stage, place = page.locator(".stage").bounding_box(), page.locator(".place").nth(201)
    whole = page.locator(".map > g").bounding_box()
    assert whole["height"] <= stage["height"] and whole["width"] <= stage["width"]
    assert page.locator("b, img").count() == 0
    page.get_by_label("Find a territory").fill(ODD[1])
    page.keyboard.press("Enter")
    assert page.locator(".told").inner_text().startswith(ODD[1])
    boxes = page.locator(".names text:visible").evaluate_all("all => all.map(each => each.getBBox().height)")
    assert len(boxes) > 400 and min(boxes) >= 11
    was = place.bounding_box()
    page.mouse.move(600, 400)
    page.mouse.down()
    page.mouse.move(600, 380)
    page.mouse.up()
    assert place.bounding_box()["y"] == pytest.approx(was["y"] - 20, abs=1)
    page.get_by_role("button", name="Fit").click()
    assert page.locator(".place").first.bounding_box()["width"] < was["width"]


def test_a_report_has_its_map_and_keeps_its_verdicts_in_view_on_a_phone(opened):
    page = opened(er.boards.review("classic"), 360)
    marked = page.locator(".place:not(:has([fill='#ffffff']))").evaluate_all(
        "all => all.map(each => each.dataset.name)"
    )
    assert sorted(marked) == ["Indonesia", "Siam"]
    verdict = page.get_by_role("columnheader", name="verdict").bounding_box()
    assert verdict["x"] > 0 and verdict["x"] + verdict["width"] <= 360


def test_an_answer_that_names_places_has_their_map_and_a_sweep_has_its_chart(tmp_path):
    names = list(er.load_board("classic").territories)
    cuts, seal = er.boards.connectivity("classic"), er.boards.seal("classic", "Asia")
    for found, places in ((cuts, cuts.choke_points), (seal, seal.guards + seal.to_take)):
        fills = scene_of(found)["layers"][0]["fills"]
        assert {name for name, fill in zip(names, fills, strict=True) if fill} == set(places)
    swept = er.sweep(er.battle, {"attackers": [1, 2, 3], "defenders": 2}, workers=0, cache=False)
    er.export(swept, tmp_path / "sweep.html")
    assert (tmp_path / "sweep.html").read_text().count("<img ") == 1


def test_a_wide_and_long_table_prints_whole(opened):
    table = er.win_table(44, 44, exact=False)
    printed = PdfReader(io.BytesIO(opened(table).pdf(format="A4")))
    found = Counter(re.findall(r"[<>]?\d+\.\d%", " ".join(page.extract_text() for page in printed.pages)))
    assert found == Counter(percent(cell, 1) for cell in table.to_numpy().ravel())


def test_a_page_has_its_charts_and_no_table_twice(tmp_path):
    rules = er.load_rules("classic", cards="none", units_each=3)
    study = er.balance("classic", rules, players=2, **{**QUICK, "games": 20})
    played = er.simulate("classic", rules, **QUICK)
    for result, charts in ((study, 5), (played, 2), (er.battle(9, 9), 1), (er.compare("risiko"), 1)):
        er.export(result, tmp_path / "page.html")
        assert (tmp_path / "page.html").read_text().count("<img ") >= charts
        assert len(page_of(contents_of(result), "").tables) == len(result.summary.tables)
    for result in (er.battle(9, 9), er.boards.review("classic")):
        assert len(page_of(contents_of(result), "").tables[0].rows) == len(result.table.rows)
        assert len(page_of(contents_of(result), "").tables) == 1
