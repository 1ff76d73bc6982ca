"""Hints, repairs and reviews, on boards of each size."""

from functools import cache, partial
from random import Random

from benchmarks.cases import Call, Command
from keypeg.coach.repairs import diagnose
from keypeg.core.rules import STANDARD, Rules
from keypeg.core.scores import Row
from keypeg.engine.strategies.registry import choose

_LARGEST = STANDARD.vary(pegs=12, colors=16)
_PROVED = {"proved": True}
_WORD_GAMES = {
    "off-book": "--secret guile peony stupa tabor guile",
    "poor-openings": "--secret light fuzzy mamma eerie light",
    "wordle-hard": "--wordle-hard --secret tidal usurp match agent tidal",
    "hard": "--hard --secret leach soggy brace leach",
}
# These take no longer with nothing compiled.
_SMALL_POSITIONS = {
    "standard": ("1122=10 1344=01 3526=02", "search"),
    "optimal": ("1122=10 1344=01 3526=02 --strategy optimal", "search"),
    "knuth": ("1122=10 1344=01 3526=02 --strategy knuth", "knuth"),
    "running-out": ("1122=10 1344=01 3526=02 --guesses 5", "most-wins"),
    "hard": ("1122=10 1344=11 --hard", "search"),
    "super": ("--preset super 11223=11 14156=12 61475=03 17861=02", "search"),
    "4x10": ("--colors 10 0011=10 0233=01 4556=11", "search"),
    "words-hard": ("--preset words --wordle-hard jumpy=----- whoso=---Y-", "search"),
}


def _play_game(rules: Rules) -> None:
    secret, rows = rules.secret_space.draw(Random(1)), list[Row]()
    while (choice := choose(rules, rows)) and choice.guess != secret:
        rows.append(Row(choice.guess, rules.score(secret, choice.guess)))


@cache
def _rows_with_one_wrong(count: int) -> list[Row]:
    rng = Random(1)
    secret, other, *guesses = (_LARGEST.secret_space.draw(rng) for _ in range(count + 1))
    rows = [Row(guess, _LARGEST.score(secret, guess)) for guess in guesses]
    return [Row(secret, _LARGEST.score(other, secret)), *rows]


def _repair(count: int) -> None:
    assert diagnose(_LARGEST, _rows_with_one_wrong(count))


CASES = [
    Command("hint-in-book", "hint 1234=11 --json", _PROVED),
    Command(
        "hint-off-book", "hint 1122=10 1344=01 --json", _PROVED, cold=True, most_of_release=0.06
    ),
    *(
        Command(
            f"hint-small-{name}", f"hint {rows} --json", {"method": method}, cold=True, most_cpu=2
        )
        for name, (rows, method) in _SMALL_POSITIONS.items()
    ),
    Command("hint-6x10", "hint --pegs 6 --colors 10 001122=11 --json"),
    Command("hint-8x10", "hint --pegs 8 --colors 10 00112233=12 --json"),
    Command("hint-12x10", "hint --pegs 12 --colors 10 001122334455=2,3 --json"),
    Command("hint-12x16", "hint --pegs 12 --colors 16 AABBCCDDEEFF=1,4 --json"),
    Command("hint-5x16-symmetric", "hint --pegs 5 --colors 16 ABCDE=01 FGHIJ=01 KLMNO=02 --json"),
    Command("review-standard", "review 1122=10 1344=01 3526=12 1462=11 3632=40 --json", _PROVED),
    Command("review-worst-openings", "review 1111=00 2222=00 3333=00 4567=03 --json", _PROVED),
    Command("review-super", "review --preset super 11223=11 14156=12 61475=03 --json"),
    Command(
        "review-wordle-answers",
        "review --feedback marks --codes $WORDLE_LISTS/wordlist_orig_hidden"
        " crane=----- moist=G---- mummy=GGGGG",
        needs="WORDLE_LISTS",
        most_of_release=0.25,
    ),
    *(
        Command(f"review-words-{name}", f"review --preset words {game}", most_cpu=2)
        for name, game in _WORD_GAMES.items()
    ),
    Call("whole-game-12x16", partial(_play_game, _LARGEST), runs=3),
    Call("repair-12x16-20-rows", partial(_repair, 20), runs=3),
    Call("repair-12x16-1000-rows", partial(_repair, 1000), runs=3),
]
