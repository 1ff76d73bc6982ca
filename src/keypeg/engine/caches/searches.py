"""The exact search of a whole board, kept so that each question builds on the earlier ones.

A total is the same however it was found, and the best guess is picked by the tie rule, so a search
with no budget gives the same answers whatever it remembers. One with a budget does not, since
what it remembers saves work. Such a search is never made here.
"""

import numpy as np

from keypeg.core.rules import Rules
from keypeg.engine.caches.score_matrix import BYTES_PER_CODE, SecretNumbers
from keypeg.engine.caches.store import BOARDS, rules_key
from keypeg.engine.codes import decode, guess_array, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.search import ExactSearch, Question
from keypeg.engine.exact.small_sets import best_by_inspection
from keypeg.engine.exact.tables.memory import position_bytes
from keypeg.engine.exact.tables.score_table import build_table
from keypeg.engine.exact.tables.transpositions import new_transposition_table
from keypeg.files import MEGABYTE

_MOST_TRANSPOSITION_BYTES = 32 * MEGABYTE
# A question gets this much work in the caller's thread, about a tenth of a second, before it gets
# all the cores. Starting threads would take longer than most questions do.
_WORK_ALONE = 60_000_000


class KeptSearch:
    """Threads share the score table and the transposition table, and each has its own stack."""

    def __init__(self, rules: Rules, control: Control) -> None:
        self._rules = rules
        self._table = build_table(rules, secret_array(rules), guess_array(rules), control)
        self._guesses = decode(rules, self._table.guesses)
        self._numbers = {guess: number for number, guess in enumerate(self._guesses)}
        size = position_bytes(self._table.scores.size, _MOST_TRANSPOSITION_BYTES)
        self._transpositions = new_transposition_table(size)
        self._idle = [self._new_search(control)]
        self.nbytes = self._idle[0].nbytes + BYTES_PER_CODE * len(self._guesses)

    def best(
        self, secrets: SecretNumbers, guesses_left: int, opening: str | None, control: Control
    ) -> tuple[int, str | None]:
        """Answer as `ExactSearch.best` does."""
        first = None if opening is None else self._numbers[opening]
        question = Question(secrets.astype(np.uint16), guesses_left, first)
        answer = best_by_inspection(self._table, question)
        if answer is None:
            search = self._borrow(control)
            answer = search.best_if_quick(question, _WORK_ALONE)
            if answer is None:
                search.total(question, jobs=None)
                answer = search.best_column(question)
            self._idle[:] = [search]  # one that was interrupted is not used again
        total, guess = answer
        return total, None if guess < 0 else self._guesses[guess]

    def _new_search(self, control: Control) -> ExactSearch:
        return ExactSearch(self._rules, self._table, control, transpositions=self._transpositions)

    def _borrow(self, control: Control) -> ExactSearch:
        """A search for the caller alone."""
        try:
            search = self._idle.pop()
        except IndexError:
            search = self._new_search(control)
        search.control = control
        return search


def kept_search(rules: Rules, control: Control) -> KeptSearch:
    key = (KeptSearch, rules_key(rules))
    return BOARDS.get(key, lambda: KeptSearch(rules, control), lambda kept: kept.nbytes)
