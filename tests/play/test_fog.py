"""No bot can see what its seat cannot: with the hidden part changed, it makes the same move."""

from random import Random

import pytest

import exactrisk as er
from analysis.designs import SALT_BOARD, SALT_IN_FULL
from exactrisk.boards import Border
from exactrisk.play.bots import roster
from exactrisk.play.bots.view import View
from exactrisk.play.compiled import api
from exactrisk.play.moves import NEUTRAL, NOWHERE, Phase
from exactrisk.play.plain import hiding, holdings, territories
from exactrisk.play.sampling.run import Run
from tests.combat.phases.systems import loaded
from tests.play import strategies
from tests.play.tables import Table, line

ROW = line(("red", 3), ("blue", 2), ("blue", 7), ("green", 4), (None, 1))


@pytest.mark.parametrize(
    ("fog", "owners", "units"),
    [
        ("none", ["red", "blue", "blue", "green", None], [3, 2, 7, 4, 1]),
        ("light", ["red", "blue", "blue", "green", None], [3, 2, None, None, None]),
        ("medium", ["red", "blue", None, None, None], [3, 2, None, None, None]),
    ],
)
def test_what_a_view_shows(fog, owners, units):
    view = Table(ROW, fog=fog).view
    assert ([*map(view.owner, "ABCDE")], [*map(view.units, "ABCDE")]) == (owners, units)
    assert view.rivals == ("blue", "green")


def test_a_view_border_and_an_ally_each_show_more():
    assert Table(ROW.edited(add=Border("A", "D", type="view")), fog="medium").view.units("D") == 4
    assert Table(ROW, fog="medium", teams=[[1, 3]]).view.units("C") == 7


def test_allies_share_what_their_powers_show():
    powers = {"spies": {"seat": 3, "borders": [{"type": "view", "from": ["A"], "to": ["E"]}]}}
    board = line(("green", 1), ("red", 1), ("blue", 1), ("blue", 1), ("blue", 6))
    rules = loaded({"format": 1, "extends": "classic", "powers": powers})
    view = Table(board, rules, ["red", "blue", "green"], fog="medium", teams=[[1, 3]]).view
    assert (view.me, view.units("D"), view.units("E")) == ("red", None, 6)


def otherwise(match, now, random):
    """A position that differs only in what the seat to move may not know. Every seat stays in the game."""
    other, living = now.copy(), territories.living(match, now)
    rivals = [seat for seat in living if not match.are_allies(now.to_move, seat)]
    for t in hiding.out_of_sight(match, now):
        is_free = t not in now.markers and all(at != t for at, _ in now.guests)
        other.units[t] = match.plain(random.randint(1, min(match.caps[t], 9))) if is_free else now.units[t]
        if is_free and hiding.fog(match, now) == "medium":
            other.owners[t] = random.choice([*rivals, NEUTRAL])
            other.owners[t] = other.owners[t] if territories.living(match, other) == living else now.owners[t]
    for seat in rivals:
        other.missions[seat] = (
            NOWHERE if now.missions[seat] == NOWHERE else random.randrange(len(match.missions))
        )
        other.powers[seat] = holdings.powers_of(match, other, seat)
    return other


def all_that_is_shown(view):
    places, seats = view.board.territories, view.seats
    by_place = [
        [ask(name) for name in places] for ask in (view.owner, view.units, view.army, view.room, view.targets)
    ]
    plain = [getattr(view, name) for name, each in vars(View).items() if isinstance(each, property)]
    return by_place, [view.powers(seat) for seat in seats], plain


def check(run, every):
    """Return the number of positions that had something to hide."""
    match, now, random, changed = run.match, run.first_position(0), Random(1), 0
    for number, _ in enumerate(run.moves(0, now)):
        if number % every or now.phase in (Phase.DRAW, Phase.OVER) or number > 40 * every:
            continue
        other = otherwise(match, now, random)
        if not hiding.out_of_sight(match, now):
            continue
        changed += other != now
        views = [View(match, each, None, None) for each in (now, other)]
        assert all_that_is_shown(views[0]) == all_that_is_shown(views[1])
        for bot in ("planner", "greedy", "random"):
            asked = [roster.player(match, bot, Random(1))(each) for each in (now, other)]
            played = [
                next(api.steps(match, [bot] * len(match.seats), each, 1, 99))[0] for each in (now, other)
            ]
            assert asked[0] == asked[1] and played[0] == played[1], bot
    return changed


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        ("classic", "classic with fog=light, victory=missions"),
        ("classic", "classic with fog=medium, victory=capitals"),
        ("thrones", "thrones"),
        ("clone-wars", "clone-wars with fog=medium"),
        ("overwhelm", "overwhelm with fog=medium"),
        (SALT_BOARD, SALT_IN_FULL),
    ],
)
def test_changing_what_is_hidden_changes_no_move(board, rules):
    assert check(Run.of(board, rules, 4, "planner", 1, 8), 9) > 3


@pytest.mark.slow
def test_the_same_holds_under_random_rules():
    runs = (strategies.random_run(seed, ["random", "planner"]) for seed in range(80))
    assert sum(check(run, 3) for run in runs if run.match.sight) > 100


def test_without_fog_the_same_changes_would_show():
    run = Run.of("classic", er.load_rules(fog="medium", units_each=3), 4, "planner", 1, 8)
    clear = Run.of("classic", er.load_rules(units_each=3), 4, "planner", 1, 8).match
    now, differs = run.first_position(0), []
    for _, _ in zip(run.moves(0, now), range(200), strict=False):
        if now.phase in (Phase.PLACE, Phase.ATTACK):
            other = otherwise(run.match, now, Random(1))
            differs.append(api.choose(clear, now, "planner") != api.choose(clear, other, "planner"))
    assert any(differs)
