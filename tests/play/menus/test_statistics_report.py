"""The statistics agree with themselves, and with the list of past games."""

from keypeg.core.roles import Kind
from keypeg.play.menus.statistics_report import Records
from keypeg.play.series import Plan, Terms
from keypeg.play.sessions.commands import GiveSecret, Guess, Resign, TakeOver
from keypeg.play.sessions.game import GameSession
from keypeg.ui.reports.past_games import report_lines
from tests.play.graded_games import CAREFUL, SMALL, play


def read(player):
    records = Records.read(player.history.strict, player.today).graded_further()
    return "\n".join(report_lines(records.report(), 80)), records.to_json()


def test_a_board_counts_the_same_games_as_the_totals(player):
    play(player, CAREFUL), play(player, "123", Resign(), secret=None)
    assert read(player)[0].count("Played 2, won 1") == 2


def test_a_match_of_two_is_nobodys_win_and_between_its_games_none_is_unfinished(player):
    session = GameSession.start(player, Plan(SMALL, Kind.MATCH, terms=Terms(against="human")))
    for command in (GiveSecret("123"), TakeOver(), Guess("123")):
        session.do(command)
    text, data = read(player)
    assert text.startswith("Played 0, won 0.\nNot counted here: 1 game between two players.")
    assert "Played 1, broken 1." in text
    assert (data["played"], data["unfinished"]) == (1, 1)


def test_a_lucky_win_is_not_held_against_the_player(player):
    play(player, "111", secret="111")
    text, data = read(player)
    assert (len(data["mistakes"]), "See game" in text) == (1, False)


def test_a_game_that_was_given_up_earns_no_praise(player):
    play(player, "123", Resign())
    assert "mistakes" not in read(player)[0]


def test_a_last_guess_that_could_not_win_counts_as_it_does_in_the_review(player):
    view = play(player, "111 122 133", rules=SMALL.vary(guesses=3), secret="444").view
    lesson = view.lesson().line
    assert "Rows 2 and 3 each used a colour that was already ruled out" in lesson
    assert "Twice, a guess used a colour that was already ruled out" in read(player)[0]
