"""What is said at the end of a game."""

from random import Random

from keypeg import Rules
from keypeg.core.roles import Kind
from keypeg.core.rules import PRESETS, STANDARD
from keypeg.play.display.narration import Table
from keypeg.play.series import Plan, Terms
from keypeg.play.sessions.commands import GiveSecret, Guess, Resign, TakeOver, Think
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.review import ReviewSession
from tests.play.sessions.short_game import CARELESS, play
from tests.support import run


def test_a_game_has_a_lesson_but_no_skill_if_it_was_given_up(player):
    lost = play(player, CARELESS, Resign())
    assert lost.lesson().sentence.startswith("Row 4 missed the code")
    assert lost.lesson().line == lost.lesson().sentence


def test_zx_a_game_with_no_guess_and_the_largest_boards_have_no_lesson(player):
    zx = play(player, "012 345", rules=PRESETS["zx"])
    assert not zx.has_lesson
    assert not play(player, "", Resign()).has_lesson
    assert not play(player, "1" * 9, rules=Rules(9), secret="1" * 9).has_lesson


def test_the_lesson_is_that_of_the_review(player):
    won = play(player, "4552 4114 4643 6151", rules=PRESETS["original"], secret="6151")
    assert won.lesson().sentence.startswith("Row 4 was a gamble that paid off")
    rng = Random(1)
    for _ in range(5):
        secret, *guesses = rng.sample([*STANDARD.secret_space], 4)
        ended = play(player, " ".join([*guesses, secret]), rules=STANDARD, secret=secret)
        review = ReviewSession.of_stored(player.history.strict).do(Think()).review
        assert ended.lesson()[:2] == (review.skill, review.lesson[0])


def test_a_script_does_not_wait_for_the_lesson(tmp_path):
    cold = {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = run("break", "--secret", 5678, typed="1122\n1134\n5678\n", env=cold)
    assert "\nYou broke the code, 5678, in 3 guesses!\n" in done.stdout
    assert "Row 2 used" not in done.stdout
    assert not [*tmp_path.rglob("*.nb*")]


def test_one_small_slip_does_not_spoil_the_praise(player):
    won = play(player, "1122 7258", rules=STANDARD, secret="7258")
    assert won.lesson().sentence.startswith("Well played, though row 1 tested too few")


def test_a_game_that_was_given_up_gets_no_praise(player):
    for guess, lesson in (("1234", "The game was not played out"), ("1122", "Row 1 tested")):
        assert (
            play(player, guess, Resign(), rules=STANDARD, secret="5678")
            .lesson()
            .sentence.startswith(lesson)
        )


def test_between_two_people_the_skill_says_whose_it_is(player):
    terms = Terms(against="human", players=("Ada", "Bo"))
    session = GameSession.start(player, Plan(kind=Kind.MATCH, terms=terms))
    for command in (GiveSecret("1234"), TakeOver(), Guess("1234")):
        session.do(command)
    assert session.view.lesson().line.startswith("Ada's skill: 100 of 100.")


def test_a_match_shows_no_points_until_a_game_has_been_counted(player):
    session = GameSession.start(player, Plan(kind=Kind.MATCH, secret="1234"))
    assert Table not in map(type, session.do(Guess("1122")).narration)
    assert Table in map(type, session.do(Guess("1234")).narration)
