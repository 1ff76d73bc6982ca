"""The process around a command: its streams, Ctrl-C, and errors as exit statuses."""

import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import click

from keypeg.cli.options import lines_are_wanted
from keypeg.core.errors import KeypegError, NoAnswerError, users_traceback
from keypeg.core.text import printable
from keypeg.ui.status import STATUS
from keypeg.ui.streams import is_closed_pipe, warn

_DONE, _NO, _BAD_INPUT, _INTERRUPTED = 0, 1, 2, 130


def run_and_exit(command: Callable[[], int | None]) -> NoReturn:
    _prepare_streams()
    interrupts = _watch_for_ctrl_c()
    if lines_are_wanted():
        STATUS.keep_to_lines()
    try:
        with STATUS.shown():
            status = status_of(command)
    except BaseException as error:
        # A library that is being imported may turn Ctrl-C into an error of its own.
        if not (interrupts or isinstance(error, KeyboardInterrupt | click.Abort)):
            raise
        if notes := getattr(error.__cause__ or error, "__notes__", None):
            warn("\n".join(notes))
        _exit_at_once()
    try:
        sys.stdout.flush()
    except OSError as error:
        # Or Python would try again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if status == _DONE and not is_closed_pipe(error):
            status = report_error(error)
    gc.freeze()  # or Python would sweep every object of Numba's on the way out
    sys.exit(status)


def status_of(command: Callable[[], int | None]) -> int:
    """Run the command, and print any error that it ends in."""
    try:
        return command() or _DONE
    except click.ClickException as error:
        error.show(usage := io.StringIO())
        print(printable(usage.getvalue()), end="", file=sys.stderr)
        return error.exit_code
    except KeypegError as error:
        return report_error(error)
    except OSError as error:
        return _DONE if is_closed_pipe(error) else report_error(error)


def report_error(error: Exception) -> int:
    """Print the error, and return the exit status that it calls for."""
    with suppress(OSError):
        print(printable(users_traceback(error)), end="", file=sys.stderr)
        warn(f"keypeg: {error}")
    return _NO if isinstance(error, NoAnswerError) else _BAD_INPUT


def _prepare_streams() -> None:
    """Stand in for a stream that is closed, and let no character be an error."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 (open until exit)
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _watch_for_ctrl_c() -> list[int]:
    interrupts: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    def unraisable(event: "sys.UnraisableHookArgs") -> None:
        # Inside a callback from the compiler, Ctrl-C cannot unwind and would be lost.
        if interrupts:
            _exit_at_once()
        sys.__unraisablehook__(event)

    signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = unraisable
    return interrupts


def _exit_at_once() -> NoReturn:
    """An ordinary exit would wait for threads that are thinking or compiling."""
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(_INTERRUPTED)
