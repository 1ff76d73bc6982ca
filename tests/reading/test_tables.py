"""Rows under headers, as JSON, and as spreadsheets save them."""

import pytest

from keypeg import KeypegError
from keypeg.reading.rows import read_rows
from tests.reading.boards import (
    BEGINNER,
    BULLS,
    COLORS,
    JOTTO,
    LOCK,
    ORIGINAL,
    STANDARD,
    TWELVE,
    ZX,
    read,
)


@pytest.mark.parametrize(
    "text",
    [
        '"1,122",10\n"1,344",01',
        "A,B,C,D,White,Black\n1,1,2,2,0,1\n1,3,4,4,1,0",
        "Guess,,,,White,Black\n1,1,2,2,0,1\n1,3,4,4,1,0",
        "Turn,Guess,Black,White\n1,1122,1,0\n2,1344,0,1\n3,,,\n4,,,",
        "Guess,Misplaced,Correct\n1122,0,1\n1344,1,0",
        "Guess,Color matches only,Exact matches\n1122,0,1\n1344,1,0",
        "sep=;\nguess;score\n1122;10\n1344;01",
        "guess,score\n1122=10\n1344=01",
        "Score,Guess\n10,1122\n01,1344",
        "guess,white,black\n1122,0,1\n1344,1,0",
        "guess cows bulls\n1122 0 1\n1344 10",
        "guess,B,A\n1122,0,1\n1344,1,0",
        "#,Guess,Misplaced,Exact\n1,1122,0,1\n2,1344,1,0",
        "# guess misplaced exact\n1122 0 1\n1344 1 0",
        "Guess #,Combo,Wrong place,Right place\n1,1122,0,1\n2,1344,1,0",
        "turn,peg 1,peg 2,peg 3,peg 4,w,b\n1,1,1,2,2,0,1\n2,1,3,4,4,1,0",
        'date,guess,exact,misplaced,notes\n2024-01-05,1122,1,0,"ok, 2 go"\n2024-01-05,1344,0,1,',
        ",guess,exact,misplaced\n0,1122.0,1.0,0.0\n1,1344.0,0.0,1.0",
        "| guess | score |\n|---|---|\n| 1122 | 10 |\n| 1344 | 01 |",
        "guess,score\n1122,10\nguess,score\n1344,01",
    ],
)
def test_ordinary_forms_need_no_notice(text):
    assert (read(text), read_rows(STANDARD, text).notices) == ("1122=10 1344=01", ())


@pytest.mark.parametrize(
    "text",
    [
        "Peg 1,Peg 2,Peg 3,Peg 4,Black,White,Notes\n2,2,5,1,1,2,a start\n6,3,3,4,0,1,",
        "guess,player,score,note\n2251,me,12,row 1\n6334,you,01,try 1 2 3 4",
        "guess,whitePegs,blackPegs\n2251,2,1\n6334,1,0",
        "| Code | Guess | Black | White |\n|:-:|--|--|--|\n|1525|2251|1|2|\n|1525|6334|0|1|",
        "| # | Guess | Feedback |\n|--|--|--|\n| 1 | **2 2 5 1** | ⚫⚪⚪ |\n| 2 | `6334` | ⚪ |",
        "Try  Guess    Right place  Wrong place\n1    2 2 5 1  1            2\n2    6 3 3 4  0   1",
        "Attempt\tHits\tBlows\tLeft\n2251\t1\t2\t36\n6334\t0\t1\t9",
        "Guess,S,B\n2251,1,2\n6334,0,1",
        "Guess,Exact,Misplaced,Wrong\n2251,1,2,1\n6334,0,1,3",
        "Guess #,Guess,Result\n1,2251,1A2B\n2,6334,1B",
        "Guess,Score (white/black)\n2251,2/1\n6334,1/0",
        "1,2,3,4,-,+\n2,2,5,1,2,1\n6,3,3,4,1,0",
        "│ # │ Guess │ Cows │ Bulls │\n│ 1 │ 2251 │ 2 │ 1 │\n│ 2 │ 6334 │ 1 │ 0 │",
        '{"guess": "2251", "score": [1, 2]}\n{"guess": [6, 3, 3, 4], "black": 0, "white": 1}',
        '{"turn": 1, "guess": 2251, "result": {"cows": 2, "bulls": 1}}\n'
        '{"guess": "6334", "feedback": ["white"]}',
        '[\n {"guess": "2251", "score": "1A2B"},\n {"guess": "6334",\n  "score": "1B"}\n]',
        "{'guess': '2251', 'bulls': 1, 'cows': 2}\n{'guess': '6334', 'bulls': 0, 'cows': 1}",
    ],
)
def test_one_game_in_many_notations(text):
    assert read(text, ORIGINAL) == "2251=12 6334=01"


@pytest.mark.parametrize(
    ("rules", "text", "rows"),
    [
        (ZX, " 1> -13  21  number 2, place 1\n 2> 045  00", "313=21 045=00"),
        (ZX, "guess,right place,right number\n123,1,2", "123=21"),
        (ZX, "guess,exact,misplaced\n123,1,2", "123=31"),
        (TWELVE, "AABBCCDDEEFF;10,0\nAABBCCDDEEFG 10 2", "AABBCCDDEEFF=10,0 AABBCCDDEEFG=10,2"),
        (COLORS, "P1,P2,P3,P4,Black,White\nred,red,black,white,1,0", "RRKW=10"),
        (ORIGINAL, '// saved today\n{"guess": 1122.0, "score": [1.0, 0.0]}', "1122=10"),
        (ZX, "guess,place,number\n123,1,2", "123=21"),
        (JOTTO, "word,common\ncrane,2.0\nslate,3.0", "crane=2 slate=3"),
        (ORIGINAL, "peg 1,peg 2,peg 3,peg 4,black,white,mood\n1,1,2,2,1,0,5", "1122=10"),
        (ORIGINAL, "guess black white left\n1122 1 0 256", "1122=10"),
        (ORIGINAL, "black white guess\n1 0 1122", "1122=10"),
        (ORIGINAL, "guess,white/black\n1122,0/1", "1122=10"),
        (ORIGINAL, "guess,white,black\n1122 1 black, 0 white", "1122=10"),
        (ORIGINAL, "guess,black,white,place\n1122,1,0,2", "1122=10"),
        (ORIGINAL, '{"guess": "1122", "score": "10", "black": 3}', "1122=10"),
        (ORIGINAL, '{"rows": [\n{"guess": "1122", "score": "10"}]}', "1122=10"),
        (LOCK, "1.0,2.0,3.0,1.0,0.0", "123=10"),
        (JOTTO, "guess,score\ncrane,2", "crane=2"),
    ],
)
def test_other_boards(rules, text, rows):
    assert read(text, rules) == rows


@pytest.mark.parametrize(
    ("rules", "text", "notice"),
    [
        (STANDARD, "1122,10.0\n1344,1.0", "Line 2: the score 1 is read as 01"),
        (STANDARD, "1122;10,0\n1344;1,0", "Line 2: the score 1 is read as 01"),
        (STANDARD, "guess,right colour,right place\n1122,0,1\n1344,1,0", "read as misplaced"),
    ],
)
def test_what_is_mended_skipped_or_in_doubt_gets_a_notice(rules, text, notice):
    assert [notice in each for each in read_rows(rules, text).notices] == [True] * bool(notice)
    assert rules != STANDARD or read(text) == "1122=10 1344=01"


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (BULLS, "123.0,10.0", "Line 1: .*leading zero"),
        (STANDARD, "NaN,1,0\n1344,0,1", "Line 1"),
        (STANDARD, "guess,exact\n1122,1", "Line 1: The header"),
        (STANDARD, "guess,exact,misplaced\n1344,,1", "Line 2: .*empty cell"),
        (STANDARD, "1344,1.0", "Line 1"),
        (STANDARD.vary(pegs=12), "1.12233E+11,1,2", "rounded"),
        (ORIGINAL, "1122,1-Jan\n1344,01", "Line 1: '1-Jan' is not a score.*as 10.*'1122,1-Jan'"),
        (ORIGINAL, "1122,Jan-00\n1344,01", "Line 1: 'Jan-00' is not a score"),
        (
            ORIGINAL,
            "Zug;Farbe;Stelle\n1122;0;1",
            "'Zug', 'Farbe' and 'Stelle'.*exact and misplaced",
        ),
        (ORIGINAL, "guess foo bar\n1122 0 1", "Line 1: The header"),
        (ORIGINAL, "guess,likeness\n1122,1\n1344,2", "Line 1: The header"),
        (ORIGINAL, '{"guess": "1122", "x": 0, "y": 1}', "'guess', 'x' and 'y'"),
        (ORIGINAL, "guess,correct,wrong\n1122,1,3", "The header"),
        (ORIGINAL, "guess,score,note\n1129,10,1234", "'9' is not a symbol"),
        (ORIGINAL, '{"guess": "1122", "black": null, "white": 0}', "a whole number"),
        (ORIGINAL, '{"guess": "1122", "black": 1.5, "white": 0}', "a whole number"),
        (ORIGINAL, '{"guess": "1122", "score": [1, -1]}', "a pair"),
        (BEGINNER, '{"guess": "1122", "score": [1, 0]}', "a mark for each place"),
        (COLORS, "RGB,10", "3 pegs. A guess"),
        (ORIGINAL, "Zug;Wert\n1122;1", "The header"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(rules, text, cause):
    with pytest.raises(KeypegError, match=cause):
        read_rows(rules, text)


@pytest.mark.parametrize(
    "text",
    [
        "Turn,Guess,Black,White\n{},3526,1,2\n{},1344,0,1\n{},1122,1,0",
        "{},3526,12\n{},1344,01\n{},1122,10",
        "{}. 3526 1 2\n{}. 1344 0 1\n{}. 1122 1 0",
        "Guess {}: 3526 -> 12\nGuess {}: 1344 -> 01\nGuess {}: 1122 -> 10",
    ],
)
def test_turns_that_count_down_are_put_in_the_order_played(text):
    assert read(text.format(3, 2, 1)) == "1122=10 1344=01 3526=12"
    assert "count down" in read_rows(STANDARD, text.format(3, 2, 1)).notices[0]
    assert read(text.format(256, 44, 7)) == "3526=12 1344=01 1122=10"


def test_first_pegs_that_count_down_are_not_turns():
    assert read("3 5 2 6 1 2\n2 3 4 4 0 1\n1 1 2 2 1 0") == "3526=12 2344=01 1122=10"


@pytest.mark.parametrize("text", ["2 black: 1122\n1 black: 1344", "2b 1122\n1b 1344"])
def test_scores_that_come_first_and_count_down_are_not_turns(text):
    assert read(text) == "1122=20 1344=10"


def test_two_turns_are_enough_to_count_down():
    assert read("#2 1344 01\n#1 1122 10") == "1122=10 1344=01"


def test_the_decimals_of_a_data_frame_are_read_in_a_list_as_in_a_file():
    assert read_rows(ORIGINAL, ["1122.0,10.0,,"]).rows == (("1122", (1, 0)),)
