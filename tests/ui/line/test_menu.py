"""Line mode's menus and forms."""

import re
from datetime import date

import pytest

from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.play.opponents import daily_secret
from tests.scripting import assert_holds, call, call_on, games, install, scored

SINGLE = {"kind": "single", "role": "break"}
ZX = {"symbols": "[0123456789]", "guess_repeats": "blank", "scoring": "zx"}


def items(output):
    """The number of each item that was listed, by its label."""
    found = re.findall(r"^ *(\d+)\. (.+?)(?:  |$)", output, re.MULTILINE)
    return {label: number for number, label in found}


@pytest.mark.parametrize("item", ["1", "1.", "QUIT"])
def test_the_first_item_quits(item):
    call("", f"{item}; 5; resign")
    assert games() == []


@pytest.mark.parametrize(("number", "topic"), [(2, "idea"), (3, "board"), (4, "program")])
def test_three_items_show_the_help_screens(number, topic):
    page = call(f"rules {topic}").strip()
    assert page in call("", str(number))
    assert page in call("", topic)


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("5; 1815", SINGLE | {"result": "won"}),
        ("6; 40", {"kind": "single", "role": "make", "strategy": "auto"}),
        ("7; ; ; ; 024", SINGLE | ZX | {"result": "won", "guess_limit": "10"}),
        ("Break; 1815", SINGLE | {"result": "won"}),
        ("make; 40", {"role": "make"}),
        ("match; ; 1815", {"kind": "match", "role": "break", "result": "won"}),
        ("ladder; 1815", {"kind": "ladder", "role": "break", "result": "won"}),
        ("evil; 1122", {"kind": "single", "role": "evil", "rows": "1122=00"}),
        ("id; KW85G-CCCK9-RXP; 1234", SINGLE | {"result": "won", "aids": "given-secret"}),
        ("break; 1122; menu; resume; 1815", {"rows": "1122=11 1815=40"}),
    ],
)
def test_an_item_starts_its_game(typed, game):
    call("--seed 1", typed)
    assert_holds(games()[0], game)


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        ("assistant", "Paste a riddle"),
        ("calendar", "Day> "),
        ("challenge", "code"),
        ("drill", "Drill"),
        ("learn", "step 1 of"),
        ("resume", "There is no unfinished game."),
        ("review", "no finished game to review"),
        ("topics", "Hints and reviews"),
        ("variations", "No leading zero"),
        ("99", "Type the number of an item"),
    ],
)
def test_a_word_works_at_the_first_menu_wherever_its_item_is(word, shown):
    assert shown in call("--preset original --seed 1", word).split("Choice> ")[1]


def test_every_word_that_a_script_may_type_is_known_whatever_the_menu_shows():
    words = (
        "idea board program break make zx match daily puzzle ladder evil id review stats settings "
        "resume assistant topics variations more learn calendar drill challenge waiting"
    )
    for command in ("break", "break --ladder"):
        call(f"{command} --secret 1234", "1122")
    for word in words.split():
        assert "Type the number of an item" not in call("--preset original --seed 1", word), word


def test_the_other_items_are_one_level_down():
    first, below = items(call("")), items(call("", "more").split("Choice> ")[1])
    assert len(first) <= 15
    call("", f"{first['More']}; {below['Ladder']}; resign")
    assert_holds(games(), [{"kind": "ladder"}])


def test_what_is_unfinished_comes_last_and_the_menu_fits_the_screen():
    newcomers = call("")
    for command in ("daily", "break --ladder --seed 1", "break --seed 1"):
        call(command, "1122" if daily_secret(date.today()) != "1122" else "1123")
    *same, resume, waiting = items(longest := call(""))
    assert same == [*items(newcomers)]
    assert (resume, waiting) == ("Resume: You break the code, row 2", "Also waiting: 2 more")
    for menu in (newcomers, longest):
        assert len(menu.splitlines()) <= 24
        assert max(map(len, menu.splitlines())) <= 80


def test_the_daily_of_the_menu_is_that_of_the_command():
    call_on("2025-03-01", "daily", "1122")
    call_on("2025-03-01", "", "daily; resign")
    assert_holds(games(), [{"kind": "daily", "guesses_used": "1", "result": "resigned"}])


def test_a_puzzle_asks_for_its_level():
    rows = scored(call("--seed 1 --preset original", "puzzle; hard"))
    assert rows == scored(call("puzzle --seed 1 --preset original --level hard")) != []


def test_the_review_and_the_statistics_are_those_of_the_commands():
    call("break --preset original --secret 3632", "1111; 3632")
    shown = call("", "stats; review; 1123; ")
    assert call("stats").strip() in shown
    assert call("review") in shown
    assert "Try another guess for row 1" in shown


@pytest.mark.parametrize("rows", ["🟩🟨⬜⬜ 💡; 🟩🟩🟩🟩", "*o.. hint; ****"])
def test_a_friends_result_is_pasted_as_a_game_id(rows):
    result = f"keypeg challenge 2/10 with help; {rows}; keypeg break --game KFN4S-9NSJ0-HR7"
    output = call("", f"id; KFN4S; {result}; 3632")
    assert re.findall(r"(\S+) is not a game id", output) == ["'KFN4S'"]
    assert "1> 3632  40" in output


@pytest.mark.parametrize("typed", ["2; 5", "2. 5", "pegs; 5", "PEGS  5", "pegs 99; 0; 2; ; pegs 5"])
def test_one_setting_is_changed_by_its_number_or_its_name(typed):
    call("", f"settings; {typed}; ; break; resign")
    assert_holds(games(), [{"pegs": "5", "symbols": "[12345678]", "guess_limit": "12"}])


def test_after_a_change_only_what_differs_is_said():
    listed, changed, _ = call("", "settings; hard y").split("Choice> ")[1].split("Change> ")
    assert len(listed.splitlines()) <= 24
    assert [*items(changed)] == ["Board", "Hard"]


def test_the_settings_are_remembered_at_once_and_options_hold_for_one_visit():
    changes = "pegs 3; symbols RGBYO; repeats no; guesses 7; my strategy knuth; assist yes"
    call("", f"settings; {changes}; menu")
    call("--preset original", "puzzle; easy; menu; 5; resign")
    call("--seed 1", "6; 30; n; 5; RGB; GRB; RBG; BRG")
    own = {"pegs": "3", "symbols": "[RGBYO]", "repeats": "false", "guess_limit": "7"}
    wanted = [{"symbols": "[123456]"}, own | {"strategy": "knuth"}, own | {"aids": "hint"}]
    assert_holds(games(), wanted)


def test_a_changed_board_keeps_the_scoring_and_blanking_of_its_preset():
    call("", "settings; board zx; pegs 4")
    by_options = call("break --preset zx --pegs 4")
    assert "count once, 12 guesses" in by_options
    assert by_options in call("", "break")


def test_each_feedback_rule_is_described_when_one_is_asked_for():
    output = call("", "settings; feedback")
    assert all(f"{name}: {rule.summary}" in output for name, rule in FEEDBACK_RULES.items())


def test_a_list_is_named_by_a_path_that_may_have_spaces(tmp_path):
    (path := tmp_path / "My Words.txt").write_text("cat\ncot\ncut\n")
    assert "3 words" in call("", f"settings; codes {path}")


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("4; 7; break; resign", SINGLE | {"pegs": "4", "guess_limit": "7"}),
        ("3; 9; m; 00", {"kind": "single", "role": "make", "pegs": "3", "guess_limit": "9"}),
        ("2; 8; ladder; resign", {"kind": "ladder", "pegs": "2", "guess_limit": "8"}),
    ],
)
def test_zx_asks_for_digits_guesses_and_the_way_to_play(typed, game):
    call("", f"7; {typed}")
    assert_holds(games(), [ZX | game])


@pytest.mark.parametrize(
    ("terms", "totals"),
    [
        ("first to break opponent; penalty 3", ["2", "13"]),
        ("guesses count for maker; penalty 5; bonus 1; bonus within 2", ["1", "15"]),
    ],
)
def test_a_match_is_played_on_the_terms_of_its_form(terms, totals):
    output = call("", f"match; rounds 1; against h; {terms}; ; 1234; resign; 5678; 1111; 5678")
    assert list(re.findall(r"^Total +(\d+) +(\d+)", output, re.MULTILINE)[-1]) == totals


def test_the_stored_settings_still_shape_the_games_of_the_menu(home):
    install("finished.sqlite3", home)
    call("--seed 1", "6; 30; n; 7; ; ; ; resign; n; 5; RGB; GRB; RBG; BRG")
    board = {"pegs": "3", "symbols": "[RGBYO]", "repeats": "false", "guess_limit": "7"}
    zx = {"pegs": "4", "guess_limit": "9", "scoring": "zx"}
    assert_holds(games()[-3:], [board | {"strategy": "knuth"}, zx, board | {"aids": "hint"}])


def test_the_stored_terms_of_a_match_and_level_of_a_puzzle_are_kept(home):
    install("finished.sqlite3", home)
    output = call("", "match; ; RGB; resign; RGB; RGY; RGB")
    assert ["Total", "10", "1"] in [line.split() for line in output.splitlines()]
    hard = "puzzle --seed 1 --level hard --pegs 3 --symbols RGBYO --no-repeats"
    assert scored(call("--seed 1", "puzzle; ")) == scored(call(hard))


def test_the_review_of_a_perfect_game_still_offers_a_retry():
    call("break --preset original --secret 1123", "1123")
    assert "1111 is a mistake" in call("", "review; 1111")


def test_a_setting_is_found_under_either_spelling():
    assert "Type a setting's name" not in call("", "settings; colors 6; colours 7; strategy knuth")


def test_what_waits_is_named_by_its_players_and_its_board():
    call("break --preset zx --secret 123", "456")
    call("match --names Ada Bo --rounds 1", "1234; 1122")
    assert [*items(call(""))][-2:] == [
        "Resume: Match: Ada v Bo, row 2",
        "Also waiting: You break the code, row 2 (ZX Master Mind)",
    ]


def test_a_pasted_game_that_is_won_is_shown_once():
    assert call("", "assistant; 1122 10; 3526 40; ; n").count("Solved in 2 guesses.") == 1
