"""Choosing between line mode and the full screen, and setting up the one player of either."""

import gc
import sys
from typing import TYPE_CHECKING, Protocol

import click

from keypeg.cli.board_options import check_input_is_free
from keypeg.cli.options import lines_are_wanted, option, plain_option, stacked
from keypeg.ui.status import STATUS
from keypeg.ui.streams import is_console, is_interactive

if TYPE_CHECKING:
    from keypeg.core.rules import Rules
    from keypeg.play.menus.items import Destination
    from keypeg.play.player import Player

texts_option = option(
    "--texts", type=click.Path(), metavar="FILE", help="Take the help screens from this file."
)
front_end_options = stacked([plain_option, texts_option])


class FrontEnd(Protocol):
    def menu(self, player: "Player") -> None: ...

    def play(self, player: "Player", first: "Destination", /) -> None: ...


def local_player(
    texts: str | None = None,
    rules: "Rules | None" = None,
    seed: int | None = None,
    *,
    fixed_guesses: bool = False,
) -> "Player":
    """The person at this terminal, with their own history and the machine's clock."""
    from keypeg.history.store import own_history_path
    from keypeg.play.display.help_texts import Texts
    from keypeg.play.forgiving_history import ForgivingHistory
    from keypeg.play.player import Player

    history = ForgivingHistory(own_history_path())
    return Player(history, texts=Texts(texts), rules=rules, fixed_guesses=fixed_guesses, seed=seed)


def front_end(plain: bool) -> FrontEnd:
    check_input_is_free("your moves")
    # Play makes garbage, and collecting as seldom as `main` does would cause a noticeable pause.
    gc.set_threshold(200_000)
    has_screen = is_interactive() and is_console(sys.stderr)  # Textual draws on standard error
    if plain or lines_are_wanted() or not has_screen:
        from keypeg.ui.line import menu as lines

        STATUS.label = "Thinking"
        STATUS.keep_to_lines()
        return lines
    from keypeg.ui.tui import front as full_screen

    return full_screen
