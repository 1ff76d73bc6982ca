"""Choosing the screen for a destination. Those of sessions are imported when they are needed."""

from typing import Any

from keypeg.history.records import JournalRecord
from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.fields import Draft
from keypeg.play.menus.items import Destination, Form, Menu, Question, Reading
from keypeg.play.player import Player
from keypeg.play.reports import Report
from keypeg.play.sessions.journal import Journal, keep_if_it_can_wait
from keypeg.ui.tui.screens.base import BaseScreen
from keypeg.ui.tui.screens.daily_calendar import CalendarScreen
from keypeg.ui.tui.screens.forms import FormScreen, QuestionScreen
from keypeg.ui.tui.screens.lists import MenuScreen
from keypeg.ui.tui.screens.reading import ReadingScreen
from keypeg.ui.tui.screens.report import ReportScreen


def screen_for(player: Player, destination: Destination) -> BaseScreen:
    match destination:
        case Menu():
            return MenuScreen(destination)
        case Form(_, fields, starts):
            if any(field.on_sheet for field in fields(Draft(player.settings))):
                return FormScreen(destination)
            return screen_for(player, starts[0].open(player))
        case Question():
            return QuestionScreen(destination)
        case Reading(pages):
            return ReadingScreen(pages)
        case Calendar():
            return CalendarScreen(destination)
        case Report():
            return ReportScreen(destination)
        case JournalRecord():
            return _RestoringScreen(destination)
    assert destination
    keep_if_it_can_wait(player, destination)
    return _session_screen(destination)


class _RestoringScreen(BaseScreen):
    """Stands in for a session while its commands are carried out again."""

    def __init__(self, record: JournalRecord) -> None:
        super().__init__()
        self._record = record

    def begin(self) -> None:
        self.start_job(
            "Thinking...",
            lambda control: Journal.restore(self.player, self._record, control),
            lambda journal: self.shell.replace(journal.session),
        )

    def heading(self) -> str:
        return self._record.standing


def _session_screen(session: Any) -> BaseScreen:
    match session.activity:
        case "review":
            from keypeg.ui.tui.screens.sessions.review import ReviewScreen

            return ReviewScreen(session)
        case "retry":
            from keypeg.ui.tui.screens.sessions.review import RetryScreen

            return RetryScreen(session)
        case "game":
            from keypeg.ui.tui.screens.sessions.game import GameScreen

            return GameScreen(session)
        case "assistant":
            from keypeg.ui.tui.screens.sessions.assistant import AssistantScreen

            return AssistantScreen(session)
        case "lesson":
            from keypeg.ui.tui.screens.sessions.lesson import LessonScreen

            return LessonScreen(session)
    from keypeg.ui.tui.screens.sessions.board import BoardScreen

    return BoardScreen(session)
