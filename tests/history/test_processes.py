"""The history under real processes that are killed, interrupted or run side by side."""

import json
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from keypeg.cli.front_end import local_player
from tests.scripting import call
from tests.support import (
    KEYPEG,
    on_a_terminal,
    resumed,
    run,
    sweep,
    wait_until,
    wait_until_reading,
    without_signs_of_life,
)

MISSES = [f"{a}{b}11" for a in "1234567" for b in "1234567"]


@pytest.mark.parametrize("seed", sweep(range(4), quick=1))
def test_every_move_that_was_answered_survives_a_kill(seed):
    rng = Random(seed)
    arguments, stored = ["break", "--secret", "8888", "--guesses", "99"], []
    for _ in range(2):
        with subprocess.Popen(
            [*KEYPEG, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as game:
            game.stdin.write("".join(f"{guess}\n" for guess in MISSES[len(stored) :][:15]))
            game.stdin.flush()
            awaited = MISSES[len(stored) + rng.randrange(5)]
            shown = ""
            while f"{awaited}  00" not in shown:
                shown += game.stdout.readline()
            time.sleep(rng.random() / 100)
            game.kill()
            shown += game.stdout.read()
        stored = [row.guess for row in resumed(local_player()).view.game.rows]
        assert stored == MISSES[: len(stored)]
        assert len(stored) >= shown.count("  00")
        arguments = ["resume"]
    assert f"in {len(stored) + 1} guesses" in call("resume", "8888")


@pytest.mark.parametrize("stop", sweep([signal.SIGHUP, signal.SIGINT, signal.SIGTERM], quick=1))
def test_a_closed_terminal_loses_nothing(stop):
    game = on_a_terminal("break", "--plain", "--secret", "8888", "--guesses", 9)
    game.sendline("1234")
    game.expect("Guess 2>")
    wait_until_reading(game)
    game.kill(stop)
    game.wait()
    assert "1234  00" in call("resume")


@pytest.mark.parametrize("writers", sweep([2, 4], quick=1))
def test_writers_at_once_lose_nothing(writers):
    def play_ten(seed):
        return run("break", "--guesses", 9, "--seed", seed, typed="1111\nresign\ny\n" * 10)

    with ThreadPoolExecutor(writers) as pool:
        assert [done.stderr for done in pool.map(play_ten, range(writers))] == [""] * writers
    assert json.loads(call("stats --json"))["played"] == 10 * writers
    games = local_player().history.strict.games().values()
    assert {(len(record.game.rows), record.result) for record in games} == {(1, "resigned")}


def test_on_a_full_disk_the_game_goes_on_and_is_named_at_exit():
    done = subprocess.run(
        [*KEYPEG, "break", "--secret", "1234"],
        input="1111\n2222\n1234\n",
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    warning, at_exit, lost = without_signs_of_life(done.stderr).splitlines()
    assert (done.returncode, "play on" in warning, "not saved" in at_exit) == (0, True, True)
    assert lost == "  A single game, won (1111=10 2222=10 1234=40)"
    assert "in 3 guesses" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_win_on_a_full_disk_is_stored_once_there_is_room_with_no_further_move():
    game, size = on_a_terminal("break", "--plain", "--secret", "1234"), resource.RLIMIT_FSIZE
    game.expect("Press Enter")
    usual = resource.prlimit(game.pid, size, (0, resource.getrlimit(size)[1]))
    game.sendline("1234")
    game.expect("You can play on")
    game.expect("Another game")
    resource.prlimit(game.pid, size, usual)
    wait_until(lambda: local_player().history.strict.games())
    game.close()
    assert local_player().history.strict.game(1).result == "won"
