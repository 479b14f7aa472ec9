"""Runs tasks on a `concurrent.futures.Executor`."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import Any, TypeVar

from .._base.numbers import brief
from .work import Work

T = TypeVar("T")


def run_all(
    executor: Executor, task: Callable[..., T], calls: Sequence[tuple[Any, ...]], work: Work
) -> list[T]:
    """The result of each call, in order. The first failure is raised, and cancels the rest."""
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {brief(executor)}")
    futures: list[Future[T]] = []
    try:
        for call in calls:
            futures.append(executor.submit(task, *call))
        waiting = set(futures)
        while waiting:
            done, waiting = wait(waiting, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in done:
                future.result()
            work.report(1 - len(waiting) / len(futures))
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
