"""Floats against fractions, where the chance to win is all but 1 or all but 0."""

from contextlib import nullcontext

import pytest

import exactrisk as er
from exactrisk.base import limits
from exactrisk.combat import close_calls

SEES = er.load_rules("classic", "defender-sees-roll")


@pytest.fixture(params=["python", "compiled"])
def floats(request, compiled, monkeypatch):
    """Each way to solve in floats, with no help from fractions, and no refusal for the lack of it."""
    monkeypatch.setattr(close_calls, "PATIENT_SECONDS", 0)
    monkeypatch.setattr(limits, "QUICK_SECONDS", 0)
    for module in ("combat.interface", "combat.stages", "battles.best_retreat"):
        monkeypatch.setattr(f"exactrisk.{module}.is_open", lambda *_: False)
    with compiled() if request.param == "compiled" else nullcontext():
        yield


def assert_same(ask):
    assert ask(False) == pytest.approx(ask(True), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(
    "battle",
    [
        ("40 inf + 10 cav", 5, "elite"),
        (5, "40 inf + 10 art", "elite"),
        ("60 guys + 5 tanks", 4, "clone-wars"),
        (90, 6, SEES),
        (4, 90, SEES),
    ],
    ids=str,
)
def test_survivors_rounds_and_first_moves(floats, battle):
    exact, rough = (er.battle(*battle, exact=flag) for flag in (True, False))
    for part in ("attacker_losses", "defender_losses", "rounds"):
        assert getattr(rough, part).mean == pytest.approx(getattr(exact, part).mean, abs=1e-9)
    ours, theirs = (solved.policy.at(*battle[:2]) for solved in (rough, exact))
    assert [option.best for option in ours.options] == [option.best for option in theirs.options]
    costs = [option.cost for option in theirs.options]
    assert [option.cost for option in ours.options] == pytest.approx(costs, rel=1e-3, abs=0)


@pytest.mark.slow
@pytest.mark.parametrize("armies", [(1300, 2), (3, 1100)])
def test_chances_below_the_smallest_float(floats, armies):
    rules = SEES.adjusted(attacker_sides=3, defender_sides=3 if armies[0] < 9 else 2)
    exact = er.battle(*armies, rules)
    assert float(min(exact.win, 1 - exact.win)) < 1e-280
    rough = er.battle(*armies, rules, exact=False)
    assert dict(rough.attackers_left) == pytest.approx(
        {n: exact.attackers_left[n] for n in rough.attackers_left}
    )
    assert rough.defenders_left.mean == pytest.approx(exact.defenders_left.mean, abs=1e-9)


@pytest.mark.slow
def test_campaigns_waves_retreats_and_garrisons(floats):
    assert_same(lambda exact: er.campaign("45 inf + 2 cav", [2, 2], "elite", exact=exact).survivors.mean)
    assert_same(lambda exact: er.campaign(100, [3, 4], SEES, exact=exact).survivors.mean)
    assert_same(lambda exact: er.waves([3, 3], 90, SEES, exact=exact).defenders_left.mean)
    assert_same(lambda exact: er.waves([4, 100], 6, SEES, exact=exact).taken[0])
    for battle in ((90, 4), (4, 90)):
        assert_same(
            lambda exact, battle=battle: (
                er.best_retreat(*battle, SEES, territory=1, survivor=0, exact=exact).attackers_left.mean
            )
        )
    assert_same(lambda exact: [army.total for army in er.spread_garrison(90, 7, 3, exact=exact).spread])


def test_the_same_under_the_general_solver():
    army = "60 infantry + 2 tanks"
    assert_same(lambda exact: er.battle(army, 2, "hit-rolls", exact=exact).attacker_losses.mean)


@pytest.mark.slow
def test_an_exact_report_shows_exact_play():
    report = repr(er.battle("150 inf + 30 cav", 20, "elite"))
    assert "168.258 on average" in report
    assert "roll 2 infantry + 1 cavalry" in report
    assert "floats" not in report
