"""What is sent to a friend: a challenge, and the result of a game.

A challenge is a game id with the sender's name after a plus sign, as `KFN4S-9NSJ0-HR7+Zo=C3=AB_B`.
The name is quoted-printable text of letters and digits, which no shell, address or chat will alter.
A result shows the scores without the guesses, so it gives no peg away.
"""

import re
from binascii import a2b_qp
from contextlib import suppress
from typing import NamedTuple

from keypeg.core.errors import IllegalError, MalformedError
from keypeg.core.roles import Outcome, Role
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK
from keypeg.core.text import counted
from keypeg.formats.game_id import check_has_game_id, game_id, read_game_id
from keypeg.history.records import GameRecord
from keypeg.history.statistics import Streak, daily_streak
from keypeg.history.store import History
from keypeg.play.display.vocabulary import code_of, reworded
from keypeg.play.player_names import received_name
from keypeg.play.series import Plan

_SIGNED_ID = re.compile(r"(?<![\w-])([\w-]+)\+([\w=]+)")
_DAILY_RESULT = re.compile(r"keypeg daily (word )?\d{4}-")
_QUESTION = re.compile(r"Can you (break|find) (my|.+'s) (code|word)\?")

_EXACT, _MISPLACED, _NO_PEG, _HINT = "🟩🟨⬜💡"
_TO_EMOJI = str.maketrans({EXACT_MARK: _EXACT, MISPLACED_MARK: _MISPLACED, ABSENT_MARK: _NO_PEG})
_TO_ASCII = str.maketrans({_EXACT: "*", _MISPLACED: "o", _NO_PEG: ".", _HINT: "hint"})
_HEADING_OR_ROW = re.compile(r"keypeg challenge(: .+)? \w+/\d+\*?( with help)?|[*o.]+( hint)?")


class Challenge(NamedTuple):
    rules: Rules
    secret: str
    sender: str = ""

    @classmethod
    def read(cls, text: str) -> "Challenge":
        """The text may be an id, a link or a whole message."""
        for identity, signature in _SIGNED_ID.findall(text):
            with suppress(MalformedError):
                name = a2b_qp(signature.encode(), header=True).decode(errors="ignore")
                return cls(*read_game_id(identity), received_name(name))
        if result := _DAILY_RESULT.search(text):
            raise MalformedError(
                f"That is a result of the daily {'word' if result[1] else 'code'}, "
                "which needs no id. Play it from the menu."
            )
        return cls(*read_game_id(text))

    @property
    def signed_id(self) -> str:
        signature = re.sub(r"[^A-Za-z0-9 ]", _quoted, self.sender).replace(" ", "_")
        return "+".join(filter(None, [game_id(self.rules, self.secret), signature]))

    def way_to_play(self, site: str = "") -> str:
        """A link if friends can reach a `site`, and otherwise a command."""
        return f"{site}/g/{self.signed_id}" if site else f"keypeg break --game {self.signed_id}"

    def message(self, site: str = "") -> tuple[str, str]:
        whose = f"{self.sender}'s" if self.sender else "my"
        return reworded(self.rules, "Can you break {} code?", whose), self.way_to_play(site)

    def plan(self, *, assist: bool = False) -> Plan:
        return Plan(
            self.rules, secret=self.secret, assist=assist, is_challenge=True, sender=self.sender
        )


def _quoted(character: re.Match[str]) -> str:
    return "".join(f"={byte:02X}" for byte in character[0].encode())


def without_emoji(line: str) -> str:
    return line.translate(_TO_ASCII)


def daily_result(plan: Plan, record: GameRecord, streak: Streak, site: str = "") -> tuple[str, ...]:
    footer = "Played late" if record.late else f"Streak: {counted(streak.current, 'day')}"
    lines = _result(plan.key or "", record, footer)
    return (*lines, f"{site}/{plan.which_daily.word}") if site else lines


def challenge_result(record: GameRecord, site: str = "", sender: str = "") -> tuple[str, ...]:
    """It ends in the link or the command with which a friend can try the same code."""
    assert record.secret
    name = f"challenge: {code_of(sender, record.game.rules)}" if sender else "challenge"
    way = Challenge(record.game.rules, record.secret, sender).way_to_play(site)
    return _result(name, record, way)


def comes_before_the_id(line: str) -> bool:
    """Whether the line opens a challenge's message, or is the heading or a row of its result."""
    return bool(_QUESTION.fullmatch(line) or _HEADING_OR_ROW.fullmatch(without_emoji(line)))


def stored_result(history: History, number: int) -> tuple[str, ...]:
    """The result of a past game. Any code that has an id can be passed on as a challenge."""
    record, series = history.numbered_game(number), history.series_of_game(number)
    if not record.outcome:
        raise IllegalError(f"Game {number} is unfinished, so it has no result yet.")
    plan = Plan.from_json(series.plan) if series else Plan()
    if plan.day:
        return daily_result(plan, record, daily_streak(history, plan.day, plan.which_daily))
    if record.role in (Role.MAKE, Role.EVIL) or not record.secret:
        raise IllegalError(f"Game {number} had no hidden code for a friend to try.")
    check_has_game_id(record.game.rules)
    is_sent = plan.is_challenge and record.secret == plan.secret
    return challenge_result(record, sender=plan.sender if is_sent else "")


def _result(name: str, record: GameRecord, footer: str) -> tuple[str, ...]:
    game = record.game
    guesses = len(game.rows) if record.outcome == Outcome.BROKEN else "X"
    rows = (
        game.rules.feedback_rule.keys(row.score).translate(_TO_EMOJI)
        + (f" {_HINT}" if number in record.hinted_rows else "")
        for number, row in enumerate(game.rows, 1)
    )
    with_help = " with help" if record.had_help else ""
    star = "*" if game.rules.rows_bind_guesses and game.rules.codes else ""  # as Wordle does
    return (f"keypeg {name} {guesses}/{game.rules.guesses}{star}{with_help}", *rows, footer)
