"""The list of past games in line mode."""

from collections.abc import Callable
from functools import partial

from keypeg.play.display.narration import NO_GAMES_YET
from keypeg.play.menus.past_games import PastGames, read_number
from keypeg.play.sessions.session import AnySession
from keypeg.ui.line.console import Console
from keypeg.ui.reports.tables import drawable, table

_HELP = "Type a game's number to open it, or press Enter to leave."
_TURNING = "Type older, newer or page N for other games."
_TURNS = {"older": 1, "o": 1, "newer": -1, "n": -1}


def browse(console: Console, listing: PastGames, run: Callable[[AnySession], None]) -> None:
    if not listing.games:
        console.say(NO_GAMES_YET)
        return
    while True:
        listing = listing.graded_further(console.control)
        advice = [_HELP, *[_TURNING] * (listing.pages > 1)]
        console.say(listing.heading, *_table(listing), *advice)
        read = partial(_read, listing)
        chosen = console.ask("Game> ", read, " ".join(advice), may_be_empty=True)
        if chosen is None:
            return
        console.gap()
        if isinstance(chosen, PastGames):
            listing = chosen
        else:
            run(chosen)
            console.gap()
            listing = listing.at(listing.page)


def _table(listing: PastGames) -> list[str]:
    dot = drawable(" · ", ", ")
    rows = [
        (game.number, game.day, game.outcome, game.skill or "-", game.about.replace(" · ", dot))
        for game in listing.games
    ]
    return table(("No.", "Day", "Result", "Skill", "Game"), rows)


def _read(listing: PastGames, typed: str) -> PastGames | AnySession | None:
    match typed.lower().split():
        case []:
            return None
        case [word] if word in _TURNS:
            return listing.at(listing.page + _TURNS[word])
        case ["page", number]:
            return listing.at(read_number(number, "page"))
    return listing.open(read_number(typed))
