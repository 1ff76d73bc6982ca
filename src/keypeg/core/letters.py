"""Which characters are the same letter: in either case, as a final form, and without accents.

A list's words keep their spelling, and a board has one symbol for each letter. So `λόγος` is scored
as `λόγοσ`, and `métal` as `metal` if accents are ignored.
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

# In Turkish and Azeri, a capital has a dot if its small letter has one.
_TURKISH_SMALL = str.maketrans("Iİ", "ıi")
_ANY_I = str.maketrans("ıİ", "ii")
# Games that ignore accents still have keys for these letters. Each group belongs to the alphabet
# that its first letter gives away: Spanish, Swedish, Turkish, Russian, Ukrainian and Belarusian.
_OWN_LETTERS = ("ñ", "åäö", "ıçğöşü", "й", "ї", "ў")
# Other combining marks, such as the vowels of Hindi or the voicing of kana, are not accents.
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | {ord("ł"): "l"}


@dataclass(frozen=True)
class Alphabet:
    """A board's symbols, and the other characters that stand for them."""

    symbols: str
    ignores_accents: bool = False

    @classmethod
    def of_letters(cls, letters: str, *, ignores_accents: bool = False) -> "Alphabet":
        """The alphabet of a list that has these characters, which are in one letter case."""
        exact = cls(letters)
        small = {*map(exact.folded, letters)}
        if exact._is_turkish:
            small.add("ı")
        own = "".join(group for group in _OWN_LETTERS if group[0] in small)
        loose, is_upper = cls(own, ignores_accents), any(map(str.isupper, letters))
        symbols = {}
        for letter in sorted(letters):
            key = loose.folded(letter)
            plain = loose.capital(key) if is_upper else key
            symbols[key] = plain if len(plain) == 1 else letter  # ß folds to ss
        return cls("".join(sorted(symbols.values())), ignores_accents)

    @cached_property
    def _is_turkish(self) -> bool:
        return "ı" in self.symbols or "İ" in self.symbols

    @cached_property
    def _by_fold(self) -> dict[str, str]:
        return {self._caseless(symbol): symbol for symbol in self.symbols}

    def _caseless(self, text: str) -> str:
        return text.translate(_TURKISH_SMALL if self._is_turkish else _ANY_I).casefold()

    def folded(self, text: str) -> str:
        """A form of the text that is the same for all its spellings."""
        if text.isascii() or not self.ignores_accents:
            return self._caseless(text)
        return text.translate({ord(letter): self._folded_letter(letter) for letter in {*text}})

    def _folded_letter(self, letter: str) -> str:
        caseless = self._caseless(letter)
        return caseless if caseless in self._by_fold else _unaccented(caseless)

    def symbol_for(self, character: str) -> str | None:
        if len(character) == 1 and character in self.symbols:
            return character
        return self._by_fold.get(self.folded(character))

    def in_symbols(self, code: str) -> str:
        """The code with each letter as the board's symbol for it. Any other peg stays."""
        if not code.strip(self.symbols):
            return code
        return "".join(self.symbol_for(peg) or peg for peg in code)

    def capital(self, letter: str) -> str:
        """A letter stays as it is if its capital would be two, as that of ß is."""
        capital = "İ" if letter == "i" and self._is_turkish else letter.upper()
        return capital if len(capital) == len(letter) else letter

    def in_one_case(self, text: str, *, is_upper: bool) -> str:
        if is_upper:
            return text.translate({ord(letter): self.capital(letter) for letter in {*text}})
        return text.translate(_TURKISH_SMALL if self._is_turkish else {}).lower()

    @cached_property
    def _without_accents(self) -> "Alphabet":
        return self.of_letters(self.symbols, ignores_accents=True)

    @cached_property
    def accented(self) -> set[str]:
        """The symbols that would be other letters if accents were ignored."""
        return {*self.symbols} - {*self._without_accents.symbols}

    def with_other_accents(self, word: str, words: Iterable[str]) -> str | None:
        """The first of the words that differs from this one only in its accents."""
        if not self.accented:
            return None
        bare = self._without_accents.in_symbols
        wanted = bare(word)
        return next((other for other in words if bare(other) == wanted), None)


@lru_cache(maxsize=1024)
def _unaccented(letter: str) -> str:
    bare = unicodedata.normalize("NFD", letter).translate(_ACCENTS)
    return unicodedata.normalize("NFC", bare) or letter
