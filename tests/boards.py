"""Small boards under every kind of rules, and plain references for them."""

from functools import cache

from keypeg import Row, Rules
from tests import plain_rules as plain
from tests.support import fitting_codes
from tests.toys import BannedEnding

WORDS = tuple(first + rest for first in "BCHMPRS" for rest in ("AT", "OT", "AD"))
EXTRA_WORDS = ("BCH", "MPR", "HMT", "ACT", "SPT", "RAM")
BOARDS = {
    "classic": Rules(3, "12345"),
    "letters": Rules(2, "RGBY"),
    "no-repeats": Rules(3, "1234", repeats=False, guess_repeats="refuse"),
    "blanking": Rules(3, "1234", repeats=False, guess_repeats="blank", scoring="zx"),
    "marks": Rules(3, "1234", feedback="marks"),
    "exact": Rules(3, "123", feedback="exact"),
    "each": Rules(3, "0123", repeats=False, feedback="each", no_leading_zero=True),
    "holes": Rules(3, "123", holes="guess"),
    "hard": Rules(3, "1234", hard=True),
    "words": Rules(feedback="marks", codes=WORDS, extra_guesses=EXTRA_WORDS),
    "hard-words": Rules(feedback="marks", codes=WORDS, extra_guesses=EXTRA_WORDS, hard=True),
    "wordle-hard": Rules(
        feedback="marks", codes=WORDS[:12], extra_guesses=EXTRA_WORDS, wordle_hard=True
    ),
    "toy": BannedEnding(3, "123", banned="1"),
}


def legal_guesses(rules, rows):
    if rules.wordle_hard:
        return list(plain.legal(rules, rows))
    binding = rows if rules.hard else ()
    return [
        g for g in rules.guess_space if all(rules.score(g, r.guess) == r.score for r in binding)
    ]


def played_rows(rng, rules, count, secret=None):
    """Up to `count` legal, truthful rows, none of them winning."""
    secret, rows = secret or rng.choice(list(rules.secret_space)), ()
    for _ in range(count):
        if guesses := [guess for guess in legal_guesses(rules, rows) if guess != secret]:
            guess = rng.choice(guesses)
            rows += (Row(guess, rules.score(secret, guess)),)
    return rows


def plain_totals(rules, rows):
    """For each legal guess, the least total with it played first, by a search with no bounds."""
    win = rules.feedback_rule.win

    def total_with(codes, rows, guess):
        parts = {}
        for code in codes:
            parts.setdefault(rules.score(code, guess), []).append(code)
        parts.pop(win, None)
        return len(codes) + sum(
            least(tuple(part), later_rows(rows, guess, score)) for score, part in parts.items()
        )

    def later_rows(rows, guess, score):
        """Only in hard play do the rows matter, apart from the codes that they leave."""
        return (*rows, Row(guess, score)) if rules.rows_bind_guesses else ()

    @cache
    def least(codes, rows):
        if len(codes) <= 2:
            return 2 * len(codes) - 1
        return min(
            total_with(codes, rows, guess)
            for guess in legal_guesses(rules, rows)
            if len({rules.score(code, guess) for code in codes}) > 1
        )

    codes = fitting_codes(rules, rows)
    return {guess: total_with(codes, rows, guess) for guess in legal_guesses(rules, rows)}
