"""Jinja's templates, with the functions that they may call and the files that they load.

All text is escaped.
"""

import hashlib
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from keypeg.core.sentences import as_pegs
from keypeg.play.display.boards import board_phrase, code_line, code_to_make
from keypeg.play.display.vocabulary import game_name, reworded
from keypeg.play.player_names import LONGEST_NAME
from keypeg.reading.codes import example_code
from keypeg.reading.lines import row_in_words
from keypeg.ui.web import (
    board_drawing,
    chart_drawing,
    controls,
    field_drawing,
    help_pages,
    peg_drawing,
)
from keypeg.ui.web.site import qr_path

_PIECES_KEPT = 4096

_FOLDER = Path(__file__).with_name("static")
_CONTENT = b"".join(file.read_bytes() for file in sorted(_FOLDER.rglob("*.*")))
# The address changes whenever a file does, so a browser can keep them all for good.
STATIC_PATH = f"/static/{hashlib.sha256(_CONTENT).hexdigest()[:8]}"
# The system's own table may be wrong, as on Windows, and a browser then refuses the file.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has globals of its own. Jinja's chain of them is slow at every import."""
        return self.globals


_TEMPLATES = _Environment(
    loader=PackageLoader("keypeg.ui.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_FUNCTIONS: list[Callable[..., object]] = [
    board_drawing.board_rows,
    board_drawing.codes_to_choose,
    board_drawing.keyboard,
    board_drawing.looks_of,
    board_drawing.messages,
    board_drawing.style_of,
    chart_drawing.columns,
    chart_drawing.shares_of_most,
    chart_drawing.waterfall,
    controls.first_choices,
    controls.is_for_sharing,
    controls.larger_button,
    controls.main_button,
    controls.more_buttons,
    controls.repairs,
    controls.resignation,
    controls.rule_buttons,
    controls.side_buttons,
    peg_drawing.example_game,
    peg_drawing.line_of,
    peg_drawing.pegs_of,
    as_pegs,
    game_name,
    qr_path,
    reworded,
]
_TEMPLATES.globals |= {function.__name__: function for function in _FUNCTIONS}
_TEMPLATES.globals["longest_name"] = LONGEST_NAME
_TEMPLATES.tests["picture"] = peg_drawing.is_picture
_TEMPLATES.filters |= {
    "around_drawings": peg_drawing.around_drawings,
    "key_classes": peg_drawing.key_classes,
    "kind": lambda value: type(value).__name__,
    "example_code": example_code,
    "name_of_shown_value": field_drawing.name_of_shown_value,
    "row_in_words": row_in_words,
    "example_score": lambda feedback: feedback.write(feedback.example),
    "field_groups": field_drawing.field_groups,
    "percent": "{:.2f}%".format,
    "prose": help_pages.prose,
    "code_line": code_line,
    "code_to_make": code_to_make,
    "board_phrase": board_phrase,
}

# Each move draws the earlier rows and the controls again. These macros depend on their arguments
# alone, and keeping their results halves the time that a board takes.
for _template, _macro in (
    ("board/row.html", "board_row"),
    ("board/row.html", "holes"),
    ("parts/buttons.html", "button"),
    ("parts/icons.html", "icon"),
    ("parts/pegs.html", "face"),
    ("parts/pegs.html", "peg_button"),
):
    _module = _TEMPLATES.get_template(_template).module
    setattr(_module, _macro, lru_cache(_PIECES_KEPT)(getattr(_module, _macro)))


def render(template: str, **context: object) -> str:
    return _TEMPLATES.get_template(template).render(context)


class _LastingFiles(StaticFiles):
    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        media_type = _MEDIA_TYPES.get(Path(full_path).suffix, "application/octet-stream")
        response.headers["content-type"] = media_type
        response.headers["cache-control"] = "max-age=31536000, immutable"
        return response


def static_route() -> Mount:
    return Mount(STATIC_PATH, _LastingFiles(directory=_FOLDER))
