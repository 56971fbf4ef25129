import signal
import subprocess
import sys
import time

import pytest
from numba.core.compiler_lock import global_compiler_lock

from exactrisk.base.compiling import compiled

SCRIPT = """
from exactrisk.base.compiling import callback, compiled
double = compiled(lambda n: 2 * n)
nothing = callback(lambda address: 0)
print(double(21), sum(double.stats.cache_hits.values()) + nothing.cache_hits)
"""


@pytest.mark.slow
def test_a_cut_off_cache_is_built_again(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "run.py").write_text(SCRIPT)

    def run():
        return subprocess.check_output([sys.executable, tmp_path / "run.py"], text=True).split()

    assert run() == ["42", "0"]
    for suffix in ("nbi", "nbc"):
        for file in tmp_path.rglob(f"*.{suffix}"):
            file.write_bytes(file.read_bytes()[:60])
        assert run() == ["42", "0"]
    assert run() == ["42", "2"]


def test_the_version_alone_says_whether_code_is_compiled_again(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))

    def answer(value, version):
        return compiled(lambda: value, version)()

    assert [answer(1, "a"), answer(2, "a"), answer(2, "b")] == [1, 1, 2]


def test_ctrl_c_in_a_callback_of_the_compiler_is_not_lost():
    class Interrupted:
        def __del__(self):
            raise KeyboardInterrupt

    usual, handler = sys.unraisablehook, signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt), global_compiler_lock:
        Interrupted()
        for _ in range(500):
            time.sleep(0.01)
    signal.signal(signal.SIGINT, handler)
    assert sys.unraisablehook is usual
