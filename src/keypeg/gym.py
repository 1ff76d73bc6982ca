"""Mastermind as a Gymnasium environment for language models, which rewards by the exact cost."""

import multiprocessing
import string
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Literal, get_args

import gymnasium
from gymnasium.vector import utils as vector

from keypeg.coach.grading import GameGrader
from keypeg.coach.prompts import game_prompt
from keypeg.core.checks import check_choice
from keypeg.core.errors import IllegalError, MalformedError, TooLargeError
from keypeg.core.rules import STANDARD, Rules
from keypeg.core.scores import Move, Row
from keypeg.engine.limits import MAX_SIEVED, needs_cpsat
from keypeg.engine.position import Position
from keypeg.formats.chats import move_of_reply
from keypeg.formats.games_file import read_rules
from keypeg.game import game_of
from keypeg.reading.codes import parse_secret

Reward = Literal["cost", "win"]
Info = dict[str, Any]

# In characters. A prompt of 99 rows, each with the longest reason for a refusal, is shorter.
_LONGEST_PROMPT = 100_000


class MastermindEnv(gymnasium.Env[str, str]):
    """An observation is a prompt with the rules and the rows, and an action is a whole reply."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (as Gymnasium has it)

    def __init__(
        self,
        rules: Rules | str | Mapping[str, Any] = "standard",
        reward: Reward = "cost",
        render_mode: str | None = None,
    ) -> None:
        self.rules, self.render_mode = read_rules(STANDARD, rules), render_mode
        check_choice("reward", reward, get_args(Reward))
        self._reward, self._is_graded = reward, not needs_cpsat(self.rules)
        if reward == "cost" and not self._is_graded:
            raise TooLargeError(
                f'Costs take boards of up to {MAX_SIEVED:,} codes, so give reward="win".'
            )
        self.observation_space, self.action_space = AnyText(self.rules), AnyText(self.rules)
        self._moves: list[Move] = []
        self._is_over = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, Info]:
        super().reset(seed=seed)
        for name in options or ():
            check_choice("option", name, ("secret",))
        if (secret := (options or {}).get("secret")) is None:
            secret = self.rules.secret_space.draw(Random(self.np_random.bytes(16)))
        self._secret = parse_secret(self.rules, secret)
        self._grader = GameGrader(Position(self.rules, ())) if self._is_graded else None
        self._moves, self._is_over = [], False
        return game_prompt(self.rules, self._moves), {}

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        if self._is_over:
            raise IllegalError("No game is being played, so call reset first.")
        if not isinstance(action, str):
            kind = type(action).__name__
            raise MalformedError(f"An action is the text of a reply, and this is of type {kind}.")
        move = move_of_reply(self.rules, self._secret, self._moves, action)
        self._moves.append(move)
        won = move == (self._secret, self.rules.feedback_rule.win)
        self._is_over = won or len(self._moves) == self.rules.guesses
        guess, score = move if isinstance(move, Row) else (None, None)
        info: Info = {"guess": guess, "score": score, "won": won}
        if self._grader:
            info |= self._grade(self._grader, move)
        if self._is_over:
            info["secret"] = self._secret
        # Subtracting from zero keeps a best guess from earning -0.0.
        reward = float(won) if self._reward == "win" else 0.0 - info["cost"]
        return game_prompt(self.rules, self._moves), reward, self._is_over, False, info

    def _grade(self, grader: GameGrader, move: Move) -> Info:
        row = grader.grade(move)
        info = {"cost": row.cost, "proved": row.cost_proved, "mistake": row.mistake}
        if self._is_over:
            return info | {"best": row.best, "best_guesses": [it.best for it in grader.rows]}
        # To withhold only the secret itself would tell as much as to give it.
        game = game_of(self.rules, tuple(it for it in self._moves if isinstance(it, Row)))
        return info | {"best": None if game.may_be_secret(row.best) else row.best}

    def render(self) -> Any:
        return game_prompt(self.rules, self._moves) if self.render_mode == "ansi" else None


class AnyText(gymnasium.spaces.Text):
    """Every string, since a model may write anything. Samples keep to ASCII and the symbols."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(_LONGEST_PROMPT, min_length=0, charset=string.printable + rules.symbols)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


# An asynchronous vector environment reads its shared memory once, and expects a view that stays
# current. For `Text`, Gymnasium reads fixed strings, and so would never show a prompt.


class _SharedTexts(Sequence[str]):
    def __init__(self, buffers: Sequence[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    def __getitem__(self, index: Any) -> Any:
        return self.__deepcopy__({})[index]

    def __deepcopy__(self, _memo: object) -> tuple[str, ...]:
        return tuple(buffer.value for buffer in self._buffers)


@vector.create_shared_memory.register
def _create_buffers(space: AnyText, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return [ctx.RawArray("u", space.max_length) for _ in range(n)]


@vector.write_to_shared_memory.register
def _write_text(_space: AnyText, index: int, text: str, buffers: Any) -> None:
    buffers[index].value = text


@vector.read_from_shared_memory.register
def _read_texts(_space: AnyText, buffers: Any, n: int = 1) -> Any:
    return _SharedTexts(buffers)


gymnasium.register("Mastermind-v0", entry_point="keypeg.gym:MastermindEnv")
