"""The board that the assistant works out: its description, its fields, and the doubts about it."""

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


class _Scoring(NamedTuple):
    choice: str
    phrase: str  # that ends a sentence about the board


# Any other feedback rule is described by its summary.
_SCORINGS = {
    "pegs": _Scoring("exact and misplaced", "scored with black and white pegs"),
    "marks": _Scoring("a mark per peg", "with a mark for each place"),
    "exact": _Scoring("exact only", "scored by right places only"),
    "common": _Scoring("number in common", "scored by the number in common"),
    "each": _Scoring("every copy counts", "scored for every copy"),
    ZX_SCORES: _Scoring("as on the ZX81", "scored as on the ZX81"),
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
    """The likeliest board for the text, given what is `stated` and the player's `own` boards."""
    given = stated
    if "keypeg challenge" in text:  # the id of a shared result holds its board
        with suppress(KeypegError):
            given = restated(stated_of(read_game_id(text)[0]), stated)
    control = control or Control()
    found = infer(text, lambda rules, rows: has_code(rules, rows, control), given, own)
    rows = tuple(TypedRow(guess, score) for guess, score, *_ in found.transcript.rows)
    rules, scored = found.rules, Transcript(found.transcript.scored)
    notices = (*found.transcript.notices, *read_transcript(rules, scored).notices)
    if "codes" in found.assumed:  # the played words that were added to the list are not kept in it
        listed = next(it for it in (*own, *PRESETS.values()) if it.codes == rules.codes)
        rules = replace(rules, extra_guesses=listed.extra_guesses)
    return rules, Paste(
        text, stated, found.preamble, rows, notices, found.assumed, found.passed_over
    )


def guesses_alone(text: str, stated: Stated, words: Rules) -> tuple[Rules, Paste] | None:
    """A few words without scores are the guesses of a word game, and not a list of its codes."""
    rest, titles = re.subn(rf"(?im)^\W*{WORDLE}\b.*", "", text)
    found = re.findall(r"[^\s,;]+", rest.lower())
    has_other_scores = stated.get("feedback", words.feedback) != words.feedback
    if has_other_scores or stated.keys() & {"symbols", "colors"} or len(found) > words.guesses:
        return None
    if any(len(it) != words.pegs or it.strip(words.symbols) or is_score(words, it) for it in found):
        return None
    known = sum(word in words.guess_space for word in found)
    if found and 2 * known == len(found):  # each word may stand beside marks in strange letters
        return None
    # Without the game's name, all the words but one must be known, and not all may be colours.
    if not titles and (known < max(1, len(found) - 1) or COLOR_WORDS.keys() >= {*found}):
        return None
    rows = tuple(TypedRow(word, "") for word in found[:1])
    return varied(words, stated), Paste(
        text if rows else "", stated, "", rows, queued=(*found[1:],)
    )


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
        parts.append(_scoring(name).phrase)
    if rules.wordle_hard:
        parts.append("in hard mode")
    symbols = rules.symbols_without_hole
    drawn = "" if rules.codes else f": {spoken_pegs(rules, symbols)}"
    return say(f"{opening} {', '.join(parts)}{drawn}.")


def _scoring(name: str) -> _Scoring:
    if name in _SCORINGS:
        return _SCORINGS[name]
    summary = FEEDBACK_RULES[name].summary
    return _Scoring(summary, f"scored by {summary}")


class BoardField(NamedTuple):
    """`name` is that of a field of ChooseBoard. The keys of any `choices` are its values."""

    name: str
    label: str
    value: str
    choices: Mapping[str, str] | None = None
    advice: str = ""


def board_fields(rules: Rules) -> Iterator[BoardField]:
    scores = {name: reworded(rules, _scoring(name).choice) for name in FEEDBACK_RULES}
    if rules.wordle_hard or (rules.codes and rules.feedback_rule.gives_marks):
        yield BoardField("hard", "Hard mode", "yes" if rules.wordle_hard else "no", _YES_OR_NO)
    if not rules.codes:  # a list sets the rest
        symbols = rules.symbols_without_hole
        colors = spanned(symbols) if re.fullmatch(r"\w to \w", spanned(symbols)) else symbols
        colors = color_words(rules, symbols) if spoken_colors(rules) else colors
        repeats = "yes" if rules.repeats else "no"
        scores[ZX_SCORES] = _scoring(ZX_SCORES).choice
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
        condition = f"If {_condition(other, rival)}"
        label, change = _offer(other, rival)
        # Where no code fits, the contradiction offers the other ways of scoring and repeats.
        is_news = there != here and (here.possible != 0 or "colors" in rival)
        if rival is paste.passed_over:
            if there.possible == 0 and here.possible != 0:
                yield Doubt(f"{condition}, a score is wrong.", label, change)
        elif there.possible is None:
            yield Doubt(f"{condition}, more may fit.", label, change)
        elif is_news and there.possible:
            many = f"{counted(there.possible, rules.code_noun)} fit"
            fit = f"{as_pegs(there.first)} fits" if there.possible == 1 else many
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
    return f"Or {', or '.join(conditions)}." if conditions else ""


class _Fitting(NamedTuple):
    possible: int | None  # how many codes fit, unless the board is too large to list
    first: str = ""


def _fitting(rules: Rules, transcript: Transcript, control: Control | None) -> _Fitting:
    from keypeg.engine.position import Position

    rows = read_transcript(rules, Transcript(transcript.scored), checks=False).rows
    if rules.secret_count > MAX_LISTED:
        return _Fitting(None)
    if any(score not in rules.feedback_rule.scores for _, score in rows):
        return _Fitting(0)
    position = Position(rules, rows, control)
    return _Fitting(position.count, position.any_code() or "")


def _condition(other: Rules, rival: Stated) -> str:
    """How another board differs, to follow the word `If`."""
    noun = other.symbol_noun
    if "colors" in rival:
        symbols = "the digits 0 to 9" if noun == "digit" else counted(rival["colors"], noun)
        return f"your game has {symbols}"
    if "feedback" in rival:
        name = rival["feedback"]
        return _CONDITIONS.get(name, f"a score is {_scoring(name).choice}").format(noun)
    return f"your game {'allows' if rival['repeats'] else 'has no'} repeats"


def _offer(other: Rules, rival: Stated) -> tuple[str, ChooseBoard]:
    """The label of a button, and the way to the other board."""
    if "colors" in rival:
        colors = counted(rival["colors"], other.symbol_noun)
        return f"Use {colors}", ChooseBoard(colors=str(rival["colors"]))
    if "feedback" in rival:
        return f"Use {_scoring(rival['feedback']).choice}", ChooseBoard(feedback=rival["feedback"])
    if other.repeats:
        return "Allow repeats", ChooseBoard(repeats="yes")
    return "Forbid repeats", ChooseBoard(repeats="no")
