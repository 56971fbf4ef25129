from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import exactrisk as er
from exactrisk.boards import Territory
from exactrisk.boards.analysis.measures import MEASURES, measured
from exactrisk.output.board_picture import draw_board
from exactrisk.output.maps.layout import lay_out
from tests.boards.samples import HARBOUR


def overlapping_labels(board):
    figure = draw_board(board)
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [(text.get_text(), text.get_window_extent(renderer)) for text in figure.axes[0].texts]
    assert len(boxes) > len(er.load_board(board).territories)
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for _, box in boxes)
    return [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]


@pytest.mark.parametrize("board", ["classic", "thrones", "clone-wars", "overwhelm"])
def test_labels_do_not_overlap(board):
    assert overlapping_labels(board) == []


def test_labels_do_not_overlap_on_272_territories(shared):
    assert overlapping_labels(shared / "maps" / "wargear" / "civil_war.json") == []


@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.empty_graph(5), nx.petersen_graph()])
def test_a_board_without_coordinates_is_laid_out(graph):
    assert overlapping_labels(graph) == []


def test_the_files_coordinates_are_used():
    points = lay_out(er.load_board("classic").edited(add=Territory("Atlantis"))).points
    assert points["Alaska"][0] < points["Iceland"][0] < points["Japan"][0]
    assert points["Greenland"][1] > points["Argentina"][1]


def test_every_measure_has_values():
    board = er.load_board(HARBOUR)
    assert all(measured(board, name)[1] for name in MEASURES)
    with pytest.raises(er.ExactRiskError, match="Did you mean 'shapley'"):
        draw_board(board, "shapely")


def test_own_values_colour_the_board_on_given_axes():
    figure = Figure()
    assert draw_board("classic", {"Siam": 1, "Peru": 2, "China": 1}, figure.add_subplot()) is figure
    fills = dict(
        zip(
            er.load_board().territories,
            map(tuple, figure.axes[0].collections[-1].get_facecolors()),
            strict=True,
        )
    )
    assert fills["Siam"] == fills["China"]
    assert len({fills[name] for name in ("Siam", "Peru", "Japan")}) == 3


def test_names_stay_text_and_a_stand_in_says_so(tmp_path):
    names = ["$\\bad{$", "<b>&amp;", "_x"]
    board = er.load_board(HARBOUR).edited(add=[Territory(name, region=name) for name in names], name="$a^$")
    er.export(board, tmp_path / "map.svg")
    texts = [text.text for text in ElementTree.parse(tmp_path / "map.svg").iterfind(".//{*}text")]
    assert all(name in texts and f"{name} +1" in texts for name in names)
    assert "$a^$ (stand-in), by owner" in texts


def test_a_failed_picture_leaves_the_old_file(tmp_path):
    (tmp_path / "map.png").write_text("old")
    with pytest.raises(er.ExactRiskError):
        er.export(draw_board("classic", "nothing"), tmp_path / "map.png")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def texts_of(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def test_the_key_gives_bonuses_and_the_map_gives_the_files_position():
    assert {"Asia +7", "Australia +2"} <= set(texts_of(draw_board("classic")))
    texts = texts_of(draw_board("clone-wars"))
    assert texts.count("5") == 16
    assert {"held by red", "held by grey"} <= set(texts)


def test_a_position_that_is_passed_in_keeps_each_players_colour():
    def siam(owners):
        figure = draw_board("classic", owners=owners, units={"siam": 37}, players=["Ann", "Bo"])
        assert "37" in texts_of(figure)
        fills = figure.axes[0].collections[-1].get_facecolors()
        return tuple(fills[list(er.load_board().territories).index("Siam")])

    assert siam({"Siam": "Bo"}) == siam({"Peru": "Ann", "Siam": "Bo"}) != siam({"Siam": "Ann"})


@pytest.mark.parametrize("board", ["classic", "thrones", "clone-wars", "overwhelm"])
def test_at_a_pages_width_all_text_can_be_read(board):
    figure = draw_board(board, width=6.3)
    assert figure.get_figwidth() == pytest.approx(6.3)
    assert min(text.get_size() for text in figure.axes[0].texts) >= 5.5
    assert ("Siam" in texts_of(figure)) == (board == "classic")
