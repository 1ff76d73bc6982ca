"""The form before the assistant: which board the person has, and how they want to be helped."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from keypeg.coach.wording import color_words
from keypeg.core.errors import MalformedError
from keypeg.core.language.colors import COLOR_OF_LETTER, COLOR_WORDS, symbols_for
from keypeg.core.presets import PRESETS
from keypeg.core.text import listed, quote
from keypeg.play.menus.fields import Draft, Field, choice_field, list_field, number_field
from keypeg.play.settings import LIST_FEEDBACK, Settings
from keypeg.play.wording import board_name, code_line

_BOARDS = {
    "box": "a box of coloured pegs",
    "settings": "as in the settings",
    "digits": "digits, as on a lock",
}
# A lock is kept as a box whose pegs are digits.
_LOCK = PRESETS["bulls"].vary(pegs=3, guess_repeats="allow")


def assistant_fields(draft: Draft) -> Iterator[Field]:
    settings = draft.settings
    box = "digits" if settings.box.symbols.isdigit() else "box"
    board = "list" if settings.uses_list else box if settings.has_box else "settings"

    def choose_board(word: str) -> Draft:
        boxes = {"box": Settings().box, "digits": _LOCK, box: settings.box}
        chosen = boxes.get(word, settings.box)
        return draft.changed(box=chosen, uses_box=word in boxes, uses_list=word == "list")

    yield choice_field(
        "Board",
        _BOARDS | ({"list": "the word list"} if settings.word_list else {}),
        board,
        choose_board,
        note=code_line(settings.assistant_rules),
        advice="Is it a box of coloured pegs, a code of digits, or the board of your settings "
        f"({board_name(settings.rules)})?",
    )
    if board == box:
        yield from _box_fields(draft)
    yield from _list_fields(draft)
    ways = "I can teach you, with a hint when you ask, or tell you the best guess after each row."
    yield choice_field(
        "Help",
        {"teach": "teach me, with hints", "tell": "tell me each guess"},
        "teach" if settings.teaches else "tell",
        lambda word: draft.changed(teaches=word == "teach"),
        note=ways,
        advice=ways,
    )


def _list_fields(draft: Draft) -> Iterator[Field]:
    """Line mode does not ask for these, since it can be given a list by an option."""
    settings = draft.settings
    note = "For a word game, give the words that could be the answer, and say how it scores."

    def checked(changed: Draft) -> Draft:
        _ = changed.settings.assistant_rules  # this refuses a list that makes no board
        return changed

    def with_words(words: Sequence[str]) -> Draft:
        return checked(draft.changed(word_list=tuple(words), uses_list=bool(words)))

    yield list_field(
        draft, "Word list", settings.word_list, "word", with_words, note=note, asked=False
    )
    yield choice_field(
        "Its feedback",
        LIST_FEEDBACK,
        settings.list_feedback,
        lambda name: checked(draft.changed(list_feedback=name)),
        note=note,
        asked=False,
    )


def _box_fields(draft: Draft) -> Iterator[Field]:
    box = draft.settings.box

    def changed(**change: Any) -> Draft:
        return draft.changed(box=box.vary(**{"guesses": box.guesses, **change}))

    yield choice_field(
        "Is that your box",
        ["yes", "no"],
        "yes",
        lambda word: draft._replace(unfolded=word == "no"),
        note=code_line(box),
        question="Is that your board" * box.symbols.isdigit(),
        on_sheet=False,
    )
    fields = [
        Field(
            "Colours",
            "text",
            color_words(box, box.symbols),
            lambda typed: changed(symbols=_read_colors(typed)),
            advice="Type the colours of your pegs, as red green blue yellow orange pink.",
        ),
        number_field("Pegs", box.pegs, lambda pegs: changed(pegs=pegs)),
        choice_field(
            "Repeats",
            ["yes", "no"],
            "yes" if box.repeats else "no",
            lambda word: changed(repeats=word == "yes", guess_repeats="allow"),
        ),
        number_field("Guesses", box.guesses, lambda guesses: changed(guesses=guesses)),
    ]
    if box.symbols.isdigit():
        fields[:2] = [replace(fields[1], label="Digits")]
    yield from (replace(field, note=code_line(box), asked=draft.unfolded) for field in fields)


def _read_colors(typed: str) -> str:
    """The symbols for colours that are given by name, or by their letters."""
    words = [word for word in re.findall(r"[^\s,;.]+", typed.lower()) if word != "and"]
    letters = list("".join(words).upper())
    if not set(words) & COLOR_WORDS.keys() and set(letters) <= COLOR_OF_LETTER.keys():
        return "".join(letters)
    for word in words:
        if not symbols_for([COLOR_WORDS.get(word, word)]):
            known = listed(COLOR_OF_LETTER.values())
            raise MalformedError(f"I do not know the colour {quote(word)}. I know {known}.")
    symbols = symbols_for(COLOR_WORDS[word] for word in words)
    for symbol in symbols:
        if symbols.count(symbol) > 1:
            raise MalformedError(f"You have named {COLOR_OF_LETTER[symbol]} twice.")
    return symbols
