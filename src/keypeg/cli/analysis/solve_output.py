"""What `keypeg solve` prints and writes. JSON and CSV are printed as each result comes."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import click

from keypeg.cli.analysis.progress import showing_progress
from keypeg.cli.analysis.proof_options import check_tree_path
from keypeg.cli.options import was_given
from keypeg.core.errors import KeypegError
from keypeg.core.rules import Rules
from keypeg.engine.exact.limits import check_searchable
from keypeg.engine.solution import Solution
from keypeg.formats import tree_file
from keypeg.formats.csv_file import write_csv_row
from keypeg.ui.reports import solutions as reports
from keypeg.ui.streams import write_utf8

if TYPE_CHECKING:
    from keypeg.engine.losses import Loss


@dataclass
class SolveOutput:
    tree: str | None
    as_json: bool
    as_csv: bool
    with_losses: bool
    has_forced_opening: bool
    objective: str
    _results: "list[tuple[Solution, list[Loss]]]" = field(default_factory=list)

    def check(self, boards: Sequence[Rules], checkpoint: str | None) -> None:
        if self.as_csv and (self.as_json or self.with_losses or self.tree == "-"):
            raise click.UsageError("--csv cannot go with --json, --losses or --tree -.")
        if self.with_losses and self.tree == "-":
            raise click.UsageError("--tree - prints only the tree, so leave out --losses.")
        if self.with_losses:
            for rules in boards:
                check_searchable(rules, "finding losses")
        if self.tree not in (None, "-"):
            check_tree_path(self.tree, checkpoint)

    def add(self, solution: Solution, on_failure: Callable[[KeypegError], None]) -> None:
        if self.tree not in (None, "-"):
            try:
                solution.save(self.tree)
            except KeypegError as error:
                on_failure(error)
        losses = _losses_of(solution) if self.with_losses else []
        if self.tree == "-":
            sys.stdout.writelines(tree_file.json_chunks(solution.tree_file()))
        elif self.as_json:
            extra = {"losses": [loss.to_json() for loss in losses]} if self.with_losses else {}
            click.echo(json.dumps(solution.to_json() | extra))
        elif self.as_csv:
            _print_csv(solution, with_header=not self._results)
        # Under the objective worst the limit is the worst case itself, which nothing can overrun.
        shown = solution if was_given("guesses") else replace(solution, guess_limit=None)
        self._results.append((shown, losses))

    def finish(self) -> None:
        if self._results and not (self.tree == "-" or self.as_json or self.as_csv):
            click.echo("\n".join(self._table() if len(self._results) > 1 else self._report()))

    def _table(self) -> list[str]:
        solutions = [solution for solution, _ in self._results]
        is_one_board = len({solution.rules for solution in solutions}) == 1
        board = reports.all_secrets_phrase(solutions[0]) if is_one_board else "all secrets"
        lines = [f"Each strategy against {board}", "", *reports.comparison_lines(solutions)]
        if self.with_losses:
            for solution, losses in self._results:
                title = f"{_title(solution)}, opening with {solution.opening}"
                lines += ["", title, *reports.loss_lines(solution, losses)]
        return lines

    def _report(self) -> list[str]:
        ((solution, losses),) = self._results
        lines = [_title(solution), "", *reports.solution_lines(solution)]
        if solution.proved:
            lines += ["", f"Proved by search: {self._claim(solution.guess_limit)}"]
        if self.with_losses:
            lines += ["", *reports.loss_lines(solution, losses)]
        return lines

    def _claim(self, limit: int | None) -> str:
        rival = "no strategy with this opening" if self.has_forced_opening else "no strategy"
        if self.objective == "worst":
            return f"{rival} has a lower worst case, or the same and a lower total."
        if limit:
            rival += f" that always finishes in {limit}"
        return f"{rival} has a lower total."


def _print_csv(solution: Solution, *, with_header: bool) -> None:
    if with_header:
        write_utf8(sys.stdout)
        write_csv_row(sys.stdout, reports.CSV_COLUMNS)
    write_csv_row(sys.stdout, reports.csv_row(solution))
    sys.stdout.flush()


def _title(solution: Solution) -> str:
    return f"The {solution.strategy} strategy against {reports.all_secrets_phrase(solution)}"


def _losses_of(solution: Solution) -> "list[Loss]":
    from keypeg.engine.losses import find_losses

    with showing_progress("losses") as control:
        return find_losses(solution.rules, solution.tree, control)
