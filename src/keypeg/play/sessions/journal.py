"""Sessions that outlast their screen: the history keeps how each was opened, and its commands.

The same commands give the same session, so it is brought back by carrying them out again. A game
needs none of them, because the history stores each of its moves.
"""

import json
import os
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from keypeg.core.errors import IllegalError, KeypegError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row, score_from_json
from keypeg.engine.control import Control, StoppedError
from keypeg.game import game_of
from keypeg.history.records import JournalRecord
from keypeg.play.player import Player
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import (
    AskWhy,
    Command,
    NextGame,
    ReadHint,
    Think,
    command_from_json,
    command_to_json,
)
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.session import AnySession, Opening
from keypeg.play.settings import Settings

_OFFERED_AS_UNFINISHED = ("puzzle", "assistant", "lesson")
# The first is done again unasked, and the others only turn pages.
_UNSTORED = (Think, ReadHint, AskWhy)
_FILES_ADOPTED = "journal files adopted"
# What reading a stored value may raise, if it is not one that keypeg wrote.
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, KeypegError)


class Journal:
    """Stores its session after each command."""

    def __init__(self, player: Player, session: AnySession, record: JournalRecord) -> None:
        self.session, self.record = session, record
        self._history, self._opening = player.history, session.opening
        self._stored: JournalRecord | None = None  # as this journal last read or wrote it
        session.on_commit = self._add

    @classmethod
    def start(cls, player: Player, session: AnySession, key: str, **notes: str) -> "Journal":
        """Nothing is stored before the first command. `notes` are kept with the opening."""
        opening = {"activity": session.activity, **session.opening, **notes}
        return cls(player, session, JournalRecord(key, opening))

    @classmethod
    def restore(cls, player: Player, record: JournalRecord, control: Control) -> "Journal":
        """A command that cannot be carried out again is left out, with all that follow it."""
        session, done = None, 0
        try:
            session = _reopen(player, record.opening, control)
            for command in control.checking(map(command_from_json, record.commands)):
                _catch_up(session, command, control)
                session.repeat(command, control)
                done += 1
            if Think in session.view.allowed and not isinstance(session, GameSession):
                session.repeat(Think(), control)
        except StoppedError:
            raise
        except _DAMAGE as error:
            if session is None:
                raise IllegalError("That cannot be opened again. Start a new one.") from error
        # A game that had no move yet has been dealt again, under a new key.
        opening = record.opening if done else record.opening | session.opening
        restored = replace(record, opening=opening, commands=record.commands[:done])
        journal = cls(player, session, restored)
        journal._stored = player.history.journal(record.key)
        return journal

    @property
    def is_current(self) -> bool:
        """Whether no other keypeg has gone on with the session."""
        return self._history.journal(self.record.key) in (None, self._stored)

    def _add(self, command: Command) -> None:
        session, record = self.session, self.record
        if (opening := session.opening) != self._opening:
            record = replace(record, opening=record.opening | opening, commands=())
            self._opening = opening
        elif not (isinstance(command, _UNSTORED) or isinstance(session, GameSession)):
            record = replace(record, commands=(*record.commands, command_to_json(command)))
        record = replace(record, standing=session.standing)
        if record == self._stored:
            return
        if not self.is_current:  # so that neither keypeg's moves are lost
            record = replace(record, key=_new_key())
        self.record = self._stored = record
        self._history.save_journal(record)


def _new_key() -> str:
    return os.urandom(16).hex()


def keep_if_it_can_wait(player: Player, session: AnySession) -> None:
    """For a terminal, where only a menu leads back to a session."""
    if session.activity in _OFFERED_AS_UNFINISHED and not session.on_commit:
        Journal.start(player, session, _new_key())


def _catch_up(session: AnySession, command: Command, control: Control) -> None:
    """Take the steps that need no choice, if the command cannot come before them."""
    for step in (NextGame, Think):
        if step in session.view.allowed and type(command) not in session.view.allowed:
            session.repeat(step(), control)


def _reopen(player: Player, opening: Opening, control: Control) -> AnySession:
    """Each kind is imported only when it is needed."""

    def fields(*names: str) -> dict[str, Any]:
        return {name: opening[name] for name in names}

    if opening["activity"] == "game":
        stored, plan = player.history.series(opening["series"]), Plan.from_json(opening["plan"])
        return GameSession(player, stored) if stored else GameSession.start(player, plan)
    if opening["activity"] == "lesson":
        from keypeg.play.sessions.lesson import LessonSession

        return LessonSession(opening["seed"])
    rules = Rules.from_json(opening["rules"])
    match opening["activity"]:
        case "puzzle":
            from keypeg.play.sessions.puzzle import PuzzleSession

            return PuzzleSession(rules, player=player, **fields("level", "seed", "count", "number"))
        case "assistant":
            from keypeg.play.sessions.assistant import AssistantSession

            return AssistantSession.reopened(rules, opening, player)
        case "drill":
            from keypeg.play.sessions.drill import DrillSession

            return DrillSession(
                player, rules, **fields("seed", "count", "any_board", "game_numbers")
            )
        case "challenge":
            from keypeg.play.sessions.challenge import ChallengeSession

            return ChallengeSession(player, rules, opening.get("sender", ""))
    from keypeg.play.sessions.review import Circumstances, ReviewSession

    rows = tuple(Row(guess, score_from_json(score)) for guess, score in opening["rows"])
    circumstances = Circumstances(*opening.get("circumstances", ()))
    review = ReviewSession(game_of(rules, rows), opening["secret"], circumstances)
    if opening["activity"] == "review":
        return review
    review.do(Think(), control)
    return review.retry(opening["row"])


# Up to keypeg 1.1, each journal of the browser was a file: its opening, then a command a line.


def has_files_to_adopt(player: Player, folder: Path) -> bool:
    return os.path.lexists(folder) and not player.history.setting(_FILES_ADOPTED)


def adopt_journal_files(player: Player, folder: Path, control: Control) -> None:
    """Copy those that are unfinished to the history, where the menus find them.

    A file does not say whether it is finished, so its commands are carried out again.
    """
    for touched, path in sorted((p.stat().st_mtime_ns, p) for p in folder.glob("*.jsonl")):
        record = read_journal_file(path)
        if not record or record.opening["activity"] not in _OFFERED_AS_UNFINISHED:
            continue
        with suppress(IllegalError):  # from a file that cannot be opened again
            journal = Journal.restore(player, record, control)
            if (standing := journal.session.standing) and not player.history.journal(record.key):
                adopted = replace(journal.record, standing=standing, touched=touched)
                player.history.strict.save_journal(adopted)
    player.history.change_setting(_FILES_ADOPTED, lambda _: True)


def read_journal_file(path: Path) -> JournalRecord | None:
    """None if the file is missing or damaged. One that is cut off keeps its whole lines."""
    try:
        first, *lines = path.read_text("ascii", errors="replace").splitlines()
        if (header := json.loads(first))["version"] != 1:
            return None
        opening = _old_opening(header["opening"])
    except (OSError, *_DAMAGE):
        return None
    commands: list[dict[str, Any]] = []
    with suppress(*_DAMAGE):
        for line in lines:
            if (command := _old_command(json.loads(line)["command"]))["do"] != Think.__name__:
                commands.append(command)
    # Fewer hints could lead to a guess then, and a score that is given alone is for that guess.
    for command, following in pairwise(commands):
        if (command["do"], following["do"]) == ("AskHint", "GiveRows"):
            command["do"] = "AskGuess"
    return JournalRecord(path.stem, opening, tuple(commands))


def _old_command(old: dict[str, str]) -> dict[str, Any]:
    """Every field was stored as the text that a form had sent."""
    command: dict[str, Any] = {name: str(text) for name, text in old.items()}
    if "row" in command:
        command["row"] = int(command["row"])
    if "teaches" in command:
        command["teaches"] = command["teaches"] == "yes"
    return command


def _old_opening(old: dict[str, Any]) -> Opening:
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
