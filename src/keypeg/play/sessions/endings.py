"""What is said when a game ends, and with it perhaps a match, a ladder or a daily streak."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from keypeg.coach.wording import spoken, spoken_pegs
from keypeg.core.roles import Kind, Outcome, Role, person_won
from keypeg.core.rules import Rules
from keypeg.core.sentences import say
from keypeg.core.text import counted
from keypeg.formats.texts_file import Page
from keypeg.history.records import Daily, GameRecord
from keypeg.play.dailies import Day, Standing, week_up_to
from keypeg.play.display.boards import pegs_phrase
from keypeg.play.display.narration import Block, Pages, Paragraph
from keypeg.play.display.vocabulary import code_of, reworded
from keypeg.play.player import Player
from keypeg.play.series import Plan, Scoreboard


class Ending(NamedTuple):
    result: str  # of the match, the ladder or the streak, if this game has decided one
    text: tuple[Page, ...]  # from the texts file
    verdict: str  # how the game went, beside a board that shows its code
    full_verdict: str  # the same with the code, for those who only read or listen
    remarks: tuple[Block, ...]
    is_won: bool  # by the person who looks
    week: Sequence[Day]  # that ends with this daily

    @property
    def headline(self) -> str:
        """It is empty where a ZX game's own text says it all."""
        return self.result or self.verdict

    @property
    def details(self) -> Iterator[Block]:
        """What stands under the headline."""
        if self.text:
            yield Pages(self.text, "" if self.headline else "strong")
        if self.result and self.verdict:
            yield Paragraph(self.verdict)
        yield from self.remarks


class Lesson(NamedTuple):
    """The gist of a game's review. A game that was given up has no `skill`."""

    skill: int | None
    sentence: str
    had_help: bool = False
    breaker: str = ""  # their name, where two people share the screen

    @property
    def label(self) -> str:
        return f"{self.breaker}'s skill:" if self.breaker else "Skill"

    @property
    def line(self) -> str:
        with_help = ", with help" if self.had_help else ""
        skill = f"{self.label} {self.skill} of 100{with_help}."
        return say("" if self.skill is None else skill, self.sentence)


def ending_of(player: Player, plan: Plan, games: Sequence[GameRecord], side: int | None) -> Ending:
    """`side` is that of the person who looks, or None if two people share the screen."""
    record, breaker = games[-1], plan.terms.breaker(len(games) - 1)
    is_won, who = person_won(record.role, record.outcome), "You"
    if record.role == Role.DUEL and side != breaker:
        is_won, who = is_won and side is None, plan.terms.names[breaker]
    is_sent = plan.is_challenge and plan.sender and len(games) == 1
    verdict, full_verdict = _verdicts(record, who, f"{plan.sender}'s" if is_sent else "the")
    title = _text_title(record)
    result, remarks = "", [*_game_remarks(record)]
    week: Sequence[Day] = ()
    if plan.kind == Kind.MATCH:
        scoreboard = Scoreboard.of(plan.terms, games)
        remarks.append(scoreboard.table)
        if scoreboard.finished:
            result = _match_result(scoreboard, side)
            is_won = scoreboard.leader is not None and side in (None, scoreboard.leader)
    elif plan.kind == Kind.LADDER and plan.is_finished(games):
        result = _ladder_result(games)
    elif plan.kind == Kind.LADDER:
        remarks.append(Paragraph(f"The next rung has {pegs_phrase(plan.rules_at(len(games)))}."))
    elif is_sent and not is_won:
        remarks.append(Paragraph(f"{code_of(plan.sender, plan.rules)} held out."))
    elif plan.day:
        week = week_up_to(player, plan.which_daily, plan.day)
        result, remark = _streak(player, plan.which_daily, plan.day, record, week)
        if remark:
            remarks.append(Paragraph(remark))
    return Ending(
        result=result,
        text=player.texts.pages(title) if title else (),
        verdict="" if title.startswith("Zx") else verdict,
        full_verdict=full_verdict,
        remarks=tuple(remarks),
        is_won=is_won,
        week=week,
    )


def larger_board(plan: Plan, record: GameRecord) -> Rules | None:
    """The board that is offered after a ZX code is broken, unless this was the largest."""
    is_zx_win = plan.rules.scoring == "zx" and record.outcome == Outcome.BROKEN
    is_plain = (plan.kind, record.role) == (Kind.SINGLE, Role.BREAK)
    return plan.larger().rules if is_zx_win and is_plain and plan.spare_pegs else None


def _text_title(record: GameRecord) -> str:
    """The item of the texts file for this ending. The ZX ones would misjudge a match."""
    if record.role == Role.MAKE:
        is_code = record.game.rules.code_noun == "code"  # as the text calls it
        return "Apology" if record.outcome == Outcome.UNBROKEN and is_code else ""
    if record.game.rules.scoring != "zx" or record.kind == Kind.MATCH:
        return ""
    return "ZxWin" if record.outcome == Outcome.BROKEN else "ZxLoss"


def _verdicts(record: GameRecord, who: str, whose: str) -> tuple[str, str]:
    """How the game went: in words that leave out the code, and in words that name it."""
    guesses, own = counted(len(record.game.rows), "guess"), partial(reworded, record.game.rules)
    secret = spoken(record.game.rules, record.secret or "")
    is_making = record.role == Role.MAKE
    reveal = own(" The code was {}.", secret) if record.role in (Role.BREAK, Role.DUEL) else ""
    match record.outcome:
        case Outcome.BROKEN:
            who, whose, mark = ("I", "your", ".") if is_making else (who, whose, "!")
            deed = own("{} broke {} code", who, whose)
            return f"{deed} in {guesses}{mark}", f"{deed}, {secret}, in {guesses}{mark}"
        case Outcome.UNBROKEN if is_making:
            return own("Unbreakable!"), own("Your code held out for {}. You win!", guesses)
        case Outcome.UNBROKEN:
            return f"{who} ran out of guesses.", f"{who} lost.{reveal}"
    verdict = f"{who} resigned." if record.outcome == Outcome.RESIGNED else "This game was left."
    return verdict, verdict + reveal


def _game_remarks(record: GameRecord) -> Iterator[Block]:
    if record.role == Role.EVIL and record.outcome != Outcome.BROKEN and record.secret:
        code = spoken_pegs(record.game.rules, record.secret)
        remark = reworded(record.game.rules, "A code that fits every row is {}.", code)
        yield Paragraph(say("I never settled.", remark))


def _match_result(scoreboard: Scoreboard, side: int | None) -> str:
    leader, (first, second) = scoreboard.leader, scoreboard.totals
    if leader is None:
        return "The match is a tie."
    terms = scoreboard.terms
    other = f"{terms.names[leader]} wins" if terms.against == "human" else "I win"
    winner = "You win" if leader == side else other
    mark = "!" if side in (None, leader) else "."
    return f"{winner} the match by {counted(abs(first - second), 'point')}{mark}"


def _ladder_result(games: Sequence[GameRecord]) -> str:
    if games[-1].outcome == Outcome.BROKEN:
        return "You climbed the whole ladder!"
    rungs = len(games) - 1
    return f"You climbed {counted(rungs, 'rung')}." if rungs else "The ladder ends here."


def _streak(
    player: Player, daily: Daily, day: date, record: GameRecord, week: Sequence[Day]
) -> tuple[str, str]:
    """What this daily did to the streak, and a remark on that."""
    if record.late:
        return "", "A past day does not count towards your streak."
    streak = player.history.daily_streak(day, daily)
    longest = f"Your longest streak is {counted(streak.longest, 'day')}."
    if streak.current:
        result = f"{streak.current:,}-day streak!" if streak.current > 1 else "A streak begins!"
        return result, longest if streak.longest > streak.current else ""
    before, rule = week[-2], "Only a win without help adds to a streak."
    if before.standing != Standing.WON:
        return "", rule
    days = player.history.daily_streak(before.date, daily).current
    return f"Your {days:,}-day streak ends.", rule if record.had_help else ""
