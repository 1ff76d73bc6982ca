"""What a strategy, or a single guess, gives away against perfect play.

A position's loss is the total when the strategy's guess is followed by perfect play, less the total
of perfect play from the start. Each position's total is counted once for itself and once for its
parent, with opposite signs, so the losses add up to the strategy's gap from the optimum.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row, score_to_json
from keypeg.core.tree import Node, Value
from keypeg.engine.codes import decode
from keypeg.engine.control import Control, Progress
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.kernel.score_table import (
    Members,
    ScoreTable,
    table_for,
    unsolved_parts,
)
from keypeg.engine.exact.search import ExactSearch, Question
from keypeg.engine.jit.threads import run_one
from keypeg.engine.limits import NO_LIMIT, check_searchable, may_take_hours
from keypeg.engine.position import Position
from keypeg.engine.values import book_value, value_in
from keypeg.game import game_of


@dataclass(frozen=True)
class Loss:
    """After `rows`, playing `guess` and not `best` takes `lost` more guesses over all `secrets`."""

    rows: tuple[Row, ...]
    secrets: int
    guess: str
    best: str
    lost: int

    def to_json(self) -> dict[str, Any]:
        rows = [{"guess": guess, "score": score_to_json(score)} for guess, score in self.rows]
        return vars(self) | {"rows": rows}


def find_losses(rules: Rules, tree: Node, control: Control) -> list[Loss]:
    """Every position of the tree that loses something, with the greatest loss first."""
    check_searchable(rules, "finding losses")
    losses, found, say_once = [], 0, cache(control.on_notice)

    def visit(position: Position, node: Node, rows: tuple[Row, ...]) -> int:
        """Record the losses from here down, and return the total of perfect play."""
        nonlocal found
        if len(rows) < 2 and may_take_hours(rules) and not book_value(position, None):
            say_once(f"Finding the losses for {rules.secret_count:,} secrets may take hours.")
        best, total = _best(position), position.estimate
        for score in position.split(node.guess):
            if score == rules.feedback_rule.win:
                found += 1
                control.on_progress(Progress(found, rules.secret_count))
            else:
                row = Row(node.guess, score)
                total += visit(position.after(row), node.replies[score], (*rows, row))
        if total > best.total:
            losses.append(Loss(rows, best.secrets, node.guess, best.guess, total - best.total))
        return best.total

    visit(Position(rules, (), control), tree, ())
    return sorted(losses, key=lambda loss: (-loss.lost, len(loss.rows), loss.rows))


def _best(position: Position) -> Value:
    position.control.check()
    value = value_in(position, None, budget=None)
    assert value  # the whole board is within the search's limits
    return value


def guess_costs(rules: Rules, rows: Sequence[Row], control: Control) -> dict[str, float]:
    """For each legal guess, how many more guesses it needs on average than the best one does."""
    table = table_for(Position(rules, rows, control), every_guess=True)
    if table is None:
        raise TooLargeError("This position is too large for exact values.")
    guesses = decode(rules, table.guesses)
    if game_of(rules, tuple(rows)).won:
        return dict.fromkeys(guesses, 1.0)
    search, totals = ExactSearch(rules, table, control), list[int]()

    def add_totals() -> None:
        known: dict[Hashable, int] = {}
        for guess in control.checking(range(len(guesses))):
            if (key := _outcome(table, search.all_rows, guess)) not in known:
                known[key] = search.best(Question(search.all_rows, NO_LIMIT, guess))[0]
            totals.append(known[key])

    def tick() -> None:
        control.on_progress(Progress(len(totals), len(guesses)))

    run_one(add_totals, control, tick)
    least, secrets = min(totals), len(table.secrets)
    return {guess: (total - least) / secrets for guess, total in zip(guesses, totals, strict=True)}


def _outcome(table: ScoreTable, members: Members, guess: int) -> Hashable:
    """A key that two guesses share only if they leave the same parts, and so have one total."""
    if table.has_demands:  # guesses that split alike may still demand different things
        return frozenset(part.tobytes() for part in unsolved_parts(table, members, guess))
    # Numbering the replies in the order in which they occur is far quicker than listing the parts.
    replies = table.scores[:, guess].tobytes()
    order = bytes(dict.fromkeys(bytes([WIN]) + replies))
    return replies.translate(bytes.maketrans(order, bytes(range(len(order)))))
