import pytest

from keypeg import KeypegError, Rules
from keypeg.core.roles import Kind, Role
from keypeg.play.series.match import Terms
from keypeg.play.series.plan import Plan
from keypeg.play.sessions.commands import Awaiting, GiveSecret, Guess, NextGame, Resign
from keypeg.play.sessions.game.session import GameSession
from tests.support import score_honestly


def duel(player, lengths, **terms):
    """Each game is won in so many guesses, lost by using up all 5, or resigned for None."""
    terms = Terms(len(lengths) // 2, "human", **terms)
    session = GameSession.start(player, Plan(Rules(guesses=5), Kind.MATCH, terms=terms))
    for length in lengths:
        if session.view.outcome:
            session = GameSession.resume(player)
            session.do(NextGame())
        session.do(GiveSecret(str(length or 8) * 4))
        for digit in range(1, min(length or 0, 5) + 1):
            session.do(Guess(str(digit) * 4))
        if length is None:
            session.do(Resign())
    assert session.view.awaiting == Awaiting.NOTHING
    return session.view


@pytest.mark.parametrize(
    ("lengths", "terms", "totals", "verdict"),
    [
        ([2, 3, 4, 5], {}, (6, 8), "Player 1 wins the match, 6 to 8."),
        ([2, 3, 4, 5], {"points": "maker"}, (8, 6), "Player 1 wins the match, 8 to 6."),
        ([2, 3], {"first": "opponent"}, (3, 2), "Player 2 wins the match, 2 to 3."),
        ([6, 5], {}, (6, 5), "Player 2 wins the match, 5 to 6."),
        ([None, 6], {"penalty": 4}, (9, 9), "The match is a tie, 9 to 9."),
        ([4, 5], {"bonus": 2}, (2, 5), "Player 1 wins the match, 2 to 5."),
        ([3, 2], {"bonus": 1, "bonus_within": 2}, (3, 1), "Player 2 wins the match, 1 to 3."),
    ],
)
def test_a_match_is_counted_by_its_terms(player, lengths, terms, totals, verdict):
    view = duel(player, lengths, **terms)
    assert (view.scoreboard.totals, view.verdict[-1]) == (totals, verdict)


def test_the_person_breaks_first_and_then_scores_the_computer(player):
    session = GameSession.start(
        player, Plan(kind=Kind.MATCH, terms=Terms(rounds=1), strategy="knuth", seed=2)
    )
    assert session.view.role == Role.BREAK
    session.do(Resign())
    assert session.do(NextGame()).role == Role.MAKE
    view = score_honestly(session, "3632")
    assert view.scoreboard.totals == (11, len(view.game.rows))
    assert view.verdict[-1].startswith("The computer wins")
    assert not view.cheer


def test_a_won_match_is_cheered_though_the_computer_broke_the_last_code(player):
    terms = Terms(rounds=1, points="guesses")
    plan = Plan(Rules(3, "1234"), Kind.MATCH, terms=terms, strategy="simple", seed=2)
    twin = GameSession.start(player, plan)
    secret = twin.do(Resign()).secret
    session = GameSession.start(player, plan)
    assert session.do(Guess(secret)).cheer == "Wow, first try!"
    session.do(NextGame())
    assert score_honestly(session, "432").cheer == "The match is yours!"


def test_a_refused_secret_is_not_shown(player):
    session = GameSession.start(player, Plan(kind=Kind.MATCH, terms=Terms(against="human")))
    with pytest.raises(KeypegError) as refusal:
        session.do(GiveSecret("77639"))
    assert "7763" not in str(refusal.value)
