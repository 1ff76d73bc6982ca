"""The kinds of mistake: how each is recognised, and how it is explained.

On a list, a player is held only to what the rows show, and not to which words the list has.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from statistics import mode
from typing import TYPE_CHECKING, NamedTuple

from keypeg.coach.deductions import at_a_glance, unheeded_mark
from keypeg.coach.deductions.phrases import Words, spelled_out
from keypeg.coach.prospects import merit, prospect
from keypeg.coach.wording import broken, peg_name, probably, rows_named
from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import listed, quote
from keypeg.engine.candidates.pattern import Pattern
from keypeg.engine.limits import MAX_LISTED

if TYPE_CHECKING:
    from keypeg.coach.deductions.knowledge import Knowledge
    from keypeg.engine.position import Position


# Among more codes than this, the chance of winning at once is too small to be the point.
_FEW_CODES = 20
# In guesses. A smaller cost has no cause that is worth a reproach.
_LEAST_COST_EXPLAINED, _LEAST_EXPLAINED_ON_A_LIST = 0.01, 0.05


class Decision:
    """A guess in its position, with the best guess there and what the choice cost.

    `earlier` has the legal rows before the guess, by their numbers in the game. `objection` is the
    reason why the rules forbid the guess, if they do. Unless `proved`, the best guess or the cost
    is an estimate.
    """

    def __init__(
        self,
        position: "Position",
        earlier: Mapping[int, Row],
        guess: str,
        best: str,
        cost: float,
        objection: str | None = None,
        *,
        proved: bool = False,
    ) -> None:
        self.position, self.rules, self.earlier = position, position.rules, earlier
        self.guess, self.best, self.cost, self.objection = guess, best, cost, objection
        self.proved, self.noun = proved, position.rules.code_noun
        # On a small board, the possible codes as one text answer most questions quickest.
        self._in_symbols = self.rules.alphabet.in_symbols
        codes = position.codes() if position.matrix and earlier else []
        self._codes = "\n".join(map(self._in_symbols, codes) if self.rules.spellings else codes)
        self._played = self._in_symbols("".join([row.guess for row in earlier.values()]))

    @property
    def drawn_guess(self) -> str:
        return as_pegs(self.guess)

    @property
    def drawn_best(self) -> str:
        return as_pegs(self.best)

    @cached_property
    def shown(self) -> "Knowledge":
        """What the rows show, without the help of a list."""
        return at_a_glance(self.rules, [*self.earlier.values()], self.position.control)

    def winning_row(self) -> int | None:
        win = self.rules.feedback_rule.win
        for number, row in self.earlier.items():
            if row.score == win:
                return number
        return None

    def repeated_row(self) -> int | None:
        as_scored = self.rules.as_scored
        guess = as_scored(self.guess)
        for number, row in self.earlier.items():
            if as_scored(row.guess) == guess:
                return number
        return None

    def broken_row(self, guess: str) -> int | None:
        """The first row that would have had another score if the guess were the code."""
        score = self.rules.score
        return next((n for n, row in self.earlier.items() if score(guess, row[0]) != row[1]), None)

    def can_win(self, guess: str) -> bool:
        if self._codes:
            return self._in_symbols(guess) in self._codes
        return guess in self.rules.secret_space and not self.broken_row(guess)

    def is_rarer(self, guess: str) -> bool:
        """Whether only the list of secrets rules the guess out."""
        return bool(self.rules.codes) and not (self.broken_row(guess) or self.can_win(guess))

    def merit_of(self, guess: str) -> str:
        return merit(self.position, prospect(self.position, guess))

    def ruled_out(self, symbols: Iterable[str]) -> list[str]:
        """Those of the symbols that no possible code has, not counting blanks and mere holes."""
        colors = self.rules.secret_symbols
        if self._codes:
            unseen = [s for s in symbols if s not in self._codes and s in colors]
            return [s for s in unseen if not (self.rules.codes and self.shown.most[s])]
        if not self.earlier:
            return []
        sample = self.position.candidates.codes
        unseen = [s for s in symbols if s in colors and colors.index(s) not in sample]
        return [symbol for symbol in unseen if _rules_out(self.position, symbol)]

    def new_colors(self, guess: str) -> set[str]:
        """The colours of the guess that no earlier row has."""
        colors = self.rules.secret_symbols
        return {peg for peg in self._in_symbols(guess) if peg not in self._played and peg in colors}


class MistakeKind(NamedTuple):
    """`applies` is asked of every guess that cost something, so it has to be quick.

    `explain` is called only when a reason is wanted, and gives sentences that are true of that
    guess. `fault` is true of every guess of the kind, and follows "Row 2" or "Rows 2 and 3 each".
    The texts hold `{symbol}`, `{code}` and `{broken}` for the board's own terms, and `{probably}`
    in a fault that is a judgement and not a fact. `worded` fills them in.
    """

    name: str
    applies: Callable[[Decision], object]
    explain: Callable[[Decision], str]
    fault: str
    advice: str

    def reason(self, move: Decision) -> str:
        least = _LEAST_EXPLAINED_ON_A_LIST if move.rules.codes else _LEAST_COST_EXPLAINED
        return say((_near_tie if move.cost < least else self.explain)(move))

    def worded(self, *boards: Rules, proved: bool = True) -> "MistakeKind":
        """The kind in terms of colours, digits or letters, whichever most of the boards have."""
        noun = mode(rules.symbol_noun for rules in boards)
        rules = next(each for each in boards if each.symbol_noun == noun)
        worded = partial(rules.secret_space.worded, broken=broken(rules), probably=probably(proved))
        name, fault, advice = map(worded, (self.name, self.fault, self.advice))
        return self._replace(name=name, fault=fault, advice=advice)


def kind_of_mistake(move: Decision) -> str:
    """The key in `MISTAKES` for a guess that cost something."""
    for key, kind in MISTAKES.items():
        if kind.applies(move):
            return key
    raise AssertionError("The last kind applies to every guess.")


def rows_that_rule_out(move: Decision, symbol: str) -> list[int]:
    """One row if one is enough, and otherwise a set of rows of which none can be spared."""
    from keypeg.engine.position import Position

    def suffice(numbers: Sequence[int]) -> bool:
        rows = [move.earlier[number] for number in numbers]
        return _rules_out(Position(move.rules, rows, move.position.control), symbol)

    needed = next(([number] for number in move.earlier if suffice([number])), list(move.earlier))
    for number in needed[::-1]:
        if suffice(fewer := [other for other in needed if other != number]):
            needed = fewer
    return needed


def _rules_out(position: "Position", symbol: str) -> bool:
    """Whether no possible code has the symbol. It is false if a quick search cannot tell."""
    from keypeg.engine.candidates.fitting import FeasibilityCheck

    rules = position.rules
    if rules.codes:
        return not at_a_glance(rules, position.rows, position.control).most[symbol]
    if rules.secret_count <= MAX_LISTED:
        return rules.symbols.index(symbol) not in position.candidates.codes
    check = FeasibilityCheck(rules, position.rows, position.control, quick=True)
    try:
        return check.find(Pattern.having(rules, symbol)) is None
    except TooLargeError:
        return False


# How each kind is recognised


def _plays_a_ruled_out_color(move: Decision) -> bool:
    """The best guess may use such a colour too, to fill places that it does not want to test."""
    as_scored = move.rules.as_scored
    pegs = len(move.ruled_out(as_scored(move.guess)))
    if not pegs:
        return False
    in_the_best = len(move.ruled_out(as_scored(move.best)))
    # A word takes such letters along with those that it tests, which no advice can prevent.
    return not in_the_best if move.rules.codes else pegs > in_the_best


def _misses_the_code(move: Decision) -> bool:
    if move.position.count != 1:
        return False
    return not move.rules.codes or len(move.shown.settled) == move.rules.pegs


def _tells_nothing(move: Decision) -> bool:
    if move.cost < 1 or len(move.position.split(move.guess)) > 1:
        return False
    return not move.rules.codes or all(
        move.shown.settled.get(place) == peg or not move.shown.most.get(peg)
        for place, peg in enumerate(move.rules.as_scored(move.guess), 1)
    )


def _gives_up_a_chance(move: Decision) -> bool:
    count, split = move.position.count, move.position.split
    if not count or count > _FEW_CODES or move.can_win(move.guess) or not move.can_win(move.best):
        return False
    return sorted(split(move.guess).values()) == sorted(split(move.best).values())


def _tests_too_few_colors(move: Decision) -> bool:
    """One colour too few is the lesser fault of a guess that also breaks a row."""
    better = move.new_colors(move.best)
    missed = len(better) - len(move.new_colors(move.guess)) if better else 0
    return missed > 0 and (missed > 1 or move.can_win(move.guess)) and not move.ruled_out(better)


def _breaks_a_row(move: Decision) -> bool:
    """Word players often spend a guess on new letters, so there it takes a better one that fits."""
    if move.can_win(move.guess) or (move.rules.codes and not move.can_win(move.best)):
        return False
    return move.guess in move.rules.secret_space or bool(move.broken_row(move.guess))


# How each kind is explained


def _near_tie(move: Decision) -> str:
    was = "was" if move.proved else "looks"
    return f"{move.drawn_guess} {was} almost as good as {move.drawn_best}."


def _illegal(move: Decision) -> str:
    return f"{quote(move.guess)} is not a legal guess. {move.objection}"


def _after_win(move: Decision) -> str:
    found = f"{broken(move.rules)} the {move.noun}"
    return f"{move.drawn_guess} came after row {move.winning_row()} had {found}."


def _repeated(move: Decision) -> str:
    number = move.repeated_row()
    assert number
    same = "" if move.earlier[number].guess == move.guess else "counts as the guess that "
    return f"{move.drawn_guess} {same}was already played in row {number}, so it told nothing new."


def _missed_win(move: Decision) -> str:
    return f"The {move.noun} was already certain: only {move.drawn_best} fitted the rows so far."


def _ruled_out(move: Decision) -> str:
    """Name the colours that the fewest rows rule out, since those are the easiest to see."""
    symbols = dict.fromkeys(move.ruled_out(move.rules.as_scored(move.guess)))
    evidence = {symbol: rows_that_rule_out(move, symbol) for symbol in symbols}
    rows = min(evidence.values(), key=len)
    colors = _colors(move.rules, [symbol for symbol in symbols if evidence[symbol] == rows])
    if not rows:
        return f"{move.drawn_guess} used {colors}, which no {move.noun} has under these rules."
    together = " together" if len(rows) > 1 else ""
    return f"{move.drawn_guess} used {colors}, which {rows_named(rows)}{together} had ruled out."


def _colors(rules: Rules, symbols: Sequence[str]) -> str:
    """`red and green`, or where the colours have no names, `the digits 5 and 6`."""
    words = Words(rules)
    if any(peg_name(rules, symbol) != symbol for symbol in symbols):
        return listed(map(words.name, symbols))
    noun = f"{rules.symbol_noun}s" if len(symbols) > 1 else rules.symbol_noun
    return f"the {noun} {listed(map(words.noun, symbols))}"


def _no_news(move: Decision) -> str:
    return f"{move.drawn_guess} told nothing new, because its score was known beforehand."


def _no_chance(move: Decision) -> str:
    return (
        f"{_cannot_win(move)} {move.drawn_best} would have told just as much, and could have won."
    )


def _few_colors(move: Decision) -> str:
    few, more = len(move.new_colors(move.guess)), len(move.new_colors(move.best))
    noun = move.rules.symbol_noun + ("s" if few > 1 else "")
    if move.earlier:
        noun = f"new {noun}"
    elif few > 1:
        noun = f"different {noun}"
    tested = f"only {spelled_out(few)} {noun}" if few else f"no {noun}"
    better = f"{move.drawn_best} would have tested {spelled_out(more)}."
    return f"{move.drawn_guess} tested {tested}. {better}"


def _inconsistent(move: Decision) -> str:
    was = "was" if move.proved else "looks like"
    if move.can_win(move.best):
        return f"{_cannot_win(move)} {move.drawn_best} {was} a better guess, and could have won."
    if move.is_rarer(move.best):
        return f"{_cannot_win(move)} {move.drawn_best} {was} a better test."
    probe = f"{move.drawn_best} could not be the {move.noun} either, but it {was} a better test."
    return f"{_cannot_win(move)} {probe}"


def _cannot_win(move: Decision) -> str:
    number = move.broken_row(move.guess)
    verdict = f"{move.drawn_guess} could not be the {move.noun}."
    if move.is_rarer(move.guess):
        return f"{move.drawn_guess} fitted every row, but it is not among the list's answers."
    if number is None:
        return f"{verdict} The rules allow it only as a guess."
    if mark := unheeded_mark(move.rules, number, move.earlier[number], move.guess):
        return say(verdict, mark).marked
    guess, score = move.earlier[number]
    would_be = move.rules.as_keys(move.rules.score(move.guess, guess))
    return (
        f"{verdict} If it were, row {number} would have scored "
        f"{would_be}, not {move.rules.as_keys(score)}."
    )


def _weak(move: Decision) -> str:
    """Compare the two guesses by the simplest measure on which the best one is ahead."""
    guess, best, codes = move.drawn_guess, move.drawn_best, f"{move.noun}s"
    if not (move.position.matrix or move.position.candidates.complete):
        return f"{guess} was likely to leave more {codes} to choose from than {best}."
    played, better = prospect(move.position, move.guess), prospect(move.position, move.best)
    if better.most_left < played.most_left:
        return (
            f"At worst, {guess} leaves {played.most_left:,} {codes} to choose from, "
            f"and {best} leaves only {better.most_left:,}."
        )
    if better.scores > played.scores:
        return (
            f"{guess} could get only {played.scores} different scores. "
            f"{best} could get {better.scores}, so it tells more {codes} apart."
        )
    if better.can_win and not played.can_win:
        return _inconsistent(move)
    are = "are" if move.proved else "seem"
    return (
        f"{guess} looks as good as {best}, "
        f"but the {codes} that it leaves {are} harder to tell apart."
    )


# A guess that cost something is of the first kind that applies. The keys are stored and printed as
# JSON, so they must not change.
MISTAKES: Mapping[str, MistakeKind] = {
    "illegal": MistakeKind(
        "An illegal guess",
        lambda move: move.objection,
        _illegal,
        "had a guess that the rules do not allow",
        "Check each guess against the rules of the board.",
    ),
    "after-win": MistakeKind(
        "A guess after the win",
        Decision.winning_row,
        _after_win,
        "came after the {code} was {broken}",
        "Stop as soon as a guess is right.",
    ),
    "repeated": MistakeKind(
        "A repeated guess",
        Decision.repeated_row,
        _repeated,
        "repeated an earlier guess",
        "Look back at the rows before you guess: the same guess gets the same score.",
    ),
    "missed-win": MistakeKind(
        "Missing a certain {code}",
        _misses_the_code,
        _missed_win,
        "missed the {code} when it was the only one left",
        "Before each guess, see if the rows already tell you the {code}.",
    ),
    "ruled-out": MistakeKind(
        "Playing a ruled-out {symbol}",
        _plays_a_ruled_out_color,
        _ruled_out,
        "used a {symbol} that was already ruled out",
        "Keep track of the {symbol}s that are ruled out, and leave them out of your guesses.",
    ),
    "no-information": MistakeKind(
        "A guess that tells nothing",
        _tells_nothing,
        _no_news,
        "got a score that was known beforehand",
        "Choose a guess whose score you cannot work out beforehand.",
    ),
    "missed-chance": MistakeKind(
        "Giving up a chance to win",
        _gives_up_a_chance,
        _no_chance,
        "could not win, when another guess told as much and could",
        "When few {code}s are left, first look among them for your guess.",
    ),
    "few-colors": MistakeKind(
        "Testing too few {symbol}s",
        _tests_too_few_colors,
        _few_colors,
        "{probably}tested too few new {symbol}s",
        "While many {symbol}s are untested, try several new ones in each guess.",
    ),
    "inconsistent": MistakeKind(
        "Breaking an earlier row",
        _breaks_a_row,
        _inconsistent,
        "tried a {code} that did not fit an earlier score",
        "Before you play a guess, pretend that it is the {code}, and check each row's score.",
    ),
    "weak-opening": MistakeKind(
        "A weak opening",
        lambda move: not move.earlier,
        _weak,
        "was {probably}a weak opening",
        "Find a good first guess for this board, and start with it every time.",
    ),
    "weak": MistakeKind(
        "A guess that tells too little",
        lambda _: True,
        _weak,
        "{probably}did too little to narrow down the {code}",
        "Think of a few {code}s that are still possible, and choose a guess that tells them apart.",
    ),
}
