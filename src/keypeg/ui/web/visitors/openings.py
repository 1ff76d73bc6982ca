"""How a session was opened, as JSON from which the same session can be opened again."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from keypeg.core.game import game_of
from keypeg.core.rules import Rules
from keypeg.core.scores import Row, score_from_json
from keypeg.engine.control import Control
from keypeg.play.player import Player
from keypeg.play.series.plan import Plan
from keypeg.play.sessions.base import AnySession, Session
from keypeg.play.sessions.commands import Think
from keypeg.play.sessions.drill.session import DrillSession
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.sessions.review import ReviewSession
from keypeg.play.settings import Settings
from keypeg.ui.web.menu import destination_of

Opening: TypeAlias = dict[str, Any]


def opening_of(session: AnySession, player: Player, words: Sequence[str] = ()) -> Opening:
    """The opening of a session to which those words led this player from the menu."""
    if isinstance(session, GameSession):
        return game_opening(session)
    if isinstance(session, ReviewSession):
        game = session.view.game
        return {"rules": game.rules.to_json(), "rows": game.rows, "secret": session.secret}
    # Drills come from the games that had been played by then, however many have followed.
    source = (
        {"games": session.game_numbers} if isinstance(session, DrillSession) else {"words": words}
    )
    return {**source, "settings": player.settings.to_json(), "seed": player.seed}


def game_opening(session: GameSession) -> Opening:
    """The history has a game's moves. Its plan serves until the first of them is made."""
    return {"series": session.key, "plan": session.plan.to_json()}


def retry_opening(review: Opening, row: int) -> Opening:
    return {**review, "retry": row}


def reopen(opening: Opening, player: Player, control: Control) -> AnySession:
    if "series" in opening:
        stored, plan = player.history.series(opening["series"]), Plan.from_json(opening["plan"])
        return GameSession(player, stored) if stored else GameSession.start(player, plan)
    if "settings" in opening:
        as_it_was = player.with_settings(Settings.from_json(opening["settings"]), opening["seed"])
        if "games" in opening:
            return DrillSession(as_it_was, None, as_it_was.seed, game_numbers=opening["games"])
        session = destination_of(opening["words"], as_it_was)
        assert isinstance(session, Session)
        return session
    rows = tuple(Row(guess, score_from_json(score)) for guess, score in opening["rows"])
    review = ReviewSession(game_of(Rules.from_json(opening["rules"]), rows), opening["secret"])
    if "retry" not in opening:
        return review
    review.do(Think(), control)
    return review.retry(opening["retry"])
