"""Teaches Numba the types that kernels work on, and the instructions that it lacks."""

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

from studio.base.kernels.layout import LANES, WORD, Bytes, Columns, Ints, Lanes, Pointer, Words

Function = TypeVar("Function", bound=Callable[..., Any])
Array = TypeVar("Array", bound=Pointer[int])

WORD_TYPE = ir.IntType(WORD)
_NEVER_ZERO = ir.IntType(1)(1)
INT = types.int64


def new_type(name: str, held_as: Any) -> Any:
    kind = type(f"{name}Type", (types.Type,), {})
    register_model(kind)(lambda manager, known: models.PrimitiveModel(manager, known, held_as))
    return kind(name)


def define(function: Any, result: Any, arguments: list[Any], build: Callable[..., Any]) -> Any:
    """Makes a function or an operator compile to `build(builder, *values)`."""

    def typer(*given: Any) -> Any:
        widened = [INT if isinstance(kind, types.Integer) else kind for kind in given]
        return result(*arguments) if widened == arguments else None

    # Numba wants to see the number of arguments.
    typers = {1: lambda a: typer(a), 2: lambda a, b: typer(a, b), 3: lambda a, b, c: typer(a, b, c)}
    type_callable(function)(lambda _: typers[len(arguments)])
    lower_builtin(function, *arguments)(lambda _, builder, __, values: build(builder, *values))
    return function


def instruction(result: Any, arguments: list[Any], build: Callable[..., Any]) -> Any:
    """A new function, which only compiled code can call."""
    return define(lambda *_: NotImplemented, result, arguments, build)


def _tagged(builder: Any, access: Any, family: str) -> Any:
    """Tells LLVM that memory of different families never overlaps, so a store keeps the rest."""
    node = builder.module.add_metadata
    kind = node([family, node(["kernel"]), WORD_TYPE(0)])
    access.set_metadata("tbaa", node([kind, kind, WORD_TYPE(0)]))
    return access


# Positions in a word that is not 0.
lowest_bit: Callable[[int], int] = instruction(INT, [INT], lambda b, x: b.cttz(x, _NEVER_ZERO))
highest_bit: Callable[[int], int] = instruction(
    INT, [INT], lambda b, word: b.xor(b.ctlz(word, _NEVER_ZERO), WORD_TYPE(WORD - 1))
)
count_bits: Callable[[int], int] = instruction(INT, [INT], ir.IRBuilder.ctpop)
# Compares words as unsigned numbers.
is_above: Callable[[int, int], bool] = instruction(
    types.boolean, [INT, INT], lambda b, first, second: b.icmp_unsigned(">", first, second)
)


def after(array: Array, count: int) -> Array:
    """The array without its first items, as `array[count:]` would be."""
    raise TypeError("only compiled code can call this")


def array_type(name: str, item: Any, family: str, value: Any = INT) -> Any:
    """A bare pointer, with no length and no reference count. Numbers load as 64 bits."""
    array = new_type(name, item.as_pointer())

    def load(builder: Any, first: Any, index: Any) -> Any:
        loaded = _tagged(builder, builder.load(builder.gep(first, [index])), family)
        return builder.sext(loaded, WORD_TYPE) if value is INT else loaded

    def store(builder: Any, first: Any, index: Any, new: Any) -> None:
        new = builder.trunc(new, item) if value is INT else new
        _tagged(builder, builder.store(new, builder.gep(first, [index])), family)

    define(operator.getitem, value, [array, INT], load)
    define(operator.setitem, types.none, [array, INT, value], store)
    define(after, array, [array, INT], lambda builder, first, n: builder.gep(first, [n]))
    return array


# Numba's type for each annotation.
TYPES: dict[object, Any] = {
    int: INT,
    Bytes: array_type("Bytes", ir.IntType(8), "numbers"),
    Ints: array_type("Ints", ir.IntType(32), "numbers"),
    Words: array_type("Words", WORD_TYPE, "sets"),
}


def _atomic(operation: str) -> Callable[[Words, int], int]:
    """Makes a function that changes an array's first item for all threads at once, and returns
    what it was."""

    def build(builder: Any, first: Any, value: Any) -> Any:
        return builder.atomic_rmw(operation, first, value, "seq_cst")

    return cast(Callable[[Words, int], int], instruction(INT, [TYPES[Words], INT], build))


atomic_add, atomic_min, atomic_set = _atomic("add"), _atomic("min"), _atomic("xchg")
atomic_get: Callable[[Words], int] = instruction(
    INT, [TYPES[Words]], lambda builder, first: builder.load_atomic(first, "seq_cst", WORD // 8)
)

# Lanes are an LLVM vector, which lives in whatever SIMD registers the CPU has.
_VECTOR = ir.VectorType(WORD_TYPE, LANES // WORD)
_ALL_LANES = ir.IntType(LANES)
_lanes = new_type("Lanes", _VECTOR)


def _splat(builder: Any, word: Any) -> Any:
    vector = _VECTOR(None)
    for index in range(_VECTOR.count):
        vector = builder.insert_element(vector, word, WORD_TYPE(index))
    return vector


def _first_lanes(builder: Any, count: Any) -> Any:
    unused = builder.zext(builder.sub(WORD_TYPE(LANES), count), _ALL_LANES)
    return builder.bitcast(builder.lshr(_ALL_LANES(-1), unused), _VECTOR)


def _any_lane(builder: Any, lanes: Any) -> Any:
    return builder.icmp_unsigned("!=", builder.bitcast(lanes, _ALL_LANES), _ALL_LANES(0))


for _symbol, _in_place, _build in (
    (operator.or_, operator.ior, ir.IRBuilder.or_),
    (operator.and_, operator.iand, ir.IRBuilder.and_),
    (operator.xor, operator.ixor, ir.IRBuilder.xor),
):
    define(_symbol, _lanes, [_lanes, _lanes], _build)
    define(_in_place, _lanes, [_lanes, _lanes], _build)
define(operator.invert, _lanes, [_lanes], ir.IRBuilder.not_)
# Shifts move bits within each 64-bit word, and bring in zeros.
define(operator.lshift, _lanes, [_lanes, INT], lambda b, lanes, n: b.shl(lanes, _splat(b, n)))
define(operator.rshift, _lanes, [_lanes, INT], lambda b, lanes, n: b.lshr(lanes, _splat(b, n)))

any_lane: Callable[[Lanes], bool] = instruction(types.boolean, [_lanes], _any_lane)
# The same 64 bits in each word.
repeated: Callable[[int], Lanes] = instruction(_lanes, [INT], _splat)
# The lanes below a count from 1 to LANES.
first_lanes: Callable[[int], Lanes] = instruction(_lanes, [INT], _first_lanes)
word_of: Callable[[Lanes, int], int] = instruction(INT, [_lanes, INT], ir.IRBuilder.extract_element)

TYPES[Lanes] = _lanes
TYPES[Columns] = array_type("Columns", _VECTOR, "sets", _lanes)
as_words: Callable[[Columns], Words] = instruction(
    TYPES[Words], [TYPES[Columns]], lambda b, columns: b.bitcast(columns, WORD_TYPE.as_pointer())
)


def _define_field(owner: Any, name: str, index: int, kind: Any) -> None:
    def place(context: Any, builder: Any, state: Any) -> Any:
        field = builder.gep(state, [WORD_TYPE(index)])
        return builder.bitcast(field, context.get_value_type(kind).as_pointer())

    def load(context: Any, builder: Any, _: Any, state: Any) -> Any:
        return _tagged(builder, builder.load(place(context, builder, state)), name)

    def store(context: Any, builder: Any, signature: Any, values: Any) -> None:
        new = context.cast(builder, values[1], signature.args[1], kind)
        _tagged(builder, builder.store(new, place(context, builder, values[0])), name)

    lower_getattr(owner, name)(load)
    lower_setattr(owner, name)(store)


def numba_type(annotation: Any) -> Any:
    """Returns Numba's type for an annotation. A class that it has not met yet is a state."""
    if annotation not in TYPES:
        name = f"{annotation.__module__}.{annotation.__name__}"
        owner = TYPES[annotation] = new_type(name, WORD_TYPE.as_pointer())
        fields = {field: numba_type(hint) for field, hint in get_type_hints(annotation).items()}
        for index, (field, kind) in enumerate(fields.items()):
            _define_field(owner, field, index, kind)
        members = {"key": owner, "generic_resolve": lambda _, __, field: fields[field]}
        infer_getattr(type("StateFields", (AttributeTemplate,), members))
    return TYPES[annotation]


def compiled(function: Function) -> Function:
    """Compiles a function of a kernel once, for the types that its annotations give."""
    hints = get_type_hints(function, include_extras=True)
    del hints["return"]
    arguments = tuple(map(numba_type, hints.values()))
    # Only the kernel calls it, and nothing in the kernel raises an error.
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, njit([arguments], **options)(function))
