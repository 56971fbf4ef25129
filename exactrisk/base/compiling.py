"""Compiling the inner loops of large jobs. Importing this module loads numba, so small jobs never do."""

from __future__ import annotations

import _thread
import hashlib
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace
from typing import Any

import numba
from numba.core import caching, ccallback, codegen, compiler, event

from exactrisk.base.progress import working

# Fused multiply-adds only lower the rounding error; no other liberty is taken with floats.
_OPTIONS = {"nogil": True, "fastmath": {"contract"}, "error_model": "numpy"}


class _Cache(caching.FunctionCache):
    """Compiled code on disk. A file that is cut off or cannot be written costs only a new compilation."""

    def __init__(self, function: Callable[..., Any], version: str = "") -> None:
        super().__init__(function)
        self._version = version and hashlib.sha256(f"{version} {_OPTIONS}".encode()).hexdigest()

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        if self._version:
            return signature, codegen.magic_tuple(), self._version
        return super()._index_key(signature, codegen)

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(*arguments)


class _Unfinished(codegen.JITCodeLibrary):
    """Code that is left as LLVM's IR, for its callers to finish."""

    codegen = SimpleNamespace(set_env=lambda *_: None)  # there is no machine code to give an environment to

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Whole(codegen.JITCodeLibrary):
    """Code with all that it calls. LLVM is freer with a function that nothing outside can call."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        super()._optimize_final_module()


class Entry(compiler.Compiler):
    """numba's pipeline for a function that is optimised together with the subroutines that it calls."""

    _library: type = _Whole

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = self._library(self.state.targetctx.codegen(), "exactrisk")
        self.state.library.enable_object_caching()


class Subroutine(Entry):
    """The same for a function that only compiled code calls.

    The usual pipeline makes machine code of each function and all that it calls, and then does so again for each
    of its callers. That takes most of the time where calls go deep.
    """

    _library = _Unfinished


@contextmanager
def _announced() -> Iterator[None]:
    with working("Compiling, which is needed only once") as task:
        task.first = True
        yield


class _Notice(event.Listener):
    """Says why the first large job is slow to start."""

    def __init__(self) -> None:
        self._open: list[ExitStack] = []

    def on_start(self, compiling: Any) -> None:
        self._open.append(ExitStack())
        if str(compiling.data["dispatcher"].py_func.__module__).startswith("exactrisk."):
            self._open[-1].enter_context(_announced())

    def on_end(self, compiling: Any) -> None:
        self._open.pop().close()


class _Interrupts(event.Listener):
    """Repeats a Ctrl-C that lands in one of the compiler's callbacks, where Python would print it and carry on."""

    def __init__(self) -> None:
        self._hooks: list[Any] = []

    def on_start(self, locking: Any) -> None:
        usual = sys.unraisablehook

        def hook(lost: Any) -> None:
            if lost.exc_type is KeyboardInterrupt:
                threading.Timer(0.01, _thread.interrupt_main).start()  # once this callback is over
            else:
                usual(lost)

        self._hooks.append(usual)
        sys.unraisablehook = hook

    def on_end(self, locking: Any) -> None:
        sys.unraisablehook = self._hooks.pop()


event.register("numba:compile", _Notice())
event.register("numba:compiler_lock", _Interrupts())


def compiled(function: Callable[..., Any], version: str = "", **options: Any) -> Any:
    """Compile on first use, and keep the result on disk where there is a folder to write to.

    numba watches only the function's own file. A `version` stands for all else, even the values that it closes over.
    """
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    with suppress(RuntimeError):
        dispatcher._cache = _Cache(function, version)  # what `cache=True` does, with numba's own class
    return dispatcher


def uncounted(function: Callable[..., Any]) -> Any:
    """As `compiled`, for a function that makes no array. Counting references would be most of its work."""
    return compiled(function, _nrt=False)


def callback(function: Callable[[int], int], version: str = "") -> Any:
    """Compile now a function of one address, for compiled code to call. If it raises, that is printed and gives 0."""
    made = ccallback.CFunc(function, ((numba.intp,), numba.intp), locals={}, options={}, pipeline_class=Entry)
    with suppress(RuntimeError):
        made._cache = _Cache(function, version)
    with _announced():
        made.compile()
    return made
