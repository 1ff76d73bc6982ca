"""The size limits of the exact search. This imports no NumPy, so that a refusal comes at once."""

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import GUESSES, Rules

MAX_SECRETS = 32_768
MAX_GUESSES = 1 << 20
# The table of scores has a byte for each secret and guess.
MAX_TABLE_BYTES = 1 << 30
# The most distinct estimates that a beam search can keep for one set.
MAX_BEAM_WIDTH = 256
# "No limit" is the longest game that the rules allow.
NO_LIMIT = GUESSES[-1]
# The total of a set that cannot be finished in the guesses left.
INFINITE = (1 << 22) - 1


def is_searchable(rules: Rules, secrets: int, guesses: int) -> bool:
    """In hard play each legal guess is scored as if it were a secret, so it counts as one."""
    rows = guesses if rules.hard else secrets
    return rows <= MAX_SECRETS and guesses <= MAX_GUESSES and rows * guesses <= MAX_TABLE_BYTES


def check_searchable(rules: Rules, job: str | None = None) -> None:
    if not is_searchable(rules, rules.secret_count, rules.guess_count):
        raise TooLargeError(
            f"This board is too large for {job or 'the optimal strategy'}: it has "
            f"{rules.secret_count:,} secrets and {rules.guess_count:,} guesses. The limits are "
            f"{MAX_SECRETS:,} secrets and {MAX_TABLE_BYTES:,} pairs of a secret and a guess."
            + ("" if job else " Try another strategy.")
        )
