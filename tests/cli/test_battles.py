import json
import signal
import subprocess
import sys
import time

import pytest

import exactrisk as er
from exactrisk.base.chance import parse_fraction

COMMAND = [sys.executable, "-m", "exactrisk"]
MAIN_JOB = ["battle", "7 infantry + 3 cavalry", "4 infantry + 2 artillery", "--rules", "elite"]


def test_the_main_job(cli):
    status, out, err = cli(*MAIN_JOB)
    win = er.battle(*MAIN_JOB[1:3], "elite").win
    assert (status, err) == (0, "")
    for part in (
        str(win),
        f"{win:.4%}",
        "Likeliest survivors",
        "Attacker's best first move",
        "Defender's best first move",
        "Assumptions",
    ):
        assert part in out


@pytest.mark.parametrize(
    ("line", "win"),
    [
        ("battle 10 10 --on-territory", lambda: er.battle(9, 10).win),
        ("battle 11 5 --stop-at 7 --play strongest,weakest", lambda: er.battle(11, 5, stop_at=7).win),
        ("battle 11 5 --reserve 7", lambda: er.battle(4, 5).win),
        (
            "battle 9 9 --goal 2 --max-rounds 5 --min-chance 10%",
            lambda: er.battle(9, 9, goal=2, max_rounds=5, min_chance=0.1).win,
        ),
        (
            "battle 5 5 --rules thrones --with castle --set attacker_dice=4 --set ties=nobody",
            lambda: er.battle(5, 5, er.load_rules(defender_sides=8, attacker_dice=4, ties="nobody")).win,
        ),
        ("battle 1000 1000", lambda: er.battle(1000, 1000).win),
        (
            "campaign 20 3 2@castle 1 --rules thrones",
            lambda: er.campaign(20, [3, 2, 1], ["thrones", er.load_rules(defender_sides=8), "thrones"]).win,
        ),
        ("waves 3 4 --against 5", lambda: er.waves([3, 4], 5).win),
    ],
)
def test_json_has_the_exact_chance(cli, line, win):
    answer = json.loads(cli(*line.split(), "--json")[1])
    assert parse_fraction(answer["win_exact"]) == win()
    assert answer["win"] == float(win())


@pytest.mark.slow
def test_floats_are_chosen_by_cost_and_say_so(cli):
    status, out, err = cli("battle", 85_000, 100_000, "--json")
    assert (status, json.loads(out)["win_exact"]) == (0, None)
    assert "floats" in err
    assert "(float)" in cli("battle", 5, 5, "--float")[1]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("round 3 2", "1445/3888"),
        ("round 1 1 --symbolic", "a_infantry_6"),
        ("matrix 2 1", "125/216"),
        ("matrix 2 1 --symbolic", "d_infantry_1"),
        ("table --attackers 3 --defenders 2", "65.60%"),
        ("table --attackers 1cav;2cav --defenders 1inf+1art --rules elite", "1 infantry + 1 artillery"),
        ("rules", "global-domination"),
        ("rules thrones --with castle", "d8"),
        ("battle 3 3 --rounds", "Median"),
        ("battle 2cav 2 --rules elite --policy", "attacker rolls"),
        ("needed 7 --chance 80%", "11 infantry"),
        ("needed 10 --defend", "11 infantry"),
        ("needed 3 2 --chance 0.9", "3 infantry, 2 infantry"),
        ("garrison 10 8 --territories 3", "2, 2, 4"),
        ("retreat 8 4 --territory 6", "When to fight on"),
        ("dice 4 4", "10.44%"),
        ("dice 4 4 --with defender-sees-roll", "6-6"),
        ("luck 1 1 1 0", "19/24"),
    ],
)
def test_each_command_as_text_json_and_csv(cli, tmp_path, line, shown):
    status, out, _ = cli(*line.split())
    assert status == 0
    assert shown in out
    assert json.loads(cli(*line.split(), "--json")[1])["rows"]
    assert cli(*line.split(), "-o", tmp_path / "a.csv")[:2] == (0, "")
    assert len(er.read_table(tmp_path / "a.csv"))


def test_rules_can_be_saved_to_edit(cli, tmp_path):
    assert cli("rules", "elite", "--set", "cavalry_attack=10", "-o", tmp_path / "mine.toml")[0] == 0
    assert "d10" in cli("rules", tmp_path / "mine.toml")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("battle -3 5", "at least 0"),
        ("battle 2.5 5", "whole number"),
        ("battle 1 5 --on-territory", "stay behind"),
        ("battle 3cavlry 5 --rules elite", "'cavalry'"),
        ("battle 3 5 --rules elit", "'elite'"),
        ("battle 3 5 --with fewer-die", "'fewer-dice'"),
        ("battle 3 5 --set ties", "KEY=VALUE"),
        ("battle 3 5 --set ties=nobody --set ties=attacker", "two values"),
        ("battle 3 5 --set options=1", "unknown setting"),
        ("battle 3 5 --set self=1", "unknown setting"),
        ("battle 3 5 --exact --float", "contradict"),
        ("battle 3 5 --stop-at -1", "at least 0"),
        ("battle 3 5 -o odds.docx", "docx"),
        ("battle 9000000 9000000 --exact", "--float"),
        ("needed 5 --chance 1", "No army"),
        ("needed 5 --chance -0.5", "from 0 to 1"),
        ("luck 5 5 1", "A result is"),
        ("batle 3 5", "'battle'"),
    ],
)
def test_bad_input_is_one_message_and_status_2(cli, line, cause):
    status, out, err = cli(*line.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_help_lists_every_command(cli):
    status, out, _ = cli("--help")
    assert status == 0
    assert all(f"  {name} " in out for name in ("battle", "campaign", "board", "report", "lab"))


def test_a_closed_pipe_prints_no_traceback():
    with subprocess.Popen(
        [*COMMAND, "table", "--attackers", "60", "--defenders", "60", "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode != 0


@pytest.mark.slow
def test_ctrl_c_stops_long_work_and_writes_nothing(tmp_path):
    job = [
        "battle",
        "35 inf + 35 cav",
        "35 inf + 35 art",
        "--rules",
        "elite",
        "--exact",
        "-o",
        tmp_path / "a.csv",
    ]
    code = "import sys; from exactrisk.cli.app import main; print(flush=True); main(sys.argv[1:])"
    with subprocess.Popen(
        [sys.executable, "-c", code, *job],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])
