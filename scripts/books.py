"""Works out the packaged books. From the project's root: `python -m scripts.books`.

The same rules give the same book on any machine.
"""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.spaces import BLANK
from keypeg.core.tree import Node, renamed_tree
from keypeg.core.word_lists import rarity
from keypeg.engine.books.book import (
    BOOKS,
    COLOR_NAMES,
    BookNode,
    BookTree,
    book_path,
    read_book,
    reply_key,
    tree_stats,
    unpack_node,
)
from keypeg.engine.codes import Codes, decode, guess_array, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.score_table import build_table
from keypeg.engine.exact.ledger.checkpoint import Ledger, read_ledger
from keypeg.engine.exact.ledger.plan import Opening, is_complete, is_solved, outline_of
from keypeg.engine.exact.search import ExactSearch, best_tree
from keypeg.engine.limits import INFINITE, NO_LIMIT
from keypeg.engine.scorers import fitting
from keypeg.engine.symmetry import distinct_guesses

# The search for these presets takes hours, so their books are read from its record.
LEDGERS = {"super": Path("proofs/5x8.ledger")}
# No two words are alike, so their book cannot hold every opening. These are often played.
WORD_OPENINGS = (
    "about adieu arise arose audio canoe crane crate great heart house irate least raise roate "
    "salet slate soare stare steam tears trace train"
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BOOKS)), metavar="[BOOK]...")
@click.option("--check", is_flag=True, help="Write nothing, and fail if a packaged book differs.")
@click.option("--jobs", type=click.IntRange(1), help="Threads to use.  [default: one a core]")
def main(names: tuple[str, ...], check: bool, jobs: int | None) -> None:
    """Work out these books, or all."""
    for name in names or BOOKS:
        if name in LEDGERS:
            trees = book_from_ledger(read_ledger(LEDGERS[name]))
        else:
            trees = book_by_search(BOOKS[name], jobs, Control())
        path = book_path(name)
        if not check:
            text = json.dumps([tree._asdict() for tree in trees], separators=(",", ":"))
            path.write_bytes(gzip.compress(text.encode(), mtime=0))
        elif read_book(name) != trees:
            raise click.ClickException(f"The packaged book for {name} is not what search gives.")
        click.echo(f"{name}: total {tree_stats(trees[0].root).total}, in {path.name}")


def book_by_search(rules: Rules, jobs: int | None, control: Control) -> list[BookTree]:
    rules = in_book_colors(rules)
    table = build_table(rules, secret_array(rules), _guesses_by_preference(rules), control)
    search = ExactSearch(rules, table, control)
    trees = list(_best_trees(search, jobs))
    for opening in _other_openings(rules, unpack_node(trees[0].root)[0]):
        question = search.question(NO_LIMIT, opening)
        search.prove(question, jobs)
        root = _book_node(rules, best_tree(search, question, jobs), table.secrets)
        trees.append(BookTree(root, None, forced=True))
    return trees


def _guesses_by_preference(rules: Rules) -> Codes:
    """Of equally good words, a book plays a secret, and else the most familiar."""
    guesses = guess_array(rules)
    levels = [0 if guess in rules.secret_space else rarity(guess) for guess in rules.guess_space]
    return guesses[np.argsort(levels, kind="stable")]


def _best_trees(search: ExactSearch, jobs: int | None) -> Iterator[BookTree]:
    """Yield the best tree, then the best with a shorter worst case, until none is shorter."""
    limit = None
    while True:
        question = search.question(limit or NO_LIMIT)
        if search.prove(question, jobs) == INFINITE:
            return
        root = _book_node(search.rules, best_tree(search, question, jobs), search.table.secrets)
        yield BookTree(root, limit, forced=False)
        limit = tree_stats(root).worst - 1
        # For words, to prove that no tree is shorter would take longer than all the rest.
        if search.rules.codes and limit < search.rules.guesses:
            return


def book_from_ledger(ledger: Ledger) -> list[BookTree]:
    """Take the best tree of a finished proof, and that of every other opening that it solved."""
    outline, rules = outline_of(ledger), in_book_colors(ledger.rules)
    if not is_complete(outline):
        raise NoAnswerError("A book needs a finished proof.")

    def book_tree(opening: Opening, forced: bool) -> BookTree:
        found = opening.tree()
        assert found, "an opening has a tree as soon as it has an upper bound"
        node = renamed_tree(found[0], ledger.rules, rules)
        return BookTree(_book_node(rules, node, secret_array(rules)), ledger.limit, forced)

    others = [opening for opening in outline.openings if opening is not outline.leader]
    return [
        book_tree(outline.leader, forced=False),
        *(book_tree(each, forced=True) for each in others if is_solved(each)),
    ]


def in_book_colors(rules: Rules) -> Rules:
    return replace(rules, symbols=COLOR_NAMES[: rules.colors]) if rules.symmetry.colors else rules


def _other_openings(rules: Rules, best: str) -> list[str]:
    """Return the usual words, or else the lowest guess of each other repeat shape."""
    if rules.codes:
        return [word for word in WORD_OPENINGS.split() if word != best]
    openings: dict[tuple[int, ...], str] = {}
    for guess in decode(rules, distinct_guesses(rules, [])):
        openings.setdefault(_repeat_shape(rules, guess), guess)
    del openings[_repeat_shape(rules, best)]
    return list(openings.values())


def _repeat_shape(rules: Rules, guess: str) -> tuple[int, ...]:
    """Describe how a guess repeats its colours: 1123 gives (0, 0, 2, 3). A blanked peg is -1."""
    scored = rules.as_scored(guess)
    return tuple(-1 if peg == BLANK else scored.index(peg) for peg in scored)


def _book_node(rules: Rules, node: Node, secrets: Codes) -> BookNode:
    if not node.replies:
        return node.guess
    replies = {
        reply_key(score): _book_node(
            rules, reply, fitting(rules, secrets, [Row(node.guess, score)])
        )
        for score, reply in node.replies.items()
    }
    wins = fitting(rules, secrets, [Row(node.guess, rules.feedback_rule.win)])
    return [node.guess, len(wins), replies]


if __name__ == "__main__":
    main(prog_name="python -m scripts.books")
