"""When a small job is done in plain NumPy, and when by its kernel. Both give the same answer.

A kernel is quicker, but loading it takes far longer than a small job does, and compiling it longer
still. So a process uses NumPy until it has had to use the kernel, or is plainly working in bulk.
"""

# That is many games' worth of hints and reviews.
_MOST_PLAIN_JOBS = 100


class Patience:
    """How many more jobs of one kind this process will do without their kernel."""

    def __init__(self) -> None:
        self._jobs_left = _MOST_PLAIN_JOBS

    def lasts(self) -> bool:
        """Count a small job, and say whether to do it in NumPy."""
        self._jobs_left -= 1
        return self._jobs_left >= 0

    def end(self) -> None:
        """Note that the kernel has been used, so that there is no wait left to spare."""
        self._jobs_left = 0
