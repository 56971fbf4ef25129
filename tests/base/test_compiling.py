import subprocess
import sys

import pytest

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
