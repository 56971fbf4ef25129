"""A small case of each experiment. The tests play these again, to show that the kept results are still true."""

from analysis.studies import classic, clone_wars, elite, overwhelm, thrones

_BOARDS = range(1, 3)
SAMPLES = (
    (classic.rows, "classic", 4, "planner", 20, 1),
    (classic.seat_price, "classic", 2, "greedy", 24, 1),
    (classic.skill, "elite", 2, "planner-cautious", 20, 1),
    (classic.deal_share, "classic", 2, 3, 1),
    (classic.continent_worth, 4, "greedy", 8, 1),
    (elite.lone_buyer, (), ("cavalry", "artillery"), 2, "planner", 20, 1),
    (clone_wars.played, _BOARDS, 4, "planner", 1, 1),
    (clone_wars.without_tanks, _BOARDS, 4, 0),
    (clone_wars.evened, _BOARDS, 4, "planner", 1, 2),
    (thrones.played, _BOARDS, 4, "greedy"),
    (thrones.contest_of_powers, _BOARDS, 4, 2),
    (thrones.trade_against_land, _BOARDS, 4),
    (overwhelm.played, _BOARDS, 3),
    (overwhelm.watched, _BOARDS, 2),
)
