"""The kinds of question in the lesson. Each works out its answers from the rules."""

import re
from dataclasses import dataclass

from keypeg.coach.wording import color_words, peg_name, spoken_colors
from keypeg.core.errors import MalformedError
from keypeg.core.game import Game
from keypeg.core.notation.codes import parse_guess
from keypeg.core.notation.rows import TypedRow, unchecked_rows
from keypeg.core.scores import EXACT_MARK, AnyScore
from keypeg.core.text import listed
from keypeg.play.sessions.commands import Awaiting
from keypeg.play.sessions.lesson.base import COLORS, RULES, CodeQuestion, Question, scored_game
from keypeg.play.sessions.lesson.explanations import (
    in_key_pegs,
    scored_pegs,
    why_not_in_place,
    why_not_score,
)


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
        return scored_game(self.secret, self.guesses[:-1])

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
        score = self._score(typed)
        if max(score.exact, score.misplaced) > 9:  # a score is written as two digits
            raise MalformedError(self.how_to_answer)
        return RULES.feedback_rule.write(score)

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


@dataclass(frozen=True, kw_only=True)
class NameCode(CodeQuestion):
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


def _colors_named(typed: str) -> str:
    """The symbols of the colours that some words name, as `the red one` does."""
    words = re.findall(r"[a-z]+", typed.lower())
    return "".join(
        s for s, name in spoken_colors(RULES).items() if name in words or s.lower() in words
    )
