from random import Random

import pytest

from keypeg import PRESETS, Game, Rules
from keypeg.core.roles import Outcome, Role
from keypeg.engine.strategies.registry import GAME_STRATEGIES
from keypeg.play.opponents import Disguise, computer_guess
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Fix, GiveScore, GiveSecret, Think, Undo
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.session import Awaiting
from tests.support import random_rules, resumed, score_honestly, sweep

ORIGINAL = PRESETS["original"]


def making(player, rules=ORIGINAL, strategy="knuth", seed=1):
    return GameSession.start(player, Plan(rules, role=Role.MAKE, strategy=strategy, seed=seed))


def contradicted(session, score="00"):
    while session.do(Think()).awaiting == Awaiting.SCORE:
        session.do(GiveScore(score))
    assert session.view.awaiting == Awaiting.REPAIR
    return session


@pytest.mark.parametrize("strategy", GAME_STRATEGIES)
@pytest.mark.parametrize("preset", ["original", "zx"])
def test_every_strategy_breaks_a_code(player, strategy, preset):
    rules = PRESETS[preset]
    secret = rules.secret_space.draw(Random(strategy))
    view = score_honestly(making(player, rules, strategy), secret)
    assert (view.outcome, view.secret) == (Outcome.BROKEN, secret)


@pytest.mark.parametrize("seed", range(25))
def test_a_disguise_changes_no_score(seed):
    rng = Random(seed)
    rules = random_rules(rng, 10**6)
    disguise = Disguise.draw(rules, rng)
    for _ in range(20):
        secret = rules.secret_space.draw(rng)
        guess = rules.guess_space.draw(rng)
        disguised = rules.score(disguise.put_on(secret), disguise.put_on(guess))
        assert disguised == rules.score(secret, guess)
        assert disguise.take_off(disguise.put_on(guess)) == guess


def test_the_opening_differs_by_game_and_repeats_by_seed():
    openings = [computer_guess(Game(ORIGINAL), "knuth", seed % 20, None) for seed in range(40)]
    assert openings[:20] == openings[20:]
    assert len(set(openings)) > 12


def test_a_resumed_game_waits_with_the_same_guess(player):
    session = making(player, strategy="random", seed=None)
    session.do(Think())
    session.do(GiveScore("10"))
    assert resumed(player).do(Think()).pending == session.do(Think()).pending


def test_the_computer_can_run_out_of_guesses(player):
    view = score_honestly(making(player, Rules(guesses=2)), "3632")
    assert (view.outcome, view.secret) == (Outcome.UNBROKEN, None)


def test_a_false_win_is_a_contradiction(player):
    session = making(player)
    session.do(Think())
    session.do(GiveScore("00"))
    session.do(Think())
    session.do(GiveScore("00"))
    session.do(Fix(1, "30"))
    session.do(Fix(2, "40"))
    view = session.do(Think())
    assert (view.awaiting, view.outcome) == (Awaiting.REPAIR, None)


def test_wrong_scores_on_the_last_row_are_no_win_for_the_person(player):
    assert contradicted(making(player, Rules(2, "12", guesses=2), "simple")).view.outcome is None


def test_play_goes_on_after_any_offered_repair_or_an_undo(player):
    for repair in contradicted(making(player)).view.contradiction.repairs:
        session = contradicted(making(player))
        session.do(Fix(repair.row, repair.score))
        assert session.do(Think()).awaiting in (Awaiting.SCORE, Awaiting.NOTHING)
    session = contradicted(making(player))
    session.do(Undo())
    assert session.do(Think()).awaiting == Awaiting.SCORE


def test_the_secret_shows_every_wrong_row_and_play_goes_on(player):
    session = contradicted(making(player))
    rows = session.view.game.rows
    wrong = [n for n, row in enumerate(rows, 1) if ORIGINAL.score("1356", row.guess) != (0, 0)]
    notes = session.do(GiveSecret("1356")).notes
    assert len(wrong) > 1
    assert [note.split()[1] for note in notes[:-1]] == list(map(str, wrong))
    assert score_honestly(session, "1356").secret == "1356"


@pytest.mark.parametrize(
    ("first", "score", "notes"), [("1A", (0, 2), 0), ("10", (2, 0), 1)], ids=["after A", "alone"]
)
def test_a_lone_b_is_read_by_the_scores_before_it(player, first, score, notes):
    session = making(player, PRESETS["bulls"])
    for command in (Think(), GiveScore(first), Think(), GiveScore("2B")):
        session.do(command)
    assert (session.view.game.rows[-1].score, len(session.view.notes)) == (score, notes)


@pytest.mark.usefixtures("toy_feedback")
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("pegs", "symbols"), sweep([(3, "1234"), (4, "123456")], 1))
def test_the_computer_breaks_a_code_under_a_toy_rule(player, pegs, symbols, seed):
    rules = Rules(pegs, symbols, feedback="too-low")
    secret = rules.secret_space.draw(Random(seed))
    session = GameSession.start(player, Plan(rules, role=Role.MAKE, seed=seed))
    assert score_honestly(session, secret).secret == secret
