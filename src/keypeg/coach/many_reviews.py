"""Reviewing many games, and summing up their wins, guesses, costs and mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sized
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from keypeg.coach.mistakes import MISTAKES
from keypeg.coach.review import Review, check_reviewable, review
from keypeg.coach.wording import marked
from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.rules import Rules
from keypeg.core.text import counted
from keypeg.engine.control import Control, Progress, StoppedError
from keypeg.formats import html
from keypeg.formats.games_file import other_keys, read_moves, read_record, read_rules, read_secret


@dataclass(frozen=True)
class ReviewedGame:
    """One game of many: its `review`, or else the `error` that kept it from having one.

    `line` is its number in the input, and `extra` holds its other keys, such as an id.
    """

    line: int
    review: Review | None
    error: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        if self.review is None:
            return {**self.extra, "error": {"line": self.line, "message": self.error}}
        # Only a line that has failed may have the key by which readers know that.
        extra = {key: value for key, value in self.extra.items() if key != "error"}
        return extra | self.review.grades_to_json()


def review_games(rules: Rules, games: Iterable[object], control: Control) -> Iterator[ReviewedGame]:
    """Each game is a mapping or a line of JSON. Blank lines are counted, but yield nothing."""
    check_reviewable(rules)
    total = len(games) if isinstance(games, Sized) else 0
    # A review reports no progress of its own, so that the count of games is all that is shown.
    quiet = replace(control, on_progress=lambda _: None)
    for line, game in enumerate(control.checking(games), 1):
        if not (isinstance(game, str) and not game.strip("\ufeff\x1a \t\r\n")):
            yield _review_game(rules, line, game, quiet)
        control.on_progress(Progress(line, total))


def _review_game(rules: Rules, line: int, game: object, control: Control) -> ReviewedGame:
    extra: dict[str, Any] = {}
    try:
        record = read_record(game)
        extra = other_keys(record)
        rules = read_rules(rules, record.get("rules"))
        secret = read_secret(rules, record)
        moves, notices = read_moves(rules, record, secret)
        graded = review(rules, moves, control, secret=secret)
    except StoppedError:
        raise
    except KeypegError as error:
        return ReviewedGame(line, None, str(error), extra)
    return ReviewedGame(line, graded.noting(notices), None, extra)


@dataclass(frozen=True)
class Mistake:
    """A kind of mistake, how many rows made it, and what they cost in all.

    `line` and `row` say where the costliest of them is.
    """

    kind: str
    name: str
    count: int
    cost: float
    line: int
    row: int


@dataclass(frozen=True, repr=False)
class ReviewSummary:
    """`games` counts the games that were graded, and `errors` those that could not be.

    `distribution` counts the games won in 1, 2, ... guesses. `guesses` and `cost` are sums over
    all the games, won or not. If their rules differ, `par` is the mean over the games.
    """

    games: int
    errors: int
    guesses: int
    cost: float
    distribution: tuple[int, ...]
    mistakes: tuple[Mistake, ...]
    par: float | None
    par_proved: bool
    proved: bool

    @property
    def won(self) -> int:
        return sum(self.distribution)

    @property
    def average(self) -> float | None:
        """The guesses that a win took on average, or None if no game was won."""
        needed = sum(guesses * games for guesses, games in enumerate(self.distribution, 1))
        return needed / self.won if self.won else None

    @property
    def average_cost(self) -> float | None:
        """What the choices of a game cost on average, or None if there were no games."""
        return self.cost / self.games if self.games else None

    def to_json(self) -> dict[str, Any]:
        derived = {name: getattr(self, name) for name in ("won", "average", "average_cost")}
        lists = {"distribution": list(self.distribution), "mistakes": [*map(asdict, self.mistakes)]}
        return vars(self) | derived | lists

    def __repr__(self) -> str:
        return f"<ReviewSummary: {self._headline()}>"

    def _repr_html_(self) -> str:
        bars = [
            ((each.name, f"{each.count:,}", marked(f"{each.cost:.2f}", self.proved)), each.count)
            for each in self.mistakes
        ]
        return html.bar_table(self._headline(), ("Mistake", "Times", "Cost"), bars)

    def _headline(self) -> str:
        figures = [f"{self.won:,} of {counted(self.games, 'game')} won"]
        if self.average is not None:
            figures[0] += f" in {self.average:.2f} guesses"
        if self.average_cost is not None:
            figures.append("mean cost " + marked(f"{self.average_cost:.2f}", self.proved))
        return ", ".join(figures + [counted(self.errors, "error")] * bool(self.errors))


def summarize(games: Iterable[ReviewedGame]) -> ReviewSummary:
    """Take the games one at a time, so that any number of them needs the same memory."""
    graded = errors = guesses = 0
    cost, par_proved, proved = 0.0, True, True
    pars: Counter[float] = Counter()
    names: dict[str, str] = {}
    wins: Counter[int] = Counter()
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    for game in games:
        if not isinstance(game, ReviewedGame):
            raise MalformedError("A summary is made from what review_games yields.")
        if (review := game.review) is None:
            errors += 1
            continue
        graded, guesses = graded + 1, guesses + len(review.rows)
        cost, proved = cost + review.cost, proved and review.proved
        pars[review.par] += 1
        par_proved = par_proved and review.par_proved
        if review.won and review.winning_row:
            wins[review.winning_row] += 1
        for number, row in enumerate(review.rows, 1):
            if row.mistake:
                if row.mistake not in names:
                    names[row.mistake] = MISTAKES[row.mistake].worded(review.rules).name
                tallies[row.mistake].add(row.cost, game.line, number)
    distribution = tuple(wins[needed] for needed in range(1, max(wins, default=0) + 1))
    mistakes = [
        Mistake(kind, names[kind], t.count, t.cost, *t.where) for kind, t in tallies.items()
    ]
    mistakes.sort(key=lambda mistake: (-mistake.count, -mistake.cost))
    par = sum(each * (count / graded) for each, count in pars.items()) if pars else None
    return ReviewSummary(
        graded, errors, guesses, cost, distribution, tuple(mistakes), par, par_proved, proved
    )


@dataclass
class _Tally:
    count: int = 0
    cost: float = 0.0
    most: float = 0.0
    where: tuple[int, int] = (0, 0)

    def add(self, cost: float, line: int, row: int) -> None:
        self.count, self.cost = self.count + 1, self.cost + cost
        if cost > self.most:
            self.most, self.where = cost, (line, row)
