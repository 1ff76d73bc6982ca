"""Making text from users and files safe to read and to show, and small pieces of English."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from keypeg.core.errors import TooLargeError

MAX_LINE = 1000
# Brackets and quotation marks, which may stand around a code or a score.
WRAPPING = "[](){}\"'‘’“”"
_MAX_QUOTED = 40
# These follow a character to ask for it as plain text, as an emoji or on a key cap.
_STYLE_MARK = re.compile("[\ufe0e\ufe0f\u20e3]")
# Control characters, line and paragraph separators, and bytes that could not be decoded.
_UNSAFE_CATEGORIES = ("Cc", "Zl", "Zp", "Cs")
_DIRECTION_OVERRIDES = "\u202d\u202e"


def tidy(typed: str) -> str:
    """A typed line without look-alike forms, invisible characters or space around it."""
    if len(typed) >= MAX_LINE:
        raise TooLargeError(f"That line is too long: the limit is {MAX_LINE:,} characters.")
    return in_plain_form(typed).strip()


def in_plain_form(text: str) -> str:
    """The text without look-alike forms or invisible characters."""
    text = unicodedata.normalize("NFKC", unstyled(text))
    invisible = {ord(each): None for each in set(text) if unicodedata.category(each) == "Cf"}
    return text.translate(invisible) if invisible else text


def unstyled(text: str) -> str:
    """Drop the invisible marks that keyboards add to emoji, so that each is one character."""
    return _STYLE_MARK.sub("", text)


def printable(text: str) -> str:
    """Escape every control character but the line break, so that a terminal cannot act on it.

    Joiners and marks of direction stay, because Persian, Hindi and emoji are spelled with them.
    """
    return "".join(_escaped(c) if _is_unsafe(c) else c for c in text)


def _is_unsafe(character: str) -> bool:
    is_control = unicodedata.category(character) in _UNSAFE_CATEGORIES
    return (is_control and character != "\n") or character in _DIRECTION_OVERRIDES


def _escaped(character: str) -> str:
    return ascii(character)[1:-1]


def quote(text: str, longest: int = _MAX_QUOTED) -> str:
    """A user's text as it may stand inside a message: short, on one line, with nothing unseen."""
    short = text if len(text) <= longest else text[:longest] + "..."
    return "'" + "".join(c if _is_visible(c) else _escaped(c) for c in short) + "'"


def _is_visible(character: str) -> bool:
    return character.isprintable() or unicodedata.category(character) == "Zs"


def counted(number: int, noun: str) -> str:
    """`1 guess`, `2 guesses`, `1,296 codes`."""
    plural = noun + ("es" if noun.endswith(("s", "ch")) else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def spanned(symbols: str) -> str:
    """`1 to 8`, `1 to 8 and _`, `A, C, G and T`."""
    run = 0
    while run < len(symbols) and ord(symbols[run]) == ord(symbols[0]) + run:
        run += 1
    if run < 3 or not symbols[:run].isalnum():
        return listed(symbols)
    return listed([f"{symbols[0]} to {symbols[run - 1]}", *symbols[run:]])


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """`1`, `1 and 2`, `1, 2 and 3`."""
    words = [str(item) for item in items]
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def first_few(texts: Sequence[str], most: int) -> str:
    """A user's texts in a message, as `'a', 'b' and more`."""
    named = [*map(quote, texts[:most])]
    return listed([*named, "more"] if texts[most:] else named)
