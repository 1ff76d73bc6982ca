"""The lesson: a few questions, and then a small game that cannot be lost.

Each try that fails brings more help: first only the reason why it is wrong, then a tip as well,
then the answer, and at last the coach gives the answer itself. So nobody can get stuck.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from random import Random, SystemRandom

from keypeg.coach.wording import color_words
from keypeg.core.errors import MalformedError
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.play.narration import Paragraph
from keypeg.play.sessions.base import Opening, Session, View
from keypeg.play.sessions.commands import (
    AskHint,
    Awaiting,
    Command,
    GiveScore,
    Guess,
    NameColor,
    NextGame,
    Resign,
)
from keypeg.play.sessions.lesson.base import RULES, Question
from keypeg.play.sessions.lesson.game import BreakCode
from keypeg.play.sessions.lesson.script import ENDING, QUESTIONS, game_for

_LEAST_ROWS_DRAWN = 4
_STOPPED = "The lesson ends here. You can take it again from the menu."
_ANSWERS: dict[Awaiting, type[Guess | GiveScore | NameColor]] = {
    Awaiting.COLOR: NameColor,
    Awaiting.SCORE: GiveScore,
    Awaiting.ANSWER: Guess,
    Awaiting.GUESS: Guess,
}


class _Help(IntEnum):
    NONE = 0
    REASON = 1
    TIP = 2
    ANSWER = 3


@dataclass(frozen=True, kw_only=True)
class LessonView(View):
    how_to_answer: str

    def answer(self, typed: str) -> Command:
        """The command that answers the question on show. Any text at all may be sent."""
        return _ANSWERS[self.awaiting](typed)


@dataclass(frozen=True)
class _State:
    question: Question
    number: int = 1
    help: _Help = _Help.NONE
    remark: Paragraph | None = None  # on the last try, while the question stays open
    verdict: Paragraph | None = None  # once the question is done with
    is_last: bool = False  # whether the verdict ends the lesson


class LessonSession(Session[_State, LessonView]):
    """It shows the secret of the early questions on purpose. It is not counted as a game."""

    activity = "lesson"

    def __init__(self, seed: int | None = None) -> None:
        self._seed = SystemRandom().getrandbits(62) if seed is None else seed
        self._questions = (*QUESTIONS, game_for(Random(self._seed).choice([*RULES.secret_space])))
        super().__init__(_State(self._questions[0]))

    @property
    def opening(self) -> Opening:
        return {"seed": self._seed}

    @property
    def standing(self) -> str:
        return "" if self._state.is_last else self.view.heading.partition(":")[0]

    def _apply(self, state: _State, command: Command, control: Control | None) -> _State:
        question = state.question
        match command:
            case NextGame():
                return _State(self._questions[state.number], state.number + 1)
            case Resign():
                return replace(state, verdict=Paragraph(_STOPPED, "strong"), is_last=True)
            case Guess(typed) | NameColor(typed) | GiveScore(typed):
                try:
                    answer = question.read(str(typed))
                except MalformedError as unread:
                    return self._helped(state, _Help.REASON, str(unread))
                if objection := question.objection(answer):
                    return self._helped(state, _Help.REASON, objection)
                return self._answered(state, answer, is_own=True)
        return self._helped(state, _Help.TIP)

    def _helped(self, state: _State, at_least: _Help, objection: str = "") -> _State:
        if state.help == _Help.ANSWER:
            return self._answered(state, state.question.answer, is_own=False)
        remark = Paragraph(objection, "refusal") if objection else None
        return replace(state, help=max(_Help(state.help + 1), at_least), remark=remark)

    def _answered(self, state: _State, answer: str, *, is_own: bool) -> _State:
        question = state.question
        if not isinstance(question, BreakCode):
            opening = "Yes!" if is_own else f"The answer is {question.in_words(answer)}."
            verdict = Paragraph(f"{opening} {question.reason}", "praise" if is_own else "strong")
            return _State(question, state.number, verdict=verdict)
        played = question.played(answer)
        if played.game.won:
            verdict = Paragraph(_verdict(played, is_own=is_own), "praise")
            return _State(played, state.number, verdict=verdict, is_last=True)
        remark = Paragraph(f"I played {question.in_words(answer)} for you.", "strong")
        return _State(played, state.number, remark=None if is_own else remark)

    def _describe(self, state: _State) -> LessonView:
        question = state.question
        game = question.game
        said = [*map(Paragraph, _said(question, state.help)), Paragraph(question.text, "strong")]
        view = LessonView(
            heading=f"Lesson, step {state.number} of {len(self._questions)}: {question.topic}",
            awaiting=question.awaiting,
            allowed=frozenset([_ANSWERS[question.awaiting], AskHint, Resign]),
            game=game,
            row_count=max(_LEAST_ROWS_DRAWN, len(game.rows) + (not game.won)),
            narration=(state.remark, *said) if state.remark else (*said,),
            pending=question.pending,
            secret=question.secret if question.shows_secret else None,
            how_to_answer=question.how_to_answer,
        )
        if not state.verdict:
            return view
        # The verdict stands under the board that it speaks of, until the learner goes on.
        is_code_known = game.won or question.awaiting == Awaiting.ANSWER
        return replace(
            view,
            awaiting=Awaiting.NOTHING if state.is_last else Awaiting.NEXT_GAME,
            allowed=frozenset([] if state.is_last else [NextGame]),
            game=question.answered_game,
            narration=(state.verdict, *map(Paragraph, ENDING if game.won else ())),
            pending=None,
            secret=question.secret if is_code_known else view.secret,
        )


def _said(question: Question, given: _Help) -> list[str]:
    if given == _Help.TIP:
        return [f"Tip: {question.advice}"]
    if given == _Help.ANSWER:
        return [f"Try {question.in_words(question.answer)}."]
    return question.paragraphs


def _verdict(won: BreakCode, *, is_own: bool) -> str:
    code, guesses = color_words(RULES, won.secret), counted(len(won.guesses), "guess")
    if is_own:
        return f"You win! You broke the code, {code}, in {guesses}."
    return f"We win! Together we broke the code, {code}, in {guesses}."
