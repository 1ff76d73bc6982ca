"""A quick history keeps its file open, and must still see what becomes of that file."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from keypeg.history.store import History


@pytest.fixture
def quick(tmp_path):
    history = History(tmp_path / "history", lambda _: None, is_quick=True)
    history.remember("name", "first")
    assert history.setting("name") == "first"
    return history


def test_another_writer_is_neither_locked_out_nor_missed(quick, tmp_path):
    History(tmp_path / "history", print).remember("name", "second")
    assert quick.setting("name") == "second"


def test_a_file_that_is_replaced_or_removed_is_let_go(quick, tmp_path):
    History(tmp_path / "other", print).remember("name", "second")
    (tmp_path / "other").replace(tmp_path / "history")
    assert quick.setting("name") == "second"
    (tmp_path / "history").unlink()
    assert quick.setting("name") is None
    quick.remember("name", "third")
    assert History(tmp_path / "history", print).setting("name") == "third"


def test_a_file_that_is_damaged_in_place_is_set_aside(quick, tmp_path):
    (tmp_path / "history").write_bytes(b"not a database" * 1000)
    quick.remember("name", "second")
    assert quick.setting("name") == "second"
    assert len([*tmp_path.glob("history.damaged-*")]) == 1


def test_threads_do_not_share_a_transaction(quick):
    def write_and_read(number):
        quick.remember(str(number), number)
        return quick.setting(str(number))

    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(write_and_read, range(60))] == [*range(60)]
