"""What a board's codes are spelled with: its symbols, or its lists of codes."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keypeg.core import word_lists
from keypeg.core.checks import check_range
from keypeg.core.errors import IllegalError, MalformedError, TooLargeError
from keypeg.core.letters import Alphabet
from keypeg.core.text import counted, in_plain_form, quote, unstyled

COLORS = range(2, 17)
# An emoji that is newer than this Python has no category, so it is known by its number.
_EMOJI = range(0x1F300, 0x1FB00)

_MAX_CODES = 100_000
MAX_CODE_LENGTH = 20
# The solver keeps a peg in a byte, and needs one value for a peg that matches nothing.
_MAX_SYMBOLS = 255
_CODES_THAT_SET_THE_CASE = 1000
_BETWEEN_CODES = re.compile(r"[\s,;]+")


def default_symbols(colors: int) -> str:
    colors = check_range("colours", colors, COLORS)
    if colors < 10:
        return string.digits[1 : colors + 1]
    return string.digits if colors == 10 else string.ascii_uppercase[:colors]


def read_symbols(given: object) -> str:
    """Return the symbols with one character for each, or raise if they cannot serve."""
    if not isinstance(given, str):
        raise MalformedError("The symbols must be a string, as 'RGBYOP'.")
    symbols = unicodedata.normalize("NFC", unstyled(given))
    for symbol in symbols[: COLORS.stop]:
        _check_symbol(symbol)
    check_range("symbols", len(symbols), COLORS)
    folded = [symbol.casefold() for symbol in symbols]
    if repeated := [symbol for symbol in symbols if folded.count(symbol.casefold()) > 1]:
        advice = " B is blue, so write K for black." if folded.count("b") > 1 else ""
        raise IllegalError(
            f"The symbols {quote(symbols)} must all differ, in either letter case, "
            f"but {repeated[0]} is repeated.{advice}"
        )
    return symbols


def _check_symbol(symbol: str) -> None:
    category = unicodedata.category(symbol)
    is_picture = category == "So" or (category == "Cn" and ord(symbol) in _EMOJI)
    if (symbol.isalnum() or is_picture) and unicodedata.normalize("NFKC", symbol) == symbol:
        return
    if category in ("Cf", "Mn", "Mc", "Me", "Sk") and not symbol.isascii():
        name = unicodedata.name(symbol).lower()
        raise IllegalError(
            f"The symbols hold the mark U+{ord(symbol):04X} ({name}), which joins or changes "
            "others. Each symbol must be a single character, as in RGBYOP."
        )
    raise IllegalError(
        f"{quote(symbol)} cannot be a symbol. Give letters or digits with nothing "
        "between them, as RGBYOP."
    )


class CodeLists(NamedTuple):
    """Both lists in order, with no code twice, and the board that they imply."""

    codes: tuple[str, ...]
    extra_guesses: tuple[str, ...]
    pegs: int
    symbols: str


PACKAGED_LISTS = CodeLists(word_lists.SECRETS, word_lists.EXTRA_GUESSES, 5, string.ascii_lowercase)


def read_code_lists(
    given_codes: object, given_extra: object, given_symbols: object, *, ignore_accents: bool
) -> CodeLists:
    """Check a user's lists, and put them in one letter case."""
    # To read the packaged lists would change nothing, and would delay every start.
    if given_codes is PACKAGED_LISTS.codes and given_extra is PACKAGED_LISTS.extra_guesses:
        return PACKAGED_LISTS
    codes, extra = _words(given_codes, "codes"), _words(given_extra, "extra guesses")
    if not codes:
        raise IllegalError("The list of codes is empty.")
    [(pegs, _)] = Counter(map(len, codes)).most_common(1)
    _check_length(codes, pegs, "codes", "the others have")
    _check_length(extra, pegs, "extra guesses", "the codes have")
    if pegs > MAX_CODE_LENGTH:
        raise TooLargeError(
            f"{quote(codes[0])} has {pegs} symbols: the limit is {MAX_CODE_LENGTH}."
        )
    texts = [" ".join(codes), " ".join(extra)]
    symbols = "".join(sorted({*"".join(texts)} - {" "}))
    # Stored lists are spelled in their symbols, and stay as the release that stored them read them.
    if symbols != given_symbols or ignore_accents:
        sample = "".join(codes[:_CODES_THAT_SET_THE_CASE])
        is_upper = sum(map(str.isupper, sample)) > sum(map(str.islower, sample))
        texts = [Alphabet(symbols).in_one_case(text, is_upper=is_upper) for text in texts]
        letters = "".join({*"".join(texts)} - {" "})
        symbols = Alphabet.of_letters(letters, ignores_accents=ignore_accents).symbols
    if len(symbols) > _MAX_SYMBOLS:
        raise TooLargeError(
            f"The list has {len(symbols):,} different symbols: the limit is {_MAX_SYMBOLS}."
        )
    secrets, others = ({*text.split()} for text in texts)
    return CodeLists(tuple(sorted(secrets)), tuple(sorted(others - secrets)), pegs, symbols)


def read_extra_guesses(given: object, pegs: int, symbols: str) -> tuple[str, ...]:
    """Extra guesses for a board that has no list of codes, in the order of its symbols."""
    if given == ():
        return ()
    words = _words(given, "extra guesses")
    _check_length(words, pegs, "extra guesses", "the board's codes have")
    own = {symbol.casefold(): symbol for symbol in symbols}
    for word in words:
        if not all(symbol.casefold() in own for symbol in word):
            raise IllegalError(
                f"The extra guess {quote(word)} is not made of this board's symbols, {symbols}. "
                "To play with words, give the list of codes too."
            )
    spelled = {"".join(own[symbol.casefold()] for symbol in word) for word in words}
    return tuple(sorted(spelled, key=lambda code: [*map(symbols.index, code)]))


def _words(given: object, name: str) -> list[str]:
    """The words of a list, or of one text."""
    is_one_word = isinstance(given, str) and len(_BETWEEN_CODES.split(given.strip())) < 2
    if is_one_word or isinstance(given, bytes) or not isinstance(given, Iterable):
        raise MalformedError(
            f"The {name} come as a list of strings, as ['crane', 'slate']. "
            "To read them from a file, use keypeg.read_codes."
        )
    try:
        text = given if isinstance(given, str) else " ".join(given)
    except TypeError:
        raise MalformedError(f"Each of the {name} is a string, never a number.") from None
    words = in_plain_form(text).replace(",", " ").replace(";", " ").split()
    if len(words) > _MAX_CODES and len(set(words)) > _MAX_CODES:
        raise TooLargeError(f"There are {len(words):,} {name}: the limit is {_MAX_CODES:,}.")
    for each in sorted(set("".join(words))):
        if unicodedata.category(each) in ("Cc", "Cs", "Co"):
            word = next(word for word in words if each in word)
            raise MalformedError(f"{quote(word)} among the {name} has a control character.")
    return words


def _check_length(words: Sequence[str], pegs: int, name: str, others_have: str) -> None:
    if odd := [word for word in words if len(word) != pegs]:
        more = f" {len(odd) - 1:,} more words of another length follow." if len(odd) > 2 else ""
        raise IllegalError(
            f"{quote(odd[0])} among the {name} has {counted(len(odd[0]), 'symbol')}, "
            f"and {others_have} {pegs}.{more}"
        )
