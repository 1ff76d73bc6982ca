"""`keypeg solve`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

import click
from click.core import ParameterSource

from keypeg.cli.analysis.progress import showing_progress
from keypeg.cli.analysis.proof_options import memory_option
from keypeg.cli.analysis.solve_output import SolveOutput
from keypeg.cli.board import CommandWithRules, board_range_options
from keypeg.cli.options import FILE, always_plain_option, json_option, was_given
from keypeg.cli.process import report_error
from keypeg.cli.strategies import StrategyName, printing_aside
from keypeg.core.errors import KeypegError, NoAnswerError, StrategyError
from keypeg.core.notation.codes import code_form, parse_guess
from keypeg.core.rules import Rules
from keypeg.engine.solve import OBJECTIVES, check_objective, check_solvable, solve
from keypeg.engine.strategies.registry import STRATEGIES

_EXAMPLES = """\b
Examples:
  keypeg solve --preset original
  keypeg solve --strategy knuth --strategy entropy --opening 1234
  keypeg solve --strategy optimal --guesses 6 --tree best.json
  keypeg solve --preset original --strategy mine.py:choose --losses
  keypeg solve --pegs 2-4 --colors 2-6 --objective worst --csv
"""


@click.command("solve", cls=CommandWithRules, epilog=_EXAMPLES)
@click.option(
    "--strategy",
    "strategies",
    type=StrategyName(for_solve=True),
    multiple=True,
    default=["knuth"],
    show_default=True,
    help="How to choose each guess. Give several to compare them.",
)
@click.option(
    "--opening",
    "openings",
    metavar="CODE|all",
    multiple=True,
    help="Play this first, in place of the strategy's own. Give several, or all, to compare them.",
)
@click.option(
    "--objective",
    type=click.Choice(OBJECTIVES, case_sensitive=False),
    default="total",
    show_default=True,
    help="What optimal makes least: the total, or the worst case and then the total.",
)
@click.option("--losses", is_flag=True, help="List where the strategy loses against perfect play.")
@click.option(
    "--tree",
    type=FILE,
    metavar="FILE",
    help="Write the strategy as JSON, a crib sheet (.txt) or Graphviz (.dot). - prints the JSON.",
)
@click.option("--jobs", type=int, metavar="N", help="Threads to use.  [default: one a core]")
@click.option(
    "--checkpoint", type=FILE, metavar="FILE", help="Let an optimal search go on after a kill."
)
@memory_option
@click.option("--scheduler", metavar="ADDRESS", help="Run an optimal search on this Dask cluster.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the results as CSV.")
@always_plain_option
@board_range_options
def command(
    boards: Sequence[Rules],
    strategies: Sequence[str],
    openings: Sequence[str],
    objective: str,
    losses: bool,
    tree: str | None,
    jobs: int | None,
    checkpoint: str | None,
    memory: int | None,
    scheduler: str | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Play a strategy against every secret.

    Several strategies, openings or boards make a table. There is no guess limit unless --guesses
    is given. Then optimal finds the best strategy that always finishes in time, and the others say
    how many secrets overrun.
    """
    source = click.get_current_context().get_parameter_source("strategies")
    is_implied = objective == "worst" and source == ParameterSource.DEFAULT
    strategies = ["optimal"] if is_implied else list(dict.fromkeys(strategies))
    exact = _ExactOptions(objective, checkpoint, memory, scheduler)
    output = SolveOutput(tree, as_json, as_csv, losses, bool(openings), objective)
    runs = _plan(boards, strategies, openings, exact, output)
    failures: list[KeypegError] = []  # these are named last, because the other results still stand
    for rules, strategy, opening in runs:
        try:
            with (
                _naming_board(rules, boards),
                showing_progress(strategy) as control,
                printing_aside(),
            ):
                solution = solve(
                    rules,
                    strategy,
                    opening=opening,
                    limit=rules.guesses if was_given("guesses") else None,
                    jobs=jobs,
                    control=control,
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


@contextmanager
def _naming_board(rules: Rules, boards: Sequence[Rules]) -> Iterator[None]:
    """Where there are several boards, make an error say which it is about."""
    try:
        yield
    except KeypegError as error:
        if len(boards) > 1:
            error.args = (f"On {code_form(rules, 'secret')}: {error}",)
        raise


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
    output: SolveOutput,
) -> list[tuple[Rules, str, str | None]]:
    """List the solves. Whatever will be refused is refused here, before any long work."""
    given = {
        "--objective worst": exact.objective == "worst",
        "--checkpoint": exact.checkpoint is not None,
        "--memory": exact.megabytes is not None,
        "--scheduler": exact.cluster is not None,
    }
    for option, is_given in given.items():
        if is_given and not any(STRATEGIES[s].is_exact for s in strategies):
            raise click.UsageError(f"{option} is only for --strategy optimal.")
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
