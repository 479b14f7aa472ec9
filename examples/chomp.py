"""Chomp: bite a square and all below and to the right of it. The top left square is poisoned.

Run this file, or: gametree count examples/chomp.py:Chomp
"""

import gametree as gt

Bar = tuple[int, ...]
"""The squares left in each row."""


class Chomp(gt.Game):
    def __init__(self, rows: int = 3, cols: int = 4) -> None:
        self.rows, self.cols = rows, cols

    def initial_state(self) -> Bar:
        return (self.cols,) * self.rows

    def legal_moves(self, state: Bar) -> list[tuple[int, int]]:
        return [(row, col) for row, length in enumerate(state) for col in range(length)]

    def play(self, state: Bar, move: tuple[int, int]) -> Bar:
        row, col = move
        return state[:row] + tuple(min(length, col) for length in state[row:])

    def payoff(self, state: Bar) -> int:
        return 1  # The other player has just eaten the poison.

    def show(self, state: Bar) -> str:
        return "\n".join(("#" * length).ljust(self.cols, ".") for length in state)


if __name__ == "__main__":
    print(gt.count(Chomp()))
    print(gt.solve(Chomp()))
