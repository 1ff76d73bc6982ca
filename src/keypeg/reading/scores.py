"""Scores as people write them: telling one from the text around it, and checking it.

written = lead? score remark?                  Sam said 1 black, 9 guesses left
score   = "win" | marks | counts
"""

import operator
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from typing import TypeAlias, cast

from keypeg.core.colors import COLOR_OF_LETTER
from keypeg.core.errors import IllegalError, MalformedError, Notice, advice_of
from keypeg.core.feedback.rule import WIN_WORD, Feedback
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Marks, Score
from keypeg.core.sentences import as_pegs, say
from keypeg.core.spaces import BLANK
from keypeg.core.text import WRAPPING, listed, quote
from keypeg.reading import words
from keypeg.reading.counts import ONE_NUMBER_ADVICE, counts_dialect, read_counts
from keypeg.reading.marks import marks_dialect, not_marks, plain_line, read_marks, with_clear_dashes
from keypeg.reading.notation import UNREADABLE, Dialect, ScoreReading, UnclearScoreError
from keypeg.reading.tokens import ARROW, kinds_of, terms_of, tokenize, undecorated
from keypeg.reading.word_lines import marked_line
from keypeg.reading.words import COUNTER, Kind, any_of

ScoreLike: TypeAlias = str | int | Sequence[int]

TURN = rf"(?:{any_of(words.TURN_LABELS)}[ #.]*|# ?)\d{{1,3}}\b"
_MOST_SCORES_NAMED = 20
_MOST_REMARKS_TRIED = 6

# What leads from a guess to its score. A dash does, unless it may be a minus: among other dashes,
# or just before a single digit.
_LINKS = (
    rf"^(?:{ARROW}|[\s=:→⇒➡👉>|,;)\]}}\"'’”–—]|\?(?=\s|$)|\.+(?=\s+\S|\w|$)(?!\s\.)"
    r"|-+(?=\s*(?:[^\W\d]|\d\d|\d[ ,/]*\w))(?<=^-)|(?<![=:] )(?<![=:])-\s+(?=[^\s-]|--))*"
)
_QUESTION = r"(?-i:[A-Z][a-z]+) [a-z ]+\?"
_REMARK_START = rf"(?i)[,;!|\t(\[←]|\.(?!\d)|\s(?:[-–—]\s|//|<-|{TURN}|{_QUESTION})"
_OTHER_COUNT = rf"(?i){TURN}|\b[\d,]{{1,12}} (?:more )?{COUNTER}|{COUNTER}\W{{1,3}}\d+"
_OTHER_COUNT += r"|\b\d{1,3}%|\b\d[ -]digit (?:code|key|number|pin)\b"
# Keypeg itself prints a score twice, as `10 ●` or `21 number 2, place 1`, and may then name the
# colours of the guess.
_SAID_TWICE = (
    r"^(\d\d|\d\d?,\d\d?)(?: +(?:[●○]+|number \d+, place \d+))?"
    rf"(?:  (?: {any_of(COLOR_OF_LETTER.values())}| ){{3,}})?$"
)


def parse_score(rules: Rules, given: ScoreLike, guess: str) -> AnyScore:
    """A score that some secret can give to `guess`, from text or an (exact, misplaced) pair."""
    return read_score(rules, given, guess).score


def read_score(
    rules: Rules, given: ScoreLike, guess: str, earlier: Sequence[ScoreLike] = ()
) -> ScoreReading:
    """The score with any doubt about it, given how the game's earlier scores were written."""
    reading = unchecked_score(rules, given, dialect_of([*earlier, given], rules.marks))
    check_score(rules, reading.score, guess, given)
    return reading


def unchecked_score(
    rules: Rules, given: ScoreLike, dialect: Dialect = Dialect.DASH_IS_MISPLACED
) -> ScoreReading:
    """The score as it was written, even if no secret could give it."""
    if isinstance(given, Marks):  # keypeg made it, so it is not in the player's signs
        dialect |= Dialect.SIGNS_ARE_KEYPEGS
    if isinstance(given, str):
        return _read_text(rules, given, dialect)
    if isinstance(given, int) and len(rules.feedback_rule.parts) == 1:
        return _read_text(rules, str(given), dialect)
    if rules.feedback_rule.gives_marks:
        raise MalformedError(rules.feedback_rule.advice)
    with suppress(TypeError, ValueError):
        exact, misplaced = map(operator.index, cast(Sequence[int], given))
        if exact >= 0 and misplaced >= 0:
            return ScoreReading(Score(exact, misplaced))
    raise MalformedError("A score is a string, as '21', or a pair (exact, misplaced).")


def is_score(rules: Rules, text: str) -> bool:
    """Whether the text is written as a score, though it may be an unclear or impossible one."""
    try:
        return bool(unchecked_score(rules, text))
    except MalformedError as refusal:
        return isinstance(refusal, UnclearScoreError)


def can_score(rules: Rules, score: AnyScore, guess: str) -> bool:
    colors = rules.symbols if rules.symmetry.colors else ""
    return _can_score(rules.feedback_rule, score, rules.as_scored(guess), colors)


@lru_cache(maxsize=1 << 14)
def _can_score(feedback: Feedback, score: AnyScore, guess: str, colors: str) -> bool:
    """Guesses that differ only in which of the `colors` they have share one list of scores."""
    renaming = dict(zip(dict.fromkeys(guess.replace(BLANK, "")), colors, strict=False))
    is_listed = score in _possible_scores(feedback, "".join(renaming.get(c, c) for c in guess))
    return is_listed and not feedback.why_guess_cannot_get(score, guess)


@lru_cache(maxsize=256)
def _possible_scores(feedback: Feedback, guess: str) -> Sequence[AnyScore]:
    return feedback.possible_scores(guess)


def check_score(rules: Rules, score: AnyScore, guess: str, given: ScoreLike) -> None:
    """Refuses a score that no secret can give to the guess, and says why."""
    if can_score(rules, score, guess):
        return
    feedback, possible = rules.feedback_rule, rules.possible_scores(guess)
    is_drawable = max(map(abs, (score.exact, score.misplaced))) <= rules.pegs
    keys = rules.as_keys(score) if is_drawable else feedback.write(score)
    noun = rules.code_noun
    if cause := feedback.why_impossible(score):
        refusal = f"No {noun} can score {keys}"
    else:
        cause = feedback.why_guess_cannot_get(score, rules.as_scored(guess))
        refusal = f"No {noun} gives {as_pegs(guess)} a score of {keys}"
    because = f": {cause}" if cause else ""
    refusal += f"{because}."
    advice, fault = "", f"has a score that cannot be right{because}"
    if len(possible) <= _MOST_SCORES_NAMED and score not in possible:
        choices = map(feedback.write, sorted(possible, key=feedback.numbers))
        advice = f"{guess} can score {listed(choices, 'or')}."
    if str(given).endswith(f"/{rules.pegs}") and len(feedback.labels) == 2:
        refusal += f" {ONE_NUMBER_ADVICE}"
    raise IllegalError(say(refusal), at_a_terminal=advice, fault=fault)


def dialect_of(scores: Iterable[ScoreLike], signs: str = "") -> Dialect:
    """`signs` are the player's own for marks."""
    typed = (it for it in scores if isinstance(it, str) and not isinstance(it, Marks))
    texts = dict.fromkeys(map(undecorated, typed))
    parts = (part for text in texts if not text.isdigit() for part, _ in _parts(text))
    shown = (counts_dialect(part) | marks_dialect(part, signs) for part in parts)
    return reduce(operator.or_, shown, Dialect(0))


# Telling a score from the text around it


def without_links(text: str) -> str:
    return re.sub(_LINKS, "", text)


def says_nothing_of_pegs(remark: str) -> bool:
    """Any number may be a count or a code, unless it is as in `9 guesses left`."""
    rest = re.sub(r"(?i)\s-\s|\ba\b", " ", re.sub(_OTHER_COUNT, "", remark))
    return not re.search(r"\d", rest) and not re.search("[NAEMRWXPGHpm]", kinds_of(rest))


def counts_pegs(text: str) -> bool:
    """Whether the text has a count beside a word for pegs, as a score would."""
    kinds = kinds_of(re.sub(r"(?i)\ban? ", "", text))
    return bool(re.search("N[DV]*[EMR]|(?:[EM]|[RW][PD])u?N", kinds))


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """The parts of the text that might be its score, longest first, each with the remark after it.

    A remark that only counts something else, as `9 guesses left` does, is given as empty.
    """
    for body in dict.fromkeys(_without_lead(re.sub(_SAID_TWICE, r"\1", text))):
        yield _bare(body), ""
        starts = [found.start() for found in re.finditer(_REMARK_START, body)]
        for start in filter(None, reversed(starts[:_MOST_REMARKS_TRIED])):
            remark = re.sub(_OTHER_COUNT, "", body[start:])
            if re.fullmatch(r"\(.*\)[. ]*", remark) or says_nothing_of_pegs(remark):
                has_news = re.search(r"[^\W_]", re.sub(f"(?i){COUNTER}", "", remark))
                yield _bare(body[:start]), body[start:].strip(" ,;.|\t") if has_news else ""


def _without_lead(text: str) -> Iterator[str]:
    """Any words may lead to a score that names its pegs, but only known ones to bare numbers."""
    yield text
    known_end = any_end = 0
    for kind, key, end in tokenize(text):
        if kind == "word" and len(key) > 1 and kinds_of(key) in ("", "V", "D", "u"):
            known_end = end if known_end == any_end and key in words.KINDS else known_end
            any_end = end
        elif kind != "sign" or key in words.KINDS:
            break
    if known_end:
        yield without_links(text[known_end:])
    rest = without_links(text[any_end:])
    names_pegs = "[EMp]" if text[any_end:].startswith(":") else "N.*[EMRP]|[EMRP].*N"
    if any_end and re.search(names_pegs, kinds_of(rest)):
        yield rest
    yield re.sub(rf"(?i)^(?:{any_of(words.LABELS)}|#)[ #.]*\d*: +", "", text)


def _bare(text: str) -> str:
    """Without brackets, quotes or a closing stop, and with one comma for any gap between cells."""
    text = re.sub(rf"(?!(?<=[a-z])['’][a-z])[{re.escape(WRAPPING)}]", " ", text.replace("(s)", "s"))
    text = re.sub(r"(?<![-=])[,;|\t>][\s,;|]*", ",", text)
    return re.sub(r"(?<=\w) ?[.!]$", "", " ".join(text.split()).strip(" ,=")).strip()


def _read_text(rules: Rules, text: str, dialect: Dialect) -> ScoreReading:
    """The longest part of the text that is a score."""
    feedback = rules.feedback_rule
    read = read_marks if feedback.gives_marks else read_counts
    line = plain_line(rules, text)
    if (marked := marked_line(rules, line)) and not marked.guesses:
        line = marked.marks
    line = with_clear_dashes(rules, line)
    for part, remark in _parts(line):
        is_win = part.casefold() == WIN_WORD
        is_win |= part == feedback.write(feedback.win) and not feedback.gives_marks
        try:
            reading = ScoreReading(feedback.win) if is_win else read(rules, part, dialect)
        except UnclearScoreError:
            if remark:  # the remark may be a damaged part of the score, as in `1, Jan`
                continue
            raise
        if reading:
            ignored = f"The remark {quote(remark)} is ignored." if remark else ""
            doubt = Notice(f"{reading.doubt} {ignored}".strip(), advice_of(reading.doubt))
            return reading._replace(doubt=doubt)
    whole, _ = next(_parts(line))
    raise _not_a_score(rules, whole)


def _not_a_score(rules: Rules, text: str) -> MalformedError:
    if (feedback := rules.feedback_rule).gives_marks:
        return not_marks(rules, text)
    keys = {*terms_of(text).of_kind(Kind.UNKNOWN)} - {*" ".join(feedback.labels).split()}
    unknown = [word for word in re.findall(r"[^\W\d_]+", text) if word.casefold() in keys]
    cause, fault = "", UNREADABLE
    if unknown and unknown[0] != text:
        cause = f": the word {quote(unknown[0])} is not known"
        fault = f"has the word {quote(unknown[0])}, which I do not know"
    return MalformedError(f"{quote(text)} is not a score{cause}. {feedback.advice}", fault=fault)
