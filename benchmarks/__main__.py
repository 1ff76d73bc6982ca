"""The benchmark runner: `make bench ARGS="..."`, or `python -m benchmarks`."""

import importlib
import os
import pkgutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from typing import NamedTuple, TypeAlias

import click

import benchmarks
from benchmarks.cases import (
    WARM_UP,
    BenchmarkError,
    Call,
    Command,
    Measure,
    MissedTargetError,
    run_process,
)

Case: TypeAlias = Command | Call

_ROW = "{:<34}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}"
_FORMS = ("{:.3f}", "{:.3f}", "{:.0f}", "{:.2f}", "{:.3f}", "{:.1f}x")


class Figures(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    share_of_release: float | None  # in CPU time
    peer: float | None
    lead: float | None  # in wall time


@click.command()
@click.argument("patterns", nargs=-1, metavar="[TOPIC|CASE]...")
@click.option("--peer", "peers", multiple=True, metavar="CASE=COMMAND", help="A rival's command.")
@click.option("--release", metavar="PYTHON", help="A Python that has keypeg 1.1.0, to run beside.")
@click.option(
    "--runs", type=click.IntRange(1), help="Runs of each case, of which the median counts."
)
@click.option("--long", is_flag=True, help="Include the cases that take minutes.")
@click.option("--list", "only_list", is_flag=True, help="Name the cases, and run none.")
def main(
    patterns: tuple[str, ...],
    peers: tuple[str, ...],
    release: str | None,
    runs: int | None,
    long: bool,
    only_list: bool,
) -> None:
    """Measure keypeg, beside any peer or release. A CASE may have wildcards, as '5x8-*'."""
    rivals = dict(peer.partition("=")[::2] for peer in peers)
    if not all(rivals.values()):
        raise click.UsageError("A peer is CASE=COMMAND.")
    cases = chosen_cases([*patterns, *rivals], long or only_list)
    if only_list:
        click.echo("\n".join(f"{case.name} (long)" if case.long else case.name for case in cases))
        return
    click.echo(_ROW.format("case", "wall s", "CPU s", "peak MB", "of 1.1.0", "peer s", "faster"))
    missed = []
    with tempfile.TemporaryDirectory() as home:
        os.environ["KEYPEG_HOME"] = home
        # A child process's peak memory starts from this one's. Calls load the engine into this
        # process, so they run last.
        for case in sorted(cases, key=lambda case: isinstance(case, Call)):
            if case.needs and case.needs not in os.environ:
                click.echo(f"{case.name} is skipped, because {case.needs} is not set.")
                continue
            rival = next((rivals[name] for name in rivals if fnmatch(case.name, name)), None)
            try:
                figures = _figures(case, runs or case.runs, rival, release)
            except BenchmarkError as error:
                raise click.ClickException(str(error)) from None
            click.echo(_ROW.format(case.name, *map(_cell, _FORMS, figures)))
            missed += [f"{case.name} missed {target}." for target in _misses(case, figures)]
    if missed:
        raise click.ClickException(" ".join(missed))


def chosen_cases(patterns: list[str], long: bool) -> list[Case]:
    """The cases of these topics or names, or else all. A long one must be named or asked for."""
    topics = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    cases = [
        (topic, case)
        for topic in topics
        if not topic.startswith("_")
        for case in getattr(importlib.import_module(f"benchmarks.{topic}"), "CASES", ())
    ]
    for pattern in patterns:
        if not any(pattern == topic or fnmatch(case.name, pattern) for topic, case in cases):
            raise click.UsageError(f"No topic or case is called {pattern}. Try --list.")
    return [
        case
        for topic, case in cases
        if any(fnmatch(case.name, pattern) for pattern in patterns)
        or ((topic in patterns or not patterns) and (long or not case.long))
    ]


def _figures(case: Case, runs: int, rival: str | None, release: str | None) -> Figures:
    _warm_up(case, sys.executable)
    ours, theirs, earlier = [], [], []
    for run in range(runs):  # alternate, so that changes in the machine's load affect all alike
        ours.append(case.measure())
        if rival:
            theirs.append(run_process(["sh", "-c", rival])[0])
        if release and isinstance(case, Command) and case.most_of_release:
            if run == 0:
                _warm_up(case, release)
            earlier.append(case.measure(release))
    wall, cpu, _ = _median(ours)
    peer = _median(theirs).wall if theirs else None
    share = cpu / _median(earlier).cpu if earlier else None
    megabytes = max(measure.megabytes or 0 for measure in ours)
    return Figures(wall, cpu, megabytes, share, peer, peer and peer / wall)


def _misses(case: Case, figures: Figures) -> Iterator[str]:
    if case.most_cpu and figures.cpu > case.most_cpu:
        yield f"its target of {case.most_cpu:.3f} CPU seconds"
    if isinstance(case, Command):
        if case.most_of_release and (figures.share_of_release or 0) > case.most_of_release:
            yield f"its target of {case.most_of_release} of the release's CPU time"
        if case.least_lead and figures.lead and figures.lead < case.least_lead:
            yield f"its target of {case.least_lead} times the peer's speed"


def _warm_up(case: Case, python: str) -> None:
    """Fill the compile cache, with a run that is not counted unless that would be long."""
    if isinstance(case, Call):
        if case.warms_up:
            with suppress(MissedTargetError):
                case.measure()
    elif case.long and not case.cold:
        run_process([python, *WARM_UP])
    elif not case.cold:
        case.measure(python)


def _median(measures: list[Measure]) -> Measure:
    return Measure(
        statistics.median(measure.wall for measure in measures),
        statistics.median(measure.cpu for measure in measures),
    )


def _cell(form: str, value: float | None) -> str:
    return form.format(value) if value else "-"


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
