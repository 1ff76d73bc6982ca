"""Playing any strategy against every secret of a board."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from keypeg.core.checks import check_choice, check_range
from keypeg.core.errors import IllegalError, KeypegError, NoAnswerError
from keypeg.core.rules import GUESSES, Rules
from keypeg.engine.control import Control, SolveRequest, warn_of
from keypeg.engine.limits import check_listable
from keypeg.engine.solution import Solution
from keypeg.engine.strategies.registry import strategy_named
from keypeg.engine.strategies.strategy import Strategy
from keypeg.files import MEGABYTE

if TYPE_CHECKING:
    from distributed import Client

OBJECTIVES = ("total", "worst")
_JOBS = range(1, 1025)
_MEGABYTES = range(1, 16_777_217)


def check_solvable(rules: Rules, strategy: str | Strategy) -> None:
    """Raises at once if this strategy cannot be played against every secret."""
    chooser = strategy_named(strategy, for_solve=True)
    check_listable(rules, "solve")
    chooser.check(rules)


def solve(
    rules: Rules,
    strategy: str | Strategy,
    *,
    opening: str | None = None,
    limit: int | None = None,
    objective: str = "total",
    jobs: int | None = None,
    checkpoint: str | Path | None = None,
    megabytes: int | None = None,
    cluster: "str | Client | None" = None,
    control: Control | None = None,
    on_write_failure: Callable[[KeypegError], None] = warn_of,
) -> Solution:
    """Play the strategy against every secret. `opening` must be a legal guess.

    Only `optimal` keeps within `limit`. Other strategies report how many secrets overrun it.
    """
    check_solvable(rules, strategy)
    if limit is not None:
        limit = check_range("guesses", limit, GUESSES)
    if jobs is not None:
        jobs = check_range("jobs", jobs, _JOBS)
    chooser = strategy_named(strategy)
    if not chooser.is_exact:
        refusals = {
            "keeps no checkpoint": checkpoint,
            "takes no memory size": megabytes,
            "does not run on a cluster": cluster,
        }
        for refusal, given in refusals.items():
            if given is not None:
                raise IllegalError(f"The {chooser.name} strategy {refusal}. Only optimal does.")
    check_objective(objective, chooser, checkpoint)
    if jobs is not None and cluster is not None:
        raise IllegalError("On a cluster, the workers set the number of threads. Leave out jobs.")
    request = SolveRequest(
        opening=opening,
        limit=limit,
        jobs=jobs,
        checkpoint=checkpoint,
        control=control or Control(),
        memory=memory_bytes(megabytes),
        cluster=cluster,
        on_write_failure=on_write_failure,
    )
    if objective == "worst":
        return _with_least_worst_case(rules, chooser, request)
    return chooser.solve(rules, request)


def check_objective(objective: str, chooser: Strategy, checkpoint: object) -> None:
    check_choice("objective", objective, OBJECTIVES)
    if objective == "worst" and not chooser.is_exact:
        raise IllegalError(f"The {chooser.name} strategy takes no objective. Only optimal does.")
    if objective == "worst" and checkpoint is not None:
        raise IllegalError(
            "A checkpoint serves one guess limit, and the objective worst tries several. "
            "Give each limit in turn as the number of guesses."
        )


def _with_least_worst_case(rules: Rules, chooser: Strategy, request: SolveRequest) -> Solution:
    """Raise the guess limit from 1 until some strategy keeps within it."""
    last = request.limit or GUESSES[-1]
    saying_once = replace(request.control, on_notice=cache(request.control.on_notice))
    request = replace(request, control=saying_once)
    for limit in range(1, last):
        with suppress(NoAnswerError):
            return chooser.solve(rules, replace(request, limit=limit))
    return chooser.solve(rules, replace(request, limit=last))


def memory_bytes(megabytes: int | None) -> int | None:
    if megabytes is None:
        return None
    check_range("megabytes of memory", megabytes, _MEGABYTES)
    return int(megabytes) * MEGABYTE
