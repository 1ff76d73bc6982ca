"""Games as JSON lines: one object a line, with `rows`, or a `secret` and what was played."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import BufferedReader, TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from keypeg.core.checks import check_choice, plain
from keypeg.core.errors import KeypegError, MalformedError, TooLargeError
from keypeg.core.rules import Rules, rules_or_preset
from keypeg.core.scores import IllegalGuess, Move, Row
from keypeg.core.text import quote
from keypeg.files import MEGABYTE, encoding_of, opened
from keypeg.formats.chats import keys_found, moves_of_chat
from keypeg.game import game_of, held_to_hard_play
from keypeg.reading.codes import parse_guess
from keypeg.reading.elsewhere import check_against, read_answer
from keypeg.reading.rows import read_rows, read_transcript
from keypeg.reading.transcripts import naming, numbered_rows, transcribe

_MAX_GAME_LINE = 16 * MEGABYTE
_ARRAY_OF_GAMES = re.compile(r"\s*\[\s*(?:\{|$)")
_KEYS_OF_MOVES = ("rows", "guesses", "messages")
_BOARD_OPTIONS = ("preset", *(Rules.vary.__kwdefaults__ or ()))
_WANTED = 'Each line is one JSON object: a "secret" with "guesses" or "messages", or else "rows".'


def game_lines(path: str | Path) -> Iterator[str]:
    """Yield each line as it arrives, from standard input for `-`. A line too long is cut short."""
    with opened(path, "games file") as file:
        yield from _unpacking_an_array(_lines_of(file))


def _unpacking_an_array(lines: Iterator[str]) -> Iterator[str]:
    """A file may be one array of games, as `json.dump` writes it. Each then counts as a line."""
    held = [*islice(lines, 1)]
    if held and _ARRAY_OF_GAMES.match(held[0]):
        size = len(held[0])
        while size <= _MAX_GAME_LINE and (line := next(lines, "")):
            held.append(line)
            size += len(line)
        try:
            games = _DECODER.decode("".join(held))
        except (ValueError, RecursionError):
            if size > _MAX_GAME_LINE:
                limit = f"an array of games is limited to {_MAX_GAME_LINE:,} characters"
                raise TooLargeError(f"{limit}, so write one game a line") from None
        else:
            held = [*map(json.dumps, games)]
    yield from held
    yield from lines


def _lines_of(file: BinaryIO) -> Iterator[str]:
    """The first bytes to arrive must show the encoding, since a program may wait for an answer."""
    start = file.peek() if isinstance(file, BufferedReader) else b""
    text = TextIOWrapper(file, encoding_of(start), "replace")
    try:
        while line := text.readline(_MAX_GAME_LINE + 1):
            rest = line
            while rest and not rest.endswith("\n") and len(line) > _MAX_GAME_LINE:
                rest = text.readline(_MAX_GAME_LINE)
            yield line
    finally:
        text.detach()  # or it would close standard input


def read_record(given: object) -> Mapping[str, Any]:
    """A game as a mapping, from a line of JSON or from a mapping."""
    record = _parse_json(given) if isinstance(given, str) else given
    if not isinstance(record, Mapping):
        raise MalformedError(f"{quote(str(given).strip())} is not a game. {_WANTED}")
    return record


def _parse_json(line: str) -> object:
    if len(line) > _MAX_GAME_LINE:
        raise TooLargeError(f"The line is too long: the limit is {_MAX_GAME_LINE:,} characters.")
    try:
        # Files that were joined end to end have a byte order mark where each began.
        return _DECODER.decode(line.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')}, at column {min(error.pos + 1, len(line))}"
        raise MalformedError(f"It is not valid JSON: {cause}. {_WANTED}") from None
    except (ValueError, RecursionError):
        raise TooLargeError("It has too long a number, or too many levels of brackets.") from None


def _finite(text: str) -> float | None:
    """JSON has no way to write NaN or infinity, so those come out as null."""
    return number if math.isfinite(number := float(text)) else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def other_keys(record: Mapping[str, Any]) -> dict[str, Any]:
    """A chat is the user's own if the game's moves are also given in another way."""
    used = ("secret", "rules", "rows", "guesses", _key_of_moves(record))
    return {key: value for key, value in record.items() if key not in used}


def _key_of_moves(record: Mapping[str, Any]) -> str | None:
    return next((key for key in _KEYS_OF_MOVES if record.get(key) is not None), None)


def read_rules(default: Rules, given: Rules | str | Mapping[str, Any] | None) -> Rules:
    """From a preset's name, from whole rules as they are stored, or from board options."""
    if not isinstance(given, Mapping):
        return default if given is None else rules_or_preset(given)
    # A table that is saved as JSON has null for the fields that only other lines have.
    stated = {name: value for name, value in given.items() if value is not None}
    if "scoring" in stated:  # which is a field, but no option
        return Rules.from_json(stated)
    for name in stated:
        check_choice("board option", name, _BOARD_OPTIONS)
    return rules_or_preset(stated.pop("preset", default)).vary(**stated)


def read_secret(rules: Rules, record: Mapping[str, Any]) -> str | None:
    secret = plain(record.get("secret"))
    return None if secret is None else read_answer(rules, _code_text(rules, secret))


def read_moves(
    rules: Rules, record: Mapping[str, Any], secret: str | None
) -> tuple[list[Move], tuple[str, ...]]:
    """The game's moves, and any notices about how its rows were read."""
    key = _key_of_moves(record)
    if key is None or (secret is None and key != "rows"):
        raise MalformedError(f"It {keys_found(record)}. {_WANTED}")
    given = _as_list(plain(record[key]), key)
    rules = rules.with_guesses([secret] if secret else [])
    if secret is None or key == "rows":
        moves, notices = _read_rows(rules, given, secret)
        return _held_to_hard_play(rules, moves), notices
    if key == "messages":
        return moves_of_chat(rules, secret, given), ()
    read = (_read_guess(rules, guess) for _, guess in numbered_rows(given))
    moves = [Row(g, rules.score(secret, g)) if isinstance(g, str) else g for g in read]
    return _held_to_hard_play(rules, moves), ()


def _held_to_hard_play(rules: Rules, moves: list[Move]) -> list[Move]:
    held: list[Move] = []
    for move in moves:
        held.append(held_to_hard_play(rules, held, move))
    return held


def _read_rows(
    rules: Rules, rows: list[Any], secret: str | None
) -> tuple[list[Move], tuple[str, ...]]:
    """Rows are read as they are anywhere else, but an illegal guess keeps its place as a move."""
    with suppress(KeypegError):
        read, notices, _ = read_rows(rules, rows)
        if secret is None or not game_of(rules, read).broken_rows(secret):
            return list(read), notices
    typed = transcribe(rules, [_with_guess_as_text(rules, row) for row in rows])
    guesses = [_read_guess(rules, row.guess) for row in typed.rows]
    legal = tuple(
        row._replace(guess=guess)
        for row, guess in zip(typed.rows, guesses, strict=True)
        if isinstance(guess, str)
    )
    reading = read_transcript(rules, typed._replace(rows=legal))
    if secret is not None:
        for given, row in zip(legal, reading.rows, strict=True):
            with naming(given.place):
                check_against(rules, secret, row)
    scored = iter(reading.rows)
    return [next(scored) if isinstance(g, str) else g for g in guesses], reading.notices


def _with_guess_as_text(rules: Rules, row: Any) -> Any:
    """A record that has no score for its guess, as a review writes an illegal one, is a pair."""
    match row:
        case {"guess": guess, "score": None}:
            return guess, ""
        case {"guess": guess}:
            return {**row, "guess": _code_text(rules, guess)}
    return row


def _read_guess(rules: Rules, given: object) -> str | IllegalGuess:
    text = _code_text(rules, given)
    try:
        return parse_guess(rules, text)
    except KeypegError as refusal:
        return IllegalGuess(text, str(refusal))


def _code_text(rules: Rules, given: object) -> str:
    """Programs also write a code as a number, as a list of its pegs, or under the key `guess`."""
    if isinstance(given, str):
        return str(given)
    given = plain(given)
    if isinstance(given, Mapping) and isinstance(given.get("guess"), str | int | list):
        given = given["guess"]
    if type(given) is int and given >= 0 and str(given).zfill(rules.pegs) in rules.guess_space:
        return str(given).zfill(rules.pegs)  # a number cannot keep its leading zeros
    if isinstance(given, list | tuple):
        return " ".join(map(str, given))
    return "" if given is None else str(given)


def _as_list(given: object, key: str) -> list[Any]:
    if not isinstance(given, list | tuple):
        raise MalformedError(f'The "{key}" must be a list, not {quote(str(given))}.')
    return list(given)
