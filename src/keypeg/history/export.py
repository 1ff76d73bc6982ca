"""The history as CSV that a spreadsheet reads as it was written."""

from collections.abc import Mapping
from typing import TextIO

from keypeg.core.notation.rows import format_row
from keypeg.formats.csv_file import bracketed, write_csv_row
from keypeg.history.records import GameRecord

_HEADER = (
    *("number", "started", "kind", "role", "result", "guesses_used", "secret", "rows", "aids"),
    *("strategy", "pegs", "symbols", "repeats", "guess_repeats", "guess_limit", "scoring"),
    *("feedback", "codes", "extra_guesses", "no_leading_zero", "holes", "hard"),
)


def write_csv(games: Mapping[int, GameRecord], file: TextIO) -> None:
    write_csv_row(file, _HEADER)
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
            *(rules.no_leading_zero, rules.holes, rules.hard),
        )
        write_csv_row(file, cells)
