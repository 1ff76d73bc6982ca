"""Choosing the next drill: one of the player's past mistakes, and then a new one like it."""

from collections import deque
from collections.abc import Collection
from functools import cached_property
from random import Random
from typing import NamedTuple

from keypeg.coach.drills import KINDS, Drill, new_drill
from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.engine.caches.store import rules_key
from keypeg.engine.control import Control
from keypeg.history.database import HistoryError
from keypeg.history.grades import GradedGame
from keypeg.history.store import History
from keypeg.play.progress.grading import grade_more, stored_games
from keypeg.play.progress.mistakes import PastMistake, past_mistakes

# Games on boards with more secrets than this come last, because they are slow to grade.
_MOST_SECRETS = 40_000
_MOST_GAMES_SEARCHED = 25


class Deal(NamedTuple):
    drill: Drill
    game_number: int | None = None  # of the past game that it comes from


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
        return deque(sorted(games, key=lambda g: g.record.game.rules.secret_count > _MOST_SECRETS))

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
        # The guess that ended a game won it, or had to try to, whatever it cost on average.
        if game.over and row == len(game.rows):
            return False
        # All the rows of a game that miss its certain code count as one position.
        rows = game.rows if mistake.kind == "missed-win" else game.rows[: row - 1]
        is_new = (position := (game.rules, rows)) not in self._dealt
        self._dealt.add(position)
        return is_new
