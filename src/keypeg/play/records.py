"""A player's statistics, as a report."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from keypeg.coach.puzzles import LEVELS
from keypeg.core.roles import Role
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.history.grades import count_games
from keypeg.history.puzzles import PuzzleTotals
from keypeg.history.statistics import BoardStatistics, Statistics, statistics
from keypeg.history.store import History
from keypeg.play.progress.grading import graded_games, stored_games
from keypeg.play.progress.sections import progress_sections
from keypeg.play.progress.summary import ProgressSummary
from keypeg.play.reports import Report, Section
from keypeg.play.series.wording import streak_line
from keypeg.play.wording import board_name

NO_GAMES_YET = "No games yet. Play one, and it will be counted here."
_ROLE_NAMES = {
    Role.BREAK: "you break the code",
    Role.EVIL: "you break the evil codemaker's code",
    Role.MAKE: "you make the code",
    Role.DUEL: "two players",
}


class Records(NamedTuple):
    statistics: Statistics
    progress: ProgressSummary

    @classmethod
    def read(cls, history: History, today: date, control: Control | None = None) -> "Records":
        """Given a `control`, it first grades some more games, which may take seconds."""
        games = graded_games(history, control) if control else stored_games(history)
        return cls(statistics(history, today), ProgressSummary.of(games, count_games(history)))

    def to_json(self) -> dict[str, Any]:
        return self.statistics.to_json() | self.progress.to_json()

    def sections(self) -> Iterator[Section]:
        """The totals, then costs and mistakes, then puzzles, and then each board and role."""
        totals = self.statistics
        yield Section("", [*_totals_lines(totals)] or [NO_GAMES_YET])
        yield from progress_sections(self.progress)
        if levels := [level for level in LEVELS if level in totals.puzzles]:
            yield Section("Puzzles", [_puzzle_line(each, totals.puzzles[each]) for each in levels])
        yield from map(_section, totals.boards)


def statistics_report(history: History, today: date, control: Control | None = None) -> Report:
    """Without a `control` it is quick, and leaves the grading of games to its `complete`."""
    records = Records.read(history, today, control)
    is_complete = control or not records.progress.coverage.waiting
    complete = None if is_complete else partial(statistics_report, history, today)
    return Report("Statistics", [*records.sections()], complete)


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
        yield f"Played {board.played:,}, won {board.won:,}. Streak {current}; longest {longest}."
    if board.aided_played:
        yield (
            f"Counted apart (hints, undo or a given secret): played {board.aided_played:,}, "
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
        best = "perfect play" if par.proved else "the best play known"
        line += f"; {best}: {par.total / par.secrets:.2f}"
    return line + "."
