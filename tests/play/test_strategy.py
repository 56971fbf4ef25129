"""Goals, points, missions, powers and the settings that go with them, each as docs/strategy.md describes it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import exactrisk as er
from analysis.designs import SALT_BOARD, SALT_IN_FULL
from exactrisk.boards import Bonus
from exactrisk.fairness.whole_games import extra_units
from exactrisk.fairness.whole_games.fields import Design
from exactrisk.play.moves import END, Ending, Phase
from exactrisk.play.plain import engine, fighting, flow
from exactrisk.play.sampling.run import Run
from exactrisk.play.setting_up import set_up
from tests.play.tables import RING, Table, line

QUIET = {"cards": "none", "fortify": "none", "minimum_income": 0, "territories_per_unit": 0}


@pytest.fixture
def written(tmp_path):
    def write(text, extends="classic"):
        (path := tmp_path / "house.toml").write_text(f'format = 1\nextends = "{extends}"\n{text}')
        return path

    return write


def take(table, source, target):
    """Win a battle with no loss, and move all in."""
    move = table.view.attack(source, target)
    _, ours, _ = fighting.sides(table.match, table.now, move)
    table.make(move, Ending(ours, table.match.nobody, True))
    return table.do("occupy", table.view.conquest.most) if table.view.conquest else table


def next_turn(table):
    turn = table.now.round, table.now.seat
    while (table.now.round, table.now.seat) == turn and not table.now.shares:
        table.make(END)
    return table


def test_a_goal_with_units_is_met_by_the_move_that_brings_them(written):
    rules = written('[[goals]]\nholds = { of = ["A", "B"], units = 2 }')
    table = Table(line(("red", 2), ("red", 1), ("blue", 1)), rules, minimum_income=2)
    assert not table.do("place", "A", 1).now.shares
    assert table.do("place", "B", 1).now.shares == (1, 0)


def test_a_goal_asks_for_continents_besides_those_that_it_names(written):
    sets = [Bonus("West", ["A"], 1), Bonus("Middle", ["B", "C"], 1), Bonus("East", ["D"], 1)]
    board = line(("red", 9), (None, 1), (None, 1), ("blue", 1), bonuses=sets)
    table = Table(
        board, written('[[goals]]\nholds = { of = ["West"], continents = 1 }'), bonuses=False, **QUIET
    )
    assert not take(table, "A", "B").now.shares
    assert take(table, "B", "C").now.shares == (1, 0)


def test_points_are_scored_as_a_round_ends_and_beat_territories(written):
    rules = written('[points]\nfor = { C = 2, "kind:countryside" = 1, A = -1 }\nto_win = 6')
    table = Table(line(("red", 1), ("red", 1), ("blue", 1)), rules, **QUIET)
    assert next_turn(table).view.points == {"red": 0, "blue": 0}
    assert next_turn(table).view.points == {"red": 1, "blue": 3}
    assert not next_turn(table).now.shares and next_turn(table).now.shares == (0, 1)


HUNT = "".join(f'[[missions]]\nputs_out = {seat}\nholds = {{ of = ["E"] }}\n' for seat in (1, 2, 3))


@pytest.mark.parametrize(
    ("missions", "kills", "winner"),
    [
        ([1, 0, 2], "fallback", 0),  # its own kill
        ([2, 0, 1], "fallback", None),  # another's kill leaves green to take E
        ([2, 0, 1], "count", 2),
    ],
)
def test_a_mission_to_put_out_a_seat(missions, kills, winner, written):
    board = line(("red", 5), ("blue", 1), (None, 1), ("green", 5), (None, 1))
    table = Table(board, written(HUNT), kills_by_others=kills, **QUIET)
    table.now.missions = missions
    if not take(table, "A", "B").now.shares:
        next_turn(table)
    assert (table.now.shares and table.now.shares.index(1)) == winner
    if winner is None:
        assert take(table, "D", "E").now.shares == (0, 0, 1)


def test_a_mission_that_pays_is_paid_once(written):
    rules = written('[[missions]]\nholds = { of = ["B"] }\npays = 5\n' * 2)
    table = take(Table(line(("red", 5), (None, 1), ("blue", 1)), rules, round_limit=3, **QUIET), "A", "B")
    assert table.view.mission is None and not table.now.shares
    assert next_turn(next_turn(table)).view.points == {"red": 5, "blue": 0}


@pytest.mark.parametrize("seats", [3, 6])
def test_the_boxed_missions_of_absent_seats_are_left_out(seats):
    games = er.simulate("classic", "classic with victory=missions", players=seats, games=200, bots="greedy")
    assert len(games.missions) == 8 + seats and f"Destroy seat {seats}" in games.missions
    dealt = {name: [] for name in games.missions}
    played = games._run.played(range(200))
    for number, share in zip(played.missions.ravel(), played.shares.ravel(), strict=True):
        dealt[games._run.match.missions[number].name].append(share)
    assert games.missions == pytest.approx({name: sum(each) / len(each) for name, each in dealt.items()})
    assert all(len(set(row)) == seats for row in played.missions.tolist())
    assert list(games.game(0).missions.values()) == [
        games._run.match.missions[n].name for n in played.missions[0]
    ]


POWERS = """
[powers.camp]
holds = { of = ["B"] }
with = ["leader"]
income = 2
factories = [{ units = 1, onto = ["A", "E"] }]
borders = [{ to = ["E"] }]
[powers.walls]
seat = "blue"
defends_with = ["stronghold"]
[powers.roads]
cost = 2
needs = ["camp"]
turn = { fortify = "adjacent", fortify_moves = 2 }
"""


def test_a_power_comes_and_goes_with_its_conditions(written):
    board = line(("red", 9), (None, 1), ("blue", 5), (None, 1), ("blue", 1))
    table = Table(board, written(POWERS), **QUIET)
    assert table.view.powers("red") == () and table.view.powers("blue") == ("walls",)
    take(table, "A", "B")
    assert table.view.powers("red") == ("camp",) and table.view.targets("B") == ("C", "E")
    assert table.view.win_chance("B", "C") == pytest.approx(
        er.battle(7, 5, "classic with leader, stronghold").win
    )
    next_turn(next_turn(table))
    assert (table.view.to_place, table.units[0], table.units[4]) == (2, 2, 1)
    assert table.view.for_sale == {"roads": 2}
    table.do("buy", "roads").do("end").do("fortify", "B", "A", 1).do("fortify", "B", "A", 6)
    assert table.view.me == "blue"
    assert take(table, "C", "B").view.powers("red") == () and table.view.powers("blue") == ("camp", "walls")


def test_a_fifth_track_and_a_weaker_level_are_a_few_lines(written):
    text = """
[powers.Resurrection]
factories = [{ units = 1, onto = ["kind:castle"] }]
[powers."Iron Bank"]
behind = "Stygai"
garrison = 9
income = 4
"""
    usual, match = set_up("thrones"), set_up("thrones", written(text, "thrones"))
    assert match.opening.units[match.numbers["Iron Bank"]] == 9
    assert er.income(match.board, ["Iron Bank"]).in_hand == er.income(match.board, ["Wights"]).in_hand + 4
    fed = [
        {b.onto for b in each.board.bonuses if b.territories == ("Resurrection",)} for each in (match, usual)
    ]
    assert fed[0] == set(match.board.of_kind("castle")) < fed[1]


def test_a_later_when_wins_and_players_choose_among_them(written):
    rules = written("""
[[when]]
players = 2
seat_bonus = [0, 4]
[[when]]
from_round = 2
minimum_income = 7
[[when]]
from_round = 3
until_round = 3
minimum_income = 9
""")
    table, paid = Table(RING, rules), []
    for round_ in (1, 2, 3, 4):
        table.now.round, table.now.in_hand = round_, (0,)
        flow.begin_turn(table.match, table.now, 1)
        paid += table.now.in_hand
    assert paid == [3 + 4, 7, 9, 7]
    assert set_up("classic", rules, 3).seat_bonus == (0, 0, 0)


@pytest.mark.parametrize(("attacks", "targets"), [("all", ("A", "C")), ("neutrals", ("A",)), ("none", ())])
def test_whom_a_seat_may_attack(attacks, targets):
    table = Table(line((None, 1), ("red", 4), ("blue", 1)), attacks=attacks, **QUIET)
    assert table.view.targets("B") == targets and table.may("attack", "B", "C") == (attacks == "all")


def test_without_advance_a_conquest_waits_for_the_next_turn():
    table = take(Table(line(("red", 9), (None, 1), ("blue", 1)), advance=False, **QUIET), "A", "B")
    assert not table.may("attack", "B", "C") and next_turn(next_turn(table)).may("attack", "B", "C")


def test_savings_and_the_income_of_the_last_seat():
    table = Table(line(("red", 1), ("blue", 1), ("blue", 1)), saving=True, last_place_income=2)
    assert table.view.to_place == 5
    assert next_turn(table.do("place", "A", 1)).view.to_place == 3
    assert next_turn(table).view.to_place == 4 + 5


def test_cards_that_repeat_and_a_smaller_hand():
    table = Table("classic", players=2, units_each=1, cards=[3, 5], cards_repeat=True, hand_limit=3)
    table.now.hands[0], table.now.phase, table.now.cashed = (0, 1, 2), Phase.CASH, 2
    assert table.view.next_set == 3 and not table.may("end")


def test_a_unit_has_a_limit_homes_and_ground_that_it_shuns(written):
    rules = written('[units.tank]\nlimit = 3\nraised_in = ["B"]\ncannot_enter = ["C"]\nattack = 8')
    board = line(("red", 1), ("red", 3, {"army": "1 infantry + 2 tank"}), ("blue", 1))
    table = Table(board, rules, purchases="all")
    assert not table.may("place", "A", "1 tank") and not table.may("place", "B", "2 tank")
    table.do("place", "B", "1 tank + 2 infantry")
    assert fighting.sides(table.match, table.now, table.view.attack("B", "C"))[1] == (3, 0)


def test_a_kind_changes_its_battles_as_an_option_does(written):
    rules = written("[kinds.city]\nattacker.dice = 2")
    table = Table(line((None, 2), ("red", 6), ("blue", 2, {"kind": "city"})), rules, **QUIET)
    assert table.view.win_chance("B", "A") == pytest.approx(er.battle(5, 2).win)
    assert table.view.win_chance("B", "C") == pytest.approx(
        er.battle(5, 2, er.load_rules(attacker_dice=2)).win
    )


@pytest.mark.parametrize("suffix", ["toml", "csv"])
def test_a_board_file_may_give_an_army(suffix, tmp_path):
    texts = {
        "csv": "Territory,Borders,Owner,Units\nA,B,red,5 guys + 1 tank\nB,A,blue,2\n",
        "toml": 'format = 1\nborders = [["A", "B"]]\n[territories]\nA = { owner = "red", units = "5 guys + 1 tank" }\n'
        'B = { owner = "blue", units = 2 }\n',
    }
    (path := tmp_path / f"two.{suffix}").write_text(texts[suffix])
    er.load_board(path).save(again := tmp_path / "again.toml")
    for board in (path, again):
        assert Table(board, "clone-wars").now.units == [(5, 1), (2, 0)]
    with pytest.raises(er.ExactRiskError, match=r"puts 5 guys \+ 1 tank on A"):
        set_up(path, "classic")


def test_clone_wars_seats_spread_their_guys_and_then_their_tanks():
    run = Run.of("clone-wars", "clone-wars with starting-tanks", None, "random", 1, 1)
    now = run.first_position(0)
    for _ in run.moves(0, now):
        if now.round:
            break
    stacks = [[now.units[t] for t in now.held(seat)] for seat in range(4)]
    assert all(tuple(map(sum, zip(*each, strict=True))) == (20, 3) for each in stacks)
    assert any(guys != 5 for each in stacks for guys, _ in each)


@pytest.mark.parametrize("retreats", ["walkers", "together"])
def test_those_that_walked_may_retreat_while_those_that_jumped_fight_on(retreats):
    borders = [er.boards.Border("A", "B"), er.boards.Border("B", "C", type="hyperspace")]
    board = line(("red", 4), ("blue", 4), ("red", 4), borders=borders)
    table = Table(board, "clone-wars", retreats=retreats, **QUIET)
    table.do("march", "A", "B", 3).do("march", "C", "B", 3).do("end")
    table.do("roll", None, "B", result=Ending((6, 0), (2, 0), False))
    assert table.may("retreat", "B") == (retreats == "walkers")
    if retreats == "walkers":
        assert table.do("retreat", "B").units[0] == 4 and table.view.attackers["B"].total == 3


@pytest.mark.parametrize(("option", "phase"), [("d6", Phase.BATTLE), ("empty-areas-fall", Phase.MARCH)])
def test_an_empty_area_defends_or_falls(option, phase):
    board = line(("red", 1000), ("blue", 1000), ("blue", 1000))
    table = Table(board, f"overwhelm with {option}", victory="domination")
    table.now.units[1] = (0,)
    assert table.do("march", "A", "B", 1000).now.phase == phase


def test_a_card_that_is_used_up_returns_with_the_others():
    board = line(("red", 1000), ("blue", 1000), ("blue", 1000))
    table = Table(board, "overwhelm with cards-used-up", victory="domination").do("march", "A", "B", 1000)
    table.now.spent, fight = [(0b011, 0), (0, 0b100)], table.view.attack(None, "B")
    (first, *_) = results = list(engine.results(table.match, table.now, fight))
    assert all(attack == 2 != defence for attack, defence in (each.cards for each in results))
    assert table.make(fight, first).now.spent == [(0, 0), (0, 0b100 | 1 << first.cards[1])]


def test_the_boxed_game_for_two_has_three_armies_of_forty():
    now = Table("classic", "classic with two-player", 2).now
    assert [now.owners.count(owner) for owner in (0, 1, -1)] == [14] * 3 and now.spare == [26, 26]
    assert sum(units for (units,), owner in zip(now.units, now.owners, strict=True) if owner < 0) == 40


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[goals]]\nholds = { of = ["West", "Eastt"] }', "line 4.*'Eastt' matches nothing.*mean 'East'"),
        ('[points]\nto_win = 3\nfor = { "tag:gold" = 1 }', "line 5.*'tag:gold' matches nothing"),
        ('[powers.a]\ncost = 1\ncaptures = ["kind:city"]', "line 5.*'kind:city' matches nothing"),
        ('[units.tank]\ncannot_enter = ["Z"]\n[turn]\npurchases = "all"', "line 4.*'Z' matches nothing"),
        (
            '[[goals]]\nseat = "blue"\nholds = { of = ["B", "D"] }',
            "line 5.*blue meets the goal .* at the start",
        ),
        ('[[goals]]\nholds = { of = ["West"], at_least = 3 }', "line 4.*asks for 3 territories"),
        ('[powers.a]\nneeds = ["b"]\n[powers.b]\nneeds = ["a"]', r"line 6.*in a circle.*\w needs \w needs"),
        ('[powers.a]\ncost = 1\nwith = ["leeder"]', "line 5.*Did you mean 'leader'"),
        ('[powers.a]\nseat = "rde"\nincome = 1', "line 4.*'red'"),
        ('fog = "light"', "line 3.*belongs in the table `turn`"),
        ("[powers.a]\nincome = 1", "line 3.*Nothing says who has"),
        ('[[when]]\nfrom_round = 2\nmovement = "step"', "line 5.*the same for the whole game"),
        ('[[missions]]\nholds = { of = ["West"] }', "line 3.*1 mission for 2 seats"),
    ],
)
def test_a_mistake_is_refused_with_its_line(text, message, written):
    with pytest.raises(er.ExactRiskError, match=f"(?s)house.toml, {message}"):
        set_up(RING, written(text))


@pytest.mark.parametrize(("rules", "why"), [("fog=light", "fog hides"), ("victory=missions", "is a secret")])
def test_solve_game_says_why_it_refuses_secrets(rules, why):
    with pytest.raises(er.ExactRiskError, match=why):
        er.solve_game("classic", f"classic with {rules}", players=2)


def test_saved_rules_play_the_same_games(tmp_path):
    er.load_rules(SALT_IN_FULL).save(path := tmp_path / "saved.toml")
    logs = [Run.of(SALT_BOARD, rules, 4, "random", 1, 10).log(0) for rules in (SALT_IN_FULL, path)]
    assert logs[0] == logs[1]
    assert replace(er.load_rules(path).strategy, tracks=()) == er.load_rules(SALT_IN_FULL).strategy


@pytest.mark.parametrize("settled", [False, True])
def test_a_setting_that_beats_a_when_still_does_once_saved(settled, written, tmp_path):
    rules = er.load_rules(
        written("[[when]]\nplayers = 2\nseat_bonus = [0, 1]\n[[when]]\nplayers = 3\nfog = 'light'")
    )
    rules = set_up("classic", rules, 2).rules if settled else rules
    rules.adjusted(seat_bonus=[0, 5]).save(path := tmp_path / "saved.toml")
    assert set_up("classic", path, 2).seat_bonus == (0, 5)
    assert not settled or set_up("classic", path, 3).turn.fog == "light"


def test_a_file_is_saved_with_an_option_on_that_a_power_names(written, tmp_path):
    rules = er.load_rules(
        written('[powers.wall]\nseat = 1\ndefends_with = ["defender-bonus-die"]'), "defender-bonus-die"
    )
    rules.save(path := tmp_path / "saved.toml")
    assert er.battle(5, 3, path).win == er.battle(5, 3, rules).win


def test_a_when_for_the_players_reaches_every_question(written):
    rules = written(
        '[turn]\nneutral_units = 7\n[[when]]\nplayers = 2\nminimum_income = 9\nneutral_share = "1/3"'
    )
    assert er.best_turn(line(("red", 5), ("blue", 1), ("blue", 3)), rules, take="B").rivals[0].places == 9
    about = er.simulate("classic", rules, players=2, games=1, bots="greedy").about
    assert "not_used" not in about and "minimum_income = 9" in about["when"]


def test_positions_keep_their_tanks_their_spent_cards_and_their_round(written):
    games = er.games
    pieces = games.clone_wars.position(rules="clone-wars with starting-tanks").pieces("red")
    assert pieces == games.clone_wars.position(tanks=3).pieces("red")
    facing = {"stacks": {"A1": ("black", 1000), "A2": ("blue", 1000)}, "markers": {"blue": "A2"}}
    duel = games.overwhelm.position(rules="overwhelm with cards-used-up", players=["black", "blue"], **facing)
    assert len(duel.move("A2")) == 9
    position = games.clone_wars.position(
        rules=written('[[when]]\nuntil_round = 1\nattacks = "none"', "clone-wars")
    )
    for _ in range(4):
        (position,) = position.turn()
    assert position.in_play()[1].round == 2


def test_a_question_without_a_board_ignores_the_sets_of_the_rules(written):
    rules = written('[[goals]]\nholds = { of = ["Asia"] }', "elite")
    with pytest.warns(UserWarning, match="goals"):
        assert er.games.elite.can_fortify(3, rules).total == 2


def test_extra_units_on_a_board_keep_its_tanks_and_its_free_placement():
    board = er.load_board("clone-wars")
    board = board.edited(add=replace(board.territories["Duro"], units="4 guys + 1 tank"))
    run = Run.of(board, "clone-wars", None, "greedy", 1, 1)
    grown = extra_units.on_the_map(Design.of(board, "clone-wars"), run.match).applied((8, 0)).board
    changed = [name for name, place in grown.territories.items() if place != board.territories[name]]
    opening = set_up(grown, "clone-wars").opening
    assert len(changed) == 8 and opening.allowances == (24, 20, 24, 20)
    assert opening.specials == run.match.opening.specials


def test_a_level_has_one_cap_in_sieges_and_in_games(written):
    for rules in (written("[caps]\nshadowspawn = 20", "thrones"), "thrones with shadowspawn_cap=20"):
        match = set_up("thrones", rules)
        assert match.caps[match.numbers["Shadowspawn"]] == 20
        assert er.games.thrones.siege("city", "castle", rules, artillery="Shadowspawn", battery=20, limit=1)


def test_the_planner_buys_a_cheap_chain_of_strong_powers_in_a_game_of_points(written):
    rules = written("""
[options.sharp]
ties = "attacker"
[powers]
a = { cost = 1 }
b = { cost = 1, needs = ["a"], with = ["sharp"] }
[points]
for = { Asia = 1 }
to_win = 60
""")
    assert "buys b" in [row.what for row in er.simulate("classic", rules, players=3, games=1).game(0).moves]


@pytest.mark.slow
def test_a_report_states_the_rules_that_it_measures(tmp_path):
    options = {"board": SALT_BOARD, "players": 2, "games": 10, "bots": "greedy", "workers": 1}
    er.report(SALT_IN_FULL, tmp_path / "salt.tex", **options)
    text = (tmp_path / "salt.tex").read_text(encoding="utf-8")
    assert all(words in text for words in ("Signal III", "have the most points", "until round 1", "Fenmarch"))


def test_a_replay_tells_of_powers_and_points():
    game = er.simulate(SALT_BOARD, SALT_IN_FULL, players=4, games=1, bots="random").game(0)
    gained = next(row for row in game.moves if " gains " in row.result)
    assert gained.result.rpartition(" gains ")[2] in game.at(gained.move).powers[gained.seat]
    assert max(game.at(-1).points.values()) > 0 and "Points" in str(game.summary)


def test_the_manual_shows_the_whole_file_of_its_example():
    page = (Path(__file__).parents[2] / "docs" / "strategy.md").read_text(encoding="utf-8")
    assert re.search(r"(?s)```toml\n# salt.toml\n(.*?)```", page)[1] == SALT_IN_FULL.read_text(
        encoding="utf-8"
    )
