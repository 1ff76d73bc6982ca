"""The routes, and the way from a request to the thread that answers it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from weakref import WeakValueDictionary

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from keypeg.core.errors import KeypegError
from keypeg.ui.web import limits
from keypeg.ui.web.guard import Guard, promised_size, read_form
from keypeg.ui.web.limits import RateLimit, RefusedError
from keypeg.ui.web.pages import invitations, places, sessions
from keypeg.ui.web.pages.visit import Handler, Slow, Visit, refusal_page
from keypeg.ui.web.site import Site
from keypeg.ui.web.static_files import static_route
from keypeg.ui.web.visitors.register import IDLE_SECONDS, Register, browser_name, token_from
from keypeg.ui.web.workers import Workers

_COOKIE = "keypeg"
_STOPPED = "The server has stopped."
# Links to the first three are given to people, so every later release keeps them.
_PAGES: dict[str, Handler] = {
    "/daily": places.daily,
    "/g/{game_id}": places.challenge,
    "/match/{host}-{key}": invitations.match,
    "/match/{host}-{key}/position": invitations.position,
    "/match/{host}-{key}/review": invitations.review,
    "/": places.place,
    "/play/invite": invitations.invite,
    "/play/{words:path}": places.place,
    "/board/{key}": sessions.board,
    "/board/{key}/review": sessions.review,
    "/board/{key}/retry/{row:int}": sessions.retry,
}


def web_app(site: Site) -> Starlette:
    dispatcher = _Dispatcher(site)

    async def no_such_page(_: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        status = HTTPStatus(error.status_code)
        return refusal_page(site, RefusedError(status, "There is no such page."))

    async def alive(_: Request) -> Response:
        return Response(status_code=HTTPStatus.NO_CONTENT)

    pages = (
        Route(path, dispatcher.endpoint(handler), methods=["GET", "POST"])
        for path, handler in _PAGES.items()
    )
    app = Starlette(
        routes=[*pages, Route("/alive", alive), static_route()],
        middleware=[Middleware(Guard, site=site)],
        exception_handlers={HTTPException: no_such_page},
    )
    app.router.redirect_slashes = False
    return app


class _Dispatcher:
    def __init__(self, site: Site) -> None:
        self._site, self._workers = site, Workers()
        self._register = Register(site)
        rate = limits.REQUESTS_A_SECOND, limits.REQUESTS_AT_ONCE
        self._guest_rate = RateLimit(*rate)
        self._stranger_rate = RateLimit(*(limits.STRANGERS_AN_ADDRESS * each for each in rate))
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def endpoint(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            token = token_from(request.cookies.get(_COOKIE, ""))
            browser = browser_name(token)
            try:
                response = await self._answer(handler, request, browser)
            except KeypegError as error:
                response = refusal_page(self._site, error)
            except asyncio.CancelledError:
                # The server is stopping. A proxy would answer so, and a page then tries again.
                response = refusal_page(self._site, RefusedError(HTTPStatus.BAD_GATEWAY, _STOPPED))
            self._guest_rate.debit(browser, len(response.body) // limits.BYTES_COUNTED_AS_A_REQUEST)
            # Lax lets the cookie come with a link from a chat, and with no foreign form.
            response.set_cookie(
                _COOKIE,
                token,
                max_age=IDLE_SECONDS,
                path=self._site.prefix or "/",
                secure=self._site.is_secure,
                httponly=True,
                samesite="lax",
            )
            response.headers["cache-control"] = "no-store"
            return response

        return answer

    async def _answer(self, handler: Handler, request: Request, browser: str) -> Response:
        self._charge(request, browser)
        is_post = request.method == "POST"
        form = await read_form(request) if is_post else dict(request.query_params)
        visit = Visit(self._site, self._register, browser, request, form)
        if not is_post:
            return await self._run(handler, visit)
        # Forms for one board or match are carried out in turn. A new board's key is its mark.
        subject = request.path_params.get("key") or form.get("mark") or browser
        async with self._locks.setdefault(subject, asyncio.Lock()):
            return await self._run(handler, visit)

    async def _run(self, handler: Handler, visit: Visit) -> Response:
        outcome = await self._workers.do(lambda: handler(visit))
        while isinstance(outcome, Slow):
            slow = outcome
            try:
                outcome = await self._workers.think(visit.browser, slow.work, visit.until_left)
            except KeypegError as error:
                outcome = await self._workers.do(partial(slow.on_refusal, error))
        return outcome

    def _charge(self, request: Request, browser: str) -> None:
        """A cookie is free to make up, so one that has stored nothing is charged by its address."""
        if not self._site.is_shared:
            return
        requests = 1 + promised_size(request) // limits.BYTES_COUNTED_AS_A_REQUEST
        if not self._register.has_stored(browser):
            self._stranger_rate.charge(request.client.host if request.client else "", requests)
        self._guest_rate.charge(browser, requests)
