"""Why a guess is good, in sentences for a player who has never heard of entropy."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from keypeg.coach.prospects import Prospect, prospect
from keypeg.coach.wording import peg_name, roughly
from keypeg.core.game import game_of
from keypeg.core.scores import Row
from keypeg.core.spaces import HOLE
from keypeg.core.text import counted, listed
from keypeg.engine.strategies.base import LAST_GUESS, MOST_WINS, Choice

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from keypeg.engine.position import Position


def explain(
    position: "Position", rows: Sequence[Row], choice: Choice, chosen: Prospect
) -> Iterator[str]:
    """Yield the reasons for a choice. `rows` includes repeats, so numbers match the player's."""
    if chosen.scores == 1 and not chosen.can_win:
        yield f"Every possible code gives {choice.guess} the same score, so it tells nothing."
        yield choice.claim
    elif position.count == 1:
        yield _only_code(position, rows, choice.guess)
    elif choice.method == LAST_GUESS:
        yield (
            "This is the last guess, so it must be a code that can win. "
            "Each of those is as likely as any other."
        )
    elif position.count == 2 and chosen.can_win:
        yield f"{choice.guess} is one of the last two codes: if it is not right, the other is."
    else:
        yield _what_it_tests(position, choice.guess)
        yield _what_it_leaves(position, chosen)
        if chosen.can_win:
            yield "It could also be the code itself."
        else:
            yield _why_not_the_code(position, rows, choice.guess)
            yield from _what_it_gains(position, choice, chosen)
        yield _proof_status(choice)


def _only_code(position: "Position", rows: Sequence[Row], code: str) -> str:
    win = Row(code, position.rules.feedback_rule.win)
    if win in rows:
        return f"Row {rows.index(win) + 1} has already broken the code: it is {code}."
    return f"{code} is the only code that fits every row."


def _what_it_tests(position: "Position", guess: str) -> str:
    """The purpose of the guess, with no figures: the open questions that its pegs ask."""
    rules, codes = position.rules, position.candidates.codes
    pegs = {
        place: codes == rules.symbols.index(peg)
        for place, peg in enumerate(rules.as_scored(guess))
        if peg in rules.secret_symbols
    }
    doubtful = [guess[place] for place, same in pegs.items() if _varies(same.any(axis=1))]
    if doubtful and not rules.feedback_rule.tells_only_exact:
        names = listed(peg_name(rules, peg) for peg in rules.symbols if peg in doubtful)
        return f"It tests {names}, which may or may not be in the code."
    if places := [place + 1 for place, same in pegs.items() if _varies(same[:, place])]:
        return f"It tests what goes in place{'s' * (len(places) > 1)} {listed(places)}."
    return "It helps to tell the possible codes apart."


def _varies(answers: "NDArray[np.bool_]") -> bool:
    return bool(answers.any() and not answers.all())


def _what_it_leaves(position: "Position", chosen: Prospect) -> str:
    if not position.candidates.complete:
        share = 100 * chosen.average_left / position.candidates.weights.sum()
        return (
            f"Judging by a sample, the score of {chosen.guess} will leave about "
            f"{roughly(share)}% of the possible codes."
        )
    if chosen.most_left == 1:
        return (
            f"Each possible code gives {chosen.guess} a different score, so its score tells which."
        )
    return (
        f"{chosen.guess} can get {chosen.scores} different scores. It leaves at most "
        f"{counted(chosen.most_left, 'code')}, and {chosen.average_left:,.1f} on average."
    )


def _why_not_the_code(position: "Position", rows: Sequence[Row], guess: str) -> str:
    if broken := game_of(position.rules, tuple(rows)).broken_rows(guess):
        return f"It cannot be the code itself, since it does not fit row {min(broken)}."
    rules = position.rules
    if guess in rules.extra_guesses:
        return "It cannot be the code itself, since it is only among the extra guesses."
    if rules.holes == "guess" and HOLE in guess:
        return "It cannot be the code itself, since it has a hole."
    if not rules.repeats and len(set(guess)) < rules.pegs:
        return f"It cannot be the code itself, since it repeats a {rules.secret_space.symbol_noun}."
    return "It cannot be the code itself, since the rules do not allow it as a secret."


def _what_it_gains(position: "Position", choice: Choice, chosen: Prospect) -> Iterator[str]:
    """Compare the guess with a good candidate, by a measure on which the guess is better."""
    from keypeg.engine.strategies.shortlist import quick_ranking

    if not position.candidates.complete:
        if choice.is_trusted:
            yield (
                "But in the sample it told the codes apart better than those tried that could win."
            )
        return
    rival = prospect(position, quick_ranking(position, 1, possible_only=True)[0])
    gains = {}
    if chosen.most_left < rival.most_left:
        gains["most_left"] = f"may leave {rival.most_left:,} codes"
    if chosen.scores > rival.scores:
        gains["scores"] = f"can get only {rival.scores} different scores"
    if round(chosen.average_left, 1) < round(rival.average_left, 1):
        gains["average_left"] = f"leaves {rival.average_left:,.1f} codes on average"
    if gains:
        gain = gains.get(choice.measure or "") or next(iter(gains.values()))
        yield f"But it tells more: {rival.guess}, a good guess that could win, {gain}."
    elif choice.is_trusted:
        does = "does" if choice.proved else "should do"
        yield f"But in the end it {does} at least as well as {rival.guess}, which could win."


def _proof_status(choice: Choice) -> str:
    if choice.method == MOST_WINS and choice.proved:
        return "Two guesses may not be enough, but no guess gives a better chance of winning."
    if choice.proved:
        return (
            f"It is proved best: perfect play from here averages {choice.expected:.2f} guesses, "
            "and nothing that is sure to finish in time does better."
        )
    return choice.claim
