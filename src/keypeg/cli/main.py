"""The entry point: the main menu, the overview in `--help`, and the way to each subcommand."""

import gc
import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from keypeg import __version__
from keypeg.cli.board_options import (
    board_was_given,
    raw_board_options,
    read_board,
)
from keypeg.cli.front_end import front_end, front_end_options, local_player
from keypeg.cli.options import OWN_OPTIONS, SectionedCommand, seed_option
from keypeg.cli.process import run_and_exit
from keypeg.ui.status import STATUS
from keypeg.ui.streams import is_closed_pipe, is_console

# The sections of `--help`, with the module of each command. A module is imported only when one
# of its commands is asked for, which keeps the start quick.
_SECTIONS = {
    "Play": {
        "break": "play",
        "make": "play",
        "daily": "play",
        "puzzle": "practice",
        "match": "play",
        "challenge": "play",
        "resume": "play",
        "web": "web",
    },
    "Get better": {
        "learn": "practice",
        "rules": "practice",
        "hint": "hint",
        "score": "hint",
        "review": "review",
        "drill": "practice",
        "stats": "past_games",
        "history": "past_games",
    },
    "Study strategies": {"solve": "solve", "verify": "solve", "ledger": "ledger"},
}
_MODULES = {name: module for section in _SECTIONS.values() for name, module in section.items()}


def _command(name: str) -> click.Command:
    module = importlib.import_module(f"keypeg.cli.{_MODULES[name]}")
    command: click.Command = getattr(module, f"{name}_command")
    return command


class _LazyGroup(SectionedCommand, click.Group):
    """Its `commands` are bare names, from which Click suggests one after a typing error."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _MODULES else None

    def sections(self, ctx: click.Context) -> dict[str, list[tuple[str, str]]]:
        """The commands come first. The board options are left to the help of each command."""
        width = max(map(len, _MODULES))
        commands = {
            title: [(name.ljust(width), _command(name).get_short_help_str(80)) for name in names]
            for title, names in _SECTIONS.items()
        }
        return commands | {OWN_OPTIONS: super().sections(ctx)[OWN_OPTIONS]}

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _ending_at_a_closed_pipe(ctx):  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_at_a_closed_pipe(ctx):
            return super().invoke(ctx)


@contextmanager
def _ending_at_a_closed_pipe(context: click.Context) -> Iterator[None]:
    """Click would give status 1, which in keypeg means "no"."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        context.exit(0)


@click.group(
    cls=_LazyGroup,
    commands=[click.Command(name) for name in _MODULES],
    invoke_without_command=True,
    epilog="The menu and most commands also take a board, such as --preset original or --pegs 5. "
    "keypeg break --help lists those options.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@front_end_options
@seed_option
@raw_board_options
@click.version_option(__version__, message="keypeg %(version)s")
def keypeg(seed: int | None, plain: bool, texts: str | None, **board: Any) -> None:
    """Mastermind, with an opponent that plays perfectly and a coach that explains.

    \b
    Examples:
      keypeg                        open the menu
      keypeg learn                  a lesson of five minutes
      keypeg web                    play in a browser, or on a phone
      keypeg hint 1122=10 1344=01   the best next guess in a game of yours
      keypeg COMMAND --help         what a command takes
    """
    context = click.get_current_context()
    if subcommand := context.invoked_subcommand:
        STATUS.label = subcommand
        _pass_options_on(context, subcommand)
        return
    rules = read_board(**board) if board_was_given() else None
    player = local_player(texts, rules, seed, fixed_guesses=board["guesses"] is not None)
    front_end(plain).menu(player)


def _pass_options_on(context: click.Context, name: str) -> None:
    """`keypeg --plain break` means `keypeg break --plain`."""
    taken = {param.name for param in _command(name).params}
    given = {key: value for key, value in context.params.items() if value is not None}
    for param in keypeg.params:
        if param.name in given.keys() - taken:
            raise click.UsageError(f"keypeg {name} has no option {param.opts[0]}.")
    context.default_map = {name: given}


def main() -> None:
    # keypeg does no linear algebra, and starting those threads slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, so the start is quicker with no collection.
    gc.set_threshold(1_000_000)
    run_and_exit(_run)


def _run() -> Any:
    # Kernels can be compiled while a person reads or thinks, but a script never pauses.
    if is_console(sys.stdout) or is_console(sys.stderr):
        from keypeg.engine.warm_up import warm_up_in_background

        warm_up_in_background()
    return keypeg.main(prog_name="keypeg", standalone_mode=False)
