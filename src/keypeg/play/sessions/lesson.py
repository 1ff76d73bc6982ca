"""The lesson: a few questions, and then a small game that cannot be lost.

Each try that fails brings more help: first only the reason why it is wrong, then a tip as well,
then the answer, and at last the coach gives the answer itself. So nobody can get stuck. The script
holds no score and no answer, since the rules give those.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from random import Random, SystemRandom

from keypeg.core.errors import MalformedError
from keypeg.core.scores import EXACT_MARK, MISPLACED_MARK
from keypeg.core.sentences import say
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.play.display.narration import Paragraph
from keypeg.play.sessions.commands import (
    AskHint,
    Command,
    GiveScore,
    Guess,
    NameColor,
    NextGame,
    Resign,
)
from keypeg.play.sessions.lesson_questions import (
    RULES,
    BreakCode,
    FillPlace,
    LessonQuestion,
    NameCode,
    ReadScore,
    RuleOut,
    ScoreGuess,
    in_pegs,
)
from keypeg.play.sessions.session import Awaiting, Opening, Session, View

QUESTIONS: tuple[LessonQuestion, ...] = (
    ReadScore(
        topic="black pegs",
        secret="RGB",
        guesses=("RYY",),
        mark=EXACT_MARK,
        teaching=(
            "In this game you guess a secret row of colours, called the code. "
            "For now you may see it, at the top of the board: {code}.",
            "Each guess earns small key pegs as clues. "
            "A right colour in the right place earns a black one.",
        ),
        tip="Look straight up from each peg in row 1. Where does the code have the same colour?",
    ),
    ReadScore(
        topic="white pegs",
        secret="RGB",
        guesses=("RYY", "GYB"),
        mark=MISPLACED_MARK,
        teaching=("A right colour in the wrong place earns a white key peg.",),
        tip="Find a colour that is in row 2 and in the code, but not in the same place.",
    ),
    ScoreGuess(
        topic="giving a score",
        secret="RGB",
        guesses=("RYY", "GYB", "RBG"),
        teaching=(
            "Now you give the score. First count the blacks, for exact pegs, "
            "and then the whites, for misplaced pegs. The score of row 1 is {score}.",
        ),
        tip="Take one peg at a time. Is it in the right place? If not, is it in the code at all?",
    ),
    ScoreGuess(
        topic="a colour twice in the guess",
        secret="RGB",
        guesses=("RYY", "GYB", "RBG", "GGY"),
        teaching=(
            "A guess may use a colour twice. But each peg of the code can be matched only once, "
            "and blacks are matched first.",
        ),
        tip="The code has just one green, so only one green of the guess can earn anything.",
    ),
    ScoreGuess(
        topic="a colour twice in the code",
        secret="BBR",
        guesses=("GRB",),
        teaching=("A code may have a colour twice, too. Here is a new code: {code}.",),
        tip="The guess has just one blue, and one peg can earn only once.",
    ),
    RuleOut(
        topic="ruling a colour out",
        secret="GBB",
        guesses=("RRY",),
        teaching=(
            "Now I have hidden a new code, as in a real game. The scores are your only clues.",
            "Row 1 earned {key_pegs}. That is good news, because it tells you a lot.",
        ),
        tip="If a colour of row 1 were anywhere in the code, it would earn a black or a white.",
    ),
    FillPlace(
        topic="putting two clues together",
        secret="GBB",
        guesses=("RRY", "RGY"),
        place=2,
        teaching=(
            "Row 2 earned no black, so none of its pegs is in the right place. "
            "Put that together with row 1. Places are counted from the left.",
        ),
        tip="Row 1 leaves only green and blue. Does row 2 let green be in the middle?",
    ),
    NameCode(
        topic="working out the code",
        secret="GBB",
        guesses=("RRY", "RGY", "YYB"),
        teaching=(
            "With row 3 you have enough clues. "
            "Think which peg earned its black, and which peg earned the white in row 2.",
        ),
        tip="Blue earned the black in row 3. Green earned the white in row 2, so it needs a place.",
    ),
)

ENDING = (
    "That is the whole game: rule out what you can, and try a code that is still possible.",
    "A real game has four pegs and eight colours, and you can always ask for a hint.",
)

_LEAST_ROWS_DRAWN = 4
_STOPPED = "The lesson ends here. You can take it again from the menu."
_ANSWERS: dict[Awaiting, type[Guess | GiveScore | NameColor]] = {
    Awaiting.COLOR: NameColor,
    Awaiting.SCORE: GiveScore,
    Awaiting.ANSWER: Guess,
    Awaiting.GUESS: Guess,
}


def game_for(secret: str) -> BreakCode:
    """The game with which the lesson ends."""
    return BreakCode(
        topic="your first game",
        secret=secret,
        guesses=(),
        teaching=(
            "Now a game of your own. I have hidden a new code, and I will help you to find it. "
            "You cannot run out of guesses.",
        ),
        tip="Any guess is a good start. Two or three different colours will tell you the most.",
    )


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
    question: LessonQuestion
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
        remark = Paragraph(say(objection), "refusal") if objection else None
        return replace(state, help=max(_Help(state.help + 1), at_least), remark=remark)

    def _answered(self, state: _State, answer: str, *, is_own: bool) -> _State:
        question = state.question
        if not isinstance(question, BreakCode):
            opening = "Yes!" if is_own else f"The answer is {question.in_words(answer)}."
            verdict = Paragraph(say(opening, question.reason), "praise" if is_own else "strong")
            return _State(question, state.number, verdict=verdict)
        played = question.played(answer)
        if played.game.won:
            verdict = Paragraph(say(_verdict(played, is_own=is_own)), "praise")
            return _State(played, state.number, verdict=verdict, is_last=True)
        remark = Paragraph(say(f"I played {question.in_words(answer)} for you."), "strong")
        return _State(played, state.number, remark=None if is_own else remark)

    def _describe(self, state: _State) -> LessonView:
        question = state.question
        game = question.game
        said = [Paragraph(say(text)) for text in _said(question, state.help)]
        said.append(Paragraph(say(question.text), "strong"))
        view = LessonView(
            heading=f"Lesson, step {state.number} of {len(self._questions)}: {question.topic}",
            awaiting=question.awaiting,
            allowed=frozenset([_ANSWERS[question.awaiting], AskHint, Resign]),
            game=game,
            row_count=max(_LEAST_ROWS_DRAWN, len(game.rows) + (not game.won)),
            narration=(state.remark, *said) if state.remark else tuple(said),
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


def _said(question: LessonQuestion, given: _Help) -> list[str]:
    if given == _Help.TIP:
        return [say("Tip:", question.advice)]
    if given == _Help.ANSWER:
        return [f"Try {question.in_words(question.answer)}."]
    if given == _Help.REASON and isinstance(question, BreakCode) and question.guesses:
        return []  # the refusal has just spoken of the rows
    return question.paragraphs


def _verdict(won: BreakCode, *, is_own: bool) -> str:
    code, guesses = in_pegs(won.secret), counted(len(won.guesses), "guess")
    if is_own:
        return f"You win! You broke the code, {code}, in {guesses}."
    return f"We win! Together we broke the code, {code}, in {guesses}."
