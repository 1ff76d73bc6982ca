"""The review of a game, with a cursor on the row that is to be retried, and that retry."""

from collections.abc import Iterator

from keypeg.play.menus.items import Reading
from keypeg.play.review_wording import reason_paragraphs
from keypeg.play.sessions.commands import PlayOn
from keypeg.play.sessions.retry import RetryView
from keypeg.play.sessions.review import ReviewSession, ReviewView
from keypeg.ui.tui.art.grades import paint_review
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.art.text import Passage
from keypeg.ui.tui.entry.code import CodeEntry
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.screens.sessions.base import SessionScreen
from keypeg.ui.tui.screens.sessions.board import BoardScreen


class ReviewScreen(SessionScreen[ReviewView]):
    WIDTH = 80

    def __init__(self, session: ReviewSession) -> None:
        super().__init__(session)
        self._retry, self._row = session.retry, 1

    def view_changed(self) -> None:
        self._row = (self.view.review and self.view.review.costliest) or 1
        super().view_changed()

    def heading(self) -> str:
        """The lesson stands here, so that it comes before the table."""
        review = self.view.review
        return " ".join(review.lesson) if review else self.view.heading

    def picture(self, room: Room) -> Picture:
        if self.view.review is None:
            return Picture()
        return paint_review(self.view.review, self._row, self.look, room.width, room.height)

    def passages(self) -> Iterator[Passage]:
        if review := self.view.review:
            before, after = review.rows[self._row - 1].written_counts
            yield Passage("\n".join(reason_paragraphs(review, self._row)))
            yield Passage(f"Codes possible: {before} before row {self._row}, {after} after.")
        yield from super().passages()

    def actions(self) -> Iterator[Action]:
        row, visit = self._row, self.shell.visit
        if review := self.view.review:
            is_urged = bool(review.costliest)
            yield Action(
                "enter", f"retry row {row}", lambda: visit(self._retry(row)), urged=is_urged
            )
            yield Action("up", "choose", lambda: self.take(Press("row", row - 1)), "↑↓")
            yield Action("down", "", lambda: self.take(Press("row", row + 1)))
        yield Action(
            "f1", "what this means", lambda: visit(Reading(self.player.texts.topic("coach")))
        )

    def take(self, press: Press) -> None:
        if press.key == "row" and 1 <= press.value <= self.view.row_count:
            self._row = press.value
        else:
            super().take(press)


class RetryScreen(BoardScreen[RetryView]):
    def submit_label(self) -> str | None:
        return None if self.view.is_playing_on else "compare"

    def actions(self) -> Iterator[Action]:
        first, *others = super().actions()
        yield first
        if PlayOn in self.view.allowed and isinstance(entry := self.input.entry, CodeEntry):
            label = f"play on with {entry.shown}" if entry.is_full else "play on"
            yield Action("tab", label, lambda: self.send(PlayOn(entry.shown)))
        yield from others
