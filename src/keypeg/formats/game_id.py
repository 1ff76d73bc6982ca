"""Game ids: the rules and a secret, in a short text that hides the secret and detects typos.

An id must mean the same game in every release, so a new layout needs a new first letter. After that
letter come a checksum and then the fields, as one mixed-radix number, masked by a hash of the
checksum. That hides the secret from a reader, but not from a program.
"""

import re
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from keypeg.core.errors import IllegalError, KeypegError, MalformedError
from keypeg.core.rules import GuessRepeats, Holes, Rules, Scoring
from keypeg.core.symbols import default_symbols
from keypeg.core.text import quote

# The second layout has the fields of the other rules too. Release 1.0 knows only the first.
_CLASSIC_LAYOUT, _VARIANT_LAYOUT = "K", "V"
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOK_ALIKES = str.maketrans("OIL", "011")
_CHECKSUM_DIGITS = 5
_LONGEST_ID = 120  # twenty pegs of sixteen symbols from anywhere in Unicode take under 100
_GUESS_REPEATS: tuple[GuessRepeats, ...] = ("allow", "refuse", "blank")
_SCORINGS: tuple[Scoring, ...] = ("pegs", "zx")
_FEEDBACK = ("pegs", "exact", "each", "marks")
_HOLES: tuple[Holes, ...] = ("none", "guess", "both")
_SYMBOL_RADIXES = (1, 0x80, 0x110000)  # the default symbols, ASCII, any


def has_game_id(rules: Rules) -> bool:
    """An id has no room for a list of codes."""
    has_list = rules.codes or rules.extra_guesses
    return rules.has_only_known_fields and rules.feedback in _FEEDBACK and not has_list


def check_has_game_id(rules: Rules) -> None:
    if not has_game_id(rules):
        kind = "on a list" if rules.codes or rules.extra_guesses else "under these rules"
        raise IllegalError(f"A game {kind} has no game id.")


def game_id(rules: Rules, secret: str) -> str:
    check_has_game_id(rules)
    number, size = 0, 1
    for value, radix in _fields(rules, secret):
        number, size = number + value * size, size * radix
    length = -(-(size - 1).bit_length() // 5)
    checksum = _hash(f"check {number}", _CHECKSUM_DIGITS)
    masked = number ^ _hash(f"mask {checksum}", length)
    layout = _VARIANT_LAYOUT if rules.variations else _CLASSIC_LAYOUT
    text = layout + _to_base32(checksum, _CHECKSUM_DIGITS) + _to_base32(masked, length)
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
    if not plain.startswith((_CLASSIC_LAYOUT, _VARIANT_LAYOUT)) or len(plain) > _LONGEST_ID:
        return None
    with suppress(ValueError, IndexError, KeypegError):
        checksum, body = (
            _from_base32(plain[1 : 1 + _CHECKSUM_DIGITS]),
            plain[1 + _CHECKSUM_DIGITS :],
        )
        number = _from_base32(body) ^ _hash(f"mask {checksum}", len(body))
        rules, secret = _unpack(number, is_variant=plain.startswith(_VARIANT_LAYOUT))
        if _plain(game_id(rules, secret)) == plain:
            return rules, secret
    return None


def _fields(rules: Rules, secret: str) -> list[tuple[int, int]]:
    """Each value with its radix, in the order in which `_unpack` takes them."""
    symbols = rules.symbols_without_hole
    spelling = 0 if symbols == default_symbols(len(symbols)) else 1 if symbols.isascii() else 2
    variations = [
        (_FEEDBACK.index(rules.feedback), 8),
        (_HOLES.index(rules.holes), 3),
        (rules.no_leading_zero, 2),
        (rules.hard, 2),
    ]
    return [
        *(variations if rules.variations else ()),
        (rules.pegs - 1, 20 if rules.variations else 12),
        (len(symbols) - 2, 15),
        (spelling, 3),
        *((ord(symbol), _SYMBOL_RADIXES[spelling]) for symbol in symbols if spelling),
        (rules.repeats, 2),
        (_GUESS_REPEATS.index(rules.guess_repeats), 3),
        (rules.guesses - 1, 99),
        (_SCORINGS.index(rules.scoring), 2),
        *((rules.symbols.index(peg), rules.colors) for peg in secret),
    ]


def _unpack(number: int, *, is_variant: bool) -> tuple[Rules, str]:
    def take(radix: int) -> int:
        nonlocal number
        number, value = divmod(number, radix)
        return value

    variations: dict[str, Any] = {}
    if is_variant:
        variations = {"feedback": _FEEDBACK[take(8)], "holes": _HOLES[take(3)]}
        variations |= {"no_leading_zero": bool(take(2)), "hard": bool(take(2))}
    pegs, colors, spelling = take(20 if is_variant else 12) + 1, take(15) + 2, take(3)
    spelled = "".join(chr(take(_SYMBOL_RADIXES[spelling])) for _ in range(colors) if spelling)
    rules = Rules(
        pegs,
        spelled or default_symbols(colors),
        bool(take(2)),
        _GUESS_REPEATS[take(3)],
        take(99) + 1,
        _SCORINGS[take(2)],
        **variations,
    )
    secret = "".join(rules.symbols[take(rules.colors)] for _ in range(pegs))
    if secret not in rules.secret_space:
        raise ValueError(secret)
    return rules, secret


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", normalize("NFKC", text).upper()).translate(_LOOK_ALIKES)


def _hash(text: str, digits: int) -> int:
    import hashlib  # which loads OpenSSL, and so would delay a game's first prompt

    return int.from_bytes(hashlib.shake_128(text.encode()).digest(digits)) % (1 << 5 * digits)


def _to_base32(number: int, digits: int) -> str:
    return "".join(_DIGITS[(number >> 5 * place) & 31] for place in range(digits))


def _from_base32(digits: str) -> int:
    return sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(digits))
