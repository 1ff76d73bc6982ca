"""Listening for browsers, and telling the person at the terminal where."""

import errno
import gc
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from keypeg.core.errors import KeypegError
from keypeg.core.text import quote
from keypeg.engine.warm_up import warm_up_in_background
from keypeg.ui.streams import warn
from keypeg.ui.web import limits
from keypeg.ui.web.app import web_app
from keypeg.ui.web.site import Site, bracketed
from keypeg.ui.web.tokens import Ownership
from keypeg.ui.web.visitors import Register

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
USUAL_PORTS = range(8421, 8431)
# This address is set aside for examples. Asking the way to it sends nothing.
_SOMEWHERE_ELSE = "192.0.2.1"
# A move gives up the GIL many times, and by default would wait 5 ms each time for a thinker.
_SECONDS_BETWEEN_THREAD_SWITCHES = 0.0005
# A collection holds up every move, and with so few objects it takes a few milliseconds.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, take the first of the usual ones that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    *others, last = USUAL_PORTS if port is None else [port]
    try:
        for other in others:
            with suppress(OSError):
                return socket.create_server((host, other), family=family)
        return socket.create_server((host, last), family=family)
    except (OSError, TypeError, ValueError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        is_forbidden = isinstance(error, PermissionError)
        if is_taken or is_forbidden:
            cause = "another program is using it" if is_taken else "that is not permitted"
            message = f"Cannot listen on port {last}: {cause}. Choose another with --port."
        else:
            message = f"Cannot listen on {quote(host)}: it is not an address of this computer."
        raise KeypegError(message) from None


def address_of(listener: socket.socket, *, is_for_others: bool = True) -> str:
    host, port, *_ = listener.getsockname()
    if ip_address(host).is_unspecified:
        loopback = "::1" if ":" in host else LOOPBACK
        host = _own_address() if is_for_others else loopback
    return f"http://{bracketed(host)}:{port}"


def serve(site: Site, ownership: Ownership, listener: socket.socket, to_open: str | None) -> None:
    """Answer requests until Ctrl-C. `to_open` is an address for the browser of this computer."""
    _allow_open_files(2 * limits.CONNECTIONS)
    # A small answer would otherwise wait for the browser to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    sys.setswitchinterval(_SECONDS_BETWEEN_THREAD_SWITCHES)
    warm_up_in_background()
    _in_background(_import_the_coach)
    if to_open:
        _in_background(lambda: webbrowser.open(to_open))
    server = http_server(site, ownership)
    # Requests that Ctrl-C cuts short are no news to the person who pressed it.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    server.run([listener])


def http_server(site: Site, ownership: Ownership) -> uvicorn.Server:
    register = Register(site)
    config = uvicorn.Config(
        web_app(site, register, ownership),
        lifespan="off",
        ws="none",
        log_level="error",
        server_header=False,
        limit_concurrency=limits.CONNECTIONS,
        timeout_graceful_shutdown=1,
    )
    return _Server(config, register)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, register: Register) -> None:
        super().__init__(config)
        self._register = register

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """This is the last chance to save, since Uvicorn then lets the signal end the process."""
        await super().shutdown(sockets)
        for line in self._register.close():
            warn(line)


def _own_address() -> str:
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((_SOMEWHERE_ELSE, 9))
        return str(probe.getsockname()[0])
    return LOOPBACK


def _allow_open_files(count: int) -> None:
    """Each connection is an open file, and a process starts with room for as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(OSError, ValueError):
                wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _import_the_coach() -> None:
    """This takes seconds, so it is done before a request needs it, but after the server is up."""
    import keypeg.coach.grading
    import keypeg.engine.exact.search  # noqa: F401

    gc.freeze()  # a full collection would go through all of Numba, and hold up every move
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _in_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()
