"""The game with which the lesson ends, and what the coach says of each row in it."""

from dataclasses import dataclass, replace

from keypeg.coach.wording import peg_name
from keypeg.core.game import Game
from keypeg.core.text import counted, listed
from keypeg.play.sessions.commands import Awaiting
from keypeg.play.sessions.lesson.base import RULES, CodeQuestion
from keypeg.play.sessions.lesson.explanations import (
    in_key_pegs,
)

# For the pegs of a row that earned a black, a white and nothing: what they are, and what to do.
_FATES = ("just right", "in the wrong place", "not needed")
_ACTIONS = ("keep", "move", "replace")


@dataclass(frozen=True, kw_only=True)
class BreakCode(CodeQuestion):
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
        return f"{_how_to_follow(self.game)} {self.known}".strip() if self.guesses else self.tip


def _what_last_row_shows(game: Game) -> str:
    guess, score = game.rows[-1]
    earned = f"Row {len(game.rows)} earned {in_key_pegs(score)}"
    if not (score.exact or score.misplaced):
        colors = listed(f"no {peg_name(game.rules, symbol)}" for symbol in dict.fromkeys(guess))
        return f"{earned}, so the code has {colors}."
    fates = zip(_pegs_by_fate(game), _FATES, strict=True)
    said = (f"{counted(pegs, 'peg')} {_is(pegs)} {fate}" for pegs, fate in fates if pegs)
    return f"{earned}. So {listed(said)}."


def _how_to_follow(game: Game) -> str:
    """How to make a guess that fits the last row."""
    actions = zip(_pegs_by_fate(game), _ACTIONS, strict=True)
    said = (f"{action} {counted(pegs, 'peg')}" for pegs, action in actions if pegs)
    return f"Copy row {len(game.rows)}, but {listed(said)}."


def _pegs_by_fate(game: Game) -> tuple[int, int, int]:
    """How many pegs of the last row earned a black, a white and nothing."""
    score = game.rows[-1].score
    return score.exact, score.misplaced, game.rules.pegs - score.exact - score.misplaced


def _is(count: int) -> str:
    return "is" if count == 1 else "are"
