"""Jinja's templates, with the few functions that they may call. All text is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from keypeg.play.wording import board_name, rules_line
from keypeg.ui.web.pages.pegs import line_of, pegs_of
from keypeg.ui.web.pages.prose import prose

_TEMPLATES = Environment(
    loader=PackageLoader("keypeg.ui.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {"line_of": line_of, "pegs_of": pegs_of}
_TEMPLATES.filters |= {
    "board_name": board_name,
    "kind": lambda value: type(value).__name__,
    "prose": prose,
    "rules_line": rules_line,
}


def render(template: str, **context: object) -> str:
    return _TEMPLATES.get_template(template).render(context)
