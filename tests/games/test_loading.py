import pkgutil
import subprocess
import sys

import pytest

import exactrisk as er


def test_a_game_loads_only_when_it_is_used():
    script = (
        "import sys, exactrisk as er; er.games; name = 'exactrisk.games.thrones'; before = name in sys.modules;"
        "er.games.thrones.siege; print(before, name in sys.modules, 'exactrisk.games.overwhelm' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False", "True", "False"]


def test_an_unknown_game_is_an_attribute_error():
    with pytest.raises(AttributeError, match="chess"):
        _ = er.games.chess


def test_every_game_can_be_reached_by_name():
    found = sorted(module.name for module in pkgutil.iter_modules(er.games.__path__))
    found.remove("_arguments")  # which the games share
    assert dir(er.games) == found
    assert [getattr(er.games, name).__name__.rpartition(".")[2] for name in found] == found
