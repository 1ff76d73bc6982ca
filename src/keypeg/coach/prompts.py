"""A game or a puzzle as a question for a language model.

No prompt shows an example of a code, since a model copies it, and it may be the secret. A small
model also copies the rest, so the prose has no word that would be read as a guess.
"""

from collections.abc import Iterator, Sequence

from keypeg.coach.wording import repeats_in_guesses, spoken_colors
from keypeg.core.rules import Rules
from keypeg.core.scores import IllegalGuess, Move, Row
from keypeg.core.spaces import HOLE
from keypeg.core.text import counted, listed, spanned

# A longer list would crowd out the rows, and is taken to be something that a model knows.
_MOST_CODES_LISTED = 200


def game_prompt(rules: Rules, moves: Sequence[Move]) -> str:
    """The rules and the moves so far, and then a request for a guess, or else the result."""
    noun, left = rules.secret_space.code_noun, rules.guesses - len(moves)
    if any(isinstance(move, Row) and move.score == rules.feedback_rule.win for move in moves):
        closing = f"You found the {noun}."
    elif not left:
        closing = "You have no guesses left."
    else:
        closing = f"You have {counted(left, 'guess')} left. {_request(rules, 'guess')}"
    task = f"Find my secret {noun} in as few guesses as you can."
    return _prompt(rules, [task, *_secrets(rules), *_guesses(rules)], moves, closing)


def puzzle_prompt(rules: Rules, rows: Sequence[Move]) -> str:
    noun = rules.secret_space.code_noun
    task = f"Work out my secret {noun} from some guesses and their scores."
    closing = f"Only one {noun} fits all of these. {_request(rules, 'answer')}"
    # Of the rules for guesses, only blanking bears on how the rows were scored.
    blanking = [repeats_in_guesses(rules)] if rules.guess_repeats == "blank" else []
    return _prompt(rules, [task, *_secrets(rules), *blanking], rows, closing)


def _prompt(rules: Rules, opening: Sequence[str], moves: Sequence[Move], closing: str) -> str:
    rows = "\n".join(f"Row {number}: {_row(rules, move)}" for number, move in enumerate(moves, 1))
    return "\n\n".join(filter(None, [" ".join(opening), "\n".join(_scoring(rules)), rows, closing]))


def _request(rules: Rules, what: str) -> str:
    """A model that has read of pegs and colours does not know what to write for them."""
    symbols = rules.symbols_without_hole
    sign = "digit" if symbols.isdigit() else "letter" if symbols.isalpha() else "symbol"
    return (
        f"End your reply with your {what}, as {counted(rules.pegs, sign)} in <guess></guess> tags."
    )


def _secrets(rules: Rules) -> Iterator[str]:
    space = rules.secret_space
    pegs, noun = counted(rules.pegs, space.peg_noun), space.symbol_noun
    if rules.has_packaged_secrets:
        yield f"It is a common English word of {pegs}, but no plural, name or verb in the past."
    elif rules.codes and space.count <= _MOST_CODES_LISTED:
        yield f"It is one of these: {', '.join(space)}."
    elif rules.codes:
        yield f"It is from a list of {counted(space.count, space.code_noun)} of {pegs}."
        yield f"The {noun}s are {_symbols(rules)}."
    else:
        yield f"It has {pegs}, and the {noun}s are {_symbols(rules)}."
    if not rules.repeats:
        yield f"No {noun} repeats in it."
    elif not rules.codes:
        yield f"A {noun} may repeat."
    if rules.ignore_accents:
        yield "Accents are ignored."
    if rules.no_leading_zero:
        yield "Neither it nor a guess starts with 0."
    if rules.holes == "both":
        yield f"A place may also be empty, which is written {HOLE} and counts as a {noun}."
    elif rules.holes == "guess":
        yield f"A guess may have empty places, which are written {HOLE} and match nothing."


def _symbols(rules: Rules) -> str:
    named = [f"{symbol} ({name})" for symbol, name in spoken_colors(rules).items()]
    return listed(named) or spanned(rules.symbols_without_hole)


def _guesses(rules: Rules) -> Iterator[str]:
    space, extra = rules.secret_space, rules.extra_guesses
    if rules.has_packaged_lists:
        yield "A guess may be any English word of that length."
    elif rules.codes:
        yield f"A guess must be such a {space.code_noun}{', or an extra guess' if extra else ''}."
    if len(extra) > _MOST_CODES_LISTED and not rules.has_packaged_lists:
        yield f"There are {len(extra):,} extra guesses."
    elif 0 < len(extra) <= _MOST_CODES_LISTED:
        yield f"The extra guesses, which are never the secret, are {listed(extra)}."
    if repeats := repeats_in_guesses(rules):
        yield repeats
    if rules.hard:
        yield "Each guess must fit all the scores before it."
    if rules.wordle_hard:
        yield f"A guess must keep each G {space.peg_noun} in its place, and use each Y one."


def _scoring(rules: Rules) -> Iterator[str]:
    feedback, peg = rules.feedback_rule, rules.secret_space.peg_noun
    if feedback.gives_marks:
        yield f"A score has a mark for each {peg} of the guess, from left to right:"
        yield from (f'"{part.key}": {part.meaning}.' for part in feedback.key_legend)
    else:
        yield f"A score is {'two numbers' if len(feedback.parts) == 2 else 'one number'}:"
        yield from (f'"{part.label}": {part.explanation}.' for part in feedback.parts)
    if feedback.counts.every_copy:
        yield f"Every copy in a guess counts, even if the secret has that {peg} just once."
    elif feedback.counts.colors:
        which = ", an exact one if it can, or else the leftmost" if feedback.gives_marks else ""
        yield f"Each {peg} of the secret matches at most one {peg} of the guess{which}."
    if feedback.ignores_places:
        yield f"Only the secret itself wins. The same {peg}s in another order score {rules.pegs}."


def _row(rules: Rules, move: Move) -> str:
    feedback = rules.feedback_rule
    if isinstance(move, IllegalGuess):
        return f"refused. {move.reason}"
    if feedback.gives_marks:
        return f"{move.guess} scored {move.score}"
    numbers = zip(feedback.numbers(move.score), feedback.labels, strict=True)
    return f"{move.guess} scored " + ", ".join(f"{number} {label}" for number, label in numbers)
