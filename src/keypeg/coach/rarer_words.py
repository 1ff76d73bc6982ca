"""Which words may be the answer of a game that is played elsewhere, whose lists are not ours.

The secrets are the likeliest. The other legal words are *rarer*, and stand in for the secrets once
none of those fits. A word that neither list has counts only once it has won. On a board with no
list, the secrets are all that there is.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from keypeg.coach.wording import codes_left
from keypeg.core import word_lists
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import counted, listed
from keypeg.engine.caches import cached_property
from keypeg.engine.control import Control
from keypeg.game import game_of

if TYPE_CHECKING:
    from keypeg.engine.position import Position

# Beside more secrets than this, the rarer words are not worth naming.
_FEW_SECRETS = 20
_MOST_NAMED = 6

# A secret has the weight 1. A rarer word of the secrets' own level has this weight, which is
# divided for every ten levels above that.
_USUAL_LEVEL, _USUAL_WEIGHT, _DIVISOR_PER_TEN_LEVELS = 40, 0.6, 3
_DICTIONARY_LEVEL = 70  # the rarest that any other game is likely to accept
_UNKNOWN_LEVEL = 90  # for a word that the packaged lists lack
_PACKAGED_SECRETS = frozenset(word_lists.SECRETS)
# An ending that secrets seldom have lowers a word's weight, but to no less than this share.
_LEAST_FOR_AN_ENDING, _LETTERS_OF_AN_ENDING = 0.05, 2
# Whoever gives a list of secrets most likely has the list of their game.
_BESIDE_A_GIVEN_LIST = 0.001
# A player may well think of the words that are at least this common, beside the commonest.
_SHARE_THOUGHT_OF = 0.1


class Answers:
    """What the answer may be after some rows. `rules` also has any letters that only those have."""

    def __init__(self, rules: Rules, rows: Sequence[Row], control: Control | None = None) -> None:
        self.given_rules, self.rows, self._control = rules, tuple(rows), control
        win = rules.feedback_rule.win
        self._winner = next((row.guess for row in rows if row.score == win), None)
        self.rules = rules.with_letters(row.guess for row in rows)
        self._has_rarer = bool(rules.codes and rules.extra_guesses)

    @cached_property
    def secrets(self) -> "Position":
        return self._position(self.rules)

    @cached_property
    def rarer(self) -> tuple[str, ...]:
        """The other words that fit, the likeliest first."""
        from keypeg.engine.codes import decode, guess_array
        from keypeg.engine.scorers import fitting

        rules, winner = self.rules, self._winner
        if winner and rules.codes:
            fits = not game_of(rules, self.rows).broken_rows(winner)
            return (winner,) if fits and winner not in rules.secret_space else ()
        if not self._has_rarer:
            return ()
        legal = decode(rules, fitting(rules, guess_array(rules), self.rows))
        words = (
            word for word in legal if rules.repeats or len({*rules.as_hidden(word)}) == rules.pegs
        )
        return _likeliest_first(rules, (word for word in words if word not in rules.secret_space))

    @property
    def likely(self) -> list[str]:
        """The rarer words that a player may well think of."""
        commonness = {word: _commonness(self.rules, word) for word in self.rarer}
        most = 1.0 if self.secrets.count else max(commonness.values(), default=0)
        return [word for word in self.rarer if commonness[word] >= _SHARE_THOUGHT_OF * most]

    @property
    def stand_in(self) -> bool:
        """Whether the rarer words are the candidates, because no secret fits."""
        return bool(self.rules.codes and not self.secrets.count and self.rarer)

    @cached_property
    def candidates(self) -> "Position":
        return self._position(self.with_rarer) if self.stand_in else self.secrets

    @property
    def named(self) -> tuple[str, ...]:
        """The rarer words that fit beside a few secrets."""
        return self.rarer if self._has_rarer and 0 < self.secrets.estimate <= _FEW_SECRETS else ()

    @property
    def with_rarer(self) -> Rules:
        """The rules, with the rarer words that are named or stand in among the secrets."""
        return self.rules.with_secrets(self.rarer if self.stand_in else self.named)

    @property
    def stand_in_notice(self) -> str:
        if self._winner or not self.stand_in:
            return ""
        noun = self.rules.code_noun
        return f"None of the usual answers fits, so I turn to rarer {noun}s."

    @property
    def notices(self) -> tuple[str, ...]:
        return (
            *unlisted_notices(self.given_rules, self.rows),
            *filter(None, [self.stand_in_notice]),
        )

    def _position(self, rules: Rules) -> "Position":
        from keypeg.engine.position import Position

        return Position(rules, self.rows, self._control)


def unlisted_notices(rules: Rules, rows: Sequence[Row]) -> Iterator[str]:
    """Such a word is taken, since the other game may have it, but it may be a slip."""
    for word in dict.fromkeys(row.guess for row in rows if rules.codes):
        if word not in rules.guess_space:
            yield say(f"{as_pegs(word)} is not in the list, so check its spelling. Its row counts.")


def review_notices(rules: Rules, board: Rules, rows: Sequence[Row]) -> Iterator[str]:
    """Which words may be slips, and which others count as secrets. Those that were played lead."""
    misses = [row for row in rows if row.score != rules.feedback_rule.win]
    yield from unlisted_notices(rules, misses)
    slips = {row.guess for row in misses if row.guess not in rules.guess_space}
    added = _likeliest_first(rules, {*board.codes}.difference(rules.codes, slips))
    played = [row.guess for row in reversed(rows) if row.guess in added]
    if words := [*dict.fromkeys([*played, *added])]:
        are, they = ("are", "they count") if words[1:] else ("is", "it counts")
        yield say(f"{_some_of(words)} {are} not among the usual answers, but {they} as possible.")


def words_left(rules: Rules, count: int, *, is_likely: bool) -> str:
    """No word is called the only one, since another game may have more."""
    noun = rules.code_noun
    words = counted(count, f"likely {noun}" if is_likely else noun)
    return f"{words} {'is' if count == 1 else 'are'} possible."


def all_left(rules: Rules, count: int | None, estimate: int, rarer: Sequence[str]) -> str:
    """A sentence that counts the codes and the rarer words, and names none."""
    if not rarer:
        return codes_left(count, estimate, rules.code_noun)
    likely = words_left(rules, estimate, is_likely=True).removesuffix(".")
    return f"{likely}, and {counted(len(rarer), 'rarer one')}."


def rarer_sentence(rules: Rules, words: Sequence[str], after_row: int | None = None) -> str:
    if not words:
        return ""
    noun = rules.code_noun
    subject, verb = (f"rarer {noun}s", "fit") if words[1:] else (f"a rarer {noun}", "fits")
    said = f"After row {after_row}, {subject} fitted" if after_row else f"{subject} {verb}"
    return say(f"{said.capitalize()} too: {_some_of(words)}.")


def _some_of(words: Sequence[str]) -> str:
    names = [*map(as_pegs, words)]
    if len(words) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(words) - _MOST_NAMED:,} more"]
    return listed(names)


def level_of(word: str) -> int:
    """How rare an English word is. Everyone knows the packaged secrets, whatever their level."""
    level = word_lists.rarity(word.lower()) or _UNKNOWN_LEVEL
    return min(level, _USUAL_LEVEL) if word.lower() in _PACKAGED_SECRETS else level


def obscurity(word: str) -> float:
    """From 0 for a word that everyone knows, to 1 for one that the packaged lists lack."""
    return max(0, level_of(word) - _USUAL_LEVEL) / (_UNKNOWN_LEVEL - _USUAL_LEVEL)


def is_in_dictionaries(word: str) -> bool:
    return level_of(word) <= _DICTIONARY_LEVEL


def weight_of(rules: Rules, word: str) -> float:
    """How likely a word is to be the answer of another game, beside a secret."""
    is_off_given_list = word not in rules.secret_space and not rules.has_packaged_secrets
    return _commonness(rules, word) * (_BESIDE_A_GIVEN_LIST if is_off_given_list else 1)


def _commonness(rules: Rules, word: str) -> float:
    if word in rules.secret_space:
        return 1.0
    tens = max(0, level_of(word) - _USUAL_LEVEL) / 10
    weight = _USUAL_WEIGHT / float(_DIVISOR_PER_TEN_LEVELS**tens)
    return weight * _ending_factors(rules).get(word[-_LETTERS_OF_AN_ENDING:], 1.0)


def _likeliest_first(rules: Rules, words: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(words, key=lambda word: (-weight_of(rules, word), level_of(word), word)))


@lru_cache(maxsize=2)
def _ending_factors(rules: Rules) -> dict[str, float]:
    """The lists show which endings, such as those of plurals, an answer seldom has."""
    secrets, legal = (
        Counter(word[-_LETTERS_OF_AN_ENDING:] for word in space)
        for space in (rules.secret_space, rules.guess_space)
    )
    usual = rules.secret_count / rules.guess_count
    # One more secret than there is keeps an ending of few words from being judged by chance.
    shares = {ending: (secrets[ending] + 1) / count for ending, count in legal.items()}
    return {it: min(1.0, max(_LEAST_FOR_AN_ENDING, share / usual)) for it, share in shares.items()}
