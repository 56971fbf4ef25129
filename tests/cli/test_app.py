"""What every command shares: it loses no file, and ends in one message."""

import os
import shlex
import subprocess
import sys
import warnings
from importlib import import_module

import pytest

import exactrisk as er

MAP = "from,to\nHome,L1\nL1,L2\n"


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fork.csv").write_text(MAP)
    (tmp_path / "base.toml").write_text('format = 1\nextends = "classic"\n')
    (tmp_path / "mine.toml").write_text('format = 1\nextends = "base.toml"\n')
    os.link("fork.csv", "twin.csv")


@pytest.mark.parametrize(
    "command",
    [
        "board fork.csv -o fork.csv",
        "board fork.csv -o ./twin.csv",
        "ask shapley fork.csv -o fork.csv",
        "rules mine.toml --set ties=nobody -o mine.toml",
        "rules mine.toml -o base.toml",
        "battle 3 2 --rules mine.toml -o mine.toml",
        "rules mine -o mine.toml",
        "tune '3 v 2 = 50%' --rules 'mine with ties=nobody' -o mine.toml",
        "board classic --rules mine.toml -o mine.toml",
    ],
)
def test_a_command_never_writes_over_its_input(cli, tmp_path, command):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, _, err = cli(*shlex.split(command))
    assert (status, "is an input of this command" in err) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("battle 3 2 -o a.csv -o b.csv", "-o"),
        ("battle 3 2 -oa.csv --output=b.csv", "-o"),
        ("battle 3 2 --rules elite --rules classic", "--rules"),
        ("battle 3 2 --set ties=nobody --set Ties=attacker", "--set"),
        ("rules elite --rules classic", "--rules"),
        ("ask centrality classic -o a.csv -o b.csv", "-o"),
        ("report classic -o a.tex -o b.tex", "-o"),
        ("board classic --income Siam --income Peru", "--income"),
        ("board classic --garrison 2 --garrison 3", "--garrison"),
        ("board fork.csv --from Home --to L2 --attackers 4 --garrison L1=1 --garrison l1=2", "--garrison"),
        ("tune '3 v 2 = 50%' --vary attacker_sides=4 --vary attacker-sides=8", "--vary"),
    ],
)
def test_an_option_with_two_values_is_refused(cli, command, flag):
    status, out, err = cli(*shlex.split(command))
    assert (status, out, err.split()[1], "two values" in err) == (2, "", flag, True)


def test_an_option_may_repeat_its_value(cli):
    assert cli("battle", 3, 2, "--goal", 1, "--goal=1", "--json", "--json") == cli(
        "battle", 3, 2, "--goal", 1, "--json"
    )


def test_every_key_for_one_meaning_is_used(cli, tmp_path):
    (tmp_path / "coast.yaml").write_text(
        "Moor: {land: [Fen], sea: [Port]}\nFen: {land: [Moor]}\nPort: {sea: [Moor]}"
    )
    keys = "--key", "neighbours=land", "--key", "Neighbours=sea"
    assert cli("board", "coast.yaml", *keys, "-o", "coast.toml")[0] == 0
    assert er.load_board("coast.toml").counts["borders"] == 2


def test_a_read_only_file_is_kept(cli, tmp_path):
    os.chmod("fork.csv", 0o444)
    assert "read-only" in cli("battle", 3, 2, "-o", "fork.csv")[2]
    with pytest.raises(er.ExactRiskError, match="read-only"):
        er.export(er.battle(3, 2), "fork.csv")
    assert (tmp_path / "fork.csv").read_text() == MAP


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_on_standard_output_gives_one_message():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "exactrisk", "battle", "3", "2"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n"), "No space left" in done.stderr) == (2, 1, True)


def test_help_groups_the_commands_and_names_the_version_flag(cli):
    assert all(text in cli("--help")[1] for text in ("--version", "Get the odds of a battle:", "  ask "))
    assert cli("--version")[:2] == (0, f"exactrisk {er.__version__}\n")


@pytest.mark.parametrize(
    "command", ["board", "board --income A", "turn --take B", "solve", "ask connectivity"]
)
def test_a_maps_warning_is_printed_once(cli, tmp_path, command):
    (tmp_path / "two.csv").write_text("territory,neighbours,owner,units,gold\nA,B,red,2,1\nB,A,blue,1,2\n")
    with warnings.catch_warnings(action="always"):
        status, out, err = cli(*command.split(), "two.csv")
    assert (status, (out + err).count("`gold`")) == (0, 1)


@pytest.mark.parametrize("command", ["simulate", "balance", "compare", "tune", "report"])
def test_a_command_that_plays_games_takes_workers_bots_and_a_seed(cli, command):
    assert all(flag in cli(command, "--help")[1] for flag in ("--workers", "--bots", "--seed"))


@pytest.mark.parametrize(
    "command",
    [
        "simulate classic",
        "balance classic",
        "balance classic --fix-map better.toml",
        "compare classic risiko",
        "tune 'seat edge under 2 points'",
        "report classic --sections games -o paper.tex",
    ],
)
def test_workers_bots_and_the_seed_reach_the_games(cli, monkeypatch, command):
    class Reached(BaseException):
        pass

    def batches(run, *_, workers=None, **__):
        raise Reached(workers, set(run.bots), run.seed)

    for module in ("play.sampling.simulation", "fairness.whole_games.games"):
        monkeypatch.setattr(import_module(f"exactrisk.{module}"), "batches", batches)
    with pytest.raises(Reached) as reached:
        cli(*shlex.split(command), "--players", 2, "--workers", 3, "--bots", "greedy", "--seed", 7)
    assert reached.value.args == (3, {"greedy"}, 7)
