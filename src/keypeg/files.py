"""Reading and writing the files that users name, and the folders where keypeg keeps its own."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from keypeg.core.errors import KeypegError, MalformedError, TooLargeError
from keypeg.core.text import decode, printable, quote

MEGABYTE = 1 << 20
# A draft's name holds only this much of its file's, so that it stays within 255 bytes.
_NAME_IN_DRAFT = 50
_ABANDONED_AFTER_SECONDS = 60


def data_folder() -> Path:
    """Where the history lives. It may not exist yet."""
    return _own_folder("user_data_path")


def cache_folder() -> Path:
    """Where compiled kernels live. It may not exist yet."""
    if folder := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(folder).expanduser() / "keypeg"
    return _own_folder("user_cache_path") / "kernels"


def _own_folder(kind: str) -> Path:
    if home := os.environ.get("KEYPEG_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return Path(getattr(platformdirs, kind)("keypeg", appauthor=False))


def check_path(path: object, what: str) -> None:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise MalformedError(f"A {what} is given by its path, and {quote(str(path))} is not one.")


def read_text(path: str | Path, what: str, megabytes: int = 1) -> str:
    """The text of a file, or of standard input for `-`. `what` names it in errors."""
    check_path(path, what)
    limit = megabytes * MEGABYTE
    name = "standard input" if path == "-" else f"the {what} {printable(str(path))}"
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise KeypegError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > limit:
        raise TooLargeError(f"Cannot read {name}: a {what} is limited to {megabytes} MB.")
    try:
        return decode(data)
    except MalformedError as error:
        raise MalformedError(f"Cannot read {name}: {error}.") from None


@contextmanager
def replacing(path: str | Path, what: str) -> Iterator[TextIO]:
    """Write a file whole or not at all. A path that cannot be written fails on entry.

    Each writer fills a draft of its own, so of several at once the last to finish wins.
    """
    check_path(path, what)
    try:
        # A device or a pipe has no half-written state, and must not be replaced by a file.
        if Path(path).exists() and not Path(path).is_file():
            with Path(path).open("w", encoding="utf-8") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        _clear_abandoned_drafts(target)
        with _draft_of(target) as draft:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        name = printable(str(path))
        raise KeypegError(f"Cannot write the {what} {name}: {error.strerror}.") from None


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """A new file beside the target. It is locked while in use, and a kill releases the lock."""
    with ExitStack() as stack:
        while True:
            draft = target.with_name(f".{target.name[:_NAME_IN_DRAFT]}.{os.urandom(8).hex()}.part")
            draft.touch(exist_ok=False)
            stack.callback(_remove, draft)
            with suppress(OSError):  # some file systems have no locks
                stack.enter_context(_locked(draft, wait=True))
            if draft.exists():  # another writer may have cleared it before it was locked
                break
        yield draft


def _clear_abandoned_drafts(target: Path) -> None:
    pattern = re.compile(rf"\.{re.escape(target.name[:_NAME_IN_DRAFT])}\.[0-9a-f]+\.part")
    with suppress(OSError):
        for draft in target.parent.glob(".*.part"):
            if pattern.fullmatch(draft.name) and draft.is_file():
                with suppress(OSError), _locked(draft, wait=False):
                    _remove(draft)


@contextmanager
def _locked(draft: Path, *, wait: bool) -> Iterator[None]:
    """Hold a draft. Unless asked to `wait`, raise OSError if a writer may be using it."""
    if sys.platform == "win32":
        # An open file cannot be removed there, and its age covers the moments when it is closed.
        if not wait and time.time() - draft.stat().st_mtime < _ABANDONED_AFTER_SECONDS:
            raise BlockingIOError
        yield
    else:
        import fcntl

        with draft.open("rb+") as file:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            yield


def _remove(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
