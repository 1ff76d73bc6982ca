"""Hard sets to search, and a search that pauses after each step."""

import numpy as np
import pytest

from keypeg.core.rules import Rules
from keypeg.engine.codes import guess_array, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.branch_and_bound import advance, new_claims
from keypeg.engine.exact.kernel.frames import new_stack
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.kernel.score_table import build_table
from keypeg.engine.exact.search import start_stack
from tests.support import sweep

BOARDS = {
    "4x5": Rules(4, "12345"),
    "4 of 5, blanked": Rules(4, "12345", False, "blank"),
    "3x9, marks": Rules(3, "123456789", feedback="marks"),
    "3x8": Rules(3, "12345678"),
    "2x16": Rules(2, "0123456789ABCDEF"),
    "6x3": Rules(6, "123"),
    "5 of 5, repeats allowed": Rules(5, "12345", False, "allow"),
}
on_every_board = pytest.mark.parametrize("rules", sweep(BOARDS.values(), 3), ids=BOARDS)


def table_of(rules):
    return build_table(rules, secret_array(rules), guess_array(rules), Control())


def narrowed(table, rng, most):
    """Return at most so many secrets that score alike, since such sets are the hard ones."""
    members = np.arange(len(table.secrets), dtype=np.uint16)
    while len(members) > 3 * most:
        replies = table.scores[members, rng.randrange(len(table.guesses))]
        members = members[replies == np.bincount(replies).argmax()]
    return np.array(sorted(rng.sample(list(members), min(most, len(members)))), np.uint16)


def steps(search, question):
    """Yield the deepest frame after each step of the search that does any work."""
    stack = start_stack(search.table, new_stack(search.table, 0), question)
    claims = new_claims(1)
    until = 1
    while not advance(search.table, search.transpositions, claims, stack, until):
        until = stack.workspace["work"] + 1
        yield stack.frames[stack.workspace["depth"]]


def savings_of(table, members):
    """Return what each guess saves: one for each part, and one more for a secret that it wins."""
    columns = np.sort(table.scores[members], axis=0)
    return 1 + (np.diff(columns, axis=0) > 0).sum(axis=0) + (columns[0] == WIN)
