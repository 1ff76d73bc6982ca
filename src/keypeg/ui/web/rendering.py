"""Jinja's templates, with the functions that they may call. All text is escaped."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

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
from keypeg.ui.web.static_files import SCRIPTS

_PIECES_KEPT = 4096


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
    board_drawing.board_classes,
    board_drawing.board_rows,
    board_drawing.codes_to_choose,
    board_drawing.keyboard,
    board_drawing.messages,
    board_drawing.rules_classes,
    board_drawing.side_names,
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
    peg_drawing.drawn_row,
    peg_drawing.example_game,
    peg_drawing.pegs_of,
    as_pegs,
    game_name,
    qr_path,
    reworded,
]
_TEMPLATES.globals |= {function.__name__: function for function in _FUNCTIONS}
_TEMPLATES.globals |= {"longest_name": LONGEST_NAME, "scripts": SCRIPTS}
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
