"""Print, under Puzzles: a worksheet, with the choices that make it.

They are all in the address, so that it gives the same sheet again.
"""

import re
from urllib.parse import urlencode

from starlette.responses import Response

from keypeg.coach.puzzles import LEVELS, MOST_ON_A_SHEET, SHEET_SEEDS, USUAL_ON_A_SHEET
from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.rules import rules_or_preset
from keypeg.core.text import quote
from keypeg.engine.control import Control
from keypeg.play.display.boards import NAMED_BOARDS, preset_of, short_title
from keypeg.play.menus.items import Entry
from keypeg.ui.web.visit import Slow, Visit
from keypeg.ui.web.worksheet import Worksheet, check_count

# This page has an address of its own, so its entry only lends its words to a button.
PRINT = Entry("print", "Print a sheet", lambda _: None)

_OWN_BOARD = "own"


def print_page(visit: Visit) -> Response | Slow:
    player, own = visit.player, visit.player.settings.rules
    usual = {
        "board": preset_of(own) or _OWN_BOARD,
        "level": player.settings.puzzle_level,
        "count": str(USUAL_ON_A_SHEET),
        "seed": str((player.seed or 0) % SHEET_SEEDS),
    }
    chosen = {name: visit.form.get(name, "").strip() or value for name, value in usual.items()}
    query = f"?{urlencode(chosen)}"
    if not visit.form.get("seed", "").strip():
        return visit.redirect(visit.path + query)
    boards = {} if preset_of(own) else {_OWN_BOARD: short_title(own)}
    boards |= {name: board.title for name, board in NAMED_BOARDS.items()}

    def page(error: KeypegError | None, sheet: Worksheet | None = None) -> Response:
        return visit.page(
            "print.html",
            error,
            sheet=sheet,
            chosen=chosen,
            boards=boards,
            levels={level: level for level in LEVELS},
            most=MOST_ON_A_SHEET,
            query=query,
            back=visit.path_before([PRINT.word]),
        )

    def make(control: Control) -> Response:
        return page(None, Worksheet.make(rules, chosen["level"], count, seed, control))

    try:
        rules = own if chosen["board"] == _OWN_BOARD else rules_or_preset(chosen["board"])
        count, seed = check_count(_number(chosen["count"])), _number(chosen["seed"])
        visit.visitor.check_thinking(rules)
    except KeypegError as error:
        return page(error)
    return Slow(make, page)


def _number(typed: str) -> int:
    if not re.fullmatch(r"-?\d{1,30}", typed):
        raise MalformedError(f"{quote(typed)} is not a number that I can use.")
    return int(typed)
