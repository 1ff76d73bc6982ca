"""Every chain is held against brute force."""

import random
import re
from dataclasses import replace

import pytest

import keypeg
from keypeg.coach.deductions import (
    Fact,
    code_named,
    deduce,
    explanation,
    key_deduction,
    not_placed,
    placed,
)
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.engine.control import Control, StoppedError
from keypeg.engine.limits import check_cpsat_installed
from keypeg.engine.position import Position
from keypeg.reading.rows import parse_rows
from tests.coach.deductions.plain import (
    assert_complete,
    assert_rows_are_read_truly,
    assert_sound,
    fitting,
    grid_facts,
    holds,
    undrawn,
)
from tests.coach.games import LARGEST, board_under, random_game, under_every_feedback
from tests.support import fitting_codes, random_rules, sweep

EVERYWHERE = (1, 2, 3, 4)
WORDS = STANDARD.vary(codes=["crane", "slate", "stale", "geese", "shale"], feedback="marks")


def rows_of(rows, rules=STANDARD):
    return parse_rows(rules, rows.split())


def steps_after(rows, rules=STANDARD):
    return deduce(rules, rows_of(rows, rules))


def texts(steps):
    return [step.text for step in steps]


def facts_of(steps):
    return frozenset(fact for step in steps for fact in step.facts)


def random_position(feedback, seed):
    rng = random.Random(f"{feedback} {seed}")
    rules = board_under(feedback, rng, ((3, 4), (4, 3), (4, 4)))
    if seed % 2:
        rules = replace(random_rules(rng), feedback=feedback)
    return rules, random_game(rng, rules, rng.randint(1, 5))[1]


@under_every_feedback(60, quick=6)
def test_each_fact_follows_from_what_is_cited_and_all_that_is_certain_is_shown(feedback, seed):
    rules, rows = random_position(feedback, seed)
    steps, codes = deduce(rules, rows), fitting_codes(rules, rows)
    assert_sound(rules, rows, steps)
    assert_complete(rules, rows, steps)
    only = codes[0] if len(codes) == 1 else None
    assert code_named(rules, steps) in ({only, None} if rules.codes else {only})
    assert_rows_are_read_truly(rules, rows, codes, steps)


@under_every_feedback(12, quick=2)
def test_the_steps_that_need_no_listing_are_as_sound_and_complete(feedback, seed, monkeypatch):
    monkeypatch.setattr("keypeg.coach.deductions.evidence.MAX_LISTED", 0)
    rules, rows = random_position(feedback, seed)
    steps = deduce(rules, rows)
    assert_sound(rules, rows, steps)
    assert_complete(rules, rows, steps)


@under_every_feedback(40, quick=3)
def test_any_fact_of_the_grid_is_explained(feedback, seed):
    rules, rows = random_position(feedback, seed)
    facts = grid_facts(rules, fitting_codes(rules, rows))
    for fact in random.Random(seed).sample(facts, min(len(facts), 5)):
        steps = explanation(rules, rows, fact)
        assert_sound(rules, rows, steps)
        if steps:
            assert fact in steps[-1].facts
            assert {cited for step in steps for cited in step.steps} == set(range(1, len(steps)))
        elif not rules.codes:
            assert all(holds(fact, code) for code in rules.secret_space)


@under_every_feedback(40, quick=3)
def test_each_key_deduction_stands_by_itself_and_tells_something_new(feedback, seed):
    rules, rows = random_position(feedback, seed)
    told = frozenset()
    for _ in range(3):
        steps = key_deduction(rules, rows, told)
        assert_sound(rules, rows, steps)
        assert len(steps) <= 3
        assert not any(step.is_search for step in steps)
        before, told = fitting(rules, rows, (), told), told | facts_of(steps)
        assert not steps or rules.codes or fitting(rules, rows, (), told) != before


@pytest.mark.parametrize("preset", ["standard", "bulls", "bagels"])
@pytest.mark.parametrize("seed", sweep(range(40), 2))
def test_arguments_on_a_real_board_are_sound(seed, preset):
    """Small boards seldom call for a long supposition, or for adding up several rows."""
    rules, rng = PRESETS[preset], random.Random(seed)
    rows = random_game(rng, rules, 3 + seed % 2)[1]
    assert_sound(rules, rows, deduce(rules, rows))
    facts = grid_facts(rules, fitting_codes(rules, rows))
    for fact in rng.sample(facts, min(len(facts), 3)):
        assert_sound(rules, rows, explanation(rules, rows, fact))


@pytest.mark.parametrize("work", [0, 500])
def test_a_chain_that_runs_out_of_work_still_ends_on_the_code(work, monkeypatch):
    monkeypatch.setattr("keypeg.coach.deductions._HINT_WORK", work)
    puzzle = keypeg.puzzle(keypeg.Rules(4, "12345"), level="hard", seed=1)
    steps = deduce(puzzle.rules, puzzle.rows)
    assert_sound(puzzle.rules, puzzle.rows, steps)
    assert code_named(puzzle.rules, steps) == puzzle.answer
    assert steps[-1].is_search


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seed", sweep(range(3), 1))
def test_a_puzzle_is_solved_with_no_search_and_no_step_to_spare(seed, level):
    puzzle = keypeg.puzzle(keypeg.Rules(3, "1234567"), level=level, seed=seed)
    rules, rows, steps = puzzle.rules, puzzle.rows, puzzle.steps
    assert_sound(rules, rows, steps)
    assert fitting(rules, rows, (), steps[-1].facts) == [puzzle.answer]
    assert {cited for step in steps for cited in step.steps} == set(range(1, len(steps)))
    assert not any(step.is_search for step in steps)


def test_all_that_a_sensible_person_concludes_is_said():
    steps = steps_after("1122=10 3344=00 5566=01")
    assert facts_of(steps) >= {
        not_placed("3", *EVERYWHERE),
        not_placed("5", 1),
        not_placed("1", 3),
        Fact("12", EVERYWHERE, 1, 1),
        Fact("78", EVERYWHERE, 2, 4),
    }


@pytest.mark.parametrize(
    ("rules", "rows", "sentence"),
    [
        (
            STANDARD,
            "4678=12",
            "Row 1 scored three pegs, so at least three of the code's pegs are 4, 6, 7 or 8.",
        ),
        (PRESETS["tabletop"], "RRGK=00", "so the code has no red, green or black."),
        (PRESETS["zx"], "112=00", "Row 1 scored nothing, so the code has no 1 or 2."),
        (STANDARD.vary(holes="both"), "____=20", "so the code has at least two holes."),
        (STANDARD.vary(feedback="common"), "1122=0", "Row 1 scored nothing, so the code has no 1"),
        (STANDARD.vary(feedback="common"), "1243=win", "Row 1 won, so place 1 is 1, place 2 is 2"),
        (Rules(3, "RGBY"), "GGR=11", "Without its greens it could score only one"),
        (Rules(3, "RGBO"), "OOO=10", "the code has an orange"),
        (STANDARD, "1122=00 1122=00 3456=00", "Row 3 scored nothing"),
        (WORDS, "geese=---YG", "The rows show _ _ _ _ E, with S (not in place 4), and no G."),
        (PRESETS["bulls"], "0123=40", "Row 1 won"),
        (PRESETS["beginner"], "5465=----", "Row 1 scored nothing, so the code has no 4, 5 or 6."),
        (PRESETS["tabletop"], "WKRK=00 GYGY=20 RYKK=10 RKGY=10", "We know that black is ruled out"),
        (PRESETS["zx"], "469=10 797=00 045=10 256=22 389=00", "Rows 1 and 3 each scored only one"),
        (Rules(3, "RGBY").vary(holes="both"), "__R=10 BG_=00", "that holes are ruled out"),
        (Rules(1, "1234"), "1=00 3=00", "so place 1 is 2 or 4."),
        (Rules(2, "1234"), "13=00", "so both of the code's pegs are 2 or 4."),
    ],
)
def test_a_step_speaks_of_the_board_as_the_player_sees_it(rules, rows, sentence):
    assert any(sentence in step.text for step in steps_after(rows, rules))


def test_every_colour_in_a_step_is_drawn():
    rules = PRESETS["tabletop"]
    for seed in range(5):
        steps = deduce(rules, random_game(random.Random(seed), rules, 5)[1])
        assert not re.search(r"\b(red|green|blue|yellow|black|white|[A-Z]{4})s?\b", undrawn(steps))


def test_a_supposition_gives_the_reason_for_each_link():
    [step] = explanation(STANDARD, rows_of("7838=11 8433=01"), not_placed("4", *EVERYWHERE))
    assert [(link.rows, link.text) for link in step.links] == [
        ((), "Suppose the code has a 4."),
        ((2,), "Then the code has no 3 or 8, because row 2 scored only one peg."),
        ((1,), "But then row 1 could not score two pegs."),
        ((), "So the code has no 4."),
    ]


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (
            "8657=02 5367=01",
            "Row 2 has a 3 instead of row 1's 8, and scored one peg fewer, so the code has an 8 "
            "but no 3.",
        ),
        (
            "1234=11 1254=21",
            "Row 2 differs from row 1 only in place 3, and has one more in the right place, so "
            "place 3 is 5.",
        ),
        (
            "1123=11 4455=11",
            "Rows 1 and 2 share no colour and scored four pegs between them. That accounts for all "
            "four pegs, so the code has no 6, 7 or 8.",
        ),
    ],
)
def test_the_key_deduction_compares_rows_or_adds_them_up(rows, text):
    assert texts(key_deduction(STANDARD, rows_of(rows))) == [text]


def test_a_row_with_no_score_is_the_key_deduction_until_the_player_heeds_it():
    rows = rows_of("1337=10 2457=01 5257=00")
    assert key_deduction(STANDARD, rows)[0].text.startswith("Row 3 scored nothing")
    heeded = rows_of("1122=00 3456=03 7856=12")
    assert "no 1 or 2" not in key_deduction(STANDARD, heeded)[-1].text
    assert texts(key_deduction(STANDARD, rows[2:])) == [
        "Row 1 scored nothing, so the code has no 2, 5 or 7."
    ]
    assert key_deduction(STANDARD, rows[2:], facts_of(deduce(STANDARD, rows[2:]))) == ()
    assert key_deduction(STANDARD, []) == ()


def test_an_explanation_ends_on_the_cell_that_was_asked_about():
    steps = explanation(STANDARD, rows_of("4666=20 4464=01"), not_placed("5", 2))
    assert steps[-1].text.endswith("So place 2 is 6. That means place 2 is not 5.")


def test_a_search_says_what_it_checked_on_the_fewest_rows(monkeypatch):
    monkeypatch.setattr("keypeg.coach.deductions._HINT_WORK", -1)
    [step] = explanation(STANDARD, rows_of("5678=00 1111=00"), not_placed("1", 1))
    assert step.is_search
    assert step.text == (
        "I checked every code, and 2,401 fit row 2. In all of them, place 1 is not 1."
    )


@pytest.mark.parametrize("rows", ["", "1111=00 1111=40", "1234=00 1111=10"])
def test_nothing_follows_from_no_rows_or_from_rows_that_no_code_fits(rows):
    assert steps_after(rows) == ()


def test_hundreds_of_rows_still_get_reasons():
    secret, rows = random_game(random.Random(1), STANDARD, 500)
    steps = deduce(STANDARD, rows)
    assert code_named(STANDARD, steps) == secret
    assert not any(step.is_search for step in steps)


def test_it_can_be_stopped():
    control = Control()
    control.stop()
    with pytest.raises(StoppedError):
        deduce(STANDARD, parse_rows(STANDARD, ["1122=10"]), control)


def test_steps_are_worked_out_only_when_they_are_asked_for(monkeypatch):
    monkeypatch.setattr("keypeg.coach.deductions._evidence", lambda *_: 1 / 0)
    for result in (keypeg.puzzle(seed=1), keypeg.hint(["1122=10"], strategy="simple")):
        with pytest.raises(ZeroDivisionError):
            result.to_json()


def test_the_json_has_the_whole_chain():
    first, *_ = steps = keypeg.hint(["1122=10", "3344=00"], strategy="simple").to_json()["steps"]
    assert len(steps) == len(steps_after("1122=10 3344=00"))
    assert first == {
        "rows": [2],
        "steps": [],
        "facts": [{"symbols": peg, "places": [1, 2, 3, 4], "least": 0, "most": 0} for peg in "34"],
        "text": "Row 2 scored nothing, so the code has no 3 or 4.",
        "links": [],
        "searched": False,
    }


@pytest.mark.parametrize("rules", [STANDARD.vary(pegs=8, symbols="ABCDEFGHIJ"), LARGEST])
def test_steps_where_the_codes_are_too_many_to_list(rules):
    check_cpsat_installed(rules)
    rest = "A" * (rules.pegs - 1)
    rows = rows_of(f"A{rest}=0,0 {rest}B=1,0", rules)
    assert placed("B", rules.pegs) in facts_of(deduce(rules, rows))
    assert placed("B", rules.pegs) in facts_of(key_deduction(rules, rows))
    assert not explanation(rules, rows, placed("B", rules.pegs))[-1].is_search


def test_a_misleading_sample_changes_nothing(monkeypatch):
    rows = "AAAAAABBBBBB=6,0 CCCCCCCCCCCC=0,0"
    certain = facts_of(steps_after(rows, LARGEST))
    monkeypatch.setattr("keypeg.engine.candidates.sieve.SAMPLE_SIZE", 2)
    assert len(Position(LARGEST, parse_rows(LARGEST, rows.split())).candidates.codes) < 10
    assert facts_of(steps_after(rows, LARGEST)) == certain
