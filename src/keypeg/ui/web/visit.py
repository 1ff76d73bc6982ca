"""One request as a page sees it, and the kinds of answer that it can give."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from keypeg.core.errors import KeypegError, MalformedError
from keypeg.engine.caches import cached_property
from keypeg.engine.control import Control
from keypeg.history.database import HistoryError
from keypeg.play.menus.items import NoSuchPlaceError
from keypeg.play.player import Player
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.rendering import render
from keypeg.ui.web.site import Site
from keypeg.ui.web.static_files import STATIC_PATH
from keypeg.ui.web.visitors import KEY, OWNER, Register, Visitor

_SECONDS_BEFORE_RETRY = "2"
_NO_HISTORY = "The server cannot read or save games just now. Nothing has changed."


class Slow(NamedTuple):
    """An answer that needs thinking. `on_refusal` gives the page to show if that fails."""

    work: "Callable[[Control], Response | Slow]"
    on_refusal: Callable[[KeypegError], Response]
    is_awaited: bool = True  # or else a page that is on show adds it when it comes


@dataclass
class Visit:
    """`form` holds the fields of a POST, or the query of a GET. Paths omit the site's prefix."""

    site: Site
    register: Register
    browser: str
    name: str  # of the visitor: that of the owner, or else that of the browser
    request: Request
    form: Mapping[str, str]

    @property
    def is_post(self) -> bool:
        return self.request.method == "POST"

    @property
    def wants_page(self) -> bool:
        """Whether a form is to be answered with its page, as the `prefer` header of RFC 7240 asks.

        A form is otherwise answered with a redirect, so that a reload does not send it again. The
        page's script sends its forms in the background, where that would only cost a round trip.
        """
        return self.request.headers.get("prefer") == "return=representation"

    @property
    def path(self) -> str:
        return quote(self.request.scope["path"].removeprefix(self.site.prefix))

    @property
    def words(self) -> list[str]:
        """Those that end the path, after the part that chose the page."""
        return [*filter(None, self.request.path_params.get("words", "").split("/"))]

    def path_before(self, words: Sequence[str]) -> str:
        return self.path.rstrip("/").rsplit("/", len(words))[0]

    @property
    def nonce(self) -> str:
        """The random number of the page that the form came from, which no other page has."""
        if not KEY.fullmatch(nonce := self.form.get("nonce", "")):
            raise MalformedError("That form is incomplete. Load the page again.")
        return nonce

    @cached_property
    def visitor(self) -> Visitor:
        return (self.register.admit if self.is_post else self.register.visitor)(self.name)

    @cached_property
    def player(self) -> Player:
        return self.visitor.player()

    async def until_left(self) -> None:
        """Wait until the browser no longer wants an answer, as when it goes to another page."""
        while (await self.request.receive())["type"] != "http.disconnect":
            pass

    def page(self, template: str, error: KeypegError | None = None, **context: object) -> Response:
        """Its forms carry a new `nonce`, which tells one that is sent twice from two that match."""
        defaults = {
            "path": self.path,
            "nonce": secrets.token_hex(16),
            "warnings": self.visitor.take_warnings(),
            "is_guest": self.visitor.is_guest,
        }
        return _page(self.site, template, error, **defaults | context)

    def redirect(self, path: str) -> Response:
        return RedirectResponse(self.site.prefix + path, HTTPStatus.SEE_OTHER)

    def refuse(self, error: KeypegError) -> Response:
        return refusal_page(self.site, error, is_guest=self.name != OWNER)


Handler: TypeAlias = Callable[[Visit], Response | Slow]


def refusal_page(site: Site, error: KeypegError, *, is_guest: bool = False) -> Response:
    return _page(site, "refusal.html", error, warnings=(), is_guest=is_guest, path="")


def _page(site: Site, template: str, error: KeypegError | None, **context: object) -> Response:
    if isinstance(error, HistoryError):  # a guest is not told where the server keeps its files
        error = RefusedError(
            HTTPStatus.SERVICE_UNAVAILABLE, _NO_HISTORY if context["is_guest"] else str(error)
        )
    status = _status_of(error)
    is_passing = status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
    paths = {"root": site.prefix, "static": site.prefix + STATIC_PATH, "back": "", "query": ""}
    text = render(template, site=site, error=error.plain if error else "", **paths | context)
    return HTMLResponse(text, status, {"retry-after": _SECONDS_BEFORE_RETRY} if is_passing else {})


def _status_of(error: KeypegError | None) -> HTTPStatus:
    if isinstance(error, RefusedError):
        return error.status
    if isinstance(error, NoSuchPlaceError):
        return HTTPStatus.NOT_FOUND
    return HTTPStatus.UNPROCESSABLE_ENTITY if error else HTTPStatus.OK
