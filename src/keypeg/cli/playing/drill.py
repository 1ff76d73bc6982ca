"""`keypeg drill`."""

import click

from keypeg.cli.board import CommandWithRules, board_options, board_was_given
from keypeg.cli.front_end import front_end, front_end_options, local_player
from keypeg.cli.options import seed_option
from keypeg.core.rules import Rules


@click.command("drill", cls=CommandWithRules)
@click.option("--count", type=click.IntRange(1, 1_000_000), metavar="N", help="How many drills.")
@seed_option
@board_options
@front_end_options
def command(
    rules: Rules, count: int | None, seed: int | None, plain: bool, texts: str | None
) -> None:
    """Practise on your past mistakes, and on new ones like them.

    Each drill asks for one guess, grades it, and says why. Board options keep it to that board.

    \b
    Examples:
      keypeg drill
      keypeg drill --preset original --count 5 --seed 1
    """
    from keypeg.play.sessions.drill.session import DrillSession

    player = local_player(texts)
    session = DrillSession(player, rules if board_was_given() else None, seed, count)
    front_end(plain).play(player, session)
