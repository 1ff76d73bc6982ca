"""The command that grades one game, or a file of many: review."""

import json
from collections.abc import Iterator
from dataclasses import asdict

import click

from keypeg.cli.board_options import (
    board_options,
    board_was_given,
    check_input_is_free,
    other_board_advice,
)
from keypeg.cli.options import FILE, json_option, option
from keypeg.cli.row_arguments import CommandWithRows, note_unread_input, read_rows, rows_options
from keypeg.core.errors import MalformedError
from keypeg.core.rules import Rules
from keypeg.core.text import printable
from keypeg.engine.control import Control
from keypeg.game import check_row_number, game_of
from keypeg.history.store import History, own_history_path
from keypeg.play.sessions.commands import Guess
from keypeg.reading.codes import parse_guess
from keypeg.reading.elsewhere import read_answer
from keypeg.ui.line.console import conversation
from keypeg.ui.status import STATUS
from keypeg.ui.streams import echo, is_interactive, warn

_MOST_ERRORS_SHOWN = 10


@click.command("review", cls=CommandWithRows)
@rows_options
@option("--secret", metavar="CODE", help="Work the scores out, so that a ROW may be a guess.")
@option("--number", type=int, metavar="N", help="Review game N of keypeg history.")
@option("--retry", metavar="GUESS", help="Compare this guess with the move that cost most.")
@option("--row", type=int, metavar="N", help="Retry this row, and not the one that cost most.")
@option(
    "--games",
    type=FILE,
    metavar="FILE",
    help="Grade games or chats, one a line; - is standard input.",
)
@json_option
@board_options
def review_command(
    rules: Rules,
    row_arguments: tuple[str, ...],
    file: str | None,
    secret: str | None,
    number: int | None,
    retry: str | None,
    row: int | None,
    games: str | None,
    as_json: bool,
) -> None:
    """Grade a game: its lesson, what each guess cost, and why.

    Give the game as rows, each GUESS=SCORE, or as --secret and the guesses. With no rows, it
    takes your last finished game.

    \b
    Examples:
      keypeg review
      keypeg review --number 12 --retry 1123 --row 2
      keypeg review --preset original 1122=10 1344=01 3632=40
      keypeg review --preset words --secret guano crane float mango guano
      keypeg review --preset original --games games.jsonl --json
    """
    if games is not None:
        if row_arguments or any(given is not None for given in (file, secret, number, retry, row)):
            raise click.UsageError(
                "--games cannot go with rows, --file, --secret, --number, --retry or --row."
            )
        _review_many(rules, games, as_json)
        return
    from keypeg.play.sessions.review import ReviewSession
    from keypeg.ui.line.review_dialogue import ReviewDialogue

    notices: tuple[str, ...] = ()
    if row_arguments or file is not None:
        if number is not None:
            raise click.UsageError("Give rows or --number, not both.")
        secret = None if secret is None else read_answer(rules, secret)
        rows, notices, _ = read_rows(rules, row_arguments, file, secret)
        session = ReviewSession(game_of(rules, rows), secret)
    elif secret is not None:
        note_unread_input()
        raise click.UsageError("Give the guesses after --secret CODE, or in a --file.")
    else:
        note_unread_input()
        session = ReviewSession.of_stored(History(own_history_path(), warn), number)
        if board_was_given() and session.view.rules != rules:
            raise click.UsageError("That game was played on another board. Leave the options out.")
    # The options are checked first, because the review of an unfinished game counts as a hint.
    guess = None if retry is None else parse_guess(session.view.rules, retry)
    if row is not None:
        check_row_number(row, session.view.row_count)
    with conversation() as console:
        dialogue = ReviewDialogue(console, session)
        graded = dialogue.graded()
        tries = session.retry(row).do(Guess(guess), console.control).tries if guess else ()
        if as_json:
            extra = {"retry": asdict(tries[0])} if tries else {}
            console.show(json.dumps(graded.noting(notices).to_json() | extra))
            return
        dialogue.show()
        if tries:
            console.say("", *tries[0].sentences)
        elif (row := row or graded.lesson_row) and is_interactive():
            dialogue.offer_retry(row)


def _review_many(rules: Rules, path: str, as_json: bool) -> None:
    from keypeg.coach.many_reviews import ReviewedGame, review_games, summarize
    from keypeg.formats.games_file import game_lines
    from keypeg.ui.reports.advice import summary_lines

    if path == "-":
        check_input_is_free("the games")

    def reported(control: Control) -> Iterator[ReviewedGame]:
        errors = 0
        for game in review_games(rules, game_lines(path), control):
            errors += game.review is None
            if as_json:
                print(json.dumps(game.to_json()), flush=True)
            elif game.error and errors <= _MOST_ERRORS_SHOWN:
                control.on_notice(printable(f"Line {game.line}: {game.error}"))
            yield game

    with STATUS.reading(path):
        summary = summarize(reported(STATUS.control()))
    if not summary.games and summary.errors:
        raise MalformedError(f"No line could be graded. {other_board_advice()}".rstrip())
    if not as_json:
        echo("\n".join(summary_lines(summary)))
