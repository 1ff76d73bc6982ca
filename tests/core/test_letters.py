"""Letter case, final forms and accents."""

import json
import unicodedata
from itertools import product
from random import Random

import pytest

import keypeg
from keypeg import Rules
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.letters import Alphabet
from keypeg.engine.codes import decode, guess_array, secret_array
from keypeg.reading.codes import parse_guess
from keypeg.reading.rows import read_rows

# None of these is an English word, which the coach would prefer for being familiar.
FRENCH = "vélos élève écumé école zèbre tétée chêne rêver fâché âgées poêle jeudi"


def board(words, **changes):
    return Rules(feedback="marks").vary(codes=words.split(), **changes)


def bare(text):
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()


@pytest.mark.parametrize(
    ("words", "typed", "word"),
    [
        ("sıcak sicak kadın", "SICAK", "sıcak"),
        ("sıcak sicak kadın", "SİCAK", "sicak"),
        ("SICAK SİCAK", "sıcak", "SICAK"),
        ("SICAK SİCAK", "sicak", "SİCAK"),
        ("SICAK KADIN", "kadın", "KADIN"),
        ("sıcak kadın İzmir Irmak", "İZMİR", "izmir"),
        ("sıcak kadın İzmir Irmak", "IRMAK", "ırmak"),
        ("SICAK KADIN kiraz NAZİK", "kiraz", "KİRAZ"),
        ("λόγος νησιά", "λόγοσ", "λόγος"),
        ("λόγος νησιά", "ΛΌΓΟΣ", "λόγος"),
        ("λογος νησια ΚΗΠΟΣ", "κηποσ", "κηπος"),
        ("ΛΟΓΟΣ ΝΗΣΙΑ", "λογος", "ΛΟΓΟΣ"),
        ("grüße kälte", "GRÜẞE", "grüße"),
        ("grüße kälte", "GRÜSSE", "grüße"),
        ("GRÜßE KÄLTE", "grüße", "GRÜßE"),
    ],
)
def test_letter_case_follows_the_alphabet_of_the_list(words, typed, word):
    rules = board(words)
    assert word in rules.codes
    assert parse_guess(rules, typed) == word
    assert read_rows(rules, f"Guess 1: {typed} GGGGG").rows[0].guess == word


def test_both_forms_of_sigma_are_one_letter():
    rules = board("λόγος σώμας νησιά")
    assert rules.score("λόγος", "νησιά") == "--Y--"
    assert [*keypeg.hint(["νησιά=--Y--"], rules).codes] == ["λόγος", "σώμας"]


@pytest.mark.parametrize(
    ("letters", "symbols"),
    [
        ("aàâãçeéèêëiïoôuü", "aceiou"),
        ("AÁNÑÚÜ", "ANUÑ"),
        ("aäåéöø", "aeäåöø"),
        ("äößü", "aouß"),
        ("ąćęłńóśźż", "acelnosz"),
        ("âçğıîöşûü", "aiuçöüğış"),
        ("ÂÇIİÎ", "AIÇİ"),
        ("άέΐςσ", "αεισ"),
        ("еёий", "еий"),
        ("かが각कि", "किかが각"),
    ],
)
def test_an_accent_is_ignored_unless_it_makes_a_letter_of_its_own(letters, symbols):
    assert Alphabet.of_letters(letters, ignores_accents=True).symbols == symbols


@pytest.mark.parametrize("ignore_accents", [False, True])
def test_any_letters_give_a_board_that_is_stored_whole(ignore_accents):
    rng = Random(1)
    letters = "iIıİîÎßẞsSσςΣΐǰåÄäñŉǅłŁeéÉ\u0301\u0300ᾳᾼйЙაᎠꭰ"
    for _ in range(300):
        words = [unicodedata.normalize("NFKC", letter) for letter in rng.sample(letters, 4)]
        words = [word for word in words if len(word) == 1]
        rules = Rules(codes=tuple(words), ignore_accents=ignore_accents)
        assert Rules.from_json(json.loads(json.dumps(rules.to_json()))) == rules
        assert decode(rules, secret_array(rules)) == [*rules.secret_space]
        assert {parse_guess(rules, word) for word in words} == {*rules.secret_space}


def test_words_that_differ_only_in_accents_are_one_word_until_accents_count_again():
    exact = board("côtés cotés métal", extra_guesses=["metal", "pâtes", "pâtés"])
    loose = exact.vary(ignore_accents=True)
    assert [*loose.secret_space] == ["cotés", "métal"]
    assert decode(loose, guess_array(loose)) == ["cotés", "métal", "pâtes"]
    assert keypeg.Game(loose).play("metal", "GGGGG").rows[0].guess == "métal"
    assert loose.with_guesses(["pates"]).with_secrets(["metal"]) == loose
    assert loose.vary(ignore_accents=False) == exact
    assert loose.fingerprint != exact.fingerprint


def test_a_guess_may_have_accents_that_the_list_lacks():
    assert parse_guess(board("METAL PETIT", ignore_accents=True), "métal") == "METAL"


def test_a_guess_that_lacks_an_accent_is_shown_the_listed_word():
    with pytest.raises(keypeg.KeypegError, match=r"metal is not in the list .* but métal is"):
        parse_guess(board("métal petit"), "metal")


@pytest.mark.parametrize(
    ("words", "noun"), [("c'est métal", "word"), ("घोपाइ अठिया", "word"), ("1+1=2 3-1=2", "code")]
)
def test_words_are_called_words_though_some_of_their_characters_are_no_letters(words, noun):
    assert board(words).code_noun == noun


def test_no_repeats_counts_letters():
    assert [*board("métal jetés", repeats=False, ignore_accents=True).secret_space] == ["métal"]


@pytest.mark.parametrize(
    ("codes", "symbols"), [(["λογοσ", "νησια"], "αγηιλνοσ"), (["ılık", "İris"], "iklrsİı")]
)
def test_a_list_that_an_earlier_release_stored_stays_as_it_is(codes, symbols):
    stored = Rules().to_json() | {"pegs": len(codes[0]), "symbols": symbols, "codes": sorted(codes)}
    assert Rules.from_json(stored).to_json() == stored


def test_a_checkpoint_serves_a_list_that_is_only_spelled_otherwise(tmp_path):
    """1.1.0 stored σ for ς."""
    words, path = ["ήλιος", "κήπος", "λόγος", "νησιά", "πόρος", "τόπος"], tmp_path / "ledger"
    stored = Rules(feedback="marks", codes=[word.replace("ς", "σ") for word in words])
    first = keypeg.solve(stored, "optimal", checkpoint=path)
    again = keypeg.solve(Rules(feedback="marks", codes=words), "optimal", checkpoint=path)
    assert (again.total, again.opening) == (first.total, first.opening.replace("σ", "ς"))
    assert keypeg.hint(["νησιά=--Y--"], stored).guess.endswith("σ")
    assert keypeg.hint(["νησιά=--Y--"], stored.vary(codes=words)).guess.endswith("ς")


KINDS_OF_PLAY = [
    *({"feedback": name} for name in FEEDBACK_RULES),
    {"hard": True},
    {"wordle_hard": True},
]


@pytest.mark.parametrize("changes", KINDS_OF_PLAY, ids=str)
def test_with_accents_ignored_all_that_is_said_is_as_for_the_bare_words(changes):
    spelled = board(FRENCH, extra_guesses=["mêlés", "hôtes"], ignore_accents=True, **changes)
    plain = board(bare(FRENCH), extra_guesses=["meles", "hotes"], **changes)

    def said(rules, secret, guesses):
        secret, *guesses = (parse_guess(rules, bare(word)) for word in (secret, *guesses))
        rows = [(guess, rules.score(secret, guess)) for guess in dict.fromkeys(guesses)]
        try:
            review = keypeg.review([*rows, (secret, rules.score(secret, secret))], rules)
            results = [keypeg.hint(rows[:1], rules), keypeg.hint(rows, rules), review]
        except keypeg.KeypegError as refusal:
            return bare(str(refusal))
        told = [each.to_json() | {"rules": None, "notices": None} for each in results]
        return bare(json.dumps(told, ensure_ascii=False, indent=0)).splitlines()

    pairs = [("vélos", "élève"), ("école", "hôtes"), ("chêne", "poêle")]
    for secret, guesses in product(["zèbre", "écumé", "tétée"], pairs):
        assert said(spelled, secret, guesses) == said(plain, secret, guesses)


@pytest.mark.parametrize(
    ("words", "row", "changes", "is_noticed"),
    [
        ("métal jetés petit", "petit=--G--", {}, True),
        ("métal jetés petit", "jetés=--G--", {}, False),
        ("métal jetés petit", "petit=-GG--", {"ignore_accents": True}, False),
        ("señor niños perro", "perro=-GY-Y", {}, False),
    ],
)
def test_rows_with_no_accents_on_a_list_with_some_get_a_notice(words, row, changes, is_noticed):
    notices = keypeg.hint([row], board(words, **changes), strategy="simple").notices
    assert any("The list has accents, as in jetés" in each for each in notices) == is_noticed
