import shlex
from urllib.parse import quote

import pytest

from keypeg import PRESETS, KeypegError, Rules
from keypeg.core.errors import MalformedError
from keypeg.formats.game_id import game_id, read_game_id
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.menus.unfinished import unfinished
from keypeg.play.opponents import daily_secret
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess, PlayAgain, Resign
from keypeg.play.sessions.game import GameSession
from keypeg.play.sharing import Challenge, comes_before_the_id, stored_result, without_emoji
from tests.scripting import call
from tests.support import NOW

ID = "KFN4S-9NSJ0-HR7"
NAMES = ["", "Sam", "Zoë B.", "שרה", "👩\u200d💻", "$(rm) 'a/b' _=+?#%", "KW85G-CCCK9-RXP"]


def play(player, text):
    return ENTRIES["id"].open(player).answer(text)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("site", ["", "http://example.test"])
def test_a_message_gives_back_its_code_and_its_name(name, site):
    challenge = Challenge(Rules(), "3632", name)
    question, way = challenge.message(site)
    assert Challenge.read(f"Look! {question} {way}.") == Challenge.read(way) == challenge
    assert comes_before_the_id(question)
    assert not comes_before_the_id(way)


@pytest.mark.parametrize("name", NAMES)
def test_a_signed_id_needs_no_quoting_and_still_reads_as_an_id(name):
    word = Challenge(Rules(), "3632", name).signed_id
    assert word == shlex.quote(word) == quote(word, safe="+=")
    assert read_game_id(word) == (Rules(), "3632")


def test_the_spelling_of_a_name_in_a_link_never_changes():
    assert Challenge.read(f"{ID}+Zo=C3=AB_B").sender == "Zoë B"


@pytest.mark.parametrize(
    ("signature", "name"), [("=1B=5B2J", "[2J"), ("Zo=C3", "Zo"), ("x" * 99, "x" * 20), ("", "")]
)
def test_a_damaged_name_still_leaves_a_game(signature, name):
    assert Challenge.read(f"{ID}+{signature}") == (Rules(), "3632", name)


def test_the_name_heads_the_game_outlasts_it_and_comes_back_in_the_result(player):
    assert play(player, f"{ID}+Sam").do(Guess("1122")).heading == "Sam's code"
    [waiting] = unfinished(player)
    assert "Sam's code" in waiting.standing
    result = waiting.open(player).do(Guess("3632")).share
    assert result[0] == "keypeg challenge: Sam's code 2/10"
    assert result == stored_result(player.history.strict, 1)
    assert all(map(comes_before_the_id, result[:-1]))
    assert Challenge.read(result[-1]).sender == "Sam"


def test_an_id_is_one_try_whatever_name_comes_with_it(player):
    play(player, f"{ID}+Sam").do(Guess("1122"))
    for text in (ID, f"{ID}+Bo"):
        assert len(play(player, text).view.game.rows) == 1


def test_a_daily_result_is_not_taken_for_a_mistyped_id():
    with pytest.raises(MalformedError, match="result of the daily code"):
        Challenge.read("keypeg daily 2026-12-25 4/10\n****\nStreak: 1 day")


def test_the_ending_of_a_challenge_names_its_sender(player):
    session = GameSession.start(player, Challenge(Rules(), "1234", "Anna").plan())
    assert session.do(Guess("1234")).ending.headline == "You broke Anna's code in 1 guess!"


TODAY = NOW.date()


def test_a_result_marks_the_row_that_followed_a_hint(player):
    session = GameSession.start(player, Plan.daily(TODAY, assist=True))
    for guess in ("1111", "1122", "1122", daily_secret(TODAY)):  # assist warns of 1122
        session.do(Guess(guess))
    assert stored_result(player.history.strict, 1) == (
        "keypeg daily 2026-12-25 3/10 with help",
        *("⬜⬜⬜⬜", "🟩🟨⬜⬜ 💡", "🟩🟩🟩🟩"),
        "Streak: 0 days",
    )
    assert without_emoji(session.view.share[2]) == "*o.. hint"


@pytest.mark.parametrize(
    ("rules", "row"),
    [
        (Rules(3, "1234"), "🟩🟨⬜"),
        (PRESETS["zx"], "🟩🟨⬜"),
        (Rules(3, "1234", feedback="exact"), "🟩⬜⬜"),
        (Rules(3, "1234", feedback="each"), "🟩🟨⬜"),
        (Rules(3, "1234", feedback="marks"), "⬜🟨🟩"),
    ],
)
def test_a_challenge_has_a_result_with_its_id(player, rules, row):
    identity = game_id(rules, "123")
    session = ENTRIES["id"].open(player).answer(identity)
    assert session.do(Guess("413")).share == ()
    result = session.do(Guess("123")).share
    heading, invitation = f"keypeg challenge 2/{rules.guesses}", f"keypeg break --game {identity}"
    assert result == (heading, row, "🟩🟩🟩", invitation)
    assert stored_result(player.history.strict, 1) == result
    session.do(PlayAgain())
    assert session.do(Resign()).share == ()


@pytest.mark.parametrize(
    ("command", "typed", "refusal"),
    [("break --secret 1234", "1111", "unfinished"), ("break --evil", "resign", "no hidden code")],
)
def test_a_game_that_has_no_result_to_share_says_why(player, command, typed, refusal):
    call(command, typed)
    with pytest.raises(KeypegError, match=refusal):
        stored_result(player.history.strict, 1)
