"""Every public name, flag and option, so that a break shows. Run this module to rewrite the list."""

from importlib import import_module
from pathlib import Path

import typer

import exactrisk as er
from exactrisk.cli import app

LIST = Path(__file__).with_name("public_api.txt")
MODULES = [
    "exactrisk",
    "exactrisk.boards",
    "exactrisk.fairness",
    *(f"exactrisk.games.{game}" for game in er.games.__all__),
]


def public_api():
    lines = {f"{module.__name__}.{name}" for module in map(import_module, MODULES) for name in module.__all__}
    for name, command in typer.main.get_command(app._app(list(app._COMMANDS))).commands.items():
        lines.update(f"$ {name} {flag}" for parameter in command.params for flag in parameter.opts)
    for preset in er.presets(dice_only=False):
        lines.update(f"preset {preset} {option}" for option in er.load_rules(preset).available_options)
    return sorted(lines)


def test_the_public_interface_is_as_listed():
    listed, found = set(LIST.read_text(encoding="utf-8").splitlines()), set(public_api())
    assert sorted(listed - found) == [], "gone: a program that follows the docs must keep working"
    assert sorted(found - listed) == [], "new: add them with `python -m tests.test_public_api`"


if __name__ == "__main__":
    LIST.write_text("\n".join(public_api()) + "\n", encoding="utf-8")
