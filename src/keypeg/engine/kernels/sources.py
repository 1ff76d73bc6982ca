"""The source that a kernel depends on, so that a change to any of it is noticed."""

import hashlib
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

# Parsing the modules would slow every start. A false match, as in a docstring, is harmless.
_IMPORT = re.compile(r"\n[ \t]*(?:from +([\w.]+) +)?import\b *(\([^)]*\)|.*)")
_COMMENT = re.compile(r"#.*")


@cache
def source_digest(module: str) -> bytes:
    """Hash the source of a module, and of all that it imports from its package or from keypeg.

    Raises OSError if the module has no source.
    """
    loaded = sys.modules[module]
    packages = {"keypeg", (loaded.__package__ or module).partition(".")[0]}
    file = Path(loaded.__file__ or "").with_suffix(".py")
    sources = {module: file.read_bytes()}
    waiting = list(_imported_names(sources[module], loaded.__package__))
    while waiting:
        name = waiting.pop()
        if name not in sources and name.partition(".")[0] in packages:
            sources[name], imported = _read_module(name)
            waiting += imported
    return hashlib.sha256(b"\0".join(sources.values())).digest()


@cache
def _read_module(name: str) -> tuple[bytes, list[str]]:
    """A module's source and the names that it imports, which are empty if it is no module."""
    package, _, last = name.rpartition(".")
    for folder in _folders_of(package) if package else ():
        with suppress(OSError):
            source = (folder / f"{last}.py").read_bytes()
            return source, list(_imported_names(source, package))
    for folder in _folders_of(name):
        with suppress(OSError):
            source = (folder / "__init__.py").read_bytes()
            return source, list(_imported_names(source, name))
    return b"", []


@cache
def _folders_of(name: str) -> list[Path]:
    """Where a package's modules lie. Most names are of no package, and so have no folder."""
    parent, _, last = name.rpartition(".")
    if not parent:
        return [*map(Path, getattr(sys.modules.get(name), "__path__", ()))]
    return [folder / last for folder in _folders_of(parent) if (folder / last).is_dir()]


def _imported_names(source: bytes, package: str | None) -> Iterator[str]:
    """Every name in an import that may be a module's, made absolute."""
    text = _COMMENT.sub("", source.decode(errors="replace").replace("\r", "")).replace("\\\n", " ")
    for parent, members in _IMPORT.findall("\n" + text):
        with suppress(ImportError):  # the words were prose, and no import
            base = resolve_name(parent, package)
            yield base
            yield from (f"{base}.{name}".lstrip(".") for name in re.findall(r"\w[\w.]*", members))
