"""A session's board, with whatever has been half typed into it."""

from itertools import chain, islice, repeat

from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Awaiting, Command, GiveSecret, Guess
from keypeg.play.sessions.corrections import SECRET_INSTRUCTION, fix_instruction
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
            unseen = view.awaiting == Awaiting.SECRET
            return CodeEntry(view.rules, unseen=unseen, any_letter=view.takes_unlisted_words)
        return None if view.is_over or view.awaiting == Awaiting.HAND_OVER else ScoreEntry(view)

    def follow(self, view: View) -> None:
        """Take a new view. Crossed-out colours and a half-filled row are kept within one game."""
        before, self._view = self._view, view
        is_still_guessing = (
            view.awaiting in (Awaiting.GUESS, Awaiting.ANSWER)
            and (view.awaiting, view.rules) == (before.awaiting, before.rules)
            and not self.is_showing_secret
        )
        self.is_showing_secret = False
        if not (is_still_guessing and isinstance(self.entry, CodeEntry)):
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
            assert entry.row
            return fix_instruction(entry.row)
        if self.is_showing_secret:
            return SECRET_INSTRUCTION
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
        if secret.current:  # a secret or an answer is being typed behind the shield
            cover = 0.0
        elif not view.secret:
            cover = 1.0
        return Scene(
            view.rules,
            list(islice(chain(lines, repeat(Line())), view.row_count)),
            secret,
            cover=cover,
            crossed=entry.crossed if isinstance(entry, CodeEntry) else frozenset(),
            selectable=isinstance(entry, ScoreEntry),
        )
