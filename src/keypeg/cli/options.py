"""How `--help` lists options, and the options that several commands share."""

import functools
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from keypeg.core.text import listed
from keypeg.engine.strategies.registry import STRATEGIES, strategy_names
from keypeg.ui.status import STATUS

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Callback: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Callback], Callback]

# The shell completes a value of this type. keypeg checks the file itself, when it opens it.
FILE = click.Path(allow_dash=True, readable=False)
OWN_OPTIONS = "Options"
_IN_A_FILE = "FILE.py:NAME"


class SectionedCommand(click.Command):
    """Its help lists its own options first, and then the further sections in their order."""

    def sections(self, ctx: click.Context) -> dict[str, list[tuple[str, str]]]:
        sections: dict[str, list[tuple[str, str]]] = {OWN_OPTIONS: []}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                title = param.section if isinstance(param, _Option) else OWN_OPTIONS
                sections.setdefault(title, []).append(record)
        return sections

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, records in self.sections(ctx).items():
            with formatter.section(title):
                formatter.write_dl(records)


class _Option(click.Option):
    def __init__(self, *args: Any, section: str = OWN_OPTIONS, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.section = section

    def get_help_extra(self, ctx: click.Context) -> click.types.OptionHelpExtra:
        """A bound such as `1<=x<=1000000` is left to the error that names it."""
        extra = super().get_help_extra(ctx)
        extra.pop("range", None)
        return extra


# As `click.option`, but it also takes the title of a `section` of the help.
option = functools.partial(click.option, cls=_Option)


def stacked(options: Sequence[Decorator]) -> Decorator:
    """Several options as one decorator, listed in `--help` in this order."""

    def add_all(command: Callback) -> Callback:
        for add in reversed(options):
            command = add(command)
        return command

    return add_all


def was_given(name: str) -> bool:
    return click.get_current_context().params.get(name) is not None


json_option = option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
seed_option = option("--seed", type=int, metavar="N", help="Make the randomness repeatable.")


def lines_are_wanted() -> bool:
    """Whether this terminal, or its user, should be spared all that redraws the screen."""
    return os.environ.get("TERM") == "dumb" or os.environ.get("KEYPEG_PLAIN", "") not in ("", "0")


def _ask_for_lines(_: click.Context, __: click.Parameter, is_given: bool) -> bool:
    if is_given:
        STATUS.keep_to_lines()
    return is_given


_plain = functools.partial(option, "--plain", is_flag=True, callback=_ask_for_lines)
plain_option = _plain(help="Use line mode, not the full screen.")
# A command with no full screen takes --plain too, and then reports its progress in lines.
always_plain_option = _plain(hidden=True, expose_value=False)


class StrategyName(click.types.StringParamType):
    """A built-in strategy, or a file's function, which then joins the registry under that name."""

    name = "name"

    def __init__(self, *, for_hints: bool = False, for_solve: bool = False) -> None:
        self._names = strategy_names(for_hints=for_hints, for_solve=for_solve)

    @property
    def choices(self) -> str:
        return f"{', '.join(self._names)}, or {_IN_A_FILE} for a function of your own"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if (name := str(value).lower()) in self._names:
            return name
        from keypeg.engine.strategies.user_strategy import load_strategy, names_a_file

        if not names_a_file(value):
            choices = listed(map(repr, [*self._names, _IN_A_FILE]), "or")
            self.fail(f"{value!r} is not one of {choices}.", param, ctx)
        if ctx and ctx.resilient_parsing:  # completing a command line must not run the file
            return str(value)
        with printing_aside():
            strategy = load_strategy(value)
        STRATEGIES[strategy.name] = strategy
        return strategy.name

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        names = [name for name in self._names if name.startswith(incomplete)]
        return [*map(CompletionItem, names)] or [CompletionItem(incomplete, type="file")]


def strategy_option(purpose: str, kind: StrategyName, *name: str, **settings: Any) -> Decorator:
    help_text = f"{purpose}: {kind.choices}."
    return option("--strategy", *name, type=kind, show_default=True, help=help_text, **settings)


def printing_aside() -> AbstractContextManager[object]:
    """Send what a user's strategy prints to standard error, so that it cannot spoil a result."""
    return redirect_stdout(sys.stderr)
