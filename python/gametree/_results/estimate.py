"""The results of `positions`, `solve` and `estimate`."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

from ._displayed import Displayed
from ._numbers import digits, finite, rounded

METRICS = ("tree_size", "leaves", "branching_factor", "tree_depth", "naive_size")


@dataclass(frozen=True, repr=False)
class Positions(Displayed):
    """The distinct positions of a game."""

    by_depth: tuple[int, ...]
    """Each position is counted at the first depth that reaches it."""
    terminal: int
    """The positions at which the game is over."""
    complete: bool
    """Whether `max_depth` left no position unexplored."""

    @property
    def total(self) -> int:
        return sum(self.by_depth)

    def __repr__(self) -> str:
        return f"Positions(total={self.total}, terminal={self.terminal}, complete={self.complete})"

    def to_dict(self) -> dict[str, Any]:
        """The attributes, ready for JSON: counts are decimal strings."""
        return {
            "total": digits(self.total),
            "terminal": digits(self.terminal),
            "by_depth": list(map(digits, self.by_depth)),
            "complete": self.complete,
        }


@dataclass(frozen=True)
class Solution(Displayed):
    """The result of perfect play."""

    value: float
    """The payoff for the player to move, or for player 0 where chance is to move."""
    best_moves: tuple[Any, ...]
    """Every move that achieves the value."""

    def to_dict(self) -> dict[str, Any]:
        """The attributes, ready for JSON: moves other than integers become text."""
        moves = [move if isinstance(move, int) else str(move) for move in self.best_moves]
        return {"value": finite(self.value), "best_moves": moves}


@dataclass(frozen=True, repr=False)
class Interval:
    """An estimated figure and its confidence interval. The logarithms outlast overflow."""

    value: float
    low: float
    high: float
    log10: float
    log10_low: float
    log10_high: float

    def __repr__(self) -> str:
        value, low, high = self._texts()
        return f"Interval({value}, low={low}, high={high})"

    def _texts(self) -> list[str]:
        return [
            rounded(self.value, self.log10),
            rounded(self.low, self.log10_low),
            rounded(self.high, self.log10_high),
        ]


@dataclass(frozen=True, kw_only=True)
class Estimate(Displayed):
    """A tree's metrics, estimated by sampling."""

    tree_size: Interval
    leaves: Interval
    branching_factor: Interval
    tree_depth: Interval
    naive_size: Interval
    effective_samples: float
    """How many independent samples of equal weight would be as good (Kish's measure)."""
    samples: int
    seed: int
    method: str
    confidence: float
    max_depth: int | None
    caveats: tuple[str, ...]
    """The reasons not to trust the intervals."""

    @property
    def reliable(self) -> bool:
        return not self.caveats

    def to_dict(self) -> dict[str, Any]:
        """The attributes, ready for JSON: infinity is `None`."""
        result = {field.name: getattr(self, field.name) for field in fields(self)}
        for name in METRICS:
            result[name] = {key: finite(value) for key, value in vars(result[name]).items()}
        return result | {"caveats": list(self.caveats), "reliable": self.reliable}
