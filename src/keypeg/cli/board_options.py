"""The options that describe a board, and the rules that they stand for."""

import functools
import os
import re
import sys
from itertools import product
from typing import TYPE_CHECKING, Any, get_args

import click

from keypeg.cli.options import FILE, Callback, option, stacked, was_given
from keypeg.core.errors import IllegalError
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.rules import PRESETS, GuessRepeats, Holes, Rules
from keypeg.core.text import listed, quote
from keypeg.files import read_text
from keypeg.reading.codes import lengths_played
from keypeg.ui.status import STATUS
from keypeg.ui.streams import is_console, warn

if TYPE_CHECKING:
    from keypeg.reading.lists import Wanted

_LISTS = ("codes", "extra_guesses")
_RANGE = re.compile(r"\s*([0-9]{1,2})\s*(?:-|–|\.\.|:)\s*([0-9]{1,2})\s*")

_board_option = functools.partial(option, section="Board options")
_variant_option = functools.partial(option, section="Other rules")
_BOARD_OPTIONS = {
    "preset": _board_option(
        "--preset",
        type=click.Choice(list(PRESETS), case_sensitive=False),
        metavar="NAME",
        help=f"The board to start from: {listed(PRESETS, 'or')}.  [default: standard]",
    ),
    "pegs": _board_option(
        "--pegs",
        type=int,
        metavar="N",
        help="Pegs in a code, 1 to 12. Some feedback rules allow more.",
    ),
    "colors": _board_option(
        "--colors", "--colours", "colors", type=int, metavar="N", help="Colours, 2 to 16."
    ),
    "symbols": _board_option(
        "--symbols", metavar="RGBYOP", help="A letter or digit for each colour, lowest first."
    ),
    "repeats": _board_option(
        "--repeats/--no-repeats", default=None, help="Whether the secret may repeat a colour."
    ),
    "guesses": _board_option("--guesses", type=int, metavar="N", help="Guesses allowed, 1 to 99."),
    "feedback": _variant_option(
        "--feedback",
        type=click.Choice(list(FEEDBACK_RULES), case_sensitive=False),
        metavar="RULE",
        help="\b\nWhat a score tells:\n"
        + "\n".join(f"  {name}: {rule.summary}" for name, rule in FEEDBACK_RULES.items()),
    ),
    "codes": _variant_option(
        "--codes", type=FILE, metavar="FILE", help="A list of the codes or words to play with."
    ),
    "extra_guesses": _variant_option(
        "--extra-guesses",
        type=FILE,
        metavar="FILE",
        help="More legal guesses, which are never the secret.",
    ),
    "ignore_accents": _variant_option(
        "--ignore-accents",
        is_flag=True,
        default=None,
        help="Read é as e, in lists and guesses. Letters of their own, such as ñ and å, stay.",
    ),
    "hard": _variant_option(
        "--hard", is_flag=True, default=None, help="Each guess must fit all the rows so far."
    ),
    "wordle_hard": _variant_option(
        "--wordle-hard",
        is_flag=True,
        default=None,
        help="Under marks, each green stays in its place, and each yellow is used again.",
    ),
    "marks": _variant_option(
        "--marks",
        metavar="SIGNS",
        help="Your game's three signs for exact, misplaced and absent, as 210 or GPB.",
    ),
    "no_leading_zero": _variant_option(
        "--no-leading-zero", is_flag=True, default=None, help="No code starts with 0."
    ),
    "holes": _variant_option(
        "--holes",
        type=click.Choice(get_args(Holes), case_sensitive=False),
        metavar="WHERE",
        help="Where a place may be left empty, written _: none, guess, or both (the secret too).",
    ),
    "guess_repeats": _variant_option(
        "--guess-repeats",
        type=click.Choice(get_args(GuessRepeats), case_sensitive=False),
        metavar="WAY",
        help="What becomes of a guess that repeats a colour: "
        f"{listed(get_args(GuessRepeats), 'or')}.",
    ),
}

# A command that takes these gets their values as they are, and may pass them to `read_board`.
raw_board_options = stacked(list(_BOARD_OPTIONS.values()))
hard_play_options = stacked([_BOARD_OPTIONS["hard"], _BOARD_OPTIONS["wordle_hard"]])


def board_options(command: Callback) -> Callback:
    """Adds the board options, and passes the command the `rules` that they describe."""

    @functools.wraps(command)
    def with_rules(**arguments: Any) -> Any:
        board = {name: arguments.pop(name) for name in _BOARD_OPTIONS}
        return command(rules=read_board(**board), **arguments)

    return raw_board_options(with_rules)


def board_range_options(command: Callback) -> Callback:
    """As `board_options`, but with ranges of pegs and colours, and so with a list of `boards`."""

    @functools.wraps(command)
    def with_boards(**arguments: Any) -> Any:
        board = {name: arguments.pop(name) for name in _BOARD_OPTIONS}
        sizes = list(product(board.pop("pegs") or [None], board.pop("colors") or [None]))
        board, boards, refusals = _with_lists(board), [], []
        for pegs, colors in sizes:
            try:
                boards.append(_varied(pegs=pegs, colors=colors, **board))
            except IllegalError as refusal:
                refusals.append(refusal)
        if not boards:
            raise refusals[0]
        for reason in dict.fromkeys(map(str, refusals)):
            warn(f"A board is left out. {reason}")
        return command(boards=boards, **arguments)

    counts = functools.partial(_board_option, metavar="N[-M]", callback=_read_counts)
    ranges = {
        "pegs": counts("--pegs", help="Pegs in a code, or a range such as 2-4."),
        "colors": counts(
            "--colors", "--colours", "colors", help="Colours, or a range such as 2-8."
        ),
    }
    return stacked(list((_BOARD_OPTIONS | ranges).values()))(with_boards)


def _read_counts(_: click.Context, __: click.Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    counts: list[int] = []
    for part in text.split(","):
        if not (ends := _RANGE.fullmatch(part)):
            try:
                counts.append(int(part))
            except ValueError:
                raise click.BadParameter(f"{quote(part)} is not an integer or a range.") from None
        elif int(ends[1]) > int(ends[2]):
            raise click.BadParameter(f"A range goes upwards, as {ends[2]}-{ends[1]}.")
        else:
            counts += range(int(ends[1]), int(ends[2]) + 1)
    return list(dict.fromkeys(counts))


def read_board(**board: Any) -> Rules:
    return _varied(**_with_lists(board))


def _varied(preset: str | None, **changes: Any) -> Rules:
    return PRESETS[preset or "standard"].vary(**changes)


def _with_lists(board: dict[str, Any]) -> dict[str, Any]:
    """The options, with each list's codes in the place of its file's name."""
    named = [name for name in _LISTS if board[name] is not None]
    if [board[name] for name in named] == ["-", "-"]:
        check_input_is_free("another list")
    if not named:
        return board
    from keypeg.reading.lists import Wanted

    preset, lists = PRESETS[board["preset"] or "standard"], {}
    pegs = board.get("pegs")
    if "codes" in named:
        wanted = Wanted(pegs, lengths_played(_played()), preset.pegs if preset.codes else None)
        lists["codes"] = _read_list(board["codes"], wanted)
        pegs = len(lists["codes"][0])
    if "extra_guesses" in named:
        wanted = Wanted(pegs, [preset.pegs], are_extra=True)
        lists["extra_guesses"] = _read_list(board["extra_guesses"], wanted)
    return board | lists


def _played() -> str:
    """All that the command was given in which a code may stand."""
    given = click.get_current_context().params
    texts = [*given.get("row_arguments", ()), given.get("secret"), given.get("guess")]
    if "row_arguments" in given and given["file"] not in (None, given["codes"]):
        texts.append(rows_text(given["file"]))
    return "\n".join(filter(None, texts))


def rows_text(file: str) -> str:
    """The text of the rows file. It is kept, because a pipe can be read only once."""
    kept = click.get_current_context().meta
    if "rows_text" not in kept:
        with STATUS.reading(file):
            kept["rows_text"] = read_text(file, "rows file")
    return str(kept["rows_text"])


def _read_list(path: str, wanted: "Wanted") -> list[str]:
    from keypeg.reading.lists import read_code_file

    if path == "-" and is_console(sys.stdin):
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        warn(f"Type or paste the list, and then press {end} on a new line.")
    elif path != "-" and len(re.split(r"[\s,]+", path)) > 2 and not os.path.lexists(path):
        raise click.UsageError(
            f"There is no file {quote(path)}. To paste the codes themselves, give - as the file."
        )
    with STATUS.control().doing("reading the list"), STATUS.reading(path):
        codes, notices = read_code_file(path, wanted)
    for notice in notices:
        warn(notice)
    return codes


def board_was_given() -> bool:
    return any(map(was_given, _BOARD_OPTIONS))


def other_board_advice() -> str:
    """What to add to the refusal of a code, if the user has not said what a code looks like."""
    if any(map(was_given, ("preset", "pegs", "colors", "symbols", "codes"))):
        return ""
    return (
        "For another board, give --preset, or --pegs with --colors (10 means the digits 0 to 9)"
        " or --symbols. Give --codes for a list of words."
    )


def check_input_is_free(job: str) -> None:
    """Refuse a job that needs standard input, if a list of codes has used that up."""
    given = click.get_current_context().params
    if "-" in (given.get(name) for name in _LISTS) and not is_console(sys.stdin):
        raise click.UsageError(f"Standard input cannot give both a list and {job}. Name a file.")
