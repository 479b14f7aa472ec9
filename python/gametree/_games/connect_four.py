"""Connect Four on any board."""

from __future__ import annotations

from dataclasses import dataclass

from .._errors import IllegalMoveError
from .._native import Engine
from .in_a_row import EMPTY, InARow


@dataclass(frozen=True, repr=False)
class ConnectFour(InARow):
    """A move is a column, from 0. The disc falls to the lowest empty cell. X is player 0."""

    rows: int = 6
    cols: int = 7
    k: int = 4

    def legal_moves(self, state: str) -> list[int]:
        if self._winners(state):
            return []
        return [col for col in range(self.cols) if state[col] == EMPTY]

    def play(self, state: str, move: int) -> str:
        if not 0 <= move < self.cols or state[move] != EMPTY:
            raise IllegalMoveError(f"move {move} is illegal: it is not a column with room")
        row = state[move :: self.cols].rindex(EMPTY)
        return self._marked(state, row * self.cols + move)

    def _symmetric_states(self, state: str) -> list[str]:
        if self._has_own_rules:
            return [state]
        return [state, "".join(row[::-1] for row in self._split(state))]

    def _rust_twin(self) -> Engine | None:
        return None if self._has_own_rules else Engine.connect_four(self._board())
