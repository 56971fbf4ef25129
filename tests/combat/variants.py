"""Small random variants and armies, for checks against the brute-force solver."""

from hypothesis import strategies as st

import exactrisk as er

PLAYS = st.sampled_from(["optimal", "optimal", "strongest", "weakest"])
DICE = st.sampled_from([1, 2, 2, 3, 3, 4, [2, 2, 5], {"weights": [3, 1, 2]}])
EACH_STEP = [
    {"do": "add", "amount": 1, "ranks": [1]},
    {"do": "add", "amount": -2, "ranks": [1]},
    {"do": "add", "amount": 1, "ranks": [2]},
    {"do": "add", "amount": 2},
    {"do": "clamp", "low": 2, "high": 3},
    {"do": "drop"},
    {"do": "drop", "end": "highest"},
    {"do": "extra"},
    {"do": "sort"},
    {"do": "upgrade", "sides": 3},
]
STEPS = st.lists(st.sampled_from(EACH_STEP), max_size=2)


@st.composite
def variants(draw, kinds=3, choices=True):
    """Elite's three units, with any dice and any reading."""
    settings = {
        "ties": draw(st.sampled_from(["defender", "attacker", "nobody"])),
        "pairs": draw(st.sampled_from([None, None, 1, 2])),
        "casualties": draw(st.sampled_from(["die", "owner", "winner"])),
        "fewer_dice": choices and draw(st.booleans()),
        "occupy": draw(st.sampled_from([True, True, True, False])),
    }
    for role in ("attacker", "defender"):
        settings |= {
            f"{role}_dice": draw(st.integers(1, 3)),
            f"{role}_sides": 2,
            f"{role}_steps": draw(STEPS),
        }
    for unit in ("infantry", "cavalry", "artillery")[:kinds]:
        settings |= {
            f"{unit}_attack": draw(DICE),
            f"{unit}_defence": draw(DICE),
            f"{unit}_cost": draw(st.integers(1, 2)),
        }
    order = draw(st.sampled_from(["attacker", "attacker", "defender", "roll"])) if choices else "attacker"
    if order != "roll":
        settings["commits_first"] = order
    elif settings["ties"] != "nobody":  # the brute force would try every table of replies
        settings["defender_sees_roll"] = True
    return er.load_rules("elite", **settings)


def armies(most=4):
    """Mixed armies, as counts."""
    names = st.lists(st.sampled_from(["infantry", "cavalry", "artillery"]), min_size=1, max_size=most)
    return names.map(lambda listed: {name: listed.count(name) for name in listed})
