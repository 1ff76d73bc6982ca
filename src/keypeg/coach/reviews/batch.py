"""Reviewing many games, one at a time, where a game that cannot be read stops no other."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, field, replace
from typing import Any

from keypeg.coach.reviews.review import Review, check_reviewable, review
from keypeg.core.errors import KeypegError
from keypeg.core.rules import Rules
from keypeg.engine.control import Control, Progress, StoppedError
from keypeg.formats.games_file import other_keys, read_moves, read_record


@dataclass(frozen=True)
class ReviewedGame:
    """One game of many: its `review`, or else the `error` that kept it from having one.

    `line` is its number in the input, and `extra` holds its other keys, such as an id.
    """

    line: int
    review: Review | None
    error: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        if self.review is None:
            return {**self.extra, "error": {"line": self.line, "message": self.error}}
        # Only a line that has failed may have the key by which readers know that.
        extra = {key: value for key, value in self.extra.items() if key != "error"}
        return extra | self.review.grades_to_json()


def review_games(rules: Rules, games: Iterable[object], control: Control) -> Iterator[ReviewedGame]:
    """Each game is a mapping or a line of JSON. Blank lines are counted, but yield nothing."""
    check_reviewable(rules)
    total = len(games) if isinstance(games, Sized) else 0
    # A review reports no progress of its own, so that the count of games is all that is shown.
    quiet = replace(control, on_progress=lambda _: None)
    for line, game in enumerate(control.checking(games), 1):
        if not (isinstance(game, str) and not game.strip("\ufeff\x1a \t\r\n")):
            yield _review_game(rules, line, game, quiet)
        control.on_progress(Progress(line, total))


def _review_game(rules: Rules, line: int, game: object, control: Control) -> ReviewedGame:
    extra: dict[str, Any] = {}
    try:
        record = read_record(game)
        extra = other_keys(record)
        moves, notices = read_moves(rules, record)
        graded = review(rules, moves, control)
    except StoppedError:
        raise
    except KeypegError as error:
        return ReviewedGame(line, None, str(error), extra)
    return ReviewedGame(line, replace(graded, notices=notices) if notices else graded, None, extra)
