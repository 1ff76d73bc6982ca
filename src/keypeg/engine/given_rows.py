"""Reading the rows that a caller gives to the library, quickly where they are written plainly."""

import warnings
from collections.abc import Iterable

from keypeg.core.notation.rows import Reading, RowLike
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.formats.rows.plain import plain_rows


def read_rows(rules: Rules, rows: Iterable[RowLike]) -> Reading:
    """One string is read as a rows file is, and a list as a command's arguments are."""
    if (read := plain_rows(rules, rows)) and _is_known_to_fit(rules, read):
        return Reading(read)
    from keypeg.formats.rows.file import drafts_of_list, parse_row_file, read_drafts

    if isinstance(rows, str):
        return parse_row_file(rules, rows)
    return read_drafts(rules, drafts_of_list(rules, rows))


def read_rows_with_warnings(rules: Rules, rows: Iterable[RowLike]) -> tuple[Row, ...]:
    """For a function whose result has no room for notices."""
    reading = read_rows(rules, rows)
    for notice in reading.notices:
        warnings.warn(notice, stacklevel=3)
    return reading.rows


def _is_known_to_fit(rules: Rules, rows: tuple[Row, ...]) -> bool:
    """If some code fits all the rows, then each score is one that its guess can get."""
    from keypeg.engine.caches.score_matrix import score_matrix

    matrix = score_matrix(rules)
    return matrix is not None and len(matrix.fitting(rows)) > 0
