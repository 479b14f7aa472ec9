"""Samples until a deadline that it may not pass, and keeps whatever was finished by then."""

from contextlib import suppress

from .._base.errors import TooLargeError
from .._engine.work import Work
from .._native import Backend
from .clock import Clock, OutOfTime
from .estimate import LARGEST_POPULATION, Plan
from .statistics import Batch

_TRIAL_BATCHES = 4
_WANTED_BATCHES = 64
_MOST_BATCHES = 1024
_MOST_GROWTH = 8


def sample_in_time(engine: Backend, method: str, seed: int, clock: Clock) -> list[Batch]:
    """Independent batches of one size, which is as large as leaves time for enough of them."""

    def run(size: int, first: int, stop: int) -> tuple[list[Batch], float]:
        """Some batches, and the seconds for each. None starts once half the time has gone."""
        left = clock.left()
        plan = Plan(seed, size * _MOST_BATCHES, _MOST_BATCHES, first, stop, None, left / 2)
        found = [Batch(**sums) for sums in engine.sample(method, plan, Work(**clock.keywords()))]
        return found, max(left - clock.left(), 1e-9) / max(len(found), 1)

    size, batches = 1, list[Batch]()
    with suppress(OutOfTime):
        batches, each = run(size, 0, _TRIAL_BATCHES)
        with suppress(TooLargeError):  # Then the last size will do.
            while not batches[-1].guarded:
                growth = min(clock.left() / each / _WANTED_BATCHES, _MOST_GROWTH)
                if (larger := min(int(size * growth), LARGEST_POPULATION)) < 2 * size:
                    break
                (batches, each), size = run(larger, 0, _TRIAL_BATCHES), larger
        while len(batches) < _MOST_BATCHES and not batches[-1].guarded and clock.left() > 3 * each:
            batches += run(size, len(batches), _MOST_BATCHES)[0]
    return batches
