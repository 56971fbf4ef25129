"""Small slips and marks in a map file must be read as meant, or named as faults."""

import itertools
import warnings

import pytest

import exactrisk as er
from exactrisk.boards.formats import typos
from exactrisk.boards.loading import MapWarning, parse

RING = "Ash - Birch\nAsh - Cedar\nBirch - Cedar\n"


def read(text, name="map.txt"):
    return parse(text.encode(), name)


def doubts(board):
    return [fault for fault in board.faults if "Is it a slip" in fault or "one player" in fault]


@pytest.mark.parametrize(("one", "other"), [("Red", "red"), ("Player 1", "player1"), ("Green", "Gren")])
def test_owners_that_are_nearly_alike_are_named_and_kept_apart(tmp_path, one, other):
    path = tmp_path / "own.csv"
    path.write_text(f'territory,neighbours,owner,units\nA,B,{one},9\nB,"A,C",{other},30\nC,B,{one},2\n')
    with pytest.warns(MapWarning, match=f"Line 3: The owners '{other}' and '{one}' are read as enemies"):
        board = er.load_board(path)
    assert board.territories["B"].owner == other
    assert "owners from `owner`, units from `units`" in board.reading
    assert len(doubts(read(board.to_toml(), "own.toml"))) == 1


@pytest.mark.parametrize("arrow", ["Cedar -> Dune", "Dune <- Cedar", "Cedar → Dune", "Cedar => Dune"])
@pytest.mark.parametrize("both", ["-", "<->", "--", "↔"])
def test_an_arrow_among_plain_borders_is_one_way(arrow, both):
    for plain in (["Ash - Birch", "Birch - Cedar", "Dune - Ash"], [*RING.splitlines(), "Birch - Dune"]):
        lines = [*(line.replace("-", both) for line in plain), arrow]
        yaml = "borders:\n" + "".join(f"  - {line}\n" for line in lines)
        for board in (read("\n".join(lines)), read(yaml, "map.yaml")):
            assert (board.counts["borders"], board.counts["one_way_borders"]) == (len(lines), 1)
            assert board.faults == ("One-way, perhaps a slip: Cedar attacks Dune, but not the reverse.",)


def test_arrows_on_every_line_only_separate_and_a_chain_of_them_is_a_fault():
    assert read(RING.replace("-", "->")).counts["one_way_borders"] == 0
    assert "Line 4: every border here" in read(RING + "Cedar -> Dune -> Ash\nDune - Birch").faults[0]


@pytest.mark.parametrize("kind", ["graph", "digraph"])
def test_dot_with_both_kinds_of_edge(kind):
    assert set(read(kind + " { A -- B -> C }").graph.edges) == {("A", "B"), ("B", "A"), ("B", "C")}


@pytest.mark.parametrize(
    "label",
    ["South: 2", "South = 2", "South - 2", "South [+2]", "South, bonus 2", r"South\n2 armies", "South +2"],
)
def test_a_bonus_in_the_label_of_a_cluster(label):
    board = read(f'graph {{ subgraph cluster_s {{ label="{label}"; A; B }} A -- B }}')
    assert board.bonus("South").value == 2
    assert board.reading == (
        "Read territories from nodes, borders from edges, continents from clusters, bonuses from clusters."
    )


def test_a_cluster_with_no_bonus_is_a_fault():
    board = read(
        'graph { subgraph cluster_a { label="Zone 2"; A } subgraph cluster_b { bonus=3; B } A -- B }'
    )
    assert board.faults == ("No bonus is given for Zone 2; each pays 0.",)


@pytest.mark.parametrize(
    ("meant", "typed"),
    [("Fir", "Firr"), ("North", "Nroth"), ("Elm Bay", "ElmBay"), ("Ontario", "Ontaro"), ("Québec", "Quebec")],
)
def test_a_slip_in_any_form(meant, typed):
    pairs = [("Ash", "Birch"), ("Ash", meant), ("Birch", meant), ("Birch", "Cedar"), ("Cedar", "Ash")]
    pairs.append(("Cedar", typed))
    texts = [
        "\n".join(f"{a} - {b}" for a, b in pairs),
        "from,to\n" + "\n".join(map(",".join, pairs)),
        "graph {" + "\n".join(f'"{a}" -- "{b}"' for a, b in pairs) + "}",
        f"territory,continent,neighbours\nA,{meant},B\nB,{meant},A;C\nC,{typed},B",
        f'graph {{ A [continent="{meant}"]; B [continent="{meant}"]; C [continent="{typed}"]; A -- B -- C }}',
    ]
    for text in texts:
        (doubt,) = doubts(read(text))
        assert f"{typed} is read as a" in doubt
        assert doubt.endswith(f"Is it a slip for {meant!r}?")


def test_a_slip_beside_a_name_that_is_itself_used_once():
    (doubt,) = doubts(read(RING + "Birch - Firr\nCedar - Fir"))
    assert doubt == "Line 4: Firr is read as a territory of its own. Is it a slip for 'Fir'?"


@pytest.mark.parametrize(
    "pair",
    [
        "North 1/North 2",
        "Iran/Iraq",
        "Gambia/Zambia",
        "Iceland/Ireland",
        "Russia/Prussia",
        "Austria/Australia",
        "North America/South America",
        "SectorA/SectorB",
        "Moon III/Moon IIII",
        "Cell 1-11/Cell 11-1",
    ],
)
def test_real_names_that_are_alike_are_no_fault(pair):
    one, other = pair.split("/")
    board = read(f"from,to\nAsh,Birch\nAsh,{one}\nBirch,{other}")
    assert (len(board.territories), board.faults) == (4, ())


def test_no_false_alarm_on_real_maps(shared):
    paths = sorted((shared / "maps").glob("*/*"))
    assert len(paths) > 20
    with warnings.catch_warnings(action="ignore"):
        assert [
            doubt for path in [*paths, "classic", "thrones"] for doubt in doubts(er.load_board(path))
        ] == []


def test_names_are_not_all_compared_with_each_other(monkeypatch):
    compared = []
    monkeypatch.setattr(typos, "_typo", lambda *pair: compared.append(pair))
    names = ["".join(parts) for parts in itertools.product(["ka", "lo", "mi", "ner", "tus", "tes"], repeat=4)]
    read("from,to\n" + "".join(f"Hub,{name}\n" for name in names))
    assert 0 < len(compared) < 10 * len(names)
