"""What is checked before a request reaches a page, and what every answer carries."""

import asyncio
from http import HTTPStatus
from urllib.parse import parse_qsl

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keypeg.files import MEGABYTE
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.site import Site

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_RAW_HEADERS = Headers(_HEADERS).raw
_TOO_LONG = f"That address is too long: the limit is {limits.ADDRESS_CHARACTERS:,} characters."
_WRONG_HOST = "This server does not go by that name. Behind a proxy, start it with --url."
_WRONG_ORIGIN = "That form came from another site, so it is refused."


class Guard:
    """Middleware that keeps other sites from reading or driving this one through a browser."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("cache-control", "no-cache")
                headers.raw.extend(_RAW_HEADERS)
            await send(message)

        # Older releases of Starlette fail on a null character in the name of a static file.
        prefix, path = self._site.prefix, scope["path"].replace("\0", "\ufffd")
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


async def read_form(request: Request) -> dict[str, str]:
    """The fields of a form. A button's own fields, in the query, win over those in the body."""
    promised_size(request)  # so that a form that is too large is refused before it is sent
    try:
        async with asyncio.timeout(limits.SECONDS_TO_SEND):
            body = await _read_body(request)
        fields = parse_qsl(body, keep_blank_values=True, max_num_fields=limits.REQUEST_FIELDS)
    except (TimeoutError, ClientDisconnect):
        raise RefusedError(HTTPStatus.REQUEST_TIMEOUT, "The form did not arrive.") from None
    except ValueError:
        raise RefusedError(HTTPStatus.BAD_REQUEST, "That form cannot be read.") from None
    return dict(fields) | dict(request.query_params)


def promised_size(request: Request) -> int:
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
