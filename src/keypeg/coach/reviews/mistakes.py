"""The kinds of mistake, which reviews, summaries, statistics and drills all share."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from keypeg.coach.reviews import explanations as say
from keypeg.coach.reviews.decision import Decision
from keypeg.coach.reviews.graded_row import probably
from keypeg.core.rules import Rules

# Among more codes than this, the chance of winning at once is too small to be the point.
_FEW_CODES = 20


class MistakeKind(NamedTuple):
    """`applies` is asked of every guess that cost something, so it has to be quick.

    `explain` is called only when a reason is wanted, and gives sentences that are true of that
    guess. `fault` is true of every guess of the kind, and follows "Row 2" or "Rows 2 and 3 each".
    The texts hold `{symbol}` for the board's own term, and `{probably}` in a fault that is a
    judgement and not a fact. `worded` fills both in.
    """

    name: str
    applies: Callable[[Decision], object]
    explain: Callable[[Decision], str]
    fault: str
    advice: str

    def worded(self, *boards: Rules, proved: bool = True) -> "MistakeKind":
        """The kind in terms of colours, digits or letters, or of symbols if the boards differ."""
        nouns = {rules.secret_space.symbol_noun for rules in boards}
        noun = nouns.pop() if len(nouns) == 1 else "symbol"
        terms = {"symbol": noun, "probably": probably(proved)}
        name, fault, advice = (t.format(**terms) for t in (self.name, self.fault, self.advice))
        return self._replace(name=name, fault=fault, advice=advice)


def _plays_a_ruled_out_color(move: Decision) -> bool:
    """The best guess may use such a colour too, to fill places that it does not want to test."""
    as_scored = move.rules.as_scored
    pegs = len(move.ruled_out(as_scored(move.guess)))
    return pegs > 0 and pegs > len(move.ruled_out(as_scored(move.best)))


def _tells_nothing(move: Decision) -> bool:
    return move.cost >= 1 and len(move.position.split(move.guess)) == 1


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
    if move.can_win(move.guess):
        return False
    return move.guess in move.rules.secret_space or bool(move.broken_row(move.guess))


# A guess that cost something is of the first kind that applies. The keys are stored and printed as
# JSON, so they must not change.
MISTAKES: Mapping[str, MistakeKind] = {
    "illegal": MistakeKind(
        "An illegal guess",
        lambda move: move.objection,
        say.illegal,
        "had a guess that the rules do not allow",
        "Check each guess against the rules of the board.",
    ),
    "after-win": MistakeKind(
        "A guess after the win",
        Decision.winning_row,
        say.after_win,
        "came after the code was broken",
        "Stop as soon as a guess is right.",
    ),
    "repeated": MistakeKind(
        "A repeated guess",
        Decision.repeated_row,
        say.repeated,
        "repeated an earlier guess",
        "Look back at the rows before you guess: the same guess gets the same score.",
    ),
    "missed-win": MistakeKind(
        "Missing a certain code",
        lambda move: move.position.count == 1,
        say.missed_win,
        "missed the code when it was the only one left",
        "Before each guess, see if the rows already tell you the code.",
    ),
    "ruled-out": MistakeKind(
        "Playing a ruled-out {symbol}",
        _plays_a_ruled_out_color,
        say.ruled_out,
        "used a {symbol} that was already ruled out",
        "Keep track of the {symbol}s that are ruled out, and leave them out of your guesses.",
    ),
    "no-information": MistakeKind(
        "A guess that tells nothing",
        _tells_nothing,
        say.no_news,
        "got a score that was known beforehand",
        "Choose a guess whose score you cannot work out beforehand.",
    ),
    "missed-chance": MistakeKind(
        "Giving up a chance to win",
        _gives_up_a_chance,
        say.no_chance,
        "could not win, when another guess told as much and could",
        "When few codes are left, first look among them for your guess.",
    ),
    "few-colors": MistakeKind(
        "Testing too few {symbol}s",
        _tests_too_few_colors,
        say.few_colors,
        "{probably}tested too few new {symbol}s",
        "While many {symbol}s are untested, try several new ones in each guess.",
    ),
    "inconsistent": MistakeKind(
        "Breaking an earlier row",
        _breaks_a_row,
        say.inconsistent,
        "tried a code that did not fit an earlier score",
        "Before you play a guess, pretend that it is the code, and check each row's score.",
    ),
    "weak-opening": MistakeKind(
        "A weak opening",
        lambda move: not move.earlier,
        say.weak,
        "was {probably}a weak opening",
        "Find a good first guess for this board, and start with it every time.",
    ),
    "weak": MistakeKind(
        "A guess that tells too little",
        lambda _: True,
        say.weak,
        "{probably}did too little to narrow down the code",
        "Think of a few codes that are still possible, and choose a guess that tells them apart.",
    ),
}


def kind_of_mistake(move: Decision) -> str:
    """The key in `MISTAKES` for a guess that cost something."""
    for key, kind in MISTAKES.items():
        if kind.applies(move):
            return key
    raise AssertionError("The last kind applies to every guess.")
