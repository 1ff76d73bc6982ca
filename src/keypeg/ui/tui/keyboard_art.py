"""The keyboard of a board that has a list. Each key shows its best mark, and can be clicked."""

from rich.cells import cell_len
from textual.geometry import Region

from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK
from keypeg.game import Game
from keypeg.play.display.keyboard import Key, lines_of_keys
from keypeg.play.display.peg_colors import LETTER_COLOR
from keypeg.ui.tui.board_art import face_of, peg_paint
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import ENTER, Press
from keypeg.ui.tui.picture import Picture

# These tell the marks apart where the colours do not. Square brackets are the cursor's.
MARK_SIDES = {EXACT_MARK: "**", MISPLACED_MARK: "()", ABSENT_MARK: "--", "": "  "}
_ENTER, _ERASE = "Enter", "Del"
_MOST_SPACED_LINES = 3


def paint_keyboard(game: Game, crossed: frozenset[str], room: Room) -> Picture:
    lines, rules = lines_of_keys(game), game.rules
    face = 2 + max(map(cell_len, rules.symbols))
    longest = max(map(len, lines))
    step = face + ((face + 1) * longest - 1 <= room.width)
    pitch = 1 if room.cramped or len(lines) > _MOST_SPACED_LINES else 2
    picture = Picture(max(room.width, face * longest), pitch * (len(lines) - 1) + 1)
    for number, line in enumerate(lines):
        y, length = number * pitch, step * (len(line) - 1) + face
        left = (step * (longest - len(line))) // 2
        if line is lines[-1] and len(f"{_ENTER}  {_ERASE}") + length <= room.width:
            left = max(left, len(_ENTER) + 1)
            _draw_button(picture, left - len(_ENTER) - 1, y, _ENTER, ENTER)
            _draw_button(picture, left + length + 1, y, _ERASE, Press("backspace"))
        for place, key in enumerate(line):
            _draw_key(picture, left + place * step, y, game, key, crossed)
    return picture


def _draw_key(
    picture: Picture, x: int, y: int, game: Game, key: Key, crossed: frozenset[str]
) -> None:
    rules, (symbol, mark) = game.rules, key
    sides = "××" if symbol in crossed else MARK_SIDES[mark]
    paint = peg_paint(rules, symbol, crossed, mark)
    end = picture.write(x, y, face_of(rules, symbol).join(sides), paint)
    cross = Press("cross", rules.symbols.index(symbol)) if symbol in rules.symbols else None
    picture.button(Region(x, y, end - x, 1), Press(symbol), cross)


def _draw_button(picture: Picture, x: int, y: int, label: str, press: Press) -> None:
    picture.write(x, y, label, LETTER_COLOR)
    picture.button(Region(x, y, len(label), 1), press)
