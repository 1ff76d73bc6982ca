"""Which front end plays, with which texts, and where the history is kept."""

import sys

import pytest

from keypeg.cli import front_end
from keypeg.cli.main import keypeg as group
from tests.scripting import call


@pytest.mark.parametrize(
    ("command", "env", "opened"),
    [
        ("break", {}, "full screen"),
        ("", {"KEYPEG_PLAIN": "0"}, "full screen"),
        ("break", {"KEYPEG_PLAIN": "1"}, "lines"),
        ("break", {"TERM": "dumb"}, "lines"),
        ("break --plain", {}, "lines"),
        ("--plain break", {}, "lines"),
    ],
)
def test_a_terminal_gets_the_full_screen_unless_lines_are_asked_for(
    command, env, opened, monkeypatch
):
    seen = []
    for name, value in ({"TERM": "xterm"} | env).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(front_end, "is_interactive", lambda: True)
    monkeypatch.setattr(front_end, "is_console", lambda _: True)
    monkeypatch.setattr("keypeg.ui.line.menu.play", lambda *_: seen.append("lines"))
    monkeypatch.setattr("keypeg.ui.tui.front.play", lambda *_: seen.append("full screen"))
    group.main(command.split(), standalone_mode=False)
    assert seen == [opened]


def test_a_texts_file_replaces_the_help_screens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    items = ["GameInfo", "Our own idea.", "-" * 40, "CodebreakerRules", "Our own briefing."]
    (tmp_path / "texts.txt").write_text("\n".join(["=" * 40, *items, "-" * 40, "=" * 40, ""]))
    assert "Our own idea." in call("rules idea --texts texts.txt")
    assert "Our own briefing." in call("--texts texts.txt break")


def test_the_history_is_kept_in_keypeg_home(home):
    call("break", "resign")
    assert (home / "history.sqlite3").is_file()


@pytest.mark.skipif(sys.platform != "linux", reason="The folders are those of Linux.")
@pytest.mark.parametrize(("variable", "below"), [("HOME", ".local/share"), ("XDG_DATA_HOME", "")])
def test_without_keypeg_home_the_history_is_where_it_was(variable, below, tmp_path, monkeypatch):
    monkeypatch.delenv("KEYPEG_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    call("break", "resign")
    assert (tmp_path / below / "keypeg" / "history.sqlite3").is_file()
