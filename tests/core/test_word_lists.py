import hashlib
import json

import pytest

from keypeg import PRESETS, Rules
from keypeg.core.symbols import PACKAGED_LISTS, read_code_lists
from keypeg.core.word_lists import EXTRA_GUESSES, SECRETS, rarity

WORDS = PRESETS["words"]


def test_the_lists_are_frozen():
    """Dailies, game ids and stored games rest on them. Never record this digest again."""
    digest = hashlib.sha256(f"{' '.join(SECRETS)}\n{' '.join(EXTRA_GUESSES)}".encode())
    assert (WORDS.secret_count, WORDS.guess_count) == (2170, 11437)
    assert digest.hexdigest() == "eeb1af420bcf448999083285e2d6ae6ed6e25b2135f97284c4bd3590da31dd79"


def test_reading_the_packaged_lists_would_change_nothing():
    read = read_code_lists([*SECRETS], [*EXTRA_GUESSES], "", ignore_accents=False)
    assert read == PACKAGED_LISTS


@pytest.mark.parametrize("word", ["books", "asked", "wrote", "geese", "harry", "salet", "soare"])
def test_plurals_past_tenses_names_and_rare_words_are_only_guesses(word):
    assert word in WORDS.guess_space
    assert word not in WORDS.secret_space


def test_modern_words_are_legal_and_slurs_are_not():
    assert {"umami", "vlogs", "maths"} <= {*EXTRA_GUESSES}
    assert {"shred", "donut"} <= {*SECRETS}
    assert {"kraut", "gimpy", "dikey"}.isdisjoint(WORDS.guess_space)


def test_a_word_with_an_unkind_sense_is_legal_but_comes_last():
    assert rarity("moron") > rarity("salet")


def test_a_familiar_word_is_less_rare():
    assert rarity("łódka") < rarity("about") < rarity("crane") < rarity("salet") < rarity("soare")


def test_stored_rules_name_the_packaged_lists_and_spell_out_any_other():
    own = WORDS.vary(extra_guesses=["xyzzy"], hard=True)
    assert len(json.dumps(WORDS.to_json())) < 300
    assert (own.to_json()["codes"], own.to_json()["extra_guesses"]) == ("words", ["xyzzy"])
    assert [Rules.from_json(rules.to_json()) for rules in (WORDS, own)] == [WORDS, own]


def test_a_copy_of_the_packaged_lists_is_the_same_board():
    copy = Rules(guesses=6).vary(feedback="marks", codes=[*SECRETS], extra_guesses=[*EXTRA_GUESSES])
    assert (copy, copy.fingerprint) == (WORDS, WORDS.fingerprint)


def test_a_list_of_ones_own_takes_the_place_of_both():
    rules = WORDS.vary(codes=["ветер", "город"])
    assert ([*rules.guess_space], rules.guesses, rules.feedback) == (["ветер", "город"], 6, "marks")
