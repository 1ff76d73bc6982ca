"""The kinds of question in the lesson. Each works out its answers from the rules."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from keypeg.coach.wording import color_words, peg_name, spoken, spoken_colors
from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.game import Game, game_of
from keypeg.core.notation.codes import parse_guess
from keypeg.core.notation.rows import TypedRow, unchecked_rows
from keypeg.core.rules import Rules
from keypeg.core.scores import EXACT_MARK, AnyScore, Row
from keypeg.core.text import listed, quote
from keypeg.play.sessions.commands import Awaiting
from keypeg.play.sessions.lesson.explanations import (
    how_to_follow,
    in_key_pegs,
    scored_pegs,
    what_last_row_shows,
    why_not_code,
    why_not_in_place,
    why_not_score,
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
        return _scored(self.secret, self.guesses)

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


class _ColorQuestion(Question):
    awaiting = Awaiting.COLOR
    how_to_answer = f"Type one colour, or its first letter: {COLORS}."

    def _parse(self, typed: str) -> str:
        named = _colors_named(typed)
        return parse_guess(RULES.vary(pegs=1), named or typed)


@dataclass(frozen=True, kw_only=True)
class ReadScore(_ColorQuestion):
    """Which peg of the last row earned its one black, or its one white?"""

    mark: str
    shows_secret = True

    @property
    def text(self) -> str:
        return (
            f"Row {len(self.guesses)} earned {in_key_pegs(self.game.rows[-1].score)}. "
            f"Which colour earned the {'black' if self.mark == EXACT_MARK else 'white'}?"
        )

    @property
    def answer(self) -> str:
        pegs = scored_pegs(RULES, self.secret, self.guesses[-1])
        return next(peg.symbol for peg in pegs if peg.mark == self.mark)

    def objection(self, answer: str) -> str | None:
        return None if answer == self.answer else f"Not quite. {self._what_it_earns(answer)}"

    @property
    def reason(self) -> str:
        return self._what_it_earns(self.answer)

    def _what_it_earns(self, symbol: str) -> str:
        pegs = scored_pegs(RULES, self.secret, self.guesses[-1])
        unplayed = f"Row {len(self.guesses)} has no {peg_name(RULES, symbol)} in it."
        return next((peg.reason for peg in pegs if peg.symbol == symbol), unplayed)


@dataclass(frozen=True, kw_only=True)
class ScoreGuess(Question):
    """What does the last guess score?"""

    awaiting = Awaiting.SCORE
    shows_secret = True
    how_to_answer = "Type two numbers: how many blacks, and then how many whites."

    @property
    def game(self) -> Game:
        return _scored(self.secret, self.guesses[:-1])

    @property
    def pending(self) -> str:
        return self.guesses[-1]

    @property
    def text(self) -> str:
        return f"Row {len(self.guesses)} is {color_words(RULES, self.pending)}. What is its score?"

    @property
    def answer(self) -> str:
        return RULES.feedback_rule.write(RULES.score(self.secret, self.pending))

    def in_words(self, answer: str) -> str:
        return f"{answer}, for {in_key_pegs(self._score(answer))}"

    def objection(self, answer: str) -> str | None:
        if answer == self.answer:
            return None
        return why_not_score(RULES, self.secret, self.pending, self._score(answer))

    @property
    def reason(self) -> str:
        return f"That guess earned {in_key_pegs(self._score(self.answer))}."

    def _parse(self, typed: str) -> str:
        return RULES.feedback_rule.write(self._score(typed))

    def _score(self, typed: str) -> AnyScore:
        """A score that no code could give is read too, so that it can be explained."""
        return unchecked_rows(RULES, [TypedRow(self.pending, typed)])[0].score


@dataclass(frozen=True, kw_only=True)
class RuleOut(_ColorQuestion):
    @property
    def text(self) -> str:
        return "Name one colour that cannot be in the code."

    @property
    def answer(self) -> str:
        return self._ruled_out[0]

    def objection(self, answer: str) -> str | None:
        for symbol in answer:
            if example := next((code for code in self.candidates if symbol in code), None):
                return (
                    f"There may still be {peg_name(RULES, symbol)}. If the code were "
                    f"{color_words(RULES, example)}, the score would be just the same."
                )
        return None

    def _parse(self, typed: str) -> str:
        """Someone who names several colours is not told to name just one."""
        return _colors_named(typed) or super()._parse(typed)

    @property
    def reason(self) -> str:
        colors = listed(f"no {peg_name(RULES, symbol)}" for symbol in self._ruled_out)
        return f"The code has {colors}, or the row would have earned something."

    @property
    def _ruled_out(self) -> list[str]:
        return [symbol for symbol in RULES.symbols if symbol not in "".join(self.candidates)]


@dataclass(frozen=True, kw_only=True)
class FillPlace(_ColorQuestion):
    """Which colour must be in this place? One row must rule out each of the others."""

    place: int

    @property
    def text(self) -> str:
        return f"Which colour must be in place {self.place}?"

    @property
    def answer(self) -> str:
        [symbol] = {code[self.place - 1] for code in self.candidates}
        return symbol

    def objection(self, answer: str) -> str | None:
        return why_not_in_place(self.game, answer, self.place)

    @property
    def reason(self) -> str:
        others = listed((peg_name(RULES, s) for s in RULES.symbols if s != self.answer), "or")
        return f"Place {self.place} cannot be {others}, so it is {self.in_words(self.answer)}."


class _CodeQuestion(Question):
    how_to_answer = f"Type {RULES.pegs} colours, like {spoken(RULES, 'RRG')}. Each is {COLORS}."

    def _parse(self, typed: str) -> str:
        return parse_guess(RULES, typed)

    def objection(self, answer: str) -> str | None:
        return why_not_code(self.game, answer)


@dataclass(frozen=True, kw_only=True)
class NameCode(_CodeQuestion):
    awaiting = Awaiting.ANSWER

    @property
    def text(self) -> str:
        return "What is the code?"

    @property
    def answer(self) -> str:
        [code] = self.candidates
        return code

    @property
    def reason(self) -> str:
        return f"Only {self.in_words(self.answer)} gives all those scores."


@dataclass(frozen=True, kw_only=True)
class BreakCode(_CodeQuestion):
    """A game. Any guess that fits the rows is right, and is played. So each row narrows it down."""

    known: str = ""  # what the rows have made certain, unless that is the whole code

    awaiting = Awaiting.GUESS

    def played(self, guess: str) -> "BreakCode":
        from keypeg.coach.deductions import deduce, summary

        after = replace(self, guesses=(*self.guesses, guess))
        if len(after.candidates) == 1:
            return after
        return replace(after, known=summary(RULES, deduce(RULES, after.game.rows)))

    @property
    def paragraphs(self) -> list[str]:
        return [*filter(None, [self.reason, self.known])] if self.guesses else super().paragraphs

    @property
    def text(self) -> str:
        if not self.guesses:
            return f"Make your first guess: any {RULES.pegs} colours."
        if (count := len(self.candidates)) == 1:
            return "Now only one code is possible. Can you find it?"
        return f"Now {count} codes are still possible. Try one of them."

    @property
    def answer(self) -> str:
        """The coach does not peek. It takes a code that fits, with as many colours as it can."""
        return max(self.candidates, key=lambda code: len(set(code)))

    @property
    def reason(self) -> str:
        return what_last_row_shows(self.game)

    @property
    def advice(self) -> str:
        return f"{how_to_follow(self.game)} {self.known}".strip() if self.guesses else self.tip


def _colors_named(typed: str) -> str:
    """The symbols of the colours that some words name, as `the red one` does."""
    words = re.findall(r"[a-z]+", typed.lower())
    return "".join(
        s for s, name in spoken_colors(RULES).items() if name in words or s.lower() in words
    )


def _scored(secret: str, guesses: tuple[str, ...]) -> Game:
    return game_of(RULES, tuple(Row(guess, RULES.score(secret, guess)) for guess in guesses))
