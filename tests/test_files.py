"""Decoding a file, and writing one whole beside other writers and after a kill."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keypeg import KeypegError
from keypeg.core.text import decode, printable
from keypeg.files import replacing

WRITER = """
import sys
from keypeg.files import replacing
with replacing(sys.argv[1], "file") as file:
    print("writing", flush=True)
    file.write(input())
"""


def write(path, text):
    with replacing(path, "file") as file:
        file.write(text)


def paused_writer(path):
    command = [sys.executable, "-c", WRITER, path]
    writer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert writer.stdout.readline() == "writing\n"
    return writer


def test_of_two_writers_in_one_process_the_last_to_finish_wins(tmp_path):
    path = tmp_path / "tree.json"
    with replacing(path, "file") as first:
        first.write("short")
        write(path, "a longer text")
        assert path.read_text() == "a longer text"
    assert path.read_text() == "short"


def test_many_threads_leave_one_whole_file(tmp_path):
    path, texts = tmp_path / "tree.json", [str(number) * 5000 for number in range(200)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda text: write(path, text), texts))
    assert path.read_text() in texts
    assert list(tmp_path.iterdir()) == [path]


def test_the_draft_of_a_killed_writer_is_cleared_and_that_of_a_live_one_is_not(tmp_path):
    path, unrelated = tmp_path / "tree.json", tmp_path / ".tree.json.mine.part"
    unrelated.touch()
    with paused_writer(path) as live, paused_writer(path) as killed:
        killed.kill()
        killed.wait()
        assert len(list(tmp_path.iterdir())) == 3
        write(path, "meanwhile")
        live.communicate("last\n")
    assert path.read_text() == "last"
    assert set(tmp_path.iterdir()) == {path, unrelated}


def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("n" * 255)
    write(path, "text")
    assert path.read_text() == "text"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_decode_alike_however_they_were_saved(encoding, ending):
    assert decode(f"café{ending}1122=10{ending}".encode(encoding)) == "café\n1122=10\n"


@given(st.binary(max_size=30))
def test_any_bytes_give_text_that_can_be_shown_or_an_error(data):
    with suppress(KeypegError):
        assert "\x1b" not in printable(decode(b"\x1b" + data))
