"""What the terminal can show, and the plain stand-ins for what it cannot."""

import os
from dataclasses import dataclass
from typing import Literal

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_PLAIN = {
    **dict.fromkeys("▀▄▐▁▂▃▅▆", " "),
    **dict.fromkeys("▏▎▍▌▋▊▉", "|"),
    **dict(zip("█▇▒▚●○·×‹›▸←→↑↓✓", "####*o.x<>><>^v*", strict=True)),
}
_TO_PLAIN = str.maketrans(_PLAIN)


@dataclass(frozen=True)
class Look:
    """The terminal's abilities. `colors` is also the CSS class that selects paints in app.tcss."""

    colors: Literal["many", "sixteen", "none"] = "many"
    unicode: bool = True

    @classmethod
    def of_terminal(cls, color_system: str | None, encoding: str, *, no_color: bool) -> "Look":
        signs = "".join(_PLAIN)
        unicode = signs.encode(encoding, "replace").decode(encoding) == signs
        unicode &= os.environ.get("TERM") != "linux"  # whose fonts lack most of the signs
        if no_color or color_system is None:
            return cls("none", unicode)
        return cls("many" if color_system in ("256", "truecolor") else "sixteen", unicode)

    @property
    def blocks(self) -> bool:
        """Whether shapes can be built of coloured half cells."""
        return self.unicode and self.colors != "none"

    @property
    def key_pegs(self) -> tuple[tuple[str, str], tuple[str, str]]:
        """The sign and the paint of an exact key peg, and those of a misplaced one."""
        if self.colors == "none":  # a filled circle would look white on a dark background
            return ("*", "exact"), ("o", "misplaced")
        return ("●", "exact"), ("●" if self.unicode and self.colors == "many" else "○", "misplaced")


class AsciiSigns(LineFilter):
    """Replaces the board's signs on their way to the terminal, those of scrollbars too."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_TO_PLAIN), style) for text, style, _ in segments]
