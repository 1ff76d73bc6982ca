"""Loading a strategy from a Python file. Only the option `--strategy` may lead here."""

import re
import sys
from contextlib import suppress
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import FunctionType, ModuleType

from keypeg.core.errors import KeypegError, MalformedError, StrategyError
from keypeg.core.text import listed, printable, quote
from keypeg.engine.user_strategies.strategy import UserStrategy, own_part


def names_a_file(text: str) -> bool:
    return bool(re.search(r"\.py$|:", text, re.IGNORECASE))


def load_strategy(spec: str) -> UserStrategy:
    """Run the file of `FILE.py:NAME` as a module, and return its function of that name."""
    file, _, name = (spec, "", "") if spec.lower().endswith(".py") else spec.rpartition(":")
    module, shown = _module_of(file), printable(file)
    function = getattr(module, name, None)
    if callable(function):
        return UserStrategy(function, printable(spec))
    if not name:
        problem = f"Name a function too, as {shown}:NAME."
    elif function is None:
        problem = f"{shown} has no function {quote(name)}."
    else:
        problem = f"{quote(name)} in {shown} is not a function."
    own = [
        key
        for key, value in vars(module).items()
        if isinstance(value, FunctionType) and value.__module__ == module.__name__
    ]
    raise MalformedError(f"{problem} It defines {listed(own) or 'no functions'}.")


def _module_of(file: str) -> ModuleType:
    """Each file runs once. It may import the modules beside it, and no bytecode is cached."""
    try:
        path = Path(file).expanduser().absolute()
        source = path.read_bytes()
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", "there is no such home folder")
        raise KeypegError(f"Cannot read the strategy file {printable(file)}: {cause}.") from None
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    name = _module_name(path)
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        module.__spec__ = spec_from_file_location(name, path)
        try:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            failure = f"The strategy file {printable(file)} raised {type(error).__name__}."
            raise StrategyError(failure) from own_part(error)
    return sys.modules[name]


def _module_name(path: Path) -> str:
    """The name under which `import` finds the file, as a process that it spawns must.

    A file such as random.py gets a name of its own, so as not to replace the module of that name.
    """
    with suppress(ImportError, ValueError):
        if path.stem.isidentifier() and (spec := find_spec(path.stem)) and spec.origin == str(path):
            return path.stem
    return f"_keypeg_strategy_{bytes(path).hex()}"
