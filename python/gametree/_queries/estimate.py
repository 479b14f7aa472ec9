"""Estimates by sampling."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from .._base import arguments
from .._engine.backend import backend
from .._engine.work import Progress, Work
from .._game.game import Game, check_is_game
from .._game.nodes import Nodes
from .._results.estimate import Estimate
from .statistics import Batch, summarise

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .._results.tree import Tree

METHODS = ("population", "knuth", "uniform", "playout")
MAX_SAMPLES = 10**10
LARGEST_POPULATION = 2**15

_POPULATIONS = 32
_BATCHES_OF_WALKS = 256
_TASKS = 32
_TRY_POPULATION = 'Uniform sampling must count every subtree. Try estimate\'s "population" method.'
_TRY_FEWER = "Try fewer samples or threads, or more memory."


class Plan(NamedTuple):
    """The batches from `first` up to `stop`, out of a whole estimate's."""

    seed: int
    samples: int
    batches: int
    first: int
    stop: int
    max_depth: int | None
    seconds: float | None


def estimate(
    game: Game | Tree,
    *,
    samples: int = 100_000,
    seconds: float | None = None,
    method: str = "population",
    seed: int | None = None,
    max_depth: int | None = None,
    confidence: float = 0.95,
    executor: Executor | None = None,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Estimate:
    """Estimate a tree's size, branching factor and depth, with confidence intervals.

    "population" and "knuth" are unbiased, and the first is far more precise. "uniform" is the
    classroom recipe with fair sampling, and "playout" is the same along random games. The budget
    is `samples` walks from root to leaf, or as much work; or `seconds`, if that is given. An
    estimate that should not be trusted has `reliable` false, and comes with a warning.
    """
    samples = arguments.integer("samples", samples, 1, MAX_SAMPLES)
    seconds = None if seconds is None else arguments.between("seconds", seconds, 0)
    confidence = arguments.between("confidence", confidence, 0, 1)
    arguments.choice("method", method, METHODS)
    seed, max_depth = arguments.seed(seed), arguments.depth(max_depth)
    if isinstance(game, Nodes):
        max_depth = game._depth_limit(max_depth)
    else:
        check_is_game(game)

    remedy = _TRY_POPULATION if method == "uniform" else _TRY_FEWER
    with Work(threads, memory_limit, progress, remedy) as work:

        def run(samples: int, seconds_left: float | None, work: Work) -> tuple[list[Batch], int]:
            plan = _plan(game, method, samples, seed, max_depth, seconds_left)
            batches = _run(game, method, plan, executor, work)
            if method == "population":
                return batches, max(samples * len(batches) // plan.batches, 1)
            return batches, round(sum(batch.draws for batch in batches))

        if seconds is None:
            batches, samples = run(samples, None, work)
        else:
            batches, samples = _run_for(seconds, 20_000 if method == "uniform" else 64, run, work)

    result = summarise(batches, method, samples, seed, confidence, max_depth)
    if not result.reliable:
        warnings.warn(f"unreliable estimate: {' '.join(result.caveats)}", stacklevel=2)
    return result


def _plan(
    game: Game | Tree, method: str, samples: int, seed: int, depth: int | None, time: float | None
) -> Plan:
    if method == "population" and isinstance(game, Game) and backend(game).is_interpreted:
        # Python rules are paid for by the child, so a member costs as much as several walks.
        branching = max(len(game._moves(game.initial_state())), 1)
        samples = max(samples // branching, min(samples, _POPULATIONS))
    if method == "population":
        batches = max(_POPULATIONS, -(-samples // LARGEST_POPULATION))
    else:
        batches = _BATCHES_OF_WALKS
    batches = min(batches, samples)
    return Plan(seed, samples, batches, 0, batches, depth, time)


def _run(
    game: Game | Tree, method: str, plan: Plan, executor: Executor | None, work: Work
) -> list[Batch]:
    if executor is None:
        return _run_here(game, method, plan, work)
    from .._engine.executors import run_all

    # Each task of "uniform" would count the subtrees again, which is most of its work.
    step = plan.batches if method == "uniform" else -(-plan.batches // _TASKS)
    calls, each = [], Work(work.threads or 1, work.memory_limit, None, work.remedy)
    for first in range(0, plan.batches, step):
        share = plan._replace(first=first, stop=min(first + step, plan.batches))
        calls.append((game, method, share, each))
    parts = run_all(executor, _run_here, calls, work, plan.seconds)
    batches = [batch for part in parts for batch in part]
    # A local run ends with the first batch that reaches the depth guard.
    return batches[: next((i + 1 for i, b in enumerate(batches) if b.guarded), len(batches))]


def _run_here(game: Game | Tree, method: str, plan: Plan, work: Work) -> list[Batch]:
    return [Batch(**sums) for sums in backend(game).sample(method, plan, work)]


def _run_for(
    seconds: float,
    samples: int,
    run: Callable[[int, float, Work], tuple[list[Batch], int]],
    work: Work,
) -> tuple[list[Batch], int]:
    """Time ever larger trial runs, then make one that is sized to the time that is left."""
    start, last_samples, last_took = time.perf_counter(), 0, 0.0

    def spent() -> float:
        return time.perf_counter() - start

    timed = Work(
        work.threads,
        work.memory_limit,
        lambda _: work.report(min(spent() / seconds, 1)),
        work.remedy,
    )
    while True:
        before = spent()
        result = run(samples, max(seconds - before, 0), timed)
        took, left = spent() - before, seconds - spent()
        if result[0][-1].guarded or samples == MAX_SAMPLES:
            return result
        # What a run costs whatever its size drops out of the difference between two runs.
        each = max((took - last_took) / (samples - last_samples), 0.2 * took / samples)
        affordable = samples + int((0.85 * left - took) / each)
        if affordable < 2 * samples:
            return result
        last_samples, last_took = samples, took
        samples = min(affordable if took > seconds / 40 else 4 * samples, affordable, MAX_SAMPLES)
