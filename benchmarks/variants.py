"""The other rules: long lists of words, Project Euler's problem 185, and hard play."""

from random import Random
from typing import Any

from benchmarks.cases import Command

# Letters in about the proportions of English, so that scores part the words as they do real ones.
_LETTERS = "".join(
    letter * times
    for letters, times in (("esa", 10), ("oril", 6), ("tnud", 4), ("ycpmh", 3), ("gbkfw", 2))
    for letter in letters
)
# Problem 185 of projecteuler.net, "Number Mind".
NUMBER_MIND = """
5616185650518293=2 3847439647293047=1 5855462940810587=3 9742855507068353=3 4296849643607543=3
3174248439465858=1 4513559094146117=2 7890971548908067=3 8157356344118483=1 2615250744386899=2
8690095851526254=3 6375711915077050=1 6913859173121360=1 6442889055042768=2 2321386104303845=0
2326509471271448=2 5251583379644322=2 1748270476758276=3 4895722652190306=1 3041631117224635=3
1841236454324589=3 2659862637316867=2
"""


def _made_up_words(count: int) -> str:
    rng, words = Random(1), {"salet"}
    while len(words) < count:
        words.add("".join(rng.choices(_LETTERS + "vzjxq", k=5)))
    return "\n".join(sorted(words))


_WORDS = _made_up_words(15_000)
_WORD_HINT = "hint --feedback marks --codes - --json"


def _wordle(name: str, total: int, options: str, *, later: bool = False, **more: Any) -> Command:
    """Wordle's lists are not ours to keep, so the variable names a folder that has them."""
    secrets, guesses = ("nyt20230701_hidden", "all") if later else ("orig_hidden", "orig_all")
    return Command(
        f"wordle-{name}",
        f"solve --strategy optimal --feedback marks --guesses 6 --json {options}"
        f" --codes $WORDLE_LISTS/wordlist_{secrets}"
        f" --extra-guesses $WORDLE_LISTS/wordlist_{guesses}",
        {"total": total},
        needs="WORDLE_LISTS",
        **more,
    )


CASES = [
    Command("words-opening", _WORD_HINT, {"possible": 15_000}, typed=_WORDS),
    Command("words-many-left", f"{_WORD_HINT} salet=-----", typed=_WORDS),
    Command("words-few-left", f"{_WORD_HINT} salet=Y-Y-Y", {"proved": True}, typed=_WORDS),
    Command("words-handful-left", f"{_WORD_HINT} salet=GG-Y-", {"proved": True}, typed=_WORDS),
    Command(
        "euler-185",
        f"hint --feedback exact --pegs 16 --colors 10 --json {NUMBER_MIND}",
        {"possible": 1},
    ),
    Command(
        "5x8-hard-optimal",
        "solve --preset super --hard --strategy optimal --json",
        {"total": 179929},
        runs=1,
        long=True,
    ),
    _wordle("salet", 7920, "--opening salet"),
    _wordle("salet-hard", 8122, "--opening salet --wordle-hard"),
    _wordle("raise", 8014, "--opening raise"),
    _wordle("tarse", 11219, "--opening tarse", later=True),
    _wordle("tarse-hard", 11627, "--opening tarse --wordle-hard", later=True, least_lead=10),
    _wordle("every-opening", 7920, "", runs=1, long=True, most_of_release=0.25),
    _wordle("every-opening-2023", 11219, "", later=True, runs=1, long=True),
]
