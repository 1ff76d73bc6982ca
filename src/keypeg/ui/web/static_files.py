"""The scripts, styles and pictures, under an address that changes whenever one of them does.

So a browser can keep them for good, and asks for nothing but the page when it follows a link.
"""

import hashlib
from pathlib import Path
from typing import Any

from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

_FOLDER = Path(__file__).with_name("static")
_CONTENT = b"".join(file.read_bytes() for file in sorted(_FOLDER.rglob("*.*")))
STATIC_PATH = f"/static/{hashlib.sha256(_CONTENT).hexdigest()[:8]}"


class _LastingFiles(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["cache-control"] = "max-age=31536000, immutable"
        return response


def static_route() -> Mount:
    return Mount(STATIC_PATH, _LastingFiles(directory=_FOLDER))
