"""Set-up shared by the tests and by the examples in the docs."""

import gc
import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("MPLBACKEND", "Agg")
# Sweeps keep their cells in the cache folder, and a test must never find an earlier run's.
_CACHE = tempfile.TemporaryDirectory(prefix="exactrisk-tests-")
os.environ["XDG_CACHE_HOME"] = _CACHE.name

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """An example cannot carry a marker, and those of whole-game studies are slow."""
    for item in items:
        is_study = item.path.name == "fairness.md" or item.path.parent.name == "whole_games"
        if is_study and isinstance(item, pytest.DoctestItem):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Thousands of tests and their libraries stay in memory, and each full collection would walk them all."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _examples_run_in_scratch(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("enter_page")(request.node.path)


@pytest.fixture
def enter_page(tmp_path, monkeypatch):
    """Move to a scratch folder that holds a page's example files: TOML blocks that start with their name."""

    def enter(page):
        monkeypatch.chdir(tmp_path)
        if "analysis/designs" in page.read_text(encoding="utf-8"):
            shutil.copytree(Path(__file__).parent / "analysis" / "designs", "analysis/designs")
        for text, name in re.findall(
            r"(?s)```toml\n(# ([\w-]+\.toml)\n.*?)```", page.read_text(encoding="utf-8")
        ):
            Path(name).write_text(text, encoding="utf-8")

    return enter


@pytest.fixture
def shared():
    """The folder of other people's files beside the checkout, which is not part of the project."""
    folder = Path(__file__).resolve().parent.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs ../shared, which holds files that belong to other people")
    return folder


@pytest.fixture
def cli(capsys):
    """Run a command in this process, and return (status, standard output, standard error)."""
    from exactrisk.cli.app import main

    def run(*arguments):
        status = 0
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code or 0
        return (status, *capsys.readouterr())

    return run
