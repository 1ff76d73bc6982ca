"""How results show in a notebook, and the `progress` argument."""

import re
from xml.etree import ElementTree

import pytest

import keypeg
from keypeg.engine import heartbeat
from tests.support import wait_until

SMALL = keypeg.Rules(3, "1234")
GAME = {"secret": "123", "guesses": ["112", "<b>&", "123"]}
LONG_CALLS = {
    "solve": lambda p: keypeg.solve(SMALL, lambda at: at.codes[0], progress=p),
    "heuristic": lambda p: keypeg.solve(SMALL, "knuth", progress=p),
    "optimal": lambda p: keypeg.solve(SMALL, "optimal", progress=p),
    "losses": lambda p: keypeg.solve(SMALL).losses(progress=p),
    "verify": lambda p: keypeg.verify(keypeg.solve(SMALL), progress=p),
    "review": lambda p: keypeg.review(["112=11"], SMALL, progress=p),
    "games": lambda p: list(keypeg.review_games([GAME], SMALL, progress=p)),
    "value": lambda p: keypeg.position_value([], SMALL, progress=p),
    "costs": lambda p: keypeg.guess_costs([], SMALL, progress=p),
    "hint": lambda p: keypeg.hint([], SMALL, strategy="optimal", progress=p),
}


def bar_widths(result):
    table = ElementTree.fromstring(result._repr_html_())
    styles = [bar.get("style") for bar in table.findall(".//td/div")]
    return [float(re.match(r"width:([\d.]+)em", style)[1]) for style in styles]


def test_the_bars_are_in_proportion_and_text_stays_text():
    solution = keypeg.solve("original")
    expected = [16 * secrets / 694 for secrets in solution.distribution]
    assert bar_widths(solution) == pytest.approx(expected, abs=0.01)
    (game,) = keypeg.review_games([GAME], SMALL)
    expected = [16 * row.cost for row in game.review.rows]
    assert bar_widths(game.review) == pytest.approx(expected, abs=0.01)
    assert "&lt;b&gt;&amp;" in game.review._repr_html_()
    assert max(bar_widths(keypeg.summarize_reviews([game]))) == 16


def test_a_repr_is_one_short_line_with_the_figures():
    solution = keypeg.solve("original")
    shown = {
        "total 5801": solution,
        "1122": solution.tree,
        "par 4.34": keypeg.review(["1122=10"], "original"),
        "256 codes": keypeg.hint(["1122=10"], "original"),
        "hard": keypeg.puzzle(level="hard", seed=1),
    }
    for figure, result in shown.items():
        assert figure in repr(result)
        assert len(repr(result)) < 100


@pytest.mark.parametrize("call", LONG_CALLS.values(), ids=LONG_CALLS)
def test_progress_is_reported_and_changes_no_result(call, capsys):
    seen = []
    assert call(seen.append) == call(None)
    assert seen
    assert all(0 <= step.done <= step.total for step in seen)
    assert capsys.readouterr() == ("", "")


def test_true_shows_a_line_by_the_clock_and_clears_it(capsys, monkeypatch):
    monkeypatch.setattr(heartbeat, "_QUIET_SECONDS", 0)
    printed = []

    def silent(position):
        if not printed:
            printed.append(wait_until(lambda: capsys.readouterr().err))
        return position.codes[0]

    keypeg.solve(SMALL, silent, progress=True)
    out, err = capsys.readouterr()
    assert out == ""
    assert re.fullmatch(r"\r.*\d:\d\d:\d\d.*\r +\r", printed[0] + err)
    with pytest.raises(keypeg.KeypegError, match="The progress is"):
        LONG_CALLS["solve"]("yes")
