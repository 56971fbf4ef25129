"""The player's aid, as read back from its page, and the order of mixed armies in a table."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import exactrisk as er
from exactrisk.base.chance import percent
from exactrisk.boards import Board, Border, Territory
from exactrisk.output.aid import battle_words, turn_words
from exactrisk.rules import catalog

DESIGN = Path(__file__).parents[2] / "analysis/designs/salt-and-signal"
MIXED = "3 infantry + 2 cavalry", "2 infantry + 2 artillery"


def words_on(path):
    (page,) = PdfReader(path).pages
    assert [round(side) for side in page.mediabox[2:]] == [595, 842]
    return " ".join(page.extract_text().split())


@pytest.fixture
def aid(tmp_path):
    def sheet(rules, **more):
        if "\n" in str(rules):
            (file := tmp_path / "house.toml").write_text(f"format = 1\n{rules}", encoding="utf-8")
            rules = file
        er.players_aid(rules, tmp_path / "aid.pdf", **more)
        return words_on(tmp_path / "aid.pdf")

    return sheet


def grids(words):
    """Each grid's title, and its last row."""
    odds = words.partition("50% or more.")[2].partition("Assumptions.")[0]
    numbers = odds.replace("Attackers", "")
    found = re.findall(r" ?(.*?) ?Defenders 1 2 3 (?:\S+ ){9}(\S+ \S+ \S+)", numbers)
    return dict(found)


def last_row(rules, attackers=3, **more):
    return " ".join(percent(er.battle(attackers, n, rules, **more).win, 0)[:-1] for n in (1, 2, 3))


@pytest.mark.slow
def test_each_ground_has_its_own_odds_and_equal_grids_are_one(aid):
    rough = "mountain, forest, swamp, ruins or archipelago"
    assert grids(aid("thrones", size=3)) == {
        "Open ground": last_row("thrones"),
        rough.capitalize(): last_row("thrones with terrain"),
        "Castle": last_row("thrones with castle"),
        "Across a river: open ground": last_row("thrones with river"),
        f"Across a river: {rough}": last_row("thrones with terrain, river"),
        "Across a river: castle": last_row("thrones with castle, river"),
    }


def test_a_board_gives_just_its_own_ground_and_the_rest_of_it_is_named(aid):
    places = [Territory("A", cap=5), Territory("B", kind="castle"), Territory("C", tags=("far",))]
    borders = Border("A", "B"), Border("B", "C", one_way=True, attack=1)
    board = Board("Isle", {place.name: place for place in places}, borders=borders)
    words = aid("classic", board=board, size=3)
    assert grids(words) == {
        "Open ground": last_row("classic"),
        "Castle": last_row("classic with defender_modifier=2"),
        "At +1 to attack: open ground": last_row("classic with attacker_modifier=1"),
    }
    left_out = words.partition("Left out.")[2]
    assert [part for part in ("caps", "tags", "one way borders") if part not in left_out] == []


def test_the_command_passes_on_who_fights_and_how_they_are_counted(cli, tmp_path):
    flags = "--size 3 --attacking cav --defending art --on-territory --play weakest --set ties=attacker"
    assert cli("aid", "elite", *flags.split(), "-o", tmp_path / "aid.pdf")[0] == 0
    words, rules = words_on(tmp_path / "aid.pdf"), "elite with ties=attacker"
    wins = (er.battle("3 cavalry", {"artillery": n}, rules, play="weakest").win for n in (1, 2, 3))
    assert grids(words) == {"": " ".join(percent(win, 0)[:-1] for win in wins)}
    for part in ("cavalry against artillery", "where 1 must stay", "Play: weakest", "Numbers: exact"):
        assert part in words


def test_the_turn_is_in_order_and_follows_the_rules(aid):
    def steps(words):
        return re.findall(r"\d\. ([A-Z][a-z ]+):", words.partition("A battle")[0])

    words = aid("classic with territories_per_unit=2, fortify_moves=3, units_each=4", size=1)
    assert steps(words) == ["Income", "Trade cards", "Place", "Attack", "Fortify", "Draw"]
    assert "every 2 territories" in words and "up to 3 times" in words
    assert "units_each" in words.partition("Left out.")[2]
    assert steps(aid("clone-wars", size=1)) == ["Income", "Place", "Move"]


def test_each_setting_of_the_turn_changes_the_words_or_is_named():
    def words(rules):
        turn = turn_words.steps(rules, None), turn_words.aims(rules, None), turn_words.powers(rules)
        return turn, battle_words.unit_table(rules)

    def shows(base, name, value):
        changed = er.load_rules(base, **{name: value})
        return name in turn_words.untold(changed) or words(changed) != words(er.load_rules(base))

    # Some settings act only beside others, or only where there are no dice.
    others = er.load_rules("2210", cards=[1, 2]), "thrones", "overwhelm"
    silent = [
        name
        for name, group, preset, value in catalog.examples()
        if group in ("turn", "income")
        if not any(shows(base, name, value) for base in (preset, *others))
    ]
    assert silent == []


@pytest.mark.slow
@pytest.mark.parametrize("preset", er.presets(dice_only=False))
def test_every_preset_fits_whole_on_one_page(preset, aid):
    # Large grids are slow to set, so only the fullest and the widest sheets have their usual size.
    words = aid(preset, size=None if preset in ("thrones", "hit-rolls", "overwhelm") else 1)
    assert [unit.name for unit in er.load_rules(preset).units if unit.name not in words] == []
    assert "lack of room" not in words


@pytest.mark.slow
def test_a_design_has_its_abilities_its_ground_and_its_powers(aid):
    words = aid(DESIGN / "rules.toml", board=DESIGN / "map", size=3)
    for part in (
        "while the enemy has any lancer",
        "bombards number at most 3",
        "Marsh: holds 6",
        "Mountain: the attacker rolls all the dice it can, up to 2",
        "With wins-ties: pairs: all compared, and ties go to the attacker",
        "Northreach 3",
    ):
        assert part in words


@pytest.mark.slow
def test_what_finds_no_room_is_named(aid):
    kinds = "".join(f"[kinds.hill{n}]\ndefence = {n}\n" for n in range(1, 14))
    units = "".join(f"[units.u{n}]\n" for n in range(13))
    powers = "".join(f'[powers."A long name for the power {n}"]\ncost = 2\nincome = 1\n' for n in range(60))
    shown, _, left_out = aid(units + kinds + powers, size=2).partition("Left out.")
    for part in ("u12", "hill13", "Powers"):
        assert part in left_out and part not in shown.partition("Assumptions.")[0]


def test_names_stay_text(aid):
    name = "#panic() *a* $b$ ]"
    assert aid(f'name = "{name}"\n[units."{name}"]\n[kinds."{name}"]\ndefence = 1\n', size=1).count(name) == 4


@pytest.mark.parametrize(
    ("rules", "more", "message"),
    [
        ("classic", {"path": "aid.csv"}, "does not end in .pdf"),
        ("classic", {"path": None}, "does not end in .pdf"),
        ("classic", {"size": 0}, "size"),
        ("classic", {"attacking": "ogre"}, "ogre"),
        ("thrones with castle", {}, "Leave out castle"),
        ("thrones with river", {}, "Leave out river"),
    ],
)
def test_bad_input_is_refused(rules, more, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(er.ExactRiskError, match=message):
        er.players_aid(rules, **{"path": "aid.pdf"} | more)
    assert list(tmp_path.iterdir()) == []


def test_only_an_earlier_result_is_replaced(aid, tmp_path):
    assert aid("classic", size=1) != aid("risiko", size=1)
    (tmp_path / "aid.pdf").write_text("my notes")
    with pytest.raises(er.ExactRiskError, match="would be lost"):
        aid("classic", size=1)
    assert (tmp_path / "aid.pdf").read_text() == "my notes"


@pytest.mark.parametrize("exact", [True, False])
def test_mixed_armies_make_a_staircase(exact):
    table = er.win_table(*MIXED, "elite", exact=exact)
    favoured = (table >= 0.5).to_numpy().astype(int)
    assert (favoured[1:] >= favoured[:-1]).all() and (favoured[:, 1:] <= favoured[:, :-1]).all()
    assert list(table.index[:2]) == ["1 infantry", "1 cavalry"]
    for attackers, defenders in zip(table.index, table.columns, strict=False):
        assert table.loc[attackers, defenders] == pytest.approx(er.battle(attackers, defenders, "elite").win)


def test_a_list_keeps_its_order_and_so_does_a_saved_table(tmp_path):
    rows, columns = ["2 cavalry", "1 infantry", "1 cavalry"], ["1 artillery", "2 infantry", "1 infantry"]
    er.export(table := er.win_table(rows, columns, "elite"), tmp_path / "odds.csv")
    again = er.read_table(tmp_path / "odds.csv")
    assert (list(again.index), list(again.columns)) == (rows, columns)
    assert again.equals(table)
