"""A command's sign of life, on a clock that the test moves."""

import io
import sys
import threading
from unittest.mock import patch

import pytest

from keypeg.engine import heartbeat
from keypeg.engine.control import Progress
from keypeg.ui import status as statuses


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now


class Screen(io.StringIO):
    encoding, is_terminal = "utf-8", False

    def isatty(self):
        return self.is_terminal

    def fileno(self):
        return 2

    def lines(self):
        """What is left to see, once each carriage return has had its effect."""
        seen = []
        for line in self.getvalue().split("\n"):
            text = ""
            for part in line.split("\r"):
                text = part + text[len(part) :]
            seen.append(text.rstrip())
        return seen


@pytest.fixture
def command(monkeypatch):
    """Start a command whose two streams are one screen, and return a way to let time pass."""
    clock, screen = Clock(), Screen()
    monkeypatch.setattr(heartbeat, "time", clock)
    monkeypatch.setattr(heartbeat.Heartbeat, "_run", lambda _: None)
    monkeypatch.setattr("os.register_at_fork", lambda **_: None, raising=False)
    monkeypatch.setattr("os.get_terminal_size", lambda _: statuses.os.terminal_size((60, 24)))

    def start(*, is_terminal):
        screen.is_terminal = is_terminal
        monkeypatch.setattr(sys, "stdout", screen)
        monkeypatch.setattr(sys, "stderr", screen)
        status = statuses.Status()

        def at(seconds):
            clock.now = seconds
            status._heartbeat.tick()
            return screen.lines()

        return status, at

    return start


def test_lines_are_few_and_come_whether_or_not_the_work_reports(command):
    status, at = command(is_terminal=False)
    with status.shown():
        control = status.control("optimal")
        assert at(1) == [""]
        at(1.9), at(3)
        control.on_progress(Progress(1, 4, upper_bound=5700, lower_bound=5000))
        with control.doing("building the tree", 10) as task:
            task.done = 3
            at(7)
        assert at(65) == [
            "optimal: 0:00:01",
            "optimal: building the tree, 30%, 0:00:07",
            "optimal: 25%, best so far 5700, lower bound 5000, 0:01:05",
            "",
        ]


def test_a_terminal_has_one_line_that_moves_fits_and_makes_way(command):
    status, at = command(is_terminal=True)
    with status.shown():
        control = status.control("knuth")
        assert at(1.9) == ["knuth: 0:00:01"]
        control.on_progress(Progress(1, 2))
        assert at(2.2) == ["knuth ██████████░░░░░░░░░░ 50%, 0:00:02"]
        print("Total")
        control.on_progress(Progress(1, 2, 1_000_000, 900_000))
        result, line = at(3)
        assert (result, len(line) < 60, line[-7:]) == ("Total", True, "0:00:03")
    assert at(9) == ["Total", ""]


def test_a_pipe_with_output_ends_the_rewriting_and_nothing_is_shown_while_it_is_full(command):
    status, at = command(is_terminal=True)
    beats = []

    class Pager(Screen):
        fileno, seekable = (lambda _: 1), (lambda _: False)

        def flush(self):
            beats.append(beat := threading.Thread(target=at, args=[20]))
            beat.start()
            beat.join(0.2)
            assert beat.is_alive()

    sys.stdout = Pager()
    with patch("os.path.sameopenfile", return_value=False), status.shown():
        assert at(2) == ["starting: 0:00:02"]
        print("Total")
        assert at(2.1) == [""]
        sys.stdout.flush()
        beats[0].join()
        assert at(21) == ["starting: 0:00:20", ""]


def test_a_prompt_is_left_alone_and_its_answer_starts_the_clock_again(command):
    status, at = command(is_terminal=True)
    status.keep_to_lines()
    with status.shown():
        with status.waiting():
            print("Guess>", end="")
            assert at(100) == ["Guess>"]
        assert at(101) == ["Guess>"]
        assert at(102) == ["Guess>", "starting: 0:00:02", ""]
        assert status.has_spoken
