"""Commands as forms send them: the name under `do`, and each argument as text."""

import hashlib
from collections.abc import Mapping

from keypeg.core.errors import MalformedError, TooLargeError
from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import COMMANDS, Command, PlayOn
from keypeg.ui.web import limits

_LONGEST_NUMBER = 4


def digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def position_of(view: View, steps: int = 0) -> str:
    """A form counts only for the position that it was made in.

    `steps` counts whatever else has moved the session on, such as a hint.
    """
    rows = view.game.rows
    return digest(view.heading, view.awaiting, view.rules.symbols, rows, view.pending, steps)


def read_command(form: Mapping[str, str]) -> Command:
    """A score may come in parts, as score0 and score1."""
    if (kind := COMMANDS.get(form.get("do", ""))) is None:
        raise MalformedError("That form names no command that I know.")
    parts = [part for name, part in form.items() if name.startswith("score")]
    given = {**form, "score": ("," * all(map(str.isdecimal, parts))).join(parts)}
    sent = {name: given.get(name, "") for name in getattr(kind, "__match_args__", ())}
    if any(len(text) > limits.COMMAND_CHARACTERS for text in sent.values()):
        raise TooLargeError(
            f"That is too long for one move: the limit is {limits.COMMAND_CHARACTERS:,} characters."
        )
    arguments: dict[str, object] = {**sent}
    if "row" in sent:
        if not (sent["row"].isdecimal() and len(sent["row"]) <= _LONGEST_NUMBER):
            raise MalformedError("A row is given by its number.")
        arguments["row"] = int(sent["row"])
    if "teaches" in sent:
        arguments["teaches"] = sent["teaches"] == "yes"
    if kind is PlayOn:  # an empty row plays nothing, and no row at all plays the last try
        arguments["code"] = form.get("code") and sent["code"]
    return kind(**arguments)
