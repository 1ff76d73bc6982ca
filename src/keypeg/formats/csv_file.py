"""Writing CSV whose text is still that text when a spreadsheet opens it.

Quotes do not stop a spreadsheet from running or converting a cell, and it shows a leading
apostrophe as part of the text. Brackets do stop it, and keypeg reads a code in brackets back.
"""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

# Google Sheets drops a leading apostrophe, and a cell such as #N/A becomes an error value.
_FORMULA_OR_CONSTANT = re.compile(r"[=+\-@'#\t\r].*|true|false", re.IGNORECASE | re.DOTALL)
_NUMBER_DATE_OR_TIME = re.compile(
    r"""(?=.*[0-9]) (?:
        [0-9.,:/%$€£¥()+-]
        | (?<=[0-9.]) (?: e(?=[+-]?[0-9]) | [ap]m$ )
        | (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) [a-z]*+
    )+""",
    re.IGNORECASE | re.VERBOSE,
)
# Excel shows a longer number as 1.11111E+11, and saves it so.
_NUMBER_SHOWN_AS_WRITTEN = re.compile(r"0|[1-9][0-9]{0,10}")


def write_csv_row(file: TextIO, cells: Iterable[object]) -> None:
    """Text that a spreadsheet would run or change is put in brackets. Other cells are not."""
    csv.writer(file, lineterminator="\n").writerow(map(_written, cells))


def bracketed(text: str) -> str:
    return f"[{text}]"


def _written(cell: object) -> object:
    if isinstance(cell, bool):
        return str(cell).lower()
    return bracketed(cell) if isinstance(cell, str) and _is_at_risk(cell) else cell


def _is_at_risk(text: str) -> bool:
    if _NUMBER_SHOWN_AS_WRITTEN.fullmatch(text):
        return False
    return bool(_FORMULA_OR_CONSTANT.fullmatch(text) or _NUMBER_DATE_OR_TIME.fullmatch(text))
