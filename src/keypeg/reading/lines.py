"""What one line is: a row or several, a label, a comment, a header, a title or a slip.

    row = words code link* score  |  label? score link* code

Which text is a score is for the feedback rule to say. So a line is cut in each way that its codes
allow, the likeliest first, and the first cut that gives a legal row is taken.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from keypeg.core.colors import COLOR_WORDS, named_colors
from keypeg.core.errors import KeypegError, MalformedCodeError, MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK
from keypeg.core.text import quote
from keypeg.reading import marks, scores, word_lines, words
from keypeg.reading.codes import colors_in, example_code, find_codes, find_symbol, parse_guess
from keypeg.reading.marks import looks_like_marks, plain_line
from keypeg.reading.scores import TURN, counts_pegs, is_score, without_links
from keypeg.reading.shares import GUESSES_TAKEN, HEADING
from keypeg.reading.tables import Header, read_header
from keypeg.reading.tokens import kinds_of, terms_of, tokenize, undecorated, unknown_words
from keypeg.reading.word_lines import Rank, Word, marked_line, only_words, opens_line, words_in
from keypeg.reading.words import any_of

LONGEST_QUOTED = 100
_MOST_CUTS = 6
_MOST_WORDS, _MOST_WORDS_BY_DIGITS = 4, 6  # in a line that is terse
_MARK_COLORS = {EXACT_MARK: "green", MISPLACED_MARK: "yellow", ABSENT_MARK: "grey"}
_LABEL = any_of(words.LABELS)
_BEFORE_GUESS = rf"(?i)^(?:{TURN}|{_LABEL}|\bcode\b|\d{{1,3}}[.)] |[^\w\[(])*"
# The label with which a line opens, as `Guess 1:` or `1.`, if a code could be made from its number.
_OPENING = rf"(?i)\W*(?:{TURN}[.):>\]]|\d\d?[.)])\s"
_NUMBER_OF_NEXT = r"(?<=[a-z.] )\(?(?:\d\d?|[A-Z])[.)] $"  # in a paragraph of numbered clues
_NUMBERED = r"[\W_]*(?:[^\W\d]+[ #]*)?(\d{1,3})\b[\s,;:.)\]>|=]+(?=\S)"
_SPACED_OUT = r"\w(?P<gap>[ ,;|\t-]+)\w(?:(?P=gap)\w)*(?!\w)"
_ENDS_IN_SCORE = r"(?i)(?:[,;=\t|] ?\d{1,2}| \d \d|= ?[bw]+| [bw]{2,})[\s,;|\"']*$"
_BEFORE_SECRET = rf"(?i){any_of(words.SECRET_LABELS)}\D{{0,16}}$"
_REPLY = rf"(?i)(?:\W*{any_of(words.REPLIES)})+\W*"
# What stands before a guess in the middle of its score, as in `One digit of 682 is right`.
_AMONG = r"(?i)(.*?\S) +(?:out of|of|in|from|among)\W+"
_GUESS_LABEL = f"(?i){any_of(words.GUESS_LABELS)}"
_PEG_SERIES = r"(?i)\D*\b(?:a\W+b\W+c|1\W+2\W+3(?:\W+\d)*)\W\D*"
# In a header: the number of a peg's column, or the short form of `number`.
_NOT_A_COUNT = (
    r"(?i)(?:peg|p|g|pos|position|place|slot|digit|colou?r|unnamed:)[ _]?\d+"
    r"|\b1\W+2\W+3(?:\W+\d)*|\b(?:an?|no)\b"
)


# Cutting a line into a guess and a score


def split_row(rules: Rules, text: str) -> tuple[str, str]:
    """The texts of a line's guess and score. A missing score is empty."""
    line = plain_line(rules, text)
    if marked := marked_line(rules, line):
        return " ".join(marked.guesses), marked.marks
    line = marks.with_clear_dashes(rules, line)
    if word := _lone_guess(rules, line):
        return word.text, without_links(line[word.end :])
    ways = _cuts(rules, line) or [find_slip(rules, line) or _loose_cut(line)]
    return next((way for way in ways if len(ways) > 1 and is_row(rules, *way)), ways[0])


def _lone_guess(rules: Rules, line: str) -> Word | None:
    """On a list, a word that has only labels around it, or that ends a sentence after one."""
    if not rules.codes:
        return None
    found = only_words(rules, line) or [
        word
        for word in word_lines.likeliest(words_in(rules, line))
        if word.rank >= (Rank.LABELLED if word.text.isupper() else Rank.STRESSED)
        if re.fullmatch(r"[.?!'\"]*", line[word.end :])
    ]
    is_lone = len(found) == 1 and found[0].rank >= Rank.PLAIN
    return found[0] if is_lone and not counts_pegs(line[: found[0].start]) else None


def is_row(rules: Rules, guess: str, score: str) -> bool:
    with suppress(KeypegError):
        code = parse_guess(rules, guess)
        return scores.can_score(rules, scores.unchecked_score(rules, score).score, code)
    return False


def has_row(rules: Rules, line: str) -> bool:
    return bool(find_codes(rules, line)) and is_row(rules, *split_row(rules, line))


def gives_secret(rules: Rules, line: str) -> bool:
    return bool(find_codes(rules, line)) and not (_cuts(rules, line) or marked_line(rules, line))


def _cuts(rules: Rules, line: str) -> list[tuple[str, str]]:
    """Each code with the rest of the line as its score, but never so that a code is left unread."""
    ways: list[tuple[str, str]] = []
    unlikely: list[tuple[str, str]] = []
    opening = re.match(_OPENING, line)
    first_end = len(line)  # of a code that cannot be anything else
    codes = find_codes(rules, line)[:_MOST_CUTS]
    for (start, end), (following, _) in pairwise([*codes, (0, 0)]):
        before, guess, after = line[:start], line[start:end], without_links(line[end:])
        if start >= first_end:
            break
        if re.search(_BEFORE_SECRET, before) and not re.search(_GUESS_LABEL, before):
            continue
        guess = guess if len(guess) == rules.pegs else re.sub("[:=>]| and ", " ", guess)
        if (among := re.fullmatch(_AMONG, before)) and re.fullmatch("[NA]D?", kinds_of(among[1])):
            after = f"{among[1]} {after}"
        is_opening = opening and start < opening.end()
        (unlikely if is_opening else ways).append((guess, after))
        if not after and re.search("[EMRWG]", kinds_of(before)):
            ways += [(guess, re.sub(_BEFORE_GUESS, "", before)), (guess, before)]
        # On some boards the number of a turn, or a word of a sentence, is also a code.
        is_turn = len(guess) < 3 and re.search(rf"(?i)(?:^\W*\d+|{TURN})$", line[:end])
        is_word = guess.isalpha() and not guess.isupper()
        if is_word and not re.match(f"(?i){TURN}", line[start:]):
            is_word = not is_score(rules, without_links(line[end:following]))
        if not (is_opening or is_turn or is_word):
            first_end = min(first_end, end)
    return ways + unlikely


def _loose_cut(line: str) -> tuple[str, str]:
    """What was most likely meant as the guess and the score, in a line that has no clear code."""
    text = re.sub(_BEFORE_GUESS, "", line) if re.match(r"\W*[\w#]", line) else line
    colors = rf"(?:[\s,\[(-]*(?:{'|'.join(COLOR_WORDS)})(?![a-z]))+"
    word = rf"[\[(\"']*(?:{_SPACED_OUT}|[^\s,;:=|>→]+(?<!-))"
    found = re.match(rf"(?i).*?(?=->|[=:→])|{colors}|{word}", text)
    end = found.end() if found else len(text)
    return text[:end].strip(), without_links(text[end:])


def split_slip(rules: Rules, line: str) -> tuple[str, str]:
    """The parts of a mistyped row. Reading them will name its fault, unless it is one of these."""
    guess, score = split_row(rules, line)
    is_word = rules.codes and len(guess) == rules.pegs
    has_guess = (guess and line.isdigit()) or (score and (is_word or len(colors_in(guess)) > 1))
    if is_row(rules, guess, score):
        raise not_a_row(rules, line, "has uneven gaps between its pegs", MalformedCodeError)
    if not has_guess and is_score(rules, line):
        raise not_a_row(rules, line, "is a score with no guess before it")
    return guess, score


def turn_before(guess: str, line: str) -> str:
    """The row's number, if that is all that stands before its guess. `2 black: 1122` has none."""
    before = line[: max(0, line.find(guess))]
    is_turn = re.fullmatch(rf"(?i)\W*(?:{TURN}|\d+)\W*", before)
    return "".join(filter(str.isdigit, before)) if is_turn else ""


def not_a_row(
    rules: Rules, text: str, fault: str = "", kind: type[MalformedError] = MalformedError
) -> MalformedError:
    cause = f": it {fault}" if fault else ""
    said = f"{quote(text.strip(), LONGEST_QUOTED)} is not a row{cause}."
    return kind(said, at_a_terminal=row_advice(rules), fault=fault)


def row_advice(rules: Rules) -> str:
    feedback = rules.feedback_rule
    return f"A row is GUESS=SCORE, as {example_code(rules)}={feedback.write(feedback.scores[0])}."


def row_in_words(rules: Rules) -> str:
    code = example_code(rules)
    colors = {} if rules.codes else named_colors(rules.symbols_without_hole)
    return f"{' '.join(colors[peg] for peg in code) if colors else code}: {score_in_words(rules)}"


def score_in_words(rules: Rules) -> str:
    """An example of a score that takes no knowledge of a notation."""
    feedback = rules.feedback_rule
    if feedback.gives_marks:
        return " ".join(_MARK_COLORS[mark] for mark in feedback.write(feedback.example))
    numbers = zip(feedback.numbers(feedback.example), feedback.labels, strict=True)
    return ", ".join(f"{number} {label}" for number, label in numbers)


def several_rows(rules: Rules, line: str) -> list[str]:
    """The rows of a line that has more than one, as a command line or a run-on paste does."""
    if (parts := word_lines.marked_parts(rules, line)) or marked_line(rules, line):
        return parts
    parts = line.split()
    if not all(re.fullmatch("[^=]+=[^=]+", part) for part in parts):
        starts, last_end = [], 0
        for start, end in find_codes(rules, line):
            if start >= last_end:
                starts.append(start)
                last_end = end
        if len(starts) < 2 or has_row(rules, line):
            return []
        parts = [line[start:end] for start, end in pairwise([0, *starts[1:], len(line)])]
        parts = [re.sub(_NUMBER_OF_NEXT, "", part) for part in parts]
        if not all(is_score(rules, split_row(rules, part)[1]) for part in parts):
            return []
    return parts if len(parts) > 1 else []


# What only several lines together can show


def without_numbering(rules: Rules, lines: list[str]) -> tuple[list[str], str]:
    """The lines without a first column that counts them, and a notice if that is in doubt.

    Only pegs that stand apart leave any doubt: `1,1,1,2,2,1,0` starts with the number of a row.
    """
    if rules.codes:
        return lines, ""
    found: dict[str, re.Match[str]] = {}
    for line in lines:
        start = re.match(_NUMBERED, line)
        if start and (codes := find_codes(rules, line[start.end() :])):
            if counts_pegs(line[: start.end() + codes[0].start]):  # as in `2 black: 1122`
                return lines, ""
            found[line] = start
        elif find_codes(rules, line) and not is_label(rules, line):
            return lines, ""
    numbers = [found[line][1] for line in lines if line in found]
    is_rising = all(b > a or b == 1 < a for a, b in pairwise(map(int, numbers)))
    # A first number as long as a code, or one peg short of it, is more likely a faulty code.
    if not (numbers and is_rising and len(numbers[0]) < max(2, rules.pegs - 1)):
        return lines, ""
    rests = {line: line[start.end() :] for line, start in found.items()}
    cut = (split_row(rules, rest) for rest in rests.values())
    numbered = sum(is_row(rules, guess, score.zfill(2)) for guess, score in cut)
    if all(re.fullmatch(rf"[^\w#]*\w(?:\W+\w){{{rules.pegs + 1}}}\W*", line) for line in found):
        doubt = "The first column is read as pegs. If it counts rows, add a header."
        return lines, doubt if numbered == len(found) > 1 else ""
    whole = sum(
        is_row(rules, line[start:end], without_links(line[end:]))
        for line, number in found.items()
        for start, end in find_codes(rules, line)[:1]
        if start == number.start(1)
    )
    return [rests.get(line, line) for line in lines] if numbered > whole else lines, ""


# Lines that are not rows


def split_comment(rules: Rules, line: str) -> tuple[str, str]:
    """The line up to its comment, and the comment. A `#` may also number a row or name a column."""
    if line.lstrip().startswith("//"):
        return "", line
    # A spreadsheet's #N/A or #VALUE! is a damaged cell.
    for sign in re.finditer(r"#(?!N/A|[A-Z/0]{3,6}[!?])( ?\d{1,3}\b(?!=))?", line):
        before, after = line[: sign.start()], line[sign.end() :]
        if sign[1] and (before.strip() or find_codes(rules, after) or find_slip(rules, after)):
            continue
        if not find_codes(rules, before) and header_in(rules, line):
            return line.removeprefix("# "), ""
        return before, line[sign.start() :]
    return line, ""


def header_in(rules: Rules, line: str) -> Header | None:
    if "#" in line and not re.match(r'(?i)\W*#"? *(?:[,;|\t]|guess\W)|[^#\w]*\w[^#]*#', line):
        return None
    if re.search(_ENDS_IN_SCORE, line) or counts_pegs(re.sub(_NOT_A_COUNT, " ", line)):
        return None
    return read_header(rules, line.removeprefix("# "))


def may_name_columns(rules: Rules, line: str, is_above_numbers: bool) -> bool:
    """A header spells a code only as `A,B,C,D` or `1,2,3,4` above numbers, or as a listed word."""
    if not (find_codes(rules, line) if rules.codes else has_guess(rules, line)):
        return True
    if rules.codes and not line.endswith((".", "!")):
        names_guess = re.search(f"{_GUESS_LABEL}|{any_of(words.CODE_LABELS)}", line)
        return bool(names_guess) and not has_row(rules, line)
    return is_above_numbers and bool(re.fullmatch(_PEG_SERIES, line))


def is_blank(rules: Rules, line: str) -> bool:
    """Empty cells, a ruled line, a spreadsheet's `sep=;`, or a terminal's `Entry denied`."""
    if re.fullmatch(r'(?i)"?sep=.?"?[,;]*', line) or (rules.codes and re.fullmatch(_REPLY, line)):
        return True
    return not (any(c.isalnum() or c in rules.symbols for c in line) or _names_colors(line))


def is_label(rules: Rules, line: str) -> bool:
    """A line such as `Guess #2:`, whose guess is on the next one. `Score: ●○` is none."""
    found = re.fullmatch(rf"(?i)\W*(?:{_LABEL}[^\w:]+)?(?:{TURN}|{_LABEL})(\W*)", line)
    signs = found[1].strip(" :=") if found else ""
    is_more = signs not in ("", "-") and (is_score(rules, signs) or find_codes(rules, signs))
    return bool(found) and not is_more


def has_guess(rules: Rules, line: str) -> bool:
    """Whether the line has a code that is not just a word or a small number in a sentence.

    `face` is a code on a board of letters, and on a board of two pegs so is any day of the month.
    """
    if marked := marked_line(rules, line):
        return bool(marked.guesses)
    if _lone_guess(rules, line):
        return True
    codes = {line[start:end].casefold(): line[start:end] for start, end in find_codes(rules, line)}
    are_words = all(re.fullmatch(r"(?=.*[aeiouAEIOU])[A-Za-z][a-z]*", c) for c in codes.values())
    if not codes or not (are_words or rules.pegs < 3):
        return bool(codes)
    said = {token.key for token in tokenize(line) if token.kind == "word"} - codes.keys()
    is_sentence = said and not said & words.GUESS_LABELS and not re.search(r"[:>]\s*\w+$", line)
    if not is_sentence or counts_pegs(line):
        return True
    return has_row(rules, line) or bool(find_slip(rules, line))


def announces_win(rules: Rules, line: str) -> bool:
    keys = [t.key for t in tokenize(line) if t.kind != "sign" or t.key in words.WINS]
    said, terms = {*keys, *map(" ".join, pairwise(keys))}, terms_of(line)
    counts = {terms.count_at(found.start()) for found in re.finditer("N[EM]", terms.kinds)}
    is_denied = said & words.DENIALS or counts - {0, rules.pegs}
    return not is_denied and (keys in (["correct"], ["right"]) or bool(said & words.WINS))


def may_count_rows(rules: Rules, line: str, following: str) -> bool:
    """Whether the line may say how many rows, pegs and colours there are, as in a contest."""
    if not re.fullmatch(r"[0-9]{1,3}|[0-9]{1,2}(?:\s+[0-9]{1,2}){1,2}", line):
        return False
    if find_codes(rules, line):  # as `3 6 2` is on a board of three pegs
        is_compact = line.isdigit() and rules.pegs > 2
        return not (is_compact or is_score(rules, following) or has_row(rules, line))
    return not find_slip(rules, line) and (following.isdigit() or not is_score(rules, following))


def is_title(rules: Rules, line: str, among_rows: bool) -> bool:
    """Whether a line with no guess is just text, and cannot be a mistyped row or a stray score."""
    said = [token for token in tokenize(line) if token.kind != "sign"]
    is_shared = rules.feedback_rule.gives_marks and re.search(GUESSES_TAKEN, line)
    if is_shared or _is_sentence(rules, line) or [token.kind for token in said] == ["date"]:
        return True
    if any(token.key in words.SCORE_LABELS for token in said[:1]) and is_score(rules, line):
        return False
    if among_rows and (is_score(rules, line) or "=" in line.strip("=") or counts_pegs(line)):
        return False
    if re.search(_ENDS_IN_SCORE, line) or find_slip(rules, line):
        return False
    if re.fullmatch(rf"{_GUESS_LABEL}[ #\d]*: *\S+", line):
        return False
    guess, score = _loose_cut(line)
    if _names_colors(guess) and is_score(rules, score):
        return False
    if score and len(colors_in(guess)) > 1:
        return False
    if not score and guess != line and _is_like_code(rules, guess):
        return False
    return not all(_is_like_code(rules, word) for word in re.findall(r"[^\W\d_]{2,}", line))


def _is_sentence(rules: Rules, line: str) -> bool:
    """Prose may have any numbers, and count pegs too, as in `Keep in mind that 3 digits differ`."""
    said = {word for word in unknown_words(line) if len(word) > 3} - COLOR_WORDS.keys()
    is_caption = re.match(r"\W*[A-Z][a-z]{3}", line) and not counts_pegs(line)
    if len(said) < (1 if is_caption else 2) or find_slip(rules, line) or is_score(rules, line):
        return False
    return not _names_colors(_loose_cut(line)[0])


def _names_colors(text: str) -> bool:
    return sum(token.key in COLOR_WORDS for token in tokenize(text)) > 1


def find_slip(rules: Rules, line: str) -> tuple[str, str] | None:
    """Something like a code and the score after it, if the line has those."""
    chunks = re.finditer(r"\w(?P<gap>[ ,-]+)\w(?:(?P=gap)\w)+\b|(?<![#\w])\w+", line)
    alike = [chunk for chunk in chunks if _is_like_code(rules, re.sub(r"\W", "", chunk[0]))]
    cuts = ((chunk[0], without_links(line[chunk.end() :])) for chunk in alike[:_MOST_CUTS])
    return next((cut for cut in cuts if is_score(rules, cut[1])), None)


def _is_like_code(rules: Rules, word: str) -> bool:
    """Whether the word is within a slip or two of a code, or is a code of another board."""
    if abs(len(word) - rules.pegs) > 1:
        return False
    has_digits = any(map(str.isdigit, rules.symbols))
    symbols = sum((c.isdigit() and has_digits) or bool(find_symbol(rules, c)) for c in word)
    is_other_code = len(word) == rules.pegs and (word.isupper() or bool(rules.codes))
    return symbols >= max(1, len(word) - 1) or is_other_code


# On a board of words, nearly any sentence holds a code. A line that may tell of a score, in
# whatever words or signs, is left to be read as a row, or to be refused as one.


def is_prose(rules: Rules, line: str, following: str) -> bool:
    """Whether the line tells of no score, and is more than a guess that waits for one."""
    if not rules.codes or marks.find_marks(rules, line):
        return False
    found, only = words_in(rules, line), only_words(rules, line)
    if len(only) == 1:  # which may be the name of whoever wrote the text
        is_name = line.istitle() and line.isalpha() and not find_codes(rules, line)
        return is_name and not is_score(rules, following)
    if not found and find_codes(rules, re.sub(r"[\W_]", "", line)):  # as in `cr[a]n(e)`
        return False
    if rules.feedback_rule.gives_marks:
        if looks_like_marks(rules, line):
            return False
        return not any(_may_have_marks(rules, line, word, bool(only)) for word in found)
    if re.match(HEADING, line):
        return True
    is_scored = is_score(rules, following)
    if any(_may_have_count(rules, line, word, is_scored) for word in found):
        return False
    return not (_is_terse(line) and (is_score(rules, line) or find_slip(rules, line)))


def _is_terse(line: str) -> bool:
    """A sentence may count something by chance, as `You can leave a match` does."""
    return len(line.split()) <= (_MOST_WORDS_BY_DIGITS if re.search(r"\d", line) else _MOST_WORDS)


def _may_have_count(rules: Rules, line: str, word: Word, is_scored_below: bool) -> bool:
    """Whether the rest of the line, or the line below, may be the word's score."""
    tail, is_first = without_links(line[word.end :]), opens_line(word, line)
    kinds = kinds_of(re.sub(r"(?i)\ban?\b", "", f"{line[: word.start]} {tail}"))
    has_count, is_its_row = bool(re.search("[NEM]", kinds)), is_row(rules, word.text, tail)
    if word.rank < Rank.PLAIN and (not word.rank or word.text.casefold() in words.TALK):
        return is_first and has_count and is_its_row
    if word.rank < Rank.PLAIN:  # it may only open a sentence
        is_linked = is_its_row or re.match(r" ?[:=–-]| \d", line[word.end :])
        return bool(is_first and is_linked) and (has_count or len(tail.split()) == 1)
    if is_first:
        return has_count or is_scored_below or len(tail.split()) == 1 or announces_win(rules, tail)
    has_digit = is_its_row and re.search(r"\d", tail)
    return bool(has_digit or (has_count and _is_terse(line)) or (is_scored_below and not tail))


def _may_have_marks(rules: Rules, line: str, word: Word, is_in_list: bool) -> bool:
    """Whether the rest of the line may be the word's score, in unknown words or signs."""
    tail = without_links(line[word.end :])
    beside = f"{line[: word.start]} {tail}" if word.rank >= Rank.PLAIN else ""
    if looks_like_marks(rules, tail) or marks.strange_marks(rules, beside):
        return True
    if is_in_list or not word.rank or re.fullmatch(r"[\W\d]*\d(?:\.\d+%?|%)\W*", tail):
        return False
    kinds, is_first = kinds_of(tail), opens_line(word, line)
    if any(token.key in COLOR_WORDS for token in tokenize(tail)) or re.search("[EM]", kinds):
        return is_first or word.rank >= Rank.STRESSED
    tells = bool(re.search("[NARWXP]", kinds))
    if is_first and word.rank >= Rank.PLAIN:
        return tells or not re.fullmatch(r"\D*[a-z]{2} [a-z]{2}\D*", tail)
    if is_first and re.match(r" ?[:=–-]\D*$", line[word.end :]):  # unless it names a speaker
        return tells and bool(find_codes(rules, word.text))
    return is_first and (is_score(rules, tail) or counts_pegs(tail) or announces_win(rules, tail))


def unlisted_words(rules: Rules, text: str) -> Iterator[str]:
    """The guesses of a line or a paste that are words of the right length, but not on the list.

    In a paste a word needs a score after it, which tells it from a title or a label. Nor is it a
    guess if it only begins a score, as in `Likeness=2`, or in `Entry denied.` above that.
    """
    lines = [*filter(str.strip, re.split(r"\n| (?=\w+=)", text))] if rules.codes else []
    for line, following in pairwise([*map(undecorated, lines), ""]):
        word, score = split_row(rules, line)
        is_guess = is_score(rules, score or following) or (len(lines) == 1 and not score)
        is_word = len(word) == rules.pegs and word.isalpha()
        is_new = is_word and rules.alphabet.folded(word) not in rules.folded_words
        as_scores = (word, line, f"{line} {following}")
        if is_guess and is_new and not any(is_score(rules, each) for each in as_scores):
            yield word
