"""`keypeg learn`."""

import click

from keypeg.cli.front_end import front_end, local_player, plain_option
from keypeg.cli.options import seed_option
from keypeg.play.sessions.lesson.session import LessonSession


@click.command("learn")
@seed_option
@plain_option
def command(seed: int | None, plain: bool) -> None:
    """Learn to play in five minutes, and win your first game.

    \b
    Example:
      keypeg learn
    """
    player = local_player()
    player.stop_offering_lesson()
    front_end(plain).play(player, LessonSession(seed))
