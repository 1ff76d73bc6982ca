import csv
import io

import pytest

from keypeg.formats.csv_file import write_csv_row


def written(*cells):
    write_csv_row(file := io.StringIO(), cells)
    return next(csv.reader([file.getvalue()]))


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", "+1", "-a.py:pick", "@SUM", "'tis", "#N/A", "true", "FALSE", "0123", "00"),
        *("111111222222", "1E10", "12e+3", "1/2", "1-2", "1:23", "1.50", "12%", "$123", "(12)"),
        *("1dec", "MARCH1", "12am"),
    ],
)
def test_text_that_a_spreadsheet_would_run_or_change_is_put_in_brackets(text):
    assert written(text) == [f"[{text}]"]


@pytest.mark.parametrize(
    "text",
    [
        *("", "0", "1123", "11111222223", "crane", "march", "RGBY", "12AB", "E123", "1_23", "❤💙"),
        *("[0123]", "0123=11 4567=40", "1 6 62", "2025-03-01T12:00:00+00:00", "mine.py:pick2"),
    ],
)
def test_other_text_is_left_as_it_is(text):
    assert written(text) == [text]


def test_numbers_and_truth_values_are_not_text():
    assert written(-1, 2.5, 10**12, True, None) == ["-1", "2.5", "1000000000000", "true", ""]
