"""The ways into line mode. The full screen has the same ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from keypeg.play.player import Player
from keypeg.ui.line.console import Console, conversation
from keypeg.ui.line.routes import run_session
from keypeg.ui.streams import warn

if TYPE_CHECKING:
    from keypeg.play.menus.daily_calendar import Calendar
    from keypeg.play.menus.items import Destination


def menu(player: Player) -> None:
    from keypeg.ui.line.menu import run_main_menu

    with _visit(player) as console:
        run_main_menu(console, player)


def calendar(calendar: "Calendar") -> None:
    from keypeg.ui.line.daily_calendar import run_calendar

    with _visit(calendar.player) as console:
        run_calendar(console, calendar)


def play(player: Player, first: "Destination") -> None:
    with _visit(player) as console:
        run_session(console, player, first)


@contextmanager
def _visit(player: Player) -> Iterator[Console]:
    try:
        with conversation() as console:
            yield console
    finally:
        for line in player.history.close():
            warn(line)
