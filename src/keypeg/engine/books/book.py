"""Playing from a board's book. No NumPy is imported, so a book move takes no time.

Where the rules are symmetric, a book also serves any game that matches one of its own after
renaming the colours and reordering the places: its tree for 1123 serves the opening 5464 too.
`scripts/books.py` writes the books.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from keypeg.core.errors import MalformedError
from keypeg.core.rules import PRESETS, Rules
from keypeg.core.scores import AnyScore, Row
from keypeg.core.spaces import BLANK, Symmetry
from keypeg.core.tree import Node, Value
from keypeg.engine.caches import ANSWERS

FOLDER = Path(__file__).parent / "data"
# A book names the colours by their numbers, so that it serves any symbols.
COLOR_NAMES = "0123456789abcdef"
# Any other board with the fingerprint of one of these, as tabletop has, shares its book.
BOOKS = {name: PRESETS[name] for name in ("standard", "original", "super", "bulls", "zx", "words")}
BOOKS["words-hard"] = BOOKS["words"].vary(wordle_hard=True)
_BOOK_NAMES = {rules.fingerprint: name for name, rules in BOOKS.items()}

# A node is `[guess, 1 if it can win else 0, {reply: node}]`, or just the guess if it is the only
# candidate left.
BookNode: TypeAlias = str | list[Any]
# For each place, the place from which its peg comes.
Order: TypeAlias = tuple[int, ...]

_BYTES_PER_ENTRY = 400
_MOST_CACHED = 256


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
    return score if isinstance(score, str) else f"{score.exact:x}{score.misplaced:x}"


def book_path(name: str) -> Path:
    return FOLDER / f"{name}.json.gz"


def read_book(name: str) -> list[BookTree]:
    path = book_path(name)
    try:
        return [BookTree(**tree) for tree in json.loads(gzip.decompress(path.read_bytes()))]
    except (OSError, EOFError, ValueError, zlib.error):
        raise MalformedError(f"The book {path} is damaged. Install keypeg again.") from None


@cache
def _trees_by_opening(name: str) -> dict[bytes | None, list[BookTree]]:
    """The trees by the shape of their opening. Under None are those that chose their own."""
    rules, trees = BOOKS[name], read_book(name)
    found: dict[bytes | None, list[BookTree]] = {None: [t for t in trees if not t.forced]}
    for tree in trees:
        opening = rules.as_scored(unpack_node(tree.root)[0])
        found.setdefault(_shape(opening, rules.symmetry), []).append(tree)
    return found


def book_par(rules: Rules) -> float | None:
    """The average number of guesses under perfect play, if the board has a book."""
    move = book_guess(rules, (), None)
    return None if move is None else move.total / move.secrets


def book_guess(
    rules: Rules, rows: Sequence[Row], guesses_left: int | None, guess: str | None = None
) -> Value | None:
    """The best move that is sure to finish in time; or `guess`, if the book plays that here."""
    if (name := _BOOK_NAMES.get(rules.fingerprint)) is None:
        return None
    rows = list(dict.fromkeys(rows))
    played = [rules.as_scored(row.guess) for row in rows]
    played += [rules.as_scored(guess)] if guess else []
    opening = _shape(played[0], rules.symmetry) if played else None
    for tree in _trees_by_opening(name).get(opening, ()):
        if _is_too_strict(tree, len(rows), guesses_left):
            continue
        if (found := _follow(rules, tree.root, rows, played)) is None:
            continue
        node, line, order = found
        secrets, total, worst = _kept_stats(node)
        if guesses_left is None or worst <= guesses_left:
            guess = guess or _map_last_guess(rules, line, order, played)
            return Value(total, secrets, guess)
    return None


def book_tree(rules: Rules, opening: str | None, limit: int | None) -> Node | None:
    """The very tree that the search gives for this opening and limit, if the book has it.

    A tree that keeps within a limit is also the search's answer under that limit. But no symmetry
    is used, because a renamed tree breaks its ties in another way. Nor does a list's book serve,
    since it breaks them for the more familiar word.
    """
    if rules.codes or (name := _BOOK_NAMES.get(rules.fingerprint)) is None:
        return None
    symbols = str.maketrans(COLOR_NAMES[: rules.colors], rules.symbols)
    scores = {reply_key(score): score for score in rules.feedback_rule.scores}

    def renamed(node: BookNode) -> Node:
        guess, _, replies = unpack_node(node)
        following = {scores[key]: renamed(reply) for key, reply in replies.items()}
        return Node(guess.translate(symbols), following)

    for tree in read_book(name):
        first = unpack_node(tree.root)[0].translate(symbols)
        opens_so = not tree.forced if opening is None else first == opening
        is_in_time = limit is None or tree_stats(tree.root).worst <= limit
        if opens_so and is_in_time and not _is_too_strict(tree, 0, limit):
            return renamed(tree.root)
    return None


def _kept_stats(node: BookNode) -> TreeStats:
    """The node is kept with its figures, so that its id is not reused."""
    return ANSWERS.get(id(node), lambda: (tree_stats(node), node), lambda _: _BYTES_PER_ENTRY)[0]


def _shape(guess: str, symmetry: Symmetry) -> bytes:
    """What a symmetry keeps of a guess: for each peg, the copies of its colour, in rising order."""
    return bytes(sorted(map(guess.count, guess))) if symmetry.colors else guess.encode()


def _is_too_strict(tree: BookTree, spent: int, guesses_left: int | None) -> bool:
    """A tree made for fewer guesses than are left may not be the best."""
    if tree.limit is None:
        return False
    return guesses_left is None or guesses_left > tree.limit - spent


def _follow(
    rules: Rules, node: BookNode, rows: Sequence[Row], played: list[str]
) -> tuple[BookNode, list[str], Order] | None:
    """Follow the rows down a tree, for as long as a symmetry turns its guesses into those played.

    Return the node reached, the tree's guesses down to and including that node's, and the order of
    the places in that symmetry. Return None if the game leaves the tree.
    """
    line: list[str] = []
    order: Order | None = tuple(range(rules.pegs))
    for turn in range(len(rows) + 1):
        guess, _, replies = unpack_node(node)
        line.append(guess)
        # A match of two guesses is also one of the first, which nearly always matches.
        if turn < len(played) and (turn or len(played) == 1):
            orders = _orders_by_pattern(tuple(map(rules.as_scored, line)), rules.symmetry)
            order = orders.get(_pattern("".join(played[: turn + 1]), rules.symmetry))
        following = replies.get(reply_key(rows[turn].score)) if turn < len(rows) else node
        if order is None or following is None:
            return None
        node = following
    assert order
    return node, line, order


def _pattern(pegs: str, symmetry: Symmetry) -> bytes:
    """Where each peg's colour first occurs. Only a renaming that keeps the blanks keeps this."""
    return bytes(map((BLANK + pegs).index, pegs)) if symmetry.colors else pegs.encode()


@lru_cache(maxsize=_MOST_CACHED)
def _orders_by_pattern(line: tuple[str, ...], symmetry: Symmetry) -> dict[bytes, Order]:
    """For each pattern that the line can take, the first order of the places that gives it."""
    places = tuple(range(len(line[0])))
    orders: dict[bytes, Order] = {}
    for order in permutations(places) if symmetry.places else [places]:
        orders.setdefault(_pattern(_reordered(line, order), symmetry), order)
    return orders


def _reordered(line: Iterable[str], order: Order) -> str:
    return "".join([guess[place] for guess in line for place in order])


def _map_last_guess(rules: Rules, line: list[str], order: Order, played: list[str]) -> str:
    """Map the line's last guess by the symmetry. Colours not yet played keep their order."""
    if not rules.symmetry.colors:
        return line[-1]
    own = _reordered(map(rules.as_scored, line[:-1]), order)
    names = dict(zip(own, "".join(played), strict=True))
    unnamed = [color for color in COLOR_NAMES[: rules.colors] if color not in names]
    free = [symbol for symbol in rules.symbols if symbol not in names.values()]
    names.update(zip(unnamed, free, strict=True))
    return "".join([names[line[-1][place]] for place in order])
