"""Turning a code of the player's own into a challenge that a friend can play."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from keypeg.core.errors import IllegalError
from keypeg.core.rules import Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.engine.control import Control
from keypeg.formats.game_id import check_has_game_id
from keypeg.game import Game
from keypeg.play.display.boards import code_line, secret_advice
from keypeg.play.display.narration import Copyable, Paragraph
from keypeg.play.display.vocabulary import reworded
from keypeg.play.player import Player
from keypeg.play.player_names import read_name
from keypeg.play.sessions.commands import Command, GiveName, GiveSecret, PlayAgain
from keypeg.play.sessions.session import Awaiting, Opening, Session, Transition, View
from keypeg.play.sharing import Challenge
from keypeg.reading.codes import parse_guess, parse_secret

NAME_LABEL = "Your name"
NAME_ADVICE = "Your friend will see this name. You may leave it empty."


class _State(NamedTuple):
    sender: str | None  # None until the player has been asked
    secret: str | None = None


@dataclass(frozen=True, kw_only=True)
class ChallengeView(View):
    signed_id: str = ""


class ChallengeSession(Session[_State, ChallengeView]):
    """No game is stored in the history. The sender's name is kept in the settings."""

    activity = "challenge"

    def __init__(self, player: Player, rules: Rules, sender: str | None) -> None:
        check_has_game_id(rules)
        self._player, self._rules, self._first_sender = player, rules, sender
        super().__init__(_State(sender))

    @property
    def opening(self) -> Opening:
        return {"rules": self._rules.to_json(), "sender": self._first_sender}

    def is_slow(self, command: Command) -> bool:
        return False

    def _apply(self, state: _State, command: Command, control: Control | None) -> _State:
        match command:
            case GiveSecret(code):
                return state._replace(secret=_read_secret(self._rules, code))
            case GiveName(name):
                return state._replace(sender=read_name(name))
        return state._replace(secret=None)

    def _record(self, transition: Transition[_State]) -> None:
        if isinstance(transition.command, GiveName):
            player = self._player
            player.change_settings(replace(player.settings, name=transition.after.sender))

    def _describe(self, state: _State) -> ChallengeView:
        view = ChallengeView(
            heading="Challenge a friend",
            awaiting=Awaiting.SECRET,
            allowed=frozenset([GiveSecret]),
            game=Game(self._rules),
            row_count=self._rules.guesses,
            instruction=reworded(self._rules, "Set a code for your friend to break."),
            narration=(Paragraph(code_line(self._rules)),),
            secret=state.secret,
        )
        if state.secret is None:
            return view
        if state.sender is None:
            return replace(
                view,
                awaiting=Awaiting.NAME,
                allowed=frozenset([GiveName]),
                instruction="Who is it from?",
                narration=(Paragraph(NAME_ADVICE),),
            )
        challenge = Challenge(self._rules, state.secret, state.sender)
        message = challenge.message(self._player.site)
        return replace(
            view,
            awaiting=Awaiting.NOTHING,
            allowed=frozenset([PlayAgain]),
            instruction="",
            narration=(Paragraph("Send this to your friend:", "strong"), Copyable(message)),
            repeats_as="challenge",
            share=message,
            signed_id=challenge.signed_id,
        )


def _read_secret(rules: Rules, typed: str) -> str:
    if rules.has_packaged_lists and (word := parse_guess(rules, typed)) not in rules.secret_space:
        raise IllegalError(say(f"{as_pegs(word)} cannot be the secret.", secret_advice(rules)))
    return parse_secret(rules, typed)
