"""What the grades of the latest games add up to, and which games they leave out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from keypeg.history.grades import GradedGame
from keypeg.play.progress.costs import BoardCosts, costs_by_board, is_comparable
from keypeg.play.progress.mistakes import PastMistake, by_kind, past_mistakes, total_cost, worded


class Coverage(NamedTuple):
    """Numbers of games. All but the `graded` ones are left out."""

    graded: int
    uncharted: int  # graded, but played with help or not played to the end
    waiting: int
    too_large: int
    older: int


class ProgressSummary(NamedTuple):
    boards: Sequence[BoardCosts]
    mistakes: dict[str, list[PastMistake]]
    coverage: Coverage

    @classmethod
    def of(cls, games: Sequence[GradedGame], total: int) -> "ProgressSummary":
        """`games` are the latest of `total` games that can have a grade."""
        graded = [game for game in games if game.grade and game.grade.cost is not None]
        waiting = sum(game.grade is None for game in games)
        coverage = Coverage(
            graded=len(graded),
            uncharted=sum(not is_comparable(game.record) for game in graded),
            waiting=waiting,
            too_large=len(games) - len(graded) - waiting,
            older=total - len(games),
        )
        return cls(costs_by_board(graded), by_kind(past_mistakes(graded)), coverage)

    def to_json(self) -> dict[str, Any]:
        return {
            "costs": [board.to_json() for board in self.boards],
            "mistakes": [
                {
                    "kind": kind,
                    "name": worded(rows).name,
                    "count": len(rows),
                    "cost": total_cost(rows),
                    "proved": all(each.proved for each in rows),
                    "rows": [{"number": each.number, "row": each.row} for each in rows],
                }
                for kind, rows in self.mistakes.items()
            ],
            "coverage": self.coverage._asdict(),
        }
