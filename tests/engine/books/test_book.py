import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

import keypeg
from keypeg.core.errors import KeypegError
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.scores import Marks, Row, Score
from keypeg.core.tree import Node, Value
from keypeg.engine.books import book as storage
from keypeg.engine.books.book import (
    book_guess,
    book_par,
    book_path,
    book_tree,
    read_book,
    tree_stats,
    unpack_node,
)
from keypeg.engine.control import Control, SolveRequest
from keypeg.engine.exact.ledger.checkpoint import read_ledger
from keypeg.engine.exact.proof import solve_optimal
from keypeg.engine.solution import verify
from keypeg.engine.values import position_value
from keypeg.reading.rows import parse_rows
from scripts.books import book_by_search, book_from_ledger, in_book_colors
from tests.support import fitting_codes, sweep

ORIGINAL, WORDS = PRESETS["original"], PRESETS["words"]
TOTALS = {"standard": 20471, "original": 5625, "bulls": 26274, "zx": 3575}


def as_node(node):
    guess, _, replies = unpack_node(node)
    scores = (Marks(key) if key[2:] else Score(*(int(it, 16) for it in key)) for key in replies)
    return Node(guess, dict(zip(scores, map(as_node, replies.values()), strict=True)))


@pytest.mark.parametrize("name", sweep(storage.BOOKS, 5))
def test_every_tree_finds_every_secret_with_the_figures_that_it_claims(name):
    rules, trees = in_book_colors(storage.BOOKS[name]), read_book(name)
    assert trees
    for tree in trees:
        played = verify(rules, as_node(tree.root), tree.limit)
        assert (played.secrets, played.total, played.worst) == tree_stats(tree.root)


@pytest.mark.parametrize("name", TOTALS)
def test_par_is_the_published_optimum(name):
    assert book_par(PRESETS[name]) == TOTALS[name] / PRESETS[name].secret_count


def test_par_for_words_is_the_total_of_its_best_opening():
    assert book_guess(WORDS, [], 6) == Value(7383, 2170, "crate")
    assert book_guess(WORDS, [], 6, "crane") == Value(7417, 2170, "crane")


def test_in_hard_mode_the_best_opening_without_a_limit_could_lose():
    hard = WORDS.vary(wordle_hard=True)
    assert book_guess(hard, [], None) == Value(7570, 2170, "trace")
    assert book_guess(hard, [], 6) == Value(7572, 2170, "salet")


@pytest.mark.parametrize("opening", sweep(["crate", "adieu", "slate", "audio"], 1))
def test_a_word_from_the_book_is_as_good_as_a_search_finds(opening, monkeypatch):
    rows = [Row(opening, WORDS.score("point", opening))]
    move = book_guess(WORDS, rows, 5)
    monkeypatch.setattr(storage, "_BOOK_NAMES", {})
    assert position_value(WORDS, rows).total == move.total
    assert position_value(WORDS, rows, guess=move.guess).total == move.total


def test_the_super_book_beats_the_best_published_total():
    assert book_guess(PRESETS["super"], [], None).total < 179274


@pytest.mark.parametrize("name", sweep(["zx", "original"], 1))
def test_the_packaged_book_is_what_search_gives(name):
    assert book_by_search(PRESETS[name], None, Control()) == read_book(name)


def test_a_ledger_gives_the_trees_that_search_gives_for_the_openings_that_it_solved(tmp_path):
    rules, path = Rules(3, "12345"), tmp_path / "ledger"
    searched = [tree for tree in book_by_search(rules, 1, Control()) if tree.limit is None]
    keypeg.solve(rules, "optimal", checkpoint=path, opening="111", jobs=1)
    with pytest.raises(KeypegError, match="finished proof"):
        book_from_ledger(read_ledger(path))
    # With more threads, the order of the answers decides which other openings get solved.
    keypeg.solve(rules, "optimal", checkpoint=path, jobs=1)
    assert book_from_ledger(read_ledger(path)) == searched[:2]


@pytest.mark.parametrize("name", sweep(TOTALS, 2))
def test_after_any_opening_each_move_is_the_best_and_the_book_plays_to_the_end(name, monkeypatch):
    rng = Random(name)
    rules = replace(PRESETS[name], symbols="QWERTYUIOP"[: PRESETS[name].colors], guesses=50)
    asked = []
    for opening in rng.sample(list(rules.guess_space), 5):
        secret, guess, rows = rng.choice(list(rules.secret_space)), opening, []
        while guess != secret:
            rows = [*rows, Row(guess, rules.score(secret, guess))]
            asked.append((rows, move := book_guess(rules, rows, None)))
            guess = move.guess
    monkeypatch.setattr(storage, "_BOOK_NAMES", {})
    for rows, move in asked:
        if move.secrets < 400:
            assert position_value(rules, rows).total == move.total
            assert position_value(rules, rows, guess=move.guess).total == move.total
        assert move.secrets == len(fitting_codes(rules, rows))


@pytest.mark.parametrize("name", TOTALS)
def test_every_opening_has_a_value(name):
    rules = PRESETS[name]
    for opening in Random(1).sample(list(rules.guess_space), 40):
        assert book_guess(rules, [], None, opening).total >= TOTALS[name]


@pytest.mark.parametrize(("guess_repeats", "reply"), [("allow", "655"), ("blank", None)])
def test_blanking_allows_no_reordering_of_the_places(guess_repeats, reply, monkeypatch):
    """012 and 431 are this book's 012 and 134 reversed. But 556 is scored as -56 and 655 as 6-5."""
    root = ["012", 1, {"01": ["134", 1, {"01": "556"}]}]
    book = [storage.BookTree(root, None, forced=False)]
    rules = Rules(3, "0123456789", False, guess_repeats)
    monkeypatch.setattr(storage, "_BOOK_NAMES", {rules.fingerprint: "toy"})
    monkeypatch.setattr(storage, "_trees_by_opening", lambda _: {bytes([1, 1, 1]): book})

    def reply_after(second):
        move = book_guess(rules, [Row("012", Score(0, 1)), Row(second, Score(0, 1))], None)
        return move and move.guess

    assert (reply_after("134"), reply_after("431")) == ("556", reply)


@pytest.mark.parametrize(
    ("rules", "left", "total"),
    [(ORIGINAL, 6, 5625), (ORIGINAL, 5, 5626), (STANDARD, 7, 20471), (STANDARD, 6, 20473)],
)
def test_the_book_respects_the_guesses_left(rules, left, total):
    assert book_guess(rules, [], left).total == total


def test_playing_from_the_book_within_five_wins_every_game_at_the_least_total():
    def total_from(rows, codes):
        guess, parts = book_guess(ORIGINAL, rows, 5 - len(rows)).guess, {}
        for code in set(codes) - {guess}:
            parts.setdefault(Row(guess, ORIGINAL.score(code, guess)), []).append(code)
        return len(codes) + sum(total_from([*rows, row], part) for row, part in parts.items())

    assert total_from([], list(ORIGINAL.secret_space)) == 5626


@pytest.mark.parametrize(
    ("rules", "rows", "left"),
    [
        (ORIGINAL, "", 4),
        (ORIGINAL, "1123=01 6666=00", None),
        (ORIGINAL, "1123=40", None),
        (ORIGINAL, "1111=00 1111=10", None),
        (ORIGINAL.vary(repeats=False), "", None),
        (PRESETS["bulls"].vary(guess_repeats="allow"), "", None),
        (PRESETS["super"], "12345=11", None),
        (WORDS, "blimp=-----", None),  # which has the pattern of `crate`, but other letters
        (WORDS, "crate=----- lions=-----", None),
    ],
)
def test_off_the_book(rules, rows, left):
    assert book_guess(rules, parse_rows(rules, rows.split()), left) is None


def test_a_damaged_book_is_named(tmp_path, monkeypatch):
    data = book_path("original").read_bytes()
    monkeypatch.setattr(storage, "FOLDER", tmp_path)
    book_path("original").write_bytes(data[:-100])
    with pytest.raises(KeypegError, match="damaged"):
        read_book("original")


def test_a_book_move_and_its_value_load_neither_numpy_nor_numba():
    program = (
        "import sys; from keypeg.core.rules import STANDARD;"
        "from keypeg.engine.strategies.registry import choose;"
        "from keypeg.engine.values import position_value;"
        "move, value = choose(STANDARD, ()), position_value(STANDARD, [], guess='8181');"
        "print(move.method, value.secrets, 'numpy' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output == "book 4096 False\n"


@pytest.mark.parametrize(
    ("preset", "options", "has_book"),
    [
        ("tabletop", {}, True),
        ("original", {"colors": 5, "holes": "both"}, True),
        ("original", {"colors": 5, "holes": "guess"}, False),
        ("original", {"holes": "guess"}, False),
        ("original", {"hard": True}, False),
        ("original", {"feedback": "each"}, False),
        ("bulls", {"no_leading_zero": True}, False),
        ("bulls", {"extra_guesses": ["0000"]}, False),
        ("beginner", {}, False),
        ("words", {"guesses": 8}, True),
        ("words", {"hard": True}, False),
        ("words", {"extra_guesses": ["xyzzy"]}, False),
    ],
)
def test_a_book_serves_only_the_same_game(preset, options, has_book):
    assert bool(book_par(PRESETS[preset].vary(**options))) == has_book


@pytest.mark.parametrize(
    ("opening", "limit"), [(None, None), (None, 6), (None, 5), ("FFED", 5), ("FFEE", 9)]
)
def test_a_whole_tree_is_the_one_that_the_search_gives(opening, limit):
    rules = Rules(4, "FEDCBA")
    searched = solve_optimal(rules, SolveRequest(opening, limit))
    assert book_tree(rules, opening, limit) == searched


@pytest.mark.parametrize(("opening", "limit"), [(None, 4), ("1122", 5), ("1233", None)])
def test_no_tree_is_given_that_the_search_might_not_give(opening, limit):
    assert book_tree(PRESETS["original"], opening, limit) is None
