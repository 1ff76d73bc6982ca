"""A hint: what is still possible, the guess to play next, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from keypeg.coach.deductions.phrases import Words, places_named
from keypeg.coach.prospects import Prospect, chance_clause, is_rarer, merit, prospect, share_left
from keypeg.coach.rarer_words import Answers, is_in_dictionaries, rarer_sentence, words_left
from keypeg.coach.repairs import Contradiction, Repair, diagnose
from keypeg.coach.wording import broken, codes_left, hedged, the_only
from keypeg.core.rules import Rules
from keypeg.core.scores import Row, score_to_json
from keypeg.core.sentences import as_pegs, say
from keypeg.core.spaces import HOLE
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.engine.strategies.perfect import Auto
from keypeg.engine.strategies.registry import check_playable, strategy_named
from keypeg.engine.strategies.strategy import (
    LAST_GUESS,
    MOST_WINS,
    RUNNERS_UP,
    Choice,
    Strategy,
    choose_in,
)
from keypeg.game import game_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from keypeg.coach.deductions import Step
    from keypeg.engine.position import Position

# Up to this many possible codes are named, which takes a line or two.
_FEW_CODES = 20


@dataclass(frozen=True, repr=False)
class Hint:
    """The guess to play next and why, or else the contradiction in the rows.

    Where the codes are too many to count, `possible` is None and `possible_estimate` estimates it.
    `codes` lists them when they are few. Unless `listed`, the figures of the prospects come from a
    sample. `why` is the gist of the `reasons`. On a contradiction there is no guess.

    In a game of words that is played elsewhere, `rarer` has the other words that fit beside a few
    secrets, and `alternative` is a commoner word to play if that game refuses the guess.
    """

    rules: Rules
    strategy: str
    possible: int | None
    possible_estimate: int
    guess: str | None = None
    method: str | None = None
    proved: bool = False
    estimated: bool = False
    listed: bool = True
    codes: tuple[str, ...] = ()
    prospect: Prospect | None = None
    runners_up: tuple[Prospect, ...] = ()
    why: str = ""
    reasons: tuple[str, ...] = ()
    contradiction: Contradiction | None = None
    rows: tuple[Row, ...] = ()
    notices: tuple[str, ...] = ()  # about how the rows were read
    rarer: tuple[str, ...] = ()
    alternative: str | None = None
    is_elsewhere: bool = False

    @property
    def is_certain(self) -> bool:
        return self.possible == 1 and not self.rarer

    @property
    def codes_left(self) -> str:
        if self.is_elsewhere and self.rules.codes and self.rules.extra_guesses:
            return words_left(self.rules, self.possible_estimate, is_likely=bool(self.rarer))
        return codes_left(self.possible, self.possible_estimate, self.rules.code_noun)

    @property
    def rarer_sentence(self) -> str:
        return rarer_sentence(self.rules, self.rarer)

    @property
    def alternative_sentence(self) -> str:
        if not (self.guess and self.alternative):
            return ""
        return say(f"If your game refuses {as_pegs(self.guess)}, play {as_pegs(self.alternative)}.")

    @property
    def repairs(self) -> tuple[Repair, ...]:
        return self.contradiction.repairs if self.contradiction else ()

    @cached_property
    def steps(self) -> "tuple[Step, ...]":
        """What follows from the rows, step by step. It is worked out when it is first asked for."""
        from keypeg.coach.deductions import deduce

        rules = Answers(self.rules, self.rows).with_rarer if self.is_elsewhere else self.rules
        return () if self.guess is None else deduce(rules, self.rows)

    def __repr__(self) -> str:
        if self.guess is None:
            return f"<Hint: no code fits, with {counted(len(self.repairs), 'repair')}>"
        codes = hedged(counted(self.possible_estimate, "code"), self.possible is not None)
        return f"<Hint: {self.guess} for {codes}, {'' if self.proved else 'not '}proved best>"

    def to_json(self) -> dict[str, Any]:
        return {
            "possible": self.possible,
            "guess": self.guess,
            "strategy": self.strategy,
            "method": self.method,
            "proved": self.proved,
            "estimated": self.estimated,
            "possible_estimate": self.possible_estimate,
            "rules": self.rules.to_json(),
            "codes": list(self.codes),
            "rarer": list(self.rarer),
            "alternative": self.alternative,
            "runners_up": [runner.to_json() for runner in self.runners_up],
            "reasons": list(self.reasons),
            "steps": [step.to_json() for step in self.steps],
            "rows": [{"guess": guess, "score": score_to_json(score)} for guess, score in self.rows],
            "notices": list(self.notices),
            **(self.contradiction.to_json() if self.contradiction else {}),
        }


def hint(
    rules: Rules,
    rows: Sequence[Row],
    strategy: str | Strategy = "auto",
    *,
    control: Control | None = None,
) -> Hint:
    """The advice for a game whose secret is one of the rules' own."""
    from keypeg.engine.position import Position

    adviser = strategy_named(strategy, for_hints=True)
    check_playable(rules, adviser, rows)
    return _advice(Position(rules, rows, control), rows, adviser)


def hint_elsewhere(answers: Answers, strategy: str | Strategy = "auto") -> Hint:
    """As `hint` does, but the rows may have any words, and the answer need not be a secret."""
    rules, rows = answers.given_rules, answers.rows
    adviser = strategy_named(strategy, for_hints=True)
    check_playable(rules, adviser, rows)
    advice = _advice(answers.candidates, rows, adviser, answers)
    advice = replace(advice, rules=rules, is_elsewhere=True, notices=answers.notices)
    if answers.stand_in and advice.codes:
        advice = replace(advice, codes=answers.rarer)
    if rules.has_packaged_secrets and advice.guess and not is_in_dictionaries(advice.guess):
        commoner = filter(is_in_dictionaries, (other.guess for other in advice.runners_up))
        advice = replace(advice, alternative=next(commoner, None))
    return replace(advice, rarer=answers.named)


def _advice(
    position: "Position", rows: Sequence[Row], adviser: Strategy, answers: Answers | None = None
) -> Hint:
    """`answers` are those of a game that is played elsewhere, whose candidates the position has."""
    rules, name = position.rules, adviser.name
    # Once the limit is used up, a hint assumes that there is none.
    left = max(0, rules.guesses - len(position.rows)) or None
    if (choice := choose_in(position, adviser, left)) is None:
        contradiction = diagnose(rules, rows, position.control)
        reasons = contradiction.sentences if contradiction else ()
        return Hint(
            rules, name, 0, 0, reasons=reasons, contradiction=contradiction, rows=tuple(rows)
        )
    if rules.codes and type(adviser) is Auto:
        choice = _for_a_person(position, choice, left, answers)
    chosen = prospect(position, choice.guess)
    unsure = _why_among_rarer_words(answers, choice, chosen) if answers else ""
    is_few = position.count is not None and position.count <= _FEW_CODES
    return Hint(
        rules,
        name,
        position.count,
        position.estimate,
        choice.guess,
        choice.method,
        choice.proved,
        estimated=choice.estimated or not position.candidates.complete,
        listed=position.candidates.complete,
        codes=tuple(position.codes()) if is_few else (),
        prospect=chosen,
        runners_up=_runners_up(position, choice),
        why=unsure or _why(position, rows, choice, chosen),
        reasons=(unsure,) if unsure else tuple(_explain(position, rows, choice, chosen)),
        rows=tuple(rows),
    )


def _for_a_person(
    position: "Position", choice: Choice, guesses_left: int | None, answers: Answers | None
) -> Choice:
    """The engine knows nothing of how common a word is."""
    from keypeg.coach import word_choice

    choice = word_choice.familiar_choice(position, choice, guesses_left)
    if answers:
        choice = word_choice.minding_rarer_words(answers, choice, guesses_left)
    rivals = _ranking(position, choice, word_choice.WORDS_RANKED)
    return choice._replace(runners_up=tuple(word_choice.familiar_first(position, rivals)))


def _ranking(position: "Position", choice: Choice, count: int) -> list[str]:
    from keypeg.engine.strategies.shortlist import quick_ranking

    must_win = choice.method == LAST_GUESS or position.count in (1, 2)
    return quick_ranking(position, count, possible_only=must_win)


def _runners_up(position: "Position", choice: Choice) -> tuple[Prospect, ...]:
    guesses: Sequence[str] | None = choice.runners_up
    if guesses is None:
        guesses = _ranking(position, choice, 1 + RUNNERS_UP)
    others = (prospect(position, guess) for guess in guesses if guess != choice.guess)
    return tuple(islice((other for other in others if other.scores > 1), RUNNERS_UP))


def _why(position: "Position", rows: Sequence[Row], choice: Choice, chosen: Prospect) -> str:
    """One sentence, to follow one that names the guess."""
    noun = position.rules.code_noun
    if not chosen.can_win and chosen.scores == 1:
        return f"Every possible {noun} gives it the same score, so it tells nothing."
    if game_of(position.rules, position.rows).won:
        return _only_code(position, rows, chosen.guess)
    if choice.method == LAST_GUESS and position.count not in (1, 2):
        return f"It fits every row, and no {noun} has a better chance on the last guess."
    return merit(position, chosen)


def _why_among_rarer_words(answers: Answers, choice: Choice, chosen: Prospect) -> str:
    """The reason where the usual one would take the candidates for all the words that there are."""
    position, count = answers.candidates, answers.candidates.estimate
    if not (answers.named or answers.stand_in) or game_of(answers.rules, answers.rows).won:
        return ""
    noun, opening = position.rules.code_noun, chance_clause(position, chosen)
    if count > 2 and choice.method != LAST_GUESS:
        is_sure = chosen.most_left == 1 and answers.named
        return f"{opening} it tells the likeliest {noun}s apart." if is_sure else ""
    if not chosen.can_win:
        return f"{opening} it tests more of the {noun}s that fit, while there is time."
    if count > 1:
        return f"It fits every row, and no {noun} that does is likelier."
    if answers.named:
        return f"It is the likeliest {noun} that fits every row."
    return f"No other {noun} in the list fits every row, but the answer may be missing from it."


def _explain(
    position: "Position", rows: Sequence[Row], choice: Choice, chosen: Prospect
) -> Iterator[str]:
    """Yield the reasons for a choice. `rows` includes repeats, so numbers match the player's."""
    noun = position.rules.code_noun
    if chosen.scores == 1 and not chosen.can_win:
        yield f"Every possible {noun} gives {choice.guess} the same score, so it tells nothing."
        yield choice.claim
    elif position.count == 1:
        yield _only_code(position, rows, choice.guess)
    elif choice.method == LAST_GUESS:
        yield (
            f"This is the last guess, so it must be a {noun} that can win. "
            "Each of those is as likely as any other."
        )
    elif position.count == 2 and chosen.can_win:
        yield f"{choice.guess} is one of the last two {noun}s: if it is not right, the other is."
    else:
        yield _what_it_tests(position, choice.guess)
        yield _what_it_leaves(position, chosen)
        if chosen.can_win:
            yield f"It could also be the {noun} itself."
        else:
            yield _why_it_cannot_win(position, rows, chosen)
            yield from _what_it_gains(position, choice, chosen)
        yield _proof_status(choice)


def _only_code(position: "Position", rows: Sequence[Row], code: str) -> str:
    rules = position.rules
    win, noun = Row(code, rules.feedback_rule.win), rules.code_noun
    if win in rows:
        return f"Row {rows.index(win) + 1} has already {broken(rules)} the {noun}: it is {code}."
    return f"{code} is {the_only(rules)} that fits every row."


def _what_it_tests(position: "Position", guess: str) -> str:
    """The purpose of the guess, with no figures: the open questions that its score counts."""
    rules, codes = position.rules, position.candidates.codes
    counts, noun = rules.feedback_rule.counts, rules.code_noun
    guess = rules.as_scored(guess)
    pegs = {
        place: codes == rules.symbols.index(peg)
        for place, peg in enumerate(guess)
        if peg in rules.secret_symbols
    }
    doubtful = [guess[place] for place, same in pegs.items() if _varies(same.any(axis=1))]
    if doubtful and counts.colors:
        tested = say(Words(rules).kinds(doubtful))
        return f"It tests {tested}, which may or may not be in the {noun}."
    places = [place + 1 for place, same in pegs.items() if _varies(same[:, place])]
    if places and counts.exact:
        where = "every place" if len(places) == rules.pegs > 1 else places_named(places)
        return f"It tests what goes in {where}."
    return f"It helps to tell the possible {noun}s apart."


def _varies(answers: "NDArray[np.bool_]") -> bool:
    return bool(answers.any() and not answers.all())


def _what_it_leaves(position: "Position", chosen: Prospect) -> str:
    noun = position.rules.code_noun
    if not position.candidates.complete:
        return (
            f"Judging by a sample, the score of {chosen.guess} will leave about "
            f"{share_left(position, chosen)} of the possible {noun}s."
        )
    if chosen.most_left == 1:
        return (
            f"Each possible {noun} gives {chosen.guess} a different score, "
            "so its score tells which."
        )
    return (
        f"{chosen.guess} can get {chosen.scores} different scores. It leaves at most "
        f"{counted(chosen.most_left, noun)}, and {chosen.average_left:,.1f} on average."
    )


def _why_it_cannot_win(position: "Position", rows: Sequence[Row], chosen: Prospect) -> str:
    if is_rarer(position, chosen):
        return "It is not among the usual answers."
    rules = position.rules
    objection = _objection(rules, rows, chosen.guess)
    return f"It cannot be the {rules.code_noun} itself, since {objection}."


def _objection(rules: Rules, rows: Sequence[Row], guess: str) -> str:
    if unfit := game_of(rules, tuple(rows)).broken_rows(guess):
        return f"it does not fit row {min(unfit)}"
    if guess in rules.extra_guesses:
        return "it is only among the extra guesses"
    if rules.holes == "guess" and HOLE in guess:
        return "it has a hole"
    if not rules.repeats and len(set(guess)) < rules.pegs:
        return f"it repeats a {rules.symbol_noun}"
    return "the rules do not allow it as a secret"


def _what_it_gains(position: "Position", choice: Choice, chosen: Prospect) -> Iterator[str]:
    """Compare the guess with a good candidate, by a measure on which the guess is better."""
    from keypeg.engine.strategies.shortlist import quick_ranking

    codes = f"{position.rules.code_noun}s"
    if not position.candidates.complete:
        if choice.is_trusted:
            yield (
                f"But in the sample it told the {codes} apart "
                "better than those tried that could win."
            )
        return
    rival = prospect(position, quick_ranking(position, 1, possible_only=True)[0])
    gains = {}
    if chosen.most_left < rival.most_left:
        gains["most_left"] = f"may leave {rival.most_left:,} {codes}"
    if chosen.scores > rival.scores:
        gains["scores"] = f"can get only {rival.scores} different scores"
    if round(chosen.average_left, 1) < round(rival.average_left, 1):
        gains["average_left"] = f"leaves {rival.average_left:,.1f} {codes} on average"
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
        return f"It is proved best: perfect play from here averages {choice.expected:.2f} guesses."
    return choice.claim
