"""A book as a file: gzipped JSON that holds the trees of one board, the best one first."""

import gzip
import json
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from keypeg.core.errors import MalformedError
from keypeg.core.presets import PRESETS
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore

FOLDER = Path(__file__).parent / "data"
# A book names the colours by their numbers, so that it serves any symbols.
COLOR_NAMES = "0123456789abcdef"
# Any other preset with the fingerprint of one of these, as tabletop has, shares its book.
BOOKS = ("standard", "original", "super", "bulls", "zx")
_PRESET_NAMES = {PRESETS[name].fingerprint: name for name in BOOKS}

# A node is `[guess, 1 if it can win else 0, {reply: node}]`, or just the guess if it is the only
# candidate left.
BookNode: TypeAlias = str | list[Any]


class BookTree(NamedTuple):
    """The best strategy with its opening that finishes within `limit`, as proved by search.

    `forced` means that the search was given the opening. Otherwise the search chose it as the best.
    """

    root: BookNode
    limit: int | None
    forced: bool


class TreeStats(NamedTuple):
    secrets: int
    total: int
    worst: int


def unpack_node(node: BookNode) -> tuple[str, int, dict[str, BookNode]]:
    """Return a node's guess, 1 if that guess can win (or else 0), and its replies."""
    return (node, 1, {}) if isinstance(node, str) else (node[0], node[1], node[2])


def tree_stats(node: BookNode) -> TreeStats:
    """Count the secrets that reach a node, and the guesses that they need from there on."""
    _, secrets, replies = unpack_node(node)
    total = worst = 0
    for reply in replies.values():
        more_secrets, more_total, depth = (1, 1, 1) if isinstance(reply, str) else tree_stats(reply)
        secrets, total, worst = secrets + more_secrets, total + more_total, max(worst, depth)
    return TreeStats(secrets, total + secrets, worst + 1)


def reply_key(score: AnyScore) -> str:
    return f"{score.exact:x}{score.misplaced:x}"


def book_path(name: str) -> Path:
    return _path_in(FOLDER, name)


@cache
def _path_in(folder: Path, name: str) -> Path:
    """Making and hashing a new path would take longer than a move from the book does."""
    return folder / f"{name}.json.gz"


def book_for(rules: Rules) -> list[BookTree]:
    """The book of the preset that has the same fingerprint, or no trees if there is none."""
    name = _PRESET_NAMES.get(rules.fingerprint)
    return read_book(book_path(name)) if name else []


@cache
def read_book(path: Path) -> list[BookTree]:
    """No trees if there is no such book."""
    if not path.exists():
        return []
    try:
        return [BookTree(**tree) for tree in json.loads(gzip.decompress(path.read_bytes()))]
    except (OSError, EOFError, ValueError, zlib.error):
        raise MalformedError(f"The book {path} is damaged. Install keypeg again.") from None


def write_book(path: Path, trees: Sequence[BookTree]) -> None:
    text = json.dumps([tree._asdict() for tree in trees], separators=(",", ":"))
    path.write_bytes(gzip.compress(text.encode(), mtime=0))
    read_book.cache_clear()
