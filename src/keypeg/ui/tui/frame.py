"""Sharing the window among a screen's parts, at any size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from textual.geometry import Size
from textual.widget import Widget

from keypeg.ui.tui.art import zx
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.art.text import Passage, key_bar, prose
from keypeg.ui.tui.canvas import Canvas
from keypeg.ui.tui.keys import Action, key_name

PARTS = ("heading", "picture", "tray", "message", "keys")

_CRAMPED_HEIGHT, _USUAL_HEIGHT, _ROOMY_HEIGHT = 16, 24, 32
_PANEL_WIDTHS = range(30, 45)
_GUTTER = 2
_SCROLL = Action("pagedown", "more", lambda: None)
_PAN = Action("shift+right", "more", lambda: None, "Shift←→")


class Room(NamedTuple):
    """The space that a part may use. In a `cramped` window every line counts."""

    width: int
    height: int
    cramped: bool
    is_last_resort: bool = True  # False if a picture that does not fit is offered more width


class Contents(Protocol):
    """What the layout needs to know about a screen."""

    WIDTH: ClassVar[int]  # at most, when the parts stand in one column
    SPLITS: ClassVar[bool]  # whether the picture may stand beside the other parts
    MESSAGE_LINES: ClassVar[int]  # kept free, so that the picture holds still as messages change
    zx: bool

    def puts_picture_first(self) -> bool: ...

    def heading(self) -> str: ...

    def picture(self, room: Room) -> Picture: ...

    def tray(self, room: Room) -> Picture: ...


@dataclass(frozen=True)
class Arrangement:
    pictures: Mapping[str, Picture]
    size: Size
    picture_size: Size
    beside: bool
    spaced: bool

    def apply(self, frame: Widget, canvases: Mapping[str, Canvas]) -> None:
        frame.set_class(self.beside, "beside").set_class(self.spaced, "spaced")
        for widget, size in ((frame, self.size), (canvases["picture"], self.picture_size)):
            widget.styles.width, widget.styles.height = size
        for part, picture in self.pictures.items():
            canvases[part].show(picture)


def arrange(
    screen: Contents, said: Sequence[Passage], actions: Sequence[Action], window: Size
) -> Arrangement:
    """The picture stands beside the rest where that fits, and else in one column with it."""
    panel = _Panel(screen, said, actions, window.height)
    if screen.SPLITS and not screen.zx:
        width = window.width - _PANEL_WIDTHS[0] - _GUTTER
        room = Room(width, window.height, panel.cramped, is_last_resort=False)
        picture = screen.picture(room)
        if picture.width <= room.width:
            return _beside(panel, picture, window)
    return _column(screen, panel, window)


class _Panel:
    """All the parts but the picture."""

    def __init__(
        self, screen: Contents, said: Sequence[Passage], actions: Sequence[Action], height: int
    ) -> None:
        self._screen, self._said, self._actions, self._height = screen, said, actions, height
        self.cramped = height < _CRAMPED_HEIGHT
        self.spaced = not self.cramped
        if self.cramped or screen.zx:  # no lines to spare for reminders
            self._said = [passage for passage in said if passage.paint != "quiet"]
        if screen.zx:
            self._said = [passage._replace(text=passage.text.upper()) for passage in self._said]
            self._actions = [_in_capitals(action) for action in actions]

    def pictures(
        self, width: int, *, tight: bool, scrolls: Sequence[Action] = ()
    ) -> dict[str, Picture]:
        screen = self._screen
        heading = screen.heading().upper() if screen.zx else screen.heading()
        scrolls = [_in_capitals(action) for action in scrolls] if screen.zx else scrolls
        actions = [*self._actions[:1], *scrolls, *self._actions[1:]]
        message = prose(self._said, width - 1, spaced=not tight)  # a column is the scrollbar's
        return {
            "heading": prose([] if self.cramped else [Passage(heading, "strong")], width),
            "tray": screen.tray(Room(width, self._height, tight)),
            "message": message if message.height or not screen.SPLITS else Picture(width - 1, 1),
            "keys": key_bar(actions, width, 2 if self.cramped else 5),
        }

    def lines(self, pictures: Mapping[str, Picture], *, spaced: bool) -> int:
        """The lines that heading, tray and keys take, with the gap that app.tcss gives each."""
        heights = (pictures[part].height for part in ("heading", "tray", "keys"))
        return sum(height + spaced for height in heights if height)


def _in_capitals(action: Action) -> Action:
    return action._replace(label=action.label.upper(), shown=key_name(action).upper())


def _beside(panel: _Panel, picture: Picture, window: Size) -> Arrangement:
    height = min(window.height, max(picture.height, _USUAL_HEIGHT))
    left = picture.width + _GUTTER
    width = min(window.width - left, _PANEL_WIDTHS[-1])
    pictures = panel.pictures(width, tight=panel.cramped)
    if pictures["message"].height > height - panel.lines(pictures, spaced=panel.spaced):
        pictures = panel.pictures(width, tight=panel.cramped, scrolls=[_SCROLL])
    pictures["picture"] = picture
    return Arrangement(pictures, Size(left + width, height), Size(left, height), True, panel.spaced)


def _column(screen: Contents, panel: _Panel, window: Size) -> Arrangement:
    """The message has up to half of the free lines, and the picture the rest."""
    width = min(window.width, zx.COLUMNS if screen.zx else screen.WIDTH)
    spaced = not panel.cramped and (not screen.SPLITS or window.height >= _ROOMY_HEIGHT)
    pictures = panel.pictures(width, tight=not spaced)
    free = window.height - panel.lines(pictures, spaced=spaced)
    message = pictures["message"].height
    kept = max(message, 0 if panel.cramped else screen.MESSAGE_LINES)
    if screen.puts_picture_first() and not panel.cramped:
        kept = screen.MESSAGE_LINES
    for_message = min(kept, max(1, free // 2)) + spaced if kept else 0
    share = max(1, free - for_message)
    picture = screen.picture(Room(width, share, panel.cramped))
    if overflows := picture.height > share:
        picture = screen.picture(Room(width - 1, share, panel.cramped))  # less the scrollbar
    shown = Size(min(window.width, picture.width + overflows), min(picture.height, share))
    spare = free - shown.height - message - (spaced if message and shown.height else 0)
    scrolls = [_SCROLL] if spare < 0 or (overflows and picture.focus is None) else []
    if picture.width + overflows > window.width:
        scrolls.append(_PAN)
    if scrolls:
        pictures = panel.pictures(width, tight=not spaced, scrolls=scrolls)
    pictures["picture"] = picture
    height = min(window.height, max(window.height - spare, _USUAL_HEIGHT))
    return Arrangement(pictures, Size(max(width, shown.width), height), shown, False, spaced)
