"""JSON: the object that `--json` prints, with a `table` key that describes its rows."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Any

from exactrisk.base.display import json_fields
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import PathLike, read_text
from exactrisk.output.formats.contents import Contents, refuse_over, split_fields, unused
from exactrisk.output.formats.reading import (
    MAX_COLUMNS_READ,
    MAX_TABLE_BYTES,
    Stored,
    afford_reading,
    check_count,
)

MAX_ROWS = 2_000_000


def _finite(fields: dict[str, Any]) -> dict[str, Any]:
    """JSON has no infinity."""
    return {k: None if isinstance(v, float) and not math.isfinite(v) else v for k, v in fields.items()}


def write(contents: Contents, path: Path) -> None:
    """Write the headline figures, `about`, `table` and `rows`, one row to a line."""
    refuse_over(contents.length, MAX_ROWS, "rows", "a JSON export")
    figures = json_fields(contents.result.figures) if contents.result is not None else {}
    head = {unused(k, [*figures]) if k in ("about", "table", "rows") else k: v for k, v in figures.items()}
    head["about"] = _finite(split_fields(contents.about))
    head["table"] = table = {"title": contents.title, "chances": list(contents.table.chances)}
    if contents.grid:
        table["layout"] = "grid"
    with path.open("w", encoding="utf-8", newline="") as file:
        comma = ""
        for part, columns in enumerate(contents.blocks()):
            if part == 0:
                table["columns"] = list(columns)
                lines = (f"  {json.dumps(key)}: {json.dumps(value)},\n" for key, value in head.items())
                file.write("{\n" + "".join(lines) + '  "rows": [')
            for row in zip(*columns.values(), strict=True):
                file.write(f"{comma}\n    {json.dumps(_finite(dict(zip(columns, row, strict=True))))}")
                comma = ","
        file.write("\n  ]\n}\n")


def read(path: PathLike) -> Stored:
    """Read an export, or what `--json` printed."""
    text = read_text(path, MAX_TABLE_BYTES)
    values, holders = text.count(","), text.count("{") + text.count("[")
    afford_reading(path, values, 2 * len(text) + 60 * values + 250 * holders)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ExactRiskError(f"{path} is not valid JSON: {error}.", "Export it again.") from error
    try:
        rows, about, table = data.pop("rows"), data.pop("about", {}), data.pop("table", {})
        names = dict.fromkeys([*table.get("columns", ()), *(key for row in rows for key in row)])
        check_count(len(names), MAX_COLUMNS_READ, "columns", path)
        afford_reading(path, len(names) * len(rows), 40 * len(names) * len(rows))
        columns = {str(name): [row.get(name) for row in rows] for name in names}
        fields = data | about | {key: table[key] for key in ("title", "layout") if key in table}
        return Stored(columns, fields, list(table.get("chances", ())))
    except (AttributeError, KeyError, TypeError):
        raise ExactRiskError(
            f'{path} is not an exported table: it must be an object whose "rows" is a list of objects.'
        ) from None
