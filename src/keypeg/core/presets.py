"""The named boards. No other code tests for the name of one."""

import string
from collections.abc import Mapping
from types import MappingProxyType

from keypeg.core.checks import check_choice
from keypeg.core.rules import Rules

STANDARD = Rules()
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "standard": STANDARD,
        "original": Rules(symbols="123456"),
        "super": Rules(pegs=5, guesses=12),
        "bulls": Rules(symbols=string.digits, repeats=False, guess_repeats="refuse"),
        "zx": Rules(3, string.digits, repeats=False, guess_repeats="blank", scoring="zx"),
        "tabletop": Rules(symbols="RGBYWK"),
        "beginner": Rules(symbols="123456", feedback="marks"),
        "bagels": Rules(3, string.digits, repeats=False, feedback="each"),
    }
)


def rules_or_preset(given: Rules | str) -> Rules:
    if isinstance(given, Rules):
        return given
    check_choice("rules", given, tuple(PRESETS))
    return PRESETS[given]
