"""The trays beside a board, from which pegs, letters and scores are picked."""

import math
from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from keypeg.core.feedback.rule import KEYHOLE
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK
from keypeg.game import Game
from keypeg.play.display.keyboard import Key, lines_of_keys
from keypeg.play.display.peg_colors import LETTER_COLOR
from keypeg.ui.tui.board_art import ROUND, draw_peg, face_of, peg_paint, small
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import DIAL_KEYS, ENTER, Press
from keypeg.ui.tui.picture import Look, Picture, flow

_MOST_ROUND_ROWS = 2
# These tell the marks apart where the colours do not. Square brackets are the cursor's.
_MARK_SIDES = {EXACT_MARK: "**", MISPLACED_MARK: "()", ABSENT_MARK: "--", "": "  "}
_ENTER, _ERASE = "Enter", "Del"
_MOST_SPACED_LINES = 3


def peg_tray(
    rules: Rules, crossed: frozenset[str], look: Look, width: int, cramped: bool
) -> Picture:
    picture, areas = _lay_out_pegs(rules, rules.symbols, crossed, look, width, cramped)
    for index, (symbol, area) in enumerate(zip(rules.symbols, areas, strict=True)):
        picture.button(area, Press(symbol), Press("cross", index))
    return picture


def palette(rules: Rules, symbols: str, look: Look, width: int, cramped: bool) -> Picture:
    """Pegs that are only to be looked at."""
    return _lay_out_pegs(rules, symbols, frozenset(), look, width, cramped)[0]


def _lay_out_pegs(
    rules: Rules, symbols: str, crossed: frozenset[str], look: Look, width: int, cramped: bool
) -> tuple[Picture, list[Region]]:
    is_round = len(symbols) <= _MOST_ROUND_ROWS * (width // ROUND.width) and not cramped
    scale = ROUND if is_round else small(symbols)
    rows = math.ceil(len(symbols) / max(1, width // scale.width))
    columns = math.ceil(len(symbols) / rows)
    picture = Picture(width, rows * scale.pitch)
    ground = width if is_round else columns * scale.width
    left = (ground - columns * scale.width) // 2
    picture.fill(0, 0, ground, picture.height, "board")
    areas = []
    for index, symbol in enumerate(symbols):
        x, y = left + index % columns * scale.width, scale.above + index // columns * scale.pitch
        sides = "××" if symbol in crossed else "  "
        draw_peg(picture, x, y, symbol, peg_paint(rules, symbol, crossed), scale, look, sides)
        areas.append(scale.region(x, y))
    return picture, areas


def legend(rules: Rules, look: Look, width: int) -> Picture:
    picture, x = Picture(width, 2), 0
    for part in rules.feedback_rule.key_legend:
        if part.key != KEYHOLE:
            _draw_key_peg(picture, x, 1, rules, part.key, look)
            x = picture.write(x + 3, 1, f" {part.label}  ", "quiet")
    return picture


def _draw_key_peg(
    picture: Picture, x: int, y: int, rules: Rules, key: str, look: Look, height: int = 1
) -> None:
    if rules.is_marked_list:  # which are the colours of its letters
        picture.write(x, y, " ".join(_MARK_SIDES[key]), peg_paint(rules, key, mark=key))
        return
    picture.fill(x, y, 3, height, "keys")
    picture.write(x + 1, y, *look.key_peg(key))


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
    rules: Rules, chosen: Sequence[str], look: Look, width: int, cramped: bool
) -> Picture:
    """A line of choices for each dial of a score."""
    if rules.feedback_rule.gives_marks:
        return _marks_tray(rules, look, width)
    dials, is_zx = rules.feedback_rule.dials, rules.scoring == "zx"
    margin = int(not (is_zx or cramped))
    left = 2 * margin + max(len(dial.label) for dial in dials) + (5 if margin else 1)
    texts = [choice.text for choice in dials[0].choices]
    step = 3 if left + 3 * len(texts) <= width or rules.pegs > 9 else 2
    faces = [f"{text:^{step}}" if text.isdigit() else f" {text} " for text in texts]
    places = flow(map(len, faces), width - left)
    rows = places[-1][1] + 1
    picture = Picture(width, len(dials) * rows + 2 * margin)
    if margin:
        inset = 0.5 if look.blocks else 0
        picture.fill(0, inset, width, picture.height - 2 * inset, "board")
    paint = "score" if margin else "strong"
    for index, dial in enumerate(dials):
        top = margin + index * rows
        if margin and dial.key:
            _draw_key_peg(picture, 2, top, rules, dial.key, look, rows)
        picture.write(6 * margin, top, dial.label.upper() if is_zx else dial.label, paint)
        for choice, (x, y) in enumerate(places):
            is_chosen = texts[choice] in chosen[index : index + 1]
            picture.write(left + x, top + y, faces[choice], "urged" if is_chosen else paint)
            area = Region(left + x, top + y, len(faces[choice]), 1)
            picture.button(area, Press(DIAL_KEYS[index], choice))
    return picture


def _marks_tray(rules: Rules, look: Look, width: int) -> Picture:
    """A button for each mark, which gives it to the next place."""
    marks = rules.feedback_rule.key_legend
    picture = Picture(width, len(marks))
    for y, mark in enumerate(marks):
        _draw_key_peg(picture, 0, y, rules, mark.key, look)
        end = picture.write(4, y, f"{mark.key} {mark.label}", "strong")
        picture.button(Region(0, y, end, 1), Press(mark.key))
    return picture


def keyboard_tray(game: Game, crossed: frozenset[str], room: Room) -> Picture:
    """For a board that has a list. Each key shows its best mark."""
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
    sides = "××" if symbol in crossed else _MARK_SIDES[mark]
    paint = peg_paint(rules, symbol, crossed, mark)
    end = picture.write(x, y, face_of(rules, symbol).join(sides), paint)
    cross = Press("cross", rules.symbols.index(symbol)) if symbol in rules.symbols else None
    picture.button(Region(x, y, end - x, 1), Press(symbol), cross)


def _draw_button(picture: Picture, x: int, y: int, label: str, press: Press) -> None:
    picture.write(x, y, label, LETTER_COLOR)
    picture.button(Region(x, y, len(label), 1), press)
