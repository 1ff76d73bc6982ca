"""Reading a strategy out of a search: at each position, the guess that the tie rule picks."""

from collections.abc import Iterator

from keypeg.core.scores import AnyScore
from keypeg.core.tree import Node
from keypeg.engine.codes import decode
from keypeg.engine.exact.search import ExactSearch, Question
from keypeg.engine.exact.small_sets import best_by_inspection
from keypeg.engine.exact.tables.score_table import (
    Members,
    guess_name,
    secret_count,
    unsolved_parts,
)
from keypeg.engine.kernels.jit import run_one


def best_tree(search: ExactSearch, question: Question) -> Node:
    """Return a strategy that reaches the total, which must not be `INFINITE`."""
    secrets = decode(search.rules, search.table.secrets)

    def tree(question: Question) -> Node:
        members = question.members
        if question.opening is None and secret_count(search.table, members) == 1:
            return Node(secrets[members[0]])
        guess, parts = _move(search, question)
        left = question.guesses_left - 1
        return Node(guess, {score: tree(Question(part, left)) for score, part in parts.items()})

    return run_one(lambda: tree(question), search.control)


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
    guess, parts = guess_name(rules, table, column), unsolved_parts(table, question.members, column)
    examples = decode(rules, table.secrets[[part[0] for part in parts]])
    by_score = {rules.score(code, guess): part for code, part in zip(examples, parts, strict=True)}
    return guess, {score: by_score[score] for score in sorted(by_score)}
