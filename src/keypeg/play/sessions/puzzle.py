"""Puzzles, one after another."""

from dataclasses import dataclass, field, replace
from random import Random, SystemRandom

from keypeg.coach.deductions import worked_solution
from keypeg.coach.puzzles import Puzzle, puzzles
from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.engine.control import Control
from keypeg.game import game_of
from keypeg.history.records import PuzzleRecord
from keypeg.play.display.boards import unseen_rules
from keypeg.play.display.narration import Paragraph
from keypeg.play.player import Player
from keypeg.play.sessions.commands import (
    AskGuess,
    AskHint,
    Command,
    Guess,
    Resign,
    ShowSolution,
    Think,
)
from keypeg.play.sessions.hint_ladder import HintLadder
from keypeg.play.sessions.session import (
    Awaiting,
    Opening,
    Session,
    Transition,
    View,
    with_next_step,
)


@dataclass(frozen=True)
class _State:
    number: int = 1
    puzzle: Puzzle | None = None  # until it has been made
    why_none: str = ""  # once the board has run out of puzzles
    wrong_answer: str | None = None
    wrong_answers: int = 0
    verdict: Paragraph | None = None
    hints: HintLadder = field(default_factory=HintLadder)  # after the verdict, the solution


class PuzzleSession(Session[_State, View]):
    """Deals `count` puzzles, or if that is None, as many as the person asks for.

    Each that is solved or resigned counts in the statistics of the `player`, if there is one.
    """

    activity = "puzzle"

    def __init__(
        self,
        rules: Rules,
        level: str,
        seed: int | None,
        count: int | None = None,
        player: Player | None = None,
        number: int = 1,
    ) -> None:
        """`number` says at which of the seed's puzzles to start."""
        self._rules, self._level, self._count = rules, level, count
        self._player, self._noun = player, rules.code_noun
        self._seed = SystemRandom().getrandbits(62) if seed is None else seed
        self._puzzles, self._dealt = puzzles(rules, level, Random(self._seed)), 0
        super().__init__(_State(number))

    @property
    def opening(self) -> Opening:
        terms = {"level": self._level, "seed": self._seed, "count": self._count}
        return {"rules": self._rules.to_json(), **terms, "number": self._state.number}

    @property
    def standing(self) -> str:
        is_waiting = self._state.puzzle and self.view.awaiting != Awaiting.NOTHING
        return self.view.heading if is_waiting else ""

    def _deal(self, number: int) -> Puzzle:
        """Asking for a number again gives the same puzzle, as a transition may be dropped."""
        while self._dealt < number:
            self._latest = next(self._puzzles)
            self._dealt += 1
        return self._latest

    def _apply(self, state: _State, command: Command, control: Control | None) -> _State:
        if state.puzzle is None:
            try:
                return replace(state, puzzle=self._deal(state.number))
            except NoAnswerError as error:
                return replace(state, why_none=str(error))
        answer = state.puzzle.answer
        match command:
            case Guess(typed):
                code = state.puzzle.read_answer(typed)
                if self.view.game.broken_rows(code):
                    return replace(state, wrong_answer=code, wrong_answers=state.wrong_answers + 1)
                right = f"Right: the {self._noun} is {as_pegs(answer)}!"
                if code != answer:
                    right = f"Right: {as_pegs(code)} fits! I had {as_pegs(answer)} in mind."
                return replace(state, verdict=Paragraph(say(right), "praise"), hints=HintLadder())
            case AskHint():
                hints = state.hints.after(command, self.view.game, control)
                return replace(state, wrong_answer=None, hints=hints)
            case Resign() | ShowSolution():
                steps = worked_solution(state.puzzle.rules, state.puzzle.rows, control)
                given_up = Paragraph(say(f"The {self._noun} was {as_pegs(answer)}."), "strong")
                solution = HintLadder.of_solution(state.puzzle.rules, steps)
                return replace(state, verdict=state.verdict or given_up, hints=solution)
        return _State(state.number + 1)

    def _record(self, transition: Transition[_State]) -> None:
        if self._player and transition.after.verdict and not transition.before.verdict:
            record = PuzzleRecord(
                ended=self._player.clock().isoformat(timespec="seconds"),
                rules=self._rules,
                level=self._level,
                solved=isinstance(transition.command, Guess),
                wrong_answers=transition.after.wrong_answers,
                hinted=bool(transition.before.hints.pages),
            )
            self._player.history.add_puzzle(record)

    def _describe(self, state: _State) -> View:
        puzzle, of = state.puzzle, f" of {self._count}" if self._count else ""
        number = f" {state.number}{of}" if of or state.number > 1 else ""
        game = game_of(puzzle.rules, puzzle.rows) if puzzle else game_of(self._rules, ())
        view = View(
            heading=f"Puzzle{number} ({self._level})",
            awaiting=Awaiting.COMPUTER,
            allowed=frozenset([Think]),
            game=game,
            row_count=len(game.rows),
        )
        if state.why_none:
            view = replace(view, heading="No more puzzles", notes=(state.why_none,))
            return replace(view, awaiting=Awaiting.NOTHING, allowed=frozenset())
        if puzzle is None:
            return view
        if state.verdict:
            view = with_next_step(view, "puzzle", state.number, self._count)
            allowed = view.allowed if state.hints.page else view.allowed | {ShowSolution}
            view = replace(view, allowed=allowed, narration=(state.verdict,), secret=puzzle.answer)
            return view.with_hints(state.hints)
        view = replace(
            view, awaiting=Awaiting.ANSWER, allowed=frozenset([Guess, AskHint, AskGuess, Resign])
        )
        if (wrong := state.wrong_answer) and (objection := puzzle.objection(wrong)):
            view = replace(view, notes=(objection,), suspects=(min(view.game.broken_rows(wrong)),))
        view = view.with_hints(state.hints)
        task = Paragraph("Exactly one code fits these rows. Can you name it?")
        if self._rules.codes:  # a word that the list lacks may fit too
            task = Paragraph(f"Can you find the {self._noun} that fits these rows?")
        rules = Paragraph(unseen_rules(puzzle.rules), "quiet")
        return replace(view, narration=(rules,) if view.notes else (task, rules))
