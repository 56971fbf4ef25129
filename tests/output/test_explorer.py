"""The panel's logic. `tests/cli/test_lab.py` drives it in a real browser."""

import re
import sys
import threading
from html import unescape

import ipywidgets as widgets
import pytest

import exactrisk as er
from exactrisk.base import compiling, progress
from exactrisk.base.chance import percent
from exactrisk.output.explorer import answer, battles, games, views

PYTHON_ADVICE = re.compile(r"exact=|--[a-z]|max_rounds|stop_at|on_territory|play=|`\w+`")
TRIANGLE = 'format = 1\nname = "{}"\nborders = [["A", "B"], ["B", "C"], ["C", "A"], ["C", "D"]]\n'
TRIANGLE += "[territories]\nA = {{}}\nB = {{}}\nC = {{}}\nD = {{}}\n"


def controls(box):
    for child in box.children:
        yield from controls(child) if isinstance(child, widgets.Box) else [child]


def control(panel, description, which=0):
    return [each for each in controls(panel) if getattr(each, "description", "") == description][which]


def shown(panel):
    texts = [each.value for each in controls(panel) if isinstance(each, widgets.HTML)]
    return unescape(re.sub(r"<style>[^<]*|<[^>]*>", " ", " ".join(texts)))


def pictures(panel):
    return [each.value for each in controls(panel) if isinstance(each, widgets.Image) and each.value]


def scenes(panel):
    return [each for each in controls(panel) if isinstance(each, views.MapView)]


def other_values(each):
    if isinstance(each, widgets.Dropdown):
        return [option for option in each.options if option != each.value]
    if isinstance(each, widgets.Checkbox):
        return [not each.value]
    if isinstance(each, widgets.IntSlider):
        return [value for value in (each.min, each.value + each.step) if value != each.value]
    if isinstance(each, widgets.IntText):
        return [value for value in (-1, 0, each.value + 1) if value != each.value]
    return ["ties=attacker", "nonsense", "<b>=["] if isinstance(each, widgets.Text) else []


@pytest.fixture
def quick_pictures(monkeypatch):
    """Drawing is most of the time of a move, and other tests look at it."""
    for module in (battles, games):
        monkeypatch.setattr(module, "picture", lambda result, **_: type(result).__name__.encode())


@pytest.fixture
def in_notebook(monkeypatch):
    monkeypatch.setattr(progress, "_in_notebook", lambda: True)
    monkeypatch.setattr(answer, "_PATIENCE_SECONDS", 0)


@pytest.fixture
def tab(quick_pictures):
    """The tab for whole games, set to a few quick ones."""
    panel = er.explore(board="classic")
    for name, value in (("Bots", "greedy"), ("Games", 40), ("Players", 3)):
        control(panel, name).value = value
    return panel


@pytest.mark.slow
@pytest.mark.parametrize("rules", er.presets(dice_only=False))
def test_every_control_goes_through_every_value_and_back(rules, quick_pictures):
    panel = er.explore(rules, attackers=4, defenders=3)
    first = shown(panel)
    assert percent(er.battle(4, 3, rules).win) in first
    movable = [each for each in controls(panel) if other_values(each) and not each.disabled]
    assert len(movable) >= 6
    for each in movable[1:]:  # the first is the list of rules, which replaces the others
        start = each.value
        for value in other_values(each):
            each.value = value
            if panel.battle is None:
                assert "to win" not in shown(panel)
                assert not pictures(panel)
            else:
                assert f"{percent(panel.battle.win)}  to win" in shown(panel)
            assert not PYTHON_ADVICE.search(shown(panel)), (each.description, value)
            each.value = start
            assert shown(panel) == first, (each.description, value)


@pytest.mark.slow
def test_every_set_of_rules_is_drawn_and_keeps_the_armies():
    panel = er.explore(attackers=5, defenders=4)
    first = shown(panel), pictures(panel)
    for rules in [*er.presets(dice_only=False), "classic"]:
        control(panel, "Rules").value = rules
        assert panel.battle.win == er.battle(5, 4, rules).win
        assert len(pictures(panel)) == (rules != "overwhelm")
    assert (shown(panel), pictures(panel)) == first


def test_each_control_reaches_the_battle(quick_pictures):
    panel = er.explore()
    control(panel, "infantry").value = 12
    [each for each in controls(panel) if isinstance(each, widgets.IntSlider)][2].value = 7
    control(panel, "defender-sees-roll").value = True
    control(panel, "Changes").value = "attacker_sides=8"
    control(panel, "Stop at").value = 2
    control(panel, "Count the unit that stays behind").value = True
    rules = er.load_rules("classic", "defender-sees-roll", attacker_sides=8)
    assert panel.battle.win == er.battle(12, 7, rules, stop_at=2, on_territory=True).win
    for numbers, exact in (("floats", False), ("exact if quick", True), ("exact", True)):
        control(panel, "Numbers").value = numbers
        assert panel.battle.exact == exact


def test_other_rules_bring_their_own_units(quick_pictures):
    panel = er.explore(attackers=4, defenders=3)
    control(panel, "Rules").value = "clone-wars"
    control(panel, "tank").value = 1
    control(panel, "Play").value = "weakest"
    assert panel.battle.win == er.battle("4 guys + 1 tank", 3, "clone-wars", play=("weakest", "optimal")).win
    assert "roll 3 guys" in shown(panel)


@pytest.mark.parametrize(("rules", "count"), [("classic", 250), ("elite", 75)])
def test_a_number_is_taken_as_typed(rules, count, quick_pictures):
    panel = er.explore(rules)
    control(panel, "infantry").value = count
    assert panel.battle.attackers.total == count
    assert next(each for each in controls(panel) if isinstance(each, widgets.IntSlider)).value == count


def test_both_sides_dying_is_a_third_outcome(quick_pictures):
    text = shown(er.explore("hit-rolls", attackers=1, defenders=1))
    # Of 36 rolls, 4 kill the defender alone, 10 the attacker alone, and 2 both.
    assert re.search(r"25.00%\s+to win.*Defender wins:\s+62.50%.*Both sides die:\s+12.50%", text)


@pytest.mark.slow
def test_overwhelm_shows_the_cards_and_has_no_use_for_the_dice_controls():
    panel = er.explore("overwhelm", attackers=1100, defenders="1,000")
    assert panel.battle.win == er.games.overwhelm.battle(1100, 1000).win
    assert "How often to play each card" in shown(panel)
    assert control(panel, "Stop at").disabled
    control(panel, "Rules").value = "classic"
    assert not control(panel, "Stop at").disabled


def test_the_second_tab_opens_on_the_board_that_goes_with_the_rules(quick_pictures):
    panel = er.explore("overwhelm")
    tabs = next(each for each in panel.children if isinstance(each, widgets.Tab))
    tabs.selected_index = 1
    assert [control(panel._games, name).value for name in ("Board", "Rules")] == ["overwhelm"] * 2


def test_a_refusal_replaces_the_answer_and_names_the_control(quick_pictures):
    panel = er.explore("thrones", exact=True)
    control(panel, "castle").value = control(panel, "terrain").value = True
    assert panel.battle is None
    assert "Untick one" in shown(panel)
    control(panel, "terrain").value = False
    assert "14.91%" in shown(panel)
    control(panel, "infantry", 1).value = -3
    assert "“infantry” under Defender must be at least 0" in shown(panel)
    control(panel, "infantry").value = 10**7
    control(panel, "infantry", 1).value = 10**7
    assert "Set Numbers to floats" in shown(panel)


def test_floats_are_chosen_by_cost_and_say_so(quick_pictures):
    panel = er.explore(attackers=30_000, defenders=30_000)
    assert not panel.battle.exact
    assert "since fractions would be slow" in shown(panel)


@pytest.fixture
def endless(monkeypatch):
    """Makes 11 attackers a battle that is never solved. The event is set once it is under way."""
    begun = threading.Event()

    def battle(attackers, *others, **options):
        if attackers == {"infantry": 11}:
            for _ in progress.track(range(10**9), "Counting"):
                begun.set()
        return er.battle(attackers, *others, **options)

    monkeypatch.setattr(battles, "battle", battle)
    return begun


@pytest.mark.parametrize("way_out", ["Stop", "infantry"])
def test_a_long_solve_shows_that_it_is_working_until_it_is_ended(way_out, in_notebook, endless):
    panel = er.explore()
    assert panel.battle
    control(panel, "infantry").value = 11
    assert endless.wait(30)
    assert "Solving" in shown(panel)
    assert ("56.76%" in shown(panel), pictures(panel), progress._painters) == (False, [], [])
    assert control(panel, "Stop").layout.display is None
    if way_out == "Stop":
        control(panel, "Stop").click()
        assert panel.battle is None
        assert "Stopped" in shown(panel)
    else:
        control(panel, "infantry").value = 12
        assert panel.battle.win == er.battle(12, 10).win
    assert control(panel, "Stop").layout.display == "none"


def test_an_interrupt_or_a_bug_leaves_no_old_answer(monkeypatch, quick_pictures):
    def fail(*_, **__):
        raise fault

    panel = er.explore()
    monkeypatch.setattr(battles, "battle", fail)
    fault = KeyboardInterrupt()
    control(panel, "infantry").value = 11
    assert (panel.battle, "Stopped" in shown(panel), "%" in shown(panel)) == (None, True, False)
    fault = ZeroDivisionError("no dice")
    with pytest.raises(ZeroDivisionError):
        control(panel, "infantry").value = 12
    assert "ZeroDivisionError: no dice" in shown(panel)


def test_games_are_played_only_when_asked_and_any_change_clears_them(tab):
    assert (tab.games, [each.scene["title"] for each in scenes(tab)]) == (None, ["Classic"])
    expected = er.simulate(players=3, games=40, bots="greedy")
    rules = control(tab._games, "Rules")
    rules.value = "classic"  # which has options to tick
    for each in list(controls(tab._games)):
        start = getattr(each, "value", None)
        for value in other_values(each) if each is not rules else ():
            if tab.games is None:
                control(tab, "Play games").click()
            assert tab.games.wins == expected.wins
            each.value = value
            is_cleared = each.description not in ("Colour by", "Game number")
            assert (tab.games is None) == ("sampled" not in shown(tab)) == is_cleared
            assert not PYTHON_ADVICE.search(shown(tab))
            each.value = start


@pytest.mark.slow
@pytest.mark.parametrize("rules", er.presets(dice_only=False))
def test_every_set_of_rules_plays_whole_games(tab, rules):
    board = rules if rules in ("thrones", "clone-wars", "overwhelm") else "classic"
    settings = {"Board": board, "Rules": rules, "Players": "the usual number", "Games": 2, "Most rounds": 3}
    for name, value in settings.items():
        control(tab._games, name).value = value
    control(tab, "Play games").click()
    assert tab.games == er.simulate(board, rules, games=2, bots="greedy", max_rounds=3)
    assert not PYTHON_ADVICE.search(shown(tab))


@pytest.mark.slow
def test_a_study_and_a_replay_use_the_controls():
    panel = er.explore("classic with cards=none", board="classic")
    settings = {"Changes": "units_each=3", "Bots": "greedy", "Games": 100, "Players": 2, "Seed": 5}
    for name, value in (settings | {"Game number": 7}).items():
        control(panel._games, name).value = value
    rules = er.load_rules("classic", cards="none", units_each=3)
    played = er.simulate("classic", rules, players=2, games=100, bots="greedy", seed=5)
    control(panel, "Study balance").click()
    assert panel.games.wins == er.balance("classic", rules, players=2, games=100, bots="greedy", seed=5).wins
    assert panel.games.verdicts[0] in shown(panel)
    assert len(pictures(panel._games)) == len(scenes(panel)) == 1
    control(panel, "Watch a game").click()
    assert panel.games.moves == played.game(7).moves
    scenes(panel)[0].move = 1
    assert scenes(panel)[0].moment.story == played.game(7).at(1).story
    control(panel, "Game number").value = 8
    assert panel.games.moves == played.game(8).moves and "The balance of" in shown(panel)
    control(panel, "Seed").value = 6
    assert panel.games is None and "game" not in scenes(panel)[0].scene


def test_stopping_shows_the_games_played_so_far(tab, in_notebook, monkeypatch):
    def step(job):
        job.stopping |= any(task.done and task.total == 10**6 for task in job._tasks)
        carry_on(job)

    carry_on = answer.PanelJob.step
    monkeypatch.setattr(answer.PanelJob, "step", step)
    control(tab, "Games").value = 10**6
    control(tab, "Play games").click()
    assert 0 < tab.games.games < 10**6
    assert "until you stopped them" in shown(tab)


def test_a_map_file_is_read_afresh_for_each_run(tab, tmp_path):
    control(tab, "Board").value = "a map file"
    assert "under Map file" in shown(tab)
    assert not scenes(tab)
    path = tmp_path / "mine.toml"
    control(tab, "Map file").value = str(path)
    for name in ("First draft", "Second draft"):
        path.write_text(TRIANGLE.format(name))
        control(tab, "Play games").click()
        assert f"games on {name}" in shown(tab)
        assert tab._games._map.result.name == name
    control(tab, "Players").value = 5
    control(tab, "Play games").click()
    assert "Lower Players" in shown(tab)
    given = er.explore(board=path)
    assert control(given, "Board").value == "Second draft (yours)"
    for name, value in (("Bots", "greedy"), ("Games", 2), ("Players", 2)):
        control(given, name).value = value
    path.write_text(TRIANGLE.format("Third draft"))
    control(given, "Play games").click()
    assert "games on Third draft" in shown(given)
    path.write_text(TRIANGLE.format("Fourth draft"))
    control(given, "Draw the map").click()
    assert (scenes(given)[0].scene["title"], given.games) == ("Fourth draft", None)
    control(given, "Play games").click()
    path.write_text(TRIANGLE.format("Broken draft").replace('"D"]', '"Nowhere"]'))
    control(given, "Draw the map").click()
    assert given.games is None and "Nowhere" in shown(given)


def test_a_number_that_arrives_after_a_change_of_rules_still_counts(quick_pictures):
    box = control(panel := er.explore(), "infantry")
    control(panel, "Rules").value = "clone-wars"
    box.value = 25
    assert str(panel.battle.attackers) == "25 guys"


def test_each_colour_is_explained_and_a_blank_map_says_why(tab):
    said = {}
    for name in control(tab, "Colour by").options:
        control(tab, "Colour by").value = name
        [layer] = scenes(tab)[0].scene["layers"]
        said[name] = layer["about"]
        assert any(layer["fills"]) != ("Nothing is coloured, because this board has no" in said[name])
    assert len(set(said.values())) == len(said)
    assert "no starting owners" in said["owner"] and said["trade"].endswith("It is 0 wherever it applies.")


def test_the_bar_shows_compiling_first_and_then_follows_the_stages():
    job = answer.PanelJob("Studying")
    with progress.shown_on(job.working), progress.working("Study", 10) as study:
        study.stage = (5, 200)
        with progress.working("Playing games", 200) as playing:
            with compiling._announced():
                assert "Compiling" in job.line() and "value=" not in job.line()
            playing.done = 100
            assert 'value="0.250"' in job.line()
        assert 'value="0.250"' in job.line()


def test_a_missing_extra_names_the_way_out(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    with pytest.raises(er.ExactRiskError, match=r"pip install .*\[lab\]"):
        er.explore()
