"""The summary of many reviews, as plain lines."""

from keypeg.coach.reviews.graded_row import marked
from keypeg.coach.reviews.summary import ReviewSummary
from keypeg.core.text import counted
from keypeg.ui.reports.charts import bar_chart, table


def summary_lines(summary: ReviewSummary) -> list[str]:
    broken = f", and {counted(summary.errors, 'broken line')}" if summary.errors else ""
    lines = [f"Games      {summary.games:,}{broken}"]
    if not summary.games:
        return lines
    per_win = f", and {summary.average:.2f} for a win" if summary.won else ""
    par = marked(f"{summary.par:.2f}", summary.par_proved)
    mean_cost = marked(f"{summary.average_cost:.2f}", summary.proved)
    lines += [
        f"Wins       {summary.won:,} ({summary.won / summary.games:.1%})",
        f"Guesses    {summary.guesses:,} in all{per_win}. Par is {par}.",
        f"Mean cost  {mean_cost} guesses a game",
    ]
    if summary.won:
        lines += ["", "Games won with each number of guesses:", *bar_chart(summary.distribution)]
    if summary.mistakes:
        rows = [
            (
                m.name,
                f"{m.count:,}",
                marked(f"{m.cost:.2f}", summary.proved),
                f"line {m.line}, row {m.row}",
            )
            for m in summary.mistakes
        ]
        lines += ["", *table(("Commonest mistakes", "Times", "Cost", "Costliest"), rows)]
    return lines
