"""The results of the whole-game experiments, which are kept as data so that the papers' claims can be tested."""

from __future__ import annotations

import gzip
import json
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeVar, cast

import numpy as np

from exactrisk.base.estimate import Estimate

RESULTS = Path(__file__).with_name("results")

Experiment = TypeVar("Experiment", bound=Callable[..., Any])


def encoded(value: Any) -> Any:
    """A result in JSON's own types. Each object names what it stands for."""
    if isinstance(value, Estimate):
        return {"estimate": [value.value, value.low, value.high]}
    if isinstance(value, np.ndarray):
        return {"array": value.tolist(), "of": str(value.dtype)}
    if isinstance(value, dict):
        return {"mapping": [encoded([key, item]) for key, item in value.items()]}
    if isinstance(value, tuple):
        return {"tuple": encoded(list(value)), "of": f"{type(value).__module__}:{type(value).__name__}"}
    return list(map(encoded, value)) if isinstance(value, list) else value


def _decoded(value: Any) -> Any:
    match value:
        case {"estimate": parts}:
            return Estimate(*parts)
        case {"array": cells, "of": dtype}:
            return np.array(cells, dtype)
        case {"mapping": pairs}:
            return dict(_decoded(pairs))
        case {"tuple": items, "of": name}:
            return getattr(resolve_name(name), "_make", tuple)(_decoded(items))
    return list(map(_decoded, value)) if isinstance(value, list) else value


@cache
def _results(path: Path) -> dict[str, Any]:
    return json.loads(gzip.decompress(path.read_bytes())) if path.exists() else {}


def kept(experiment: Experiment) -> Experiment:
    """Play an experiment only if its result is not in `RESULTS`, and then add it there.

    A result is found by the call alone, so pass everything that it depends on, as plain numbers and text.
    """

    @wraps(experiment)
    def remembered(*args: Any, **options: Any) -> Any:
        path = RESULTS / f"{experiment.__module__.rpartition('.')[2]}.json.gz"
        call, results = f"{experiment.__name__}{args} {options}", _results(path)
        if call not in results:
            results[call] = encoded(experiment(*args, **options))
            RESULTS.mkdir(exist_ok=True)
            path.write_bytes(gzip.compress(json.dumps(results, sort_keys=True).encode(), mtime=0))
        return _decoded(results[call])

    return cast("Experiment", remembered)
