"""A feedback rule: how a secret scores a guess, and all that front ends need to know of a score.

A rule writes `score` and lists its `parts`. From those follow the scores that exist, and how each
is written, drawn, entered and explained. Front ends and the reader of rows know no rule by name.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product, starmap
from typing import ClassVar, NamedTuple

from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, AnyScore, Score
from keypeg.core.spaces import CodeSpace, ListedCodes, Symmetry
from keypeg.core.text import counted

# Key pegs are known by the marks that are drawn in the same way.
BLACK, WHITE, KEYHOLE = EXACT_MARK, MISPLACED_MARK, ABSENT_MARK
# What is written for a win that its number does not tell from another score.
WIN_WORD = "win"

# Up to this many secrets, a typed score is checked by trying every secret on its guess.
_MOST_SECRETS_TRIED = 20_000


class ScorePart(NamedTuple):
    """One number of a score, or one kind of mark. Its texts are `worded` for each board."""

    label: str
    explanation: str  # in a briefing, after "first," or "then,"
    key: str = ""  # the key peg that shows it, if one does
    meaning: str = ""  # beside that key peg in a legend

    def on(self, board: CodeSpace) -> "ScorePart":
        explanation, meaning = board.worded(self.explanation), board.worded(self.meaning)
        return self._replace(explanation=explanation, meaning=meaning)


class Counts(NamedTuple):
    """What a score is known to count, from which the coach reasons as a person would.

    The default claims nothing, which is always true. The coach then argues by trying cases.
    """

    exact: bool = False  # `score.exact` is the number of pegs in the right place
    colors: bool = False  # `exact + misplaced` is the number of pegs that the secret has somewhere
    every_copy: bool = False  # in that number, one peg of the secret matches all its copies


class DialChoice(NamedTuple):
    text: str  # as it is typed
    name: str  # as it is spoken
    keys: str  # the key pegs that it adds to the row


class Dial(NamedTuple):
    """A score is entered by making one choice on each of its dials."""

    label: str
    key: str
    choices: tuple[DialChoice, ...]


EXACT = ScorePart(
    "exact",
    "how many {peg}s are right and in the right place",
    BLACK,
    "right {symbol}, right place",
)
MISPLACED = ScorePart(
    "misplaced",
    "how many more are right but in the wrong place",
    WHITE,
    "right {symbol}, wrong place",
)


class Feedback(ABC):
    """`check_contract` says what a rule must keep to."""

    # What a score tells, in a few words for a list of the rules.
    summary: ClassVar[str]
    # The one or two numbers of a score, in the order in which they are written.
    parts: tuple[ScorePart, ...] = (EXACT, MISPLACED)
    # What newcomers get wrong about the key pegs.
    caution: str = "Key pegs do not say which {peg}s earned them."
    # Which changes leave every score the same. Claiming none is always safe, and only slower.
    symmetry: ClassVar[Symmetry] = Symmetry()
    counts: ClassVar[Counts] = Counts()
    # Searches can take more than the usual pegs only if they need not match pegs across places.
    takes_long_codes: ClassVar[bool] = False
    # Whether a score is `Marks`, with one of the `parts` for each place, and not numbers.
    gives_marks: ClassVar[bool] = False

    def __init__(self, secrets: CodeSpace) -> None:
        self.secrets = secrets
        self.pegs = secrets.pegs
        self.win: AnyScore = Score(self.pegs, 0)
        self.parts = tuple(part.on(secrets) for part in self.parts)
        self.caution = secrets.worded(self.caution)

    @abstractmethod
    def score(self, secret: str, guess: str) -> AnyScore:
        """What the secret gives to the guess, in which some pegs may be `BLANK`."""

    @cached_property
    def scores(self) -> Sequence[AnyScore]:
        """Every score that the rule can give, lowest first. It may hold some that never occur."""
        numbers = product(range(self.pegs + 1), repeat=len(self.parts))
        scores = {*starmap(self.from_numbers, numbers), self.win}
        return tuple(sorted(each for each in scores if len(self.keys(each)) == self.pegs))

    def table(self, secrets: Sequence[str], guesses: Sequence[str]) -> Iterable[Sequence[int]]:
        """For each secret, its score of each guess, given as an index into `scores`."""
        index = {score: number for number, score in enumerate(self.scores)}
        return ([index[self.score(secret, guess)] for guess in guesses] for secret in secrets)

    def possible_scores(self, guess: str) -> Sequence[AnyScore]:
        """The scores that some secret gives to the guess, or else all of `scores`.

        The latter holds on a large board, and for a list, which may lack the real secret.
        """
        if self.secrets.count > _MOST_SECRETS_TRIED or isinstance(self.secrets, ListedCodes):
            return self.scores
        return sorted({self.score(secret, guess) for secret in self.secrets})

    def why_impossible(self, score: AnyScore) -> str | None:
        """A reason why no guess at all can get this score, if there is a simple one."""
        if max(len(self.keys(score)), score.exact, score.misplaced) > self.pegs:
            return f"there are only {counted(self.pegs, self.secrets.peg_noun)}"
        return None if score in self.scores else f"a score is {self.legend}"

    def why_guess_cannot_get(self, score: AnyScore, guess: str) -> str | None:
        """A simple reason why this guess cannot get this score from any secret."""
        return self.why_impossible(score)

    @property
    def ignores_places(self) -> bool:
        """Whether a score just counts colours, so that only a win tells anagrams apart."""
        return len(self.parts) == 1 and self.counts.colors

    @property
    def more_guesses(self) -> int:
        """How many more guesses a fair game on this board has than one with key pegs."""
        return 0

    # Writing and entering a score

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What each number of a written score is called."""
        return tuple(part.label for part in self.parts)

    def numbers(self, score: AnyScore) -> tuple[int, ...]:
        if len(self.parts) == 1:
            return (score.exact + score.misplaced,)
        return score.exact, score.misplaced

    def from_numbers(self, *numbers: int) -> Score:
        """One number makes a win only if it counts black key pegs."""
        if len(numbers) == 2:
            return Score(*numbers)
        return Score(numbers[0], 0) if self.parts[0].key == BLACK else Score(0, numbers[0])

    def choices(self, score: AnyScore) -> tuple[str, ...]:
        """The text of the choice on each dial that gives this score."""
        numbers = self.numbers(score)
        if self.from_numbers(*numbers) == score:
            return tuple(map(str, numbers))
        return (WIN_WORD,) if score == self.win else (f"{score.exact},{score.misplaced}",)

    def write(self, score: AnyScore) -> str:
        return ("," if self.pegs >= 10 else "").join(self.choices(score))

    @cached_property
    def dials(self) -> tuple[Dial, ...]:
        win = [DialChoice(WIN_WORD, WIN_WORD, self.keys(self.win))] if self._has_win_word else []

        def dial(part: ScorePart) -> Dial:
            counts = (DialChoice(str(n), str(n), part.key * n) for n in range(self.pegs + 1))
            return Dial(part.label, part.key, (*counts, *win))

        return tuple(map(dial, self.parts))

    @cached_property
    def _has_win_word(self) -> bool:
        return self.write(self.win) == WIN_WORD

    # Drawing and explaining a score

    def keys(self, score: AnyScore) -> str:
        """What stands in each keyhole. A win fills them all with black."""
        if score == self.win:
            return BLACK * self.pegs
        counts = zip(self.parts, self.numbers(score), strict=True)
        return "".join(part.key * count for part, count in counts).ljust(self.pegs, KEYHOLE)

    @property
    def key_legend(self) -> tuple[ScorePart, ...]:
        """The parts that are drawn."""
        return tuple(part for part in self.parts if part.key)

    @property
    def example(self) -> AnyScore:
        """A score that does not win."""
        numbers = (1 if self.pegs > 1 else 0, 0)
        return self.from_numbers(*numbers[: len(self.parts)])

    @property
    def legend(self) -> str:
        """What a written score says, to follow the words "A score is"."""
        return ", then ".join(self.labels)

    @property
    def advice(self) -> str:
        """A sentence on how to type a score."""
        if len(self.parts) == 2:
            return f"A score is two numbers: {self.legend}, as {self.write(self.example)}."
        return f"A score is {self.legend}, from 0 to {self.pegs}{self._or_win}."

    @property
    def explanation(self) -> str:
        """What a score tells, in full, to follow the words "Score each guess with"."""
        first, *second = (part.explanation for part in self.parts)
        if second:
            return f"two numbers:\n  first, {first};\n  then, {second[0]}."
        return f"one number: {first}{self._or_win}."

    @property
    def _or_win(self) -> str:
        return (
            f", or {WIN_WORD} if it is the {self.secrets.code_noun}" if self._has_win_word else ""
        )
