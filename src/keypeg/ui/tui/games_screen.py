"""The list of past games."""

from collections.abc import Iterator

from rich.cells import cell_len
from textual.geometry import Region

from keypeg.play.display.narration import NO_GAMES_YET
from keypeg.play.menus.past_games import PastGames
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.picture import Passage, Picture
from keypeg.ui.tui.screen import BaseScreen

_HEADER = ("No.", "Day", "Result", "Skill", "Game")
_ALIGNMENTS = "><<><"


class GamesScreen(BaseScreen):
    MESSAGE_LINES = 2

    def __init__(self, listing: PastGames) -> None:
        super().__init__()
        self._listing, self._chosen = listing, 0
        _ = listing.games  # so that trouble with the history is told by the screen that led here

    def begin(self) -> None:
        self._show(self._listing)

    def returned(self) -> None:
        """A game may have been finished meanwhile, and others may have been played."""
        with self.refusing():
            self._show(self._listing.at(self._listing.page))

    def is_ready_for(self, press: Press) -> bool:
        """No key waits for the grades."""
        return self.is_mounted

    def heading(self) -> str:
        return self._listing.heading

    def picture(self, room: Room) -> Picture:
        games = self._listing.games
        if not games:
            return Picture()
        rows = [_HEADER, *((str(g.number), g.day, g.outcome, g.skill, g.brief) for g in games)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        formats = [f"{side}{width}" for side, width in zip(_ALIGNMENTS, widths, strict=True)]
        picture = Picture(room.width, len(rows))
        picture.fill(0, 0, room.width, picture.height, "board")
        picture.pinned = 1
        for y, cells in enumerate(rows):
            line = "  ".join(map(format, cells, formats)).rstrip()
            if len(line) > room.width - 3:
                line = line[: room.width - 6].rpartition(" ")[0].rstrip(" ,·") + "..."
            picture.write(2, y, line, "score" if y == self._chosen + 1 else "detail")
            if y:
                picture.button(Region(0, y, room.width, 1), Press("game", y - 1))
        picture.fill(0, 0, room.width, 1, "shield")
        picture.fill(0, self._chosen + 1, room.width, 1, "band")
        picture.write(0, self._chosen + 1, "▸", "mark")
        picture.focus = Region(0, self._chosen + 1, 1, 1)
        return picture

    def passages(self) -> Iterator[Passage]:
        games = self._listing.games
        yield Passage(games[self._chosen].about if games else NO_GAMES_YET)

    def actions(self) -> Iterator[Action]:
        listing = self._listing
        if not listing.games:
            yield Action("enter", "done", self.shell.back, urged=True)
            return
        verb = "go on" if listing.games[self._chosen].is_unfinished else "review"
        yield Action("enter", verb, self._open, urged=True)
        yield Action("down", "move", lambda: self._move(1), "↑↓")
        yield Action("up", "", lambda: self._move(-1))
        if listing.pages > 1:
            yield Action("right", "newer, older", lambda: self._turn_to(listing.page + 1), "←→")
            yield Action("left", "", lambda: self._turn_to(listing.page - 1))
            yield Action("end", "oldest", lambda: self._turn_to(listing.pages))
            yield Action("home", "newest", lambda: self._turn_to(1))

    def take(self, press: Press) -> None:
        if press.key == "game":
            self._chosen = press.value
            self._open()
        else:
            super().take(press)

    def _show(self, listing: PastGames) -> None:
        self._chosen = max(0, min(self._chosen, len(listing.games) - 1))
        self._listing = listing
        self.stop_job()
        if listing.lacks_grades:
            self.start_job("Grading these games", listing.graded_further, self._show)

    def _move(self, step: int) -> None:
        """The cursor goes on into the next page."""
        listing, chosen = self._listing, self._chosen + step
        if 0 <= chosen < len(listing.games):
            self._chosen = chosen
        elif 1 <= listing.page + step <= listing.pages:
            self._turn_to(listing.page + step)
            self._chosen = 0 if step > 0 else len(self._listing.games) - 1

    def _turn_to(self, page: int) -> None:
        self._show(self._listing.at(page))

    def _open(self) -> None:
        self.stop_job()
        self.shell.visit(self._listing.open(self._listing.games[self._chosen].number))
