"""Running the real program, and plain references that the fast code is held against."""

import os
import re
import subprocess
import sys
import time
from datetime import datetime

import pexpect
import psutil
import pytest

from keypeg.cli.front_end import local_player
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.symbols import default_symbols
from keypeg.history.statistics import statistics
from keypeg.play.menus.unfinished import to_resume, unfinished
from keypeg.play.sessions.commands import GiveScore, Think
from keypeg.play.sessions.session import Awaiting

KEYPEG = [sys.executable, "-m", "keypeg"]
_SIGN_OF_LIFE = re.compile(r"^.*[:,] \d:\d\d:\d\d\n", re.MULTILINE)
NOW = datetime.fromisoformat("2026-12-25T12:00+00:00")


def sweep(cases, quick):
    """Parameters of which `make test` takes the first `quick`, and `make sweep` the rest."""
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    later = [pytest.param(*case, marks=pytest.mark.sweep) for case in cases[quick:]]
    return [pytest.param(*case) for case in cases[:quick]] + later


def player_on(day):
    """The local player, at noon on that day."""
    player = local_player()
    player.clock = lambda: datetime.combine(day, NOW.timetz())
    return player


def statistics_of(player):
    return statistics(player.history.strict, player.today)


def without_signs_of_life(errors):
    """They depend on how busy the machine is."""
    return _SIGN_OF_LIFE.sub("", errors)


def run(*arguments, typed="", env=None):
    """Run keypeg with `typed` on a pipe. No run may end in a traceback."""
    done = subprocess.run(
        [*KEYPEG, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, **(env or {})},
        timeout=300,
    )
    assert "Traceback" not in done.stderr, done.stderr
    done.stderr = without_signs_of_life(done.stderr)
    return done


def fitting_codes(rules, rows):
    return [
        secret
        for secret in rules.secret_space
        if all(rules.score(secret, guess) == score for guess, score in rows)
    ]


def random_rules(rng, most_guesses=300):
    """Small rules of any kind: with repeats, without, and with blanking."""
    while True:
        pegs, colors = rng.randint(1, 6), rng.randint(2, 8)
        guess_repeats = rng.choice(["allow", "allow", "refuse", "blank"])
        repeats = guess_repeats == "allow" and rng.random() < 0.7
        if repeats or pegs <= colors:
            rules = Rules(pegs, default_symbols(colors), repeats, guess_repeats)
            if rules.guess_count <= most_guesses:
                return rules


def random_rows(rng, rules, count):
    """Truthful rows, none of them winning, for some random secret."""
    secret = rng.choice(list(rules.secret_space))
    guesses = [guess for guess in rules.guess_space if guess != secret]
    chosen = rng.sample(guesses, min(count, len(guesses)))
    return tuple(Row(guess, rules.score(secret, guess)) for guess in chosen)


def score_honestly(session, secret):
    """Score the computer's guesses until the game ends or a score is doubted."""
    while session.view.awaiting in (Awaiting.COMPUTER, Awaiting.SCORE):
        guess = session.view.pending
        session.do(GiveScore(session.view.rules.score(secret, guess)) if guess else Think())
    return session.view


def on_a_terminal(*arguments, env=None, size=(24, 80)):
    """keypeg on a real pty."""
    return pexpect.spawn(
        KEYPEG[0],
        [*KEYPEG[1:], *map(str, arguments)],
        env={**os.environ, "TERM": "xterm-256color", **(env or {})},
        dimensions=size,
        encoding="utf-8",
        timeout=120,
    )


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def wait_until_reading(child):
    """Python misses a signal that comes between a prompt and its read, as no person's key does."""
    wait_until(lambda: psutil.Process(child.pid).status() == psutil.STATUS_SLEEPING)


def resumed(player):
    """What `keypeg resume` would open, or None."""
    latest = to_resume(unfinished(player))
    return latest and latest.open(player)
