"""The computer as codebreaker and as codemaker.

In both roles it is given a `Game`, which holds no secret, so it cannot peek.
"""

from datetime import date
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row
from keypeg.engine.control import Control
from keypeg.engine.limits import MAX_LISTED
from keypeg.engine.strategies.registry import STRATEGIES, choose
from keypeg.game import Game, game_of
from keypeg.history.records import Daily

if TYPE_CHECKING:
    from keypeg.coach.rarer_words import Answers


class Disguise(NamedTuple):
    """A renaming of colours and places, so that the computer's lines cannot be learned by heart."""

    symbols: str
    renamed: str
    places: tuple[int, ...]

    @classmethod
    def none(cls, rules: Rules) -> "Disguise":
        return cls(rules.symbols, rules.symbols, tuple(range(rules.pegs)))

    @classmethod
    def draw(cls, rules: Rules, rng: Random) -> "Disguise":
        """Swap only colours and places that are interchangeable, so that play is no worse."""
        places, renamed = list(range(rules.pegs)), rules.symbols
        if rules.symmetry.places:
            rng.shuffle(places)
        if rules.symmetry.colors:
            renamed = "".join(rng.sample(rules.symbols, rules.colors))
        return cls(rules.symbols, renamed, tuple(places))

    def put_on(self, code: str) -> str:
        renamed = code.translate(str.maketrans(self.symbols, self.renamed))
        return "".join(renamed[place] for place in self.places)

    def take_off(self, code: str) -> str:
        renamed = code.translate(str.maketrans(self.renamed, self.symbols))
        return "".join(peg for _, peg in sorted(zip(self.places, renamed, strict=True)))


def loaded_strategy(stored: str) -> str:
    """A stored name may be a file's. It gives way to `auto` unless the command line loaded it."""
    return stored if stored in STRATEGIES else "auto"


def computer_guess(game: Game, strategy: str, seed: int, control: Control | None) -> str | None:
    """The next guess, or None if no code fits the rows. The same seed plays the same game."""
    strategy = loaded_strategy(strategy)
    disguise = Disguise.none(game.rules)
    if STRATEGIES[strategy].plays_in_disguise:
        disguise = Disguise.draw(game.rules, Random(seed))
    rows = [Row(disguise.take_off(guess), score) for guess, score in game.rows]
    rng = Random(f"{seed} {len(rows)}")
    choice = choose(
        game.rules, rows, strategy, guesses_left=game.guesses_left, rng=rng, control=control
    )
    if choice and game.rules.has_packaged_secrets:
        from keypeg.coach.word_choice import familiar_choice
        from keypeg.engine.position import Position

        choice = familiar_choice(Position(game.rules, rows, control), choice, game.guesses_left)
    return disguise.put_on(choice.guess) if choice else None


def rarer_guess(game: Game, answers: "Answers", seed: int, control: Control | None) -> str | None:
    """The next guess once no secret fits, but other legal words do. The likeliest comes first."""
    if game.guesses_left == 1 or len(answers.rarer) <= 2:
        return answers.rarer[0]
    return computer_guess(game_of(answers.candidates.rules, game.rows), "auto", seed, control)


def daily_secret(day: date, daily: Daily = Daily.CODE) -> str:
    """The day's code. It comes from a hash, which is the same on every platform and version."""
    from hashlib import sha256

    def digest(text: str) -> bytes:
        return sha256(f"keypeg {text}".encode()).digest()

    rules = daily.rules
    if rules.codes:  # the list is shuffled and dealt out, so that no word comes again for years
        deal, place = divmod(day.toordinal(), len(rules.codes))
        return sorted(rules.codes, key=lambda code: digest(f"{daily.prefix}{deal} {code}"))[place]
    pegs = digest(daily.key(day))[: rules.pegs]
    return "".join(rules.symbols[byte % rules.colors] for byte in pegs)


def check_evil_board(rules: Rules) -> None:
    if rules.secret_count > MAX_LISTED:
        raise TooLargeError(
            f"This board is too large for the evil codemaker, who must keep every code in mind: "
            f"it has {rules.secret_count:,} and the limit is {MAX_LISTED:,}."
        )


def evil_score(game: Game, guess: str, control: Control | None) -> AnyScore:
    """The score that leaves the most codes. A tie goes to fewer key pegs, and never to the win."""
    from keypeg.engine.position import Position

    parts = Position(game.rules, game.rows, control).split(guess)
    win = game.rules.feedback_rule.win
    return min(
        parts, key=lambda score: (score == win, -parts[score], score.exact + score.misplaced, score)
    )


def evil_secret(game: Game, rng: Random, control: Control | None) -> str:
    """A code that the evil codemaker could have had all along."""
    from keypeg.engine.position import Position

    return rng.choice(Position(game.rules, game.rows, control).codes(limit=10_000))
