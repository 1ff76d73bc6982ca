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
    # A game between two devices is a duel, which each player's own history keeps as one of these.
    BREAK_FRIEND = "break-friend"
    MAKE_FRIEND = "make-friend"


CODEMAKERS = (Role.MAKE, Role.MAKE_FRIEND)
BY_INVITATION = (Role.BREAK_FRIEND, Role.MAKE_FRIEND)


class Outcome(StrEnum):
    """What became of the code."""

    BROKEN = "broken"
    UNBROKEN = "unbroken"
    RESIGNED = "resigned"
    # Its match by invitation was left. Histories up to schema 2 also say so of any dropped game.
    LEFT = "left"


class Aid(StrEnum):
    """Help that a player had, which keeps the game out of the records."""

    HINT = "hint"
    UNDO = "undo"
    GIVEN_SECRET = "given-secret"


def person_won(role: str, outcome: str | None) -> bool:
    return outcome == (Outcome.UNBROKEN if role in CODEMAKERS else Outcome.BROKEN)
