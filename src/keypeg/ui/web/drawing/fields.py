"""The fields of a form, in groups that each end in the note which their fields share."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from keypeg.play.menus.fields import NO_LIST, Field

_LONGEST_BESIDE_A_LABEL = 18  # in characters
_MOST_CHOICES_IN_A_SWITCH, _LONGEST_IN_A_SWITCH = 3, 6


class ShownField(NamedTuple):
    field: Field
    id: str
    label: str
    is_switch: bool  # whether its few short choices stand side by side
    is_wide: bool  # whether it stands below its label
    placeholder: str

    @property
    def shown_name(self) -> str:
        return name_of_shown_value(self.field)


def name_of_shown_value(field: Field) -> str:
    """A form carries what it showed, which tells a change from a value that has gone stale."""
    return f"{field.label} was"


def field_groups(fields: Iterable[Field]) -> Iterator[tuple[list[ShownField], str]]:
    for note, group in groupby(fields, attrgetter("note")):
        yield [*map(_shown, group)], note


def _shown(field: Field) -> ShownField:
    texts = [*field.choices.values()] if field.choices else [field.value]
    longest = max(map(len, texts))
    has_list = field.value != NO_LIST
    return ShownField(
        field,
        "field-" + field.label.lower().replace(" ", "-"),
        field.label if field.on_sheet else field.question or field.label,
        1 < len(texts) <= _MOST_CHOICES_IN_A_SWITCH and longest <= _LONGEST_IN_A_SWITCH,
        bool(field.paste) or longest > _LONGEST_BESIDE_A_LABEL,
        f"Paste another list, or type {NO_LIST}" if has_list else "Paste a list here",
    )
