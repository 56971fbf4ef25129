import pickle
from fractions import Fraction

import pytest

import exactrisk as er
from exactrisk import ExactRiskError
from exactrisk.battles import showdown
from exactrisk.games import overwhelm
from exactrisk.games.overwhelm import Rules
from exactrisk.games.overwhelm.rules import overwhelm_rules


def test_rules_are_values():
    rules = Rules().adjusted(winner_loss="20%", card_table=[["attacker", "draw"]], face_7=500)
    same = Rules(
        winner_loss=0.2, card_table=((1, 0),), recruit_table=[100] * 3 + [1000, 1000, 10000, 500, "reroll"]
    )
    assert rules == pickle.loads(pickle.dumps(rules))
    assert rules.showdown == same.showdown
    assert len({rules.showdown, same.showdown, Rules().showdown}) == 2
    assert rules.showdown.winner_loss == Fraction(1, 5)
    with pytest.raises(AttributeError):
        rules.showdown.bonus = 1


def test_every_listed_setting_can_be_set():
    rules = Rules().adjusted("d6", bonus=900, ties="Attacker")
    assert Rules(**rules.showdown.settings).showdown == rules.showdown


def test_results_name_the_reading():
    rules = Rules().adjusted("nothing-on-7-and-8", loser_loss=0.25)
    assert overwhelm.battle(100, 0, rules).to_dict()["about"]["rules"] == (
        "overwhelm with nothing-on-7-and-8, loser_loss=0.25"
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"bonos": 1}, "Did you mean 'bonus'"),
        ({"face_9": 1}, "unknown setting"),
        ({"bonus": -1}, "at least 0"),
        ({"token": 0}, "at least 1"),
        ({"winner_loss": 10}, "write 10%"),
        ({"ties": "nobody"}, "defender, attacker"),
        ({"rounding": []}, "unknown rounding"),
        ({"recruit_table": [None, 0]}, "No face"),
        ({"recruit_table": 100}, "must be a list"),
        ({"recruit_table": [1] * 101}, "at most 100"),
        ({"face_1": 0.5}, "face_1.* whole number"),
        ({"card_table": [[1, 0], [1]]}, "differ in length"),
        ({"card_table": [[2]]}, "holds 1"),
        ({"card_table": [1, 0]}, "A row"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(ExactRiskError, match=message):
        Rules().adjusted(**settings)


def test_bad_options():
    with pytest.raises(ExactRiskError, match="Keep one"):
        Rules().adjusted("d6", "nothing-on-7-and-8")
    with pytest.raises(ExactRiskError, match="Did you mean 'nothing-on-7-and-8'"):
        overwhelm.recruits(1, "nothing-on-7")
    with pytest.raises(ExactRiskError, match="with dice"):
        overwhelm.recruits(1, "classic")
    with pytest.raises(ExactRiskError, match="Rules are a preset"):
        overwhelm.recruits(1, 3)


def test_the_preset_a_file_and_a_label_say_the_same(tmp_path):
    rules = Rules().adjusted(bonus=900, ties="attacker", face_7=500, loser_loss="1/3", card_table=[[1, -1]])
    rules.save(path := tmp_path / "mine.toml")
    for named in (path, rules.label, er.load_rules(path)):
        assert overwhelm_rules(named)[1] == rules.showdown
    assert er.load_rules("overwhelm") == Rules()
    assert overwhelm_rules("overwhelm with d6, face_6=3000")[0] == Rules().adjusted("d6", face_6=3000)
    assert overwhelm_rules("d6")[0] == er.load_rules("overwhelm", "d6")


def test_a_result_names_the_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text('format = 1\nextends = "overwhelm"\n[showdown]\nbonus = 50\n')
    fight = overwhelm.battle(1100, 1000, path)
    assert (fight.win, fight.to_dict()["about"]["rules"]) == (1, "mine")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[showdown]\nbonus = -5", "line 4: showdown.bonus"),
        ("[showdown]\nbonos = 5", "Did you mean 'bonus'"),
        ("[showdown]\nface_9 = 5", "face_9"),
        ('ties = "nobody"', "winner of ties"),
        ("[attacker]\ndice = 4", "roll no dice"),
        ("[units.knight]\ncost = 2", "one kind of soldier"),
    ],
)
def test_bad_files(tmp_path, text, message):
    (path := tmp_path / "mine.toml").write_text(f'format = 1\nextends = "overwhelm"\n{text}\n')
    with pytest.raises(ExactRiskError, match=message):
        er.load_rules(path)


@pytest.mark.parametrize("ties", ["attacker", "defender"])
@pytest.mark.parametrize("chance", ["0", "1/3", "1/2", "1"])
def test_the_army_needed_is_the_first_that_is_enough(ties, chance):
    rules = er.load_rules("overwhelm", ties=ties, bonus=450)
    attack = next(
        n for n in range(100, 3000, 100) if overwhelm.battle(n, 1030, rules).win >= Fraction(chance)
    )
    defence = next(
        n for n in range(0, 3000, 100) if 1 - overwhelm.battle(1050, n, rules).win >= Fraction(chance)
    )
    assert showdown.needed(1030, chance, rules)[0] == attack
    assert showdown.needed(1050, chance, rules, "defender")[0] == defence


def test_a_table_counts_in_tokens():
    rows, columns, cells, _ = showdown.chances(250, [0, 200], er.load_rules("overwhelm"))
    assert (rows, columns) == ([100, 200, 250], [0, 200])
    assert cells == [[overwhelm.battle(a, d).win for d in columns] for a in rows]


def test_a_battle_has_the_endings_of_any_other():
    fight = er.battle(1100, 1000, "overwhelm")
    assert {(a.total, d.total): p for (a, d), p in fight.outcomes.items()} == {
        (1000, 500): Fraction(2, 3),
        (600, 900): Fraction(1, 3),
    }
    assert fight.attackers_left.mean + fight.attacker_losses.mean == 1100
    assert dict(fight.defenders_left) == {500: Fraction(2, 3), 900: Fraction(1, 3)}
    assert er.battle(1100, 1000, "overwhelm", exact=False).win == 2 / 3
