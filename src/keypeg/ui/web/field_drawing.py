"""The fields of a form as plain data for the templates."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from keypeg.play.menus.items import NO_LIST, Field

_LONGEST_BESIDE_A_LABEL = 18  # in characters
_MOST_CHOICES_IN_A_SWITCH, _LONGEST_IN_A_SWITCH = 3, 6


class DrawnField(NamedTuple):
    field: Field
    id: str
    is_switch: bool  # whether its few short choices stand side by side
    is_wide: bool  # whether it stands below its label
    placeholder: str


def name_of_shown_value(field: Field) -> str:
    """A form carries what it showed, which tells a change from a value that has gone stale."""
    return f"{field.label} was"


def field_groups(fields: Iterable[Field]) -> Iterator[tuple[list[DrawnField], str]]:
    """Neighbours that have the same note stand on one card, above that note."""
    for note, group in groupby(fields, attrgetter("note")):
        yield [*map(_drawn, group)], note


def _drawn(field: Field) -> DrawnField:
    texts = [*field.choices.values()] if field.choices else [field.value]
    longest = max(map(len, texts))
    has_list = field.value != NO_LIST
    return DrawnField(
        field,
        "field-" + field.label.lower().replace(" ", "-"),
        1 < len(texts) <= _MOST_CHOICES_IN_A_SWITCH and longest <= _LONGEST_IN_A_SWITCH,
        bool(field.paste) or (longest > _LONGEST_BESIDE_A_LABEL and not field.if_empty),
        f"Paste another list, or type {NO_LIST}" if has_list else "Paste a list here",
    )
