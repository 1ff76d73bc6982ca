"""The rows of a game that was played elsewhere, which may have words that the list lacks.

The reader knows a word by its list. So a text is read again once its other words have been added.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from keypeg.core.errors import IllegalError, KeypegError, MalformedError, Notice
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.reading.codes import parse_guess, parse_secret
from keypeg.reading.lines import unlisted_words
from keypeg.reading.rows import Reading, read_rows, read_transcript
from keypeg.reading.scores import is_score
from keypeg.reading.transcripts import (
    MAX_ROWS,
    RowLike,
    Transcript,
    TypedRow,
    check_row_count,
    joined,
    naming,
    transcribe,
)

# A file's text, or a list of rows.
Source = Iterable[RowLike]


def read_elsewhere(rules: Rules, *sources: Source, secret: str | None = None) -> Reading:
    """The rows of each source in turn. With the `secret`, a guess needs no score."""
    kept = [[*source] if isinstance(source, Iterator) else source for source in sources]
    rules = rules.with_guesses(filter(None, [secret]))
    try:
        reading = _read(rules, kept, secret)
    except (MalformedError, IllegalError):
        wider = allowing(rules, chain.from_iterable(_typed_words(rules, each) for each in kept))
        if wider is rules:
            raise
        reading = _read(wider, kept, secret)
    return reading._replace(notices=(*reading.notices, *accent_notices(rules, reading.rows)))


def _read(rules: Rules, sources: Sequence[Source], secret: str | None) -> Reading:
    if secret is not None:
        return _scored_by(rules, secret, joined(*(_guesses(rules, each) for each in sources)))
    if len(sources) == 1:
        return read_rows(rules, sources[0])
    return read_transcript(rules, joined(*(transcribe(rules, each) for each in sources)))


def accent_notices(rules: Rules, rows: Sequence[Row]) -> Iterator[str]:
    """Rows with no accents may be from a game that ignores them, and would rule out its answer."""
    accented = rules.alphabet.accented if rules.codes and rows else set()
    if accented and all(accented.isdisjoint(row.guess) for row in rows):
        for word in islice((it for it in rules.secret_space if not accented.isdisjoint(it)), 1):
            yield Notice(
                f"The list has accents, as in {word}, and the rows have none. "
                "A letter with an accent counts as another letter.",
                "If your game ignores accents, use --ignore-accents.",
            )


def read_answer(rules: Rules, text: str) -> str:
    """The secret of another game, which may be any word of the right length."""
    return parse_secret(rules.with_secrets(_words_among(rules, [text])), text)


def allowing(rules: Rules, typed: Iterable[object]) -> Rules:
    """The rules with those of the texts legal that could be words of such a list."""
    return rules.with_guesses(_words_among(rules, typed))


def _words_among(rules: Rules, typed: Iterable[object]) -> Iterator[str]:
    """A word may have a letter or a digit that the list lacks, if the list has any of that kind."""
    kinds = [kind for kind in (str.isalpha, str.isdigit) if any(map(kind, rules.symbols))]
    for text in (each for each in typed if isinstance(each, str)):
        parts = _parted(text)
        word = "".join(parts) if len(parts) == rules.pegs else text.strip()  # as `C R A N E`
        strange = {*word}.difference(rules.symbols)
        if len(word) == rules.pegs and all(any(kind(c) for kind in kinds) for c in strange):
            yield word


def _typed_words(rules: Rules, source: Source) -> Iterator[object]:
    """What stands where a guess would: before a score, in a column, or among other guesses."""
    if not (rules.codes and isinstance(source, Iterable)):
        return
    with suppress(KeypegError):
        yield from (row.guess for row in transcribe(rules, source).rows)
    for text in _texts(source):
        yield from unlisted_words(rules, text)
        for line in text.splitlines()[:MAX_ROWS]:
            if is_score(rules, line[rules.pegs :].lstrip(" =")):
                yield line[: rules.pegs]
            if all(len(word) == rules.pegs for word in _parted(line)):
                yield from (word for word in _parted(line) if not is_score(rules, word))


def _texts(source: Source) -> list[str]:
    """Its items that are texts. A file's text is one."""
    items = [source] if isinstance(source, str) else source
    return [item for item in items if isinstance(item, str)]


def _parted(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _guesses(rules: Rules, source: Source) -> Transcript:
    """Guesses alone are not left to the reader of rows, to which one may look like a score."""
    if isinstance(source, Sequence) and all(isinstance(item, str) for item in source):
        with suppress(KeypegError):
            typed = _parted(" ".join(_texts(source)))
            check_row_count(len(typed))
            return Transcript(tuple(TypedRow(parse_guess(rules, word), "") for word in typed))
    return transcribe(rules, source)


def _scored_by(rules: Rules, secret: str, typed: Transcript) -> Reading:
    def scored(row: TypedRow) -> TypedRow:
        with naming(row.place, row.source):
            score = rules.score(secret, parse_guess(rules, row.guess))
        return row._replace(score=score, source="")

    rows = tuple(scored(row) if row.score == "" else row for row in typed.rows)
    reading = read_transcript(rules, typed._replace(rows=rows))
    for number, (given, row) in enumerate(zip(rows, reading.rows, strict=True), 1):
        with naming(given.place or f"Row {number}"):
            check_against(rules, secret, row)
    return reading


def check_against(rules: Rules, secret: str, row: Row) -> None:
    if (truth := rules.score(secret, row.guess)) != row.score:
        true, claimed = map(rules.feedback_rule.write, (truth, row.score))
        raise MalformedError(
            f"the secret {secret} gives {row.guess} a score of {true}, not {claimed}."
        )
