"""The words that rows are written in. A new notation is a new line in one of these tables.

Words are in lower case and parted by spaces. An underscore joins the words of a phrase.
"""

from collections.abc import Iterable
from enum import StrEnum


class Kind(StrEnum):
    """What a word does in a score. The grammar is written as patterns of these letters.

    `Two digits are right but one is in the wrong place` has the kinds NDVRSNVWP.
    """

    COUNT = "N"
    ALL = "A"
    OTHERS = "O"
    EXACT = "E"
    MISPLACED = "M"
    RIGHT = "R"
    WRONG = "W"
    NOT = "X"
    PLACE = "P"
    SYMBOL = "D"
    VERB = "V"
    OF_THOSE = "S"  # the next count is a part of the one before it
    PLUS = "p"
    MINUS = "m"
    MARK = "G"  # a colour under one place, as in Wordle
    HEDGE = "H"  # it changes the meaning in a way that no score can express
    FILLER = "f"
    UNKNOWN = "u"


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of these words, though not as a part of a longer one."""
    return rf"(?<![^\W\d])(?:{'|'.join(sorted(words))})(?![^\W\d])"


def spells_marks(word: str) -> bool:
    return not word.casefold().strip("gybwx")


GUESS_LABELS = _words("guess guesses guessed combination combo attempt try proposal input play")
CODE_LABELS = _words("code word password equation")
SCORE_LABELS = _words(
    "score scores scored feedback result results reply response answer clue clues hint hints "
    "mark marks key keys outcome output evaluation evaluations gives gave gets got yields returns"
)
TURN_LABELS = _words("guess row turn try move round attempt clue hint step no nr index unnamed")
SECRET_LABELS = _words("secret solution target hidden")
LABELS = GUESS_LABELS | SCORE_LABELS | TURN_LABELS | _words("your my enter")
# A number before one of these counts something else than pegs, as in `256 codes left`.
COUNTERS = _words(
    "left remaining remain possible possibilities candidates codes combinations options choices "
    "solutions guesses tries attempts turns moves chances lives points seconds"
)
COUNTER = any_of(COUNTERS)
# What a game says in place of the winning score, and what takes that back.
WINS = _words(
    "win wins won winner congratulations congrats congratz solved cracked unlocked success bingo "
    "victory got_it did_it that's_it guessed_it guessed_right guessed_correctly guessed_the "
    "found_it found_the exact_match password_accepted well_done 🎉"
)
# What else a terminal in Fallout replies.
REPLIES = _words(
    "entry_denied dud_removed tries_reset allowance replenished exact_match please_wait "
    "while_system is_accessed password_accepted"
)
# A sentence with one of these is English, however few of its other words are known.
ENGLISH = _words("the you your and are this that with have has can which what how but not it")
DENIALS = _words("no not never if didn't haven't isn't lose lost almost nearly to_win")

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_NONE = "no none nothing neither nil no_one not_one not_a_single bagel bagels out ❌ 낫싱 아웃"
COUNTS = {word: count for count, word in enumerate(_NUMBERS.split())}
COUNTS |= dict.fromkeys(_words(_NONE), 0)
COUNTS |= dict.fromkeys(_words("a an another a_single single another_one one_more"), 1)

# The names of the two key pegs: for an exact peg, and for a misplaced one.
_KEY_PEGS = [
    ("exact exacts", "misplaced misplace displaced mispositioned inexact"),
    ("black blacks red reds", "white whites"),
    ("● ⚫ ⬤ • ■ ⬛ ◆ 🔴 🖤", "○ ⚪ ◯ ◦ □ ⬜ ◇ 🤍"),
    ("bull bulls bullseye bullseyes 🐂 🎯", "cow cows cleot cleots 🐄 🐮"),
    ("hit hits", "miss misses blow blows pseudo_hit pseudo_hits near_hit near_hits"),
    ("strike strikes", "ball balls"),
    ("fermi fermis", "pico picos pica"),
    ("perfect full strong", "partial partials partially near close almost weak imperfect"),
    ("dead killed", "injured wounded"),
    ("", "colour_only color_only colours_only colors_only matches_only value_only elsewhere"),
    ("toro toros fija fijas", "vaca vacas picas"),
    ("бык быка быков быки", "корова коровы коров"),
    ("스트라이크", "볼"),
]
_SENTENCE_WORDS = {
    Kind.ALL: "all both every each everything",
    Kind.OTHERS: "other others rest other_one",
    Kind.RIGHT: "right correct correctly rightly well good proper properly perfectly true valid "
    "match matches matched matching present common appear appears found in_the_code "
    "in_the_secret_code in_the_combination in_the_key in_the_password "
    "in_the_solution likeness jot jots",
    Kind.WRONG: "wrong wrongly incorrect incorrectly bad badly improperly false absent different "
    "out_of in_another ill",
    Kind.NOT: "not isn't aren't doesn't don't",
    Kind.PLACE: "place places placed placement position positions positioned pos spot spots "
    "location locations located slot slots column columns order",
    Kind.SYMBOL: "digit digits number numbers colour colours color colors letter letters value "
    "values symbol symbols figure figures character characters item items numeral numerals",
    Kind.VERB: "is are was were it's they're",
    Kind.OF_THOSE: "but only though although yet however just of_them of_which of_these of_those",
    Kind.PLUS: "+ plus ➕",
    Kind.MINUS: "- − minus ➖",
    Kind.MARK: "🟩 🟨 🟢 🟡 green greens yellow yellows",
    Kind.HEDGE: "least most than maybe perhaps either if unless except never some several",
    Kind.FILLER: "and or nor the in at on of to its their it they them this that these those "
    "which with also too here there you you've your i my we have has had peg pegs pin pins "
    "marker markers code own exactly still again in_a at_a no_of at_all how many "
    "x × with_my_word with_the_word with_the_secret_word piece pieces 🎉 entry_denied",
}
KINDS = dict.fromkeys(GUESS_LABELS | SCORE_LABELS, Kind.FILLER) | dict.fromkeys(COUNTS, Kind.COUNT)
KINDS |= {word: Kind.EXACT for names, _ in _KEY_PEGS for word in _words(names)}
KINDS |= {word: Kind.MISPLACED for _, names in _KEY_PEGS for word in _words(names)}
KINDS |= {word: kind for kind, names in _SENTENCE_WORDS.items() for word in _words(names)}

# Letters that take a count, as in `2B1W`. Beside A, S or H, a B is misplaced, as in `1A2B`.
INITIALS = dict.fromkeys("bashrf", Kind.EXACT) | dict.fromkeys("wcmp", Kind.MISPLACED)
BEFORE_MISPLACED_B = frozenset("ash")
# Letters that are written once for each peg, as in `bbw`. Beside Fermi and Pico, B is Bagels.
TALLIES = [
    {"b": Kind.EXACT, "w": Kind.MISPLACED},
    {"b": Kind.EXACT, "c": Kind.MISPLACED},
    {"x": Kind.EXACT, "o": Kind.MISPLACED},
    {"f": Kind.EXACT, "p": Kind.MISPLACED, "b": Kind.FILLER},
]
BESIDE_BAGELS = _words("f p fermi pico")

# The marks for a place. Wordle's high contrast has orange and blue, and Nerdle has purple.
_MARKS = {
    "G": "g green correct exact 🟩 🟢 💚 🟧",
    "Y": "y yellow purple present misplaced elsewhere 🟨 🟡 💛 🟦 🟪",
    "-": "- – — − _ . · grey gray absent ⬛ ⬜ ◼ ◻ ◾ ◽ 🔳 🔲 🩶",
}
MARKS = {word: mark for mark, names in _MARKS.items() for word in names.split()}
HIGH_CONTRAST = _words("🟧 🟦")
# These mean absent in some games and exact or misplaced in others. Beside a green or a yellow,
# one of them can only mean absent.
THIRD_MARKS = _words("b w x ⚫ ⚪ 🖤 🤍 black white wrong incorrect")
DIGIT_MARKS = {"0": "-", "1": "Y", "2": "G"}
UNCLEAR_MARKS = THIRD_MARKS | {"o", "🟥", *DIGIT_MARKS}
# The squares that a chat names, as in `:large_green_square:`.
SQUARES = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "purple": "🟪", "red": "🟥"}
SQUARES |= {"brown": "🟫", "black": "⬛", "white": "⬜"}

PLAYED = _words("played tried guessing trying playing entered typed opener next_word first_word")
# A number after one of these numbers a game, and is no score.
HEADINGS = _words("wordle nerdle jotto daily puzzle game games level")
# Alone on a line and with a capital, one of these is no guess, though it may be a word to play.
TITLES = HEADINGS | LABELS | {*MARKS, "today", "words", "stats"}
# Words with which people and programs talk of a game.
TALK = TITLES.union(CODE_LABELS, SECRET_LABELS, COUNTERS, WINS, PLAYED, KINDS, THIRD_MARKS)
TALK |= _words(
    "scoredle wordlebot mode hard easy skill luck lucky streak total count list board state "
    "tiles solve solver debug error trace first second third fourth fifth sixth final last next "
    "best start began begin about after again until while since where would could might using "
    "being going think maybe great super tough happy sorry thanks hello never every quite still "
    "then from what when"
)

# What a list, or a field of one, is called: from the surest secrets to the surest extra guesses.
LIST_NAMES = (
    "answer|solution|secret|target",
    r"word|code|password|equation|\bpin|mot|palabra|palavra|parola|wort|woord|kelime|слово",
    "guess|valid|allowed",
)
# Only their capitals tell these from the words `march` and `august`.
CALENDAR = _words(
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May "
    "June July August September October November December"
)
