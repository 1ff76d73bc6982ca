"""Any session that is played on a board. Its keys follow from the commands that it allows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from keypeg.core.errors import KeypegError
from keypeg.core.rules import Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.play.display.vocabulary import reworded
from keypeg.play.menus.entries import help_menu
from keypeg.play.sessions.commands import (
    AskGuess,
    AskHint,
    Command,
    GiveSecret,
    Guess,
    NextGame,
    PlayAgain,
    Resign,
    ShowSolution,
    TakeOver,
    Think,
    Undo,
)
from keypeg.play.sessions.corrections import repair_label
from keypeg.play.sessions.session import Awaiting, Session, Transition, ViewT, resign_label
from keypeg.reading.codes import parse_guess
from keypeg.ui.tui.board_art import Painter, Scene, face_of, with_pegs_painted
from keypeg.ui.tui.entry import BoardInput, CodeEntry, ScoreEntry
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.hint_panel import HintPanel
from keypeg.ui.tui.keys import KEYS_TOPIC, Action, Press
from keypeg.ui.tui.picture import Passage, Picture, as_passages
from keypeg.ui.tui.screen import BaseScreen
from keypeg.ui.tui.tray_art import keyboard_tray, legend, peg_tray, score_tray, zx_tray
from keypeg.ui.tui.zx_art import paint_zx

if TYPE_CHECKING:
    from keypeg.coach.repairs import Contradiction


_RESIGN_KEY, _UNDO_KEY = "ctrl+r", "ctrl+z"
_CORRECTIONS_SHOWN = 4
_COPIED = "Copied, if this terminal allows it. It is also printed when you quit."
_SUBMIT_LABELS = {"puzzle": "answer", "lesson": "answer", "drill": "grade"}


class SessionScreen(BaseScreen, Generic[ViewT]):
    def __init__(self, session: Session[Any, ViewT], *, zx: bool = False) -> None:
        super().__init__(zx=zx)
        self.session = session
        self.last_sent: Command | None = None

    @property
    def view(self) -> ViewT:
        return self.session.view

    def begin(self) -> None:
        self.view_changed()

    def heading(self) -> str:
        return self.view.heading

    def painted(self, passage: Passage) -> Passage:
        return with_pegs_painted(passage, self.view.rules)

    def passages(self) -> Iterator[Passage]:
        notes, page = self.view.notes, self.view.hints and self.view.hints.page
        if not page:
            yield from (Passage(say(*notes[:1]), "strong"), Passage(say(*notes[1:])))
        yield Passage(self.view.blanking)
        yield Passage(self.instruction(), "strong")
        said = [*as_passages(self.view.narration, unicode=self.look.unicode)]
        if page:  # a reminder of the rules would only push the hint out of sight
            said = [passage for passage in said if passage.paint != "quiet"]
            said += [Passage(say(*notes)), Passage(say(*map(as_pegs, page.codes)))]
        yield from said

    def instruction(self) -> str:
        return self.view.instruction

    def send(self, command: Command) -> None:
        def commit(transition: Transition[Any]) -> None:
            try:
                self.session.commit(transition)
            finally:  # a transition that is refused here may still have changed the view
                self.view_changed()

        self.last_sent = command
        self.start_job("Thinking", partial(self.session.prepare, command), commit)

    def view_changed(self) -> None:
        """Called for the first view, and again after each command."""
        if self.view.awaiting == Awaiting.COMPUTER:
            self.send(Think())


class BoardScreen(SessionScreen[ViewT]):
    SPLITS = True
    MESSAGE_LINES = 3
    TAKES_NOTES = True  # whether there are keys to hold a peg and to cross out a colour

    def __init__(self, session: Session[Any, ViewT], *, zx: bool = False) -> None:
        super().__init__(session, zx=zx)
        self.input, self.hints = BoardInput(session.view), HintPanel(self.send)
        self.cover = 0.0  # how far the shield is down over a secret that is known
        self._is_resigning = False  # until the key is pressed again
        self._has_copied = False  # until the next key
        self._painted = Picture()
        self._painted_for: tuple[Scene, int, int] | None = None

    def view_changed(self) -> None:
        self.input.follow(self.view)
        self.hints.follow(self.view.hints)
        super().view_changed()

    def picture(self, room: Room) -> Picture:
        if not self.view.row_count:
            return Picture()
        scene = self.input.scene(self.cover)
        if self.zx:
            return paint_zx(scene, room.width)
        painter = Painter.fitting(
            scene, self.look, room.width, room.height, may_be_bare=room.is_last_resort
        )
        # Several rooms are tried for each key, and a large board comes out the same in all.
        if (wanted := (scene, painter.width, painter.height)) != self._painted_for:
            self._painted_for, self._painted = wanted, painter.paint()
        return self._painted

    def tray(self, room: Room) -> Picture:
        hints = self.hints.picture(self.look, room)
        room = room._replace(cramped=room.cramped or bool(hints.height))
        return self.entry_tray(room).above(hints)

    def entry_tray(self, room: Room) -> Picture:
        view, entry, look = self.view, self.input.entry, self.look
        if isinstance(entry, CodeEntry) and self.zx:
            return zx_tray(view.rules.symbols, entry.crossed, room.width)
        if isinstance(entry, CodeEntry):
            if view.rules.codes:
                tray = keyboard_tray(view.game, entry.crossed, room)
            else:
                tray = peg_tray(view.rules, entry.crossed, look, room.width, room.cramped)
            return tray if room.cramped else tray.above(legend(view.rules, look, room.width))
        if entry and view.row_count and (entry.row or not view.contradiction):
            return score_tray(view.rules, entry.choices, look, room.width, room.cramped)
        return Picture()

    def instruction(self) -> str:
        return self.input.instruction() or self.view.instruction

    def passages(self) -> Iterator[Passage]:
        if self._has_copied:
            yield Passage(_COPIED, "strong")
        if self._is_resigning:
            yield Passage(f"Press Ctrl-R again to {self._resign_label}.", "warning")
        yield from super().passages()
        if self.view.contradiction and not self.input.is_showing_secret:
            entry = self.input.entry
            offered = entry.repair if isinstance(entry, ScoreEntry) else None
            yield from _corrections(self.view.contradiction, offered)

    def actions(self) -> Iterator[Action]:
        view, entry = self.view, self.input.entry
        hint_actions = self.hints.actions(has_arrows=entry is None)
        if self.hints.is_choosing:
            yield from (*hint_actions, *self._requests())
        elif isinstance(entry, CodeEntry):
            first, *others = self._code_actions(entry)
            yield from (first, *hint_actions, *others)
        elif isinstance(entry, ScoreEntry):
            yield from self._score_actions(entry)
        else:
            yield from (*self.closing_actions(), *hint_actions)
        yield from self.other_actions()
        yield Action("f1", "help", lambda: self.shell.visit(help_menu(view.rules, keys=KEYS_TOPIC)))

    def other_actions(self) -> Iterator[Action]:
        """The keys that do not belong to what is being typed."""
        view = self.view
        if GiveSecret in view.allowed and view.contradiction:
            yield self.secret_action("?")
        if Undo in view.allowed:
            yield Action(_UNDO_KEY, "undo", lambda: self.send(Undo()))
        if Resign in view.allowed:
            # A ZX game opens with no line to spare.
            label = "" if self.puts_picture_first() and view.pending else self._resign_label
            yield Action(_RESIGN_KEY, label, self._resign, urged=self._is_resigning)

    def secret_action(self, key: str) -> Action:
        showing = reworded(self.view.rules, "show the code")
        label = "back to the rows" if self.input.is_showing_secret else showing
        return Action(key, label, self.input.toggle_showing_secret)

    def copy_action(self, text: str) -> Action:
        def copy() -> None:
            self.app.copy_to_clipboard(text)
            self._has_copied = True

        return Action("ctrl+y", "copy", copy)

    def submit_label(self) -> str | None:
        """What Enter is said to do with a code, if it does not simply play or set it."""
        return _SUBMIT_LABELS.get(self.session.activity)

    def _code_actions(self, entry: CodeEntry) -> Iterator[Action]:
        view = self.view
        if self.input.is_showing_secret:
            yield Action("enter", "check", self._submit, urged=entry.is_full)
            yield from entry.actions()
            return
        label = "play" if view.awaiting in (Awaiting.GUESS, Awaiting.REPAIR) else "set"
        label = self.submit_label() or label
        yield Action("enter", label, self._submit, urged=entry.is_full)
        if suggestion := view.suggestion:
            label = f"take {face_of(view.rules, suggestion)}"
            yield Action("tab", label, lambda: entry.fill(suggestion))
        yield from entry.actions()
        yield from self._requests()
        if self.TAKES_NOTES:
            # A marked keyboard shows what is known by itself, so these keys are not listed there.
            for action in self._note_actions(entry):
                yield action._replace(label="") if view.rules.is_marked_list else action

    def _note_actions(self, entry: CodeEntry) -> Iterator[Action]:
        if AskHint in self.view.allowed:
            yield entry.hold_action()
        if Guess in self.view.allowed:
            yield entry.cross_action()

    def _requests(self) -> Iterator[Action]:
        view = self.view
        if AskHint in view.allowed:
            label = "reveal" if view.hints and view.hints.next_is_the_code else "hint"
            yield Action("?", label, lambda: self.send(AskHint()))
        elif view.awaiting == Awaiting.GUESS:  # the session says why not
            yield from (Action(key, "", lambda: self.send(AskHint())) for key in ("?", "ctrl+g"))
        if AskGuess in view.allowed:
            yield Action("ctrl+g", "" if view.suggestion else "suggest", self._suggest)
            # Only after a hint, so that a stray Tab does not make a game count as helped.
            if view.hints and not view.suggestion:
                yield Action("tab", "", self._suggest)

    def _suggest(self) -> None:
        self.send(AskGuess())

    def way_out(self) -> Action:
        if self.hints.is_choosing:
            return Action("escape", "leave the grid", self.hints.toggle_choosing)
        return super().way_out()

    def _score_actions(self, entry: ScoreEntry) -> Iterator[Action]:
        awaiting = self.view.awaiting
        if awaiting == Awaiting.COMPUTER and not self.is_busy:  # its thinking was refused
            yield Action("enter", "go on", lambda: self.send(Think()))
        elif entry.row or awaiting != Awaiting.COMPUTER:
            label = "fix" if entry.is_fixing or awaiting == Awaiting.REPAIR else "confirm"
            yield Action("enter", label, self._submit, urged=entry.score is not None)
        yield from entry.actions()

    def closing_actions(self) -> Iterator[Action]:
        if self.view.repeats_as:
            label = self.view.again_label.lower()
            yield Action("enter", label, lambda: self.send(PlayAgain()), urged=True)
        elif self.view.awaiting == Awaiting.NEXT_GAME:
            yield Action("enter", "go on", lambda: self.send(NextGame()), urged=True)
        elif TakeOver in self.view.allowed:
            yield Action("enter", "ready", lambda: self.send(TakeOver()), urged=True)
        elif not self.view.can_review:
            yield Action("enter", "finish", self.shell.back, urged=True)
        if self.view.can_review and self.view.game.rows:
            yield Action("?", "review", self.review)
        if ShowSolution in self.view.allowed:
            yield Action("?", "solution", lambda: self.send(ShowSolution()))

    @property
    def _resign_label(self) -> str:
        return resign_label(self.session.activity).lower()

    def asks_before_resigning(self) -> bool:
        """Whether the session itself asks first, so that the screen need not."""
        return False

    def _resign(self) -> None:
        is_meant = self._is_resigning or self.asks_before_resigning()
        self._is_resigning = not is_meant
        if is_meant:
            self.send(Resign())

    def receive(self, press: Press) -> None:
        self._is_resigning &= press.key == _RESIGN_KEY
        self._has_copied = False
        super().receive(press)

    def is_ready_for(self, press: Press) -> bool:
        """Keys need not wait for a slow hint, and an undo need not wait for the computer."""
        if isinstance(self.last_sent, AskHint) and self.is_slow and press.key not in ("?", "tab"):
            return True
        is_undo = isinstance(self.last_sent, Think) and press.key == _UNDO_KEY
        return is_undo or super().is_ready_for(press)

    def pasted(self, text: str) -> list[Press]:
        """A paste is typed, with symbols in place of the names of colours."""
        if isinstance(self.input.entry, CodeEntry):
            text = re.sub(r"[^\r\n]+", lambda line: _as_symbols(self.view.rules, line[0]), text)
        return super().pasted(text)

    def take(self, press: Press) -> None:
        if press.key == "cell":
            self.hints.choose(press.value)
        elif self.input.entry:
            if self.hints.is_choosing:  # typing goes back to the row
                self.hints.toggle_choosing()
            self.input.entry.take(press)
        elif press.key in ("up", "down"):
            super().take(press)

    def _submit(self) -> None:
        self.send(self.input.submit())

    def review(self) -> None:
        from keypeg.play.sessions.review import ReviewSession

        self.shell.visit(ReviewSession.of_view(self.view))


def _as_symbols(rules: Rules, line: str) -> str:
    with suppress(KeypegError):
        return parse_guess(rules, line)
    return line


def _corrections(contradiction: "Contradiction", offered: int | None) -> Iterator[Passage]:
    """List a few corrections: the likeliest ones, or the group that holds the offered one."""
    start = (offered or 0) // _CORRECTIONS_SHOWN * _CORRECTIONS_SHOWN
    for index, repair in enumerate(contradiction.repairs[start:][:_CORRECTIONS_SHOWN], start):
        text = f" {repair_label(contradiction, repair)} "
        yield Passage(text, "urged" if index == offered else "strong", Press("repair", index))
    if (more := len(contradiction.repairs) - start - _CORRECTIONS_SHOWN) > 0:
        yield Passage(f" and {more} more", "quiet", Press("repair", start + _CORRECTIONS_SHOWN))
