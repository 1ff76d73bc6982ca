"""The commands about one guess: hint and score."""

import json
from dataclasses import replace

import click

from keypeg import library
from keypeg.cli.board_options import board_options
from keypeg.cli.front_end import front_end, local_player
from keypeg.cli.options import (
    SectionedCommand,
    StrategyName,
    always_plain_option,
    json_option,
    option,
    printing_aside,
    strategy_option,
)
from keypeg.cli.row_arguments import CommandWithRows, read_rows, rows_options
from keypeg.core.rules import Rules
from keypeg.ui.status import STATUS
from keypeg.ui.streams import echo, is_interactive, warn


@click.command("hint", cls=CommandWithRows)
@rows_options
@option("--list", "list_all", is_flag=True, help="List every code that is still possible.")
@strategy_option("How to choose the guess", StrategyName(for_hints=True), default="auto")
@json_option
@board_options
def hint_command(
    rules: Rules,
    row_arguments: tuple[str, ...],
    file: str | None,
    list_all: bool,
    strategy: str,
    as_json: bool,
) -> None:
    """Say what is possible, the best next guess, and why.

    A ROW is GUESS=SCORE. 1122=10 means that 1122 had one peg exact and none misplaced. If no code
    fits the rows, it says which score could be wrong.

    With no rows, it asks for them one by one, as an assistant beside a physical board.

    \b
    Examples:
      keypeg hint 1122=10 1344=01
      keypeg hint --preset bulls 0123=1A1B --strategy knuth
      keypeg hint --preset words crane=--GG-
      keypeg hint --symbols RGBYOP --file rows.csv --list
    """
    has_request = row_arguments or file is not None or as_json or list_all
    if not has_request and is_interactive():
        from keypeg.play.sessions.assistant import AssistantSession

        front_end(plain=True).play(local_player(), AssistantSession(rules, strategy))
        return
    from keypeg.coach.hints import hint_elsewhere
    from keypeg.coach.rarer_words import Answers

    rows, notices, _ = read_rows(rules, row_arguments, file)
    answers = Answers(rules, rows, STATUS.control())
    with printing_aside():
        codes = answers.candidates.codes() if list_all else None
        advice = hint_elsewhere(answers, strategy)
    for notice in advice.notices:
        warn(notice)
    advice = replace(advice, notices=(*notices, *advice.notices))
    if as_json:
        echo(json.dumps(advice.to_json() | ({"codes": codes} if codes else {})))
    else:
        from keypeg.ui.reports.advice import hint_lines, known_lines

        listing = ["", *codes] if codes and not advice.codes else []
        echo(*hint_lines(advice), *known_lines(advice), *listing)
    if advice.contradiction:
        click.get_current_context().exit(1)


@click.command("score", cls=SectionedCommand)
@click.argument("secret")
@click.argument("guess")
@json_option
@always_plain_option
@board_options
def score_command(rules: Rules, secret: str, guess: str, as_json: bool) -> None:
    """Print the score that a secret gives to a guess.

    \b
    Examples:
      keypeg score 1234 1122            prints 11: one exact, one misplaced
      keypeg score --preset zx 123 321  prints 31: three right, one in place
    """
    score = library.score(secret, guess, rules)
    echo(json.dumps({"score": score}) if as_json else rules.feedback_rule.write(score))
