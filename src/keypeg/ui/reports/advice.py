"""Hints, contradictions and reviews as plain lines."""

import textwrap
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from keypeg.coach.wording import marked, roughly, rows_as_subject, spoken
from keypeg.core.rules import Rules
from keypeg.core.sentences import say
from keypeg.core.text import counted, listed
from keypeg.play.sessions.hint_ladder import numbered_steps
from keypeg.ui.reports.tables import bar_chart, columns_taken, drawable, table

if TYPE_CHECKING:
    from keypeg.coach.graded_row import GradedRow
    from keypeg.coach.grid import Cell, Grid, Line
    from keypeg.coach.hints import Hint
    from keypeg.coach.many_reviews import ReviewSummary
    from keypeg.coach.repairs import Contradiction, OtherScoring
    from keypeg.coach.review import Review

_WIDTH = 79
_MOST_STEPS = 6
_MOST_REPAIRS_OF_MARKS = 10
_BLOCKS_PER_GUESS = 10


def hint_lines(hint: "Hint") -> list[str]:
    if hint.contradiction:
        others = hint.contradiction.other_scorings
        return contradiction_lines(hint.contradiction, *option_advice(hint.rules, others))
    lines = _wrapped(*_hint_sentences(hint))
    has_table = hint.runners_up and not hint.rules.codes
    return [*lines, "", *_runner_up_lines(hint)] if has_table else lines


def known_lines(hint: "Hint") -> list[str]:
    """What follows the guess: the way to the only code, or else the first steps and the grid."""
    from keypeg.coach.grid import Grid
    from keypeg.engine.position import Position

    if hint.rules.codes or not (steps := hint.steps):  # the words themselves say it best
        return []
    shown = steps if hint.is_certain else steps[:_MOST_STEPS]
    lines = ["", "What the rows show:"]
    for said in numbered_steps(shown):
        lines += textwrap.wrap(said, _WIDTH, subsequent_indent=" " * (said.index(" ") + 1))
    if len(shown) < len(steps):
        lines.append("More steps follow, which --json gives.")
    if hint.is_certain:
        return lines
    rules = hint.rules
    grid = Grid.of(Position(rules, hint.rows)) if hint.listed else Grid.of_steps(rules, steps)
    return [*lines, "", "What each place may hold:", *grid_lines(grid)] if grid.decided else lines


def grid_lines(
    grid: "Grid", lit: "Collection[Cell]" = (), draw: Callable[[str], str] = str
) -> list[str]:
    """Each place with what it may hold. A dot is ruled out, and a cross has just been."""

    def drawn(cell: "Cell") -> str:
        if grid.state(cell) != "ruled out" or not cell.place:
            return draw(grid.face(cell.symbol))
        return (drawable("×", "*") if cell in lit else ".").ljust(columns_taken(cell.symbol))

    def written(line: "Line") -> str:
        if not (place := line.cells[0].place):
            return f"{line.label} {listed(map(drawn, line.cells))}"
        if line.is_settled:
            return f"{line.label:<{width}}  is {draw(grid.possible[place - 1])}"
        return f"{line.label:<{width}}  {' '.join(map(drawn, line.cells))}"

    width = max((len(line.label) for line in grid.lines if line.cells[0].place), default=0)
    return [*map(written, grid.lines)]


def _runner_up_lines(hint: "Hint") -> list[str]:
    def codes(number: float, decimals: int) -> str:
        return f"{number:,.{decimals}f}" if hint.listed else f"~{roughly(number)}"

    rows = [
        (
            p.guess,
            "yes" if p.can_win else "no",
            p.scores,
            codes(p.most_left, 0),
            codes(p.average_left, 1),
        )
        for p in hint.runners_up
    ]
    return table(("Runner-up", "Can win", "Scores", "Most left", "Average left"), rows)


def option_advice(rules: Rules, others: "Sequence[OtherScoring]") -> list[str]:
    """A sentence with the options that choose these other ways of scoring, if any do."""
    options = [
        "--repeats" if other.repeats else f"--feedback {other.feedback}"
        for other in others
        if not other.keeps(rules)
    ]
    return [f"To change the rules, use {listed(options, 'or')}."] if options else []


def contradiction_lines(contradiction: "Contradiction", *advice: str) -> list[str]:
    rules, repairs = contradiction.rules, contradiction.repairs
    lines = _wrapped(*contradiction.sentences, *advice)
    if not repairs:
        return lines
    # Marks have so many scores that their corrections could run to hundreds.
    most = _MOST_REPAIRS_OF_MARKS if rules.feedback_rule.gives_marks else len(repairs)
    rows = [
        (
            repair.row,
            contradiction.rows[repair.row - 1].guess,
            rules.feedback_rule.write(contradiction.rows[repair.row - 1].score),
            rules.feedback_rule.write(repair.score),
            "uncounted" if repair.possible is None else f"{repair.possible:,}",
        )
        for repair in repairs[:most]
    ]
    header = ("Row", "Guess", "Scored", "Could be", f"{rules.code_noun.title()}s left")
    lines += ["", "Corrections, the smallest change first:", *table(header, rows)]
    if rest := repairs[most:]:
        lines.append(f"There are {len(rest):,} more.")
    return lines


def review_lines(review: "Review") -> list[str]:
    bars = (_cost_bar(row) if review.is_judged else "" for row in review.rows)
    rows = [(*cells, bar) for cells, bar in zip(review.table_rows(), bars, strict=True)]
    summary = _wrapped(*review.summary)
    if not rows:
        return summary
    lesson = _wrapped(review.scores_line, *review.lesson)
    reasons = _wrapped(*reason_paragraphs(review))
    parts = filter(None, [lesson, table((*review.columns, ""), rows), reasons, summary])
    return [line for part in parts for line in ("", *part)][1:]


def _cost_bar(row: "GradedRow") -> str:
    blocks = round(min(row.cost, 1) * _BLOCKS_PER_GUESS)
    return drawable("█", "#") * blocks


def summary_lines(summary: "ReviewSummary") -> list[str]:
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


def _wrapped(*sentences: str) -> list[str]:
    return [line for sentence in sentences for line in textwrap.wrap(sentence, _WIDTH)]


def _hint_sentences(hint: "Hint") -> tuple[str, ...]:
    """What is still possible, then the next guess, and then the reasons for it."""
    possible = hint.codes_left
    if hint.codes:
        possible = f"{possible.removesuffix('.')}: {' '.join(hint.codes)}"
    guess = f"Next guess: {spoken(hint.rules, hint.guess or '')}{_standing(hint)}"
    if not hint.rules.codes:
        return (possible, guess, *hint.reasons)
    instead = hint.alternative_sentence
    if hint.runners_up and hint.possible_estimate > 2 and not instead:
        instead = f"Runners-up: {listed(other.guess for other in hint.runners_up)}."
    return tuple(filter(None, [possible, hint.rarer_sentence, guess, hint.why, instead]))


def _standing(hint: "Hint") -> str:
    if not hint.proved:
        return " (an estimate)" if hint.estimated else ""
    if hint.possible == 1 and hint.rules.codes and hint.rules.extra_guesses:
        return ""  # there is nothing to prove, and another game may have more words
    noun = hint.rules.code_noun
    return f" (proved best for the likely {noun}s)" if hint.rarer else " (proved best)"


def reason_paragraphs(review: "Review") -> Iterator[str]:
    """Why each costly row cost something. A run of rows may share a reason."""
    for reason, run in groupby(enumerate(review.reasons, 1), key=lambda pair: pair[1]):
        numbers = [number for number, _ in run]
        if reason:
            yield say(f"{rows_as_subject(numbers)}:", reason)
        if review.rows[numbers[0] - 1].mistake == "missed-win" and review.steps:
            yield from ("These steps show it:", *numbered_steps(review.steps))
