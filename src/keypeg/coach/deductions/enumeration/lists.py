"""Steps that go through a list of words, as a player does who has the list before them."""

from collections.abc import Sequence
from itertools import combinations

from keypeg.coach.deductions.budget import Budget
from keypeg.coach.deductions.enumeration.citations import Citations
from keypeg.coach.deductions.facts import Fact, Inference, without_repetition
from keypeg.coach.deductions.wording import Words
from keypeg.coach.wording import rows_named


def from_the_list(
    goals: Sequence[Fact], rows: Sequence[int], citations: Citations, words: Words, budget: Budget
) -> Inference | None:
    """The goals that the list shows with the fewest rows, and among those, the most goals."""
    sets, telling = citations.sets, citations.telling_rows(rows)

    def shown_by(some_rows: Sequence[int]) -> list[Fact]:
        budget.spend_on_sets(len(goals) + len(some_rows))
        codes = citations.left & sets.fitting(rows=some_rows)
        return [goal for goal in goals if codes & sets.of_fact(goal) == codes]

    for count in (0, 1, 2, len(telling)):
        chosen = max(combinations(telling, count), key=lambda each: len(shown_by(each)), default=())
        if facts := without_repetition(shown_by(chosen)):
            cited, premises = citations.grounds(facts, chosen)
            tests = " and ".join(["this"] * bool(premises) + [rows_named(cited)] * bool(cited))
            word = "word" if words.peg == "letter" else "code"
            fitting = f" that fit {tests}" if tests else ""
            text = f"All the {word}s in the list{fitting} agree that {words.facts(facts)}."
            if (citations.left & sets.fitting(rows=cited)).bit_count() == 1:
                text = f"Only one {word} {f'in the list fits {tests}' if tests else 'is listed'}."
            return Inference(cited, premises, facts, words.reminder(premises) + text)
    return None
