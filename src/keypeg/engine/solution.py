"""A strategy as a tree of guesses, and how it fares against every secret."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.text import counted
from keypeg.core.tree import Node
from keypeg.engine.control import Control, Progress
from keypeg.engine.heartbeat import ProgressLike, following
from keypeg.engine.limits import check_listable
from keypeg.formats import html
from keypeg.formats.tree_file import TreeFile, read_tree, rules_with_limit, write_tree
from keypeg.game import game_of
from keypeg.reading.rows import format_row

if TYPE_CHECKING:
    from keypeg.engine.losses import Loss

_SECRETS_BETWEEN_CHECKS = 2048


@dataclass(frozen=True, repr=False)
class Solution:
    """How a strategy fares. `distribution` counts the secrets found in 1, 2, ... guesses.

    `guess_limit` is the number of guesses asked for, if any; that of `rules` plays no part.
    `proved` says that no strategy with the same limit and forced opening has a lower total.
    """

    rules: Rules
    strategy: str
    opening: str
    distribution: tuple[int, ...]
    build_tree: Callable[[], Node] = field(repr=False, compare=False)
    guess_limit: int | None = None
    proved: bool = False

    @property
    def secrets(self) -> int:
        return sum(self.distribution)

    @property
    def total(self) -> int:
        return sum(guesses * secrets for guesses, secrets in enumerate(self.distribution, 1))

    @property
    def average(self) -> float:
        return self.total / self.secrets

    @property
    def worst(self) -> int:
        return len(self.distribution)

    @property
    def overrun(self) -> int:
        """How many secrets need more guesses than the limit."""
        return 0 if self.guess_limit is None else sum(self.distribution[self.guess_limit :])

    @cached_property
    def tree(self) -> Node:
        return replace(self.build_tree(), rules=self.rules)

    def losses(self, *, progress: ProgressLike = None) -> "list[Loss]":
        """The positions where perfect play does better, with the greatest loss first.

        They add up to the gap from the optimum, which has no forced opening and no guess limit.
        """
        from keypeg.engine.losses import find_losses

        with following(progress) as control:
            return find_losses(self.rules, self.tree, control)

    def __repr__(self) -> str:
        return f"<Solution: {self._headline()}>"

    def _repr_html_(self) -> str:
        bars = [((n, f"{found:,}"), found) for n, found in enumerate(self.distribution, 1)]
        return html.bar_table(self._headline(), ("Guesses", "Secrets"), bars)

    def _headline(self) -> str:
        proved = ", proved" if self.proved else ""
        return (
            f"{self.strategy} on {counted(self.secrets, 'secret')}, opening {self.opening}, "
            f"total {self.total}, average {self.average:.4f}, worst {self.worst}{proved}"
        )

    def __getstate__(self) -> dict[str, Any]:
        """A function does not pickle, so the tree goes in its place."""
        return {**vars(self), "tree": self.tree, "build_tree": None}

    def to_json(self) -> dict[str, Any]:
        return {
            "strategy": self.strategy,
            "opening": self.opening,
            "secrets": self.secrets,
            "total": self.total,
            "average": self.average,
            "worst": self.worst,
            "distribution": list(self.distribution),
            "overrun": self.overrun,
            "proved": self.proved,
            "rules": rules_with_limit(self.rules, self.guess_limit),
        }

    def save(self, path: str | Path) -> None:
        """Write the tree as JSON, as a crib sheet for a `.txt` name, or for Graphviz as `.dot`."""
        write_tree(self.tree_file(), path)

    def tree_file(self) -> TreeFile:
        return TreeFile(self.rules, self.tree, self.guess_limit, self.strategy)


def verify(
    rules: Rules, tree: Node, limit: int | None = None, control: Control | None = None
) -> Solution:
    """Play the tree against every secret with the plain scorer, and name the first that fails."""
    check_listable(rules, "verify")
    control = control or Control()
    lengths = []
    for done, secret in enumerate(rules.secret_space):
        if done % _SECRETS_BETWEEN_CHECKS == 0:
            control.check()
            control.on_progress(Progress(done, rules.secret_count))
        lengths.append(_replay(rules, tree, secret, limit))
    distribution = tuple(lengths.count(length) for length in range(1, max(lengths) + 1))
    return Solution(rules, "tree", tree.guess, distribution, lambda: tree, limit)


def verify_file(path: str | Path, control: Control | None = None) -> Solution:
    control = control or Control()
    with control.doing("reading the tree"):
        content = read_tree(path)
    return verify(content.rules, content.tree, content.limit, control)


def _replay(rules: Rules, node: Node, secret: str, limit: int | None) -> int:
    """How many guesses the tree takes to find the secret."""
    rows: list[Row] = []
    win = rules.feedback_rule.win
    while (score := rules.score(secret, node.guess)) != win:
        rows.append(Row(node.guess, score))
        if score not in node.replies:
            raise _failure(rules, secret, rows, "it has no next guess")
        if len(rows) == limit:
            raise _failure(rules, secret, rows, f"it has used up its {counted(len(rows), 'guess')}")
        node = node.replies[score]
        if rules.rows_bind_guesses and (
            objection := game_of(rules, tuple(rows)).hard_objection(node.guess)
        ):
            raise _failure(rules, secret, rows, f"it is not hard play. {objection[:-1]}")
    return len(rows) + 1


def _failure(rules: Rules, secret: str, rows: list[Row], reason: str) -> NoAnswerError:
    played = " ".join(format_row(rules, row) for row in rows)
    return NoAnswerError(f"The tree fails on the secret {secret}: after {played} {reason}.")
