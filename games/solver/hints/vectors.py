"""Arithmetic on the network's short rows of floats, as single vector instructions.

Written as loops, rows this short are unrolled and never vectorised.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

from games.solver.compiling import Array

LANES = 64
_ROW = ir.VectorType(ir.FloatType(), LANES)


def _row_operation(combine: Callable[..., Any]) -> Callable[[Array, Array, float], None]:
    """A function for kernels that sets `target` to `combine(builder, target, source, number)`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        target, source = (
            builder.bitcast(context.make_array(kind)(context, builder, row).data, _ROW.as_pointer())
            for kind, row in zip(signature.args[:2], values[:2], strict=True)
        )
        first = ir.IntType(32)(0)
        number = builder.insert_element(_ROW(None), values[2], first)
        number = builder.shuffle_vector(number, number, ir.VectorType(first.type, LANES)(None))
        rows = builder.load(target, align=4), builder.load(source, align=4)
        builder.store(combine(builder, *rows, number), target, align=4)

    def declare(_context: Any, target: Any, source: Any, number: Any) -> Any:
        return types.void(target, source, types.float32), emit

    return cast(Callable[[Array, Array, float], None], intrinsic(declare))


set_scaled = _row_operation(lambda code, _, source, factor: code.fmul(source, factor))
"""target = source × factor"""

add_scaled = _row_operation(
    lambda code, target, source, factor: code.fadd(target, code.fmul(source, factor))
)
"""target += source × factor"""

add_at_least = _row_operation(
    lambda code, target, source, least: code.fadd(
        target, code.select(code.fcmp_ordered(">", source, least), source, least)
    )
)
"""target += max(source, least)"""
