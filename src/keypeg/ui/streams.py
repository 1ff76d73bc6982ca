"""The standard streams, and what they are connected to. Windows needs answers of its own."""

import atexit
import errno
import sys
from typing import TextIO

from keypeg.core.text import printable

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4
_SECONDS_WITHIN_A_PASTE = 0.05


def echo(*lines: str) -> None:
    """Print a result. On Windows, Click's own `echo` would bypass `sys.stdout` and the status."""
    print("\n".join(lines), flush=True)


def warn(message: str) -> None:
    """Print a notice or an error, which may quote a user's text."""
    print(printable(message), file=sys.stderr, flush=True)


def write_utf8(stream: TextIO) -> None:
    """Whatever the system's encoding is, a CSV file must hold every symbol."""
    if hasattr(stream, "reconfigure"):
        stream.reconfigure(encoding="utf-8")


def is_console(stream: TextIO) -> bool:
    """Whether the stream is a terminal. On Windows, `isatty` is true of the null device too."""
    return stream.isatty() and (sys.platform != "win32" or _console_mode(stream) is not None)


def is_interactive() -> bool:
    """Whether a person both types the input and sees the output."""
    return is_console(sys.stdin) and is_console(sys.stdout)


def enable_escapes(stream: TextIO) -> bool:
    """Have the stream's terminal act on escape sequences until exit, and say whether it will."""
    mode = _console_mode(stream) if stream.isatty() else None
    if mode is None or mode & _ENABLE_VIRTUAL_TERMINAL_PROCESSING:
        return is_console(stream)
    atexit.register(_set_console_mode, stream, mode)
    return _set_console_mode(stream, mode | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone, which Windows reports as EINVAL."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def _console_mode(stream: TextIO) -> int | None:
    """The mode of a Windows console, or None for any other stream."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        if ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.pointer(mode)):
            return mode.value
    return None


def _set_console_mode(stream: TextIO, mode: int) -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.SetConsoleMode(handle, mode))
    return False


def is_input_waiting() -> bool:
    """Whether a terminal has more to read at once, as it has in the middle of a paste."""
    if not is_console(sys.stdin):
        return False
    if sys.platform == "win32":
        from msvcrt import kbhit

        return bool(kbhit())
    from select import select

    return bool(select([sys.stdin], [], [], _SECONDS_WITHIN_A_PASTE)[0])
