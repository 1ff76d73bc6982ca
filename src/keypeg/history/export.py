"""The history as CSV that a spreadsheet reads as it was written."""

import csv
from collections.abc import Mapping
from typing import TextIO

from keypeg.core.notation.rows import format_row
from keypeg.history.records import GameRecord

_HEADER = (
    *("number", "started", "kind", "role", "result", "guesses_used", "secret", "rows", "aids"),
    *("strategy", "pegs", "symbols", "repeats", "guess_repeats", "guess_limit", "scoring"),
    *("feedback", "codes", "extra_guesses", "no_leading_zero", "holes", "hard"),
)


def write_csv(games: Mapping[int, GameRecord], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(_HEADER)
    for number, record in games.items():
        rules, rows = record.game.rules, record.game.rows
        writer.writerow(
            (
                *(number, record.started, record.kind, record.role, record.result, len(rows)),
                _as_text(record.shown_secret),
                " ".join(format_row(rules, row) for row in rows),
                " ".join(sorted(record.aids)),
                *(
                    record.strategy,
                    rules.pegs,
                    _as_text(rules.symbols_without_hole),
                    str(rules.repeats).lower(),
                ),
                *(rules.guess_repeats, rules.guesses, rules.scoring),
                *(rules.feedback, len(rules.codes), len(rules.extra_guesses)),
                *(str(rules.no_leading_zero).lower(), rules.holes, str(rules.hard).lower()),
            )
        )


def _as_text(code: str | None) -> str:
    """Brackets stop a spreadsheet from taking 0123 for a number, and keypeg reads them back."""
    return f"[{code}]" if code else ""
