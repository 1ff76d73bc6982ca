import pytest

from keypeg.play.display.narration import Chart
from keypeg.ui.reports.tables import column_chart


@pytest.mark.parametrize(("blocks", "lowest"), [(True, "0 |▁▁ ▄▄ ██"), (False, "0 |__ == ##")])
def test_a_chart_is_drawn_to_scale(blocks, lowest):
    lines = [*map("".join, column_chart(Chart([0, 0.25, 3], "May", "June"), 80, blocks=blocks))]
    assert (lines[0].split(), lines[-2:]) == (["3", "|", lowest[-2:]], [lowest, "   May to June"])
