"""A form of settings. Every change is remembered at once."""

from collections.abc import Callable, Iterable, Mapping

from starlette.responses import Response

from keypeg.core.errors import KeypegError
from keypeg.core.text import tidy
from keypeg.play.menus.items import Draft, Field
from keypeg.ui.web.field_drawing import name_of_shown_value
from keypeg.ui.web.visit import Visit

Fields = Callable[[Draft], Iterable[Field]]


def answer_form(
    visit: Visit, fields: Fields, template: str, next_path: Callable[[], str], **context: object
) -> Response:
    """Show the form. If it was sent, take its changes and go on, or else show why not."""
    error = None
    if visit.is_post:
        try:
            _apply_changes(visit, fields)
            if (path := next_path()) != visit.path or not visit.wants_page:
                return visit.redirect(path)
        except KeypegError as refusal:
            error = refusal
    settings = visit.player.settings
    return visit.page(
        template,
        error,
        fields=_shown_fields(fields, Draft(settings)),
        settings=settings,
        sent=visit.form if error else {},
        **context,
    )


def _shown_fields(fields: Fields, draft: Draft) -> list[Field]:
    """Those of the sheet, or else the questions that line mode would ask."""
    every = list(fields(draft))
    return [field for field in every if field.on_sheet] or every


def _apply_changes(visit: Visit, fields: Fields) -> None:
    """Apply the answers that differ from what the page showed, or none if one is refused."""
    draft, notices = Draft(visit.player.settings), list[str]()
    for label, typed in _changes(_shown_fields(fields, draft), visit.form):
        # An earlier answer may have taken this field off the form.
        for field in _shown_fields(fields, draft._replace(notices=())):
            if field.label == label:
                draft = _answered(field, typed)
                notices += draft.notices
    if draft.settings != visit.player.settings:
        visit.visitor.check_settings(draft.settings)
        visit.visitor.check_room()
        visit.player.change_settings(draft.settings)
    visit.visitor.notices = notices


def _changes(fields: list[Field], form: Mapping[str, str]) -> list[tuple[str, str]]:
    """A script sends one field alone, which is a change if it differs from the setting."""
    return [
        (field.label, typed)
        for field in fields
        if (typed := form.get(field.label)) is not None
        and (typed.strip() or field.if_empty)
        and typed != form.get(name_of_shown_value(field), field.value)
    ]


def _answered(field: Field, typed: str) -> Draft:
    """A field that would open a file is only ever given pasted text."""
    try:
        if field.paste:
            return field.paste(typed.replace("\r", ""))
        # A name keeps the joiners that it is spelled with.
        return field.answer(typed if field.if_empty else tidy(typed))
    except KeypegError as error:
        raise type(error)(f"{field.title}: {error.plain}") from None
