"""Every public name, signature and flag, so that a break shows. Run this module to rewrite the list."""

import dataclasses
import inspect
import re
import typing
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


def signature(function):
    full = inspect.signature(function)
    bare = [parameter.replace(annotation=parameter.empty) for parameter in full.parameters.values()]
    # A default that is an object would print its whole summary.
    short = [
        p if len(repr(p.default)) < 60 and " at 0x" not in repr(p.default) else p.replace(default=...)
        for p in bare
    ]
    return str(full.replace(parameters=short, return_annotation=full.empty))


def returned_classes(function):
    annotation = str(getattr(function, "__annotations__", {}).get("return", ""))
    scope = getattr(inspect.unwrap(function), "__globals__", {})
    for name in re.findall(r"[\w.]+", annotation):
        head, _, rest = name.partition(".")
        yield getattr(scope.get(head), rest, None) if rest else scope.get(head)


def members(cls, waiting):
    names = {field.name for field in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else set()
    names |= {name for base in cls.__mro__ if base.__module__.startswith("exactrisk") for name in vars(base)}
    for name in names:
        if not name.startswith("_"):
            value = getattr(cls, name, None)
            function = getattr(value, "fget", None) or getattr(value, "func", None) or value
            if inspect.isfunction(function):
                waiting += returned_classes(function)
            yield f"{cls.__name__}.{name}{signature(value) if inspect.isfunction(value) else ''}"


def public_api():
    lines, waiting, seen = set(), [], set()
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            plain = not callable(value) or (
                inspect.isclass(value) and issubclass(value, BaseException | er.Exact | er.Rules)
            )
            lines.add(f"{module.__name__}.{name}{'' if plain else signature(value)}")
            waiting += [value] if inspect.isclass(value) else returned_classes(value)
    for cls in waiting:
        if (
            inspect.isclass(cls)
            and typing.get_origin(cls) is None
            and cls.__module__.startswith("exactrisk")
            and cls not in seen
        ):
            seen.add(cls)
            lines.update(members(cls, waiting))
    for name, command in typer.main.get_command(app._app(list(app._COMMANDS))).commands.items():
        lines.update(f"$ {name} {flag}" for parameter in command.params for flag in parameter.opts)
    for preset in er.presets(dice_only=False):
        lines.update(f"preset {preset} {option}" for option in er.load_rules(preset).available_options)
    return sorted(lines)


def test_the_public_interface_is_as_listed():
    listed, found = set(LIST.read_text(encoding="utf-8").splitlines()), set(public_api())
    assert sorted(listed - found) == [], "gone or changed: programs that use these must keep working"
    assert sorted(found - listed) == [], "new: add them with `python -m tests.test_public_api`"


if __name__ == "__main__":
    LIST.write_text("\n".join(public_api()) + "\n", encoding="utf-8")
