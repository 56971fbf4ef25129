"""One call of every question, and all that each one shows. Two checkouts can then be compared:

python -m tests.outputs FOLDER [PATTERN]
diff -r FOLDER OTHER_FOLDER
"""

import contextlib
import functools
import io
import json
import re
import shlex
import sys
import tempfile
from pathlib import Path

import networkx as nx

import exactrisk as er
from exactrisk.cli.app import main

CALLS = Path(__file__).with_name("calls.txt").read_text(encoding="utf-8").splitlines()


@functools.cache
def ask(call):
    names = {name: getattr(er.games, name) for name in er.games.__all__}
    names |= {"er": er, "boards": er.boards, "fairness": er.fairness, "path": nx.path_graph(["East", "West"])}
    return eval(call, names | {"quick": er.load_rules("classic", cards="none", units_each=3)})


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main(list(arguments))
    return out.getvalue()


def exported(result, extension):
    with tempfile.TemporaryDirectory() as folder:
        er.export(result, path := Path(folder, f"result{extension}"))
        return path.read_text(encoding="utf-8")


def drawn(result):
    return "\n".join(
        f"{ax.get_title()} | {ax.get_xlabel()} | {ax.get_ylabel()} | {len(ax.lines)} lines, {len(ax.patches)} bars"
        for ax in er.plot(result).axes
    )


def forms(call):
    """How to make each form of a call's answer."""
    if call.startswith("exactrisk "):
        words = shlex.split(call)[1:]
        return {
            "text": lambda: printed(*words),
            "json": lambda: as_json(json.loads(printed(*words, "--json"))),
        }
    result = ask(call)
    return {
        "text": lambda: repr(result),
        "notebook": lambda: result._repr_html_().replace("><", ">\n<"),
        "json": lambda: as_json(result.to_dict()),
        "csv": lambda: exported(result, ".csv"),
        "markdown": lambda: exported(result, ".md"),
        "plot": lambda: drawn(result),
    }


def as_json(value):
    return json.dumps(value, indent=1, default=str)


def save(call, folder):
    parts = [call]
    for name, make in forms(call).items():
        try:
            parts.append(f"==== {name}\n{make()}")
        except (er.ExactRiskError, AttributeError, TypeError) as error:  # not every answer has every form
            parts.append(f"==== {name}\n{type(error).__name__}")
    (folder / re.sub(r"\W+", "_", call)[:120]).write_text("\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for call in CALLS:
        if re.search("".join(sys.argv[2:]), call):
            save(call, folder)
