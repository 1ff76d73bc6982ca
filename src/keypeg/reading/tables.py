"""Rows in columns: under a header, as JSON records, and as a spreadsheet has saved them."""

import csv
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from string import ascii_lowercase
from typing import Any, NamedTuple

from keypeg.core.checks import plain
from keypeg.core.errors import MalformedCodeError, MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import Marks
from keypeg.core.text import WRAPPING, counted, listed, quote
from keypeg.reading import words
from keypeg.reading.counts import FOUND_DOUBT, meaning_of
from keypeg.reading.scores import ScoreLike
from keypeg.reading.tokens import kinds_of, terms_of
from keypeg.reading.words import any_of

_DELIMITERS = ("\t", ";", "|", ",", "=", "  ")
_LONGEST_NAME = 100
_GUESS_LISTS = ("guesses", "boardstate", "board", "attempts")
# A column that holds one of a score's numbers has its meaning as its role, or else the rule's label
# for it. Any other column has the role of the first of these patterns that is found in its name.
_MEANINGS = ("exact", "misplaced", "found")
_ROLES = [
    ("unused", any_of(words.SECRET_LABELS | words.COUNTERS - {"guesses"})),
    ("turn", r"^(?:n?|(?:guess|try|attempt) (?:number|num|no|nr))$|#"),
    ("score", rf"{any_of(words.SCORE_LABELS)}|^(?:pegs|pins)$"),
    ("guess", r"\b(?:guess|guesses|combination)\b"),
    ("attempt", "^attempt$"),
    ("turn", any_of(words.TURN_LABELS)),
    ("code", r"\bcode\b|^(?:word|password|equation)$"),
    ("pattern", "^pattern$"),
    ("other", ""),
]
_PEG_COLUMN = r"(?:peg|p|g|guess|place|pos|position|slot|digit|d|colou?r|hole) ?\d+"
# Names that stand for the exact and the misplaced pegs only beside each other.
_PAIRED_NAMES = [("+", "-"), *((name, "b") for name in sorted(words.BEFORE_MISPLACED_B))]


class Header(NamedTuple):
    """Which columns hold what. `guess` is empty if the names do not show that.

    `labels` has a word for each number of a score, in the table's order, if the names give it.
    """

    delimiter: str
    width: int
    guess: list[int]
    score: list[int]
    turn: list[int]
    labels: list[str]
    doubt: str

    def cells_in(self, line: str) -> tuple[str, list[str], str] | None:
        """The guess, the parts of the score and the turn, if the line has this table's columns."""
        cells = cells_of(line, self.delimiter)
        has_columns = self.guess and len(cells) > max(*self.guess, *self.score)
        if not has_columns or any(cells[self.width :]):
            return None
        guess = " ".join(cells[column] for column in self.guess).strip()
        turn = "".join(cells[column] for column in self.turn[:1] if column < len(cells))
        return guess, [cells[column] for column in self.score], turn

    def labelled(self, score: str) -> str:
        """A score's bare numbers, in this table's order, with words that cannot be misread."""
        numbers = re.findall(r"\d" if re.fullmatch(r"\W*\d\d\W*", score) else r"\d+", score)
        if len(self.labels) != 2 or len(numbers) != 2 or re.search(r"[^\W\d]", score):
            return score
        return " ".join(map("{} {}".format, numbers, self.labels))


def delimiter_of(line: str) -> str:
    return next((each for each in _DELIMITERS if each in line.strip(" ")), " ")


def cells_of(line: str, delimiter: str) -> list[str]:
    if delimiter == "  ":  # columns that are lined up with spaces
        return re.split(" {2,}", line.strip())
    text = (line.strip() if delimiter == " " else line).replace("\r", " ").replace("\n", " ")
    return [c.strip() for c in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]


def read_header(rules: Rules, line: str) -> Header | None:
    """The line as a header, if it names the score's columns."""
    if (delimiter := delimiter_of(line)) == " ":
        line = re.sub(r"(?i)\b(right|correct|wrong|in) (?=\w)", r"\1_", line)
    names = cells_of(line, delimiter)
    if [name for name in names if name[:1].isdigit()] not in ([], _peg_numbers(rules)):
        return None
    return _header(rules, names, delimiter)


def _header(rules: Rules, names: Sequence[str], delimiter: str) -> Header | None:
    roles, own = _roles(rules, names), rules.feedback_rule.labels

    def columns(*choices: str) -> list[int]:
        """Those of the first of these roles that any column has."""
        wanted = next(filter(roles.__contains__, choices), None)
        return [column for column, role in enumerate(roles) if role == wanted]

    guess, score = columns("guess", "code"), columns("score", "pattern")
    if not guess and "other" not in roles:
        guess = columns("attempt")
    labels = [role for role in roles if role in (*_MEANINGS, *own)]
    is_pair = len(labels) == len({*labels}) == 2 and ("exact" in labels or {*labels} == {*own})
    if is_pair or (len(own) == 1 and labels == [*own] and not score):
        score = [*map(roles.index, labels)]
    elif guess and len(score) in (1, 2):
        labels = _legend(names[score[0]]) if len(score) == 1 else []
    elif guess and labels and delimiter != " " and _are_short(names):
        raise _unknown_columns(names)
    else:
        return None
    # Without a column for the guess it is a title, such as "Cows and bulls".
    if not guess and delimiter != " ":
        guess = columns("other", "pattern")
    if not guess or (delimiter == " " and roles.count("other") > 2):
        return None
    doubt = FOUND_DOUBT if "found" in labels and len(own) == 2 else ""
    labels = ["misplaced" if label == "found" else label for label in labels]
    guess = guess if len(guess) in (1, rules.pegs) else []
    return Header(delimiter, len(names), guess, score, columns("turn", "attempt"), labels, doubt)


def _roles(rules: Rules, given: Sequence[str]) -> list[str]:
    # `whitePegs` and `white_pegs` are both `white pegs`.
    joints = r"(?<=[a-z])(?=[A-Z])|(?<=[a-z]{3})(?=pegs|count)|[_*`:.]"
    names = [" ".join(re.sub(joints, " ", name).casefold().split()) for name in given]
    own = rules.feedback_rule.labels
    label_for = {meaning_of(kinds_of(label)) or label: label for label in own}
    roles = [_role(name, own) for name in names]
    if "misplaced" not in roles:
        roles = [label_for.get(role, role) for role in roles]
    pairs = dict.fromkeys(_PAIRED_NAMES, _MEANINGS[:2]) if "c" not in names else {}
    for pair, meanings in [*pairs.items(), ([label.split()[-1] for label in own], own)]:
        if len(pair) == 2 and {*pair} <= {*names}:
            roles[names.index(pair[0])], roles[names.index(pair[1])] = meanings
    # One peg a column, lettered from A or numbered from 1.
    series = [[*ascii_lowercase[: rules.pegs]], _peg_numbers(rules)] if rules.pegs > 2 else []
    for first in range(len(names) - rules.pegs + 1):
        if names[first : first + rules.pegs] in series:
            roles = ["turn" if role == "guess" else role for role in roles]
            roles[first : first + rules.pegs] = ["guess"] * rules.pegs
    return roles


def _role(name: str, own: Sequence[str] = ()) -> str:
    """`own` are the rule's labels. If it has one, a name such as `matches` stands for that."""
    if name in own:
        return name
    if len(own) == 1 and re.fullmatch("D?RD?", kinds_of(name)):
        return own[0]
    if re.fullmatch(_PEG_COLUMN, name):
        return "guess"
    if meaning := _meaning(name) or ("score" if _legend(name) else ""):
        return meaning
    return next(role for role, pattern in _ROLES if re.search(pattern, name))


def _meaning(name: str) -> str:
    """Which pegs a column of this name counts, if any. By itself, `correct` is the exact ones."""
    if name in ("b", "w", "c"):
        return "exact" if name == "b" else "misplaced"
    terms = zip(*terms_of(name), strict=True)
    kinds = "".join(k for k, word in terms if k in "EMRWXPD" and not re.fullmatch("[a-z]", word))
    if kinds in ("P", "DP") and not name.startswith("in "):
        return ""
    return "exact" if meaning_of(kinds) == "found" and "D" not in kinds else meaning_of(kinds)


def _legend(name: str) -> list[str]:
    """The order of the numbers in a column with a name such as `Score (white/black)`."""
    labels = [*filter(None, map(_meaning, re.findall(r"\w+", name.casefold())))]
    return labels if sorted(labels) == ["exact", "misplaced"] else []


def _peg_numbers(rules: Rules) -> list[str]:
    return [str(peg + 1) for peg in range(rules.pegs)]


def _are_short(names: Sequence[str]) -> bool:
    """Whether they can be names, and are not the parts of a sentence."""
    return all(len(name.split()) <= 4 for name in names)


def check_not_a_header(rules: Rules, title: str, first_row: str, fewest: int = 3) -> None:
    """Refuses a title that has a name above each cell of the first row."""
    delimiter = delimiter_of(title)
    names, cells = ([*filter(None, cells_of(line, delimiter))] for line in (title, first_row))
    is_above_cells = fewest <= len(names) == len(cells) and _are_short(names)
    if is_above_cells and (delimiter != " " or _roles(rules, names)[0] == "guess"):
        raise _unknown_columns(names)


def _unknown_columns(names: Sequence[str]) -> MalformedError:
    named = listed(quote(name) for name in [*filter(None, names)][:20])
    return MalformedError(
        f"The header does not show which of the columns {named} hold the guess and a whole score. "
        "Name them guess and score, or guess, exact and misplaced. "
        "Black and white, bulls and cows, and A and B are understood too."
    )


def json_records(text: str) -> list[Mapping[str, Any]]:
    """The rows of a JSON text, each as a record."""
    if text.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            data = json.loads(text.rstrip().removesuffix(","))
            whole = [data] if isinstance(data, dict) else data
            return _rows_in(data) or (whole if all(isinstance(it, dict) for it in whole) else [])
    return []


def _rows_in(data: object) -> list[Mapping[str, Any]]:
    """The one game that the data holds, however deep. With several, none is taken."""
    if isinstance(data, list):
        if all(isinstance(it, list) and len(it) == 2 and isinstance(it[0], str) for it in data):
            return [{"guess": guess, "score": score} for guess, score in data]
        if all(isinstance(it, dict) and any(map(_names_guess, it)) for it in data):
            return data
        parts = data
    elif not isinstance(data, dict):
        return []
    elif "rows" in data or any(map(_names_guess, data)):
        return _rows_in(data.get("rows"))
    elif rows := _side_by_side(data):
        return rows
    else:
        parts = [*data.values()]
    games = [*filter(None, map(_rows_in, parts))]
    return games[0] if len(games) == 1 else []


def _names_guess(key: str) -> bool:
    return key.casefold() in words.GUESS_LABELS - {"guesses"} | words.CODE_LABELS


def _side_by_side(data: dict[str, Any]) -> list[Mapping[str, Any]]:
    """A list of guesses beside one of scores, or each guess as the key of its marks."""
    lists = {key.casefold(): value for key, value in data.items() if isinstance(value, list)}
    guesses = next((lists[key] for key in _GUESS_LISTS if key in lists), [])
    if any(isinstance(each, dict) for each in guesses):
        return []
    scores = next((each for key, each in lists.items() if _role(key) == "score"), [])
    pairs = [*zip_longest(guesses, scores)] if guesses else []
    if all(isinstance(value, str) and len(value) == len(key) for key, value in data.items()):
        pairs = [*data.items()]
    return [{"guess": it or "", "score": score or ""} for it, score in pairs if it or score]


def read_record(rules: Rules, record: Mapping[Any, Any]) -> tuple[str, ScoreLike]:
    """The guess and the score of a record, whose keys are read as the names in a header are."""
    fields: dict[Any, Any] = {}
    for key, value in record.items():  # a score may be a record too, as {"black": 1, "white": 0}
        fields.update(value if isinstance(value, Mapping) else {key: plain(value)})
    if fields.keys() >= {"guess", "score"}:
        fields = {"guess": fields["guess"], "score": fields["score"]}
    names, values = [str(key)[:_LONGEST_NAME] for key in fields], [*fields.values()]
    if not ((header := _header(rules, names, ",")) and header.guess):
        raise _unknown_columns(names)
    guess = " ".join(_cell(values[column]) for column in header.guess)
    match scores := [values[column] for column in header.score]:
        case [[int() | float(), int() | float()] as pair]:  # exact and misplaced, on any board
            return guess, [int(each) if each % 1 == 0 else each for each in pair]
        case [str(own)] if rules.feedback_rule.gives_marks and re.fullmatch("[GY-]+", own):
            return guess, Marks(own)  # as keypeg writes it, whatever signs the player has
        case [[]]:
            return guess, (0, 0)
    return guess, header.labelled(",".join(map(_cell, scores)))


def _cell(value: object) -> str:
    parts = [*map(plain, value)] if isinstance(value, list | tuple) else [value]
    # The mark of a place may be a record, as {"letter": "c", "state": "absent"}.
    parts = [_state(p) if isinstance(p, Mapping) else p for p in parts]
    # Data frames write 1 as 1.0.
    parts = [int(p) if isinstance(p, float) and p.is_integer() else p for p in parts]
    if not all(isinstance(part, str | int) for part in parts):
        raise MalformedError("A guess or a score is a string, a whole number or a list of them.")
    return " ".join(map(str, parts))


def _state(tile: Mapping[Any, Any]) -> object:
    names = [it for it in tile.values() if isinstance(it, str) and len(it) > 1]
    return names[0] if len(names) == 1 else tile


def as_whole_numbers(rules: Rules, lines: list[str]) -> list[str]:
    """The lines with 1122 for a spreadsheet's `"1,122"`, and 10 for its `10.0` or `10,0`.

    `1,0` and `1.0` could as well be a score's two numbers, so where it has two they count as
    decimals only beside a number too large for that, or in a line with several such points.
    """
    comma = r'(?:(?<=[;\t])|^(?=.*[;\t]))"?(\d+),0+"?(?![^;\t])'
    point = r"(?<![\d.])(\d+)\.0+(?![\d.])"
    for form in (comma, point):
        found = [re.findall(form, line) for line in lines]
        is_large = any(int(number) > rules.pegs for numbers in found for number in numbers)
        is_sure = is_large or len(rules.feedback_rule.labels) == 1
        lines = [
            re.sub(form, r"\1", line) if is_sure or (form == point and len(numbers) > 1) else line
            for line, numbers in zip(lines, found, strict=True)
        ]
    return [re.sub(r'"(\d{1,3}(?:,\d{3})+)"', lambda c: c[1].replace(",", ""), s) for s in lines]


def check_undamaged(rules: Rules, guess: str) -> None:
    """Refuses a code that a spreadsheet has taken for a number."""
    advice, guess = "Format the column as text, and type the code again.", guess.strip(WRAPPING)
    if re.fullmatch(r"(?i)\d[.,]\d+E\+\d+", guess):
        raise MalformedError(f"A spreadsheet seems to have rounded the code to {guess}. {advice}")
    if "0" in rules.symbols and guess.isdecimal() and len(guess) < rules.pegs:
        size = f"{counted(len(guess), 'peg')}, not {rules.pegs}"
        raise MalformedCodeError(
            f"{quote(guess)} has {size}: a spreadsheet may have dropped a leading zero. {advice}",
            fault=f"has a guess of {size}",
        )
