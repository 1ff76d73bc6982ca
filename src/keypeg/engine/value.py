"""What a book or a search says of a position."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Value:
    """The guesses still needed under perfect play, summed over the `secrets` that fit."""

    total: int
    secrets: int
    guess: str
