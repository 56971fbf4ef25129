"""How the functions of the compiled engine are compiled, and what their copy on disk depends on."""

from __future__ import annotations

import hashlib
import inspect
from collections.abc import Callable, Iterator
from enum import EnumMeta
from numbers import Number
from pathlib import Path
from typing import Any, TypeVar

from numba.extending import intrinsic, register_jitable

from exactrisk.base.compiling import Subroutine
from exactrisk.play.compiled.layout import DEFERRED
from exactrisk.play.compiled.pointers import call

F = TypeVar("F", bound=Callable[..., Any])
_KERNELS: list[Callable[..., Any]] = []
APART: dict[int, Callable[[Any], bool | None]] = {}  # the `deferred` ones


def kernel(function: F, forceinline: bool = False) -> F:
    """Let compiled code call `function`. It allocates nothing, which makes it quick to compile and to run."""
    options = {"_nrt": False, "error_model": "numpy", "fastmath": False, "no_cfunc_wrapper": True}
    _KERNELS.append(function)
    return register_jitable(**options, forceinline=forceinline, pipeline_class=Subroutine)(function)


def inlined(function: F) -> F:
    """A kernel that is copied into its callers, for speed. What it calls is compiled again."""
    return kernel(function, forceinline=True)


def deferred(function: Callable[[Any], bool | None]) -> Callable[[Any], bool]:
    """A kernel that is compiled apart and called by address, so that a game without it need not wait for it."""
    slot = DEFERRED.index(function.__name__)
    APART[slot] = kernel(function)

    def by_address(g: Any) -> bool:
        return bool(call(g.match.deferred[slot], g))

    by_address.__qualname__ = f"{function.__name__}_by_address"  # numba names its symbols by this
    return kernel(by_address)


@intrinsic
def select(typing: Any, condition: Any, one: Any, other: Any) -> Any:
    """`one if condition else other` with no branch, for a condition that would often be mispredicted."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    kind = typing.unify_types(one, other)
    return kind(condition, kind, kind), emit


def _constants(function: Callable[..., Any]) -> Iterator[str]:
    """The values that are compiled into a kernel, wherever they were imported from."""
    names, own = function.__code__.co_names, function.__globals__
    for space in (own, *(vars(own[name]) for name in names if inspect.ismodule(own.get(name)))):
        for name in names:
            if isinstance(value := space.get(name), EnumMeta):
                yield f"{own['__name__']}.{name} = {dict(value.__members__)}"
            elif isinstance(value, Number | str | tuple):
                yield f"{own['__name__']}.{name} = {value!r}"


def digest(folder: Path = Path(__file__).parent) -> str:
    """A fingerprint of every file in the folder, and of each constant that a kernel reads."""
    sources = [path.read_bytes() for path in sorted(folder.rglob("*.py"))]
    constants = sorted({each for function in _KERNELS for each in _constants(function)})
    return hashlib.sha256(b"\0".join([*sources, *map(str.encode, constants)])).hexdigest()
