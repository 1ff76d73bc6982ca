"""What passes between the coordinator of a proof and its workers. This imports no NumPy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from typing import NamedTuple, Protocol

from keypeg.core.errors import MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row
from keypeg.core.tree import Node

# A tree that is short enough for a line of the ledger: the guess for each set, followed by the
# trees of its parts, lowest score first. A set of one or two has none, as its lowest code is best.
FlatTree = tuple[str, ...]
SMALLEST_LISTED = 3


class Setup(NamedTuple):
    """What a worker needs for all the pieces of one proof.

    `memory` is the size of its transposition table in bytes, or None for the default. `entries`
    are those of a format 1 checkpoint, which start that table off.
    """

    rules: Rules
    limit: int | None
    memory: int | None = None
    entries: bytes = b""


class Subject(NamedTuple):
    """The position after one row, and optionally the guess that must be played there.

    A `beam` above 0 stands for a beam search of that width, which proves no lower bound.
    """

    row: Row
    guess: str | None = None
    beam: int = 0


class Piece(NamedTuple):
    """What is the subject's total, if it is below the bound?"""

    subject: Subject
    bound: int
    wants_tree: bool = False


class Answer(NamedTuple):
    """The subject's total if `is_exact`, and otherwise a lower bound on it.

    The `tree` reaches the total. Outside a beam search it is the one that the tie rule picks.
    A line of a ledger may give the same lower bound for `other_guesses`, with the time of them all.
    """

    subject: Subject
    total: int
    is_exact: bool
    seconds: float
    tree: FlatTree = ()
    other_guesses: tuple[str, ...] = ()

    def separated(self) -> list["Answer"]:
        """Return an answer for each guess, with an equal share of the time."""
        guesses = (self.subject.guess, *self.other_guesses)
        each = self._replace(seconds=self.seconds / len(guesses), other_guesses=())
        return [each._replace(subject=self.subject._replace(guess=guess)) for guess in guesses]

    @property
    def reaching_guess(self) -> str | None:
        """A guess with which this total can be reached, if the answer shows one."""
        if self.tree:
            return self.tree[0]
        return self.subject.guess if self.is_exact else None

    def merged_with(self, other: "Answer") -> "Answer":
        """Return the more informative of two answers on one subject, with the CPU time of both."""
        better = max(self, other, key=lambda each: (each.is_exact, each.total, len(each.tree)))
        return better._replace(seconds=self.seconds + other.seconds)


class Workers(Protocol):
    """Where pieces are answered: on this machine's threads, or on a cluster."""

    def capacity(self) -> int:
        """How many pieces should be under way now. This is called ten times a second or more."""

    def start(self, piece: Piece) -> Future[Answer]: ...

    def close(self) -> None:
        """Stop the pieces that are under way."""


def unflatten(
    rules: Rules, candidates: Sequence[str], flat: FlatTree, guesses_left: int
) -> tuple[Node, int]:
    """Return the tree and its total, by playing it against the candidates with the plain scorer."""
    guesses = iter(flat)
    tree = _subtree(rules, candidates, guesses, guesses_left)
    if next(guesses, None) is not None:
        raise MalformedError("its tree has guesses to spare")
    return tree


def _subtree(
    rules: Rules, candidates: Sequence[str], guesses: Iterator[str], guesses_left: int
) -> tuple[Node, int]:
    guess = candidates[0] if len(candidates) < SMALLEST_LISTED else next(guesses, None)
    if guess is None or guesses_left == 0:
        raise MalformedError("its tree does not find every code in time")
    parts: dict[AnyScore, list[str]] = defaultdict(list)
    for secret in candidates:
        parts[rules.score(secret, guess)].append(secret)
    replies, total = {}, len(candidates)
    for score in sorted(parts.keys() - {rules.feedback_rule.win}):
        replies[score], part_total = _subtree(rules, parts[score], guesses, guesses_left - 1)
        total += part_total
    return Node(guess, replies), total
