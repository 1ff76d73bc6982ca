"""A player's statistics, as a report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from keypeg.coach.puzzles import LEVELS
from keypeg.core.roles import Role
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.history.grades import GradedGame, count_games
from keypeg.history.puzzles import PuzzleTotals
from keypeg.history.statistics import BoardStatistics, Statistics, statistics
from keypeg.history.store import History
from keypeg.play.progress.grading import grade_more, stored_games
from keypeg.play.progress.sections import progress_sections
from keypeg.play.progress.summary import ProgressSummary
from keypeg.play.reports import NO_GAMES_YET, Report, Section
from keypeg.play.series.wording import streak_line
from keypeg.play.wording import board_name

_ROLE_NAMES = {
    Role.BREAK: "you break the code",
    Role.EVIL: "you break the evil codemaker's code",
    Role.MAKE: "you make the code",
    Role.DUEL: "two players",
}


@dataclass(frozen=True)
class Records:
    """The statistics, and the latest of the `total` games that can have a grade."""

    history: History
    statistics: Statistics
    games: Sequence[GradedGame]
    total: int

    @classmethod
    def read(cls, history: History, today: date) -> "Records":
        return cls(history, statistics(history, today), stored_games(history), count_games(history))

    @property
    def is_complete(self) -> bool:
        return all(game.grade for game in self.games)

    @property
    def progress(self) -> ProgressSummary:
        return ProgressSummary.of(self.games, self.total)

    def graded_further(self, control: Control | None = None) -> "Records":
        """This takes a few seconds, unless the records are complete."""
        return replace(self, games=grade_more(self.history, self.games, control))

    def report(self) -> Report:
        def improve(control: Control) -> Report:
            return self.graded_further(control).report()

        return Report("Statistics", [*self._sections()], None if self.is_complete else improve)

    def to_json(self) -> dict[str, Any]:
        return self.statistics.to_json() | self.progress.to_json()

    def _sections(self) -> Iterator[Section]:
        """The totals, then costs and mistakes, then puzzles, and then each board and role."""
        totals = self.statistics
        lines = [*_totals_lines(totals)]
        yield Section("", lines) if lines else Section("", [NO_GAMES_YET], leads_to="break")
        yield from progress_sections(self.progress)
        if levels := [level for level in LEVELS if level in totals.puzzles]:
            yield Section("Puzzles", [_puzzle_line(each, totals.puzzles[each]) for each in levels])
        yield from map(_section, totals.boards)


def _puzzle_line(level: str, totals: PuzzleTotals) -> str:
    solved = (
        f"solved {totals.solved:,} ({totals.first_try:,} at the first try, "
        f"{totals.with_hints:,} with hints)"
    )
    said = {solved: totals.solved, f"resigned {totals.resigned:,}": totals.resigned}
    return f"{level.capitalize()}: {', '.join(filter(said.get, said))}."


def _section(board: BoardStatistics) -> Section:
    title = f"{board_name(board.rules)}: {_ROLE_NAMES[board.role]}"
    return Section(title, [*_record_lines(board)], board.distribution)


def _totals_lines(statistics: Statistics) -> Iterator[str]:
    played, won = statistics.played, statistics.won
    if played or statistics.unfinished:
        yield f"Played {played:,}, won {won:,}, unfinished {statistics.unfinished}."
    if statistics.daily_streak.longest:
        yield streak_line(statistics.daily_streak)
    for ladder in statistics.ladders:
        start = board_name(ladder.rules)
        yield f"Highest ladder rung from {start}: {ladder.rung} ({counted(ladder.pegs, 'peg')})."


def _record_lines(board: BoardStatistics) -> Iterator[str]:
    if board.played:
        current, longest = board.streak
        yield (
            f"Without help: played {board.played:,}, won {board.won:,}. "
            f"Streak {current}; longest {longest}."
        )
    if board.aided_played:
        yield (
            f"With a hint, an undo or a given code: played {board.aided_played:,}, "
            f"won {board.aided_won:,}."
        )
    if average := _average_line(board):
        yield average


def _average_line(board: BoardStatistics) -> str | None:
    """The average number of guesses, and that of perfect play if a book has it."""
    from keypeg.engine.books.lookup import book_par

    if board.average is None:
        return None
    whose = "The computer's average" if board.role == Role.MAKE else "Average"
    line = f"{whose}: {board.average:.2f} guesses"
    if board.role != Role.EVIL and (par := book_par(board.rules)):
        line += f"; perfect play: {par:.2f}"
    return line + "."
