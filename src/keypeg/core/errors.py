"""Every error that keypeg raises on purpose. Each message is fit to show to a player."""

from typing import Self

from keypeg.core.scores import Row
from keypeg.core.sentences import say


class Line(str):
    """The name of a line of a text, as `Line 3`. It keeps its number."""

    number: int

    def __new__(cls, number: int) -> Self:
        line = super().__new__(cls, f"Line {number}")
        line.number = number
        return line

    def __reduce__(self) -> tuple[type[Self], tuple[int]]:
        return type(self), (self.number,)

    def refused(self, fault: str, at_a_terminal: str = "") -> "MalformedError":
        """An error whose message goes on from this name."""
        return MalformedError(f"{self} {fault}", at_a_terminal=at_a_terminal, place=self)


class Notice(str):
    """A notice of something assumed. As in an error, `at_a_terminal` names the option for it."""

    at_a_terminal: str

    def __new__(cls, text: str, at_a_terminal: str = "") -> Self:
        notice = super().__new__(cls, text)
        notice.at_a_terminal = at_a_terminal
        return notice


def advice_of(notice: str) -> str:
    return notice.at_a_terminal if isinstance(notice, Notice) else ""


class KeypegError(Exception):
    """Something that keypeg was asked to do cannot be done; the message says why.

    `at_a_terminal` ends the message with advice that is of no use elsewhere, such as an option.
    `fault` says what is wrong with a line of a paste, to follow the name of its `place`. It is for
    someone who knows no notation and may not have chosen the board, so it speaks of neither.
    """

    def __init__(
        self, *arguments: object, at_a_terminal: str = "", fault: str = "", place: str = ""
    ) -> None:
        super().__init__(*arguments)
        self.at_a_terminal, self.fault, self.place = at_a_terminal, fault, place

    def __str__(self) -> str:
        return " ".join(filter(None, [super().__str__(), self.at_a_terminal]))

    def at(self, place: str) -> Self:
        """The error, saying where it arose: `Line 3`."""
        self.place, self.args = place, (say(f"{place}:", self.args[0]),)
        return self

    def saying(self, message: str) -> Self:
        """An error of the same kind and place, with just this message."""
        return type(self)(message, place=self.place)

    @property
    def plain(self) -> str:
        """The message without that advice. It is the one that was given, with any pegs in it."""
        if self.place and self.fault:
            return f"{self.place} {self.fault}."
        return self.args[0] if len(self.args) == 1 else super().__str__()


class MalformedError(KeypegError):
    """The input cannot be read as what was asked for."""


class MalformedCodeError(MalformedError):
    """The input is not a code of this board, though it may be one of another."""


class IllegalError(KeypegError):
    """The input can be read, but the rules or the state of the game forbid it."""


class TooLargeError(KeypegError):
    """An input is past a limit, or a board is too large for the job."""


class NoAnswerError(KeypegError):
    """The question is valid but has no answer: no code fits, or no strategy exists."""


class StrategyError(KeypegError):
    """A user's strategy failed after these `rows`. What it raised, if anything, is the cause."""

    def __init__(self, message: str, rows: tuple[Row, ...] = ()) -> None:
        super().__init__(message)
        self.rows = rows


def users_traceback(error: BaseException) -> str:
    """The traceback of the user's own code, if that caused the error, and otherwise nothing."""
    if not (isinstance(error, StrategyError) and error.__cause__):
        return ""
    import traceback

    return "".join(traceback.format_exception(error.__cause__))
