"""What is being typed into a board: a code, a colour or a score."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, repeat

from keypeg.coach.wording import spoken_colors
from keypeg.core.colors import COLOR_WORDS, symbol_of_color
from keypeg.core.errors import IllegalError, KeypegError
from keypeg.core.feedback.rule import Dial
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore
from keypeg.core.spaces import HOLE
from keypeg.core.symbols import COLORS, default_symbols
from keypeg.core.text import quote, spanned
from keypeg.play.display.keyboard import known_marks
from keypeg.play.display.vocabulary import reworded
from keypeg.play.sessions.commands import Command, Fix, GiveScore, GiveSecret, Guess
from keypeg.play.sessions.corrections import SECRET_INSTRUCTION, fix_instruction
from keypeg.play.sessions.session import Awaiting, View
from keypeg.reading.codes import code_in_words, find_symbol, is_separator
from keypeg.reading.scores import parse_score
from keypeg.ui.tui.board_art import EMPTY, MASK, Scene, SceneRow
from keypeg.ui.tui.keys import DIAL_KEYS, Action, Press

# The key bar's one entry for the four arrows.
EDITING = Action("", "edit", shown="←↑↓→")


class BoardInput:
    """A session's board, with whatever has been half typed into it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.entry = self._fresh_entry()
        self.is_showing_secret = False  # to the computer, so that it can name the wrong scores

    def _fresh_entry(self) -> "CodeEntry | ScoreEntry | None":
        view = self._view
        if view.awaiting in (Awaiting.ANSWER, Awaiting.SECRET) or _takes_guess(view):
            unseen = view.awaiting == Awaiting.SECRET
            return CodeEntry(view.rules, unseen=unseen, any_letter=view.takes_unlisted_words)
        is_idle = view.is_over or view.awaiting in (Awaiting.HAND_OVER, Awaiting.NAME)
        return None if is_idle else ScoreEntry(view)

    def follow(self, view: View) -> None:
        """Take a new view. Crossed-out colours and a half-filled row are kept within one game."""
        before, self._view = self._view, view
        is_still_guessing = (
            view.awaiting in (Awaiting.GUESS, Awaiting.ANSWER)
            and view.awaiting == before.awaiting
            and view.rules.guess_space == before.rules.guess_space
            and not self.is_showing_secret
        )
        self.is_showing_secret = False
        if not (is_still_guessing and isinstance(self.entry, CodeEntry)):
            self.entry = self._fresh_entry()
        elif len(view.game.rows) > len(before.game.rows):
            self.entry.next_row()

    def toggle_showing_secret(self) -> None:
        self.entry = self._fresh_entry() if self.is_showing_secret else CodeEntry(self._view.rules)
        self.is_showing_secret = not self.is_showing_secret

    def toggle_fixing(self) -> None:
        """Go from the row that is being typed to the scores above it, or back."""
        is_typing = isinstance(self.entry, CodeEntry)
        self.entry = ScoreEntry(self._view) if is_typing else self._fresh_entry()

    def instruction(self) -> str:
        """What to do next, where that depends on what has been typed."""
        entry = self.entry
        if isinstance(entry, ScoreEntry) and entry.is_fixing and not self._view.contradiction:
            assert entry.row
            return fix_instruction(entry.row)
        if self.is_showing_secret:
            return reworded(self._view.rules, SECRET_INSTRUCTION)
        if isinstance(entry, CodeEntry) and entry.is_crossing:
            return reworded(self._view.rules, "Choose a colour to cross out, or to bring back.")
        return ""

    def submit(self) -> Command:
        assert self.entry
        if isinstance(self.entry, ScoreEntry):
            return self.entry.submit()
        is_guess = Guess in self._view.allowed and not self.is_showing_secret
        return (Guess if is_guess else GiveSecret)(self.entry.submit())

    def scene(self, cover: float) -> Scene:
        view, entry = self._view, self.entry
        lines = list((entry if isinstance(entry, ScoreEntry) else ScoreEntry(view)).lines())
        secret = SceneRow(view.uncovered or "")
        is_guessing = _takes_guess(view) and not self.is_showing_secret
        if isinstance(entry, CodeEntry) and is_guessing:
            lines.append(entry.line())
        elif isinstance(entry, CodeEntry):
            secret = entry.line()
        if secret.current:  # a secret or an answer is being typed behind the shield
            cover = 0.0
        elif not view.uncovered:
            cover = 1.0
        return Scene(
            view.rules,
            list(islice(chain(lines, repeat(SceneRow())), view.row_count)),
            secret,
            cover=cover,
            crossed=entry.crossed if isinstance(entry, CodeEntry) else frozenset(),
            selectable=isinstance(entry, ScoreEntry),
        )


def _takes_guess(view: View) -> bool:
    return view.awaiting == Awaiting.GUESS or (bool(view.contradiction) and Guess in view.allowed)


class CodeEntry:
    """A row of pegs that is being filled, with its held pegs and crossed-out colours.

    `submit` returns whatever was typed, and leaves it to the game to take or refuse.
    With `any_letter`, a letter is a peg even if no code of the board's list has it. On a board
    of words that is always so, since its keyboard has every letter.
    """

    def __init__(self, rules: Rules, *, unseen: bool = False, any_letter: bool = False) -> None:
        self.rules, self.unseen = rules, unseen
        self._is_word = rules.code_noun == "word"
        self._any_letter = any_letter or self._is_word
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

    def line(self) -> SceneRow:
        pegs = [MASK if self.unseen and peg else peg for peg in self._pegs]
        return SceneRow(pegs, cursor=self._cursor, held=self._held, current=True)

    def submit(self) -> str:
        if not (any(self._pegs) or self._stray):
            wanted = code_in_words(self.rules, "guess")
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
        keys, verb = ("Letters", "type") if self._is_word else (_span(self.rules.symbols), "place")
        label = "cross out" if self.is_crossing else verb
        yield Action("", label, shown=keys, urged=not self.is_full)
        yield Action("backspace", "erase", self._erase)
        yield Action("delete", "", self._erase)
        yield EDITING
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
            case Press("hole", place):
                self._point(place)
            case Press("hold", place):
                self._hold(place)
            case Press("cross", index):
                self._cross(self.rules.symbols[index])
            case Press(character) if len(character) == 1:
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
        if self._is_word:
            raise IllegalError(f"{name} is not a letter.")
        symbols = spanned(self.rules.symbols)
        raise IllegalError(f"{name} is not a symbol on this board. Use {symbols}.")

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
            raise IllegalError(
                reworded(self.rules, "Place a peg first. A held peg stays for the next row.")
            )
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


class ColorEntry:
    """One colour that is being chosen, by its letter, its name or a click."""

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


class ScoreEntry:
    """A score for the computer's guess, or for an earlier row. Each view gets a new entry.

    In a contradiction no row is chosen at first, so that a score that was typed ahead for a new
    guess cannot change an old one.
    """

    def __init__(self, view: View) -> None:
        self._rules, self._rows = view.rules, view.game.rows
        self._guesses = [row.guess for row in self._rows] + ([view.pending] if view.pending else [])
        self._repairs = view.contradiction.repairs if view.contradiction else ()
        self._suspects, self._may_fix = view.suspects, Fix in view.allowed
        self.row = len(self._guesses) if view.pending and not view.is_over else None
        self.repair: int | None = None  # which of the corrections is on offer
        known = known_marks(view.game, view.pending) if self.row else None
        self._typed = view.rules.as_typed(known) if known else ""
        self._starts_afresh = bool(known)  # whether the next key replaces what was typed

    @property
    def is_fixing(self) -> bool:
        return self.row is not None and self.row <= len(self._rows)

    @property
    def score(self) -> AnyScore | None:
        with suppress(KeypegError):
            if self.row:
                return parse_score(self._rules, self._typed, self._guesses[self.row - 1])
        return None

    @property
    def choices(self) -> Sequence[str]:
        """What each dial is set to, even if no code could give that score."""
        if self.score:
            return self._rules.feedback_rule.choices(self.score)
        return self._typed.split(",") if re.fullmatch(r"\d\d?,\d\d?", self._typed) else ()

    def lines(self) -> Iterator[SceneRow]:
        for number, guess in enumerate(self._guesses, 1):
            given = self._rows[number - 1].score if number <= len(self._rows) else None
            line = SceneRow(self._rules.as_shown(guess), given, suspect=number in self._suspects)
            if number == self.row:
                score = self.score if self._typed else given
                line = replace(line, score=score, typed=self._typed, current=True)
            yield line

    def submit(self) -> GiveScore | Fix:
        row, self._starts_afresh = self._chosen_row(), True
        if not self._typed:
            legend = self._rules.feedback_rule.legend
            raise IllegalError(f"Type or click the score ({legend}), and press Enter.")
        return Fix(row, self._typed) if self.is_fixing else GiveScore(self._typed)

    def actions(self) -> Iterator[Action]:
        if self._repairs:
            following = 0 if self.repair is None else (self.repair + 1) % len(self._repairs)
            yield Action("tab", "correction", lambda: self._offer(following), urged=not self.row)
        if self.row:
            keys = self._rules.in_signs(_keys_of(self._rules.feedback_rule.dials[0]))
            yield Action("", "score", shown=keys, urged=self.score is None)
            yield Action("backspace", "erase", lambda: self._set(self._typed[:-1]))
        if self._may_fix:
            yield Action("up", "row to fix", lambda: self._move(-1), shown="↑↓")
            yield Action("down", "", lambda: self._move(1))

    def take(self, press: Press) -> None:
        match press:
            case Press("row", number):
                self._choose(number)
            case Press("repair", index) if index < len(self._repairs):
                self._offer(index)
            case Press(key, choice) if key in DIAL_KEYS:
                self._turn(DIAL_KEYS.index(key), choice)
            case Press(character) if len(character) == 1:
                self._set(("" if self._starts_afresh else self._typed) + character)

    def _turn(self, dial: int, choice: int) -> None:
        dials = self._rules.feedback_rule.dials
        texts = [*(self.choices or (each.choices[0].text for each in dials))]
        texts[dial] = dials[dial].choices[choice].text
        self._set(self._rules.in_signs(",".join(texts)))

    def _chosen_row(self) -> int:
        if self.row is None:
            raise IllegalError("Choose the row to fix first, with the arrows or a click.")
        return self.row

    def _set(self, typed: str) -> None:
        self._chosen_row()
        self._typed, self._starts_afresh, self.repair = typed.lstrip(), False, None

    def _move(self, step: int) -> None:
        start = self.row or (len(self._guesses) + 1 if step < 0 else 0)
        self._choose(start + step)

    def _choose(self, number: int) -> None:
        if self._may_fix and 1 <= number <= len(self._guesses):
            self.row = number
            self._set("")

    def _offer(self, index: int) -> None:
        repair = self._repairs[index]
        self.row, self.repair, self._starts_afresh = repair.row, index, True
        self._typed = self._rules.as_typed(repair.score)


def _keys_of(dial: Dial) -> str:
    """As `0-4`, `0-5 win` or `G Y -`."""
    digits = [text for text, _, _ in dial.choices if text.isdigit() and len(text) == 1]
    words = [text for text, _, _ in dial.choices if not text.isdigit()]
    return " ".join([f"0-{digits[-1]}", *words] if digits else words)
