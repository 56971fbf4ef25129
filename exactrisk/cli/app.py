"""The `exactrisk` command: finds the subcommand, and turns refusals into one message."""

from __future__ import annotations

import os
import re
import sys
import warnings
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from importlib import import_module
from itertools import combinations
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from exactrisk.base import progress
from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.base.file_kinds import FileKind
from exactrisk.base.files import check_apart, claim, one_command
from exactrisk.base.version import VERSION
from exactrisk.cli.flags import one_each, with_shared_flags

# Each command's module, under what the user wants to do. Only the one asked for is loaded, to start quickly.
_GROUPS = {
    "Get the odds of a battle": dict.fromkeys(["battle", "round", "table", "matrix"], "battles"),
    "Decide what to do as a player": {
        **dict.fromkeys(["needed", "campaign", "waves", "garrison", "retreat", "dice", "luck"], "battles"),
        "cards": "cards",
        "turn": "games",
    },
    "Find out whether a whole game is fair": dict.fromkeys(
        ["balance", "simulate", "challenge", "solve"], "games"
    ),
    "Design rules and maps": {
        "rules": "battles",
        "board": "board",
        "compare": "fairness",
        "tune": "fairness",
        "ask": "ask",
    },
    "Explore and publish": {"lab": "lab", "report": "games", "aid": "aid"},
}
_COMMANDS = {name: module for group in _GROUPS.values() for name, module in group.items()}
# `ask` takes each question's own flags, and its --help describes the question.
_SETTINGS = {"ask": {"ignore_unknown_options": True, "help_option_names": []}}
# What each command's answer is as a .toml file. That of `ask` depends on the question.
_SAVES = {"rules": FileKind.RULES, "tune": FileKind.RULES, "balance": FileKind.RULES, "board": FileKind.MAP}


class _ByPurpose(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for purpose, names in _GROUPS.items():
            with formatter.section(purpose):
                formatter.write_dl([(name, self.commands[name].short_help) for name in names])


class _Checked(TyperCommand):
    """A command that drops no option's value, and does no work for an output that it would refuse."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # The parser keeps only the last of an option's values, unless the option takes many.
        single = [each for each in self.params if not (getattr(each, "is_flag", True) or each.multiple)]
        for option in single:
            option.multiple = True
        given = self.make_parser(ctx).parse_args(list(args))[0]
        for option in single:
            option.multiple = False
            one_each(option.opts[0], (("", value) for value in given.get(option.name or "", ())))
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        _check_output(ctx.info_name, **ctx.params)
        return super().invoke(ctx)


def _check_output(
    command: str, /, output: Any = None, fix_map: Any = None, typical_game: Any = None, **others: Any
) -> None:
    """Refuse an output that the command could not write. A report checks its own files."""
    if (output is None and typical_game is None) or command == "report":
        return
    from exactrisk.output.exporting import check_destination, check_output

    for path in filter(None, (output, typical_game)):
        check_destination(path)
    # An input must be refused as one, and not with the advice to delete it.
    for value in others.values():
        for word in value if isinstance(value, list | tuple) else [value]:
            claim(str(word), "read")
    for pair in combinations(filter(None, (fix_map, typical_game, output)), 2):
        check_apart(*pair)
    check_output(typical_game)
    if command != "ask":
        is_map = fix_map and str(output).casefold().endswith(".map")
        check_output(output, FileKind.MAP if is_map else _SAVES.get(command))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"exactrisk {VERSION}")
        raise typer.Exit


def _app(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        cls=_ByPurpose, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )

    @app.callback()
    def exactrisk(
        version: Annotated[
            bool,
            typer.Option(
                "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
            ),
        ] = False,
    ) -> None:
        """Find the exact odds in Risk and its variants, and whether a whole game is fair.

        For example: exactrisk battle 10 10. For a command's own help: exactrisk battle --help.
        """

    for name in names:
        command = getattr(import_module(f"exactrisk.cli.{_COMMANDS[name]}"), f"{name}_command")
        summary = (command.__doc__ or "").partition("\n")[0]
        app.command(name, cls=_Checked, short_help=summary, context_settings=_SETTINGS.get(name))(
            with_shared_flags(command)
        )
    return app


def _show_warning(said: set[str], message: object, *where: Any, **more: Any) -> None:
    """A command may load one file many times, and its warning is news only once."""
    if str(message) not in said:
        said.add(str(message))
        print(f"exactrisk: warning: {message}", file=sys.stderr)


def _run(arguments: list[str]) -> None:
    first = arguments[0] if arguments else "--help"
    if first not in _COMMANDS and not first.startswith("-"):
        raise unknown("command", first, _COMMANDS)
    # A leading space keeps a negative number from being read as a flag, so that its own error shows.
    rest = [f" {word}" if re.match(r"-\.?\d", word) else word for word in arguments[1:]]
    app = _app([first] if first in _COMMANDS else [] if first == "--version" else list(_COMMANDS))
    try:
        # `lab` hands the terminal to JupyterLab.
        with (
            one_command(),
            warnings.catch_warnings(),
            nullcontext() if first == "lab" else progress.working("Working"),
        ):
            warnings.showwarning = partial(_show_warning, set())
            app([first, *rest], prog_name="exactrisk")
    finally:
        progress.clear()


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. Bad input exits with status 2, Ctrl-C with 130 and a closed pipe with 141."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")  # a console that lacks a name's letters
    try:
        try:
            _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            sys.stdout.flush()
    except ExactRiskError as error:
        print(f"exactrisk: {error}", file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("exactrisk: out of memory. Try --float, or a smaller job.", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # files report their own faults, so this is nearly always standard output
        with suppress(OSError, ValueError):  # Python flushes again on the way out, and would complain then
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(141)
        what = f"use {error.filename}" if error.filename else "write the answer"
        print(f"exactrisk: Cannot {what}: {error.strerror or error}.", file=sys.stderr)
        sys.exit(2)
