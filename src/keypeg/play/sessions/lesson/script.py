"""What the lesson shows and says. It holds no score and no answer, since the rules give those."""

from keypeg.core.scores import EXACT_MARK, MISPLACED_MARK
from keypeg.play.sessions.lesson.base import Question
from keypeg.play.sessions.lesson.game import BreakCode
from keypeg.play.sessions.lesson.questions import (
    FillPlace,
    NameCode,
    ReadScore,
    RuleOut,
    ScoreGuess,
)

QUESTIONS: tuple[Question, ...] = (
    ReadScore(
        topic="black pegs",
        secret="RGB",
        guesses=("RYY",),
        mark=EXACT_MARK,
        teaching=(
            "In this game you guess a secret row of colours, called the code. "
            "For now you may see it, at the top of the board: {code}.",
            "Each guess earns small pegs as clues. "
            "A right colour in the right place earns a black one.",
        ),
        tip="Look straight up from each peg in row 1. Where does the code have the same colour?",
    ),
    ReadScore(
        topic="white pegs",
        secret="RGB",
        guesses=("RYY", "GYB"),
        mark=MISPLACED_MARK,
        teaching=("A right colour in the wrong place earns a white peg.",),
        tip="Find a colour that is in row 2 and in the code, but not in the same place.",
    ),
    ScoreGuess(
        topic="giving a score",
        secret="RGB",
        guesses=("RYY", "GYB", "RBG"),
        teaching=(
            "A score is two numbers: first the blacks, for exact pegs, "
            "then the whites, for misplaced pegs. "
            "Row 1 earned {key_pegs} and no whites, so its score is {score}.",
        ),
        tip="Take one peg at a time. Is it in the right place? If not, is it in the code at all?",
    ),
    ScoreGuess(
        topic="a colour twice in the guess",
        secret="RGB",
        guesses=("RYY", "GYB", "RBG", "GGY"),
        teaching=(
            "A guess may use a colour twice. But each peg of the code can be matched only once, "
            "and blacks are matched first.",
        ),
        tip="The code has just one green, so only one green of the guess can earn anything.",
    ),
    ScoreGuess(
        topic="a colour twice in the code",
        secret="BBR",
        guesses=("GRB",),
        teaching=("A code may have a colour twice, too. Here is a new code: {code}.",),
        tip="The guess has just one blue, and one peg can earn only once.",
    ),
    RuleOut(
        topic="ruling a colour out",
        secret="GBB",
        guesses=("RRY",),
        teaching=(
            "Now I have hidden a new code, as in a real game. The scores are your only clues.",
            "Row 1 earned {key_pegs}. That is good news, because it tells you a lot.",
        ),
        tip="If a colour of row 1 were anywhere in the code, it would earn a black or a white.",
    ),
    FillPlace(
        topic="putting two clues together",
        secret="GBB",
        guesses=("RRY", "RGY"),
        place=2,
        teaching=(
            "Row 2 earned no black, so none of its pegs is in the right place. "
            "Put that together with row 1. Places are counted from the left.",
        ),
        tip="Row 1 leaves only green and blue. Does row 2 let green be in the middle?",
    ),
    NameCode(
        topic="working out the code",
        secret="GBB",
        guesses=("RRY", "RGY", "YYB"),
        teaching=(
            "With row 3 you have enough clues. "
            "Think which peg earned its black, and which peg earned the white in row 2.",
        ),
        tip="Blue earned the black in row 3. Green earned the white in row 2, so it needs a place.",
    ),
)

ENDING = (
    "That is the whole game: rule out what you can, and try a code that is still possible.",
    "For a real game, break a code from the menu. It has four pegs, "
    "and its colours are numbered 1 to 8. You can always ask for a hint.",
)


def game_for(secret: str) -> BreakCode:
    """The game with which the lesson ends."""
    return BreakCode(
        topic="your first game",
        secret=secret,
        guesses=(),
        teaching=(
            "Now a game of your own. I have hidden a new code, and I will help you to find it. "
            "You cannot run out of guesses.",
        ),
        tip="Any guess is a good start. Two or three different colours will tell you the most.",
    )
