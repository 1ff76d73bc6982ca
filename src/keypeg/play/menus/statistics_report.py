"""A player's statistics, in words and charts."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import fmean
from typing import Any

from keypeg.coach.graded_row import skill_for
from keypeg.coach.puzzles import LEVELS
from keypeg.coach.wording import broken, hedged, marked
from keypeg.core.roles import CODEMAKERS, Role
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.history.grades import GradedGame, count_own_games
from keypeg.history.statistics import BoardStatistics, PuzzleTotals, Statistics, statistics
from keypeg.history.store import History
from keypeg.play.display.boards import board_title
from keypeg.play.display.narration import NO_GAMES_YET, Chart, GameLink, Report, Section
from keypeg.play.display.vocabulary import reworded
from keypeg.play.menus.past_games import friendly_date
from keypeg.play.progress import (
    FEWEST_FOR_A_TREND,
    LATEST_GAMES,
    BoardCosts,
    Coverage,
    GameCost,
    ProgressSummary,
    grade_more,
    stored_games,
    worded,
)

_MOST_CHARTS, _MOST_COLUMNS, _MOST_KINDS = 3, 30, 3
_FEWEST_BARS = 6
_VERDICTS = {
    "better": "You have improved: {figures}.",
    "worse": "Your play has slipped: {figures}.",
    "unclear": "No clear trend yet: {figures}.",
}

_ROLE_NAMES = {
    Role.BREAK: "you break the code",
    Role.EVIL: "you break the evil codemaker's code",
    Role.MAKE: "you make the code",
    Role.DUEL: "two people at this device",
}


@dataclass(frozen=True)
class Records:
    """The statistics, and the latest of the `total` games that can have a grade."""

    history: History
    statistics: Statistics
    games: Sequence[GradedGame]
    total: int
    today: date

    @classmethod
    def read(cls, history: History, today: date) -> "Records":
        totals = statistics(history, today)
        return cls(history, totals, stored_games(history), count_own_games(history), today)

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
        """The totals, then skill and mistakes, then puzzles, and then each board and role."""
        totals, progress = self.statistics, self.progress
        yield _totals_section(totals)
        yield from _progress_sections(progress, self.today)
        if levels := [level for level in LEVELS if level in totals.puzzles]:
            yield Section("Puzzles", [_puzzle_line(each, totals.puzzles[each]) for each in levels])
        for place, board in enumerate(totals.boards):
            yield _board_section(board)._replace(is_minor=place > 0)
        if lines := [*_left_out(progress.coverage)]:
            yield Section("Not counted in your skill", lines, is_minor=True)


def _totals_section(totals: Statistics) -> Section:
    if not (totals.played or totals.unfinished):
        return Section("", [NO_GAMES_YET], leads_to="break")
    # Nothing says which of two people at one device is the player, so their games stand apart.
    shared = sum(board.all_played for board in totals.boards if board.role == Role.DUEL)
    figures = {"played": totals.played - shared, "won": totals.won}
    if under_way := totals.games_under_way:
        figures["unfinished"] = under_way
    lines = []
    if made := [board for board in totals.boards if board.role in CODEMAKERS and board.all_played]:
        games = counted(sum(board.all_played for board in made), "game")
        are_words = all(board.rules.code_noun == "word" for board in made)
        role = "chose the word" if are_words else "made the code"
        lines.append(f"That includes {games} in which you {role}.")
    if shared:
        lines.append(f"Not counted here: {counted(shared, 'game')} between two players.")
    for daily, (current, longest) in totals.daily_streaks.items():
        if longest:
            figures[f"{daily.prefix}streak"] = current
            lines.append(f"Longest {daily.prefix}streak: {counted(longest, 'day')}.")
    lines += [
        f"Best ladder from {board_title(ladder.rules)}: "
        f"{counted(ladder.rung, 'rung')} ({counted(ladder.pegs, 'peg')})."
        for ladder in totals.ladders
    ]
    return Section("", lines, leads_to="games", figures=_written(figures))


def _written(figures: Mapping[str, int]) -> list[tuple[str, str]]:
    return [(name, f"{figure:,}") for name, figure in figures.items()]


def _progress_sections(summary: ProgressSummary, today: date) -> Iterator[Section]:
    """The first board is the one played most."""
    first, later = summary.boards[:1], summary.boards[1:]
    yield from (_skill_section(board, today) for board in first)
    # Games with help, or that were given up, earn no praise for having no mistake.
    if (mistakes := [*_mistake_lines(summary)]) or first:
        yield Section("Your commonest mistakes", mistakes or ["None so far."], leads_to="drill")
    charted = [each for each in later[: _MOST_CHARTS - 1] if len(each.games) > 1]
    yield from (_skill_section(board, today) for board in charted)
    if others := later[len(charted) :]:
        lines = [
            f"{_name(board)}: {hedged(str(_skill(board.games)), board.proved)} "
            f"in {counted(len(board.games), 'game')}."
            for board in others
        ]
        yield Section("Skill on other boards", lines, is_minor=True)


def _name(board: BoardCosts) -> str:
    title = board_title(board.rules)
    if board.role == Role.EVIL:
        return reworded(board.rules, "{}, evil codemaker", title)
    return title


def _skill(games: Sequence[GameCost]) -> int:
    """The skill score for their average cost."""
    return skill_for(fmean(game.cost for game in games))


def _skill_section(board: BoardCosts, today: date) -> Section:
    games = board.games
    best = min(reversed(games), key=lambda game: game.cost)
    figures = [
        (name, marked(str(_skill(some)), all(game.proved for game in some)))
        for name, some in (("overall", games), ("latest", games[-1:]), ("best", [best]))
    ]
    link = GameLink(f"Your best: game {best.number}", best.number)
    section = Section(f"Skill: {_name(board)}", [_verdict(board), link], figures=figures)
    if len(games) == 1:
        return section._replace(figures=figures[:1])
    size = math.ceil(len(games) / _MOST_COLUMNS)
    # Columns are counted off from the newest game, so that only the oldest can be short.
    ends = reversed(range(len(games), 0, -size))
    values = [_skill(games[max(0, end - size) : end]) for end in ends]
    start, end = (friendly_date(game.started, today) for game in (games[0], games[-1]))
    legend = [f"  A column stands for {size} games."] if size > 1 else []
    lines = [*legend, *section.lines]
    return section._replace(lines=lines, chart=Chart(values, start, end, top=100))


def _verdict(board: BoardCosts) -> str:
    if (trend := board.trend) is None:
        more = counted(FEWEST_FOR_A_TREND - len(board.games), "more game")
        return f"It takes {more} to tell whether you are improving."
    after, before = (
        hedged(str(skill_for(cost)), board.proved) for cost in (trend.after, trend.before)
    )
    figures = (
        f"{after} in your last {trend.games} games, after {before} in the {trend.games} before"
    )
    return _VERDICTS[trend.direction].format(figures=figures)


def _mistake_lines(summary: ProgressSummary) -> Iterator[str | GameLink]:
    kinds = ([row for row in rows if not row.is_excused] for rows in summary.mistakes.values())
    for rows in sorted(filter(None, kinds), key=len, reverse=True)[:_MOST_KINDS]:
        kind, worst = worded(rows), max(rows, key=lambda row: row.cost)
        times = {1: "Once", 2: "Twice"}.get(len(rows), f"{len(rows):,} times")
        yield f"{times}, a guess {kind.fault}."
        yield f"  {kind.advice}"
        yield GameLink(f"See game {worst.number}, row {worst.row}", worst.number, worst.row)


def _left_out(coverage: Coverage) -> Iterator[str]:
    reasons = {
        "with a hint or an undo, or given up": coverage.uncharted,
        "not graded yet": coverage.waiting,
        "too large to grade": coverage.too_large,
        f"from before your latest {LATEST_GAMES}": coverage.older,
    }
    yield from (f"{counted(games, 'game')} {why}." for why, games in reasons.items() if games)


def _puzzle_line(level: str, totals: PuzzleTotals) -> str:
    solved = (
        f"solved {totals.solved:,} ({totals.first_try:,} at the first try, "
        f"{totals.with_hints:,} with hints)"
    )
    said = {solved: totals.solved, f"resigned {totals.resigned:,}": totals.resigned}
    return f"{level.capitalize()}: {', '.join(filter(said.get, said))}."


def _board_section(board: BoardStatistics) -> Section:
    """Aided games count as played and won, so that the boards add up to the totals."""
    noun = board.rules.code_noun
    title = f"{board_title(board.rules)}: {reworded(board.rules, _ROLE_NAMES[board.role])}"
    current, longest = board.streak
    figures = {"played": board.all_played}
    if board.role == Role.DUEL:
        figures[broken(board.rules)] = board.all_won
    else:
        figures |= {"won": board.all_won, "streak": current, "best streak": longest}
    lines = [*filter(None, [_average_line(board)])]
    if board.aided_played:
        lines.append(
            f"  {counted(board.aided_played, 'game')} had a hint, an undo or a given {noun}. "
            "Such games add nothing to the streak or the average."
        )
    section = Section(title, lines, board.distribution, figures=_written(figures))
    return _as_in_word_games(section, board) if noun == "word" else section


def _as_in_word_games(section: Section, board: BoardStatistics) -> Section:
    """Their players know a rate of wins, and a bar for each of six guesses."""
    played, won, *streaks = section.figures
    rate = ("win rate", f"{board.all_won / max(1, board.all_played):.0%}")
    empty = [0] * (min(board.rules.guesses, _FEWEST_BARS) - len(board.distribution))
    bars = board.distribution and (*board.distribution, *empty)
    return section._replace(figures=[played, won, rate, *streaks], distribution=bars)


def _average_line(board: BoardStatistics) -> str | None:
    """The average number of guesses, and that of perfect play if a book has it."""
    from keypeg.engine.books.book import book_par

    if board.average is None:
        return None
    whose = "The computer's average" if board.role == Role.MAKE else "Average"
    line = f"{whose}: {board.average:.2f} guesses"
    if board.role != Role.EVIL and (par := book_par(board.rules)):
        line += f"; perfect play: {par:.2f}"
    return line + "."
