"""Scores that count pegs, read by what the feedback rule says of itself.

    counts  = numbers | tally | legend | clauses
    numbers = one for each label of the rule       21    2,1    3 in common
    tally   = key-peg+                             bbw    +--    Fermi Pico
    legend  = key-peg key-peg count count          (bulls, cows)? 1, 2
    clauses = (count description)+                 two right, one misplaced    1A2B
            | (description count)+                 Bulls: 1 Cows: 2    +1 -2

A description says that its pegs are exact, misplaced, absent, or only `found`: in the secret, with
no word on their places. Each reader gives nothing for a text that is not in its notation.
"""

import re
from collections.abc import Sequence
from functools import lru_cache, reduce

from keypeg.core.errors import Notice
from keypeg.core.feedback.rule import BLACK, WHITE, Feedback
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Score
from keypeg.core.text import quote
from keypeg.reading import words
from keypeg.reading.notation import UNREADABLE, Dialect, ScoreReading, UnclearScoreError
from keypeg.reading.tokens import ScoreTerms, kinds_of, terms_of, undecorated
from keypeg.reading.words import Kind

ONE_NUMBER_ADVICE = Notice(
    "The game may tell only how many pegs are in the right place.",
    "To change the rules, use --feedback exact.",
)
FOUND_DOUBT = "The count of right colours or numbers is read as misplaced pegs only."
_ONE_COUNT = f"It gives one count, and a score has two, as 1b2w. {ONE_NUMBER_ADVICE}"
_TWO_NUMBERS = r"([0-9])([0-9])|([0-9]{1,2})(?: ?[,/\-–、&] ?| (?:and )?)([0-9]{1,2})"
# The first pattern that the kinds of a description match gives its meaning, if it has one.
_MEANINGS = [
    (r"[NAOGHu]|E.*M|M.*E|E.*W|X.*M|P.*P", ""),  # it hedges, or says two things
    (r"M|X.*E", "misplaced"),  # white, not exact
    (r"E", "exact"),  # black
    (r"^WD", "absent"),  # wrong colour
    (r"[WX].*P|P.*[WX]", "misplaced"),  # in the wrong place
    (r"P", "exact"),  # well placed
    (r"R.*[WX]", ""),  # right but wrong
    (r"[WX]", "absent"),  # wrong
    (r"R", "found"),  # right
]


def read_counts(rules: Rules, text: str, dialect: Dialect) -> ScoreReading | None:
    """The rule's own numbers, or else key pegs, if the rule would draw just those."""
    feedback = rules.feedback_rule
    read = _one_number if len(feedback.labels) == 1 else _two_numbers
    if numbers := read(feedback, text) or _labelled_numbers(feedback.labels, text):
        return ScoreReading(feedback.from_numbers(*numbers))
    pair = _pair(text)  # under a rule of one number, as `2 0`
    reading = ScoreReading(Score(*pair)) if pair else _read_key_pegs(rules, text, dialect)
    if reading and not _is_told_by_key_pegs(feedback, reading.score):
        raise _not_here(feedback, text)
    return reading


def _is_told_by_key_pegs(feedback: Feedback, score: AnyScore) -> bool:
    keys, with_one_more = feedback.keys(score), Score(score.exact, score.misplaced + 1)
    return score == (keys.count(BLACK), keys.count(WHITE)) and keys != feedback.keys(with_one_more)


def _one_number(feedback: Feedback, text: str) -> tuple[int, ...]:
    """`3`, `3/5`, `three letters` or `Likeness=3`. The words say no more than that pegs match."""
    if fraction := re.search(r"(?<=\d) ?(?:/|of|out of) ?([0-9]{1,2})\b", text):
        if int(fraction[1]) != feedback.pegs:
            whole = f"{feedback.pegs}, the number of pegs"
            raise UnclearScoreError(f"{quote(text)} is not out of {whole}.")
        text = text.replace(fraction[0], "", 1)
    terms = terms_of(text)
    found = re.fullmatch("[DVR]*(N)[DVR]*", terms.kinds)
    if not found or re.search(r"(?i)\.\d|/|^an?$|(?:digit|letter) (?:code|word)", text):
        return ()
    if (count := terms.count_at(found.start(1))) > max(feedback.pegs, 9):
        raise _not_here(feedback, text)
    return (count,)


def _two_numbers(feedback: Feedback, text: str) -> tuple[int, ...]:
    if text == "0":  # the one lone digit that means the same in either position
        return 0, 0
    if text in map(str, range(10, feedback.pegs + 1)):
        choices = f"{text[0]},{text[1]} or {text},0"
        raise UnclearScoreError(f"{text} is ambiguous on so many pegs. Type {choices}.")
    if re.fullmatch("[1-9]", text):
        both = feedback.from_numbers(int(text), 0), feedback.from_numbers(0, int(text))
        advice = feedback.advice
        if feedback.pegs > 1 and all(score in feedback.scores for score in both):
            advice = f"A score is two numbers: {feedback.legend}, as {text}0 or 0{text}."
        raise UnclearScoreError(
            f"A lone {text} is ambiguous. {advice}", fault=f"does not say what its {text} counts"
        )
    return _pair(text)


def _pair(text: str) -> tuple[int, ...]:
    found = re.fullmatch(_TWO_NUMBERS, text)
    return tuple(int(number) for number in found.groups() if number) if found else ()


def _labelled_numbers(labels: Sequence[str], text: str) -> tuple[int, ...]:
    """A number with each of the rule's labels, in any order: `2 too low, 1 exact`."""
    for form in (r"(?i)\b([0-9]{{1,2}}) ?{}\b", r"(?i)\b{}[ :=]*([0-9]{{1,2}})\b"):
        patterns = [form.format(re.escape(label)) for label in labels]
        numbers = [number for pattern in patterns for number in re.findall(pattern, text)[:1]]
        rest = reduce(lambda left, pattern: re.sub(pattern, "", left, count=1), patterns, text)
        if len(numbers) == len(labels) and not kinds_of(rest):
            return tuple(map(int, numbers))
    return ()


def _read_key_pegs(rules: Rules, text: str, dialect: Dialect) -> ScoreReading | None:
    terms, pegs = terms_of(text), rules.pegs
    told = {meaning_of(kinds_of(label)) for label in rules.feedback_rule.labels}
    if re.fullmatch("[EMN]*G[GEMN]*", terms.kinds):
        raise UnclearScoreError(
            "Green and yellow mark single places, which these rules do not. "
            "Count the greens as exact and the yellows as misplaced, as in 1b2w.",
            fault="marks single places, which the other scores do not",
        )
    if re.fullmatch(rf"\d+ ?/ ?{pegs} \D+", text) and len(told) > 1:
        raise _one_count("how many are")
    if _says_no_pegs(rules, text, dialect):
        return ScoreReading(Score(0, 0))
    terms = _settled(terms, dialect)
    if re.fullmatch("[EM]+", terms.kinds):
        return _read_tally(terms, rules.symbols)
    reading = _total(_counts(terms, pegs), terms.kinds, pegs, dialect, told)
    # Bulls and cows is often scored as 1A2B, so there a B may be either key peg.
    may_have_a = rules.symbols.isdigit() and not rules.repeats and Dialect.B_IS_BLACK not in dialect
    if reading and may_have_a and terms.of_kind("EM") == ["b"] and (count := reading.score.exact):
        doubt = f"{count}B is read as {count} exact. For {count} misplaced, write 0A{count}B."
        return reading._replace(doubt=doubt)
    return reading


def _says_no_pegs(rules: Rules, text: str, dialect: Dialect) -> bool:
    """Whether the text is an empty row of holes, or Bagels. Either has one sign for each place."""
    kinds, said = terms_of(text)
    is_whole = len(kinds) in (1, rules.pegs)
    if {*said} == {"b"} and is_whole:
        is_like_bagels = rules.feedback_rule.counts.every_copy
        if is_like_bagels and not dialect & (Dialect.B_IS_BAGELS | Dialect.B_IS_BLACK):
            raise UnclearScoreError(
                "B could be Bagels or a black peg. Write Bagels, or 1b.",
                fault="does not say whether B is Bagels or black",
            )
        return Dialect.B_IS_BAGELS in dialect
    if {*kinds} == {Kind.MINUS} and Dialect.DASH_IS_MISPLACED not in dialect:
        if is_whole and Dialect.DASH_IS_EMPTY not in dialect:
            raise UnclearScoreError(
                "A dash could be a misplaced peg or an empty hole. Write 1w or 0.",
                fault="does not say what its dash means",
            )
        return Dialect.DASH_IS_EMPTY in dialect
    return bool(re.fullmatch(rf"(?:[._·] ?){{{rules.pegs}}}", text))


def _settled(terms: ScoreTerms, dialect: Dialect) -> ScoreTerms:
    """The terms with each plus, dash and B as the key peg that it stands for here, if any."""
    kinds, said = terms
    if re.fullmatch("[Npm]+", kinds):
        is_signed = Kind.PLUS in kinds or Dialect.DASH_IS_MISPLACED in dialect or "N" not in kinds
        return ScoreTerms(kinds.replace("p", "E").replace("m", "M"), said) if is_signed else terms
    is_a_and_b = Dialect.B_IS_MISPLACED in dialect or words.BEFORE_MISPLACED_B.intersection(said)
    if is_a_and_b and "b" in said and "N" in kinds and "M" not in kinds:
        kinds = "".join("M" if word == "b" else kinds[at] for at, word in enumerate(said))
    punctuation = "pm" if "N" in kinds else "m"  # as in `1b + 2w`, and the empty holes of `XO--`
    kept = [at for at, kind in enumerate(kinds) if kind not in punctuation]
    return ScoreTerms("".join(kinds[at] for at in kept), tuple(said[at] for at in kept))


def _read_tally(terms: ScoreTerms, symbols: str) -> ScoreReading | None:
    """Each key peg has one name, so `red black` is no tally. Nor is a plural, as `bulls`.

    An F or a P that is one of the symbols is more likely a peg than Fermi or Pico.
    """
    names = {*terms.words}
    if len(names) > len({*terms.kinds}) or any(re.search("[^su]s$", name) for name in names):
        return None
    if names & words.BESIDE_BAGELS & {*symbols.casefold()}:
        return None
    doubt = "X is read as exact, and O as misplaced." if names & {"x", "o"} else ""
    return ScoreReading(Score(terms.kinds.count("E"), terms.kinds.count("M")), doubt)


@lru_cache(maxsize=256)
def meaning_of(description: str) -> str:
    """Which pegs a description is about, given the kinds of its terms. It is empty for nonsense."""
    return next((name for form, name in _MEANINGS if re.search(form, description)), "")


def _clauses(kinds: str) -> list[tuple[int, str]]:
    """Where each quantity stands, with the kinds of the terms that describe it."""
    if re.fullmatch("(?:EM|ME)NN", kinds):
        return [(2, kinds[0]), (3, kinds[1])]
    if re.match("[SVD]*[NAO]", kinds):  # in `all three` and `the other two` the count decides
        return [(it.start(1), it[2]) for it in re.finditer("[AO]*([NAO])([^NAO]*)", kinds)]
    return [(it.end() - 1, it[1]) for it in re.finditer("([^N]*)N", kinds) if kinds.endswith("N")]


def _counts(terms: ScoreTerms, pegs: int) -> dict[str, int]:
    """How many pegs of each meaning the clauses speak of. It is empty if they are not clauses."""
    alone = re.fullmatch("[VD]*(N)[VD]*(?:EM|ME)?", terms.kinds)
    if alone and terms.count_at(alone.start(1)) == 0:
        return {"found": 0}  # as `nothing`, `no digits` or `no bulls or cows`
    counts: dict[str, int] = {}
    for at, description in _clauses(terms.kinds):
        meaning, whole = meaning_of(description), counts.get("found", pegs)
        if not meaning or meaning in counts:
            return {}
        if terms.kinds[at] == Kind.COUNT:
            counts[meaning] = terms.count_at(at)
        elif terms.kinds[at] == Kind.ALL:
            counts[meaning] = 2 if terms.words[at] == "both" else whole
        elif meaning != "absent":
            counts[meaning] = whole - counts.get("exact", 0) - counts.get("misplaced", 0)
    return counts


def _total(
    counts: dict[str, int], kinds: str, pegs: int, dialect: Dialect, told: set[str]
) -> ScoreReading | None:
    """The score that the clauses add up to, if they do."""
    exact, misplaced, absent = (counts.get(name, 0) for name in ("exact", "misplaced", "absent"))
    if counts == {"exact": 0} and Kind.PLACE in kinds and told != {"exact"}:
        raise UnclearScoreError(
            "It does not say how many pegs are misplaced, as 0b2w does.",
            fault="does not say how many are right but in the wrong place",
        )
    if "found" not in counts:
        adds_up = exact + misplaced + absent == pegs if "absent" in counts else bool(counts)
        return ScoreReading(Score(exact, misplaced)) if adds_up else None
    found = counts["found"]
    if {"exact", "misplaced"} <= counts.keys():
        score, doubt = Score(exact, misplaced), ""
        if exact + misplaced != found:
            return None
    elif "exact" in counts and "found" in told:
        score, doubt = Score(exact, found - exact), ""
    else:
        score, doubt = _split_found(counts, kinds, pegs, dialect)
    return ScoreReading(score, doubt) if sum(score) + absent <= pegs else None


def _split_found(
    counts: dict[str, int], kinds: str, pegs: int, dialect: Dialect
) -> tuple[Score, str]:
    """`Two are right` may count all the matched pegs, or only those that no other clause counts."""
    found, exact, misplaced = counts["found"], counts.get("exact"), counts.get("misplaced")
    says_part = re.search("N.*(?:S[NAO]|[NAO]S|[AO])", kinds)
    if exact is not None:
        is_first = next(iter(counts)) == "found"
        if found >= exact and (says_part or (is_first and Kind.VERB in kinds)):
            return Score(exact, found - exact), ""
        if found >= exact and is_first and Dialect.FOUND_IS_MISPLACED not in dialect:
            doubt = "The right pegs are taken to include the exact."
            return Score(exact, found - exact), doubt if exact else ""
        return Score(exact, found), FOUND_DOUBT if exact else ""
    if misplaced is not None:
        may_be_part = 0 < misplaced <= found
        if says_part and misplaced <= found:
            return Score(found - misplaced, misplaced), ""
        if may_be_part and Kind.VERB in kinds:
            raise UnclearScoreError(
                "The misplaced pegs may or may not be among the right ones. Write 1b1w, say.",
                fault="does not say whether the misplaced ones are among the right ones",
            )
        return Score(found, misplaced), "The right pegs are read as exact." if may_be_part else ""
    if found not in (0, pegs):
        raise _one_count("whether that one is" if found == 1 else "whether they are")
    return Score(found, 0), "All right is read as all in their places." if found else ""


def counts_dialect(text: str) -> Dialect:
    terms = terms_of(text)
    names = set() if Kind.UNKNOWN in terms.kinds else {*terms.of_kind("EM")}
    counts = _counts(terms, 0)
    evidence = {
        Dialect.B_IS_MISPLACED: names & words.BEFORE_MISPLACED_B,
        Dialect.B_IS_BLACK: Kind.MISPLACED in map(words.INITIALS.get, names),
        Dialect.B_IS_BAGELS: names & words.BESIDE_BAGELS,
        Dialect.DASH_IS_MISPLACED: re.fullmatch("[Nm]*p[Npm]*", terms.kinds),
        Dialect.DASH_IS_EMPTY: re.fullmatch("m*[EM][EMm]*", terms.kinds),
        Dialect.FOUND_IS_MISPLACED: "found" in counts and counts["found"] < counts.get("exact", 0),
    }
    return Dialect.shown_by(evidence)


def meanings_in(score: object) -> set[str]:
    """Which pegs the words of a score speak of. `Nothing is right` holds under every rule."""
    terms = terms_of(undecorated(str(score)))
    if _counts(terms, 1) == {"found": 0}:
        return set()
    is_tally = re.fullmatch("[EM]+", terms.kinds)
    descriptions = [*terms.kinds] if is_tally else re.split("[NAO]", terms.kinds)
    return {*map(meaning_of, descriptions)} - {"", "absent"}


def _one_count(places: str) -> UnclearScoreError:
    return UnclearScoreError(_ONE_COUNT, fault=f"does not say {places} in the right place")


def _not_here(feedback: Feedback, text: str) -> UnclearScoreError:
    return UnclearScoreError(
        f"{quote(text)} is not a score here. {feedback.advice}", fault=UNREADABLE
    )
