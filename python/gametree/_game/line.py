"""A line of play that can be extended without being copied."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any


class Line:
    """Some moves after an earlier line. It compares, hashes and pickles as a tuple of them."""

    __slots__ = ("_earlier", "_last", "_length")

    def __init__(self, earlier: Moves, last: tuple[Any, ...]) -> None:
        self._earlier, self._last, self._length = earlier, last, len(earlier) + len(last)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        line: Moves = self
        parts = []
        while isinstance(line, Line):
            parts.append(line._last)
            line = line._earlier
        return chain(line, *reversed(parts))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Line | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


Moves = Line | tuple[Any, ...]
