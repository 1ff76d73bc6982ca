"""The board of the lesson, and what all its questions have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from keypeg.coach.wording import color_words, peg_name, spoken
from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.game import Game, game_of
from keypeg.core.notation.codes import parse_guess
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.text import listed, quote
from keypeg.play.sessions.commands import Awaiting
from keypeg.play.sessions.lesson.explanations import (
    in_key_pegs,
    why_not_code,
)

RULES = Rules(3, "RGBY", guesses=9)
COLORS = listed((peg_name(RULES, symbol) for symbol in RULES.symbols), "or")


@dataclass(frozen=True, kw_only=True)
class Question(ABC):
    """A board with a question about it. An answer is a symbol, a code or a written score.

    In `teaching`, `{code}` stands for the secret, and `{score}` and `{key_pegs}` for the score of
    the first row, in digits and in words.
    """

    topic: str
    secret: str
    guesses: tuple[str, ...]
    teaching: tuple[str, ...]
    tip: str

    awaiting: ClassVar[Awaiting]
    shows_secret: ClassVar[bool] = False
    how_to_answer: ClassVar[str]

    @property
    def game(self) -> Game:
        return self.answered_game

    @property
    def answered_game(self) -> Game:
        return scored_game(self.secret, self.guesses)

    @property
    def pending(self) -> str | None:
        return None

    @property
    def paragraphs(self) -> list[str]:
        words = {"code": color_words(RULES, self.secret)}
        for _, score in self.game.rows[:1]:
            words |= {"score": RULES.feedback_rule.write(score), "key_pegs": in_key_pegs(score)}
        return [paragraph.format(**words) for paragraph in self.teaching]

    @property
    def advice(self) -> str:
        """The help that comes before the answer."""
        return self.tip

    @property
    def candidates(self) -> list[str]:
        game = self.game
        return [code for code in RULES.secret_space if not game.broken_rows(code)]

    def read(self, typed: str) -> str:
        """The answer that was typed. If it is none, the error says how to give one."""
        try:
            return self._parse(typed)
        except KeypegError:
            puzzled = f"I cannot read {quote(typed)}. " if typed else ""
            raise MalformedError(puzzled + self.how_to_answer) from None

    def in_words(self, answer: str) -> str:
        return color_words(RULES, answer)

    @abstractmethod
    def _parse(self, typed: str) -> str: ...

    @property
    @abstractmethod
    def text(self) -> str: ...

    @property
    @abstractmethod
    def answer(self) -> str:
        """A right answer."""

    @abstractmethod
    def objection(self, answer: str) -> str | None:
        """Why this answer is wrong, or None if it is right."""

    @property
    @abstractmethod
    def reason(self) -> str:
        """Why a right answer is right."""


class CodeQuestion(Question):
    how_to_answer = f"Type {RULES.pegs} colours, like {spoken(RULES, 'RRG')}. Each is {COLORS}."

    def _parse(self, typed: str) -> str:
        return parse_guess(RULES, typed)

    def objection(self, answer: str) -> str | None:
        return why_not_code(self.game, answer)


def scored_game(secret: str, guesses: tuple[str, ...]) -> Game:
    return game_of(RULES, tuple(Row(guess, RULES.score(secret, guess)) for guess in guesses))
