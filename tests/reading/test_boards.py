"""Working out a board from what people paste."""

from random import Random

import pytest

from keypeg import PRESETS, KeypegError, Rules
from keypeg.coach.repairs import has_code
from keypeg.engine.control import Control
from keypeg.play.display.boards import rules_line
from keypeg.reading.boards import infer
from keypeg.reading.descriptions import feedback_name, read_colors
from keypeg.reading.rows import format_rows, read_transcript
from keypeg.reading.transcripts import Transcript
from tests.reading.test_rows import noise
from tests.support import fitting_codes, random_rows, sweep

RIDDLE = """682: one number is correct and well placed
614: one number is correct but wrongly placed
206: two numbers are correct but wrongly placed
738: nothing is correct
780: one number is correct but wrongly placed"""
TERMINAL = """ROBCO INDUSTRIES (TM) TERMLINK PROTOCOL
ENTER PASSWORD NOW
3 ATTEMPT(S) LEFT: ■ ■ ■

0xF4F0 ;.-<(%$#!SPI 0xF5B0 @@TRIES[]{}. >Dud removed.
0xF4FC ES#$%^&*()_+ 0xF5BC ..,,;;::THIR >SPIES
0xF508 ..SPARE..,;: 0xF5C8 D!!@#$%^&*() >Entry denied.
0xF514 <>?/|FRIES+= 0xF5D4 -=PRICE_+[]' >Likeness=3"""
DIGITS = "0123456789"


def inferred(text, own=(), **given):
    return infer(text, lambda rules, rows: has_code(rules, rows, Control()), given, own)


def rows_of(found):
    return read_transcript(found.rules, Transcript(found.transcript.scored)).rows


def summary(found):
    rules = found.rules
    symbols = " ".join(rules.codes) or rules.symbols + " different" * (not rules.repeats)
    return f"{symbols}, {feedback_name(rules)}: {format_rows(rules, rows_of(found))}".strip()


@pytest.mark.parametrize("last", ["780", "380", "870"])
@pytest.mark.parametrize(
    "layout",
    [
        str,
        lambda text: text.replace(": ", "\n"),
        lambda text: "Find the 3 digit code. " + text.replace("\n", ". ") + ". What is it?",
        lambda text: (
            "Crack the code! 🔐\n" + text.translate({ord(d): f"{d}\u20e3 " for d in DIGITS})
        ),
    ],
)
def test_the_lock_riddle_has_its_one_answer(layout, last):
    found = inferred(layout(RIDDLE.replace("780", last)))
    assert fitting_codes(found.rules, rows_of(found)) == ["042"]


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("1122=10 1344=01", "123456, pegs: 1122=10 1344=01"),
        ("1122 10\n1378 01", "12345678, pegs: 1122=10 1378=01"),
        ("0011 1 0\n2345 0 2", "012345, pegs: 0011=10 2345=02"),
        ("1 1 2 2 3 1 0\n4 4 5 6 1 0 2", "123456, pegs: 11223=10 44561=02"),
        ("guess,black,white\n1122,1,0", "123456, pegs: 1122=10"),
        ("1234 1 bull", f"{DIGITS} different, pegs: 1234=10"),
        (
            "red red green green: 1 black\nblue yellow orange pink: 2w",
            "RGBYOM, pegs: RRGG=10 BYOM=02",
        ),
        ("red red brown grey: nothing", "RGBYNS, pegs: RRNS=00"),
        ("1234 1B 2C\n1356 1B 1C", f"{DIGITS} different, pegs: 1234=12 1356=11"),
        ("1234 1 black\n5612 2", "123456, exact: 1234=1 5612=2"),
        ("RGBY 11\nRRWK 01", "RGBYWK, pegs: RGBY=11 RRWK=01"),
        ("🔴🔴🟢🟢 ⚫\n🔵🟡🔴🟣 ⚪⚪", "RGBYOP, pegs: RRGG=10 BYRP=02"),
        ("🍎🍌🍇🍒 1 1\n🍎🍎🍋🍋 0 1", "🍎🍌🍇🍒🍋, pegs: 🍎🍌🍇🍒=11 🍎🍎🍋🍋=01"),
        ("ABCD 1b1w\nEEFA 2w", "ABCDEF, pegs: ABCD=11 EEFA=02"),
        ("1234 1\n5612 2", "123456, exact: 1234=1 5612=2"),
        ("WXYZ 1 1\nWWXX 1 0", "WXYZ, pegs: WXYZ=11 WWXX=10"),
        ("682 - 1 digit, right place", f"{DIGITS} different, pegs: 682=10"),
        ("SPIES (2), RIGHT, TRIES 1 THIRD", "RIGHT SPIES THIRD TRIES, exact: SPIES=2 TRIES=1"),
        (
            "SPARE TRIES\n>[.,]\n>Tries reset.\n>SPIES\n>3/5 correct",
            "SPARE SPIES TRIES, exact: SPIES=3",
        ),
        ("Jotto\napple 2\ngrape\nlemon", "apple grape lemon, common: apple=2"),
        ("guess;black;white\n1.122;1;0\n1.344;0;1", "123456, pegs: 1122=10 1344=01"),
        ("Super\n11221 2 0\n33441 1 0", "123456, pegs: 11221=20 33441=10"),
        ("Super\nGGYBB 2 0\nBBYYG 0 2", "RGBYWK, pegs: GGYBB=20 BBYYG=02"),
        ("1234 2/4", "123456, exact: 1234=2"),
        ("1234 G-Y-", "123456, marks: 1234=G-Y-"),
        ("1> 456  21  number 2, place 1", f"{DIGITS} different, zx: 456=21"),
        ("Row  1> RRGG  10   red red green green", "RGBYWK, pegs: RRGG=10"),
        (
            "keypeg daily 2026-01-02 3/10\n5566 ⬜⬜⬜⬜\n1122 🟩🟨⬜⬜ 💡",
            "12345678, pegs: 5566=00 1122=11",
        ),
        (TERMINAL, "FRIES PRICE SPARE SPIES THIRD TRIES, exact: SPIES=3"),
        ("SPARE\nTRIES\n>SPIES\n>Entry denied.\n>Likeness=3", "SPARE SPIES TRIES, exact: SPIES=3"),
        ("HACKING 3/7\nWARNING\nCORRECT", "CORRECT HACKING WARNING, exact: HACKING=3"),
        ("HARBOR (2), MARKET and POCKET", "HARBOR MARKET POCKET, exact: HARBOR=2"),
        ("1. RIGHT 0\n2. SPARE\n3. ENTRY", "ENTRY RIGHT SPARE, exact: RIGHT=0"),
        ("Words: plant giant\ncrane 2 letters in common", "crane giant plant, common: crane=2"),
        ("slate plant\nleast 3", "least plant slate, common: least=3"),
        ("plant giant\nchant ⬛⬛🟩🟩🟩", "chant giant plant, marks: chant=--GGG"),
        ('My words\n["plant", "grant"]', "grant plant, exact:"),
        ("4 pegs, 8 colours, no repeats", "RGBYWKOP different, pegs:"),
        ("red green blue yellow orange pink", "RGBYOM, pegs:"),
        ("Colours: red, green and brown\nred red green 00", "RGN, pegs: RRG=00"),
        ("Digits 1-9, and no digit is repeated.\n1234 11", "123456789 different, pegs: 1234=11"),
    ],
)
def test_the_board_follows_from_the_text(text, board):
    assert summary(inferred(text)) == board


@pytest.mark.parametrize(
    ("text", "rows", "changes"),
    [
        ("CRANE ⬛🟨🟩⬛⬛", "crane=-YG--", {}),
        (
            "Wordle 9 2/6*\n⬛⬛🟩🟩🟩\n\n||CHANT||\nTough today",
            "chant=--GGG",
            {"wordle_hard": True},
        ),
        ("Suggestions: tares, lares\nGuess: crane\nBBYYB", "crane=--YY-", {}),
        (
            '{"boardState": ["crane", ""], "evaluations": [[0, 0, 1, 1, 0], null]}',
            "crane=--YY-",
            {},
        ),
        ("crane 00110\nguano, llama\nsloth 00100", "crane=--YY- sloth=--Y--", {}),
        ("Jotto\ncrane 2", "crane=2", {"feedback": "common", "guesses": 6}),
    ],
)
def test_a_word_game_with_no_list_is_played_on_the_packaged_one(text, rows, changes):
    found = inferred(text)
    assert (found.rules, "codes" in found.assumed) == (PRESETS["words"].vary(**changes), True)
    assert format_rows(found.rules, rows_of(found)) == rows


@pytest.mark.parametrize("name", PRESETS)
def test_a_game_that_keypeg_printed_is_read_on_its_own_board(name):
    rules = PRESETS[name]
    rows = random_rows(Random(1), rules, 1)
    found = inferred(f"{rules_line(rules)}\nGuess  1> {format_rows(rules, rows)}")
    assert found.rules == rules.vary(guess_repeats=found.rules.guess_repeats)
    assert rows_of(found) == rows


def test_a_less_usual_board_is_taken_only_if_no_code_fits_the_usual_one():
    found = inferred("123 10\n456 00\n789 00\n230 00")
    assert (found.rules.repeats, found.passed_over) == (True, {"repeats": False})
    found = inferred("1122 40\n1122 00")
    assert (found.rules.symbols, found.passed_over) == ("123456", None)


def test_what_is_stated_is_not_assumed_and_the_person_overrules_the_text():
    assert inferred("1122 10").assumed == ("feedback", "repeats", "symbols")
    found = inferred("6 colours, with repeats\n1122 10", colors=7)
    assert (found.rules.symbols, found.assumed) == ("1234567", ("feedback",))


@pytest.mark.parametrize("own", [[], [Rules(3, "12345678")], [Rules(3, DIGITS, feedback="common")]])
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("682 one number is correct\n614 one is correct but not in the right place", 1),
        ("682 one is right\n614 one is right and well placed\n738 nothing is right", 1),
        ("682 1 right place\n614 1 misplaced\n206 two digits are right\n738 nothing is right", 3),
        ("plant giant slate\ncrane 2 right\nchant 1 misplaced", 2),
    ],
)
def test_a_vague_clue_is_asked_about_and_the_others_keep_their_words(text, line, own):
    with pytest.raises(KeypegError, match=f"^Line {line} does not say whether .* right place"):
        inferred(text, own)


@pytest.mark.parametrize("score", ["1 white", "○", "01", "0 1"])
def test_scores_are_not_made_to_fit_by_a_rule_that_drops_a_part_of_them(score):
    text = "\n".join(f"{guess} {score}" for guess in ("1113", "1131", "1311", "3111"))
    assert inferred(f"1122 0\n{text}").rules.feedback == "pegs"


@pytest.mark.parametrize(
    ("above", "notice"),
    [
        ("Crack it!\n\nCan you?", "Lines 1 to 3 are not rows, and are skipped."),
        (
            "Crack it!\nA 3 digit key\nHINT",
            "Lines 1 to 3 are not rows. I take only the board from them.",
        ),
    ],
)
def test_one_notice_covers_all_the_lines_above_the_rows(above, notice):
    assert inferred(f"{above}\n{RIDDLE}").transcript.notices == (notice,)


def test_a_persons_own_boards_come_first():
    own = [Rules(symbols="RGBMN"), Rules(feedback="marks", codes=("giant", "plant"))]
    assert summary(inferred("RRGG 10", own)) == "RGBMN, pegs: RRGG=10"
    assert summary(inferred("RRYY 10", own)) == "RGBYWK, pegs: RRYY=10"
    found = inferred("chant --GGG", own)
    assert (summary(found), "codes" in found.assumed) == ("giant plant, marks: chant=--GGG", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1122 10\n134 01\n5566 00", r"^Line 2 has a guess of 3 pegs, not 4\.$"),
        ("1122 10\n13X4 01", r"^Line 2 has 'X' in its guess, which is not one of the digits\.$"),
        ("red blue green beige: 1 black\nred red blue blue: 0", "^Line 1 has 'beige' in its guess"),
        ("1122 10\n1344\n5566 00", "^Line 2 has no score. A score reads like “[a-z ]+”.$"),
        ("1234 GY-\n5678 --Y-", "^Line 1 has 3 marks, not 4. A score reads like “green grey"),
        (RIDDLE.replace("nothing", "purple"), "^Line 4 has the word 'purple', which I do not know"),
        (
            "keypeg daily 2026-01-02 2/10\n⬜⬜⬜⬜\n🟩🟩🟩🟩\nhttp://127.0.0.1:4000/",
            "Line 2 is a score with",
        ),
        ("682 Un chiffre est correct\n738 Rien n'est correct", "line 1. .* only in English"),
        ("Défi\n682\nUn chiffre est correct\n738\nRien de bon", "line 2. .* only in English"),
        ("682 一个号码正确\n614 一个号码正确", "only in English"),
        ("rot blau grün gelb 1 schwarz\nrot rot blau blau 2 weiß", "only in English"),
        ("SPIES\nSPAR\nTRIES\nTHIRD", "Line 2: 'SPAR' has 4 letters, and the other words have 5"),
        ("SPARE TRIES\nSPIES 7", "Line 2 has a score that cannot be right: there are only 5"),
        ("\nhello, what is this?", "I found no guess with a score"),
        ("Wordle 1,234 4/6\n\n⬛⬛🟩🟩⬛\n⬛⬛🟩🟩🟩", "Line 3 is a score with no guess"),
        ("PLANET ⬛🟨🟩⬛⬛⬛", "^I have no list of words for this game. Add some of 6 letters"),
        ("12+35=47 🟪⬛🟩⬛🟪🟩⬛⬛", "^Line 1 has an equation"),
        ("SPIES 2\nSPIRE 3", "^I have no list of words"),
        ("crane 2\nsloth 1", "^I have no list of words"),
        ("3 colours\n1234 10", "more than 3 colours"),
    ],
)
def test_a_text_that_cannot_be_read_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(KeypegError, match=cause):
        inferred(text)


@pytest.mark.parametrize(
    ("typed", "stated"),
    [
        ("8", {"colors": 8}),
        ("0-5", {"symbols": "012345"}),
        ("a to d", {"symbols": "ABCD"}),
        ("rgbyop", {"symbols": "RGBYOP"}),
        ("Red, green and 🟤", {"symbols": "RGN"}),
    ],
)
def test_colours_are_given_by_number_range_letter_or_name(typed, stated):
    assert read_colors(typed) == stated


@pytest.mark.parametrize("seed", sweep(range(30), 1))
def test_any_text_gives_a_board_or_a_refusal(seed):
    rng = Random(seed)
    phrases = [
        "",
        "",
        "0 pegs\n",
        "99 digits\n",
        "1 colours\n",
        "jotto\n",
        "0xF4F0 ",
        "plant giant ",
    ]
    for _ in range(40):
        rules = rng.choice([*PRESETS.values(), Rules(codes=("crane", "slate"))])
        try:
            found = infer(rng.choice(phrases) + noise(rng, rules), lambda *_: False, {})
        except KeypegError:
            continue
        assert all(guess in found.rules.guess_space for guess, _ in rows_of(found))


@pytest.mark.parametrize("rows", ["", "\n11223 10"])
@pytest.mark.parametrize("own", [PRESETS["zx"], Rules(repeats=False, feedback="exact", hard=True)])
def test_a_description_means_ordinary_rules_whatever_the_persons_own_board(own, rows):
    rules = inferred(f"5 pegs, 8 colours{rows}", [own]).rules
    assert rules == Rules(5, rules.symbols, guesses=rules.guesses)
    assert (rules.colors, "0" in rules.symbols) == (8, False)
