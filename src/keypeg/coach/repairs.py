"""Finding the wrong score, or the other way of scoring, when no code fits all the rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from keypeg.coach.deductions import disagreement
from keypeg.coach.deductions.phrases import spelled_out
from keypeg.coach.wording import none_listed, rows_named
from keypeg.core.errors import KeypegError
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.rules import Rules
from keypeg.core.scores import (
    ABSENT_MARK,
    EXACT_MARK,
    MISPLACED_MARK,
    AnyScore,
    Row,
    Score,
    score_to_json,
)
from keypeg.core.sentences import as_pegs, say
from keypeg.engine.control import Control
from keypeg.engine.limits import MAX_LISTED, check_can_find_codes
from keypeg.game import Game, game_of


@dataclass(frozen=True)
class Repair:
    """With this score in this row (counted from 1), `possible` codes fit: None if uncounted."""

    row: int
    score: AnyScore
    possible: int | None

    def to_json(self) -> dict[str, Any]:
        return {"row": self.row, "score": score_to_json(self.score), "possible": self.possible}


class OtherScoring(NamedTuple):
    """A feedback rule under which all the rows fit.

    Their numbers may have been `swapped`, or the code may have `repeats` that the board forbids.
    """

    feedback: str
    swapped: bool
    sentence: str
    rows: tuple[Row, ...]  # as that rule reads them
    repeats: bool = False

    def keeps(self, rules: Rules) -> bool:
        """Whether it only swaps the numbers, and leaves these rules as they are."""
        return self.feedback == rules.feedback and not self.repeats

    def to_json(self) -> dict[str, Any]:
        return {"feedback": self.feedback, "swapped": self.swapped, "repeats": self.repeats}


@dataclass(frozen=True)
class Contradiction:
    """Rows that no code fits. At least `fewest_wrong` of them have a wrong score.

    `suspects` are the rows that are wrong in some explanation with that many wrong rows. Unless
    `complete`, there may be more suspects and repairs, and if there is no suspect, more wrong rows.
    """

    rules: Rules
    rows: tuple[Row, ...]
    repairs: tuple[Repair, ...]
    suspects: tuple[int, ...]
    fewest_wrong: int
    complete: bool
    whereabouts: tuple[str, ...]  # sentences on where the wrong scores may be
    other_scorings: tuple[OtherScoring, ...]
    clash: str  # a clause on two rows that contradict each other, whatever words a list has

    @property
    def verdict(self) -> str:
        is_rule_in_doubt = not all(other.keeps(self.rules) for other in self.other_scorings)
        suspect = "a score or a rule" if is_rule_in_doubt else "a score"
        if self.clash:
            return say(f"{self.clash}, so {suspect} must be wrong.")
        if self.rules.codes:
            return none_listed(self.rules, suspect)
        return f"No {self.rules.code_noun} fits all the rows, so {suspect} must be wrong."

    @property
    def sentences(self) -> tuple[str, ...]:
        return (self.verdict, *self.whereabouts, *(other.sentence for other in self.other_scorings))

    def offering(self, others: Iterable[OtherScoring]) -> "Contradiction":
        """The same, with just these other ways of scoring."""
        return replace(self, other_scorings=tuple(others))

    def to_json(self) -> dict[str, Any]:
        return {
            "repairs": [repair.to_json() for repair in self.repairs],
            "suspects": list(self.suspects),
            "fewest_wrong": self.fewest_wrong,
            "complete": self.complete,
            "fits_under": [scoring.to_json() for scoring in self.other_scorings],
        }


def diagnose(
    rules: Rules, rows: Sequence[Row], control: Control | None = None, *, is_elsewhere: bool = True
) -> Contradiction | None:
    """What could be wrong with the rows, or None when some code fits them.

    The rules are in doubt only for a game that is played elsewhere.
    """
    from keypeg.engine.candidates.fitting import nearest_codes
    from keypeg.engine.position import Position

    position = Position(rules, rows, control)
    if position.any_code() is not None:
        return None
    nearest = nearest_codes(rules, rows, position.control)
    suspects = tuple(index + 1 for index in sorted(nearest.true_scores))
    others = other_scorings(rules, rows, position.control)
    clash = disagreement(rules, rows, position.control)
    repairs: list[Repair] = []
    if nearest.broken == 1 and suspects:
        repairs = _ordered_repairs(rules, rows, nearest.true_scores, counted=nearest.complete)
        is_said = clash and len(suspects) == 2  # they can only be the two rows that clash
        where = [] if is_said else _one_wrong(len(rows), suspects, complete=nearest.complete)
    else:
        where = _several_wrong(game_of(rules, tuple(rows)), nearest.broken, nearest.example)
    return Contradiction(
        rules,
        tuple(rows),
        tuple(repairs),
        suspects,
        nearest.broken,
        nearest.complete,
        tuple(where),
        tuple(other for other in others if is_elsewhere or other.keeps(rules)),
        clash,
    )


def _ordered_repairs(
    rules: Rules,
    rows: Sequence[Row],
    true_scores: dict[int, dict[AnyScore, float]],
    *,
    counted: bool,
) -> list[Repair]:
    """The smallest change first, then the one that leaves most codes."""
    ranked = sorted(
        (_score_distance(rules, rows[index].score, score), -codes, index + 1, score)
        for index, scores in true_scores.items()
        for score, codes in scores.items()
    )
    return [Repair(row, score, round(-less) if counted else None) for _, less, row, score in ranked]


def _score_distance(rules: Rules, old: AnyScore, new: AnyScore) -> int:
    """How far apart two scores are, as these rules write them."""
    pairs = zip(rules.feedback_rule.numbers(old), rules.feedback_rule.numbers(new), strict=True)
    return sum(abs(before - after) for before, after in pairs)


def _one_wrong(row_count: int, suspects: Sequence[int], *, complete: bool) -> list[str]:
    where = rows_named(suspects, "or")
    if not complete:
        return [
            f"The wrong score could be in {where}.",
            "The codes are too many to count, so an unlikely correction may have been missed.",
        ]
    if len(suspects) == row_count > 1:
        return ["Any row could be at fault."]
    return [f"If only one is wrong, it is in {where}."] if row_count > 1 else []


def _several_wrong(game: Game, fewest: int, example: str | None) -> list[str]:
    if example is None and fewest == 1:
        return ["The board is too large to find out which."]
    verdict = f"No single correction is enough: at least {spelled_out(fewest)} rows are wrong."
    if game.rules.codes:
        verdict = "No single correction would make one of the usual answers fit."
    if example is None:
        return [verdict, "The board is too large to find out which, or whether there are more."]
    wrong, noun = rows_named(list(game.broken_rows(example))), game.rules.code_noun
    return [verdict, say(f"For example, if the {noun} is {as_pegs(example)}, {wrong} are wrong.")]


def other_scorings(rules: Rules, rows: Sequence[Row], control: Control) -> list[OtherScoring]:
    """The rows may have scores that are impossible under their own rules."""
    if not rules.has_only_known_fields:
        return []
    if rules.feedback_rule.gives_marks:
        return [*_with_every_copy_marked(rules, rows, control)]
    finders = (_with_repeats, _with_numbers_swapped, _under_other_rules)
    return [scoring for find in finders for scoring in find(rules, rows, control)]


def _with_repeats(rules: Rules, rows: Sequence[Row], control: Control) -> Iterator[OtherScoring]:
    if rules.repeats or rules.codes or rules.guess_repeats == "blank":
        return
    if has_code(rules.vary(repeats=True), rows, control):
        sentence = f"All the rows fit if the code may repeat a {rules.symbol_noun}."
        yield OtherScoring(rules.feedback, False, sentence, tuple(rows), repeats=True)


def _with_numbers_swapped(
    rules: Rules, rows: Sequence[Row], control: Control
) -> Iterator[OtherScoring]:
    feedback = rules.feedback_rule
    if len(feedback.parts) != 2:
        return
    swapped = _reread(rows, lambda score: feedback.from_numbers(*feedback.numbers(score)[::-1]))
    if has_code(rules, swapped, control):
        order = ", then ".join(feedback.labels)
        said = f"All the rows fit with the two numbers of each score swapped. The order is {order}."
        yield OtherScoring(rules.feedback, True, said, swapped)


def _under_other_rules(
    rules: Rules, rows: Sequence[Row], control: Control
) -> Iterator[OtherScoring]:
    """A lone number may have been read as either of two, as when 2 is taken for 02."""
    own = rules.feedback_rule
    turned = _reread(rows, lambda s: s if s == own.win else Score(s.misplaced, s.exact))
    for other in _other_rules(rules):
        numbers = len(other.feedback_rule.parts)
        if numbers > len(own.parts):
            continue
        how = " with one number for each score" if numbers < len(own.parts) else ""
        if has_code(other, rows, control):
            yield OtherScoring(other.feedback, False, _all_fit(other, how), tuple(rows))
        elif numbers == 1 and has_code(other, turned, control):
            yield OtherScoring(other.feedback, bool(how), _all_fit(other, how), turned)


def _with_every_copy_marked(
    rules: Rules, rows: Sequence[Row], control: Control
) -> Iterator[OtherScoring]:
    """Some copies of Wordle mark every copy of a letter that is in the secret, however many."""
    from keypeg.engine.position import Position

    def marks(secret: str, guess: str) -> str:
        secret = rules.as_hidden(secret)
        return "".join(
            EXACT_MARK if peg == hidden else MISPLACED_MARK if peg in secret else ABSENT_MARK
            for hidden, peg in zip(secret, rules.as_scored(guess), strict=True)
        )

    counted = _reread(rows, lambda score: Score(score.exact, score.misplaced))
    for other in _other_rules(rules):
        if all(other.feedback_rule.counts) and rules.secret_count <= MAX_LISTED:
            codes = Position(other, counted, control).codes()
            if any(all(marks(code, guess) == score for guess, score in rows) for code in codes):
                sentence = _all_fit(other, " with the marks given as counts")
                yield OtherScoring(other.feedback, False, sentence, counted)


def _other_rules(rules: Rules) -> Iterator[Rules]:
    """The same board under each other feedback rule that it can have, and that gives numbers."""
    for name, feedback in FEEDBACK_RULES.items():
        if name != rules.feedback and not feedback.gives_marks:
            try:
                other = replace(rules, feedback=name)
            except KeypegError:
                continue
            yield other


def _reread(rows: Sequence[Row], read: Callable[[AnyScore], AnyScore]) -> tuple[Row, ...]:
    return tuple(Row(guess, read(score)) for guess, score in rows)


def _all_fit(rules: Rules, how: str) -> str:
    summary = rules.feedback_rule.summary
    return f"All the rows fit under the feedback rule {rules.feedback} ({summary}){how}."


def has_code(rules: Rules, rows: Sequence[Row], control: Control) -> bool:
    """Whether a code that fits is found. On a large board the search is a short one."""
    from keypeg.engine.candidates.fitting import FeasibilityCheck
    from keypeg.engine.candidates.pattern import Pattern
    from keypeg.engine.position import Position

    if any(score not in rules.feedback_rule.scores for _, score in rows):
        return False
    with suppress(KeypegError):
        if rules.secret_count <= MAX_LISTED:
            return bool(Position(rules, rows, control).any_code())
        check_can_find_codes(rules)
        check = FeasibilityCheck(rules, rows, control, quick=True)
        return bool(check.find(Pattern.anything(rules)))
    return False
