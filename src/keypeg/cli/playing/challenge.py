"""`keypeg challenge`."""

import json
import sys
from random import SystemRandom

import click

from keypeg.cli.board import CommandWithRules, board_options
from keypeg.cli.options import always_plain_option, json_option
from keypeg.core.errors import KeypegError
from keypeg.core.notation.codes import code_form, parse_secret
from keypeg.core.rules import Rules
from keypeg.core.text import MAX_LINE, tidy
from keypeg.formats.game_id import check_has_game_id, game_id
from keypeg.ui.streams import is_console


@click.command("challenge", cls=CommandWithRules)
@click.argument("secret", required=False)
@json_option
@always_plain_option
@board_options
def command(rules: Rules, secret: str | None, as_json: bool) -> None:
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
