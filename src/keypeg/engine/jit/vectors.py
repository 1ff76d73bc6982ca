"""Vectors of 64 numbers as values inside kernels.

They are LLVM's generic vectors, so one source becomes AVX-512, AVX2, SSE or NEON. A vector takes
its element type from the array that it was loaded from, and keeps it: bytes wrap at 256. It has
`+ - * & | << >>`, and comparisons, which give a mask (a vector of booleans). The right operand may
be a plain number, which stands for itself in every lane. Integers are taken as unsigned.

Numba calls each intrinsic with the types of its arguments, and expects the signature and a
function that emits the code.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from keypeg.engine.jit.lanes import LANES


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        self.is_float = isinstance(element, types.Float)
        super().__init__(f"Vector({element})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        lane = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, LANES))


_MASK = Vector(types.boolean)


def _operation(define: Callable[..., Any]) -> Callable[..., Any]:
    """Declare a Numba intrinsic, with a type that lets type checkers accept calls from kernels."""
    operation: Callable[..., Any] = intrinsic(define)
    return operation


def _broadcast(context: Any, builder: Any, value: Any, given: Any, vector: Vector) -> Any:
    """An operand as a vector, if it is not one yet."""
    if isinstance(given, Vector):
        return value
    empty = context.get_value_type(vector)(ir.Undefined)
    number = context.cast(builder, value, given, vector.element)
    first = builder.insert_element(empty, number, cgutils.int32_t(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(cgutils.int32_t, LANES)(None))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Return a pointer to the vector at an array and an offset, the first two arguments."""
    array, offset = signature.args[:2]
    data = context.make_array(array)(context, builder, arguments[0]).data
    start = builder.gep(data, [context.cast(builder, arguments[1], offset, types.intp)])
    return builder.bitcast(start, context.get_value_type(Vector(array.dtype)).as_pointer())


@_operation
def load(_: Any, array: Any, offset: Any) -> Any:
    """The 64 elements from a flat offset into a contiguous array. Bounds are not checked."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return Vector(array.dtype)(array, offset), emit


@_operation
def store(_: Any, array: Any, offset: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    return types.void(array, offset, Vector(array.dtype)), emit


@_operation
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Start to bring the element at a flat offset into the cache. The offset may be too large."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        word, address = cgutils.int32_t, _address(context, builder, signature, arguments)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, locality, data_cache = word(0), word(2), word(1)
        pointer = builder.bitcast(address, cgutils.voidptr_t)
        builder.call(function, [pointer, for_reading, locality, data_cache])

    return types.void(array, offset), emit


@_operation
def splat(_: Any, number: Any) -> Any:
    """A number in every lane: `splat(np.uint8(0))`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _broadcast(context, builder, arguments[0], number, signature.return_type)

    return Vector(number)(number), emit


@_operation
def convert(_: Any, vector: Any, kind: Any) -> Any:
    """The same values in another type: `convert(mask, np.uint8)`. Not from floats."""
    result = Vector(kind.instance_type)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if vector == result:
            return arguments[0]
        wanted = context.get_value_type(result)
        if result.is_float:
            return builder.uitofp(arguments[0], wanted)
        widens = wanted.element.width > arguments[0].type.element.width
        return (builder.zext if widens else builder.trunc)(arguments[0], wanted)

    return result(vector, kind), emit


@_operation
def reinterpret(_: Any, vector: Any, kind: Any) -> Any:
    """The same bits as another type of the same width."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], context.get_value_type(signature.return_type))

    return Vector(kind.instance_type)(vector, kind), emit


def _choose(sign: str, vector: Vector, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = arguments[0], _broadcast(context, builder, arguments[1], other, vector)
        return builder.select(_comparison(sign)(builder, vector.is_float, left, right), left, right)

    return vector(vector, other), emit


@_operation
def minimum(_: Any, vector: Any, other: Any) -> Any:
    return _choose("<", vector, other)


@_operation
def maximum(_: Any, vector: Any, other: Any) -> Any:
    return _choose(">", vector, other)


@_operation
def count_where(_: Any, counts: Any, mask: Any) -> Any:
    """The counts, with one more in each lane where the mask is true."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        before, chosen = arguments
        if "+avx512bw" not in context.codegen().magic_tuple()[2]:
            return builder.sub(before, builder.sext(chosen, before.type))
        # AVX-512 adds under a mask in one step, but LLVM takes two if it can see that 1 is added.
        word = cgutils.int32_t
        one = builder.asm(ir.FunctionType(word, [word]), "", "=r,0", [word(1)], side_effect=False)
        one.attributes.add("readnone")
        ones = _broadcast(context, builder, one, types.uint32, counts)
        return builder.select(chosen, builder.add(before, ones), before)

    return counts(counts, _MASK), emit


@_operation
def bits(_: Any, mask: Any) -> Any:
    """A mask as one `uint64`, with lane 0 in the lowest bit."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], ir.IntType(LANES))

    return types.uint64(_MASK), emit


@_operation
def bit_count(_: Any, word: Any) -> Any:
    """The number of bits that are set in a `uint64`, or in each lane of a vector."""
    is_vector = isinstance(word, Vector)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if not is_vector:
            return builder.ctpop(arguments[0])
        lanes = arguments[0].type
        kind, name = ir.FunctionType(lanes, [lanes]), f"llvm.ctpop.v{LANES}{lanes.element}"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)

    return word(word) if is_vector else types.int64(types.uint64), emit


@_operation
def lowest_bit(_: Any, word: Any) -> Any:
    """The place of the lowest bit that is set; 64 if none is."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.uint64), emit


@_operation
def first_lanes(_: Any, count: Any) -> Any:
    """A `uint64` with a bit for each of the first lanes. A count above 64 sets them all."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wanted, one = arguments[0], arguments[0].type(1)
        is_all = builder.icmp_signed(">=", wanted, wanted.type(LANES))
        return builder.select(is_all, wanted.type(-1), builder.sub(builder.shl(one, wanted), one))

    return types.uint64(types.int64), emit


@_operation
def is_set(_: Any, flag: Any) -> Any:
    """Whether an array's first byte is not 0, read afresh: another thread may have set it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(flag)(context, builder, arguments[0]).data
        byte = builder.load_atomic(data, "monotonic", align=1)
        return builder.icmp_unsigned("!=", byte, byte.type(0))

    return types.boolean(flag), emit


def _define(function: Any, combine: Callable[..., Any], result: Vector | None = None) -> None:
    """Teach Numba `function(vector, vector or number)`."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, _: Any) -> Any:
            match arguments:
                case (Vector() as left, right) if right == left or isinstance(right, types.Number):
                    return (result or left)(left, right)
            return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, other = signature.args
        right = _broadcast(context, builder, arguments[1], other, vector)
        return combine(builder, vector.is_float, arguments[0], right)

    infer_global(function)(Typing)
    for other in (Vector, types.Number):
        lower_builtin(function, Vector, other)(emit)


def _arithmetic(name: str) -> Callable[..., Any]:
    def combine(builder: Any, is_float: bool, left: Any, right: Any) -> Any:
        return getattr(builder, f"f{name}" if is_float else name)(left, right)

    return combine


def _comparison(sign: str) -> Callable[..., Any]:
    def compare(builder: Any, is_float: bool, left: Any, right: Any) -> Any:
        instruction = builder.fcmp_ordered if is_float else builder.icmp_unsigned
        return instruction(sign, left, right)

    return compare


def _define_operators() -> None:
    instructions = {"add": "add", "sub": "sub", "mul": "mul", "and": "and_", "or": "or_"}
    for name, instruction in {**instructions, "lshift": "shl", "rshift": "lshr"}.items():
        _define(getattr(operator, f"__{name}__"), _arithmetic(instruction))
        _define(getattr(operator, f"__i{name}__"), _arithmetic(instruction))
    signs = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
    for name, sign in signs.items():
        _define(getattr(operator, name), _comparison(sign), _MASK)


_define_operators()
