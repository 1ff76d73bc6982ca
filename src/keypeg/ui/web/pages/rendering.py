"""Jinja's templates, with the few functions that they may call. All text is escaped."""

from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from keypeg.core.notation.rows import example_row
from keypeg.play.key_pegs import key_caution
from keypeg.play.wording import board_name, code_line
from keypeg.ui.web.drawing import board, buttons, charts, controls, messages, pegs, tray
from keypeg.ui.web.drawing.fields import field_groups
from keypeg.ui.web.drawing.prose import around_figures, prose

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
_TEMPLATES.globals |= {
    function.__name__: function
    for function in (
        *(board.board_rows, board.looks_of, board.style_of, messages.messages),
        *(buttons.main_button, buttons.side_buttons, buttons.more_buttons),
        *(buttons.feedback_buttons, buttons.repairs),
        *(charts.columns, charts.shares_of_most, charts.waterfall),
        *(controls.dials, tray.codes_to_choose, tray.keyboard),
        *(key_caution, pegs.example_game, pegs.key_legend, pegs.line_of, pegs.pegs_of),
    )
}
_TEMPLATES.tests["picture"] = pegs.is_picture
_TEMPLATES.filters |= {
    "around_figures": around_figures,
    "as_class": lambda words: words.replace(" ", "-"),
    "board_name": board_name,
    "kind": lambda value: type(value).__name__,
    "example_row": example_row,
    "example_score": lambda feedback: feedback.write(feedback.example),
    "field_groups": field_groups,
    "percent": "{:.2f}%".format,
    "prose": prose,
    "code_line": code_line,
    "without_options": messages.without_options,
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
