"""A disk cache of compiled kernels, which replaces Numba's own.

Numba's cache misses a change to a called function in another file, and raises an error on a damaged
index or a read-only folder. Here each kernel is one file, with a checksum of its machine code and
of all that went into it: the bytecode of every function that it reaches, the values that those
read, and the tools that compile them. If the checksum is wrong, the kernel is compiled again.

This rests on Numba's internals. Wherever one has changed, or the disk fails, the kernel is compiled
as if there were no cache.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock

from keypeg.engine.jit import references, vectors
from keypeg.engine.jit.threads import check_for_stop
from keypeg.engine.jit.turns import turn_to_compile
from keypeg.files import cache_folder, replacing

_CHECKSUM_SIZE = hashlib.sha256().digest_size
# The files that decide how any kernel is compiled. Their operators are reached through no name.
_COMPILER_FILES = ("compiler.py", "kernel_cache.py", "references.py", "vectors.py")
_INTRINSICS = (references.__name__, vectors.__name__)


class KernelCache:
    """The interface that a Numba dispatcher calls to load a kernel, and to save a new one."""

    def __init__(self, dispatcher: Any, *, is_outermost: bool) -> None:
        self._dispatcher, self._is_outermost = dispatcher, is_outermost
        self._turn, self._compile = ExitStack(), dispatcher.compile
        dispatcher.compile = self._load_or_compile
        # Read now, while the files on disk are still the ones that were imported.
        with suppress(OSError):
            _tools()

    def __getattr__(self, name: str) -> Callable[..., None]:
        """Do nothing for any other call that a dispatcher makes, such as `flush`."""
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *_, **__: None

    @property
    def cache_path(self) -> str:
        return str(cache_folder())

    def load_overload(self, *arguments: Any, **options: Any) -> Any:
        """If the kernel is missing, wait for the turn to compile it. It may be there by then."""
        turn = None
        with suppress(Exception):
            if compiled := self._load(*arguments, **options):
                return compiled
        with suppress(Exception):
            path = self._path(*arguments, **options)
            turn = turn_to_compile(path, code_bytes(self._dispatcher), check_for_stop)
        if turn:
            self._turn.enter_context(turn)
            with suppress(Exception):
                return self._load(*arguments, **options)
        return None

    def save_overload(self, *arguments: Any, **options: Any) -> None:
        with suppress(Exception):
            self._save(*arguments, **options)

    def _load_or_compile(self, signature: Any) -> Any:
        """The dispatcher's own method, after which the turn is given up, however it has ended."""
        with global_compiler_lock, self._turn:
            return self._compile(signature)

    def _load(self, signature: Any, context: Any) -> Any:
        from numba.core import compiler, runtime

        stored = self._path(signature, context).read_bytes()
        checksum, payload = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
        if checksum != self._checksum(signature, payload):
            return None
        # Numba's own cache loads the whole compiler here. Compiled code needs only the allocator.
        if b"NRT_" in payload:
            runtime.rtsys.initialize(context)
        return compiler.CompileResult._rebuild(context, *pickle.loads(payload))

    def _save(self, signature: Any, compiled: Any) -> None:
        from numba.core import serialize

        # Code with dynamic globals holds addresses that are valid only in this process.
        if compiled.library.has_dynamic_globals:
            return
        (name, kind, (machine_code, bitcode)), *others = compiled._reduce()
        if self._is_outermost:
            bitcode = _names_only(compiled.fndesc)
        payload = serialize.dumps(((name, kind, (machine_code, bitcode)), *others))
        path = self._path(signature, compiled.target_context)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, "kernel") as file:
            file.buffer.write(self._checksum(signature, payload) + payload)

    def _path(self, signature: Any, context: Any) -> Path:
        function = self._dispatcher.py_func
        variant = (function.__code__.co_filename, signature, context.codegen().magic_tuple())
        digest = hashlib.sha256(repr((variant, sys.version)).encode()).hexdigest()
        return cache_folder() / f"{function.__name__}-{digest[:16]}.kernel"

    def _checksum(self, signature: Any, payload: bytes) -> bytes:
        inputs = [*_described(self._dispatcher, (), set()), *_field_names(signature)]
        return hashlib.sha256(_tools() + repr(inputs).encode() + payload).digest()


def code_bytes(dispatcher: Any) -> int:
    """The size of the bytecode that a kernel reaches."""
    reached: set[Any] = set()
    list(_described(dispatcher, (), reached))
    return sum(len(function.__code__.co_code) for function in reached)


@cache
def _tools() -> bytes:
    versions = (numba.__version__, llvmlite.__version__, np.__version__, numba.config.BOUNDSCHECK)
    sources = [Path(__file__).with_name(name).read_bytes() for name in _COMPILER_FILES]
    return hashlib.sha256(b"\0".join([repr(versions).encode(), *sources])).digest()


def _described(value: Any, attributes: tuple[str, ...], seen: set[object]) -> Iterator[object]:
    """All that Numba takes from a value, in a form whose `repr` is the same in every process.

    `attributes` has every name that the code which reads the value may look up in it.
    """
    if value is np or getattr(value, "__module__", None) in _INTRINSICS:
        yield value.__name__  # `_tools` covers these
    elif numba.extending.is_jitted(value):
        yield value.targetoptions
        yield from _described(value.py_func, (), seen)
    elif isinstance(value, FunctionType):
        yield value.__qualname__
        if value not in seen:
            seen.add(value)
            enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
            for bound in [*(value.__defaults__ or ()), *enclosed]:
                yield from _described(bound, value.__code__.co_names, seen)
            yield from _described_code(value.__code__, value, seen)
    elif isinstance(value, ModuleType):
        yield from _described_names(vars(value), attributes, seen)
    else:
        yield hashlib.sha256(pickle.dumps(value)).digest(), getattr(value, "_fields", None)


def _described_code(code: CodeType, function: FunctionType, seen: set[object]) -> Iterator[object]:
    """The bytecode and what it refers to. Line numbers and the docstring are left out."""
    yield code.co_code, code.co_names, code.co_varnames, code.co_argcount
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _described_code(constant, function, seen)
        else:
            yield None if constant is function.__doc__ else constant
    yield from _described_names(function.__globals__, code.co_names, seen)


def _described_names(
    namespace: dict[str, Any], names: tuple[str, ...], seen: set[object]
) -> Iterator[object]:
    for name in names:
        if name in namespace:
            yield name, [*_described(namespace[name], names, seen)]


def _field_names(kinds: Any) -> Iterator[object]:
    """A signature names a named tuple and the types of its fields, but not the fields."""
    for kind in kinds:
        if isinstance(kind, numba.types.BaseTuple):
            yield getattr(kind, "fields", None), [*_field_names(kind)]


def _names_only(function: Any) -> bytes:
    """Bitcode that defines nothing but the name by which Python calls a kernel.

    Numba stores a kernel's bitcode for other kernels to link with, and it is slow to read.
    """
    stub = f'define void @"{function.llvm_cpython_wrapper_name}"() {{ ret void }}'
    return bytes(llvmlite.binding.parse_assembly(stub).as_bitcode())
