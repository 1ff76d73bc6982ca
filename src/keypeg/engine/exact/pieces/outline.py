"""The top of the search tree, where the answers to pieces add up to bounds on the whole board.

An opening's total is the number of secrets plus the totals of its parts. A part's total is the
least over its second guesses. Everything here follows from the answers alone, in any order.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from keypeg.core.errors import MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row, Score
from keypeg.core.tree import Node
from keypeg.engine.codes import Codes, code_numbers, decode, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.limits import INFINITE, NO_LIMIT
from keypeg.engine.exact.pieces.ledger_format import Ledger
from keypeg.engine.exact.pieces.piece import Answer, Subject
from keypeg.engine.exact.pieces.tree_notation import SMALLEST_LISTED, unflatten
from keypeg.engine.exact.tables.score_table import useful_guesses
from keypeg.engine.scorers import legal_guesses, scorer_for
from keypeg.engine.symmetry import distinct_guesses


class Part:
    """The candidates after one row, and what is known of their total.

    `lower` is proved. `upper` is the least total that some strategy is known to reach, and
    `estimate` is the least that a beam search reached.
    """

    def __init__(self, rules: Rules, row: Row, secrets: Codes, guesses_left: int) -> None:
        self.rules, self.row, self.secrets, self.guesses_left = rules, row, secrets, guesses_left
        self.size = len(secrets)
        self.answers: dict[Subject, Answer] = {}
        self.lower, self.upper, self.estimate = 2 * self.size - 1, INFINITE, INFINITE
        if guesses_left < min(self.size, 2):
            self.lower = INFINITE
        elif self.size < SMALLEST_LISTED:
            self.upper = self.estimate = self.lower

    @property
    def is_solved(self) -> bool:
        return self.lower >= self.upper

    def record(self, answer: Answer) -> None:
        subject = answer.subject
        known = self.answers.get(subject)
        self.answers[subject] = known.merged_with(answer) if known else answer
        if answer.is_exact:
            self.upper = min(self.upper, answer.total)
        if subject.beam:
            self.estimate = min(self.estimate, answer.total)
        elif subject.guess is None:
            self.lower = max(self.lower, answer.total)
        elif all(self.lower_after(guess) > self.lower for guess in reversed(self.second_guesses)):
            self.lower = min(map(self.lower_after, self.second_guesses))

    def lower_after(self, guess: str) -> int:
        """Return a lower bound on the total when this guess is played next."""
        answer = self.answers.get(Subject(self.row, guess))
        return max(self.lower, answer.total) if answer else self.lower

    def upper_after(self, guess: str) -> int:
        """Return the least total that is known to be reached with this guess next."""
        reached = (each.total for each in self.answers.values() if each.reaching_guess == guess)
        return min(reached, default=INFINITE)

    @cached_property
    def second_guesses(self) -> dict[str, int]:
        """The guesses that differ here, most promising first, each with its rank for ties."""
        played = [self.row.guess]
        if self.rules.is_classic and self.rules.symmetry.places and self.row.score == Score(0, 0):
            # Such a row says only that its colours are absent, so the places are still alike.
            played = [symbol * self.rules.pegs for symbol in sorted(set(self.row.guess))]
        return _ranked_guesses(self.rules, self.secrets, played, [self.row])

    def best_with_tree(self) -> Answer | None:
        """Of the answers with a tree, the one with the least total, and then by the tie rule."""
        trees = [answer for answer in self.answers.values() if answer.tree]
        return min(trees, key=self._tree_order, default=None)

    def _tree_order(self, answer: Answer) -> tuple[int, bool, bool, int]:
        _, guess, beam = answer.subject
        rank = 0 if guess is None else self.second_guesses.get(guess, INFINITE)
        return answer.total, beam > 0, guess is not None, rank

    def tree(self) -> tuple[Node, int] | None:
        """Return the best tree that is recorded and its total, which a replay has confirmed."""
        best = self.best_with_tree()
        if best is None and (self.size >= SMALLEST_LISTED or self.lower == INFINITE):
            return None
        candidates = decode(self.rules, self.secrets)
        node, total = unflatten(
            self.rules, candidates, best.tree if best else (), self.guesses_left
        )
        if best and total != best.total:
            raise MalformedError(f"its tree totals {total}, and not {best.total}")
        return node, total


class Opening(NamedTuple):
    """A first guess with its parts, smallest first. The lower `rank` wins a tie."""

    guess: str
    rank: int
    secrets: int
    parts: dict[AnyScore, Part]

    @property
    def lower(self) -> int:
        return self._total(part.lower for part in self.parts.values())

    @property
    def upper(self) -> int:
        return self._total(part.upper for part in self.parts.values())

    @property
    def estimate(self) -> int:
        return self._total(part.estimate for part in self.parts.values())

    def _total(self, part_totals: Iterable[int]) -> int:
        return min(self.secrets + sum(part_totals), INFINITE)

    def tree(self) -> tuple[Node, int] | None:
        """Return the best tree that is recorded and its total, if every part has a tree."""
        trees = {score: self.parts[score].tree() for score in sorted(self.parts)}
        found = {score: tree for score, tree in trees.items() if tree}
        if len(found) < len(trees):
            return None
        node = Node(self.guess, {score: tree for score, (tree, _) in found.items()})
        return node, self._total(total for _, total in found.values())


class Outline:
    """The openings to choose from: all that differ, or only the `forced` one."""

    def __init__(self, rules: Rules, limit: int | None, forced: str | None = None) -> None:
        self.rules, self._guesses_left = rules, (limit or NO_LIMIT) - 1
        self._secrets = secret_array(rules)
        self._parts_by_row: dict[Row, Part] = {}
        self._parts_by_set: dict[bytes, Part] = {}
        # These come first even when one is forced, so that a set is always known by the same row.
        ranks = _ranked_guesses(rules, self._secrets, [], [])
        self.openings = [self.opening(guess, rank) for guess, rank in ranks.items()]
        if forced is not None:
            self.openings = [self.opening(forced)]

    @property
    def lower(self) -> int:
        return min(opening.lower for opening in self.openings)

    @property
    def upper(self) -> int:
        return min(opening.upper for opening in self.openings)

    @property
    def leader(self) -> Opening:
        """The opening with the best total known, or else one that may still finish in time."""
        return min(self.openings, key=_leader_order)

    def opening(self, guess: str, rank: int = 0) -> Opening:
        scorer = scorer_for(self.rules)
        indexes, sizes = np.unique(scorer.column(self._secrets, guess), return_counts=True)
        scores = [scorer.scores[index] for index in indexes[np.argsort(sizes, kind="stable")]]
        win = self.rules.feedback_rule.win
        parts = {score: self.part(Row(guess, score)) for score in scores if score != win}
        return Opening(guess, rank, len(self._secrets), parts)

    def part(self, row: Row) -> Part:
        """Rows that leave the same candidates, as 1122=00 and 1112=00 do, share one part."""
        if row not in self._parts_by_row:
            fits = scorer_for(self.rules).fits(self._secrets, row)
            part = Part(self.rules, row, self._secrets[fits], self._guesses_left)
            key = np.packbits(fits).tobytes()
            if self.rules.hard:  # the rows must leave the same legal guesses too
                key += legal_guesses(self.rules, [row]).tobytes()
            same = self._parts_by_set.setdefault(key, part)
            self._parts_by_row[row] = same
        return self._parts_by_row[row]

    def record(self, answer: Answer) -> None:
        part = self.part(answer.subject.row)
        part.record(answer._replace(subject=answer.subject._replace(row=part.row)))


def outline_of(ledger: Ledger, forced: str | None = None) -> Outline:
    outline = Outline(ledger.rules, ledger.limit, forced)
    for answer in ledger.separate_answers():
        outline.record(answer)
    return outline


def _leader_order(opening: Opening) -> tuple[int, bool, int]:
    return opening.upper, opening.lower == INFINITE, opening.rank


def _ranked_guesses(
    rules: Rules, secrets: Codes, played: list[str], rows: list[Row]
) -> dict[str, int]:
    """Map the guesses worth trying to their ranks by the tie rule, highest entropy first.

    A guess is left out only if it tells nothing, or if a lower guess must fare the same.
    """
    guesses = legal_guesses(rules, rows, distinct_guesses(rules, played))
    guesses = guesses[np.isin(code_numbers(guesses), code_numbers(useful_guesses(rules, secrets)))]
    sizes = np.concatenate([*scorer_for(rules).partitions(secrets, guesses, Control())])
    cannot_win = ~np.isin(code_numbers(guesses), code_numbers(secrets))
    ranks = cannot_win * len(guesses) + np.arange(len(guesses))
    costs = (sizes * np.log(np.maximum(sizes, 1))).sum(axis=1).round(6)
    names = decode(rules, guesses)
    order = np.lexsort((ranks, costs))
    return {names[at]: int(ranks[at]) for at in order if sizes[at].max() < len(secrets)}
