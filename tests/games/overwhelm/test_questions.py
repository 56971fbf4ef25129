import json
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactrisk import ExactRiskError, Unreachable
from exactrisk.games import overwhelm
from exactrisk.games.overwhelm import Rules
from tests.games.overwhelm.plain import faces, left, mean, small_rules, throws, win


def stacks(rolls, theirs, rules):
    return [(sum(a), sum(d)) for a, d in product(throws(rolls, rules), throws(theirs, rules))]


@given(small_rules, st.integers(0, 3), st.integers(0, 2))
def test_cards_matter_matches_listing_every_roll(rules, rolls, theirs):
    found = overwhelm.cards_matter(rolls, rules, defender_rolls=theirs)
    battles = [(a - d, win(a, d, rules)) for a, d in stacks(rolls, theirs, rules)]
    assert found.figures == {
        "cards_decide": mean(0 < p < 1 for _, p in battles),
        "level": mean(lead == 0 for lead, _ in battles),
        "beyond_ties": mean(0 < p < 1 and lead != 0 for lead, p in battles),
        "upset": mean(p * (lead < 0) + (1 - p) * (lead > 0) for lead, p in battles),
        "win": mean(p for _, p in battles),
    }


def test_cards_only_break_ties_unless_a_roll_can_give_nothing():
    found = overwhelm.cards_matter()
    assert found["cards_decide"] == found["level"]
    assert f"{found['level']:.1%}" == "11.8%"
    assert overwhelm.cards_matter(4, "nothing-on-7-and-8")["beyond_ties"] > 0


@given(small_rules, st.sampled_from(["0", "1/3", "9/10", "1"]))
def test_the_bonus_needed_is_the_least_that_does(rules, share):
    def decided(bonus, unequal=False):
        changed = rules.adjusted(bonus=bonus)
        return mean(0 < win(a, d, changed) < 1 and (a != d or not unequal) for a, d in stacks(2, 2, rules))

    found, bonuses = overwhelm.bonus_needed(share, rules, rolls=2), range(0, 2200, 100)
    assert found["bonus"] == next(bonus for bonus in bonuses if decided(bonus) >= Fraction(share))
    assert found["cards_decide"] == decided(found["bonus"])
    assert found["bonus_beyond_ties"] == next((bonus for bonus in bonuses if decided(bonus, True)), None)


def test_no_bonus_helps_cards_that_always_draw():
    with pytest.raises(Unreachable, match="no bonus"):
        overwhelm.bonus_needed("1%", Rules(card_table=[[0]]))


@given(small_rules, st.integers(1, 3))
def test_lottery_matches_listing_every_roll(rules, rolls):
    best, every = max(faces(rules)), throws(rolls, rules)
    battles = [(a.count(best) - d.count(best), win(sum(a), sum(d), rules)) for a, d in product(every, every)]
    luckier = [p if ahead > 0 else 1 - p for ahead, p in battles if ahead]
    assert overwhelm.lottery(rolls, rules).figures == {
        "jackpot_share": Fraction(sum(best * a.count(best) for a in every), sum(map(sum, every))),
        "no_jackpot": mean(best not in a for a in every),
        "jackpots_differ": Fraction(len(luckier), len(battles)),
        "more_jackpots_win": mean(luckier) if luckier else None,
    }


def test_compare_dice():
    found = overwhelm.compare_dice(2, tables={"flat": [500, 1500], "wide": [0, 1000]})
    rows = found.to_frame().set_index("die")
    assert found["same_as_d6"] == ["reroll-7-and-8"]
    assert rows["mean"].tolist() == [4100, 4100, 3075, 2000, 1000]
    assert rows.loc["reroll-7-and-8", "throws_a_turn"] == Fraction(4, 3)
    assert rows.loc["flat", "jackpot_share"] == Fraction(3, 4)
    for name, table in {"d6": Rules().showdown.recruit_table, "wide": [0, 1000]}.items():
        pairs = [(1000 + a, 1000 + d) for a, d in stacks(2, 2, Rules(recruit_table=table))]
        assert rows.loc[name, "two_to_one"] == mean(max(pair) >= 2 * min(pair) for pair in pairs)


@given(small_rules, st.integers(1, 20), st.integers(0, 3), st.integers(0, 3))
@settings(max_examples=40)
def test_stopping_matches_the_whole_tree(rules, hundreds, mine, theirs):
    rules = rules.adjusted(max_rolls=3)

    def best(a, d, mine, theirs):
        """The chance to win, and the rolls that it takes."""
        if not mine:
            return win(a, d, rules), 0
        turns = product(faces(rules), faces(rules) if theirs > 0 else [0])
        later = [best(a + x, d + y, mine - 1, theirs - 1) for x, y in turns]
        waiting = mean(p for p, _ in later), 1 + mean(n for _, n in later)
        return waiting if waiting[0] > win(a, d, rules) else (win(a, d, rules), 0)

    found = overwhelm.when_to_move(100 * hundreds, 1000, rules, rolls_left=mine, defender_rolls_left=theirs)
    assert (found["win"], found["expected_rolls"]) == best(100 * hundreds, 1000, mine, theirs)
    assert (found["choice"] == "recruit") == (found["expected_rolls"] > 0)
    assert found["win_using_all_rolls"] == mean(
        win(100 * hundreds + a, 1000 + d, rules) for a, d in stacks(mine, min(mine, theirs), rules)
    )


@given(small_rules)
@settings(max_examples=12)
def test_runaway_matches_the_whole_tree(rules):
    def same_winner(stack, more, first=None):
        """The chance that whoever won first also wins after `more` further battles."""
        cases = []
        for x, y, attacker in product(faces(rules), faces(rules), (0, 1)):
            now = stack[0] + x, stack[1] + y
            p = win(now[attacker], now[1 - attacker], rules)
            cases.append(0)
            for winner, chance in ((attacker, p), (1 - attacker, 1 - p)):
                if chance and more:
                    after = [left(now[side], side == winner, rules) for side in (0, 1)]
                    cases[-1] += chance * same_winner(after, more - 1, winner if first is None else first)
                elif winner == first:
                    cases[-1] += chance
        return mean(cases)

    found, start = overwhelm.runaway(3, rules, rolls=1), (rules.showdown.start, rules.showdown.start)
    assert (found["wins_next"], found["wins_last"]) == (same_winner(start, 1), same_winner(start, 2))


@given(small_rules)
def test_stacks_that_lose_nothing(rules):
    found = overwhelm.runaway(2, rules, rolls=0)
    for name, won in (("immortal_stack", False), ("free_winner", True)):
        unharmed = max(n for n in range(0, 2001, 100) if left(n, won, rules) == n)
        assert found[name] == (None if unharmed == 2000 else unharmed)


def test_a_stack_of_100_bleeds_the_leader_for_nothing():
    stack, raids = 10_000, 0
    while stack > 5000:
        raiders, stack = overwhelm.battle(100, stack).if_lost
        raids += 1
        assert raiders == 100
    assert overwhelm.runaway(2)["raids_to_halve_a_jackpot"] == raids


@pytest.mark.parametrize(
    "name",
    ["card_game", "cards_matter", "bonus_needed", "lottery", "compare_dice", "when_to_move", "runaway"],
)
def test_each_question_needs_no_arguments_and_names_its_rules(name):
    found = getattr(overwhelm, name)()
    assert "Rules: overwhelm" in str(found)
    assert len(json.loads(json.dumps(found.to_dict()))["rows"]) == len(found.to_frame()) > 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: overwhelm.when_to_move(rolls_left=5), "max_rolls"),
        (lambda: overwhelm.bonus_needed(50), "write 50%"),
        (lambda: overwhelm.lottery(0), "at least 1"),
        (lambda: overwhelm.runaway(1), "at least 2"),
        (lambda: overwhelm.cards_matter(41), "at most 40"),
        (lambda: overwhelm.compare_dice(tables=[[100]]), "must map a name"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ExactRiskError, match=message):
        call()
