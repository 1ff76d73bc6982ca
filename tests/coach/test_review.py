from dataclasses import replace

import pytest

import keypeg
from keypeg.coach.retries import retry
from keypeg.core.errors import IllegalError, TooLargeError
from keypeg.core.rules import PRESETS, STANDARD
from keypeg.ui.reports.advice import review_lines, summary_lines
from keypeg.ui.web.chart_drawing import waterfall
from tests.coach.games import (
    KNUTHS_GAME,
    LARGEST,
    RHYMES,
    reviewed,
)

ORIGINAL = PRESETS["original"]


def test_an_unfinished_game():
    graded = reviewed("1122=10 1344=01 3526=12 1462=11")
    assert (graded.won, graded.to_go) == (False, 1)
    assert "not broken" in graded.summary[0]
    assert reviewed("").costliest is None


def test_a_board_too_large_is_refused():
    with pytest.raises(TooLargeError):
        reviewed("", LARGEST)


def test_a_retry():
    graded = reviewed(KNUTHS_GAME)
    better = retry(graded, 3, graded.rows[2].best)
    assert (better.cost, better.label) == (0, "best")
    assert "0.07 guesses sooner than 3526" in better.sentences[1]
    assert retry(graded, 3, "3526").cost == 3 / 44
    assert retry(graded, 3, "1 1 2 2").label == "wasted"
    with pytest.raises(IllegalError):
        retry(graded, 6, "1234")


def test_in_hard_play_a_guess_that_tells_something_may_cost_over_a_guess():
    graded = reviewed("bills=-GGGG", RHYMES)
    assert (graded.rows[0].cost, graded.rows[0].label) == (1.75, "mistake")
    tried = retry(graded, 1, "gills")
    assert tried.label == "mistake"
    assert (round(tried.cost, 2), tried.sentences[0][:19]) == (1.75, "gills is a mistake.")
    assert max(line.count("█") + line.count("#") for line in review_lines(graded)) == 10


@pytest.mark.parametrize(
    ("guess", "said"),
    [
        ("1123", "On average, 1123 wins 0.39 guesses later than 3526, which was played."),
        ("3625", "3625 is as good as 3526, which was played."),
        ("3526", "3526 is the guess that was played."),
    ],
)
def test_a_retry_names_the_guess_that_it_compares(guess, said):
    sentences = retry(reviewed(KNUTHS_GAME), 3, guess).sentences
    assert (" ".join(sentences).count("3525"), sentences[1]) == (1, said)


def test_a_summary_gives_no_decimals_to_nothing_or_to_one_guess():
    graded = keypeg.review(["1=00", "2=00", "3=00"], keypeg.Rules(1, "1234"))
    assert "perfect play would need one more guess." in graded.summary[0]
    assert graded.summary[1] == "The choices added nothing to par, and bad luck added 1.50 guesses."


def test_a_win_past_the_limit_is_not_called_a_win():
    graded = keypeg.review(["1=00", "2=00", "3=10"], keypeg.Rules(1, "1234", guesses=2))
    assert [badge.words for badge in graded.badges] == ["best", "best", "too late"]


def test_a_win_at_the_first_guess_is_not_called_good_play():
    assert keypeg.review(["1234=40"], "original").lesson == ("A game of one guess is all luck.",)


def test_each_estimate_says_so_where_it_stands():
    rules, rows = STANDARD.vary(pegs=6, colors=6), ["111122=10"]
    (game,) = keypeg.review_games([{"rows": rows}], rules)
    graded, summary = game.review, keypeg.summarize_reviews([game])
    (row,), par = graded.rows, f"{graded.par:.2f}"
    assert f"would need about {graded.to_go:.2f} more guesses." in graded.summary[0]
    assert f"perfect play, is estimated at {par}." in graded.summary[0]
    assert graded.summary[1].count(" about ") == 2
    assert graded.table_rows()[0][5] == f"~{row.best}"
    assert f"par ~{par}" in repr(graded)
    assert f"Par is ~{par}" in "".join(summary_lines(summary))
    assert f">~{summary.mistakes[0].cost:.2f}<" in summary._repr_html_()
    chart = waterfall(graded)
    assert (chart.par.text, {bar.title[0] for bar in chart.bars}) == (f"par ~{par}", {"~"})
    data = graded.to_json()
    assert {data["par_proved"], data["to_go_proved"], data["rows"][0]["best_proved"]} == {False}
    assert not summary.to_json()["par_proved"]
    verdict, comparison, reason, *_ = retry(graded, 1, "111111").sentences
    assert verdict.startswith("111111 is probably ")
    assert (verdict + reason).count(row.best) == 1
    assert comparison.startswith("On average, 111111 wins about ")


def test_an_exact_figure_beside_estimates_is_not_marked():
    graded = reviewed("11111=10", PRESETS["super"])
    assert (graded.proved, graded.par_proved, graded.rows[0].best_proved) == (False, True, True)
    assert "perfect play, is 5.44." in graded.summary[0]
    assert graded.table_rows()[0][5] == graded.rows[0].best


def test_a_lesson_that_rests_on_an_estimate_says_so():
    large = STANDARD.vary(pegs=6, colors=6)
    assert reviewed("1111=10").lesson[0] == "Row 1 tested too few new colours."
    assert reviewed("111111=10", large).lesson[0] == "Row 1 probably tested too few new colours."
    assert reviewed("112234=11 112234=11", large).lesson[0] == "Row 2 repeated an earlier guess."


@pytest.mark.parametrize(
    ("rows", "lesson"),
    [
        ("1122=00 1344=02 3155=02 3456=22", "Row 3 used a colour that was already ruled out."),
        ("1111=00 2222=00 3333=10", "Rows 1, 2 and 3 each tested too few new colours."),
        ("1122=10 1344=01 3526=12 1462=11 3662=30", "Row 5 missed the code when it was the only"),
        ("1122=10 1344=01 3526=12 1462=11 3632=40", "Well played: every guess was a good one."),
        ("1123=40", "Perfect play"),
        ("1123=10", "The game was not played out"),
        ("1111=40", "A game of one guess is all luck."),
        ("1123=00 4444=40", "Row 2 was a gamble that paid off, and every guess before it was"),
    ],
)
def test_the_lesson_names_the_main_fault_or_gives_praise(rows, lesson):
    assert reviewed(rows).lesson[0].startswith(lesson)


def test_a_habit_outweighs_a_costlier_slip():
    graded = reviewed("1122=00 1344=02 3155=02 2266=10 3456=22 4563=04")
    assert graded.rows[graded.costliest - 1].mistake == "missed-win"
    assert graded.lesson[1].startswith("Keep track of the colours that are ruled out")


def test_a_lesson_names_a_row_only_under_its_own_kind_as_the_statistics_do():
    graded = reviewed("1122=00 1344=02 3155=02 2266=10 3456=22 1112=00")
    assert graded.rows[-1].mistake == "missed-win"
    assert graded.lesson[0].startswith("Rows 3 and 4 each used a colour")


def test_loose_rows_never_outweigh_a_mistake():
    graded = reviewed("112=00 134=02 215=10 543=12", keypeg.Rules(3, "12345"))
    assert [row.mistake for row in graded.rows[1:3]] == ["ruled-out"] * 2
    costs = zip(graded.rows, (0.01, 0.25, 0.25, 0.4), strict=True)
    rows = tuple(replace(row, cost=cost) for row, cost in costs)
    assert replace(graded, rows=rows).lesson[0].startswith("Row 4 ")


def test_trying_to_win_with_the_last_guess_is_no_fault():
    rows = "1123=00 4444=20"
    assert reviewed(rows).lesson[0].startswith("Row 2 tested too few")
    assert reviewed(rows, ORIGINAL.vary(guesses=2)).lesson[0].startswith("Row 2 had to be a gamble")


def test_the_steps_to_a_missed_code_cite_only_the_rows_before_it():
    data = reviewed("1122=00 1344=02 3155=02 3456=22 4563=04 5436=40").to_json()
    assert [row["mistake"] for row in data["rows"][-2:]] == ["missed-win", None]
    assert max(number for step in data["steps"] for number in step["rows"]) == 4
    assert data["steps"][-1]["text"].endswith("5436.")


def test_a_run_of_rows_is_named_by_its_ends():
    graded = reviewed("1122=10 1344=01 3526=12 1462=11 3662=30 3636=30 3332=30 6632=30")
    assert graded.lesson[0].startswith("Rows 5 to 8 each missed the code")


def test_a_review_opens_on_the_row_that_its_lesson_names():
    graded = reviewed("1122=10 1344=01 3526=12 3632=40", STANDARD)
    assert graded.lesson[0].lower().count("row 1 ") == 1
    assert (graded.costliest, graded.lesson_row) == (4, 1)
    assert graded.reasons[3].endswith("no new colour. 3762 would have tested one.")


def test_a_cost_too_small_to_show_earns_no_reproach():
    graded = reviewed("1124=10 1355=01")
    tiny = replace(graded.rows[1], cost=0.002, mistake="weak")
    graded = replace(graded, rows=(graded.rows[0], tiny))
    assert graded.reasons[1] == f"1355 was almost as good as {tiny.best}."
    assert next(line for line in review_lines(graded) if "1355" in line).endswith("0.01  good")
