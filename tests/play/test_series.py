import pytest

from keypeg import KeypegError, Rules
from keypeg.core.roles import Kind, Role
from keypeg.play.menus.unfinished import unfinished
from keypeg.play.series import Plan, Scoreboard, Terms
from keypeg.play.sessions.commands import (
    GiveSecret,
    Guess,
    NextGame,
    PlayAgain,
    Resign,
    TakeOver,
    Think,
    Undo,
)
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.session import Awaiting
from tests.support import NOW, resumed, score_honestly


def duel(player, lengths, **terms):
    """Each game is won in so many guesses, lost by using up all 5, or resigned for None."""
    terms = Terms(len(lengths) // 2, "human", **terms)
    session = GameSession.start(player, Plan(Rules(guesses=5), Kind.MATCH, terms=terms))
    for length in lengths:
        if session.view.outcome:
            session = resumed(player)
            session.do(NextGame())
        session.do(GiveSecret(str(length or 8) * 4))
        session.do(TakeOver())
        for digit in range(1, min(length or 0, 5) + 1):
            session.do(Guess(str(digit) * 4))
        if length is None:
            session.do(Resign())
    assert session.view.awaiting == Awaiting.NOTHING
    return session.view


@pytest.mark.parametrize(
    ("lengths", "terms", "totals", "verdict"),
    [
        ([2, 3, 4, 5], {}, (6, 8), "Player 1 wins the match by 2 points!"),
        ([2, 3, 4, 5], {"points": "maker"}, (8, 6), "Player 1 wins the match by 2 points!"),
        ([2, 3], {"first": "opponent"}, (3, 2), "Player 2 wins the match by 1 point!"),
        ([6, 5], {}, (6, 5), "Player 2 wins the match by 1 point!"),
        ([None, 6], {"penalty": 4}, (9, 9), "The match is a tie."),
        ([4, 5], {"bonus": 2}, (2, 5), "Player 1 wins the match by 3 points!"),
        ([3, 2], {"bonus": 1, "bonus_within": 2}, (3, 1), "Player 2 wins the match by 2 points!"),
    ],
)
def test_a_match_is_counted_by_its_terms(player, lengths, terms, totals, verdict):
    view = duel(player, lengths, **terms)
    assert (view.scoreboard.totals, view.ending.headline) == (totals, verdict)


def test_the_person_breaks_first_and_then_scores_the_computer(player):
    session = GameSession.start(
        player, Plan(kind=Kind.MATCH, terms=Terms(rounds=1), strategy="knuth", seed=2)
    )
    assert session.view.role == Role.BREAK
    session.do(Resign())
    assert session.do(NextGame()).role == Role.MAKE
    view = score_honestly(session, "3632")
    assert view.scoreboard.totals == (11, len(view.game.rows))
    assert view.ending.headline.startswith("I win")
    assert not view.ending.is_won


def test_a_won_match_is_cheered_though_the_computer_broke_the_last_code(player):
    terms = Terms(rounds=1, points="guesses")
    plan = Plan(Rules(3, "1234"), Kind.MATCH, terms=terms, strategy="simple", seed=2)
    twin = GameSession.start(player, plan)
    secret = twin.do(Resign()).secret
    session = GameSession.start(player, plan)
    assert session.do(Guess(secret)).ending.is_won
    session.do(NextGame())
    ending = score_honestly(session, "432").ending
    assert (ending.is_won, ending.headline.startswith("You win the match by")) == (True, True)


def test_the_other_side_breaks_first_in_a_rematch(player):
    session = GameSession.start(player, Plan(kind=Kind.MATCH, terms=Terms(1), strategy="simple"))
    for command in (Resign(), NextGame(), Think(), Resign()):
        session.do(command)
    assert session.view.again_label == "Rematch"
    assert session.do(PlayAgain()).role == Role.MAKE
    for command in (Think(), Resign(), NextGame(), Resign()):
        session.do(command)
    assert session.do(PlayAgain()).role == Role.BREAK


def test_a_refused_secret_is_not_shown(player):
    session = GameSession.start(player, Plan(kind=Kind.MATCH, terms=Terms(against="human")))
    with pytest.raises(KeypegError) as refusal:
        session.do(GiveSecret("77639"))
    assert "7763" not in str(refusal.value)


def test_a_lost_match_is_the_headline_though_its_last_code_was_broken(player):
    plan = Plan(kind=Kind.MATCH, terms=Terms(1, first="opponent"), strategy="simple", seed=2)
    session = GameSession.start(player, plan)
    score_honestly(session, "1111")
    session.do(NextGame())
    session.do(Guess("1111"))
    view = session.do(Guess(plan.deal(1, NOW).secret))
    assert (view.game.won, view.ending.is_won) == (True, False)
    assert view.ending.headline == "I win the match by 1 point."


def test_two_people_hand_the_device_over_and_take_no_row_back(player):
    session = GameSession.start(player, Plan(kind=Kind.MATCH, terms=Terms(against="human")))
    assert session.view.instruction == "Player 2, set a code while Player 1 looks away."
    hidden = session.do(GiveSecret("7763"))
    assert (hidden.allowed, "7763" in repr(hidden)) == ({TakeOver}, False)
    assert hidden.instruction == "The code is hidden. Hand over to Player 1."
    session.do(TakeOver())
    assert Undo not in session.do(Guess("1122")).allowed


def test_a_codemaker_who_resigns_concedes_the_next_guess(player):
    plan = Plan(kind=Kind.MATCH, terms=Terms(1, first="opponent"))
    session = GameSession.start(player, plan)
    session.do(Think())
    view = session.do(Resign())
    assert (view.ending.verdict, view.scoreboard.points) == ("You resigned.", ((), (1,)))


def test_a_ladder_waits_at_the_rung_after_the_one_that_was_won(player):
    GameSession.start(player, Plan(kind=Kind.LADDER, secret="1234")).do(Guess("1234"))
    assert unfinished(player)[0].standing.startswith("Ladder, rung 2 of")


def test_totals_are_not_compared_halfway_through_a_round():
    assert Scoreboard(Terms(), ((2,), ())).aim.startswith("Round 1 is half played.")
    assert Scoreboard(Terms(), ((2,), (3,))).aim == "The lower total wins."


def test_a_ladder_and_an_evil_game_open_with_their_rule(player):
    assert "one loss ends" in GameSession.start(player, Plan(kind=Kind.LADDER)).view.terms
    assert "keep changing" in GameSession.start(player, Plan(role=Role.EVIL)).view.terms
