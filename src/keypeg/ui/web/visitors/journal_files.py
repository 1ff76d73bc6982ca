"""Reading journals of version 1, which were files: an opening, and then a line for each command."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from keypeg.core.errors import KeypegError
from keypeg.history.records import JournalRecord
from keypeg.play.sessions.base import Opening
from keypeg.play.sessions.commands import Think, command_to_json
from keypeg.play.settings import Settings
from keypeg.ui.web.visitors.commands import read_command

_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, KeypegError)


def read_journal_file(path: Path) -> JournalRecord | None:
    """None if the file is missing or damaged. One that is cut off keeps its whole lines."""
    try:
        first, *lines = path.read_text("ascii", errors="replace").splitlines()
        if (header := json.loads(first))["version"] != 1:
            return None
        opening = _opening(header["opening"])
    except _DAMAGE:
        return None
    commands = []
    with suppress(*_DAMAGE):
        for line in lines:
            command = read_command(json.loads(line)["command"])
            commands += [] if isinstance(command, Think) else [command_to_json(command)]
    return JournalRecord(path.stem, opening, tuple(commands))


def _opening(old: dict[str, Any]) -> Opening:
    if "series" in old:
        return {"activity": "game", **old}
    if "retry" in old:
        return {"activity": "retry", "row": old["retry"], **old}
    if "rows" in old:
        return {"activity": "review", **old}
    settings = Settings.from_json(old["settings"])
    dealt = {"rules": settings.rules.to_json(), "seed": old["seed"], "count": None}
    if "games" in old:
        return {"activity": "drill", **dealt, "any_board": True, "game_numbers": old["games"]}
    if old["words"][0] == "assistant":
        terms = {"strategy": "auto", "teaches": settings.teaches}
        return {"activity": "assistant", "rules": settings.assistant_rules.to_json(), **terms}
    activity = {"puzzle": "puzzle", "learn": "lesson", "challenge": "challenge"}[old["words"][0]]
    return {"activity": activity, **dealt, "level": settings.puzzle_level, "number": 1}
