"""Showing long work on standard error: a bar on a terminal, and elsewhere a line now and then."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from keypeg.cli.options import lines_are_wanted
from keypeg.engine.control import Control, Progress
from keypeg.engine.progress import SECONDS_BETWEEN_LINES, ProgressReporter
from keypeg.ui.streams import is_console

if TYPE_CHECKING:
    import rich.progress


@contextmanager
def showing_progress(label: str) -> Iterator[Control]:
    """Work that ends quickly shows nothing, and does not wait for Rich to load."""
    display = _Display(label)
    reporter = ProgressReporter(display.show, 0 if _can_redraw() else SECONDS_BETWEEN_LINES)
    try:
        yield Control(on_notice=display.notify, on_progress=reporter)
    finally:
        display.close()


class _Display:
    def __init__(self, label: str) -> None:
        self._label = label
        self._bar: rich.progress.Progress | None = None

    def notify(self, notice: str) -> None:
        self.close()  # the next update draws the bar again, below the notice
        click.echo(notice, err=True)

    def show(self, progress: Progress, figures: str) -> None:
        if _can_redraw():
            self._bar = self._bar or _start_bar(self._label)
            task = self._bar.task_ids[0]
            self._bar.update(
                task, completed=progress.done, total=progress.total or None, figures=figures
            )
        else:
            click.echo(f"{self._label}: {figures}", err=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _can_redraw() -> bool:
    return is_console(sys.stderr) and not lines_are_wanted()


def _start_bar(label: str) -> "rich.progress.Progress":
    import rich.console
    import rich.progress

    bar = rich.progress.Progress(
        "{task.description}",
        rich.progress.BarColumn(bar_width=20),
        "{task.fields[figures]}",
        console=rich.console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task(label, total=None, figures="")
    bar.start()
    return bar
