"""A sheet of puzzles to print, with the answers on pages of their own.

One template draws it, both as a file that stands alone and inside the browser's page.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from keypeg.coach.puzzles import MOST_ON_A_SHEET, Puzzle, puzzles
from keypeg.coach.wording import spoken_colors
from keypeg.core.checks import check_range
from keypeg.core.colors import COLOR_WORDS, symbols_for
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.spaces import HOLE
from keypeg.core.text import listed
from keypeg.engine.control import Control
from keypeg.play.display.boards import is_list_shown, list_phrase, pegs_phrase, short_title
from keypeg.play.sessions.hint_ladder import numbered_steps
from keypeg.ui.web.rendering import render
from keypeg.ui.web.static_files import styles

# More rows go on in another column, so that a puzzle fits on a page.
_ROWS_IN_A_COLUMN = 14
# In characters, which fill about a third of a page.
_LONGEST_LIST_PRINTED = 2500


def check_count(count: int) -> int:
    return check_range("puzzles on a sheet", count, range(1, MOST_ON_A_SHEET + 1))


@dataclass(frozen=True)
class Worksheet:
    """The seed is printed as the sheet's number, which pairs it with its answers."""

    puzzles: Sequence[Puzzle]
    seed: int

    @classmethod
    def make(cls, rules: Rules, level: str, count: int, seed: int, control: Control) -> "Worksheet":
        check_count(count)
        made = []
        with control.doing("making puzzles", count) as task:
            for puzzle in control.checking(islice(puzzles(rules, level, Random(seed)), count)):
                _ = puzzle.steps  # which take the longest, and so count towards the progress
                made.append(puzzle)
                task.done += 1
        return cls(made, seed)

    def as_file(self) -> str:
        """A whole page, which has its styles in it and asks for nothing else."""
        return render("worksheet_file.html", sheet=self, styles=styles("theme worksheet"))

    @property
    def rules(self) -> Rules:
        return self.puzzles[0].rules

    @property
    def title(self) -> str:
        return "Word puzzles" if self.rules.code_noun == "word" else "Mastermind puzzles"

    @property
    def label(self) -> str:
        return f"Sheet {self.seed} · {short_title(self.rules)} · {self.puzzles[0].level}"

    @property
    def task(self) -> str:
        """What to find. Without a list, the pegs to choose from are drawn after it."""
        rules, noun = self.rules, self.rules.code_noun
        if rules.has_packaged_secrets:
            return f"Find the common word of {pegs_phrase(rules)} that fits every row."
        if rules.codes:
            return f"Find the {noun} that fits every row. It is one of {list_phrase(rules)}."
        # In black and white, nothing else shows that these are what the sheet calls colours.
        kind = " the colours" if rules.symbol_noun == "colour" else ""
        return f"Find the code that fits every row: {pegs_phrase(rules)} out of{kind}"

    @property
    def limits(self) -> list[str]:
        """Sentences on what else the rules say of a code."""
        rules, noun = self.rules, self.rules.symbol_noun
        said = {
            f"A {noun} may repeat.": rules.repeats and rules.pegs > 1 and not rules.codes,
            f"No {noun} repeats in it.": not rules.repeats and rules.pegs > 1,
            "It does not start with 0.": rules.no_leading_zero,
            f"A hole, {HOLE}, matches nothing.": rules.holes == "guess",
            "It is none of the rows.": rules.feedback_rule.ignores_places,
            "Accents are ignored.": rules.ignore_accents,
        }
        return [sentence for sentence, holds in said.items() if holds]

    @property
    def note_on_answers(self) -> str:
        """A list may allow other answers. The solutions may name colours that are not printed."""
        if self.rules.codes and self.rules.extra_guesses:
            return f"Any other {self.rules.code_noun} that fits every row is right too."
        named = listed(f"{symbol} is {name}" for symbol, name in spoken_colors(self.rules).items())
        return named and f"{named}."

    @property
    def codes_to_cross_out(self) -> list[str]:
        """A short list stands by each puzzle."""
        is_short = self.rules.codes and is_list_shown(self.rules)
        return [*self.rules.secret_space] if is_short else []

    @property
    def codes_to_look_up(self) -> list[str]:
        """A longer one is printed once, if there is room for it."""
        rules = self.rules
        has_room = rules.codes and rules.secret_count * (rules.pegs + 1) <= _LONGEST_LIST_PRINTED
        return [*rules.secret_space] if has_room and not is_list_shown(rules) else []

    @property
    def without_color(self) -> dict[int, str]:
        """A table for `str.translate`, from pictures such as 🔴 to the letters of their colours.

        Only colour tells such pictures apart, and a pupil could not write them.
        """
        symbols = self.rules.symbols
        letters = {
            each: symbols_for([COLOR_WORDS[each]]) for each in symbols if each in COLOR_WORDS
        }
        table = {ord(picture): letter for picture, letter in letters.items()}
        return table if len({*symbols.translate(table)}) == len(symbols) else {}

    @staticmethod
    def columns(puzzle: Puzzle) -> list[list[tuple[int, Row]]]:
        """The numbered rows, in columns of about the same height."""
        rows = [*enumerate(puzzle.rows, 1)]
        if not rows:  # a list of one code needs none
            return []
        height = math.ceil(len(rows) / math.ceil(len(rows) / _ROWS_IN_A_COLUMN))
        return [rows[start : start + height] for start in range(0, len(rows), height)]

    @staticmethod
    def solution(puzzle: Puzzle) -> list[tuple[str, str]]:
        """The number and the text of each step."""
        steps = (step.partition(" ") for step in numbered_steps(puzzle.steps))
        return [(number, text) for number, _, text in steps]
