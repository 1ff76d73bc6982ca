"""Reading a strategy out of a search: at each position, the guess that the tie rule picks."""

import threading
from collections.abc import Iterator

from keypeg.core.scores import AnyScore
from keypeg.core.tree import Node
from keypeg.engine.codes import decode
from keypeg.engine.exact.search import ExactSearch, Question
from keypeg.engine.exact.small_sets import best_by_inspection
from keypeg.engine.exact.tables.score_table import (
    Members,
    secret_count,
    unsolved_parts,
)
from keypeg.engine.kernels.jit import run_each


def best_tree(search: ExactSearch, question: Question, jobs: int | None) -> Node:
    """Return a strategy that reaches the total, which must not be `INFINITE`."""
    secrets, own = decode(search.rules, search.table.secrets), threading.local()

    def subtree(members: Members, guesses_left: int) -> Node:
        if (size := secret_count(search.table, members)) <= 2:
            first, *other = (secrets[member] for member in members[:size].tolist())
            return Node(first, {search.rules.score(code, first): Node(code) for code in other})
        if not hasattr(own, "search"):
            own.search = search.for_another_thread()
        guess, parts = _move(own.search, Question(members, guesses_left))
        return Node(
            guess, {score: subtree(part, guesses_left - 1) for score, part in parts.items()}
        )

    opening, parts = _move(search, question)
    left = question.guesses_left - 1
    subtrees = run_each(lambda part: subtree(part, left), parts.values(), jobs, search.control)
    return Node(opening, dict(zip(parts, subtrees, strict=True)))


def best_guesses(search: ExactSearch, question: Question, smallest: int) -> Iterator[str]:
    """Yield the same strategy's guesses depth first, for the parts of at least that size."""
    guess, parts = _move(search, question)
    yield guess
    for part in parts.values():
        if secret_count(search.table, part) >= smallest:
            yield from best_guesses(search, Question(part, question.guesses_left - 1), smallest)


def _move(search: ExactSearch, question: Question) -> tuple[str, dict[AnyScore, Members]]:
    """Return the guess to play, and the parts that it leaves unsolved, lowest score first."""
    rules, table, column = search.rules, search.table, question.opening
    if column is None:
        _, column = best_by_inspection(table, question) or search.best_column(question)
    parts = unsolved_parts(table, question.members, column)
    columns = [column, *(table.winning_guess[part[0]] for part in parts)]
    guess, *examples = decode(rules, table.guesses[columns])
    by_score = {rules.score(code, guess): part for code, part in zip(examples, parts, strict=True)}
    return guess, {score: by_score[score] for score in sorted(by_score)}
