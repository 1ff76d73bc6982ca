"""A session's board, with whatever has been half typed into it."""

from itertools import chain, islice, repeat

from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Awaiting, Command, GiveSecret, Guess
from keypeg.ui.tui.art.scene import Line, Scene
from keypeg.ui.tui.entry.code import CodeEntry
from keypeg.ui.tui.entry.score import ScoreEntry


class BoardInput:
    def __init__(self, view: View) -> None:
        self._view = view
        self.entry = self._fresh_entry()
        self.is_showing_secret = False  # to the computer, so that it can name the wrong scores

    def _fresh_entry(self) -> CodeEntry | ScoreEntry | None:
        view = self._view
        if view.awaiting in (Awaiting.GUESS, Awaiting.ANSWER, Awaiting.SECRET):
            return CodeEntry(view.rules, unseen=view.awaiting == Awaiting.SECRET)
        return None if view.is_over else ScoreEntry(view)

    def follow(self, view: View) -> None:
        """Take a new view. Crossed-out colours and a half-filled row are kept within one game."""
        before, self._view = self._view, view
        is_guessing = before.awaiting == view.awaiting in (Awaiting.GUESS, Awaiting.ANSWER)
        is_guessing, self.is_showing_secret = is_guessing and not self.is_showing_secret, False
        if not (is_guessing and view.rules == before.rules and isinstance(self.entry, CodeEntry)):
            self.entry = self._fresh_entry()
        elif len(view.game.rows) > len(before.game.rows):
            self.entry.next_row()

    def toggle_showing_secret(self) -> None:
        self.entry = self._fresh_entry() if self.is_showing_secret else CodeEntry(self._view.rules)
        self.is_showing_secret = not self.is_showing_secret

    def instruction(self) -> str:
        """What to do next, where that depends on what has been typed."""
        entry = self.entry
        if isinstance(entry, ScoreEntry) and entry.is_fixing and not self._view.contradiction:
            return f"Give row {entry.row} its true score."
        if self.is_showing_secret:
            return "Set the secret code, and I will name any wrong scores."
        if isinstance(entry, CodeEntry) and entry.is_crossing:
            return "Choose a colour to cross out, or to bring back."
        return ""

    def submit(self) -> Command:
        assert self.entry
        if isinstance(self.entry, ScoreEntry):
            return self.entry.submit()
        is_guess = Guess in self._view.allowed and not self.is_showing_secret
        return (Guess if is_guess else GiveSecret)(self.entry.submit())

    def scene(self, cover: float) -> Scene:
        view, entry = self._view, self.entry
        lines = list((entry if isinstance(entry, ScoreEntry) else ScoreEntry(view)).lines())
        secret = Line(view.secret or "")
        is_guessing = view.awaiting == Awaiting.GUESS and not self.is_showing_secret
        if isinstance(entry, CodeEntry) and is_guessing:
            lines.append(entry.line())
        elif isinstance(entry, CodeEntry):
            secret = entry.line()
        return Scene(
            view.rules,
            list(islice(chain(lines, repeat(Line())), view.row_count)),
            secret,
            cover=0.0 if secret.current else cover if view.secret else 1.0,
            crossed=entry.crossed if isinstance(entry, CodeEntry) else frozenset(),
            selectable=isinstance(entry, ScoreEntry),
        )
