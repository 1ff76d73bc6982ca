import pytest

from keypeg import PRESETS, KeypegError, Rules

STANDARD, BULLS, ZX = PRESETS["standard"], PRESETS["bulls"], PRESETS["zx"]


def test_the_presets_have_the_sizes_of_their_games():
    sizes = {name: (r.secret_count, r.guess_count, r.guesses) for name, r in PRESETS.items()}
    assert sizes == {
        "standard": (4096, 4096, 10),
        "original": (1296, 1296, 10),
        "super": (32768, 32768, 12),
        "bulls": (5040, 5040, 10),
        "zx": (720, 1000, 10),
        "tabletop": (1296, 1296, 10),
        "beginner": (1296, 1296, 10),
        "bagels": (720, 1000, 10),
        "words": (2170, 11437, 6),
    }


@pytest.mark.parametrize(
    ("colors", "symbols"), [(2, "12"), (9, "123456789"), (10, "0123456789"), (11, "ABCDEFGHIJK")]
)
def test_a_number_of_colours_names_the_symbols(colors, symbols):
    assert STANDARD.vary(colors=colors).symbols == symbols


@pytest.mark.parametrize(
    ("rules", "guess_repeats"),
    [
        (STANDARD.vary(repeats=False), "refuse"),
        (STANDARD.vary(repeats=False, guess_repeats="allow"), "allow"),
        (BULLS.vary(repeats=True), "allow"),
        (ZX.vary(repeats=False, pegs=4), "blank"),
    ],
)
def test_repeats_in_a_guess_follow_the_secret_unless_stated(rules, guess_repeats):
    assert rules.guess_repeats == guess_repeats


def test_the_guesses_grow_with_the_board_unless_stated():
    assert STANDARD.vary(pegs=3, colors=4).guesses == 10
    assert STANDARD.vary(pegs=5) == PRESETS["super"]
    assert STANDARD.vary(pegs=12, colors=16).guesses == 30
    assert STANDARD.vary(pegs=1, colors=16).guesses >= 16
    assert STANDARD.vary(pegs=12, guesses=5).guesses == 5


@pytest.mark.parametrize(
    ("rules", "change", "cause"),
    [
        (STANDARD, {"pegs": 0}, "1 to 12"),
        (STANDARD, {"pegs": 13}, "1 to 12"),
        (STANDARD, {"colors": 17}, "2 to 16"),
        (STANDARD, {"guesses": 100}, "1 to 99"),
        (STANDARD, {"symbols": "A"}, "2 to 16"),
        (STANDARD, {"symbols": "RGr"}, "differ"),
        (STANDARD, {"symbols": "R,G"}, "cannot be a symbol"),
        (STANDARD, {"symbols": "A\x1b"}, "cannot be a symbol"),
        (STANDARD, {"symbols": "RGB", "colors": 4}, "3 symbols"),
        (STANDARD, {"guess_repeats": "refuse"}, "never be won"),
        (ZX, {"repeats": True}, "never be won"),
        (BULLS, {"pegs": 11}, "Without repeats, 11 pegs need"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(rules, change, cause):
    with pytest.raises(KeypegError, match=cause):
        rules.vary(**change)


def test_rules_are_written_one_way():
    written = {
        "pegs": 4,
        "symbols": "123456",
        "repeats": True,
        "guess_repeats": "allow",
        "guesses": 10,
        "scoring": "pegs",
    }
    assert PRESETS["original"].to_json() == written
    assert Rules.from_json(written) == PRESETS["original"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pegs": 13}, "from 1 to 12.*exact takes up to 20"),
        ({"pegs": 21, "feedback": "exact"}, "from 1 to 20"),
        ({"colors": 16, "holes": "both"}, "hole counts as a colour"),
        ({"codes": ["crane", "slate", "cat"]}, "'cat'"),
        ({"codes": ["crane", "slate"], "extra_guesses": ["planet"]}, "'planet'"),
        ({"codes": ["crane", "slate"], "pegs": 4}, "sets the pegs"),
        ({"codes": ["crane", "slate"], "holes": "guess"}, "cannot be played with holes"),
        ({"codes": ["speed", "sheep"], "repeats": False}, "no code of the list"),
        ({"codes": ["x" * 21]}, "limit is 20"),
        ({"codes": map(str, range(100_000, 200_001))}, "limit is 100,000"),
        ({"codes": []}, "empty"),
        ({"codes": "words.txt"}, "read_codes"),
        ({"codes": [1234]}, "never a number"),
        ({"extra_guesses": ["abcd"]}, "symbols"),
        ({"hard": "yes"}, "true or false"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_reason(options, cause):
    with pytest.raises(KeypegError, match=cause):
        Rules().vary(**options)


def test_the_players_signs_are_no_part_of_the_board():
    board = PRESETS["beginner"]
    signed = board.vary(marks="2, 1, 0")
    assert (signed.marks, signed.in_signs("G-YY")) == ("210", "2011")
    assert (signed, signed.fingerprint, signed.to_json()) == (
        board,
        board.fingerprint,
        board.to_json(),
    )
    assert Rules.from_json(signed.to_json_with_marks()).marks == "210"
    assert signed.vary(feedback="pegs").is_classic


@pytest.mark.parametrize("signs", ["GY", "GYBX", "GGB", "G Y", "G,;", 210])
def test_marks_are_three_different_signs(signs):
    with pytest.raises(KeypegError, match="The marks"):
        PRESETS["beginner"].vary(marks=signs)


def test_only_a_board_with_marks_takes_signs_for_them():
    with pytest.raises(KeypegError, match="--feedback marks"):
        Rules().vary(marks="210")
