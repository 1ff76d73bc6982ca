"""The terms of a game: its kind, the person's role, any help taken, and how it ended."""

from enum import StrEnum


class Kind(StrEnum):
    """What a series of games is. A single game is a series of one."""

    SINGLE = "single"
    DAILY = "daily"
    LADDER = "ladder"
    MATCH = "match"


class Role(StrEnum):
    """The person's part in a game."""

    BREAK = "break"
    EVIL = "evil"  # breaking, against a codemaker that never commits
    MAKE = "make"
    DUEL = "duel"  # one person breaks another's code


class Outcome(StrEnum):
    """What became of the code."""

    BROKEN = "broken"
    UNBROKEN = "unbroken"
    RESIGNED = "resigned"
    LEFT = "left"  # given up for a new game, which only histories of schema 1 and 2 hold


class Aid(StrEnum):
    """Help that a player had, which keeps the game out of the records."""

    HINT = "hint"
    UNDO = "undo"
    GIVEN_SECRET = "given-secret"


def person_won(role: str, outcome: str | None) -> bool:
    return outcome == (Outcome.UNBROKEN if role == Role.MAKE else Outcome.BROKEN)
