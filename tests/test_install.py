"""The built wheel, used from outside the checkout with nothing to write to."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
# Root may write anywhere, so the child is made to fail as a read-only disk would, and to lack the extras.
GUARDED = """
import os, sys
locked = os.environ["LOCKED"]

def read_only(event, arguments):
    writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if (writing or event == "os.mkdir") and str(arguments[0]).startswith(locked):
        if event == "open" or not os.path.isdir(arguments[0]):
            raise PermissionError(13, "Permission denied", arguments[0])

sys.addaudithook(read_only)
sys.modules.update(dict.fromkeys(["jupyterlab", "ipywidgets", "dask", "distributed", "IPython"]))
import exactrisk.cli.app as app
assert app.__file__.startswith(locked)
app.main(sys.argv[1:])
"""


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locked")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    (folder / "home").mkdir()
    return folder


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("battle 10 10", "56.7593%"),
        ("battle 85000 100000 --float", "(float)"),
        ("board classic", "Australia"),
        ("report risiko -o paper.pdf", "paper.pdf"),
        ("lab --copy-only", "8 newly copied"),
    ],
)
def test_commands_run_from_a_read_only_wheel(locked, tmp_path, command, shown):
    inherited = {
        key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "NUMBA_", "MPL"))
    }
    environment = inherited | {
        "LOCKED": str(locked),
        "HOME": str(locked / "home"),
        "PYTHONPATH": str(locked / "site"),
    }
    before = sorted(locked.rglob("*"))
    done = subprocess.run(
        [sys.executable, "-B", "-c", GUARDED, *command.split()],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert shown in done.stdout + done.stderr
    assert sorted(locked.rglob("*")) == before
