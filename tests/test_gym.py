import json
import pickle
import warnings
from random import Random

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import keypeg
from keypeg import PRESETS

NAME = "keypeg.gym:Mastermind-v0"
ORIGINAL = PRESETS["original"]
SMALL = ORIGINAL.vary(pegs=3, colors=4, guesses=6)


def started(secret, rules="original", **options):
    env = gymnasium.make(NAME, rules=rules, **options)
    env.reset(options={"secret": secret})
    return env


@pytest.mark.parametrize(
    "rules",
    ["original", "words", "zx", SMALL.vary(symbols="🔴🟢🔵", guesses=1)],
    ids=["original", "words", "zx", "emoji"],
)
def test_it_passes_gymnasiums_check(rules):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(NAME, rules=rules).unwrapped)


def test_the_reward_is_minus_the_exact_cost():
    env, rows = started("3632"), []
    for guess in ["1122", "1344", "1122", "3526", "1462", "3632"]:
        costs = keypeg.guess_costs(rows, "original")
        _, reward, is_over, is_cut, info = env.step(f"Hmm. <guess>{guess}</guess>")
        rows.append((guess, info["score"]))
        assert (reward, info["proved"]) == (pytest.approx(-costs[guess]), True)
        assert (is_over, is_cut, info["won"]) == (guess == "3632", False, guess == "3632")
        assert bool(info["mistake"]) == (reward < 0)
        assert info["best"] is None or costs[info["best"]] == 0
    assert info["secret"] == "3632"
    assert info["best_guesses"] == [row.best for row in keypeg.review(rows, "original").rows]


@pytest.mark.parametrize(
    ("rules", "reply", "reason"),
    [
        (ORIGINAL, "I give up", "The reply has no guess of 4 pegs from 1 to 6."),
        (ORIGINAL, "Guess: 123", "The reply has a guess of 3 pegs, not 4."),
        (ORIGINAL.vary(hard=True), "5555", "5555 does not fit row 1, as hard play asks."),
    ],
)
def test_a_reply_with_no_legal_guess_uses_a_turn_costs_one_and_is_told_why(rules, reply, reason):
    env = started("1234", rules)
    env.step("1243")
    prompt, reward, _, _, info = env.step(reply)
    assert f"Row 2: refused. {reason}\n\nYou have 8 guesses left." in prompt
    assert (reward, info["guess"], info["mistake"], info["proved"]) == (-1, None, "illegal", True)
    assert "1234" not in prompt


def test_only_a_win_earns_anything_under_that_reward():
    env = started("1234", reward="win")
    assert [env.step(reply)[1] for reply in ["1111", "?", "1234"]] == [0, 0, 1]


def test_the_game_ends_with_the_last_guess():
    env = started("1234", ORIGINAL.vary(guesses=2))
    assert [env.step("1111")[2] for _ in range(2)] == [False, True]
    with pytest.raises(keypeg.KeypegError, match="reset"):
        env.step("1234")


def test_until_the_end_nothing_shows_more_than_the_rows_do():
    """Secrets that give the same rows are told apart by nothing, and none of them is named."""
    rng, env = Random(1), gymnasium.make(NAME, rules=SMALL)
    codes, shown_best = keypeg.possible_codes([], SMALL), 0
    for _ in range(4):
        guesses, seen = rng.sample(codes, 5), {}
        for secret in set(codes) - set(guesses):
            rows = env.reset(options={"secret": secret})[0]
            for guess in guesses:
                rows, *_, info = env.step(guess)
                assert secret not in rows + json.dumps(info | {"cost": 0})
                assert seen.setdefault(rows, info) == info
                shown_best += info["best"] is not None
    assert shown_best


def test_a_game_goes_on_after_a_pickle():
    env = started("3632", {"preset": "original", "guesses": 2})
    env.step("1122")
    assert pickle.loads(pickle.dumps(env)).step("1344") == env.step("1344")


def test_a_seed_gives_the_same_secrets():
    def secrets(seed):
        env = gymnasium.make(NAME, rules=ORIGINAL.vary(guesses=1))
        return [env.reset(seed=each) and env.step("")[4]["secret"] for each in (seed, None, None)]

    assert secrets(1) == secrets(1) != secrets(2)
    assert len(set(secrets(1))) == 3


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_runs_in_a_vector_environment(mode):
    rules, replies = SMALL.vary(symbols="αβγ", guesses=2), ("ααα", "Guess: ☃")
    options = {"vector_kwargs": {"context": "spawn"}} if mode == "async" else {}
    vector = gymnasium.make_vec(NAME, 2, mode, rules=rules, **options)
    singles = [gymnasium.make(NAME, rules=rules) for _ in replies]
    try:
        first, _ = vector.reset(seed=3)
        assert first == tuple(env.reset(seed=3 + n)[0] for n, env in enumerate(singles))
        for _ in range(2):
            prompts, rewards, _, _, info = vector.step(replies)
            steps = [env.step(reply) for env, reply in zip(singles, replies, strict=True)]
            assert [*zip(prompts, rewards, strict=True)] == [step[:2] for step in steps]
        assert [*info["mistake"]] == ["repeated", "illegal"]
        assert vector.step(replies)[0] == first
    finally:
        vector.close()


def test_a_chat_is_reviewed_as_it_was_rewarded():
    env, messages, rewards = started("3632"), [], []
    for reply in ["I open with 1122.", "No idea.", r"\boxed{1344}", "Guess: 3632"]:
        prompt, reward, *_ = env.step(reply)
        messages += [{"role": "assistant", "content": reply}, {"role": "user", "content": prompt}]
        rewards.append(reward)
    [game] = keypeg.review_games([{"secret": "3632", "messages": messages}], "original")
    assert [-row.cost for row in game.review.rows] == rewards


def test_a_board_too_large_to_grade_can_be_played_for_the_win():
    rules = keypeg.Rules(12, "0123456789")
    with pytest.raises(keypeg.KeypegError, match='reward="win"'):
        gymnasium.make(NAME, rules=rules)
    assert started("0" * 12, rules, reward="win").step("0" * 12)[1:3] == (1, True)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gymnasium.make(NAME, rules="chess"), "standard, original"),
        (lambda: gymnasium.make(NAME, reward="gain"), "cost or win"),
        (lambda: started("1239"), "'9' is not a symbol"),
        (lambda: gymnasium.make(NAME).reset(options={"code": "1234"}), "secret, not 'code'"),
        (lambda: started("1234").step(1234), "the text of a reply"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(keypeg.KeypegError, match=cause):
        call()
