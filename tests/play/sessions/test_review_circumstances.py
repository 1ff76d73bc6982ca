"""A review speaks to whoever reads it, of the game as it was played."""

import pytest

from keypeg import PRESETS, Game
from keypeg.core.roles import Kind, Role
from keypeg.play.menus.past_games import PastGames
from keypeg.play.series import Plan, Terms
from keypeg.play.sessions.commands import AskGuess, GiveSecret, Guess, TakeOver, Think
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.review import ReviewSession
from keypeg.ui.reports.advice import review_lines
from tests.play.sessions.short_game import CARELESS, RULES, play
from tests.support import score_honestly


@pytest.fixture(params=["from the board", "from the history"])
def reviewed(request, player):
    def review(view):
        if request.param == "from the board":
            return ReviewSession.of_view(view).do(Think())
        return ReviewSession.of_stored(player.history.strict).do(Think())

    return review


def test_the_computers_guesses_earn_the_person_no_score_blame_or_advice(player, reviewed):
    session = GameSession.start(player, Plan(RULES, role=Role.MAKE, strategy="random", seed=1))
    view = reviewed(score_honestly(session, "345"))
    graded = view.review
    assert any(row.mistake for row in graded.rows)
    assert not any([view.row, graded.written_scores, *graded.reasons])
    assert graded.badges[-1].words == "broken"
    assert not PastGames(player).games[0].look
    assert "Grade" not in "".join(review_lines(graded))
    assert graded.to_json()["skill"] == graded.skill > 0


def test_help_is_named_beside_the_skill(player, reviewed):
    view = play(player, "112", AskGuess(), Guess("345"))
    assert " with help, luck " in reviewed(view).review.scores_line
    assert ", with help. " in view.lesson().line


def test_bad_luck_against_the_evil_codemaker_is_explained(player, reviewed):
    view = play(player, CARELESS, rules=RULES.vary(guesses=4), secret=None, role=Role.EVIL)
    assert "luck is against you" in reviewed(view).notes[0]


def test_a_game_of_two_at_one_device_names_its_players(player, reviewed):
    terms = Terms(against="human", players=("Ada", "Bo"))
    session = GameSession.start(player, Plan(RULES, Kind.MATCH, terms=terms))
    for command in (GiveSecret("345"), TakeOver(), Guess("345")):
        session.do(command)
    assert reviewed(session.view).heading.startswith("Ada's guesses")
    assert "Ada guesses Bo's code" in PastGames(player).games[0].about


def test_a_costly_guess_that_wins_is_a_lucky_win_and_keeps_its_grade():
    session = ReviewSession(Game(PRESETS["original"], ["1111=40"]))
    graded = session.do(Think()).review
    assert (graded.badges[0].words, graded.rows[0].label) == ("lucky win", "mistake")
    assert graded.reasons[0].startswith("It won with luck, as 1,296 codes were still possible.")
    assert session.view.row is None


def test_a_retry_with_the_code_says_that_it_is_the_code(player):
    session = ReviewSession.of_view(play(player, f"{CARELESS} 345"))
    session.do(Think())
    assert session.retry(2).do(Guess("345")).tries[0].sentences[0].startswith("345 is the code")
    assert "is the code" not in " ".join(session.retry(2).do(Guess("344")).tries[0].sentences)
