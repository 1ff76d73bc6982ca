"""Working out from a pasted text which board it is about.

The text is read on each board that it could be written for. Those on which it has the most rows
are kept, and the most usual of them is taken on which some code fits. A board's usualness goes by
its feedback rule, then its pegs, then its symbols and its repeats. Whatever the text or the person
has stated holds for every board that is tried, and the rest is assumed. No feedback rule is assumed
under which a score would say less than its words do.
"""

import re
import string
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from keypeg.core.checks import check_range
from keypeg.core.colors import COLOR_WORDS, named_colors, symbols_for
from keypeg.core.errors import IllegalError, KeypegError, Line, MalformedError, NoAnswerError
from keypeg.core.rules import PRESETS, STANDARD, GuessRepeats, Rules, Scoring
from keypeg.core.scores import Row
from keypeg.core.symbols import COLORS, MAX_CODE_LENGTH, default_symbols
from keypeg.core.text import unstyled
from keypeg.reading import words
from keypeg.reading.codes import find_codes, parse_guess
from keypeg.reading.counts import ONE_NUMBER_ADVICE, meanings_in
from keypeg.reading.descriptions import ZX_SCORES, Stated, feedback_name, read_description
from keypeg.reading.lines import has_row, turn_before
from keypeg.reading.notation import UnclearScoreError
from keypeg.reading.refusals import CLUE, check_has_no_equations, check_is_english, with_example
from keypeg.reading.rows import read_transcript
from keypeg.reading.scores import is_score
from keypeg.reading.shares import OWN_RESULT, check_has_guesses, is_squares, with_key_pegs
from keypeg.reading.tokens import unless_long
from keypeg.reading.transcripts import SKIPPED, Transcript, TypedRow, naming, transcribe
from keypeg.reading.word_games import WORD_FEEDBACK, WordGame

Fits = Callable[[Rules, Sequence[Row]], bool]

# Each of these has the most usual first.
_FEEDBACK = ("pegs", "marks", "exact", "common")
_PEGS = (4, 3, 5, 6, 7, 8, 2, *range(9, MAX_CODE_LENGTH + 1))
_SIZES = (6, 8, 10, COLORS[-1])
_BOXES = ("RGBYWKOPNMCSVLTA", "RGBYOPWKNMCSVLTA")

_LETTERS = string.ascii_uppercase[:10]
_BAGELS = r"(?i)fermi|pico|bagels"
_SPEAKS_OF_DIGITS = rf"{_BAGELS}|digit|number|\b(?:bulls?|cows?|lock)\b|\d ?A\W*\d ?B|\d ?C\b"
_CAPITALS = r"\b[A-Z]{3,}(?=\W+\d)"
_THOUSANDS = r"(?<=\d)[.,\s](?=\d{3}\b)"
LONGEST_SHORT_LIST = 30  # a terminal in Fallout has up to 20 words, and Wordle has thousands
_LINES_SAMPLED = 40


class Inference(NamedTuple):
    """A board, and the text's rows on it. `preamble` is what the text has besides those rows."""

    rules: Rules
    transcript: Transcript
    preamble: str
    assumed: tuple[str, ...]  # of symbols, repeats, feedback and codes
    passed_over: Stated | None = None  # how a more usual board differs, on which no code fits


class _Attempt(NamedTuple):
    """The text on one board. `found` counts its rows, and a guess with no score as half a row."""

    rules: Rules
    found: float
    transcript: Transcript = Transcript()
    rows: tuple[Row, ...] = ()
    refusal: KeypegError | None = None

    @property
    def merit(self) -> tuple[float, bool]:
        return self.found, not self.refusal


def infer(text: str, fits: Fits, given: Stated, own: Sequence[Rules] = ()) -> Inference:
    """`given` overrules the text. The person's `own` boards count as the most usual."""
    try:
        return _inferred(text, fits, given, own)
    except KeypegError as refusal:  # the box has the text, and whoever fills it needs no notation
        raise refusal.saying(refusal.plain) from None


def _inferred(text: str, fits: Fits, given: Stated, own: Sequence[Rules]) -> Inference:
    whole = unstyled(text).splitlines()
    said, preamble, lines = read_description(whole)
    stated = restated(said, given)
    if "marks" in said:  # the signs of this game, and not the person's usual ones
        stated["marks"] = said["marks"]
    own = [*_as_ordinary(own)] if said else own
    assumed = {"symbols", "repeats", "feedback"} - stated.keys()
    if "colors" in stated:
        assumed.discard("symbols")
    if not any(map(str.strip, lines)):
        return Inference(_without_rows(stated, own, text), Transcript(), text, (*sorted(assumed),))
    if re.search(OWN_RESULT, text):
        check_has_guesses(lines)
        if stated.get("feedback", "marks") != "marks":
            lines = [*map(with_key_pegs, lines)]
    game = WordGame(lines, stated, _with_lists(own))
    is_lock = bool(re.search(_SPEAKS_OF_DIGITS, text))
    boards = [
        (rules, read)
        for read in _best_attempts(lines, game, stated, own)
        for rules in _narrowed(read, stated, own, is_lock)
    ]
    rules, read = next(((it, on) for it, on in boards if fits(it, on.rows)), boards[0])
    read_transcript(rules, Transcript(read.transcript.scored))  # fewer symbols allow fewer scores
    if rules.codes:
        assumed &= {"feedback"}
        if game.has_list:
            preamble.append(" ".join(rules.codes))
        else:
            assumed.add("codes")
    usual = _difference(boards[0][0], rules)
    transcript = _with_one_notice_above(read.transcript, whole, lines)
    return Inference(rules, transcript, "\n".join(preamble), (*sorted(assumed),), usual)


def _with_one_notice_above(transcript: Transcript, whole: list[str], rest: list[str]) -> Transcript:
    """One notice speaks of all the lines above the rows, of which some may describe the board."""
    first = min((getattr(row.place, "number", 0) for row in transcript.rows), default=0)
    above = [number for number, line in enumerate(whole[: max(0, first - 1)], 1) if line.strip()]
    openings = tuple(f"{Line(number)} {SKIPPED}" for number in above)
    others = [notice for notice in transcript.notices if not notice.startswith(openings)]
    if len(above) < 2 or len(others) == len(transcript.notices):
        return transcript
    is_used = any(not rest[number - 1] for number in above)
    use = ". I take only the board from them" if is_used else ", and are skipped"
    notice = f"Lines {above[0]} to {above[-1]} are not rows{use}."
    return transcript._replace(notices=(notice, *others))


def _as_ordinary(own: Sequence[Rules]) -> Iterator[Rules]:
    """A description means ordinary rules, so a person's boards lend it only pegs and words."""
    for rules in own:
        if rules.codes:
            yield rules
        elif rules.symbol_noun == "colour":
            yield STANDARD.vary(pegs=rules.pegs, symbols=rules.symbols_without_hole)


def _difference(usual: Rules, taken: Rules) -> Stated | None:
    if usual.feedback != taken.feedback:
        return {"feedback": usual.feedback}
    if usual.colors != taken.colors:
        return {"colors": usual.colors}
    return {"repeats": usual.repeats} if usual.repeats != taken.repeats else None


def _best_attempts(
    lines: list[str], game: WordGame, stated: Stated, own: Sequence[Rules]
) -> list[_Attempt]:
    """Those that find the most rows. If they cannot read the whole text, this raises the cause."""
    on_pegs = [*_on_pegs(lines, stated, own)] if len(game.others) <= LONGEST_SHORT_LIST else []
    if game.has_known_words:
        on_pegs = [each for each in on_pegs if _rivals_words(each, game)]
    if all(each.refusal for each in on_pegs):
        if not game.has_marks:
            check_has_no_equations(lines)
            check_is_english(lines)
        elif game.fault:
            raise game.fault
    attempts, chosen = [*_on_words(game, stated, own), *on_pegs], _own_boards(own, stated)

    def rank(each: _Attempt) -> tuple[object, ...]:
        """A board with all the symbols of a kind refuses a line for the line's own fault."""
        is_likely = each.rules not in chosen and each.rules.pegs > 2  # any two letters are a code
        return each.merit, is_likely, isinstance(each.refusal, UnclearScoreError)

    best = max(attempts, key=rank, default=None)
    found = best.found if best else 0
    if len(game.played) > found and not (game.has_list or game.has_known_words):
        _refuse_without_list(game, stated, found)
    are_scores_alone = sum(map(is_squares, lines)) >= max(1, 2 * found) and not game.played
    if not best or (best.refusal and are_scores_alone):
        check_has_guesses(lines)
        raise MalformedError(f"I found no guess with a score. A row reads like “682 {CLUE}”.")
    if best.refusal:
        raise with_example(best.refusal, best.rules)
    return [each for each in attempts if each.merit == best.merit]


def _rivals_words(read: _Attempt, game: WordGame) -> bool:
    """Guesses such as `GGYBB` or `11220` pass for marks, and marks pass for such guesses."""
    is_as_long = read.rules.pegs == game.length and len(read.rows) >= max(1, len(game.played))
    are_marks = not any(row.guess.strip("GYBS") for row in read.rows)
    return is_as_long and not (are_marks and read.rules.feedback_rule.gives_marks)


def drops_words(rules: Rules, rows: Sequence[TypedRow]) -> bool:
    """Whether the rule has one number, where the words of these scores tell two things apart."""
    said = {meaning for row in rows for meaning in meanings_in(row.score)}
    is_kept = said <= {"found"} or (said == {"exact"} and rules.feedback == "exact")
    return len(rules.feedback_rule.parts) == 1 and not is_kept


def restated(before: Stated, after: Stated) -> Stated:
    """A new number of colours puts aside the symbols that were named, and the other way round."""
    merged = before | after
    if "symbols" in after or ("colors" not in after and "symbols" in before):
        merged.pop("colors", None)
    elif "colors" in after:
        merged.pop("symbols", None)
    return merged


def varied(rules: Rules, stated: Stated) -> Rules:
    """The board with what is stated. A guess may repeat a symbol, whatever the code may do."""
    scores = stated.get("feedback") or feedback_name(rules)
    is_hard = stated.get("wordle_hard", rules.wordle_hard) and scores == "marks"
    board = replace(rules, scoring="pegs", wordle_hard=False)
    if not rules.codes:
        symbols = stated.get("symbols") or rules.symbols_without_hole
        symbols = resized(symbols, stated.get("colors", len(symbols)))
        repeats = stated.get("repeats", rules.repeats)
        way: GuessRepeats = "blank" if scores == ZX_SCORES and not repeats else "allow"
        board = board.vary(
            pegs=stated.get("pegs"),
            symbols=symbols,
            repeats=repeats,
            guess_repeats=way if stated.keys() & {"repeats", "feedback"} else None,
            feedback="pegs" if scores == ZX_SCORES else scores,
        )
    elif scores != ZX_SCORES:
        board = replace(board, feedback=scores)
    scoring: Scoring = "zx" if scores == ZX_SCORES and not rules.codes else "pegs"
    guesses, marks = stated.get("guesses", board.guesses), stated.get("marks", board.marks)
    return replace(board, scoring=scoring, guesses=guesses, wordle_hard=is_hard, marks=marks)


def resized(symbols: str, count: int) -> str:
    """So many symbols of the same kind, which start with these as far as they can."""
    if check_range("colours", count, COLORS) == len(symbols):
        return symbols
    if symbols.isdigit():
        return string.digits[:count] if "0" in symbols and count < 10 else default_symbols(count)
    if named_colors(symbols):
        return _box_with(symbols, count)
    return "".join(dict.fromkeys(symbols + string.ascii_uppercase))[:count]


def _box_with(colors: str, count: int) -> str:
    """These colours, and then those of the usual box that is most like them."""
    box = max(_BOXES, key=lambda box: len({*box[: _SIZES[0]]} & {*colors}))
    return "".join(sorted([*dict.fromkeys(colors + box)][:count], key=(box + colors).index))


def rivals(rules: Rules, assumed: Sequence[str]) -> Iterator[Stated]:
    """For each thing that is assumed of the board, what it may well be instead, likeliest first."""
    if "feedback" in assumed and len(rules.feedback_rule.parts) == 1:
        yield {"feedback": "common" if rules.feedback == "exact" else "exact"}
    if "repeats" in assumed and not rules.repeats:
        yield {"repeats": True}
    count = len(rules.symbols_without_hole)
    if "symbols" in assumed and count < _SIZES[2]:
        yield {"colors": next(size for size in _SIZES if size > count)}


def _without_rows(stated: Stated, own: Sequence[Rules], text: str) -> Rules:
    if re.search(_SPEAKS_OF_DIGITS, text):
        return varied(STANDARD.vary(colors=10, guesses=STANDARD.guesses), stated)
    suitable = (
        it for it in own if not (it.codes and stated.keys() & {"pegs", "symbols", "colors"})
    )
    return varied(next(suitable, PRESETS["tabletop"]), stated)


# Boards of pegs. The text is read with all the symbols of a kind, which its guesses then narrow.


def _on_pegs(lines: list[str], stated: Stated, own: Sequence[Rules]) -> Iterator[_Attempt]:
    sample = [line for line in _sampled(lines) if not is_squares(line)]
    sample += [re.sub(_THOUSANDS, "", line) for line in sample]  # as a spreadsheet writes 1122

    def has_code(rules: Rules) -> bool:
        return any(find_codes(rules, line) for line in sample)

    boards = [rules for rules in _own_boards(own, stated) if has_code(rules)]
    usual = (*_FEEDBACK, "each") if re.search(_BAGELS, "\n".join(sample)) else _FEEDBACK
    feedback = [stated["feedback"]] if "feedback" in stated else usual
    lengths = [stated["pegs"]] if "pegs" in stated else _PEGS
    kinds = [stated["symbols"]] if "symbols" in stated else _kinds_of_symbols("\n".join(lines))
    # Other letters are pegs only beside key pegs. With one count they more likely spell words.
    capitals = "".join(sorted({*"".join(re.findall(_CAPITALS, "\n".join(sample)))}))
    others = [capitals] if 1 < len(capitals) <= _SIZES[1] and "symbols" not in stated else []
    shapes = [
        (pegs, symbols)
        for pegs, symbols in product(lengths, kinds + others)
        if has_code(Rules(pegs, symbols, feedback="exact"))
    ]
    # With nothing left to try, the one board that is stated can say what is wrong.
    if sample and "pegs" in stated and not shapes:
        shapes = [(lengths[0], kinds[0])]
    for name, (pegs, symbols) in product(feedback, shapes):
        if symbols not in kinds and name != "pegs":
            continue
        with suppress(KeypegError):
            wide = Rules(pegs, symbols, feedback="exact", repeats=name != ZX_SCORES)
            boards.append(varied(wide, {"feedback": name, "marks": stated.get("marks", "")}))
    for rules in dict.fromkeys(boards):
        read = _read(rules, lines, stated)
        if read.refusal or not all(is_squares(row.guess) for row in read.transcript.rows):
            yield read


def _own_boards(own: Sequence[Rules], stated: Stated) -> list[Rules]:
    boards = []
    for rules in own:
        with suppress(KeypegError):
            boards += [] if rules.codes else [varied(rules, stated)]
    return boards


def _kinds_of_symbols(text: str) -> list[str]:
    named = (COLOR_WORDS.get(word, "") for word in re.findall(r"\w+|\S", text.lower()))
    colors = "".join(dict.fromkeys("RGBYOPWKCMV" + symbols_for(filter(None, named))))
    known = COLOR_WORDS.keys() | words.KINDS.keys() | words.MARKS.keys()
    pictures = [c for c in text if c not in known and unicodedata.category(c) == "So"]
    # A picture that is there just once is more likely an ornament, unless it stands among others.
    runs = re.findall(f"(?:[{''.join({*pictures})}][ ,]*){{3,}}", text) if pictures else []
    seen = "".join(dict.fromkeys(re.sub("[ ,]", "", "".join(runs))))
    kinds = [string.digits, colors[: COLORS[-1]], _LETTERS, seen]
    return [symbols for symbols in kinds if len(symbols) in COLORS]


def _narrowed(read: _Attempt, stated: Stated, own: Sequence[Rules], is_lock: bool) -> list[Rules]:
    """The usual boards that have the symbols of these rows, and else the one that read them."""
    wide = read.rules
    if wide.codes or wide in _own_boards(own, stated):
        return [wide]
    used = {*"".join(row.guess for row in read.rows)}
    for typed in read.transcript.rows[len(read.rows) :]:  # a guess that waits for its score
        with suppress(KeypegError):
            used |= {*parse_guess(wide, typed.guess)}
    have_repeats = any(len({*row.guess}) < wide.pegs for row in read.rows)
    boards, refusal = [], None
    for symbols in _usual_symbols(wide, used, stated, is_lock or wide.pegs == 3):
        # Locks and Bulls and Cows have different digits, and boxes allow repeats.
        is_distinct = (symbols == string.digits and not have_repeats) or wide.scoring == "zx"
        for repeats in [False, True] if is_distinct else [True]:
            terms: Stated = {"pegs": wide.pegs, "repeats": repeats, "feedback": feedback_name(wide)}
            try:
                boards.append(varied(STANDARD, restated(terms | stated, {"symbols": symbols})))
            except KeypegError as error:
                refusal = error
    if not boards:
        count = stated.get("colors")
        raise refusal or MalformedError(f"The rows use more than {count} colours.")
    return boards


def _usual_symbols(wide: Rules, used: set[str], stated: Stated, is_lock: bool) -> list[str]:
    if "symbols" in stated:
        return [stated["symbols"]]
    sizes: Sequence[int] = [stated["colors"]] if "colors" in stated else _SIZES
    seen = "".join(symbol for symbol in wide.symbols if symbol in used)
    if wide.symbols == string.digits:
        sizes = [10] if is_lock and "colors" not in stated else sizes
        sets = [resized("01" if "0" in used else "12", size) for size in sizes]
    elif wide.symbols == _LETTERS:
        sets = [resized("AB", size) for size in sizes]
    elif named_colors(wide.symbols):
        sets = [_box_with(seen, size) for size in sizes]
    else:
        sets = [resized(wide.symbols, size) for size in sizes if "colors" in stated] or [seen]
    # The next size is still usual, but any larger one would fit a wrong score too readily.
    return [symbols for symbols in sets if used <= {*symbols}][:2]


# Lists of words


def _with_lists(own: Sequence[Rules]) -> list[Rules]:
    """The boards for a word game that comes with no list: the person's, and then keypeg's."""
    return [rules for rules in (*own, *PRESETS.values()) if rules.codes]


def _on_words(game: WordGame, stated: Stated, own: Sequence[Rules]) -> Iterator[_Attempt]:
    if "symbols" in stated or "colors" in stated:
        return
    if game.has_list:
        usual = "exact" if len(game.others) <= LONGEST_SHORT_LIST else "marks"
        lists = [Rules(feedback=usual, codes=(*game.others, *game.played))]
    else:
        # A count alone may be from Fallout, whose words are seldom among keypeg's own.
        is_plain = game.has_marks or stated.get("feedback") in ("marks", "common")
        lists = [
            replace(it, extra_guesses=(*it.extra_guesses, *game.played))
            for it in _with_lists(own)
            if game.played and it.pegs == game.length
            if it in own or (is_plain and it.folded_words & {*map(str.casefold, game.played)})
        ][:1]
    lines = game.lines if game.played else []  # a list may have a title
    for rules in lists:
        names = ["marks"] if game.has_marks else dict.fromkeys([rules.feedback, *WORD_FEEDBACK])
        for name in [stated["feedback"]] if "feedback" in stated else names:
            with suppress(KeypegError):
                read = _read(varied(rules, stated | {"feedback": name}), lines, stated)
                yield read._replace(refusal=game.fault or read.refusal)


def _refuse_without_list(game: WordGame, stated: Stated, found: float) -> None:
    """Rows of words cannot be solved without a list."""
    for name in WORD_FEEDBACK:
        with suppress(IllegalError):
            board = Rules(feedback=name, codes=(*game.played,), marks=stated.get("marks", ""))
            if len(_read(board, game.lines, {}).rows) > found:
                raise NoAnswerError(
                    f"I have no list of words for this game. Add some of {game.length} letters "
                    "that it could be, and I will say which fit."
                )


# Reading the text on one board


def _read(rules: Rules, lines: list[str], stated: Stated) -> _Attempt:
    try:
        transcript = transcribe(rules, "\n".join(lines)) if "".join(lines).strip() else Transcript()
        if "feedback" not in stated and _drops_any(rules, transcript.rows):
            return _Attempt(rules, -1, refusal=MalformedError("The scores do not count alike."))
        rows = read_transcript(rules, Transcript(transcript.scored)).rows
        for waiting in transcript.rows[len(rows) :]:
            with naming(waiting.place):
                parse_guess(rules, waiting.guess)
    except KeypegError as refusal:
        return _Attempt(rules, _rows_among(rules, lines), refusal=refusal)
    # Lone numbers are first of all the scores of a rule that has one number.
    is_strained = ONE_NUMBER_ADVICE in transcript.notices and "feedback" not in stated
    # And a first column that does not count the rows is first of all a peg.
    turns = [turn_before(row.guess, row.source) for row in transcript.rows]
    is_strained |= any(abs(int(a) - int(b)) != 1 for a, b in pairwise(filter(None, turns)))
    found = (len(rows) + len(transcript.rows)) / 2 - (0.25 if is_strained else 0)
    return _Attempt(rules, found, transcript, rows)


def _drops_any(rules: Rules, rows: Sequence[TypedRow]) -> bool:
    """A rule of one number would also read the two numbers of `01` as one."""
    has_pairs = rules.pegs < 10 and any(re.fullmatch(r"\d[ ,]*\d", str(it.score)) for it in rows)
    return drops_words(rules, rows) or (has_pairs and len(rules.feedback_rule.parts) == 1)


def _rows_among(rules: Rules, lines: list[str]) -> int:
    return sum(
        has_row(rules, line) or bool(find_codes(rules, line) and is_score(rules, following))
        for line, following in pairwise([*_sampled(lines), ""])
    )


def _sampled(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines if unless_long(line).strip()][:_LINES_SAMPLED]
