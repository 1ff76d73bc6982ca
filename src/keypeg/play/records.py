"""A player's statistics, as a report."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keypeg.core.roles import Role
from keypeg.core.text import counted
from keypeg.history.statistics import BoardStatistics, Statistics
from keypeg.play.series.wording import streak_line
from keypeg.play.wording import board_name

NO_GAMES_YET = "No games yet. Play one, and it will be counted here."
_ROLE_NAMES = {
    Role.BREAK: "you break the code",
    Role.EVIL: "you break the evil codemaker's code",
    Role.MAKE: "you make the code",
    Role.DUEL: "two players",
}


class Section(NamedTuple):
    title: str
    lines: Sequence[str]
    distribution: Sequence[int] = ()  # the codes broken in 1, 2, ... guesses


class Report(NamedTuple):
    title: str
    sections: Sequence[Section]


def statistics_report(statistics: Statistics) -> Report:
    """The totals, and then a section for each board and role."""
    has_played = statistics.played or statistics.unfinished
    totals = Section("", [*_totals_lines(statistics)] if has_played else [NO_GAMES_YET])
    return Report("Statistics", [totals, *map(_section, statistics.boards)])


def _section(board: BoardStatistics) -> Section:
    title = f"{board_name(board.rules)}: {_ROLE_NAMES[board.role]}"
    return Section(title, [*_record_lines(board)], board.distribution)


def _totals_lines(statistics: Statistics) -> Iterator[str]:
    played, won = statistics.played, statistics.won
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
