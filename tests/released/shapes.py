"""The keys, columns and attributes of every result, as programs see them.

`shapes.json` holds those of the last release. To renew it at a release, run this file with that release installed.
"""

import contextlib
import io
import json
import shlex
from pathlib import Path

from exactrisk.cli.app import main
from tests.outputs import ask

RECORD = Path(__file__).with_name("shapes.json")
CALLS = list(json.loads(RECORD.read_text(encoding="utf-8")))


def keys(value, prefix):
    """The keys of a JSON value at every depth. A list's items share theirs."""
    if isinstance(value, list):
        return {key for item in value for key in keys(item, prefix)}
    if not isinstance(value, dict):
        return set()
    return {
        key for name, item in value.items() for key in {f"{prefix}{name}", *keys(item, f"{prefix}{name}.")}
    }


def shape(call):
    if call.startswith("exactrisk "):
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
            main([*shlex.split(call)[1:], "--json"])
        return {"json": sorted(keys(json.loads(out.getvalue()), ""))}
    result = ask(call)
    if hasattr(result, "attrs"):
        return {"columns": list(map(str, result.columns)), "attrs": sorted(result.attrs)}
    found = {"attributes": [name for name in dir(result) if not name.startswith("_")]}
    if hasattr(result, "to_frame"):
        found["columns"] = list(result.to_frame().columns)
        found["figures"] = list(getattr(result, "figures", ()))
        found["json"] = sorted(keys(result.to_dict(), ""))
    return found


if __name__ == "__main__":
    lines = (f"{json.dumps(call)}: {json.dumps(shape(call))}" for call in CALLS)
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
