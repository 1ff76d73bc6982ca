from itertools import cycle, product
from random import Random

import pytest

from keypeg.core.sentences import Drawing, parts_of, say
from keypeg.play.sessions.commands import AskHint, NextGame, Resign
from keypeg.play.sessions.lesson import QUESTIONS, LessonSession, game_for
from keypeg.play.sessions.lesson_questions import RULES
from tests.play.sessions.lesson_answers import RIGHT_ANSWERS
from tests.support import fitting_codes

CODES = [*RULES.secret_space]
SCORES = [f"{black}{white}" for black, white in product(range(5), repeat=2)]


def answer(session, typed):
    """None stands for asking for a hint."""
    return session.do(AskHint() if typed is None else session.view.answer(typed))


def at_step(number, seed=1):
    session = LessonSession(seed)
    for typed in RIGHT_ANSWERS[: number - 1]:
        assert answer(session, typed).narration[0].text.startswith("Yes!")
        session.do(NextGame())
    return session


def finish(session, typing):
    for _, typed in zip(range(70), typing, strict=False):
        view = answer(session, typed)
        view = session.do(NextGame()) if NextGame in view.allowed else view
        if view.is_over:
            assert view.game.won
            assert not view.game.broken_rows(view.secret)
            return view.narration[0].text
        assert all(paragraph.text.isprintable() for paragraph in view.narration)
        assert view.narration[-1].tone == "strong", "every screen ends in something to do"
    raise AssertionError("the learner is stuck")


@pytest.mark.parametrize(
    "typed", [None, "", "red", "00", "RRR", "no!", "10,0", "123 blacks", "resign", "\x1b[2J"]
)
def test_a_learner_who_always_types_the_same_wins(typed):
    assert " win! " in finish(LessonSession(3), cycle([typed]))


def test_learners_who_type_at_random_win():
    for seed in range(15):
        rng = Random(seed)
        kinds = [CODES, SCORES, RULES.symbols, [None, "", "?", "red red"]]
        typing = (rng.choice(rng.choice(kinds)) for _ in range(70))
        assert " win! " in finish(LessonSession(seed), typing)


def test_the_win_is_the_learners_own_only_if_they_made_the_last_guess():
    session = at_step(9)
    typing = (fitting_codes(RULES, session.view.game.rows)[-1] for _ in range(9))
    assert finish(session, typing).startswith("You win!")
    assert finish(at_step(9), cycle([""])).startswith("We win!")


def test_the_tip_after_a_row_that_earned_nothing_is_to_leave_its_colours():
    session = at_step(9, seed=3)
    answer(session, "RRR")
    assert answer(session, None).narration[0].text.startswith("Tip: Use no colour of row 1.")


def test_help_grows_with_each_try():
    session = at_step(7)
    views = [answer(session, "red") for _ in range(4)]
    assert "so the code has no red" in views[0].narration[0].text
    assert views[1].narration[1].text.startswith("Tip: ")
    assert views[2].narration[1].text == "Try blue."
    assert views[3].narration[0].text.startswith("The answer is blue.")


def test_a_score_is_explained_peg_by_peg():
    verdict = answer(at_step(4), "10").narration[0].text
    assert "green earned nothing, the next green a black" in verdict


def test_a_guess_that_is_refused_says_so_and_the_row_is_not_explained_again():
    session = at_step(9)
    game = answer(session, "RGB").game
    misfit = next(code for code in CODES if code != "RGB" and game.broken_rows(code))
    refusal, _question = answer(session, misfit).narration
    assert "cannot be the code." in refusal.text
    assert refusal.text.endswith("Change it.")


@pytest.mark.parametrize("step", range(1, 9))
def test_each_verdict_stands_under_its_own_board_and_right_looks_unlike_wrong(step):
    session = at_step(step)
    asked = session.view
    wrong, right = answer(session, "no idea"), answer(session, RIGHT_ANSWERS[step - 1])
    assert (wrong.narration[0].tone, right.narration[0].tone) == ("refusal", "praise")
    assert wrong.heading == right.heading == asked.heading
    guesses = [row.guess for row in asked.game.rows] + [asked.pending] * bool(asked.pending)
    assert [row.guess for row in right.game.rows] == guesses
    assert "Yes!" not in repr(session.do(NextGame()))


def test_codes_and_scores_can_be_drawn_and_a_typist_is_shown_the_numbers():
    assert Drawing("pegs", "RGB", "red green blue") in parts_of(at_step(1).view.narration[0].text)
    assert Drawing("keys", "G--", "10 (1 black)") in parts_of(at_step(3).view.narration[0].text)


def test_a_lesson_that_is_ended_no_longer_waits():
    session = at_step(3)
    assert session.standing == "Lesson, step 3 of 9"
    assert (session.do(Resign()).is_over, session.standing) == (True, "")


@pytest.mark.parametrize(
    ("step", "typed", "said"),
    [
        (1, "yellow", "The code has no yellow, so yellow earns nothing."),
        (1, "blue", "Row 1 has no blue in it."),
        (1, "purple", "I cannot read 'purple'. Type one colour"),
        (2, "blue", "The blue in place 3 matches the code, so it earns a black."),
        (3, "21", "Nearly! You gave 21 (2 blacks and 1 white)."),
        (3, "30", "the same colour as the code only in place 1."),
        (3, "03", "the same colour as the code in place 1, and that earns a black."),
        (3, "13", "Each peg of the guess earns one black, or one white, or nothing."),
        (3, "11", "you missed a white. The code has blue in another place"),
        (4, "11", "The code has no second green, so the extra green earns nothing."),
        (5, "11", "the same colour as the code in no place at all."),
        (6, "green", "There may still be green. If the code were green green green"),
        (6, "red, blue", "There may still be blue."),
        (7, "green", "Row 2 has green in place 2 and earned no black"),
        (8, "GBY", "Row 1 has yellow in it and earned nothing"),
        (8, "BBB", "If the code were blue blue blue, row 2 would have earned nothing. But it"),
    ],
)
def test_a_wrong_answer_is_explained_from_what_was_typed(step, typed, said):
    view = answer(at_step(step), typed)
    assert f"step {step} " in view.heading
    assert said in view.narration[0].text


def test_each_question_takes_just_the_answers_that_follow_from_its_board():
    def taken(question, answers):
        return [each for each in answers if question.objection(each) is None]

    black, white, *scoring, rule_out, fill, name = QUESTIONS
    assert (taken(black, RULES.symbols), taken(white, RULES.symbols)) == (["R"], ["G"])
    assert [taken(question, SCORES) for question in scoring] == [["12"], ["10"], ["02"]]
    left = "".join(fitting_codes(RULES, rule_out.game.rows))
    assert set(taken(rule_out, RULES.symbols)) == set(RULES.symbols) - set(left)
    left = fitting_codes(RULES, fill.game.rows)
    assert set(taken(fill, RULES.symbols)) == {code[fill.place - 1] for code in left}
    assert taken(name, CODES) == fitting_codes(RULES, name.game.rows) == [name.secret]


def test_the_game_plays_just_the_guesses_that_fit_and_keeps_its_secret():
    rng = Random(1)
    for secret in rng.sample(CODES, 10):
        game = game_for(secret).played(rng.choice(CODES)).played(rng.choice(CODES))
        fitting = fitting_codes(RULES, game.game.rows)
        assert [code for code in CODES if game.objection(code) is None] == fitting
    assert [at_step(step).view.secret for step in (1, 5, 6, 9)] == ["RGB", "BBR", None, None]


def test_the_coach_says_what_is_known_without_repeating_itself():
    game = game_for("GRG").played("YYB")
    assert say(*game.paragraphs) == "Row 1 earned nothing, so the code has no yellow and no blue."
    assert "place 3 is green" in game.played("GGR").paragraphs[1]
