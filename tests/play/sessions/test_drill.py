"""Dealing drills from past games, and grading the answers."""

import pytest

from keypeg import Game, Rules
from keypeg.coach.drills import Drill
from keypeg.coach.review import review
from keypeg.play import progress
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import AskHint, Guess, NextGame, Resign, ShowSolution, Think
from keypeg.play.sessions.drill import DrillSession
from keypeg.play.sessions.game import GameSession
from tests.play.sessions.short_game import CARELESS, RULES, play, said
from tests.scripting import call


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
    assert "215 used the colours 2 and 1, which row 1" in said(session.do(Guess("215")))
    best = review(RULES, Game(RULES, ["112=00", "215=10"]).rows).rows[1].best
    assert f"A better guess is {best}." in said(session.view)
    session.do(NextGame())
    assert "like the last" in said(session.do(Think()))
    answer = review(RULES, [*session.view.game.rows, session.view.game.rows[0]]).rows[-1].best
    verdict = said(session.do(Guess(answer)))
    assert verdict.startswith("Well done:")
    assert " The trap is " in verdict
    assert verdict.endswith("had ruled out. Good answers: 1 of 2.")
    assert not session.view.allowed


def test_someone_who_goes_wrong_is_not_told_of_another_trap_too(player):
    session = DrillSession(player, Rules(), 1)
    session.do(Think())
    verdict = said(session.do(Guess("1234")))
    assert "1234 is a mistake" in verdict
    assert "trap" not in verdict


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
    assert sum(bool(game.grade) for game in progress.stored_games(player.history.strict)) < 6
    progress.grade_more(history := player.history.strict, progress.stored_games(history), None)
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


@pytest.mark.parametrize(
    ("cost", "proved", "sentences"),
    [
        (0.05, True, ["345 is nearly the best guess", "334 is a little better"]),
        (0.05, False, ["345 is probably nearly the best", "334 is probably a little better"]),
        (0.5, True, ["could have won, but there is a better"]),
        (0.5, False, ["there is probably a better"]),
    ],
)
def test_a_verdict_that_rests_on_an_estimate_says_so(player, monkeypatch, cost, proved, sentences):
    def assess(drill, guess, control):
        assessment = graded(drill, guess, control)
        vars(assessment.move).update(best="334", cost=cost, proved=proved)
        return assessment

    play(player, "112 215 345")
    session, graded = DrillSession(player, None, 1), Drill.assess
    session.do(Think())
    monkeypatch.setattr(Drill, "assess", assess)
    verdict = said(session.do(Guess("345")))
    assert [sentence for sentence in sentences if sentence not in verdict] == []


def test_a_drill_leads_to_its_past_game_once_it_is_answered(player):
    play(player, "112 215 345")
    session = DrillSession(player, None, 1)
    assert session.do(Think()).past_game is None
    assert session.do(Resign()).past_game == ("Review game 1", 1, 2)
    assert "The code was broken in 3 guesses" in call("drill --seed 1", "resign; review; n")


def test_a_certain_code_that_was_missed_can_be_stepped_through(player):
    play(player, "112 134 215 354 355 345")
    session = DrillSession(player, None, 1)
    session.do(Think())
    assert ShowSolution in session.do(Resign()).allowed
    assert session.do(ShowSolution()).hints.page.title.startswith("Step 1 of")
    assert "(y/n/review/solution)" in call("drill --seed 1", "resign; solution; n")


def test_a_short_game_on_a_long_list_is_not_graded_for_its_opening(player):
    words = Rules(feedback="marks", codes=[str(number) for number in range(100, 700)])
    game = GameSession.start(player, Plan(words, secret="123"))
    game.do(Guess("111"))
    game.do(Guess("123"))
    dealt(player, 1)
    assert progress.stored_games(player.history.strict)[0].grade is None
