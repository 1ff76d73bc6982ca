"""The review of a game: its table of grades, its summary, and why each row cost something.

The lesson and the reasons are not needed to grade a game, so they are worked out only when someone
will read them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from keypeg.coach.graded_row import (
    GradedRow,
    is_close_to_best,
    label_for,
    luck_score_for,
    plain_grade,
    rounded_cost,
    skill_for,
)
from keypeg.coach.lessons import Lesson, is_excused, lesson_of
from keypeg.coach.mistakes import MISTAKES, Decision
from keypeg.coach.rarer_words import Answers, rarer_sentence, review_notices
from keypeg.coach.wording import broken, hedged, in_guesses, marked
from keypeg.core.errors import TooLargeError
from keypeg.core.roles import Role
from keypeg.core.rules import Rules
from keypeg.core.scores import Move, Row
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import counted, quote
from keypeg.engine.caches import cached_property
from keypeg.engine.control import Control
from keypeg.engine.limits import MAX_SIEVED, needs_cpsat
from keypeg.formats import html

if TYPE_CHECKING:
    from keypeg.coach.deductions import Step


@dataclass(frozen=True, repr=False)
class Review:
    """`par` is perfect play's average, and `to_go` what it would still need after the last row.

    Each is an estimate unless its own flag says that it is proved.
    """

    rules: Rules
    par: float
    rows: tuple[GradedRow, ...]
    to_go: float
    par_proved: bool
    to_go_proved: bool
    notices: tuple[str, ...] = ()  # about how the rows were read
    is_given_up: bool = False
    role: Role = Role.BREAK  # of the person who reads it
    had_help: bool = False
    widened: Rules | None = field(default=None, compare=False)

    @property
    def board(self) -> Rules:
        """The rules, with any words of this game that their lists lack."""
        return self.widened or self.rules

    def board_after(self, played: int) -> Rules:
        """The board by which the codes are counted after that many rows."""
        return (self.rows[played].board if played < len(self.rows) else None) or self.board

    def noting(self, notices: tuple[str, ...]) -> "Review":
        """With these notices before its own."""
        return replace(self, notices=(*notices, *self.notices)) if notices else self

    @property
    def is_judged(self) -> bool:
        """The computer's guesses are not: it may have gone by a score that was corrected later."""
        return self.role != Role.MAKE

    @cached_property
    def proved(self) -> bool:
        """Whether every figure is exact."""
        return self.par_proved and all(row.proved for row in self.rows)

    @property
    def shows_estimates(self) -> bool:
        return not (self.proved if self.is_judged else all(row.counted[1] for row in self.rows))

    @property
    def written_par(self) -> str:
        return marked(f"{self.par:.2f}", self.par_proved)

    @property
    def won(self) -> bool:
        """Whether the code was broken within the guess limit."""
        return self.winning_row is not None and self.winning_row <= self.rules.guesses

    @cached_property
    def winning_row(self) -> int | None:
        """The number of the row that broke the code, even if it came too late."""
        win = self.rules.feedback_rule.win
        return next((n for n, row in enumerate(self.rows, 1) if row.score == win), None)

    @property
    def cost(self) -> float:
        """What all the choices cost."""
        return sum(row.cost for row in self.rows)

    @property
    def luck(self) -> float:
        return sum(row.luck for row in self.rows)

    @property
    def skill(self) -> int | None:
        """From 0 to 100, which only perfect play gets. It is None if there are no rows."""
        return skill_for(self.cost) if self.rows else None

    @property
    def luck_score(self) -> int | None:
        """From 0 to 100, with 50 for even luck. It is None if there are no rows."""
        return luck_score_for(self.luck) if self.rows else None

    @property
    def written_scores(self) -> dict[str, str]:
        """The two scores by their names. Stopping early would flatter them, so it earns none."""
        is_scored = self.rows and self.is_judged and not self.is_given_up
        scores = {"Skill": self.skill, "Luck": self.luck_score} if is_scored else {}
        return {name: marked(str(score), self.proved) for name, score in scores.items()}

    def remark_on(self, score_name: str) -> str:
        return "with help" if self.had_help and score_name == "Skill" else ""

    def named_score(self, name: str) -> str:
        return f"{name} {self.written_scores[name]} {self.remark_on(name)}".strip()

    @property
    def scores_line(self) -> str:
        """As `Skill 81, luck 47.`"""
        said = ", ".join(map(self.named_score, self.written_scores))
        return said and f"{said.capitalize()}."

    @property
    def costliest(self) -> int | None:
        """The number of the row that cost most, if any cost anything."""
        costs = [row.cost for row in self.rows]
        most = max(costs, default=0.0)
        return None if label_for(most) == "best" else costs.index(most) + 1

    @property
    def summary(self) -> tuple[str, ...]:
        return tuple(_summary(self))

    @property
    def lesson(self) -> tuple[str, ...]:
        """A sentence or two on what to learn from the game."""
        return self._teaching.sentences

    @property
    def lesson_row(self) -> int | None:
        """The costliest of the rows that the lesson names, or of them all if it names none."""
        if not self.is_judged:
            return None
        named = self._teaching.rows
        # Nobody is asked to try their win again.
        other = None if self.costliest == self.winning_row else self.costliest
        return max(named, key=lambda number: self.rows[number - 1].cost, default=other)

    @property
    def _decisions(self) -> Iterator[Decision]:
        return decisions(self.rules, self.rows)

    @cached_property
    def _teaching(self) -> Lesson:
        if not self.is_judged:
            noun = self.rules.code_noun
            made = "chose" if self.rules.codes else "made"
            return Lesson((f"You {made} the {noun}, and these are my guesses.",))
        sentences, named = lesson_of(self.rules, self.rows, self._decisions)
        # The advice is for whoever guessed.
        return Lesson(sentences[:1] if self.role == Role.MAKE_FRIEND else sentences, named)

    @cached_property
    def badges(self) -> tuple["Badge", ...]:
        return tuple(_badge(self, number, move) for number, move in enumerate(self._decisions, 1))

    @cached_property
    def reasons(self) -> tuple[str | None, ...]:
        """For each row, why it cost something, or None."""
        return tuple(_reason(self, number, move) for number, move in enumerate(self._decisions, 1))

    @cached_property
    def steps(self) -> tuple["Step", ...]:
        """If a certain code was missed, the steps that show it from the rows before that."""
        for row, move in zip(self.rows, self._decisions, strict=True):
            if row.mistake == "missed-win" and self.is_judged:
                return steps_to_code(move)
        return ()

    def to_json(self) -> dict[str, Any]:
        data = self.grades_to_json()
        for row, reason in zip(data["rows"], self.reasons, strict=True):
            row["reason"] = reason
        return data | {"lesson": list(self.lesson), "steps": [s.to_json() for s in self.steps]}

    def grades_to_json(self) -> dict[str, Any]:
        """The JSON without the lesson, reasons and steps, which would slow grading in bulk."""
        return {
            "rules": self.rules.to_json(),
            "skill": self.skill,
            "luck_score": self.luck_score,
            "par": self.par,
            "par_proved": self.par_proved,
            "rows": [row.to_json() for row in self.rows],
            "won": self.won,
            "to_go": self.to_go,
            "to_go_proved": self.to_go_proved,
            "proved": self.proved,
            "costliest": self.costliest,
            "summary": list(self.summary),
            "notices": list(self.notices),
        }

    @property
    def columns(self) -> tuple[str, ...]:
        facts = ("Row", "Guess", "Score", f"{self.rules.code_noun.title()}s", "Left")
        return (*facts, "Best", "Luck", "Cost", "Grade") if self.is_judged else facts

    def table_rows(self) -> list[tuple[str, ...]]:
        """The cells under `columns`."""
        return [
            (
                str(number),
                quote(row.guess) if row.illegal else self.rules.as_shown(row.guess),
                "" if row.score is None else self.rules.feedback_rule.write(row.score),
                *row.written_counts,
                row.written_best,
                *row.written_luck_and_cost,
                row.label,
            )[: len(self.columns)]
            for number, row in enumerate(self.rows, 1)
        ]

    def _repr_html_(self) -> str:
        bars = list(zip(self.table_rows(), (row.cost for row in self.rows), strict=True))
        caption = " ".join([self.scores_line, *self.lesson]).strip()
        return html.bar_table(caption, self.columns, bars, full=1, notes=self.summary)

    def __repr__(self) -> str:
        cost, luck = (marked(x, self.proved) for x in (f"{self.cost:.2f}", f"{self.luck:+z.2f}"))
        guesses = counted(self.winning_row or len(self.rows), "guess")
        return (
            f"<Review: {'won' if self.won else 'not won'} in {guesses}, par {self.written_par}, "
            f"cost {cost}, luck {luck}>"
        )


def check_reviewable(rules: Rules) -> None:
    if needs_cpsat(rules):
        raise TooLargeError(f"Reviews and drills take boards of up to {MAX_SIEVED:,} codes.")


def review(
    rules: Rules,
    moves: Sequence[Move],
    control: Control | None = None,
    *,
    secret: str | None = None,
) -> Review:
    """Grade all the moves, even those past the guess limit. They need not end in a win.

    On a list, neither the guesses nor the `secret`, if it has been shown, need be listed.
    """
    check_reviewable(rules)
    from keypeg.coach.grading import grade_game
    from keypeg.coach.word_boards import boards_of_game, is_list_unknown

    played = [move for move in moves if isinstance(move, Row)]
    is_unknown = is_list_unknown(rules, played, secret)
    boards = boards_of_game(rules, played, secret, control) if is_unknown else []
    start, rows, end = grade_game(rules, moves, control, boards)
    graded = Review(rules, start.guesses, rows, end.guesses, start.proved, end.proved)
    if boards:
        notices = tuple(review_notices(rules, boards[-1], played))
        graded = replace(graded, notices=notices, widened=boards[-1])
    return _naming_rarer_words(graded, control) if rules.codes and rules.extra_guesses else graded


def _naming_rarer_words(graded: Review, control: Control | None) -> Review:
    rows, played = [], []
    for number, row in enumerate(graded.rows, 1):
        if row.illegal:
            rows.append(row)
        else:
            played.append(row.played)
            answers = Answers(graded.board_after(number), played, control)
            rows.append(replace(row, rarer=answers.named))
    return replace(graded, rows=tuple(rows))


def _summary(review: Review) -> Iterator[str]:
    par = f"{'' if review.par_proved else 'estimated at '}{review.par:.2f}"
    yield f"{_outcome(review)} Par, the average of perfect play, is {par}."
    if review.rows and review.is_judged:
        yield _choices_and_luck(review)
    if named := [(number, row.rarer) for number, row in enumerate(review.rows, 1) if row.rarer]:
        number, words = named[-1]
        yield rarer_sentence(review.rules, words, number)
    if review.shows_estimates:
        yield 'Figures with ~ or "about" are estimates: an exact search would take too long.'


def _choices_and_luck(review: Review) -> str:
    proved, cost, luck = review.proved, rounded_cost(review.cost), round(review.luck, 2)
    added, amount = hedged(f"{cost:.2f} guesses", proved), hedged(f"{abs(luck):.2f}", proved)
    if proved and not cost:
        added, amount = "nothing", in_guesses(abs(luck), proved)
    fortune = f"good luck saved {amount}" if luck > 0 else f"bad luck added {amount}"
    even = f"luck came out {hedged('even', proved)}"
    return f"The choices added {added} to par, and {fortune if luck else even}."


def _outcome(review: Review) -> str:
    played, needed = len(review.rows), review.winning_row
    noun, found = review.rules.code_noun, broken(review.rules)
    if needed is None:
        to_go = "one more guess" if review.to_go == 1 else f"{review.to_go:.2f} more guesses"
        return (
            f"After {counted(played, 'guess')} the {noun} was not {found}, "
            f"and perfect play would need {hedged(to_go, review.to_go_proved)}."
        )
    extra = f", and {played - needed} more came after" if needed < played else ""
    late = "" if review.won else f" The limit is {review.rules.guesses}, so the game was lost."
    return f"The {noun} was {found} in {counted(needed, 'guess')}{extra}.{late}"


def decisions(
    rules: Rules, rows: Sequence[GradedRow], control: Control | None = None
) -> Iterator[Decision]:
    """Each row's guess in the position in which it was graded, without rows that change nothing."""
    from keypeg.engine.position import Position

    position, earlier = Position(rules, (), control), dict[int, Row]()
    for number, row in enumerate(rows, 1):
        if row.board and row.board is not position.rules:
            position = Position(row.board, [*earlier.values()], control)
        yield Decision(
            position, earlier, row.guess, row.best, row.cost, row.illegal, proved=row.proved
        )
        if not row.illegal:
            earlier = earlier | {number: row.played}
            if row.label != "wasted" or rules.rows_bind_guesses:
                position = position.after(row.played)


class Badge(NamedTuple):
    """What people read beside a row. `look` is the label whose colour it takes."""

    words: str
    look: str


def _badge(review: Review, number: int, move: Decision) -> Badge:
    row, is_win = review.rows[number - 1], number == review.winning_row
    if not review.is_judged:
        return Badge(broken(review.rules) if is_win else f"{row.written_counts[1]} left", "good")
    if is_win and not review.won:
        return Badge("too late", row.label)
    if not is_close_to_best(row.cost) and is_excused(review.rules, review.rows, number, move):
        return Badge("lucky win" if is_win else "last try", "good")
    return Badge("won" if is_win else plain_grade(row.label), row.label)


def _reason(review: Review, number: int, move: Decision) -> str | None:
    from keypeg.coach.grading import known_alternative

    row = review.rows[number - 1]
    if not (row.mistake and review.is_judged):
        return None
    said = [MISTAKES[row.mistake].reason(move)]
    if number == review.winning_row:
        left = f"{row.written_counts[0]} {move.noun}s"
        said.insert(0, f"It won with luck, as {left} were still possible.")
    is_english = review.rules.has_packaged_secrets
    if is_english and not is_close_to_best(row.cost) and (word := known_alternative(move)):
        said.append(
            f"Of the common words, {as_pegs(word)} was nearly as good as {move.drawn_best}."
        )
    return say(*said)


def steps_to_code(move: Decision) -> tuple["Step", ...]:
    """How the earlier rows show the one code that fits them, if that is found in a hint's time."""
    from keypeg.coach.deductions import code_named, deduce

    # Steps number the rows as they come, which would be wrong after an illegal guess.
    if max(move.earlier, default=0) != len(move.earlier):
        return ()
    steps = deduce(move.rules, [*move.earlier.values()], move.position.control)
    return steps if code_named(move.rules, steps) else ()
