"""The entries as the first page arranges them."""

from keypeg.play.menus.entries import ENTRIES, marked
from keypeg.play.menus.items import Entry, Menu
from keypeg.play.menus.layouts import entries_on_top, help_menu
from keypeg.play.player import Player

# An invitation has pages of its own, so its entry only lends its words to the menu.
INVITE = Entry("invite", "Play a friend", lambda _: None, "A match, each on your own device")
GROUPS = {
    "Play": ("daily", "make", "puzzle", "invite"),
    "Get better": ("learn", "review", "drill", "assistant"),
    "More games": ("match", "ladder", "evil", "zx", "id", "challenge", "calendar"),
}
_HELP = Entry("topics", "Help", lambda _: help_menu())


def _entries(player: Player) -> list[Entry]:
    """Where a word comes twice, the first entry with it counts."""
    return [*entries_on_top(player), *(marked(e, player) for e in ENTRIES.values()), INVITE, _HELP]


MENU = Menu("keypeg", _entries)
