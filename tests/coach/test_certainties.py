import random

import pytest

from keypeg.coach.certainties import certainties
from keypeg.core.notation.rows import parse_rows
from keypeg.core.presets import PRESETS, STANDARD
from keypeg.engine.limits import check_cpsat_installed
from keypeg.engine.position import Position
from tests.coach.games import LARGEST, random_game
from tests.support import fitting_codes, random_rules


def certain(rules, rows):
    return certainties(rules, parse_rows(rules, rows.split()))


@pytest.mark.parametrize("seed", range(100))
def test_just_what_holds_of_every_possible_code_is_stated(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    _, rows = random_game(rng, rules, seed % 4)
    codes = fitting_codes(rules, rows)
    found = certainties(rules, rows)
    assert found.possible == len(codes)
    assert set(found.ruled_out) == set(rules.symbols).difference(*codes)
    assert set(found.present) == set(rules.symbols).intersection(*codes)
    columns = enumerate(map(set, zip(*codes, strict=True)), 1)
    assert found.settled == {place: min(pegs) for place, pegs in columns if len(pegs) == 1}


def test_sentences():
    assert certain(PRESETS["original"], "1122=00 3111=10").sentences == (
        "64 codes are possible.",
        "The code has no 1 or 2.",
        "The code must have 3.",
        "Place 1 is 3.",
    )
    assert certain(STANDARD, "").sentences[1] == "Nothing else is certain yet."
    assert certain(STANDARD, "1111=00 1111=40").possible == 0


@pytest.mark.parametrize("rules", [STANDARD.vary(pegs=8, symbols="ABCDEFGHIJ"), LARGEST])
def test_proofs_where_the_codes_are_too_many_to_list(rules):
    check_cpsat_installed(rules)
    rest = "A" * (rules.pegs - 1)
    found = certain(rules, f"A{rest}=0,0 {rest}B=1,0")
    assert (found.possible, found.complete) == (None, True)
    assert (found.ruled_out, found.present, found.settled) == (("A",), ("B",), {rules.pegs: "B"})


@pytest.mark.parametrize("guess", ["AAAAAAAAAAAB=2,0", "AAAAAABBBBBB=6,0"])
def test_a_misleading_sample_changes_nothing(guess, monkeypatch):
    rows = f"{guess} CCCCCCCCCCCC=0,0"
    found = certain(LARGEST, rows)
    monkeypatch.setattr("keypeg.engine.candidates.sieve_search.SAMPLE_SIZE", 2)
    assert len(Position(LARGEST, parse_rows(LARGEST, rows.split())).candidates.codes) < 10
    assert certain(LARGEST, rows).sentences[1:] == found.sentences[1:]
