"""The sentences about a series: where it stands, and how it ended."""

from collections.abc import Sequence
from itertools import zip_longest

from keypeg.coach.wording import spoken
from keypeg.core.roles import Kind, Outcome, Role, person_won
from keypeg.core.text import counted
from keypeg.history.records import GameRecord
from keypeg.history.statistics import Streak
from keypeg.play.narration import Table
from keypeg.play.series.match import Scoreboard, Terms
from keypeg.play.series.plan import Plan

_LEFT = "This game was left."
_HEADINGS = {
    Role.BREAK: "You break the code",
    Role.EVIL: "You break a code that keeps changing",
    Role.MAKE: "You make the code",
}


def heading(plan: Plan, games: Sequence[GameRecord]) -> str:
    position, role = len(games) - 1, games[-1].role
    if role == Role.DUEL:
        names, breaker = plan.terms.names, plan.terms.breaker(position)
        action = f"{names[1 - breaker]} makes the code, {names[breaker]} breaks it"
    else:
        action = _HEADINGS[role]
    return {
        Kind.SINGLE: action,
        Kind.DAILY: f"The daily code for {plan.day}",
        Kind.LADDER: f"Ladder, rung {position + 1} of {plan.length}",
        Kind.MATCH: f"Round {position // 2 + 1} of {plan.terms.rounds}: {action}",
    }[plan.kind]


def result(plan: Plan, games: Sequence[GameRecord]) -> str:
    """How a match or a ladder ended, once it has."""
    if not plan.is_finished(games):
        return ""
    if plan.kind == Kind.MATCH:
        return _match_result(Scoreboard.of(plan.terms, games))
    if plan.kind != Kind.LADDER:
        return ""
    if games[-1].outcome == Outcome.BROKEN:
        return "That was the largest board. You win the ladder!"
    return f"The ladder ends here, with {counted(len(games) - 1, 'rung')} climbed."


def verdict(plan: Plan, games: Sequence[GameRecord]) -> str:
    """How the last game ended."""
    record = games[-1]
    guesses = counted(len(record.game.rows), "guess")
    secret = spoken(record.game.rules, record.secret or "")
    if record.role == Role.MAKE:
        if record.outcome == Outcome.BROKEN:
            return f"I broke your code, {secret}, in {guesses}."
        if record.outcome != Outcome.UNBROKEN:
            return "You resigned." if record.outcome == Outcome.RESIGNED else _LEFT
        return f"Your code held out for {guesses}. You win!"
    is_duel = record.role == Role.DUEL
    who = plan.terms.names[plan.terms.breaker(len(games) - 1)] if is_duel else "You"
    if record.outcome == Outcome.BROKEN:
        return f"{who} broke the code, {secret}, in {guesses}!"
    if record.outcome == Outcome.UNBROKEN:
        ending = f"{who} lost."
    else:
        ending = f"{who} resigned." if record.outcome == Outcome.RESIGNED else _LEFT
    if record.role == Role.EVIL:
        return f"{ending} A code that fits every row is {secret}."
    return f"{ending} The code was {secret}."


def cheer(plan: Plan, games: Sequence[GameRecord], side: int | None) -> str:
    """A few words for that side, or with None for whoever guessed, if they have just won.

    At the end of a match only the match counts. A ZX game has a picture and a text of its own.
    """
    record, game = games[-1], games[-1].game
    if plan.kind == Kind.MATCH and plan.is_finished(games):
        leader = Scoreboard.of(plan.terms, games).leader
        return "The match is yours!" * (side is not None and leader == side)
    if record.role == Role.DUEL and side not in (None, plan.terms.breaker(len(games) - 1)):
        return ""
    if not person_won(record.role, record.outcome) or game.rules.scoring == "zx":
        return ""
    if record.role == Role.MAKE:
        return "Unbreakable!"
    if len(game.rows) == 1:
        return "Wow, first try!"
    if not game.guesses_left:
        return "Cracked it, just in time!"
    return f"Cracked it, with {counted(game.guesses_left, 'guess')} to spare!"


def _match_result(scoreboard: Scoreboard) -> str:
    leader, totals = scoreboard.leader, scoreboard.totals
    if leader is None:
        return f"The match is a tie, {totals[0]} to {totals[1]}."
    name = scoreboard.terms.names[leader]
    winner = {"You": "You win", "Computer": "The computer wins"}.get(name, f"{name} wins")
    return f"{winner} the match, {totals[leader]} to {totals[1 - leader]}."


def terms_line(terms: Terms) -> str:
    counting = {
        "guesses": "Your guesses are your points, and the lower total wins.",
        "maker": "The codemaker is given the guesses as points, and the higher total wins.",
    }[terms.points]
    line = f"{counting} An unbroken code counts the guess limit plus {terms.penalty}."
    if terms.bonus:
        within = counted(terms.bonus_within, "guess")
        line += f" A code broken within {within} counts {terms.bonus} less."
    return line


def score_table(scoreboard: Scoreboard) -> Table:
    rounds = zip_longest(*scoreboard.points, fillvalue="-")
    rows = [(f"Round {number}", *points) for number, points in enumerate(rounds, 1)]
    return Table(("Points", *scoreboard.terms.names), [*rows, ("Total", *scoreboard.totals)])


def streak_line(streak: Streak) -> str:
    return f"Daily streak: {counted(streak.current, 'day')}; longest {streak.longest}."
