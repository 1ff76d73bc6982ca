"""The public functions. Each reads plain strings, then calls what the commands call.

The engine is imported only when it is needed, so that `import keypeg` is quick.
"""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from keypeg.core.checks import check_range, plain
from keypeg.core.errors import IllegalError, MalformedError, TooLargeError
from keypeg.core.rules import GUESSES, Rules, rules_or_preset
from keypeg.core.scores import AnyScore
from keypeg.core.symbols import MAX_CODE_LENGTH
from keypeg.core.tree import Node
from keypeg.engine.heartbeat import ProgressLike, following
from keypeg.files import check_path
from keypeg.game import game_of
from keypeg.reading.codes import parse_guess
from keypeg.reading.elsewhere import allowing, read_answer, read_elsewhere
from keypeg.reading.rows import parse_rows
from keypeg.reading.transcripts import RowLike

if TYPE_CHECKING:
    from distributed import Client

    from keypeg.coach.hints import Hint
    from keypeg.coach.many_reviews import ReviewedGame, ReviewSummary
    from keypeg.coach.puzzles import Puzzle
    from keypeg.coach.review import Review
    from keypeg.core.tree import Value
    from keypeg.engine.solution import Solution
    from keypeg.engine.strategies.strategy import Strategy
    from keypeg.engine.strategies.user_strategy import StrategyFunction


def score(secret: str, guess: str, rules: Rules | str = "standard") -> AnyScore:
    """What the secret gives to the guess: (exact, misplaced), or under `marks` a string."""
    rules = rules_or_preset(rules)
    return rules.score(read_answer(rules, secret), parse_guess(allowing(rules, [guess]), guess))


def possible_codes(rows: Iterable[RowLike] = (), rules: Rules | str = "standard") -> list[str]:
    """The secrets that give every row its score, lowest first, or else the rarer words that do."""
    from keypeg.coach.rarer_words import Answers

    rules = rules_or_preset(rules)
    reading = read_elsewhere(rules, rows)
    answers = Answers(rules, reading.rows)
    for notice in (*reading.notices, *answers.notices):
        warnings.warn(notice, stacklevel=2)
    return answers.candidates.codes()


def hint(
    rows: Iterable[RowLike] = (),
    rules: Rules | str = "standard",
    *,
    strategy: "str | StrategyFunction" = "auto",
    progress: ProgressLike = None,
) -> "Hint":
    """What is still possible, the guess to play next and why, or else how to repair the rows."""
    from keypeg.coach.hints import hint_elsewhere
    from keypeg.coach.rarer_words import Answers

    rules = rules_or_preset(rules)
    reading = read_elsewhere(rules, rows)
    with following(progress) as control:
        advice = hint_elsewhere(Answers(rules, reading.rows, control), _strategy(strategy))
    return replace(advice, notices=(*reading.notices, *advice.notices))


def review(
    rows: Iterable[RowLike],
    rules: Rules | str = "standard",
    *,
    secret: str | None = None,
    progress: ProgressLike = None,
) -> "Review":
    """What each guess of a game cost, and what luck gave. With the `secret`, guesses will do."""
    from keypeg.coach import review as reviews

    rules = rules_or_preset(rules)
    secret = None if secret is None else read_answer(rules, secret)
    reading = read_elsewhere(rules, rows, secret=secret)
    with following(progress) as control:
        graded = reviews.review(rules, reading.rows, control, secret=secret)
    return graded.noting(reading.notices)


def review_games(
    games: "str | Path | Iterable[str | Mapping[str, Any]]",
    rules: Rules | str = "standard",
    *,
    progress: ProgressLike = None,
) -> "Iterator[ReviewedGame]":
    """Review many games as they are asked for, from a file of JSON lines or from dictionaries."""
    from keypeg.coach import many_reviews
    from keypeg.formats.games_file import game_lines

    rules = rules_or_preset(rules)
    if isinstance(games, str | os.PathLike):
        games = game_lines(games)
    elif isinstance(games, Mapping) or not isinstance(games, Iterable):
        raise MalformedError("Games come as a list of dictionaries, or as the path of a file.")

    def reviewed() -> "Iterator[ReviewedGame]":
        with following(progress) as control:
            for game in many_reviews.review_games(rules, games, control):
                with control.resting():
                    yield game

    return reviewed()


def summarize_reviews(games: "Iterable[ReviewedGame]") -> "ReviewSummary":
    """The wins, guesses, mean cost and commonest mistakes of what `review_games` yields."""
    from keypeg.coach.many_reviews import summarize

    return summarize(games)


def position_value(
    rows: Iterable[RowLike] = (),
    rules: Rules | str = "standard",
    *,
    guess: str | None = None,
    guesses_left: int | None = None,
    progress: ProgressLike = None,
) -> "Value":
    """The exact value of a position under perfect play, with `guess` played first if given."""
    from keypeg.engine import values

    rules = rules_or_preset(rules)
    first = None if guess is None else parse_guess(rules, guess)
    if guesses_left is not None:
        guesses_left = check_range("guesses left", guesses_left, GUESSES)
    game = game_of(rules, parse_rows(rules, rows))
    is_won = game.won
    opening = None if is_won else first
    with following(progress) as control:
        found = values.position_value(
            rules,
            game.rows,
            guess=opening,
            guesses_left=guesses_left,
            with_progress=bool(progress),
            control=control,
        )
    if found is None:
        raise TooLargeError("This position is too large for an exact value.")
    if is_won:  # nothing is still needed, and any further guess is one too many
        return replace(found, total=0) if first is None else replace(found, total=1, guess=first)
    return found


def guess_costs(
    rows: Iterable[RowLike] = (), rules: Rules | str = "standard", *, progress: ProgressLike = None
) -> dict[str, float]:
    """What a review would charge for each legal guess after these rows: 0 for a best one."""
    from keypeg.engine import losses

    rules = rules_or_preset(rules)
    played = parse_rows(rules, rows)
    with following(progress) as control:
        return losses.guess_costs(rules, played, control)


def solve(
    rules: Rules | str = "standard",
    strategy: "str | StrategyFunction" = "knuth",
    *,
    opening: str | None = None,
    guesses: int | None = None,
    objective: str = "total",
    jobs: int | None = None,
    checkpoint: str | Path | None = None,
    memory: int | None = None,
    scheduler: "Client | str | None" = None,
    progress: ProgressLike = None,
) -> "Solution":
    """How a strategy fares against every secret. Only `guesses` sets a limit, not the rules.

    For `optimal`, `memory` is the size of the transposition table in megabytes, and `scheduler` is
    a `distributed.Client` or the address of a Dask scheduler.
    """
    from keypeg.engine import solve as solving

    rules = rules_or_preset(rules)
    first = None if opening is None else parse_guess(rules, opening)
    if checkpoint is not None:
        check_path(checkpoint, "checkpoint")
    with following(progress) as control:
        return solving.solve(
            rules,
            _strategy(strategy),
            opening=first,
            limit=guesses,
            objective=objective,
            jobs=jobs,
            checkpoint=checkpoint,
            megabytes=memory,
            cluster=scheduler,
            control=control,
        )


def verify(
    path: "str | Path | Solution | Node",
    rules: Rules | str | None = None,
    *,
    progress: ProgressLike = None,
) -> "Solution":
    """Replay a tree file, a solution or a tree. The error names a secret on which it fails.

    Only a tree takes `rules`. The default is those that it was solved for, or else `standard`.
    """
    from keypeg.engine import solution
    from keypeg.formats.tree_file import TreeFile, checked, read_tree

    if isinstance(path, Node):
        content = checked(TreeFile(rules_or_preset(rules or path.rules or "standard"), path, None))
    elif rules is not None:
        raise IllegalError("A tree file or a solution has its own rules, so give none.")
    elif isinstance(path, solution.Solution):
        content = checked(path.tree_file())
    else:
        content = read_tree(path)
    with following(progress) as control:
        return solution.verify(content.rules, content.tree, content.limit, control)


def puzzle(
    rules: Rules | str = "standard", *, level: str = "medium", seed: int | None = None
) -> "Puzzle":
    """Scored rows that leave exactly one code, with no row to spare."""
    from keypeg.coach.puzzles import puzzles

    try:
        rng = Random(plain(seed))
    except TypeError:
        raise MalformedError("A seed is an integer, as 1.") from None
    return next(puzzles(rules_or_preset(rules), level, rng))


def read_codes(path: str | Path, pegs: int | None = None) -> list[str]:
    """The codes or words that a file lists, for `Rules.vary(codes=...)` or `extra_guesses`.

    `pegs` is the length to take from a file that has words of many lengths.
    """
    from keypeg.reading.lists import Wanted, read_code_file

    length = None if pegs is None else check_range("pegs", pegs, range(1, MAX_CODE_LENGTH + 1))
    codes, notices = read_code_file(path, Wanted(length, option="pegs"))
    for notice in notices:
        warnings.warn(notice, stacklevel=2)
    return codes


def _strategy(given: "str | StrategyFunction") -> "str | Strategy":
    """A string is only ever a name: the library loads no file."""
    from keypeg.engine.strategies.user_strategy import UserStrategy

    return UserStrategy(given) if callable(given) else given
