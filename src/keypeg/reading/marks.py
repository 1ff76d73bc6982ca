"""Scores with a mark for each place: what their signs mean, and where they stand in a line.

    marks = pictures | words | letters | digits     🟩⬛🟨    correct absent present    GBY    201

The player's own signs come before those of the table. Where a sign differs from game to game, it is
read only if the other marks settle its meaning.
"""

import re
from collections.abc import Iterator

from keypeg.core.errors import MalformedError, Notice
from keypeg.core.feedback.marks import read_signs
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, OWN_SIGNS, Marks
from keypeg.core.text import counted, listed, quote, unstyled
from keypeg.reading import words
from keypeg.reading.codes import Span, find_codes
from keypeg.reading.notation import UNREADABLE, Dialect, ScoreReading, UnclearScoreError
from keypeg.reading.tokens import LETTER, undecorated
from keypeg.reading.words import COUNTER, any_of

SIGNS_ADVICE = "For other signs, give --marks with those for exact, misplaced and absent."
# For a form's field.
USUAL_MARKS = "usual"
MARKS_ADVICE = f"Your game's signs for exact, misplaced and absent, as 210, or {USUAL_MARKS}."

_DIGITS_DOUBT = Notice(
    "0, 1 and 2 are read as absent, misplaced and exact.", "To name the signs, use --marks."
)
_HIGH_CONTRAST_DOUBT = "🟧 is read as exact, and 🟦 as misplaced."
_SIGNS = words.MARKS.keys() | words.THIRD_MARKS
_NAME = any_of(sign for sign in _SIGNS if len(sign) > 1)
PICTURE = f"[{''.join(sorted(sign for sign in _SIGNS | words.UNCLEAR_MARKS if sign >= '■'))}]"
MARK = rf"""(?i){_NAME}|[^\s,|/"']"""
_TYPED_MARK = "[gybwx_.·–—−-]"
_GAP = r"""["']?[ ,|/\t]+["']?"""
# What each of the player's signs is rewritten as, before anything can take it for punctuation.
_STATES = ("correct", "present", "absent")
_COLORED = r"(?i)\b[bwx]*[gy][gybwx]*\b|green|yellow|[🟩🟢💚🟨🟡💛🟪🟧🟦]"
_NOT_IN_HIGH_CONTRAST = "[🟩🟢🟨🟡]"
# A prompt may show how to answer it, as in `Colours (e.g. gybbb):`.
_EXAMPLE = r"(?i)[(\[][^)\]]*\b(?:e\.?g|ex|example|like|as)\W+$"
_ENUM = rf"\b[A-Z][a-z]\w*(?:\.|::)(?=(?i:{_NAME}))"  # as in `LetterState.ABSENT`
_FEWEST_IN_A_RUN = 3
_AS_TYPED = str.maketrans("−·", "-.")


# What the signs mean


def read_typed_marks(typed: str) -> str:
    """The signs that were typed into a form, which are none if they are the usual ones."""
    return "" if typed.strip().lower() in (USUAL_MARKS, "none") else read_signs(typed)


def read_marks(rules: Rules, text: str, dialect: Dialect) -> ScoreReading | None:
    """None for a text that is not written in marks."""
    are_named = len(re.findall(f"(?i){_NAME}", text)) == rules.pegs  # so a dash only parts them
    signs = re.findall(MARK, text.replace("-", " ") if are_named else text.translate(_AS_TYPED))
    are_keypegs = {*signs} <= {*OWN_SIGNS}
    theirs = [_meaning_in(rules.marks, sign) for sign in signs]
    if signs and all(theirs) and not (are_keypegs and Dialect.SIGNS_ARE_KEYPEGS in dialect):
        _check_count(rules, text, signs)
        score = Marks("".join(theirs))
        doubt = f"The signs are read as your own, {rules.marks}."
        return ScoreReading(score, doubt if are_keypegs and [*score] != signs else "")
    reading = _read_by_table(rules, text, signs, dialect)
    if reading and not are_keypegs:
        for sign, given, read in zip(signs, theirs, str(reading.score), strict=True):
            if given not in ("", read):
                raise _unclear(rules, text, f"it has {sign} of your signs, and others that are not")
    return reading


def _meaning_in(marks: str, sign: str) -> str:
    """Letter case counts only where it tells two of the signs apart, as in `Xx.`."""
    if len({*marks.lower()}) == len(marks):
        marks, sign = marks.lower(), sign.lower()
    return dict(zip(marks, OWN_SIGNS, strict=False)).get(sign, "")


def _read_by_table(
    rules: Rules, text: str, signs: list[str], dialect: Dialect
) -> ScoreReading | None:
    keys = [sign.casefold() for sign in signs]
    if len(keys) == rules.pegs and {*keys} <= words.DIGIT_MARKS.keys():
        return ScoreReading(Marks("".join(words.DIGIT_MARKS[key] for key in keys)), _DIGITS_DOUBT)
    unclear = {*keys} - words.MARKS.keys()
    if not unclear <= words.UNCLEAR_MARKS or (unclear == {*keys} and len(keys) != rules.pegs):
        return None
    if unclear and len(keys) != rules.pegs and looks_like_marks(rules, text):  # as `-1 0 1` does
        return None
    _check_count(rules, text, keys)
    if doubtful := _in_doubt(rules, signs, dialect):
        raise _unclear(rules, text, f"games differ in what {min(doubtful).upper()} means")
    doubt = _HIGH_CONTRAST_DOUBT if len({*keys} & words.HIGH_CONTRAST) == 1 else ""
    return ScoreReading(Marks("".join(words.MARKS.get(key, ABSENT_MARK) for key in keys)), doubt)


def _in_doubt(rules: Rules, signs: list[str], dialect: Dialect) -> set[str]:
    """The signs of the table whose meaning the other marks of the game do not settle."""
    keys = {sign.casefold() for sign in signs}
    absent = {key for key in keys if words.MARKS.get(key) == ABSENT_MARK}
    if unclear := keys - words.MARKS.keys():
        is_third = len(unclear) == 1 and unclear <= words.THIRD_MARKS and not absent
        is_tile = rules.codes and not unclear & {"w", "x"}
        if not (is_third and (is_tile or Dialect.BLACK_IS_ABSENT in dialect)):
            return unclear
    if keys == absent and len(absent) > 1 and not any(re.match(PICTURE, key) for key in keys):
        return absent  # as in `__-__`, where the dash is misplaced
    if {"G", "g"} <= {*signs[1:]} and keys <= {"g", "y"}:
        return {"g"}  # which may be grey
    return keys & words.HIGH_CONTRAST if Dialect.GREEN_IS_EXACT in dialect else set()


def _check_count(rules: Rules, text: str, signs: list[str]) -> None:
    if len(signs) != rules.pegs:
        fault = f"has {counted(len(signs), 'mark')}, not {rules.pegs}"
        raise UnclearScoreError(f"{quote(text)} {fault}. {_advice(rules)}", fault=fault)


def _unclear(rules: Rules, text: str, cause: str) -> UnclearScoreError:
    return UnclearScoreError(
        f"{quote(text)} is ambiguous: {cause}. {_advice(rules)}",
        at_a_terminal=SIGNS_ADVICE,
        fault=f"is unclear: {cause}",
    )


def not_marks(rules: Rules, text: str) -> MalformedError:
    """The refusal of a text that is not a score, which may be one in signs that are not known."""
    known = _SIGNS | {*rules.marks.casefold()}
    strange = [sign.upper() for sign in dict.fromkeys(_any_signs(rules, text)) if sign not in known]
    cause = f"has marks that I do not know: {listed(map(quote, strange))}"
    is_named = strange and looks_like_marks(rules, text)
    return MalformedError(
        f"{quote(text)} {cause if is_named else 'is not a score'}. {_advice(rules)}",
        at_a_terminal=SIGNS_ADVICE,
        fault=cause if is_named else UNREADABLE,
    )


def _advice(rules: Rules) -> str:
    feedback = rules.feedback_rule
    if not rules.marks:
        return feedback.advice
    legend = ", ".join(map("{} {}".format, rules.marks, (part.label for part in feedback.parts)))
    example = rules.in_signs(str(feedback.example))
    return f"A score is a mark for each place ({legend}), as {example}."


def looks_like_marks(rules: Rules, text: str) -> bool:
    """Whether it has a sign for each place, of no more than three kinds, and is not a code."""
    signs = _any_signs(rules, text)
    is_shaped = len(signs) == rules.pegs and len({*signs}) <= min(len(OWN_SIGNS), rules.pegs - 1)
    is_number = re.fullmatch(r"\d+(?:[/.:]\d+|,\d{3})%?", text)
    is_other = is_number or find_codes(rules, text) == (Span(0, len(text)),)
    return rules.feedback_rule.gives_marks and is_shaped and not is_other


def strange_marks(rules: Rules, line: str) -> str:
    """The first part of a line that looks like marks, whatever its signs, or else nothing."""
    parts = re.findall(r"""[^\s,;:='"()]+""", line)
    return next((part for part in parts if looks_like_marks(rules, part)), "")


def _any_signs(rules: Rules, text: str) -> list[str]:
    """The text's words, if it has one for each place, and else its characters."""
    parts = re.findall(r"""[^\s,'"()\[\]]+""", text.casefold())
    return parts if len(parts) == rules.pegs else [*"".join(parts)]


def marks_dialect(text: str, signs: str) -> Dialect:
    """What one score shows, in a game for which the player has named these `signs`."""
    own = {*text.translate(_AS_TYPED)}
    evidence = {
        Dialect.BLACK_IS_ABSENT: re.search(_COLORED, text),
        Dialect.GREEN_IS_EXACT: re.search(_NOT_IN_HIGH_CONTRAST, text),
        Dialect.SIGNS_ARE_KEYPEGS: own <= {*OWN_SIGNS} and not own <= {*signs.upper()},
    }
    return Dialect.shown_by(evidence)


# Marks in a line


def plain_line(rules: Rules, line: str) -> str:
    """The line undecorated, with its marks side by side, in signs that are not punctuation."""
    if not rules.feedback_rule.gives_marks:
        return undecorated(line)
    line = re.sub(_ENUM, "", undecorated(_with_states(rules, line)))
    return _with_letters_together(rules, line) if rules.codes else line


def _with_states(rules: Rules, line: str) -> str:
    """A run of the player's signs is left alone only if it may be a code, or keypeg's own score."""
    if not rules.marks:
        return line

    def states(run: re.Match[str]) -> str:
        signs = run[0][:: len(run["gap"]) + 1]
        marks = [_meaning_in(rules.marks, each) for each in signs]
        if not all(marks) or {*signs} <= {*OWN_SIGNS} or find_codes(rules, signs):
            return run[0]
        return f" {' '.join(_STATES[OWN_SIGNS.index(mark)] for mark in marks)} "

    sign = f"[{re.escape(rules.marks)}]"
    edge = rf"(?:[^\W_]|{sign})"
    start = rf"(?:(?<!{edge})|(?<=\w[=:-])|(?={PICTURE})(?<!{sign}))"
    rest = rf"(?P<gap>(?:, |[ ,])?)(?:{sign}(?P=gap)){{{max(0, rules.pegs - 2)}}}{sign}"
    return re.sub(
        rf"(?i){start}{sign}{rest}(?!{edge}|(?P=gap){sign}(?!\S))", states, unstyled(line)
    )


def _with_letters_together(rules: Rules, line: str) -> str:
    """Each letter may have its mark beside it, as in `C🟩 R⬛`, `c1r0` or `c: green, r: grey`."""
    letter, mark = f"(?<!{LETTER}){LETTER}(?!{LETTER})", f"{PICTURE}|{_NAME}|[012]"
    gap = r"""(?:[\s,;:=|()<>\[\]"'→-]|\bis\b){0,8}"""
    for pair in (f"({letter}){gap}({mark})", f"({PICTURE}){gap}({letter})"):
        run = re.search(rf"(?i)(?:{pair}{gap}){{{max(_FEWEST_IN_A_RUN, rules.pegs)},}}", line)
        if run:
            sides = [*zip(*re.findall(f"(?i){pair}", run[0]), strict=True)]
            letters, marks = sides if pair.startswith(f"({letter}") else sides[::-1]
            return f"{line[: run.start()]}{''.join(letters)} {' '.join(marks)} {line[run.end() :]}"
    return line


def with_clear_dashes(rules: Rules, line: str) -> str:
    """The line with − and · for absent marks that would be taken for a link or a full stop."""
    if not rules.feedback_rule.gives_marks:
        return line
    marks = "|".join(gap.join(["[gy.-]"] * rules.pegs) for gap in ("", " ", ","))
    found = re.search(rf"(?i)(?<![^\s=,:;>])(?:{marks})$", line)
    if not found or not re.search(r"^[.-]|\.$", found[0]):
        return line
    return line[: found.start()] + found[0].translate(str.maketrans("-.", "−·", " ,"))


def find_marks(rules: Rules, line: str) -> list[Span]:
    """Where runs of marks stand in a plain line of a word game. One may be too short or long."""
    if not (rules.codes and rules.feedback_rule.gives_marks):
        return []
    for start, end in find_codes(rules, line):
        if not re.fullmatch(f"(?i){_NAME}", line[start:end]):
            line = line[:start] + "a" * (end - start) + line[end:]
    runs = [run for run in _runs(line, rules.pegs) if not re.search(_EXAMPLE, line[: run.start])]
    # Beside other marks, digits are a count of the words that are left.
    return [run for run in runs if not line[run.start].isdigit()] or runs


def _runs(line: str, pegs: int) -> Iterator[Span]:
    more = f"{{{max(_FEWEST_IN_A_RUN, pegs - 1) - 1},}}"
    patterns = (
        rf"{PICTURE}(?:(?:{_GAP})?{PICTURE}){{{_FEWEST_IN_A_RUN - 1},}}",
        rf"{_NAME}(?:(?:{_GAP}| ?- ?){_NAME}){more}",
        rf"(?<![\w.·−-]){_TYPED_MARK}(?:{_TYPED_MARK}{more}|(?:{_GAP}{_TYPED_MARK}){more})(?![\w>−-])",
        rf"(?<!\w)(?<!\d\.)[012](?:[012]{{{pegs - 1}}}|(?:{_GAP}[012]){more})"
        rf"(?!\w|[.,]\d| +(?:words|{COUNTER}))",
    )
    for run in re.finditer("(?i)" + "|".join(patterns), line):
        start, end = run.span()
        signs = [*re.finditer(MARK, run[0])]
        if len(signs) == pegs + 1:  # one of which may be a link, a full stop or the word `green`
            is_guess = len(signs[0][0]) == pegs and not re.search(r"[^\W\d]{3}", line[:start])
            if is_guess or run[0].startswith("- "):
                start += signs.pop(1).start()
            elif run[0].endswith("."):
                end -= len(signs.pop()[0])
        if len(signs) == pegs or not re.fullmatch(r"(?i)[bwx_.·–—−\s,|/\"'-]+", run[0]):
            yield Span(start, end)
