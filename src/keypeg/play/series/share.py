"""A result to share. It shows the scores without the guesses, so it gives no peg away."""

import re

from keypeg.core.errors import IllegalError
from keypeg.core.roles import Outcome, Role
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK
from keypeg.core.text import counted
from keypeg.formats.game_id import check_has_game_id, game_id
from keypeg.history.records import GameRecord
from keypeg.history.statistics import Streak, daily_streak
from keypeg.history.store import History
from keypeg.play.key_pegs import key_pegs
from keypeg.play.series.plan import Plan

_EXACT, _MISPLACED, _NO_PEG, _HINT = "🟩🟨⬜💡"
_TO_EMOJI = str.maketrans({EXACT_MARK: _EXACT, MISPLACED_MARK: _MISPLACED, ABSENT_MARK: _NO_PEG})
_TO_ASCII = str.maketrans({_EXACT: "*", _MISPLACED: "o", _NO_PEG: ".", _HINT: "hint"})
_HEADING_OR_ROW = re.compile(r"keypeg challenge \w+/\d+( with help)?|[*o.]+( hint)?")


def without_emoji(line: str) -> str:
    return line.translate(_TO_ASCII)


def daily_result(plan: Plan, record: GameRecord, streak: Streak, site: str = "") -> tuple[str, ...]:
    footer = "Played late" if record.late else f"Streak: {counted(streak.current, 'day')}"
    return *_result(f"daily {plan.day}", record, footer), *[f"{site}/daily"] * bool(site)


def challenge_result(record: GameRecord, site: str = "") -> tuple[str, ...]:
    """It ends in the link or the command with which a friend can try the same code."""
    assert record.secret
    identity = game_id(record.game.rules, record.secret)
    return _result("challenge", record, way_to_play(identity, site))


def comes_before_the_id(line: str) -> bool:
    """Whether the line is the heading or a row of a challenge's result."""
    return bool(_HEADING_OR_ROW.fullmatch(without_emoji(line)))


def way_to_play(identity: str, site: str) -> str:
    return f"{site}/g/{identity}" if site else f"keypeg break --game {identity}"


def stored_result(history: History, number: int) -> tuple[str, ...]:
    """The result of a past game. Any code that has an id can be passed on as a challenge."""
    record, series = history.numbered_game(number), history.series_of_game(number)
    if not record.outcome:
        raise IllegalError(f"Game {number} is unfinished, so it has no result yet.")
    if series and (plan := Plan.from_json(series.plan)).day:
        return daily_result(plan, record, daily_streak(history, plan.day))
    if record.role not in (Role.BREAK, Role.DUEL) or not record.secret:
        raise IllegalError(f"Game {number} had no hidden code for a friend to try.")
    check_has_game_id(record.game.rules)
    return challenge_result(record)


def _result(name: str, record: GameRecord, footer: str) -> tuple[str, ...]:
    game = record.game
    guesses = len(game.rows) if record.outcome == Outcome.BROKEN else "X"
    rows = (
        key_pegs(row.score, game.rules.pegs).translate(_TO_EMOJI)
        + (f" {_HINT}" if number in record.hinted_rows else "")
        for number, row in enumerate(game.rows, 1)
    )
    with_help = " with help" if record.had_help else ""
    return (f"keypeg {name} {guesses}/{game.rules.guesses}{with_help}", *rows, footer)
