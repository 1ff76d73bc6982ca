"""The form before the assistant: which board the person has, and how they want to be helped."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from keypeg.coach.wording import color_words
from keypeg.core.errors import MalformedError
from keypeg.core.language.colors import COLOR_OF_LETTER, COLOR_WORDS, symbols_for
from keypeg.core.text import listed, quote
from keypeg.play.menus.fields import Draft, Field, choice_field, list_field, number_field
from keypeg.play.settings import ASSISTANT_BOARDS, LIST_FEEDBACK
from keypeg.play.wording import board_name, code_line


def assistant_fields(draft: Draft) -> Iterator[Field]:
    settings, board = draft.settings, draft.settings.helped_board
    offered = (word for word in ASSISTANT_BOARDS if word != "list" or settings.word_list)
    yield choice_field(
        "Board",
        {word: ASSISTANT_BOARDS[word] for word in offered},
        board,
        lambda word: draft.changed(assistant_board=word),
        note=code_line(settings.assistant_rules),
        advice="Is it a box of coloured pegs, a code of digits, or the board of your settings "
        f"({board_name(settings.rules)})?",
    )
    if board in ("box", "digits"):
        yield from _box_fields(draft, board)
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
        without_list = None if settings.assistant_board == "list" else settings.assistant_board
        board = "list" if words else without_list
        return checked(draft.changed(word_list=tuple(words), assistant_board=board))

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


def _box_fields(draft: Draft, name: str) -> Iterator[Field]:
    """A lock is treated as a box whose pegs are digits. `name` says which of the two it is."""
    box = draft.settings.boards[name]

    def changed(**change: Any) -> Draft:
        return draft.changed(**{name: box.vary(**{"guesses": box.guesses, **change})})

    yield choice_field(
        "Is that your box",
        ["yes", "no"],
        "yes",
        lambda word: draft._replace(unfolded=word == "no"),
        note=code_line(box),
        question="Is that your board" * (name == "digits"),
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
    if name == "digits":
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
