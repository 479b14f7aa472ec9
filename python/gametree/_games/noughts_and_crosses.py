"""Noughts and crosses on any board: the m,n,k game."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain, zip_longest

from .._errors import IllegalMoveError, InvalidGameError
from .._game import Game
from .._native import Engine
from .board_text import read_rows
from .in_a_row import EMPTY, MARKS, InARow


@dataclass(frozen=True, repr=False)
class NoughtsAndCrosses(InARow):
    """A move is a cell, numbered row by row from 0. X is player 0."""

    rows: int = 3
    cols: int = 3
    k: int = 3

    def legal_moves(self, state: str) -> list[int]:
        if self._winners(state):
            return []
        return [cell for cell, mark in enumerate(state) if mark == EMPTY]

    def play(self, state: str, move: int) -> str:
        if not 0 <= move < len(state) or state[move] != EMPTY:
            raise IllegalMoveError(f"move {move} is illegal: it is not an empty cell")
        return self._marked(state, move)

    @classmethod
    def from_board(cls, board: str, k: int = 3) -> Game:
        """The game rooted at a board such as "X.O/.X./...", if play can reach that board."""
        rows = read_rows(board)
        game = cls(len(rows), len(rows[0]), k)
        return game.after(*game._moves_to("".join(rows)))

    def _moves_to(self, state: str) -> list[int]:
        """An order in which the marks could have been made."""
        cells = {mark: [c for c, found in enumerate(state) if found == mark] for mark in MARKS}
        crosses, noughts = len(cells["X"]), len(cells["O"])
        if crosses - noughts not in (0, 1):
            raise InvalidGameError(
                f"the board has {crosses} X and {noughts} O; X moves first, "
                "so it must have as many marks as O or one more"
            )
        last, other = "XO" if crosses > noughts else "OX"
        winners = self._winners(state)
        if other in winners:
            raise InvalidGameError(f"{other} has a line, but {last} has moved since the game ended")
        if winners:
            finals = [
                c for c in cells[last] if not self._winners(state[:c] + EMPTY + state[c + 1 :])
            ]
            if not finals:
                raise InvalidGameError(
                    f"no one move makes all of {last}'s lines; one ends the game"
                )
            cells[last].sort(key=lambda cell: cell == finals[0])
        return [cell for cell in chain(*zip_longest(cells["X"], cells["O"])) if cell is not None]

    def _symmetric_states(self, state: str) -> list[str]:
        if self._has_own_rules:
            return [state]
        grids = [self._split(state)]
        if self.rows == self.cols:
            grids.append([state[col :: self.cols] for col in range(self.cols)])
        grids += [grid[::-1] for grid in grids]
        grids += [[row[::-1] for row in grid] for grid in grids]
        return ["".join(grid) for grid in grids]

    def _rust_twin(self) -> Engine | None:
        return None if self._has_own_rules else Engine.noughts_and_crosses(self._board())
