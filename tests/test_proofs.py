"""The ledgers in `proofs`, which record the proofs that take too long to run again here."""

import shutil
from pathlib import Path
from random import Random

import pytest

import keypeg
from keypeg.engine.books.book import read_book
from keypeg.engine.control import Control
from keypeg.engine.exact.ledger.audit import check_lines, summarize
from keypeg.engine.exact.ledger.checkpoint import read_ledger
from keypeg.engine.solution import verify
from scripts.books import book_from_ledger
from tests.support import sweep

ROOT = Path(__file__).parent.parent
LEDGERS = sorted((ROOT / "proofs").glob("*.ledger"))
OPTIMA = (ROOT / "docs/optima.md").read_text(encoding="utf-8")
on_every_ledger = pytest.mark.parametrize("path", sweep(LEDGERS, 1), ids=lambda path: path.stem)


@on_every_ledger
def test_the_proof_is_finished_and_its_tree_reaches_the_total_in_the_manual(path):
    assert path.stat().st_size < 1_000_000
    summary = summarize(read_ledger(path))
    played = verify(summary.rules, summary.tree)
    assert summary.is_finished
    assert summary.lower == played.total == summary.upper
    row = f"| {played.secrets:,} | {played.total} | {played.total / played.secrets:.4f} |"
    assert row in OPTIMA


@pytest.mark.sweep
def test_the_book_for_super_is_what_its_ledger_proves():
    ledger = read_ledger(ROOT / "proofs/5x8.ledger")
    assert read_book("super") == book_from_ledger(ledger)


@pytest.mark.sweep
@pytest.mark.parametrize("opening", [None, "11223"])
def test_the_recorded_tree_is_the_one_in_which_the_search_ends(opening, tmp_path):
    ledger = shutil.copy(ROOT / "proofs/5x8.ledger", tmp_path)
    searched = keypeg.solve("super", "optimal", opening=opening, checkpoint=ledger)
    assert keypeg.solve("super", "optimal", opening=opening).tree == searched.tree


def test_some_quick_lines_hold_when_searched_again():
    ledger = read_ledger(ROOT / "proofs/5x7.ledger")
    quick = [
        line
        for line, answer in ledger.answers.items()
        if answer.seconds < 0.1 and not answer.subject.beam
    ]
    verdicts = check_lines(ledger, Random(1).sample(quick, 5), 1 << 24, Control())
    assert [verdict.objection for verdict in verdicts] == [None] * 5
