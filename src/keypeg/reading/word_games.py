"""Parting the paste of a word game into its list of words and its rows."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby, pairwise

from keypeg.core.colors import COLOR_WORDS
from keypeg.core.errors import IllegalError, KeypegError, Line, MalformedError
from keypeg.core.rules import Rules
from keypeg.core.symbols import MAX_CODE_LENGTH
from keypeg.core.text import counted, in_plain_form, quote
from keypeg.reading import word_lines, words
from keypeg.reading.descriptions import Stated
from keypeg.reading.grids import with_grids_joined
from keypeg.reading.marks import MARK, looks_like_marks, plain_line
from keypeg.reading.scores import is_score
from keypeg.reading.tables import json_records, read_record
from keypeg.reading.terminals import read_screen
from keypeg.reading.tokens import kinds_of, unless_long
from keypeg.reading.transcripts import transcribe
from keypeg.reading.word_lines import Rank, likeliest, marked_line, only_words, words_in
from keypeg.reading.words import spells_marks

# The feedback rules of games with words, with the most usual first.
WORD_FEEDBACK = ("exact", "common", "marks", "pegs")

_WORD = r"(?<![^\W_])[^\W\d_]+(?![^\W_])"
_LENGTHS = range(3, MAX_CODE_LENGTH + 1)
_MARKED_LENGTHS = (5, 6, 4, 7, 8, 3, 9, 10, 11, 12)
_FEWEST_STRANGE = 5  # any shorter text is likely to have few kinds of sign
_LINES_SEARCHED = 60  # at each end of a paste, whose list may be long
_FEWEST_WORDS_LISTED = 2
_REPLIES = "|".join(sorted(words.REPLIES))
# What stands around the words: a bullet, a heading, a terminal's reply, or keypeg's own rules.
_NO_PART = (
    r"(?i)^\s*\d{1,6}[.)]\s+(?=[^\W\d])|^\W*(?:pass)?words?:|^\W*(?:jotto|wordle)\W*$"
    rf"|^(?:\W*entry denied|\s*>\s*(?:(?:{_REPLIES}) ?)+)\W*$|^\s*>[(\[{{<]\W*$"
    r"|^\d+ words of \d+ letters \(|\)[^()]*\. Score: .*"
)
_VOCABULARY = frozenset(
    " ".join([*words.KINDS, *words.LABELS, *words.MARKS, *words.WINS, *words.COUNTERS]).split()
) | {*COLOR_WORDS, "words", "passwords", "list", "wordle", "jotto"}
_LABELS = words.LABELS | {"likeness", "wordle"}


class WordGame:
    """`played` words have a score, and `others` have none. In `lines`, only the former are left.

    The words have the stated length, or that of the game's marks, or else the one that most of them
    have. `known` are the boards with lists on which a game that has none may be played.
    """

    def __init__(self, given: list[str], stated: Stated, known: Sequence[Rules]) -> None:
        self.played: list[str] = []
        self.others: list[str] = []
        self.fault: KeypegError | None = None
        self._on_screen, lines = read_screen([*map(in_plain_form, given)])
        records = json_records("\n".join(lines))
        self.lines = [*map(json.dumps, records)] or [re.sub(_NO_PART, "", line) for line in lines]
        length, signs = stated.get("pegs"), stated.get("marks", "")
        is_counted = self._on_screen or stated.get("feedback", "marks") != "marks"
        marked = None if is_counted else _marked_board(self.lines, length, signs, known)
        self.has_marks, self.length = bool(marked), marked[0].pegs if marked else length or 0
        # Pegs may have marks too, and their letters may pass for words, but not for known ones.
        self.has_known_words = bool(marked and marked[1])
        if marked:
            self._part_by_marks(marked[0])
        else:
            self._part_by_counts()

    @property
    def has_list(self) -> bool:
        return len(self.others) >= _FEWEST_WORDS_LISTED

    def _part_by_marks(self, board: Rules) -> None:
        """The marks show which words are played. The list is any other block of words."""
        try:
            # A long list is put by first, since looking for grids in it would be slow.
            self._put_by([_bare_words(line, board.pegs) for line in self.lines], _LINES_SEARCHED)
            self.lines = with_grids_joined(board, self.lines)
            self._put_by(_listed_around_rows(board, self.lines), _FEWEST_WORDS_LISTED)
            rows = transcribe(board, "\n".join(self.lines)).rows
        except KeypegError as fault:
            self.fault = fault
            return
        self.played = _spelled(board, (row.guess for row in rows))

    def _put_by(self, listed: list[list[str]], fewest: int) -> None:
        """Moves each block of lines with so many of these words from the lines to the list."""
        written = (at for at, line in enumerate(self.lines) if line.strip())
        for block in [[*group] for _, group in groupby(written, lambda at: bool(listed[at]))]:
            if len(found := [word for at in block for word in listed[at]]) >= fewest:
                self.others += found
                for at in block:
                    self.lines[at] = ""

    def _part_by_counts(self) -> None:
        lines = self.lines
        said = self._on_screen or filter(_is_unknown, re.findall(_WORD, "\n".join(lines)))
        lengths = Counter(len(word) for word in said if len(word) in _LENGTHS)
        self.length = self.length or max(lengths, key=lengths.__getitem__, default=0)
        if self.length not in lengths:
            return
        self._boards = _boards_for(self.length)
        written = [(at, line.strip()) for at, line in enumerate(lines) if line.strip()]
        for (at, _), (_, below) in pairwise([*written, (0, "")]):
            lines[at] = self._rows_of(lines[at], below, at + 1)
        if self._on_screen:
            self.others, self.fault = self._on_screen, None

    def _rows_of(self, line: str, below: str, number: int) -> str:
        """The line without the words that only belong to the list."""
        found = self._words_in(line)
        ends = [*(it.start() for it in found[1:]), len(line)]
        tails = [line[it.end() : end].strip(" ,;\t") for it, end in zip(found, ends, strict=False)]
        are_played = [bool(re.search(r"\d", tail)) or self._is_score(tail) for tail in tails]
        if len(found) == 1:
            word, before = found[0][0], line[: found[0].start()]
            if are_played[0] or self._is_score(before) or self._is_score(below):
                self.played.append(word)
                return line
        every = re.findall(_WORD, line)
        odd = [word for word in every if len(word) != self.length and _is_unknown(word)]
        is_text = len(every) >= 2 * len(found) + bool(found) - bool(odd)
        if odd and not any(are_played) and (len(every) == 1 or not is_text):
            self._blame(number, odd[0])
        if is_text and not any(are_played):  # a title, a score, or a remark of the game
            return "" if self._on_screen and not self._is_score(line) else line
        rows = []
        for it, tail, is_played in zip(found, tails, are_played, strict=True):
            if is_played:
                self.played.append(it[0])
                rows.append(f"{it[0]} {tail}")
            else:
                self.others.append(it[0])
        return "  ".join(rows)

    def _words_in(self, line: str) -> list[re.Match[str]]:
        """A word that scores are written in counts only where it cannot be a part of one."""
        every = [it for it in re.finditer(_WORD, line) if it[0] not in ("and", "or")]
        sized = [it for it in every if len(it[0]) == self.length and not spells_marks(it[0])]
        if len(sized) < len(every):
            return [it for it in sized if _is_unknown(it[0])]
        if not re.search(r"[\d:=]", line):
            return sized

        def is_listed(word: re.Match[str]) -> bool:
            key, before = word[0].casefold(), line[max(0, word.start() - 3) : word.start()]
            follows_count = key in words.KINDS and re.search(r"\d ?$", before)
            return not (key in _LABELS or follows_count)

        return [*filter(is_listed, sized)]

    def _blame(self, number: int, word: str) -> None:
        if abs(len(word) - self.length) == 1 and not self.fault:
            lengths = f"{counted(len(word), 'letter')}, and the other words have {self.length}"
            self.fault = MalformedError(f"{quote(word)} has {lengths}.").at(Line(number))

    def _is_score(self, text: str) -> bool:
        text = text.lstrip(" >=:\t").rstrip()
        if not unless_long(text).strip("\"',;|[]") or self._words_in(text):
            return False
        return any(is_score(rules, text) for rules in self._boards)


def _marked_board(
    lines: list[str], length: int | None, signs: str, known: Sequence[Rules]
) -> tuple[Rules, bool] | None:
    """A board on which the text has words and marks, and whether its list has one of the words."""
    some = [line for line in lines if unless_long(line).strip()]
    some = [*dict.fromkeys(some[:_LINES_SEARCHED] + some[-_LINES_SEARCHED:])]
    for pegs in [length] if length else _MARKED_LENGTHS:
        with suppress(KeypegError):
            board = next((it for it in known if it.pegs == pegs), None) or _board_for(pegs)
            if signs or not board.feedback_rule.gives_marks:
                board = board.vary(feedback="marks", marks=signs or None)
            rows = [_guess_and_marks(board, line) for line in some]
            guesses = {word.casefold() for word in _spelled(board, (word for word, _ in rows))}
            if guesses and any(has_marks for _, has_marks in rows):
                return board, bool(guesses & board.folded_words)
    return None


def _guess_and_marks(board: Rules, text: str) -> tuple[str, bool]:
    """The word that a line plays or lists, and whether it has marks, though they may be unclear."""
    if records := json_records(text):
        guess, score = read_record(board, records[0])
        return guess, score == "" or is_score(board, str(score))
    line = plain_line(board, text)
    if marked := marked_line(board, next(iter(word_lines.marked_parts(board, line)), line)):
        is_whole = len(re.findall(MARK, marked.marks)) == board.pegs
        if is_whole or board.folded_words & {*map(str.casefold, marked.guesses)}:
            return "".join(marked.guesses[:1]), True
    # Strange letters pass for marks only where a list can show that they are not a word.
    row = re.match(rf"\W*([^\W\d_]{{{board.pegs}}})[ =:,>]+(.+)", line)
    only_signs = "" if re.search(r"[^\W_]", line) else line
    word, rest = row.groups() if row else ("", only_signs)
    for signs in (rest, rest.partition(" ")[0]):
        may_be_word = signs.isalnum() and len(board.codes) == 1
        may_be_count = board.pegs < _FEWEST_STRANGE or re.fullmatch("[EM]+", kinds_of(signs))
        is_strange = len({*signs}) > 1 and not (may_be_word or may_be_count)
        if is_strange and looks_like_marks(board, signs):
            return word, True
    named = [it for it in likeliest(words_in(board, line)) if it.rank >= Rank.STRESSED]
    return "".join(it.text for it in [*only_words(board, line), *named][:1]), False


def _spelled(board: Rules, guesses: Iterable[str]) -> list[str]:
    """Those that are words of the board's length, or codes like its own, without any gaps."""
    bare = ("".join(c for c in it if c.isalnum() or c in board.symbols) for it in guesses)
    sized = (word for word in bare if len(word) == board.pegs)
    return [word for word in sized if all(c.isalpha() or c in board.symbols for c in word)]


def _bare_words(line: str, length: int) -> list[str]:
    """The words of a line that has only words of this length, and what may part those of a list."""
    every = [word for word in re.findall(_WORD, line) if word not in ("and", "or")]
    is_bare = re.fullmatch(r"""(?:[^\W\d_]|[\s,;"'\[\]])*""", line)
    return (
        every if is_bare and all(len(it) == length and not spells_marks(it) for it in every) else []
    )


def _listed_around_rows(board: Rules, lines: list[str]) -> list[list[str]]:
    """Words between two rows are no list, but those that a solver had left, or thought of."""
    short = [(at, line) for at, line in enumerate(lines) if unless_long(line)]
    marked = [at for at, line in short if _guess_and_marks(board, line)[1]] or [0]
    between = range(marked[0], marked[-1])
    return [[] if at in between else _listed_in(board, line) for at, line in enumerate(lines)]


def _listed_in(board: Rules, line: str) -> list[str]:
    """The words of a line that has no marks and no label, and is not a sentence."""
    if not _bare_words(" ".join(re.findall(_WORD, unless_long(line))), board.pegs):
        return []
    _, has_marks = _guess_and_marks(board, line)
    return [] if has_marks else [word.text for word in only_words(board, plain_line(board, line))]


def _board_for(length: int, feedback: str = "marks") -> Rules:
    """A board that reads words of this length, and knows none of them."""
    return Rules(feedback=feedback, codes=("a" * length,))


def _boards_for(length: int) -> list[Rules]:
    boards = []
    for name in WORD_FEEDBACK:
        with suppress(IllegalError):
            boards.append(_board_for(length, name))
    return boards


def _is_unknown(word: str) -> bool:
    return word.casefold() not in _VOCABULARY and not spells_marks(word)
