"""Whole games as they are found in blogs, contests and the output of other programs."""

import pytest

from keypeg import KeypegError
from keypeg.core.errors import TooLargeError
from keypeg.reading.rows import read_rows
from tests.reading.boards import (
    BAGELS,
    BASEBALL,
    BEGINNER,
    BULLS,
    COLORS,
    JOTTO,
    LETTERS,
    LOCK,
    ONE_PEG,
    ORIGINAL,
    PICTURES,
    STANDARD,
    TWO,
    WORDLE,
    read,
)


@pytest.mark.parametrize(
    "text",
    [
        "1122: 10\r\n1344 -> 01\r\n",
        "1122 1 0\n\n  1344   0 1  ",
        "1122,1,0,,\n,,,\n1344,0,1,,",
        "11 22=b\n1-3-4-4 0A1B",
        "# Tuesday\n1122=10  # a fair start\n# not bad\n1344=01",
        "#1 1122 10\n#2 1344 01\n#3 went badly",
    ],
)
def test_ordinary_forms_need_no_notice(text):
    assert (read(text), read_rows(STANDARD, text).notices) == ("1122=10 1344=01", ())


@pytest.mark.parametrize(
    "text",
    [
        "2\n2251 1 2\n6334 0 1",
        "1\n4 6 2\n2 2 5 1\n1 2\n6 3 3 4\n0 1\n0",
        "Your guess: 2251\nAnswer: one bull and two cows.\n\nYour guess: 6334\nAnswer: a cow",
        "Welcome!\nGuess #1:\n> 2251\nBulls: 1\nCows: 2\n9 tries left\nGuess #2:\n> 6334\n"
        "Bulls: 0\nCows: 1",
        "Is it 2251?\nScore: 1 2\nIs it 6334?\nScore: 0 1",
        "Next guess [1]: 2251\n  Bulls = 1 , Cows = 2\nNext guess [2]: 6334\n  Bulls = 0, Cows = 1",
        "? 2251\n2251 scores 1 bull(s), 2 cow(s)\n? 6334\n6334 scores no bulls and 1 cow(s)",
        "Guess: 2251\nRight place: 1, wrong place: 2\nGuess: 6334\nRight place: 0, wrong place: 1",
    ],
)
def test_one_game_in_many_notations(text):
    assert read(text, ORIGINAL) == "2251=12 6334=01"


@pytest.mark.parametrize(
    ("rules", "text", "rows"),
    [
        (LETTERS, "My game\nrgby b w\nR R G G,1,0", "RGBY=11 RRGG=10"),
        (ONE_PEG, "1,0,0\n2,1,0", "1=00 2=10"),
        (ONE_PEG, "1  5  00\n2  3  00", "5=00 3=00"),
        (STANDARD, "# nothing yet\nguess,score\n", ""),
        (BAGELS, "123=PF\n141 FFP\n678 p p\n901 P", "123=11 141=21 678=02 901=01"),
        (BAGELS, "456 B\n789 BBB\n123 FBP", "456=00 789=00 123=11"),
        (LETTERS, "PPPP\n1 0\nR G B P 0 1", "PPPP=10 RGBP=01"),
        (BULLS, "Guess: 0123\n2 cows\nGuess: 3210\nYou win! It was 3210.", "0123=02 3210=40"),
        (BASEBALL, "1 4 8 => 1S 1B\n2 3 6 => out\n8 1 5 => 2B", "148=11 236=00 815=02"),
        (BASEBALL, "2\n148 1 1\n236 0 0", "148=11 236=00"),
        (
            COLORS,
            "red red green green = 1 black peg\nBlue, Yellow, White, Black: two white",
            "RRGG=10 BYWK=02",
        ),
        (
            COLORS,
            "Daily 7/10\n🔴🔴🟢🟢 | ⚫\n🔵 🟡 🔴 ⚪️  ⚪⚪\n🟥🟩⬛⬜⚫⚪",
            "RRGG=10 BYRW=02 RGKW=11",
        ),
        (COLORS, "🔴🔴🟢🟢\n⚫\nWWBB\nbw", "RRGG=10 WWBB=11"),
        (STANDARD.vary(symbols="ABCDEF"), "I face a hard game\nface 1b", "FACE=10"),
        (TWO, "My game\n7 3 0 bulls, 1 cow", "73=01"),
        (
            LOCK,
            "Find the 3 digit code!\nClue #1: 591 - nothing is right Clue #2: 204 - one digit is "
            "well placed\nCan you open it?",
            "591=00 204=10",
        ),
        (ORIGINAL, "Guess 1:\n2251\nScore: ●○○\nGuess 2 -\n6334\nScore: ○", "2251=12 6334=01"),
        (ORIGINAL, "Guess: 2251\nResult: +--\nGuess: 6334\nResult: +", "2251=12 6334=10"),
        (BEGINNER, "1234\nScore: 🟨⬛⬛⬛\n5611\nScore: ----", "1234=Y--- 5611=----"),
        (
            WORDLE,
            "Guess: giant\nScore: BBGGB\nGuess: guess\nScore: -----",
            "giant=--GG- guess=-----",
        ),
        (
            WORDLE,
            "Daily 88 X/6\n\n⬛⬛🟩🟩⬛\n⬛⬛🟩🟩🟩\n\nBLANK\nCHANT",
            "blank=--GG- chant=--GGG",
        ),
        (JOTTO, "crane\n5\nslate\nYou win!", "crane=5 slate=win"),
        (PICTURES, "Guess: 🔴🔴🟢🔵\nScore: 1 0", "🔴🔴🟢🔵=10"),
        (ORIGINAL, "1122\nCorrect!\n", "1122=40"),
        (ORIGINAL, "1122 🎉", "1122=40"),
        (ORIGINAL, "1122\n------\n10", "1122=10"),
        (ORIGINAL, "Here is 1122, my first idea\n1 black", "1122=10"),
        (ORIGINAL, "4 6\n1122 1 0\n1344 0 1", "1122=10 1344=01"),
        (BASEBALL, "3 9 2\n148 1 1\n236 0 0", "148=11 236=00"),
        (BASEBALL, "3 9 2\n1 1\n236 0 0", "392=11 236=00"),
        (WORDLE, "blank\nchant\n⬛⬛🟩🟩⬛\n⬛⬛🟩🟩🟩", "blank=--GG- chant=--GGG"),
    ],
)
def test_other_boards(rules, text, rows):
    assert read(text, rules) == rows


@pytest.mark.parametrize(
    ("rules", "text", "notice"),
    [
        (STANDARD, "Game 12 of 2024\n1122=10\n1344=01", "Line 1 is not a row"),
        (STANDARD, "2026-12-25\n1122=10\n1344=01", "Line 1 is not a row"),
        (STANDARD, "Cows and bulls\n1122 1 0\n1344 0 1", "Line 1 is not a row"),
        (STANDARD, "1122=10\n1344=01\nThe end", "Line 3 is not a row"),
        (ORIGINAL, "1122\nWell done", "Line 2: 'Well done' is read as the winning score"),
        (ORIGINAL, "1\n1122 1 0", "Line 1 is read as a count"),
    ],
)
def test_what_is_mended_skipped_or_in_doubt_gets_a_notice(rules, text, notice):
    assert [notice in each for each in read_rows(rules, text).notices] == [True] * bool(notice)
    assert rules != STANDARD or read(text) == "1122=10 1344=01"


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (STANDARD, "1122=10\n#VALUE!,01", "Line 2"),
        (STANDARD, "1122=10\n\n1344=31", "Line 3: No code can score 31"),
        (ORIGINAL, "My game\nto be continued", "no row was found"),
        (ORIGINAL, "1122\nWell placed stones: 1\n---", "'stones' is not known"),
        (ORIGINAL, "3\n1122 1 0\n1344 0 1", "does not count the 2 rows"),
        (ORIGINAL, "1\n1122 1 0\n1\n1344 0 1", "Line 3: Another game"),
        (ORIGINAL, "Guess: 112\n1 bull\nGuess: 1344\n1 cow", "Line 1"),
        (ORIGINAL, "1122 10\n1 bull, 1 cow", "Line 2: .* no guess before it"),
        (WORDLE, "Guess: xyzzy\nScore: --G--", "'xyzzy' is not in the list"),
        (
            WORDLE,
            "⬛⬛🟩🟩⬛\n⬛⬛🟩🟩🟩\nblank",
            "Line 1 starts a grid of 2 rows, which has 1 word",
        ),
        (BULLS, "3210 4 bulls\nThe number was 3210", "Line 2: .* has no score"),
        (ORIGINAL, "1122\nYou did not win", "has no score"),
        (ORIGINAL, "1122\nYou need 3 more blacks to win", "Line 1"),
        (ORIGINAL, "1122\nYou win with 3344", "has no score"),
        (ORIGINAL, "1122\n1344 1 black", "Line 1: .* has no score"),
        (ORIGINAL, "1122 1 black\n1 black", "Line 2"),
        (ORIGINAL, "7 9\n1122 1 0", "does not count"),
        (LOCK, "682 Un chiffre est correct\n738 Rien de bon\n206 nothing", "only in English"),
        (LOCK, "Code 682\nОдна цифра верна\n738\nНичего не верно", "line 1. .* only in English"),
        (ORIGINAL, "112\n1 0\n1344 0 1", "3 pegs"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(rules, text, cause):
    with pytest.raises(KeypegError, match=cause):
        read_rows(rules, text)


@pytest.mark.parametrize("text", ["1122=10\n" * 1001, "1" * 2000, "My game\n" * 1001], ids=len)
def test_too_much_is_refused(text):
    with pytest.raises(TooLargeError):
        read_rows(STANDARD, text)


@pytest.mark.parametrize(
    "riddle",
    [
        "1) 682: one is right and in its place. 2) 738: all are wrong.",
        "A. 682 One is right and well placed B. 738 Nothing is correct",
        "682 One is well placed 738 All are wrong. Can you open the lock? 99% fail!",
        "682\nOne number is correct\nand well placed\n738 👉 None of these is in the combination",
    ],
)
def test_a_riddle_may_be_run_on_or_wrapped(riddle):
    assert read(riddle, LOCK) == "682=10 738=00"


@pytest.mark.parametrize(
    "items",
    [
        ["1122", "10", "3344", "50"],
        ["1122", "10", "3344=50"],
        ["1122=10 3344=50"],
        ["guess,score", "1122,10", "3344,50"],
        ["A game\n1122=10", "3344", "50"],
        ["1122", "10", "3344"],
    ],
)
def test_a_place_in_a_list_counts_rows_however_the_items_part_them(items):
    with pytest.raises(KeypegError, match=r"^Row 2: "):
        read_rows(ORIGINAL, items)
