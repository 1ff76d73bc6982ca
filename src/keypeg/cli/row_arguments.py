"""The ROW arguments and `--file`, for the commands that take scored rows."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

import click

from keypeg.cli.board_options import check_input_is_free, other_board_advice, rows_text
from keypeg.cli.options import FILE, SectionedCommand, always_plain_option, stacked
from keypeg.core.errors import (
    IllegalError,
    KeypegError,
    MalformedCodeError,
    MalformedError,
    advice_of,
)
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.rules import PRESETS, Rules
from keypeg.core.text import listed
from keypeg.engine.control import Control
from keypeg.reading.codes import find_codes
from keypeg.reading.counts import ONE_NUMBER_ADVICE
from keypeg.reading.elsewhere import Source, read_elsewhere
from keypeg.reading.notation import UnclearScoreError
from keypeg.reading.rows import Reading, read_as, read_transcript
from keypeg.reading.shares import HARD_MODE, is_squares
from keypeg.reading.transcripts import Transcript, joined, transcribe
from keypeg.ui.streams import is_console, warn

_Transcriber = Callable[[Rules], Transcript]

_MARKS_LIKE_AN_OPTION = re.compile(r"(?!--$)-(?:[-.gy]+|[\W_\dgyxo]{2,})", re.IGNORECASE)
_ONLY_B = re.compile(r"[b\W]+", re.IGNORECASE)


class CommandWithRows(SectionedCommand):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A space in front keeps Click from taking the marks of `crane -Y--G` for options."""
        spaced = [f" {arg}" if _MARKS_LIKE_AN_OPTION.fullmatch(arg) else arg for arg in args]
        return super().parse_args(ctx, spaced)


rows_options = stacked(
    [
        click.argument("row_arguments", nargs=-1, metavar="[ROW]..."),
        click.option(
            "--file",
            type=FILE,
            metavar="FILE",
            help="Read rows from a file, one a line; - is standard input.",
        ),
        always_plain_option,
    ]
)


def read_rows(
    rules: Rules, row_arguments: Sequence[str], file: str | None, secret: str | None = None
) -> Reading:
    """The file's rows, then the arguments'. How they were read is told on standard error."""
    if file is None and not row_arguments:
        note_unread_input()
    if file == "-":
        check_input_is_free("the rows")
    text = None if file is None else rows_text(file)
    sources = [row_arguments] if text is None else _with_file(text, row_arguments)

    def typed_under(rules: Rules) -> Transcript:
        return joined(*(transcribe(rules, source) for source in sources))

    try:
        reading = read_elsewhere(rules, *sources, secret=secret)
    except (MalformedError, IllegalError) as error:
        if advice := _word_game_advice(rules, typed_under):
            raise error.saying(advice) from None
        advice = _other_option(error, row_arguments, file)
        advice = advice or _other_rules(rules, typed_under, error)
        if not advice and ONE_NUMBER_ADVICE in str(error):
            advice = advice_of(ONE_NUMBER_ADVICE)
        raise error.saying(f"{error} {advice}".rstrip()) from None
    for notice in reading.notices:
        warn(f"{notice} {advice_of(notice)}".rstrip())
    is_easy = rules.feedback_rule.gives_marks and not rules.rows_bind_guesses
    if is_easy and re.search(HARD_MODE, text or ""):
        warn("The * means hard mode. To keep to it, use --wordle-hard.")
    if reading.rows and not reading.is_plain:
        warn(read_as(rules, reading.rows))
    return reading


def _with_file(text: str, row_arguments: Sequence[str]) -> list[Source]:
    """The words that a shared grid leaves out may be the arguments, and are then read with it."""
    if any(map(is_squares, text.splitlines())) and all(map(str.isalpha, row_arguments)):
        return ["\n".join([text, "", *row_arguments])]
    return [text, row_arguments]


def _word_game_advice(rules: Rules, typed_under: _Transcriber) -> str:
    """Name the preset with a list on which rows that a board of pegs refused can all be read.

    Words that the board's own symbols spell were meant for it, and are refused for another reason.
    """
    if rules.codes:
        return ""
    names = [name for name, preset in PRESETS.items() if preset.codes]
    for name, feedback in product(names, ("marks", rules.feedback)):
        with suppress(KeypegError):
            board = PRESETS[name].vary(feedback=feedback)
            rows = read_transcript(board, typed_under(board)).rows
            if not all(find_codes(rules, row.guess) for row in rows):
                return f"For a word game, use --preset {name}, or --codes for a list of words."
    return ""


def _other_option(error: KeypegError, row_arguments: Sequence[str], file: str | None) -> str:
    """Name the option that was left out, if what was refused is a file or of another board."""
    if any(name.endswith(".jsonl") for name in (file or "", *row_arguments)):
        return "To grade a file of games, use review --games."
    if isinstance(error, MalformedError) and any(map(os.path.isfile, row_arguments)):
        return "To read rows from a file, use --file."
    return other_board_advice() if isinstance(error, MalformedCodeError) else ""


def _other_rules(rules: Rules, typed_under: _Transcriber, error: KeypegError) -> str:
    """Name any way of scoring under which rows that were refused can be read, and all fit."""
    from keypeg.coach.repairs import other_scorings
    from keypeg.ui.reports.advice import option_advice

    try:
        typed = typed_under(rules)
        only_b = any(_ONLY_B.fullmatch(str(row.score)) for row in typed.rows)
        if isinstance(error, UnclearScoreError) and (only_b or rules.feedback_rule.gives_marks):
            return ""  # another rule would take an unclear B, as in `bbbbb`, for a black key peg
        others = other_scorings(rules, read_transcript(rules, typed, checks=False).rows, Control())
    except KeypegError:  # the scores are not even written as this rule's are
        others = []
    if not others:
        return _feedback_that_reads(rules, typed_under)
    return " ".join([*(other.sentence for other in others), *option_advice(rules, others)])


def _feedback_that_reads(rules: Rules, typed_under: _Transcriber) -> str:
    from keypeg.coach.repairs import has_code

    options = []
    for name, feedback in FEEDBACK_RULES.items():
        with suppress(KeypegError):
            other = replace(rules, feedback=name)
            if has_code(other, read_transcript(other, typed_under(other)).rows, Control()):
                options.append(f"--feedback {name} ({feedback.summary})")
    return f"All the rows fit under {listed(options, 'or')}." if options else ""


def note_unread_input() -> None:
    """Rows that are piped in without `--file -` would otherwise be ignored in silence."""
    with suppress(OSError, ImportError):
        from fcntl import ioctl
        from termios import FIONREAD

        if not is_console(sys.stdin) and any(ioctl(sys.stdin, FIONREAD, bytes(4))):
            warn("Standard input is not read. To take rows from it, add --file -.")
