"""Options that several commands share. Those that describe a board are in `board.py`."""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import click

Callback: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Callback], Callback]

# The shell completes a value of this type. keypeg checks the file itself, when it opens it.
FILE = click.Path(allow_dash=True, readable=False)


def _stay_plain(_: click.Context, __: click.Parameter, is_given: bool) -> None:
    if is_given:
        os.environ["KEYPEG_PLAIN"] = "1"


json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
# For commands that have no full screen, so that those who always type --plain may go on doing so.
always_plain_option = click.option(
    "--plain", is_flag=True, hidden=True, expose_value=False, callback=_stay_plain
)
seed_option = click.option("--seed", type=int, metavar="N", help="Make the randomness repeatable.")


def stacked(options: Sequence[Decorator]) -> Decorator:
    """Several options as one decorator, listed in `--help` in this order."""

    def add_all(command: Callback) -> Callback:
        for option in reversed(options):
            command = option(command)
        return command

    return add_all


def lines_are_wanted() -> bool:
    """Whether this terminal, or its user, should be spared all that redraws the screen."""
    return os.environ.get("TERM") == "dumb" or os.environ.get("KEYPEG_PLAIN", "") not in ("", "0")


def was_given(name: str) -> bool:
    return click.get_current_context().params.get(name) is not None
