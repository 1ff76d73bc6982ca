"""The fields of each form: the settings, puzzles, ZX Master Mind and a match."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from keypeg.coach.puzzles import LEVELS
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.rules import PRESETS, STANDARD, GuessRepeats, Rules
from keypeg.core.symbols import default_symbols
from keypeg.core.text import counted
from keypeg.engine.strategies.registry import GAME_STRATEGIES
from keypeg.play.display.boards import (
    NAMED_BOARDS,
    OfferedBoard,
    board_phrase,
    preset_of,
    rules_line,
)
from keypeg.play.display.vocabulary import reworded
from keypeg.play.menus.items import (
    Draft,
    Field,
    choice_field,
    list_field,
    name_field,
    number_field,
    switch_field,
)
from keypeg.play.player_names import told_apart
from keypeg.play.series import First, terms_line
from keypeg.play.settings import ZX
from keypeg.reading.marks import MARKS_ADVICE, USUAL_MARKS, read_typed_marks

_CUSTOM, _NO_LEADING_ZERO = "custom", "No leading zero"
_HOLES = {"none": "none", "guess": "in guesses", "both": "in the code too"}
_STRATEGIES = {
    "auto": "as well as I can",
    "simple": "the first code that fits",
    "knuth": "the best worst case",
    "most-parts": "the most different scores",
    "expected-size": "the fewest codes left",
    "entropy": "the most information",
    "optimal": "proved best, but slow",
    "random": "any code that fits",
}
_REPEATS: dict[str, tuple[bool, GuessRepeats]] = {
    "yes": (True, "allow"),
    "no": (False, "refuse"),
    "only in guesses": (False, "allow"),
    "blanked in guesses": (False, "blank"),
}


def settings_fields(draft: Draft) -> Iterator[Field]:
    """What most people change comes first, and the rules of the game's relatives last."""
    yield _preset_field(draft)
    yield from _size_fields(draft)
    yield from play_fields(draft)
    yield from _variation_fields(draft)


def own_board_fields(draft: Draft) -> Iterator[Field]:
    """Only those that apply. A word game is most often changed to make it hard, so that leads."""
    rules = draft.settings.rules
    applies = {_NO_LEADING_ZERO: "0" in rules.symbols, "Holes": not rules.codes}
    fields = [f for f in _variation_fields(draft) if applies.get(f.label, True)]
    yield from _size_fields(draft)
    yield from sorted(fields, key=lambda field: bool(rules.codes) and field.label != "Hard")


def play_fields(draft: Draft) -> Iterator[Field]:
    settings, own = draft.settings, partial(reworded, draft.settings.rules)
    yield choice_field(
        "My strategy",
        {name: f"{own(_STRATEGIES.get(name, name))} ({name})" for name in GAME_STRATEGIES},
        settings.strategy,
        lambda name: draft.changed(strategy=name),
        note=own("How I guess when you make the code."),
        question="Computer's strategy",
    )
    yield choice_field(
        "Assist",
        {"yes": "on", "no": "off"},
        "yes" if settings.assist else "no",
        lambda word: draft.changed(assist=word == "yes"),
        note="I warn you when a guess contradicts an earlier row. That counts as help.",
    )
    yield _level_field(draft, note="How hard the puzzles are.")
    yield replace(_own_name_field(draft, "none"), note="Friends see it in matches and challenges.")


def _noted(fields: Iterable[Field], note: str) -> Iterator[Field]:
    return (replace(field, note=note) for field in fields)


def _size_fields(draft: Draft) -> Iterator[Field]:
    rules = draft.settings.rules
    possible = counted(rules.secret_count, f"possible {rules.code_noun}")
    return _noted(_board_fields(draft), f"That makes {possible}.")


def _board_fields(draft: Draft) -> Iterator[Field]:
    rules = draft.settings.rules

    def resize(**change: Any) -> Draft:
        return _with_board(draft, replace(rules, **change))

    if not rules.codes:  # a list sets the pegs and the symbols
        symbols = rules.symbols_without_hole
        yield number_field("Pegs", rules.pegs, lambda pegs: resize(pegs=pegs))
        yield number_field("Colours", len(symbols), lambda n: resize(symbols=default_symbols(n)))
        yield Field(
            "Symbols",
            "text",
            symbols,
            lambda typed: resize(symbols=typed),
            advice="Type a letter or digit for each colour. "
            "Initials get their colours, as in RGBYOP.",
        )
        yield choice_field(
            "Repeats",
            {way: way for way in _REPEATS} | {"blanked in guesses": "count just once"},
            _repeats_of(rules),
            lambda way: resize(repeats=_REPEATS[way][0], guess_repeats=_REPEATS[way][1]),
        )
    yield number_field(
        "Guesses",
        rules.guesses,
        lambda n: draft.changed(rules=rules.vary(guesses=n), fixed_guesses=True),
    )


def _preset_field(draft: Draft) -> Field:
    """The presets, and the player's own board, which is put by while a preset is in its place."""
    rules, own = draft.settings.rules, draft.settings.custom_rules
    current = preset_of(rules) or _CUSTOM

    def choose(name: str) -> Draft:
        if name in PRESETS:
            # Only one board is kept, and one with word lists would be more work to make again.
            is_worth_less = current in PRESETS or (own and own.codes and not rules.codes)
            kept = own if is_worth_less else rules
            return draft.changed(rules=PRESETS[name], fixed_guesses=False, custom_rules=kept)
        if own and current in PRESETS:
            is_fixed = own.guesses != _usual_guesses(own)
            return draft.changed(rules=own, fixed_guesses=is_fixed, custom_rules=None)
        return draft

    boards = dict(NAMED_BOARDS)
    if custom := rules if current == _CUSTOM else own:
        boards[_CUSTOM] = OfferedBoard("Your own", board_phrase(custom), custom)
    titles = {name: board.title for name, board in boards.items()}
    return choice_field("Board", titles, current, choose, note=rules_line(rules), boards=boards)


def _variation_fields(draft: Draft) -> Iterator[Field]:
    rules = draft.settings.rules

    def vary(**change: Any) -> Draft:
        return _with_board(draft, rules.vary(guesses=rules.guesses, **change))

    def with_codes(codes: Sequence[str]) -> Draft:
        if rules.codes and not codes:  # the board came from the list
            return vary(codes=(), extra_guesses=(), pegs=STANDARD.pegs, symbols=STANDARD.symbols)
        return vary(codes=codes)

    def with_feedback(name: str) -> Draft:
        return vary(feedback=name, wordle_hard=rules.wordle_hard and name == rules.feedback)

    summaries = {name: reworded(rules, rule.summary) for name, rule in FEEDBACK_RULES.items()}
    yield choice_field(
        "Feedback",
        summaries,
        rules.feedback,
        with_feedback,
        note=reworded(rules, "What a score tells the codebreaker."),
        advice="\n".join(f"{name}: {summary}" for name, summary in summaries.items()),
    )
    noun = rules.code_noun
    if rules.feedback_rule.gives_marks:
        yield Field(
            "Marks",
            "text",
            draft.settings.marks or USUAL_MARKS,
            lambda typed: draft.changed(marks=read_typed_marks(typed)),
            note="How I read the scores that you type or paste.",
            advice=MARKS_ADVICE,
        )
    lists = [
        list_field(draft, "Codes", rules.codes, noun, with_codes, question=f"{noun.capitalize()}s"),
        list_field(
            draft,
            "Extra guesses",
            rules.extra_guesses,
            "guess",
            lambda n: vary(extra_guesses=n),
            are_extra=True,
        ),
    ]
    to_words = "To play with words, list them as codes. " if noun == "code" else ""
    yield from _noted(lists, f"{to_words}Extra guesses are never the {noun}.")
    if rules.ignore_accents or (rules.codes and not rules.has_packaged_lists):
        yield switch_field(
            "Ignore accents",
            rules.ignore_accents,
            lambda on: vary(ignore_accents=on),
            note="An é counts as an e. Letters of their own, as ñ and å, stay.",
        )
    yield switch_field(
        _NO_LEADING_ZERO,
        rules.no_leading_zero,
        lambda on: vary(no_leading_zero=on),
        note="No code or guess starts with 0.",
    )
    yield choice_field(
        "Holes",
        _HOLES,
        rules.holes,
        lambda holes: vary(holes=holes),
        note="A hole is a place that is left empty.",
    )
    yield _hard_field(rules, vary)


def _hard_field(rules: Rules, vary: Callable[..., Draft]) -> Field:
    ways, note = {"yes": "yes", "no": "no"}, "Each guess must fit all the rows before it."
    if rules.feedback == "marks":
        ways["wordle"] = "as in Wordle"
        note += " As in Wordle, it need only keep the exact marks, and use the misplaced ones."
    current = "yes" if rules.hard else "no"
    return choice_field(
        "Hard",
        ways,
        "wordle" if rules.wordle_hard else current,
        lambda way: vary(hard=way == "yes", wordle_hard=way == "wordle"),
        note=note,
    )


def _repeats_of(rules: Rules) -> str:
    ways = {values: way for way, values in _REPEATS.items()}
    return ways[rules.repeats, "allow" if rules.repeats else rules.guess_repeats]


def _with_board(draft: Draft, rules: Rules) -> Draft:
    """The guess limit follows the board, unless the player has set it or only changed its list."""
    old = draft.settings.rules
    is_same_game = old.codes and rules.codes and old.feedback == rules.feedback
    is_fixed = draft.settings.fixed_guesses or is_same_game
    return draft.changed(rules=rules if is_fixed else replace(rules, guesses=_usual_guesses(rules)))


def _usual_guesses(rules: Rules) -> int:
    """The limit for a board of this size and feedback, whatever boards came before it."""
    plain = replace(rules, hard=False, wordle_hard=False, no_leading_zero=False)
    for preset in PRESETS.values():
        if preset == replace(plain, guesses=preset.guesses):
            return preset.guesses
    if rules.codes:
        return STANDARD.guesses
    base = (ZX if rules.scoring == "zx" else STANDARD).vary(repeats=True, guess_repeats="allow")
    symbols = rules.symbols_without_hole
    return base.vary(
        pegs=rules.pegs, symbols=symbols, feedback=rules.feedback, holes=rules.holes
    ).guesses


def puzzle_fields(draft: Draft) -> Iterator[Field]:
    """The full screen starts a puzzle at once, at the level in the settings."""
    note = "The rows are already scored, and just one code fits them. Find it."
    note = reworded(draft.settings.rules, note)
    yield _level_field(draft, question="Level", note=note, on_sheet=False)


def _level_field(draft: Draft, **more: Any) -> Field:
    level = draft.settings.puzzle_level
    return choice_field(
        "Puzzles", LEVELS, level, lambda new: draft.changed(puzzle_level=new), **more
    )


def word_fields(draft: Draft) -> Iterator[Field]:
    yield switch_field(
        "Hard mode",
        draft.settings.for_words.rules.rows_bind_guesses,
        lambda on: Draft(draft.settings.with_hard_words(on)),
        note="Each guess must keep the green letters in place, and use the yellow ones.",
    )


def zx_fields(draft: Draft) -> Iterator[Field]:
    rules = draft.settings.zx_rules

    def resize(pegs: int) -> Draft:
        resized = replace(rules, pegs=pegs)
        is_chosen = rules.guesses != _usual_guesses(rules)
        guesses = rules.guesses if is_chosen else _usual_guesses(resized)
        return draft.changed(zx_rules=replace(resized, guesses=guesses))

    yield number_field("Digits", rules.pegs, resize)
    yield number_field(
        "Guesses", rules.guesses, lambda n: draft.changed(zx_rules=rules.vary(guesses=n))
    )


def match_fields(draft: Draft, *, words: bool = False) -> Iterator[Field]:
    terms = draft.settings.terms
    opponents = {"computer": "the computer", "human": "a second person"}
    against = choice_field("Against", opponents, *_term(draft, "against"))
    names = _player_fields(draft) if terms.against == "human" else ()
    return _term_fields(draft, words, draft.settings.match_terms.names, against, *names)


def duel_fields(draft: Draft, *, words: bool = False) -> Iterator[Field]:
    """A match between two people at this device."""
    yield from _player_fields(draft)
    yield from _term_fields(draft, words, draft.settings.for_two.match_terms.names)


def invitation_fields(draft: Draft, *, words: bool = False) -> Iterator[Field]:
    """The rounds stand apart from the other terms, which few people change."""
    rounds, *others = _term_fields(draft, words, ("You", "Your friend"))
    note = reworded(draft.settings.playing(words).rules, "In each round you both break one code.")
    yield replace(rounds, note=note)
    yield from others


def _term_fields(
    draft: Draft, words: bool, sides: tuple[str, str], *on_players: Field
) -> Iterator[Field]:
    rules = draft.settings.playing(words).rules
    first = dict(zip(get_args(First), sides, strict=True))
    fields = [
        number_field("Rounds", *_term(draft, "rounds")),
        *on_players,
        choice_field(
            "First to break",
            first,
            *_term(draft, "first"),
            question=reworded(rules, "First to break"),
        ),
    ]
    yield from _noted(fields, terms_line(draft.settings.terms, rules))
    yield from (
        replace(field, folds_under="Change the points") for field in _point_fields(draft, rules)
    )


def _point_fields(draft: Draft, rules: Rules) -> Iterator[Field]:
    own = partial(reworded, rules)
    sides = {"guesses": own("the codebreaker"), "maker": own("the codemaker")}
    points = choice_field("Guesses count for", sides, *_term(draft, "points"))
    yield replace(points, note="Who gets a point for each guess.")
    penalty = number_field("Penalty", *_term(draft, "penalty"))
    yield replace(penalty, note=own("The points that are added when a code stays unbroken."))
    bonus = [
        number_field("Bonus", *_term(draft, "bonus")),
        number_field("Bonus within", *_term(draft, "bonus_within")),
    ]
    yield from _noted(
        bonus, own("The points that are taken off for a code broken in so few guesses.")
    )


def _term(draft: Draft, name: str) -> tuple[Any, Callable[[Any], Draft]]:
    terms = draft.settings.terms
    return getattr(terms, name), lambda new: draft.changed(terms=replace(terms, **{name: new}))


def _own_name_field(draft: Draft, if_empty: str) -> Field:
    name = draft.settings.name or ""
    return name_field("Your name", name, lambda new: draft.changed(name=new), if_empty)


def _player_fields(draft: Draft) -> Iterator[Field]:
    first, second = told_apart("", "")
    yield _own_name_field(draft, first)
    yield name_field("Friend", draft.settings.friend, lambda new: draft.changed(friend=new), second)
