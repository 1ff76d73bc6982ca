"""What the menus remember from one run to the next. Commands go by their options alone."""

from dataclasses import asdict, dataclass
from typing import Any

from keypeg.core.checks import check_choice, known_fields
from keypeg.core.errors import KeypegError
from keypeg.core.presets import PRESETS, STANDARD
from keypeg.core.roles import Kind, Role
from keypeg.core.rules import Rules
from keypeg.engine.strategies.registry import GAME_STRATEGIES
from keypeg.play.series.match import Terms
from keypeg.play.series.plan import Plan

ZX = PRESETS["zx"]


@dataclass(frozen=True)
class Settings:
    rules: Rules = STANDARD
    zx_rules: Rules = ZX
    strategy: str = "auto"
    assist: bool = False
    terms: Terms = Terms()  # noqa: RUF009 (frozen)
    puzzle_level: str = "medium"
    fixed_guesses: bool = False  # whether the player chose the guess limit of `rules`

    def __post_init__(self) -> None:
        check_choice("strategy", self.strategy, GAME_STRATEGIES)

    def plan(
        self,
        kind: Kind = Kind.SINGLE,
        role: Role = Role.BREAK,
        *,
        zx: bool = False,
        seed: int | None = None,
    ) -> Plan:
        rules = self.zx_rules if zx else self.rules
        return Plan(
            rules=rules,
            kind=kind,
            role=role,
            terms=self.terms,
            strategy=self.strategy,
            seed=seed,
            assist=self.assist,
            # The ZX form always offers the guess limit just before the game, so that is chosen too.
            fixed_guesses=zx or self.fixed_guesses,
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"rules": self.rules.to_json(), "zx_rules": self.zx_rules.to_json()}

    @classmethod
    def from_json(cls, data: Any) -> "Settings":
        """Read stored settings. If they cannot be read, use the defaults and raise no error."""
        try:
            typed = {
                "rules": Rules.from_json(data["rules"]),
                "zx_rules": Rules.from_json(data["zx_rules"]),
                "terms": Terms.from_json(data["terms"]),
            }
            return cls(**known_fields(cls, data | typed))
        except (TypeError, KeyError, KeypegError):
            return cls()
