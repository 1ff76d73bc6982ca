"""Why a guess cost something, in plain sentences. Each kind of mistake has a function."""

from collections.abc import Sequence

from keypeg.coach.prospects import prospect
from keypeg.coach.reviews.decision import Decision, rules_out
from keypeg.coach.wording import peg_name, rows_named
from keypeg.core.rules import Rules
from keypeg.core.text import counted, listed, quote


def illegal(move: Decision) -> str:
    return f"{quote(move.guess)} is not a legal guess. {move.objection}"


def after_win(move: Decision) -> str:
    return f"{move.guess} came after row {move.winning_row()} had broken the code."


def repeated(move: Decision) -> str:
    number = move.repeated_row()
    assert number
    same = "" if move.earlier[number].guess == move.guess else "counts as the guess that "
    return f"{move.guess} {same}was already played in row {number}, so it told nothing new."


def missed_win(move: Decision) -> str:
    return f"The code was already certain: only {move.best} fitted the rows so far."


def ruled_out(move: Decision) -> str:
    """Name the colours that the fewest rows rule out, since those are the easiest to see."""
    symbols = dict.fromkeys(move.ruled_out(move.rules.as_scored(move.guess)))
    evidence = {symbol: rows_that_rule_out(move, symbol) for symbol in symbols}
    rows = min(evidence.values(), key=len)
    colors = _colors(move.rules, [symbol for symbol in symbols if evidence[symbol] == rows])
    if not rows:
        return f"{move.guess} used {colors}, which no code has under these rules."
    together = " together" * (len(rows) > 1)
    return f"{move.guess} used {colors}, which {rows_named(rows)}{together} had ruled out."


def rows_that_rule_out(move: Decision, symbol: str) -> list[int]:
    """One row if one is enough, and otherwise a set of rows of which none can be spared."""
    from keypeg.engine.position import Position

    def suffice(numbers: Sequence[int]) -> bool:
        rows = [move.earlier[number] for number in numbers]
        return rules_out(Position(move.rules, rows, move.position.control), symbol)

    needed = next(([number] for number in move.earlier if suffice([number])), list(move.earlier))
    for number in needed[::-1]:
        if suffice(fewer := [other for other in needed if other != number]):
            needed = fewer
    return needed


def _colors(rules: Rules, symbols: Sequence[str]) -> str:
    """`red and green`, or where the colours have no names, `the digits 5 and 6`."""
    names = [peg_name(rules, symbol) for symbol in symbols]
    if names != list(symbols):
        return listed("a hole" if name == "hole" else name for name in names)
    return f"the {rules.secret_space.symbol_noun}{'s' * (len(names) > 1)} {listed(names)}"


def no_news(move: Decision) -> str:
    return f"{move.guess} told nothing new, because its score was known beforehand."


def no_chance(move: Decision) -> str:
    return f"{_cannot_win(move)} {move.best} would have told just as much, and could have won."


def few_colors(move: Decision) -> str:
    few, more = len(move.new_colors(move.guess)), len(move.new_colors(move.best))
    noun = "new " if move.earlier else "different " * (few > 1)
    noun += move.rules.secret_space.symbol_noun
    tested = f"only {counted(few, noun)}" if few else f"no {noun}"
    return f"{move.guess} tested {tested}. {move.best} would have tested {more} of them."


def inconsistent(move: Decision) -> str:
    was = "was" if move.proved else "looks like"
    if move.can_win(move.best):
        return f"{_cannot_win(move)} {move.best} {was} a better guess, and could have won."
    return f"{_cannot_win(move)} {move.best} could not win either, but it {was} a better test."


def _cannot_win(move: Decision) -> str:
    number = move.broken_row(move.guess)
    if number is None:
        return f"{move.guess} could not win. The rules allow it as a guess, but not as the code."
    guess, score = move.earlier[number]
    write = move.rules.feedback_rule.write
    return (
        f"{move.guess} could not win. If it were the code, row {number} would have scored "
        f"{write(move.rules.score(move.guess, guess))}, not {write(score)}."
    )


def weak(move: Decision) -> str:
    """Compare the two guesses by the simplest measure on which the best one is ahead."""
    guess, best = move.guess, move.best
    if not (move.position.matrix or move.position.candidates.complete):
        return f"{guess} was likely to leave more codes to choose from than {best}."
    played, better = prospect(move.position, guess), prospect(move.position, best)
    if better.most_left == 1 < played.most_left:
        return (
            f"{guess} might have left {played.most_left} codes to choose from. "
            f"After {best}, the code would have been certain."
        )
    if better.most_left < played.most_left:
        return (
            f"{guess} might have left {played.most_left:,} codes to choose from. "
            f"{best} would have left at most {better.most_left:,}."
        )
    if better.scores > played.scores:
        return (
            f"{guess} could get only {played.scores} different scores. "
            f"{best} could get {better.scores}, so it tells more codes apart."
        )
    if better.can_win and not played.can_win:
        return inconsistent(move)
    are = "are" if move.proved else "seem"
    return (
        f"{guess} looks as good as {best}, but the codes that it leaves {are} harder to tell apart."
    )


def merit(move: Decision, guess: str) -> str:
    """What is good about a guess that costs nothing."""
    position = move.position
    if position.count == 1:
        return "It is the only code that fits every row."
    if position.count is None:
        return "It should leave few codes to choose from."
    figures = prospect(position, guess)
    if figures.most_left == 1 and figures.can_win:
        return "It could win, and if it does not, its score tells you the code."
    if figures.most_left == 1:
        return "It cannot win, but its score is sure to tell you the code."
    leaves = f"it leaves at most {figures.most_left:,} of the {position.count:,} possible codes"
    return f"It could win, and {leaves}." if figures.can_win else f"It cannot win, but {leaves}."
