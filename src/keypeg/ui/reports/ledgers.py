"""What a proof's ledger shows, as plain lines."""

from keypeg.core.text import counted
from keypeg.engine.exact.ledger.audit import PROJECTED_CORES, OpeningBounds, Summary, Verdict
from keypeg.reading.codes import code_form
from keypeg.ui.reports.tables import table

_MINUTE, _HOUR = 60, 3600
# A line of a ledger may give one bound to many guesses.
_MOST_GUESSES_NAMED = 3


def summary_lines(summary: Summary) -> list[str]:
    rules = summary.rules
    within = f", within {counted(summary.limit, 'guess')}" if summary.limit else ""
    state = "A finished" if summary.is_finished else "An unfinished"
    lines = [
        f"{state} proof for {code_form(rules, 'secret')}{within}",
        "",
        f"Total       {_total(summary)}",
        *([f"Opening     {summary.tree.guess}"] if summary.tree else []),
        f"CPU spent   {_duration(summary.seconds)}, on {counted(summary.pieces, 'piece')}",
    ]
    if not summary.is_finished:
        left = summary.seconds_left
        lines.append(f"CPU left    {f'roughly {_duration(left)}' if left else 'not known yet'}")
    header = ["Opening", "At least", "At most", "CPU seconds", "State"]
    projections = [
        (cores, _duration(summary.projected_seconds(cores))) for cores in PROJECTED_CORES
    ]
    return [
        *lines,
        "",
        *table(header, [_opening_row(opening, summary) for opening in summary.openings]),
        "",
        "A projection, not a measurement, of the time that the recorded pieces would take:",
        *table(["Cores", "Time"], projections),
    ]


def verdict_line(verdict: Verdict) -> str:
    row, *guesses, relation, total = verdict.claim.split()
    if len(guesses) > _MOST_GUESSES_NAMED:
        guesses[1:] = [f"and {len(guesses) - 1} more"]
    claim = " ".join([row, *guesses, relation, total])
    outcome = "holds" if verdict.objection is None else f"is wrong: {verdict.objection}"
    return f"Line {verdict.line}: {claim} {outcome} ({_duration(verdict.cpu_seconds)})"


def _total(summary: Summary) -> str:
    if summary.lower is None:
        return "none: no strategy finds every secret in time"
    if summary.lower == summary.upper:
        return f"{summary.lower} guesses, proved least"
    return f"at least {summary.lower}" + (f", at most {summary.upper}" if summary.upper else "")


def _opening_row(bounds: OpeningBounds, summary: Summary) -> list[object]:
    opening, lower, upper, seconds = bounds
    if lower is None:
        state = "impossible"
    elif lower == upper:
        state = "solved"
    else:
        state = "no better" if summary.upper and lower >= summary.upper else "open"
    return [opening, lower or "-", upper or "-", f"{seconds:.1f}", state]


def _duration(seconds: float) -> str:
    if seconds < 2 * _MINUTE:
        return f"{seconds:.1f} s"
    return f"{seconds / _MINUTE:.0f} min" if seconds < 2 * _HOUR else f"{seconds / _HOUR:,.1f} h"
