"""The entries as the first page arranges them."""

from collections.abc import Sequence

from keypeg.play.menus.entries import ENTRIES, marked
from keypeg.play.menus.items import Destination, Entry, Menu
from keypeg.play.menus.layouts import help_menu
from keypeg.play.menus.navigation import follow
from keypeg.play.menus.unfinished import ALL_WAITING, every_entry
from keypeg.play.player import Player

# An invitation has pages of its own, so its entry only lends its words to the menu.
INVITE = Entry("invite", "Play a friend", lambda _: None, "A match, each on your own device")
_HELP = Entry("topics", "Help", lambda _: help_menu())
GROUPS = {
    "Play": ("daily", "make", "puzzle", "invite"),
    "Get better": ("learn", "review", "drill", "assistant"),
    "More games": ("match", "ladder", "evil", "zx", "id", "challenge", "calendar"),
}
_FIXED = {entry.word: entry for entry in (*ENTRIES.values(), INVITE, ALL_WAITING, _HELP)}


def marked_entries(player: Player) -> dict[str, Entry]:
    return {word: marked(entry, player) for word, entry in _FIXED.items()}


def destination_of(words: Sequence[str], player: Player) -> tuple[Destination, Sequence[str]]:
    """Only unfinished games need the history, so it is read only if one of them may be meant."""
    is_fixed = bool(words) and words[0] in _FIXED
    menu = Menu("keypeg", (lambda _: [*_FIXED.values()]) if is_fixed else every_entry)
    return follow(menu, words, player)
