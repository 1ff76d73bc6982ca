"""Makes the packaged word lists. From the project's root: `python -m scripts.word_lists`.

They were made from SCOWL 2020.12.07, which is Debian's `scowl`. They are frozen, because dailies,
game ids and stored games rest on them. So this script is their record, and other words need a list
of another name.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import click

from keypeg.core.word_lists import FOLDER

_CHOICES = Path(__file__).with_suffix(".toml")
_WORD = re.compile("[a-z]{5}")
# Guesses may have any spelling. Secrets have the American one, and are among the commoner words.
_SECRET_SPELLINGS = ("english", "american")
_SECRET_LEVEL = 40
# Other games refuse most words of the one level above this, so a hint must not suggest those.
_GUESS_LEVEL = 80
_MODERN_LEVEL, _AVOIDED_LEVEL = 55, 95
_PLURAL_OR_PAST = re.compile("[^s]s$|[^e]ed$")


@click.command()
@click.option(
    "--scowl",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="/usr/share/dict/scowl",
    show_default=True,
    help="The folder of SCOWL's lists.",
)
@click.option("--check", is_flag=True, help="Write nothing, and fail if a packaged list differs.")
def main(scowl: Path, check: bool) -> None:
    """Make the lists of the preset `words`."""
    for name, levels in word_lists(scowl).items():
        path = FOLDER / f"{name}.txt"
        text = "".join(f"{word} {level}\n" for word, level in sorted(levels.items()))
        if not check:
            path.write_text(text)
        elif path.read_text() != text:
            raise click.ClickException(f"The packaged {path.name} is not what SCOWL gives.")
        click.echo(f"{path.name}: {len(levels):,} words")


def word_lists(scowl: Path) -> dict[str, dict[str, int]]:
    """The secrets and the other legal guesses, each word with its level."""
    choices = tomllib.loads(_CHOICES.read_text())
    refused, avoided, openings, modern = (
        choices[name].split() for name in ("refused", "avoided", "openings", "modern")
    )
    left_out, added = (" ".join(choices[name].values()).split() for name in ("left_out", "added"))
    words = _levels(scowl.glob("*-words.*"))
    # SCOWL counts clipped words, such as `intro`, among the abbreviations.
    levels = _levels(scowl.glob("*-abbreviations.*")) | words
    levels |= dict.fromkeys(modern, _MODERN_LEVEL) | dict.fromkeys(avoided, _AVOIDED_LEVEL)
    known = {word for word, level in words.items() if level <= _GUESS_LEVEL}
    legal = known.union(added, openings, modern).difference(refused)
    usual = _levels(path for name in _SECRET_SPELLINGS for path in scowl.glob(f"{name}-words.*"))
    common = {word for word, level in usual.items() if level <= _SECRET_LEVEL}
    plain = {word for word in common if not _PLURAL_OR_PAST.search(word)}
    secrets = (plain.difference(left_out).union(added)) & legal
    lists = {"secrets": secrets, "extra_guesses": legal - secrets}
    return {name: {word: levels[word] for word in listed} for name, listed in lists.items()}


def _levels(paths: Iterable[Path]) -> dict[str, int]:
    """The words of five small letters, without their accents, each with its lowest level."""
    levels: dict[str, int] = {}
    for level, path in sorted((int(path.suffix[1:]), path) for path in paths):
        spelled = unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))
        for word in filter(_WORD.fullmatch, spelled.encode("ascii", "ignore").decode().split()):
            levels.setdefault(word, level)
    return levels


if __name__ == "__main__":
    main(prog_name="python -m scripts.word_lists")
