"""The assistant for a game played elsewhere. It is told the rows, and helps with the next one.

It starts as one box, from whose text it works out the board, or else on a board that is given. It
either tells, and names the best guess after each row, or teaches, and waits to be asked for a hint
as the coach of a game does.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from keypeg.coach.hints import Hint, hint_elsewhere
from keypeg.coach.rarer_words import Answers, all_left, unlisted_notices
from keypeg.coach.repairs import diagnose
from keypeg.core.errors import IllegalError, Line, MalformedCodeError, MalformedError, NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.control import Control
from keypeg.engine.strategies.registry import STRATEGIES, check_playable
from keypeg.game import Game, game_of, is_truly_won
from keypeg.play.player import Player
from keypeg.play.sessions.assistant_board import (
    BoardField,
    Doubt,
    Paste,
    board_fields,
    board_sentence,
    doubts,
    guesses_alone,
    is_like_wordle,
    read_fields,
    true_to_words,
    worked_out,
)
from keypeg.play.sessions.assistant_rows import (
    allowing_played,
    allowing_typed,
    change_rows,
    rescored,
    under,
    with_rows,
)
from keypeg.play.sessions.assistant_state import (
    AssistantState,
    Findings,
    board_opening,
    instruction,
    narrate,
    shows_board,
    win_label,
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
from keypeg.play.sessions.session import Awaiting, Opening, Session, Transition, View
from keypeg.play.settings import Settings
from keypeg.reading.boards import LONGEST_SHORT_LIST, drops_words, restated
from keypeg.reading.descriptions import Stated, stated_of
from keypeg.reading.elsewhere import accent_notices, allowing

_EXPECTED: dict[Awaiting, tuple[type[Command], ...]] = {
    Awaiting.BOARD: (KeepText,),
    Awaiting.COMPUTER: (Think,),
    Awaiting.GUESS: (
        *(Guess, GiveScore, GiveRows, ListCodes),
        *(AskHint, AskGuess, ChooseHelp),
    ),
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


class AssistantSession(Session[AssistantState, AssistantView]):
    """It follows a game that is played elsewhere, so rows may repeat and pass the guess limit."""

    activity = "assistant"

    def __init__(
        self,
        rules: Rules,
        strategy: str = "auto",
        *,
        teaches: bool = False,
        player: Player | None = None,
        paste: Paste | None = None,
        asks: bool = False,
    ) -> None:
        """If it `asks`, it starts with its box. The boards of a `player` are remembered."""
        # A journal may name a file, which is loaded only if the command line names it too.
        self._strategy, self._player = strategy if strategy in STRATEGIES else "auto", player
        check_playable(rules, self._strategy)
        super().__init__(self._opened(rules, paste, teaches=teaches, asks=asks))

    @classmethod
    def with_box(cls, player: Player) -> "AssistantSession":
        settings = player.settings
        return cls(settings.assistant_rules, teaches=settings.teaches, player=player, asks=True)

    @classmethod
    def for_words(cls, player: Player) -> "AssistantSession":
        return cls(_words_board(player.settings), player=player)

    @classmethod
    def reopened(cls, rules: Rules, opening: Opening, player: Player) -> "AssistantSession":
        """An opening from before there was a box has only the board and the way of helping."""
        paste = Paste.from_json(opening["paste"]) if opening.get("paste") else None
        terms = {"teaches": opening["teaches"], "asks": opening.get("asks", False)}
        return cls(rules, opening["strategy"], player=player, paste=paste, **terms)

    def _opened(
        self, rules: Rules, paste: Paste | None, *, teaches: bool, asks: bool = False
    ) -> AssistantState:
        opening = {
            "rules": rules.to_json_with_marks(),
            "strategy": self._strategy,
            "teaches": teaches,
        }
        opening |= {"paste": paste and paste.to_json(), "asks": asks}
        paste = paste or Paste(stated=Stated() if asks else stated_of(rules))
        game = Game(allowing(rules, (*(row.guess for row in paste.rows), *paste.queued)))
        state = AssistantState(game, teaches, opening, paste, rules.extra_guesses)
        state = with_rows(replace(state, queued=paste.queued), *paste.rows)
        rows = _misses(state.game)
        return replace(state, notes=(*unlisted_notices(rules, rows), *accent_notices(rules, rows)))

    @property
    def opening(self) -> Opening:
        return self._state.opening

    @property
    def standing(self) -> str:
        reminder = self._state.reminder
        return f"The assistant, {reminder}" * bool(reminder)

    def rules_after(self, transition: Transition[AssistantState]) -> Rules:
        return transition.after.game.rules

    def _apply(
        self, state: AssistantState, command: Command, control: Control | None
    ) -> AssistantState:
        game, rules = state.game, state.game.rules
        match command:
            case Think():
                found = self._examine(state, control)
                if clash := found.contradiction:
                    found = found._replace(contradiction=true_to_words(clash, state.transcript))
                in_doubt = (*doubts(rules, state.paste, state.transcript, control),)
                return replace(state, findings=found._replace(doubts=in_doubt))
            case KeepText(text):
                return self._opened(rules, Paste(text), teaches=state.teaches, asks=True)
            case ChooseBoard():
                return self._chosen(state, command, control)
            case ChooseHelp(teaches):
                return state.on(game, teaches=teaches, transcript=state.transcript)
            case AskHint():
                reasoned = game_of(Answers(state.rules, game.rows).with_rarer, game.rows)
                advise = partial(self._advice, state, control)
                hints = state.hints.after(command, reasoned, control, advise)
                return replace(state, hints=hints, notes=(), codes=())
            case ListCodes():
                codes = tuple(Answers(state.rules, game.rows, control).candidates.codes())
                return replace(state, notes=(), codes=codes)
            case PlayAgain() | Resign():
                return self._cleared(state)
            case AllowRepeats():
                with_repeats = rules.vary(repeats=True, guesses=rules.guesses)
                return replace(
                    under(state.settling("repeats"), with_repeats), findings=None, notes=()
                )
            case ChooseFeedback(feedback, text):
                state = rescored(state.settling("feedback"), feedback)
                return self._apply(state, GiveRows(text), control) if text else state
        return self._with_rows_changed(state, command, control)

    def _with_rows_changed(
        self, state: AssistantState, command: Command, control: Control | None
    ) -> AssistantState:
        rules = state.game.rules
        more = command.text if isinstance(command, GiveRows) and state.paste.assumed else ""
        has_one_number = "feedback" in state.paste.assumed and len(rules.feedback_rule.parts) == 1
        try:
            after = allowing_played(change_rows(allowing_typed(state, command), command))
            if more and has_one_number and drops_words(rules, after.transcript.rows):
                raise MalformedError("That score does not count as the others do.")
        except MalformedError as refusal:
            # Beside key pegs, an unclear score is more likely a slip than another way to score.
            is_telling = isinstance(refusal, MalformedCodeError) or not state.transcript.rows
            is_open = more and (is_telling or has_one_number)
            if is_open and (wider := self._reconsidered(state, more, control)):
                return wider
            raise
        added = [row for row in _misses(after.game) if row not in state.game.rows]
        notes = (*after.notes, *unlisted_notices(after.rules, added))
        once = () if state.game.rows else accent_notices(after.rules, added)
        return replace(after, notes=(*notes, *once))

    def _chosen(
        self, state: AssistantState, command: ChooseBoard, control: Control | None
    ) -> AssistantState:
        rules, is_first = state.rules, state.awaiting == Awaiting.BOARD
        text = command.text.replace("\r\n", "\n").rstrip() or state.text * (not is_first)
        is_same = text == ("" if is_first else state.text.rstrip())
        given = read_fields(command, rules, only_changed=not is_same)
        signs: Stated = {"marks": rules.marks} if rules.marks else {}
        stated = restated(signs | state.paste.stated, given)
        settings = self._player.settings if self._player else Settings()
        own, is_words = settings.own_boards, is_like_wordle(rules)
        words = rules if is_words else _words_board(settings)
        if is_first and not text and own:  # the board that was offered is no guess
            stated = restated(stated_of(rules), stated)
        own = own if is_first and text else [rules, *own]
        try:
            alone = guesses_alone(text, stated, words) if is_first or is_words else None
            rules, paste = alone or worked_out(text, stated, own, control)
        except NoAnswerError as found:  # the text is sound, and the box waits for more of it
            if not is_first:
                raise
            kept = Paste(command.text.replace("\r\n", "\n"), notices=(found.plain,))
            return self._opened(rules, kept, teaches=state.teaches, asks=True)
        if is_first and is_like_wordle(rules) and words.wordle_hard and "wordle_hard" not in given:
            rules = replace(rules, wordle_hard=True)
        check_playable(rules, self._strategy)
        # Whoever pastes rows wants their answer, unless they say otherwise.
        teaches = state.teaches and not (is_first and (paste.rows or rules.codes))
        teaches = {"teach": True, "tell": False}.get(command.help, teaches)
        return self._opened(rules, paste, teaches=teaches)

    def _reconsidered(
        self, state: AssistantState, more: str, control: Control | None
    ) -> AssistantState | None:
        """A row that the board cannot have shows that the board was wrongly assumed."""
        text = "\n".join([*state.text.splitlines(), more.rstrip()])
        try:
            rules, paste = worked_out(text, state.paste.stated, [state.rules], control)
        except (MalformedError, IllegalError, NoAnswerError) as refusal:
            if isinstance(line := refusal.place, Line):
                name = _name_among_added(line.number - len(state.text.splitlines()), more)
                raise type(refusal)(refusal.plain.replace(line, name, 1)) from None
            return None
        is_grown = len(paste.rows) > len(state.transcript.rows)
        if is_grown and bool(rules.codes) == bool(state.game.rules.codes):
            return self._opened(rules, paste, teaches=state.teaches)
        return None

    def _cleared(self, state: AssistantState) -> AssistantState:
        """A board that came with its rows goes with them, and the box is offered again."""
        rules, paste = state.game.rules, state.paste
        if is_like_wordle(state.rules):
            return self._opened(state.rules, None, teaches=state.teaches)
        if self._player and (paste.rows or state.has_pasted_words):
            settings = self._player.settings
            return self._opened(settings.assistant_rules, None, teaches=settings.teaches, asks=True)
        bare = Paste(paste.preamble, paste.stated, paste.preamble, assumed=paste.assumed)
        return allowing_played(state.on(Game(rules), paste=bare))

    def _record(self, transition: Transition[AssistantState]) -> None:
        """A board that was described, a long list and the way of helping serve the next visit."""
        if not self._player:
            return
        settings, state = self._player.settings, transition.after
        rules, paste = state.rules, state.paste
        if isinstance(transition.command, ChooseHelp):
            self._player.change_settings(replace(settings, teaches=state.teaches))
        elif isinstance(transition.command, ChooseBoard):
            before = transition.before.rules
            if transition.command.hard and rules.wordle_hard != before.wordle_hard:
                settings = settings.with_hard_words(rules.wordle_hard)
                self._player.change_settings(settings)
            is_described = not paste.rows and (paste.text or paste.stated)
            if len(rules.codes) > LONGEST_SHORT_LIST if rules.codes else is_described:
                self._player.change_settings(settings.remembering(rules))

    def _advice(self, state: AssistantState, control: Control | None) -> Hint:
        return hint_elsewhere(state.rules, state.game.rows, self._strategy, control=control)

    def _examine(self, state: AssistantState, control: Control | None) -> Findings:
        answers = Answers(state.rules, state.game.rows, control)
        found = Findings(None, notice=answers.stand_in_notice)
        if not state.teaches:
            advice = self._advice(state, control)
            return found._replace(contradiction=advice.contradiction, advice=advice)
        position = answers.candidates
        if contradiction := diagnose(position.rules, answers.rows, control):
            return Findings(contradiction)
        is_certain = position.count == 1 and not answers.named
        left = all_left(position.rules, position.count, position.estimate, answers.named)
        return found._replace(codes_left=left, is_certain=is_certain, rarer=answers.named)

    def _describe(self, state: AssistantState) -> AssistantView:
        game, awaiting = state.game, state.awaiting
        game = game_of(state.rules.with_letters(state.played), game.rows)
        contradiction, is_solved = state.contradiction, awaiting == Awaiting.NOTHING
        allowed = _allowed(state)
        has_next_guess = awaiting == Awaiting.GUESS and not state.is_out_of_guesses
        is_at_odds = state.findings and state.findings.contradiction
        view = AssistantView(
            heading="Assistant" + ", hard mode" * game.rules.wordle_hard,
            awaiting=awaiting,
            allowed=allowed,
            game=game,
            row_count=max(game.rules.guesses, len(game.rows) + (not is_solved)),
            instruction=instruction(state),
            notes=state.notes,
            narration=tuple(narrate(state)),
            pending=state.pending,
            suggestion=state.suggestion if has_next_guess else None,
            contradiction=contradiction,
            suspects=contradiction.suspects if contradiction else (),
            secret=(state.secret or game.rows[-1].guess) if is_solved else None,
            answer=state.answer,
            is_open=state.is_open,
            is_out_of_guesses=state.is_out_of_guesses,
            win_label=win_label(state),
            repeats_as="game" if is_solved else "one" * (PlayAgain in allowed),
            can_review=bool(game.rows) and (is_solved or not is_at_odds),
            takes_unlisted_words=bool(game.rules.codes),
            teaches=state.teaches,
            advice=state.advice,
            codes=state.codes,
            board=board_sentence(state.rules, board_opening(state)),
            shows_board=shows_board(state),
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


def _misses(game: Game) -> tuple[Row, ...]:
    """A word that has won is no slip, whatever the list lacks."""
    return game.rows[: -1 if is_truly_won(game) else None]


def _words_board(settings: Settings) -> Rules:
    return settings.for_words.plan().rules


def _name_among_added(number: int, added: str) -> str:
    """A line's name, for one who sees only the lines that they have added."""
    name = Line(number) if "\n" in added.strip() else "That row"
    return name if number > 0 else "An earlier row"
