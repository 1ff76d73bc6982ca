"""The rules of each role, spelled out for a board that the texts file does not describe."""

from itertools import islice

from keypeg.core.notation.codes import example_code
from keypeg.core.roles import Role
from keypeg.core.rules import Rules
from keypeg.core.spaces import HOLE
from keypeg.core.text import counted
from keypeg.formats.texts_file import Page
from keypeg.play.wording import list_phrase

_MEANINGS = {
    "exact": "how many pegs are right and in the right place",
    "misplaced": "how many more are right but in the wrong place",
    "right number": "how many pegs are in the code",
    "right place": "how many of those are in the right place",
}
_SCORES = {
    "exact": f"one number: {_MEANINGS['exact']}.",
    "each": f"two numbers:\n  first, {_MEANINGS['exact']};\n"
    "  then, how many other pegs have a colour that is somewhere in the code.",
}


def write_briefing(rules: Rules, role: Role) -> Page:
    """It does not wait for Enter, so the first prompt follows at once."""
    paragraphs = _for_maker(rules) if role == Role.MAKE else _for_breaker(rules)
    return Page("\n\n".join(paragraphs), waits=False)


def explain_drawn_board(rules: Rules, *, has_limit: bool) -> list[str]:
    """The rules for either role, to stand above a drawn legend, which alone explains marks."""
    limit = f" There {'is' if rules.guesses == 1 else 'are'} {counted(rules.guesses, 'guess')}."
    score = "a mark for each peg." if rules.feedback_rule.gives_marks else _describe_score(rules)
    return [
        f"The code is {_describe_code(rules)}.{limit * has_limit}{_describe_guesses(rules)}",
        f"Each guess is scored with {' '.join(score.split())}",
    ]


def _for_maker(rules: Rules) -> list[str]:
    blanks = " A dash counts for nothing." * (rules.guess_repeats == "blank")
    blanks += f" A hole, {HOLE}, counts for nothing." * (rules.holes == "guess")
    return [
        f"Think of a code: {_describe_code(rules)}. Write it down and keep it to yourself.",
        f"Score each of my guesses with {_describe_score(rules)}",
        f"{_example(rules)}{blanks} A slip can be fixed.",
    ]


def _for_breaker(rules: Rules) -> list[str]:
    guesses = counted(rules.guesses, "guess")
    return [
        f"I have hidden a code: {_describe_code(rules)}. You have {guesses}."
        + _describe_guesses(rules),
        f"I score each guess with {_describe_score(rules)}",
    ]


def _describe_guesses(rules: Rules) -> str:
    repeats = {
        "allow": "" if rules.repeats else " A guess may repeat a symbol.",
        "refuse": " A guess may not repeat a symbol.",
        "blank": " If a guess repeats a symbol, only the last copy counts.",
    }[rules.guess_repeats]
    repeats += f" A guess may leave a hole, {HOLE}." * (rules.holes == "guess")
    return repeats + " Each guess must fit all the rows before it." * rules.hard


def _describe_code(rules: Rules) -> str:
    if rules.codes:
        return f"one of the {list_phrase(rules)} in the list"
    repeats = ", with repeats allowed" if rules.repeats else ", all different"
    hole = f" or a hole, {HOLE}" * (rules.holes == "both")
    zero = ", not starting with 0" * rules.no_leading_zero
    pegs = f"{counted(rules.pegs, 'peg')} from {rules.symbols_without_hole}"
    return f"{pegs}{hole}{repeats * (rules.pegs > 1)}{zero}"


def _describe_score(rules: Rules) -> str:
    if rules.feedback_rule.gives_marks:
        looks = ("green", "yellow", "grey") if rules.codes else ("black", "white", "no key peg")
        return (
            "a mark for each peg:\n  G, or {}, if it is right and in the right place;\n"
            "  Y, or {}, if it is right but in the wrong place;\n"
            "  -, or {}, if the code has no such peg to spare."
        ).format(*looks)
    if rules.feedback in _SCORES:
        return _SCORES[rules.feedback]
    first, second = (_MEANINGS.get(label, label) for label in rules.feedback_rule.labels)
    return f"two numbers:\n  first, {first};\n  then, {second}."


def _example(rules: Rules) -> str:
    secret = example_code(rules)
    guess = secret[:2][::-1] + secret[2:]
    if guess not in rules.guess_space:
        guess = [*islice(rules.secret_space, 2)][-1]
    score = rules.feedback_rule.write(rules.score(secret, guess))
    return f"If your code is {secret} and I guess {guess}, that is {score}."
