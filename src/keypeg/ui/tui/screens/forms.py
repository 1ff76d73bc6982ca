"""Forms, in which every change is remembered at once, and questions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from keypeg.play.menus.fields import Draft, Field
from keypeg.play.menus.items import Form, Question
from keypeg.ui.tui.art import zx
from keypeg.ui.tui.art.lists import Item, paint_list
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.art.text import Passage
from keypeg.ui.tui.art.trays import peg_tray
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action
from keypeg.ui.tui.screens.lists import ListScreen
from keypeg.ui.tui.screens.prompt import PromptScreen


class FormScreen(ListScreen):
    MESSAGE_LINES = 4

    def __init__(self, form: Form) -> None:
        super().__init__(form.title, zx=form.zx_title_screen is not None)
        self._form, self._draft = form, Draft(self.player.settings)
        self._notices: tuple[str, ...] = ()

    def items(self) -> list[Item]:
        fields = [self._item(field) for field in self._form.fields(self._draft) if field.on_sheet]
        starts = self.entry_items(self._form.starts)
        if len(starts) == 1:  # Enter does the same from every row, so it needs no number
            starts = [replace(starts[0], key="", note=fields[0].note)]
        items = [*starts, *fields]
        return [replace(item, label=item.label.upper()) for item in items] if self.zx else items

    def enter_action(self) -> Action:
        if starts := self._form.starts:
            return Action("enter", "play" if self.zx else "start", partial(self.enter, starts[0]))
        return super().enter_action()

    def picture(self, room: Room) -> Picture:
        if not self.zx:
            return super().picture(room)
        items = paint_list("", self.items(), self.chosen, self.look, room.width, 0)
        title = zx.opening(self._form.zx_title_screen or (), self.look, room.width)
        return items if room.cramped else title.above(items)

    def passages(self) -> Iterator[Passage]:
        yield from (Passage(notice, "warning") for notice in self._notices)
        yield from super().passages()

    def tray(self, room: Room) -> Picture:
        if room.cramped or not (pegs_of := self._form.pegs_of):
            return Picture()
        return peg_tray(pegs_of(self._draft.settings), frozenset(), self.look, room.width, False)

    def _item(self, field: Field) -> Item:
        if field.kind == "text":
            return Item(field.label, field.shown, partial(self._ask, field), note=field.note)
        return Item(
            field.label, field.shown, change=lambda by: self._keep(field.step(by)), note=field.note
        )

    def _ask(self, field: Field) -> None:
        def accept(typed: str) -> None:
            self._keep(field.answer(typed))
            self.shell.back()

        self.shell.open(PromptScreen(field.label, field.advice, accept))

    def _keep(self, draft: Draft) -> None:
        self.player.change_settings(draft.settings)
        self._draft = draft._replace(settings=self.player.settings, notices=())
        self._notices = draft.notices


class QuestionScreen(PromptScreen):
    def __init__(self, question: Question) -> None:
        def accept(typed: str) -> None:
            self.shell.replace(question.answer(typed))

        super().__init__(question.label, question.advice, accept)
