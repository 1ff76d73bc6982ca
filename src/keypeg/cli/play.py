"""The commands that play a game: break, make, match, daily, resume and challenge."""

import json
import sys
from functools import partial
from random import SystemRandom
from typing import Any, get_args

import click
from click.core import ParameterSource

from keypeg.cli.board_options import board_options, board_was_given, hard_play_options
from keypeg.cli.front_end import front_end, front_end_options, local_player
from keypeg.cli.options import (
    OWN_OPTIONS,
    Decorator,
    SectionedCommand,
    StrategyName,
    always_plain_option,
    json_option,
    option,
    seed_option,
    strategy_option,
    was_given,
)
from keypeg.core.errors import KeypegError
from keypeg.core.roles import Kind, Role
from keypeg.core.rules import PRESETS, Rules
from keypeg.core.text import MAX_LINE, tidy
from keypeg.formats.game_id import check_has_game_id, game_id
from keypeg.history.records import Daily
from keypeg.play.player_names import read_name
from keypeg.play.series import First, Opponent, Plan, Points, Terms
from keypeg.play.sessions.game import GameSession
from keypeg.play.sharing import Challenge
from keypeg.reading.codes import code_form, parse_secret
from keypeg.ui.status import STATUS
from keypeg.ui.streams import echo, is_console, warn

_assist_option = option(
    "--assist", is_flag=True, help="Say when a guess contradicts a row, before it is played."
)
_strategy_option = strategy_option("How the computer guesses", StrategyName(), default="auto")


def _play(plan: Plan, plain: bool, texts: str | None) -> None:
    player = local_player(texts)
    session = GameSession.start(player, plan)
    front_end(plain).play(player, session)


@click.command("break", cls=SectionedCommand)
@_assist_option
@option("--ladder", is_flag=True, help="Add a peg after each broken code.")
@option("--evil", is_flag=True, help="Face a codemaker that never settles on a code.")
@option("--game", metavar="ID", help="Play the game id that a friend sent.")
@option("--secret", metavar="CODE", help="Break this code, and not a random one.")
@seed_option
@board_options
@front_end_options
def break_command(
    rules: Rules,
    assist: bool,
    ladder: bool,
    evil: bool,
    game: str | None,
    secret: str | None,
    seed: int | None,
    plain: bool,
    texts: str | None,
) -> None:
    """Break the computer's code.

    \b
    Examples:
      keypeg break                     4 pegs of 8 colours
      keypeg break --symbols RGBYOP    6 colours, by their initials
      keypeg break --preset words      Words, which plays like Wordle
      keypeg break --preset zx         ZX Master Mind
    """
    if evil and (ladder or secret is not None or game is not None):
        raise click.UsageError("--evil cannot go with --secret, --game or --ladder.")
    sender = ""
    if game is not None:
        if secret is not None or board_was_given():
            raise click.UsageError("A game id holds the board and the secret: give neither.")
        rules, secret, sender = Challenge.read(game)
    plan = Plan(
        rules=rules,
        kind=Kind.LADDER if ladder else Kind.SINGLE,
        role=Role.EVIL if evil else Role.BREAK,
        secret=None if secret is None else parse_secret(rules, secret),
        seed=seed,
        assist=assist,
        fixed_guesses=was_given("guesses"),
        is_challenge=game is not None,
        sender=sender,
    )
    _play(plan, plain, texts)


@click.command("make", cls=SectionedCommand)
@_strategy_option
@seed_option
@board_options
@front_end_options
def make_command(
    rules: Rules, strategy: str, seed: int | None, plain: bool, texts: str | None
) -> None:
    """Make a code, and score the computer's guesses.

    \b
    Examples:
      keypeg make
      keypeg make --preset bulls --strategy random
    """
    _play(Plan(rules, role=Role.MAKE, strategy=strategy, seed=seed), plain, texts)


def _term_option(
    name: str, help_text: str, choices: tuple[str, ...] = (), section: str = OWN_OPTIONS
) -> Decorator:
    """The option for one field of a match's `Terms`: one of the choices, or else a number."""
    return option(
        f"--{name.replace('_', '-')}",
        type=click.Choice(choices, case_sensitive=False) if choices else int,
        metavar=None if choices else "N",
        default=getattr(Terms, name),
        show_default=True,
        help=help_text,
        section=section,
    )


_points_option = partial(_term_option, section="Points")


@click.command("match", cls=SectionedCommand)
@_term_option("rounds", "Rounds, in each of which both sides break a code.")
@_term_option("against", "The other side.", get_args(Opponent))
@option("--names", nargs=2, metavar="YOU FRIEND", help="Play a second person, with these names.")
@_term_option("first", "Who breaks first.", get_args(First))
@_points_option(
    "points", "The fewest guesses win, or the most points as codemaker.", get_args(Points)
)
@_points_option("penalty", "Added to the guess limit for an unbroken code.")
@_points_option("bonus", "Taken off for a code that is broken quickly.")
@_points_option("bonus_within", "The guesses within which the bonus is earned.")
@_assist_option
@_strategy_option
@seed_option
@board_options
@front_end_options
def match_command(
    rules: Rules,
    names: tuple[str, str] | None,
    strategy: str,
    assist: bool,
    seed: int | None,
    plain: bool,
    texts: str | None,
    **terms: Any,
) -> None:
    """Play rounds with the roles exchanged, and keep the score.

    \b
    Examples:
      keypeg match --rounds 3
      keypeg match --names Ada Bo
      keypeg match --against human --points maker --bonus 1
    """
    if names:
        source = click.get_current_context().get_parameter_source("against")
        if terms["against"] == "computer" and source != ParameterSource.DEFAULT:
            raise click.UsageError("--names cannot go with --against computer.")
        terms |= {"against": "human", "players": tuple(map(read_name, names))}
    plan = Plan(
        rules, Kind.MATCH, terms=Terms(**terms), strategy=strategy, seed=seed, assist=assist
    )
    _play(plan, plain, texts)


@click.command("daily", cls=SectionedCommand)
@option("--date", metavar="YYYY-MM-DD", help="Play a past day's code, outside the daily streak.")
@option("--calendar", is_flag=True, help="Show how each day went, and choose one to play.")
@option(
    "--preset",
    type=click.Choice([daily.preset for daily in Daily], case_sensitive=False),
    default=Daily.CODE.preset,
    show_default=True,
    help="The board. Each has its own code, streak and calendar.",
)
@hard_play_options
@_assist_option
@front_end_options
def daily_command(
    date: str | None,
    calendar: bool,
    preset: str,
    assist: bool,
    plain: bool,
    texts: str | None,
    **hard_play: Any,
) -> None:
    """Break today's code: the same for everyone, and one try.

    A day that you have finished shows its result again.

    \b
    Examples:
      keypeg daily
      keypeg daily --preset words
      keypeg daily --date yesterday
      keypeg daily --calendar
    """
    from keypeg.play.menus.daily_calendar import Calendar, read_date

    player = local_player(texts)
    day = player.today if date is None else read_date(tidy(date), player.today)
    rules = PRESETS[preset].vary(**hard_play)
    if calendar:
        Plan.daily(day, rules).check(player.today)
        front_end(plain).play(player, Calendar(player, day, assist, rules))
    else:
        session = GameSession.start(player, Plan.daily(day, rules, assist=assist))
        front_end(plain).play(player, session)


@click.command("resume")
@option(
    "--strategy",
    type=StrategyName(),
    metavar="FILE.py:NAME",
    expose_value=False,
    help="Load the strategy that the game was started with, written as it was then.",
)
@front_end_options
def resume_command(plain: bool, texts: str | None) -> None:
    """Go on with the latest unfinished game, match or ladder.

    If there is none, a puzzle, the assistant or the lesson goes on. The main menu lists them all.

    \b
    Example:
      keypeg resume
    """
    from keypeg.play.menus.unfinished import NOTHING_TO_RESUME, to_resume, unfinished

    player = local_player(texts)
    if latest := to_resume(unfinished(player)):
        front_end(plain).play(player, latest.open(player))
        return
    for warning in player.history.take_warnings():
        warn(warning)
    echo(NOTHING_TO_RESUME)


@click.command("challenge", cls=SectionedCommand)
@click.argument("secret", required=False)
@option("--name", default="", metavar="NAME", help="Print a message that says who it is from.")
@json_option
@always_plain_option
@board_options
def challenge_command(rules: Rules, secret: str | None, name: str, as_json: bool) -> None:
    """Print a game id with which a friend can try to break your code.

    With no SECRET, you are asked for one, unseen. An empty answer draws one at random.

    \b
    Examples:
      keypeg challenge 3632
      keypeg challenge 3632 --name Sam
      keypeg challenge --symbols RGBYOP
    """
    check_has_game_id(rules)
    sender = read_name(name)
    if secret is None and not (secret := _ask_secret(rules)):
        warn("No secret was given, so one is drawn at random.")
        secret = rules.secret_space.draw(SystemRandom())
    challenge = Challenge(rules, parse_secret(rules, secret), sender)
    identity, message = game_id(rules, challenge.secret), "\n".join(challenge.message())
    if as_json:
        echo(json.dumps({"id": identity} | ({"message": message} if sender else {})))
    elif sender:
        echo(message)
    else:
        echo(identity)
        if is_console(sys.stdout):
            warn(f"Your friend plays it with: {challenge.way_to_play()}")


@STATUS.waiting()
def _ask_secret(rules: Rules) -> str:
    """The secret is asked for beside standard output, which holds the id alone."""
    if not is_console(sys.stdin):
        return tidy(sys.stdin.readline(MAX_LINE + 1))
    from getpass import getpass

    while True:
        try:
            typed = tidy(getpass(f"Your secret, {code_form(rules, 'secret')} (unseen)> "))
            if typed.lower() == "quit":
                raise EOFError
            if typed.lower() != "help":
                return typed and parse_secret(rules, typed)
            warn("Type a code, or press Enter for a random one, or type quit.")
        except KeypegError as refusal:
            warn(str(refusal))
        except EOFError:
            raise click.exceptions.Exit from None
