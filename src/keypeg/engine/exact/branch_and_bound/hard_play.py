"""Hard play, in which a guess must fit the rows so far.

Such a guess is scored like a secret, so each has a row of the score table (see `Members`), and the
legal guesses of a set are those of its own rows. They are few, so they are gathered into a block.
"""

from typing import Any

from keypeg.engine.exact.branch_and_bound.frames import Workspace
from keypeg.engine.exact.branch_and_bound.symmetry import has_lower_image
from keypeg.engine.exact.tables.blocks import Blocks
from keypeg.engine.exact.tables.score_table import Members, ScoreTable
from keypeg.engine.kernels.jit import kernel
from keypeg.engine.kernels.vectors import LANES, splat, store


@kernel(inner=True)
def choose_guesses(table: ScoreTable, workspace: Workspace, rows: Members, first: Any) -> Any:
    """Put up to 64 of the rows' guesses in `workspace.chosen`, leaving out symmetric ones.

    Return the position in `rows` at which to go on.
    """
    at, count = first, 0
    while at < len(rows) and count < LANES:
        workspace.chosen[count] = table.winning_guess[rows[at]]
        count += not has_lower_image(table, workspace, workspace.chosen[count])
        at += 1
    workspace.chosen_count = count
    return at


@kernel(inner=True)
def gather_block(table: ScoreTable, workspace: Workspace, members: Members) -> Blocks:
    """Copy the members' scores for the chosen guesses. Spare lanes repeat the first of them."""
    block, chosen = workspace.block[: len(members)], workspace.chosen
    for row in range(len(members)):
        scores = table.scores[members[row]]
        store(block, row * LANES, splat(scores[chosen[0]]))
        for lane in range(1, workspace.chosen_count):
            block[row, lane] = scores[chosen[lane]]
    workspace.work += len(members) * (workspace.chosen_count + 4)
    return Blocks(block, workspace.first_rows[: len(members)], 0, 0, LANES, table.reply_count)
