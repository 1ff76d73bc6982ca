"""Finding the wrong score when no code fits all the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from keypeg.coach.other_scorings import OtherScoring, other_scorings
from keypeg.coach.wording import rows_named
from keypeg.core.game import Game, game_of
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row, score_to_json
from keypeg.engine.control import Control


@dataclass(frozen=True)
class Repair:
    """With this score in this row (counted from 1), `possible` codes fit: None if uncounted."""

    row: int
    score: AnyScore
    possible: int | None

    def to_json(self) -> dict[str, Any]:
        return {"row": self.row, "score": score_to_json(self.score), "possible": self.possible}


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
    sentences: tuple[str, ...]
    other_scorings: tuple[OtherScoring, ...] = ()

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
    from keypeg.engine.candidates.contradictions import nearest_codes
    from keypeg.engine.position import Position

    position = Position(rules, rows, control)
    if position.any_code() is not None:
        return None
    nearest = nearest_codes(rules, rows, position.control)
    suspects = tuple(index + 1 for index in sorted(nearest.true_scores))
    repairs: list[Repair] = []
    if nearest.broken == 1 and suspects:
        repairs = _ordered_repairs(rules, rows, nearest.true_scores, counted=nearest.complete)
        sentences = _one_wrong(len(rows), suspects, complete=nearest.complete)
    else:
        sentences = _several_wrong(game_of(rules, tuple(rows)), nearest.broken, nearest.example)
    sentences += ["Or else the list lacks the code."] * bool(rules.codes)
    others = other_scorings(rules, rows, position.control)
    others = [other for other in others if is_elsewhere or other.keeps(rules)]
    suspect = "a score" if all(other.keeps(rules) for other in others) else "a score or a rule"
    sentences += (other.sentence for other in others)
    return Contradiction(
        rules,
        tuple(rows),
        tuple(repairs),
        suspects,
        nearest.broken,
        nearest.complete,
        (f"No code fits all the rows, so {suspect} must be wrong.", *sentences),
        tuple(others),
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
        return ["It could be in any row."]
    return [f"If only one is wrong, it is in {where}."] if row_count > 1 else []


def _several_wrong(game: Game, fewest: int, example: str | None) -> list[str]:
    if example is None and fewest == 1:
        return ["The board is too large to find out which."]
    verdict = f"No single correction is enough: at least {fewest} rows are wrong."
    if example is None:
        return [verdict, "The board is too large to find out which, or whether there are more."]
    wrong = rows_named(list(game.broken_rows(example)))
    return [verdict, f"For example, if the code is {example}, {wrong} are wrong."]
