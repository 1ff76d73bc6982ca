"""A ladder from the menu keeps a guess limit that was chosen, as one from `--guesses` does."""

import csv

import pytest

from tests.support import run


@pytest.mark.parametrize(
    ("options", "answers", "limits"),
    [
        ("", "zx;3;10;ladder;024", ["10", "10"]),
        ("", "zx;;;ladder;024", ["10", "10"]),
        ("", "settings;custom;4;8;yes;10;;;ladder;1815", ["10", "10"]),
        ("", "settings;custom;4;8;yes;;;;ladder;1815", ["10", "12"]),
        ("--guesses 10", "ladder;1815", ["10", "10"]),
        ("", "ladder;1815", ["10", "12"]),
        ("", "settings;custom;4;8;yes;7;;;settings;standard;;;ladder;1815", ["10", "12"]),
    ],
)
def test_the_limits_of_the_first_two_rungs(options, answers, limits):
    run("--seed", 1, *options.split(), typed=answers.replace(";", "\n") + "\nresign\n")
    games = csv.DictReader(run("history", "--csv").stdout.splitlines())
    assert [game["guess_limit"] for game in games] == limits
