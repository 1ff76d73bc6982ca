"""The options that `solve` and `ledger` share."""

import os
import re

import click

from keypeg.core.text import quote
from keypeg.formats.tree_file import check_writable

_SIZE = re.compile(r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*(?:([MG])(?:I?B)?)?\s*", re.IGNORECASE)


def _read_megabytes(_: click.Context, __: click.Parameter, size: str | None) -> int | None:
    if size is None:
        return None
    if not (match := _SIZE.fullmatch(size)):
        raise click.BadParameter(f"{quote(size)} is not a size. Write it as 512M or 8G.")
    return int(float(match[1]) * (1024 if match[2] in ("G", "g") else 1))


memory_option = click.option(
    "--memory",
    metavar="SIZE",
    callback=_read_megabytes,
    help="The size of the optimal search's transposition table, as 512M or 8G.",
)


def check_tree_path(tree: str, checkpoint: str | None) -> None:
    """Refuse a `--tree` that cannot be written, before any long work."""
    if checkpoint and os.path.realpath(tree) == os.path.realpath(checkpoint):
        raise click.UsageError("--tree would overwrite the checkpoint. Name another file.")
    check_writable(tree)
