"""Costs, mistakes and puzzles in the statistics."""

import json
import re
from random import Random

import pytest

import keypeg
from keypeg import Rules
from keypeg.core.roles import Role
from keypeg.core.rules import PRESETS
from keypeg.engine.control import Control, StoppedError
from keypeg.history.grades import Grade, RowMistake, store_grades
from keypeg.play import progress as grading
from keypeg.play.menus.statistics_report import Records
from keypeg.play.progress import grade_more, past_mistakes, stored_games, trend
from keypeg.play.sessions.commands import AskHint, Guess, NextGame, Resign, Think, Undo
from keypeg.play.sessions.puzzle import PuzzleSession
from tests.play.graded_games import CAREFUL, CARELESS, SMALL, forget_grades, play
from tests.scripting import call


def graded_games(history, control=None):
    return grade_more(history, stored_games(history), control)


def graded_numbers(games):
    return [game.number for game in games if game.grade]


def progress(player):
    return Records.read(player.history.strict, player.today).graded_further().progress


def test_costs_and_mistakes_are_those_of_the_reviews(player):
    games = [play(player, guesses).view.game for guesses in (CARELESS, CAREFUL, CARELESS)]
    reviews = [keypeg.review(game.rows, SMALL) for game in games]
    result = json.loads(call("stats --json"))
    [board] = result["costs"]
    assert [game["cost"] for game in board["games"]] == [review.cost for review in reviews]
    assert {
        (place["number"], place["row"], mistake["kind"])
        for mistake in result["mistakes"]
        for place in mistake["rows"]
    } == {
        (number, row, graded.mistake)
        for number, review in enumerate(reviews, 1)
        for row, graded in enumerate(review.rows, 1)
        if graded.label not in ("best", "good")
    }
    commonest = result["mistakes"][0]
    assert (commonest["kind"], commonest["count"]) == ("ruled-out", 4)


def test_mistakes_are_named_in_the_terms_of_their_boards(player):
    play(player, CARELESS)
    assert "a guess used a colour that was already ruled out" in call("stats")
    assert "Keep track of the colours that" in call("stats")
    for _ in range(3):
        play(player, "012 013 014 345", rules=PRESETS["zx"], secret="345")
    assert "a guess used a digit that was already ruled out" in call("stats")


def test_boards_are_never_mixed_and_help_or_giving_up_makes_no_game_look_cheap(player):
    play(player, CARELESS)
    play(player, "111", Resign())
    play(player, "111", Undo(), Guess("234"))
    play(player, "", Resign())
    for _ in range(2):
        play(player, "11 23", rules=Rules(2, "123"), secret="23")
    summary = progress(player)
    charted = [(each.rules.pegs, [game.number for game in each.games]) for each in summary.boards]
    assert charted == [(2, [5, 6]), (3, [1])]
    assert (summary.coverage.graded, summary.coverage.uncharted) == (5, 2)
    assert 2 in {each.number for each in past_mistakes(stored_games(player.history.strict))}


def test_the_computers_guesses_are_not_the_players_mistakes(player):
    call("make --pegs 3 --colors 4 --strategy random --seed 1", "30")
    assert player.history.strict.game(1).role == Role.MAKE
    assert progress(player).coverage == (0, 0, 0, 0, 0)


def test_missing_grades_are_worked_out_newest_first_within_the_budget(player, home, monkeypatch):
    for _ in range(4):
        play(player, CAREFUL)
    play(player, "1" * 12, Resign(), rules=Rules(12), secret="2" * 12)
    forget_grades(home)
    monkeypatch.setattr(grading, "_CPU_SECONDS", 0)
    monkeypatch.setattr(grading, "LATEST_GAMES", 4)
    assert graded_numbers(graded_games(player.history.strict)) == [5, 4]
    output = call("stats")
    assert graded_numbers(stored_games(player.history.strict)) == [5, 4, 3]
    for why in ("not graded yet", "too large to grade", "from before your latest"):
        assert f"1 game {why}" in output
    forget_grades(home)
    assert json.loads(call("stats --grade-all --json"))["coverage"]["waiting"] == 0


def test_grades_that_were_worked_out_before_a_stop_are_kept(player, home, monkeypatch):
    play(player, CARELESS)
    play(player, CAREFUL)
    forget_grades(home)
    control, grade = Control(), grading._grade

    def stopping(game, given):
        if len(game.rows) == len(CARELESS.split()):
            control.stop()
        return grade(game, given)

    monkeypatch.setattr(grading, "_grade", stopping)
    with pytest.raises(StoppedError):
        graded_games(player.history.strict, control)
    assert graded_numbers(stored_games(player.history.strict)) == [2]


def test_a_game_that_goes_on_after_it_was_given_up_loses_its_grade(player):
    history, left = player.history.strict, play(player, "111")
    play(player, CAREFUL)
    outdated = graded_games(history)
    left.do(Guess("112"))
    play(player, CAREFUL)
    store_grades(history, outdated)
    assert 1 not in graded_numbers(stored_games(history))


def test_a_player_who_improves_is_told_so_beside_a_chart(player):
    for guesses in [CARELESS] * 15 + [CAREFUL] * 16:
        play(player, guesses)
    section = (
        Records.read(player.history.strict, player.today).report().improve(Control()).sections[1]
    )
    assert section.lines[1].startswith("You have improved: ")
    high, low = section.chart.values[0], section.chart.values[-1]
    assert high < low
    assert section.chart.values == pytest.approx([high] * 8 + [low] * 8)


@pytest.mark.parametrize(
    ("costs", "direction"),
    [
        ([3] * 5 + [1] * 5, "better"),
        ([1] * 5 + [3] * 5, "worse"),
        ([3] * 5 + [1] * 4, None),
        ([9] + [1] * 9, "unclear"),
        ([0] * 10, "unclear"),
        ([0.51] * 50 + [0.5] * 50, "unclear"),
    ],
)
def test_a_trend_needs_enough_games_and_a_real_change(costs, direction):
    assert (trend(costs) and trend(costs).direction) == direction


def test_a_player_who_slowly_gets_much_better_is_mostly_told_so():
    rng = Random(1)
    players = [[rng.gammavariate(2, 1.5 - game / 50) for game in range(60)] for _ in range(100)]
    assert sum(trend(costs).direction == "better" for costs in players) >= 80


def test_a_steady_player_is_seldom_told_of_a_trend():
    rng = Random(1)
    players = [[rng.expovariate(1) for _ in range(rng.randint(10, 60))] for _ in range(500)]
    assert sum(trend(costs).direction != "unclear" for costs in players) <= 15


def test_puzzles_count_by_level_and_change_nothing_else(player):
    play(player, CAREFUL)
    play(player, "111")
    before, games = json.loads(call("stats --json")), call("history --csv")
    for level, ways in [("easy", "right wrong hint resign"), ("medium", "right leave")]:
        session = PuzzleSession(SMALL, level, 1, 9, player)
        for way in ways.split():
            rows = session.do(Think()).game.rows
            right = Guess(keypeg.hint(rows, SMALL).guess)
            wrong = Guess(rows[0].guess)
            for command in {
                "right": [right, NextGame()],
                "wrong": [wrong, right, NextGame()],
                "hint": [AskHint(), right, NextGame()],
                "resign": [AskHint(), Resign(), NextGame()],
                "leave": [wrong],
            }[way]:
                session.do(command)
    after = json.loads(call("stats --json"))
    easy = {"played": 4, "solved": 3, "first_try": 1, "with_hints": 1, "resigned": 1}
    medium = {"played": 1, "solved": 1, "first_try": 1, "with_hints": 0, "resigned": 0}
    both = {key: easy[key] + medium[key] for key in easy}
    assert after == before | {"puzzles": both | {"levels": {"easy": easy, "medium": medium}}}
    assert call("history --csv") == games


def test_a_puzzle_is_stored_once_the_disk_allows_it(player, home):
    home.write_text("a file where the folder should be")
    session = PuzzleSession(SMALL, "easy", 1, 1, player)
    session.do(Think())
    session.do(Resign())
    home.unlink()
    assert player.history.catch_up()
    assert "Easy: resigned 1." in call("stats")


@pytest.mark.parametrize("proved", [True, False])
def test_every_figure_that_rests_on_an_estimate_says_so(player, proved):
    history = player.history.strict
    for _ in range(10):
        play(player, CARELESS)
    grade = Grade(0.5, proved, (RowMistake(1, "weak", 0.5),))
    store_grades(history, [game._replace(grade=grade) for game in stored_games(history)])
    figures = re.findall(r"(?:Overall|latest|best|yet:|after) (~|about )?84", call("stats"))
    assert figures == ([""] * 5 if proved else ["~"] * 3 + ["about "] * 2)
    assert json.loads(call("stats --json"))["mistakes"][0]["proved"] == proved


def test_the_statistics_lead_to_the_best_game_and_to_the_costliest_row_of_each_mistake(player):
    for guesses in (CARELESS, CAREFUL, "111 234"):
        play(player, guesses)
    report = Records.read(player.history.strict, player.today).graded_further().report()
    best, commonest, *_ = report.links
    assert (best.number, best.row, commonest.number) == (2, None, 1)
    assert "Try another guess for row" in call("", "stats; game 1; ")
