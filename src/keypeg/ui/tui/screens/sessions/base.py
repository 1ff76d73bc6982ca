"""A screen that shows a session, and sends it commands without blocking."""

from collections.abc import Iterator
from typing import Any, Generic

from keypeg.play.sessions.base import Session, Transition, ViewT
from keypeg.play.sessions.commands import Awaiting, Command, Think
from keypeg.ui.tui.art.text import Passage, as_passages
from keypeg.ui.tui.screens.base import BaseScreen


class SessionScreen(BaseScreen, Generic[ViewT]):
    def __init__(self, session: Session[Any, ViewT], *, zx: bool = False) -> None:
        super().__init__(zx=zx)
        self.session = session
        self.last_sent: Command | None = None

    @property
    def view(self) -> ViewT:
        return self.session.view

    def begin(self) -> None:
        self.view_changed()

    def heading(self) -> str:
        return self.view.heading

    def passages(self) -> Iterator[Passage]:
        notes = self.view.notes
        yield from (Passage("".join(notes[:1]), "strong"), Passage(" ".join(notes[1:])))
        yield Passage(self.instruction(), "strong")
        yield from as_passages(self.view.narration, unicode=self.look.unicode)

    def instruction(self) -> str:
        return self.view.instruction

    def send(self, command: Command) -> None:
        def commit(transition: Transition[Any]) -> None:
            try:
                self.session.commit(transition)
            finally:  # a transition that is refused here may still have changed the view
                self.view_changed()

        self.last_sent = command
        self.start_job(
            "Thinking...", lambda control: self.session.prepare(command, control), commit
        )

    def view_changed(self) -> None:
        """Called for the first view, and again after each command."""
        if self.view.awaiting == Awaiting.COMPUTER:
            self.send(Think())
