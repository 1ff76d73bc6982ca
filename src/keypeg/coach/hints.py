"""A hint: what is still possible, the guess to play next, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from keypeg.coach.prospects import Prospect, prospect
from keypeg.coach.reasons import explain
from keypeg.coach.repairs import Contradiction, Repair, diagnose
from keypeg.core.rules import Rules
from keypeg.core.scores import Row, score_to_json
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.engine.moves import check_playable, choose_in
from keypeg.engine.strategies.base import LAST_GUESS, RUNNERS_UP, Choice, Strategy
from keypeg.engine.strategies.registry import strategy_named

if TYPE_CHECKING:
    from keypeg.coach.deductions import Step
    from keypeg.engine.position import Position

FEW_CODES = 20


@dataclass(frozen=True, repr=False)
class Hint:
    """The guess to play next and why, or else the contradiction in the rows.

    Where the codes are too many to count, `possible` is None and `possible_estimate` estimates it.
    `codes` lists them when they are few. Unless `listed`, the figures of the prospects come from a
    sample. On a contradiction there is no guess.
    """

    rules: Rules
    strategy: str
    possible: int | None
    possible_estimate: int
    guess: str | None = None
    method: str | None = None
    proved: bool = False
    estimated: bool = False
    listed: bool = True
    codes: tuple[str, ...] = ()
    prospect: Prospect | None = None
    runners_up: tuple[Prospect, ...] = ()
    reasons: tuple[str, ...] = ()
    contradiction: Contradiction | None = None
    rows: tuple[Row, ...] = ()
    notices: tuple[str, ...] = ()  # about how the rows were read

    @property
    def repairs(self) -> tuple[Repair, ...]:
        return self.contradiction.repairs if self.contradiction else ()

    @cached_property
    def steps(self) -> "tuple[Step, ...]":
        """What follows from the rows, step by step. It is worked out when it is first asked for."""
        from keypeg.coach.deductions import deduce, main_steps

        steps = () if self.guess is None else deduce(self.rules, self.rows)
        return main_steps(self.rules, steps) if self.possible == 1 else steps

    def __repr__(self) -> str:
        if self.guess is None:
            return f"<Hint: no code fits, with {counted(len(self.repairs), 'repair')}>"
        codes = "about " * (self.possible is None) + counted(self.possible_estimate, "code")
        return f"<Hint: {self.guess} for {codes}, {'' if self.proved else 'not '}proved best>"

    def to_json(self) -> dict[str, Any]:
        plain = ("possible", "guess", "strategy", "method", "proved", "estimated")
        data = {name: getattr(self, name) for name in plain}
        data |= {"possible_estimate": self.possible_estimate, "rules": self.rules.to_json()}
        data["codes"] = list(self.codes)
        data["runners_up"] = [runner.to_json() for runner in self.runners_up]
        data["reasons"] = list(self.reasons)
        data["steps"] = [step.to_json() for step in self.steps]
        data["rows"] = [
            {"guess": guess, "score": score_to_json(score)} for guess, score in self.rows
        ]
        data["notices"] = list(self.notices)
        return data | (self.contradiction.to_json() if self.contradiction else {})


def hint(
    rules: Rules,
    rows: Sequence[Row],
    strategy: str | Strategy = "auto",
    *,
    control: Control | None = None,
) -> Hint:
    """Advise a guess within the rules' guess limit. Once that is used up, assume no limit."""
    from keypeg.engine.position import Position

    adviser = strategy_named(strategy, for_hints=True)
    strategy = adviser.name
    check_playable(rules, adviser, rows)
    position = Position(rules, rows, control)
    guesses_left = rules.guesses - len(position.rows)
    choice = choose_in(position, adviser, guesses_left if guesses_left > 0 else None)
    if choice is None:
        contradiction = diagnose(rules, rows, control)
        reasons = contradiction.sentences if contradiction else ()
        return Hint(
            rules, strategy, 0, 0, reasons=reasons, contradiction=contradiction, rows=tuple(rows)
        )
    chosen = prospect(position, choice.guess)
    is_few = position.count is not None and position.count <= FEW_CODES
    return Hint(
        rules,
        strategy,
        position.count,
        position.estimate,
        choice.guess,
        choice.method,
        choice.proved,
        estimated=choice.estimated or not position.candidates.complete,
        listed=position.candidates.complete,
        codes=tuple(position.codes()) if is_few else (),
        prospect=chosen,
        runners_up=_runners_up(position, choice),
        reasons=tuple(explain(position, rows, choice, chosen)),
        rows=tuple(rows),
    )


def _runners_up(position: "Position", choice: Choice) -> tuple[Prospect, ...]:
    from keypeg.engine.strategies.shortlist import quick_ranking

    guesses: Sequence[str] | None = choice.runners_up
    if guesses is None:
        must_win = choice.method == LAST_GUESS or position.count in (1, 2)
        guesses = quick_ranking(position, 1 + RUNNERS_UP, possible_only=must_win)
    others = (prospect(position, guess) for guess in guesses if guess != choice.guess)
    return tuple(other for other in others if other.scores > 1)[:RUNNERS_UP]
