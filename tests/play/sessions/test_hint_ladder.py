"""The ladder of hints in a game and in a puzzle, and a puzzle's worked solution."""

import random

import pytest

import keypeg
from keypeg.coach.grid import Cell, Grid
from keypeg.core.rules import PRESETS, STANDARD
from keypeg.play.series import Plan
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.commands import (
    AskGuess,
    AskHint,
    AskWhy,
    Fix,
    GiveRows,
    Guess,
    ReadHint,
    Resign,
    ShowSolution,
    Think,
    Undo,
)
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.hint_ladder import HintLadder, Rung
from keypeg.play.sessions.puzzle import PuzzleSession
from tests.scripting import call
from tests.support import sweep

SMALL = keypeg.Rules(3, "12345")
PUZZLE = keypeg.puzzle(SMALL, seed=1)


def game(player, *guesses, secret="1655", rules=PRESETS["original"]):
    session = GameSession.start(player, Plan(rules, secret=secret))
    for guess in guesses:
        session.do(Guess(guess))
    return session


def rungs(session):
    views = [session.do(AskHint())]
    while not views[-1].suggestion:
        views.append(session.do(AskHint()))
    return views


def at_the_grid(session):
    while not (page := session.do(AskHint()).hints.page).grid:
        pass
    return page


@pytest.fixture
def puzzle():
    session = PuzzleSession(SMALL, "medium", seed=1)
    session.do(Think())
    return session


def test_four_requests_lead_to_a_guess(player):
    look, deduction, known, guess = rungs(game(player, "1122", "3344"))
    assert (look.notes, look.suspects) == (("Look at row 2. What does it rule out?",), (2,))
    assert deduction.notes == ("Row 2 scored nothing, so the code has no 3 or 4.",)
    assert known.notes == ("32 codes are possible.",)
    assert known.hints.page.grid.possible == ("156", "156", "256", "256")
    assert (guess.notes[0], len(guess.notes), guess.suspects) == (f"Try {guess.suggestion}.", 2, ())


@pytest.mark.parametrize("seed", sweep(range(60), 4))
def test_no_position_needs_more(player, seed):
    rng = random.Random(seed)
    secret, *guesses = rng.sample([*STANDARD.secret_space], 2 + seed % 6)
    views = rungs(game(player, *guesses, secret=secret, rules=STANDARD))
    assert len(views) <= 4
    assert views[-2].hints.page.grid


def test_with_no_rows_there_is_only_a_guess_to_give(player):
    assert len(rungs(game(player))) == 1


def test_the_guess_is_one_request_away_and_the_reasoning_can_follow_it(player):
    session = game(player, "1122")
    assert session.do(AskGuess()).notes == rungs(game(player, "1122"))[-1].notes
    view = session.do(AskHint())
    assert (view.hints.page.rung, bool(view.suggestion)) == (Rung.LOOK, True)


def test_earlier_hints_can_be_read_again(player):
    session = game(player, "1122", "3344")
    views = rungs(session)
    for number, view in enumerate(views, 1):
        again = session.do(ReadHint(number))
        assert (again.notes, again.suspects) == (view.notes, view.suspects)
    for number, side in ((0, "before"), (5, "after")):
        with pytest.raises(keypeg.KeypegError, match=f"no hint {side} this"):
            session.do(ReadHint(number))


def test_a_deduction_is_kept_after_the_next_row_and_not_told_again(player):
    session = game(player, "3344")
    told = rungs(session)[1].notes
    assert session.do(Guess("1122")).hints is None
    assert told not in [view.notes for view in rungs(session)]
    assert session.do(ReadHint(1)).notes == told


def test_a_deduction_goes_with_its_row(player):
    session = game(player, "3344")
    told = rungs(session)[1].notes
    session.do(Undo())
    session.do(Guess("1122"))
    assert told not in [page.lines for page in session.do(AskHint()).hints.pages]


def test_a_deduction_goes_when_its_score_is_fixed():
    session = AssistantSession(STANDARD, teaches=True)
    for command in (Think(), GiveRows("3344=00"), Think(), AskHint(), AskHint()):
        told = session.do(command).notes
    for command in (Fix(1, "10"), Think(), AskHint()):
        view = session.do(command)
    assert told not in [page.lines for page in view.hints.pages]


def test_a_cell_shows_its_steps_and_lights_their_rows(player):
    session = game(player, "1122", "3344")
    grid = at_the_grid(session).grid
    view = session.do(AskWhy("2 4"))
    assert (view.notes, view.suspects) == (
        ("Row 2 scored nothing, so the code has no 3 or 4.",),
        (2,),
    )
    assert (view.hints.page.grid, view.hints.page.cells) == (grid, {Cell(2, "4")})
    assert session.do(AskWhy("1 1")).notes == ("Of the 32 possible codes, 8 have 1 in place 1.",)
    assert session.do(AskHint()).suggestion


@pytest.mark.parametrize("cell", ["", "5 1", "0 1", "1 9", "1 2 3", "why"])
def test_a_cell_that_is_not_there_is_refused(player, cell):
    session = game(player, "1122")
    at_the_grid(session)
    with pytest.raises(keypeg.KeypegError, match="Name a place and a colour, as 1 6"):
        session.do(AskWhy(cell))


def test_a_cell_can_be_named_by_its_colour(player):
    session = game(player, "RRGG", secret="BBYY", rules=keypeg.Rules(4, "RGBY"))
    at_the_grid(session)
    assert session.do(AskWhy("2 red")).hints.page.cells == {Cell(2, "R")}


def test_few_codes_are_shown(player):
    page = at_the_grid(game(player, "1122", "1344", "3526", secret="3632"))
    assert page.codes == tuple(keypeg.possible_codes(["1122=10", "1344=01", "3526=12"], "original"))


def test_a_code_that_is_certain_is_worked_out_on_the_grid(player):
    session = game(player, "1122", "1344", "3526", "1462", secret="3632")
    first, *_, known, last = rungs(session)
    assert "enough to work out the code" in first.notes[-1]
    assert known.hints.page.title.startswith("Step 1 of")
    assert not known.hints.page.grid.settled
    assert "".join(last.hints.pages[-2].grid.possible) == last.suggestion == "3632"


def test_the_solution_is_stepped_through_after_resigning(puzzle):
    ladder = puzzle.do(Resign()).hints
    assert [" ".join(page.lines) for page in ladder.pages] == [s.text for s in PUZZLE.steps]
    last = puzzle.do(ReadHint(len(PUZZLE.steps)))
    assert "".join(last.hints.page.grid.possible) == PUZZLE.answer
    assert puzzle.do(ReadHint(1)).suspects == PUZZLE.steps[0].rows
    assert ShowSolution not in last.allowed


@pytest.mark.parametrize("seed", sweep(range(20), 2))
def test_the_steps_carry_on_from_the_deduction(seed):
    session = PuzzleSession(STANDARD, "hard", seed)
    session.do(Think())
    _, deduction, first, _ = rungs(session)
    told = Grid.of_facts(STANDARD, deduction.hints.page.facts)
    assert {*told.decided} <= {*first.hints.page.grid.decided}
    assert deduction.notes not in [page.lines for page in first.hints.pages[2:-1]]


@pytest.mark.parametrize("seed", sweep(range(20), 3))
def test_a_long_supposition_takes_several_pages_and_loses_no_link(seed):
    puzzle = keypeg.puzzle(level="hard", seed=seed)
    ladder = HintLadder.of_solution(STANDARD, puzzle.steps)
    assert ladder.passages(Rung.STEP) == [step.text for step in puzzle.steps]
    for page in ladder.pages:
        assert sum(map(len, page.lines[:-1])) <= 180 or len(page.lines) <= 3
        assert page.lines[0].startswith("Suppose") or not page.runs_on


def test_a_cell_of_a_solution_leads_back_to_the_step_that_decided_it_and_never_on(puzzle):
    cell = Cell(2, PUZZLE.answer[1])
    puzzle.do(Resign())
    with pytest.raises(keypeg.KeypegError, match="still open at this step"):
        puzzle.do(AskWhy(cell.typed))
    puzzle.do(ReadHint(len(PUZZLE.steps)))
    assert cell in puzzle.do(AskWhy(cell.typed)).hints.page.cells


def test_a_score_is_not_just_repeated_as_a_hint(player):
    session = game(player, "1234", secret="1255", rules=STANDARD.vary(feedback="common"))
    assert session.do(AskHint()).notes[1] == "Nothing in the grid is ruled out yet."


def test_the_solution_is_on_offer_only_after_solving(puzzle):
    with pytest.raises(keypeg.KeypegError):
        puzzle.do(ShowSolution())
    puzzle.do(AskHint())
    assert puzzle.do(Guess(PUZZLE.answer)).hints is None
    assert puzzle.do(ShowSolution()).hints.page.title == f"Step 1 of {len(PUZZLE.steps)}"


def test_line_mode_draws_the_grid_and_turns_the_pages():
    typed = "1122; 3344; hint; hint; hint; why 2 4; hint back; hint guess"
    shown = call("break --preset original --secret 1655", typed)
    order = ["Look at row 2", "type hint guess", "Place 3  . 2 . . 5 6", "Try "]
    assert sorted(order, key=shown.index) == order
    assert (shown.count("no 3 or 4."), shown.count("32 codes")) == (2, 2)


def test_line_mode_offers_the_solution_once_and_then_another_puzzle():
    typed = f"hint; {PUZZLE.answer}; solution; hint next; y"
    shown = call("puzzle --pegs 3 --colors 5 --seed 1", typed)
    order = ["Look at row", "(y/n/solution)", "How to work", "(y/n) ", "Step 2 of", "Puzzle 2"]
    assert sorted(order, key=shown.index) == order


def test_the_hint_command_gives_the_guess_before_what_is_known():
    shown = call("hint --strategy simple 1122=10 3344=00 5566=01")
    assert shown.index("Next guess") < shown.index("1. Row ") < shown.index("Place 1 ")


def test_the_hints_on_a_word_go_from_the_rows_to_the_list(player):
    session = game(player, "askew", "glade", "tramp", secret="dream", rules=PRESETS["words"])
    assert [" ".join(view.notes) for view in rungs(session)] == [
        "The gaps take A, D, E and M, and place 4 cannot be D, E or M, so place 4 is A.",
        "The rows show this much. What fits?",
        "The list of answers has one word that fits. It has D in place 1.",
        "Try dream. It is the only word in the list of answers that fits every row.",
    ]


def test_the_words_of_a_long_list_are_named_only_with_the_guess(player):
    session = game(player, "round", secret="pound", rules=PRESETS["words"])
    known, from_list, guess = (view.hints.page for view in rungs(session))
    assert known.lines == ("The rows show this much, and rule out R. What fits?",)
    assert from_list.lines[1].startswith("It may help to try ")
    assert known.codes == from_list.codes == ()
    assert "pound" in guess.codes


def test_a_gap_in_a_word_says_what_it_may_hold(player):
    session = game(player, "round", secret="pound", rules=PRESETS["words"])
    gap = at_the_grid(session).grid.cells[0]
    assert session.do(AskWhy(gap.typed)).notes == ("Place 1 may be any letter but R.",)


def test_a_list_that_is_on_show_is_narrowed_down_at_once(player):
    rules = keypeg.Rules(codes=["hound", "pound", "round", "crane"], feedback="exact")
    page = game(player, "hound", secret="pound", rules=rules).do(AskHint()).hints.page
    assert (page.rung, page.codes) == (Rung.LIST, ("pound", "round"))
