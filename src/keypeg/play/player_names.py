"""People's names. A name is optional, and is made safe here for any page or terminal."""

import re
import unicodedata

from keypeg.core.errors import TooLargeError

LONGEST_NAME = 20

# Persian, Hindi and emoji are spelled with these. Other invisible characters could turn the rest
# of a sentence around, or hide a part of it.
_JOINERS = "\u200c\u200d"
_UNSEEN_CATEGORIES = ("Cc", "Cf", "Cs")


def read_name(typed: str) -> str:
    if len(name := _cleaned(typed)) > LONGEST_NAME:
        raise TooLargeError(f"A name may have up to {LONGEST_NAME} characters.")
    return name


def received_name(text: str) -> str:
    """A name that somebody else sent cannot be typed again, so it is cut short if need be."""
    return _cleaned(_cleaned(text)[:LONGEST_NAME])


def told_apart(first: str, second: str) -> tuple[str, str]:
    """What two players are called, if either has no name or both have the same."""
    first, second = first or "Player 1", second or "Player 2"
    return (
        (f"{first} 1", f"{second} 2") if first.casefold() == second.casefold() else (first, second)
    )


def _cleaned(text: str) -> str:
    seen = "".join(filter(_is_kept, re.sub(r"\s", " ", text)))
    name = " ".join(unicodedata.normalize("NFC", seen).split())
    has_substance = any(unicodedata.category(c)[0] in "LNPS" for c in name)
    return name if has_substance else ""


def _is_kept(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) not in _UNSEEN_CATEGORIES
