"""The limit on the work of finding steps."""

from keypeg.core.rules import Rules
from keypeg.engine.control import Control

# A unit of work takes about a microsecond. In that time, this many codes of a set can be read.
_CODES_IN_A_UNIT = 20_000
_UNITS_FOR_A_PEG = 10
_RESERVED_SHARE = 0.75


class OutOfWorkError(Exception):
    """The budget is spent. The steps that were found before are still good."""


class Budget:
    def __init__(self, work: float, rules: Rules, control: Control) -> None:
        self._work, self._rules, self._control = work, rules, control
        self._reserve = work * _RESERVED_SHARE

    @property
    def is_low(self) -> bool:
        """Whether what is left should go on finding steps, and not on wording them in full."""
        return self._work < self._reserve

    def spend_on_rows(self, count: int) -> None:
        """Pay for trying the inferences on some rows, and on the steps alone."""
        rules = self._rules
        self._spend((count * rules.pegs + rules.colors) * _UNITS_FOR_A_PEG)

    def spend_on_sets(self, count: int) -> None:
        """Pay for going through some sets of codes."""
        self._spend(count * (1 + self._rules.secret_count / _CODES_IN_A_UNIT))

    def _spend(self, work: float) -> None:
        self._control.check()
        self._work -= work
        if self._work < 0:
            raise OutOfWorkError
