"""Statistics and past games as lines of text."""

from collections.abc import Iterator, Mapping

from keypeg.core.roles import Kind, Role
from keypeg.history.records import GameRecord
from keypeg.play.reports import NO_GAMES_YET, Report
from keypeg.play.wording import board_name
from keypeg.ui.reports.charts import bar_chart, can_draw_eighths, column_chart, table


def report_lines(report: Report, width: int) -> Iterator[str]:
    for title, lines, distribution, columns, _ in report.sections:
        chart = bar_chart(distribution)
        if columns:
            chart += map("".join, column_chart(columns, width - 2, blocks=can_draw_eighths()))
        if title:
            yield from ("", title)
        yield from (f"  {line}" if title else line for line in (*lines, *chart))


def history_lines(games: Mapping[int, GameRecord]) -> list[str]:
    if not games:
        return [NO_GAMES_YET]
    return table(
        ("No.", "Started", "Game", "Result", "Guesses", "Code", "Board"),
        [_history_row(number, record) for number, record in games.items()],
    )


def _way_of_playing(record: GameRecord) -> str:
    if record.kind == Kind.MATCH:
        return f"match, {record.role}"
    return record.kind if record.role == Role.BREAK and record.kind != Kind.SINGLE else record.role


def _history_row(number: int, record: GameRecord) -> tuple[object, ...]:
    return (
        number,
        record.started[:16].replace("T", " "),
        _way_of_playing(record),
        record.result + (" (aided)" if record.aids else ""),
        len(record.game.rows),
        record.shown_secret or "-",
        board_name(record.game.rules),
    )
