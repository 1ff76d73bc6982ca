"""Which words a review counts as possible, where a player cannot know the list of secrets.

Each row is graded on one board: the secrets, and the rarer words that the player may have had in
mind by then. So perfect play by the secrets costs nothing, whatever the answer turns out to be.
"""

from collections.abc import Sequence

from keypeg.coach.rarer_words import Answers
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.control import Control
from keypeg.engine.position import Position

# With so few secrets left, a guess that does not fit makes sense only as a test of other words.
_LAST_SECRETS = 2


def is_list_unknown(rules: Rules, rows: Sequence[Row], secret: str | None) -> bool:
    """Nobody knows the packaged secrets. A given list is trusted, unless the game went off it."""
    if not rules.codes:
        return False
    if rules.has_packaged_secrets or any(row.guess not in rules.guess_space for row in rows):
        return True
    return secret not in rules.secret_space if secret else not Position(rules, rows).count


def boards_of_game(
    rules: Rules, rows: Sequence[Row], secret: str | None, control: Control | None
) -> list[Rules]:
    """The board of each row, and then that of the game's end."""
    answer = next((row.guess for row in rows if row.score == rules.feedback_rule.win), secret)
    board, boards = rules, []
    for played, guess in enumerate([*(row.guess for row in rows), answer]):
        board = board_for(board, rows[:played], guess, control, answer)
        boards.append(board)
    # A guess that tells nothing about its own words may have been about those of the next row.
    for played, row in reversed([*enumerate(rows)]):
        scores = Position(boards[played], rows[:played], control).split(row.guess)
        if len(scores) == 1 and rules.feedback_rule.win not in scores:
            boards[played] = boards[played + 1]
    return boards


def board_for(
    board: Rules,
    rows: Sequence[Row],
    guess: str | None,
    control: Control | None,
    answer: str | None = None,
) -> Rules:
    """The board of the last row, with the words that count from this guess on.

    The guess counts if it fits the rows. The likely rarer words count once no secret fits, or when
    the guess passes over the last secrets. An `answer` that no list has is the last resort.
    """
    board = board.with_guesses([guess] if guess else [])
    if not rows and guess != answer:  # every opening fits, and only the list itself has a book
        return board
    answers = Answers(board, rows, control)
    secrets = answers.secrets.codes()
    if guess in secrets:
        return board
    own = [guess] if guess in answers.rarer else []
    is_test = guess and not own and len(secrets) <= _LAST_SECRETS
    words = [*own, *answers.likely] if is_test or not secrets else own
    return board.with_secrets([answer] if answer and not (secrets or words) else words)
