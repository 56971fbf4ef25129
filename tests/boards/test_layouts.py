"""The classic map, written here in each layout that people use, must come back as the classic map."""

import json

import pytest
import yaml

import exactrisk as er
from exactrisk.boards.formats.words import Words
from exactrisk.boards.loading import parse

CLASSIC = er.load_board("classic")
NEXT = {name: list(CLASSIC.graph[name]) for name in CLASSIC.territories}
HOME = {name: place.region for name, place in CLASSIC.territories.items()}
HOLDS = {bonus.name: list(bonus.territories) for bonus in CLASSIC.continents}
PAYS = {bonus.name: bonus.value for bonus in CLASSIC.continents}
ID = {name: number for number, name in enumerate(NEXT)}
GROUP = {name: number for number, name in enumerate(PAYS, 1)}
PAIRS = [[a, b] for a in NEXT for b in NEXT[a] if ID[a] < ID[b]]
WHOLE, UNPAID, BARE = "continents and bonuses", "continents", "borders"


def ids(names, first=0):
    return [ID[name] + first for name in names]


def slug(name):
    return name.lower().replace(" ", "-")


def check(board, holds):
    assert set(board.graph.edges) == set(CLASSIC.graph.edges)
    found = {bonus.name: (set(bonus.territories), bonus.value) for bonus in board.continents}
    assert found == {c: (set(HOLDS[c]), PAYS[c] * (holds == WHOLE)) for c in HOLDS if holds != BARE}
    assert board.reading.startswith("Read ")


TREES = {
    "bare": (BARE, NEXT),
    "bare text": (BARE, {t: ", ".join(NEXT[t]) for t in NEXT}),
    "bare pairs": (BARE, PAIRS),
    "bare objects": (BARE, {t: {"Neighbors": NEXT[t], "TopLeftX": 1} for t in NEXT}),
    "bare list": (UNPAID, [{"name": t, "continent": HOME[t], "adj": NEXT[t]} for t in NEXT]),
    "weights": (BARE, {"graph": {t: dict.fromkeys(NEXT[t], 1) for t in NEXT}}),
    "wrapped": (
        BARE,
        {"state": {"turn": 0, "players": []}, "board": {t: {"neighbours": NEXT[t]} for t in NEXT}},
    ),
    "continents on top": (
        WHOLE,
        {c: {"bonus": PAYS[c], "countries": {t: NEXT[t] for t in HOLDS[c]}} for c in HOLDS},
    ),
    "objects on top": (
        WHOLE,
        {
            c: {
                "bonus": PAYS[c],
                "countries": {t: {"card": "x", "border countries": NEXT[t]} for t in HOLDS[c]},
            }
            for c in HOLDS
        },
    ),
    "own keys": (UNPAID, {c: {t: NEXT[t] for t in HOLDS[c]} for c in HOLDS}),
    "own keys and bonus": (WHOLE, {c: {"bonus": PAYS[c]} | {t: NEXT[t] for t in HOLDS[c]} for c in HOLDS}),
    "lists on top": (UNPAID, {c: [{"name": t, "links": NEXT[t]} for t in HOLDS[c]] for c in HOLDS}),
    "list of continents": (
        WHOLE,
        [
            {"name": c, "value": PAYS[c], "lands": [{"name": t, "borders": NEXT[t]} for t in HOLDS[c]]}
            for c in HOLDS
        ],
    ),
    "nested index": (
        UNPAID,
        {
            "continents": [
                {
                    "name": c,
                    "territories": [{"index": ID[t], "name": t, "neighbors": ids(NEXT[t])} for t in HOLDS[c]],
                }
                for c in HOLDS
            ]
        },
    ),
    "rows": (
        WHOLE,
        {
            "territories": [[t, HOME[t], NEXT[t]] for t in NEXT],
            "continents": [[c, PAYS[c]] for c in PAYS],
            "layout": {t: [0.5, 0.1] for t in NEXT},
        },
    ),
    "side tables": (
        WHOLE,
        {
            "territories": list(NEXT),
            "continents": list(HOLDS),
            "borders": NEXT,
            "territory_to_continent": HOME,
            "continent_bonuses": PAYS,
        },
    ),
    "ids listed once": (
        WHOLE,
        {
            "data": "map",
            "continents": {str(GROUP[c]): ids(HOLDS[c]) for c in HOLDS},
            "connections": {str(ID[t]): [n for n in ids(NEXT[t]) if n > ID[t]] for t in NEXT},
            "continent_values": {str(GROUP[c]): PAYS[c] for c in PAYS},
            "continent_names": {str(GROUP[c]): c for c in PAYS},
            "country_names": {str(ID[t]): t for t in NEXT},
            "country_card": {str(ID[t]): 1 for t in NEXT},
            "wildcards": 2,
        },
    ),
    "pairs of ids": (
        WHOLE,
        {
            "continents": {str(GROUP[c]): ids(HOLDS[c]) for c in HOLDS},
            "connections": [ids(pair) for pair in PAIRS],
            "continent_values": {str(GROUP[c]): PAYS[c] for c in PAYS},
            "continent_names": {str(GROUP[c]): c for c in PAYS},
            "country_names": {str(ID[t]): t for t in NEXT},
        },
    ),
    "id, key and name": (
        WHOLE,
        {
            "continents": [{"id": slug(c), "name": c, "bonus": PAYS[c], "color": "#fff"} for c in PAYS],
            "territories": [
                {
                    "id": ID[t],
                    "key": slug(t),
                    "name": t,
                    "continent": slug(HOME[t]),
                    "neighbors": ids(NEXT[t]),
                }
                for t in NEXT
            ],
        },
    ),
    "member ids": (
        WHOLE,
        {
            "configuration": {"num_territories": 42},
            "continents": [{"name": c, "bonus": PAYS[c], "territory_ids": ids(HOLDS[c])} for c in PAYS],
            "territories": [{"id": str(ID[t]), "name": t, "neighbour_ids": ids(NEXT[t])} for t in NEXT],
        },
    ),
    "bonuses beside": (
        WHOLE,
        {
            "max_players": 4,
            "continent_bonuses": PAYS,
            "territories": [
                {"id": ID[t], "name": t, "continent": HOME[t], "adjacent": ids(NEXT[t])} for t in NEXT
            ],
        },
    ),
    "by place": (
        WHOLE,
        {
            "continents": [{"name": c, "armies": PAYS[c]} for c in PAYS],
            "countries": [
                {"name": t, "continent": GROUP[HOME[t]] - 1, "borders": ids(NEXT[t], 1)} for t in NEXT
            ],
        },
    ),
    "parallel lists": (BARE, {"territories": list(NEXT), "adjacency": [ids(NEXT[t]) for t in NEXT]}),
    "matrix": (
        BARE,
        {"countries": list(NEXT), "adjacency": [[int(b in NEXT[a]) for b in NEXT] for a in NEXT]},
    ),
    "node-link": (
        UNPAID,
        {
            "nodes": [{"id": t, "group": HOME[t]} for t in NEXT],
            "links": [{"source": a, "target": b} for a, b in PAIRS],
        },
    ),
    "both lists": (
        WHOLE,
        {
            "map": {
                "sectors": [{"id": slug(c), "name": c, "bonusArmies": PAYS[c]} for c in PAYS],
                "territories": [
                    {
                        "id": slug(t),
                        "name": t,
                        "sectorId": slug(HOME[t]),
                        "connectedTo": list(map(slug, NEXT[t])),
                    }
                    for t in NEXT
                ],
                "adjacencies": [{"fromTerritoryId": slug(a), "toTerritoryId": slug(b)} for a, b in PAIRS],
            }
        },
    ),
    "regions are territories": (
        WHOLE,
        {
            "Regions": [
                {"id": ID[t], "name": t, "superRegion": GROUP[HOME[t]], "neighbors": ids(NEXT[t])}
                for t in NEXT
            ],
            "SuperRegions": [{"id": GROUP[c], "name": c, "bonus": PAYS[c]} for c in PAYS],
        },
    ),
    "other words": (
        WHOLE,
        {
            "gebiete": [{"name": t, "grenzt": NEXT[t]} for t in NEXT],
            "erdteile": [{"name": c, "bonus": PAYS[c], "teile": HOLDS[c]} for c in PAYS],
        },
    ),
    "filed in lists": (
        WHOLE,
        {
            "continents": [{c: {"reward": PAYS[c], "countries": HOLDS[c]}} for c in PAYS],
            "countries": [{t: NEXT[t]} for t in NEXT],
        },
    ),
    "no list of territories": (
        WHOLE,
        {"continents": {c: [PAYS[c], HOLDS[c]] for c in PAYS}, "edges": [f"{a} - {b}" for a, b in PAIRS]},
    ),
    "neighbours as objects": (
        WHOLE,
        {
            "continents": PAYS,
            "territories": {
                t: {"continent": HOME[t], "neighbors": [{"name": n} for n in NEXT[t]]} for t in NEXT
            },
        },
    ),
}


@pytest.mark.parametrize("layout", TREES)
def test_json_and_yaml(layout):
    holds, tree = TREES[layout]
    for text, name in ((json.dumps(tree), "map"), (yaml.safe_dump(tree, sort_keys=False), "map.yml")):
        board = parse(text.encode(), name)
        check(board, holds)
        assert [fault for fault in board.file_faults if "`state`" not in fault] == []


def lines(line, head=None, top=""):
    groups = ([head(c)] * bool(head and head(c)) if head else [] for c in HOLDS)
    return top + "\n".join(
        x for c, first in zip(HOLDS, groups, strict=True) for x in (*first, *map(line, HOLDS[c]))
    )


def matrix(mark, gap=",", half=False):
    cells = ([mark(b in NEXT[a] and not (half and ID[b] < ID[a])) for b in NEXT] for a in NEXT)
    return "\n".join(
        [gap.join(["", *NEXT]), *(gap.join([a, *row]) for a, row in zip(NEXT, cells, strict=True))]
    )


def commas(*cells, gap=","):
    return gap.join(str(c) for cell in cells for c in (cell if isinstance(cell, list) else [cell]))


def xml(tag, *inside):
    return f"<{tag}>{commas(*inside, gap='')}</{tag}>"


MEMBERS = "\n".join(commas(c, PAYS[c], HOLDS[c]) for c in PAYS)
TEXTS = {
    "colon": (BARE, lines(lambda t: f"{t}: {', '.join(NEXT[t])}")),
    "run together": (BARE, lines(lambda t: f"{t}: {', '.join(n.replace(' ', '') for n in NEXT[t])}")),
    "commas": (BARE, lines(lambda t: "\t" + commas(t, NEXT[t]))),
    "arrows": (BARE, lines(lambda t: f"{t} -> [{', '.join(NEXT[t])}]")),
    "listed once": (
        BARE,
        "\n".join(f"{t}:{commas(on)}" for t in NEXT if (on := [b for a, b in PAIRS if a == t])),
    ),
    "pairs": (BARE, "\n".join(f"{a} -- {b}" for a, b in PAIRS)),
    "sections": (WHOLE, lines(lambda t: f"{t} - {', '.join(NEXT[t])}", lambda c: f">{c} {PAYS[c]}")),
    "title and players": (
        WHOLE,
        lines(
            lambda t: commas(t, NEXT[t]),
            lambda c: f"\n{c}, {PAYS[c]}",
            "My World\nPlayers 4\nAnn, red\nBo, blue\n",
        ),
    ),
    "markdown": (WHOLE, lines(lambda t: f"- {t}: {', '.join(NEXT[t])}", lambda c: f"## {c} (+{PAYS[c]})")),
    "plain headings": (UNPAID, lines(lambda t: f"{t}: {', '.join(NEXT[t])}", lambda c: f"[{c}]")),
    "indented": (UNPAID, lines(lambda t: f"  {t}: {', '.join(NEXT[t])}", lambda c: f"{c}:")),
    "brackets": (UNPAID, lines(lambda t: f"{t} ({HOME[t]}): {', '.join(NEXT[t])}")),
    "blocks": (
        UNPAID,
        lines(lambda t: f"Territory: {t}\nContinent: {HOME[t]}\nNeighbors: {commas(NEXT[t])}\n"),
    ),
    "headed blocks": (
        WHOLE,
        lines(
            lambda t: f"Name: {t}\nAdjacent: {commas(NEXT[t])}", lambda c: f"Continent: {c}\nBonus: {PAYS[c]}"
        ),
    ),
    "worded headings": (
        WHOLE,
        lines(lambda t: f"{t}: {commas(NEXT[t])}", lambda c: f"Continent {c}, bonus {PAYS[c]}"),
    ),
    "regions in continents": (
        UNPAID,
        lines(lambda t: commas(HOME[t], t, NEXT[t]), top="Continent,Region,Borders\n"),
    ),
    "bars": (UNPAID, lines(lambda t: f"{t}|{HOME[t]}|{commas(NEXT[t])}")),
    "quoted": (UNPAID, lines(lambda t: ",".join(f'"{cell}"' for cell in (t, HOME[t], *NEXT[t])))),
    "continent first": (WHOLE, lines(lambda t: commas(HOME[t], PAYS[HOME[t]], t, NEXT[t], gap=";"))),
    "continent last": (UNPAID, lines(lambda t: commas(t, NEXT[t], HOME[t]))),
    "bonuses on top": (
        WHOLE,
        lines(lambda t: commas(t, 10, 20, HOME[t], NEXT[t]), top="".join(f"{c}={PAYS[c]}\n" for c in PAYS)),
    ),
    "position first": (BARE, lines(lambda t: commas(ID[t] + 1, t, 300, 7, NEXT[t], gap=", "))),
    "position last": (BARE, lines(lambda t: commas(ID[t] + 1, t, NEXT[t], 300, 7, "", gap=", "))),
    "members": (WHOLE, lines(lambda t: commas(t, NEXT[t]), top=MEMBERS + "\n")),
    "numbers": (UNPAID, lines(lambda t: commas(ID[t], t, HOME[t], ids(NEXT[t])))),
    "numbers and spaces": (
        BARE,
        lines(lambda t: commas(ID[t], t, 500, 300, ids(NEXT[t]), gap=" "), top="42\n"),
    ),
    "matrix": (BARE, matrix(lambda on: str(int(on)))),
    "matrix with continents": (
        UNPAID,
        "\n".join(
            commas(*row)
            for row in zip(
                ["Continent", *HOME.values()], matrix(lambda on: "1.0" * on).split("\n"), strict=True
            )
        ),
    ),
    "half a matrix": (BARE, "Who borders whom\n" + matrix(lambda on: "x" * on, "\t", half=True)),
    "header in other words": (
        UNPAID,
        lines(lambda t: commas(t, HOME[t], NEXT[t]), top="Gebiet,Erdteil,Grenzt\n"),
    ),
    "regions in a sheet": (
        BARE,
        lines(lambda t: commas(t, ID[t], NEXT[t]), top="Region,Area,Neighbours,,,,,\n"),
    ),
    "numbered columns": (
        UNPAID,
        lines(
            lambda t: commas(t, HOME[t], NEXT[t]),
            top=commas("Name,Region", [f"Adj {n}" for n in range(6)]) + "\n",
        ),
    ),
    "heading rows": (
        WHOLE,
        lines(
            lambda t: commas("", "", t, NEXT[t]),
            lambda c: f"{c},{PAYS[c]}",
            "Continent,Bonus,Country,Borders\n",
        ),
    ),
    "one list above another": (
        WHOLE,
        lines(
            lambda t: commas(t, HOME[t], NEXT[t]),
            top="Continent,Bonus\n"
            + "".join(f"{c},{PAYS[c]}\n" for c in PAYS)
            + "\nTerritory,Continent,Borders\n",
        ),
    ),
    "one list beside another": (
        WHOLE,
        "Territory,Continent,Borders,,Continent,Bonus\n"
        + "\n".join(
            commas(t, HOME[t], ";".join(NEXT[t]), "", [*map(list, PAYS.items())][ID[t]] if ID[t] < 6 else [])
            for t in NEXT
        ),
    ),
    "script": (
        UNPAID,
        "// The map\nexport const world = {\n"
        + lines(lambda t: f"  '{t}': {{ continent: '{HOME[t]}', adjacent: {NEXT[t]}, owner: null }}, // a")
        + "\n};\n",
    ),
    "xml elements": (
        WHOLE,
        xml(
            "map",
            [
                xml(
                    "continent",
                    xml("name", c),
                    xml("bonus", PAYS[c]),
                    [
                        xml("country", xml("name", t), xml("borders", [xml("border", n) for n in NEXT[t]]))
                        for t in HOLDS[c]
                    ],
                )
                for c in PAYS
            ],
        ),
    ),
    "xml attributes": (
        WHOLE,
        xml(
            "risk",
            xml("continents", [f'<continent id="{GROUP[c]}" name="{c}" bonus="{PAYS[c]}"/>' for c in PAYS]),
            xml(
                "territories",
                [f'<territory id="{ID[t]}" name="{t}" continent="{GROUP[HOME[t]]}"/>' for t in NEXT],
            ),
            xml("borders", [f'<border from="{ID[a]}" to="{ID[b]}"/>' for a, b in PAIRS]),
        ),
    ),
}


@pytest.mark.parametrize("layout", TEXTS)
def test_text(layout):
    holds, text = TEXTS[layout]
    board = parse(text.encode(), "map")
    check(board, holds)
    assert board.file_faults in ((), ("Not used: `Area`.",) * ("Area," in text))


FILES = {
    "text": {"adjacencies.txt": TEXTS["commas"][1], "continents.txt": MEMBERS},
    "matrix": {
        "borders.csv": TEXTS["half a matrix"][1],
        "continents.csv": "continent,bonus\n" + "".join(f"{c},{PAYS[c]}\n" for c in PAYS),
        "territories.csv": lines(lambda t: commas(t, HOME[t]), top="name,continent\n"),
    },
    "ids": {
        "a.csv": "territory_id,neighbor_id\n" + "".join(f"{ID[a]},{ID[b]}\n" for a, b in PAIRS),
        "b.csv": "continent_id,name,bonus\n" + "".join(f"{GROUP[c]},{c},{PAYS[c]}\n" for c in PAYS),
        "c.csv": lines(lambda t: commas(ID[t], t, GROUP[HOME[t]]), top="territory_id,name,continent_id\n"),
    },
    "json": {
        "territories.json": json.dumps(NEXT),
        "continents.json": json.dumps({c: {"bonus": PAYS[c], "territories": HOLDS[c]} for c in PAYS}),
    },
}


@pytest.mark.parametrize("layout", FILES)
def test_several_files_and_their_folder(layout, tmp_path):
    for name, text in FILES[layout].items():
        (tmp_path / name).write_text(text, "utf-8")
    check(er.load_board(tmp_path), WHOLE)
    check(er.load_board([tmp_path / name for name in reversed(FILES[layout])]), WHOLE)


def test_two_possible_readings_raise_a_question_that_keys_answer():
    tree = {t: {"land": NEXT[t], "sea": [n for n in NEXT[t] if HOME[n] != HOME[t]]} for t in NEXT}
    data = json.dumps({"territories": tree}).encode()
    with pytest.raises(er.ExactRiskError, match=r"`land` or `sea`.*--key neighbours=land"):
        parse(data, "map")
    board = parse(data, "map", Words({"neighbours": "sea"}))
    assert board.counts["borders"] == sum(HOME[a] != HOME[b] for a, b in PAIRS)
    assert board.file_faults == ("Not used: `land`.",)
    with pytest.raises(er.ExactRiskError, match="no key or column called 'air'"):
        parse(json.dumps(NEXT).encode(), "map", Words({"bonus": "air"}))


def test_a_file_of_several_maps_asks_which():
    data = json.dumps(
        {"world": {"territories": NEXT}, "tiny": {"territories": {"A": ["B"], "B": ["A"]}}}
    ).encode()
    with pytest.raises(er.ExactRiskError, match="--key map=world"):
        parse(data, "map")
    assert list(parse(data, "map", Words({"map": "tiny"})).territories) == ["A", "B"]


def test_no_continent_is_said_to_give_the_territories_of_a_map_that_has_none():
    text = json.dumps({"edges": PAIRS, "owners": dict.fromkeys(NEXT, "red")})
    assert parse(text.encode(), "map").reading.startswith("Read borders from `edges`, owners from `owners`")
