"""Putting wrong scores right: what a person is asked and offered, and what a secret shows."""

from typing import TYPE_CHECKING

from keypeg.coach.wording import spoken_pegs
from keypeg.core.sentences import say
from keypeg.game import Game
from keypeg.play.display.vocabulary import reworded
from keypeg.reading.codes import parse_guess, parse_secret

if TYPE_CHECKING:
    from keypeg.coach.repairs import Contradiction, Repair

SECRET_INSTRUCTION = "Set the secret code, and I will name any wrong scores."


def fix_instruction(row: int) -> str:
    return f"Give row {row} its true score."


def repair_label(contradiction: "Contradiction", repair: "Repair") -> str:
    """As `Row 2: 11, not 20`. People know a row of a list by its word."""
    rules, (guess, given) = contradiction.rules, contradiction.rows[repair.row - 1]
    write = rules.feedback_rule.write
    word = f"{guess} " if rules.codes else ""
    return f"Row {repair.row}: {word}{write(repair.score)}, not {write(given)}"


def corrected(game: Game, typed_secret: str) -> tuple[Game, list[str]]:
    """The game with the scores that this secret gives, and sentences that name each change."""
    rules = game.rules
    # Any legal word may have been thought of, even one that the list of secrets lacks.
    wrong = game.broken_rows((parse_guess if rules.codes else parse_secret)(rules, typed_secret))
    if not wrong:
        return game, [reworded(rules, "Every score is right for that code.")]
    notes = [
        say(
            f"Row {number} was wrong: {spoken_pegs(rules, truth.guess)} scores "
            f"{rules.as_keys(truth.score)}, not {rules.as_keys(game.rows[number - 1].score)}."
        )
        for number, truth in wrong.items()
    ]
    for number in reversed(wrong):  # last first, as a winning score drops the rows after it
        game = game.fix(number, wrong[number].score)
    return game, [
        *notes,
        reworded(rules, "I have put that right, and will not use your code to guess."),
    ]
