"""A server inside the test's own process. It is quick to start, and its limits can be patched."""

import asyncio
import threading

from keypeg.play.forgiving_history import ForgivingHistory
from keypeg.ui.web import server
from keypeg.ui.web.site import Site
from keypeg.ui.web.tokens import Ownership, browser_name


class _Loop(asyncio.SelectorEventLoop):
    """Uvicorn takes two tenths of a second to stop, so the clock is wound on meanwhile."""

    _seconds_skipped = 0

    def time(self):
        return super().time() + self._seconds_skipped

    def hurry(self):
        self._seconds_skipped += 0.1
        self.call_later(0.001, self.hurry)


class InnerServer:
    def __init__(self, *, is_shared=False, url=None, port=0):
        self._is_shared, self._url, self._port = is_shared, url, port

    def __enter__(self):
        listener = server.listen(server.LOOPBACK, self._port)
        self.port, self.address = listener.getsockname()[1], server.address_of(listener)
        self.token = (ownership := Ownership()).token
        self._http = server.http_server(Site(self._url or self.address, self._is_shared), ownership)
        self._loop = _Loop()
        self._thread = threading.Thread(target=self._serve, args=[listener])
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop)
        self._thread.join()

    def restart(self):
        self.__exit__()
        self.__enter__()

    def _serve(self, listener):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._http.serve([listener]))

    def _stop(self):
        self._http.should_exit = True
        self._loop.hurry()


def folder_of(guest, home):
    return home / "web" / "guests" / browser_name(guest.cookies["keypeg"])


def history_of(guest, home):
    return ForgivingHistory(folder_of(guest, home) / "history.sqlite3").strict


def files_in(home):
    """Each file and folder, with all that would show a change."""
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in home.rglob("*")
    }
