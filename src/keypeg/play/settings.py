"""What the menus remember from one run to the next. Commands go by their options alone."""

from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from typing import Any

from keypeg.core.checks import check_choice, known_fields
from keypeg.core.errors import KeypegError
from keypeg.core.feedback.marks import read_signs
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.roles import Kind, Role
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.engine.strategies.registry import GAME_STRATEGIES
from keypeg.history.records import Daily
from keypeg.play.series import Plan, Terms

ZX = PRESETS["zx"]
_ASSISTANT_BOARDS = ("box", "settings", "digits", "list")
_BOARDS = ("rules", "custom_rules", "zx_rules", "box", "digits")


@dataclass(frozen=True)
class Settings:
    rules: Rules = STANDARD
    zx_rules: Rules = ZX
    strategy: str = "auto"
    assist: bool = False
    terms: Terms = Terms()  # noqa: RUF009 (frozen)
    puzzle_level: str = "medium"
    fixed_guesses: bool = False  # whether the player chose the guess limit of `rules`
    # The assistant remembers the latest box, lock and long list that it was told of.
    assistant_board: str | None = None  # the one that the player last described
    box: Rules = PRESETS["tabletop"]
    digits: Rules = PRESETS["bulls"].vary(pegs=3, guess_repeats="allow")  # noqa: RUF009 (frozen)
    word_list: tuple[str, ...] = ()
    list_feedback: str = "marks"  # how the word game scores a guess
    teaches: bool = True  # whether the assistant gives hints, and does not name each guess
    custom_rules: Rules | None = None  # the player's own board, while a preset is in its place
    name: str | None = None  # the player's, which is None until they have been asked for it
    hard_words: bool = False  # whether Words is played in hard mode, where it is not the board
    marks: str = ""  # the player's own signs for exact, misplaced and absent, on any board
    friend: str = ""  # the name of the second person at this device

    def __post_init__(self) -> None:
        check_choice("strategy", self.strategy, GAME_STRATEGIES)
        check_choice("feedback", self.list_feedback, tuple(FEEDBACK_RULES))
        check_choice("board", self.helped_board, _ASSISTANT_BOARDS)
        vars(self)["marks"] = read_signs(self.marks)

    @property
    def boards(self) -> dict[str, Rules]:
        """The fields that hold rules, by name."""
        return {name: rules for name in _BOARDS if (rules := getattr(self, name))}

    @property
    def helped_board(self) -> str:
        """Someone who has chosen a board for their games probably wants help with that one."""
        return self.assistant_board or ("box" if self.rules == STANDARD else "settings")

    @cached_property
    def assistant_rules(self) -> Rules:
        """The board on which the assistant starts, if it is told nothing."""
        if self.helped_board == "list":
            return self._with_own_marks(
                STANDARD.vary(codes=self.word_list, feedback=self.list_feedback)
            )
        boards = {"box": self.box, "digits": self.digits, "settings": self.rules}
        return self._with_own_marks(boards[self.helped_board])

    def _with_own_marks(self, rules: Rules) -> Rules:
        """The board with the player's signs, unless it has some from the command line."""
        return replace(rules, marks=self.marks) if self.marks and not rules.marks else rules

    @property
    def own_boards(self) -> list[Rules]:
        """Those that the player has described or chosen, with the likeliest first."""
        boards = [self.assistant_rules] if self.assistant_board else []
        if self.rules != STANDARD:
            boards.append(self.rules)
        if self.word_list:
            boards.append(replace(self, assistant_board="list").assistant_rules)
        return boards

    def remembering(self, rules: Rules) -> "Settings":
        """The settings once the assistant has been told of this board."""
        if rules.has_packaged_lists:  # which serve any word game that comes with no list
            return self
        if rules.codes:
            return replace(
                self, word_list=rules.codes, list_feedback=rules.feedback, assistant_board="list"
            )
        if rules.symbol_noun == "digit":
            return replace(self, digits=rules, assistant_board="digits")
        return replace(self, box=rules, assistant_board="box")

    @property
    def for_words(self) -> "Settings":
        """These settings for a game of Words, whatever the usual board is."""
        if Daily.on(self.rules) is Daily.WORD:
            return self
        rules = Daily.WORD.rules.vary(wordle_hard=self.hard_words)
        return replace(self, rules=rules, fixed_guesses=False)

    def playing(self, words: bool) -> "Settings":
        """These settings for Words, or else for the usual board."""
        return self.for_words if words else self

    def with_hard_words(self, is_on: bool) -> "Settings":
        is_the_board = Daily.on(self.rules) is Daily.WORD
        rules = self.rules.vary(hard=False, wordle_hard=is_on) if is_the_board else self.rules
        return replace(self, rules=rules, hard_words=is_on)

    @property
    def for_two(self) -> "Settings":
        """These settings for a match between two people, whoever the usual opponent is."""
        return replace(self, terms=replace(self.terms, against="human"))

    @property
    def match_terms(self) -> Terms:
        if self.terms.against == "computer":
            return self.terms
        return replace(self.terms, players=(self.name or "", self.friend))

    def plan(
        self,
        kind: Kind = Kind.SINGLE,
        role: Role = Role.BREAK,
        *,
        zx: bool = False,
        seed: int | None = None,
    ) -> Plan:
        rules = self.zx_rules if zx else self.rules
        is_between_people = kind == Kind.MATCH and self.terms.against == "human"
        return Plan(
            rules=self._with_own_marks(rules),
            kind=kind,
            role=role,
            terms=self.match_terms,
            strategy=self.strategy,
            seed=seed,
            assist=self.assist and not is_between_people,
            # The ZX form always offers the guess limit just before the game, so that is chosen too.
            fixed_guesses=zx or self.fixed_guesses,
        )

    def to_json(self) -> dict[str, Any]:
        boards = {name: rules.to_json() for name, rules in self.boards.items()}
        return (
            {each.name: getattr(self, each.name) for each in fields(self)}
            | boards
            | {"terms": asdict(self.terms)}
        )

    def merged(self, before: "Settings", stored: Any) -> dict[str, Any]:
        """The JSON of the stored settings, with only the changes from `before` to these."""
        theirs = Settings.from_json(stored).to_json()
        merged: dict[str, Any] = _merged(before.to_json(), self.to_json(), theirs)
        # Two changes that are each sound may together make a board that cannot be played.
        return merged if self._read(merged) else self.to_json()

    @classmethod
    def from_json(cls, data: Any) -> "Settings":
        """Read stored settings. If they cannot be read, use the defaults and raise no error."""
        return cls._read(data) or cls()

    @classmethod
    def _read(cls, data: Any) -> "Settings | None":
        try:
            boards = {name: Rules.from_json(data[name]) for name in _BOARDS if data.get(name)}
            terms = {"terms": Terms.from_json(data["terms"])}
            words = {"word_list": tuple(data.get("word_list", ()))}
            return cls(**known_fields(cls, data | boards | terms | words))
        except (AttributeError, TypeError, KeyError, KeypegError):
            return None


def _merged(base: Any, ours: Any, theirs: Any) -> Any:
    """A three-way merge of JSON, in which our change wins. A missing key is the same as null."""
    if not all(isinstance(each, dict) for each in (base, ours, theirs)):
        return theirs if ours == base else ours
    merged = {key: _merged(base.get(key), ours.get(key), theirs.get(key)) for key in theirs | ours}
    return {key: value for key, value in merged.items() if value is not None}
