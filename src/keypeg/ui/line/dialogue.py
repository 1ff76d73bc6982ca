"""A session in line mode: its turns, and the question between one game and the next."""

import re
import sys
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Generic, Literal

from keypeg.play.player import Player
from keypeg.play.sessions.commands import Command, NextGame, PlayAgain, PlayLarger, ShowSolution
from keypeg.play.sessions.session import Awaiting, Session, View, ViewT
from keypeg.ui.line.console import Console, SlowText, yes_or_no
from keypeg.ui.line.hints import read_turn, show_notes, show_solution
from keypeg.ui.line.pegs import draw_rows
from keypeg.ui.line.typed_lines import is_correction
from keypeg.ui.streams import is_console

if TYPE_CHECKING:
    from keypeg.play.sessions.review import ReviewSession
    from keypeg.ui.line.review_dialogue import ReviewDialogue

_Sequel = Command | Literal[False]

_AFTER_GAME_HELP = (
    "Answer the question, or type review to see what to learn from the game. Then retry tries the "
    "costliest move again, retry row 2 tries that row, play on finishes the game from your try, "
    "and {0}s 2 lists the {0}s that row 2 left. If you gave the scores, undo and fix ROW SCORE "
    "still work. Or type quit."
)
_REVIEW_REQUEST = re.compile(r"review|r|retry( .*)?|codes( .*)?|words .*|play( on)?", re.IGNORECASE)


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
            while (sequel := self._ask_to_go_on()) is None:
                if not self.view.is_over:
                    self._play_to_the_end()
            if sequel is False:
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

    def _ask_to_go_on(self) -> _Sequel | None:
        """Return the command that starts another game, or False if none follows.

        Return None if this one has more to play or to show, as after a score is taken back.
        """
        view = self.view
        has_next = view.awaiting == Awaiting.NEXT_GAME
        offer = _offer_after_game(view)
        if view.repeats_as:
            answers = f"y/n/{offer}" if offer else "y/n"
            prompt = f"{view.again_label}? ({answers}) "
        elif offer and is_console(sys.stdin):
            prompt = f"Enter to {'go on' if has_next else 'leave'}, or {offer}: "
        else:
            return has_next and NextGame()

        def read(typed: str) -> _Sequel | None:
            if view.can_review and self.obeyed_review(typed):
                return None
            if ShowSolution in view.allowed and typed.lower() in ("solution", "s"):
                show_solution(self.console, self.do(ShowSolution()))
                return None
            if turn := read_turn(self.view, typed):
                show_notes(self.console, self.do(turn))
                return None
            if view.can_review and is_correction(typed):
                self.obey(typed)
                return None
            if PlayLarger in view.allowed and typed.lower() in ("more", "+"):
                return PlayLarger()
            if view.repeats_as:
                return yes_or_no(typed) and PlayAgain()
            self.console.type_ahead(typed)
            return has_next and NextGame()

        reviewing = _AFTER_GAME_HELP.format(view.rules.code_noun)
        help_text = reviewing if view.can_review else "Type y for yes, n for no, or quit."
        answer, slow_text = None, self.slow_text()
        while answer is None and self.view.allowed == view.allowed:
            answer = self.console.ask(
                prompt, read, help_text, may_be_empty=not view.repeats_as, meanwhile=slow_text
            )
            slow_text = None  # a review has said it by now
        return answer


def _offer_after_game(view: View) -> str:
    offers = {"review": view.can_review, "solution": ShowSolution in view.allowed}
    return "/".join(filter(offers.get, offers))
