"""Errors that show only once a file is merged with what it extends are reported with the rest."""

import re
import time

import pytest

import exactrisk as er
from exactrisk.cli.app import main
from exactrisk.rules import blaming
from exactrisk.rules.loading import latent_errors
from tests.rules.test_rules import saved


def refusal(tmp_path, text):
    with pytest.raises(er.ExactRiskError) as caught:
        er.load_rules(saved(tmp_path, f"format = 1\n{text}"))
    return str(caught.value)


def places(message):
    return [" ".join(place) for place in re.findall(r"(\w+)\.toml, line (\d+): (\S+):", message)]


def test_four_mistakes_of_both_kinds(tmp_path):
    text = """extends = "classic"
    luck = 0.5
    [units.knight]
    attack = "d8x"
    bonus = { highest = 1, against = "ogre" }
    [turn]
    fortify_units = ["knigt"]"""
    head, *lines = refusal(tmp_path, text).split("\n")
    assert head.endswith("house.toml has 4 errors.")
    expected = [
        "line 3: luck: `luck` has no effect",
        "line 5: units.knight.attack: .*d8x",
        "line 6: units.knight.bonus.against: .*unknown unit 'ogre'",
        "line 8: turn.fortify_units: .*Did you mean 'knight'",
    ]
    assert all(re.search(*pair) for pair in zip(expected, lines, strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("luck = 0.5\nrounding = 'up'\ntie = 'both'", ["2 luck", "3 rounding", "4 tie"]),
        ("site = 'castel'\nturn.cards = 'none'\nturn.card_cap = 5", ["2 site", "4 turn.card_cap"]),
        ("turn.maximum_income = 2\nturn.minimum_income = 5", ["3 turn.minimum_income"]),
        (
            "mechanic = 'target'\nunits.orc.hits_on = 4\n[[phases]]\n[[phases]]\nunits = ['ork']\nwhen = 3",
            ["6 phases[2].units", "7 phases[2].when"],
        ),
        (
            "[[attacker.bonus]]\nhighest = 'x'\n[[attacker.bonus]]\nevery = 1\nagainst = 'elf'",
            ["3 attacker.bonus[1].highest", "6 attacker.bonus[2].against"],
        ),
        ("units.orc.hits_on = 4\nunits.elf.hits_on = 3", ["2 units.orc.hits_on", "3 units.elf.hits_on"]),
        ("with = ['fog']\n[options.fog]\npairs = 1\nluck = 0.5", ["5 options.fog.luck"]),
        ("attacker.steps = [{ do = 'add' }]\nluck = 1", ["2 attacker.steps[1]", "3 luck"]),
        ("extends = 'clasic'\ntie = 1", ["2 extends", "3 tie"]),
        # In the rest, a sound key would be refused once the faulty one is set aside.
        ("mechanic = 'rat'\nluck = 0.5\nunits.orc.kill_rate = 0.5", ["2 mechanic"]),
        ("mechanic = 'rate'\nluck = 0.5", ["2 mechanic"]),
        ("mechanic = 'target'\nunits.orc.hit_on = 4", ["3 units.orc.hit_on"]),
        ("unit.ogre.cost = 2\nturn.fortify_units = ['ogre']", ["2 unit"]),
        ("units.ogre = 2\nturn.fortify_units = ['ogre']", ["2 units.ogre"]),
        ("modifiers = 'rol'\nattacker.modifier = 1\nunits.orc.attack = [1, 1, 2]", ["2 modifiers"]),
        ("turn.movement = 'marker'\nturn.keep_empty = 'yes'", ["3 turn.keep_empty"]),
        (
            "mechanic = 'target'\nunits.orc.hits_on = 4\nunits.elf.cost = 2\nturn.fortify_units = ['elf']",
            ["4 units.elf"],
        ),
    ],
)
def test_each_fault_has_its_line_and_none_follows_from_another(tmp_path, text, expected):
    assert places(refusal(tmp_path, text)) == [f"house {place}" for place in expected]


# Each line that ends in "# !" has one mistake, which follows from no other.
MISTAKEN = [
    """extends = "clasic"  # !
    luck = 0.5  # !
    turn.cards = "none"
    turn.card_cap = 10  # !""",
    """extend = "elite"  # !
    turn.fortify_units = ["cavalry"]
    attacker.bonus = { highest = 1, against = "dragon" }  # !""",
    """mechanic = "targt"  # !
    site = "castel"  # !
    [units.orc]
    hits_on = 4
    bonus = { to_hit = 1, against = "elff" }  # !
    [turn]
    minimum_income = 5
    maximum_income = 2  # !""",
    """extends = "hit-rolls"
    ties = "both"  # !
    pairs = 1  # !
    casualties = "die"  # !
    [units.tank]
    hits_on = 4  # !
    [units.dragon]  # !
    cost = "dear"  # !""",
    """extends = classic  # !
    fewer_dice = True  # !
    tie = "both"  # !
    rounding = "up"  # !
    [units.knight]
    attack = d8  # !
    cost: 2  # !
    hit_points = 0  # !""",
    """mechanic = “target”  # !
    units.orc.hits_on = 4
    rounds = 1
    rounds = 2  # !
    loser_loses = 2  # !""",
    """extends = "classic"
    [units.ogre  # !
    cost = 2
    [turn]
    fortify_units = ["ogre"]
    fortify = "conected"  # !""",
    """with = ["fgo"]  # !
    luck = 0.5  # !
    turn.fortify_units = ["ghost"]
    [options.fog.units.ghost]
    hit_point = 2  # !""",
    """extends = "overwhelm"
    pairs = 1  # !
    fewer_dice = true  # !
    luck = 0.5  # !
    ties = "both"  # !
    attacker.modifier = 1  # !
    showdown.face_9 = 100  # !
    showdown.token = 0  # !
    turn.keep_empty = false  # !""",
    """[units]
    soldier = {}
    archer = { hits_on = "5+" }  # !
    tower = { cost = 3 }
    [[phases]]
    mechanic = "target"
    units = ["archer", "tower"]  # !
    [[phases]]
    side = "defender"  # !
    units = ["soldeir"]  # !""",
    """extends = "warzone"
    attacker.explode = 1  # !
    defender.explode = 1  # !
    [turn]
    keep_empty = "no"  # !
    units_each = 5
    max_units = 3  # !
    cards = "none"
    card_cap = 8  # !""",
    """extends = "thrones"
    with = ["castle", "ruins"]  # !
    commits_first = "defender"
    defender_sees_roll = true  # !
    attacker.dice = 12
    attacker.more_dice = 1  # !
    defender.bonus = { highest = 1, side = "attacker" }  # !
    modifiers = "rol"  # !""",
    """turn.fortify_units = ["ork"]  # !
    [units.orc]
    hits_on = 4
    mechanic = "target"  # !""",
    """extends = "warzone"
    attacker.modifier = 1  # !
    defender.modifier = 1  # !
    luck = "some"  # !""",
    """attacker.sides = [1, 1]
    1 = 2  # !
    luck = 1.0  # !""",
    """units.orc.hits_on = 4
    turn.fortify_units = ["ork", "elf"]  # !
    [phases]  # !
    mechanic = 'target'""",
    """turn.fortify_units = ["orc"]
    tie = 1  # !
    [[units]]  # !
    name = 'orc'""",
]


def lines_of(message):
    return [int(line) for line in re.findall(r"(?m)^\S*\s*\S*house\.toml.*?line (\d+)", message)]


@pytest.mark.parametrize("text", MISTAKEN, ids=lambda text: text[:20])
def test_every_independent_mistake_is_reported_at_once(tmp_path, text):
    marked = [number for number, line in enumerate(text.split("\n"), 2) if line.endswith("# !")]
    message = refusal(tmp_path, text)
    assert lines_of(message) == marked, message
    assert f"has {len(marked)} errors" in message


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("tie = 1\nluck = 0.5", [1, 1, 2]),
        ("# Ours\nformat = 2\nnew_key = 1", [2]),
        ("format = 1\nextends = 'gone.toml'\nturn.fortify_units = ['orc']", [2]),
        ("format = 1\nextends = 'house.toml'", [2]),
        ("format = 1\nties = both\nattacker.steps = [\n{ do = add },\n]", [2, 4]),
    ],
)
def test_errors_of_the_whole_file_have_lines_too(tmp_path, text, lines):
    with pytest.raises(er.ExactRiskError) as caught:
        er.load_rules(saved(tmp_path, text))
    assert lines_of(str(caught.value)) == lines


@pytest.mark.parametrize(("more", "lines"), [("", [3, 4]), ("pair = 1", [3, 4, 5])])
def test_the_mistakes_of_an_option_are_placed_once_it_is_asked_for(tmp_path, more, lines):
    text = f"format = 1\n[options.fog]\nluck = 0.5\nturn.fortify_units = ['orc']\n{more}"
    with pytest.raises(er.ExactRiskError) as caught:
        er.load_rules(saved(tmp_path, text), "fog")
    assert lines_of(str(caught.value)) == lines


LATENT = """turn.powers = ["dragon"]
turn.usual_scoring = "nope"
options.a.same_as = "nope"
options.b.turn.fortify_units = ["nobody"]
options.c.turn.fortify_units = ["ogre"]
options.d.units.ogre.cost = 2
"""
LATENT_PLACES = [
    "2 turn.powers",
    "3 turn.usual_scoring",
    "4 options.a.same_as",
    "5 options.b.turn.fortify_units",
]


def test_mistakes_that_let_a_file_open_are_listed_with_the_others(tmp_path):
    found = places(refusal(tmp_path, f"{LATENT}tie = 'both'"))
    assert found == [f"house {place}" for place in (*LATENT_PLACES, "8 tie")]


def test_reading_a_file_back_warns_of_those_mistakes(tmp_path, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["rules", str(saved(tmp_path, f"format = 1\n{LATENT}"))])
    assert places(capsys.readouterr().err) == [f"house {place}" for place in LATENT_PLACES]


@pytest.mark.parametrize("preset", er.presets(dice_only=False))
def test_a_saved_preset_has_no_mistakes(preset, tmp_path):
    er.load_rules(preset).save(path := tmp_path / "house.toml")
    assert latent_errors(str(path)) == []


def test_a_table_in_a_list_of_several_lines_has_its_own_line(tmp_path):
    text = 'attacker.steps = [\n{ do = "sort" },\n{ do = "add" },\n{ "do" = "clamp", lo = 1 },\n]'
    assert places(refusal(tmp_path, text)) == ["house 4 attacker.steps[2]", "house 5 attacker.steps[3].lo"]


def test_a_fault_is_placed_in_the_file_that_has_it(tmp_path):
    base = """format = 1
    extends = "elite"
    units.cavalry.cost = 0
    attacker.bonus = { highest = 1, against = "ogre" }
    defender.bonus = { highest = 1, against = "troll" }
    turn.fortify_units = ["replaced below"]"""
    saved(tmp_path, base, "base.toml")
    text = "extends = 'base.toml'\nunits.troll.cost = 9\nturn.fortify_units = ['troll']\nluck = 0.5"
    assert places(refusal(tmp_path, text)) == [
        "base 3 units.cavalry.cost",
        "base 4 attacker.bonus.against",
        "house 5 luck",
    ]


def test_the_search_gives_up_in_time_and_the_file_is_still_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(blaming, "MAX_SEARCH_SECONDS", -1)
    assert "house.toml: `luck` has no effect" in refusal(tmp_path, "luck = 0.5")


def test_a_huge_file_is_refused_quickly(tmp_path):
    text = "units.orc.cost = 1\n" + "[[options.a.attacker.bonus]]\nhighest = 1\n" * 20
    text += "".join(f"[options.o{n}.units.u{u}]\nhits_on = 3\n" for n in range(150) for u in range(20))
    start = time.process_time()
    assert "has no effect" in refusal(tmp_path, f"luck = 0.5\nunits.elf.hits_on = 3\n{text}")
    assert time.process_time() - start < 5


def test_a_file_with_a_presets_name_may_rely_on_its_own_options(tmp_path):
    text = "format = 1\nname = 'classic'\nwith = ['sum']\nloser_loses = 1\noptions.sum.mechanic = 'sums'"
    assert er.load_rules(saved(tmp_path, text)).label == "house.toml with sum"


def test_a_setting_is_refused_without_a_place(tmp_path):
    with pytest.raises(er.ExactRiskError, match=r"^`luck` has no effect"):
        er.load_rules(saved(tmp_path, "format = 1"), luck=0.5)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[units.épéiste]", "épéiste"),
        ("[units.légion]", "légion"),
        ("units.légion.cost = 1", "légion"),
        ("é = 1", "é"),
    ],
)
def test_a_bare_key_with_an_accent_is_told_to_take_quotes(tmp_path, text, name):
    assert f'quotes round it, as in "{name}"' in refusal(tmp_path, text)


@pytest.mark.parametrize(("name", "way_out"), [("site", "as an option"), ("caps", "key of a rules file")])
def test_a_key_that_is_no_setting_has_a_way_out(name, way_out):
    with pytest.raises(er.ExactRiskError, match=way_out):
        er.load_rules("thrones", **{name: "castle"})
