"""Game ids: the rules and a secret, in a short text that hides the secret and detects typos.

An id must mean the same game in every release, so a new layout needs a new first letter. After that
letter come a checksum and then the fields, as one mixed-radix number, masked by a hash of the
checksum. That hides the secret from a reader, but not from a program.
"""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any
from unicodedata import normalize

from keypeg.core.errors import IllegalError, KeypegError, MalformedError
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.rules import GuessRepeats, Holes, Rules, Scoring
from keypeg.core.symbols import PACKAGED_LISTS, default_symbols
from keypeg.core.text import quote

# Each layout has the fields of the one before it, and more. An id takes the first that can hold it.
_CLASSIC_LAYOUT, _VARIANT_LAYOUT, _WORD_LAYOUT = _LAYOUTS = ("K", "V", "W")
_MOST_PEGS = {_CLASSIC_LAYOUT: 12, _VARIANT_LAYOUT: 20, _WORD_LAYOUT: 20}
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOK_ALIKES = str.maketrans("OIL", "011")
_CHECKSUM_DIGITS = 5
# The longest id, for twenty pegs of sixteen symbols from anywhere in Unicode, has about 100 digits.
_WELL_FORMED = re.compile(f"[{''.join(_LAYOUTS)}][{_DIGITS}]{{,120}}")
_GUESS_REPEATS: tuple[GuessRepeats, ...] = ("allow", "refuse", "blank")
_SCORINGS: tuple[Scoring, ...] = ("pegs", "zx")
# These feedback rules have a number. The next number stands for any other, and a hash of its name
# follows, so that an id does not depend on which rules are registered, or in what order.
_NUMBERED_FEEDBACK = ("pegs", "exact", "each", "marks")
_NAME_DIGITS = 4
_HOLES: tuple[Holes, ...] = ("none", "guess", "both")
_SYMBOL_RADIXES = (1, 0x80, 0x110000)  # the default symbols, ASCII, any


def has_game_id(rules: Rules) -> bool:
    """An id has no room for a list of codes, though it can name the packaged ones."""
    return rules.has_only_known_fields and not _has_own_list(rules)


def check_has_game_id(rules: Rules) -> None:
    if not has_game_id(rules):
        kind = "on a list of your own" if _has_own_list(rules) else "under these rules"
        raise IllegalError(f"A game {kind} has no game id.")


def _has_own_list(rules: Rules) -> bool:
    return bool(rules.codes or rules.extra_guesses) and not rules.has_packaged_lists


def game_id(rules: Rules, secret: str) -> str:
    check_has_game_id(rules)
    number, size = 0, 1
    for value, radix in _fields(rules, secret):
        number, size = number + value * size, size * radix
    length = math.ceil((size - 1).bit_length() / 5)  # a digit holds five bits
    checksum = _checksum(number)
    masked = number ^ _mask(checksum, length)
    text = _layout(rules) + _to_base32(checksum, _CHECKSUM_DIGITS) + _to_base32(masked, length)
    return "-".join(re.findall(".{1,5}", text))


def read_game_id(text: str) -> tuple[Rules, str]:
    """The rules and the secret of an id, which may stand in a link or a message.

    Letter case, hyphens and look-alike letters do not matter.
    """
    for candidate in (text, *re.findall(r"[^\W_][\w\-‐-―]{9,}", text)):
        if game := _read(_plain(candidate)):
            return game
    raise MalformedError(
        f"{quote(text)} is not a game id. Check it for a typing error: an id looks like "
        f"{_CLASSIC_LAYOUT}XXXX-XXXXX-XXX."
    )


def _read(plain: str) -> tuple[Rules, str] | None:
    if not _WELL_FORMED.fullmatch(plain):
        return None
    layout, head, body = plain[0], plain[1 : 1 + _CHECKSUM_DIGITS], plain[1 + _CHECKSUM_DIGITS :]
    checksum = _from_base32(head)
    number = _from_base32(body) ^ _mask(checksum, len(body))
    if checksum != _checksum(number):
        return None
    try:
        rules, secret = _unpack(number, layout)
    except KeyError:
        raise MalformedError(
            "That game id has a typing error, or a feedback rule that only a later keypeg knows."
        ) from None
    except (ValueError, IndexError, KeypegError):
        return None
    # The checksum covers neither the first letter nor the length.
    return (rules, secret) if _plain(game_id(rules, secret)) == plain else None


def _layout(rules: Rules) -> str:
    if rules.codes or rules.wordle_hard:
        return _WORD_LAYOUT
    return _VARIANT_LAYOUT if rules.variations else _CLASSIC_LAYOUT


def _fields(rules: Rules, secret: str) -> Iterator[tuple[int, int]]:
    """Each value with its radix, in the order in which `_unpack` takes them."""
    layout = _layout(rules)
    if layout == _WORD_LAYOUT:
        yield from [(rules.has_packaged_lists, 2), (rules.wordle_hard, 2)]
    if layout != _CLASSIC_LAYOUT:
        yield from _feedback_fields(rules.feedback)
        yield from [(_HOLES.index(rules.holes), 3), (rules.no_leading_zero, 2), (rules.hard, 2)]
    if not rules.codes:
        symbols = rules.symbols_without_hole
        spelling = _spelling(symbols)
        yield from [(rules.pegs - 1, _MOST_PEGS[layout]), (len(symbols) - 2, 15), (spelling, 3)]
        yield from ((ord(symbol), _SYMBOL_RADIXES[spelling]) for symbol in symbols if spelling)
    yield from [(rules.repeats, 2), (_GUESS_REPEATS.index(rules.guess_repeats), 3)]
    yield from [(rules.guesses - 1, 99), (_SCORINGS.index(rules.scoring), 2)]
    yield from ((rules.symbols.index(peg), rules.colors) for peg in secret)


def _spelling(symbols: str) -> int:
    """The index of the first of `_SYMBOL_RADIXES` that can hold the symbols."""
    if symbols == default_symbols(len(symbols)):
        return 0
    return 1 if symbols.isascii() else 2


def _unpack(number: int, layout: str) -> tuple[Rules, str]:
    def take(radix: int) -> int:
        nonlocal number
        number, value = divmod(number, radix)
        return value

    board: dict[str, Any] = {}
    if layout == _WORD_LAYOUT:
        board |= PACKAGED_LISTS._asdict() if take(2) else {}
        board |= {"wordle_hard": bool(take(2))}
    if layout != _CLASSIC_LAYOUT:
        board |= {"feedback": _take_feedback(take), "holes": _HOLES[take(3)]}
        board |= {"no_leading_zero": bool(take(2)), "hard": bool(take(2))}
    if "codes" not in board:
        pegs, colors, spelling = take(_MOST_PEGS[layout]) + 1, take(15) + 2, take(3)
        spelled = "".join(chr(take(_SYMBOL_RADIXES[spelling])) for _ in range(colors) if spelling)
        board |= {"pegs": pegs, "symbols": spelled or default_symbols(colors)}
    board |= {"repeats": bool(take(2)), "guess_repeats": _GUESS_REPEATS[take(3)]}
    rules = Rules(**board, guesses=take(99) + 1, scoring=_SCORINGS[take(2)])
    secret = "".join(rules.symbols[take(rules.colors)] for _ in range(rules.pegs))
    if secret not in rules.secret_space:
        raise ValueError(secret)
    return rules, secret


def _feedback_fields(name: str) -> list[tuple[int, int]]:
    if name in _NUMBERED_FEEDBACK:
        return [(_NUMBERED_FEEDBACK.index(name), 8)]
    return [(len(_NUMBERED_FEEDBACK), 8), (_hash(name, _NAME_DIGITS), 32**_NAME_DIGITS)]


def _take_feedback(take: Callable[[int], int]) -> str:
    if (number := take(8)) < len(_NUMBERED_FEEDBACK):
        return _NUMBERED_FEEDBACK[number]
    return {_hash(name, _NAME_DIGITS): name for name in FEEDBACK_RULES}[take(32**_NAME_DIGITS)]


def _checksum(number: int) -> int:
    return _hash(f"check {number}", _CHECKSUM_DIGITS)


def _mask(checksum: int, digits: int) -> int:
    return _hash(f"mask {checksum}", digits)


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", normalize("NFKC", text).upper()).translate(_LOOK_ALIKES)


def _hash(text: str, digits: int) -> int:
    import hashlib  # which loads OpenSSL, and so would delay a game's first prompt

    return int.from_bytes(hashlib.shake_128(text.encode()).digest(digits)) % (1 << 5 * digits)


def _to_base32(number: int, digits: int) -> str:
    return "".join(_DIGITS[(number >> 5 * place) & 31] for place in range(digits))


def _from_base32(digits: str) -> int:
    return sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(digits))
