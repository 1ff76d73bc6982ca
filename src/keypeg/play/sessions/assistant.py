"""The assistant for a game played elsewhere. It is told the rows, and helps with the next one.

It starts as one box, from whose text it works out the board, or else on a board that is given. It
either tells, and names the best guess after each row, or teaches, and waits to be asked for a hint
as the coach of a game does.
"""

from dataclasses import replace
from functools import partial

from keypeg.coach.hints import Hint, hint_elsewhere
from keypeg.coach.rarer_words import Answers, all_left, unlisted_notices
from keypeg.coach.repairs import diagnose
from keypeg.core.errors import IllegalError, Line, MalformedCodeError, MalformedError, NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.control import Control
from keypeg.engine.strategies.registry import check_playable
from keypeg.game import Game, game_of, is_truly_won
from keypeg.play.opponents import loaded_strategy
from keypeg.play.player import Player
from keypeg.play.sessions.assistant_board import (
    Paste,
    doubts,
    guesses_alone,
    is_like_wordle,
    read_fields,
    true_to_words,
    worked_out,
)
from keypeg.play.sessions.assistant_view import AssistantState, AssistantView, Findings, describe
from keypeg.play.sessions.commands import (
    AllowRepeats,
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
from keypeg.play.sessions.corrections import corrected
from keypeg.play.sessions.session import Awaiting, Opening, Session, Transition
from keypeg.play.settings import Settings
from keypeg.reading.boards import LONGEST_SHORT_LIST, drops_words, restated
from keypeg.reading.codes import parse_guess
from keypeg.reading.descriptions import Stated, stated_of
from keypeg.reading.elsewhere import accent_notices, allowing, read_answer
from keypeg.reading.lines import row_advice, unlisted_words
from keypeg.reading.rows import read_as, read_transcript
from keypeg.reading.scores import is_score
from keypeg.reading.transcripts import Transcript, TypedRow, extended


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
        self._strategy, self._player = loaded_strategy(strategy), player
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
        """An opening that an earlier release stored has no `paste` and no `asks`."""
        paste = Paste.from_json(opening["paste"]) if opening.get("paste") else None
        teaches, asks = opening["teaches"], opening.get("asks", False)
        return cls(
            rules, opening["strategy"], teaches=teaches, player=player, paste=paste, asks=asks
        )

    def _opened(
        self, rules: Rules, paste: Paste | None, *, teaches: bool, asks: bool = False
    ) -> AssistantState:
        opening = {
            "rules": rules.to_json_with_marks(),
            "strategy": self._strategy,
            "teaches": teaches,
            "paste": paste and paste.to_json(),
            "asks": asks,
        }
        paste = paste or Paste(stated=Stated() if asks else stated_of(rules))
        game = Game(allowing(rules, (*(row.guess for row in paste.rows), *paste.queued)))
        state = AssistantState(game, teaches, opening, paste, rules.extra_guesses)
        state = _with_rows(replace(state, queued=paste.queued), *paste.rows)
        rows = _misses(state.game)
        return replace(state, notes=(*unlisted_notices(rules, rows), *accent_notices(rules, rows)))

    @property
    def opening(self) -> Opening:
        return self._state.opening

    @property
    def standing(self) -> str:
        reminder = self._state.reminder
        return f"The assistant, {reminder}" if reminder else ""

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
                return self._with_board_chosen(state, command, control)
            case ChooseHelp(teaches):
                return state.restarted(game, teaches=teaches, transcript=state.transcript)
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
                    _with_rules(state.settling("repeats"), with_repeats), findings=None, notes=()
                )
            case ChooseFeedback(feedback, text):
                state = _rescored(state.settling("feedback"), feedback)
                return self._apply(state, GiveRows(text), control) if text else state
        return self._with_rows_changed(state, command, control)

    def _with_rows_changed(
        self, state: AssistantState, command: Command, control: Control | None
    ) -> AssistantState:
        """If more text does not suit a board that was only assumed, another board is tried."""
        rules = state.game.rules
        more = command.text if isinstance(command, GiveRows) and state.paste.assumed else ""
        has_one_number = "feedback" in state.paste.assumed and len(rules.feedback_rule.parts) == 1
        try:
            after = _allowing_played(_change_rows(_allowing_typed(state, command), command))
            if more and has_one_number and drops_words(rules, after.transcript.rows):
                raise MalformedError("That score does not count as the others do.")
        except MalformedError as refusal:
            # Beside key pegs, an unclear score is more likely a slip than another way to score.
            is_telling = isinstance(refusal, MalformedCodeError) or not state.transcript.rows
            is_open = more and (is_telling or has_one_number)
            if is_open and (wider := self._with_board_reconsidered(state, more, control)):
                return wider
            raise
        added = [row for row in _misses(after.game) if row not in state.game.rows]
        notes = (*after.notes, *unlisted_notices(after.rules, added))
        once = () if state.game.rows else accent_notices(after.rules, added)
        return replace(after, notes=(*notes, *once))

    def _with_board_chosen(
        self, state: AssistantState, command: ChooseBoard, control: Control | None
    ) -> AssistantState:
        """The board is worked out from the box at first, and again whenever a field is changed."""
        rules, is_first = state.rules, state.awaiting == Awaiting.BOARD
        typed, earlier_text = command.text.replace("\r\n", "\n"), "" if is_first else state.text
        text = typed.rstrip() or earlier_text
        given = read_fields(command, rules, only_changed=text != earlier_text.rstrip())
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
            kept = Paste(typed, notices=(found.plain,))
            return self._opened(rules, kept, teaches=state.teaches, asks=True)
        if is_first and is_like_wordle(rules) and words.wordle_hard and "wordle_hard" not in given:
            rules = replace(rules, wordle_hard=True)
        check_playable(rules, self._strategy)
        # Whoever pastes rows wants their answer, unless they say otherwise.
        teaches = state.teaches and not (is_first and (paste.rows or rules.codes))
        teaches = {"teach": True, "tell": False}.get(command.help, teaches)
        return self._opened(rules, paste, teaches=teaches)

    def _with_board_reconsidered(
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
        return _allowing_played(state.restarted(Game(rules), paste=bare))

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
            if len(rules.codes) > LONGEST_SHORT_LIST or (is_described and not rules.codes):
                self._player.change_settings(settings.remembering(rules))

    def _advice(self, state: AssistantState, control: Control | None) -> Hint:
        return hint_elsewhere(Answers(state.rules, state.game.rows, control), self._strategy)

    def _examine(self, state: AssistantState, control: Control | None) -> Findings:
        answers = Answers(state.rules, state.game.rows, control)
        found = Findings(None, notice=answers.stand_in_notice)
        if not state.teaches:
            advice = hint_elsewhere(answers, self._strategy)
            return found._replace(contradiction=advice.contradiction, advice=advice)
        position = answers.candidates
        if contradiction := diagnose(position.rules, answers.rows, control):
            return Findings(contradiction)
        is_certain = position.count == 1 and not answers.named
        left = all_left(position.rules, position.count, position.estimate, answers.named)
        return found._replace(codes_left=left, is_certain=is_certain, rarer=answers.named)

    def _describe(self, state: AssistantState) -> AssistantView:
        return describe(state)


def _misses(game: Game) -> tuple[Row, ...]:
    """The rows without a winning one, whose word is no typo even if the list lacks it."""
    return game.rows[:-1] if is_truly_won(game) else game.rows


def _words_board(settings: Settings) -> Rules:
    return settings.for_words.plan().rules


def _name_among_added(number: int, added: str) -> str:
    """A line's name, for one who sees only the lines that they have added."""
    if number <= 0:
        return "An earlier row"
    return Line(number) if "\n" in added.strip() else "That row"


# How the rows change. They are kept as they were typed, and each change reads them all again.


def _with_rules(state: AssistantState, rules: Rules) -> AssistantState:
    return replace(state, game=game_of(rules, state.game.rows))


def _allowing_typed(state: AssistantState, command: Command) -> AssistantState:
    """The other game may have taken a word that the list lacks, and its score still counts."""
    rules = state.game.rules
    match command:
        case GiveRows(text) | Guess(text) | GiveScore(_, str(text)):
            return _with_rules(state, allowing(rules, unlisted_words(rules, text)))
    return state


def _allowing_played(state: AssistantState) -> AssistantState:
    """A word outside the list is legal only while it is on the board, as it may be a slip."""
    return _with_rules(state, state.rules.with_guesses(state.played))


def _rescored(state: AssistantState, feedback: str) -> AssistantState:
    """The rows are read as the contradiction found that they fit, or else as they were typed."""
    rules = state.game.rules.vary(feedback=feedback, guesses=state.game.rules.guesses)
    contradiction = state.findings.contradiction if state.findings else None
    rows = state.transcript.rows
    for other in contradiction.other_scorings if contradiction else ():
        if other.feedback == feedback and not other.repeats:
            rows = tuple(TypedRow(guess, rules.as_typed(s)) for guess, s in other.rows)
    return _with_rows(state.restarted(Game(rules)), *rows)


def _change_rows(state: AssistantState, command: Command) -> AssistantState:
    game, scored, winner = state.game, state.transcript.scored, state.winner
    waiting, was_shown = state.played[len(scored) :], bool(state.secret)
    queued = () if isinstance(command, Undo | Win) else state.queued
    state = replace(state, secret=None, queued=queued)
    match command:
        case Win() if winner and game.won:
            return _change_rows(state, GiveSecret(winner))
        case Win() if winner:
            words = [*waiting[: waiting.index(winner)], winner] if winner in waiting else [winner]
            rules = game.rules.with_secrets([winner])
            won = (TypedRow(word, rules.as_typed(rules.score(winner, word))) for word in words)
            return _with_rows(state, *scored, *won)
        case GiveRows(text):
            return _with_text(state, text)
        case Guess(code):
            return _with_rows(state, *scored, TypedRow(parse_guess(game.rules, code), ""))
        case GiveScore(score, guess):
            guess = guess or state.pending or state.suggestion or ""
            # An empty score is refused, and does not leave the guess waiting.
            return _with_rows(state, *scored, TypedRow(guess, " " if score == "" else score))
        case Fix(row_number, score):
            rows = list(scored[: len(game.fix(row_number, score).rows)])
            rows[row_number - 1] = TypedRow(rows[row_number - 1].guess, score)
            return _with_rows(state, *rows)
        case GiveSecret(code):
            secret = read_answer(game.rules, code)
            truth, notes = corrected(game_of(game.rules.with_secrets([secret]), game.rows), secret)
            rows = [
                typed if row == before else TypedRow(row.guess, game.rules.as_typed(row.score))
                for typed, before, row in zip(scored, game.rows, truth.rows, strict=False)
            ]
            after = _with_rows(state, *rows)
            after = replace(after, secret=secret if after.is_out_of_guesses else None)
            is_over = after.is_open and after.awaiting == Awaiting.NOTHING
            return replace(after, notes=tuple(notes[:-1] if is_over else notes))
        case Undo():
            typed_rows = state.transcript.rows  # a secret that was shown is taken back first
            return _with_rows(state, *(typed_rows if was_shown else typed_rows[:-1]))
    raise AssertionError(command)


def _with_transcript(state: AssistantState, transcript: Transcript) -> AssistantState:
    """The state once all the rows have been read again. Findings last until the rows change."""
    rules, scored = state.game.rules, transcript.scored
    reading = read_transcript(rules, Transcript(scored))
    told = read_transcript(rules, Transcript(state.transcript.scored)).notices
    notices = (*transcript.notices, *(notice for notice in reading.notices if notice not in told))
    game = game_of(rules, reading.rows)
    queued = () if game.won else state.queued
    if queued and scored == transcript.rows:
        transcript = transcript._replace(rows=(*scored, TypedRow(queued[0], "")))
        queued = queued[1:]
    pending = parse_guess(rules, transcript.rows[-1].guess) if scored != transcript.rows else None
    after = replace(
        state, transcript=transcript, notes=notices, codes=(), pending=pending, queued=queued
    )
    if reading.rows == state.game.rows:
        return after
    return replace(after, game=game, findings=None, hints=state.hints.moved_to(game))


def _with_rows(state: AssistantState, *rows: TypedRow) -> AssistantState:
    return _with_transcript(state, Transcript(rows, state.transcript.header))


def _with_text(state: AssistantState, text: str) -> AssistantState:
    """In a contradiction, a row is taken only if it shows that an earlier one was misread.

    A game of words goes on, because its answer may just be missing from the list.
    """
    rules, before = state.game.rules, state.game.rows
    try:
        after = _with_transcript(state, extended(rules, state.transcript, text, state.suggestion))
    except MalformedError:
        if state.pending or state.suggestion or not is_score(rules, text.lstrip("= ")):
            raise
        raise MalformedError(
            "Give the guess before its score.", at_a_terminal=row_advice(rules)
        ) from None
    if (earlier := after.game.rows[: len(before)]) != before:
        change = f"That changes an earlier row. {read_as(rules, earlier)}"
        return replace(after, notes=(*after.notes, change))
    if state.awaiting == Awaiting.REPAIR and not rules.codes:
        raise IllegalError("No code fits these rows. Fix a score, or undo, before you go on.")
    return after
