"""The assistant at work: its state, what a front end sees of it, and what is said at each stage."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from keypeg.coach.hints import Hint
from keypeg.coach.rarer_words import all_left, rarer_sentence
from keypeg.coach.repairs import Contradiction
from keypeg.coach.wording import rows_named, spoken_pegs
from keypeg.core.rules import Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import counted, listed, quote
from keypeg.game import Game, game_of, is_truly_won
from keypeg.play.display.narration import Paragraph, Tone
from keypeg.play.sessions.assistant_board import (
    BoardField,
    Doubt,
    Paste,
    board_fields,
    board_sentence,
    is_like_wordle,
    other_explanations,
)
from keypeg.play.sessions.commands import (
    AllowRepeats,
    AskGuess,
    AskHint,
    ChooseBoard,
    ChooseFeedback,
    ChooseHelp,
    Command,
    Fix,
    GiveRows,
    GiveScore,
    GiveSecret,
    Guess,
    KeepText,
    ListCodes,
    PlayAgain,
    Resign,
    Think,
    Undo,
    Win,
)
from keypeg.play.sessions.hint_ladder import HintLadder
from keypeg.play.sessions.session import Awaiting, Opening, View
from keypeg.reading.boards import LONGEST_SHORT_LIST
from keypeg.reading.transcripts import Transcript

_MOST_CODES_NARRATED = 500
_MOST_CODES_DRAWN = 4
_LONGEST_REMINDER = 20

_EXPECTED: dict[Awaiting, tuple[type[Command], ...]] = {
    Awaiting.BOARD: (KeepText,),
    Awaiting.COMPUTER: (Think,),
    Awaiting.GUESS: (Guess, GiveScore, GiveRows, ListCodes, AskHint, AskGuess, ChooseHelp),
    Awaiting.SCORE: (GiveScore, GiveRows, Undo),
    Awaiting.REPAIR: (GiveRows,),
    Awaiting.NOTHING: (PlayAgain,),
}
_WORD_ROWS = ("crane --GG-", "moist ⬛🟨⬛⬛⬛")
_CLUES = (
    "682 one digit is right and well placed",
    "614 one is right but wrongly placed",
    "738 nothing is right",
)


class Findings(NamedTuple):
    """What the computer has made of the rows."""

    contradiction: Contradiction | None
    advice: Hint | None = None
    codes_left: str = ""  # the sentence that stands in place of advice
    doubts: tuple[Doubt, ...] = ()
    is_certain: bool = False  # while it teaches, whether just one code fits
    rarer: tuple[str, ...] = ()  # while it teaches, the words that fit beside a few secrets
    notice: str = ""  # that rarer words stand in for the secrets


@dataclass(frozen=True)
class AssistantState:
    game: Game
    teaches: bool
    opening: Opening
    paste: Paste = field(default_factory=Paste)
    extra_guesses: tuple[str, ...] = ()  # those of the list, to which the game adds played words
    # The rows as typed, because a later row may change how an earlier one is read.
    transcript: Transcript = field(default_factory=Transcript)
    notes: tuple[str, ...] = ()
    findings: Findings | None = None  # until the computer has thought about these rows
    hints: HintLadder = field(default_factory=HintLadder)
    pending: str | None = None  # the guess that was played, when its score comes separately
    queued: tuple[str, ...] = ()  # the guesses that wait for their scores behind that one
    codes: tuple[str, ...] = ()
    secret: str | None = None  # as the other game showed it, once the guesses had run out

    @property
    def rules(self) -> Rules:
        """The game's, without the played words that its list lacks."""
        rules = self.game.rules
        is_same = rules.extra_guesses == self.extra_guesses
        return rules if is_same else replace(rules, extra_guesses=self.extra_guesses)

    @property
    def is_open(self) -> bool:
        """Whether the other game may have words that the lists lack, so that a row can follow."""
        rules = self.rules
        return bool(rules.codes and (rules.extra_guesses or rules.feedback_rule.gives_marks))

    @property
    def is_out_of_guesses(self) -> bool:
        game = self.game
        is_spent = len(game.rows) == game.rules.guesses and not (game.won or self.pending)
        return self.is_open and is_spent and not self.secret

    @property
    def winner(self) -> str | None:
        """The word that the command Win would name as the answer."""
        won = self.game.rows[-1].guess if self.game.won else None  # whatever other rows say
        words = filter(None, [won, *reversed(self.queued), self.pending, self.answer])
        return next(words, None) if self.is_open and not self.is_out_of_guesses else None

    @property
    def played(self) -> list[str]:
        others = [self.pending, *self.queued, self.secret]
        return [row.guess for row in self.game.rows] + [*filter(None, others)]

    @property
    def awaiting(self) -> Awaiting:
        if self.opening["asks"]:
            return Awaiting.BOARD
        if is_truly_won(self.game) or self.secret:
            return Awaiting.NOTHING
        if self.findings is None:
            return Awaiting.COMPUTER
        if self.pending and (self.is_open or not self.findings.contradiction):
            return Awaiting.SCORE
        return Awaiting.REPAIR if self.findings.contradiction else Awaiting.GUESS

    @property
    def contradiction(self) -> Contradiction | None:
        findings = self.findings if self.awaiting == Awaiting.REPAIR else None
        return findings.contradiction if findings else None

    @property
    def advice(self) -> Hint | None:
        return self.findings.advice if self.findings else None

    @property
    def suggestion(self) -> str | None:
        return self.advice.guess if self.advice else self.hints.suggestion

    @property
    def answer(self) -> str | None:
        """The one code that fits, if it may be told."""
        advice = self.advice if self.awaiting == Awaiting.GUESS else None
        return advice.codes[0] if advice and advice.is_certain else None

    @property
    def text(self) -> str:
        return self.paste.text_with(self.transcript.rows)

    @property
    def words(self) -> tuple[str, ...]:
        """The list, if it is short enough to be shown."""
        codes = self.game.rules.codes
        return codes if len(codes) <= LONGEST_SHORT_LIST and not self.opening["asks"] else ()

    @property
    def has_pasted_words(self) -> bool:
        return bool(self.paste.preamble and self.words)

    @property
    def is_begun(self) -> bool:
        return bool(self.transcript.rows) or self.has_pasted_words

    @property
    def reminder(self) -> str:
        """A few words by which to know it again. They are empty unless something is left to do."""
        if self.awaiting == Awaiting.BOARD:
            start = self.text.strip().partition("\n")[0].replace(",", "")
            return quote(start, _LONGEST_REMINDER) if start else ""
        is_told = self.answer or (self.findings and self.findings.is_certain and self.suggestion)
        if (is_told and not self.is_open) or not self.is_begun or self.awaiting == Awaiting.NOTHING:
            return ""
        preposition, noun = ("after", "more row") if self.played else ("with", "more word")
        first, *more = self.played or self.words
        others = f" and {counted(len(more), noun)}" if more else ""
        return f"{preposition} {first}{others}"

    def restarted(self, game: Game, **changes: Any) -> "AssistantState":
        """The same board and way of helping, with this game and no findings on it yet."""
        start = AssistantState(game, self.teaches, self.opening, self.paste, self.extra_guesses)
        return replace(start, **changes)

    def settling(self, assumption: str) -> "AssistantState":
        """The state once the player has said what was only assumed."""
        assumed = tuple(each for each in self.paste.assumed if each != assumption)
        return replace(self, paste=self.paste._replace(assumed=assumed, passed_over=None))


@dataclass(frozen=True, kw_only=True)
class AssistantView(View):
    teaches: bool
    advice: Hint | None  # only while it tells
    codes: tuple[str, ...]  # all that are possible, just after ListCodes
    board: str  # the sentence that says what it is
    shows_board: bool  # whether that sentence is worth its room beside the rows
    answer: str | None  # the one code that fits, until it is played
    is_open: bool  # whether another word may yet be the answer
    is_out_of_guesses: bool
    win_label: str  # for Win
    text: str  # what the box holds
    doubts: tuple[Doubt, ...]
    words: Mapping[str, bool]  # of a short list, each with whether it is still possible

    @property
    def uncovered(self) -> str | None:
        return self.answer if self.is_answered else self.secret

    @property
    def is_answered(self) -> bool:
        return self.answer is not None and not self.is_open

    @property
    def examples(self) -> tuple[str, ...]:
        """Lines that the box might hold."""
        return _WORD_ROWS if is_like_wordle(self.rules) else _CLUES

    @property
    def fields(self) -> list[BoardField]:
        return [*board_fields(self.rules)]

    @property
    def offers(self) -> tuple[Doubt, ...]:
        """The doubts that are worth a button, because the answer hangs on them."""
        is_urgent = self.answer or self.contradiction or (self.pending and not self.game.rows)
        return self.doubts if is_urgent else ()

    @property
    def other_rules(self) -> Iterator[tuple[str, Command]]:
        """The changes of rules that are offered for these rows, each after its label."""
        yield from ((doubt.label, doubt.change) for doubt in self.offers)
        if not (self.contradiction and ChooseFeedback in self.allowed):
            return
        for other in self.contradiction.other_scorings:
            if other.repeats:
                yield "Allow repeats", AllowRepeats()
            elif other.keeps(self.rules):
                yield "Swap the numbers", ChooseFeedback(other.feedback)
            else:
                yield f"Switch to {other.feedback}", ChooseFeedback(other.feedback)


def describe(state: AssistantState) -> AssistantView:
    game, awaiting = state.game, state.awaiting
    game = game_of(state.rules.with_letters(state.played), game.rows)
    contradiction, is_solved = state.contradiction, awaiting == Awaiting.NOTHING
    allowed = _allowed(state)
    has_next_guess = awaiting == Awaiting.GUESS and not state.is_out_of_guesses
    is_at_odds = state.findings and state.findings.contradiction
    again = "game" if is_solved else "one"  # as in "Another one", after a riddle
    view = AssistantView(
        heading="Assistant, hard mode" if game.rules.wordle_hard else "Assistant",
        awaiting=awaiting,
        allowed=allowed,
        game=game,
        row_count=max(game.rules.guesses, len(game.rows) + (not is_solved)),
        instruction=_instruction(state),
        notes=state.notes,
        narration=tuple(_narrate(state)),
        pending=state.pending,
        suggestion=state.suggestion if has_next_guess else None,
        contradiction=contradiction,
        suspects=contradiction.suspects if contradiction else (),
        secret=(state.secret or game.rows[-1].guess) if is_solved else None,
        answer=state.answer,
        is_open=state.is_open,
        is_out_of_guesses=state.is_out_of_guesses,
        win_label=_win_label(state),
        repeats_as=again if PlayAgain in allowed else "",
        can_review=bool(game.rows) and (is_solved or not is_at_odds),
        takes_unlisted_words=bool(game.rules.codes),
        teaches=state.teaches,
        advice=state.advice,
        codes=state.codes,
        board=board_sentence(state.rules, _board_opening(state)),
        shows_board=_shows_board(state),
        text=state.text,
        doubts=state.findings.doubts if state.findings else (),
        words={word: not game.broken_rows(word) for word in state.words},
    )
    return view.with_hints(state.hints) if AskHint in allowed else view


def _allowed(state: AssistantState) -> frozenset[type[Command]]:
    game, awaiting, contradiction = state.game, state.awaiting, state.contradiction
    allowed = {*_EXPECTED[awaiting], ChooseBoard}
    if state.answer and not state.is_open:
        allowed.add(PlayAgain)
    if state.winner and GiveRows in allowed:
        allowed.add(Win)
    if contradiction and state.is_open and not game.won:
        allowed |= {Guess, GiveScore}
    if GiveRows in allowed:
        allowed.add(ChooseFeedback)
    if contradiction and any(other.repeats for other in contradiction.other_scorings):
        allowed.add(AllowRepeats)
    if game.rows:
        allowed |= {Fix, Undo}
    if state.is_begun and awaiting != Awaiting.NOTHING:
        allowed.add(Resign)
    if game.rows and awaiting in (Awaiting.GUESS, Awaiting.REPAIR):
        allowed.add(GiveSecret)
    return frozenset(allowed)


def _instruction(state: AssistantState) -> str:
    if state.awaiting == Awaiting.BOARD:
        return "Paste a riddle, a game, or a list of words with its counts."
    if state.awaiting == Awaiting.SCORE:
        return say(f"What did {spoken_pegs(state.game.rules, state.pending or '')} score?")
    if state.awaiting != Awaiting.GUESS or state.hints.page:
        return ""
    if is_like_wordle(state.rules) and not state.game.rows:
        return "Enter each word that you have played."
    return "Enter the guess that you play, or ask for a hint." if state.teaches else ""


def _win_label(state: AssistantState) -> str:
    """It names the word, unless that is the one in question."""
    word = state.winner if state.queued or state.game.won else None
    return f"It was {word.upper()}" if word else "That was it"


def _shows_board(state: AssistantState) -> bool:
    """Marked tiles say what the board is, but for a list that has just been given."""
    rules = state.rules
    is_tiled = rules.is_marked_list and state.played
    is_as_pasted = state.transcript.rows == state.paste.rows
    return not is_tiled or (is_as_pasted and not rules.has_packaged_lists)


def _board_opening(state: AssistantState) -> str:
    if state.awaiting == Awaiting.BOARD:
        return "With no rows, I start on"
    is_assumed = state.paste.assumed or is_like_wordle(state.rules)
    return "I take it to be" if is_assumed else "The board is"


def _narrate(state: AssistantState) -> Iterator[Paragraph]:
    findings, noun = state.findings, state.rules.code_noun
    if state.secret:
        yield Paragraph(say(f"The {noun} was {as_pegs(state.secret)}."), "headline")
    elif state.awaiting == Awaiting.NOTHING:
        yield Paragraph(f"Solved in {counted(len(state.game.rows), 'guess')}.", "praise")
    elif state.contradiction:
        yield from _contradicted(state.contradiction)
    elif state.codes:
        more = len(state.codes) - _MOST_CODES_NARRATED
        listing = " ".join(state.codes[:_MOST_CODES_NARRATED])
        yield Paragraph(f"{listing} and {more:,} more" if more > 0 else listing)
        if rarer := state.advice.rarer if state.advice else findings and findings.rarer:
            yield Paragraph(rarer_sentence(state.game.rules, rarer))
    elif findings and not (state.pending or state.hints.page):
        advice = findings.advice
        yield from _advised(state, advice) if advice else [Paragraph(findings.codes_left)]
    if findings and not (state.pending or state.hints.page or state.codes or state.secret):
        if findings.notice:
            yield Paragraph(findings.notice, "quiet")
        # Until the answer hangs on them, the likeliest is enough.
        shown = findings.doubts if state.answer or findings.contradiction else findings.doubts[:1]
        yield from (Paragraph(doubt.sentence, "warning") for doubt in shown)
        if state.is_out_of_guesses:
            yield Paragraph(f"No guess is left. Enter the true {noun} for a review.")
    if state.transcript.rows == state.paste.rows and not state.hints.page:
        tone: Tone = "" if state.awaiting == Awaiting.BOARD else "quiet"
        yield from (Paragraph(notice, tone) for notice in state.paste.notices)


def _contradicted(found: Contradiction) -> Iterator[Paragraph]:
    """In brief, since the rows that are suspected are lit and their corrections are offered."""
    if found.rules.codes:
        yield Paragraph(say(found.sentences[0], other_explanations(found)), "refusal")
        return
    yield Paragraph("No code fits all the rows.", "refusal")
    if found.fewest_wrong > 1:
        scores = f"At least {found.fewest_wrong} scores are wrong."
    elif found.complete and 0 < len(found.suspects) < len(found.rows):
        scores = f"The score of {rows_named(found.suspects, 'or')} may be wrong."
    else:
        scores = "A score is wrong."
    yield Paragraph(say(scores, other_explanations(found)))


def _advised(state: AssistantState, advice: Hint) -> Iterator[Paragraph]:
    rules, findings = advice.rules, state.findings
    noun = rules.code_noun
    if state.answer:
        # A list with extra guesses is a dictionary, and the other game may use a different one.
        is_other_list_possible = rules.extra_guesses or "codes" in state.paste.assumed
        is_unsure = is_other_list_possible or (findings and findings.doubts)
        verb = "is probably" if is_unsure else "is"
        answer = say(f"The {noun} {verb} {spoken_pegs(rules, state.answer)}.")
        yield Paragraph(answer, "strong" if state.is_open else "headline")
        return
    if state.is_out_of_guesses:
        yield Paragraph(_left(advice) or advice.why)
        return
    if is_like_wordle(rules) and not state.game.rows:
        yield Paragraph(say(f"If you have yet to start, try {as_pegs(advice.guess or '')}."))
        return
    yield Paragraph(say(f"Next guess: {spoken_pegs(rules, advice.guess or '')}"), "strong")
    yield Paragraph(advice.why)
    left = advice.rarer_sentence if state.words else _left(advice)  # a short list is on show
    yield from map(Paragraph, filter(None, [advice.alternative_sentence, left]))


def _left(advice: Hint) -> str:
    """The codes that are left, or their number, unless that has been said."""
    rules, count = advice.rules, advice.possible_estimate
    if advice.codes == (advice.guess,):
        return advice.rarer_sentence
    if 0 < len(advice.codes) <= _MOST_CODES_DRAWN:
        verb = "is probably" if rules.codes and rules.extra_guesses else "is"
        codes = listed(map(as_pegs, advice.codes), "or")
        return say(f"The {rules.code_noun} {verb} {codes}.", advice.rarer_sentence)
    if f"{count:,} possible" in advice.why and not advice.rarer:
        return ""
    return all_left(rules, advice.possible, count, advice.rarer)
