"""`keypeg score`."""

import json

import click

from keypeg.cli.board import CommandWithRules, board_options
from keypeg.cli.options import always_plain_option, json_option
from keypeg.core.notation.codes import parse_guess, parse_secret
from keypeg.core.rules import Rules


@click.command("score", cls=CommandWithRules)
@click.argument("secret")
@click.argument("guess")
@json_option
@always_plain_option
@board_options
def command(rules: Rules, secret: str, guess: str, as_json: bool) -> None:
    """Print the score that SECRET gives to GUESS.

    \b
    Examples:
      keypeg score 1234 1122            prints 11: one exact, one misplaced
      keypeg score --preset zx 123 321  prints 31: three right, one in place
    """
    score = rules.score(parse_secret(rules, secret), parse_guess(rules, guess))
    click.echo(json.dumps({"score": score}) if as_json else rules.feedback_rule.write(score))
