"""How the solver's Python becomes machine code, and how that code is cached.

Kernels allocate nothing. They work on records and arrays that the caller owns, which makes them
thread-safe, bounds their memory, and lets numba leave out reference counting.
"""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, cast, get_type_hints

import numpy as np
from numba import njit

type Array = np.ndarray[Any, Any]

signed = cast(Callable[[Any], int], np.int64)
"""Widens a stored byte. Left unsigned, it would turn sums with signed numbers into floats."""

_MIXER = np.uint64(0x2545F4914F6CDD1D)
# Numba's type stubs leave out some of these options.
_compile = partial(
    cast(Any, njit), _nrt=False, error_model="numpy", fastmath=True, no_cfunc_wrapper=True
)


def _digest_of_kernels() -> str:
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
    compiled = [source for source in sources if b"@kernel" in source or b"dtype_of(" in source]
    return sha256(b"".join(compiled)).hexdigest()[:12]


_DIGEST = _digest_of_kernels()


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compiles a function that only other kernels call."""
    return cast(Function, _compile(function, no_cpython_wrapper=True))


def kernel_inline[Function: Callable[..., Any]](function: Function) -> Function:
    """Compiles a small function into each kernel that calls it."""
    return cast(Function, _compile(function, no_cpython_wrapper=True, forceinline=True))


def kernel_entry[Function: Callable[..., Any]](function: Function) -> Function:
    """Compiles a function that Python calls. It runs without the GIL and is cached on disk."""
    # Numba checks only the entry's own file for changes, though the cached code holds kernels from
    # other files too. It names cache files after the function, so the name covers them all.
    function.__qualname__ += f"_{_DIGEST}"
    return cast(Function, _compile(function, cache=True, nogil=True))


@kernel_inline
def scramble(number: int) -> int:
    """A hash of a number."""
    # Unsigned, because the compiler may assume that signed products never overflow.
    mixed = np.uint64(number) * _MIXER
    return signed((mixed ^ mixed >> np.uint64(29)) * _MIXER)


def dtype_of(layout: type) -> np.dtype[Any]:
    """The record type for a class whose fields read `Annotated[type, stored type, *shape]`."""
    hints = get_type_hints(layout, include_extras=True)
    fields = [(name, hint.__metadata__[0], hint.__metadata__[1:]) for name, hint in hints.items()]
    return np.dtype(fields, align=True)
