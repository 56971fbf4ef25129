import inspect
import json
import os
import signal
import subprocess
import sys
import threading
import time
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest

import exactrisk as er
from exactrisk.base import workers
from exactrisk.sweeps.sweeping import sweep

GRID = {"attackers": [2, 5], "defenders": range(1, 3), "ties": ["defender", "attacker"]}
posix = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def here(question, grid, **options):
    return sweep(question, grid, **{"workers": 0, "cache": False, **options})


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("workers", [0, 2])
def test_a_sweep_is_the_plain_loop(workers):
    table = sweep(er.battle, GRID, workers=workers, cache=False)
    loop = [(a, d, t, er.battle(a, d, er.load_rules(ties=t)).win) for a, d, t in product(*GRID.values())]
    assert list(table[[*GRID, "win"]].itertuples(index=False, name=None)) == loop
    assert {type(win) for win in table["win"]} == {er.Exact}
    assert table["error"].isna().all()
    assert set(table["rules"]) == {"classic with ties=defender", "classic with ties=attacker"}
    assert table.attrs["exact"] is True


def test_options_mixed_armies_and_fixed_values():
    grid = {"attackers": [{"cavalry": 2}, "3 inf"], "defenders": 2, "rules": "elite"}
    table = here(er.battle, grid | {"options": [(), "fewer-dice"]}, read=["win", "attacker_losses.mean"])
    last = er.battle("3 inf", 2, er.load_rules("elite", "fewer-dice"))
    assert table["attackers"].tolist() == ["2 cavalry", "2 cavalry", "3 inf", "3 inf"]
    assert table.loc[3, ["win", "attacker_losses_mean"]].tolist() == [last.win, last.attacker_losses.mean]


def test_a_table_for_an_answer_gives_a_row_for_each_of_its_own():
    table = here(lambda rules: er.win_table(2, 3, rules), {"attacker_sides": np.array([6, 8])})
    assert len(table) == 12
    assert table.iloc[-1]["win"] == er.battle(2, 3, er.load_rules(attacker_sides=8)).win


@pytest.mark.parametrize(
    ("answer", "columns"),
    [
        (Fraction(1, 3), {"value": [Fraction(1, 3)]}),
        ({"n": np.int64(7), "big": 10**5000, "x": 0.1}, {"answer_n": [7], "big": [10**5000], "x": [0.1]}),
        ((1, "a"), {"value_1": [1], "value_2": ["a"]}),
        ([{"k": 1}, {"k": 2}], {"k": [1, 2]}),
        (er.load_rules().army(3), {"value": ["3 infantry"]}),
    ],
    ids=["fraction", "dict", "tuple", "rows", "army"],
)
def test_answers_are_the_same_fresh_and_from_disk(tmp_path, answer, columns):
    fresh, kept = (here(lambda n: answer, {"n": 1}, cache=tmp_path) for _ in range(2))
    assert fresh.drop(columns=["n", "error"]).to_dict("list") == columns
    assert kept.to_dict("list") == fresh.to_dict("list")


def test_a_failed_cell_names_its_inputs_leaves_the_others_and_is_tried_again(tmp_path, capsys):
    def share(n):
        print(n)
        return 6 // n

    for _ in range(2):
        with pytest.warns(RuntimeWarning, match="1 of 3 cells failed.*n=0: ZeroDivisionError"):
            table = here(share, {"n": [1, 0, 2]}, cache=tmp_path)
    assert [repr(value) for value in table["value"]] == ["6", "None", "3"]
    assert table["error"].notna().tolist() == [False, True, False]
    assert capsys.readouterr().out.split() == ["1", "0", "2", "0"]


def test_a_setting_that_one_game_lacks_fails_only_its_cells():
    with pytest.warns(RuntimeWarning, match="rules='classic', cavalry_cost=3: unknown setting"):
        table = here(lambda rules: rules.cost("2 cav"), {"rules": ["classic", "elite"], "cavalry_cost": 3})
    assert table["value"].tolist() == [None, 6]


def test_a_cell_that_crashes_its_process_leaves_the_others_whole():
    def question(n):
        return os._exit(1) if n == 2 else os.environ["NUMBA_NUM_THREADS"]

    with pytest.warns(RuntimeWarning, match="1 of 4 cells failed.*n=2: its worker died"):
        table = sweep(question, {"n": [1, 2, 3, 4]}, workers=2, cache=False)
    assert table["value"].dropna().tolist() == ["1", "1", "1"]


SCRIPT = """
import os, sys, time
from exactrisk.sweeps.sweeping import sweep
def square(n):
    with open("log", "a") as log:
        print(n, os.getpid(), file=log)
    while n == 3 and not os.path.exists("go"):
        time.sleep(0.02)
    return n * n
print(sweep(square, {"n": range(5)}, workers=1, cache="cells")["value"].tolist())
"""


def has_ended(pid):
    import psutil

    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
@posix
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_stopped_script_leaves_no_worker_and_resumes_with_no_cell_lost(tmp_path, stop):
    def log():
        return [tuple(map(int, line.split())) for line in (tmp_path / "log").read_text().splitlines()]

    (tmp_path / "log").touch()
    restore_ctrl_c = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    (tmp_path / "unguarded.py").write_text(restore_ctrl_c + SCRIPT)
    command = [sys.executable, "unguarded.py"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as script:
        try:
            wait_for(lambda: len(log()) == 4)
            script.send_signal(getattr(signal, stop))
            assert script.wait(30) != 0  # though its cell would never end
        finally:
            script.kill()
    wait_for(lambda: has_ended(log()[0][1]))
    (tmp_path / "go").touch()
    assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == "[0, 1, 4, 9, 16]"
    assert [n for n, _ in log()] == [0, 1, 2, 3, 3, 4]


def local_cluster(distributed, folder, size, **scheduler):
    return distributed.LocalCluster(
        n_workers=size,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        local_directory=str(folder),
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0", **scheduler},
    )


@pytest.mark.slow
@posix
def test_a_dask_cluster_that_loses_a_worker_gives_the_same_table(tmp_path):
    distributed = pytest.importorskip("distributed")
    victim = tmp_path / "victim"

    def question(attackers, defenders, rules):
        if (attackers, defenders, rules.ties) == (5, 1, "defender") and not victim.exists():
            (tmp_path / "pid").write_text(str(os.getpid()))
            (tmp_path / "pid").rename(victim)
            time.sleep(600)
        return er.battle(attackers, defenders, rules)

    def kill():
        wait_for(victim.exists)
        if (pid := int(victim.read_text())) in started:
            os.kill(pid, signal.SIGKILL)
            killed.append(pid)

    with (
        local_cluster(distributed, tmp_path, 2) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        started, killed = set(client.run(os.getpid).values()), []
        killer = threading.Thread(target=kill, daemon=True)
        killer.start()
        survived = sweep(question, GRID, cluster=client, cache=tmp_path / "cells")
        killer.join()
        by_address = sweep(question, GRID, cluster=cluster.scheduler_address, cache=False)
    assert len(killed) == 1
    for table in (survived, by_address):
        pd.testing.assert_frame_equal(table, here(question, GRID))
        assert table.attrs == here(question, GRID).attrs
    assert survived["win"].notna().all()


@pytest.mark.slow
def test_a_cell_that_crashes_dask_workers_does_not_take_its_neighbours_with_it(tmp_path):
    distributed = pytest.importorskip("distributed")

    def question(n):
        time.sleep(0.3)  # until the next cell is queued on this worker
        return os._exit(1) if n == 1 else n

    with (
        local_cluster(distributed, tmp_path, 1, allowed_failures=0) as cluster,
        pytest.warns(RuntimeWarning, match="1 of 3 cells failed.*n=1: its worker died"),
    ):
        table = sweep(question, {"n": [1, 2, 3]}, cluster=cluster, cache=False)
    assert table["value"].tolist() == [None, 2, 3]


@pytest.mark.slow
def test_a_scheduler_needs_no_exactrisk_and_a_cluster_with_no_workers_says_so(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_QUIET_SECONDS", 0.1)
    monkeypatch.setattr(workers, "_NO_WORKER_SECONDS", 0.3)
    card, started = tmp_path / "scheduler.json", []

    def start(*words, lacking):
        code = "import sys; sys.modules['exactrisk'] = None; " * lacking
        code += "from dask.__main__ import main; main()"
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-c", code, *words, *local, "--scheduler-file", str(card)]
        started.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", lacking=True)
        wait_for(lambda: card.exists() and card.read_text().endswith("}"))
        with distributed.Client(json.loads(card.read_text())["address"], set_as_default=False) as client:
            with (
                pytest.warns(RuntimeWarning, match="has no workers"),
                pytest.raises(er.ExactRiskError, match=r"no workers .* `dask worker tcp://127\.0\.0\.1"),
            ):
                sweep(er.battle, GRID, cluster=client, cache=False)
            start(
                "worker", "--no-nanny", "--nthreads", "1", "--local-directory", str(tmp_path), lacking=False
            )
            wait_for(client.nthreads)
            assert sweep(er.battle, GRID, cluster=client, cache=False).equals(here(er.battle, GRID))
    finally:
        for process in started:
            process.kill()
            process.wait()


NEVER_STAFFED = """
import asyncio, signal, sys
import distributed
import exactrisk as er
from exactrisk.base import workers

class Queued(distributed.deploy.spec.ProcessInterface):
    def __init__(self, address, name):
        super().__init__()
    async def start(self):
        await opened.wait()
        await super().start()

signal.signal(signal.SIGINT, signal.default_int_handler)
workers._QUIET_SECONDS = workers._NO_WORKER_SECONDS = 0.1
workers._REMINDER_SECONDS = 1.1
opened = asyncio.Event()
local = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
scheduler = {"cls": distributed.Scheduler, "options": local}
with distributed.SpecCluster(scheduler=scheduler, worker={"cls": Queued, "options": {}}) as cluster:
    client = distributed.Client(cluster)
    cluster.scale(1)
    for given in (cluster, client):
        try:
            er.sweep(lambda n: n, {"n": 1}, cluster=given, cache=False)
        except KeyboardInterrupt:
            print("stopped", file=sys.stderr)
    cluster.loop.add_callback(opened.set)
    client.close()
"""


@pytest.mark.slow
@posix
def test_a_cluster_whose_workers_never_come_keeps_saying_so_until_ctrl_c(tmp_path):
    pytest.importorskip("distributed")
    log = tmp_path / "log"
    with log.open("w") as errors:
        process = subprocess.Popen([sys.executable, "-c", NEVER_STAFFED], cwd=tmp_path, stderr=errors)
    try:
        for run, told in ((1, 2), (2, 3)):
            wait_for(lambda told=told: log.read_text().count("Waiting for one to join") >= told)
            process.send_signal(signal.SIGINT)
            wait_for(lambda run=run: log.read_text().count("stopped") == run)
        assert process.wait(60) == 0
    finally:
        process.kill()
        process.wait()


def test_a_cluster_without_its_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(er.ExactRiskError, match=r"pip install .*cluster"):
        sweep(lambda n: n, {"n": 1}, cluster=object(), cache=False)


@pytest.mark.parametrize(
    ("question", "grid", "options", "message"),
    [
        (3, {"n": 1}, {}, "without calling it"),
        (lambda n: n, [1, 2], {}, "maps names to values"),
        (lambda n: n, {"n": []}, {}, "no values for n"),
        (lambda n: n, {"n": range(10**12)}, {}, "at most 1,000,000 cells"),
        (lambda size: size, {"sise": 1}, {}, "Did you mean 'size'"),
        (lambda a, b: a, {"a": 1}, {}, "needs b"),
        (lambda rules: 1, {"rules": ["classic", "elit"]}, {}, "Did you mean 'elite'"),
        (lambda rules: 1, {"tie": "nobody"}, {}, "Did you mean 'ties'"),
        (lambda n: n, {"n": 1}, {"workers": -1}, "at least 0"),
        (lambda n: n, {"n": 1}, {"workers": 2, "cluster": object()}, "contradict"),
        (lambda n: n, {"n": 1}, {"cluster": 8786}, "Dask client or"),
        (lambda n: n, {"n": [threading.Lock()]}, {}, "workers=0"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_starts(question, grid, options, message):
    with pytest.raises(er.ExactRiskError, match=message):
        sweep(question, grid, cache=False, **options)


@pytest.mark.parametrize("question", [er.armies_needed, er.defenders_needed])
def test_the_army_needed_can_be_swept_over_a_setting(question):
    other, ties = next(iter(inspect.signature(question).parameters)), ["attacker", "defender"]
    table = er.sweep(question, {other: 5, "chance": 0.5, "ties": ties}, workers=0, cache=False)
    assert table["value"].tolist() == [question(5, 0.5, er.load_rules(ties=each)) for each in ties]
