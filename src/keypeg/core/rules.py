"""What makes one Mastermind differ from another, as data, and the named boards."""

import math
import reprlib
import string
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, Literal, get_args

from keypeg.core import word_lists
from keypeg.core.checks import check_choice, check_range, known_fields, plain
from keypeg.core.errors import IllegalError, MalformedError
from keypeg.core.feedback.marks import Revealed, read_signs
from keypeg.core.feedback.pegs import ZxFeedback
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.feedback.rule import Feedback
from keypeg.core.letters import Alphabet
from keypeg.core.scores import OWN_SIGNS, AnyScore, Row
from keypeg.core.sentences import as_key_pegs
from keypeg.core.spaces import (
    BLANK,
    HOLE,
    AllCodes,
    CodeSpace,
    DistinctCodes,
    DistinctCodesWithHoles,
    ListedCodes,
    Symmetry,
    WithExtraCodes,
    WithoutLeadingZero,
)
from keypeg.core.symbols import (
    COLORS,
    MAX_CODE_LENGTH,
    default_symbols,
    read_code_lists,
    read_extra_guesses,
    read_symbols,
)
from keypeg.core.text import listed, quote

GuessRepeats = Literal["allow", "refuse", "blank"]
Scoring = Literal["pegs", "zx"]
Holes = Literal["none", "guess", "both"]

PEGS = range(1, 13)
# Codes are longer only in a list, or where the feedback rule takes long codes.
_LONG_PEGS = range(1, MAX_CODE_LENGTH + 1)
GUESSES = range(1, 100)
# The fields that describe the classic game. Stored rules always have these. Any other field is
# stored only where it differs from its default, so adding one changes nothing that is stored.
_CLASSIC_FIELDS = ("pegs", "symbols", "repeats", "guess_repeats", "guesses", "scoring")
_PACKAGED = {"codes": word_lists.SECRETS, "extra_guesses": word_lists.EXTRA_GUESSES}
# The metadata of a field that has no bearing on which guess is best.
NOT_IN_FINGERPRINT = MappingProxyType({"fingerprint": False})


@dataclass(frozen=True, repr=False)
class Rules:
    """A board and how it is played. Rules that no one could win by are refused.

    The order of `symbols` defines the lowest code. `repeats` is about the secret, and
    `guess_repeats` says what becomes of a guess that repeats a symbol. `feedback` names the rule
    that scores a guess. `scoring` says only how a score is written: exact then misplaced, or under
    `zx` right number then right place, which front ends show in the ZX81's style.

    `codes` lists the secrets, and sets the pegs and symbols. `extra_guesses` are legal guesses that
    are never the secret. With `holes`, the last of the symbols is the hole, `_`. Under `hard`, each
    guess must fit the rows before it. Under `wordle_hard`, it need only keep their exact pegs and
    use their misplaced ones. A guess that fits does so, and so with both set only `hard` is kept.

    The words of a list keep their spelling, though `symbols` has only one for each letter: σ stands
    for ς too, and under `ignore_accents` e for é. So compare pegs only `as_scored` or `as_hidden`.

    `marks` has the player's own signs for exact, misplaced and absent. It says only how their
    scores are read. So it is no part of the board: it is not compared, and `to_json` leaves it out.

    Other code learns what the fields mean by asking for `feedback_rule`, `secret_space`,
    `guess_space`, `symmetry` and `fingerprint`.
    """

    pegs: int = 4
    symbols: str = "12345678"
    repeats: bool = True
    guess_repeats: GuessRepeats = "allow"
    guesses: int = field(default=10, metadata=NOT_IN_FINGERPRINT)
    scoring: Scoring = field(default="pegs", metadata=NOT_IN_FINGERPRINT)
    feedback: str = "pegs"
    codes: tuple[str, ...] = ()
    extra_guesses: tuple[str, ...] = ()
    no_leading_zero: bool = False
    holes: Holes = "none"
    hard: bool = False
    wordle_hard: bool = False
    # Where this changes the game, it changes the symbols, which are in the fingerprint.
    ignore_accents: bool = field(default=False, metadata=NOT_IN_FINGERPRINT)
    marks: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        vars(self).update({name: plain(value) for name, value in vars(self).items()})
        check_choice("feedback", self.feedback, tuple(FEEDBACK_RULES))
        check_choice("holes", self.holes, get_args(Holes))
        check_range("guesses", self.guesses, GUESSES)
        if self.codes == ():
            self._read_board()
        else:
            self._read_lists()
        check_choice("guess_repeats", self.guess_repeats, get_args(GuessRepeats))
        check_choice("scoring", self.scoring, get_args(Scoring))
        for name in ("repeats", "no_leading_zero", "hard", "wordle_hard", "ignore_accents"):
            if not isinstance(getattr(self, name), bool):
                raise MalformedError(f"The value of {name} must be true or false.")
        vars(self)["no_leading_zero"] &= "0" in self.symbols
        vars(self)["marks"] = read_signs(self.marks)
        self._check_playable()
        vars(self)["wordle_hard"] &= not self.hard

    def _read_board(self) -> None:
        long_rules = [name for name, rule in FEEDBACK_RULES.items() if rule.takes_long_codes]
        may_be_long = self.feedback in long_rules
        if not may_be_long and self.pegs in _LONG_PEGS[len(PEGS) :]:
            raise IllegalError(
                f"The number of pegs must be from 1 to {PEGS[-1]}, not '{self.pegs}'. "
                f"Only the feedback rule {listed(long_rules, 'or')} takes up to {_LONG_PEGS[-1]}."
            )
        check_range("pegs", self.pegs, _LONG_PEGS if may_be_long else PEGS)
        hole = "" if self.holes == "none" else HOLE
        given = self.symbols.removesuffix(hole) if isinstance(self.symbols, str) else self.symbols
        symbols = read_symbols(given) + hole
        if self.holes == "both" and len(symbols) not in COLORS:
            raise IllegalError(f"A hole counts as a colour, and {COLORS[-1]} colours is the limit.")
        extra = read_extra_guesses(self.extra_guesses, self.pegs, symbols)
        vars(self).update(symbols=symbols, extra_guesses=extra)

    def _read_lists(self) -> None:
        if self.holes != "none":
            raise IllegalError("A list names every legal code, so it cannot be played with holes.")
        lists = read_code_lists(
            self.codes, self.extra_guesses, self.symbols, ignore_accents=self.ignore_accents is True
        )
        vars(self).update(lists._asdict())
        if self.guess_repeats == "blank" and BLANK in self.symbols:
            raise IllegalError(f"Blanking writes {BLANK} for a peg, so no code may have that sign.")

    def _check_playable(self) -> None:
        if self.scoring == "zx" and self.feedback != "pegs":
            raise IllegalError(f"ZX scores count key pegs, so they cannot show {self.feedback}.")
        if self.wordle_hard and self.feedback != "marks":
            raise IllegalError(
                "Wordle's hard mode needs a mark for each place, "
                f"and the feedback rule {self.feedback} gives none.",
                at_a_terminal="Give --feedback marks, or --hard for guesses that fit every row.",
            )
        if self.codes and not self.secret_count:
            reason = self.secret_space.objection(self.codes[0], "secret")
            raise IllegalError(f"The rules allow no code of the list. For example, {reason}")
        if not self.repeats and self.pegs > len(self.secret_symbols):
            raise IllegalError(
                f"Without repeats, {self.pegs} pegs need at least "
                f"{self.pegs} colours, and there are {len(self.secret_symbols)}."
            )
        if self.repeats and self.guess_repeats != "allow" and self.pegs > 1:
            fate = "blanked" if self.guess_repeats == "blank" else "refused"
            raise IllegalError(
                f"A secret with repeats could never be won while repeats in a guess are {fate}. "
                "Allow repeats in guesses, or forbid them in the secret."
            )

    @property
    def colors(self) -> int:
        return len(self.symbols)

    @property
    def symbols_without_hole(self) -> str:
        return self.symbols if self.holes == "none" else self.symbols[:-1]

    @cached_property
    def secret_symbols(self) -> str:
        return self.symbols[:-1] if self.holes == "guess" else self.symbols

    @property
    def secret_count(self) -> int:
        return self.secret_space.count

    @property
    def guess_count(self) -> int:
        """How many codes are legal guesses."""
        return self.guess_space.count

    @property
    def code_noun(self) -> str:
        return self.secret_space.code_noun

    @property
    def symbol_noun(self) -> str:
        return self.secret_space.symbol_noun

    @property
    def peg_noun(self) -> str:
        return self.secret_space.peg_noun

    @cached_property
    def secret_space(self) -> CodeSpace:
        kind = AllCodes if self.repeats else DistinctCodes
        return self._narrowed(kind(self.secret_symbols, self.pegs), self.codes)

    @cached_property
    def guess_space(self) -> CodeSpace:
        """The legal guesses, among which is every secret. In hard play, rows rule more out."""
        distinct = DistinctCodesWithHoles if self.holes == "guess" else DistinctCodes
        kind = distinct if self.guess_repeats == "refuse" else AllCodes
        space = self._narrowed(kind(self.symbols, self.pegs), self._listed_words)
        if self.codes or not self.extra_guesses:
            return space
        allowed = self._narrowed(AllCodes(self.symbols, self.pegs), ())
        extra = tuple(code for code in self.extra_guesses if code in allowed and code not in space)
        return WithExtraCodes(self.symbols, self.pegs, space, extra)

    @property
    def rows_bind_guesses(self) -> bool:
        """Whether this is hard play of either kind, in which a row rules out later guesses."""
        return self.hard or self.wordle_hard

    @property
    def candidates_fix_guesses(self) -> bool:
        """Whether rows that leave the same candidates also leave the same legal guesses."""
        return self.guesses_are_candidates or not self.rows_bind_guesses

    @property
    def guesses_are_candidates(self) -> bool:
        """Whether, after any rows, a guess is legal only if it may be the secret."""
        return self.hard and self.guess_count == self.secret_count

    @property
    def is_marked_list(self) -> bool:
        """Whether the codes are listed and each place gets a mark, as in Wordle and Nerdle."""
        return bool(self.codes) and self.feedback_rule.gives_marks

    @cached_property
    def has_packaged_lists(self) -> bool:
        return all(getattr(self, name) == words for name, words in _PACKAGED.items())

    @cached_property
    def has_packaged_secrets(self) -> bool:
        """This holds also where other guesses are legal, as the words of a player's game are."""
        return self.codes == _PACKAGED["codes"]

    @cached_property
    def folded_words(self) -> frozenset[str]:
        """The words of both lists, folded by the alphabet. With no list of codes there are none."""
        return _shared(frozenset(self.alphabet.folded(" ".join(self._listed_words)).split()))

    @property
    def _listed_words(self) -> tuple[str, ...]:
        return self.codes + self.extra_guesses if self.codes else ()

    @cached_property
    def alphabet(self) -> Alphabet:
        return Alphabet(self.symbols, self.ignore_accents)

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        """Each word under its symbols, or nothing if the lists are spelled in the symbols alone.

        Words that have the same symbols are one word, which is spelled as the first of them.
        """
        words = self._listed_words
        if not "".join(words).strip(self.symbols):
            return {}
        return {self.alphabet.in_symbols(word): word for word in reversed(words)}

    def spelled(self, word: str) -> str:
        """The word as the lists spell it, or else in the board's symbols."""
        symbols = self.alphabet.in_symbols(word)
        return self.spellings.get(symbols, symbols)

    def with_guesses(self, words: Iterable[str]) -> "Rules":
        """The rules with these words legal. A board with no list stays as it is."""
        new = [word for word in words if self.codes and self.spelled(word) not in self.guess_space]
        return replace(self, extra_guesses=(*self.extra_guesses, *new)) if new else self

    def with_letters(self, words: Iterable[str]) -> "Rules":
        """The rules, widened just enough to score these words. Any widening loses the book."""
        return self.with_guesses(word for word in words if word.strip(self.symbols))

    def with_secrets(self, words: Iterable[str]) -> "Rules":
        """The rules with these words among the secrets. A board with no list stays as it is."""
        new = [it for it in map(self.spelled, words) if self.codes and it not in self.secret_space]
        return replace(self, codes=(*self.codes, *new)) if new else self

    def _distinct(self, words: tuple[str, ...]) -> tuple[str, ...]:
        """The words in the order of the symbols, with one spelling of each."""
        if not self.spellings:
            return tuple(sorted(words))
        return tuple(self.spellings[it] for it in sorted({*map(self.alphabet.in_symbols, words)}))

    def _narrowed(self, space: CodeSpace, words: tuple[str, ...]) -> CodeSpace:
        """The space without any leading zero, and with only these words if there are some."""
        if self.no_leading_zero:
            space = WithoutLeadingZero(space.symbols, self.pegs, space)
        if not words:
            return space
        return ListedCodes(space.symbols, self.pegs, self._distinct(words), space, self.alphabet)

    @cached_property
    def feedback_rule(self) -> Feedback:
        kind = ZxFeedback if self.scoring == "zx" else FEEDBACK_RULES[self.feedback]
        return kind(self.secret_space)

    def as_keys(self, score: AnyScore, words: str | None = None) -> str:
        """A score, marked for a sentence to draw it as key pegs."""
        feedback = self.feedback_rule
        return as_key_pegs(feedback.keys(score), words or feedback.write(score))

    def in_signs(self, written: str) -> str:
        """A score that keypeg wrote, as the player would type it, since the signs may clash."""
        is_signed = self.marks and self.feedback_rule.gives_marks
        return written.translate(str.maketrans(OWN_SIGNS, self.marks)) if is_signed else written

    def as_typed(self, score: AnyScore) -> str:
        return self.in_signs(self.feedback_rule.write(score))

    def as_shown(self, guess: str) -> str:
        """The guess as a row shows it: as it is spelled, but with any blanks."""
        return self.as_scored(guess) if self.guess_repeats == "blank" else guess

    def as_scored(self, guess: str) -> str:
        """The guess in symbols. Under blanking, only a symbol's last copy is left."""
        guess = self.alphabet.in_symbols(guess) if self.codes else guess
        if self.guess_repeats != "blank":
            return guess
        return "".join(
            BLANK if peg in guess[at + 1 :] and peg in self.secret_symbols else peg
            for at, peg in enumerate(guess)
        )

    def as_hidden(self, code: str) -> str:
        """The code as it gives scores. Hard play has guesses do so, whose holes match nothing."""
        code = self.alphabet.in_symbols(code) if self.codes else code
        return code.replace(HOLE, " ") if self.holes == "guess" else code

    def score(self, secret: str, guess: str) -> AnyScore:
        """The plain scorer, against which every fast one is tested."""
        return self.feedback_rule.score(self.as_hidden(secret), self.as_scored(guess))

    def revealed_by(self, row: Row) -> Revealed:
        return Revealed.by(self.alphabet.in_symbols(row.guess), row.score)

    def possible_scores(self, guess: str) -> Sequence[AnyScore]:
        return self.feedback_rule.possible_scores(self.as_scored(guess))

    @cached_property
    def is_classic(self) -> bool:
        """Whether these are the rules of the boxed game, but for size, repeats and blanking.

        Holes in both codes are classic too, since such a hole is just another colour.
        """
        return not self._non_classic_fields()

    @cached_property
    def has_only_known_fields(self) -> bool:
        """False for a subclass with a rule of its own, of which no shortcut knows."""
        return self._non_classic_fields() <= {each.name for each in fields(Rules)}

    @cached_property
    def symmetry(self) -> Symmetry:
        """The feedback rule's symmetry, or none if another non-classic field might break it."""
        # Symmetries are also found from the candidates alone. In hard play that is sound only if
        # the candidates are the only legal guesses. In Wordle's, the search heeds the rows too.
        harmless = {"feedback", "wordle_hard"}
        if self.guesses_are_candidates:
            harmless.add("hard")
        if self._non_classic_fields() - harmless or self.pegs not in PEGS:
            return Symmetry()
        colors, places = self.feedback_rule.symmetry
        # Blanking keeps the last copy of a symbol, so under it the order of the places matters.
        return Symmetry(colors, places and self.guess_repeats != "blank")

    @cached_property
    def fingerprint(self) -> str:
        """The key of books, checkpoints and caches. Rules that share it share every strategy."""
        terms = self._fingerprint_fields()
        # If colours can be renamed, it matters only how many there are.
        terms["symbols"] = self.colors if self.symmetry.colors else self.symbols
        for name in [name for name, value in terms.items() if isinstance(value, tuple)]:
            from hashlib import sha256  # which loads OpenSSL, and so would delay a first prompt

            words = sorted(map(self.as_hidden, terms[name])) if self.spellings else terms[name]
            terms[name] = sha256(" ".join(words).encode()).hexdigest()
        return " ".join(f"{name}={value!r}" for name, value in terms.items())

    def _fingerprint_fields(self) -> dict[str, Any]:
        kept = {each.name for each in fields(self) if each.metadata.get("fingerprint", True)}
        if self.holes == "both":  # such a hole is just another colour
            kept.remove("holes")
        return {name: value for name, value in self._stated.items() if name in kept}

    def _non_classic_fields(self) -> set[str]:
        """The names of the fields in which these rules differ from the classic game."""
        return self._fingerprint_fields().keys() - set(_CLASSIC_FIELDS)

    @property
    def variations(self) -> dict[str, Any]:
        """The fields beyond the classic ones, where they differ from their defaults."""
        return {name: got for name, got in self._stated.items() if name not in _CLASSIC_FIELDS}

    def vary(
        self,
        *,
        pegs: int | None = None,
        colors: int | None = None,
        symbols: str | None = None,
        repeats: bool | None = None,
        guess_repeats: GuessRepeats | None = None,
        guesses: int | None = None,
        feedback: str | None = None,
        codes: Iterable[str] | None = None,
        extra_guesses: Iterable[str] | None = None,
        no_leading_zero: bool | None = None,
        holes: Holes | None = None,
        hard: bool | None = None,
        wordle_hard: bool | None = None,
        ignore_accents: bool | None = None,
        marks: str | None = None,
    ) -> "Rules":
        """These rules with the board options applied, and whatever follows from them."""
        if symbols is not None:
            symbols = read_symbols(symbols)
            if colors not in (None, len(symbols)):
                raise IllegalError(f"{quote(symbols)} has {len(symbols)} symbols, not {colors}.")
        elif colors is not None:
            symbols = default_symbols(colors)
        if guess_repeats is None and repeats is not None and self.guess_repeats != "blank":
            guess_repeats = "allow" if repeats else "refuse"
        given: dict[str, Any] = {
            "pegs": pegs, "symbols": symbols, "repeats": repeats, "guess_repeats": guess_repeats,
            "feedback": feedback, "codes": codes, "extra_guesses": extra_guesses,
            "no_leading_zero": no_leading_zero, "holes": holes, "hard": hard,
            "wordle_hard": wordle_hard, "ignore_accents": ignore_accents, "marks": marks,
            "guesses": guesses,
        }  # fmt: skip
        changes = {name: value for name, value in given.items() if value is not None}
        if codes is not None and self.has_packaged_lists:  # whose guesses may not suit other words
            changes.setdefault("extra_guesses", ())
        varied = replace(self, **{"symbols": self.symbols_without_hole, **changes})
        if marks and not varied.feedback_rule.gives_marks:
            raise IllegalError(
                f"The feedback rule {varied.feedback} gives no marks, so it has no signs for them.",
                at_a_terminal="Give --feedback marks too.",
            )
        if varied.codes:
            varied._check_list_has(pegs, symbols)
        limit = self._scaled_guess_limit(varied) if guesses is None else varied.guesses
        return varied if limit == varied.guesses else replace(varied, guesses=limit)

    def _check_list_has(self, pegs: int | None, symbols: str | None) -> None:
        if pegs not in (None, self.pegs):
            raise IllegalError(
                f"The list sets the pegs: {quote(self.codes[0])} has {self.pegs}, not {pegs}."
            )
        if symbols and (others := set(self.symbols.casefold()) - set(symbols.casefold())):
            raise IllegalError(
                f"The list sets the symbols: it has {quote(min(others))}, "
                f"which is not among {symbols}."
            )

    def _scaled_guess_limit(self, larger: "Rules") -> int:
        """Add two guesses for each extra peg, and one for every two extra colours.

        A board of one peg tests one colour at a time, so it gets a guess for every extra colour.
        The pegs and colours of a list add none. A feedback rule that tells less adds what it needs.
        """
        colors, were = len(larger.secret_symbols), len(self.secret_symbols)
        for_pegs = 2 * max(0, larger.pegs - self.pegs)
        for_colors = math.ceil(max(0, colors - were) / min(2, larger.pegs))
        for_size = 0 if larger.codes else for_pegs + for_colors
        for_feedback = larger.feedback_rule.more_guesses if larger.feedback != self.feedback else 0
        return min(self.guesses + for_size + for_feedback, GUESSES[-1])

    @cached_property
    def _stated(self) -> dict[str, Any]:
        """The fields that are stored. A packaged list is stored as its name."""
        stated = {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if each.name in _CLASSIC_FIELDS
            or (each.compare and getattr(self, each.name) != each.default)
        }
        named = [name for name, words in _PACKAGED.items() if stated.get(name) == words]
        stated["symbols"] = self.symbols_without_hole
        return stated | dict.fromkeys(named, word_lists.NAME)

    def to_json(self) -> dict[str, Any]:
        stated = self._stated.items()
        return {name: list(value) if isinstance(value, tuple) else value for name, value in stated}

    def to_json_with_marks(self) -> dict[str, Any]:
        """For a session, which goes on reading the player's scores."""
        return self.to_json() | self._signs

    @property
    def _signs(self) -> dict[str, str]:
        return {"marks": self.marks} if self.marks else {}

    def __repr__(self) -> str:
        given = self._stated | self._signs
        arguments = ", ".join(f"{name}={_brief(value)}" for name, value in given.items())
        return f"{type(self).__name__}({arguments})"

    @classmethod
    def from_json(cls, data: object) -> "Rules":
        if not isinstance(data, dict):
            raise MalformedError(f"The rules must be an object with {listed(_CLASSIC_FIELDS)}.")
        if missing := [name for name in _CLASSIC_FIELDS if name not in data]:
            raise MalformedError(f"The rules lack {listed(missing)}.")
        lists = {name: it for name, it in _PACKAGED.items() if data.get(name) == word_lists.NAME}
        return cls(**known_fields(cls, data | lists))


@lru_cache(maxsize=8)
def _shared(words: frozenset[str]) -> frozenset[str]:
    """Boards with the same words share one set, so that a cache need not compare all of them."""
    return words


def _brief(value: object) -> str:
    return reprlib.repr(value) if isinstance(value, tuple) else repr(value)


STANDARD = Rules()
# No other code tests for the name of one of these.
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "standard": STANDARD,
        "original": Rules(symbols="123456"),
        "super": Rules(pegs=5, guesses=12),
        "bulls": Rules(symbols=string.digits, repeats=False, guess_repeats="refuse"),
        "zx": Rules(3, string.digits, repeats=False, guess_repeats="blank", scoring="zx"),
        "tabletop": Rules(symbols="RGBYWK"),
        "beginner": Rules(symbols="123456", feedback="marks"),
        "bagels": Rules(3, string.digits, repeats=False, feedback="each"),
        "words": Rules(
            guesses=6,
            feedback="marks",
            codes=word_lists.SECRETS,
            extra_guesses=word_lists.EXTRA_GUESSES,
        ),
    }
)


def rules_or_preset(given: Rules | str) -> Rules:
    if isinstance(given, Rules):
        return given
    check_choice("rules", given, tuple(PRESETS))
    return PRESETS[given]
