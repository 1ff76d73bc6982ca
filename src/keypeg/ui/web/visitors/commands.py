"""Commands as forms send them. A journal keeps them in the same way."""

import hashlib
from collections.abc import Mapping
from typing import TypeAlias

from keypeg.core.errors import MalformedError, TooLargeError
from keypeg.play.sessions import commands
from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Command
from keypeg.ui.web import limits

# The name of the command under `do`, and then its arguments as text.
SentCommand: TypeAlias = Mapping[str, str]

_KINDS = {
    name: kind
    for name, kind in vars(commands).items()
    if isinstance(kind, type) and issubclass(kind, Command)
}
_LONGEST_NUMBER = 4


def position_of(view: View) -> str:
    """A digest of what is on the board. A form counts only for the position that it was made in."""
    position = view.heading, view.awaiting, view.rules.symbols, view.game.rows, view.pending
    return hashlib.sha256(repr(position).encode()).hexdigest()[:16]


def sent_command(form: Mapping[str, str]) -> SentCommand:
    """Keep the fields that the command takes. A score may come in parts, as score0 and score1."""
    if (kind := _KINDS.get(form.get("do", ""))) is None:
        raise MalformedError("That form names no command that I know.")
    parts = [part for name, part in form.items() if name.startswith("score")]
    given = {**form, "score": ("," * all(map(str.isdecimal, parts))).join(parts)}
    names = getattr(kind, "__match_args__", ())
    sent = {name: given.get(name, "") for name in ("do", *names)}
    if any(len(text) > limits.COMMAND_CHARACTERS for text in sent.values()):
        raise TooLargeError(
            f"That is too long for one move: the limit is {limits.COMMAND_CHARACTERS:,} characters."
        )
    return sent


def as_command(sent: SentCommand) -> Command:
    arguments: dict[str, object] = {name: text for name, text in sent.items() if name != "do"}
    if "row" in sent:
        if not (sent["row"].isdecimal() and len(sent["row"]) <= _LONGEST_NUMBER):
            raise MalformedError("A row is given by its number.")
        arguments["row"] = int(sent["row"])
    if "teaches" in sent:
        arguments["teaches"] = sent["teaches"] == "yes"
    return _KINDS[sent["do"]](**arguments)
