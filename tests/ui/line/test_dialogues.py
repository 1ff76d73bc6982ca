"""Games in line mode, as a script drives them: what it types, and the lines that it reads."""

import re
import subprocess
from datetime import date

import pytest

from keypeg import PRESETS, score
from keypeg.play.opponents import daily_secret
from tests.scripting import announced, assert_holds, call, games, json_lines, lines, scored
from tests.support import KEYPEG, run

BREAK = "break --preset original --secret 1234"
MAKE = "make --preset original --seed 1"  # which opens with 2125


def test_each_guess_is_answered_on_the_line_of_its_prompt():
    output = call(BREAK, "1122; 1234")
    assert "4 pegs, 6 colours (1 to 6), repeats allowed, 10 guesses." in output
    assert "\nGuess  1> 1122  11\nGuess  2> 1234  40\n" in output


def test_the_computer_announces_each_guess_on_a_line_of_its_own():
    said = [line for line in call(MAKE, "02; 20").splitlines() if line.startswith("Guess ")]
    assert said == ["Guess 1: 2125", "Guess 2: 5331", "Guess 3: 5415"]


def test_codes_and_scores_may_be_typed_in_other_forms():
    assert scored(call(BREAK, "1 1 2 2; [1, 2, 3, 4]")) == ["1122=11", "1234=40"]
    assert scored(call(MAKE, "0A2B; bb")) == ["2125=02", "5331=20"]


@pytest.mark.parametrize(
    ("command", "typed", "rows", "result", "aids"),
    [
        (BREAK, "1122; quit; 1234", "1122=11", "unfinished", "given-secret"),
        (BREAK, "1122; q; 1234", "1122=11", "unfinished", "given-secret"),
        (BREAK, "1122; EXIT; 1234", "1122=11", "unfinished", "given-secret"),
        (BREAK, "1122; menu; 1234", "1122=11", "unfinished", "given-secret"),
        (BREAK, "1122; resign", "1122=11", "resigned", "given-secret"),
        (BREAK, "1122; give up", "1122=11", "resigned", "given-secret"),
        (BREAK, "1122; undo; 1234", "1234=40", "won", "given-secret undo"),
        (BREAK, "1122; hint; 1234", "1122=11 1234=40", "won", "given-secret hint"),
        (BREAK, "1122; ; 99; 1122; help; ?; board; 1234", "1122=11 1234=40", "won", "given-secret"),
        (f"{BREAK} --guesses 1", "1122", "1122=11", "lost", "given-secret"),
        (f"{BREAK} --assist", "1122; 5555; 1234", "1122=11 1234=40", "won", "given-secret hint"),
        ("break --symbols HELP --secret HELP", "help; h e l p", "HELP=40", "won", "given-secret"),
        (MAKE, "2; 31; 40", "2125=40", "lost", ""),
        (f"{MAKE} --guesses 1", "00", "2222=00", "won", ""),
    ],
)
def test_what_is_typed_has_its_effect(command, typed, rows, result, aids):
    call(command, typed)
    assert_holds(games(), [{"rows": rows, "result": result, "aids": aids}])


def test_refusals_cost_no_turn():
    typed = f"12345; {'x' * 5000}; \x1b[31m; ; help; 1234; 1234; ²234"
    output = call("break --secret 8888", typed)
    assert re.findall(r"(\d+)> (\d+)  00", output) == [("1", "1234"), ("2", "2234")]
    assert all(cause in output for cause in ("5 pegs", "1,000 characters", "row 1", "resign"))
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("command", "typed", "words"),
    [
        (BREAK, "1234", {"review", "retry", "play", "codes", "quit"}),
        (
            "break --preset zx --secret 123",
            "123",
            {"review", "retry", "play", "codes", "more", "quit"},
        ),
        (MAKE, "40", {"review", "retry", "play", "codes", "fix", "undo", "quit"}),
    ],
)
def test_help_after_a_game_lists_the_words_that_work(command, typed, words):
    after_the_game = call(command, f"{typed}; help").partition("Type y or n, or:")[2]
    assert {*re.findall(r"(?m)^  (\w+).*:", after_the_game)} == words


@pytest.mark.parametrize("word", ["help", "?"])
def test_help_names_the_command_words(word):
    assert {"hint", "resign", "board", "quit"} <= set(re.findall(r"\w+", call(BREAK, word)))


def test_board_shows_the_rows_again():
    assert scored(call(BREAK, "1122; board")) == ["1122=11", "1122=11"]


def test_the_last_miss_loses_and_shows_the_code():
    output = call("break --secret 8765 --guesses 2", "1111; 1112; 1113")
    assert len(scored(output)) == 2
    assert "You lost. The code was 8765." in output


def test_a_right_last_guess_wins_and_a_leading_zero_is_kept():
    output = call("break --colors 10 --guesses 2 --secret 0123", "0132; 0123")
    assert "0132  22" in output
    assert "You broke the code, 0123, in 2 guesses!" in output


@pytest.mark.parametrize(("yes", "no"), [("y", "n"), ("yes", "no")])
def test_games_follow_each_other_with_one_briefing(yes, no):
    output = call("break", f"resign; maybe; {yes}; resign; {no}; y; resign")
    assert (output.count("You resigned"), output.count("I have hidden")) == (2, 1)


def test_a_zx_game_fits_the_zx81_screen():
    typed = "111; 121; 113; 223; 321; 456; 457; 458; 459; 450"
    output = call("break --preset zx --secret 123", typed)
    assert scored(output)[:5] == ["--1=10", "-21=21", "-13=21", "-23=22", "321=31"]
    assert "YOU LOSE" in output
    assert len(output.splitlines()) <= 24
    assert max(map(len, output.splitlines())) <= 32


@pytest.mark.parametrize(("preset", "secret"), [("standard", "3632"), ("zx", "012")])
def test_a_script_scores_each_guess_as_it_comes_and_is_never_asked_for_the_code(preset, secret):
    command, output = [*KEYPEG, "make", "--preset", preset], ""
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        for line in game.stdout:
            output += line
            if guess := announced(line):
                truth = PRESETS[preset].feedback_rule.write(score(secret, guess[0], preset))
                print(truth, file=game.stdin, flush=True)
            if line.startswith("Game id"):
                game.stdin.close()
    assert game.returncode == 0
    assert f"I broke your code, {secret}" in output
    assert "secret" not in output


def test_the_computer_apologises_when_it_runs_out():
    assert "Sorry" in call(f"{MAKE} --guesses 1", "00")


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("00; undo; 02", "2125=02"),
        ("00; fix 1 02", "2125=02"),
        ("40; undo; 02", "2125=02"),
        ("00; 00; secret 1234", "2125=02 3634=20"),
        ("00; 00; 1234", "2125=02 3634=20"),
    ],
)
def test_a_wrong_score_can_be_put_right(typed, rows):
    call(MAKE, typed)
    assert games()[0]["rows"] == rows


def test_a_wrong_score_is_no_dead_end():
    typed = "2; 31; 00; 00; 00; fix; fix 9 00; undo; 00; fix 3 40; n"
    output = call("make --colors 3 --strategy simple", typed)
    assert all(text in output for text in ("ambiguous", "no other place", "no row 9"))
    assert output.count("Wait: something does not add up.") == 2
    assert re.findall(r"If row (\d)", output)[:3] == ["1", "2", "3"]
    assert "in 3 guesses" in output


def test_a_mistyped_winning_score_can_be_taken_back():
    output = call(MAKE, "00; 40; undo; 40; fix 2 30; quit")
    assert output.count("I broke your code") == 2
    assert "Guess 3: " in output
    assert_holds(games(), [{"result": "unfinished"}])


def test_a_game_goes_on_after_resume():
    call(MAKE, "02")
    assert announced(call("resume", "20")) == ["5331", "5415"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("review", "Par, the average of perfect play, is 4.34"),
        ("r", "1123"),
        ("retry 1123", "No guess is better than 1123"),
        ("retry; 1123; ", "No guess is better than 1123"),
    ],
)
def test_a_review_or_a_retry_follows_a_game_and_then_another_is_offered(typed, said):
    assert said in call(BREAK, f"1111; 1234; {typed}; y; resign")
    assert len(games()) == 2


@pytest.mark.parametrize(
    ("terms", "totals"),
    [
        ("", ["11", "2"]),
        ("--points maker", ["2", "11"]),
        ("--first opponent", ["2", "11"]),
        ("--penalty 3 --bonus 1", ["13", "1"]),
        ("--bonus 1 --bonus-within 1", ["11", "2"]),
    ],
)
def test_two_people_take_turns_and_are_given_their_points(terms, totals):
    output = call(f"match --against human --rounds 1 {terms}", "1234; resign; 5678; 1111; 5678")
    assert list(re.findall(r"^Total +(\d+) +(\d+)", output, re.MULTILINE)[-1]) == totals
    assert [game["role"] for game in games()] == ["duel", "duel"]


def test_a_match_of_two_people_hands_over_and_names_its_winner():
    output = call("match --against human --rounds 1", "12; 8765; 8765; 4321; 1111; 4321")
    assert "Hand over to Player 2." in output
    assert "Player 1 wins the match by 1 point" in output


def test_a_puzzle_names_the_row_that_a_wrong_answer_breaks_and_then_offers_another():
    command = "puzzle --preset original --seed 1"
    first, second = json_lines(call(f"{command} --json --count 2"))
    output = call(command, f"1111; {first['answer']}; y; resign; n")
    rows = first["rows"] + second["rows"]
    assert scored(output) == ["{}={}{}".format(row["guess"], *row["score"]) for row in rows]
    assert output.index("1111 breaks row") < output.index(f"Right: the code is {first['answer']}")
    assert second["answer"] in output


def test_the_daily_result_is_plain_on_a_narrow_encoding():
    typed = lines(daily_secret(date.today()))
    for _ in range(2):
        output = run("daily", typed=typed, env={"PYTHONIOENCODING": "ascii"}).stdout
        assert output.endswith("1/10\n****\nStreak: 1 day\n")
        assert "Game id" not in output


def test_a_match_ends_with_its_last_game_and_then_its_result():
    output = call("match --names Ada Bo --rounds 1", "1234; 1234; 5678; 1122; 5678")
    assert "in 2 guesses!\nAda wins the match by 1 point!\n" in output


def test_a_daily_is_headed_by_its_date_as_a_script_gives_it():
    assert call("daily --date 2025-03-01").startswith("The daily code for 2025-03-01\n")


def test_a_zx_guess_is_refused_in_digits():
    output = " ".join(call("break --preset zx --secret 123", "1234").split())
    assert "'1234' has 4 digits. A guess is 3 digits" in output


def test_a_fixed_row_is_said_once():
    output = call(MAKE, "00; fix 1 02")
    assert output.count("2125  02") == 1
    assert "now scores" not in output
