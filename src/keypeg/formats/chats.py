"""A chat with a language model as a game, in which each of its replies is one move."""

from collections.abc import Mapping, Sequence
from typing import Any

from keypeg.core.checks import plain
from keypeg.core.errors import MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import IllegalGuess, Move, Row
from keypeg.core.text import first_few
from keypeg.game import held_to_hard_play
from keypeg.reading.replies import read_reply
from keypeg.reading.transcripts import naming, numbered_rows

_MOST_KEYS_NAMED = 12
_TOOL_CALLS = ("tool_calls", "function_call")
_WANTED = 'A message needs a "role", and its whole reply as the text of "content".'


def move_of_reply(rules: Rules, secret: str, earlier: Sequence[Move], reply: str) -> Move:
    guess = read_reply(rules, reply, {move.guess for move in earlier if isinstance(move, Row)})
    if isinstance(guess, IllegalGuess):
        return guess
    return held_to_hard_play(rules, earlier, Row(guess, rules.score(secret, guess)))


def moves_of_chat(rules: Rules, secret: str, messages: Sequence[object]) -> list[Move]:
    """What the model says after its win is no guess."""
    moves: list[Move] = []
    for _, reply in numbered_rows(_replies(messages)):
        moves.append(move_of_reply(rules, secret, moves, reply))
        if moves[-1] == (secret, rules.feedback_rule.win):
            break
    return moves


def _replies(messages: Sequence[object]) -> list[str]:
    roles, replies = [], []
    for number, message in enumerate(messages, 1):
        with naming(f"Message {number}"):
            if not isinstance(message, Mapping):
                raise MalformedError(f"it is not an object. {_WANTED}")
            roles.append(message.get("role"))
            if roles[-1] == "assistant":
                replies.append(_text_of(message))
            elif not isinstance(roles[-1], str):
                raise MalformedError(f"it {keys_found(message)}. {_WANTED}")
    if not replies:
        others = f", only {_named(roles)}" if roles else ""
        raise MalformedError(f'No message has the role "assistant"{others}.')
    return replies


def _text_of(message: Mapping[str, Any]) -> str:
    """A call of a tool is refused, since nothing shows whether it plays a guess."""
    if "content" not in message or any(plain(message.get(key)) for key in _TOOL_CALLS):
        raise MalformedError(f"it {keys_found(message)}. {_WANTED}")
    content = plain(message["content"])
    return "\n".join(map(_text_of_part, content if isinstance(content, list) else [content]))


def _text_of_part(part: object) -> str:
    match part:
        case None | {"type": "thinking" | "redacted_thinking" | "reasoning"}:
            return ""
        case str(text) | {"text": str(text)}:
            return text
        case Mapping():
            raise MalformedError(f"its content {keys_found(part)}. {_WANTED}")
    return str(part)


def keys_found(record: Mapping[Any, Any]) -> str:
    """As `has the keys 'id' and 'moves'`."""
    if not record:
        return "has no keys"
    return f"has the {'key' if len(record) == 1 else 'keys'} {_named([*record])}"


def _named(names: Sequence[object]) -> str:
    return first_few([str(name) for name in dict.fromkeys(names)], _MOST_KEYS_NAMED)
