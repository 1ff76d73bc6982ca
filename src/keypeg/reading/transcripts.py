"""Cutting a file, a list or what is typed at a prompt into rows, before any of them is read.

Whatever might be a row is taken as one, or else refused by its line. So no row is lost in silence.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby, pairwise
from typing import Any, NamedTuple, TypeAlias, TypeVar

from keypeg.core.checks import plain
from keypeg.core.errors import (
    KeypegError,
    Line,
    MalformedCodeError,
    MalformedError,
    Notice,
    TooLargeError,
    advice_of,
)
from keypeg.core.feedback.rule import WIN_WORD
from keypeg.core.rules import Rules
from keypeg.core.text import WRAPPING, counted, listed, quote
from keypeg.reading import lines, scores, tables
from keypeg.reading.codes import colors_in, find_codes, parse_guess
from keypeg.reading.counts import ONE_NUMBER_ADVICE
from keypeg.reading.grids import with_grids_joined
from keypeg.reading.lines import LONGEST_QUOTED, not_a_row
from keypeg.reading.marks import looks_like_marks, plain_line, strange_marks, with_clear_dashes
from keypeg.reading.refusals import check_is_english
from keypeg.reading.scores import ScoreLike, is_score
from keypeg.reading.shares import starts_a_game
from keypeg.reading.terminals import check_not_a_screen
from keypeg.reading.tokens import kinds_of
from keypeg.reading.word_lines import likeliest, marked_line, words_in
from keypeg.reading.words import KINDS, LABELS

RowLike: TypeAlias = str | tuple[str, ScoreLike] | Mapping[str, Any]
_Item = TypeVar("_Item")

MAX_ROWS = 1000
SKIPPED = "is not a row, and is skipped"
_ANOTHER_GAME = "Another game seems to start here. Give one game at a time."
_MOST_TITLES = 1000
_MOST_TITLES_NAMED = 10
_LONGEST_SCORE = 300


class TypedRow(NamedTuple):
    """A row that has been cut in two, but not yet read. Its score is empty while it waits for one.

    `place` is as `Line 3`, and `source` is the text that stood there.
    """

    guess: str
    score: ScoreLike
    place: str = ""
    source: str = ""


class Transcript(NamedTuple):
    """The rows as they were typed, the header that they stand under, and the notices so far."""

    rows: tuple[TypedRow, ...] = ()
    header: tables.Header | None = None
    notices: tuple[str, ...] = ()

    @property
    def scored(self) -> tuple[TypedRow, ...]:
        return self.rows[:-1] if self.rows and self.rows[-1].score == "" else self.rows


def transcribe(rules: Rules, given: Iterable[RowLike]) -> Transcript:
    """One text is a file, and so is an item of several lines. Any other item must be a row."""
    if isinstance(given, str):
        return _FileScanner(rules, Transcript()).scan_text(given)
    parts: list[Transcript] = []
    for are_files, group in groupby(numbered_rows(given), lambda item: _is_file(item[1])):
        items = [*group]
        if are_files:
            parts += [transcribe(rules, str(text)) for _, text in items]
        else:
            parts.append(_ListScanner(rules, sum(len(part.rows) for part in parts)).scan(items))
            if not parts[-1].rows:
                raise _no_rows(rules, *items[0])
    return joined(*parts)


def joined(*parts: Transcript) -> Transcript:
    rows = tuple(row for part in parts for row in part.rows)
    return Transcript(rows, notices=tuple(notice for part in parts for notice in part.notices))


def extended(rules: Rules, before: Transcript, text: str, suggestion: str | None) -> Transcript:
    """The transcript after a line or a paste at a prompt. A lone score is for `suggestion`."""
    scored, waiting = before.scored, before.rows[len(before.scored) :]
    start = Transcript(waiting, before.header)
    if _is_file(text):
        added = _FileScanner(rules, start).scan_text(text)
        return added._replace(rows=(*scored, *added.rows))
    line = lines.split_comment(rules, plain_line(rules, text))[0].strip()
    if scored and not waiting and (whole := _completed(rules, scored[-1], line)):
        return Transcript((*scored[:-1], whole), before.header)
    if line and (guess := _guess_scored_by(rules, line, waiting, suggestion)):
        return Transcript((*scored, TypedRow(guess, line.lstrip("= "))), before.header)
    added = _Scanner(rules, start).scan([("", text)])
    return added._replace(rows=(*scored, *added.rows))


def _is_file(item: object) -> bool:
    return isinstance(item, str) and len(item.strip().splitlines()) > 1


def _completed(rules: Rules, last: TypedRow, line: str) -> TypedRow | None:
    """`Cows: 2` completes `Bulls: 1`, but `2 cows` after `1 bull` is the next guess's score."""
    are_labelled = all(re.fullmatch(r"\D+[:=] *\d+", str(part)) for part in (last.score, line))
    score = are_labelled and _joined_score(rules, last.score, line)
    return last._replace(score=score) if score else None


def _joined_score(rules: Rules, start: ScoreLike, rest: str) -> str:
    """One score from a wrapped sentence, or from two counts, as `Bulls: 1` and `Cows: 2`."""
    if re.match("and |but ", rest) and kinds_of(rest) and is_score(rules, f"{start} {rest}"):
        return f"{start} {rest}"
    if find_codes(rules, rest) or any(kinds_of(str(it)).count("N") != 1 for it in (start, rest)):
        return ""
    whole = f"{str(start).rstrip('.')}, {rest}"
    return whole if is_score(rules, rest) and is_score(rules, whole) else ""


def _guess_scored_by(
    rules: Rules, line: str, waiting: Sequence[TypedRow], suggestion: str | None
) -> str | None:
    """The guess whose score the line is meant to be. Unless one waits, a code is a new guess."""
    if waiting:
        is_more = _is_new_row(rules, line) or lines.announces_win(rules, line)
        return None if is_more or lines.is_label(rules, line) else waiting[0].guess
    if line.startswith("="):
        return suggestion
    with suppress(KeypegError):
        parse_guess(rules, lines.split_row(rules, line)[0])
        return None
    return suggestion if is_score(rules, line) else None


def _is_new_row(rules: Rules, line: str) -> bool:
    """While a guess waits, `Score: 2` is its score, even on a list that has the word `score`."""
    marked = marked_line(rules, line)
    has_guess = bool(marked.guesses) if marked else lines.has_row(rules, line)
    guess = lines.split_row(rules, line)[0].casefold() if has_guess else ""
    is_in_score = rules.codes and not marked and guess in KINDS and is_score(rules, line)
    return has_guess and not (guess in LABELS or is_in_score)


def _is_repeated(waiting: str, guess: str) -> bool:
    """A program may print the guess again beside its score, and in its own way."""
    return len({re.sub(r"[\s,'\"]", "", str(each)).casefold() for each in (waiting, guess)}) == 1


class _Line(NamedTuple):
    """`text` is `source` without its comment, and without what only changes how it looks."""

    place: str
    source: str
    text: str


class _Scanner:
    """Gathers lines into rows. A row may share its line with others, or take several lines.

    Each method whose name starts with `_takes` says whether the line was of its kind.
    """

    def __init__(self, rules: Rules, start: Transcript) -> None:
        self.rules, self.rows, self.header = rules, [*start.rows], start.header
        self.notices: list[str] = []
        self.counts: list[_Line] = []  # the lines of numbers that a contest's input starts with
        self.turns: list[str] = []  # the number of each row, as it was typed

    def scan(self, items: Iterable[tuple[str, object]]) -> Transcript:
        """Each item is a line, a pair or a record, with its place."""
        kept = [each for place, item in items for each in self._unpacked(place, item)]
        texts = [each.text if isinstance(each, _Line) else "" for each in kept]
        texts = tables.as_whole_numbers(self.rules, texts)
        unnumbered, doubt = lines.without_numbering(self.rules, texts)
        pairs = pairwise([*texts, ""])
        for item, (cells, following), text in zip(kept, pairs, unnumbered, strict=True):
            goes_on = self._awaits_score and isinstance(item, _Line)
            each = item._replace(place=self._place(item.place, goes_on=goes_on))
            with naming(each.place, each.source):
                if isinstance(each, TypedRow):
                    self.rows.append(each)
                elif not self._takes_cells(each._replace(text=cells), text):
                    self._take_line(each._replace(text=text), following)
                check_row_count(len(self.rows))
        if doubt and not (self.header and self.header.guess):
            self.notices.append(doubt)
        self._finish()
        return Transcript(tuple(self.rows), self.header, tuple(self.notices))

    @property
    def _awaits_score(self) -> bool:
        return bool(self.rows) and self.rows[-1].score == ""

    def _place(self, given: str, *, goes_on: bool = False) -> str:
        """What to call the place of a new row, or of what `goes_on` with the last one."""
        return given

    def _unpacked(self, place: str, item: object) -> Sequence[_Line | TypedRow]:
        """The rows that need no cutting, or else the line, unless it is only a comment."""
        rules = self.rules
        with naming(place):
            match plain(item):
                case [guess, score]:
                    return [TypedRow(guess, plain(score), place)]
                case Mapping() as record:
                    return [TypedRow(*tables.read_record(rules, record), place)]
                case str(source):
                    if records := tables.json_records(source):
                        read = (tables.read_record(rules, record) for record in records)
                        return [TypedRow(*row, place, source) for row in read]
                    # A tab at either end is an empty cell.
                    whole = plain_line(rules, f";{source};")[1:-1]
                    text, comment = lines.split_comment(rules, whole)
                    if comment and not text.strip() and find_codes(rules, comment):
                        self._note(place, f"The comment {quote(whole)} is skipped.")
                    return [_Line(place, source, text)] if text.strip() else []
            raise not_a_row(rules, str(item))

    def _takes_cells(self, line: _Line, unnumbered: str) -> bool:
        """A line with the columns of the header above it."""
        rules, header = self.rules, self.header
        if not (header and (cells := header.cells_in(line.text))):
            return False
        guess, parts, turn = cells
        if not (guess or any(parts)):  # a spare row of a form
            return not find_codes(rules, line.text)
        # A title has cells too, and spaces may part a guess's pegs as well as the columns.
        has_code, are_numbers = bool(find_codes(rules, guess)), all(map(str.isdigit, parts))
        if header.delimiter.startswith(" "):
            fits = has_code and are_numbers and len(header.labels) == 2
        else:
            is_scored = has_code or are_numbers or lines.is_row(rules, guess, ",".join(parts))
            fits = has_code or (is_scored and not lines.has_row(rules, unnumbered))
        if not fits:
            return False
        if not all(parts):
            raise MalformedError("There is an empty cell for its score. Write 0 for no pegs.")
        code, rest = lines.split_row(rules, guess) if has_code else ("", guess)
        score = ",".join(part.lstrip("=") for part in parts)
        self._add(line, guess.lstrip("=") if rest else code, score, turn)
        return True

    def _take_line(self, whole: _Line, following: str) -> None:
        rules, text = self.rules, whole.text.strip()
        line, has_guess = whole._replace(text=text), lines.has_guess(rules, text)
        if lines.is_label(rules, text) and (not has_guess or ":" in text):
            self._takes_header(whole, following)  # as `Score,Guess` is
            return
        if self._takes_score(line) or self._takes_count(line, following):
            return
        if lines.is_blank(rules, text) or self._takes_header(whole, following):
            return
        if has_guess and not self._skips_prose(text, following):
            self._take_rows(line)
        elif self._is_title(text, following):
            self._take_title(line, following)
        else:
            self._add(line, *lines.split_slip(rules, text))

    def _skips_prose(self, text: str, following: str) -> bool:
        """At a prompt, a sentence with a code in it is taken to give a guess."""
        return False

    def _is_title(self, text: str, following: str) -> bool:
        if self.rules.codes:
            return lines.is_prose(self.rules, text, following)
        return lines.is_title(self.rules, text, bool(self.rows))

    def _takes_score(self, line: _Line) -> bool:
        """The score of the guess above, or the rest of that score."""
        if not self.rows:
            return False
        rules, last = self.rules, self.rows[-1]
        text = scores.without_links(with_clear_dashes(rules, line.text))
        if last.score != "":
            score = _joined_score(rules, last.score, text)
        elif _is_new_row(rules, text) or re.fullmatch(f"-{{{rules.pegs + 1},}}", line.text):
            return False
        elif is_score(rules, text):
            score = text
        else:  # if it counts pegs, then reading it will name its fault
            is_faulty = scores.counts_pegs(text) and not (rules.codes or find_codes(rules, text))
            is_faulty |= looks_like_marks(rules, text.rpartition(": ")[2])
            score = self._winning_score(line, last.guess, text) or (text if is_faulty else "")
        if not 0 < len(score) <= _LONGEST_SCORE:
            return False
        source = f"{last.source.strip()} {line.source.strip()}"
        self.rows[-1] = last._replace(score=score, source=source)
        return True

    def _winning_score(self, line: _Line, guess: str, text: str) -> str:
        """The winning score if the text announces that this guess won, and else nothing."""
        rules = self.rules
        rest = text.replace(guess, " ")
        names_another = likeliest(words_in(rules, rest)) if rules.codes else find_codes(rules, rest)
        if names_another or not lines.announces_win(rules, text):
            return ""
        self._note(line.place, f"{quote(text)} is read as the winning score.")
        return WIN_WORD

    def _takes_count(self, line: _Line, following: str) -> bool:
        """A count of the rows to come, or the 0 that ends a contest's input."""
        is_alone = not (following or self.counts)
        if is_alone or not lines.may_count_rows(self.rules, line.text, following):
            return False
        if not self.rows:
            self.counts.append(line)
        elif self.counts and line.text.strip("0 "):
            raise MalformedError(_ANOTHER_GAME)
        return bool(self.counts)

    def _takes_header(self, line: _Line, following: str) -> bool:
        is_above_numbers = not self.rows and following.strip(" ,;|\t")[-1:].isdigit()
        if not lines.may_name_columns(self.rules, line.text, is_above_numbers):
            return False
        if header := lines.header_in(self.rules, line.text):
            self.header = header
            self.notices += filter(None, [header.doubt])
        return bool(header)

    def _take_rows(self, line: _Line) -> None:
        rules, text = self.rules, line.text
        if lines.gives_secret(rules, text):
            raise not_a_row(
                rules, text, "gives the secret, so delete it or put # before it", MalformedCodeError
            )
        if (marked := marked_line(rules, text)) and len(marked.guesses) > 1:
            choices = listed(map(quote, marked.guesses), "or")
            raise not_a_row(rules, text, f"does not say whether its guess is {choices}")
        if several := lines.several_rows(rules, text):
            for part in several:
                self._add(line._replace(source=part), *lines.split_row(rules, part))
            return
        guess, score = lines.split_row(rules, text)
        if score and not lines.is_row(rules, guess, score):
            is_remark = scores.says_nothing_of_pegs(score) and not is_score(rules, score)
            is_remark &= not (looks_like_marks(rules, score) or (rules.codes and colors_in(score)))
            score = self._winning_score(line, guess, score) or ("" if is_remark else score)
        score = score or strange_marks(rules, text.replace(guess, " ") if rules.codes else "")
        if self._awaits_score and _is_repeated(self.rows[-1].guess, guess):
            self.rows.pop()
        self._add(line, guess, score)

    def _take_title(self, line: _Line, following: str) -> None:
        tables.check_not_a_header(self.rules, line.text, following)
        raise not_a_row(self.rules, line.source, kind=MalformedCodeError)

    def _add(self, line: _Line, guess: str, score: str, turn: str = "") -> None:
        self.turns.append(turn or lines.turn_before(guess, line.source))
        score = self.header.labelled(score) if self.header else score
        self.rows.append(TypedRow(guess, score, self._place(line.place), line.source))

    def _note(self, place: str, notice: str) -> None:
        self.notices.append(notice_at([place], notice))

    def _finish(self) -> None:
        rules, count = self.rules, len(self.rows)
        # Beside the count of rows, a contest's input may give the board's size or one test case.
        numbers = [{*map(int, line.text.split())} for line in self.counts]
        is_counted = any(count in each for each in numbers)
        for line, each in zip(self.counts, numbers, strict=True):
            is_board = each <= {1, rules.pegs, rules.colors} and (is_counted or " " in line.text)
            if count not in each and not is_board:
                cause = f"does not count the {counted(count, 'row')} after it"
                with naming(line.place):
                    raise not_a_row(rules, line.text, cause)
            self.notices.append(f"{line.place} is read as a count, and is skipped.")
        # Only a count that steps down to 1 gives the order, since a column of codes left falls too.
        if count > 1 and self.turns == [str(turn) for turn in range(count, 0, -1)]:
            self.rows.reverse()
            self.notices.append("The turns count down, so the last line is row 1.")


class _ListScanner(_Scanner):
    """An item of a list may be half a row, or several, so a place counts rows and not items."""

    def __init__(self, rules: Rules, rows_before: int) -> None:
        super().__init__(rules, Transcript())
        self.rows_before = rows_before

    def _place(self, given: str, *, goes_on: bool = False) -> str:
        return f"Row {self.rows_before + len(self.rows) + (0 if goes_on else 1)}"


class _FileScanner(_Scanner):
    """A file or a paste may also have titles, and the damage that a spreadsheet does."""

    def __init__(self, rules: Rules, start: Transcript) -> None:
        super().__init__(rules, start)
        self.titles: list[_Line] = []
        self.above_rows: _Line | None = None  # the last title before the first row
        self.is_over = False  # whether the title of another game has come after some rows

    def scan_text(self, text: str) -> Transcript:
        if records := tables.json_records(text):
            return self.scan(numbered_rows(json.dumps(it, ensure_ascii=False) for it in records))
        texts = text.splitlines()
        check_not_a_screen(texts)
        check_is_english(texts, self.rules)
        texts = with_grids_joined(self.rules, texts)
        return self.scan((Line(number), line) for number, line in enumerate(texts, 1))

    def _skips_prose(self, text: str, following: str) -> bool:
        return lines.is_prose(self.rules, text, following)

    def _take_title(self, line: _Line, following: str) -> None:
        if len(self.titles) == _MOST_TITLES:
            raise TooLargeError(f"Too many lines are not rows: the limit is {_MOST_TITLES:,}.")
        self.titles.append(line)
        is_game_title = bool(self.rules.codes) and starts_a_game(line.text)
        if len(self.titles) <= _MOST_TITLES_NAMED and not is_game_title:
            self.notices.append(f"{line.place} {SKIPPED}: {quote(line.text)}.")
        if not self.rows:
            self.above_rows = line
        elif is_game_title:
            self.is_over = True

    def _add(self, line: _Line, guess: str, score: str, turn: str = "") -> None:
        if self.is_over:
            raise MalformedError(_ANOTHER_GAME)
        super()._add(line, guess, score, turn)

    def _finish(self) -> None:
        if more := self.titles[_MOST_TITLES_NAMED:]:
            self.notices.append(f"{counted(len(more), 'more line')} skipped.")
        if self.rows:
            self._mend_numbers()
        elif skipped := self.titles or self.counts:
            raise _no_rows(self.rules, skipped[0].place, skipped[0].source)
        else:
            self.notices.append("The file has no rows.")
        super()._finish()

    def _mend_numbers(self) -> None:
        """Bare numbers mean what their columns' names say, and may have lost a leading zero."""
        rules, title = self.rules, self.above_rows
        written = [re.sub("(?i)^scored?:?", "", str(row.score)) for row in self.rows]
        written = [score.strip(WRAPPING + " ,;|\t") for score in written]
        are_single = all(re.fullmatch("[0-9]", score) for score in written)
        are_counts = not rules.feedback_rule.gives_marks and re.match(r"\d+\W+\d+\b", written[0])
        if title and not self.header and (are_single or are_counts):
            with naming(title.place, title.source):
                columns = 2 if are_single else 3
                tables.check_not_a_header(rules, title.source, self.rows[0].source, columns)
        # Beside scores in two columns, a lone digit is a missing cell and not a dropped zero.
        in_two = any(re.fullmatch(r"\d+(?: [a-z ]+)?\W+\d+\b.*", score) for score in written)
        in_two |= any(map(scores.counts_pegs, written))
        has_zeros = rules.pegs < 10 and len(rules.feedback_rule.labels) == 2 and not in_two
        for at, (row, score) in enumerate(zip(self.rows, written, strict=True)):
            with naming(row.place, row.source):
                tables.check_undamaged(rules, row.guess)
            if has_zeros and re.fullmatch("[1-9]", score):
                self.rows[at] = row._replace(score=f"0{score}")
                cause = "since a spreadsheet drops a leading zero"
                self._note(row.place, f"the score {score} is read as 0{score}, {cause}.")
        if has_zeros and are_single and any(score != "0" for score in written):
            self.notices.append(ONE_NUMBER_ADVICE)


def _no_rows(rules: Rules, place: str, first: object) -> MalformedError:
    said = f"{quote(str(first).strip(), LONGEST_QUOTED)} is not a row, and no row was found."
    return MalformedCodeError(said, at_a_terminal=lines.row_advice(rules)).at(place)


def numbered_rows(given: Iterable[_Item]) -> Iterator[tuple[str, _Item]]:
    if not isinstance(given, Iterable):
        raise MalformedError("Rows come as a list, as ['1122=10', '1344=01'].")
    for number, row in enumerate(given, 1):
        check_row_count(number)
        yield f"Row {number}", row


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise TooLargeError(f"There are too many rows: the limit is {MAX_ROWS:,}.")


@contextmanager
def naming(place: str, source: str = "") -> Iterator[None]:
    """Make an error say where it arose, and quote the text there unless it does so already."""
    try:
        yield
    except KeypegError as error:
        if not place:
            raise
        quoted = quote(source.strip(), LONGEST_QUOTED)
        if source and quoted not in str(error):
            error.at_a_terminal = f"{error.at_a_terminal} It reads {quoted}.".lstrip()
        error.at(place)
        raise


def notice_at(places: Sequence[str], notice: str) -> str:
    more = f" and {len(places) - 1} more" if len(places) > 1 else ""
    return Notice(f"{places[0]}{more}: {notice}", advice_of(notice)) if places[0] else notice
