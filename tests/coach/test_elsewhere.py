"""Hints and reviews for a game of words whose answer need not be one of the secrets."""

import re
from random import Random

import pytest

import keypeg
from keypeg.coach.rarer_words import obscurity
from keypeg.coach.retries import retry
from keypeg.core.rules import PRESETS, Rules
from keypeg.core.scores import Row
from keypeg.engine.position import Position
from keypeg.game import game_of
from keypeg.ui.reports.advice import hint_lines
from tests import plain_rules as plain
from tests.support import sweep

WORDS = PRESETS["words"]
IGHT = Rules(
    feedback="marks",
    codes=("crane", "night", "slate", "pound"),
    extra_guesses=("bight", "fight", "might", "tight", "wight", "bumfs"),
)
ONE_SECRET = ["slate=---Y-"]


def some_words(rng, **options):
    """Short lists of real words that are much alike."""
    letters = {*rng.choice(["aelnst", "aeilrs", "aeorst"]), *rng.sample("bcdghkmp", 3)}
    codes, others = (
        rng.sample([word for word in words if letters.issuperset(word)], count)
        for words, count in ((WORDS.codes, 12), (WORDS.extra_guesses, 30))
    )
    return Rules(feedback="marks", codes=codes, extra_guesses=others, **options)


def scored(rules, answer, guesses):
    return [Row(guess, rules.score(answer, guess)) for guess in guesses.split()]


@pytest.mark.parametrize("hard", [{}, {"wordle_hard": True}, {"hard": True}])
@pytest.mark.parametrize("answer", ["guano", "spelt"])
def test_hints_find_a_rarer_word_and_keep_the_rules(answer, hard):
    rules = WORDS.vary(**hard)
    rows = scored(rules, answer, "crane")
    while not (game := game_of(rules, tuple(rows))).over:
        rows += scored(rules, answer, game.check_guess(keypeg.hint(rows, rules).guess))
    assert game.won


@pytest.mark.parametrize("seed", sweep(range(40), 4))
def test_a_guess_that_minds_the_rarer_words_is_called_proved_only_if_it_is(seed):
    rng = Random(seed)
    rows = scored(WORDS, rng.choice(WORDS.codes), " ".join(rng.sample(WORDS.codes, 2)))
    advice = keypeg.hint(rows, WORDS)
    if advice.proved:
        best = keypeg.position_value(rows, WORDS, guesses_left=4)
        hinted = keypeg.position_value(rows, WORDS, guesses_left=4, guess=advice.guess)
        assert hinted.total == best.total


@pytest.mark.parametrize("seed", sweep(range(60), 6))
def test_a_proved_guess_has_the_least_total_for_the_words_that_are_named(seed):
    rng = Random(seed)
    rules = some_words(rng, **[{}, {"wordle_hard": True}, {"hard": True}][seed % 3])
    answer, rows = rng.choice([*rules.guess_space]), []
    while not game_of(rules, tuple(rows)).won:
        advice, guesses = keypeg.hint(rows, rules), plain.legal(rules, rows)
        assert {advice.guess, *(other.guess for other in advice.runners_up)} <= {*guesses}
        if advice.proved:
            brute, codes = plain.BruteForce(rules), advice.codes
            assert brute.total_after(codes, guesses, advice.guess) == brute.total(codes, guesses)
        rows += scored(rules, answer, rng.choice(guesses))


def test_of_two_secrets_the_one_that_tells_the_rarer_words_apart_is_played():
    rules = Rules(feedback="marks", codes=("aab", "bcd", "zzz"), extra_guesses=("bce", "bec"))
    assert keypeg.hint(["zzz=---"], rules).guess == "bcd"


def test_the_last_secret_waits_if_rarer_words_would_then_be_lost():
    rows = scored(WORDS, "dolly", "break plane dally asset")
    advice = keypeg.hint(rows, WORDS)
    assert (advice.possible, advice.method, advice.proved) == (1, "weighted", False)
    assert advice.guess not in advice.codes


def test_a_list_that_was_given_is_trusted_to_have_the_answer():
    advice = keypeg.hint(ONE_SECRET, IGHT.vary(guesses=3))
    assert (advice.guess, advice.proved, len(advice.rarer)) == ("night", True, 5)


def test_familiar_words_lead_the_rarer_ones_and_plurals_follow():
    rarer = keypeg.hint(["crane=--GG-"], WORDS).rarer
    assert rarer.index("guano") < rarer.index("plans") < rarer.index("koans")


def test_an_obscure_guess_comes_with_known_words_that_are_nearly_as_good():
    advice = keypeg.hint(["crane=--GG-"], WORDS)
    assert (advice.guess, advice.alternative) == ("pight", advice.runners_up[0].guess)
    for other in advice.runners_up:
        assert not obscurity(other.guess)
        assert other.average_left < advice.prospect.average_left + 0.5


def test_a_printed_hint_is_short():
    assert len(hint_lines(keypeg.hint(["crane=--GG-"], WORDS))) <= 6


def test_the_last_word_of_all_is_not_called_certain():
    said = " ".join(hint_lines(keypeg.hint(["night=-GGGG", "bumfs=--Y--"], IGHT)))
    assert "the answer may be missing" in said
    assert "proved" not in said


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        ("crane=--GG- plant=--GY-", "Rows 1 and 2 disagree about N, so a score must be wrong."),
        ("moist=----- crane=Y---- chump=-----", "Rows 2 and 3 disagree about C, so a score"),
        ("crane=----- moist=----- dumpy=----- whelk=-----", "No word in the list fits"),
    ],
)
def test_the_list_is_not_suspected_when_two_rows_disagree(rows, verdict):
    assert keypeg.hint(rows.split(), WORDS).reasons[0].startswith(verdict)


@pytest.mark.parametrize("row", ["6+9=15 -GYGG-", "6+9=15=-GYGG-", ("6+9=15", "-GYGG-")])
def test_an_equation_that_the_list_lacks_is_taken(row):
    rules = Rules(feedback="marks", codes=("9+8=17", "8+9=17", "7+8=15"))
    assert keypeg.hint([row], rules).rows == (("6+9=15", "-GYGG-"),)


def test_possible_codes_fall_back_on_rarer_words_with_a_warning():
    with pytest.warns(UserWarning, match="None of the usual answers fits"):
        assert keypeg.possible_codes([("night", "-GGGG"), ("bumfs", "--Y--")], IGHT) == ["might"]


@pytest.mark.parametrize(
    ("answer", "guesses"),
    [
        ("tight", "slate might tight"),  # a word that fitted, though one secret was left
        ("night", "slate hight night"),  # the same, of a word that neither list has
        ("might", "slate night bumfs might"),  # a test of the rarer words
        ("might", "slate bumfs might"),  # the same, though one secret was left
        ("hight", "slate night bumfs tight wight hight"),  # an answer that neither list has
    ],
)
def test_no_guess_is_blamed_for_what_only_the_secrets_show(answer, guesses):
    graded = keypeg.review(guesses.split(), IGHT, secret=answer)
    assert [row.label for row in graded.rows[1:]] == ["best"] * (len(graded.rows) - 1)
    assert graded.par + graded.cost - graded.luck == pytest.approx(len(graded.rows))


def test_a_guess_that_is_bad_by_any_list_is_still_blamed():
    graded = keypeg.review(["slate", "pound", "pound", "night"], IGHT, secret="night")
    assert [row.mistake is None for row in graded.rows[1:]] == [False, False, True]
    assert not any("only night" in reason for reason in graded.reasons[:2] if reason)


def test_a_review_names_the_rarer_words_that_were_left():
    graded = keypeg.review(["slate", "night"], IGHT, secret="night")
    assert {*graded.to_json()["rows"][0]["rarer"]} == {*IGHT.extra_guesses} - {"bumfs"}
    assert any(said.startswith("After row 1, rarer words fitted too") for said in graded.summary)


def test_a_game_that_keeps_to_a_given_list_is_graded_by_its_secrets():
    graded = keypeg.review(["slate", "might", "night"], IGHT, secret="night")
    assert (graded.rows[1].cost, graded.notices) == (1, ())
    assert graded.reasons[1].startswith("might fitted every row, but it is not among")


def test_an_obscure_word_does_not_excuse_a_wasted_guess():
    graded = keypeg.review(scored(WORDS, "syrup", "crane moist fuzzy jumpy syrup"), WORDS)
    row = graded.rows[3]
    assert (row.best, row.label, row.luck) == ("syrup", "wasted", 0)


def test_a_common_word_is_named_beside_an_obscure_best_guess():
    graded = keypeg.review(["crane", "dense", "tense"], WORDS, secret="tense")
    word = re.search(r"Of the common words, (\w+) was nearly as good", graded.reasons[1])[1]
    assert obscurity(graded.rows[1].best) > obscurity(word) == 0
    assert retry(graded, 2, word).label == "good"


def test_perfect_play_costs_nothing_though_the_answer_is_rarer():
    rows = []
    while Position(WORDS, rows).count:
        rows += scored(WORDS, "guano", keypeg.position_value(rows, WORDS).guess)
    assert keypeg.review(rows, WORDS, secret="guano").cost == 0


@pytest.mark.parametrize("seed", sweep(range(60), 6))
def test_each_row_has_the_true_figures_of_the_words_that_it_counts(seed):
    rng = Random(seed)
    rules = some_words(rng, wordle_hard=seed % 3 == 1)
    answer, rows = rng.choice([*rules.guess_space]), []
    while len(rows) < 4 and not game_of(rules, tuple(rows)).won:
        rows += scored(rules, answer, rng.choice(plain.legal(rules, rows)))
    graded = keypeg.review(rows, rules, secret=answer)
    assert graded.par + graded.cost - graded.luck == pytest.approx(len(rows) + graded.to_go)
    for played, row in enumerate(graded.rows):
        brute, earlier = plain.BruteForce(row.board), rows[:played]
        codes = plain.fitting(row.board, row.board.codes, earlier)
        guesses = plain.legal(row.board, earlier)
        least = brute.total(codes, guesses)
        assert (row.possible_before, row.proved) == (len(codes), True)
        if row.label != "wasted":
            total = brute.total_after(codes, guesses, row.guess)
            assert row.cost == pytest.approx((total - least) / len(codes))
        assert brute.total_after(codes, guesses, row.best) == least
        if not game_of(rules, tuple(earlier)).broken_rows(row.guess):
            assert f"{row.guess} could not" not in (graded.reasons[played] or "")
    [again] = keypeg.review_games([{"secret": answer, "rows": rows}], rules)
    assert again.to_json() == graded.grades_to_json()
