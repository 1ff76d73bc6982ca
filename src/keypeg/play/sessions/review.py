"""The review of a game, another try at any of its rows, and playing on from there.

A retry is practice, so nothing of it is stored.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from keypeg.coach.rarer_words import rarer_sentence
from keypeg.coach.retries import Retry, retry
from keypeg.coach.review import Review, review
from keypeg.coach.wording import broken, codes_left, spoken_pegs
from keypeg.core.errors import IllegalError
from keypeg.core.roles import Aid, Role
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.game import Game, check_row_number, game_of
from keypeg.history.database import HistoryError
from keypeg.history.store import History
from keypeg.play.display.narration import Paragraph
from keypeg.play.display.vocabulary import reworded
from keypeg.play.series import maker_and_breaker
from keypeg.play.sessions.commands import Command, Guess, PlayOn, Resign, Think
from keypeg.play.sessions.game_view import GameView
from keypeg.play.sessions.hint_ladder import numbered_steps
from keypeg.play.sessions.seat import SeatView
from keypeg.play.sessions.session import Awaiting, Opening, Session, Transition, View

BACK_TO_THE_REVIEW = "Back to the review"

_MOST_CODES_LISTED, _CODES_SAMPLED = 300, 60


@dataclass(frozen=True, kw_only=True)
class RetryView(View):
    row: int
    tries: tuple[Retry, ...]
    is_playing_on: bool = False


@dataclass(frozen=True)
class _Replay:
    game: Game
    secret: str
    has_resigned: bool = False


@dataclass(frozen=True)
class _RetryState:
    tries: tuple[Retry, ...] = ()
    replay: _Replay | None = None


class RetrySession(Session[_RetryState, RetryView]):
    """The board as it stood before a row. Each guess is compared with the one that was played,
    until PlayOn puts one on the board and the game goes on."""

    activity = "retry"

    def __init__(self, graded: Review, row: int, secret: str | None = None) -> None:
        """`secret` is given only if the player has been shown it."""
        check_row_number(row, len(graded.rows))
        self._review, self._row, self._noun = graded, row, graded.rules.code_noun
        won = graded.winning_row
        self._secret = graded.rows[won - 1].guess if won else secret
        self._start = game_of(graded.board, tuple(each.played for each in graded.rows[: row - 1]))
        super().__init__(_RetryState())

    @property
    def opening(self) -> Opening:
        rules, rows = self._review.rules, [row.played for row in self._review.rows]
        return {"rules": rules.to_json(), "rows": rows, "secret": self._secret, "row": self._row}

    def _apply(self, state: _RetryState, command: Command, control: Control | None) -> _RetryState:
        replay = state.replay
        if replay and isinstance(command, Guess):
            return replace(state, replay=_played(replay, command.code))
        if replay:
            return replace(state, replay=replace(replay, has_resigned=True))
        if isinstance(command, Guess):
            return _RetryState((*state.tries, self._try(command.code, control)))
        assert isinstance(command, PlayOn)
        code = state.tries[-1].guess if command.code is None and state.tries else command.code
        replay = _Replay(self._start, self._secret or self._stand_in(control))
        return replace(state, replay=_played(replay, code) if code else replay)

    def _try(self, typed: str, control: Control | None) -> Retry:
        tried = retry(self._review, self._row, typed, control)
        if tried.guess != self._secret or self._start.won:
            return tried
        verdict, *more = tried.sentences
        found = say(f"{as_pegs(tried.guess)} is the {self._noun}, so it would have won.")
        if tried.label != "best":
            verdict = say("Going by the rows alone,", verdict)
        return replace(tried, sentences=(found, verdict, *more))

    def _stand_in(self, control: Control | None) -> str:
        """A code that fits the whole game. It is drawn from the rows alone, so it leaks nothing."""
        from keypeg.engine.position import Position

        rows = [row.played for row in self._review.rows]
        return Position(self._review.board, rows, control).random_code(Random(0))

    def _describe(self, state: _RetryState) -> RetryView:
        newest_first = tuple(
            paragraph
            for age, attempt in enumerate(reversed(state.tries))
            for paragraph in _paragraphs(attempt, is_latest=not age)
        )
        played = as_pegs(self._review.rows[self._row - 1].guess)
        invitation = say(f"{played} was played here. Try another guess, and see if it is better.")
        view = RetryView(
            heading=f"Row {self._row} again",
            awaiting=Awaiting.GUESS,
            allowed=frozenset([Guess] if self._start.over else [Guess, PlayOn]),
            game=self._start,
            row_count=self._row,
            narration=newest_first or (Paragraph(invitation),),
            row=self._row,
            tries=state.tries,
        )
        return self._playing_on(view, state.replay) if state.replay else view

    def _playing_on(self, view: RetryView, replay: _Replay) -> RetryView:
        game = replay.game
        view = replace(
            view,
            heading=f"Playing on from row {self._row}",
            game=game,
            row_count=game.rules.guesses,
            is_playing_on=True,
        )
        if game.over or replay.has_resigned:
            verdict = Paragraph(say(self._verdict(replay)), "praise" if game.won else "strong")
            over = replace(view, awaiting=Awaiting.NOTHING, allowed=frozenset())
            return replace(over, secret=replay.secret, narration=(verdict,))
        code = (
            f"The {self._noun} is the same as before."
            if self._secret
            else f"I do not know the real {self._noun} here, "
            "so I have picked one that fits the whole game."
        )
        return replace(
            view,
            allowed=frozenset([Guess, Resign]),
            instruction=f"{counted(game.guesses_left, 'guess')} left.",
            narration=(Paragraph(f"{code} This is practice, so it is not in your statistics."),),
        )

    def _verdict(self, replay: _Replay) -> str:
        game, before = replay.game, self._review.winning_row
        code = f"{'the' if self._secret else 'my'} {self._noun}"
        secret, guesses = spoken_pegs(game.rules, replay.secret), len(game.rows)
        if not game.won:
            return f"{code.capitalize()} was {secret}."
        verb = reworded(game.rules, "broke")
        broke = f"This time you {verb} {code}, {secret}, in {counted(guesses, 'guess')}"
        if before and before != guesses:
            comparison = "fewer" if guesses < before else "more"
            return f"{broke}. That is {abs(before - guesses)} {comparison} than before."
        return f"{broke}, the same as before." if before else f"{broke}!"


def _paragraphs(attempt: Retry, *, is_latest: bool) -> list[Paragraph]:
    """Of an earlier try, the verdict is enough."""
    verdict, *more = attempt.sentences
    if is_latest:
        return [Paragraph(verdict, "strong"), *map(Paragraph, more)]
    return [Paragraph(verdict, "quiet")]


def _played(replay: _Replay, typed: str) -> _Replay:
    game = replay.game
    guess = game.check_guess(typed)
    return replace(replay, game=game.play(guess, game.rules.score(replay.secret, guess)))


class CodesLeft(NamedTuple):
    """The codes that fit the first `played` rows of a game, or some of them if they are many."""

    played: int
    heading: str
    sentence: str
    codes: list[str]

    @property
    def drawn(self) -> list[str]:
        return [say(as_pegs(code)) for code in self.codes]


class Circumstances(NamedTuple):
    """What a review needs to know of a game, beyond its rows."""

    role: Role = Role.BREAK  # of the person who reads it
    had_help: bool = False
    breaker: str = ""  # their name, in a game between two people

    @classmethod
    def of(cls, view: View, position: int | None = None) -> "Circumstances":
        """Those of the game on show, or of the one at that position in its series."""
        if not isinstance(view, GameView):
            return cls()
        position = len(view.earlier) if position is None else position
        game = view.earlier[position] if position < len(view.earlier) else view
        if not (game.role == Role.DUEL and view.scoreboard):
            return cls(game.role, game.had_help)
        terms = view.scoreboard.terms
        breaker = terms.names[terms.breaker(position)]
        if not isinstance(view, SeatView):
            return cls(Role.DUEL, breaker=breaker)
        return cls(Role.MAKE_FRIEND if breaker == view.other else Role.BREAK_FRIEND, False, breaker)

    @property
    def note(self) -> str:
        if self.role == Role.EVIL:
            return "The evil codemaker picks each score to hold you up, so luck is against you."
        return ""

    @property
    def whose(self) -> str:
        """As `Ada's guesses`, if they may not be the reader's own."""
        return f"{self.breaker}'s guesses" if self.role in (Role.DUEL, Role.MAKE_FRIEND) else ""


@dataclass(frozen=True, kw_only=True)
class ReviewView(View):
    review: Review | None  # until the computer has thought
    row: int | None  # the one to look at first
    outcome: str  # how the game ended, in a few words
    whose: str  # as "Ada's guesses", unless they are the reader's own

    def steps(self, row: int) -> list[str]:
        """Those that show the code, if it was certain before that row and the row missed it."""
        assert self.review
        is_missed = self.review.rows[row - 1].mistake == "missed-win"
        return numbered_steps(self.review.steps) if is_missed else []


class ReviewSession(Session[Review | None, ReviewView]):
    activity = "review"

    def __init__(
        self, game: Game, secret: str | None = None, circumstances: Circumstances | None = None
    ) -> None:
        """`secret` is given only if the player has been shown it."""
        self._game, self.secret = game, secret
        self._circumstances = circumstances or Circumstances()
        super().__init__(None)

    @staticmethod
    def of_view(view: View) -> "ReviewSession":
        return ReviewSession(view.game, view.secret, Circumstances.of(view))

    @staticmethod
    def of_stored(
        history: History, number: int | None = None, row: int | None = None
    ) -> "StoredReviewSession":
        """Review the game of that number, or else the last one that was finished."""
        number = history.last_finished() if number is None else number
        if number is None:
            raise IllegalError("There is no finished game to review yet.")
        return StoredReviewSession(history, number, row)

    @property
    def opening(self) -> Opening:
        game = {"rules": self._game.rules.to_json(), "rows": self._game.rows}
        return game | {"secret": self.secret, "circumstances": self._circumstances}

    def retry(self, row: int | None = None) -> RetrySession:
        """Another try at that row, or else at the costliest."""
        graded = self.view.review
        assert graded
        if row is None and (row := graded.costliest) is None:
            raise IllegalError("No move cost anything, so name the row that you want to retry.")
        return RetrySession(graded, row, self.secret)

    def _apply(self, state: Review | None, command: Command, control: Control | None) -> Review:
        graded = review(self._game.rules, self._game.rows, control, secret=self.secret)
        role, had_help, _name = self._circumstances
        is_played_out = self._game.over or graded.winning_row
        is_given_up = bool(self.secret and not is_played_out)
        graded = replace(graded, is_given_up=is_given_up, role=role, had_help=had_help)
        # These are kept once they have been read, so a front end that draws them does not wait.
        _ = graded.lesson, graded.reasons, graded.steps, graded.badges
        return graded

    def codes_left(self, played: int, control: Control | None = None) -> CodesLeft:
        """Those after that many rows, so that 0 gives all the codes of the board."""
        from keypeg.engine.codes import decode
        from keypeg.engine.position import Position

        graded, rows = self.view.review, self._game.rows
        if played:
            check_row_number(played, len(rows))
        rules = graded.board_after(played) if graded else self._game.rules
        position = Position(rules, rows[:played], control)
        is_few = position.count is not None and position.count <= _MOST_CODES_LISTED
        codes = position.codes() if is_few else decode(rules, position.sample(_CODES_SAMPLED))
        sentence = codes_left(position.count, position.estimate, rules.code_noun)
        if not is_few:
            sentence += f" Here are {len(codes)} of them, drawn at random."
        if graded and played:
            sentence = say(sentence, rarer_sentence(rules, graded.rows[played - 1].rarer))
        heading = f"After row {played}" if played else "Before row 1"
        return CodesLeft(played, heading, sentence, codes)

    def _describe(self, state: Review | None) -> ReviewView:
        return ReviewView(
            heading=self._circumstances.whose or "Review",
            awaiting=Awaiting.NOTHING if state else Awaiting.COMPUTER,
            allowed=frozenset([] if state else [Think]),
            game=self._game,
            row_count=len(self._game.rows),
            narration=(Paragraph("\n".join(state.summary)),) if state else (),
            notes=tuple(filter(None, [self._circumstances.note, *state.notices])) if state else (),
            review=state,
            row=state.lesson_row if state else None,
            outcome=self._outcome(state) if state else "",
            whose=self._circumstances.whose,
        )

    def _outcome(self, graded: Review) -> str:
        noun, found = graded.rules.code_noun, broken(graded.rules)
        if graded.winning_row:
            late = "" if graded.won else ", after the limit"
            return f"{found.title()} in {counted(graded.winning_row, 'guess')}{late}."
        if self.secret:
            return say(f"Not {found}. The {noun} was {spoken_pegs(graded.rules, self.secret)}.")
        return f"Not {found}."


class StoredReviewSession(ReviewSession):
    """The review of a game in the history. If its code is still to be broken, that is a hint."""

    def __init__(self, history: History, number: int, row: int | None = None) -> None:
        self._history, self.number, self._row = history, number, row
        record = history.numbered_game(number)
        self._is_help = not record.outcome and record.role != Role.MAKE
        _, breaker = maker_and_breaker(history, number, record.role) or ("", "")
        circumstances = Circumstances(record.role, record.had_help, breaker)
        super().__init__(record.game, record.shown_secret, circumstances)

    def _record(self, transition: Transition[Review | None]) -> None:
        if self._is_help:
            with suppress(HistoryError):  # a history that cannot be written has no record to guard
                self._history.add_aid(self.number, Aid.HINT)

    def _describe(self, state: Review | None) -> ReviewView:
        view = super()._describe(state)
        warning = "This game is unfinished, so its review counts as a hint."
        notes = (*view.notes, warning) if state and self._is_help else view.notes
        whose = self._circumstances.whose
        heading = f"{whose} in game {self.number}" if whose else f"Review of game {self.number}"
        return replace(view, heading=heading, notes=notes, row=self._row or view.row)
