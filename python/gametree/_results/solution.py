"""The result of perfect play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .._base.numbers import finite, plain
from .._base.public import public
from .._render.tables import Cell, Report, Table
from .reported import Reported


@public
@dataclass(frozen=True)
class Solution(Reported):
    """The result of perfect play."""

    value: float
    """The payoff for the player to move, or for player 0 where chance is to move."""
    best_moves: tuple[Any, ...]
    """Every move that achieves the value."""

    def to_dict(self) -> dict[str, Any]:
        """The attributes, ready for JSON: moves other than integers become text."""
        moves = [
            move if isinstance(move, int) else str(move) for move in map(plain, self.best_moves)
        ]
        return {"value": finite(self.value), "best_moves": moves}

    def _report(self, label: Callable[[Any], str] = str) -> Report:
        rows: list[list[Cell]] = [["value", self.value, "exact"]]
        rows += [["best move", label(plain(move)), "exact"] for move in self.best_moves]
        return Report([Table(["figure", "value", "status"], "lrl", rows)])
