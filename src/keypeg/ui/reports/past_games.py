"""The statistics and the history, as plain lines and as CSV."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TextIO

from keypeg.core.roles import Kind, Role
from keypeg.formats.csv_file import bracketed, write_csv_row
from keypeg.history.grades import GradedGame
from keypeg.history.records import GameRecord
from keypeg.play.display.boards import board_phrase, preset_of
from keypeg.play.display.narration import NO_GAMES_YET, GameLink, Report
from keypeg.play.menus.past_games import written_skill
from keypeg.reading.rows import format_row
from keypeg.ui.reports.tables import bar_chart, can_draw_eighths, column_chart, table

_CSV_COLUMNS = (
    *("number", "started", "kind", "role", "result", "guesses_used", "secret", "rows", "aids"),
    *("strategy", "pegs", "symbols", "repeats", "guess_repeats", "guess_limit", "scoring"),
    *("feedback", "codes", "extra_guesses", "no_leading_zero", "holes", "hard", "wordle_hard"),
    "ignore_accents",
)


def report_lines(report: Report, width: int) -> Iterator[str]:
    for section in report.sections:
        lines = [line.text + "." if isinstance(line, GameLink) else line for line in section.lines]
        lines = [*filter(None, [section.figures_line]), *lines, *bar_chart(section.distribution)]
        if section.chart:
            lines += map("".join, column_chart(section.chart, width - 2, blocks=can_draw_eighths()))
        if section.title:
            yield from ("", section.title)
        yield from (f"  {line}" if section.title else line for line in lines)


def history_lines(games: Sequence[GradedGame]) -> list[str]:
    if not games:
        return [NO_GAMES_YET]
    return table(
        ("No.", "Started", "Game", "Result", "Guesses", "Code", "Skill", "Board"),
        [*map(_history_row, games)],
    )


def _history_row(game: GradedGame) -> tuple[object, ...]:
    number, record, _ = game
    return (
        number,
        record.started[:16].replace("T", " "),
        _way_of_playing(record),
        record.result + (" (aided)" if record.aids else ""),
        len(record.game.rows),
        record.shown_secret or "-",
        written_skill(game) or "-",
        preset_of(record.game.rules) or board_phrase(record.game.rules),
    )


def _way_of_playing(record: GameRecord) -> str:
    if record.kind == Kind.MATCH:
        return f"match, {record.role}"
    return record.kind if record.role == Role.BREAK and record.kind != Kind.SINGLE else record.role


def write_csv(games: Mapping[int, GameRecord], file: TextIO) -> None:
    write_csv_row(file, _CSV_COLUMNS)
    for number, record in games.items():
        rules, rows, secret = record.game.rules, record.game.rows, record.shown_secret
        cells = (
            *(number, record.started, record.kind, record.role, record.result, len(rows)),
            secret and bracketed(secret),
            " ".join(format_row(rules, row) for row in rows),
            " ".join(sorted(record.aids)),
            *(record.strategy, rules.pegs, bracketed(rules.symbols_without_hole), rules.repeats),
            *(rules.guess_repeats, rules.guesses, rules.scoring),
            *(rules.feedback, len(rules.codes), len(rules.extra_guesses)),
            *(rules.no_leading_zero, rules.holes, rules.hard, rules.wordle_hard),
            rules.ignore_accents,
        )
        write_csv_row(file, cells)
