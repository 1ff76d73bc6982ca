"""Every way in reads the same rows, and any text gives rows or a harmless error."""

import json
from contextlib import suppress
from random import Random

import pytest

import keypeg
from keypeg import KeypegError, Row
from keypeg.core.colors import COLOR_WORDS
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.commands import GiveRows, Think
from keypeg.play.sessions.session import Awaiting
from keypeg.reading import words
from keypeg.reading.codes import parse_guess
from keypeg.reading.rows import format_row, read_rows, read_transcript
from keypeg.reading.scores import parse_score
from keypeg.reading.transcripts import Transcript, extended, transcribe
from tests.reading import boards
from tests.reading.boards import STANDARD
from tests.scripting import attempt
from tests.support import fitting_codes, random_rows, sweep

LAYOUTS = [
    "{guess}={score}",
    "{guess}={score} # note",
    "{guess} -> {score}",
    '"{guess}";"{score}"',
    "#{turn} {guess} {score}",
    "Try {turn}: {guess} -> {score} (9 codes left)",
    "Guess: {guess}\nScore: {score}",
    "{guess}\n{score} # note",
    '{{"guess": "{guess}", "result": "{score}"}}',
]
FUZZED = [
    *(STANDARD, boards.BULLS, boards.ZX, boards.COLORS, boards.PICTURES, boards.WORDLE),
    *(boards.JOTTO, boards.ONE_PEG, boards.TWO, boards.TWELVE),
]
WORDS = sorted({*words.KINDS, *COLOR_WORDS, *words.WINS, *words.COUNTERS, "secret"})
PIECES = [
    *"0112234 ,;:=\t\n\n\r\"'#|.-+()[]{}*`?²٣ßİ\0\x1b\x85\ufe0f\ud800abwsxo🟩⬛",
    *("10", "1.0", "->", "sep=;", "\nguess,black,white\n", "\nguess;score\n", "2026-01-02"),
    *('\n{"guess": ', '"score": ', '"rows": ', "[1, 0]}\n", "null", "true", "1e999"),
]


def in_the_assistant(rules, *texts):
    """As at a prompt, or in the web's form."""
    session = AssistantSession(rules, "simple", teaches=True)
    for text in texts:
        if session.view.awaiting == Awaiting.COMPUTER:
            session.do(Think())
        session.do(GiveRows(text))
    return session.view.game.rows


@pytest.mark.parametrize("seed", sweep(range(20), 1))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_way_in_reads_the_same_rows(layout, seed):
    rng = Random(f"{layout}{seed}")
    feedback = rng.choice(["pegs", "each", "exact", "marks", "common"])
    rules, gap = keypeg.Rules(3, "1234", feedback=feedback), rng.choice(["", " ", ", "])
    rows, write = random_rows(rng, rules, 2), rules.feedback_rule.write
    text = "\n".join(
        layout.format(turn=turn, guess=gap.join(guess), score=write(score))
        for turn, (guess, score) in enumerate(rows, 1)
    )
    lines = text.split("\n")
    for given in (text, lines):
        assert keypeg.Game(rules, given).rows == keypeg.Position(rules, given).rows == rows
        assert keypeg.hint(given, rules, strategy="simple").rows == rows
        assert keypeg.possible_codes(given, rules) == fitting_codes(rules, rows)
    assert in_the_assistant(rules, text) == in_the_assistant(rules, *lines) == rows
    [game] = keypeg.review_games([{"rows": lines}], rules)
    assert tuple((row.guess, row.score) for row in game.review.rows) == rows
    command = f"hint --json --strategy simple --pegs 3 --colors 4 --feedback {feedback}".split()
    for done in (attempt(*command, "--file", "-", typed=text), attempt(*command, "--", *lines)):
        assert read_rows(rules, json.loads(done.stdout)["rows"]).rows == rows


@pytest.mark.parametrize("rules", FUZZED)
def test_the_quick_way_through_plain_rows_reads_what_the_scanner_reads(rules):
    rng = Random(1)
    secret, *guesses = (rules.secret_space.draw(rng) for _ in range(6))
    rows = tuple(Row(guess, rules.score(secret, guess)) for guess in guesses)
    texts = [format_row(rules, row) for row in rows]
    for given in (rows, texts, [row._asdict() for row in rows]):
        assert read_rows(rules, given) == read_transcript(rules, transcribe(rules, given))
        assert read_rows(rules, given).rows == rows


def test_an_error_names_its_row_and_rows_are_limited():
    with pytest.raises(KeypegError, match="Row 2: '1344' is not a row"):
        read_rows(STANDARD, ["1122=10", "1344"])
    assert len(read_rows(STANDARD, ["1122=10"] * 1000).rows) == 1000
    with pytest.raises(KeypegError, match="1,000"):
        read_rows(STANDARD, ["1122=10"] * 1001)


def noise(rng, rules):
    def piece():
        code = rng.choice(["", "", " ", ","]).join(rules.guess_space.draw(rng))
        row = f"{code} {rules.feedback_rule.write(rules.feedback_rule.scores[0])}"
        return rng.choice([code, row, rng.choice(WORDS), *rng.choices(PIECES, k=3)])

    return "".join(piece() + rng.choice(["", " "]) for _ in range(rng.randrange(10)))


def at_a_prompt(rules, text):
    transcript = Transcript()
    for line in text.split("\n"):
        with suppress(KeypegError):
            transcript = extended(rules, transcript, line, next(iter(rules.guess_space)))
    return read_transcript(rules, Transcript(transcript.scored)).rows


def as_one_move(rules, text):
    guess = parse_guess(rules, text[: rules.pegs])
    return (Row(guess, parse_score(rules, text[rules.pegs :], guess)),)


READERS = [
    lambda rules, text: read_rows(rules, text).rows,
    lambda rules, text: read_rows(rules, text.split("\n")).rows,
    at_a_prompt,
    as_one_move,
]


@pytest.mark.parametrize("seed", sweep(range(200), len(FUZZED)))
def test_any_text_gives_legal_rows_or_a_harmless_error(seed):
    rng, rules, found = Random(seed), FUZZED[seed % len(FUZZED)], 0
    for text in (noise(rng, rules) for _ in range(50)):
        for read in READERS:
            try:
                rows, refusal = read(rules, text), ""
            except KeypegError as error:
                rows, refusal = (), str(error)
            assert refusal.isprintable(), text
            assert read_rows(rules, [format_row(rules, row) for row in rows]).rows == rows, text
            found += len(rows)
    assert found


@pytest.mark.parametrize("seed", sweep(range(20), 1))
def test_a_line_with_a_code_is_never_dropped(seed):
    rng = Random(seed)
    for _ in range(200):
        before, after = (" ".join(rng.choices([*WORDS, "my", "game"], k=2)) for _ in range(2))
        if after.split()[0] in words.COUNTERS:  # as in `256 codes left`
            continue
        with suppress(KeypegError):
            rows = read_rows(STANDARD, f"1111=00\n{before} 2345 {after}\n6666=00").rows
            assert "2345" in [row.guess for row in rows], (before, after)
