"""A board in words: its name, and its rules as phrases and sentences."""

from collections.abc import Callable
from typing import NamedTuple

from keypeg.coach.wording import spoken_colors
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.core.spaces import HOLE
from keypeg.core.text import counted, listed, spanned
from keypeg.history.records import Daily

# In characters. A Fallout terminal has up to 20 words of 12 letters.
_LONGEST_LIST_SHOWN = 260


HARD_MODE = "In hard mode, keep the greens and use the yellows."


class OfferedBoard(NamedTuple):
    title: str
    line: str  # what sets it apart
    rules: Rules


# The presets, in the order in which they are offered.
NAMED_BOARDS = {
    name: OfferedBoard(title, line, PRESETS[name])
    for name, title, line in (
        ("standard", "Standard", "4 pegs, 8 colours"),
        ("words", "Words", "Plays like Wordle"),
        ("original", "Original", "4 pegs, 6 colours"),
        ("beginner", "Beginner", "Shows what is right"),
        ("super", "Super", "5 pegs, 8 colours"),
        ("tabletop", "Tabletop", "The box's 6 colours"),
        ("bulls", "Bulls and Cows", "4 different digits"),
        ("bagels", "Bagels", "3 digits, a school game"),
        ("zx", "ZX Master Mind", "As on the ZX81"),
    )
}


def preset_of(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)


def short_title(rules: Rules) -> str:
    """As `Standard`, or `6 pegs, 8 colours`."""
    size = size_phrase(rules)
    return _name(rules) or (f"ZX, {size}" if rules.scoring == "zx" else size)


def board_title(rules: Rules) -> str:
    """As `Standard`, or `6 pegs, 8 colours, 14 guesses`."""
    return _name(rules) or board_phrase(rules)


def _name(rules: Rules) -> str:
    if preset := preset_of(rules):
        return NAMED_BOARDS[preset].title
    daily = Daily.on(rules) if rules.wordle_hard else None
    return f"{NAMED_BOARDS[daily.preset].title}, hard mode" if daily else ""


def rules_line(rules: Rules) -> str:
    """The line with which every game starts."""
    return say(code_line(rules), _score_phrase(rules))


def code_line(rules: Rules) -> str:
    """What a code is, and how many guesses there are to find it."""
    return say(f"{_code_phrase(rules)}, {counted(rules.guesses, 'guess')}.")


def unlimited_rules_line(rules: Rules) -> str:
    """The rules without the guess limit, which a puzzle or a game played elsewhere lacks."""
    return say(f"{_code_phrase(rules)}.", _score_phrase(rules))


def unseen_rules(rules: Rules) -> str:
    """The rules that cannot be seen from the pegs and the legend of a drawn board."""
    if rules.has_packaged_lists:
        return say(
            "The word is a common one.",
            HARD_MODE if rules.wordle_hard else "",
            "Each guess must fit the rows." if rules.hard else "",
        )
    if rules.codes:
        return f"{_code_phrase(rules)}."
    noun = rules.symbol_noun
    repeats = f"A {noun} may repeat." if rules.repeats else f"No {noun} repeats in the code."
    if rules.guess_repeats == "refuse":
        repeats = f"No {noun} may repeat."
    others = ", ".join(_restrictions(rules)).capitalize()
    return say(repeats if rules.pegs > 1 else "", others and f"{others}.")


def board_phrase(rules: Rules) -> str:
    """The size of a board, and only those of its rules that are not the usual ones."""
    parts = [size_phrase(rules)]
    if not (rules.codes or rules.repeats):
        parts.append(_repeats_phrase(rules))
    parts += [*_restrictions(rules), counted(rules.guesses, "guess")]
    if rules.feedback != STANDARD.feedback:
        parts[-1] += f" ({rules.feedback_rule.summary})"
    if rules.scoring == "zx":
        parts.append("ZX scores")
    return ", ".join(parts)


def size_phrase(rules: Rules) -> str:
    """As `4 pegs, 8 colours`, or `3 digits`."""
    if rules.has_packaged_lists:
        return f"Common words of {pegs_phrase(rules)}"
    if rules.codes:
        return list_phrase(rules)
    if rules.symbol_noun == "digit":
        is_distinct = rules.guess_repeats == "blank" and rules.pegs > 1
        return counted(rules.pegs, "different digit" if is_distinct else "digit")
    return f"{counted(rules.pegs, 'peg')}, {counted(len(rules.symbols_without_hole), 'colour')}"


def pegs_phrase(rules: Rules) -> str:
    """As `4 pegs`, or `3 digits`."""
    return counted(rules.pegs, rules.peg_noun)


def code_to_make(rules: Rules) -> str:
    """What a codemaker may choose, to stand beside the symbols themselves."""
    sentences = [f"Think of a code of {pegs_phrase(rules)}."]
    if rules.pegs > 1:
        sentences.append(f"{'A' if rules.repeats else 'No'} {rules.symbol_noun} may repeat.")
    if rules.no_leading_zero:
        sentences.append("It may not start with 0.")
    return " ".join(sentences)


def secret_advice(rules: Rules) -> str:
    """What to choose in place of a word that cannot be the secret."""
    if rules.has_packaged_lists:
        return f"Choose an everyday word of {pegs_phrase(rules)}, and no plural or past tense."
    return f"Choose a word of the list, of {pegs_phrase(rules)}."


def blanking_note(rules: Rules, guess: str) -> str:
    """Why some of the guess is shown as dashes, if any is."""
    reason = why_blanked(rules, guess, lambda peg: f"the last {as_pegs(peg)}")
    return reason and say(f"Repeats are blanked: {reason}.")


def why_blanked(rules: Rules, guess: str, name: Callable[[str], str] = "last {}".format) -> str:
    """As `only last 1 counts`, which fits at the end of a row."""
    pairs = zip(guess, rules.as_shown(guess), strict=True)
    kept = [*dict.fromkeys(name(peg) for peg, scored in pairs if peg != scored)]
    verb = "counts" if len(kept) == 1 else "count"
    return f"only {listed(kept)} {verb}" if kept else ""


def _code_phrase(rules: Rules) -> str:
    if rules.has_packaged_lists:
        return ", ".join([f"A common word of {pegs_phrase(rules)}", *_restrictions(rules)])
    if rules.codes:
        return ", ".join([list_phrase(rules) + _short_list(rules), *_restrictions(rules)])
    size = size_phrase(rules)
    if rules.symbol_noun != "digit":
        size += " " + as_pegs(rules.symbols_without_hole, f"({_symbols_to_type(rules)})")
    return ", ".join([size, _repeats_phrase(rules), *_restrictions(rules)])


def _repeats_phrase(rules: Rules) -> str:
    return {
        "allow": "repeats allowed" if rules.repeats else "repeats only in guesses",
        "refuse": "no repeats",
        "blank": "repeats count once",
    }[rules.guess_repeats]


def list_phrase(rules: Rules) -> str:
    """As `2,315 words of 5 letters`."""
    noun = rules.symbol_noun
    codes = counted(rules.secret_count, "word" if noun == "letter" else "code")
    return f"{codes} of {counted(rules.pegs, noun)}"


def is_list_shown(rules: Rules) -> bool:
    """Whether the list is short enough to be shown, since a player could not guess its words."""
    return rules.secret_count * (rules.pegs + 1) <= _LONGEST_LIST_SHOWN


def _short_list(rules: Rules) -> str:
    return f" ({' '.join(rules.secret_space)})" if is_list_shown(rules) else ""


def _symbols_to_type(rules: Rules) -> str:
    """As `1 to 8`, or on a board of named colours, `R red, G green, B blue`."""
    named = [f"{symbol} {name}" for symbol, name in spoken_colors(rules).items()]
    return ", ".join(named) or spanned(rules.symbols_without_hole)


def _restrictions(rules: Rules) -> list[str]:
    has_own_guesses = rules.extra_guesses and not rules.has_packaged_lists
    said = {
        counted(len(rules.extra_guesses), "extra guess"): has_own_guesses,
        "accents ignored": rules.ignore_accents,
        "no leading zero": rules.no_leading_zero,
        f"holes ({HOLE}) in guesses": rules.holes == "guess",
        f"holes ({HOLE}) allowed": rules.holes == "both",
        "hard play": rules.hard,
        "hard mode": rules.wordle_hard,
    }
    return [phrase for phrase, holds in said.items() if holds]


def _score_phrase(rules: Rules) -> str:
    return f"Score: {rules.feedback_rule.legend}."
