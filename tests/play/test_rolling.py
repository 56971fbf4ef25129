from collections import Counter
from random import Random

import pytest
from scipy.stats import chisquare

import exactrisk as er
from exactrisk.play import battles, rolling
from exactrisk.play.moves import Ending
from exactrisk.play.setting_up import set_up
from exactrisk.rules.army import MAX_ARMY
from tests.play.tables import RING, Table, line


@pytest.mark.parametrize(
    ("rules", "attackers", "defenders"),
    [
        ("classic", 7, 5),
        ("classic with defender-sees-roll", 7, 5),
        ("classic with ties=both", 5, 4),
        ("risiko with tournament", 8, 4),
        ("elite", "4 infantry + 2 cavalry", "3 infantry + 2 artillery"),
        ("clone-wars", "5 guys + 1 tank", "4 guys + 1 tank"),
        ("dice-wars", 4, 3),
        ("warzone with luck=1", 4, 3),
        ("hit-rolls with purchases=all", "2 submarines + 2 tanks", "2 infantry + 1 battleship"),
        ("risk-europe with purchases=all", "3 footmen + 1 siege", "3 footmen + 2 archers"),
    ],
)
def test_rolled_battles_end_as_often_as_the_solver_says(rules, attackers, defenders):
    match, random = set_up(RING, rules), Random(1)
    armies = [match.counts(match.rules.army(army)) for army in (attackers, defenders)]
    chances = battles.endings(match, 0, *armies)
    seen = Counter(rolling.fought(match, 0, *armies, 0, random) for _ in range(1500))
    assert set(seen) <= set(chances)
    common = [ending for ending, chance in chances.items() if chance > 0.01]
    counts, expected = [seen[ending] for ending in common], [1500 * chances[ending] for ending in common]
    if (rest := 1500 - sum(expected)) > 1e-6:
        counts, expected = [*counts, 1500 - sum(counts)], [*expected, rest]
    assert chisquare(counts, expected).pvalue > 0.001


def test_a_huge_whole_army_battle_is_rolled_in_full():
    ending = rolling.fought(set_up(RING, "warzone"), 0, (1000,), (700,), 0, Random(1))
    assert ending == Ending((510,), (100,), False)
    ending = rolling.fought(set_up(RING, "hit-rolls"), 0, (1000,), (500,), 0, Random(1))
    assert ending.won and ending.attackers[0] == pytest.approx(620, abs=80)  # below Lanchester's 707


def test_a_whole_army_moves_all_its_survivors_in():
    table = Table(line(("a", 7), ("b", 2), ("b", 1)), "warzone", cards="none")
    assert not table.do("place", "A", 3).may("roll", "A", "B")
    table.do("attack", "A", "B", result=Ending((8,), (0,), True))
    assert table.may("occupy", 8) and not table.may("occupy", 7)


def test_in_dice_wars_the_die_that_stays_rolls_too_and_a_territory_holds_eight():
    table = Table(line(("a", 1), ("a", 7), ("b", 1), ("b", 1)), "dice-wars", minimum_income=2)
    assert not table.may("place", "B", 2)
    table.do("place", "A", 2)
    assert table.view.win_chance("B", "C") == pytest.approx(float(er.battle(7, 1, "dice-wars").win))
    assert table.do("attack", "B", "C", result=Ending((7,), (0,), True)).do("occupy", 6).units == [3, 1, 6, 1]


def test_if_both_sides_die_the_territory_is_neutral_and_empty():
    table = Table(line(("a", 2), ("b", 1), ("b", 1)), ties="both", minimum_income=0)
    table.do("roll", "A", "B", result=Ending((0,), (0,), False))
    assert (table.now.owners, table.units, table.now.conquered) == ([0, -1, 1], [1, 0, 1], False)


def test_a_marker_may_have_more_soldiers_than_a_user_can_give_a_battle():
    (ending,) = battles.endings(set_up(RING, "overwhelm"), 0, (10 * MAX_ARMY,), (0,))
    assert ending.won and ending.attackers[0] > MAX_ARMY


def test_a_marker_with_no_soldiers_can_still_win_by_its_card():
    chances = battles.endings(set_up(RING, "overwhelm"), 0, (0,), (0,))
    assert 3 * chances[Ending((0,), (0,), True)] == 1
