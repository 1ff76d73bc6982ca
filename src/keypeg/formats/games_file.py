"""Games as JSON lines: one object a line, with a `secret` and `guesses`, or with `rows`."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import BufferedReader, TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from keypeg.core.checks import plain
from keypeg.core.errors import KeypegError, MalformedError, TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import IllegalGuess, Move, Row
from keypeg.core.text import quote
from keypeg.files import MEGABYTE, encoding_of, opened
from keypeg.game import game_of
from keypeg.reading.codes import parse_guess
from keypeg.reading.elsewhere import check_against, read_answer
from keypeg.reading.rows import read_rows, read_transcript
from keypeg.reading.transcripts import naming, numbered_rows, transcribe

_MAX_GAME_LINE = 16 * MEGABYTE
_ARRAY_OF_GAMES = re.compile(r"\s*\[\s*(?:\{|$)")
_GAME_KEYS = ("secret", "guesses", "rows")
_WANTED = 'Each line is one JSON object, with "secret" and "guesses", or with "rows".'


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
    return {key: value for key, value in record.items() if key not in _GAME_KEYS}


def read_secret(rules: Rules, record: Mapping[str, Any]) -> str | None:
    secret = plain(record.get("secret"))
    return None if secret is None else read_answer(rules, _code_text(rules, secret))


def read_moves(
    rules: Rules, record: Mapping[str, Any], secret: str | None
) -> tuple[list[Move], tuple[str, ...]]:
    """The game's moves, and any notices about how its rows were read."""
    guesses, rows = plain(record.get("guesses")), plain(record.get("rows"))
    rules = rules.with_guesses([secret] if secret else [])
    if rows is not None:
        moves, notices = _read_rows(rules, _as_list(rows, "rows"), secret)
        return _held_to_hard_play(rules, moves), notices
    if secret is None or guesses is None:
        lacking = "guesses" if guesses is None else "secret"
        raise MalformedError(f'It has no "{lacking}" and no "rows". {_WANTED}')
    read = (_read_guess(rules, guess) for _, guess in numbered_rows(_as_list(guesses, "guesses")))
    moves = [Row(g, rules.score(secret, g)) if isinstance(g, str) else g for g in read]
    return _held_to_hard_play(rules, moves), ()


def _held_to_hard_play(rules: Rules, moves: list[Move]) -> list[Move]:
    """In hard play, a guess that the legal rows before it forbid is illegal too."""
    if not rules.rows_bind_guesses:
        return moves
    held: list[Move] = []
    for move in moves:
        game = game_of(rules, tuple(row for row in held if isinstance(row, Row)))
        if isinstance(move, Row) and game.hard_objection(move.guess):
            # An objection numbers only the legal rows, and so may not name the player's row.
            rule = "fit every row before it" if rules.hard else "keep what the rows before it found"
            move = IllegalGuess(move.guess, f"In hard play a guess must {rule}.")
        held.append(move)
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
