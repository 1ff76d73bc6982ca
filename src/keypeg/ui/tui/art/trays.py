"""What the mouse picks from: the spare pegs, and the numbers of a score."""

import math

from textual.geometry import Region

from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK
from keypeg.ui.tui.art.pegs import ROUND, draw_peg, peg_paint, small
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.keys import Press
from keypeg.ui.tui.look import Look

_MOST_ROUND_ROWS = 2


def peg_tray(
    rules: Rules, crossed: frozenset[str], look: Look, width: int, cramped: bool
) -> Picture:
    symbols = rules.symbols
    is_round = len(symbols) <= _MOST_ROUND_ROWS * (width // ROUND.width) and not cramped
    scale = ROUND if is_round else small(symbols)
    rows = math.ceil(len(symbols) / max(1, width // scale.width))
    columns = math.ceil(len(symbols) / rows)
    picture = Picture(width, rows * scale.pitch)
    ground = width if is_round else columns * scale.width
    left = (ground - columns * scale.width) // 2
    picture.fill(0, 0, ground, picture.height, "board")
    for index, symbol in enumerate(symbols):
        x, y = left + index % columns * scale.width, scale.above + index // columns * scale.pitch
        sides = "××" if symbol in crossed else "  "
        draw_peg(picture, x, y, symbol, peg_paint(rules, symbol, crossed), scale, look, sides)
        picture.button(scale.region(x, y), Press(symbol), Press("cross", index))
    return picture


def legend(rules: Rules, look: Look, width: int) -> Picture:
    picture, x = Picture(width, 2), 0
    for sign, meaning in look.key_pegs[: 1 if rules.feedback_rule.tells_only_exact else 2]:
        picture.fill(x, 1, 3, 1, "keys")
        picture.write(x + 1, 1, sign, meaning)
        x = picture.write(x + 3, 1, f" {meaning}  ", "quiet")
    return picture


def zx_tray(symbols: str, crossed: frozenset[str], width: int) -> Picture:
    step = small(symbols).face + (2 if 3 * len(symbols) <= width else 1)
    columns = max(1, width // step)
    picture = Picture(width, math.ceil(len(symbols) / columns) + 1)
    for index, symbol in enumerate(symbols):
        x, y = index % columns * step, index // columns + 1
        is_crossed = symbol in crossed
        picture.write(x + step - 2, y, "×" if is_crossed else symbol, "" if is_crossed else "urged")
        picture.button(Region(x, y, step, 1), Press(symbol), Press("cross", index))
    return picture


def score_tray(
    rules: Rules, chosen: tuple[int, ...] | None, look: Look, width: int, cramped: bool
) -> Picture:
    """A line of numbers for each half of a score."""
    if rules.feedback_rule.gives_marks:
        return _marks_tray(look, width)
    labels, has_keys = rules.feedback_rule.labels, rules.scoring != "zx"
    margin = int(has_keys and not cramped)
    left = 2 * margin + max(map(len, labels)) + (5 if margin else 1)
    step = 3 if left + 3 * (rules.pegs + 1) <= width or rules.pegs > 9 else 2
    columns = max(1, (width - left) // step)
    rows = math.ceil((rules.pegs + 1) / columns)
    picture = Picture(width, len(labels) * rows + 2 * margin)
    if margin:
        inset = 0.5 if look.blocks else 0
        picture.fill(0, inset, width, picture.height - 2 * inset, "board")
    for half, key in enumerate(("first", "second")[: len(labels)]):
        x, top = 2 * margin, margin + half * rows
        if margin:
            picture.fill(x, top, 3, rows, "keys")
            x = picture.write(x + 1, top, *look.key_pegs[half]) + 2
        paint = "score" if margin else "strong"
        picture.write(x, top, labels[half] if has_keys else labels[half].upper(), paint)
        for number in range(rules.pegs + 1):
            x, y = left + number % columns * step, top + number // columns
            is_chosen = chosen is not None and chosen[half] == number
            picture.write(x, y, f"{number:^{step}}", "urged" if is_chosen else paint)
            picture.button(Region(x, y, step, 1), Press(key, number))
    return picture


def _marks_tray(look: Look, width: int) -> Picture:
    """A button for each mark, which gives it to the next place."""
    black, white = look.key_pegs
    buttons = {
        f"{EXACT_MARK} exact": black,
        f"{MISPLACED_MARK} misplaced": white,
        f"{ABSENT_MARK} absent": ("·", "keyhole"),
    }
    picture = Picture(width, len(buttons))
    for y, (label, key_peg) in enumerate(buttons.items()):
        picture.fill(0, y, 3, 1, "keys")
        picture.write(1, y, *key_peg)
        picture.button(Region(0, y, picture.write(4, y, label, "strong"), 1), Press(label[0]))
    return picture
