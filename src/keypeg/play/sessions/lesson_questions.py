"""The lesson's kinds of question.

Each works out its answers from the rules, and says why one is right or wrong in words for a child.
Its phrases are marked for pegs, and the session passes each through `say`.
"""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from keypeg.coach.wording import color_words, peg_name, spoken, spoken_colors
from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, AnyScore, Row
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import counted, listed, quote
from keypeg.game import Game, game_of
from keypeg.play.sessions.session import Awaiting
from keypeg.reading.codes import parse_guess
from keypeg.reading.scores import dialect_of, unchecked_score

RULES = Rules(3, "RGBY", guesses=9)
_COLORS = listed((peg_name(RULES, symbol) for symbol in RULES.symbols), "or")

_EARNINGS = {EXACT_MARK: "a black", MISPLACED_MARK: "a white", ABSENT_MARK: "nothing"}


@dataclass(frozen=True, kw_only=True)
class LessonQuestion(ABC):
    """A board with a question about it. An answer is a symbol, a code or a written score.

    In `teaching`, `{code}` stands for the secret, and `{key_pegs}` and `{score}` for what the first
    row earned, the latter with the numbers to type.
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
        return _scored_game(self.secret, self.guesses)

    @property
    def pending(self) -> str | None:
        return None

    @property
    def paragraphs(self) -> list[str]:
        words = {"code": in_pegs(self.secret)}
        for _, score in self.game.rows[:1]:
            words |= {"score": _as_typed(score), "key_pegs": _in_key_pegs(score)}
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
        return in_pegs(answer)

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


class _CodeQuestion(LessonQuestion):
    how_to_answer = f"Type {RULES.pegs} colours, like {spoken(RULES, 'RRG')}. Each is {_COLORS}."

    def _parse(self, typed: str) -> str:
        return parse_guess(RULES, typed)

    def objection(self, answer: str) -> str | None:
        return _why_not_code(self.game, answer)


class _ColorQuestion(LessonQuestion):
    awaiting = Awaiting.COLOR
    how_to_answer = f"Type one colour, or its first letter: {_COLORS}."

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
            f"Row {len(self.guesses)} earned {_in_key_pegs(self.game.rows[-1].score)}. "
            f"Which colour earned the {'black' if self.mark == EXACT_MARK else 'white'}?"
        )

    @property
    def answer(self) -> str:
        pegs = _scored_pegs(self.secret, self.guesses[-1])
        return next(peg.symbol for peg in pegs if peg.mark == self.mark)

    def objection(self, answer: str) -> str | None:
        return None if answer == self.answer else f"Not quite. {self._what_it_earns(answer)}"

    @property
    def reason(self) -> str:
        return self._what_it_earns(self.answer)

    def _what_it_earns(self, symbol: str) -> str:
        pegs = _scored_pegs(self.secret, self.guesses[-1])
        unplayed = f"Row {len(self.guesses)} has no {in_pegs(symbol)} in it."
        return next((peg.reason for peg in pegs if peg.symbol == symbol), unplayed)


@dataclass(frozen=True, kw_only=True)
class ScoreGuess(LessonQuestion):
    """What does the last guess score?"""

    awaiting = Awaiting.SCORE
    shows_secret = True
    how_to_answer = "Type two numbers: how many blacks, and then how many whites."

    @property
    def game(self) -> Game:
        return _scored_game(self.secret, self.guesses[:-1])

    @property
    def pending(self) -> str:
        return self.guesses[-1]

    @property
    def text(self) -> str:
        return f"Row {len(self.guesses)} is {in_pegs(self.pending)}. What is its score?"

    @property
    def answer(self) -> str:
        return RULES.feedback_rule.write(RULES.score(self.secret, self.pending))

    def in_words(self, answer: str) -> str:
        return _as_typed(self._score(answer))

    def objection(self, answer: str) -> str | None:
        if answer == self.answer:
            return None
        return _why_not_score(self.secret, self.pending, self._score(answer))

    @property
    def reason(self) -> str:
        first, *others = _scored_pegs(self.secret, self.pending)
        earnings = [f"The {in_pegs(first.symbol)} earned {_EARNINGS[first.mark]}"]
        for place, peg in enumerate(others, 1):
            which = "the next" if peg.symbol in self.pending[:place] else "the"
            earnings.append(f"{which} {in_pegs(peg.symbol)} {_EARNINGS[peg.mark]}")
        return f"{listed(earnings)}."

    def _parse(self, typed: str) -> str:
        score = self._score(typed)
        if max(score.exact, score.misplaced) > 9:  # a score is written as two digits
            raise MalformedError(self.how_to_answer)
        return RULES.feedback_rule.write(score)

    def _score(self, typed: str) -> AnyScore:
        """A score that no code could give is read too, so that it can be explained."""
        return unchecked_score(RULES, typed, dialect_of([typed])).score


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
                    f"There may still be {in_pegs(symbol)}. If the code were "
                    f"{in_pegs(example)}, the score would be just the same."
                )
        return None

    def _parse(self, typed: str) -> str:
        """Someone who names several colours is not told to name just one."""
        return _colors_named(typed) or super()._parse(typed)

    @property
    def reason(self) -> str:
        colors = listed(f"no {in_pegs(symbol)}" for symbol in self._ruled_out)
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
        return _why_not_in_place(self.game, answer, self.place)

    @property
    def reason(self) -> str:
        others = listed((in_pegs(s) for s in RULES.symbols if s != self.answer), "or")
        return f"Place {self.place} cannot be {others}, so it is {self.in_words(self.answer)}."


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
        from keypeg.coach.grid import Grid
        from keypeg.engine.position import Position

        after = replace(self, guesses=(*self.guesses, guess))
        if len(after.candidates) == 1:
            return after
        return replace(after, known=Grid.of(Position(RULES, after.game.rows)).summary)

    def objection(self, answer: str) -> str | None:
        reason = super().objection(answer)
        return reason and f"{reason} Change it."

    @property
    def paragraphs(self) -> list[str]:
        if not self.guesses:
            return super().paragraphs
        score = self.game.rows[-1].score
        # The reason for a row that earned nothing already names the colours that are ruled out.
        adds_to_reason = self.known and (score.exact or score.misplaced)
        return [self.reason, self.known] if adds_to_reason else [self.reason]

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
        return _what_last_row_shows(self.game)

    @property
    def advice(self) -> str:
        return say(_how_to_follow(self.game), self.known) if self.guesses else self.tip


# Why an answer is right or wrong.


class _ScoredPeg(NamedTuple):
    """One peg of a guess, with the mark for what it earns and a sentence that says why."""

    symbol: str
    mark: str
    reason: str


def _scored_game(secret: str, guesses: tuple[str, ...]) -> Game:
    return game_of(RULES, tuple(Row(guess, RULES.score(secret, guess)) for guess in guesses))


def _colors_named(typed: str) -> str:
    """The symbols of the colours that some words name, as `the red one` does."""
    words = re.findall(r"[a-z]+", typed.lower())
    return "".join(
        s for s, name in spoken_colors(RULES).items() if name in words or s.lower() in words
    )


def in_pegs(code: str) -> str:
    return as_pegs(code, color_words(RULES, code))


def _in_key_pegs(score: AnyScore) -> str:
    """An empty row of keyholes would say less than the word "nothing"."""
    words = _counted_keys(score)
    return RULES.as_keys(score, words) if score.exact or score.misplaced else words


def _as_typed(score: AnyScore) -> str:
    """As `10 (1 black)`."""
    return RULES.as_keys(score, f"{RULES.feedback_rule.write(score)} ({_counted_keys(score)})")


def _counted_keys(score: AnyScore) -> str:
    """As `1 black and 2 whites`, `1 white` or `nothing`."""
    counts = {"black": score.exact, "white": score.misplaced}
    return listed(counted(number, key) for key, number in counts.items() if number) or "nothing"


def _scored_pegs(secret: str, guess: str) -> list[_ScoredPeg]:
    marks = str(replace(RULES, feedback="marks").score(secret, guess))
    pegs = []
    for place, (symbol, mark) in enumerate(zip(guess, marks, strict=True), 1):
        color = in_pegs(symbol)
        if mark == EXACT_MARK:
            reason = f"The {color} in place {place} matches the code, so it earns a black."
        elif mark == MISPLACED_MARK:
            reason = f"The code has {color} in another place, so {color} earns a white."
        elif symbol in secret:
            reason = f"The code has no second {color}, so the extra {color} earns nothing."
        else:
            reason = f"The code has no {color}, so {color} earns nothing."
        pegs.append(_ScoredPeg(symbol, mark, reason))
    return pegs


def _why_not_score(secret: str, guess: str, given: AnyScore) -> str:
    """What is amiss with a wrong score. The blacks are put right before the whites."""
    true, pegs = RULES.score(secret, guess), _scored_pegs(secret, guess)
    meaning = f"You gave {_as_typed(given)}."
    if (given.misplaced, given.exact) == (true.exact, true.misplaced):
        return f"Nearly! {meaning} You have swapped the blacks and the whites."
    if given.exact != true.exact:
        places = [f"place {n}" for n, peg in enumerate(pegs, 1) if peg.mark == EXACT_MARK]
        where = f"only in {listed(places)}" if places else "in no place at all"
        if given.exact < true.exact:
            where = f"in {listed(places)}, and that earns a black"
        return f"{meaning} But the guess has the same colour as the code {where}."
    if given.misplaced < true.misplaced:
        fault, reasons = "you missed a white", [p.reason for p in pegs if p.mark == MISPLACED_MARK]
    else:
        fault = "that is too many whites"
        reasons = [peg.reason for peg in pegs if peg.mark == ABSENT_MARK]
        if not reasons or given.exact + given.misplaced > RULES.pegs:
            reasons = ["Each peg of the guess earns one black, or one white, or nothing."]
    return " ".join([meaning, f"The blacks are right, but {fault}.", *reasons])


def _why_not_in_place(game: Game, symbol: str, place: int) -> str | None:
    """The reason, if one row shows at a glance that this place cannot hold this colour."""
    color, rows = in_pegs(symbol), list(enumerate(game.rows, 1))
    for number, (guess, score) in rows:
        if symbol in guess and not (score.exact or score.misplaced):
            return f"Row {number} has {color} in it and earned nothing, so the code has no {color}."
    for number, (guess, score) in rows:
        if guess[place - 1] == symbol and not score.exact:
            return (
                f"Row {number} has {color} in place {place} and earned no black, "
                f"so place {place} is not {color}."
            )
    return None


def _why_not_code(game: Game, code: str) -> str | None:
    """The simplest reason why the secret cannot be this code, or None if it fits every row."""
    broken = game.broken_rows(code)
    if not broken:
        return None
    for number, row in enumerate(game.rows, 1):
        if row.guess == code:
            return f"You tried that in row {number}, and it was not the code."
    for place, symbol in enumerate(code, 1):
        if reason := _why_not_in_place(game, symbol, place):
            return f"That cannot be the code. {reason}"
    number = min(broken)
    return (
        f"If the code were {in_pegs(code)}, row {number} would have earned "
        f"{_in_key_pegs(broken[number].score)}. "
        f"But it earned {_in_key_pegs(game.rows[number - 1].score)}. "
        f"So {in_pegs(code)} cannot be the code."
    )


def _what_last_row_shows(game: Game) -> str:
    guess, score = game.rows[-1]
    earned = f"Row {len(game.rows)} earned {_in_key_pegs(score)}"
    if not (score.exact or score.misplaced):
        colors = listed(f"no {in_pegs(symbol)}" for symbol in dict.fromkeys(guess))
        return f"{earned}, so the code has {colors}."
    fates = {"just right": score.exact, "in the wrong place": score.misplaced}
    said = [f"{counted(pegs, 'peg')} {_is(pegs)} {fate}" for fate, pegs in fates.items() if pegs]
    if others := RULES.pegs - score.exact - score.misplaced:
        said.append(f"the other {'one' if others == 1 else others} earned nothing")
    return f"{earned}. So {listed(said)}."


def _how_to_follow(game: Game) -> str:
    """How to make a guess that fits the last row."""
    number, score = len(game.rows), game.rows[-1].score
    others = RULES.pegs - score.exact - score.misplaced
    if others == RULES.pegs:
        return f"Use no colour of row {number}."
    actions = {"keep": score.exact, "move": score.misplaced, "replace": others}
    said = (f"{action} {counted(pegs, 'peg')}" for action, pegs in actions.items() if pegs)
    return f"Start from row {number}: {listed(said)}."


def _is(count: int) -> str:
    return "is" if count == 1 else "are"
