from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

import exactrisk as er
from tests.output.plot_samples import SAMPLES


def words(figure):
    return " ".join(
        " ".join(text.get_text().split()) for text in figure.findobj(lambda a: hasattr(a, "get_text"))
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.filterwarnings("error::UserWarning")
def test_every_result_displays_and_is_drawn_with_labelled_axes(name):
    result = SAMPLES[name]()
    assert "<table" in result._repr_html_()
    figure = er.plot(result)
    assert figure._repr_png_().startswith(b"\x89PNG")
    first = figure.axes[0]
    assert not first.axison or (first.get_xlabel() and first.get_ylabel())
    assert not first.axison or first.lines or first.patches or first.images or first.collections


def test_a_heat_map_holds_the_table_and_its_assumptions():
    table = er.win_table(4, 3, "risiko", on_territory=True)
    figure = er.plot(table)
    assert np.array_equal(figure.axes[0].images[0].get_array(), table.to_numpy().astype(float))
    assert "Rules: risiko" in words(figure)
    assert "counted on the territory" in words(figure)


def test_the_break_even_line_runs_under_the_fewest_attackers_with_an_even_chance():
    (line,) = er.plot(er.win_table(12, 10)).axes[0].collections
    level = {round(x0 + 1.5): round(y0 + 1.5) for (x0, y0), (_, y1) in line.get_segments() if y0 == y1}
    assert level == {defenders: er.armies_needed(defenders, 0.5) for defenders in range(1, 11)}


def test_no_cell_of_a_heat_map_shows_an_uncertain_battle_as_certain():
    cells = [text.get_text() for text in er.plot(er.win_table(12, 12)).axes[0].texts]
    assert {">99", "<1"} <= set(cells)
    assert not {"0", "100"} & set(cells)


def test_survivors_have_a_bar_for_each_ending():
    battle = er.battle(3, 2)
    bars = {round(bar.get_center()[0]): bar.get_height() for bar in er.plot(battle).axes[0].patches}
    assert bars == {a.total - d.total: float(chance) for (a, d), chance in battle.outcomes.items()}


def test_a_difference_is_in_points_and_names_both_rules():
    figure = er.plot(er.win_table(2, 2, er.load_rules(ties="attacker")), against=er.win_table(2, 2))
    assert figure.axes[0].images[0].get_array()[0, 0] == pytest.approx(100 / 6)
    assert "classic with ties=attacker, less classic" in words(figure)


def test_a_win_table_is_known_by_its_armies_and_not_by_its_title():
    table = er.win_table(3, 3)
    table.attrs["title"] = "My odds"
    assert "Chance to win" in words(er.plot(table))
    assert "chance to win" not in words(er.plot(10 * er.win_table(3, 3))).lower()


def test_a_float_says_that_it_is_one():
    assert "Floats." in words(er.plot(er.win_table(3, 3, exact=False)))
    assert "Floats." in words(er.plot(er.win_table(3, 3).astype(float)))


def test_a_plot_goes_on_the_callers_axes():
    figure = Figure()
    left, right = figure.subplots(1, 2)
    assert er.plot(er.battle(4, 4), ax=right, title="Mine") is figure
    assert (len(left.patches), len(right.patches), right.get_title("left")) == (0, 8, "Mine")


def test_names_stay_text_in_a_picture(tmp_path):
    name = r"$\frac{a$ <b>&"
    (tmp_path / "odd.toml").write_text(f"format = 1\nname = '{name}'\n")
    er.export(er.battle(2, 2, tmp_path / "odd.toml"), tmp_path / "odd.svg")
    assert name in "".join(ElementTree.parse(tmp_path / "odd.svg").getroot().itertext())


def test_a_figure_can_be_a_pdf(tmp_path):
    er.export(er.plot(er.battle(2, 2)), tmp_path / "plot.pdf")
    assert (tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("result", "how", "cause"),
    [
        (lambda: 3, {}, "Cannot plot 3"),
        (lambda: er.battle(2, 2), {"size": (0, 4)}, "size is"),
        (lambda: er.battle(2, 2), {"against": 1}, "two win tables"),
        (lambda: er.win_table(2, 2), {"against": er.win_table(3, 3)}, "different rows or columns"),
        (er.fairness.break_even, {"y": "wim"}, "Did you mean 'win'"),
    ],
)
def test_refusals(result, how, cause):
    with pytest.raises(er.ExactRiskError, match=cause):
        er.plot(result(), **how)


def test_the_plot_of_an_army_needed_marks_the_answer_and_the_chance_wanted():
    ax = er.plot(er.needed(7, "80%")).axes[0]
    _, answer, wanted = ax.lines
    assert ax.get_xticklabels()[answer.get_xdata()[0]].get_text() == "11 infantry"
    assert wanted.get_ydata()[0] == 0.8
