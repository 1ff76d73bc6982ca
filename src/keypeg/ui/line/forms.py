"""A form in line mode: the settings, or the terms of a game that is about to start."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial

from keypeg.core.errors import MalformedError
from keypeg.core.text import listed
from keypeg.play.menus.items import Destination, Draft, Entry, Field, Form, choose_word
from keypeg.play.player import Player
from keypeg.ui.line.console import Answer, Console
from keypeg.ui.line.pegs import ZX_COLUMNS

_FORM_HELP = (
    "Type a setting's number or name, with its new value if you like. "
    "Press Enter when all is right, or type menu to go back."
)
_FIELD_HELP = "Press Enter to keep what is in brackets, or type menu to go back."
_MOST_ASKED_IN_TURN = 2  # the fields of a longer form are listed, for the player to pick from


def fill_in(console: Console, player: Player, form: Form) -> Destination:
    """Each change is remembered at once."""
    with console.narrowed(None if form.zx_title_screen is None else ZX_COLUMNS):
        console.page_through(form.zx_title_screen or ())
        if (count := len(_fields(player, form))) > _MOST_ASKED_IN_TURN:
            _change_from_list(console, player, form)
        else:
            for position in range(count):
                _keep(console, player, _ask_field(console, _fields(player, form)[position]))
        start = _choose_start(console, form.starts)
    return start.open(player) if start else None


def _fields(player: Player, form: Form) -> list[Field]:
    return [*form.fields(Draft(player.settings))]


def _change_from_list(console: Console, player: Player, form: Form) -> None:
    """After a change only the lines that differ are said, which spares a screen reader the rest."""

    def lines(fields: Sequence[Field]) -> list[str]:
        return [*numbered_lines([(field.label, field.shown) for field in fields]), fields[0].note]

    def change(typed: str) -> bool:
        if typed:
            field, value = _find_field(_fields(player, form), typed)
            _keep(console, player, field.answer(value) if value else _ask_field(console, field))
        return bool(typed)

    said = lines(_fields(player, form))
    ending = "start" if form.starts else "go back"
    console.say(form.title, *said, f"Type a number to change it, or press Enter to {ending}.")
    while console.ask("Change> ", change, _FORM_HELP, may_be_empty=True):
        before, said = said, lines(_fields(player, form))
        console.say(*(line for line in said if line not in before))
    if form.starts:
        console.gap()


def _find_field(fields: Sequence[Field], typed: str) -> tuple[Field, str]:
    """The field whose number or whole label starts the line, and the rest of the line."""
    known = {str(number): field for number, field in enumerate(fields, 1)}
    known |= {_plainly(field.label): field for field in fields}
    words = typed.split(" ")
    for count in range(len(words), 0, -1):  # `bonus within 3` is not about the bonus
        if field := known.get(_plainly(" ".join(words[:count]))):
            return field, " ".join(words[count:]).strip()
    raise MalformedError(f"Type a setting's name, or its number from 1 to {len(fields)}.")


def _plainly(label: str) -> str:
    """So that `name` finds `Your name`, and `colors` finds `Colours`."""
    return re.sub(r"^(your|my) |\.$", "", label.lower()).replace("colour", "color")


def _ask_field(console: Console, field: Field) -> Draft | None:
    if advice := field.advice or field.note:
        console.say(advice)
    return _ask(console, field.title, field.value, field.answer, field.choices)


def _keep(console: Console, player: Player, draft: Draft | None) -> None:
    if draft:
        player.change_settings(draft.settings)
        console.warn(*draft.notices)


def _choose_start(console: Console, starts: Sequence[Entry]) -> Entry | None:
    if len(starts) < 2:
        return next(iter(starts), None)
    known, first = {entry.word: entry for entry in starts}, starts[0].word
    return known[_ask(console, "Play", first, partial(choose_word, words=known), known) or first]


def _ask(
    console: Console,
    question: str,
    present: str,
    read: Callable[[str], Answer],
    choices: Collection[str] | None,
) -> Answer | None:
    """Returns None if the present answer, which is shown in brackets, is kept."""
    if choices:
        console.say(f"{question}: {listed(choices, 'or')}?")
    return console.ask(
        f"{question} [{present}]> ",
        lambda typed: read(typed) if typed else None,
        _FIELD_HELP,
        may_be_empty=True,
    )


def numbered_lines(items: Sequence[tuple[str, str]]) -> list[str]:
    """Labels, and in a column beside them their details or values."""
    width = max((len(label) for label, detail in items if detail), default=0)
    return [
        f"{number:>3}. {label:{width}}  {detail}".rstrip()
        for number, (label, detail) in enumerate(items, 1)
    ]
