"""`keypeg puzzle`."""

import json
from itertools import islice
from random import Random

import click

from keypeg.cli.board import CommandWithRules, board_options
from keypeg.cli.front_end import front_end, front_end_options, local_player
from keypeg.cli.options import json_option, seed_option
from keypeg.coach.puzzles import LEVELS, puzzles
from keypeg.core.rules import Rules


@click.command("puzzle", cls=CommandWithRules)
@click.option(
    "--level", type=click.Choice(LEVELS, case_sensitive=False), default="medium", show_default=True
)
@click.option("--count", type=click.IntRange(1, 1_000_000), metavar="N", help="How many puzzles.")
@seed_option
@json_option
@board_options
@front_end_options
def command(
    rules: Rules,
    level: str,
    count: int | None,
    seed: int | None,
    as_json: bool,
    plain: bool,
    texts: str | None,
) -> None:
    """Name the one code that fits some scored rows.

    \b
    Examples:
      keypeg puzzle --level hard
      keypeg puzzle --json --count 30 --seed 1 > worksheet.jsonl
    """
    if as_json:
        for puzzle in islice(puzzles(rules, level, Random(seed)), count or 1):
            click.echo(json.dumps(puzzle.to_json()))
        return
    from keypeg.play.sessions.puzzle import PuzzleSession

    player = local_player(texts)
    front_end(plain).play(player, PuzzleSession(rules, level, seed, count, player))
