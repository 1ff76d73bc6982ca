"""The banner of a win."""

from random import Random

from keypeg.play.colors import CONFETTI_COLORS
from keypeg.ui.tui.art.picture import Picture, Shape
from keypeg.ui.tui.look import Look

_WIDEST = 40
_CELLS_PER_PIECE = 3


def banner(cheer: str, look: Look, width: int, frame: float, *, cramped: bool) -> Picture:
    """The cheer between two lines of confetti, which lies differently in each frame."""
    width, rng = min(width, _WIDEST), Random(frame)
    picture = Picture(width, 1 if cramped else 3)
    picture.write(max(0, (width - len(cheer)) // 2), picture.height // 2, cheer, "praise")
    if cramped:
        return picture
    for y in (0, 2):
        for x in range(0, width - 1, _CELLS_PER_PIECE):
            x_of_piece, color = x + rng.randrange(2), rng.choice(CONFETTI_COLORS)
            if look.blocks:
                picture.write(x_of_piece, y, rng.choice("▀▄"), color, Shape.FIGURE)
            else:
                picture.write(x_of_piece, y, "*", "praise")
    return picture
