"""Steps that go through a list of words, as a player does who has the list before them."""

from collections.abc import Sequence
from itertools import combinations

from keypeg.coach.deductions.budget import Budget
from keypeg.coach.deductions.enumeration.citations import Citations
from keypeg.coach.deductions.facts import Fact, Inference, Premise, without_repetition
from keypeg.coach.deductions.wording import Words
from keypeg.coach.wording import rows_named


def from_the_list(
    goals: Sequence[Fact], rows: Sequence[int], citations: Citations, words: Words, budget: Budget
) -> Inference | None:
    """The goals that the list shows with the fewest rows, and among those, the most goals."""
    sets, useful = citations.sets, citations.useful_rows(rows)

    def shown_by(some_rows: Sequence[int]) -> list[Fact]:
        budget.spend_on_sets(len(goals) + len(some_rows))
        codes = citations.left & sets.fitting(rows=some_rows)
        return [goal for goal in goals if codes & sets.of_fact(goal) == codes]

    for count in (0, 1, 2, len(useful)):
        chosen = max(combinations(useful, count), key=lambda each: len(shown_by(each)), default=())
        if facts := without_repetition(shown_by(chosen)):
            cited, premises = citations.grounds(facts, chosen)
            is_last = (citations.left & sets.fitting(rows=cited)).bit_count() == 1
            text = _reason(facts, cited, premises, words, is_last_code=is_last)
            return Inference(cited, premises, facts, words.reminder(premises) + text)
    return None


def _reason(
    facts: Sequence[Fact],
    rows: Sequence[int],
    premises: Sequence[Premise],
    words: Words,
    *,
    is_last_code: bool,
) -> str:
    """A reminder of the premises goes before this sentence, which calls them "this"."""
    conditions = ["this"] if premises else []
    if rows:
        conditions.append(rows_named(rows))
    tests, noun = " and ".join(conditions), "word" if words.peg == "letter" else "code"
    if is_last_code and tests:
        return f"Only one {noun} in the list fits {tests}."
    if is_last_code:
        return f"Only one {noun} is listed."
    fitting = f" that fit {tests}" if tests else ""
    return f"All the {noun}s in the list{fitting} agree that {words.facts(facts)}."
