"""The Gymnasium environment, for a sloppy player who reasons a little before each guess."""

import json
from collections.abc import Iterator
from itertools import islice

import psutil

from benchmarks.cases import BenchmarkError, Call, MissedTargetError
from benchmarks.laboratory import sloppy_games
from keypeg.engine.caches import clear_caches
from keypeg.files import MEGABYTE

_STEPS, _STEPS_A_SECOND = 100_000, 500
_GAMES = _STEPS // 4  # which is enough, since even perfect play takes more than four guesses
# After the first tenth of the steps, which fills the caches.
_MOST_GROWTH = 8 * MEGABYTE


def _costs_are_proved(preset: str) -> Iterator[bool]:
    """Take a step for each value."""
    import gymnasium  # only here, since a child's peak memory starts at that of this process

    env = gymnasium.make("keypeg.gym:Mastermind-v0", rules=preset)
    for game in map(json.loads, sloppy_games(preset, _GAMES)):
        env.reset(options={"secret": game["secret"]})
        for guess in game["guesses"]:
            reply = f"That rules out 1111, so I will test new colours.\n<guess>{guess}</guess>"
            _, _, is_over, _, info = env.step(reply)
            yield info["proved"]
            if is_over:
                break


def _play() -> None:
    clear_caches()
    steps, sizes = _costs_are_proved("original"), []
    for _ in range(10):
        if sum(islice(steps, _STEPS // 10)) != _STEPS // 10:
            raise BenchmarkError("A step has no exact cost.")
        sizes.append(psutil.Process().memory_info().rss)
    if (growth := sizes[-1] - sizes[0]) > _MOST_GROWTH:
        raise MissedTargetError(f"Memory grew by {growth / MEGABYTE:.0f} MB.")


CASES = [Call("gym-100000-steps-4x6", _play, runs=1, most_cpu=_STEPS / _STEPS_A_SECOND)]
