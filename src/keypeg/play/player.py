"""One person's visit. All that sessions know of the outside world reaches them through here."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from datetime import date, datetime
from functools import cached_property

from keypeg.core.roles import Role
from keypeg.core.rules import Rules
from keypeg.formats.texts_file import Page
from keypeg.play.display.help_texts import Texts
from keypeg.play.forgiving_history import ForgivingHistory
from keypeg.play.settings import Settings

_LESSON_OFFERED, _SETTINGS = "lesson offered", "menu"


def _local_time() -> datetime:
    return datetime.now().astimezone()


class Player:
    """Players share nothing, so one process can serve many, each with a history and a time zone.

    `rules`, `fixed_guesses` and `seed` are what the command line gave the menu, if anything.
    `site` is the address at which their friends can play in a browser, if there is one.
    """

    def __init__(
        self,
        history: ForgivingHistory,
        clock: Callable[[], datetime] = _local_time,
        *,
        texts: Texts | None = None,
        rules: Rules | None = None,
        fixed_guesses: bool = False,
        seed: int | None = None,
        site: str = "",
    ) -> None:
        self.history, self.clock, self.seed, self.site = history, clock, seed, site
        self.texts = texts or Texts()
        self._rules, self._fixed_guesses = rules, fixed_guesses
        self._shown: set[Hashable] = set()

    @property
    def today(self) -> date:
        return self.clock().date()

    def unread(self, title: str) -> tuple[Page, ...]:
        """Return a text's pages the first time it is asked for in this visit, and then no pages."""
        return self._once(title, self.texts.pages(title))

    def unread_briefing(self, rules: Rules, role: Role) -> tuple[Page, ...]:
        """A role is explained once in a visit for each way of writing a score."""
        return self._once((role, rules.scoring, rules.feedback), self.texts.briefing(rules, role))

    def _once(self, subject: Hashable, pages: tuple[Page, ...]) -> tuple[Page, ...]:
        if subject in self._shown or not pages:
            return ()
        self._shown.add(subject)
        return pages

    @property
    def is_offered_lesson(self) -> bool:
        """The menu offers the lesson during a newcomer's first visit, until they play."""
        return self._is_first_visit and self.history.is_empty()

    def stop_offering_lesson(self) -> None:
        self._is_first_visit = False
        self.history.change_setting(_LESSON_OFFERED, lambda _: True)

    @cached_property
    def _is_first_visit(self) -> bool:
        """Asking this is remembered, so that the next visit is not the first."""
        if self.history.setting(_LESSON_OFFERED) or not self.history.is_empty():
            return False
        self.history.change_setting(_LESSON_OFFERED, lambda _: True)
        return True

    @cached_property
    def _stored_settings(self) -> Settings:
        return Settings.from_json(self.history.setting(_SETTINGS))

    @property
    def settings(self) -> Settings:
        if self._rules is None:
            return self._stored_settings
        return replace(self._stored_settings, rules=self._rules, fixed_guesses=self._fixed_guesses)

    def change_settings(self, settings: Settings) -> None:
        """Store only what differs from `self.settings`, since another keypeg may change the rest.

        Rules from the command line hold for this visit only, until others are chosen.
        """
        before = self._stored_settings
        if settings.rules == self._rules:
            self._fixed_guesses = settings.fixed_guesses
            settings = replace(settings, rules=before.rules, fixed_guesses=before.fixed_guesses)
        else:
            self._rules = None
        self.history.change_setting(_SETTINGS, lambda stored: settings.merged(before, stored))
        del self._stored_settings
