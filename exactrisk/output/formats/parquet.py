"""Parquet. It takes no big integers, so fractions are text; the assumptions are in its metadata."""

from __future__ import annotations

import json
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from exactrisk.base.display import AXES
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import PathLike
from exactrisk.output.formats.contents import EXACT, Contents, number
from exactrisk.output.formats.reading import (
    MAX_COLUMNS_READ,
    MAX_TABLE_BYTES,
    Stored,
    afford_reading,
    check_count,
)

# pandas reads this key into `.attrs`, so `pandas.read_parquet` sees the assumptions too.
_ATTRS = b"PANDAS_ATTRS"
_MIXED = b"exactrisk_mixed"
_DAMAGE = (OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError, pa.ArrowException)


def _type(values: Any) -> Any:
    """A column's type, or None if it mixes numbers with text."""
    kinds = set(map(type, values)) - {type(None)}
    types = (({str}, pa.string()), ({bool}, pa.bool_()), ({int}, pa.int64()), ({int, float}, pa.float64()))
    return next((arrow for allowed, arrow in types if kinds <= allowed), None)


def _types(contents: Contents, first: dict[str, list[Any]]) -> dict[str, Any]:
    grid = contents.grid
    if grid is None:
        return {name: _type(values) for name, values in first.items()}
    cells = _type(map(number, grid.cells.flat)) if grid.cells.dtype == object else pa.float64()
    down, across = _type(map(number, grid.rows)), _type(map(number, grid.columns))
    return {grid.down: down, grid.across: across, grid.value: cells, grid.value + EXACT: pa.string()}


def write(contents: Contents, path: Path) -> None:
    """Write the tidy table. A column that mixes numbers with text holds each value as JSON."""
    with ExitStack() as stack:
        for part, columns in enumerate(contents.blocks()):
            if part == 0:
                types = _types(contents, columns)
                mixed = [name for name, kind in types.items() if kind is None]
                attrs = contents.record() | {"chances": list(contents.table.chances)}
                schema = pa.schema(
                    [(name, kind or pa.string()) for name, kind in types.items()],
                    {_ATTRS: json.dumps(attrs), _MIXED: json.dumps(mixed)},
                )
                writer = stack.enter_context(pq.ParquetWriter(path, schema, compression="zstd"))
            for name in mixed:
                columns[name] = [json.dumps(value, ensure_ascii=False) for value in columns[name]]
            writer.write_table(pa.table(columns, schema))


def _is_float_grid(table: Any, fields: dict[str, Any], metadata: dict[bytes, bytes]) -> bool:
    return (
        fields.get("layout") == "grid"
        and metadata.get(_MIXED) == b"[]"
        and set(table.column_names) == {*AXES, "win", "win" + EXACT}
        and table["win" + EXACT].null_count == len(table)
    )


def _unpacked(file: Any, path: PathLike) -> Any:
    """The table, with repeated text still stored once."""
    about = pq.read_metadata(file)
    check_count(about.num_columns, MAX_COLUMNS_READ, "columns", path)
    groups = [about.row_group(i) for i in range(about.num_row_groups)]
    check_count(sum(group.total_byte_size for group in groups), MAX_TABLE_BYTES, "unpacked bytes", path)
    # A list's length is only in its column's own metadata, where damage makes pyarrow abort the process.
    if any(about.schema.column(i).max_repetition_level for i in range(about.num_columns)):
        raise ExactRiskError(
            f"{path} has a column of lists, so it is not an export.", "Use pandas.read_parquet."
        )
    rows = sum(group.num_rows for group in groups)
    values = rows * about.num_columns
    # A grid of floats has four columns, and each of its rows is one value.
    afford_reading(path, max(rows, values // 4), 16 * values)
    return pq.ParquetFile(file, read_dictionary=about.schema.names).read()


def _as_lists(table: Any, path: PathLike) -> dict[str, list[Any]]:
    size = sum(
        pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0
        for column in table.columns
        if pa.types.is_dictionary(column.type)
        for chunk in column.chunks
    )
    check_count(size, MAX_TABLE_BYTES, "unpacked bytes", path)
    values = table.num_rows * table.num_columns
    afford_reading(path, values, 80 * values + 3 * size)
    return {
        name: (
            column.cast(column.type.value_type) if pa.types.is_dictionary(column.type) else column
        ).to_pylist()
        for name, column in zip(table.column_names, table.columns, strict=True)
    }


def read(path: PathLike) -> Stored:
    """Read the table and its metadata."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            table = _unpacked(file, path)
        metadata = table.schema.metadata or {}
        fields = dict(json.loads(metadata.get(_ATTRS, "{}")))
        if _is_float_grid(table, fields, metadata):  # as lists, a large one would take gigabytes
            columns = {name: table[name].to_numpy() for name in (*AXES, "win")}
        else:
            columns = _as_lists(table, path)
        for name in json.loads(metadata.get(_MIXED, "[]")):
            columns[name] = list(map(json.loads, columns[name]))
    except ExactRiskError:
        raise
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or "it is not a Parquet file, or is cut off. Export it again"
        raise ExactRiskError(f"Cannot read {path}: {cause}.") from error
    return Stored(columns, fields, fields.pop("chances", ()))
