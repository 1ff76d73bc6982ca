"""Why an answer is right or wrong, in words for a child. Every sentence comes from the rules."""

from dataclasses import replace
from typing import NamedTuple

from keypeg.coach.wording import color_words, peg_name
from keypeg.core.game import Game
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, AnyScore
from keypeg.core.text import counted, listed


class ScoredPeg(NamedTuple):
    """One peg of a guess, with the mark for what it earns and a sentence that says why."""

    symbol: str
    mark: str
    reason: str


def in_key_pegs(score: AnyScore) -> str:
    """As `1 black and 2 whites`, `1 white` or `nothing`."""
    counts = {"black": score.exact, "white": score.misplaced}
    return listed(counted(number, key) for key, number in counts.items() if number) or "nothing"


def scored_pegs(rules: Rules, secret: str, guess: str) -> list[ScoredPeg]:
    marks = str(replace(rules, feedback="marks").score(secret, guess))
    pegs = []
    for place, (symbol, mark) in enumerate(zip(guess, marks, strict=True), 1):
        color = peg_name(rules, symbol)
        if mark == EXACT_MARK:
            reason = f"The {color} in place {place} matches the code, so it earns a black."
        elif mark == MISPLACED_MARK:
            reason = f"The code has {color} in another place, so {color} earns a white."
        elif symbol in secret:
            reason = f"The code has no second {color}, so the extra {color} earns nothing."
        else:
            reason = f"The code has no {color}, so {color} earns nothing."
        pegs.append(ScoredPeg(symbol, mark, reason))
    return pegs


def why_not_score(rules: Rules, secret: str, guess: str, given: AnyScore) -> str:
    """What is amiss with a wrong score. The blacks are put right before the whites."""
    true, pegs = rules.score(secret, guess), scored_pegs(rules, secret, guess)
    meaning = f"{rules.feedback_rule.write(given)} means {in_key_pegs(given)}."
    if (given.misplaced, given.exact) == (true.exact, true.misplaced):
        return f"Nearly! {meaning} Write the blacks first, and then the whites."
    if given.exact != true.exact:
        places = [f"place {n}" for n, peg in enumerate(pegs, 1) if peg.mark == EXACT_MARK]
        where = f"only in {listed(places)}" if places else "in no place at all"
        if given.exact < true.exact:
            where = f"in {listed(places)}, and that earns a black"
        return f"{meaning} But the guess has the same colour as the code {where}."
    if given.misplaced < true.misplaced:
        fault, reasons = "you missed a white", [p.reason for p in pegs if p.mark == MISPLACED_MARK]
    else:
        fault = "that is too many whites"
        reasons = [peg.reason for peg in pegs if peg.mark == ABSENT_MARK]
        if not reasons or given.exact + given.misplaced > rules.pegs:
            reasons = ["Each peg of the guess earns one black, or one white, or nothing."]
    return " ".join([meaning, f"The blacks are right, but {fault}.", *reasons])


def why_not_in_place(game: Game, symbol: str, place: int) -> str | None:
    """The reason, if one row shows at a glance that this place cannot hold this colour."""
    color, rows = peg_name(game.rules, symbol), list(enumerate(game.rows, 1))
    for number, (guess, score) in rows:
        if symbol in guess and not (score.exact or score.misplaced):
            return f"Row {number} has {color} in it and earned nothing, so the code has no {color}."
    for number, (guess, score) in rows:
        if guess[place - 1] == symbol and not score.exact:
            return (
                f"Row {number} has {color} in place {place} and earned no black, "
                f"so place {place} is not {color}."
            )
    return None


def why_not_code(game: Game, code: str) -> str | None:
    """The simplest reason why the secret cannot be this code, or None if it fits every row."""
    broken = game.broken_rows(code)
    if not broken:
        return None
    for number, row in enumerate(game.rows, 1):
        if row.guess == code:
            return f"You tried that in row {number}, and it was not the code."
    for place, symbol in enumerate(code, 1):
        if reason := why_not_in_place(game, symbol, place):
            return f"That cannot be the code. {reason}"
    number = min(broken)
    return (
        f"If the code were {color_words(game.rules, code)}, row {number} would have earned "
        f"{in_key_pegs(broken[number].score)}. "
        f"But it earned {in_key_pegs(game.rows[number - 1].score)}."
    )
