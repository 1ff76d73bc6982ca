"""Puzzles: scored rows that leave exactly one code, with no row to spare.

A puzzle on a word list is made of its secrets, which are the familiar words. Under marks no other
legal word fits it either, if the secrets can tell them apart. One that does fit is right too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, product, repeat
from operator import and_
from random import Random
from typing import TYPE_CHECKING, Any

from keypeg.coach.deductions import Step, at_a_glance, unheeded_mark, worked_solution
from keypeg.coach.prompts import puzzle_prompt
from keypeg.core.checks import check_choice
from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row, score_to_json
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import counted
from keypeg.core.word_lists import rarity
from keypeg.engine.limits import MAX_LISTED
from keypeg.game import game_of
from keypeg.reading.codes import parse_guess, parse_secret
from keypeg.reading.rows import format_rows

if TYPE_CHECKING:
    from keypeg.coach.deductions.enumeration import CodeSet
    from keypeg.engine.position import Position

LEVELS = ("easy", "medium", "hard")
# How many puzzles a printed sheet has. Its seed is printed too, so a new one is short.
USUAL_ON_A_SHEET, MOST_ON_A_SHEET, SHEET_SEEDS = 8, 100, 100_000
# This many puzzles are drafted for each answer, and the level chooses among them.
_DRAFTS = 15
# Where scores ignore places, each anagram of the answer needs a row of its own. So an answer has
# few orders if the board allows that, and never more than a code of four different pegs has.
_FEW_ORDERS, _MOST_ORDERS = 6, 24
# An English answer is the commonest of this many that are drawn.
_ANSWERS_DRAWN = {"easy": 4, "medium": 2, "hard": 1}
# Each known letter doubles the work of counting a word's fillings, so any further ones are ignored.
_MOST_LETTERS_FOLLOWED = 8
# A board has run out of puzzles after this many repeats, and a few more for each puzzle found. So
# the smallest boards give all that they have, and no run spends long on looking for its last ones.
_REPEATS, _REPEATS_A_PUZZLE = 200, 3


@dataclass(frozen=True, repr=False)
class Puzzle:
    """Rows that leave exactly one code, the `answer`.

    `effort` measures the difficulty. It adds up the codes left after each row, when the row that
    leaves the fewest is always taken next. Nobody sifts a list in their head, so on one with marks
    it is the number of ways to fill the places with what the rows allow, as words or not.
    """

    rules: Rules
    rows: tuple[Row, ...]
    answer: str
    level: str
    effort: int

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The steps that lead to the answer. They are worked out when they are first asked for."""
        return worked_solution(self.rules, self.rows)

    @property
    def prompt(self) -> str:
        """The whole question for a language model, without the answer."""
        return puzzle_prompt(self.rules, self.rows)

    def read_answer(self, typed: str) -> str:
        """A player cannot know which words of a list are its secrets, so any legal one is taken."""
        return (parse_guess if self.rules.codes else parse_secret)(self.rules, typed)

    def objection(self, code: str) -> str | None:
        """Which row a wrong answer breaks, or None for a right one."""
        game, code = game_of(self.rules, self.rows), self.read_answer(code)
        for number in game.broken_rows(code):
            if mark := unheeded_mark(self.rules, number, self.rows[number - 1], code):
                return say(f"{as_pegs(code)} does not fit.", mark)
        return game.objection(code)

    def __repr__(self) -> str:
        """The answer is left out, so that showing a puzzle does not spoil it."""
        return f"<Puzzle: {self.level}, {format_rows(self.rules, self.rows)}>"

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": [{"guess": guess, "score": score_to_json(score)} for guess, score in self.rows],
            "answer": self.answer,
            "level": self.level,
            "effort": self.effort,
            "steps": [step.to_json() for step in self.steps],
            "prompt": self.prompt,
            "rules": self.rules.to_json(),
        }


def puzzles(rules: Rules, level: str, rng: Random) -> Iterator[Puzzle]:
    """Different puzzles, and then a NoAnswerError once the board has run out of them.

    The answer is drawn first, so that every code is equally likely.
    """
    check_choice("level", level, LEVELS)
    if rules.secret_count > MAX_LISTED:
        raise TooLargeError(
            f"This board is too large for puzzles: it has {rules.secret_count:,} codes and the "
            f"limit is {MAX_LISTED:,}."
        )
    if rules.hard:  # a puzzle's rows are clues, which need not fit each other as guesses would
        rules = replace(rules, hard=False)
    if rules.is_marked_list:
        return _WithoutRepeats(_word_puzzles(rules, level, rng))
    return _WithoutRepeats(_code_puzzles(rules, level, _answers_with_orders(rules), rng))


class _WithoutRepeats(Iterator[Puzzle]):
    """Skips each puzzle whose rows came before, in any order.

    It is no generator, because one that has raised its error cannot raise it again.
    """

    def __init__(self, endless: Iterator[Puzzle]) -> None:
        self._endless, self._found, self._repeats = endless, 0, 0
        # Digests of 8 bytes, packed by one more. In a set each would take several times that.
        self._seen: defaultdict[int, bytearray] = defaultdict(bytearray)

    def __next__(self) -> Puzzle:
        from hashlib import sha256  # which loads OpenSSL, and so would delay a first prompt

        while self._repeats < _REPEATS + _REPEATS_A_PUZZLE * self._found:
            puzzle = next(self._endless)
            digest = sha256(repr(sorted(puzzle.rows)).encode()).digest()
            seen, key = self._seen[digest[0]], digest[1:9]
            if key not in seen:
                seen += key
                self._found += 1
                return puzzle
            self._repeats += 1
        found = counted(self._found, "puzzle")
        raise NoAnswerError(f"I found only {found} of this level. A larger board has more.")


def _answers_with_orders(rules: Rules) -> dict[str, list[str]]:
    """Where scores ignore places: each code that may be an answer, with all its orders."""
    if not rules.feedback_rule.ignores_places:
        return {}
    groups = defaultdict(list)
    for code in rules.secret_space:
        groups["".join(sorted(rules.as_hidden(code)))].append(code)
    fewest = min(map(len, groups.values()))
    if fewest > _MOST_ORDERS:
        raise TooLargeError(
            "This board is too large for puzzles: its scores do not tell the order of the pegs, "
            f"so a puzzle would need a row for each of {fewest - 1:,} wrong orders."
        )
    most = max(fewest, _FEW_ORDERS)
    return {code: group for group in groups.values() if len(group) <= most for code in group}


def _code_puzzles(
    rules: Rules, level: str, anagrams: dict[str, list[str]], rng: Random
) -> Iterator[Puzzle]:
    from keypeg.engine.position import Position

    start = Position(rules, ())
    # A puzzle is easier to read with no blanked pegs in it.
    unblanked = replace(rules, guess_repeats="refuse") if rules.guess_repeats == "blank" else rules
    drawn = map((rules.secret_space if rules.codes else unblanked.guess_space).draw, repeat(rng))
    while True:
        answer = rng.choice([*anagrams]) if anagrams else rules.secret_space.draw(rng)
        orders = anagrams.get(answer, [])
        drafts = (_draft(start, chain(orders, drawn), answer, rng) for _ in range(_DRAFTS))
        rated = ((_effort(start, [*draft.values()]), [*draft]) for draft in drafts)
        effort, rows = _of_level(level, rated)
        in_order = rows if rules.wordle_hard else rng.sample(rows, len(rows))
        yield Puzzle(rules, tuple(in_order), answer, level, effort)


def _word_puzzles(rules: Rules, level: str, rng: Random) -> Iterator[Puzzle]:
    """The rows are in the order of a game, with the nearest word last, as hard mode has them."""
    from keypeg.engine.position import Position

    secrets = [*rules.secret_space]
    # The rows should rule out every other legal word, and not just the other secrets.
    start = Position(replace(rules, codes=(*rules.guess_space,), extra_guesses=()), ())
    while True:
        answer = min(rng.choices(secrets, k=_ANSWERS_DRAWN[level]), key=rarity)
        shuffles = (iter(rng.sample(secrets, len(secrets))) for _ in range(_DRAFTS))
        drafts = [[*_draft(start, guesses, answer, rng)] for guesses in shuffles]
        # The rows and the answer fit within a game's guesses, if any draft allows that.
        most = max(rules.guesses - 1, min(map(len, drafts)))
        rated = ((_fillings(start, rows), rows) for rows in drafts if len(rows) <= most)
        effort, rows = _of_level(level, rated)
        rows.sort(key=lambda row: 2 * row.score.exact + row.score.misplaced)
        yield Puzzle(rules, tuple(rows), answer, level, effort)


def _of_level(level: str, drafts: Iterable[tuple[int, list[Row]]]) -> tuple[int, list[Row]]:
    """The draft of the least, the median or the greatest effort."""
    ranked = sorted(drafts)
    return ranked[LEVELS.index(level) * (len(ranked) - 1) // (len(LEVELS) - 1)]


def _fillings(start: "Position", rows: Sequence[Row]) -> int:
    """How many strings of letters the rows allow at a glance, whether they are words or not.

    The places are filled one by one. `ways` counts the beginnings by which of the letters that the
    word is known to have they still lack.
    """
    known = at_a_glance(start.rules, rows, start.control)
    letters = "".join(symbol * least for symbol, least in known.least.items())
    ways = Counter([letters[:_MOST_LETTERS_FOLLOWED]])
    for possible in known.possible.values():
        earlier, ways = ways, Counter()
        for (to_come, count), symbol in product(earlier.items(), possible):
            ways[to_come.replace(symbol, "", 1)] += count
    return ways[""]


def _draft(
    start: "Position", guesses: Iterator[str], answer: str, rng: Random
) -> "dict[Row, CodeSet]":
    """Add rows until one code is left or the guesses run out, and drop the redundant rows.

    The rows keep to Wordle's hard mode, if the rules ask for it. Dropping one cannot break that.
    """
    rules = start.rules
    fitting: dict[Row, CodeSet] = {}  # the codes that fit each row
    left = everything = (1 << start.estimate) - 1
    while left.bit_count() > 1 and (guess := next(guesses, None)):
        if rules.wordle_hard and game_of(rules, tuple(fitting)).hard_objection(guess):
            if rules.codes:
                continue
            # Of a million codes only a few may be legal, and those that fit are among them.
            guess = reduce(type(start).after, fitting, start).random_code(rng)
        row = Row(guess, rules.score(answer, guess))
        if guess != answer and left & (codes := _codes_that_fit(start, row)) != left:
            fitting[row] = codes
            left &= codes
    for row in rng.sample(list(fitting), len(fitting)):
        others = (codes for other, codes in fitting.items() if other != row)
        if reduce(and_, others, everything) == left:
            del fitting[row]
    return fitting


def _codes_that_fit(start: "Position", row: Row) -> "CodeSet":
    from keypeg.coach.deductions.enumeration import code_set

    return code_set(start.column(row.guess) == start.scorer.index(row.score))


def _effort(start: "Position", unused: "list[CodeSet]") -> int:
    """As `Puzzle` defines it. `unused` has the codes that fit each row, and is emptied."""
    effort, left = 0, (1 << start.estimate) - 1
    while unused:
        counts = [(left & codes).bit_count() for codes in unused]
        left &= unused.pop(counts.index(min(counts)))
        effort += min(counts)
    return effort
