"""The commands that read the history: stats and history."""

import json
import sys
from datetime import date

import click

from keypeg.cli.options import always_plain_option, json_option, option
from keypeg.history.grades import page_of_games
from keypeg.history.store import History, own_history_path
from keypeg.play.series import Plan
from keypeg.play.sharing import stored_result
from keypeg.ui.line.console import Console
from keypeg.ui.reports.past_games import history_lines, report_lines, write_csv
from keypeg.ui.reports.tables import line_to_copy
from keypeg.ui.streams import echo, warn, write_utf8


@click.command("stats")
@option("--grade-all", is_flag=True, help="Grade all the games that wait, however long it takes.")
@json_option
@always_plain_option
def stats_command(grade_all: bool, as_json: bool) -> None:
    """Show your totals, streaks, progress and commonest mistakes.

    \b
    Examples:
      keypeg stats
      keypeg stats --json
    """
    from keypeg.play.menus.statistics_report import Records

    console = Console()
    records = Records.read(History(own_history_path(), warn), date.today())
    records = records.graded_further(console.control)
    while grade_all and not records.is_complete:
        records = records.graded_further(console.control)
    if as_json:
        echo(json.dumps(records.to_json()))
    else:
        console.say(*report_lines(records.report(), console.width))
        if not records.is_complete:
            console.warn("To grade all the games that wait, run keypeg stats --grade-all.")


@click.command("history")
@option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N games.")
@option("--csv", "as_csv", is_flag=True, help="Print CSV, one game a row.")
@option("--share", type=int, metavar="N", help="Print the result of game N, to paste.")
@always_plain_option
def history_command(last: int | None, as_csv: bool, share: int | None) -> None:
    """List your past games, with their numbers and your skill.

    \b
    Examples:
      keypeg history --last 10
      keypeg history --csv > games.csv
      keypeg history --share 12
    """
    history = History(own_history_path(), warn, Plan.from_json)
    if share is not None:
        if last or as_csv:
            raise click.UsageError("--share cannot go with --last or --csv.")
        echo(*map(line_to_copy, stored_result(history, share)))
        return
    if as_csv:
        write_utf8(sys.stdout)
        write_csv(history.games(last), sys.stdout)
    else:
        echo(*history_lines(page_of_games(history, last)[::-1]))
