"""`keypeg learn`."""

import click

from keypeg.cli.front_end import front_end, front_end_options, local_player
from keypeg.cli.options import seed_option
from keypeg.play.sessions.lesson.session import LessonSession


@click.command("learn")
@seed_option
@front_end_options
def command(seed: int | None, plain: bool, texts: str | None) -> None:
    """Learn to play in five minutes, and win your first game.

    \b
    Example:
      keypeg learn
    """
    player = local_player(texts)
    player.stop_offering_lesson()
    front_end(plain).play(player, LessonSession(seed))
