"""A session in line mode: its turns, and the question between one game and the next."""

import re
import sys
from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic

from keypeg.play.player import Player
from keypeg.play.sessions.commands import (
    Command,
    Fix,
    NextGame,
    PlayAgain,
    PlayLarger,
    ShowSolution,
    Undo,
)
from keypeg.play.sessions.session import Awaiting, Session, View, ViewT
from keypeg.ui.line.console import Console, SlowText, yes_or_no
from keypeg.ui.line.hints import read_hint_request, show_notes, show_solution
from keypeg.ui.line.pegs import draw_rows
from keypeg.ui.line.typed_lines import COMMAND_HELP, help_list, is_correction
from keypeg.ui.streams import is_console

if TYPE_CHECKING:
    from keypeg.play.sessions.review import ReviewSession
    from keypeg.ui.line.review_dialogue import ReviewDialogue

_REVIEW_REQUEST = re.compile(r"review|r|retry( .*)?|codes( .*)?|words .*|play( on)?", re.IGNORECASE)


class _Reply(Enum):
    """An answer to the question after a game that starts no other game."""

    ASK_AGAIN = auto()
    LEAVE = auto()


class Dialogue(ABC, Generic[ViewT]):
    def __init__(self, console: Console, player: Player, session: Session[Any, ViewT]) -> None:
        self.console, self.player, self.session = console, player, session
        self._review: ReviewDialogue | None = None

    @property
    def view(self) -> ViewT:
        return self.session.view

    @abstractmethod
    def introduce(self) -> None: ...

    @abstractmethod
    def take_turn(self) -> None: ...

    @abstractmethod
    def obey(self, typed: str) -> None:
        """Carry out a typed line, or raise the reason why not."""

    def conclude(self) -> None:
        self.console.narrate(self.view.narration)

    def slow_text(self) -> SlowText | None:
        """What is added to the conclusion when it is ready."""
        return None

    def run(self) -> None:
        if self.view.awaiting == Awaiting.NEXT_GAME:
            self.do(NextGame())
        while True:
            self.introduce()
            self._play_to_the_end()
            sequel = self._ask_to_go_on()
            if not isinstance(sequel, Command):
                return
            self.do(sequel)
            self.console.gap()

    def do(self, command: Command) -> ViewT:
        return self.session.do(command, self.console.control)

    def show_rows(self, word: str = "Row") -> None:
        game = self.view.game
        self.console.show(*draw_rows(game.rules, word, game.rows, styled=self.console.styled))

    def obeyed_review(self, typed: str) -> bool:
        """Carry out the line if it asks something of the review, and return whether it did."""
        if not _REVIEW_REQUEST.fullmatch(typed):
            return False
        from keypeg.ui.line.review_dialogue import ReviewDialogue

        session = self.review_session()
        if not (self._review and self._review.session.view.game == session.view.game):
            self._review = ReviewDialogue(self.console, session)
        self._review.obey(typed)
        return True

    def review_session(self) -> "ReviewSession":
        from keypeg.play.sessions.review import ReviewSession

        return ReviewSession.of_view(self.view)

    def _play_to_the_end(self) -> None:
        while not self.view.is_over:
            self.take_turn()
            self.console.warn(*self.player.history.take_warnings())
        self.conclude()

    def _ask_to_go_on(self) -> Command | _Reply:
        """Answer what is asked about the finished game, until another one is chosen or none."""
        slow_text = self.slow_text()
        while question := _question_after_game(self.view):
            reply = self.console.ask(
                question,
                self._read_reply,
                _help_after_game(self.view),
                may_be_empty=not self.view.repeats_as,
                meanwhile=slow_text,
            )
            if reply is not _Reply.ASK_AGAIN:
                return reply
            slow_text = None  # a review has said it by now
            if not self.view.is_over:  # a score was taken back
                self._play_to_the_end()
        return _next_game(self.view)

    def _read_reply(self, typed: str) -> Command | _Reply:
        view = self.view
        if self._obeyed_after_game(typed):
            return _Reply.ASK_AGAIN
        if PlayLarger in view.allowed and typed.lower() in ("more", "+"):
            return PlayLarger()
        if view.repeats_as:
            return PlayAgain() if yes_or_no(typed) else _Reply.LEAVE
        self.console.type_ahead(typed)
        return _next_game(view)

    def _obeyed_after_game(self, typed: str) -> bool:
        view = self.view
        if view.can_review and self.obeyed_review(typed):
            return True
        if ShowSolution in view.allowed and typed.lower() in ("solution", "s"):
            show_solution(self.console, self.do(ShowSolution()))
        elif request := read_hint_request(view, typed):
            show_notes(self.console, self.do(request))
        elif view.can_review and is_correction(typed):
            self.obey(typed)
        else:
            return False
        return True


def _next_game(view: View) -> Command | _Reply:
    return NextGame() if view.awaiting == Awaiting.NEXT_GAME else _Reply.LEAVE


def _question_after_game(view: View) -> str:
    """It is empty if there is nothing to ask. A script is only asked whether to play again."""
    offered = {"review": view.can_review, "solution": ShowSolution in view.allowed}
    offers = [word for word, is_offered in offered.items() if is_offered]
    if view.repeats_as:
        return f"{view.again_label}? ({'/'.join(['y', 'n', *offers])}) "
    if offers and is_console(sys.stdin):
        verb = "go on" if view.awaiting == Awaiting.NEXT_GAME else "leave"
        return f"Enter to {verb}, or {'/'.join(offers)}: "
    return ""


def _help_after_game(view: View) -> str:
    codes, words = f"{view.rules.code_noun}s", []
    if view.can_review:
        words += [
            ("review", "what to learn from the game"),
            ("retry, retry row 2", "try the costliest row again, or that row"),
            ("play on", "finish the game from that try"),
            (f"{codes} 2", f"the {codes} that row 2 left"),
        ]
    if ShowSolution in view.allowed:
        words.append(("solution", "how it is worked out"))
    if PlayLarger in view.allowed:
        words.append(("more", "play with one more digit"))
    words += [COMMAND_HELP[command] for command in (Fix, Undo) if command in view.allowed]
    if not words:
        return "Type y for yes, n for no, or quit."
    answer = "Type y or n, or:" if view.repeats_as else "Press Enter, or type:"
    return f"{answer}\n{help_list([*words, ('quit', 'stop')])}"
