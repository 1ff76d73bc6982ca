"""Regenerates the packaged books. From the project's root: `python -m scripts.books`."""

import click

from keypeg.core.presets import PRESETS
from keypeg.engine.books.build import Beam, build_book
from keypeg.engine.books.storage import BOOKS, book_path, read_book, tree_stats, write_book
from keypeg.engine.control import Control

# Every other preset is solved exactly.
BEAMS = {"super": Beam("00112", {24: 48, 100: 32, 1000: 24})}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(BOOKS), metavar="[PRESET]...")
@click.option("--check", is_flag=True, help="Write nothing, and fail if a packaged book differs.")
@click.option("--jobs", type=click.IntRange(1), help="Threads to use.  [default: one a core]")
def main(names: tuple[str, ...], check: bool, jobs: int | None) -> None:
    """Work out the books of these presets, or of all, by search."""
    control = Control(on_notice=lambda notice: click.echo(notice, err=True))
    for name in names or BOOKS:
        trees = build_book(PRESETS[name], BEAMS.get(name), jobs, control)
        path = book_path(name)
        if not check:
            write_book(path, trees)
        elif read_book(path) != trees:
            raise click.ClickException(f"The packaged book for {name} is not what search gives.")
        click.echo(f"{name}: total {tree_stats(trees[0].root).total}, in {path.name}")


if __name__ == "__main__":
    main(prog_name="python -m scripts.books")
