"""Noughts and crosses on any board: the m,n,k game."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import ClassVar

from .._base.errors import IllegalMoveError, InvalidGameError
from .._base.public import public
from .._game.game import Game, Twin
from .._render.pictures import draw_mark, of_board
from .._render.scene import Picture
from .board_text import read_rows
from .built_in import option
from .in_a_row import EMPTY, MARKS, InARow


@public
@dataclass(frozen=True, repr=False)
class NoughtsAndCrosses(InARow):
    """A move is a cell, numbered row by row from 0. X is player 0."""

    rows: int = option(3, "the height of the board")
    cols: int = option(3, "the width of the board")
    k: int = option(3, "the length of a winning line")

    _aliases = ("tic-tac-toe",)
    _readers: ClassVar = {"board": ("from_board", "a position, such as X.O/.X./...")}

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
        grids = [self._split(state)]
        if self.rows == self.cols:
            grids.append([state[col :: self.cols] for col in range(self.cols)])
        grids += [grid[::-1] for grid in grids]
        grids += [[row[::-1] for row in grid] for grid in grids]
        return ["".join(grid) for grid in grids]

    def _twin(self, root: str) -> Twin:
        return "noughts-and-crosses", self._setup(root)

    def _picture(self, state: str, previous: str | None) -> Picture:
        return of_board(state, previous, self.cols, draw_mark, ruled=True)
