import copy
import io
import os
import pickle
import sys
import time
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.base import progress
from exactrisk.base.chance import parse_chance, parse_fraction, percent, to_float
from exactrisk.base.display import Table
from exactrisk.base.files import decode, safe_write, write_text
from exactrisk.base.result import Findings


def test_a_chance_prints_past_the_digit_limit():
    limit, win = sys.get_int_max_str_digits(), er.battle(1000, 1000).win
    assert isinstance(win, Fraction)
    assert type(win.numerator) is int
    assert len(str(win)) > 2 * limit
    assert (
        parse_fraction(str(win))
        == parse_fraction(f"{win}")
        == win
        == pickle.loads(pickle.dumps(win))
        == copy.deepcopy(win)
    )
    assert (f"{win:.1%}", f"{1 - win:.2e}", repr(win)[:6]) == ("99.9%", "1.09e-3", "Exact(")
    assert sys.get_int_max_str_digits() == limit


@given(st.floats(0.01, 0.99), st.sampled_from([".3f", "f", ">9.2f", "+.4f", "08.1f"]))
def test_exact_numbers_format_as_floats_do(value, spec):
    assert format(er.Exact(value), spec) == format(value, spec)


@given(
    st.fractions(0, 1) | st.sampled_from([Fraction(1, 10**400), 1 - Fraction(1, 10**400), Fraction(1, 200)]),
    st.integers(0, 6),
)
def test_only_certainty_prints_as_0_or_100_percent(chance, places):
    for text in (
        percent(chance, places),
        percent(to_float(chance), places),
        f"{er.Exact(chance):.{places}%}",
    ):
        assert (text[0] not in "<>" and float(text[:-1]) in (0, 100)) == (chance in (0, 1))


@pytest.mark.parametrize("bad", [-0.1, "101%", "nan", float("inf"), "1/0", "", None, True, "1e999999"])
def test_bad_chances(bad):
    with pytest.raises(er.ExactRiskError):
        parse_chance(bad)


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    write_text(tmp_path / "odds.csv", "old")
    with pytest.raises((er.ExactRiskError, KeyboardInterrupt)), safe_write(tmp_path / "odds.csv") as scratch:
        scratch.write_text("ha")
        raise failure
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"odds.csv": "old"}


def test_a_write_keeps_links_and_permissions(tmp_path):
    write_text(tmp_path / "real.csv", "old")
    os.chmod(tmp_path / "real.csv", 0o600)
    (tmp_path / "link.csv").symlink_to("real.csv")
    write_text(tmp_path / "link.csv", "new")
    assert ((tmp_path / "real.csv").read_text(), (tmp_path / "real.csv").stat().st_mode & 0o777) == (
        "new",
        0o600,
    )


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_on_a_terminal_only(monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    deadline = time.monotonic() + 30
    with progress.working("A command"):
        for _ in progress.track(range(1), "Counting"):  # one long step, during which the bar must appear
            while terminal and "Counting" not in stream.getvalue() and time.monotonic() < deadline:
                time.sleep(0.01)
    assert ("Counting" in stream.getvalue()) == terminal


def test_names_stay_text_in_displays():
    result = Findings(Table("<b>", ["<i>"], [["<script>\x1b[2J"]]), {"<u>": "<a>"})
    assert not any(tag in result._repr_html_() for tag in ("<b>", "<i>", "<script>", "<u>", "<a>"))
    assert "\x1b" not in repr(result)


def test_a_table_of_fractions_can_be_read_at_any_size():
    table = er.win_table(250, 3)
    for text in (repr(table), table._repr_html_(), repr(table.loc[:2])):
        assert all(part in text for part in ("41.67%", "Rules: classic"))
        assert "5/12" not in text
    assert ">99.99%" in repr(table)
    assert "250 rows" in repr(table)
    assert "41.667" in repr(table * 100)
    assert pickle.loads(pickle.dumps(table)).loc[1, 1] == Fraction(5, 12)


@pytest.mark.parametrize("spec", [",", "_", "+,", ">12,", "012", "d", ",d", ",.1f"])
@pytest.mark.parametrize("number", [10**6, -1234, 7])
def test_a_whole_exact_number_formats_as_an_int_does(number, spec):
    assert format(er.Exact(number), spec) == format(number, spec)


def test_a_notebook_shows_a_bare_chance_as_a_percentage():
    from IPython.lib.pretty import pretty

    assert [pretty(er.Exact(n, 12)) for n in (5, 30, 24)] == ["41.6667% = 5/12", "2.5000 = 5/2", "2"]
    assert f"{er.Exact(10**6, 1001):,}" == "1,000,000/1,001"


def test_findings_have_pythons_usual_habits():
    import pickle

    found = pickle.loads(pickle.dumps(er.fairness.attrition()))
    assert ("attrition" in found, "x" in found, hasattr(found, "x")) == (True, False, False)
    assert dict(found)["attrition"] == found.attrition == er.Exact(7161, 8391)
    assert getattr(found.rows[0], found.table.columns[0]) == found.table.rows[0][0]
    with pytest.raises(KeyError, match="It has: attrition"):
        found["x"]


@pytest.mark.parametrize("text", ["A\x81,B\nA\x8d,B\nCafé,B\n", "São,B\nSõo,B\n\x1a"])
def test_names_that_differ_in_a_stray_byte_stay_apart(text):
    assert decode(text.encode("latin-1"), "map") == text.removesuffix("\x1a")


def test_text_that_is_cut_off_within_a_character_is_refused():
    with pytest.raises(er.ExactRiskError, match="cut off"):
        decode("a,b\nc,d\n".encode("utf-16")[:-1], "map")
