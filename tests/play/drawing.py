"""Random boards and rules files, from the whole language. The plain searches read a file before it is `written`."""

import copy
import tempfile
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

import tomli_w

import exactrisk as er
from exactrisk.boards import Board, Bonus, Border, Road, Territory
from exactrisk.rules.tables.terrain import Kind
from tests.boards.plain_ground import cap_of
from tests.combat.phases.plain import KEYS, ROLES
from tests.combat.phases.systems import system
from tests.combat.variants import EACH_STEP
from tests.play.positions import OWNERS

REROLLS = [{"do": "reroll", "faces": [1]}, {"do": "reroll", "faces": [1, 2], "count": 1}]
UNTIL_IT_CHANGES = {"do": "reroll", "faces": [1], "repeat": True}
STEPS = [
    *EACH_STEP,
    {"do": "upgrade", "sides": 3, "count": 2},
    {"do": "extra", "count": 2},
    {"do": "drop", "count": 2, "end": "lowest"},
    {"do": "clamp", "low": 2},
    {"do": "clamp", "high": 2},
]
# Dice that explode without limit take only steps that keep them in order, and sums only those that keep them all.
ENDLESS_SUMS = [{"do": "add", "amount": 1, "ranks": [1]}, {"do": "add", "amount": 1}, {"do": "sort"}]
ENDLESS_SUMS += [{"do": "upgrade", "sides": 3}]
ENDLESS_PAIRS = [*ENDLESS_SUMS, {"do": "extra"}, {"do": "drop"}]
LOADED = [[1, 3], [2, 2, 3], {"weights": [2, 1]}, {"weights": [1, 2], "faces": [2, 4]}]
RESHAPING = {"snap": [0.07, 0.19], "win_power": [1.3, 2], "trim": [0.11, 0.23], "outcome_power": [1.8, 3]}
ALLIES = {"red": ("red", "green"), "blue": ("blue",)}
# The settings that the searches written from the docs know.
PLAYING = {
    "minimum_income": [0, 1],
    "maximum_income": [1],
    "territories_per_unit": [0, 2],
    "usual_scoring": ["clone-wars", "overwhelm", "thrones"],
    "keep_empty": [False],
    "max_units": [3, 4],
    "fortify": ["adjacent", "connected", "unlimited", "none"],
    "fortify_units": [["ant"], ["bee", "cat"]],
    "victory": ["domination", "capitals", "areas", "3/4"],
    "seat_order": [["blue", "red"], ["blue", "red"], "clockwise"],
    "units_each": [1, 2],
    "neutral_units": [1, 2],
    "terrain_neutrals": [1, 2],
}
# Those that only the plain engine knows.
ENGINE = {
    "cards": ["rising", "fixed", [1, 2]],
    "card_cap": [1],
    "territory_bonus": [0, 1],
    "unit_cards": [True],
    "movement": ["step", "step", "marker"],
    "power_penalty": [1],
    "power_garrison": [0, 1],
}
SETTING_UP = {
    "dealt_kinds": [["countryside", "forest"]],
    "units_each": [1, [2, 1]],
    "starting_units": [2, 3],
    "neutral_share": ["1/5"],
}
SCORING = {
    "scoring": ["classic", "thrones", "thrones", "clone-wars"],
    "pays_bonuses": [True, False],
    "regions_by_size": [True],
    "count_settlements": [True],
    "land_trade": [1, -1],
    "sea_trade": [1],
}
SHOWDOWN = {
    "card_table": [
        [[1, -1], [-1, 1]],
        [[1, 1], [-1, -1]],
        [[1, 0, -1]],
        [[1, 0], [0, 1], [-1, -1]],
        [[1, 1, -1], [-1, 0, 1], [0, -1, 1]],
    ],
    "winner_loss": ["0", "1/3", "3/4", "1"],
    "loser_loss": ["0", "1/3", "1"],
    "rounding": ["nearest", "down", "up"],
    "max_rolls": [0, 1, 1, 2],
    "face_2": [0, "reroll"],
}


class Case(NamedTuple):
    """`file` says it all in one piece. `files` say the same as a user might, and the last is the one to load."""

    board: Board
    file: dict
    files: dict

    def rules(self):
        with tempfile.TemporaryDirectory() as folder:
            for name, file in self.files.items():
                (path := Path(folder) / name).write_text(tomli_w.dumps(file))
            return er.load_rules(path)


def some(draw, choices, chance=0.25):
    return {key: draw.choice(each) for key, each in choices.items() if draw.random() < chance}


def mechanics(file):
    return {phase["mechanic"] for phase in file["phases"]}


def is_endless(file):
    tables = (file, file.get("attacker", {}), file.get("defender", {}), file["units"]["ant"])
    return any(table.get("explode") == "always" for table in tables)


def bonuses_of(file):
    sides = [bonus for role in ROLES for bonus in file[role].get("bonus", [])]
    return [*sides, *(unit["bonus"] for unit in file["units"].values() if "bonus" in unit)]


def drawn_rules(draw, paired=False):
    """Any combat system. Half have only paired dice, where there is most to choose."""
    paired = paired or draw.random() < 0.5
    while True:
        file, sides, _ = system(draw.randrange(10**9))
        if not paired or mechanics(file) == {"paired"}:
            break
    file |= {"occupy": True, "stay_behind": draw.choice([1, 1, 0, 2]), "turn": {"purchases": "none"}}
    if "paired" in mechanics(file):
        file |= {key: True for key in ("fewer_dice", "defender_sees_roll") if draw.random() < 0.4}
        if file.get("defender_sees_roll"):
            file.pop("commits_first", None)
    if paired and draw.random() < 0.4:  # rounds, and whole battles, in which nothing happens
        file |= {"ties": "nobody"} | draw.choice([{}, {}, {"rounds": 1}, {"rounds": 2}])
        file["units"]["ant"] |= {"attack": draw.choice([1, 2]), "defence": draw.choice([1, 2])}
    if len(file["phases"]) > 1 or "dice" in file["units"]["ant"]:  # the plain search throws every die
        file.pop("explode", None)
    if draw.random() < 0.5:
        for unit in file["units"].values():
            unit.pop("hit_points", None)
    return file, sides


def vary_units(draw, file):
    """Most games have only the first kind of unit, so it must be able to have any key."""
    units = file["units"]
    if "first_strike" in units["cat"] and draw.random() < 0.6:
        units["ant"], units["cat"] = units["cat"], units["ant"]
    for unit in units.values():
        if "target" in mechanics(file) and draw.random() < 0.4:
            for key in ("hits_on", "attack_hits_up_to", "defence_hits_up_to"):
                unit.pop(key, None)
            high, low = (
                {"attack_hits_on": 2, "defence_hits_on": 3},
                {"attack_hits_on": 3, "defence_hits_up_to": 1},
            )
            unit |= draw.choice([{"hits_up_to": 1}, {"hits_on": 3, "attack_hits_on": 2}, high, low])
    if draw.random() < 0.1 and "paired" in mechanics(file):
        file["attacker"]["dice"] = max(2, file["attacker"]["dice"])
        file["defender"].setdefault("bonus", []).append({"more_dice": -1, "when": "outnumbering"})


def tie_dice_to_units(file, everywhere):
    """`casualties = "die"`, in the file or in its paired phases."""
    for table in (*file["units"].values(), *file["phases"]):
        table.pop("dice", None)
        table.pop("dice_each", None)
    for table in [file] if everywhere else [p for p in file["phases"] if p["mechanic"] == "paired"]:
        table["casualties"] = "die"


def keep_plain_dice(file):
    """Only these can be reshaped."""
    file["phases"] = [{"mechanic": "paired"}]
    for key in ("rounds", "min_attackers", "attacker_keeps", "if_both_die", "match_dice"):
        file.pop(key, None)
    for table in (*file["units"].values(), file["attacker"], file["defender"]):
        for key in ("hit_points", "bonus", "first_strike"):
            table.pop(key, None)
    for unit in file["units"].values():
        unit.pop("dice", None)
    if file.get("ties") == "both":
        file["ties"] = "attacker"


def keep_to_endless_dice(file):
    """Without what rules.md refuses for dice that explode without limit."""
    file.pop("defender_sees_roll", None)
    file["units"]["ant"] |= {key: 2 for key in KEYS if file["units"]["ant"][key] == 1}
    if file.get("loser_loses") == "difference":
        file["loser_loses"] = 1
    for table in (file, *file["phases"]):
        if table.get("casualties") == "die":
            table["casualties"] = "owner"


def drawn_steps(draw, file, steps, rerolls):
    for role, key in product(ROLES, ("steps", "final_steps")):
        if draw.random() < (0.5 if file["casualties"] == "die" else 0.25):
            chosen = draw.choices(steps, k=draw.randint(1, 2))
            if rerolls and draw.random() < 0.4:
                chosen.insert(draw.randint(0, len(chosen)), draw.choice(rerolls))
            file[role] |= {key: chosen, "sides": 2}
    for bonus in bonuses_of(file):
        if draw.random() < 0.3 and "units" not in bonus:
            bonus["steps"] = [draw.choice([*steps, *rerolls])]
            for role in ROLES:
                file[role]["sides"] = 2


def drawn_dice(draw):
    """Any combat system, with any dice and any steps."""
    reshaped, endless = draw.random() < 0.12, draw.random() < 0.15
    file, sides = drawn_rules(draw, paired=reshaped)
    vary_units(draw, file)
    used, ant = mechanics(file), file["units"]["ant"]
    if "paired" in used and draw.random() < 0.2:
        tie_dice_to_units(file, everywhere=reshaped or draw.random() < 0.5)
    if reshaped:
        keep_plain_dice(file)
        file["reshape"] = some(draw, RESHAPING, 0.7) or {"win_power": 1.3}
    file["modifiers"] = draw.choice(["roll", "sides", *["highest"] * bool(used & {"paired", "sums"})])
    if used == {"rate"}:
        return file, sides
    if endless or (len(file["phases"]) == 1 and "dice" not in ant and draw.random() < 0.12):
        for table in draw.sample([file, ant, file["attacker"], file["defender"]], draw.choice([1, 1, 2])):
            table["explode"] = draw.choice([1, 0]) if "explode" in file else "always" if endless else 1
    if endless:
        keep_to_endless_dice(file)
    is_fair = not any("explode" in table for table in (file, ant, file["attacker"], file["defender"]))
    if draw.random() < 0.2:
        is_fair, ant[draw.choice(KEYS)] = False, draw.choice(LOADED)
    if not is_fair and file["modifiers"] == "sides":
        file["modifiers"] = "roll"
    for role, key in zip(ROLES, KEYS, strict=True):
        if draw.random() < 0.15:
            file[role]["sides"] = draw.choice(["d2", "d3"] if is_fair else [3, *LOADED])
            del ant[key]
        if file["modifiers"] == "roll" or used & {"paired", "sums"}:
            file[role] |= some(draw, {"modifier": [1, -1]}, 0.1)
    if endless and file["modifiers"] == "highest":  # a penalty could put the highest die below another
        file["modifiers"] = "roll"
    if endless and used & {"paired", "sums"}:
        drawn_steps(draw, file, ENDLESS_SUMS if "sums" in used else ENDLESS_PAIRS, [])
    elif used & {"paired", "sums"}:
        can_change = file["modifiers"] != "sides" and 1 not in (ant.get(key) for key in KEYS)
        drawn_steps(draw, file, STEPS, REROLLS + [UNTIL_IT_CHANGES] * can_change)
    return file, sides


def drawn_showdown(draw):
    """Armies of a few soldiers, so that the cards and the rounding matter."""
    table = {"recruit_table": draw.choice([[1, 2], [1, "reroll", 3], [0, 1, 1]]), "bonus": draw.randint(0, 3)}
    table |= {"token": draw.choice([1, 1, 2])} | some(draw, SHOWDOWN, 0.5)
    file = {"format": 1, "units": {"ant": {}}, "showdown": table, "stay_behind": draw.choice([0, 0, 1])}
    return file | some(draw, {"ties": ["attacker", "defender"]}, 0.5) | {"turn": {}}


def modifiers_of(border, file):
    """Those of the attacker and of the defender."""
    river = file.get("options", {}).get("river", {"attacker": {"modifier": -3}})
    attack, defence = (border.river * river.get(role, {}).get("modifier", 0) for role in ROLES)
    return border.attack + attack, border.defence + defence


def merit(border, file):
    attack, defence = modifiers_of(border, file)
    return border.type != "bombard", attack - defence


def drawn_ground(draw, file, rough):
    file["kinds"] = {"forest": {"defence": rough * draw.choice([1, 2, -1]), "cap": draw.choice([2, 3, 5])}}
    traits = dict.fromkeys(("port", "trades", "collects"), (True,)) | {"naval": [True, False], "cap": [0, 3]}
    file["kinds"] |= {
        "city": {"pays": draw.randint(0, 1)},
        "naval": {"cap": 3},
        "fort": some(draw, traits, 0.5),
    }
    if draw.random() < 0.7:
        return ["countryside"] * 7 + ["forest"] * 3 + ["city"]
    file["income"] = some(draw, SCORING, 0.4)
    if draw.random() < 0.4:
        link = some(draw, {"linked_by": ["border", "road", "sea"]}, 0.8)
        file["income"]["pairs"] = [{"kinds": ["city", "fort"], "pays": 1} | link]
    return ["countryside", "forest", "city", "city", "city", "fort", "fort"]


def drawn_board(draw, file, stacks):
    """Any ground, borders and bonuses. `stacks` are as in `position`, but the first has a unit to attack with."""
    names, turn, territories = "ABCD"[: len(stacks)], file["turn"], {}
    has_dice = "phases" in file
    rough = (has_dice and mechanics(file) != {"rate"}) or draw.random() < 0.05
    kinds = drawn_ground(draw, file, rough)
    if rough and draw.random() < 0.15:
        file["options"] = {"river": {draw.choice(ROLES): {"modifier": draw.choice([1, -1])}}}
    rivers = 0.5 if "options" in file else 0.05
    for name, (owner, count) in zip(names, stacks, strict=True):
        kind = draw.choice(kinds + ["naval"] * (name == "A") * (4 if "income" in file else 1))
        place = Territory(name, kind=kind, cap=draw.choice([*[None] * 6, 2, 4]), owner=OWNERS[owner])
        count = int(count) + file["stay_behind"] * (name == "A" or (owner != "-" and draw.random() < 0.7))
        region = draw.choice([None, "North", "North"])
        territories[name] = replace(place, units=min(count, cap_of(place, file)), region=region)

    def border(source, target, types, one_way):
        way = {key: rough * draw.choice([0, 0, 0, 0, 1, -1]) for key in ("attack", "defence")}
        way |= {"type": draw.choice(types), "river": rough and draw.random() < rivers}
        return Border(source, target, one_way=draw.random() < one_way, **way)

    usual, others = [*["normal"] * 4, "attack", "hyperspace"], ["bombard", "bombard", "fortify", "attack"]
    borders = [border(draw.choice(names[:at]), names[at], usual, 0.15) for at in range(1, len(names))]
    pairs = list(combinations(names, 2))
    for pair in draw.sample(pairs, draw.randint(0, min(2, len(pairs)))):
        extra = border(*draw.sample(pair, 2), others, 0.5)
        rivals = [merit(each, file) for each in borders if {each.source, each.target} == {*pair}]
        if merit(extra, file) not in rivals:  # a game may take either of two equals
            borders.append(extra)
    steps = [(each.source, each.target) for each in borders if each.type == "normal"]
    roads = [Road(step) for step in steps if draw.random() < (0.7 if "income" in file else 0.1)]
    member, site = draw.sample(names, 2)
    factory = draw.choice(
        ["standard", "standard", "universal", "universal", "autocapture", "autocapture-paying"]
    )
    bonuses = [
        Bonus("set", draw.sample(names, 2), draw.choice([1, 1, -1]), required=draw.choice([None, 1])),
        Bonus("mill", [member], draw.choice([1, 1, -1]), onto=site, factory=factory),
    ]
    bonuses = [bonus for bonus in bonuses if draw.random() < 0.35]
    if bonuses[1:] and draw.random() < 0.5:
        bonuses[1] = replace(bonuses[1], overrides=("set",))
    if turn.get("victory") == "areas":  # no seat starts with its area
        dealt = turn.get("setup") in ("deal", "draft")
        for number, seat in enumerate(("red", "blue"), 1):
            rivals = [t for t in territories.values() if dealt or t.owner not in ALLIES[seat]]
            area, seat = draw.choice(rivals), f"seat {number}" if dealt else seat
            territories[area.name] = replace(area, tags=(*area.tags, f"marked-{seat}"))
    for power in turn.get("powers", ()):
        territories["A"] = replace(territories["A"], tags=(*territories["A"].tags, f"site-of-{power}"))
    return Board(
        "Drawn",
        territories,
        borders=tuple(borders),
        roads=tuple(roads),
        kinds=(Kind("fort"),),
        declared=tuple(bonuses),
    )


def written(draw, file):
    """The same rules as they might be spread over a file to extend, options, and short forms."""
    top, base, option = copy.deepcopy(file), {"format": 1}, {}
    if draw.random() < 0.5:
        return {"drawn.toml": top}
    if "phases" in top:
        top["mechanic"] = top["phases"][-1].pop("mechanic")
        top["phases"][0] |= some(draw, {"name": ["charge"]})
        top["units"]["ant"] |= some(draw, {"plural": ["ants"]})
    for role in ROLES if "phases" in top else ():
        side, before, after = top[role], base.setdefault(role, {}), option.setdefault(role, {})
        if side["dice"] > 1 and draw.random() < 0.3:
            side["dice"], after["more_dice"] = side["dice"] - 1, 1
        if "steps" in side:
            before["steps"], after["steps"] = side["steps"][:1], side["steps"][2:]
            side["steps"] = side["steps"][1:2]
        if "bonus" in side:
            after["bonus"] = [side["bonus"].pop()]
        if "modifier" in side:
            side["modifier"], after["modifier"] = side["modifier"] - 1, 1
        side |= some(draw, {"cap": [1]}, 0.1)  # a battle takes a larger army as given
    if "modifier" in top.get("defender", {}) and draw.random() < 0.7:
        top["site"], top["kinds"]["hill"] = "hill", {"defence": option["defender"].pop("modifier")}
    if draw.random() < 0.3:
        top["caps"] = {draw.choice(["terrain", "forest"]): top["kinds"]["forest"].pop("cap")}
    for key in [key for key, value in top.items() if isinstance(value, str | int) and key != "format"]:
        if key != "site" and draw.random() < 0.5:
            draw.choice([base, option])[key] = top.pop(key)
    for key in list(top["turn"]):
        if draw.random() < 0.3:
            option.setdefault("turn", {})[key] = top["turn"].pop(key)
    options = {"house": option | {"group": "ours"}, "home": {"same_as": "house"}, "away": {"stay_behind": 9}}
    options |= top.get("options", {})
    top |= {"extends": "base.toml", "options": options, "with": [draw.choice(["house", "home"])]}
    return {"base.toml": base, "drawn.toml": top}


def drawn_case(draw, stacks, choices, showdown=False, **turn):
    """A board and rules, whose turn has some of these `choices`."""
    file = drawn_showdown(draw) if showdown else drawn_dice(draw)[0]
    seats = len({stack[0] for stack in stacks} - {"-"})
    choices = choices | {"seat_bonus": [[draw.randint(0, 1) for _ in range(seats)]]}
    file["turn"] |= {"minimum_income": draw.randint(0, 1), "cards": "none"} | some(draw, choices) | turn
    turn = file["turn"]
    if turn.get("round_limit", 1) is None:
        del turn["round_limit"]
    if seats > 2:
        turn["teams"] = draw.choice(["alternate", [[1, 3]]])
    if turn["cards"] == "none":
        turn.pop("card_cap", None)
    if turn.get("setup") == "board":
        turn.pop("neutral_share", None)
    if showdown:
        turn["movement"] = "marker"
        turn.pop("fortify_units", None)
        file["showdown"] |= some(draw, {"start": [2, 3]}, 1 if "setup" in turn else 0.4)
    if turn.get("movement") == "marker":
        turn.pop("keep_empty", None)
    return drawn_board(draw, file, stacks), file


def drawn_turn(draw):
    """The turn has any setting, and those that belong to the rest of a game must change nothing."""
    stacks = [f"r{draw.randint(2, 4)}", f"b{draw.randint(1, 2)}", draw.choice("bbr-") + draw.choice("012")]
    stacks += [draw.choice("rbg") + draw.choice("12")] * (draw.random() < 0.3)
    choices = {"movement": [*["conquest"] * 9, "step", "marker"], "purchases": ["all", "territories"]}
    choices |= {"round_limit": [1], "setup": ["board", "deal", "draft"], "powers": [["dragons"]]}
    choices = SETTING_UP | PLAYING | ENGINE | choices
    board, file = drawn_case(draw, stacks, choices, showdown=draw.random() < 0.04)
    return Case(board, file, written(draw, file))


def drawn_game(draw):
    rounds = draw.choice([1, 1, 1, 2, 2, None, None])
    stacks = [f"r{draw.randint(1, 3)}", f"b{draw.randint(1, 3)}"]
    stacks += [draw.choice("rbg-") + draw.choice("012") for _ in range(draw.randint(0, 3 - (rounds or 2)))]
    board, file = drawn_case(draw, stacks, PLAYING, round_limit=rounds)
    if not file["stay_behind"]:  # units could then walk in circles, which only the engine's search follows
        file["turn"].pop("keep_empty", None)
    return Case(board, file, written(draw, file))


def drawn_race(draw):
    """A game of showdowns."""
    stacks = [f"r{draw.randint(1, 4)}", f"b{draw.randint(1, 4)}"]
    stacks += [draw.choice("rbbg-") + draw.choice("012") for _ in range(draw.choice([0, 1, 1, 2, 2]))]
    choices = PLAYING | {"victory": ["areas", "3/4"], "fortify": ["none"]}
    del choices["units_each"]
    rounds = draw.choice([1, 2, 2, None, 5 - len(stacks)])
    board, file = drawn_case(draw, stacks, choices, showdown=True, round_limit=rounds)
    return Case(board, file, written(draw, file))


def drawn_engine_game(draw):
    """Mixed armies, a set-up, enough rounds for a set of cards, or else a plain position."""
    stacks = [f"r{draw.randint(1, 2)}", "b1", draw.choice("rbg-") + draw.choice("01")]
    choices, turn = PLAYING | ENGINE, {"round_limit": draw.choice([1, 1, 1, None])}
    if (shape := draw.random()) < 0.35:
        stacks = stacks[: draw.choice([2, 2, 3])]
        turn |= dict.fromkeys(("minimum_income", "maximum_income"), 4 - len(stacks))
        turn |= {"purchases": draw.choice(["all", "territories"])}
    elif shape < 0.6:
        stacks, choices = ["r1", "b1", "b1"], choices | SETTING_UP | {"victory": ["capitals", "areas"]}
        turn |= {"setup": draw.choice(["deal", "deal", "draft", "draft", "board"])}
    elif shape < 0.65:
        stacks = ["r1", "-0", "b1"]
        turn = {"round_limit": 4, "cards": draw.choice(ENGINE["cards"]), "minimum_income": 1, "max_units": 2}
    else:
        choices |= {"powers": [["others"], ["dragons"]], "starting_units": [2, 3]}
    board, file = drawn_case(draw, stacks, choices, showdown=shape > 0.35 and draw.random() < 0.2, **turn)
    return Case(board, file, written(draw, file))
