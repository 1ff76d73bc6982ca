from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keypeg import KeypegError
from keypeg.formats.texts_file import parse_texts

EDGE, WAIT, END = "=" * 40, "!" * 40, "-" * 40
SAMPLE = f"""A note. {END}
{EDGE}
GameInfo
One
  indented
Screen 1 of 2
{WAIT}
Two
Screen 2 of 2
{WAIT}
{END}
Apology
Sorry.
{END}
{EDGE}
{END} ignored
"""


def test_items_have_pages_and_keep_their_lines():
    assert parse_texts(SAMPLE) == {
        "GameInfo": (("One\n  indented\nScreen 1 of 2", True), ("Two\nScreen 2 of 2", True)),
        "Apology": (("Sorry.", False),),
    }


def test_a_copy_without_line_breaks_reads_too():
    assert parse_texts(" ".join(SAMPLE.split())) == {
        "GameInfo": (("One indented\n\nScreen 1 of 2", True), ("Two\n\nScreen 2 of 2", True)),
        "Apology": (("Sorry.", False),),
    }


@pytest.mark.parametrize("text", ["-" * 39, "!" * 41, "=" * 80, f"a {END} b"])
def test_only_a_line_of_exactly_forty_is_a_marker(text):
    assert parse_texts(SAMPLE.replace("Sorry.", text))["Apology"] == ((text, False),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words", "line 1: no marker"),
        (f"{EDGE}\nA\ntext\n{END}\n", "line 4: no marker of exactly 40 '=' closes"),
        (f"{EDGE}\n\nA\ntext\n{EDGE}\n", "line 3: the item that begins here is not ended"),
        (f"{EDGE}\nA\n{WAIT}\n", "line 2: the item that begins here is not ended"),
        (f"{EDGE}\n{END}\n{EDGE}", "line 2: an item needs a title"),
        (f"{EDGE}\nA\n{END}\nA\n{END}\n{EDGE}", "line 4: 'A' is there twice"),
        (f"{EDGE}\nA\n{END[1:]}\nGameInfo\n{END}\n{EDGE}", "line 3: this marker has 39"),
        (f"{EDGE}\nA\n{END[1:]}\nError\n{END}\n{EDGE}", "line 3: this marker has 39"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(text, cause):
    with pytest.raises(KeypegError, match=cause):
        parse_texts(text)


@given(st.lists(st.sampled_from([EDGE, WAIT, END, "\n", "\n", " ", "Title", "\x1b"]), max_size=20))
def test_any_text_gives_harmless_items_or_an_error(parts):
    with suppress(KeypegError):
        pages = [page for item in parse_texts("".join(parts)).values() for page in item]
        assert all("\x1b" not in page.text for page in pages)
