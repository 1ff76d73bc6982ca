"""The help screens and briefings: the built-in ones, a file's, and those written for a board."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from keypeg.coach.wording import repeats_in_guesses
from keypeg.core.errors import MalformedError
from keypeg.core.roles import Role
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.sentences import say
from keypeg.core.spaces import HOLE
from keypeg.core.text import counted, listed, printable, quote, spanned
from keypeg.files import read_text
from keypeg.formats.texts_file import Page, parse_texts
from keypeg.play.display.boards import list_phrase, pegs_phrase
from keypeg.play.display.vocabulary import reworded
from keypeg.reading.codes import example_code


class Topic(NamedTuple):
    title: str
    description: str


TOPICS = {
    "idea": Topic("GameInfo", "The idea of the game"),
    "board": Topic("GameOrigins", "The board game"),
    "program": Topic("ProgramInfo", "How this program plays"),
    "codebreaker": Topic("CodebreakerRules", "Breaking a code"),
    "codemaker": Topic("CodemakerRules", "Making a code"),
    "zx": Topic("ZxInfo", "ZX Master Mind"),
    "words": Topic("WordsInfo", "Words, which plays like Wordle"),
    "modes": Topic("Modes", "More ways to play, and other rules"),
    "coach": Topic("Coach", "Hints and reviews"),
}

_CODES_TRIED_AS_EXAMPLES = 100

MAIN_TOPICS = ("idea", "board", "program")

# Each of these items spells out one board's rules. It would be false of another board.
_BRIEFINGS = {
    (STANDARD, Role.BREAK): "CodebreakerRules",
    (STANDARD, Role.MAKE): "CodemakerRules",
    (PRESETS["zx"], Role.BREAK): "ZxCodebreakerRules",
    (PRESETS["zx"], Role.MAKE): "ZxCodemakerRules",
}
ROLE_TOPICS = {"CodebreakerRules": Role.BREAK, "CodemakerRules": Role.MAKE}


class Texts:
    def __init__(self, path: str | None = None) -> None:
        self._replacements = _load(path) if path is not None else {}

    @cached_property
    def _items(self) -> dict[str, tuple[Page, ...]]:
        """Our own file is known to be UTF-8. Detecting that would delay every first prompt."""
        own = Path(__file__).with_name("texts.txt").read_text(encoding="utf-8")
        return parse_texts(own) | self._replacements

    def pages(self, title: str) -> tuple[Page, ...]:
        return self._items[title]

    def briefing(self, rules: Rules, role: Role) -> tuple[Page, ...]:
        """What a newcomer needs to know before playing this role on this board."""
        if title := _BRIEFINGS.get((rules, role)):
            return self.pages(title)
        # For a codebreaker, the line of rules with which every game starts says enough.
        return (_write_briefing(rules, role),) if role == Role.MAKE else ()

    def help_pages(self, title: str, rules: Rules) -> tuple[Page, ...]:
        """The pages of a help topic. The built-in rules of each role are reworded for the board."""
        if title in ROLE_TOPICS and rules != STANDARD and title not in self._replacements:
            return (_write_briefing(rules, ROLE_TOPICS[title])._replace(waits=True),)
        return self.pages(title)

    def topic(self, name: str) -> tuple[Page, ...]:
        """The pages of a topic, or of any item by its title, in either letter case."""
        titles = {title.lower(): title for title in self._items}
        titles |= {topic: title for topic, (title, _) in TOPICS.items()}
        if name.lower() not in titles:
            raise MalformedError(f"There is no topic {quote(name)}. Try {listed(TOPICS, 'or')}.")
        return self.pages(titles[name.lower()])


def _load(path: str) -> dict[str, tuple[Page, ...]]:
    text = read_text(path, "texts file")
    try:
        return parse_texts(text)
    except MalformedError as error:
        raise MalformedError(f"The texts file {printable(path)}, {error}") from None


def explain_drawn_board(rules: Rules, *, has_limit: bool) -> list[str]:
    """The rules for either role. A score is left to the legend of its key pegs, if it has one."""
    limit = f"There {'is' if rules.guesses == 1 else 'are'} {counted(rules.guesses, 'guess')}."
    code = say(
        f"The code is {_describe_code(rules)}.", limit if has_limit else "", *_guess_rules(rules)
    )
    if rules.feedback_rule.key_legend:
        return [reworded(rules, code)]
    scoring = f"Each guess is scored with {' '.join(rules.feedback_rule.explanation.split())}"
    return [reworded(rules, code), reworded(rules, scoring)]


def _write_briefing(rules: Rules, role: Role) -> Page:
    """It does not wait for Enter, so the first prompt follows at once."""
    paragraphs = _for_maker(rules) if role == Role.MAKE else _for_breaker(rules)
    return Page("\n\n".join(paragraphs), waits=False)


def _for_maker(rules: Rules) -> list[str]:
    own = partial(reworded, rules)
    dashes = "A dash counts for nothing." if rules.guess_repeats == "blank" else ""
    holes = f"A hole, {HOLE}, counts for nothing." if rules.holes == "guess" else ""
    return [
        own(f"Think of a code: {_describe_code(rules)}. Write it down and keep it to yourself."),
        own(f"Score each of my guesses with {rules.feedback_rule.explanation}"),
        say(_example(rules), dashes, holes, "A slip can be fixed."),
    ]


def _for_breaker(rules: Rules) -> list[str]:
    hidden = f"I have hidden a code: {_describe_code(rules)}."
    paragraphs = [
        say(hidden, f"You have {counted(rules.guesses, 'guess')}.", *_guess_rules(rules)),
        f"I score each guess with {rules.feedback_rule.explanation}",
    ]
    return [reworded(rules, paragraph) for paragraph in paragraphs]


def _guess_rules(rules: Rules) -> Iterator[str]:
    """What a guess may or must do, a sentence at a time."""
    noun = rules.symbol_noun
    if repeats := repeats_in_guesses(rules):
        yield repeats
    if rules.holes == "guess":
        yield f"A guess may leave a hole, {HOLE}."
    if rules.wordle_hard:
        yield f"Each guess must keep the exact {noun}s, and use the misplaced ones."
    elif rules.hard:
        yield "Each guess must fit all the rows before it."


def _describe_code(rules: Rules) -> str:
    if rules.has_packaged_lists:
        return f"a common one of {pegs_phrase(rules)}, and no plural or past tense"
    if rules.codes:
        return f"one of the {list_phrase(rules)} in the list"
    phrase = pegs_phrase(rules)
    if rules.symbol_noun != "digit":
        phrase += f" in the colours {spanned(rules.symbols_without_hole)}"
    if rules.holes == "both":
        phrase += f" or a hole, {HOLE}"
    if rules.pegs > 1:
        phrase += ", with repeats allowed" if rules.repeats else ", all different"
    if rules.no_leading_zero:
        phrase += ", not starting with 0"
    return phrase


def example_codes(rules: Rules) -> tuple[str, str]:
    """A secret, and a guess that is near it. On a list, it is one that gets each kind of key."""
    secret = example_code(rules)
    if others := rules.codes and [*islice(rules.secret_space, 1, _CODES_TRIED_AS_EXAMPLES)]:
        keys = rules.feedback_rule.keys
        return secret, max(others, key=lambda code: len({*keys(rules.score(secret, code))}))
    guess = secret[:2][::-1] + secret[2:]
    return secret, guess if guess in rules.guess_space else [*islice(rules.secret_space, 2)][-1]


def _example(rules: Rules) -> str:
    secret, guess = example_codes(rules)
    score = rules.feedback_rule.write(rules.score(secret, guess))
    return reworded(rules, "If your code is {} and I guess {}, that is {}.", secret, guess, score)
