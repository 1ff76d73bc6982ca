"""The decorator that makes a function a kernel: machine code, compiled by Numba at first use.

Numba optimises every function and makes machine code for it, and then does both again inside each
caller. An inner kernel is never run alone, so its first time is all but skipped, which halves the
wait. That relies on Numba's internals. Where they are not as expected, kernels compile as usual.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import numba
from numba.core import compiler, cpu

from keypeg.engine.jit.kernel_cache import KernelCache

_INTERNALS = ("_final_module", "_shared_module", "_optimize_final_module", "_optimize_functions")
# An inner kernel has no closures, comprehensions or array expressions.
_NEEDLESS_PASSES = ("InlineClosureLikes", "NopythonRewrites")

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(
    *, outermost: bool = False, inner: bool = False, inline: bool = False, allocates: bool = False
) -> Callable[[Function], Function]:
    """Compile a function on its first call. It runs without the GIL and must not recurse.

    An `outermost` kernel is called by Python only, which makes it quicker to load. An `inner` one
    is called by kernels only, which makes it quicker to compile, and an `inline` one is also merged
    into its callers. Unless a kernel `allocates` arrays (or calls one that does) it counts no
    references, so that passing and slicing arrays costs nothing.
    """

    def compile_lazily(function: Function) -> Function:
        tuning = _known_options(
            forceinline=inline,
            no_cpython_wrapper=inner or inline,
            no_cfunc_wrapper=True,
            _nrt=allocates,
        )
        pipeline = {"pipeline_class": _InnerCompiler} if inner or inline else {}
        dispatcher = numba.njit(nogil=True, error_model="numpy", **tuning, **pipeline)(function)
        if not (inner or inline):
            dispatcher.compile = partial(_with_room_for_frames, dispatcher.compile)
            dispatcher._cache = KernelCache(dispatcher, is_outermost=outermost)
        compiled: Function = dispatcher
        return compiled

    return compile_lazily


def _with_room_for_frames(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function from a frame so large that Python's next chunk of frames is a megabyte.

    It maps a chunk of 16 KB, and frees it again, whenever a call crosses the end of the last one.
    Numba's deep calls do that so often that it would take an eighth of a compile.
    """
    return function(*arguments)


_with_room_for_frames.__code__ = _with_room_for_frames.__code__.replace(co_stacksize=1 << 16)


def _known_options(**options: bool) -> dict[str, bool]:
    """Keep the options that this Numba has. They are internal, and change nothing but speed."""
    known = getattr(cpu, "CPUTargetOptions", None)
    return {name: value for name, value in options.items() if hasattr(known, name)}


class _InnerCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        library = self.state.targetctx.codegen().create_library("inner kernel")
        if all(hasattr(library, name) for name in _INTERNALS):
            _keep_for_linking(library)
            self.state.library = library

    def define_pipelines(self) -> Any:
        pipelines = super().define_pipelines()
        for each in pipelines:
            each.passes = [step for step in each.passes if step[0].__name__ not in _NEEDLESS_PASSES]
        return pipelines


def _keep_for_linking(library: Any) -> None:
    optimize = library._optimize_final_module

    def set_aside() -> None:
        # The optimiser deletes a function with this linkage if nothing calls it. Callers link
        # with the copy.
        for function in library._final_module.functions:
            if not function.is_declaration and function.linkage.name == "external":
                function.linkage = "linkonce_odr"
        library._shared_module = library._final_module.clone()
        optimize()

    library._optimize_final_module = _lightly()(set_aside)
    library._optimize_functions = _lightly()(library._optimize_functions)


@contextmanager
def _lightly() -> Iterator[None]:
    """Optimise at LLVM's lowest level. Numba's lock keeps other compiles out meanwhile."""
    level = numba.config.OPT
    numba.config.OPT = type(level)(1)
    try:
        yield
    finally:
        numba.config.OPT = level
