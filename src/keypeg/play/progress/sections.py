"""The part of the statistics that is about getting better, in words and charts."""

import math
from collections.abc import Iterator
from statistics import fmean

from keypeg.coach.reviews.graded_row import hedged
from keypeg.core.roles import Role
from keypeg.core.text import counted
from keypeg.play.progress.costs import FEWEST_FOR_A_TREND, BoardCosts
from keypeg.play.progress.grading import LATEST_GAMES
from keypeg.play.progress.mistakes import total_cost, worded
from keypeg.play.progress.summary import Coverage, ProgressSummary
from keypeg.play.reports import Chart, Section
from keypeg.play.wording import board_name

_MOST_CHARTS, _MOST_COLUMNS, _MOST_KINDS = 3, 30, 3
_WHAT_COST_IS = "Cost is the guesses that your choices added, luck aside. The best is 0."
_VERDICTS = {
    "better": "You have improved: {figures}.",
    "worse": "Your play has slipped: {figures}.",
    "unclear": "There is no clear trend: {figures}. Chance alone could explain that.",
}


def progress_sections(summary: ProgressSummary) -> Iterator[Section]:
    """The first board is the one played most, and its section says what a cost is."""
    first, later = summary.boards[:1], summary.boards[1:]
    yield from (_chart_section(board, _WHAT_COST_IS) for board in first)
    if summary.coverage.graded:
        title = f"Your commonest mistakes, in {counted(summary.coverage.graded, 'game')}"
        yield Section(title, [*_mistake_lines(summary)], leads_to="drill")
    charted = [each for each in later[: _MOST_CHARTS - 1] if len(each.games) > 1]
    yield from map(_chart_section, charted)
    if others := later[len(charted) :]:
        lines = [f"{_name(board)}: {_average(board)}." for board in others]
        yield Section("Cost a game on other boards", lines)
    if lines := [*_left_out(summary.coverage)]:
        yield Section("Left out of the costs", lines)


def _name(board: BoardCosts) -> str:
    return board_name(board.rules) + (", evil codemaker" if board.role == Role.EVIL else "")


def _average(board: BoardCosts) -> str:
    return hedged(f"{board.average:.2f} in {counted(len(board.games), 'game')}", board.proved)


def _chart_section(board: BoardCosts, *notes: str) -> Section:
    title, games = f"Cost a game: {_name(board)}", board.games
    lines = [_verdict(board), *notes, f"Average: {_average(board)}."]
    if len(games) == 1:
        return Section(title, lines)
    size = math.ceil(len(games) / _MOST_COLUMNS)
    lines[-1] += f" A column is {f'the average of up to {size} games' if size > 1 else 'a game'}."
    # Columns are counted off from the newest game, so that only the oldest can be short.
    ends = reversed(range(len(games), 0, -size))
    values = [fmean(game.cost for game in games[max(0, end - size) : end]) for end in ends]
    return Section(title, lines, chart=Chart(values, games[0].started[:10], games[-1].started[:10]))


def _verdict(board: BoardCosts) -> str:
    if (trend := board.trend) is None:
        more = counted(FEWEST_FOR_A_TREND - len(board.games), "more graded game")
        return f"It takes {more} on this board to tell whether you are improving."
    after, before = (hedged(f"{cost:.2f}", board.proved) for cost in (trend.after, trend.before))
    figures = (
        f"your last {trend.games} games cost {after} each, "
        f"and the {trend.games} before them cost {before}"
    )
    return _VERDICTS[trend.direction].format(figures=figures)


def _mistake_lines(summary: ProgressSummary) -> Iterator[str]:
    if not summary.mistakes:
        yield "None: every guess was good, or the best."
        return
    for rows in list(summary.mistakes.values())[:_MOST_KINDS]:
        times = counted(len(rows), "time") if len(rows) > 1 else "once"
        cost = hedged(f"{total_cost(rows):.1f}", all(row.proved for row in rows))
        kind = worded(rows)
        yield f"{kind.name}: {times}, costing {cost} guesses."
        yield f"  {kind.advice}"
    yield "A drill lets you practise on your own mistakes."


def _left_out(coverage: Coverage) -> Iterator[str]:
    reasons = {
        "with a hint or an undo, or given up. Mistakes there still count": coverage.uncharted,
        "not graded yet. Each look at the statistics grades more": coverage.waiting,
        "too large to grade": coverage.too_large,
        f"from before your latest {LATEST_GAMES}": coverage.older,
    }
    yield from (f"{counted(games, 'game')} {why}." for why, games in reasons.items() if games)
