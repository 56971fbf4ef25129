"""A numba type for a part of a record, which is nothing but its address.

numba can read numpy records itself, but it builds a whole array, with a shape and a test for negative indices,
each time that a field is named. That makes the engine much slower to compile and to run. As with numpy, naming or
indexing a part gives a number or a smaller part. With NUMBA_BOUNDSCHECK=1, every index is checked.

A span stands for an array that lies outside the record, and is indexed as that array is. It also has a `length`.
"""

from __future__ import annotations

import hashlib
import operator
from functools import cache, partial
from typing import Any

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.typing import templates


class Pointer(types.Type):
    """The address of a record or of an array, whose form is the numpy type `layout`."""

    def __init__(self, layout: np.dtype[Any]) -> None:
        self.layout = layout
        super().__init__(f"Pointer_{hashlib.sha256(repr(layout).encode()).hexdigest()[:16]}")


extending.register_model(Pointer)(extending.models.OpaqueModel)


@cache
def _type_of(layout: np.dtype[Any]) -> Any:
    if layout.fields or layout.shape:
        return Pointer(layout)
    return types.int64 if layout.kind == "i" else numba.from_dtype(layout)  # one kind of whole number


def _is_span(layout: np.dtype[Any]) -> bool:
    return "address" in (layout.fields or ())


def _array(layout: np.dtype[Any]) -> np.dtype[Any]:
    return layout["items"] if _is_span(layout) else layout


@cache
def _element(layout: np.dtype[Any], indices: int) -> np.dtype[Any]:
    layout = _array(layout)
    return np.dtype((layout.base, layout.shape[indices:])) if layout.shape[indices:] else layout.base


def _indices(index: Any) -> Any:
    return index.types if isinstance(index, types.BaseTuple) else (index,)


def _moved(context: Any, builder: Any, address: Any, offset: Any) -> Any:
    offset = context.get_constant(types.intp, offset) if isinstance(offset, int) else offset
    return builder.gep(address, [offset], inbounds=True)


def _tagged(builder: Any, access: Any, name: str) -> Any:
    """Tell LLVM's type-based alias analysis that this load or store overlaps only those of the same name.

    That is the name of the field, or the type of an array's items.
    """
    node, zero = builder.module.add_metadata, cgutils.intp_t(0)
    kind = node([name, node(["records"]), zero])
    access.set_metadata("tbaa", node([kind, kind, zero]))
    return access


def _read(context: Any, builder: Any, address: Any, layout: np.dtype[Any], name: str = "") -> Any:
    if isinstance(_type_of(layout), Pointer):
        return address
    stored = numba.from_dtype(layout)
    address = builder.bitcast(address, context.get_data_type(stored).as_pointer())
    data = _tagged(builder, builder.load(address), name or layout.str)
    value = context.get_data_as_value(builder, stored, data)
    return context.cast(builder, value, stored, _type_of(layout))


def _write(
    context: Any, builder: Any, address: Any, layout: np.dtype[Any], value: Any, given: Any, name: str = ""
) -> None:
    if isinstance(given, Pointer):
        cgutils.raw_memcpy(builder, address, value, context.get_constant(types.intp, layout.itemsize), 1)
        return
    stored = numba.from_dtype(layout)
    address = builder.bitcast(address, context.get_data_type(stored).as_pointer())
    value = context.get_value_as_data(builder, stored, context.cast(builder, value, given, stored))
    _tagged(builder, builder.store(value, address), name or layout.str)


def _of_span(context: Any, builder: Any, span: np.dtype[Any], address: Any, name: str) -> Any:
    """Only Python changes a span, so the compiler may read it once for a whole loop."""
    kind = cgutils.voidptr_t if name == "address" else cgutils.intp_t
    place = _moved(context, builder, address, span.fields[name][1])  # type: ignore[index]
    value = builder.load(builder.bitcast(place, kind.as_pointer()))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def _locate(context: Any, builder: Any, signature: Any, arguments: Any) -> tuple[Any, np.dtype[Any]]:
    whole, index = signature.args[0].layout, signature.args[1]
    values = (
        cgutils.unpack_tuple(builder, arguments[1]) if isinstance(index, types.BaseTuple) else arguments[1:2]
    )
    layout, address = _array(whole), arguments[0]
    lengths = [cgutils.intp_t(length) for length in layout.shape]
    strides = [cgutils.intp_t(_element(layout, axis + 1).itemsize) for axis in range(len(lengths))]
    if _is_span(whole):
        span = partial(_of_span, context, builder, whole, address)
        address, lengths[0] = span("address"), span("length")
        if any(isinstance(length, str) for length in whole.metadata["shape"][1:]):
            strides[0] = span("stride")
            lengths[1] = builder.sdiv(strides[0], strides[1])
    for axis, (value, given) in enumerate(zip(values, _indices(index), strict=True)):
        value = context.cast(builder, value, given, types.intp)
        if numba.config.BOUNDSCHECK:
            with builder.if_then(builder.icmp_unsigned(">=", value, lengths[axis]), likely=False):
                context.call_conv.return_user_exc(builder, IndexError, (f"out of range in {layout}"[:200],))
        address = _moved(context, builder, address, builder.mul(value, strides[axis], flags=["nsw"]))
    return address, _element(layout, len(values))


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = Pointer

    def generic_resolve(self, record: Any, name: str) -> Any:
        return _type_of(record.layout[name]) if name in (record.layout.fields or ()) else None


@templates.infer_global(operator.getitem)
class _GetItem(templates.AbstractTemplate):
    def generic(self, given: Any, _: Any) -> Any:
        if isinstance(given[0], Pointer):
            return _type_of(_element(given[0].layout, len(_indices(given[1]))))(*given)
        return None


@templates.infer_global(operator.setitem)
class _SetItem(templates.AbstractTemplate):
    def generic(self, given: Any, _: Any) -> Any:
        return types.none(*given) if isinstance(given[0], Pointer) else None


@imputils.lower_getattr_generic(Pointer)
def _get_field(context: Any, builder: Any, record: Any, address: Any, name: str) -> Any:
    layout, offset = record.layout.fields[name]
    return _read(context, builder, _moved(context, builder, address, offset), layout, name)


@imputils.lower_setattr_generic(Pointer)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    layout, offset = signature.args[0].layout.fields[name]
    address = _moved(context, builder, arguments[0], offset)
    _write(context, builder, address, layout, arguments[1], signature.args[1], name)


@extending.lower_builtin(operator.getitem, Pointer, types.Any)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _read(context, builder, *_locate(context, builder, signature, arguments))


@extending.lower_builtin(operator.setitem, Pointer, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address, layout = _locate(context, builder, signature, arguments)
    _write(context, builder, address, layout, arguments[2], signature.args[2])
    return context.get_dummy_value()


def reader(layout: np.dtype[Any]) -> Any:
    """A function for compiled code, which reads a record of this layout at an address, or over another record."""

    def at(_: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            if isinstance(address, Pointer):
                return arguments[0]
            return builder.inttoptr(arguments[0], cgutils.voidptr_t)

        return _type_of(layout)(address), emit

    return extending.intrinsic(at)


@extending.intrinsic
def call(_: Any, function: Any, record: Any) -> Any:
    """Call the `callback` at the address `function` with the address of a record."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = cgutils.ir.FunctionType(cgutils.intp_t, [cgutils.intp_t])
        target = builder.inttoptr(arguments[0], kind.as_pointer())
        return builder.call(target, [builder.ptrtoint(arguments[1], cgutils.intp_t)])

    return types.intp(types.intp, record), emit
