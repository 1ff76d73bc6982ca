"""The plain data from which the templates draw boards, charts and help."""

import pytest

import keypeg
from keypeg.game import Game
from keypeg.play.display.help_texts import Texts
from keypeg.play.display.narration import Paragraph
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Fix
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.session import Awaiting, View
from keypeg.ui.web.board_drawing import board_rows, messages
from keypeg.ui.web.chart_drawing import waterfall
from keypeg.ui.web.controls import first_choices, input_for
from keypeg.ui.web.help_pages import prose
from tests.support import NOW, player_on

STANDARD = keypeg.PRESETS["standard"]


@pytest.mark.parametrize(("played", "shown"), [(0, 12), (20, 23), (98, 99)])
def test_a_board_of_many_guesses_grows_as_it_is_played(played, shown):
    game = Game(STANDARD.vary(guesses=99))
    for guess, _ in zip(STANDARD.guess_space, range(played), strict=False):
        game = game.play(guess, STANDARD.score("8888", guess))
    view = View(heading="", awaiting=Awaiting.GUESS, allowed=frozenset(), game=game, row_count=99)
    states = [row.state for row in board_rows(view, input_for(view, {}))]
    assert states == ["played"] * played + ["open"] + ["empty"] * (shown - played - 1)


def test_the_chart_of_a_review_leads_from_par_to_the_guesses_taken():
    rules = keypeg.Rules(3, "1234")
    rows = [(guess, rules.score("423", guess)) for guess in ("111", "222", "333", "234", "423")]
    chart = waterfall(keypeg.review(rows, rules))
    first = chart.bars[0]
    assert (first.kind, first.y + first.height) == ("cost", pytest.approx(chart.par.at))
    heights = {level.text: level.at for level in chart.levels}
    assert chart.links[-1].y == pytest.approx(heights["5"], abs=1e-6)


def test_columns_that_are_laid_out_for_a_terminal_become_a_table():
    table = next(each for each in prose(Texts().pages("GameOrigins")) if each.kind == "table")
    assert [name for name, _ in table.cells] == ["The board", "The shield", "Code pegs", "Key pegs"]
    assert "holes for a guess, and" in table.cells[0][1]


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        (STANDARD, ["exact", "misplaced"]),
        (STANDARD.vary(feedback="exact"), ["exact"]),
        (STANDARD.vary(feedback="marks"), ["exact", "misplaced", "absent"]),
        (keypeg.PRESETS["zx"], []),
    ],
)
def test_the_legend_explains_just_the_key_pegs_that_the_rules_give(rules, keys):
    assert [part.label for part in rules.feedback_rule.key_legend] == keys


def view_of(game, *allowed):
    return View(heading="", awaiting=Awaiting.GUESS, allowed={*allowed}, game=game, row_count=6)


def test_the_dials_start_at_the_score_that_is_being_fixed():
    view = view_of(Game(STANDARD, ["1234=12", "5678=00"]), Fix)
    entry = input_for(view, {"fix": "1"})
    assert first_choices(view, entry) == ("1", "2")


def test_a_strategy_that_is_not_loaded_is_named_without_a_command_line():
    player = player_on(NOW.date())
    view = GameSession.start(player, Plan(STANDARD, strategy="Mine.py:highest")).view
    assert "--strategy" in view.welcome.terminal_notice
    said = "I play auto, as Mine.py:highest is not loaded."
    assert Paragraph(said, "warning") in messages(view, None)
