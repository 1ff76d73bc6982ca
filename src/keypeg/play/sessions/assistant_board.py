"""The board that the assistant takes a text to be about: what it says of it, what may be changed,
and what is in doubt."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from keypeg.coach.repairs import Contradiction, has_code
from keypeg.coach.wording import color_words, spoken_colors, spoken_pegs
from keypeg.core.checks import check_choice
from keypeg.core.colors import COLOR_WORDS
from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.rules import PRESETS, Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import counted, quote, spanned
from keypeg.engine.control import Control, StoppedError
from keypeg.engine.limits import MAX_LISTED
from keypeg.formats.game_id import read_game_id
from keypeg.play.display.boards import size_phrase
from keypeg.play.display.vocabulary import reworded
from keypeg.play.sessions.commands import ChooseBoard
from keypeg.reading.boards import drops_words, infer, restated, rivals, varied
from keypeg.reading.counts import meanings_in
from keypeg.reading.descriptions import ZX_SCORES, Stated, feedback_name, read_colors, stated_of
from keypeg.reading.marks import MARKS_ADVICE, USUAL_MARKS, read_typed_marks
from keypeg.reading.rows import read_transcript
from keypeg.reading.scores import is_score
from keypeg.reading.transcripts import Transcript, TypedRow

_COLORS_ADVICE = "How many there are, a range such as 1 to 6, or the names of colours."

# Each way of scoring as it is chosen, and as it ends a sentence. Any other rule has its summary.
_SCORES = {
    "pegs": ("exact and misplaced", "scored with black and white pegs"),
    "marks": ("a mark per peg", "with a mark for each place"),
    "exact": ("exact only", "scored by right places only"),
    "common": ("number in common", "scored by the number in common"),
    "each": ("every copy counts", "scored for every copy"),
    ZX_SCORES: ("as on the ZX81", "scored as on the ZX81"),
}
_CONDITIONS = {
    "exact": "only right places count",
    "common": "{}s count in any place",
    "each": "every copy of a {} counts",
}
_MOST_DIGITS = 2
_LISTS_OF_TEXTS = ("notices", "assumed", "queued")
_YES_OR_NO = {"yes": "yes", "no": "no"}
WORDLE = "Wordle"  # as a text, it asks for the board of Words


class Paste(NamedTuple):
    """A text and what was made of it. A journal keeps this, so it never works a board out again."""

    text: str = ""
    stated: Stated = Stated()
    preamble: str = ""
    rows: tuple[TypedRow, ...] = ()
    notices: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    passed_over: Stated | None = None
    queued: tuple[str, ...] = ()  # the guesses after a last row that waits for its score

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Paste":
        paste = cls(**{**data, **{name: (*data.get(name, ()),) for name in _LISTS_OF_TEXTS}})
        return paste._replace(rows=tuple(TypedRow(*row) for row in paste.rows))

    def to_json(self) -> dict[str, Any]:
        lists = {name: [*getattr(self, name)] for name in _LISTS_OF_TEXTS}
        return self._asdict() | lists | {"rows": [[*row] for row in self.rows]}

    def text_with(self, rows: Sequence[TypedRow]) -> str:
        """The text as it was pasted, or if its rows have changed, with those as they were typed."""
        if [row[:2] for row in rows] == [row[:2] for row in self.rows]:
            return self.text
        lines = (f"{guess}  {score}".strip() for guess, score, *_ in rows)
        return "\n".join([self.preamble, *lines]).strip()


def worked_out(
    text: str, stated: Stated, own: Sequence[Rules], control: Control | None
) -> tuple[Rules, Paste]:
    given = stated
    if "keypeg challenge" in text:  # the id of a shared result holds its board
        with suppress(KeypegError):
            given = restated(stated_of(read_game_id(text)[0]), stated)
    control = control or Control()
    found = infer(text, lambda rules, rows: has_code(rules, rows, control), given, own)
    rows = tuple(TypedRow(guess, score) for guess, score, *_ in found.transcript.rows)
    notices = (*found.transcript.notices, *_notices(found.rules, found.transcript))
    rules = found.rules
    if "codes" in found.assumed:  # the played words that were added to the list are not kept in it
        listed = next(it for it in (*own, *PRESETS.values()) if it.codes == rules.codes)
        rules = replace(rules, extra_guesses=listed.extra_guesses)
    return rules, Paste(
        text, stated, found.preamble, rows, notices, found.assumed, found.passed_over
    )


def guesses_alone(text: str, stated: Stated, words: Rules) -> tuple[Rules, Paste] | None:
    """No more words than one game has are its guesses, and not its list. One may be unknown."""
    rest, titles = re.subn(rf"(?im)^\W*{WORDLE}\b.*", "", text)
    found = re.findall(r"[^\s,;]+", rest.lower())
    known = sum(word in words.guess_space for word in found)
    if (
        stated.get("feedback", words.feedback) != words.feedback
        or stated.keys() & {"symbols", "colors"}
        or len(found) > words.guesses
        or not all(len(word) == words.pegs and not word.strip(words.symbols) for word in found)
        or any(is_score(words, word) for word in found)
        or (not titles and (known < max(1, len(found) - 1) or COLOR_WORDS.keys() >= {*found}))
        or 2 * known == len(found) > 0  # as a word beside marks in strange letters
    ):
        return None
    rows = tuple(TypedRow(word, "") for word in found[:1])
    return varied(words, stated), Paste(text * bool(rows), stated, "", rows, queued=(*found[1:],))


def _notices(rules: Rules, transcript: Transcript) -> tuple[str, ...]:
    return read_transcript(rules, Transcript(transcript.scored)).notices


def is_like_wordle(rules: Rules) -> bool:
    return rules.has_packaged_lists and rules.feedback_rule.gives_marks


def board_sentence(rules: Rules, opening: str) -> str:
    if is_like_wordle(rules):
        mode = "in hard mode" if rules.wordle_hard else "with hard mode off"
        return f"{opening} a game like {WORDLE}, {mode}."
    parts = [size_phrase(rules).replace("different ", "").lower()]
    if not rules.codes:
        parts.append("with repeats" if rules.repeats else "no repeats")
    if (name := feedback_name(rules)) != "pegs":
        parts.append(_scores(name)[1])
    if rules.wordle_hard:
        parts.append("in hard mode")
    symbols = rules.symbols_without_hole
    drawn = "" if rules.codes else f": {spoken_pegs(rules, symbols)}"
    return say(f"{opening} {', '.join(parts)}{drawn}.")


def _scores(name: str) -> tuple[str, str]:
    if name in _SCORES:
        return _SCORES[name]
    return FEEDBACK_RULES[name].summary, f"scored by {FEEDBACK_RULES[name].summary}"


class BoardField(NamedTuple):
    """`name` is that of a field of ChooseBoard. The keys of any `choices` are its values."""

    name: str
    label: str
    value: str
    choices: Mapping[str, str] | None = None
    advice: str = ""


def board_fields(rules: Rules) -> Iterator[BoardField]:
    scores = {name: reworded(rules, _scores(name)[0]) for name in FEEDBACK_RULES}
    if rules.wordle_hard or (rules.codes and rules.feedback_rule.gives_marks):
        yield BoardField("hard", "Hard mode", "yes" if rules.wordle_hard else "no", _YES_OR_NO)
    if not rules.codes:  # a list sets the rest
        symbols = rules.symbols_without_hole
        colors = spanned(symbols) if re.fullmatch(r"\w to \w", spanned(symbols)) else symbols
        colors = color_words(rules, symbols) if spoken_colors(rules) else colors
        repeats = "yes" if rules.repeats else "no"
        scores[ZX_SCORES] = _scores(ZX_SCORES)[0]
        yield BoardField("pegs", "Pegs", str(rules.pegs))
        yield BoardField("colors", f"{rules.symbol_noun.title()}s", colors, advice=_COLORS_ADVICE)
        yield BoardField("repeats", "Repeats", repeats, _YES_OR_NO)
    yield BoardField("feedback", "Feedback", feedback_name(rules), scores)
    yield BoardField("guesses", "Guesses", str(rules.guesses))
    yield BoardField("marks", "Marks", rules.marks or USUAL_MARKS, advice=MARKS_ADVICE)


def read_fields(command: ChooseBoard, rules: Rules, *, only_changed: bool) -> Stated:
    """What the command's fields state. A form sends all of them, whatever was changed."""
    shown = {field.name: field.value for field in board_fields(rules)} if only_changed else {}
    typed = {name: text.strip() for name, text in vars(command).items() if text.strip()}
    typed = {name: text for name, text in typed.items() if text != shown.get(name)}
    stated = read_colors(typed["colors"]) if "colors" in typed else Stated()
    if "pegs" in typed:
        stated["pegs"] = _number(typed["pegs"], "pegs")
    if "guesses" in typed:
        stated["guesses"] = _number(typed["guesses"], "guesses")
    if "repeats" in typed:
        stated["repeats"] = _is_yes(typed["repeats"], "repeats")
    if "hard" in typed:
        stated["wordle_hard"] = _is_yes(typed["hard"], "hard mode")
    if "feedback" in typed:
        check_choice("feedback", typed["feedback"].lower(), (*FEEDBACK_RULES, ZX_SCORES))
        stated["feedback"] = typed["feedback"].lower()
    if "marks" in typed:
        stated["marks"] = read_typed_marks(typed["marks"])
    return stated


def _is_yes(typed: str, noun: str) -> bool:
    check_choice(noun, typed.lower(), (*_YES_OR_NO,))
    return typed.lower() == "yes"


def _number(typed: str, noun: str) -> int:
    if not (typed.isdecimal() and len(typed) <= _MOST_DIGITS):
        raise MalformedError(f"{quote(typed)} is not a number of {noun}.")
    return int(typed)


class Doubt(NamedTuple):
    """Another board that the text allows, and on which the answer is not the same."""

    sentence: str
    label: str
    change: ChooseBoard


def doubts(
    rules: Rules, paste: Paste, transcript: Transcript, control: Control | None
) -> Iterator[Doubt]:
    if not transcript.scored:
        if paste.queued and transcript.rows == paste.rows:
            change = ChooseBoard(feedback="exact")
            yield Doubt("", "Use them as a list", change)
        return
    here = _fitting(rules, transcript, control)
    for rival in [*filter(None, [paste.passed_over]), *rivals(rules, paste.assumed)]:
        try:
            other = varied(rules, rival)
            there = _fitting(other, transcript, control)
        except StoppedError:
            raise
        except KeypegError:
            continue
        condition, (label, change) = f"If {_condition(other, rival)}", _offer(other, rival)
        # Where no code fits, the contradiction offers the other ways of scoring and repeats.
        is_news = there != here and (here[0] != 0 or "colors" in rival)
        if rival is paste.passed_over:
            if there[0] == 0 and here[0] != 0:
                yield Doubt(f"{condition}, a score is wrong.", label, change)
        elif there[0] is None:
            yield Doubt(f"{condition}, more may fit.", label, change)
        elif is_news and there[0]:
            many = f"{counted(there[0], rules.code_noun)} fit"
            fit = f"{as_pegs(there[1])} fits" if there[0] == 1 else many
            yield Doubt(say(f"{condition}, {fit}."), label, change)


def true_to_words(contradiction: Contradiction, transcript: Transcript) -> Contradiction:
    """Without the ways of scoring that the words of the scores rule out."""
    rules, rows = contradiction.rules, transcript.scored
    names_pegs = any(meanings_in(row.score) - {"found"} for row in rows)
    return contradiction.offering(
        other
        for other in contradiction.other_scorings
        if not (other.swapped and names_pegs)
        and (
            other.feedback == rules.feedback
            or not drops_words(replace(rules, feedback=other.feedback), rows)
        )
    )


def other_explanations(contradiction: Contradiction) -> str:
    """A sentence on what else than a score may be wrong, if anything."""
    rules, conditions = contradiction.rules, []
    for other in contradiction.other_scorings:
        if other.keeps(rules):
            conditions.append("each score has its numbers swapped")
        else:
            change: Stated = {"repeats": True} if other.repeats else {"feedback": other.feedback}
            conditions.append(_condition(rules, change))
    return f"Or {', or '.join(conditions)}." * bool(conditions)


def _fitting(
    rules: Rules, transcript: Transcript, control: Control | None
) -> tuple[int | None, str]:
    """How many codes fit and the first of them, unless the board is too large to list."""
    from keypeg.engine.position import Position

    rows = read_transcript(rules, Transcript(transcript.scored), checks=False).rows
    if rules.secret_count > MAX_LISTED:
        return None, ""
    if any(score not in rules.feedback_rule.scores for _, score in rows):
        return 0, ""
    position = Position(rules, rows, control)
    return position.count, position.any_code() or ""


def _condition(other: Rules, rival: Stated) -> str:
    """How another board differs, to follow the word `If`."""
    noun = other.symbol_noun
    if "colors" in rival:
        symbols = "the digits 0 to 9" if noun == "digit" else counted(rival["colors"], noun)
        return f"your game has {symbols}"
    if "feedback" in rival:
        name = rival["feedback"]
        return _CONDITIONS.get(name, f"a score is {_scores(name)[0]}").format(noun)
    return f"your game {'allows' if rival['repeats'] else 'has no'} repeats"


def _offer(other: Rules, rival: Stated) -> tuple[str, ChooseBoard]:
    """The label of a button, and the way to the other board."""
    if "colors" in rival:
        colors = counted(rival["colors"], other.symbol_noun)
        return f"Use {colors}", ChooseBoard(colors=str(rival["colors"]))
    if "feedback" in rival:
        return f"Use {_scores(rival['feedback'])[0]}", ChooseBoard(feedback=rival["feedback"])
    if other.repeats:
        return "Allow repeats", ChooseBoard(repeats="yes")
    return "Forbid repeats", ChooseBoard(repeats="no")
