"""Telling the name of a colour from a run of symbols, while it is typed key by key."""

from keypeg.coach.wording import spoken_colors
from keypeg.core.language.colors import COLOR_WORDS, symbol_of_color
from keypeg.core.notation.codes import find_symbol
from keypeg.core.rules import Rules


class Spelling:
    """On a board of RGBY, `gr` is two pegs, and the `e` that follows shows that it was one."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        names = filter(str.isalpha, COLOR_WORDS if spoken_colors(rules) else ())
        own = {name: symbol for symbol, name in spoken_colors(rules).items()}
        others = {name: symbol_of_color(COLOR_WORDS[name], rules.symbols) for name in names}
        self._symbols = own | {name: symbol for name, symbol in others.items() if symbol}
        self.word = ""  # the latest keys, for as long as they could be the start of a name

    def add(self, character: str) -> str | None:
        """Take a key. Return the colour's symbol if `word` can only be meant as its name."""
        longer = self.word + character
        self.word = word = longer if self._named(longer) else character
        # A click gives a capital, so clicks on B, R, O, W and N do not spell brown.
        is_name = word in self._symbols or not all(find_symbol(self._rules, c) for c in word)
        return self._named(word) if is_name and len(word) > 1 else None

    def _named(self, start: str) -> str | None:
        fitting = (s for name, s in self._symbols.items() if name.startswith(start.lower()))
        return next(fitting, None)
