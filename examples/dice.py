"""A game of chance for one: roll a die up to three times, and score the roll that you stop on.

Run this file, or: gametree solve examples/dice.py:BestOfThree
"""

from typing import NamedTuple

import gametree as gt


class Table(NamedTuple):
    rolls_left: int
    face: int | None
    """`None` while the die is in the air."""


class BestOfThree(gt.Game):
    traits = gt.Traits(players=1, deterministic=False)

    def initial_state(self) -> Table:
        return Table(rolls_left=2, face=None)

    def player(self, state: Table) -> int:
        return gt.CHANCE if state.face is None else 0

    def legal_moves(self, state: Table) -> list[int] | list[str]:
        if state.face is None:
            return [1, 2, 3, 4, 5, 6]
        return ["stop", "roll"] if state.rolls_left else []

    def play(self, state: Table, move: int | str) -> Table:
        if isinstance(move, int):
            return Table(state.rolls_left, move)
        return Table(0, state.face) if move == "stop" else Table(state.rolls_left - 1, None)

    def payoff(self, state: Table) -> int:
        return state.face or 0


if __name__ == "__main__":
    print(gt.count(BestOfThree()))
    print(gt.solve(BestOfThree()))
