"""Drills in line mode."""

from keypeg.ui.line.dialogues.puzzle import PuzzleDialogue


class DrillDialogue(PuzzleDialogue):
    """Like a puzzle, a drill shows some rows and asks for a code."""

    PROMPT = "Guess> "
    HELP = "Type the guess that you would play. Or type hint, or resign to see a good one, or quit."
