"""A game as the codebreaker knows it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from keypeg.core.errors import IllegalError
from keypeg.core.rules import STANDARD, Rules, rules_or_preset
from keypeg.core.scores import IllegalGuess, Move, Row
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import counted
from keypeg.reading.codes import parse_guess
from keypeg.reading.rows import parse_rows
from keypeg.reading.scores import ScoreLike, parse_score
from keypeg.reading.transcripts import RowLike, naming


@dataclass(frozen=True)
class Game:
    """Rules and scored rows, with no secret. A move returns a new game. Rows count from 1."""

    rules: Rules
    rows: tuple[Row, ...]

    def __init__(self, rules: Rules | str = STANDARD, rows: Iterable[RowLike] = ()) -> None:
        rules = rules_or_preset(rules)
        vars(self).update(rules=rules, rows=parse_rows(rules, rows))

    @property
    def won(self) -> bool:
        return any(row.score == self.rules.feedback_rule.win for row in self.rows)

    @property
    def guesses_left(self) -> int:
        return max(0, self.rules.guesses - len(self.rows))

    @property
    def over(self) -> bool:
        return self.won or not self.guesses_left

    def check_guess(self, guess: str) -> str:
        """Return the guess in its standard spelling, or raise if it may not be played now."""
        if self.over:
            raise IllegalError("The game is over.")
        guess = parse_guess(self.rules, guess)
        scored = self.rules.as_scored(guess)
        for number, row in enumerate(self.rows, 1):
            if self.rules.as_scored(row.guess) == scored:
                same = "" if row.guess == guess else f"counts as {scored}, which"
                refusal = f"was already played in row {number}. Try another."
                raise IllegalError(say(as_pegs(guess), same, refusal))
        self.check_hard(guess)
        return guess

    def check_hard(self, guess: str) -> None:
        """In hard play of either kind, raise if the rows forbid the guess."""
        if not (objection := self.hard_objection(guess)):
            return
        if self.rules.wordle_hard:
            raise IllegalError(say("In hard mode you keep what you find.", objection))
        refusal = say("In hard play a guess must fit every row.", objection)
        if self.rules.feedback == "marks" and not self._unused_find(guess):
            raise IllegalError(
                say(refusal, "Wordle's hard mode would allow it."),
                at_a_terminal="For that, give --wordle-hard in place of --hard.",
            )
        raise IllegalError(refusal)

    def hard_objection(self, guess: str) -> str | None:
        """A sentence on why the rows forbid the guess, if they do under these rules."""
        if self.rules.hard:
            return self.objection(guess)
        return self._unused_find(guess) if self.rules.wordle_hard else None

    def _unused_find(self, guess: str) -> str | None:
        """A sentence on a revealed peg that the guess does not use. Exact ones come first."""
        scored = self.rules.as_scored(guess)
        shown = {number: self.rules.revealed_by(row) for number, row in enumerate(self.rows, 1)}
        for number, revealed in shown.items():
            for place in revealed.moved_in(scored):
                peg = self._named(revealed.places[place])
                return say(f"The {peg} must stay in place {place + 1}, as in row {number}.")
        for number, revealed in shown.items():
            for symbol in revealed.missing_from(scored):
                peg, copies = self._named(symbol), revealed.copies[symbol]
                often = {1: "", 2: " twice"}.get(copies, f" {copies} times")
                return say(f"The {peg} must be used{often}, as in row {number}.")
        return None

    def _named(self, symbol: str) -> str:
        """As `letter A`. A capital keeps "a" from being misread."""
        noun = self.rules.symbol_noun
        name = self.rules.alphabet.capital(symbol) if noun == "letter" else symbol
        return f"{noun} {as_pegs(symbol, name)}"

    def objection(self, code: str) -> str | None:
        """A sentence on the first row that would be wrong if `code` were the secret, if any."""
        for number, truth in self.broken_rows(code).items():
            would, did = (self.rules.as_keys(row.score) for row in (truth, self.rows[number - 1]))
            return say(
                f"{as_pegs(code)} breaks row {number}:",
                f"it would give {as_pegs(truth.guess)} a score of {would}, not {did}.",
            )
        return None

    def play(self, guess: str, score: ScoreLike) -> "Game":
        guess = self.check_guess(guess)
        row = Row(guess, parse_score(self.rules, score, guess))
        return game_of(self.rules, (*self.rows, row))

    def fix(self, row: int, score: ScoreLike) -> "Game":
        """Change one row's score. A winning score ends the game at that row."""
        check_row_number(row, len(self.rows))
        guess = self.rows[row - 1].guess
        fixed = Row(guess, parse_score(self.rules, score, guess))
        later = () if fixed.score == self.rules.feedback_rule.win else self.rows[row:]
        return game_of(self.rules, (*self.rows[: row - 1], fixed, *later))

    def undo(self) -> "Game":
        if not self.rows:
            raise IllegalError("There is no row to undo.")
        return game_of(self.rules, self.rows[:-1])

    def may_be_secret(self, code: str) -> bool:
        """Where guesses have looser rules than secrets, a code can fit every row and not be one."""
        return code in self.rules.secret_space and not self.broken_rows(code)

    def broken_rows(self, code: str) -> dict[int, Row]:
        """The rows that would be wrong if `code` were the secret, each with its true score."""
        truths = (Row(guess, self.rules.score(code, guess)) for guess, _ in self.rows)
        return {n: truth for n, truth in enumerate(truths, 1) if truth != self.rows[n - 1]}


def game_of(rules: Rules, rows: tuple[Row, ...]) -> Game:
    """A game from rows that have been checked before, without the cost of checking them again."""
    game = object.__new__(Game)
    vars(game).update(rules=rules, rows=rows)
    return game


def check_hard_play(rules: Rules, rows: Sequence[Row]) -> None:
    """In hard play, raise at the first guess that the rows before it forbid."""
    for before, row in enumerate(rows if rules.rows_bind_guesses else ()):
        with naming(f"Row {before + 1}"):
            game_of(rules, tuple(rows[:before])).check_hard(row.guess)


def held_to_hard_play(rules: Rules, earlier: Sequence[Move], move: Move) -> Move:
    """In hard play, a move that the legal rows before it forbid becomes an illegal guess."""
    if isinstance(move, Row) and rules.rows_bind_guesses:
        for number, row in enumerate(earlier, 1):
            if isinstance(row, Row) and game_of(rules, (row,)).hard_objection(move.guess):
                fault = f"fit row {number}" if rules.hard else f"keep what row {number} found"
                return IllegalGuess(
                    move.guess, f"{move.guess} does not {fault}, as hard play asks."
                )
    return move


def is_truly_won(game: Game) -> bool:
    """Whether the last row wins with a code that fits all the rows before it."""
    return game.won and not game.broken_rows(game.rows[-1].guess)


def check_row_number(number: int, rows: int) -> None:
    if number not in range(1, rows + 1):
        raise IllegalError(f"There is no row {number!r}: {counted(rows, 'row')} so far.")
