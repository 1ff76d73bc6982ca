import csv
import io

import pytest

from keypeg import PRESETS, KeypegError, Rules
from keypeg.cli.front_end import local_player
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.roles import Kind
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess, NextGame, Think
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.review import ReviewSession
from keypeg.ui.reports.past_games import write_csv
from tests.history.playing import execute, play
from tests.support import NOW, resumed, statistics_of


def test_opening_a_game_without_a_move_gives_nothing_up():
    player = local_player()
    rows = play(player, 2, "leave").view.game.rows
    GameSession.start(player, Plan())
    assert resumed(player).view.game.rows == rows


def test_a_ladder_left_between_rungs_loses_no_game():
    player = local_player()
    ladder = GameSession.start(player, Plan(kind=Kind.LADDER, secret="1234"))
    ladder.do(Guess("1234"))
    ladder.do(NextGame())
    play(player)
    results = [game.result for game in player.history.strict.games().values()]
    assert results == ["won", "unfinished", "won"]


def test_a_game_still_open_elsewhere_comes_back_at_its_next_move():
    first = play(local_player(), 1, "leave")
    play(local_player())
    first.do(Guess(first.plan.deal(0, NOW).secret))
    assert statistics_of(local_player()).won == 2


def test_two_keypegs_on_one_game_overwrite_no_move():
    first = play(local_player(), 1, "leave")
    resumed(local_player()).do(Guess("2222"))
    with pytest.raises(KeypegError, match="another keypeg"):
        first.do(Guess("3333"))
    first.do(Guess("4444"))
    assert [row.guess for row in resumed(local_player()).view.game.rows] == [
        "1111",
        "2222",
        "4444",
    ]


def test_a_field_that_this_version_does_not_know_is_no_damage(path):
    play(local_player(), 1, "leave")
    execute(path, "UPDATE series SET plan = json_set(plan, '$.later', 1, '$.terms.later', 1)")
    assert len(resumed(local_player()).view.game.rows) == 1


def test_a_game_comes_back_under_every_feedback_rule(toy_feedback):
    for feedback in FEEDBACK_RULES:
        game = play(local_player(), 3, "win", Rules(feedback=feedback)).view.game
        [stored] = local_player().history.strict.games(last=1).values()
        assert (stored.game, stored.result) == (game, "won")


def test_a_game_under_a_rule_of_a_later_keypeg_is_no_damage(path):
    play(local_player())
    execute(path, "UPDATE games SET rules = json_set(rules, '$.feedback', 'later')")
    before = path.read_bytes()
    with pytest.raises(KeypegError, match="newer keypeg"):
        statistics_of(local_player())
    assert path.read_bytes() == before


def test_a_review_goes_on_when_its_help_cannot_be_stored(path):
    history = local_player().history.strict
    play(local_player(), 1, "leave")
    session = ReviewSession.of_stored(history, 1)
    execute(path, "PRAGMA user_version = 99")
    assert "counts as a hint" in session.do(Think()).notes[0]


def test_csv_keeps_zeros_hides_an_open_secret_and_has_no_formula():
    player = local_player()
    GameSession.start(player, Plan(PRESETS["zx"], secret="012")).do(Guess("012"))
    GameSession.start(player, Plan(Rules(symbols="0123456789"), secret="9876")).do(Guess("0011"))
    file = io.StringIO()
    write_csv(player.history.strict.games(), file)
    won, unfinished = csv.DictReader(io.StringIO(file.getvalue()))
    assert (won["secret"], won["rows"], won["result"]) == ("[012]", "012=33", "won")
    assert (unfinished["secret"], unfinished["rows"]) == ("", "0011=00")
    assert not any(cell.startswith(tuple("=+-@")) for cell in [*won.values(), *unfinished.values()])


@pytest.mark.parametrize("code", ["=1+1", "+1+1", "-1+1", "@SUM"])
def test_rows_that_start_like_a_formula_stay_text_in_the_csv(code):
    player, rules = local_player(), Rules().vary(codes=[code, "ABCD", "EFGH"])
    GameSession.start(player, Plan(rules, secret=code)).do(Guess(code))
    file = io.StringIO()
    write_csv(player.history.strict.games(), file)
    (game,) = csv.DictReader(io.StringIO(file.getvalue()))
    assert (game["secret"], game["rows"]) == (f"[{code}]", f"[{code}=40]")
