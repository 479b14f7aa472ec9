"""The options that all long calls share, and the choice of what the engines run on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from . import _arguments
from ._errors import TooLargeError
from ._game import Game
from ._native import Engine
from ._numbers import brief
from ._rules import Rules
from ._states import frozen

if TYPE_CHECKING:
    from ._native import _Settings

Progress = bool | Callable[[float], object] | None

MAX_THREADS = 1024
MAX_PYTHON_POSITIONS = 5_000_000
"""A guard against games of endless new states. A `memory_limit` takes its place."""
_POSITIONS_SEARCHED_FOR_CYCLES = 10_000


class Work:
    """The threads, memory and progress report of one call."""

    __slots__ = ("_bar", "_done", "_listener", "memory_limit", "threads")

    def __init__(self, threads: int | None, memory_limit: int | None, progress: Progress) -> None:
        if threads is not None:
            threads = _arguments.integer("threads", threads, 1, MAX_THREADS)
        if memory_limit is not None:
            memory_limit = _arguments.integer("memory_limit", memory_limit, 1)
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise TypeError(f"progress must be True, False or a callable, not {brief(progress)}")
        self.threads = threads
        self.memory_limit = memory_limit
        self._listener = progress
        self._bar: Any = None
        self._done = 0.0

    def __enter__(self) -> Work:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
        elif error_type is None and callable(self._listener):
            self._listener(1.0)

    def report(self, share_done: float) -> None:
        # A call may have several stages, and its progress must not run backwards.
        self._done = max(self._done, share_done)
        if callable(self._listener):
            self._listener(self._done)
        elif self._listener:
            if self._bar is None:
                from tqdm import tqdm

                layout = "{percentage:3.0f}%|{bar}| {elapsed}"
                self._bar = tqdm(total=1.0, bar_format=layout, leave=False, miniters=0)
            self._bar.update(self._done - self._bar.n)

    def settings(self, remedy: str) -> _Settings:
        """These options as Rust takes them. `remedy` ends the message of a `TooLargeError`."""
        return self.threads, self.memory_limit, self.report if self._listener else None, remedy

    def explore(
        self, rules: Rules, max_depth: int | None, remedy: str, *, allow_cycles: bool = False
    ) -> Engine:
        """The graph of a Python game's positions, which every engine can run on."""
        limit = _arguments.LARGEST
        if self.memory_limit is None:
            limit = MAX_PYTHON_POSITIONS
            remedy += " A memory_limit lifts the limit on positions."
        allow_cycles = allow_cycles or max_depth is not None
        return Engine.explore(rules, max_depth, limit, allow_cycles, self.settings(remedy))


def shape_rules(game: Game) -> Rules:
    """The rules for a question that does not depend on probabilities."""
    return replace(game._native_rules(), probabilities=None)


def frozen_keys(game: Game) -> Rules:
    """The rules with keys that can be hashed, even if the game's own are lists or arrays."""
    rules = shape_rules(game)
    return rules if rules.key else replace(rules, key=lambda state: frozen(game.key(state)))


@contextmanager
def blaming_cycles(game: Game, max_depth: int | None) -> Iterator[None]:
    """A walk without a table cannot see a cycle. If it gives up, look for one near the root."""
    try:
        yield
    except TooLargeError:
        if max_depth is None and game.key(game.initial_state()) is not None:
            with suppress(TooLargeError, RecursionError):
                limit = _POSITIONS_SEARCHED_FOR_CYCLES
                Engine.explore(frozen_keys(game), None, limit, False, (1, None, None, ""))
        raise
