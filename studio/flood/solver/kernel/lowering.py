"""Teaches Numba the kernel's types. Every use of LLVM and of Numba's extension API is here."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast, get_type_hints

from llvmlite import ir
from numba import njit, types
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    lower_builtin,
    lower_getattr,
    lower_setattr,
    models,
    register_model,
    type_callable,
)

from studio.flood.solver.state import FIELDS, LANES, WORD, Bytes, Columns, Ints, Lanes, Rows, State

Function = TypeVar("Function", bound=Callable[..., Any])
Array = TypeVar("Array", Ints, Rows, Columns)

_WORD = ir.IntType(WORD)
# An LLVM vector lives in whatever SIMD registers the CPU has.
_VECTOR = ir.VectorType(_WORD, LANES // WORD)
_ALL_LANES = ir.IntType(LANES)
_NEVER_ZERO = ir.IntType(1)(1)
_int = types.int64


def _new_type(name: str, held_as: Any) -> Any:
    kind = type(f"{name}Type", (types.Type,), {})
    register_model(kind)(lambda manager, known: models.PrimitiveModel(manager, known, held_as))
    return kind(name)


def _define(function: Any, result: Any, arguments: list[Any], build: Callable[..., Any]) -> Any:
    """Makes a function or an operator compile to `build(builder, *values)`."""

    def typer(*given: Any) -> Any:
        widened = [_int if isinstance(kind, types.Integer) else kind for kind in given]
        return result(*arguments) if widened == arguments else None

    # Numba wants to see the number of arguments.
    typers = {1: lambda a: typer(a), 2: lambda a, b: typer(a, b), 3: lambda a, b, c: typer(a, b, c)}
    type_callable(function)(lambda _: typers[len(arguments)])
    lower_builtin(function, *arguments)(lambda _, builder, __, values: build(builder, *values))
    return function


def _instruction(result: Any, arguments: list[Any], build: Callable[..., Any]) -> Any:
    """A new function, which only compiled code can call."""
    return _define(lambda *_: NotImplemented, result, arguments, build)


def _tagged(builder: Any, access: Any, family: str) -> Any:
    """Tells LLVM that memory of different families never overlaps, so a store keeps the rest."""
    node = builder.module.add_metadata
    kind = node([family, node(["kernel"]), _WORD(0)])
    access.set_metadata("tbaa", node([kind, kind, _WORD(0)]))
    return access


_lanes = _new_type("Lanes", _VECTOR)


def _splat(builder: Any, word: Any) -> Any:
    vector = _VECTOR(None)
    for index in range(_VECTOR.count):
        vector = builder.insert_element(vector, word, _WORD(index))
    return vector


def _first_lanes(builder: Any, count: Any) -> Any:
    unused = builder.zext(builder.sub(_WORD(LANES), count), _ALL_LANES)
    return builder.bitcast(builder.lshr(_ALL_LANES(-1), unused), _VECTOR)


def _any_lane(builder: Any, lanes: Any) -> Any:
    return builder.icmp_unsigned("!=", builder.bitcast(lanes, _ALL_LANES), _ALL_LANES(0))


for _symbol, _in_place, _build in (
    (operator.or_, operator.ior, ir.IRBuilder.or_),
    (operator.and_, operator.iand, ir.IRBuilder.and_),
    (operator.xor, operator.ixor, ir.IRBuilder.xor),
):
    _define(_symbol, _lanes, [_lanes, _lanes], _build)
    _define(_in_place, _lanes, [_lanes, _lanes], _build)
_define(operator.invert, _lanes, [_lanes], ir.IRBuilder.not_)
# Shifts move bits within each 64-bit word, and bring in zeros.
_define(operator.lshift, _lanes, [_lanes, _int], lambda b, lanes, n: b.shl(lanes, _splat(b, n)))
_define(operator.rshift, _lanes, [_lanes, _int], lambda b, lanes, n: b.lshr(lanes, _splat(b, n)))

any_lane: Callable[[Lanes], bool] = _instruction(types.boolean, [_lanes], _any_lane)
# The same 64 bits in each word.
repeated: Callable[[int], Lanes] = _instruction(_lanes, [_int], _splat)
# The lanes below a count from 1 to LANES.
first_lanes: Callable[[int], Lanes] = _instruction(_lanes, [_int], _first_lanes)
word_of: Callable[[Lanes, int], int] = _instruction(
    _int, [_lanes, _int], ir.IRBuilder.extract_element
)
# Positions in a word that is not 0.
lowest_bit: Callable[[int], int] = _instruction(_int, [_int], lambda b, x: b.cttz(x, _NEVER_ZERO))
highest_bit: Callable[[int], int] = _instruction(
    _int, [_int], lambda b, word: b.xor(b.ctlz(word, _NEVER_ZERO), _WORD(WORD - 1))
)
# Compares words as unsigned numbers.
is_above: Callable[[int, int], bool] = _instruction(
    types.boolean, [_int, _int], lambda b, first, second: b.icmp_unsigned(">", first, second)
)


def after(array: Array, count: int) -> Array:
    """The array without its first items, as `array[count:]` would be."""
    raise TypeError("only compiled code can call this")


def _array_type(name: str, item: Any, family: str) -> Any:
    """A bare pointer, with no length and no reference count. Numbers load as 64 bits."""
    array, value = _new_type(name, item.as_pointer()), _lanes if item is _VECTOR else _int

    def load(builder: Any, first: Any, index: Any) -> Any:
        loaded = _tagged(builder, builder.load(builder.gep(first, [index])), family)
        return loaded if item is _VECTOR else builder.sext(loaded, _WORD)

    def store(builder: Any, first: Any, index: Any, new: Any) -> None:
        new = new if item is _VECTOR else builder.trunc(new, item)
        _tagged(builder, builder.store(new, builder.gep(first, [index])), family)

    _define(operator.getitem, value, [array, _int], load)
    _define(operator.setitem, types.none, [array, _int, value], store)
    _define(after, array, [array, _int], lambda builder, first, n: builder.gep(first, [n]))
    return array


_TYPES = {
    int: _int,
    Bytes: _array_type("Bytes", ir.IntType(8), "numbers"),
    Ints: _array_type("Ints", ir.IntType(32), "numbers"),
    Rows: _array_type("Rows", _WORD, "sets"),
    Columns: _array_type("Columns", _VECTOR, "sets"),
}
as_words: Callable[[Columns], Rows] = _instruction(
    _TYPES[Rows], [_TYPES[Columns]], lambda b, columns: b.bitcast(columns, _WORD.as_pointer())
)

STATE_TYPE = _new_type("State", _WORD.as_pointer())


def _define_field(name: str, index: int, kind: Any) -> None:
    def place(context: Any, builder: Any, state: Any) -> Any:
        field = builder.gep(state, [_WORD(index)])
        return builder.bitcast(field, context.get_value_type(kind).as_pointer())

    def load(context: Any, builder: Any, _: Any, state: Any) -> Any:
        return _tagged(builder, builder.load(place(context, builder, state)), name)

    def store(context: Any, builder: Any, signature: Any, values: Any) -> None:
        new = context.cast(builder, values[1], signature.args[1], kind)
        _tagged(builder, builder.store(new, place(context, builder, values[0])), name)

    lower_getattr(STATE_TYPE, name)(load)
    lower_setattr(STATE_TYPE, name)(store)


for _index, (_name, _hint) in enumerate(FIELDS.items()):
    _define_field(_name, _index, _TYPES[_hint])
infer_getattr(
    type(
        "StateFields",
        (AttributeTemplate,),
        {"key": STATE_TYPE, "generic_resolve": lambda _, __, name: _TYPES[FIELDS[name]]},
    )
)


def compiled(function: Function) -> Function:
    """Compiles a function of the kernel, once, for the types that its annotations give."""
    hints = get_type_hints(function, include_extras=True)
    del hints["return"]
    known = {**_TYPES, Lanes: _lanes, State: STATE_TYPE}
    arguments = tuple(known[hint] for hint in hints.values())
    # Only the kernel calls it, and nothing in the kernel raises an error.
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, njit([arguments], **options)(function))
