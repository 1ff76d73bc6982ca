"""Drills: positions in which a kind of mistake is tempting."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from keypeg.coach.graded_row import is_close_to_best
from keypeg.coach.grading import Assessment, QuickGrader, assess
from keypeg.coach.mistakes import Decision, kind_of_mistake, rows_that_rule_out
from keypeg.coach.review import steps_to_code
from keypeg.coach.word_boards import board_for
from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.control import Control
from keypeg.engine.position import Position
from keypeg.game import game_of

# The kinds that new drills are made for, with the plainest first.
KINDS = ("ruled-out", "inconsistent", "few-colors", "missed-chance", "missed-win", "weak")
# With more codes than this, a person can reason about little, and grading is slow. Of a list,
# they must also think of the words.
_MOST_CODES, _MOST_WORDS = 200, 25
# A game takes longer to make up on a board with more secrets, so fewer games are tried there.
_MOST_GAMES, _FEWEST_GAMES, _SECRETS_IN_ALL_GAMES = 30, 3, 400_000
# The tempting guesses of a position are made from this many of its codes.
_CODES_VARIED = 4
# A trap is avoidable if this many steps find the code, or this many rows rule the colour out.
_MOST_STEPS, _MOST_ROWS = 10, 2


@dataclass(frozen=True)
class Drill:
    """`trap` is a guess that makes a mistake of this `kind` after the rows."""

    rules: Rules
    rows: tuple[Row, ...]
    kind: str
    trap: str

    def assess(self, guess: str, control: Control | None) -> Assessment:
        """As a review does, which blames nobody for not knowing the packaged secrets."""
        board, rows = self.rules, self.rows
        if board.has_packaged_secrets:
            board = board_for(board, rows, guess, control)
        return assess(Position(board, rows, control), dict(enumerate(rows, 1)), guess)


def new_drill(rules: Rules, kind: str, rng: Random, control: Control | None) -> Drill:
    """A drill from a made-up game. It is of another kind if these rules seldom allow this one."""
    start, second_choices = Position(rules, (), control), []
    games = min(max(_SECRETS_IN_ALL_GAMES // rules.secret_count, _FEWEST_GAMES), _MOST_GAMES)
    for _ in range(games):
        for drill in _likely_drills(start, rng):
            if drill.kind == kind:
                trap = drill.assess(drill.trap, control)
                if _is_confirmed(drill, trap) and _is_avoidable(kind, trap.move):
                    return drill
            second_choices.append(drill)
    for drill in second_choices:
        if _is_confirmed(drill, drill.assess(drill.trap, control)):
            return drill
    raise NoAnswerError("This board leaves too little to get wrong. Try a drill on a larger one.")


def _is_confirmed(drill: Drill, trap: Assessment) -> bool:
    """Traps are found by estimated costs, and have to stand up to the grading of a review."""
    return not is_close_to_best(trap.move.cost) and trap.mistake == drill.kind


def _is_avoidable(kind: str, move: Decision) -> bool:
    """A person must be able to avoid the trap, without a long chain of reasoning."""
    if kind == "missed-win":
        return 0 < len(steps_to_code(move)) <= _MOST_STEPS
    if kind == "ruled-out":
        colors = move.ruled_out(move.guess)
        return any(len(rows_that_rule_out(move, color)) <= _MOST_ROWS for color in colors)
    # The advice to fit every row would be no help where the best guess does not.
    return kind != "inconsistent" or move.can_win(move.best)


def _likely_drills(position: Position, rng: Random) -> Iterator[Drill]:
    """Play a game as a careful person might, and look for traps in each of its positions."""
    rules, secret = position.rules, position.random_code(rng)
    grader = QuickGrader(position)
    while (guess := position.random_code(rng)) != secret:
        position.control.check()
        position = position.after(Row(guess, rules.score(secret, guess)))
        if position.estimate > (_MOST_WORDS if rules.codes else _MOST_CODES):
            continue
        before, earlier = grader.evaluate(position), dict(enumerate(position.rows, 1))
        traps: dict[str, str] = {}  # one of each kind
        for trap in _tempting_guesses(position, rng):
            cost = grader.cost(position, before, trap).guesses
            if not is_close_to_best(cost):
                kind = kind_of_mistake(Decision(position, earlier, trap, before.best, cost))
                traps.setdefault(kind, trap)
        yield from (Drill(rules, position.rows, kind, trap) for kind, trap in traps.items())


def _tempting_guesses(position: Position, rng: Random) -> list[str]:
    """Legal new guesses that look right: codes that fit, and those with a small change."""
    rules, played = position.rules, [row.guess for row in position.rows]
    codes = [position.random_code(rng) for _ in range(_CODES_VARIED)]
    if rules.hard:
        return codes
    if rules.codes:  # a changed word is seldom a word, but one that fitted a row ago looks right
        earlier = Position(rules, position.rows[:-1], position.control)
        near_misses = [earlier.random_code(rng) for _ in codes]
    else:
        near_misses = [
            changed
            for code in (*codes, played[-1])
            for changed in _small_changes(code, rng.choice(played), rng)
        ]
    guesses = dict.fromkeys([*codes, *near_misses])
    new = (guess for guess in guesses if guess in rules.guess_space and guess not in played)
    return [guess for guess in new if not game_of(rules, position.rows).hard_objection(guess)]


def _small_changes(code: str, other: str, rng: Random) -> Iterator[str]:
    """The code with two pegs exchanged, and the code with a peg taken from another one."""
    first, second = rng.randrange(len(code)), rng.randrange(len(code))
    pegs = list(code)
    pegs[first], pegs[second] = pegs[second], pegs[first]
    yield "".join(pegs)
    yield code[:first] + other[second] + code[first + 1 :]
