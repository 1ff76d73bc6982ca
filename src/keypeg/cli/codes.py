"""The commands about one code: score and challenge."""

import json
import sys
from random import SystemRandom

import click

from keypeg.cli.options import CommandWithRules, always_plain_option, board_options, json_option
from keypeg.core.errors import KeypegError
from keypeg.core.notation.codes import code_form, parse_guess, parse_secret
from keypeg.core.rules import Rules
from keypeg.core.text import MAX_LINE, tidy
from keypeg.formats.game_id import check_has_game_id, game_id
from keypeg.ui.streams import is_console


@click.command("score", cls=CommandWithRules)
@click.argument("secret")
@click.argument("guess")
@json_option
@always_plain_option
@board_options
def score_command(rules: Rules, secret: str, guess: str, as_json: bool) -> None:
    """Print the score that SECRET gives to GUESS.

    \b
    Examples:
      keypeg score 1234 1122            prints 11: one exact, one misplaced
      keypeg score --preset zx 123 321  prints 31: three right, one in place
    """
    score = rules.score(parse_secret(rules, secret), parse_guess(rules, guess))
    click.echo(json.dumps({"score": score}) if as_json else rules.feedback_rule.write(score))


@click.command("challenge", cls=CommandWithRules)
@click.argument("secret", required=False)
@json_option
@always_plain_option
@board_options
def challenge_command(rules: Rules, secret: str | None, as_json: bool) -> None:
    """Print a game id with which a friend can try to break SECRET.

    With no SECRET, you are asked for one, unseen. An empty answer draws one at random.

    \b
    Examples:
      keypeg challenge 3632
      keypeg challenge --symbols RGBYOP
    """
    check_has_game_id(rules)
    if secret is None and not (secret := _ask_secret(rules)):
        click.echo("No secret was given, so one is drawn at random.", err=True)
        secret = rules.secret_space.draw(SystemRandom())
    identity = game_id(rules, parse_secret(rules, secret))
    click.echo(json.dumps({"id": identity}) if as_json else identity)
    if not as_json and is_console(sys.stdout):
        click.echo(f"Your friend plays it with: keypeg break --game {identity}", err=True)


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
            click.echo("Type a code, or press Enter for a random one, or type quit.", err=True)
        except KeypegError as refusal:
            click.echo(refusal, err=True)
        except EOFError:
            raise click.exceptions.Exit from None
