"""The command that reads the checkpoint of a proof: ledger."""

import json
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

import click

from keypeg.cli.options import FILE, always_plain_option, json_option, option, seed_option
from keypeg.cli.solve import check_tree_path, memory_option
from keypeg.core.errors import MalformedError, NoAnswerError
from keypeg.core.text import counted, printable
from keypeg.engine.solve import memory_bytes
from keypeg.formats.tree_file import TreeFile, write_tree
from keypeg.ui.status import STATUS
from keypeg.ui.streams import echo

if TYPE_CHECKING:
    from keypeg.engine.exact.ledger.checkpoint import Ledger


@click.command("ledger")
@click.argument("file", type=FILE)
@option("--line", "lines", type=int, multiple=True, metavar="N", help="Check this line.")
@option("--sample", type=click.IntRange(1), metavar="N", help="Check N lines at random.")
@seed_option
@option("--tree", type=FILE, metavar="FILE", help="Write the best tree known.")
@memory_option
@json_option
@always_plain_option
def ledger_command(
    file: str,
    lines: Sequence[int],
    sample: int | None,
    seed: int | None,
    tree: str | None,
    memory: int | None,
    as_json: bool,
) -> None:
    """Sum up a proof's checkpoint, or check its lines again.

    FILE is the ledger that solve --checkpoint writes, and is only read. Each line is checked
    alone, by a search that starts from nothing. If one is wrong, the exit status is 1.

    \b
    Examples:
      keypeg ledger 5x7.ledger
      keypeg ledger 5x7.ledger --line 120
      keypeg ledger 5x7.ledger --sample 20 --seed 1
    """
    if tree is not None and (lines or sample):
        raise click.UsageError("--tree goes with the summary, not with --line or --sample.")
    if tree == "-":
        raise click.UsageError("--tree needs the name of a file here.")
    if tree is not None:
        check_tree_path(tree, file)
    from keypeg.engine.exact.ledger.checkpoint import read_ledger

    try:
        ledger = read_ledger(file)
        if lines or sample:
            _check(ledger, _chosen_lines(ledger, lines, sample, seed), memory, as_json)
        else:
            _sum_up(ledger, tree, as_json)
    except MalformedError as error:
        raise MalformedError(f"Cannot read the checkpoint {printable(file)}: {error}.") from None


def _chosen_lines(
    ledger: "Ledger", lines: Sequence[int], sample: int | None, seed: int | None
) -> list[int]:
    numbers = list(ledger.answers)
    if not numbers:
        raise click.UsageError("This checkpoint has no answers to check.")
    for line in lines:
        if line not in ledger.answers:
            raise click.UsageError(
                f"Line {line} holds no answer. They are on lines {numbers[0]} to {numbers[-1]}."
            )
    return sorted({*lines, *Random(seed).sample(numbers, min(sample or 0, len(numbers)))})


def _check(ledger: "Ledger", lines: list[int], memory: int | None, as_json: bool) -> None:
    from keypeg.engine.exact.ledger.audit import check_lines
    from keypeg.ui.reports.ledgers import verdict_line

    wrong, control = 0, STATUS.control()
    with control.doing("proving lines again", len(lines)) as task:
        for verdict in check_lines(ledger, lines, memory_bytes(memory), control):
            echo(json.dumps(verdict._asdict()) if as_json else verdict_line(verdict))
            wrong += verdict.objection is not None
            task.done += 1
    if wrong:
        raise NoAnswerError(f"The check failed on {wrong} of {counted(len(lines), 'line')}.")


def _sum_up(ledger: "Ledger", tree: str | None, as_json: bool) -> None:
    from keypeg.engine.exact.ledger.audit import summarize
    from keypeg.ui.reports.ledgers import summary_lines

    summary = summarize(ledger)
    echo(json.dumps(summary.to_json()) if as_json else "\n".join(summary_lines(summary)))
    if tree is not None:
        if summary.tree is None:
            raise NoAnswerError("This checkpoint holds no whole tree.")
        strategy = "optimal" if summary.is_finished else "best known"
        write_tree(TreeFile(ledger.rules, summary.tree, ledger.limit, strategy), tree)
