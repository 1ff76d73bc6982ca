"""A review, the codes that were left in it, another try at one of its rows, and drills."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len

from keypeg.coach.graded_row import GradedRow
from keypeg.coach.review import Review
from keypeg.core.sentences import say
from keypeg.play.display.narration import GameLink
from keypeg.play.menus.items import HelpPages
from keypeg.play.sessions.commands import NextGame, PlayAgain, PlayOn
from keypeg.play.sessions.review import (
    BACK_TO_THE_REVIEW,
    CodesLeft,
    RetryView,
    ReviewSession,
    ReviewView,
)
from keypeg.ui.tui.board_art import Painter, Scene, SceneRow, draw_peg, face_of, peg_paint, small
from keypeg.ui.tui.board_screen import BoardScreen, SessionScreen
from keypeg.ui.tui.entry import CodeEntry
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.picture import Look, Passage, Picture, prose

if TYPE_CHECKING:  # the drills load NumPy
    from keypeg.play.sessions.drill import DrillView  # noqa: F401

_BAR = 5  # cells for a whole guess
_GRADE_PAINTS = {"best": "gain", "good": "gain", "loose": "warning"}
_LONGEST_METER = 25


class ReviewScreen(SessionScreen[ReviewView]):
    WIDTH = 80
    MESSAGE_LINES = 4

    def __init__(self, session: ReviewSession) -> None:
        super().__init__(session)
        self._session, self._row, self._shows_figures = session, 1, False

    def view_changed(self) -> None:
        self._row = self.view.row or 1
        super().view_changed()

    def heading(self) -> str:
        return self.painted(Passage(say(f"{self.view.heading}.", self.view.outcome))).text

    def picture(self, room: Room) -> Picture:
        """The scores and the lesson come before the rows."""
        if (review := self.view.review) is None:
            return Picture()
        lesson = prose([self.painted(Passage(say(*review.lesson)))], room.width)
        top = _meters(review, room.width).above(lesson)
        if not review.rows:
            return top
        top = top.above(Picture(0, int(not room.cramped)))
        room = room._replace(height=room.height - top.height)
        return top.above(_graded_rows(review, self._row, self._shows_figures, self.look, room))

    def passages(self) -> Iterator[Passage]:
        yield from (Passage(note, "strong") for note in self.view.notes)
        if (review := self.view.review) and review.rows:
            reason = review.reasons[self._row - 1] or ""
            yield Passage(say(*review.summary) if self._shows_figures else reason)

    def actions(self) -> Iterator[Action]:
        row, review = self._row, self.view.review
        if review and review.rows:
            if review.is_judged:
                yield Action("enter", f"retry row {row}", self._retry, urged=bool(review.costliest))
            yield Action("up", "choose", lambda: self.take(Press("row", row - 1)), "↑↓")
            yield Action("down", "", lambda: self.take(Press("row", row + 1)))
            codes = f"{review.rules.code_noun}s"
            yield Action("c", codes, lambda: self.shell.open(CodesScreen(self._session, row - 1)))
            if review.is_judged:
                yield Action("f", "figures", self._toggle_figures)
            if self.view.steps(row):
                yield Action("s", "steps", lambda: self.shell.open(StepsScreen(self._session, row)))
        yield Action("f1", "help", self._explain)

    def take(self, press: Press) -> None:
        if press.key == "row" and 1 <= press.value <= self.view.row_count:
            self._row = press.value
        else:
            super().take(press)

    def _retry(self) -> None:
        self.shell.visit(self._session.retry(self._row))

    def _toggle_figures(self) -> None:
        self._shows_figures = not self._shows_figures

    def _explain(self) -> None:
        self.shell.visit(HelpPages(self.player.texts.topic("coach")))


def _meters(review: Review, width: int) -> Picture:
    picture, x = Picture(width, int(bool(review.written_scores))), 0
    texts = {name: f"{review.named_score(name)} " for name in review.written_scores}
    cells = max(0, min(_LONGEST_METER, (width - len("".join(texts.values()))) // 2 - 2))
    values = {"Skill": (review.skill, "gain"), "Luck": (review.luck_score, "warning")}
    for name, text in texts.items():
        value, paint = values[name]
        filled = round(cells * (value or 0) / 100)
        x = picture.write(x, 0, text, "strong")
        x = picture.write(x, 0, "▇" * filled, paint)
        x = picture.write(x, 0, "·" * (cells - filled), "quiet") + 2
    return picture


def _graded_rows(
    review: Review, chosen: int, shows_figures: bool, look: Look, room: Room
) -> Picture:
    """Beside each row stands its grade, and then the best guess or else its figures."""
    rules, rows = review.rules, review.rows
    lines = [SceneRow.of(rules, row.played, current=n == chosen) for n, row in enumerate(rows, 1)]
    figures, scale = _figure_lines(review), small(rules.symbols)
    best_width = 2 + max(len("Best"), rules.pegs * scale.width)
    badge_width = 1 + max(len(badge.words) for badge in review.badges)
    beside = badge_width + max(best_width, len(figures[0]) + 1 + _BAR)
    scene = Scene(rules, lines, secret=None, selectable=True)
    painter = Painter.fitting(scene, look, room.width - beside, room.height)
    left = painter.width + badge_width
    # In a narrow window, the best guess is written and not drawn.
    step = scale.width if left + best_width <= room.width else scale.face
    best_width = 2 + max(len("Best"), rules.pegs * step)
    width = left + (len(figures[0]) + 1 + _BAR if shows_figures else best_width)
    picture = painter.paint(Picture(width, painter.height))
    if shows_figures or any(review.reasons):
        picture.write(left, 0, figures[0] if shows_figures else "  Best", "quiet")
    entries = zip(rows, review.badges, painter.line_ys, figures[1:], strict=True)
    for row, badge, y, written in entries:
        paint = _GRADE_PAINTS.get(badge.look, "loss")
        picture.write(painter.width + 1, y, badge.words, paint)
        if shows_figures:
            picture.write(picture.write(left, y, written) + 1, y, _bar(row), paint)
        elif row.mistake and review.is_judged:
            picture.write(left + 1, y, "" if row.best_proved else "~", "quiet")
            for place, peg in enumerate(row.best):
                x, paint, face = left + 2 + place * step, peg_paint(rules, peg), face_of(rules, peg)
                if step == scale.width:
                    draw_peg(picture, x, y, face, paint, scale, look, "  ")
                else:
                    picture.write(x, y, face, paint)
    return picture


def _figure_lines(review: Review) -> list[str]:
    """The header, and then a line for each row."""
    cells = ((row.written_counts[1], *row.written_luck_and_cost) for row in review.rows)
    table = [("Left", "Luck", "Cost"), *cells]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*table, strict=True)]
    return ["".join(map(str.rjust, line, widths)) for line in table]


def _bar(row: GradedRow) -> str:
    eighths = round(min(1, row.cost) * _BAR * 8)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


class _DetailScreen(SessionScreen[ReviewView]):
    """Something of a review that needs the whole window."""

    def actions(self) -> Iterator[Action]:
        yield Action("enter", "", self.shell.back)

    def way_out(self) -> Action:
        return super().way_out()._replace(label=BACK_TO_THE_REVIEW.lower())


class StepsScreen(_DetailScreen):
    def __init__(self, session: ReviewSession, row: int) -> None:
        super().__init__(session)
        self._steps, self._noun = session.view.steps(row), session.view.rules.code_noun

    def heading(self) -> str:
        return f"How the rows show the {self._noun}"

    def passages(self) -> Iterator[Passage]:
        return map(Passage, self._steps)


class CodesScreen(_DetailScreen):
    def __init__(self, session: ReviewSession, played: int) -> None:
        super().__init__(session)
        self._find, self._left = session.codes_left, CodesLeft(played, "", "", [])

    def begin(self) -> None:
        self._go_to(self._left.played)

    def heading(self) -> str:
        return self._left.heading

    def passages(self) -> Iterator[Passage]:
        yield from (Passage(self._left.sentence), Passage(say(*self._left.drawn)))

    def actions(self) -> Iterator[Action]:
        played = self._left.played
        if played < self.view.row_count:
            yield Action("right", "a row later", partial(self._go_to, played + 1), "→")
        if played:
            yield Action("left", "a row earlier", partial(self._go_to, played - 1), "←")
        yield from super().actions()

    def _go_to(self, played: int) -> None:
        self.start_job("Thinking", partial(self._find, played), self._show)

    def _show(self, left: CodesLeft) -> None:
        self._left = left


class RetryScreen(BoardScreen[RetryView]):
    def submit_label(self) -> str | None:
        return None if self.view.is_playing_on else "compare"

    def actions(self) -> Iterator[Action]:
        first, *others = super().actions()
        yield first
        if PlayOn in self.view.allowed and isinstance(entry := self.input.entry, CodeEntry):
            guess = face_of(self.view.rules, entry.shown)
            label = f"play on with {guess}" if entry.is_full else "play on"
            yield Action("tab", label, lambda: self.send(PlayOn(entry.shown)))
        yield from others

    def closing_actions(self) -> Iterator[Action]:
        yield Action("enter", BACK_TO_THE_REVIEW.lower(), self.shell.back, urged=True)

    def way_out(self) -> Action:
        return super().way_out()._replace(label="back" if self.view.is_over else "review")


class DrillScreen(BoardScreen["DrillView"]):
    def closing_actions(self) -> Iterator[Action]:
        link = self.view.past_game
        if link and not self.view.allowed & {NextGame, PlayAgain}:
            yield Action("enter", "finish", self.shell.back, urged=True)
        yield from (action for action in super().closing_actions() if action.run != self.review)
        if link:
            yield Action("ctrl+e", link.text.lower(), partial(self._open, link))

    def _open(self, link: GameLink) -> None:
        self.shell.visit(ReviewSession.of_stored(self.player.history.strict, link.number, link.row))
