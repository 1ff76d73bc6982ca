"""Key pegs printed as the board has them: black and white on grey, whatever the terminal's look."""

import os

from keypeg.play.series.share import without_emoji
from keypeg.ui.reports.charts import drawable

_GREY_GROUND, _BLACK_INK, _WHITE_INK = "\x1b[48;5;246m", "\x1b[38;5;16m", "\x1b[38;5;231m"


def on_grey(signs: str) -> str:
    """Black and white have different signs too, so that a copy of the text tells them apart."""
    inked = ((_WHITE_INK if sign == "○" else _BLACK_INK) + sign for sign in signs)
    return f"{_GREY_GROUND}{''.join(inked)}\x1b[0m" if signs else ""


def line_to_copy(line: str) -> str:
    """A line of a result to share, with its emoji if standard output can show them."""
    if os.environ.get("TERM") == "linux":  # its fonts have no emoji
        return without_emoji(line)
    return drawable(line, without_emoji(line))
