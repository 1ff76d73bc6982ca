"""Users' strategies, and grading in bulk. A case fails if it misses its target in CPU seconds."""

import json
from functools import cache, partial
from random import Random

import keypeg
from benchmarks.cases import BenchmarkError, Call
from keypeg.engine.caches import ANSWERS, clear_caches

_GAMES = 1000
_POSITIONS = 1000
_PUZZLES = 500
_SLIP_CHANCE = 0.25


@cache
def sloppy_games(preset: str, count: int = _GAMES) -> list[str]:
    """The player draws a code that fits, but one time in four any guess at all."""
    rng, games = Random(1), []
    for number in range(count):
        position = keypeg.Position(preset)
        secret, guesses = rng.choice(position.codes), []
        while secret not in guesses:
            guess = rng.choice(position.guesses if rng.random() < _SLIP_CHANCE else position.codes)
            position = position.after(guess, position.rules.score(secret, guess))
            guesses.append(guess)
        games.append(json.dumps({"id": number, "secret": secret, "guesses": guesses}))
    return games


def _grade(preset: str) -> None:
    lines = sloppy_games(preset)
    clear_caches()
    for game in keypeg.review_games(lines, preset):
        if not (game.review and game.review.proved and json.dumps(game.to_json())):
            raise BenchmarkError(f"Game {game.line} has no exact review.")


@cache
def _small_positions() -> list[list[str]]:
    """The rows, as text, of different positions of three to nine codes."""
    rng = Random(2)
    found: dict[tuple[str, ...], list[str]] = {}
    while len(found) < _POSITIONS:
        position = keypeg.Position("standard")
        secret = rng.choice(position.codes)
        while len(position.codes) >= 10:
            guess = rng.choice(position.codes)
            position = position.after(guess, position.rules.score(secret, guess))
        if len(position.codes) >= 3:
            rows = [f"{guess}={score.exact}{score.misplaced}" for guess, score in position.rows]
            found[tuple(position.codes)] = rows
    return list(found.values())


def _value_small_positions() -> None:
    positions = _small_positions()
    ANSWERS.clear()  # the board's tables are kept, but no answer is
    for rows in positions:
        keypeg.position_value(rows)


def _knuth_among_codes(position: "keypeg.Position") -> str:
    return min(position.codes, key=lambda guess: max(map(len, position.split(guess).values())))


def _solve_with_split() -> None:
    clear_caches()
    if (total := keypeg.solve("standard", _knuth_among_codes).total) != 21295:
        raise BenchmarkError(f"The total is {total}, not 21295.")


def _make_puzzles() -> None:
    clear_caches()
    for seed in range(_PUZZLES):
        keypeg.puzzle(seed=seed)


def _find_losses() -> None:
    clear_caches()
    keypeg.solve().losses()


def _cost_every_guess() -> None:
    clear_caches()
    keypeg.guess_costs(["1122=10"])


CASES = [
    Call("grade-1000-games-4x6", partial(_grade, "original"), most_cpu=_GAMES / 1000),
    Call("grade-1000-games-4x8", partial(_grade, "standard"), runs=3, most_cpu=_GAMES / 120),
    Call("value-1000-small-positions", _value_small_positions, most_cpu=_POSITIONS * 0.0002),
    Call("own-strategy-4x8", _solve_with_split, runs=3, most_cpu=3),
    Call("500-puzzles", _make_puzzles, runs=3, most_cpu=3),
    Call("losses-knuth-4x8", _find_losses, runs=3),
    Call("guess-costs-4x8", _cost_every_guess, runs=3),
]
