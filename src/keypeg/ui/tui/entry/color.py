"""One colour that is being chosen, by its letter, its name or a click."""

from keypeg.coach.wording import spoken_colors
from keypeg.core.notation.codes import find_symbol
from keypeg.core.rules import Rules


class ColorEntry:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._names = rules, spoken_colors(rules)
        self._typed = ""

    @property
    def text(self) -> str:
        """The name of the colour that is meant, or else just what was typed."""
        symbols = [find_symbol(self._rules, character) for character in self._typed]
        if not symbols:
            return ""
        if all(symbols):  # each letter or click replaces the one before
            return self._names[symbols[-1] or ""]
        begun = (name for name in self._names.values() if name.startswith(self._typed.lower()))
        return next(begun, self._typed)

    def type(self, character: str) -> None:
        if self._typed.lower() in self._names.values() and find_symbol(self._rules, character):
            self._typed = ""
        self._typed = (self._typed + character).lstrip()

    def erase(self) -> None:
        self._typed = ""
