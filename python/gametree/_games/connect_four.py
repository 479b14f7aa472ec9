"""Connect Four on any board."""

from __future__ import annotations

from dataclasses import dataclass

from .._base.errors import IllegalMoveError
from .._base.public import public
from .._game.game import Twin
from .._render import style
from .._render.elements import element
from .._render.pictures import draw_mark, of_board
from .._render.scene import Picture
from .built_in import option
from .in_a_row import EMPTY, InARow


@public
@dataclass(frozen=True, repr=False)
class ConnectFour(InARow):
    """A move is a column, from 0. The disc falls to the lowest empty cell. X is player 0."""

    rows: int = option(6, "the height of the board")
    cols: int = option(7, "the width of the board")
    k: int = option(4, "the length of a winning line")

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
        return [state, "".join(row[::-1] for row in self._split(state))]

    def _twin(self, root: str) -> Twin:
        return "connect-four", self._setup(root)

    def _picture(self, state: str, previous: str | None) -> Picture:
        return of_board(state, previous, self.cols, _draw_disc, ruled=False)


def _draw_disc(mark: str, x: float, y: float, side: float) -> str:
    """Discs keep the shapes of their marks, so that the sides differ by more than colour."""
    if mark == EMPTY:
        return element("circle", cx=x, cy=y, r=0.12 * side, fill=style.FAINT)
    return draw_mark(mark, x, y, side * 16 / 15)
