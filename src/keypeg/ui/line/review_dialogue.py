"""A review in line mode, the retry of its rows, and playing on from one."""

import re

from keypeg.coach.review import Review
from keypeg.core.errors import IllegalError, MalformedError
from keypeg.play.sessions.commands import Guess, PlayOn, Resign, Think
from keypeg.play.sessions.review import RetrySession, ReviewSession
from keypeg.ui.line.console import Console
from keypeg.ui.line.pegs import draw_row, draw_rows, row_label
from keypeg.ui.line.typed_lines import COMMAND_WORDS, help_list
from keypeg.ui.reports.advice import review_lines

_ROW = re.compile(r"(?:retry\s+)?row\s*([0-9]{1,4})\b\s*(.*)", re.IGNORECASE)
_CODES = re.compile(r"(?:codes|words)\s+([0-9]{1,4})", re.IGNORECASE)
_PLAYING_ON_HELP = "Type a guess, or resign to see the {0}, or press Enter to stop."


class ReviewDialogue:
    def __init__(self, console: Console, session: ReviewSession) -> None:
        self.console, self.session = console, session
        self._noun = session.view.rules.code_noun
        self._retry: RetrySession | None = None  # the latest, from which `play on` continues

    def graded(self) -> Review:
        if self.session.view.review is None:
            view = self.session.do(Think(), self.console.control)
            if view.whose:
                self.console.warn(f"These are {view.whose}.")
            self.console.warn(*view.notes)
        assert self.session.view.review
        return self.session.view.review

    def show(self) -> None:
        with self.console.narrowed(None):  # the table is wider than a ZX81
            self.console.say(*review_lines(self.graded()))

    def run(self) -> None:
        self.show()
        if self.graded().rows and self.graded().is_judged:
            self.offer_retry(self.graded().lesson_row or 1)

    def obey(self, typed: str) -> None:
        """Carry out `review`, `codes`, `play on`, or `retry` with an optional row and guess."""
        match typed.lower().split(maxsplit=1):
            case ["review" | "r"]:
                self.show()
                if row := self.graded().lesson_row:
                    self.console.say(
                        f"Type retry row {row} to try that row again, "
                        f"or {self._noun}s {row} for the {self._noun}s that it left."
                    )
            case ["retry", *rest]:
                self.graded()
                row, guess = _row_and_guess("".join(rest))
                if guess:
                    self._retry = self.session.retry(row)
                    self._compare(self._retry, guess)
                else:
                    self.offer_retry(row)
            case ["play", *_]:
                if not (self._retry and self._retry.view.tries):
                    raise IllegalError("Try another guess first: type retry, or retry row N.")
                self._play_on(self._retry)
            case _:
                if not self._showed(typed):
                    codes = f"{self._noun}s"
                    raise MalformedError(f"Type {codes} and the number of a row, as {codes} 1.")

    def offer_retry(self, row: int | None = None) -> None:
        """Take other guesses for that row, or else for the costliest, until an empty line."""
        retry = self._open(row)

        def read(typed: str) -> bool:
            nonlocal retry
            if self._showed(typed):
                return True
            row, guess = _row_and_guess(typed)
            retry = retry if row is None else self._open(row)
            if _is_play_on(retry, guess):
                self._play_on(retry)
                self.console.say("Type review to go back to the review.")
                retry = self._open(retry.view.row)
            elif guess:
                self._compare(retry, guess)
                if len(retry.view.tries) == 1 and PlayOn in retry.view.allowed:
                    self.console.say("Type play on to finish the game from this guess.")
            return bool(typed)

        while self.console.ask("Retry> ", read, _retry_help(self._noun), may_be_empty=True):
            pass

    def _showed(self, typed: str) -> bool:
        """Show the review or some codes, if the line asks for that and is no guess."""
        if found := _CODES.fullmatch(typed):
            left = self.session.codes_left(int(found[1]), self.console.control)
            self.console.say(f"{left.heading}: {left.sentence}", " ".join(left.codes))
            return True
        is_asked = (
            typed.lower() == "review" and "review" not in self.session.view.rules.folded_words
        )
        if is_asked:
            self.show()
        return is_asked

    def _open(self, row: int | None) -> RetrySession:
        console, retry = self.console, self.session.retry(row)
        self._retry, codes = retry, f"{self._noun}s"
        console.gap()
        console.say(
            f"Try another guess for row {retry.view.row}, or press Enter to stop.",
            f"Type row N for another row, or {codes} N for the {codes} that were left after it.",
        )
        self._show_rows(retry, "Row")
        return retry

    def _show_rows(self, retry: RetrySession, word: str) -> None:
        game = retry.view.game
        self.console.show(*draw_rows(game.rules, word, game.rows, styled=self.console.styled))

    def _compare(self, retry: RetrySession, guess: str) -> None:
        self.console.say(*retry.do(Guess(guess), self.console.control).tries[-1].sentences)

    def _play_on(self, retry: RetrySession) -> None:
        console, rules = self.console, retry.view.rules
        if PlayOn not in retry.view.allowed:
            raise IllegalError(f"The game was over before row {retry.view.row}.")
        view, self._retry = retry.do(PlayOn(), console.control), None
        console.gap()
        if not view.is_over:
            console.narrate(view.narration)
        self._show_rows(retry, "Guess")

        def read(typed: str) -> bool:
            if isinstance(COMMAND_WORDS.get(typed.lower()), Resign):
                retry.do(Resign())
            elif typed:
                row = retry.do(Guess(typed)).game.rows[-1]
                console.replace_prompt(draw_row(rules, label, row, styled=console.styled))
            return bool(typed)

        while not retry.view.is_over:
            label = row_label(rules, "Guess", len(retry.view.game.rows) + 1)
            if not console.ask(label, read, _PLAYING_ON_HELP.format(self._noun), may_be_empty=True):
                return
        console.narrate(retry.view.narration)


def _retry_help(noun: str) -> str:
    words = [
        ("play on", "finish the game from your last try"),
        ("row 2", "go to that row"),
        (f"{noun}s 2", f"the {noun}s that row 2 left"),
        ("review", "show the review again"),
    ]
    return f"Type a guess to have it graded, or press Enter to stop. Or type:\n{help_list(words)}"


def _is_play_on(retry: RetrySession, typed: str) -> bool:
    """`play` is enough, unless it is a word that can be guessed."""
    words = typed.lower().split()
    is_short = words == ["play"] and "play" not in retry.view.rules.folded_words
    return is_short or words == ["play", "on"]


def _row_and_guess(typed: str) -> tuple[int | None, str]:
    found = _ROW.fullmatch(typed)
    return (int(found[1]), found[2]) if found else (None, typed)
