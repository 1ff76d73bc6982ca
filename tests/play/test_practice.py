"""The end of a game, playing on from a retry, and drills."""

from random import Random

import pytest

from keypeg import Game, Rules
from keypeg.coach.drills import KINDS, new_drill
from keypeg.coach.reviews.review import review
from keypeg.core.errors import IllegalError, NoAnswerError
from keypeg.core.presets import PRESETS
from keypeg.core.roles import Role
from keypeg.core.scores import Row
from keypeg.play.progress import grading
from keypeg.play.series.plan import Plan
from keypeg.play.sessions.commands import AskHint, Guess, NextGame, PlayOn, Resign, Think
from keypeg.play.sessions.drill.session import DrillSession
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.sessions.review import ReviewSession
from tests.lab.boards import BOARDS
from tests.released.driver import call
from tests.support import run

RULES = Rules(3, "12345")
CARELESS = "112 134 215 543"  # against 345, so that rows 2 and 3 use digits that are ruled out


def play(player, guesses, *then, rules=RULES, secret="345", **plan):
    session = GameSession.start(player, Plan(rules, secret=secret, **plan))
    for command in (*map(Guess, guesses.split()), *then):
        session.do(command)
    return session.view


def said(view):
    return " ".join(block.text for block in view.narration if hasattr(block, "text"))


def playing_on(session, row, *guesses):
    session.do(Think())
    retry = session.retry(row)
    for command in (*map(Guess, guesses), PlayOn()):
        retry.do(command)
    return retry


def test_a_game_ends_with_its_headline_and_only_a_win_is_cheered(player):
    lost = play(player, CARELESS, Resign())
    assert "Rows 2 and 3 each used a digit that was already ruled out." in said(lost)
    assert not lost.cheer
    assert play(player, "112 345").cheer == "Cracked it, with 8 guesses to spare!"
    assert play(player, "", Resign()).headline == ""


def test_zx_and_a_large_board_end_without_a_headline(player):
    zx = play(player, "012 345", rules=PRESETS["zx"])
    assert (zx.cheer, zx.headline) == ("", "")
    large = play(player, "11111111 12345678", rules=Rules(8), secret="12345678")
    assert (bool(large.cheer), large.headline) == (True, "")


def test_the_headline_needs_no_compiled_code():
    done = run("break", "--secret", 5678, typed="1122\n1134\n5678\n", env={"PYTHONVERBOSE": "1"})
    assert "*** Cracked it" in done.stdout
    assert "Row 2 used a digit that was already ruled out." in done.stdout
    assert "import 'numpy'" in done.stderr
    assert "import 'numba'" not in done.stderr


def test_a_retry_plays_on_against_the_same_code_and_is_not_stored(player):
    play(player, "112 134", Resign())
    stored = player.history.strict.games()
    retry = playing_on(ReviewSession.of_stored(player.history.strict), 2, "555", "344")
    assert retry.view.game == Game(RULES, ["112=00", "344=20"])
    assert retry.view.secret is None
    with pytest.raises(IllegalError, match="already played"):
        retry.do(Guess("112"))
    assert said(retry.do(Guess("345"))) == "This time you broke the code, 345, in 3 guesses!"
    assert player.history.strict.games() == stored


def test_playing_on_an_unfinished_game_owes_nothing_to_its_secret(player):
    shown = set()
    for secret in ("345", "554", "433"):
        play(player, "112", secret=secret)
        retry = playing_on(ReviewSession.of_stored(player.history.strict), 1)
        assert "I do not know the real code" in said(retry.view)
        shown.add(retry.do(Resign()).secret)
    [stand_in] = shown
    assert RULES.score(stand_in, "112") == (0, 0)


def test_an_evil_game_is_played_on_against_the_code_that_it_showed(player):
    ended = play(player, "112", Resign(), secret=None, role=Role.EVIL)
    retry = playing_on(ReviewSession.of_stored(player.history.strict), 1)
    assert retry.do(Guess(ended.secret)).game.won


def test_a_row_after_the_win_cannot_be_played_on():
    with pytest.raises(IllegalError):
        playing_on(ReviewSession(Game(RULES, ["345=30", "112=00"])), 2)


def test_line_mode_plays_on_and_returns_to_its_question():
    typed = "112; 134; 215; 345; retry row 2; 344; play on; 345; ; y; resign"
    output = call("break --pegs 3 --colors 5 --secret 345", typed)
    assert "Guess  2> 344  20\nGuess  3> 345  30\nThis time" in output
    assert "That is 1 fewer than before." in output
    assert "You resigned" in output


def is_a_mistake_of_its_kind(drill):
    secret = next(
        c for c in drill.rules.secret_space if not Game(drill.rules, drill.rows).broken_rows(c)
    )
    rows = [*drill.rows, Row(drill.trap, drill.rules.score(secret, drill.trap))]
    graded = review(drill.rules, rows).rows[-1]
    return graded.cost >= 0.1 and graded.mistake == drill.kind


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_drill_has_the_trap_that_was_asked_for(kind):
    drill = new_drill(PRESETS["original"], kind, Random(1), None)
    assert drill.kind == kind
    assert is_a_mistake_of_its_kind(drill)


@pytest.mark.parametrize("name", ["blanking", "exact", "holes", "hard", "words"])
def test_other_rules_have_drills_too(name):
    assert is_a_mistake_of_its_kind(new_drill(BOARDS[name], "ruled-out", Random(1), None))


def test_a_board_with_no_trap_says_so():
    with pytest.raises(NoAnswerError, match="too little to get wrong"):
        new_drill(Rules(1, "12"), "weak", Random(1), None)


def dealt(player, count, rules=None, seed=1):
    session, views = DrillSession(player, rules, seed, count + 1), []
    for _ in range(count):
        views.append(session.do(Think()))
        session.do(Resign())
        session.do(NextGame())
    return views


def test_a_past_mistake_is_followed_by_a_new_one_like_it(player):
    play(player, "112 215 345")
    session = DrillSession(player, None, 1, 2)
    assert session.do(Think()).game == Game(RULES, ["112=00"])
    assert "In your game 1, row 2" in said(session.view)
    assert "215 used the digits 2 and 1, which row 1" in said(session.do(Guess("215")))
    best = review(RULES, Game(RULES, ["112=00", "215=10"]).rows).rows[1].best
    assert f"A better guess is {best}." in said(session.view)
    session.do(NextGame())
    assert "the same trap" in said(session.do(Think()))
    answer = review(RULES, [*session.view.game.rows, session.view.game.rows[0]]).rows[-1].best
    verdict = said(session.do(Guess(answer)))
    assert verdict.startswith("Well done!")
    assert verdict.endswith("had ruled out. Good answers: 1 of 2.")
    assert not session.view.allowed


def test_unfinished_games_and_other_boards_are_not_dealt(player):
    play(player, CARELESS)  # which is left for the next
    play(player, CARELESS)
    daily = GameSession.start(player, Plan.daily(player.today))
    for guess in ("1111", "1112", "1113"):
        daily.do(Guess(guess))
    play(player, "112 215 345", rules=Rules(3, "123456"))
    assert not any("your game" in said(view) for view in dealt(player, 2, RULES))
    assert {view.rules.colors for view in dealt(player, 2)} == {6}
    assert player.history.strict.game(3).is_streak_at_stake


def test_a_long_history_is_not_graded_whole_and_grades_change_no_deal(player):
    for secret in ("345", "354", "435", "453", "534", "543"):
        play(player, f"112 215 {secret}", secret=secret)
        play(player, f"123 111 {secret}", secret=secret)
    first = dealt(player, 3)
    assert sum(bool(game.grade) for game in grading.stored_games(player.history.strict)) < 6
    grading.grade_more(history := player.history.strict, grading.stored_games(history), None)
    assert dealt(player, 3) == first != dealt(player, 3, seed=2)


def test_the_drill_command_refuses_what_is_no_guess_and_counts():
    output = call("drill --pegs 3 --colors 5 --seed 1 --count 2", "9; hint; 111; resign")
    assert output.count("Guess> ") == 4
    assert output.endswith("Good answers: 0 of 2.\n")


def test_a_drill_has_hints_and_the_next_one_starts_without_them(player):
    session = DrillSession(player, RULES, seed=1, count=2)
    session.do(Think())
    assert session.do(AskHint()).notes[0].startswith("Look at row")
    for command in (Resign(), NextGame(), Think()):
        session.do(command)
    assert session.view.notes == ()


def test_one_small_slip_does_not_spoil_the_praise(player):
    won = play(player, "1122 7258", rules=PRESETS["standard"], secret="7258")
    assert won.headline.startswith("Well played, though row 1 tested too few")


def test_a_game_that_was_given_up_is_not_called_well_played():
    assert review(PRESETS["standard"], Game(rows=["1122=10"]).rows).lesson[0].startswith("Row 1")
