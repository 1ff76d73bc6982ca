"""Drills, one after another: a past mistake of the player's, and then a new one like it.

They are practice, so nothing of them is stored.
"""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from keypeg.coach.deductions import Step
from keypeg.coach.drills import KINDS, Drill, new_drill
from keypeg.coach.graded_row import is_close_to_best
from keypeg.coach.grading import Assessment
from keypeg.coach.mistakes import MISTAKES
from keypeg.coach.review import check_reviewable, steps_to_code
from keypeg.coach.wording import probably
from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.sentences import say
from keypeg.engine.caches import rules_key
from keypeg.engine.control import Control
from keypeg.game import game_of
from keypeg.history.database import HistoryError
from keypeg.history.grades import GradedGame
from keypeg.history.store import History
from keypeg.play.display.boards import unseen_rules
from keypeg.play.display.narration import GameLink, Paragraph, Tone
from keypeg.play.player import Player
from keypeg.play.progress import PastMistake, grade_more, past_mistakes, stored_games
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
from keypeg.play.sessions.session import Awaiting, Opening, Session, View, with_next_step
from keypeg.reading.codes import parse_guess

# Boards with more secrets than this are slow to grade. A list has no symmetry to speed that up.
_MOST_SECRETS, _MOST_LISTED_SECRETS = 40_000, 500
_MOST_GAMES_SEARCHED = 25


class Deal(NamedTuple):
    drill: Drill
    game_number: int | None = None  # of the past game that it comes from


@dataclass(frozen=True)
class _State:
    number: int = 1
    good_answers: int = 0
    last: Deal | None = None
    deal: Deal | None = None  # until it has been made
    guess: str | None = None
    feedback: tuple[Paragraph, ...] = ()
    solution: tuple[Step, ...] = ()  # the steps to the code, if the rows make it certain
    hints: HintLadder = field(default_factory=HintLadder)


@dataclass(frozen=True, kw_only=True)
class DrillView(View):
    """A review is of the past game that the drill comes from. It would give the answer away, so
    it is offered only afterwards."""

    past_game: GameLink | None = None


class DrillSession(Session[_State, DrillView]):
    """Deals `count` drills, or if that is None, as many as the person asks for."""

    activity = "drill"

    def __init__(
        self,
        player: Player,
        rules: Rules | None,
        seed: int | None,
        count: int | None = None,
        *,
        any_board: bool = False,
        game_numbers: Collection[int] | None = None,
    ) -> None:
        """Without `rules`, past mistakes come from any board, and other drills from the usual."""
        self._rules, self._seed, self._count = rules or player.settings.rules, seed, count
        self._any_board = rules is None or any_board
        check_reviewable(self._rules)
        self._dealer = Dealer(
            player.history.strict,
            self._rules,
            Random(seed),
            any_board=self._any_board,
            game_numbers=game_numbers,
        )
        super().__init__(_State())

    @property
    def opening(self) -> Opening:
        """It names the past games that are drawn from, since others may be played meanwhile."""
        terms = {"seed": self._seed, "count": self._count, "any_board": self._any_board}
        return {"rules": self._rules.to_json(), **terms, "game_numbers": self._dealer.game_numbers}

    def _apply(self, state: _State, command: Command, control: Control | None) -> _State:
        deal = state.deal
        if deal is None:
            return replace(state, deal=self._dealer.deal(state.last, control))
        if isinstance(command, AskHint):
            return replace(state, hints=state.hints.after(command, self.view.game, control))
        if isinstance(command, ShowSolution):
            return replace(state, hints=HintLadder.of_solution(deal.drill.rules, state.solution))
        if not isinstance(command, Guess | Resign):
            return _State(state.number + 1, state.good_answers, last=deal)
        drill, guess, answer = deal.drill, None, None
        if isinstance(command, Guess):
            guess = parse_guess(drill.rules, command.code)
            self.view.game.check_hard(guess)
            answer = drill.assess(guess, control)
        trap = drill.assess(drill.trap, control)
        is_good = bool(answer and is_close_to_best(answer.move.cost))
        return replace(
            state,
            guess=guess,
            feedback=(*_verdict(deal, answer, trap), *_on_the_trap(deal, answer, trap)),
            good_answers=state.good_answers + is_good,
            solution=steps_to_code(trap.move) if trap.mistake == "missed-win" else (),
            hints=HintLadder(),
        )

    def _describe(self, state: _State) -> DrillView:
        deal, of = state.deal, f" of {self._count}" if self._count else ""
        game = game_of(deal.drill.rules, deal.drill.rows) if deal else game_of(self._rules, ())
        view = DrillView(
            heading=f"Drill {state.number}{of}",
            awaiting=Awaiting.COMPUTER,
            allowed=frozenset([Think]),
            game=game,
            row_count=len(game.rows) + 1 if deal else 0,
        )
        if deal is None:
            return replace(view, narration=(Paragraph("Looking for a position to practise."),))
        if not state.feedback:
            view = replace(
                view,
                awaiting=Awaiting.GUESS,
                allowed=frozenset([Guess, AskHint, AskGuess, Resign]),
                narration=(
                    Paragraph(_question(deal, state.last)),
                    Paragraph(unseen_rules(game.rules), "quiet"),
                ),
            )
            return view.with_hints(state.hints)
        so_far = "" if state.number == self._count else " so far"
        tally = f"Good answers{so_far}: {state.good_answers} of {state.number}."
        view = replace(
            view, pending=state.guess, narration=(*state.feedback, Paragraph(tally, "quiet"))
        )
        if number := deal.game_number:
            link = GameLink(f"Review game {number}", number, len(game.rows) + 1)
            view = replace(view, can_review=True, past_game=link)
        view = with_next_step(view, "drill", state.number, self._count)
        if state.hints.page:
            return replace(view, narration=(), pending=None).with_hints(state.hints)
        return replace(view, allowed=view.allowed | {ShowSolution}) if state.solution else view


def _question(deal: Deal, last: Deal | None) -> str:
    row = len(deal.drill.rows) + 1
    if deal.game_number and row == 1:
        return f"In your game {deal.game_number}, the first guess was weak. How would you open now?"
    if deal.game_number:
        return f"In your game {deal.game_number}, row {row} went wrong. What would you play now?"
    question = f"What would you play in row {row}?"
    if last and last.game_number and last.drill.kind == deal.drill.kind:
        return f"This is a new game, in a position like the last. {question}"
    return f"Here is a game under way. {question}"


def _verdict(deal: Deal, answer: Assessment | None, trap: Assessment) -> Iterator[Paragraph]:
    """The verdict, its reason and a best guess. There is no answer after Resign."""
    move, mistake = (answer or trap).move, answer and answer.mistake
    guess, best, hedge = move.drawn_guess, trap.move.drawn_best, probably(move.proved)
    why_best = move.merit_of(trap.move.best)
    if answer is None:
        yield _said(f"I would play {best}. {why_best}", tone="strong")
    elif not mistake:
        yield _said(f"Well done: {guess} is {hedge}a best guess.", tone="praise")
        yield _said(move.merit_of(move.guess))
    elif is_close_to_best(move.cost):
        yield _said(f"Well done: {guess} is {hedge}nearly the best guess.", tone="praise")
        yield _said(f"{best} is {hedge}a little better. {why_best}")
    else:
        fits = f"{guess} could have won, but there is {hedge}a better guess."
        yield _said(fits if move.can_win(move.guess) else answer.verdict, tone="strong")
        yield _said(answer.reason)
        if best not in say(answer.reason).marked:
            yield _said(f"A better guess is {hedge}{best}. {why_best}")
        yield _said(MISTAKES[mistake].worded(deal.drill.rules).advice, tone="quiet")


def _on_the_trap(deal: Deal, answer: Assessment | None, trap: Assessment) -> Iterator[Paragraph]:
    """Someone who has just made a mistake of their own is not told of a made-up one as well."""
    if trap.mistake in (None, "missed-win"):  # the latter's reason says nothing of the trap itself
        return
    if not deal.game_number:
        if answer is None or is_close_to_best(answer.move.cost):
            yield _said(f"The trap is {trap.move.drawn_guess}.", trap.reason)
    elif answer and answer.move.guess == trap.move.guess:
        yield _said("You played the same guess in the game.")
    elif answer is None or answer.mistake != trap.mistake:
        yield _said(f"In your game you played {trap.move.drawn_guess}.", trap.reason)


def _said(*texts: str, tone: Tone = "") -> Paragraph:
    return Paragraph(say(*texts), tone)


def _is_slow(game: GradedGame) -> bool:
    rules = game.record.game.rules
    return rules.secret_count > (_MOST_LISTED_SECRETS if rules.codes else _MOST_SECRETS)


class Dealer:
    """Games are drawn first, and graded only if they lack a grade. So a long history costs no
    time, and a seed deals the same drills however many games have been graded."""

    def __init__(
        self,
        history: History,
        rules: Rules,
        rng: Random,
        *,
        any_board: bool,
        game_numbers: Collection[int] | None = None,
    ) -> None:
        """`rules` are for new drills that follow no past mistake."""
        self.game_numbers = game_numbers  # of the games to draw from, or all until the first deal
        self._history, self._rules, self._any_board, self._rng = history, rules, any_board, rng
        self._spare: deque[PastMistake] = deque()  # the lesser mistakes of games already drawn
        self._dealt: set[object] = set()

    def deal(self, last: Deal | None, control: Control | None) -> Deal:
        if last and last.game_number and (drill := self._like(last.drill, control)):
            return Deal(drill)
        if past := self._next_mistake(control):
            game, row = past.game, past.row
            drill = Drill(game.rules, game.rows[: row - 1], past.kind, game.rows[row - 1].guess)
            return Deal(drill, past.number)
        # New drills go round the kinds, so that each comes up in a short session.
        self._kinds.rotate(-1)
        return Deal(new_drill(self._rules, self._kinds[-1], self._rng, control))

    def _like(self, drill: Drill, control: Control | None) -> Drill | None:
        try:
            return new_drill(drill.rules, drill.kind, self._rng, control)
        except NoAnswerError:
            return None

    @cached_property
    def _kinds(self) -> deque[str]:
        return deque(self._rng.sample(KINDS, len(KINDS)))

    @cached_property
    def _games(self) -> deque[GradedGame]:
        try:
            stored = stored_games(self._history)
        except HistoryError:
            return deque()
        games = [
            game
            for game in stored
            if (self.game_numbers is None or game.number in self.game_numbers)
            and (self._any_board or rules_key(game.record.game.rules) == rules_key(self._rules))
        ]
        self.game_numbers = [game.number for game in games]
        self._rng.shuffle(games)
        # A short game could give no drill but its opening, which is the slowest row to grade.
        games = [game for game in games if not _is_slow(game) or len(game.record.game.rows) > 2]
        return deque(sorted(games, key=_is_slow))

    def _next_mistake(self, control: Control | None) -> PastMistake | None:
        for _ in range(min(_MOST_GAMES_SEARCHED, len(self._games))):
            graded = grade_more(self._history, [self._games.popleft()], control)
            mistakes = [*filter(self._claim, past_mistakes(graded))]
            if mistakes:
                mistakes.sort(key=lambda mistake: mistake.cost)
                worst = mistakes.pop()
                self._spare.extend(mistakes)
                return worst
        return self._spare.popleft() if self._spare else None

    def _claim(self, mistake: PastMistake) -> bool:
        """Whether the mistake is worth a drill, in a position that has not been taken before."""
        game, row = mistake.game, mistake.row
        if mistake.is_excused:
            return False
        # All the rows of a game that miss its certain code count as one position.
        rows = game.rows if mistake.kind == "missed-win" else game.rows[: row - 1]
        is_new = (game.rules, rows) not in self._dealt
        self._dealt.add((game.rules, rows))
        return is_new
