"""Codes and scored rows as line mode draws them. Colour only ever adds to the symbols."""

import re
from collections.abc import Iterable, Sequence

from keypeg.coach.wording import color_words, spoken_colors
from keypeg.core.feedback.rule import BLACK, KEYHOLE, WHITE
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, AnyScore, Marks, Row
from keypeg.game import Game
from keypeg.play.dailies import Day
from keypeg.play.display.boards import why_blanked
from keypeg.play.display.keyboard import lines_of_keys
from keypeg.play.display.peg_colors import CONFETTI_COLORS, MARK_COLORS, peg_colors
from keypeg.play.sessions.session import View
from keypeg.ui.reports.tables import drawable

ZX_COLUMNS = 32
_ESCAPE = re.compile(r"\x1b\[[\d;]*m")
_KEY_SIGNS = str.maketrans({BLACK: "●", WHITE: "○", KEYHOLE: None})

# Backgrounds from the 256-colour palette, which read the same on light and dark terminals.
_UNDER_WHITE_TEXT = {
    "red": 160, "blue": 26, "purple": 91, "teal": 30, "brown": 94, "indigo": 55, "black": 236,
}  # fmt: skip
_UNDER_BLACK_TEXT = {
    "yellow": 226, "green": 41, "orange": 208, "cyan": 87, "white": 231, "lime": 154, "pink": 206,
    "grey": 249, "amber": 178, "violet": 183,
}  # fmt: skip
_STYLES = {name: f"38;5;231;48;5;{shade}" for name, shade in _UNDER_WHITE_TEXT.items()} | {
    name: f"38;5;16;48;5;{shade}" for name, shade in _UNDER_BLACK_TEXT.items()
}
_GREY_GROUND, _BLACK_INK, _WHITE_INK = "\x1b[48;5;246m", "\x1b[38;5;16m", "\x1b[38;5;231m"


def columns_for(rules: Rules) -> int | None:
    """The ZX game keeps to the width of the ZX81's screen."""
    return ZX_COLUMNS if rules.scoring == "zx" else None


def draw_code(rules: Rules, code: str, score: AnyScore | None = None, *, styled: bool) -> str:
    return _painted(code, peg_colors(rules, code, score)) if styled else code


def _painted(text: str, colors: Iterable[str | None]) -> str:
    return "".join(
        f"\x1b[1;{_STYLES[color]}m{sign}\x1b[0m" if color else sign
        for sign, color in zip(text, colors, strict=True)
    )


def known_letters(game: Game) -> list[str]:
    """A line of the symbols that have each mark, where rows have marked those of a list."""
    if not (marks := _marks_of_symbols(game)):
        return []
    names = {part.key: part.label for part in game.rules.feedback_rule.parts} | {"": "untried"}
    groups = {name: [s for s in marks if marks[s] == mark] for mark, name in names.items()}
    return [f"{name.capitalize()}: {' '.join(them)}" for name, them in groups.items() if them]


def letters_left(game: Game, room: int) -> str:
    """The alphabet for the end of a row, in the colours of its marks and without what is absent."""
    marks = _marks_of_symbols(game)
    left = "".join(drawable("·", ".") if marks[s] == ABSENT_MARK else s for s in marks)
    colors = (None if mark == ABSENT_MARK else MARK_COLORS.get(mark) for mark in marks.values())
    return f"    {_painted(left, colors)}" if 0 < len(left) < room - 4 else ""


def _marks_of_symbols(game: Game) -> dict[str, str]:
    marks = dict(sorted(key for line in lines_of_keys(game) for key in line))
    return marks if game.rules.codes and any(marks.values()) else {}


def draw_banner(cheer: str) -> str:
    stars = drawable("★", "*") * len(CONFETTI_COLORS)
    left, right = _painted(stars, CONFETTI_COLORS), _painted(stars, CONFETTI_COLORS[::-1])
    return f"{left} \x1b[1m{cheer}\x1b[0m {right}"


def draw_week(days: Sequence[Day]) -> list[str]:
    return [
        "".join(f" {day.weekday}  " for day in days).rstrip(),
        "".join(f" {day.date.day:>2}{day.standing.mark:2}" for day in days).rstrip(),
    ]


def row_label(rules: Rules, word: str, number: int) -> str:
    """The label in front of a row, such as `Guess  1> `. It is also the prompt for that row."""
    numbered = f"{number:>{len(str(rules.guesses))}}> "
    return numbered if columns_for(rules) else f"{word} {numbered}"


def draw_row(rules: Rules, label: str, row: Row, *, styled: bool) -> str:
    code = draw_code(rules, rules.as_shown(row.guess), row.score, styled=styled)
    if isinstance(row.score, Marks):
        marks = _painted(row.score, map(MARK_COLORS.get, row.score)) if styled else row.score
        return f"{label}{code}  {marks}"
    line = f"{label}{code}  {rules.feedback_rule.write(row.score)}"
    if rules.scoring == "zx":
        if reason := why_blanked(rules, row.guess):  # a ZX game has no line to spare for this
            return f"{line}  {reason}"
        return line + "  number {}, place {}".format(*rules.feedback_rule.numbers(row.score))
    key_pegs = drawable(rules.feedback_rule.keys(row.score).translate(_KEY_SIGNS), "")
    return f"{line}  {_on_grey(key_pegs)}".rstrip() if styled else line


def _on_grey(signs: str) -> str:
    """Black and white have different signs too, so that a copy of the text tells them apart."""
    inked = ((_WHITE_INK if sign == "○" else _BLACK_INK) + sign for sign in signs)
    return f"{_GREY_GROUND}{''.join(inked)}\x1b[0m" if signs else ""


def draw_rows(rules: Rules, word: str, rows: tuple[Row, ...], *, styled: bool) -> list[str]:
    return [
        draw_row(rules, row_label(rules, word, number), row, styled=styled)
        for number, row in enumerate(rows, 1)
    ]


def draw_named_rows(view: View, *, styled: bool, with_secret: bool = False) -> list[str]:
    """The rows, and any guess that waits for its score, with the names of their colours."""
    rules, rows = view.rules, view.game.rows
    drawn = draw_rows(rules, "Row", rows, styled=styled)
    lines = [(line, row.guess) for line, row in zip(drawn, rows, strict=True)]
    label = row_label(rules, "Row", len(rows) + 1)
    if view.pending:
        lines.append((f"{label}{draw_code(rules, view.pending, styled=styled)}  ??", view.pending))
    if with_secret:
        code = draw_code(rules, view.secret, styled=styled) if view.secret else "?" * rules.pegs
        lines.insert(0, ("Code".ljust(len(label)) + code, view.secret or ""))
    if not (lines and spoken_colors(rules)):
        return [line for line, _ in lines]
    widths = [len(_ESCAPE.sub("", line)) for line, _ in lines]
    return [
        f"{line}{' ' * (max(widths) - width)}   {color_words(rules, code)}".rstrip()
        for (line, code), width in zip(lines, widths, strict=True)
    ]
