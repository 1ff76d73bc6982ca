"""The ASGI application: the routes, and what happens to a request before its page sees it.

A request is checked, its sender is told apart and charged, and its form is read. Then the
workers run its page.
"""

import asyncio
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qsl, quote
from weakref import WeakValueDictionary

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keypeg.core.errors import KeypegError
from keypeg.files import MEGABYTE
from keypeg.history.records import Daily
from keypeg.ui.web import limits
from keypeg.ui.web.invitation_pages import invite, match
from keypeg.ui.web.limits import RateLimit, RefusedError
from keypeg.ui.web.menu_pages import challenge, daily, place
from keypeg.ui.web.print_page import print_page
from keypeg.ui.web.session_pages import board
from keypeg.ui.web.site import Site
from keypeg.ui.web.static_files import static_route
from keypeg.ui.web.tokens import Ownership, browser_name, token_from
from keypeg.ui.web.visit import Handler, Visit, refusal_page
from keypeg.ui.web.visitors import IDLE_SECONDS, OWNER, Register
from keypeg.ui.web.workers import Workers

# The address of a board may be followed by words that name a page about it, such as its review.
# Links to all but the last are given to people, so every later release keeps them.
_BOARDS: dict[str, Handler] = {
    **{f"/{each.word}": partial(daily, each) for each in Daily},
    "/g/{game_id}": challenge,
    "/match/{host}-{key}": match,
    "/board/{key}": board,
}
_PAGES: dict[str, Handler] = {
    **_BOARDS,
    **{f"{path}/{{words:path}}": handler for path, handler in _BOARDS.items()},
    "/": place,
    "/play/invite": invite,
    "/play/puzzle/print": print_page,
    "/play/word-games/invite": partial(invite, words=True),
    "/play/{words:path}": place,
}

_SECURITY_HEADERS = Headers(
    {
        "content-security-policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
            "frame-ancestors 'none'"
        ),
        "cross-origin-resource-policy": "same-origin",
        "referrer-policy": "same-origin",
        "x-content-type-options": "nosniff",
    }
).raw
_COOKIE = "keypeg"
_OWNER_SECONDS = 400 * 24 * 60 * 60  # the longest for which a browser keeps a cookie

_TOO_LONG = f"That address is too long: the limit is {limits.ADDRESS_CHARACTERS:,} characters."
_WRONG_HOST = "This server does not go by that name. Behind a proxy, start it with --url."
_WRONG_ORIGIN = "That form came from another site, so it is refused."
_WRONG_TOKEN = "That address does not hold the token of this server."
_STOPPED = "The server has stopped."


def web_app(site: Site, register: Register, ownership: Ownership) -> Starlette:
    dispatcher = _Dispatcher(site, register, ownership)

    async def no_such_page(_: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        status = HTTPStatus(error.status_code)
        return refusal_page(site, RefusedError(status, "There is no such page."))

    async def alive(_: Request) -> Response:
        return Response(status_code=HTTPStatus.NO_CONTENT)

    pages = (
        Route(path, partial(dispatcher.answer, handler), methods=["GET", "POST"])
        for path, handler in _PAGES.items()
    )
    app = Starlette(
        routes=[
            *pages,
            Route("/alive", alive),
            Route("/notice", dispatcher.notice),
            static_route(),
        ],
        middleware=[Middleware(_Guard, site=site)],
        exception_handlers={HTTPException: no_such_page},
    )
    app.router.redirect_slashes = False
    return app


class _Guard:
    """Middleware that keeps other sites from reading or driving this one through a browser."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("cache-control", "no-cache")
                headers.raw.extend(_SECURITY_HEADERS)
            await send(message)

        prefix, path = self._site.prefix, scope["path"]
        # A proxy may or may not take the prefix off a path, so it is put back where it is missing.
        whole = path if f"{path}/".startswith(f"{prefix}/") else prefix + path
        scope = {**scope, "root_path": prefix, "path": f"{prefix}/" if whole == prefix else whole}
        await (self._refusal(scope) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._site.has_host(host):
            return PlainTextResponse(_WRONG_HOST, HTTPStatus.BAD_REQUEST)
        if len(scope["raw_path"]) + len(scope["query_string"]) > limits.ADDRESS_CHARACTERS:
            return PlainTextResponse(_TOO_LONG, HTTPStatus.REQUEST_URI_TOO_LONG)
        if scope["method"] in ("GET", "HEAD"):
            return None
        # A browser sends at least one of these two headers with a form.
        is_foreign = origin is not None and not self._site.has_origin(origin, host)
        if is_foreign or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return PlainTextResponse(_WRONG_ORIGIN, HTTPStatus.FORBIDDEN)
        return None


class _Dispatcher:
    """Finds out who sent a request, and hands it to its page as a `Visit`."""

    def __init__(self, site: Site, register: Register, ownership: Ownership) -> None:
        self._site, self._register, self._ownership = site, register, ownership
        self._workers = Workers()
        rate = limits.REQUESTS_A_SECOND, limits.REQUESTS_AT_ONCE
        self._guest_rate = RateLimit(*rate)
        self._stranger_rate = RateLimit(*(limits.STRANGERS_AN_ADDRESS * each for each in rate))
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def answer(self, handler: Handler, request: Request) -> Response:
        token = token_from(request.cookies.get(_COOKIE, ""))
        browser, is_owner = browser_name(token), self._is_owner(request)
        try:
            response = await self._dispatch(handler, request, browser, is_owner=is_owner)
        except KeypegError as error:
            response = refusal_page(self._site, error, is_guest=not is_owner)
        except asyncio.CancelledError:
            # The server is stopping. A proxy would answer so, and a page then tries again.
            response = refusal_page(self._site, RefusedError(HTTPStatus.BAD_GATEWAY, _STOPPED))
        self._guest_rate.debit(browser, len(response.body) // limits.BYTES_COUNTED_AS_A_REQUEST)
        self._set_cookie(response, _COOKIE, token, IDLE_SECONDS)
        ownership = self._ownership
        if is_owner:
            self._set_cookie(response, ownership.cookie, ownership.token, _OWNER_SECONDS)
        elif ownership.cookie in request.cookies:
            self._set_cookie(response, ownership.cookie, "", 0)
        response.headers["cache-control"] = "no-store"
        return response

    async def notice(self, request: Request) -> Response:
        """How far the thought that this browser awaits has come, or why it is slow."""
        browser = browser_name(token_from(request.cookies.get(_COOKIE, "")))
        notice = self._workers.notices.get(browser, "")
        return PlainTextResponse(notice, headers={"cache-control": "no-store"})

    async def _dispatch(
        self, handler: Handler, request: Request, browser: str, *, is_owner: bool
    ) -> Response:
        if not is_owner:
            self._charge(request, browser)
        if (given := request.query_params.get("token")) is not None:
            if given and not is_owner:
                raise RefusedError(HTTPStatus.FORBIDDEN, _WRONG_TOKEN)
            # So that the token is not passed on with a link that is copied from the address bar.
            return RedirectResponse(quote(request.scope["path"]), HTTPStatus.SEE_OTHER)
        is_post = request.method == "POST"
        form = await _read_form(request) if is_post else dict(request.query_params)
        visit = Visit(
            self._site, self._register, browser, OWNER if is_owner else browser, request, form
        )
        if not is_post:
            return await self._workers.answer(handler, visit)
        # Forms for one board or match are carried out in turn. A new board's key is its nonce.
        subject = request.path_params.get("key") or form.get("nonce") or browser
        async with self._locks.setdefault(subject, asyncio.Lock()):
            return await self._workers.answer(handler, visit)

    def _is_owner(self, request: Request) -> bool:
        """An address with the token makes a browser the owner, and an empty token ends that."""
        if (given := request.query_params.get("token")) == "":
            return False
        cookie = request.cookies.get(self._ownership.cookie, "")
        return self._ownership.admits(given or "") or self._ownership.is_token(cookie)

    def _charge(self, request: Request, browser: str) -> None:
        """A cookie is free to make up, so one that has stored nothing is charged by its address."""
        requests = 1 + _promised_size(request) // limits.BYTES_COUNTED_AS_A_REQUEST
        if not self._register.has_stored(browser):
            self._stranger_rate.charge(request.client.host if request.client else "", requests)
        self._guest_rate.charge(browser, requests)

    def _set_cookie(self, response: Response, name: str, value: str, seconds: int) -> None:
        """Lax lets the cookie come with a link from a chat, and with no foreign form."""
        path, is_secure = self._site.prefix or "/", self._site.is_secure
        response.set_cookie(
            name, value, seconds, path=path, secure=is_secure, httponly=True, samesite="lax"
        )


async def _read_form(request: Request) -> dict[str, str]:
    """The fields of a form. A button's own fields, in the query, win over those in the body."""
    _promised_size(request)  # so that a form that is too large is refused before it is sent
    try:
        async with asyncio.timeout(limits.SECONDS_TO_SEND):
            body = await _read_body(request)
        fields = parse_qsl(body, keep_blank_values=True, max_num_fields=limits.REQUEST_FIELDS)
    except (TimeoutError, ClientDisconnect):
        raise RefusedError(HTTPStatus.REQUEST_TIMEOUT, "The form did not arrive.") from None
    except ValueError:
        raise RefusedError(HTTPStatus.BAD_REQUEST, "That form cannot be read.") from None
    return dict(fields) | dict(request.query_params)


def _promised_size(request: Request) -> int:
    """The size of the body. One that comes in chunks may be as large as the limit."""
    if "transfer-encoding" in request.headers:
        return limits.REQUEST_BYTES
    _check_size(size := int(request.headers.get("content-length", 0)))
    return size


async def _read_body(request: Request) -> str:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        _check_size(len(body))
    return body.decode()


def _check_size(size: int) -> None:
    if size > limits.REQUEST_BYTES:
        raise RefusedError(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            f"That is too much to send: the limit is {limits.REQUEST_BYTES // MEGABYTE} MB.",
        )
