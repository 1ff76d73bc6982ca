"""What a typed line means in a game, and the help that says so."""

import re

from keypeg.core.errors import MalformedError
from keypeg.core.rules import Rules
from keypeg.play.display.boards import rules_line
from keypeg.play.display.vocabulary import reworded
from keypeg.play.sessions.commands import (
    AskGuess,
    AskHint,
    AskWhy,
    Command,
    Fix,
    GiveScore,
    GiveSecret,
    Guess,
    ReadHint,
    Resign,
    SwitchHardMode,
    Undo,
)
from keypeg.play.sessions.session import Awaiting, View
from keypeg.reading.codes import example_code
from keypeg.ui.line.hints import read_hint_request

REPAIR_ADVICE = "Type fix ROW SCORE, or undo, or your secret to be shown the wrong rows."
SHORT_WAY_TO_A_GUESS = "If you only want a guess, type hint guess."
COMMAND_WORDS: dict[str, Command] = {
    "hint": AskHint(),
    "hint guess": AskGuess(),
    "hard mode": SwitchHardMode(),
    "undo": Undo(),
    "resign": Resign(),
    "give up": Resign(),
}
_FIX = re.compile(r"fix\s+(?:row\s*)?([0-9]{1,4})\s*[\s=:]\s*(.+)", re.IGNORECASE)
COMMAND_HELP: dict[type[Command], tuple[str, str]] = {
    AskHint: ("hint", "a nudge; ask again for a little more each time"),
    AskGuess: ("hint guess", "a good guess, and why"),
    ReadHint: ("hint back, hint next", "read the hints again"),
    AskWhy: ("why PLACE SYMBOL", "the reasons for a cell of the grid"),
    SwitchHardMode: ("hard mode", "turn it on or off"),
    Fix: ("fix ROW SCORE", "change a row's score"),
    Undo: ("undo", "take back the last row"),
    GiveSecret: ("secret CODE", "show me the code, and I name the wrong rows"),
    Resign: ("resign", "give the game up"),
}


def read_command(view: View, typed: str) -> Command:
    """A command word wins over a code that spells it, which can be played in quotes."""
    word, _, rest = typed.partition(" ")
    if typed.lower() in COMMAND_WORDS:
        return COMMAND_WORDS[typed.lower()]
    if view.awaiting == Awaiting.GUESS and typed.lower() in view.rules.folded_words:
        return Guess(typed)  # even `fix` or `secret`, which alone would be no command
    if turn := read_hint_request(view, typed):
        return turn
    if word.lower() == "fix":
        return _read_fix(view.rules, typed)
    if word.lower() == "secret":
        if not rest:
            raise MalformedError(
                reworded(
                    view.rules, "Type secret and your code, as secret {}.", example_code(view.rules)
                )
            )
        return GiveSecret(rest)
    if view.awaiting == Awaiting.GUESS:
        return Guess(typed)
    if view.awaiting == Awaiting.SCORE:
        return GiveScore(typed)
    if len(typed) < view.rules.pegs:
        raise MalformedError(REPAIR_ADVICE)
    return GiveSecret(typed)


def words_for_the_board(rules: Rules) -> list[str]:
    """The commands that show the rows again. Where one is a legal guess, the other serves."""
    return [word for word in ("board", "rows") if word not in rules.folded_words]


def is_correction(typed: str) -> bool:
    return typed.partition(" ")[0].lower() in ("undo", "fix")


def _read_fix(rules: Rules, typed: str) -> Fix:
    if found := _FIX.fullmatch(typed):
        return Fix(int(found[1]), found[2])
    raise MalformedError(f"Type fix, the row and its true score, as fix 2 {example_score(rules)}.")


def example_score(rules: Rules) -> str:
    return rules.feedback_rule.write(rules.feedback_rule.example)


def game_help(view: View) -> str:
    rules = view.rules
    opening = {
        Awaiting.GUESS: f"Type a guess, as {example_code(rules)}, or:",
        Awaiting.SCORE: f"Type my guess's score, or a command. {rules.feedback_rule.advice}",
    }.get(view.awaiting, "Type one of:")
    commands = [
        (word.replace("CODE", rules.code_noun.upper()), reworded(rules, effect))
        for command, (word, effect) in COMMAND_HELP.items()
        if command in view.allowed
    ]
    letters = ", and the letters" if rules.is_marked_list else ""
    commands += [
        (words_for_the_board(rules)[0], f"show the rows again{letters}"),
        ("quit", "stop; keypeg resume goes on later"),
    ]
    return "\n".join([rules_line(rules), opening, help_list(commands)])


def help_list(commands: list[tuple[str, str]]) -> str:
    return "\n".join(f"  {command}: {meaning}" for command, meaning in commands)
