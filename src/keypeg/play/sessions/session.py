"""What all sessions have in common: each takes commands, and offers a view to be drawn."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    NamedTuple,
    Self,
    TypeAlias,
    TypeVar,
)

from keypeg.core.errors import IllegalError
from keypeg.core.rules import Rules
from keypeg.engine.control import Control
from keypeg.game import Game
from keypeg.play.display.boards import blanking_note
from keypeg.play.display.narration import Block
from keypeg.play.display.vocabulary import reworded
from keypeg.play.sessions.commands import (
    AskGuess,
    AskHint,
    AskWhy,
    Command,
    Fix,
    NextGame,
    PlayAgain,
    ReadHint,
    Undo,
)

if TYPE_CHECKING:
    from keypeg.coach.repairs import Contradiction
    from keypeg.play.sessions.hint_ladder import HintLadder


class Awaiting(Enum):
    """What a session needs next. Each value is the reason for refusing any other command."""

    BOARD = "the assistant needs a game, or its board"
    SECRET = "the codemaker must set a code"
    GUESS = "it is your guess"
    ANSWER = "the puzzle needs its answer"
    SCORE = "the guess needs a score"
    COLOR = "the question needs a colour"
    NAME = "the challenge needs a name, or none"
    REPAIR = "no code fits the rows, so fix a score or undo"
    COMPUTER = "it is my move"  # the front end sends Think
    HAND_OVER = "the codebreaker must take the device"
    OPPONENT = "it is the other player's move"
    NEXT_GAME = "this game is over, and the next is waiting"
    NOTHING = "this game is over"


@dataclass(frozen=True, kw_only=True)
class View:
    """All that a front end may know of a session. It holds no secret until the game is over."""

    heading: str
    awaiting: Awaiting
    allowed: frozenset[type[Command]]
    game: Game  # the rules, and the rows on the board
    row_count: int  # how many rows a drawn board has, counting the empty ones
    # Beside the board stand the notes on the last command, the instruction, and the narration.
    notes: tuple[str, ...] = ()
    instruction: str = ""
    narration: tuple[Block, ...] = ()
    pending: str | None = None  # a guess that has no score yet
    hints: "HintLadder | None" = None  # while the notes are those of its open page
    suggestion: str | None = None  # the guess that a hint named
    contradiction: "Contradiction | None" = None
    suspects: tuple[int, ...] = ()  # the rows to be marked, by number
    secret: str | None = None
    repeats_as: str = ""  # the word for what PlayAgain starts, as in "another match"
    can_review: bool = False  # whether a ReviewSession of `game` is on offer
    takes_unlisted_words: bool = False  # whether a guess may be a word that the list lacks
    share: tuple[str, ...] = ()  # a result or a challenge, to pass on to a friend

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def uncovered(self) -> str | None:
        """The code that is drawn in the place of the shield."""
        return self.secret

    @property
    def is_over(self) -> bool:
        return self.awaiting in (Awaiting.NEXT_GAME, Awaiting.NOTHING)

    @property
    def blanking(self) -> str:
        """Why the latest guess has dashes, if it has any, unless there is news to make room for."""
        latest = self.pending or (self.game.rows[-1].guess if self.game.rows else "")
        return "" if self.notes else blanking_note(self.rules, latest)

    @property
    def again_label(self) -> str:
        return "Rematch" if self.repeats_as == "match" else f"Another {self.repeats_as}"

    def with_hints(self, hints: "HintLadder") -> Self:
        """The view with the page that is open, unless it has notes on something later."""
        if not (page := hints.page):
            return self
        view = replace(self, suggestion=self.suggestion or hints.suggestion)
        if view.notes:
            return view
        allowed = view.allowed | ({ReadHint, AskWhy} if page.grid else {ReadHint})
        return replace(view, hints=hints, allowed=allowed, notes=page.lines, suspects=page.rows)


ViewT = TypeVar("ViewT", bound=View)


def with_next_step(view: ViewT, noun: str, number: int, count: int | None) -> ViewT:
    """The view once a puzzle or a drill is done. Without a `count`, another is always on offer."""
    if count is None:
        again = frozenset([PlayAgain])
        return replace(view, awaiting=Awaiting.NOTHING, allowed=again, repeats_as=noun)
    if number < count:
        return replace(view, awaiting=Awaiting.NEXT_GAME, allowed=frozenset([NextGame]))
    return replace(view, awaiting=Awaiting.NOTHING, allowed=frozenset())


# JSON, from which `Journal.restore` makes the same session again.
Opening: TypeAlias = dict[str, Any]
State = TypeVar("State")


class Transition(NamedTuple, Generic[State]):
    """A command's effect, worked out but not yet taken."""

    command: Command
    before: State
    after: State


class Session(ABC, Generic[State, ViewT]):
    """A state that commands move on, and its `view`.

    `do` is all that a simple front end needs. One that must not block calls `prepare` in another
    thread, where it may be slow but changes nothing, and then `commit`.
    """

    # Front ends choose how to draw a session by this name, and so need not import every kind.
    activity: ClassVar[
        Literal["game", "puzzle", "drill", "review", "retry", "assistant", "lesson", "challenge"]
    ]

    on_commit: Callable[[Command], None] | None = None  # for a journal

    def __init__(self, state: State) -> None:
        self._show(state)

    def do(self, command: Command, control: Control | None = None) -> ViewT:
        self.commit(self.prepare(command, control))
        return self.view

    def prepare(self, command: Command, control: Control | None = None) -> Transition[State]:
        """Raises a KeypegError, which costs no turn, if the command is refused."""
        state, view = self._state, self.view
        if type(command) in view.allowed:
            return Transition(command, state, self._apply(state, command, control))
        if isinstance(command, Undo | Fix) and not (view.game.rows or view.is_over):
            raise IllegalError(f"There is no row to {type(command).__name__.lower()}.")
        if type(command) in (AskHint, AskGuess) and view.awaiting == Awaiting.GUESS:
            raise IllegalError("There are no hints here.")
        raise IllegalError(reworded(view.rules, f"That cannot be done now: {view.awaiting.value}."))

    def commit(self, transition: Transition[State]) -> bool:
        """Take the transition and update the view, or return False if it is out of date."""
        if transition.before is not self._state:
            return False
        self._record(transition)
        self._show(transition.after)
        if self.on_commit:
            self.on_commit(transition.command)
        return True

    def repeat(self, command: Command, control: Control | None = None) -> None:
        """Carry out again a command from before a restart. The history has it already."""
        self._show(self.prepare(command, control).after)

    @property
    @abstractmethod
    def opening(self) -> Opening:
        """How it began. If this changes, the commands before that are not needed any more."""

    @property
    def standing(self) -> str:
        """Where it stands, if its journal is to be offered as unfinished."""
        return ""

    def is_slow(self, command: Command) -> bool:
        """Whether preparing the command may need a search."""
        return True

    def refresh(self) -> None:
        """Catch up with any moves that were made in another keypeg."""

    def _show(self, state: State) -> None:
        self._state = state
        self.view: ViewT = self._describe(state)

    @abstractmethod
    def _apply(self, state: State, command: Command, control: Control | None) -> State:
        """The state after a command that the view allows. It has no other effect."""

    @abstractmethod
    def _describe(self, state: State) -> ViewT: ...

    def _record(self, transition: Transition[State]) -> None:
        """Put a transition into the player's history."""


AnySession: TypeAlias = Session[Any, Any]


def resign_label(activity: str) -> str:
    """What giving up means in that kind of session."""
    labels = {"drill": "Show the answer", "assistant": "Clear the rows", "lesson": "End the lesson"}
    return labels.get(activity, "Resign")
