from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from keypeg import PRESETS, KeypegError, Rules
from keypeg.cli.front_end import local_player
from keypeg.core.roles import Aid, Kind, Outcome, Role
from keypeg.formats.game_id import read_game_id
from keypeg.play.opponents import daily_secret
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import (
    AskGuess,
    AskHint,
    GiveScore,
    Guess,
    NextGame,
    Resign,
    Undo,
)
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.review import ReviewSession
from keypeg.play.sessions.session import Awaiting
from tests.play.waiting_games import DAILY, DAY, SINGLE, play, win
from tests.support import NOW, fitting_codes, player_on, random_rules, resumed, statistics_of, sweep

CHRISTMAS = date(2026, 12, 25)


def aids(player):
    return player.history.strict.game(1).aids


def test_the_secret_is_in_the_view_only_once_the_game_is_over(player):
    session = GameSession.start(player, Plan(secret="3632"))
    assert "3632" not in repr(session.do(Guess("1122")))
    view = session.do(Resign())
    assert (view.outcome, view.secret) == (Outcome.RESIGNED, "3632")
    assert read_game_id(view.game_id) == (view.rules, "3632")


@pytest.mark.parametrize("refused", [Guess("12345"), Guess("1122"), GiveScore("00"), NextGame()])
def test_a_refusal_costs_no_turn(player, refused):
    session = GameSession.start(player, Plan(secret="3632"))
    before = session.do(Guess("1122"))
    with pytest.raises(KeypegError):
        session.do(refused)
    assert session.view == before


def test_a_step_that_was_overtaken_is_dropped(player):
    session = GameSession.start(player, Plan(secret="3632"))
    stale = session.prepare(Guess("1111"))
    session.do(Guess("2222"))
    assert not session.commit(stale)
    assert [row.guess for row in session.view.game.rows] == ["2222"]


def test_a_seed_repeats_the_secrets_and_another_game_has_another():
    plan = Plan(Rules(pegs=12), seed=7)
    assert plan.deal(0, NOW).secret == plan.deal(0, NOW).secret != plan.again().deal(0, NOW).secret
    assert Plan(Rules(pegs=12)).deal(0, NOW).secret != Plan(Rules(pegs=12)).deal(0, NOW).secret


def test_hints_go_by_steps_and_count_as_help(player):
    session = GameSession.start(player, Plan(PRESETS["original"], seed=1))
    session.do(Guess("1122"))
    assert aids(player) == set()
    assert session.do(AskHint()).suggestion is None
    assert session.do(AskGuess()).suggestion in session.view.notes[0]
    assert session.do(Undo()).game.rows == ()
    session.do(Guess("1123"))
    assert aids(player) == {Aid.HINT, Aid.UNDO}


def test_assist_holds_a_guess_back_once(player):
    session = GameSession.start(player, Plan(secret="3632", assist=True))
    session.do(Guess("1111"))
    held = session.do(Guess("1234"))
    assert len(held.game.rows) == 1
    assert "contradicts row 1" in held.notes[0]
    assert len(session.do(Guess("1234")).game.rows) == 2


def test_assist_speaks_of_words_on_a_board_of_words(player):
    rules = Rules(codes=("cat", "cot", "dog"))
    session = GameSession.start(player, Plan(rules, secret="cot", assist=True))
    session.do(Guess("cat"))
    assert "if it were the word," in session.do(Guess("dog")).notes[0]


@pytest.mark.parametrize("seed", range(12))
def test_the_evil_codemaker_is_truthful_and_concedes_last(player, seed):
    rng = Random(seed)
    rules = random_rules(rng, 200).vary(guesses=6)
    session = GameSession.start(player, Plan(rules, role=Role.EVIL))
    guesses = list({rules.as_scored(guess): guess for guess in rules.guess_space}.values())
    for guess in rng.sample(guesses, len(guesses)):
        before = fitting_codes(rules, session.view.game.rows)
        parts = Counter(rules.score(code, guess) for code in before)
        score = session.do(Guess(guess)).game.rows[-1].score
        assert parts[score] == max(parts.values())
        assert (score == rules.feedback_rule.win) == (before == [guess])
        if session.view.outcome:
            break
    assert session.view.secret in fitting_codes(rules, session.view.game.rows)


def test_the_evil_codemaker_refuses_a_board_too_large(player):
    with pytest.raises(KeypegError, match="too large"):
        GameSession.start(player, Plan(Rules(pegs=12), role=Role.EVIL))


def test_a_ladder_grows_until_the_largest_board(player):
    plan = Plan(PRESETS["zx"], Kind.LADDER, seed=3)
    session = GameSession.start(player, plan)
    for rung in range(8):
        if rung:
            session.do(NextGame())
        assert (session.view.rules.pegs, session.view.rules.guesses) == (3 + rung, 10 + 2 * rung)
        session.do(Guess(plan.deal(rung, NOW).secret))
    assert session.view.awaiting == Awaiting.NOTHING
    assert session.view.ending.headline == "You climbed the whole ladder!"
    assert [(ladder.rung, ladder.pegs) for ladder in statistics_of(player).ladders] == [(8, 10)]


def test_a_loss_ends_a_ladder_and_a_stated_limit_stays(player):
    session = GameSession.start(
        player, Plan(Rules(guesses=3), Kind.LADDER, secret="1111", fixed_guesses=True)
    )
    session.do(Guess("1111"))
    assert resumed(player).do(NextGame()).rules == Rules(pegs=5, guesses=3)
    assert resumed(player).do(Resign()).awaiting == Awaiting.NOTHING
    assert resumed(player) is None


def test_the_daily_codes_never_change():
    days = (CHRISTMAS, date(2027, 1, 1), date(2028, 2, 29))
    assert [daily_secret(day) for day in days] == ["2326", "1312", "1216"]


def test_a_daily_has_one_try_and_its_result_gives_nothing_away(player):
    secret = daily_secret(CHRISTMAS)
    GameSession.start(player, Plan.daily(CHRISTMAS)).do(Guess("1122"))
    GameSession.start(player, Plan.daily(CHRISTMAS)).do(Guess(secret))
    again = GameSession.start(player, Plan.daily(CHRISTMAS)).view
    assert (again.outcome, len(again.game.rows), again.game_id) == (Outcome.BROKEN, 2, None)
    assert again.share[0] == "keypeg daily 2026-12-25 2/10"
    assert set("".join(again.share[1:-1])) <= set("🟩🟨⬜")
    assert statistics_of(player).played == 1


def test_a_missed_day_breaks_the_daily_streak(player):
    for day in (CHRISTMAS - timedelta(ago) for ago in (6, 5, 4, 2, 1)):
        GameSession.start(player_on(day), Plan.daily(day)).do(Guess(daily_secret(day)))
    assert player.history.daily_streak(CHRISTMAS) == (2, 3)
    assert player.history.daily_streak(CHRISTMAS + timedelta(1)) == (0, 3)
    today = GameSession.start(player, Plan.daily(CHRISTMAS))
    assert today.do(Resign()).notes[0] == "Resigning ends your daily streak."
    assert player.history.daily_streak(CHRISTMAS) == (2, 3)
    today.do(Resign())
    assert player.history.daily_streak(CHRISTMAS) == (0, 3)


def test_a_challenge_goes_on_and_then_shows_its_result(player):
    challenge = Plan(secret="1234", is_challenge=True)
    play(player, challenge, Guess("1122"), Guess("3344"))
    lost = play(player, challenge, Resign()).view
    assert lost.share[0] == "keypeg challenge X/10"
    assert (len(lost.game.rows), play(player, challenge).view) == (2, lost)
    assert not play(player, Plan(secret="1234")).view.game.rows


@pytest.mark.parametrize("wish", [AskHint(), Undo()])
def test_help_in_a_daily_must_be_asked_for_twice_in_a_row(player, wish):
    daily = play(player, DAILY, Guess("1122"))
    assert "without help starts a daily streak" in daily.do(wish).notes[0]
    daily.do(Guess("3344"))
    assert "without help starts a daily streak" in daily.do(wish).notes[0]
    assert not player.history.strict.game(1).aids
    assert "streak" not in daily.do(wish).notes[0]
    assert player.history.strict.game(1).aids
    assert "streak" not in daily.do(Undo()).notes[0]


def test_assist_ends_no_daily_streak_unannounced(player):
    daily = play(player, Plan.daily(DAY, assist=True), Guess("1122"))
    assert "daily streak" in daily.view.caution
    assert ReviewSession.of_stored(player.history.strict, 1).view.game == daily.view.game


@pytest.mark.parametrize(("ending", "streak"), [(Resign(), (1, 1)), (win(SINGLE), (2, 2))])
def test_an_aided_loss_ends_a_streak_and_an_aided_win_adds_nothing(player, ending, streak):
    play(player, SINGLE, win(SINGLE))
    play(player, SINGLE, Guess("1122"), Undo(), ending)
    play(player, SINGLE, win(SINGLE))
    assert statistics_of(player).boards[0].streak == streak


@pytest.mark.parametrize(("days_back", "streak"), [(0, (3, 3)), (2, (1, 3)), (9, (0, 3))])
def test_the_longest_daily_streak_outlives_a_date_that_moves_back(player, days_back, streak):
    for day in (DAY - timedelta(ago) for ago in (2, 1, 0)):
        play(player_on(day), Plan.daily(day), Guess(daily_secret(day)))
    assert player.history.daily_streak(DAY - timedelta(days_back)) == streak


@pytest.mark.usefixtures("toy_feedback")
@pytest.mark.parametrize("role", [Role.BREAK, Role.EVIL])
@pytest.mark.parametrize(("pegs", "symbols"), sweep([(3, "1234"), (4, "123456")], 1))
def test_hints_win_a_game_under_a_toy_rule_that_is_resumed_at_every_move(pegs, symbols, role):
    rules = Rules(pegs, symbols, feedback="too-low")
    session = GameSession.start(local_player(), Plan(rules, role=role, seed=1))
    while True:
        while not session.view.suggestion:
            session.do(AskHint())
        view = session.do(Guess(session.view.suggestion))
        if view.outcome:
            break
        session = resumed(local_player())
    assert view.outcome == Outcome.BROKEN
    assert fitting_codes(rules, view.game.rows) == [view.secret]
    assert [board.rules for board in statistics_of(local_player()).boards] == [rules]
