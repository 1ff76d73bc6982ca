"""Line mode under Windows' ways with consoles and pipes, which are imitated here."""

import atexit
import ctypes
import errno
import io
import sys
from types import SimpleNamespace

import pytest

from keypeg.cli import process
from keypeg.ui.line.console import Console
from keypeg.ui.streams import is_interactive

ESCAPES_ON = 0x4


class Device(io.StringIO):
    """A console with a mode, or with none the null device, which also claims to be a terminal."""

    def __init__(self, mode=None, takes_escapes=True):
        super().__init__()
        self.mode, self.takes_escapes = mode, takes_escapes

    def isatty(self):
        return True

    def fileno(self):
        return 1

    def get_mode(self, _handle, pointer):
        pointer.contents.value = self.mode or 0
        return self.mode is not None

    def set_mode(self, _handle, mode):
        if self.takes_escapes:
            self.mode = mode
        return self.takes_escapes


@pytest.fixture
def on_windows(monkeypatch):
    """Connect both streams to a device, and return the calls that are left for the exit."""

    def connect(device):
        at_exit = []
        kernel32 = SimpleNamespace(GetConsoleMode=device.get_mode, SetConsoleMode=device.set_mode)
        monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
        monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
        monkeypatch.setattr(atexit, "register", lambda *call: at_exit.append(call))
        monkeypatch.delenv("TERM", raising=False)
        for name, value in {"platform": "win32", "stdin": device, "stdout": device}.items():
            monkeypatch.setattr(sys, name, value)
        return at_exit

    return connect


def test_a_console_is_switched_to_escape_sequences_until_the_exit(on_windows):
    at_exit = on_windows(device := Device(mode=3))
    assert Console().styled
    assert device.mode == 3 | ESCAPES_ON
    [(restore, *arguments)] = at_exit
    restore(*arguments)
    assert device.mode == 3


def test_an_old_console_gets_no_escape_sequences(on_windows):
    on_windows(Device(mode=3, takes_escapes=False))
    assert is_interactive()
    assert not Console().styled


def test_the_null_device_is_no_terminal(on_windows):
    on_windows(Device())
    assert not is_interactive()
    assert (Console().styled, Console().width) == (False, 80)


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
def test_an_invalid_write_is_a_closed_pipe_on_windows_alone(monkeypatch, capsys, platform, status):
    def write():
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "platform", platform)
    assert process.status_of(write) == status
    assert bool(capsys.readouterr().err) == bool(status)
