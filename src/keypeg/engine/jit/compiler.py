"""The decorator that makes a function a kernel: machine code, compiled by Numba at first use.

Numba optimises every function and makes machine code for it, and then does both again inside each
caller. An inner kernel is never run alone, so its first time is all but skipped, which halves the
wait. That relies on Numba's internals. Where they are not as expected, kernels compile as usual.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numba
from llvmlite.binding import parse_assembly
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
    """Have the library tidy its code for its callers, and make no machine code of it."""
    optimize_functions = library._optimize_functions

    def tidy(module: Any) -> None:
        # Numba's lock keeps other compiles out while the level is lowered.
        level, numba.config.OPT = numba.config.OPT, type(numba.config.OPT)(1)
        try:
            optimize_functions(module)
        finally:
            numba.config.OPT = level

    def set_aside() -> None:
        module = library._shared_module = library._final_module
        for function in module.functions:
            if not function.is_declaration and function.linkage.name == "external":
                function.linkage = "linkonce_odr"  # so that several callers may each have a copy
        # Numba still writes to the variables in which functions find their Python environments.
        variables = (each for each in module.global_variables if each.linkage.name == "common")
        library._final_module = parse_assembly("\n".join(map(str, variables)))

    library._optimize_functions, library._optimize_final_module = tidy, set_aside
