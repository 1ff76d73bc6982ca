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
# The system's own table may be wrong, as on Windows, and a browser then refuses the file.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class _LastingFiles(StaticFiles):
    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        media_type = _MEDIA_TYPES.get(Path(full_path).suffix, "application/octet-stream")
        response.headers["content-type"] = media_type
        response.headers["cache-control"] = "max-age=31536000, immutable"
        return response


def static_route() -> Mount:
    return Mount(STATIC_PATH, _LastingFiles(directory=_FOLDER))
