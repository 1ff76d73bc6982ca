"""Putting wrong scores right, once a person has shown the secret."""

from keypeg.coach.wording import spoken
from keypeg.core.game import Game
from keypeg.core.notation.codes import parse_secret


def corrected(game: Game, typed_secret: str) -> tuple[Game, list[str]]:
    """The game with the scores that this secret gives, and sentences that name each change."""
    rules, write = game.rules, game.rules.feedback_rule.write
    wrong = game.broken_rows(parse_secret(rules, typed_secret))
    if not wrong:
        return game, ["Every score is right for that code."]
    notes = [
        f"Row {number} was wrong: {spoken(rules, truth.guess)} scores {write(truth.score)}, "
        f"not {write(game.rows[number - 1].score)}."
        for number, truth in wrong.items()
    ]
    for number in reversed(wrong):  # last first, as a winning score drops the rows after it
        game = game.fix(number, wrong[number].score)
    return game, [*notes, "I have put that right, and go by the scores alone."]
