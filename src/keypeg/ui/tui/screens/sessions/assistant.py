"""What the assistant adds to a board: its guess ready to play, whole pastes, and its own keys."""

from collections.abc import Iterator
from functools import partial

from keypeg.play.sessions import commands
from keypeg.play.sessions.assistant import AssistantSession, AssistantView
from keypeg.play.sessions.corrections import other_rules
from keypeg.ui.tui.entry.code import CodeEntry
from keypeg.ui.tui.entry.score import ScoreEntry
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.screens.sessions.board import BoardScreen


class AssistantScreen(BoardScreen[AssistantView]):
    def __init__(self, session: AssistantSession) -> None:
        super().__init__(session)
        self._pastes: list[str] = []  # a press holds no text, so it gives an index into these

    def view_changed(self) -> None:
        super().view_changed()
        view, entry = self.view, self.input.entry
        # When the assistant tells, its guess is the usual one to play, so it stands in the row.
        is_new = not isinstance(self.last_sent, commands.AskHint | commands.ListCodes)
        if view.advice and view.suggestion and is_new and isinstance(entry, CodeEntry):
            entry.fill(view.suggestion)

    def actions(self) -> Iterator[Action]:
        # The key bar is full, and a row that is copied from a real board needs no held pegs.
        return (action for action in super().actions() if action.label != "hold")

    def other_actions(self) -> Iterator[Action]:
        view = self.view
        for number, (label, command) in enumerate(other_rules(view), 2):
            yield Action(f"f{number}", label.lower(), partial(self.send, command))
        if commands.ChooseHelp in view.allowed:
            other = commands.ChooseHelp(teaches=not view.teaches)
            yield Action(
                "ctrl+t", "tell me" if view.teaches else "teach me", lambda: self.send(other)
            )
        yield from super().other_actions()
        if commands.GiveSecret in view.allowed and not view.contradiction:
            yield self.secret_action("ctrl+o")
        if commands.ListCodes in view.allowed:
            yield Action("ctrl+l", "list codes", lambda: self.send(commands.ListCodes()))
        if view.can_review and self.input.entry:
            yield Action("ctrl+e", "review", self.review)

    def pasted(self, text: str) -> list[Press]:
        """A paste that is longer than one code is read whole, as rows."""
        presses, entry = super().pasted(text), self.input.entry
        is_fixing = isinstance(entry, ScoreEntry) and entry.is_fixing
        is_short = sum(len(press.key) == 1 for press in presses) <= self.view.rules.pegs
        if is_fixing or is_short or self.input.is_showing_secret:
            return presses
        self._pastes.append(text)
        return [Press("paste", len(self._pastes) - 1)]

    def take(self, press: Press) -> None:
        if press.key == "paste":
            self.send(commands.GiveRows(self._pastes[press.value]))
        else:
            super().take(press)
