"""One colour that is being chosen, by its letter, its name or a click."""

from keypeg.coach.wording import peg_name
from keypeg.core.notation.codes import find_symbol
from keypeg.core.rules import Rules
from keypeg.ui.tui.entry.spelling import Spelling


class ColorEntry:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._spelling = rules, Spelling(rules)
        self.text = ""  # the name of the colour, or else what was typed

    def type(self, character: str) -> None:
        symbol = self._spelling.add(character) or find_symbol(self._rules, character)
        if symbol:
            self.text = peg_name(self._rules, symbol)
        elif not character.isspace():
            self.text = character
