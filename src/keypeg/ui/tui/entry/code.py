"""A row of pegs that is being filled, with its held pegs and crossed-out colours."""

from collections.abc import Iterator

from keypeg.core.errors import IllegalError
from keypeg.core.notation.codes import code_form, find_symbol, is_separator
from keypeg.core.rules import Rules
from keypeg.core.spaces import HOLE
from keypeg.core.symbols import COLORS, default_symbols
from keypeg.core.text import counted, quote
from keypeg.ui.tui.art.scene import EMPTY, MASK, Line
from keypeg.ui.tui.entry.spelling import Spelling
from keypeg.ui.tui.keys import Action, Press


class CodeEntry:
    """`submit` returns whatever was typed, and leaves it to the game to take or refuse.

    With `any_letter`, a letter is a peg even if no word of the board's list has it.
    """

    def __init__(self, rules: Rules, *, unseen: bool = False, any_letter: bool = False) -> None:
        self.rules, self.unseen, self._any_letter = rules, unseen, any_letter
        self.crossed: frozenset[str] = frozenset()
        self.is_crossing = False
        self._pegs = [EMPTY] * rules.pegs
        self._held: frozenset[int] = frozenset()
        self._cursor = 0  # past the last hole once the row has been filled
        self._stray = ""  # keys that found no hole, so that 12345 is not played as 1234
        self._starts_afresh = False  # whether the next symbol replaces what was typed
        self._spelling = Spelling(rules)
        self._before_word = self._pegs.copy(), self._cursor, self._stray

    @property
    def is_full(self) -> bool:
        return EMPTY not in self._pegs

    @property
    def shown(self) -> str:
        return "".join(self._pegs)

    def line(self) -> Line:
        pegs = [MASK if self.unseen and peg else peg for peg in self._pegs]
        return Line(pegs, cursor=self._cursor, held=self._held, current=True)

    def submit(self) -> str:
        if not (any(self._pegs) or self._stray):
            wanted = f"{counted(self.rules.pegs, 'peg')} from {self.rules.symbols}"
            if self.rules.codes:
                wanted = code_form(self.rules, "guess")
            raise IllegalError(f"Type or click {wanted}, and then press Enter.")
        typed, self._stray = "".join(self._pegs) + self._stray, ""
        self._starts_afresh = self.unseen or len(typed) >= self.rules.pegs
        self.is_crossing, self._spelling.word = False, ""
        return typed

    def next_row(self) -> None:
        self._spelling.word = ""
        self._clear()

    def _clear(self) -> None:
        self._pegs = [peg if place in self._held else EMPTY for place, peg in enumerate(self._pegs)]
        self._cursor, self._stray, self._starts_afresh = self._first_gap(), "", False

    def fill(self, code: str) -> None:
        self._held = frozenset(place for place in self._held if self._pegs[place] == code[place])
        self._pegs, self._cursor, self._stray, self._starts_afresh = list(code), len(code), "", True
        self._spelling.word = ""

    def actions(self) -> Iterator[Action]:
        placing = "cross out" if self.is_crossing else "place"
        is_spelled = self._any_letter and self.rules.symbols.isalpha()
        keys = "Letters" if is_spelled else _span(self.rules.symbols)
        yield Action("", placing, shown=keys, urged=not self.is_full)
        yield Action("backspace", "erase", self._erase)
        yield Action("delete", "", self._erase)
        yield Action("", "edit", shown="←↑↓→")
        yield Action("left", "", lambda: self._point(self._cursor - 1))
        yield Action("right", "", lambda: self._point(self._cursor + 1))
        yield Action("up", "", lambda: self._cycle(1))
        yield Action("down", "", lambda: self._cycle(-1))

    def hold_action(self) -> Action:
        key = "ctrl+k" if "=" in self.rules.symbols else "="  # an equation needs its sign
        return Action(key, "hold", lambda: self._hold(self._nearest_peg()))

    def cross_action(self) -> Action:
        return Action("!", "cancel" if self.is_crossing else "cross out", self._toggle_crossing)

    def take(self, press: Press) -> None:
        match press:
            case ("hole", place):
                self._point(place)
            case ("hold", place):
                self._hold(place)
            case ("cross", index):
                self._cross(self.rules.symbols[index])
            case (character, _) if len(character) == 1:
                if named := self._spelling.add(character):
                    self._retype_word(named)
                elif character in self.rules.symbols or not is_separator(character):
                    self._type(character)

    def _retype_word(self, symbol: str) -> None:
        """The last few keys turn out to be a colour's name, so they stand for one peg."""
        pegs, self._cursor, self._stray = self._before_word
        self._pegs = pegs.copy()
        self._put(symbol, symbol)

    def _type(self, character: str) -> None:
        symbol = find_symbol(self.rules, character) or self._unlisted_letter(character)
        if symbol and self.is_crossing:
            self._cross(symbol)
            return
        if self._starts_afresh:
            self._clear()
        if len(self._spelling.word) == 1:
            self._before_word = self._pegs.copy(), self._cursor, self._stray
        self._put(symbol, character)

    def _unlisted_letter(self, character: str) -> str | None:
        if not (self._any_letter and character.isalpha()):
            return None
        cased = character.upper() if self.rules.symbols.isupper() else character.lower()
        return cased if len(cased) == 1 else character  # the capital of ß is SS

    def _put(self, symbol: str | None, character: str) -> None:
        if symbol and self._cursor < self.rules.pegs:
            self._place(symbol)
            return
        self._stray += character
        if symbol:
            raise IllegalError("The row is full. Backspace or the arrows change it.")
        name = "That" if self.unseen else quote(character)
        raise IllegalError(f"{name} is not a symbol on this board. Use {self.rules.symbols}.")

    def _place(self, symbol: str) -> None:
        self._pegs[self._cursor], self._stray = symbol, ""
        later = (p for p in range(self._cursor + 1, self.rules.pegs) if p not in self._held)
        self._cursor = next(later, self._first_gap())

    def _first_gap(self) -> int:
        return [*self._pegs, EMPTY].index(EMPTY)

    def _point(self, place: int) -> None:
        self._cursor = max(0, min(place, self.rules.pegs - 1))
        self._stray, self._starts_afresh, self._spelling.word = "", False, ""

    def _nearest_peg(self) -> int:
        """The peg under the cursor, or else the last one before it."""
        filled = [place for place, peg in enumerate(self._pegs[: self._cursor + 1]) if peg]
        return filled[-1] if filled else min(self._cursor, self.rules.pegs - 1)

    def _erase(self) -> None:
        self._spelling.word = ""
        if self._stray:
            self._stray = self._stray[:-1]
            return
        loose = [p for p, peg in enumerate(self._pegs[: self._cursor + 1]) if peg]
        loose = [place for place in loose if place not in self._held or place == self._cursor]
        self._point(loose[-1] if loose else self._nearest_peg())
        self._pegs[self._cursor] = EMPTY
        self._held -= {self._cursor}

    def _cycle(self, step: int) -> None:
        self._point(self._cursor)
        symbols, peg = self.rules.symbols, self._pegs[self._cursor]
        index = symbols.index(peg) + step if peg and peg in symbols else min(step, 0)
        self._pegs[self._cursor] = symbols[index % len(symbols)]

    def _hold(self, place: int) -> None:
        if not self._pegs[place]:
            raise IllegalError("Place a peg first. A held peg stays for the next row.")
        self._held ^= {place}

    def _toggle_crossing(self) -> None:
        self.is_crossing = not self.is_crossing

    def _cross(self, symbol: str) -> None:
        self.crossed ^= {symbol}
        self.is_crossing, self._spelling.word = False, ""


def _span(symbols: str) -> str:
    """`1-8` for the usual symbols, and others in full."""
    if len(symbols) not in COLORS:
        return f"{symbols[0]}-{symbols[-1]}"
    if symbols.endswith(HOLE):
        return f"{_span(symbols[:-1])} {HOLE}"
    is_run = len(symbols) > 2 and symbols == default_symbols(len(symbols))
    return f"{symbols[0]}-{symbols[-1]}" if is_run else symbols
