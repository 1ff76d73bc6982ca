"""The ways into the full screen. Each returns on a quit, and raises KeyboardInterrupt on Ctrl-C."""

import codecs
import sys
from collections.abc import Callable
from itertools import chain

from keypeg.play.menus.entries import main_menu
from keypeg.play.menus.items import Destination
from keypeg.play.player import Player
from keypeg.ui.reports.tables import line_to_copy
from keypeg.ui.status import STATUS
from keypeg.ui.streams import warn
from keypeg.ui.tui.keys import HELP

_SAVED = "Your unfinished game is saved: keypeg resume goes on with it."


def menu(player: Player) -> None:
    play(player, main_menu(HELP))


def play(player: Player, first: Destination) -> None:
    from keypeg.ui.tui.app import KeypegApp

    _forgive_stray_bytes()
    app = KeypegApp(player, first)
    STATUS.end()
    app.run()
    for line in player.history.close():
        warn(line)
    if app.return_code:
        raise SystemExit(app.return_code)
    saved = [_SAVED] if player.history.is_saved and player.history.unfinished() else []
    for line in chain(*app.parting_lines.values(), saved):
        print(line_to_copy(line), flush=True)
    if app.interrupted:
        raise KeyboardInterrupt


def _forgive_stray_bytes() -> None:
    """Textual reads keys as strict UTF-8, so one accent from a Latin-1 terminal would crash it."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        def lenient(encoding: str) -> Callable[[], codecs.IncrementalDecoder]:
            return lambda: codecs.getincrementaldecoder(encoding)("replace")

        vars(linux_driver)["getincrementaldecoder"] = lenient
