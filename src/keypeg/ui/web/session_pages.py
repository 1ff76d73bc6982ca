"""The pages of a session: its board, the forms that are sent to it, and the pages about it.

A GET shows a new session and then drops it. The first command that is carried out opens a journal,
whose key is the board's address from then on.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from typing import Any

from starlette.responses import HTMLResponse, Response

from keypeg.core.errors import IllegalError, KeypegError, MalformedError, TooLargeError
from keypeg.core.roles import Role
from keypeg.engine.control import Control
from keypeg.game import Game
from keypeg.history.records import JournalRecord
from keypeg.play.dailies import next_code
from keypeg.play.menus.items import NoSuchPlaceError
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.commands import (
    COMMANDS,
    AskGuess,
    AskHint,
    ChooseBoard,
    Command,
    PlayAgain,
    PlayOn,
    Resign,
    Think,
)
from keypeg.play.sessions.drill import DrillView
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.game_view import GameView
from keypeg.play.sessions.journal import Journal, read_journal_file
from keypeg.play.sessions.review import Circumstances, ReviewSession
from keypeg.play.sessions.session import AnySession, Awaiting, Transition, View
from keypeg.play.sharing import Challenge
from keypeg.ui.web import limits
from keypeg.ui.web.controls import input_for
from keypeg.ui.web.help_pages import how_to_play
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.rendering import render
from keypeg.ui.web.visit import Slow, Visit
from keypeg.ui.web.visitors import KEY, OpenBoard

GAMES_PATH = "/play/games"

_MOVED_ON = "The board had moved on, so nothing more was played. Here it is as it stands."
_NOT_OPEN = "That board is not open in this browser. Whatever is unfinished is in the menu."
_LONGEST_NUMBER = 4


@dataclass
class Board:
    """A session at an address. `back` is the path of the board that led to it, if one did."""

    visit: Visit
    session: AnySession
    path: str
    back: str = ""

    @property
    def position(self) -> str:
        return position_of(self.session.view)

    @property
    def game_identity(self) -> str:
        """The page's script keeps the pegs of each game apart by this."""
        return digest(self.path, self.session.view.heading)

    @property
    def news(self) -> str:
        """If the page looks out for another player's moves, it loads again when this changes."""
        return ""

    def answer(self) -> Response | Slow:
        if not self.visit.is_post:
            return self.page()
        try:
            self._check_room(command := _read_command(self.visit.form))
            if self.session.is_slow(command) or self._awaits_computer:
                # The board of a paste is not known until it has been read.
                if not isinstance(command, ChooseBoard):
                    self.visit.visitor.check_thinking(self.session.view.rules)
                return Slow(lambda control: self._carry_out(command, control), self.page)
            return self._carry_out(command, None)
        except KeypegError as error:
            return self.page(error)

    def page(self, error: KeypegError | None = None) -> Response:
        view, activity = self.session.view, self.session.activity
        may_think = self.visit.visitor.may_think_about(view.rules)
        if not may_think:
            view = replace(view, allowed=view.allowed - {AskHint, AskGuess}, can_review=False)
        # A query sets what is being entered. That ends with its move, and not with a refusal.
        is_done = self.visit.is_post and (not error or self._is_stale)
        entry = input_for(view, {} if is_done else self.visit.request.query_params)
        return self.visit.page(
            "assistant.html" if entry and entry.kind == "text" else self._template,
            error,
            path=self.path,
            query=entry.query if entry else "",
            back=self.back,
            view=view,
            activity=activity,
            allowed={command.__name__ for command in view.allowed},
            position=self.position,
            game_identity=self.game_identity,
            input=entry,
            challenge=self._challenge,
            news=self.news,
            next_daily=partial(next_code, self.visit.player),
            has_lesson=may_think and isinstance(view, GameView) and view.has_lesson,
            sent={} if is_done or not error else self.visit.form,
        )

    @property
    def _template(self) -> str:
        activity = self.session.activity
        if activity == "challenge" and self.session.view.secret:
            return "challenge.html"
        return "review.html" if activity == "review" else "board.html"

    @property
    def _challenge(self) -> str:
        """The message that passes the code of a finished game on to a friend."""
        view = self.session.view
        if not (isinstance(view, GameView) and view.game_id and view.secret):
            return ""
        player = self.visit.player
        challenge = Challenge(view.rules, view.secret, player.settings.name or "")
        return "\n".join(challenge.message(player.site))

    @property
    def _awaits_computer(self) -> bool:
        return self.session.view.awaiting is Awaiting.COMPUTER

    @property
    def _is_stale(self) -> bool:
        return self.visit.form.get("position") != self.position

    def _check_room(self, command: Command) -> None:
        if isinstance(command, PlayAgain):
            self.visit.visitor.check_room()

    def _carry_out(self, command: Command, control: Control | None) -> Response:
        # After a restart, the computer's guess must be made again before it can be scored.
        if self._awaits_computer and (isinstance(command, Think) or self._is_stale):
            self._commit(self.session.prepare(Think(), control))
        if not isinstance(command, Think):
            if self._is_stale:
                raise RefusedError(HTTPStatus.CONFLICT, _MOVED_ON)
            transition = self.session.prepare(command, control)
            if isinstance(self.session, AssistantSession):
                self.visit.visitor.check_board(self.session.rules_after(transition))
            self._commit(transition)
        return self.page() if self.visit.wants_page else self.visit.redirect(self.path)

    def _commit(self, transition: Transition[Any]) -> None:
        if not self.session.commit(transition):
            raise RefusedError(HTTPStatus.CONFLICT, _MOVED_ON)


@dataclass
class _OwnBoard(Board):
    """A board that gets a journal with its first command."""

    opened: OpenBoard | None = None

    @property
    def position(self) -> str:
        if isinstance(self.session, GameSession):
            return position_of(self.session.view, self.session.plan.replays)
        commands = self.opened.journal.record.commands if self.opened else ()
        return position_of(self.session.view, len(commands))

    @property
    def game_identity(self) -> str:
        """A stored game is the same game at whatever address it is opened."""
        if isinstance(self.session, GameSession) and self.session.is_stored:
            return digest(self.session.key, self.session.view.heading)
        return super().game_identity

    def _check_room(self, command: Command) -> None:
        if self.opened:
            if not isinstance(command, Resign):  # or it would wait in the menu for ever
                _check_length(self.opened.journal.record)
            super()._check_room(command)
        else:
            self.visit.visitor.check_room()

    def _commit(self, transition: Transition[Any]) -> None:
        visit = self.visit
        opened = self.opened or OpenBoard(
            Journal.start(visit.player, self.session, visit.nonce, back=self.back)
        )
        super()._commit(transition)
        self.opened, self.path = visit.visitor.keep(opened), journal_path(opened.journal.record)
        opened.history_stamp = visit.visitor.history_stamp()
        # The computer's move may be followed by a refusal, and then the form has not been done.
        if not isinstance(transition.command, Think):
            opened.forms_done.append(visit.nonce)


def board(visit: Visit) -> Response | Slow:
    if answer := _open_board(visit, visit.request.path_params["key"], visit.words):
        return answer
    raise RefusedError(HTTPStatus.NOT_FOUND, _NOT_OPEN)


def new_board(
    visit: Visit, session: AnySession, words: Sequence[str] = (), back: str = ""
) -> Response | Slow:
    """The nonce of the first form becomes the key, so a form that is sent twice opens one board."""
    roles = session.plan.roles if isinstance(session, GameSession) else set()
    if session.view.awaiting is Awaiting.COMPUTER or roles & {Role.MAKE, Role.EVIL}:
        visit.visitor.check_thinking(session.view.rules)
    if visit.is_post and not words and (answer := _open_board(visit, visit.nonce, ())):
        return answer
    return answer_at(_OwnBoard(visit, session, visit.path_before(words), back), words)


def answer_at(board: Board, words: Sequence[str]) -> Response | Slow:
    """The board itself, or the page about it that the words after its address name."""
    visit, session, view = board.visit, board.session, board.session.view
    earlier = view.earlier if isinstance(view, GameView) else ()
    match words:
        case []:
            return board.answer()
        case ["help"]:
            explained = how_to_play(view, session.activity)
            return visit.page("how_to_play.html", back=board.path, how=explained)
        case ["lesson"] if isinstance(view, GameView) and view.has_lesson:
            visit.visitor.check_thinking(view.rules)
            return Slow(partial(_lesson, view), visit.refuse, is_awaited=False)
        case ["review"] if view.can_review or session.activity == "retry":
            return _review(board, view.game, view.secret, len(earlier))
        case ["review"]:
            raise IllegalError("This game cannot be reviewed until it is over.")
        case ["review", text] if number := _number(text, len(earlier)):
            record = earlier[number - 1]
            return _review(board, record.game, record.shown_secret, number - 1)
        case ["codes", text] if isinstance(session, ReviewSession) and view.review:
            if text == "0" or _number(text, view.row_count):
                return Slow(partial(_codes_page, board, session, int(text)), visit.refuse)
        case ["retry", text] if isinstance(session, ReviewSession) and view.review:
            if row := _number(text, view.row_count):
                return new_board(visit, session.retry(row), back=board.path)
    raise NoSuchPlaceError("There is no such page.")


def journal_path(record: JournalRecord) -> str:
    return f"/board/{record.key}"


def _open_board(visit: Visit, key: str, words: Sequence[str]) -> Response | Slow | None:
    """The answer of the board with that key, if the visitor has one."""

    def answer(opened: OpenBoard) -> Response | Slow:
        record = opened.journal.record
        if visit.is_post and visit.nonce in opened.forms_done:
            return visit.redirect(journal_path(record))
        back = record.opening.get("back", "")
        own = _OwnBoard(visit, opened.journal.session, journal_path(record), back, opened=opened)
        return answer_at(own, words)

    def restore(record: JournalRecord, control: Control) -> Response | Slow:
        return answer(visitor.keep(OpenBoard(Journal.restore(visitor.player(), record, control))))

    visitor = visit.visitor
    if opened := visitor.board_in_memory(key):
        return answer(opened)
    if not KEY.fullmatch(key):
        return None
    old_file = visitor.folder / "boards" / f"{key}.jsonl"
    if (stored := visitor.history.journal(key) or read_journal_file(old_file)) is None:
        return None
    if stored.opening.get("activity") == GameSession.activity:  # it has no commands to repeat
        return restore(stored, Control())
    return Slow(partial(restore, stored), visit.refuse)


def _number(text: str, most: int) -> int | None:
    return next((number for number in range(1, most + 1) if str(number) == text), None)


def _lesson(view: GameView, control: Control) -> Response:
    return HTMLResponse(render("board/lesson.html", lesson=view.lesson(control), rules=view.rules))


def _review(board: Board, game: Game, secret: str | None, position: int) -> Response | Slow:
    """A game that is in the history has an address of its own. `position` is in its series."""
    if board.session.activity == "retry":
        return board.visit.redirect(board.back or "/")
    if isinstance(board, _OwnBoard) and (number := _stored_number(board, position)):
        origin = f"/from/{board.opened.journal.record.key}" if board.opened else ""
        return board.visit.redirect(f"{GAMES_PATH}/{number}{origin}")
    session = ReviewSession(game, secret, Circumstances.of(board.session.view, position))
    return new_board(board.visit, session, back=board.path)


def _stored_number(board: Board, position: int) -> int | None:
    session, history = board.session, board.visit.visitor.history
    if isinstance(view := session.view, DrillView) and view.past_game:
        return view.past_game.number
    if isinstance(session, GameSession) and history.is_saved:
        return history.strict.number_of(session.key, position)
    return None


def _codes_page(board: Board, review: ReviewSession, played: int, control: Control) -> Response:
    left = review.codes_left(played, control)
    return board.visit.page("codes_left.html", back=board.path, view=review.view, left=left)


def _check_length(record: JournalRecord) -> None:
    """The length of a journal sets the time that its board takes to come back."""
    commands = record.commands
    if len(commands) >= limits.BOARD_COMMANDS or len(repr(commands)) >= limits.BOARD_CHARACTERS:
        raise RefusedError(
            HTTPStatus.INSUFFICIENT_STORAGE,
            "This board has taken all the moves that it can. Start a new one from the menu.",
        )


def _read_command(form: Mapping[str, str]) -> Command:
    """A score may come in parts, as score0 and score1."""
    if (kind := COMMANDS.get(form.get("do", ""))) is None:
        raise MalformedError("That form names no command that I know.")
    parts = [part for name, part in form.items() if name.startswith("score")]
    separator = "," if all(map(str.isdecimal, parts)) else ""
    given = {**form, "score": separator.join(parts)}
    sent = {name: given.get(name, "") for name in getattr(kind, "__match_args__", ())}
    longest = limits.BOX_CHARACTERS if kind is ChooseBoard else limits.COMMAND_CHARACTERS
    if any(len(text) > longest for text in sent.values()):
        raise TooLargeError(f"That is too long for one move: the limit is {longest:,} characters.")
    arguments: dict[str, object] = {**sent}
    for name in sent.keys() & {"row", "number"}:
        if not (sent[name].isdecimal() and len(sent[name]) <= _LONGEST_NUMBER):
            raise MalformedError("A row or a page is given by its number.")
        arguments[name] = int(sent[name])
    if "teaches" in sent:
        arguments["teaches"] = sent["teaches"] == "yes"
    if kind is PlayOn:  # an empty row plays nothing, and no row at all plays the last try
        arguments["code"] = form.get("code")
    return kind(**arguments)


def position_of(view: View, steps: int = 0) -> str:
    """A form counts only for the position that it was made in.

    `steps` counts whatever else has moved the session on, such as a hint.
    """
    rows = view.game.rows
    return digest(view.heading, view.awaiting, view.rules.symbols, rows, view.pending, steps)


def digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]
