"""How much memory a transposition table gets."""

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.engine.kernels.quota import memory_quota
from keypeg.files import MEGABYTE

_BYTES_PER_SCORE = 4
_MOST_FOR_A_POSITION = 512 * MEGABYTE
# With the largest score table, this keeps a process under 4 GB.
_MOST_FOR_A_BOARD = 2048 * MEGABYTE
_SHARE_OF_MACHINE = 4


def position_bytes(scores: int, most: int = _MOST_FOR_A_POSITION) -> int:
    """Return a size that suits a score table of so many entries.

    It does not depend on the machine, because a search with a budget must give one answer on all.
    """
    return min(MEGABYTE + _BYTES_PER_SCORE * scores, most)


def board_bytes(rules: Rules, wanted: int | None) -> int:
    """Return the size that is wanted, or else one that suits the whole board and the machine."""
    machine = _machine_bytes()
    if wanted is None:
        fitting = position_bytes(rules.secret_count * rules.guess_count, _MOST_FOR_A_BOARD)
        return min(fitting, machine // _SHARE_OF_MACHINE)
    if wanted > machine:
        raise TooLargeError(
            f"The search cannot have {wanted // MEGABYTE:,} MB of memory: "
            f"the machine has {machine // MEGABYTE:,} MB."
        )
    return wanted


def _machine_bytes() -> int:
    import psutil  # the search of a single position, as for a hint, does not need it

    return int(min(psutil.virtual_memory().total, memory_quota()))
