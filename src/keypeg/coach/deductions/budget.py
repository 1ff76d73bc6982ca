"""The limit on the work of finding steps."""

from keypeg.engine.control import Control


class OutOfWorkError(Exception):
    """The budget is spent. The steps that were found before are still good."""


class Budget:
    """Work is counted in bits of sets of codes that are looked at."""

    def __init__(self, work: float, control: Control) -> None:
        self._work, self._control = work, control

    def spend(self, work: int) -> None:
        self._control.check()
        self._work -= work
        if self._work < 0:
            raise OutOfWorkError
