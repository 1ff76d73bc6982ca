"""The commands that teach the game and give practice: learn, rules, puzzle and drill."""

import json
import sys
from itertools import islice
from random import Random, SystemRandom

import click

from keypeg.cli.board_options import board_options, board_was_given
from keypeg.cli.front_end import front_end, front_end_options, local_player, texts_option
from keypeg.cli.options import (
    FILE,
    SectionedCommand,
    always_plain_option,
    json_option,
    option,
    seed_option,
)
from keypeg.coach.puzzles import LEVELS, MOST_ON_A_SHEET, SHEET_SEEDS, USUAL_ON_A_SHEET, puzzles
from keypeg.core.rules import Rules
from keypeg.core.text import counted
from keypeg.files import replacing
from keypeg.play.display.help_texts import MAIN_TOPICS, TOPICS, Texts
from keypeg.ui.line.console import conversation
from keypeg.ui.status import STATUS
from keypeg.ui.streams import echo, warn, write_utf8

_TOPIC_LIST = "\n".join(f"  {name:<12} {topic.description}" for name, topic in TOPICS.items())


@click.command("learn")
@seed_option
@front_end_options
def learn_command(seed: int | None, plain: bool, texts: str | None) -> None:
    """Learn to play in five minutes, and win your first game.

    \b
    Example:
      keypeg learn
    """
    from keypeg.play.sessions.lesson import LessonSession

    player = local_player(texts)
    player.stop_offering_lesson()
    front_end(plain).play(player, LessonSession(seed))


@click.command("rules", epilog=f"\b\nTopics:\n{_TOPIC_LIST}")
@click.argument("topic", required=False, shell_complete=lambda *typed: _topics_like(typed[-1]))
@texts_option
@always_plain_option
def rules_command(topic: str | None, texts: str | None) -> None:
    """Show the rules, and the other help screens.

    With no TOPIC, it shows the first three.

    \b
    Examples:
      keypeg rules
      keypeg rules zx
    """
    library = Texts(texts)
    pages = [page for name in ([topic] if topic else MAIN_TOPICS) for page in library.topic(name)]
    with conversation() as console:
        # Nothing follows the last page, so there is nothing to wait for.
        console.page_through([*pages[:-1], *(page._replace(waits=False) for page in pages[-1:])])
        if not topic:
            console.show("", "For one topic, run keypeg rules TOPIC:", _TOPIC_LIST)


def _topics_like(start: str) -> list[str]:
    return [name for name in TOPICS if name.startswith(start)]


@click.command("puzzle", cls=SectionedCommand)
@option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    default="medium",
    show_default=True,
    help="How hard the puzzles are.",
)
@option("--count", type=click.IntRange(1, 1_000_000), metavar="N", help="How many puzzles.")
@option(
    "--sheet",
    type=FILE,
    metavar="FILE.html",
    help=f"Write a sheet to print, with its answers: {USUAL_ON_A_SHEET} puzzles, "
    f"or a --count of up to {MOST_ON_A_SHEET}.",
)
@seed_option
@json_option
@board_options
@front_end_options
def puzzle_command(
    rules: Rules,
    level: str,
    count: int | None,
    sheet: str | None,
    seed: int | None,
    as_json: bool,
    plain: bool,
    texts: str | None,
) -> None:
    """Name the one code that fits some scored rows.

    \b
    Examples:
      keypeg puzzle --level hard
      keypeg puzzle --count 8 --sheet class.html
      keypeg puzzle --json --count 30 --seed 1 > puzzles.jsonl
    """
    if sheet is not None and as_json:
        raise click.UsageError("Give --sheet or --json. One --seed gives both the same puzzles.")
    if sheet is not None:
        _write_sheet(sheet, rules, level, count or USUAL_ON_A_SHEET, seed)
    elif as_json:
        with STATUS.control().doing("making puzzles", count or 0) as task:
            for puzzle in islice(puzzles(rules, level, Random(seed)), count or 1):
                echo(json.dumps(puzzle.to_json()))
                task.done += 1
    else:
        from keypeg.play.sessions.puzzle import PuzzleSession

        player = local_player(texts)
        front_end(plain).play(player, PuzzleSession(rules, level, seed, count, player))


def _write_sheet(path: str, rules: Rules, level: str, count: int, seed: int | None) -> None:
    from keypeg.ui.web.worksheet import Worksheet

    if path.lower().endswith(".pdf"):
        raise click.UsageError("Name the sheet FILE.html. A browser then prints it, also to PDF.")
    number = SystemRandom().randrange(SHEET_SEEDS) if seed is None else seed

    def page() -> str:
        return Worksheet.make(rules, level, count, number, STATUS.control()).as_file()

    if path == "-":
        write_utf8(sys.stdout)
        echo(page())
        return
    with replacing(path, "sheet") as file:
        file.write(page())
    warn(f"Wrote {counted(count, 'puzzle')} and the answers. To print, open {path} in a browser.")
    if seed is None:
        warn(f"To make this sheet again, add --seed {number}.")


@click.command("drill", cls=SectionedCommand)
@option("--count", type=click.IntRange(1, 1_000_000), metavar="N", help="How many drills.")
@seed_option
@board_options
@front_end_options
def drill_command(
    rules: Rules, count: int | None, seed: int | None, plain: bool, texts: str | None
) -> None:
    """Practise on your past mistakes, and on new ones like them.

    Each drill asks for one guess, grades it, and says why. Board options keep it to that board.

    \b
    Examples:
      keypeg drill
      keypeg drill --preset original --count 5 --seed 1
    """
    from keypeg.play.sessions.drill import DrillSession

    player = local_player(texts)
    session = DrillSession(player, rules if board_was_given() else None, seed, count)
    front_end(plain).play(player, session)
