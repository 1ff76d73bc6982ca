"""A match by invitation: making one, joining it by its link, and playing it from two browsers.

Each match is a small history file of its own, in its host's folder. Every request reads it afresh.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from starlette.responses import PlainTextResponse, Response

from keypeg.core.errors import KeypegError
from keypeg.core.text import counted
from keypeg.history.records import SeriesRecord
from keypeg.history.store import ChangedElsewhereError
from keypeg.play.display.boards import short_title
from keypeg.play.display.vocabulary import game_name
from keypeg.play.forgiving_history import ForgivingHistory
from keypeg.play.invitations import Invitation
from keypeg.play.menus.forms import invitation_fields
from keypeg.play.series import terms_line
from keypeg.play.sessions.commands import Command, Leave, PlayAgain
from keypeg.play.sessions.seat import SeatSession
from keypeg.ui.web import limits
from keypeg.ui.web.form_pages import answer_form
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.session_pages import Board, answer_at, digest, position_of
from keypeg.ui.web.visit import Slow, Visit
from keypeg.ui.web.visitors import KEY, OWNER, Visitor, WebPlayer

_MATCHES = "matches by invitation"
_FINISHED_LISTED = 5
_NO_SUCH_MATCH = "There is no such match. Ask for a new invitation."


class ListedMatch(NamedTuple):
    path: str
    standing: str
    detail: str
    is_unfinished: bool = True
    is_own_turn: bool = False


@dataclass
class _SeatBoard(Board):
    session: SeatSession
    host: Visitor = field(kw_only=True)

    @property
    def position(self) -> str:
        return position_of(self.session.view, self.session.plan.replays)

    @property
    def news(self) -> str:
        """A rematch that is asked for is news, but makes no form stale: both may ask at once."""
        view = self.session.view
        return digest(self.position, view.standing, view.instruction, view.notes)

    @property
    def game_identity(self) -> str:
        return digest(super().game_identity, self.session.plan.replays)

    def _check_room(self, command: Command) -> None:
        if isinstance(command, PlayAgain):
            self.host.check_room()


def invite(visit: Visit, *, words: bool = False) -> Response:
    matches = _own_matches(visit)
    finished = [each for each in matches if not each.is_unfinished]
    return answer_form(
        visit,
        partial(invitation_fields, words=words),
        "invite.html",
        lambda: _create(visit, words) if "start" in visit.form else visit.path,
        back="/play/word-games" if words else "/play/friends",
        rules=visit.player.settings.playing(words).rules,
        boards={
            short_title(visit.player.settings.rules): "/play/invite",
            short_title(visit.player.settings.for_words.rules): "/play/word-games/invite",
        },
        matches=[each for each in matches if each not in finished[_FINISHED_LISTED:]],
    )


def match(visit: Visit) -> Response | Slow:
    host, key = visit.request.path_params["host"], visit.request.path_params["key"]
    if not (invitation := _find(visit, host, key)):
        raise RefusedError(HTTPStatus.NOT_FOUND, _NO_SUCH_MATCH)
    side, path = invitation.side_of(visit.browser), _path(host, key)
    if invitation.is_full and side is not None and side not in invitation.left:
        session = SeatSession(invitation, side)
        answer = _at_seat(_SeatBoard(visit, session, path, host=visit.register.visitor(host)))
        if visit.is_post and (session.view.outcome or visit.form.get("do") == Leave.__name__):
            _copy_games(visit, host, key)
        return answer
    if visit.words == ["position"]:
        return PlainTextResponse(_news(invitation))
    if invitation.is_cancelled or side in invitation.left:
        return visit.page("invitation_over.html", invitation=invitation, side=side, path=path)
    if visit.words:
        raise RefusedError(HTTPStatus.FORBIDDEN, "You have no game in this match.")
    if invitation.is_full:
        raise RefusedError(HTTPStatus.FORBIDDEN, "This match already has its two players.")
    return _joining(visit, invitation, host, key) if side is None else _waiting(visit, invitation)


def unfinished_matches(visit: Visit) -> list[ListedMatch]:
    return [each for each in _own_matches(visit) if each.is_unfinished]


def _own_matches(visit: Visit) -> list[ListedMatch]:
    """Those that this visitor has not left. Any that wait for them come first."""
    return sorted(_listed(visit), key=lambda each: (not each.is_own_turn, not each.is_unfinished))


def _listed(visit: Visit) -> Iterator[ListedMatch]:
    for host, key in visit.player.history.setting(_MATCHES) or []:
        # A match that cannot be read just now keeps no page from showing.
        with suppress(KeypegError):
            invitation, path = _find(visit, host, key), _path(host, key)
            side = invitation.side_of(visit.browser) if invitation else None
            if not invitation or side is None or side in invitation.left:
                continue
            if invitation.is_full:
                view = SeatSession(invitation, side).view
                detail = f"Match with {view.other}"
                yield ListedMatch(path, view.standing, detail, view.is_unfinished, view.is_own_turn)
            else:
                yield ListedMatch(path, "Your invitation", "Waiting for a friend to join")


def _at_seat(board: _SeatBoard) -> Response | Slow:
    visit, view = board.visit, board.session.view
    if visit.words == ["position"]:  # a page asks for this, and loads itself again when it changes
        return PlainTextResponse(board.news)
    # A player may leave whatever the other has just done, so this form is never stale.
    if visit.is_post and visit.form.get("do") == Leave.__name__:
        if view.is_unfinished:
            board.session.do(Leave())
        return visit.redirect("/" if view.is_unfinished else board.path)
    if visit.words == ["leave"] and view.is_unfinished:
        return visit.page("leaving.html", view=view, back=board.path)
    # A form to join was sent twice, or one to cancel came after the friend had joined.
    if visit.words == ["leave"] or (visit.is_post and "do" not in visit.form):
        return visit.redirect(board.path)
    return answer_at(board, visit.words)


def lacks_games_of_matches(visit: Visit) -> bool:
    """A match that an earlier release stored is in its own file alone."""
    matches = visit.player.history.setting(_MATCHES) or []
    return any(whose.name == visit.name for each in matches for whose, _ in _copies(visit, *each))


def copy_games_of_matches(visit: Visit) -> None:
    for host, key in reversed(visit.player.history.setting(_MATCHES) or []):
        _copy_games(visit, host, key)


def _copy_games(visit: Visit, host: str, key: str) -> None:
    """A game that has ended joins the past games of both players, even one who is away."""
    for player, copy in _copies(visit, host, key):
        with suppress(RefusedError, ChangedElsewhereError):
            player.check_room()
            player.history.save(copy)


def _copies(visit: Visit, host: str, key: str) -> Iterator[tuple[Visitor, SeriesRecord]]:
    with suppress(KeypegError):  # a match that cannot be read just now is copied another time
        if not ((invitation := _find(visit, host, key)) and invitation.is_full):
            return
        # A seat is held by a browser, which is the guest of that name unless it is the owner's.
        for side, name in [(0, host), (1, invitation.seats[1].holder), (1, OWNER)]:
            player = visit.register.visitor(name)
            has_joined = [host, key] in (player.history.setting(_MATCHES) or [])
            if has_joined and (copy := invitation.copy_for(side, player.history, key)):
                yield player, copy


def _waiting(visit: Visit, invitation: Invitation) -> Response:
    """The host is shown the link to pass on."""
    if visit.is_post and "cancel" in visit.form:
        invitation.leave(0)
        return visit.redirect(visit.path)
    name, link = invitation.seats[0].name, visit.site.address + visit.path
    message = f"{name} invites you" if name else "I invite you"
    return visit.page(
        "invitation.html",
        link=link,
        message=f"{message} to a match of {game_name(invitation.plan.rules)}:\n{link}",
        news=_news(invitation),
    )


def _joining(visit: Visit, invitation: Invitation, host: str, key: str) -> Response:
    """Anyone else may take the empty seat."""
    error, terms = None, invitation.plan.terms
    if visit.is_post:
        try:
            _take_seat(visit, invitation, host, key)
            return visit.redirect(visit.path)
        except KeypegError as refusal:
            error = refusal
    return visit.page(
        "join.html",
        error,
        invitation=invitation,
        rounds=counted(terms.rounds, "round"),
        terms=terms_line(terms, invitation.plan.rules),
        name=visit.form.get("name", visit.player.settings.name or ""),
    )


def _news(invitation: Invitation) -> str:
    """For someone who is not at the board. It tells nothing of the games."""
    return "closed" if invitation.is_full or invitation.is_cancelled else "waiting"


def _create(visit: Visit, words: bool) -> str:
    """The form's nonce is the key, so a form that is sent twice makes one invitation."""
    host, key = visit.visitor, visit.nonce
    if not Invitation.read(_keeper(host, key)):
        host.check_room()
        invitation = Invitation.new(_keeper(host, key), visit.player.settings.playing(words))
        _take_seat(visit, invitation, host.name, key)
        _remove_stalest(_file(host, key).parent)
    return _path(host.name, key)


def _remove_stalest(folder: Path) -> None:
    with suppress(OSError):
        files = sorted(folder.glob("*.sqlite3"), key=lambda file: file.stat().st_mtime)
        for file in files[: -limits.INVITATIONS]:
            file.unlink()


def _take_seat(visit: Visit, invitation: Invitation, host: str, key: str) -> None:
    player = visit.player
    seat = invitation.seat(visit.browser, visit.form.get("name", "")).seats[-1]
    player.change_settings(replace(player.settings, name=seat.name))
    player.history.change_setting(
        _MATCHES, lambda matches: [[host, key], *(matches or [])][: limits.INVITATIONS]
    )


def _find(visit: Visit, host: str, key: str) -> Invitation | None:
    visitor = visit.register.host_of_invitation(host)
    return Invitation.read(_keeper(visitor, key)) if visitor and KEY.fullmatch(key) else None


def _keeper(host: Visitor, key: str) -> WebPlayer:
    return WebPlayer(ForgivingHistory(_file(host, key)))


def _file(host: Visitor, key: str) -> Path:
    return host.folder / "matches" / f"{key}.sqlite3"


def _path(host: str, key: str) -> str:
    return f"/match/{host}-{key}"
