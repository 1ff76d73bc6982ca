"""The scripts, styles and icons, which are served from memory."""

import hashlib
from http import HTTPStatus
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_FOLDER = Path(__file__).with_name("static")

# A page asks for its styles as one file, which on a slow connection saves several round trips.
# Within each, a later rule wins over an earlier one.
_BUNDLES = {
    "pages": (
        "theme layout pegs board messages forms controls hints session words menus settings help "
        "reports endings reviews motion zx friends assistant"
    ),
    "home": "theme layout pegs board menus home motion",  # so that the first page is light
    "print": "theme layout forms worksheet printing",
}
# The system's own table may be wrong, as on Windows, and a browser then refuses the file.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def styles(names: str) -> str:
    """The style sheets with these names, joined in that order."""
    files = (_FOLDER / "styles" / f"{name}.css" for name in names.split())
    return "\n".join(file.read_text("utf-8") for file in files)


_FILES = {
    **{file.name: file.read_bytes() for file in sorted(_FOLDER.glob("*.*"))},
    **{f"{bundle}.css": styles(names).encode() for bundle, names in _BUNDLES.items()},
}
SCRIPTS = [name for name in _FILES if name.endswith(".js")]
# The address changes whenever a file does, so a browser can keep them all for good.
STATIC_PATH = f"/static/{hashlib.sha256(b''.join(_FILES.values())).hexdigest()[:8]}"


def static_route() -> Route:
    return Route(f"{STATIC_PATH}/{{name}}", _serve, middleware=[Middleware(GZipMiddleware)])


async def _serve(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _FILES:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    headers = {"cache-control": "max-age=31536000, immutable"}
    return Response(_FILES[name], headers=headers, media_type=_MEDIA_TYPES[Path(name).suffix])
