"""Input as the screens see it. A key, a pasted character and a click are all presses."""

import re
from collections.abc import Callable
from typing import NamedTuple

from keypeg.play.display.help_texts import Topic
from keypeg.play.menus.entries import help_menu

KEYS_TOPIC = Topic("BoardKeys", "Keys and mouse")
HELP = help_menu(keys=KEYS_TOPIC)


class Press(NamedTuple):
    """`key` is a typed character, a key's name, or what was clicked or pasted.

    A click has the number of its target as its `value`, and a paste that stays whole has `text`.
    """

    key: str
    value: int = 0
    text: str = ""


class Action(NamedTuple):
    """A key that works now. The key bar shows it if it has a label, and as `shown` if given.

    Where pegs are typed, no key may be a letter or a digit, since any of those can be a symbol.
    An action with nothing to run only describes keys that the screen takes itself.
    """

    key: str
    label: str
    run: Callable[[], object] | None = None
    shown: str = ""
    urged: bool = False


ENTER = Press("enter")
ESCAPE = Press("escape")
QUIT = Press("ctrl+q")
INTERRUPT = Press("ctrl+c")
# A click on a dial of a score has the number of the choice as its value.
DIAL_KEYS = ("first dial", "second dial")

# Enter arrives as Ctrl-J when it was typed before the full screen had opened.
_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace", "ctrl+d": QUIT.key}
_NAMES = {"escape": "Esc", "backspace": "Bksp", "pagedown": "PgDn"}
# Under the kitty keyboard protocol, a terminal also reports these keys when they are pressed alone.
_MODIFIER = re.compile(r"(\w+\+)*((left|right|iso)_\w+|(caps|num|scroll)_lock)")


def typed(key: str, character: str | None) -> list[Press]:
    """The press that a key makes. A modifier alone makes none, and so cancels nothing."""
    if character and character.isprintable() and not key.startswith(("alt+", "ctrl+")):
        return [Press(character)]
    return [] if _MODIFIER.fullmatch(key) else [Press(_ALIASES.get(key, key))]


def pasted(text: str) -> list[Press]:
    lines = with_plain_line_breaks(text)
    return [ENTER if c == "\n" else Press(c) for c in lines if c == "\n" or c.isprintable()]


def with_plain_line_breaks(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def key_name(action: Action) -> str:
    return action.shown or _NAMES.get(action.key) or action.key.replace("ctrl+", "^").title()
