"""The commands about whole strategies: solve and verify."""

import gc
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import click
from click.core import ParameterSource

from keypeg.cli.board_options import board_range_options
from keypeg.cli.options import (
    FILE,
    SectionedCommand,
    StrategyName,
    always_plain_option,
    json_option,
    option,
    printing_aside,
    strategy_option,
    was_given,
)
from keypeg.cli.process import report_error
from keypeg.core.errors import KeypegError, NoAnswerError, StrategyError
from keypeg.core.rules import Rules
from keypeg.core.text import quote
from keypeg.engine.limits import check_searchable
from keypeg.engine.solution import Solution, verify_file
from keypeg.engine.solve import OBJECTIVES, check_objective, check_solvable, solve
from keypeg.engine.strategies.registry import STRATEGIES
from keypeg.formats.csv_file import write_csv_row
from keypeg.formats.tree_file import check_writable, json_chunks
from keypeg.reading.codes import code_form, parse_guess
from keypeg.ui.reports.solutions import (
    CSV_COLUMNS,
    SolveResult,
    comparison_lines,
    csv_row,
    result_lines,
    verified_lines,
)
from keypeg.ui.status import STATUS
from keypeg.ui.streams import echo, write_utf8

if TYPE_CHECKING:
    from keypeg.engine.losses import Loss

_SIZE = re.compile(r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*(?:([MG])(?:I?B)?)?\s*", re.IGNORECASE)


def _read_megabytes(_: click.Context, __: click.Parameter, size: str | None) -> int | None:
    if size is None:
        return None
    if not (match := _SIZE.fullmatch(size)):
        raise click.BadParameter(f"{quote(size)} is not a size. Write it as 512M or 8G.")
    return int(float(match[1]) * (1024 if match[2] in ("G", "g") else 1))


_search_option = partial(option, section="The optimal search")
memory_option = _search_option(
    "--memory",
    metavar="SIZE",
    callback=_read_megabytes,
    help="The size of the search's transposition table, as 512M or 8G.",
)


def check_tree_path(tree: str, checkpoint: str | None) -> None:
    """Refuse a `--tree` that cannot be written, before any long work."""
    if checkpoint and os.path.realpath(tree) == os.path.realpath(checkpoint):
        raise click.UsageError("--tree would overwrite the checkpoint. Name another file.")
    check_writable(tree)


@click.command("solve", cls=SectionedCommand)
@strategy_option(
    "How to choose each guess",
    StrategyName(for_solve=True),
    "strategies",
    multiple=True,
    default=["knuth"],
)
@option(
    "--opening",
    "openings",
    metavar="CODE|all",
    multiple=True,
    help="Play this first, in place of the strategy's own opening.",
)
@option("--losses", is_flag=True, help="List where the strategy loses against perfect play.")
@option(
    "--tree",
    type=FILE,
    metavar="FILE",
    help="Write the strategy as JSON, a crib sheet (.txt) or Graphviz (.dot). - prints the JSON.",
)
@json_option
@option("--csv", "as_csv", is_flag=True, help="Print the results as CSV.")
@option("--jobs", type=int, metavar="N", help="Threads to use.  [default: one a core]")
@_search_option(
    "--objective",
    type=click.Choice(OBJECTIVES, case_sensitive=False),
    default="total",
    show_default=True,
    help="What to make least: the total, or the worst case and then the total.",
)
@_search_option(
    "--checkpoint", type=FILE, metavar="FILE", help="Keep the progress here, and go on from it."
)
@memory_option
@_search_option("--scheduler", metavar="ADDRESS", help="Run the search on this Dask cluster.")
@always_plain_option
@board_range_options
def solve_command(
    boards: Sequence[Rules],
    strategies: Sequence[str],
    openings: Sequence[str],
    losses: bool,
    tree: str | None,
    as_json: bool,
    as_csv: bool,
    jobs: int | None,
    objective: str,
    checkpoint: str | None,
    memory: int | None,
    scheduler: str | None,
) -> None:
    """Play a strategy against every secret.

    Give several strategies, openings or sizes of board to compare them in a table.

    There is no guess limit unless --guesses is given. With one, optimal finds the best strategy
    that always finishes in time, and the others say how many secrets overrun.

    \b
    Examples:
      keypeg solve --preset original
      keypeg solve --strategy optimal --guesses 6 --tree best.json
      keypeg solve --strategy knuth --strategy mine.py:choose
      keypeg solve --pegs 2-4 --colors 2-6 --csv
    """
    source = click.get_current_context().get_parameter_source("strategies")
    is_implied = objective == "worst" and source == ParameterSource.DEFAULT
    strategies = ["optimal"] if is_implied else list(dict.fromkeys(strategies))
    exact = _ExactOptions(objective, checkpoint, memory, scheduler)
    output = _Output(tree, as_json, as_csv, losses, bool(openings), objective)
    runs = _plan(boards, strategies, openings, exact, output)
    failures: list[KeypegError] = []  # these are named last, because the other results still stand
    for number, (rules, strategy, opening) in enumerate(runs, 1):
        label = f"{strategy} ({number:,} of {len(runs):,})" if len(runs) > 1 else strategy
        try:
            with _naming_board(rules, boards), printing_aside():
                solution = solve(
                    rules,
                    strategy,
                    opening=opening,
                    limit=rules.guesses if was_given("guesses") else None,
                    jobs=jobs,
                    control=STATUS.control(label),
                    on_write_failure=failures.append,
                    **(exact._asdict() if STRATEGIES[strategy].is_exact else {}),
                )
        except (NoAnswerError, StrategyError) as error:
            failures.append(error)
        else:
            output.add(solution, failures.append)
    output.finish()
    if failures:
        distinct = {str(error): error for error in failures}.values()
        click.get_current_context().exit(max(map(report_error, distinct)))


class _ExactOptions(NamedTuple):
    """The arguments of a solve that only the optimal strategy takes."""

    objective: str
    checkpoint: str | None
    megabytes: int | None
    cluster: str | None


def _plan(
    boards: Sequence[Rules],
    strategies: Sequence[str],
    openings: Sequence[str],
    exact: _ExactOptions,
    output: "_Output",
) -> list[tuple[Rules, str, str | None]]:
    """List the solves. Whatever will be refused is refused here, before any long work."""
    given = {
        "--objective worst": exact.objective == "worst",
        "--checkpoint": exact.checkpoint is not None,
        "--memory": exact.megabytes is not None,
        "--scheduler": exact.cluster is not None,
    }
    for flag, is_given in given.items():
        if is_given and not any(STRATEGIES[s].is_exact for s in strategies):
            raise click.UsageError(f"{flag} is only for --strategy optimal.")
    check_objective(exact.objective, STRATEGIES["optimal"], exact.checkpoint)
    if exact.checkpoint is not None and len(boards) > 1:
        raise click.UsageError("A checkpoint serves one board, so give no range.")
    for rules, strategy in product(boards, strategies):
        with _naming_board(rules, boards):
            check_solvable(rules, strategy)
    runs = [
        (rules, strategy, opening)
        for rules in boards
        for strategy, opening in product(strategies, _openings(rules, openings) or [None])
    ]
    if output.tree is not None and len(runs) > 1:
        if len(strategies) > 1:
            advice = "--strategy only once"
        else:
            advice = "no range" if len(boards) > 1 else "--opening only once"
        raise click.UsageError(f"--tree writes one strategy, so give {advice}.")
    output.check(boards, exact.checkpoint)
    return runs


def _openings(rules: Rules, given: Sequence[str]) -> list[str | None]:
    """`all` stands for the lowest of each class of symmetric guesses, unless it is a code."""
    openings: list[str | None] = []
    for text in given:
        try:
            openings.append(parse_guess(rules, text))
        except KeypegError:
            if text.lower() != "all":
                raise
            from keypeg.engine.codes import decode
            from keypeg.engine.symmetry import distinct_guesses

            openings += decode(rules, distinct_guesses(rules, ()))
    return list(dict.fromkeys(openings))


@contextmanager
def _naming_board(rules: Rules, boards: Sequence[Rules]) -> Iterator[None]:
    """Where there are several boards, make an error say which it is about."""
    try:
        yield
    except KeypegError as error:
        if len(boards) > 1:
            error.args = (f"On {code_form(rules, 'secret')}: {error}",)
        raise


@dataclass
class _Output:
    """What a solve prints and writes. JSON and CSV are printed as each result comes."""

    tree: str | None
    as_json: bool
    as_csv: bool
    with_losses: bool
    has_forced_opening: bool
    objective: str
    _results: list[SolveResult] = field(default_factory=list)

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
                with STATUS.control().doing("writing the tree"):
                    solution.save(self.tree)
            except KeypegError as error:
                on_failure(error)
        losses = _losses_of(solution) if self.with_losses else None
        if self.tree == "-":
            sys.stdout.writelines(json_chunks(solution.tree_file()))
        elif self.as_json:
            extra = {} if losses is None else {"losses": [loss.to_json() for loss in losses]}
            echo(json.dumps(solution.to_json() | extra))
        elif self.as_csv:
            _print_csv(solution, with_header=not self._results)
        # Under the objective worst the limit is the worst case itself, which nothing can overrun.
        shown = solution if was_given("guesses") else replace(solution, guess_limit=None)
        self._results.append(SolveResult(shown, losses))

    def finish(self) -> None:
        if not self._results or self.tree == "-" or self.as_json or self.as_csv:
            return
        if len(self._results) > 1:
            lines = comparison_lines(self._results)
        else:
            lines = result_lines(self._results[0], self.objective, self.has_forced_opening)
        echo(*lines)


def _print_csv(solution: Solution, *, with_header: bool) -> None:
    if with_header:
        write_utf8(sys.stdout)
        write_csv_row(sys.stdout, CSV_COLUMNS)
    write_csv_row(sys.stdout, csv_row(solution))
    sys.stdout.flush()


def _losses_of(solution: Solution) -> "list[Loss]":
    from keypeg.engine.losses import find_losses

    return find_losses(solution.rules, solution.tree, STATUS.control("losses"))


@click.command("verify")
@click.argument("file", type=FILE)
@json_option
@always_plain_option
def verify_command(file: str, as_json: bool) -> None:
    """Replay a strategy tree against every secret.

    FILE is JSON, as solve --tree writes it, or - for standard input. If the tree fails on some
    secret, that secret is named and the exit status is 1.

    \b
    Example:
      keypeg verify tree.json
    """
    gc.disable()  # a tree has no cycles, and looking for them would take longer than reading it
    with STATUS.reading(file):
        solution = verify_file(file, STATUS.control())
    if as_json:
        echo(json.dumps(solution.to_json()))
    else:
        echo(*verified_lines(solution))
