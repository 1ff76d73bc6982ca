"""A chat with a language model as a game, in which each of its replies is one move."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from keypeg.core.checks import plain
from keypeg.core.errors import MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import IllegalGuess, Move, Row
from keypeg.core.text import listed, quote
from keypeg.game import held_to_hard_play
from keypeg.reading.replies import read_reply
from keypeg.reading.transcripts import numbered_rows

_MOST_KEYS_NAMED = 12


def move_of_reply(rules: Rules, secret: str, earlier: Sequence[Move], reply: str) -> Move:
    guess = read_reply(rules, reply)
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
        match message:
            case {"role": "assistant", **rest} if {"content", "tool_calls"} & rest.keys():
                replies.append("\n".join(_texts([rest.get("content"), rest.get("tool_calls")])))
            case {"role": str(role)} if role != "assistant":
                roles.append(role)
            case _:
                found = keys_found(message) if isinstance(message, Mapping) else "is not an object"
                raise MalformedError(f'Message {number} {found}. It needs "role" and "content".')
    if not replies:
        others = f", only {_named(roles)}" if roles else ""
        raise MalformedError(f'No message has the role "assistant"{others}.')
    return replies


def _texts(content: object) -> Iterator[str]:
    """Content may come in parts. A call of a tool says its arguments, as `{"guess": "1234"}`."""
    match plain(content):
        case str(text) | {"text": str(text)} | {"function": {"arguments": str(text)}}:
            yield text
        case {"input": Mapping() as arguments} | {"function": {"arguments": arguments}}:
            yield json.dumps(arguments, ensure_ascii=False, default=str)
        case [*parts]:
            for part in parts:
                yield from _texts(part)


def keys_found(record: Mapping[Any, Any]) -> str:
    """As `has the keys 'id' and 'moves'`."""
    if not record:
        return "has no keys"
    return f"has the {'key' if len(record) == 1 else 'keys'} {_named([*record])}"


def _named(names: Sequence[object]) -> str:
    quoted = [quote(str(name)) for name in dict.fromkeys(names)]
    return listed(quoted[:_MOST_KEYS_NAMED] + (["more"] if quoted[_MOST_KEYS_NAMED:] else []))
