"""`keypeg verify`."""

import gc
import json

import click

from keypeg.cli.analysis.progress import showing_progress
from keypeg.cli.options import FILE, always_plain_option, json_option
from keypeg.engine.solution import verify_file
from keypeg.ui.reports.solutions import all_secrets_phrase, solution_lines


@click.command("verify")
@click.argument("file", type=FILE)
@json_option
@always_plain_option
def command(file: str, as_json: bool) -> None:
    """Replay a strategy tree against every secret.

    FILE is JSON, as solve --tree writes it, or - for standard input. If the tree fails on some
    secret, that secret is named and the exit status is 1.

    \b
    Example:
      keypeg verify tree.json
    """
    gc.disable()  # a tree has no cycles, and looking for them would take longer than reading it
    with showing_progress("verify") as control:
        solution = verify_file(file, control)
    if as_json:
        click.echo(json.dumps(solution.to_json()))
        return
    secrets = all_secrets_phrase(solution)
    click.echo("\n".join([f"The tree finds {secrets}", "", *solution_lines(solution)]))
