"""What a ledger shows, and checking its lines again."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from keypeg.core.errors import MalformedError
from keypeg.core.rules import Rules
from keypeg.core.tree import Node
from keypeg.engine.codes import decode, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.ledger.checkpoint import Ledger, claim
from keypeg.engine.exact.ledger.piece_solver import PieceSolver
from keypeg.engine.exact.ledger.pieces import SMALLEST_LISTED, Answer, Piece, Setup, unflatten
from keypeg.engine.exact.ledger.plan import (
    Opening,
    Outline,
    Part,
    is_complete,
    outline_of,
    seconds_left,
)
from keypeg.engine.limits import INFINITE, NO_LIMIT, finite
from keypeg.engine.scorers import fitting
from keypeg.formats.tree_file import rules_with_limit

PROJECTED_CORES = (8, 64, 512)


class OpeningBounds(NamedTuple):
    """`lower` is None if no strategy finishes in time, and `upper` if none is known to."""

    opening: str
    lower: int | None
    upper: int | None
    seconds: float


@dataclass(frozen=True)
class Summary:
    """How far a proof has come. Times are CPU seconds.

    `tree` is the best that is recorded, and `upper` is its total.
    `longest_chain` is the time of the slowest run of pieces in which each waits for the one before.
    """

    rules: Rules
    limit: int | None
    is_finished: bool
    lower: int | None
    upper: int | None
    tree: Node | None
    openings: list[OpeningBounds]
    pieces: int
    seconds: float
    seconds_left: float | None
    longest_chain: float

    def projected_seconds(self, cores: int) -> float:
        """Graham's bound on the time that the recorded pieces take if no core idles needlessly.

        It leaves out the cost of messages, and the work that is repeated where workers do not share
        a transposition table.
        """
        return self.longest_chain + (self.seconds - self.longest_chain) / cores

    def to_json(self) -> dict[str, Any]:
        return {
            "finished": self.is_finished,
            "lower_bound": self.lower,
            "upper_bound": self.upper,
            "opening": self.tree and self.tree.guess,
            "openings": [
                {
                    "opening": guess,
                    "lower_bound": lower,
                    "upper_bound": upper,
                    "cpu_seconds": seconds,
                }
                for guess, lower, upper, seconds in self.openings
            ],
            "pieces": self.pieces,
            "cpu_seconds": self.seconds,
            "estimated_cpu_seconds_left": self.seconds_left,
            "projected_seconds": {str(n): self.projected_seconds(n) for n in PROJECTED_CORES},
            "rules": rules_with_limit(self.rules, self.limit),
        }


def summarize(ledger: Ledger) -> Summary:
    outline, answers = outline_of(ledger), ledger.separate_answers()
    openings = outline.openings + _forced_openings(outline, ledger)
    is_finished = is_complete(outline)
    # Of two trees with one total, the first is kept, and a finished proof's must be the leader's.
    trees = filter(None, map(Opening.tree, _best_first(outline.leader, openings)))
    tree, upper = next(trees, (None, None))
    return Summary(
        rules=ledger.rules,
        limit=ledger.limit,
        is_finished=is_finished,
        lower=finite(outline.lower),
        upper=upper,
        tree=tree,
        openings=[
            OpeningBounds(each.guess, finite(each.lower), finite(each.upper), _seconds(each))
            for each in sorted(openings, key=lambda each: (each.upper, each.rank))
        ],
        pieces=len({answer.subject for answer in answers}),
        seconds=sum(answer.seconds for answer in answers),
        seconds_left=0.0 if is_finished else seconds_left(outline),
        longest_chain=_longest_chain(outline.leader, openings),
    )


def _forced_openings(outline: Outline, ledger: Ledger) -> list[Opening]:
    """List the other openings that the ledger has answers for, from runs with `--opening`."""
    asked = {answer.subject.row.guess for answer in ledger.answers.values()}
    others = asked - {opening.guess for opening in outline.openings}
    return [outline.opening(guess, INFINITE) for guess in sorted(others)]


def _best_first(leader: Opening, openings: list[Opening]) -> list[Opening]:
    """Sort the openings by the totals of their recorded trees. The leader wins a tie."""

    def tree_total(opening: Opening) -> int:
        bests = ((part, part.best_with_tree()) for part in opening.parts.values())
        return sum(best.total if best else part.estimate for part, best in bests)

    return sorted(openings, key=lambda opening: (tree_total(opening), opening is not leader))


def _longest_chain(leader: Opening, openings: list[Opening]) -> float:
    """Follow the steps of the plan, and add up the slowest piece of each.

    The steps are each width of beam, then the leader's parts side by side, and then the other
    openings side by side. In those, a part that is split waits for all the smaller ones.
    """
    answers = [each for opening in openings for each in _answers(opening.parts.values())]
    beams = {answer.subject.beam for answer in answers} - {0}
    chain = sum(_slowest(each for each in answers if each.subject.beam == beam) for beam in beams)
    chain += max(map(_solving_chain, leader.parts.values()), default=0)
    refutations = (_refuting_chain(opening) for opening in openings if opening is not leader)
    return chain + max(refutations, default=0)


def _solving_chain(part: Part) -> float:
    """The whole part is asked about, then its best second guess, and then the others together."""
    proofs = [answer for answer in part.answers.values() if not answer.subject.beam]
    steps = {(answer.subject.guess is None, answer.is_exact) for answer in proofs}
    return sum(
        _slowest(each for each in proofs if (each.subject.guess is None, each.is_exact) == step)
        for step in steps
    )


def _refuting_chain(opening: Opening) -> float:
    # A part that is shared with another opening is counted only under the row that it is known by.
    own = [part for part in opening.parts.values() if part.row.guess == opening.guess]
    whole = (each for each in _answers(own) if not (each.subject.beam or each.subject.guess))
    split = ((each for each in part.answers.values() if each.subject.guess) for part in own)
    return _slowest(whole) + sum(map(_slowest, split))


def _seconds(opening: Opening) -> float:
    answers = _answers(opening.parts.values())
    return sum(each.seconds for each in answers if each.subject.row.guess == opening.guess)


def _answers(parts: Iterable[Part]) -> list[Answer]:
    return [answer for part in parts for answer in part.answers.values()]


def _slowest(answers: Iterable[Answer]) -> float:
    return max((answer.seconds for answer in answers), default=0.0)


class Verdict(NamedTuple):
    """`objection` says why the line is wrong, and is None if it holds."""

    line: int
    claim: str
    objection: str | None
    cpu_seconds: float


def check_lines(
    ledger: Ledger, numbers: Iterable[int], memory: int | None, control: Control
) -> Iterator[Verdict]:
    solver = PieceSolver(Setup(ledger.rules, ledger.limit, memory))
    for number in numbers:
        answer, began = ledger.answers[number], time.process_time()
        objection = _replay_objection(ledger, answer)
        if objection is None and not answer.subject.beam:
            solver.forget()
            objections = (_search_objection(solver, each, control) for each in answer.separated())
            objection = next(filter(None, objections), None)
        yield Verdict(number, claim(answer), objection, time.process_time() - began)


def _replay_objection(ledger: Ledger, answer: Answer) -> str | None:
    """A beam search's line claims only that its tree reaches its total, which a replay settles."""
    rules, (row, guess, beam) = ledger.rules, answer.subject
    candidates = decode(rules, fitting(rules, secret_array(rules), [row]))
    if len(candidates) < SMALLEST_LISTED:
        return f"its row leaves fewer than {SMALLEST_LISTED} codes"
    if not answer.tree:
        return "it has no tree" if beam and answer.total < INFINITE else None
    if guess not in (None, answer.tree[0]):
        return "its tree starts with another guess"
    try:
        _, total = unflatten(rules, candidates, answer.tree, (ledger.limit or NO_LIMIT) - 1)
    except MalformedError as error:
        return str(error)
    return None if total == answer.total else f"its tree totals {total}"


def _search_objection(solver: PieceSolver, answer: Answer, control: Control) -> str | None:
    bound = min(answer.total + answer.is_exact, INFINITE)
    again = solver.answer(Piece(answer.subject, bound, bool(answer.tree)), control)
    if again.total < answer.total or (answer.is_exact and again.total > answer.total):
        return f"the search gives {claim(again)}"
    return None if again.tree == answer.tree else "the tie rule picks another tree"
