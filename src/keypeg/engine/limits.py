"""Which boards can be listed, sieved and searched exactly.

This imports no NumPy, so that a refusal comes at once.
"""

from importlib.util import find_spec

from keypeg.core.errors import TooLargeError
from keypeg.core.feedback.marks import MarksFeedback
from keypeg.core.rules import GUESSES, Rules

# Codes are listed up to the first number. Up to the second, the sieve finds them without CP-SAT.
MAX_LISTED = 1_100_000
MAX_SIEVED = 10**8

# A score is a byte in a table, and the kernels need a few values to spare.
MAX_SCORES = 248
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
# The work that one move may take, which is a little under a second of the compiled search.
MOVE_BUDGET = 350_000_000
# 4×10, with 10,000 secrets, is solved in seconds. 6×5, with 15,625, takes most of an hour.
_MOST_SECRETS_SOLVED_SOON = 12_000


class OverBudgetError(Exception):
    """The work that an exact search was allowed was not enough."""


class UndecidedError(TooLargeError):
    """A search used up its effort with neither a code nor a proof that none exists."""

    def __init__(self) -> None:
        super().__init__("These rows are too hard to work through on so large a board.")


def guesses_allowed(guesses_left: int | None) -> int:
    """The limit as a search takes it, where None is no limit."""
    return NO_LIMIT if guesses_left is None else max(0, min(guesses_left, NO_LIMIT))


def finite(total: int) -> int | None:
    return None if total == INFINITE else total


def check_listable(rules: Rules, job: str) -> None:
    """Refuse a board that has too many codes to build or replay a whole tree."""
    for count, what in ((rules.secret_count, "secrets"), (rules.guess_count, "legal guesses")):
        if count > MAX_LISTED:
            raise TooLargeError(
                f"This board is too large to {job}: it has {count:,} {what}, "
                f"and the limit is {MAX_LISTED:,}."
            )


def is_scored_by_counts(rules: Rules) -> bool:
    """Whether the whole of a score follows from what the feedback rule says that it `counts`.

    The fast scorers, the sieve and CP-SAT work from those counts. Any other rule is asked for each
    score, which is slower but never wrong.
    """
    feedback = rules.feedback_rule
    exact, colors, every_copy = feedback.counts
    if not rules.has_only_known_fields:
        return False
    if feedback.gives_marks:  # no count says which copy of a colour gets the mark
        return type(feedback).score is MarksFeedback.score
    if len(feedback.parts) == 1:
        return exact != colors and not every_copy
    return exact and colors


def needs_cpsat(rules: Rules) -> bool:
    """Whether only the constraint solver can be relied on to find a code in good time."""
    return rules.secret_count > MAX_SIEVED


def check_can_find_codes(rules: Rules) -> None:
    """Refuse a board too large to list, under rules that the sieve and CP-SAT cannot model."""
    if rules.secret_count > MAX_LISTED and not is_scored_by_counts(rules):
        raise TooLargeError(
            f"This board is too large for these rules: it has {rules.secret_count:,} secrets, "
            f"and the limit is {MAX_LISTED:,}."
        )


def check_cpsat_installed(rules: Rules) -> None:
    if needs_cpsat(rules) and find_spec("ortools") is None:
        raise TooLargeError(
            "A board this large needs OR-Tools, which is not installed. Try fewer pegs or colours.",
            at_a_terminal='Or run make large or pip install ".[large]" in the keypeg checkout, '
            "or pipx inject keypeg ortools.",
        )


def is_searchable(rules: Rules, secrets: int, guesses: int) -> bool:
    """In hard play each legal guess is scored as if it were a secret, so it counts as one."""
    rows = guesses if rules.hard else secrets
    return rows <= MAX_SECRETS and guesses <= MAX_GUESSES and rows * guesses <= MAX_TABLE_BYTES


def may_take_hours(rules: Rules) -> bool:
    """Whether the exact search of the whole board is so long that it should not start unasked."""
    return rules.secret_count > _MOST_SECRETS_SOLVED_SOON


def check_searchable(rules: Rules, job: str | None = None) -> None:
    if not is_searchable(rules, rules.secret_count, rules.guess_count):
        raise TooLargeError(
            f"This board is too large for {job or 'the optimal strategy'}: it has "
            f"{rules.secret_count:,} secrets and {rules.guess_count:,} guesses. The limits are "
            f"{MAX_SECRETS:,} secrets and {MAX_TABLE_BYTES:,} pairs of a secret and a guess."
            + ("" if job else " Try another strategy.")
        )
